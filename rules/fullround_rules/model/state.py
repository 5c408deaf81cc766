"""Everything that a channel remembers about its fight."""

from collections.abc import Mapping
from dataclasses import field
from typing import ClassVar, Literal, TypeVar

from fullround_rules.model.abilities.ability_parts import Ending
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.features import Features, Held
from fullround_rules.model.abilities.innate import innate_features, is_printed
from fullround_rules.model.creatures.own_body import OwnBody, restored
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.modifier import Flag, Score
from fullround_rules.model.settings import Rules
from fullround_rules.model.timing import Position, TurnTime
from fullround_rules.records import changed, derived, record

State = Literal["standing", "disabled", "unconscious", "dying", "stable", "dead"]
ON_THEIR_FEET: tuple[State, ...] = ("standing", "disabled")
Severity = Literal["mild", "moderate", "serious", "severed"]
Life = Literal["alive", "stable", "awake", "dead"]
"""`stable` (unconscious) and `awake` (conscious) apply only below 0 HP, when not dying."""

MAX_COMBATANTS = 200
MAX_EFFECTS = 40
MAX_WOUNDS = 40


@record
class Wound:
    part: str
    severity: Severity
    damage: int
    """The healing still needed to close the wound."""
    description: str = ""
    effects: tuple[Effect, ...] = ()


@record
class ScoreLoss:
    score: Score
    damage: int = 0
    drain: int = 0


@record
class Hold:
    """One creature's grapple on another. The creature that is held keeps the record."""

    by: int
    since: int = 0
    """The round in which the hold was taken."""
    kept: int = 0
    """The last round in which a check kept it."""


@record
class Death:
    fight: int
    time: TurnTime | None
    """None outside a fight."""
    is_final: bool = False
    """A death effect slew the creature, or no body is left."""


@record
class Declared:
    """An attack, spell or ability as it was asked for, so that it can be offered again."""

    command: str
    targets: tuple[int, ...]
    options: tuple[tuple[str, str], ...] = ()


@record
class SystemState:
    """What one house-rule system remembers about one combatant."""

    system: ClassVar[str]

    @property
    def guard(self) -> tuple[int, int] | None:
        """The current and maximum value of the pool that absorbs attacks before hit points."""
        return None


S = TypeVar("S", bound=SystemState)


@record
class Combatant:
    id: int
    name: str
    sheet: Sheet
    hp: int
    max_hp: int
    foe: bool = False
    owner: int | None = None
    """The player's user id, or None for a combatant that the GM runs."""
    temporary_hp: int = 0
    nonlethal: int = 0
    life: Life = "alive"
    effects: tuple[Effect, ...] = ()
    wounds: tuple[Wound, ...] = ()
    score_losses: tuple[ScoreLoss, ...] = ()
    spent: tuple[tuple[str, int], ...] = ()
    """Today's uses of each spell, pool of slots, ability or action."""
    recharging: tuple[tuple[str, int], ...] = ()
    """Rounds to wait, for each ability that has been used."""
    summoner: int | None = None
    unseen: bool = False
    revealed: tuple[str, ...] = ()
    last_attack: Declared | None = None
    last_power: Declared | None = None

    at: int | None = None
    group: str | None = None
    position: Position | None = None
    last_turn: int = 0
    """The round of the combatant's last turn, so that a resumed turn does not start twice."""
    surprised: bool = False
    delaying: bool = False
    readied_action: str | None = None
    attacked_round: int = 0
    """The last round in which the combatant attacked on its own turn."""
    wielding: str | None = None
    """The held weapon last attacked with, which is the one that a disarm or fumble drops."""

    rested: int = 0
    """Minutes of rest since the combatant last fought or was harmed."""
    hp_before_conversion: tuple[int, int, int] | None = None
    """For undoing a rules switch exactly: HP just after it, then HP and maximum just before it."""
    regeneration_stopped: bool = False
    systems: Mapping[str, SystemState] = field(default_factory=dict, hash=False)
    held_by: tuple[Hold, ...] = ()
    tended: bool = False
    """Stable through another's aid, and so losing no more hit points."""
    done_round: int = 0
    """The last round in which the combatant ended its part of a block."""
    counts_bonuses_vs: tuple[str, ...] = ()
    """While a fix replays a roll: what its owner says that the roll was against."""
    charges_spent: tuple[tuple[str, int], ...] = ()
    """As `spent`, for the uses that no rest restores."""
    own_body: OwnBody | None = None
    """While `sheet` has another creature's shape, what that replaced."""
    died: Death | None = None
    """When and how the combatant last died."""
    prepared_in: str | None = None
    """A key for the prepared encounter that brought it, whose scene the fight takes."""

    def state_of(self, kind: type[S]) -> S:
        found = self.systems.get(kind.system)
        return found if isinstance(found, kind) else kind()

    def with_state(self, state: SystemState) -> "Combatant":
        return changed(self, systems={**self.systems, state.system: state})

    @property
    def own_sheet(self) -> Sheet:
        """The sheet without any shape, which is the one to save or copy."""
        return restored(self.sheet, self.own_body) if self.own_body else self.sheet

    @derived("sheet", "effects", "wounds")
    def features(self) -> Features:
        held = tuple(
            Held(effect.ability, effect)
            for effect in self.active_effects
            if effect.ability.naming.use_as != "stance" or effect.modifiers
            if not is_printed(effect.ability, self.sheet)
        )
        return innate_features(self.sheet).plus(held)

    @derived("systems")
    def guard(self) -> tuple[int, int] | None:
        for state in self.systems.values():
            if guard := state.guard:
                return guard
        return None

    @property
    def threshold(self) -> int | None:
        return guard[0] if (guard := self.guard) else None

    @property
    def max_threshold(self) -> int | None:
        return guard[1] if (guard := self.guard) else None

    @property
    def known_group(self) -> str | None:
        """The group's name, or None for a renamed combatant, whom it could unmask."""
        return self.group if self.group and self.name.startswith(self.group) else None

    @property
    def all_effects(self) -> tuple[Effect, ...]:
        if not self.wounds:
            return self.effects
        return self.effects + tuple(effect for wound in self.wounds for effect in wound.effects)

    @derived("effects", "wounds")
    def active_effects(self) -> tuple[Effect, ...]:
        """The effects that no other suppresses."""
        effects = self.all_effects
        off = [
            other
            for at, effect in enumerate(effects)
            if effect.ability.lasting.suppresses
            for other in (effects[:at] if effect.ability.lasting.only_earlier else effects)
            if other.is_among(effect.ability.lasting.suppresses)
        ]
        return tuple(effect for effect in effects if effect not in off) if off else effects

    @derived("effects")
    def endings(self) -> frozenset[Ending]:
        """All that would end one of its effects."""
        return frozenset(each for e in self.effects for each in e.ability.lasting.ends_on)

    @derived("id", "effects", "held_by")
    def holders(self) -> tuple[int, ...]:
        """Who holds the combatant. With no record, it is whoever gave it the condition."""
        if self.held_by:
            return tuple(hold.by for hold in self.held_by)
        given = (e.source for e in self.effects if e.is_hold and not (e.ends or e.rounds))
        return tuple({source: None for source in given if source and source != self.id})

    def has(self, flag: Flag) -> bool:
        return flag in self.features.flags

    @derived()
    def state(self) -> State:
        if self.life == "dead":
            return "dead"
        flags = self.features.flags
        if self.hp < 0 and self.life != "awake" and "fights on" not in flags:
            return "stable" if self.life == "stable" else "dying"
        knocked_out = self.nonlethal and self.nonlethal > max(self.hp, 0) + self.temporary_hp
        if knocked_out or "unconscious" in flags:
            return "unconscious"
        return "disabled" if self.hp <= 0 else "standing"

    @property
    def losing_blood(self) -> bool:
        """Below 0 HP and not stable, even if still fighting through ferocity or Diehard."""
        return self.hp < 0 and self.life == "alive" and not self.has("stabilises")

    @derived()
    def down(self) -> bool:
        return self.state not in ON_THEIR_FEET

    @property
    def can_attack(self) -> bool:
        return not (self.down or self.has("no attacks"))

    @derived()
    def helpless(self) -> bool:
        return self.down or self.has("helpless")

    @property
    def guarded(self) -> bool:
        """Whether the combatant's guard is up and can absorb an attack."""
        return bool(self.systems and self.threshold) and not self.helpless


@record
class Encounter:
    rules: Rules = Rules()
    combatants: tuple[Combatant, ...] = ()
    """In initiative order."""
    fight: int = 0
    """Counts the fights started here."""
    round: int = 0
    now: Position | None = None
    surprise: bool = False
    """Whether round 1 is a surprise round."""
    next_id: int = 1
    also: tuple[Position, ...] = ()
    """Under `turns:blocks`, the places after `now` that share its turn."""
    cleared_away: tuple[str | None, ...] = ()
    """The CRs of fallen foes who were removed during this fight, and still give their XP."""

    def is_up(self, combatant: Combatant) -> bool:
        return self.now is not None and combatant.position in (self.now, *self.also)

    @property
    def acting(self) -> tuple[Combatant, ...]:
        """Whose turn it is: one combatant, or those of a group or block who are not done."""
        up = [c for c in self.combatants if self.is_up(c)]
        return tuple([c for c in up if c.life != "dead" and c.done_round != self.round] or up[:1])

    def find(self, combatant_id: int) -> Combatant | None:
        return next((c for c in self.combatants if c.id == combatant_id), None)
