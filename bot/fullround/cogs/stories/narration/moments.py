"""What the story knows of a round: who did what, and what came of it for whom."""

from collections.abc import Iterable

from fullround.cogs.stories.narration.arms import ENERGY_FAMILIES, UNKNOWN, Arm, arm_of_power
from fullround.presentation.secrecy import coarse
from fullround_rules.model.events import Vitals, Who
from fullround_rules.model.state import ON_THEIR_FEET, State
from fullround_rules.records import record

HURTING = ("hit", "critical", "strayed", "hurt", "singed")
MISSING = ("missed", "parried", "concealed", "negated")
THWARTED = (
    *("immune", "warded", "evaded", "untouched", "kept_free"),
    *("fortitude_made", "reflex_made", "will_made"),
)
NOTABLE = 4
"""The least weight of an act that is more than routine."""
POWERS = ("spell", "special")
DISABLING = (
    *("paralysed", "stunned", "asleep", "petrified", "panicked", "frightened", "cowering"),
    *("helpless", "blinded", "confused", "nauseated", "dazed", "pinned", "swallowed"),
)
_WEIGHTS = {
    **{"rescued": 9, "rose": 7, "stabilised": 6, "critical": 6, "severed": 8, "maimed": 7},
    **{
        "wounded": 5,
        "held": 4,
        "tripped": 4,
        "afflicted": 4,
        "drained": 4,
        "weakened": 3,
        "freed": 3,
    },
    **{"healed": 3, "clung": 3, "hit": 2, "hurt": 2, "singed": 2, "strayed": 2, "dying": 2},
}


@record
class Condition:
    """Only the coarse steps that any player sees, so no wording can depend on a hidden number."""

    health: int
    guard: int | None
    state: State

    @staticmethod
    def of(vitals: Vitals) -> "Condition":
        left, most = vitals.threshold, vitals.max_threshold
        guard = None if left is None or most is None else coarse(left, most)
        return Condition(coarse(vitals.hp, vitals.max_hp), guard, vitals.state)

    @property
    def up(self) -> bool:
        return self.state in ON_THEIR_FEET


WHOLE = Condition(4, None, "standing")


@record
class Outcome:
    """One thing that an act did to one creature."""

    target: Who
    result: str
    """The name of its phrases. `wore` reached only the guard, and `singed` was saved against."""
    word: str = ""
    """The condition, score or body part."""
    before: Condition = WHOLE
    after: Condition = WHOLE
    """These two are set on only one of an act's outcomes for a target."""
    arm: Arm | None = None
    """Set for a weapon's blows."""
    hits: int = 0
    broke: bool = False
    blunted: bool = False
    """DR or resistance took a part of it."""
    grown: bool = False
    """A critical of more than double damage, or two criticals."""
    sneak: bool = False
    dealt: int = 0
    """The damage of its heaviest blow."""
    severe: bool = False
    """It took a quarter of the hit points of a character, whose numbers the table can see."""
    overtaken: bool = False
    """Worse befell them later in the round."""

    @property
    def hurt(self) -> bool:
        return self.result in HURTING

    @property
    def fall(self) -> State | None:
        died = self.after.state == "dead" and self.before.state != "dead"
        return self.after.state if died or (self.before.up and not self.after.up) else None

    @property
    def heavy(self) -> bool:
        return self.hurt and (self.severe or self.before.health - self.after.health >= 2)

    @property
    def spent(self) -> bool:
        """It brought them close to collapse, or closer."""
        return self.after.up and self.after.health <= 1 and self.after.health < self.before.health

    @property
    def failing(self) -> bool:
        """It wore their guard almost through."""
        return self.result == "wore" and self.after.guard == 1 and (self.before.guard or 0) > 1

    @property
    def spared(self) -> bool:
        """They saved, and were not left looking much the worse."""
        return self.result == "singed" and self.after.health >= min(3, self.before.health)

    @property
    def bloodied(self) -> bool:
        """It left them on half their hit points or less, and was no scratch."""
        worse = self.severe or self.after.health < self.before.health
        return self.hurt and self.after.up and self.after.health == 2 and worse

    @property
    def weight(self) -> int:
        if self.fall and self.target.player:
            return 14 if self.fall == "dead" else 11
        if self.fall:
            return 8 if self.before.up else 4
        if self.result == "afflicted" and self.word in DISABLING:
            return 7
        grave = self.heavy or self.spent
        return max(_WEIGHTS.get(self.result, 1), 5 * self.broke, 4 * grave, 2 * self.failing)


def targets_of(outcomes: Iterable[Outcome]) -> tuple[Who, ...]:
    return tuple(dict.fromkeys(outcome.target for outcome in outcomes))


@record
class Act:
    """What one creature did with one command."""

    at: int
    kind: str
    """`attack`, `spell`, `special`, `harm`, `heal`, `aid`, `maneuver`, `befell` (nobody's doing),
    or the name of phrases that need no target, such as `joins`."""
    actor: Who | None
    outcomes: tuple[Outcome, ...] = ()
    targets: tuple[Who, ...] = ()
    name: str = ""
    """Of the spell, ability or maneuver."""
    nature: str = ""
    arm: Arm = UNKNOWN
    manner: str = ""
    fumble: str = ""
    cry: str = ""
    blow: str = ""
    """Keys of the table's words: a line spoken with it, and a description of its killing blow."""
    desperate: bool = False
    """The actor was near collapse."""
    between_turns: bool = False

    @property
    def strike(self) -> Outcome | None:
        """Its weapon's first outcome."""
        return next((outcome for outcome in self.outcomes if outcome.arm), None)

    @property
    def chief(self) -> Outcome | None:
        ranked = sorted(self.outcomes, key=lambda o: (o.hurt, o.weight, o.result == "wore"))
        return self.strike or (ranked[-1] if ranked else None)

    @property
    def weapon(self) -> Arm:
        """What it struck with, which may be a spell."""
        return (self.strike and self.strike.arm) or arm_of_power(
            self.name, self.nature or self.kind
        )

    @property
    def actors(self) -> tuple[Who, ...]:
        return (self.actor,) if self.actor else ()

    @property
    def by_foe(self) -> bool:
        return self.actor is not None and self.actor.foe

    @property
    def is_simple_attack(self) -> bool:
        """On one target who was standing, and with no fumble."""
        strike = self.strike if self.kind == "attack" and not self.fumble else None
        return strike is not None and strike.before.up and len(self.targets) == 1

    @property
    def harmed(self) -> bool:
        return any(outcome.hurt or outcome.broke for outcome in self.outcomes)

    @property
    def futile(self) -> bool:
        if self.strike:
            return self.strike.result in (*MISSING, "shrugged")
        return bool(self.outcomes) and all(o.result in THWARTED for o in self.outcomes)

    @property
    def blast(self) -> bool:
        """A spell or burst of energy that hurt or pressed the other side, and felled nobody."""
        if self.kind not in ("spell", "harm") or self.nature not in ENERGY_FAMILIES or self.fallen:
            return False
        reached = [o for o in self.outcomes if o.result not in ("evaded", "succumbed")]
        plain = (o.target.foe != self.by_foe and (o.hurt or o.result == "wore") for o in reached)
        return bool(reached) and all(plain)

    @property
    def fallen(self) -> tuple[Who, ...]:
        return tuple(outcome.target for outcome in self.outcomes if outcome.fall)

    @property
    def weight(self) -> int:
        told = any(o.hurt or o.result in ("aided", "hindered") for o in self.outcomes)
        powerful = self.kind in POWERS and (told or not self.targets)
        own = 4 if self.fumble or powerful or self.kind in ("joins", "appears") else 0
        heaviest = max((outcome.weight for outcome in self.outcomes), default=0)
        return max(own, heaviest) + min(3, len(self.fallen[1:]))
