"""A creature's skills, spells and special abilities. A number that is not printed is None."""

from typing import Literal, get_args

from fullround_rules.records import record

Save = Literal["fortitude", "reflex", "will"]
Section = Literal["attack", "aura", "defence", "quality"]

MAX_SKILLS = 100
MAX_SPELLS = 300
MAX_SPECIALS = 60
MAX_ACTIONS = 25
GRACES = ("divine grace", "unholy resilience", "unearthly grace")
"""The specials that add a Charisma bonus to every save."""
MAX_GEAR = 100
MAX_CHARGES = 999
MAX_DETAIL = 300
MAX_SPECIAL_TEXT = 1500
SAVES: tuple[Save, ...] = get_args(Save)


@record
class Skill:
    name: str
    """Lower case: `knowledge (arcana)`."""
    bonus: int


@record
class KnownSpell:
    """One entry of a spell list. A name can recur, at another level or with other metamagic."""

    name: str
    """Lower case, in full and without metamagic: `mass cure light wounds`, `mage armor`."""
    caster_level: int | None = None
    dc: int | None = None
    level: int | None = None
    """The level of the slot that the spell is listed under."""
    uses: int | None = None
    """Uses a day, or None for at will. A longer period, such as `1/week`, is also in `note`."""
    slots: str | None = None
    """A pool that spells share, such as `sorcerer 3`. `uses` is then the size of the pool."""
    metamagic: tuple[str, ...] = ()
    """`empowered`, `maximized`, `quickened` and so on."""
    spell_like: bool = False
    constant: bool = False
    note: str = ""
    """The rest of the spell's bracket: `self only`, `1d6+2 fire`."""


@record
class Harm:
    """What one failed save against an affliction does."""

    damage: str | None = None
    """In the same notation as `Special.damage`."""
    condition: str | None = None
    duration: str | None = None
    """How long the condition lasts."""


@record
class Affliction:
    """A poison, disease or curse. The `Special` that holds it has the save and DC."""

    name: str
    kind: Literal["poison", "disease", "curse"] = "poison"
    onset: str | None = None
    """The delay before the first effect, such as `1d3 days`. None is no delay."""
    interval: int | None = None
    """Rounds between saves: 1 a round, 10 a minute, 600 an hour, 14,400 a day."""
    ticks: int | None = None
    """The most times that the affliction takes effect, the first included. None is until cured."""
    first: Harm | None = None
    later: Harm | None = None
    """The secondary effect, or `first` if none is printed. None if it could not be read."""
    cure_saves: int | None = None
    """The saves that cure the affliction. None if saves never do, as for a 3.5 poison."""
    consecutive: bool = False
    always_second_save: bool = False
    """A 3.5 poison calls for its second save even if the first was made."""


@record
class Special:
    name: str
    """As printed, in lower case and without its numbers: `breath weapon`, `smite evil`."""
    section: Section = "attack"
    detail: str = ""
    """The ability's bracket or trailing numbers, as printed."""
    text: str = ""
    """The ability's paragraph under Special Abilities."""
    dice: str | None = None
    """The first dice of the ability's damage or healing: `6d6`, `1d8+5`."""
    damage: str | None = None
    """All the damage: `2d6+4, 2d6 acid`, `1d4 con`, `1 wis drain`, `2 negative levels`."""
    dc: int | None = None
    save: Save | None = None
    half: bool = False
    """Whether the block says that a save halves the damage."""
    damage_regardless: bool = False
    """Whether the damage is dealt whatever the save, which then covers only the other effects."""
    uses: int | None = None
    """Uses a day; for rage and bardic performance, rounds a day."""
    recharge: str | None = None
    """Rounds before the ability can be used again: `1d4`."""
    duration: str | None = None
    """How long the condition lasts: `1d4+1 rounds`, `1 minute`, `permanent`."""
    condition: str | None = None
    """What a failed save imposes, as effects name it: `paralysed`, `sickened`."""
    weapon: str | None = None
    """The attacks that deliver or enable the ability, in the singular: `sting`, `bite, claw`."""
    hits: int | None = None
    """For rend: how many hits with `weapon` it needs."""
    attacks: str | None = None
    """For rake: its attack line, such as `2 claws +7 (1d4+3)`."""
    bonus: int | None = None
    """Smite's bonus on attacks, inspire courage's bonus, or channel or turn resistance."""
    ac_bonus: int | None = None
    """Smite's."""
    damage_bonus: int | None = None
    """Smite's."""
    affliction: Affliction | None = None


@record
class Action:
    """An action that a player has saved, as they typed it."""

    name: str
    does: str
    uses: int | None = None
    """Uses a day."""
    charges: int | None = None
    """Uses in all, which no rest restores."""


@record
class Item:
    """Gear that is used up: a potion, an oil, a wand, a scroll or something alchemical."""

    name: str
    """Lower case, in the singular: `potion of cure light wounds`."""
    count: int = 1
    """How many are carried or, for a wand, its charges."""
    caster_level: int | None = None
    dc: int | None = None
    note: str = ""
    """The rest of its bracket, such as an energy."""
    spent: int = 0
    """On a saved character, how much of `count` is gone. At a table, the combatant counts it."""

    @property
    def pool(self) -> str:
        return f"item {self.name}"
