"""An attack in progress: what the procedure and the systems' stages work on.

A roll is one d20 plus a bonus. It has slots, and a slot holds one or two blows.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.attack.options import AttackOptions
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.weapon_damage import HitDamage, hit_damage
from fullround_rules.engine.rulebook import Cause
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.defence import Against, denied_dex
from fullround_rules.engine.stats.situation import Hand, Situation
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.events import Defence, Harm, Outcome, Term, total_of
from fullround_rules.model.state import Combatant

Distinction = Callable[[int], Hashable]
"""Maps a die's face to all that a rule reads from it. Exact odds try one face for each result."""
DefenceKey = tuple[int, Against, bool, bool]
"""The target's id, then `PlannedAttack.way`."""


@dataclass(slots=True)
class PlannedAttack:
    """One weapon striking once, as plain d20 would roll it."""

    number: int
    """Used in the roles of the damage dice, so that an amended attack keeps its dice."""
    attack: AttackProfile
    situation: Situation
    terms: tuple[Term, ...]
    against: Against = "normal"
    extra: bool = False
    """Granted by haste or Rapid Shot."""
    target: int | None = None
    """None chooses the target at the roll, since earlier targets may have dropped by then."""
    damage: dict[int, HitDamage] = field(default_factory=dict)
    """A cache by target id, shared by all attacks with one weapon."""
    later: bool = False
    """Made after an effect has ended with the first attack, as invisibility does."""
    lapsed: tuple[Term, ...] = ()
    """What that effect added to a roll that this attack shares with the first, negated."""

    @property
    def way(self) -> tuple[Against, bool, bool]:
        """All about the attack that the target's defence depends on."""
        return self.against, self.attack.ranged, self.later

    @property
    def hand(self) -> Hand:
        return self.situation.hand


@dataclass(slots=True)
class Slot:
    attacks: list[PlannedAttack]
    adjustments: tuple[Term, ...] = ()


@dataclass(slots=True)
class Roll:
    terms: tuple[Term, ...]
    slots: list[Slot]
    keep: Callable[[int, int], int] | None = None
    """Which of two dice a reroll keeps."""
    favoured: int | None = None
    """The slot that gets the first-attack bonuses, such as true strike's +20."""
    role: str = "roll 1"
    """The role of the roll's d20s. It follows the attack, since amending may reorder the rolls."""


@dataclass(slots=True)
class AbilityWeapon:
    """The special ability that a weapon of the attack stands for, as a printed bomb does."""

    power: Power
    choice: str
    most: int
    """How many blows there are uses left for."""


@dataclass(slots=True)
class AttackAction:
    """One attack command."""

    scene: Scene
    order: AttackOrder
    options: AttackOptions
    situation: Situation
    """The attacker's situation, with its options and first weapon, against all of the targets."""
    targets: list[int]
    terms: tuple[Term, ...] = ()
    """Modifiers on every roll."""
    first_terms: tuple[Term, ...] = ()
    """Modifiers on the first attack only."""
    spent: bool = False
    """The attack is over, as after a fumble: no further roll is made."""
    severed: bool = False
    afterwards: list[Callable[[], None]] = field(default_factory=list)
    """Injuries and fumbles wait until the whole command is resolved."""
    landed: list["PendingBlow"] = field(default_factory=list)
    opened: set[int] = field(default_factory=set)
    """The targets that an earlier hit has left without Dex to AC, as Shatter Defenses does."""
    abilities: dict[str, AbilityWeapon] = field(default_factory=dict)
    """By the weapon's name."""
    bystanders: tuple[int, ...] = ()
    """Those who were named after the target of a single throw, and take its splash."""

    @property
    def attacker(self) -> Combatant:
        return self.scene[self.order.attacker]

    def has_dropped(self, target: int) -> bool:
        """Whether the target dropped during this attack. A target already down drops by dying."""
        now, before = self.scene[target], self._as_declared(target)
        return now.down and now.state != before.state and (not before.down or now.life == "dead")

    def _as_declared(self, target: int) -> Combatant:
        return next(other for other in self.situation.others if other.id == target)

    def towards(self, own: Situation, target: Combatant) -> tuple[Situation, Situation]:
        """The attacker's situation and the target's, between just the two of them."""
        own = Situation(
            own.me, own.edition, own.features, (target,), own.facts, own.weapon, own.hand
        )
        theirs = own.seen_by(target)
        if target.id in self.opened or denied_dex(self.scene, theirs, own):
            own.others_denied_dex, theirs.facts = True, theirs.facts | {"denied dex"}
        return own, theirs

    def damage(self, planned: PlannedAttack, target: int) -> HitDamage:
        """A blow's damage, computed once against the target as it was at declaration."""
        if target not in planned.damage:
            then = self._as_declared(target)
            planned.damage[target] = hit_damage(
                *self.towards(planned.situation, then), self.order.extras
            )
        return planned.damage[target]


@dataclass(slots=True, eq=False)
class PendingBlow:
    planned: PlannedAttack
    slot: int
    first: bool
    """Whether this is the first blow of its roll."""
    target: int
    total: int
    adjustments: tuple[Term, ...]
    defence: int
    die: int = 0
    target_number: int = 0
    outcome: Outcome = "miss"
    can_threaten: bool = True
    multiplier: int = 1
    eroded: int = 0
    broke_guard: bool = False
    guard_down: bool = False
    miss_chance: int = 0
    miss_die: int | None = None
    harm: Harm | None = None
    on_harm: list[Callable[[Harm], None]] = field(default_factory=list)
    """What waits for a spell's damage, which its steps deal after the roll."""
    riders: tuple[str, ...] = ()
    dropped: bool = False
    second_arrow: bool = False
    confirmed: bool = False
    """The threat was confirmed. Burst weapons trigger even on a target immune to criticals."""
    sure: bool = False
    """The blow ignores any miss chance."""
    negated_by: str = ""
    """The ability that negated the blow or, on a hit, only its critical and precision damage."""

    @property
    def precise(self) -> bool:
        """Whether the blow may deal precision damage."""
        return not (self.outcome == "glance" or self.second_arrow or self.negated_by)

    @property
    def cause(self) -> Cause:
        return "critical" if self.outcome == "critical" else "blow"

    @property
    def role(self) -> str:
        return f"attack {self.planned.number}{' second arrow' * self.second_arrow}"


@dataclass(slots=True)
class Threat:
    blow: PendingBlow
    die: int
    total: int
    confirmed: bool
    terms: tuple[Term, ...] = ()
    shared_with: list[PlannedAttack] = field(default_factory=list)
    """Later blows that are criticals too."""
    paid: bool = False
    """The confirmation die was spent on a second critical, so it adds no multiplier."""
    further: list[int] = field(default_factory=list)

    @property
    def in_range(self) -> bool:
        return self.die >= self.blow.planned.attack.threat


@dataclass(slots=True)
class RollResolution:
    """One roll being resolved."""

    action: AttackAction
    roll: Roll
    number: int
    die: int
    """0 when the hit is automatic."""
    total: int
    targets: list[int]
    defences: dict[DefenceKey, Defence] = field(default_factory=dict)
    defence_dice: dict[int, int] = field(default_factory=dict)
    blows: list[PendingBlow] = field(default_factory=list)
    threat: Threat | None = None
    fumble_die: int | None = None
    maimed: bool = False
    """The roll has already caused a wound. A roll causes at most one."""

    @property
    def scene(self) -> Scene:
        return self.action.scene

    def roll_die(self, sides: int, role: str, distinction: Distinction | None = None) -> int:
        return self.action.scene.dice.roll(sides, f"{self.roll.role} {role}")

    def defence(self, target: int, planned: PlannedAttack) -> Defence:
        return self.defences[target, *planned.way]

    def target_number(self, planned: PlannedAttack) -> int:
        """The highest current target number among the targets."""
        scene, number = self.action.scene, self.action.scene.book.target_number
        return max([number(scene[t], self.defence(t, planned).total) for t in self.targets])

    def adjustments(self, slot: int) -> tuple[Term, ...]:
        own = self.roll.slots[slot].adjustments
        return own + self.action.first_terms if slot == self.roll.favoured else own

    def slot_total(self, slot: int) -> int:
        return self.total + total_of(self.adjustments(slot))
