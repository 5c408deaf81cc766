"""A creature's skills, spells and special abilities. None is a number that is not printed."""

from typing import Literal, get_args

from fullround_rules.records import record

Save = Literal["fortitude", "reflex", "will"]
Section = Literal["attack", "aura", "defence", "quality"]

MAX_SKILLS = 100
MAX_SPELLS = 300
MAX_SPECIALS = 60
MAX_ACTIONS = 25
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
    """One entry of a list. A name can recur, at another level or with other metamagic."""

    name: str
    """Lower case, in full and without metamagic: `mass cure light wounds`, `mage armor`."""
    caster_level: int | None = None
    dc: int | None = None
    level: int | None = None
    """The level of the slot that it is listed under."""
    uses: int | None = None
    """A day. None is at will. A longer wait, such as `1/week`, is also in the note."""
    slots: str | None = None
    """A pool that spells share, such as `sorcerer 3`. `uses` is then the size of the pool."""
    metamagic: tuple[str, ...] = ()
    """`empowered`, `maximized`, `quickened` and so on."""
    spell_like: bool = False
    constant: bool = False
    note: str = ""
    """The rest of its bracket: `self only`, `1d6+2 fire`."""


@record
class Harm:
    """What one failed save against an affliction does."""

    damage: str | None = None
    """As `Special.damage`."""
    condition: str | None = None
    duration: str | None = None
    """The condition's."""


@record
class Affliction:
    """A poison or disease. Its save and DC are those of the special that holds it."""

    name: str
    kind: Literal["poison", "disease", "curse"] = "poison"
    onset: str | None = None
    """A duration, as `1d3 days`. None is at once."""
    interval: int | None = None
    """Rounds between saves: 1 a round, 10 a minute, 600 an hour, 14,400 a day."""
    ticks: int | None = None
    """How many times it can take effect, the first included. None is until cured."""
    first: Harm | None = None
    later: Harm | None = None
    """The same as `first`, unless a secondary effect is printed. None was not understood."""
    cure_saves: int | None = None
    """None if no number of saves ends it, as for a 3.5 poison."""
    consecutive: bool = False
    always_second_save: bool = False
    """A 3.5 poison calls for its second save even if the first was made."""


@record
class Special:
    name: str
    """As printed, in lower case and without its numbers: `breath weapon`, `smite evil`."""
    section: Section = "attack"
    detail: str = ""
    """Its bracket or trailing numbers, as printed."""
    text: str = ""
    """Its paragraph under Special Abilities."""
    dice: str | None = None
    """The first dice of its damage, or of its healing: `6d6`, `1d8+5`."""
    damage: str | None = None
    """All that it deals: `2d6+4, 2d6 acid`, `1d4 con`, `1 wis drain`, `2 negative levels`."""
    dc: int | None = None
    save: Save | None = None
    half: bool = False
    """Whether it is printed that a save halves the damage."""
    damage_regardless: bool = False
    """Whether it is printed that the damage is dealt first, and the save is against the rest."""
    uses: int | None = None
    """A day; rounds a day for rage and bardic performance."""
    recharge: str | None = None
    """Rounds before it can be used again: `1d4`."""
    duration: str | None = None
    """The condition's, if it has one: `1d4+1 rounds`, `1 minute`, `permanent`."""
    condition: str | None = None
    """What a failed save imposes, as effects name it: `paralysed`, `sickened`."""
    weapon: str | None = None
    """The attack that it rides on or needs, singular: `sting`. Several are `bite, claw`."""
    hits: int | None = None
    """How many of that attack must hit, for rend."""
    attacks: str | None = None
    """An attack line of its own, for rake: `2 claws +7 (1d4+3)`."""
    bonus: int | None = None
    """Smite's bonus on attacks, inspire courage's bonus, or channel or turn resistance."""
    ac_bonus: int | None = None
    """Smite's."""
    damage_bonus: int | None = None
    """Smite's."""
    affliction: Affliction | None = None


@record
class Action:
    """A player's own, as they typed it."""

    name: str
    does: str
    uses: int | None = None
    """A day."""
