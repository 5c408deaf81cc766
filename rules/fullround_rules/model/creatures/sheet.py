"""A creature's own numbers. House rules derive theirs from these and never overwrite them."""

from functools import lru_cache
from typing import Literal

from fullround_rules.model.creatures.attack import AttackProfile, Routine
from fullround_rules.model.creatures.classes import ClassLevel
from fullround_rules.model.creatures.printed_abilities import (
    Action,
    Item,
    KnownSpell,
    Skill,
    Special,
)
from fullround_rules.model.modifier import Modifier, Score
from fullround_rules.records import derived, record

Size = Literal[
    "Fine", "Diminutive", "Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal"
]
SIZE_MODIFIERS: dict[Size, int] = {
    "Fine": 8,
    "Diminutive": 4,
    "Tiny": 2,
    "Small": 1,
    "Medium": 0,
    "Large": -1,
    "Huge": -2,
    "Gargantuan": -4,
    "Colossal": -8,
}
SIZES = tuple(SIZE_MODIFIERS)
Body = Literal["humanoid", "quadruped", "winged", "serpent"]
Tier = Literal["least", "lesser", "greater"]

MAX_NAME = 60
MAX_HP = 99_999
MAX_ADVICE = 1_000
CREATURE_TYPES = (
    *("aberration", "animal", "construct", "dragon", "elemental", "fey", "giant", "humanoid"),
    *("magical beast", "monstrous humanoid", "ooze", "outsider", "plant", "undead", "vermin"),
)
_ALIGNMENT_WORDS = {"C": "chaotic", "L": "lawful", "E": "evil", "G": "good"}
_NOT_BY_NAME = {*CREATURE_TYPES, *_ALIGNMENT_WORDS.values(), "demon", "devil", "angel"}


_SUBTYPES = """
air angel aquatic archon azata cold daemon demon devil drow dwarf earth elf fire gnoll
gnome goblin goblinoid halfling human incorporeal kobold living native orc reptilian shapechanger
swarm water
"""
_CREATURE_WORDS = frozenset(
    " ".join((*CREATURE_TYPES, *_ALIGNMENT_WORDS.values(), *SIZES, _SUBTYPES)).lower().split()
)


@lru_cache(maxsize=1024)
def is_kind_of_creature(kind: str) -> bool:
    """Whether `Sheet.is_a` can be trusted when it says no."""
    return all(
        not _CREATURE_WORDS.isdisjoint((word, word.removesuffix("s"), word[:-3] + "f"))
        for word in kind.split()
    )


def modifier(score: int | None) -> int:
    return 0 if score is None else (score - 10) // 2


@record
class Abilities:
    """The six ability scores. A score is None if it is unknown or the creature lacks it."""

    strength: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    charisma: int | None = None


@record
class Armour:
    """The parts of AC, besides Dexterity and size."""

    armour: int = 0
    shield: int = 0
    natural: int = 0
    deflection: int = 0
    dodge: int = 0
    other: int = 0
    max_dex: int | None = None


@record
class DamageReduction:
    amount: int
    bypass: str = "—"
    """Lower case, as printed: `magic`, `cold iron and good`, `silver or good`, `—`."""
    vs: str | None = None
    """If set, the DR applies only against this: `ranged`, `melee`, or a kind of foe."""

    def __str__(self) -> str:
        return f"{self.amount}/{self.bypass}" + (f" vs. {self.vs}" if self.vs else "")


@record
class Resistance:
    energy: str
    amount: int


@record
class Weapon:
    """A weapon's own numbers. The attack and damage totals are derived from the sheet."""

    base: AttackProfile
    """`damage` is the weapon's base dice, and `bonuses` is empty."""
    attack_bonus: int = 0
    damage_bonus: int = 0
    off_hand: bool = False
    medium_dice: bool = False
    """The dice are the weapon table's, so they follow the wielder's size."""


@record
class Buff:
    """A spell or a rage that the printed totals hold. It arrives in play as an effect."""

    name: str
    effect: str | None = None
    """The catalogue's id. None if the catalogue has no such effect."""
    size: int | None = None
    choice: str | None = None
    weapon: str | None = None
    hp: int = 0
    """The temporary hit points that it adds to the printed ones."""
    gives: tuple[Modifier, ...] = ()
    """The sheet's DR, resistances, immunities and bonuses "vs." that come from it."""
    rounds: int | None = None
    """Its whole duration, if the sheet gives the caster level."""


@record
class A20Technique:
    name: str
    tier: Tier
    dc: int
    effect: str = ""
    damage: str | None = None
    condition: str | None = None
    rounds: int | None = None


@record
class Sheet:
    name: str
    ac: int
    touch: int
    flat_footed: int
    hp: int
    hit_dice: int | None = None
    """A fractional Hit Die counts as 1."""
    bab: int | None = None
    init: int = 0
    size: Size = "Medium"
    creature_type: str = "humanoid"
    """Lower case: `magical beast`."""
    subtypes: tuple[str, ...] = ()
    body: Body = "humanoid"
    speed: int = 30
    abilities: Abilities = Abilities()
    armour: Armour = Armour()
    fortitude: int = 0
    reflex: int = 0
    will: int = 0
    cmb: int | None = None
    cmd: int | None = None
    grapple: int | None = None
    concentration: int | None = None
    bdb: int | None = None
    dr: tuple[DamageReduction, ...] = ()
    resistances: tuple[Resistance, ...] = ()
    immunities: tuple[str, ...] = ()
    """Lower case: energies, `critical hits`, `weapon damage`, and the rest as printed."""
    vulnerabilities: tuple[str, ...] = ()
    regeneration: int = 0
    regeneration_stopped_by: tuple[str, ...] = ()
    """Energies, materials or alignments, any of which stops regeneration for a round."""
    fast_healing: int = 0
    feats: tuple[str, ...] = ()
    """Lower case, as `weapon focus (longsword)`; `evasion` and `uncanny dodge` count as feats."""
    routines: tuple[Routine, ...] = ()
    versus: tuple[Modifier, ...] = ()
    """Bonuses against a kind of foe."""
    pronouns: str | None = None
    a20_techniques: tuple[A20Technique, ...] = ()
    portrait: str | None = None
    """A picture's https address."""

    weapons: tuple[Weapon, ...] = ()
    rolled_hp: int | None = None
    from_parts: tuple[str, ...] = ()
    """Which of `ac`, `hp` and `init` are worked out from parts, rather than given as totals."""

    pool: int | None = None
    """`pool`, `innate_ac` and `converted_hp` are the GM's overrides of the threshold conversion."""
    innate_ac: int | None = None
    converted_hp: int | None = None

    alignment: str | None = None
    """`CE`, `N`."""
    sr: int | None = None
    skills: tuple[Skill, ...] = ()
    spells: tuple[KnownSpell, ...] = ()
    specials: tuple[Special, ...] = ()
    printed_with: tuple[str, ...] = ()
    """Effects whose numbers the printed totals already hold, such as `rage`."""
    actions: tuple[Action, ...] = ()

    character_class: str | None = None
    """Lower case. For a multiclass character, the class with the most levels."""
    epithet: str | None = None
    """What a recap may say in place of the name: `the old soldier`."""
    situational: tuple[Modifier, ...] = ()
    """Printed numbers that apply only sometimes: `+2 vs. fear`, `25 vs. trip`."""
    senses: tuple[str, ...] = ()
    """As printed. Those that the bot plays are also among `feats`."""
    worn: tuple[Modifier, ...] = ()
    """The typed bonuses of gear, which the totals already hold."""
    ac_scores: tuple[Score, ...] = ()
    """The scores besides Dexterity whose bonuses the AC holds, as a monk's does Wisdom's."""
    buffs: tuple[Buff, ...] = ()
    """What `printed_with` holds. If this is empty, those effects can't be taken out."""
    before_combat: tuple[str, ...] = ()
    """Spells that the block's tactics cast first, and that its totals do not hold."""
    assumed: tuple[str, ...] = ()
    """Which of `touch`, `flat_footed` and the three saves were never given."""
    classes: tuple[ClassLevel, ...] = ()
    gear: tuple[Item, ...] = ()

    cr: str | None = None
    tactics: str = ""
    """The block's During Combat paragraph."""
    morale: str = ""
    templates: tuple[str, ...] = ()
    """The simple templates that the bot has applied to these numbers."""
    improvised: bool = False
    """The numbers are the usual ones for its CR, and no book's."""

    def level_in(self, *names: str) -> int:
        """The highest level in any of these classes, or 0."""
        return max((each.level for each in self.classes if each.name in names), default=0)

    def has_feat(self, feat: str) -> bool:
        return feat in self.feats

    def has_weapon_feat(self, feat: str, weapon: str) -> bool:
        """Whether `weapon focus (battleaxe)` covers a `+1 Battle Axe`."""
        opening, words = f"{feat} (", weapon.partition("(")[0].split()
        endings = {_letters("".join(words[start:])) for start in range(len(words))}
        return any(
            not endings.isdisjoint((_letters(chosen), _letters(chosen).removesuffix("s")))
            for known in self.feats
            if known.startswith(opening)
            for chosen in known[len(opening) :].split(",")
        )

    @derived()
    def kinds(self) -> str:
        """Type, subtypes, alignment and size, as words with a space on each side."""
        aligned = (_ALIGNMENT_WORDS.get(letter, "") for letter in self.alignment or "")
        living = "" if self.creature_type in ("undead", "construct") else "living"
        words = (self.creature_type, *self.subtypes, *aligned, self.size.lower(), living)
        return f" {' '.join(words)} "

    def is_a(self, kind: str) -> bool:
        """Whether a bonus against `giants` applies, by `kinds` or a humanoid's name."""
        return _is_among(kind, self._kinds_and_name)

    @derived()
    def _kinds_and_name(self) -> str:
        name = self.name.lower() if self.creature_type == "humanoid" else ""
        # A typed-in "giant rat" defaults to humanoid, and must not count as a giant.
        name = name.removeprefix("giant ") if not name.removeprefix("giant ").isdigit() else name
        if self.subtypes:
            # The subtypes give the race, so ignore type words in the name (`Undead Slayer`).
            name = " ".join(word for word in name.split() if word not in _NOT_BY_NAME)
        # An inevitable lives, but is also a construct to bane and a favoured enemy.
        return f"{self.kinds}{name} " + "construct " * ("inevitable" in self.subtypes)


@lru_cache(maxsize=4096)
def _is_among(kind: str, words: str) -> bool:
    return all(
        any(f" {form} " in words for form in (word, word.removesuffix("s"), word[:-3] + "f"))
        for word in kind.split()
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))
