"""What happened, with every die and labelled modifier. Events hide nothing and hold no prose."""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal

from fullround_rules.model.modifier import Score
from fullround_rules.model.state import Combatant, Severity, State
from fullround_rules.records import kept_on, record

Outcome = Literal[
    "miss", "absorbed", "concealed", "negated", "glance", "hit", "off target", "critical"
]
"""`absorbed` is a hit that a threshold stopped, `concealed` one lost to a miss chance, and
`negated` one that an ability of the target's cancelled."""
DamageCause = Literal[
    "spell", "direct", "bleed", "dying", "exertion", "fumble", "weapon", "ability", "ongoing"
]
"""`ongoing` is damage that an effect deals each round."""
CONCENTRATION = "concentration to cast"
SPELL_FAILURE = "spell failure"
"""The kinds of `Checked` that can lose a spell. `cause` says what called for the roll."""
DAMAGING: tuple[Outcome, ...] = ("glance", "hit", "off target", "critical")


@record
class Who:
    """A combatant as it was at the time. A negative id is a stand-in, such as a bare AC."""

    id: int
    name: str
    foe: bool = False
    player: bool = False
    unseen: bool = False
    pronouns: str | None = None

    @staticmethod
    @kept_on(Combatant, "id", "name", "foe", "owner", "unseen", "sheet")
    def of(c: Combatant) -> "Who":
        return Who(c.id, c.name, c.foe, c.owner is not None, c.unseen, c.sheet.pronouns)


@record
class Vitals:
    hp: int
    max_hp: int
    threshold: int | None
    max_threshold: int | None
    state: State

    @staticmethod
    def of(c: Combatant) -> "Vitals":
        return Vitals(c.hp, c.max_hp, c.threshold, c.max_threshold, c.state)


@record
class Look:
    """What a story can say of someone, besides their name."""

    creature_type: str = "humanoid"
    subtypes: tuple[str, ...] = ()
    character_class: str | None = None
    epithet: str | None = None
    summoned: bool = False

    @staticmethod
    @kept_on(Combatant, "sheet", "summoner")
    def of(c: Combatant) -> "Look":
        sheet, summoned = c.sheet, c.summoner is not None
        return Look(
            sheet.creature_type, sheet.subtypes, sheet.character_class, sheet.epithet, summoned
        )


@record
class Standing:
    who: Who
    vitals: Vitals
    look: Look = Look()


@record
class Term:
    label: str
    amount: int


def total_of(terms: tuple[Term, ...]) -> int:
    return sum([term.amount for term in terms])


@record
class Caveat:
    """Something on a sheet that may have changed a roll, and that the bot could not decide."""

    whose: int
    """The id of someone whom the event names."""
    kind: Literal[
        "bonus", "dr", "sense", "assumed", "no precision", "penalty", "shared roll", "fails"
    ]
    what: str
    """What the bonus or DR is against, the sense, the number that was never given, why precision
    dice were left out, the full attack's penalty that a single attack kept, or the one weapon's
    bonus that a shared roll lacks, or why a save fails whatever its die."""
    amount: int = 0


@record
class DamageRoll:
    """One kind of damage in a blow or a spell. Weapon damage has the kind `weapon`."""

    kind: str
    formula: str
    dice: tuple[int, ...]
    rolled: int
    dealt: int
    changed_by: tuple[Term, ...] = ()
    """Between `rolled` and `dealt`: `save`, `DR`, `resistance`, `immunity`, `vulnerability`,
    `half`, `incorporeal`, `minimum`."""
    nonlethal: bool = False
    extras: tuple[tuple[str, str], ...] = ()
    """The last dice of the formula, each with what added it: `3d6` and `sneak attack`."""


@record
class Harm:
    rolls: tuple[DamageRoll, ...]
    to_threshold: int = 0
    to_hp: int = 0
    """Temporary HP included."""
    nonlethal: int = 0

    @property
    def dealt(self) -> int:
        return sum(roll.dealt for roll in self.rolls)


@record
class Defence:
    target: Who
    terms: tuple[Term, ...]
    total: int
    die: int | None = None
    """Set when the defence was rolled."""


@record
class Blow:
    target: Who
    weapon: str
    slot: int
    total: int
    target_number: int
    outcome: Outcome
    natural: bool = False
    ranged: bool = False
    traits: tuple[str, ...] = ()
    adjustments: tuple[Term, ...] = ()
    """The modifiers between the roll's total and this blow's."""
    eroded: int = 0
    broke_guard: bool = False
    guard_down: bool = False
    """The target has a threshold, and it was down when this blow was judged."""
    multiplier: int = 1
    miss_chance: int = 0
    miss_die: int | None = None
    harm: Harm | None = None
    riders: tuple[str, ...] = ()
    dropped: bool = False
    """This is the blow that put the target down."""
    damage_terms: tuple[Term, ...] = ()
    precision: bool = False
    """The damage included sneak attack or other precision dice."""
    negated_by: str = ""
    """The ability that negated the blow, or reduced it to an ordinary hit."""
    caveats: tuple[Caveat, ...] = ()


@record
class Confirmation:
    die: int
    total: int
    confirmed: bool
    further: tuple[int, ...] = ()
    terms: tuple[Term, ...] = ()
    """Bonuses on the confirmation roll, in addition to the attack's."""


@record
class AttackRoll:
    die: int
    terms: tuple[Term, ...]
    total: int
    defences: tuple[Defence, ...]
    blows: tuple[Blow, ...]
    discarded: int | None = None
    """The other die of a reroll."""
    fumble_die: int | None = None
    confirmation: Confirmation | None = None
    automatic: bool = False
    """No die was rolled, as for a coup de grace."""


@record
class Event(ABC):
    tag: ClassVar[str]
    """The event's name in storage, which stays the same if the class is renamed."""

    @property
    @abstractmethod
    def subject(self) -> Who | None:
        """Whom the event is about. If the subject is unseen, the whole event is hidden."""

    @property
    def others(self) -> tuple[Who | None, ...]:
        """Everyone else in the event. Cards hide any who are unseen."""
        return ()


@record
class About(Event):
    """An event with one subject."""

    who: Who

    @property
    def subject(self) -> Who:
        return self.who


@record
class OfTheTable(Event):
    """An event with no subject, which is shown no matter who is unseen."""

    @property
    def subject(self) -> None:
        return None


@record
class Attacked(OfTheTable):
    tag = "attack"

    attacker: Who
    targets: tuple[Who, ...]
    weapons: tuple[str, ...]
    full: bool
    rolls: tuple[AttackRoll, ...]
    """Empty when Concentration failed, or no attack in the routine has a roll."""
    using: tuple[str, ...] = ()
    aim: str | None = None
    called: str | None = None
    warded: tuple[Who, ...] = ()
    """Targets left alone because of sanctuary."""
    spell: bool = False
    """The attack is a spell's or ability's touch attack, whose effects are the next events."""
    repeated: bool = False
    """A full attack by someone who had already attacked in this turn."""
    out_of_turn: bool = False
    """A full attack on someone else's turn."""

    @property
    def blows(self) -> tuple[Blow, ...]:
        return tuple(blow for roll in self.rolls for blow in roll.blows)

    @property
    def others(self) -> tuple[Who | None, ...]:
        return self.attacker, *self.targets, *self.warded


@record
class Used(About):
    """A spell, special ability or saved action. The events that follow are what came of it."""

    tag = "used"

    name: str
    kind: Literal["spell", "special", "action", "item"]
    targets: tuple[Who, ...]
    automated: bool
    """False if the bot only announced the power."""
    tags: tuple[str, ...] = ()
    """The power's descriptors: `fire`, `fear`, `healing`."""
    using: tuple[str, ...] = ()
    """The chosen variant and any metamagic."""
    left: int | None = None
    recharge: int | None = None

    @property
    def others(self) -> tuple[Who | None, ...]:
        return self.targets


@record
class Regained(About):
    """A point that has come back to a pool."""

    tag = "regained"

    pool: str
    left: int


@record
class Spent(About):
    """Points that a step has taken from a pool, besides an ability's own cost."""

    tag = "spent"

    pool: str
    amount: int
    left: int


@record
class Checked(About):
    """A save, a combat maneuver, `concentration`, `stabilise` or `wake`."""

    tag = "check"

    kind: str
    die: int
    terms: tuple[Term, ...]
    total: int
    dc: int | None
    success: bool | None
    against: Who | None = None
    sides: int = 20
    """On a d100, `dc` is the highest roll that succeeds. 0 marks a saved action's plain roll."""
    source: Who | None = None
    """Whose ability called for the check. The DC is hidden when their numbers are."""
    cause: str = ""
    """The name of the ability that called for the check."""
    caveats: tuple[Caveat, ...] = ()
    discarded: int | None = None
    """The other die of a check that is rolled twice."""

    @property
    def others(self) -> tuple[Who | None, ...]:
        return self.against, self.source


@record
class Damaged(Event):
    """Damage with no attack roll."""

    tag = "damage"

    source: Who | None
    target: Who
    harm: Harm
    cause: DamageCause
    save: Checked | None = None
    broke_guard: bool = False
    weapon: str | None = None
    """The name of the weapon, spell or ability."""

    @property
    def subject(self) -> Who:
        return self.target

    @property
    def others(self) -> tuple[Who | None, ...]:
        return self.source, *(self.save.others if self.save else ())


@record
class Healed(Event):
    tag = "healing"

    source: Who | None
    target: Who
    amount: int
    restored: int
    cause: Literal["healing", "temporary", "fast healing", "regeneration", "rest"] = "healing"
    wound: str | None = None
    formula: str = ""
    dice: tuple[int, ...] = ()

    @property
    def subject(self) -> Who:
        return self.target

    @property
    def others(self) -> tuple[Who | None, ...]:
        return (self.source,)


@record
class Wounded(Event):
    tag = "wound"

    attacker: Who
    target: Who
    weapon: str
    part: str
    severity: Severity
    description: str
    margin: int | None = None
    location_dice: tuple[int, ...] = ()

    @property
    def subject(self) -> Who:
        return self.target

    @property
    def others(self) -> tuple[Who | None, ...]:
        return (self.attacker,)


@record
class WoundClosed(About):
    tag = "wound closed"

    part: str
    severity: Severity


@record
class Fumbled(About):
    tag = "fumble"

    weapon: str
    die: int
    result: str
    """The chart's text, which the GM may have rewritten."""


@record
class EffectBegan(About):
    tag = "effect began"

    name: str
    rounds: int | None = None
    source: Who | None = None
    incidental: bool = False
    """Part of a wound, a fumble or an attack option, which has its own event."""
    size: str = ""
    cause: str = ""
    """The ability that gave the effect, if its name differs."""

    @property
    def others(self) -> tuple[Who | None, ...]:
        return (self.source,)


@record
class EffectEnded(About):
    tag = "effect ended"

    name: str


@record
class Immune(About):
    tag = "immune"

    name: str
    """The effect, maneuver or ability that did nothing."""
    why: Literal[
        "immune",
        "hit dice",
        "hit points",
        "nothing to change",
        "has more",
        "not fascinated",
        "condition",
        "turned back",
        "already targeted",
        "already saved",
        "resisted earlier",
        "wrong target",
    ] = "immune"
    unmet: str = ""
    """For `condition` and `wrong target`, the condition of the ability's `only` that failed."""


@record
class ScoreChanged(About):
    """Ability damage or drain, or with a negative amount, its healing."""

    tag = "score changed"

    score: Score
    amount: int
    drain: bool = False
    source: Who | None = None
    cause: str = ""
    formula: str = ""
    dice: tuple[int, ...] = ()

    @property
    def others(self) -> tuple[Who | None, ...]:
        return (self.source,)


@record
class Slain(About):
    """Killed outright, whatever its hit points."""

    tag = "slain"

    cause: str
    source: Who | None = None

    @property
    def others(self) -> tuple[Who | None, ...]:
        return (self.source,)


@record
class LeftToTable(About):
    """A part of an ability that the bot does not play."""

    tag = "left to the table"

    name: str
    what: str


@record
class Offered(About):
    """An unknown ability's dice, rolled but not applied to `who`."""

    tag = "offered"

    source: Who
    formula: str
    amount: int
    kind: str = ""

    @property
    def others(self) -> tuple[Who | None, ...]:
        return (self.source,)


@record
class Narrated(Event):
    """A user's own words: a fighter's line, the scene, how a killing blow looked, or a post."""

    tag = "narrated"

    kind: Literal["say", "scene", "blow", "prose"]
    text: str
    """Empty once its author has been forgotten."""
    author: int
    who: Who | None = None

    @property
    def subject(self) -> Who | None:
        return self.who


@record
class Status(About):
    """A combatant's vitals before and after a command. One is emitted for each who was affected."""

    tag = "status"

    before: Vitals
    after: Vitals


@record
class Joined(About):
    tag = "joined"

    vitals: Vitals


@record
class Left(About):
    tag = "left"


@record
class Edited(About):
    tag = "edited"

    field: str
    value: str = ""


@record
class Revealed(About):
    tag = "revealed"

    field: str
    vitals: Vitals
    ac: int


@record
class RolledInitiative(About):
    tag = "initiative"

    count: int
    die: int | None
    modifier: int


@record
class FightBegan(OfTheTable):
    tag = "fight began"

    standings: tuple[Standing, ...]
    surprise: bool = False

    @property
    def others(self) -> tuple[Who | None, ...]:
        return tuple(standing.who for standing in self.standings)


@record
class TurnBegan(OfTheTable):
    tag = "turn began"

    round: int
    acting: tuple[Who, ...]

    @property
    def others(self) -> tuple[Who | None, ...]:
        return self.acting


@record
class Waited(About):
    tag = "waited"

    how: Literal["delayed", "stepped in", "readied", "triggered"]
    trigger: str = ""


@record
class RoundEnded(OfTheTable):
    tag = "round ended"

    round: int
    standings: tuple[Standing, ...]

    @property
    def others(self) -> tuple[Who | None, ...]:
        return tuple(standing.who for standing in self.standings)


@record
class FightEnded(OfTheTable):
    tag = "fight ended"

    round: int
    standings: tuple[Standing, ...]

    @property
    def others(self) -> tuple[Who | None, ...]:
        return tuple(standing.who for standing in self.standings)


@record
class Rested(OfTheTable):
    tag = "rested"

    minutes: int


@record
class RulesChanged(OfTheTable):
    tag = "rules changed"

    settings: tuple[str, ...]


@record
class Waived(OfTheTable):
    """A rule that the GM overrode, and that would have refused a player. Only the GM sees it."""

    tag = "waived"

    reason: str
