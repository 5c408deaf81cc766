"""What a blow was struck with: a name fit for a sentence, and a family that has its own verbs."""

import re
from collections import Counter
from collections.abc import Sequence

from fullround.cogs.stories.narration.grammar import plural, with_article
from fullround.presentation.text import listed, shortened
from fullround_rules.model.creatures.weapons import is_known, weapon_named
from fullround_rules.model.events import Blow, Harm
from fullround_rules.records import record


@record
class Arm:
    family: str
    owned: str
    """After a possessive: `jaws`."""
    bare: str
    """With no owner: `a bite`."""
    held: bool = False
    """It can follow a pronoun in place of its article: `with her axe`."""
    spell: bool = False
    vague: bool = False
    """Its name makes a poor subject, so its owner is named instead."""

    @property
    def own(self) -> bool:
        return self.held or self.family in ("jaws", "claw")


UNKNOWN = Arm("any", "attack", "a sudden attack", vague=True)

_ENERGIES = {
    "fire": Arm("fire", "flames", "a burst of flame"),
    "cold": Arm("cold", "blast of cold", "a blast of cold"),
    "acid": Arm("acid", "acid", "a splash of acid"),
    "electricity": Arm("lightning", "lightning", "a stroke of lightning"),
    "sonic": Arm("sound", "thunder", "a blast of sound"),
    "force": Arm("force", "bolt of force", "a bolt of force"),
    "negative": Arm("dark", "dark energy", "dark energy"),
    "positive": Arm("bright", "radiance", "searing light"),
}
ENERGY_FAMILIES = tuple(arm.family for arm in _ENERGIES.values())
_NATURES = {
    "fear": "fear",
    "death": "dark",
    "healing": "healing",
    "poison": "poison",
    "mind-affecting": "mind",
}
_MISSILES = (
    (r"crossbow", "arrow", "bolt"),
    (r"bow\b", "arrow", "arrow"),
    (r"\bsling", "stone", "slingstone"),
    (r"blowgun", "arrow", "dart"),
    (r"pistol|revolver|musket|rifle|blunderbuss", "arrow", "shot"),
)
_NATURAL = (
    (r"bite|jaw|fang|maw", Arm("jaws", "jaws", "a bite")),
    (r"gore", Arm("gore", "goring thrust", "a goring thrust", vague=True)),
    (r"tail( slap)?$", Arm("club", "tail", "a sweep of the tail")),
    (r"wing", Arm("club", "wings", "a buffet", vague=True)),
    (r"swarm", Arm("any", "teeming mass", "sheer numbers")),
    (r"touch", Arm("touch", "touch", "a touch")),
)
# How a weapon is made or held is bookkeeping, and nobody reads it aloud.
_BOOKKEEPING = re.compile(
    r"\(.*|\[.*|[+-]\d+|\b(mwk\.?|masterwork|composite|melee|ranged|thrown|(one|two)[- ]handed"
    r"|[12]h|small|medium|large|huge)(?!\w)",
    re.IGNORECASE,
)


def _spoken(weapon: str) -> str:
    return shortened(" ".join(_BOOKKEEPING.sub(" ", weapon).split()), 40)


def _one_arm(blow: Blow, count: int) -> Arm:
    name = _spoken(blow.weapon)
    lower = name.lower()
    if re.search(r"unarmed|flurry", lower):
        return Arm("club", "fist", "a fist") if count == 1 else Arm("club", "fists", "fists")
    if lower == "touch" and not blow.ranged:
        return Arm("touch", "touch", "a touch")
    if lower in ("", "attack", "weapon", "touch", "ray") or not re.search(r"[^\W\d]", lower):
        return arm_of_harm(blow.harm) if blow.harm else UNKNOWN
    family, noun = _family(blow), lower if is_known(name) else name
    if blow.natural:
        if lower.startswith("slam"):
            return Arm("club", "blows", "a heavy blow", vague=True)
        for pattern, arm in _NATURAL:
            if re.search(pattern, lower):
                return arm
    elif blow.ranged:
        missiles = ((kind, shot) for pattern, kind, shot in _MISSILES if re.search(pattern, lower))
        family, noun = next(missiles, (family, noun))
    elif noun == lower:
        noun = re.sub(r"^(heavy|light) ", "", noun)
        return Arm(family, noun, with_article(noun), held=True)
    if noun != noun.lower():
        return Arm(family, noun, noun)
    if count > 1 or noun.endswith(("pincers", "spikes")):
        return Arm(family, plural(noun), plural(noun))
    return Arm(family, noun, with_article(noun))


def _family(blow: Blow) -> str:
    if energy := _ENERGIES.get(weapon_named(blow.weapon).deals):
        return energy.family
    if blow.ranged:
        kinds = {"piercing": "arrow", "bludgeoning": "stone"}
    elif blow.natural:
        kinds = {"slashing": "claw", "piercing": "point", "bludgeoning": "club"}
    elif "dagger" in blow.weapon.lower():
        return "point"
    else:
        kinds = {"slashing": "blade", "bludgeoning": "club", "piercing": "point"}
    return next((family for trait, family in kinds.items() if trait in blow.traits), "any")


def arm_of_blows(blows: Sequence[Blow]) -> Arm:
    counts = Counter(blow.weapon for blow in blows)
    # Beside another weapon, even a single claw is spoken of as claws.
    counts.update(name for name in list(counts) if len(counts) > 1 and "claw" in name.lower())
    examples = {blow.weapon: blow for blow in blows}
    arms = list(dict.fromkeys(_one_arm(examples[name], n) for name, n in counts.items()))[:2]
    if len(arms) == 1:
        return arms[0]
    families = {arm.family for arm in arms}
    mixed = "beast" if families == {"claw", "jaws"} else "any"
    owned = listed([arm.owned for arm in arms])
    vague = any(arm.vague for arm in arms) or len(owned.split()) > 3
    return Arm(families.pop() if len(families) == 1 else mixed, owned, owned, vague=vague)


def arm_of_harm(harm: Harm) -> Arm:
    """Damage with no attack roll is known by its energy, if it has one."""
    for roll in sorted(harm.rolls, key=lambda roll: -roll.dealt):
        if roll.kind in _ENERGIES:
            return _ENERGIES[roll.kind]
        if re.search(r"magic|missile|spell", roll.kind):
            return Arm("force", "magic", "magic")
    return UNKNOWN


def arm_of_power(name: str, nature: str) -> Arm:
    """A spell by its name, or else by its nature."""
    if name:
        return Arm(nature, name, name, spell=True)
    natures = (*_ENERGIES.values(), Arm("heal", "healing", "healing"))
    return next((arm for arm in natures if arm.family == nature), UNKNOWN)


def weapon_arm(name: str) -> Arm:
    """The thing in the hand, which for a fumble is the bow and not its arrows."""
    noun = _spoken(name).lower() if is_known(_spoken(name)) else "weapon"
    return Arm("any", noun, with_article(noun), held=True)


def nature_of(tags: Sequence[str], harms: Sequence[Harm]) -> str:
    """What a spell or ability is like: the energy that it dealt, or else one of its tags."""
    rolls = sorted((roll for harm in harms for roll in harm.rolls), key=lambda roll: -roll.rolled)
    energies = (_ENERGIES[roll.kind].family for roll in rolls if roll.kind in _ENERGIES)
    return next(energies, None) or next((_NATURES[tag] for tag in _NATURES if tag in tags), "")
