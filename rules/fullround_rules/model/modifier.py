"""Modifiers: a stat, an amount, a bonus type, and the conditions under which they apply."""

from typing import Literal, get_args

from fullround_rules.records import record

Score = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
Amount = Literal[
    # On the bearer's attacks
    "attack",
    "melee attack",
    "ranged attack",
    "tail attack",
    "first attack",
    "confirm",
    "reroll",
    "reroll all",
    "reroll confirmations",
    "extra attack",
    "bab",
    "extra targets",
    "target ac",
    "target miss chance",
    "damage",
    "melee damage",
    "ranged damage",
    "strength damage",
    "first hit damage",
    "weapon dice",
    "damage multiplier",
    "weapon bonus",
    "ignore dr",
    "ignore typed dr",
    "critical feats",
    "misfire",
    # On the bearer
    "ac",
    "melee ac",
    "ranged ac",
    "miss chance",
    "fortification",
    "corporeal miss chance",
    "saves",
    "fortitude",
    "reflex",
    "will",
    "reroll saves",
    "reroll checks",
    "sr",
    "cmb",
    "cmd",
    "initiative",
    "speed",
    "skills",
    "ability checks",
    "caster level",
    "concentration",
    "evocation damage",
    "spell failure",
    "spoken spell failure",
    "spell miss chance",
    "spell levels stopped",
    "creatures summoned",
    "hp",
    "levels",
    "fast healing",
    "size",
]
Qualified = Literal[
    "extra damage",
    "critical damage",
    "counts as",
    "dr",
    "resist",
    "immune",
    "vulnerable",
    "half",
    "skill",
]
"""Stats that need `Modifier.of` to name a damage type, energy, condition or skill."""
Flag = Literal[
    "automatic critical",
    "cannot wield",
    "confirms threats",
    "denies dex",
    "destroyed at 0 hp",
    "drops weapons",
    "each target",
    "evasion",
    "fails reflex",
    "fights on",
    "first attack is sure",
    "first weapon only",
    "flat-footed",
    "half speed",
    "healed by negative energy",
    "helpless",
    "hits deny dex",
    "ignores armour",
    "ignores miss chance",
    "ignores sanctuary",
    "improved evasion",
    "keen",
    "no armour",
    "no attacks",
    "no calm skills",
    "no casting",
    "no charge",
    "no constitution",
    "no dex",
    "no full attack",
    "no gear",
    "no gestures",
    "no materials",
    "no natural healing",
    "no speech",
    "no spells",
    "no tail attack",
    "nonlethal",
    "not staggered",
    "plain critical",
    "outwits",
    "pools damage",
    "rerolls miss chance",
    "resists named spells",
    "sanctuary",
    "second arrow",
    "sees invisible",
    "shares damage",
    "slips free",
    "stabilises",
    "strikes incorporeal",
    "surprises",
    "touch ac",
    "true sight",
    "turns spells",
    "uncanny dodge",
    "unconscious",
]
"""Stats that are on or off, with no amount."""
Stat = Score | Amount | Qualified | Flag

SCORES: tuple[Score, ...] = get_args(Score)
FLAGS: tuple[Flag, ...] = get_args(Flag)
IN_TOTALS: frozenset[Stat] = frozenset(
    (
        *SCORES,
        *("attack", "melee attack", "ranged attack", "extra attack", "damage", "melee damage"),
        *("ranged damage", "ac", "saves", "fortitude", "reflex", "will", "cmb", "cmd"),
        *("initiative", "speed", "skills", "skill", "size"),
    )
)
"""The stats that a stat block's totals count."""
SAVE_STATS: tuple[Stat, ...] = ("saves", "fortitude", "reflex", "will")

BONUS_TYPES = (
    *("alchemical", "armour", "circumstance", "competence", "deflection", "dodge", "enhancement"),
    *("insight", "luck", "morale", "natural", "profane", "racial", "resistance", "sacred"),
    *("shield", "size", "untyped"),
    # Not in the rules: these types stop related effects, such as shaken and frightened, stacking.
    *("fear", "fatigue", "haste", "grappling"),
    # Natural armour itself, which `natural`, an enhancement to it such as barkskin, adds to.
    "growth",
)
SKILLS: dict[str, Score] = {
    skill: score
    for score, skills in zip(
        SCORES,
        (
            "climb, jump, swim",
            "acrobatics, balance, disable device, escape artist, fly, hide, move silently, "
            "open lock, ride, sleight of hand, stealth, tumble, use rope",
            "",
            "appraise, craft, decipher script, forgery, knowledge, linguistics, search, spellcraft",
            "heal, listen, perception, profession, sense motive, spot, survival",
            "bluff, diplomacy, disguise, gather information, handle animal, intimidate, perform, "
            "use magic device",
        ),
        strict=True,
    )
    for skill in filter(None, skills.split(", "))
}


@record
class Modifier:
    stat: Stat
    amount: int = 1
    kind: str = "untyped"
    of: str = ""
    dice: str | None = None
    """For extra damage, in place of `amount`."""
    vs: str | None = None
    """A kind of creature or effect, an alignment, or `#7` for the combatant with that id."""
    when: tuple[str, ...] = ()
    """Conditions that must all hold. `engine/stats/situation.py` defines them."""
