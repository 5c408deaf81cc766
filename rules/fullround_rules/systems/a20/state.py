"""A20's state, settings and events."""

from fullround_rules.model.events import About, Checked, Event, Who
from fullround_rules.model.settings import SystemSettings, setting
from fullround_rules.model.state import SystemState
from fullround_rules.records import record


@record
class A20Settings(SystemSettings):
    system = "a20"

    beheading: bool = setting(True, "A20: an aimed blow may take the head")


@record
class Recharge:
    technique: str
    rounds: int


@record
class Techniques(SystemState):
    system = "a20"

    readied: str | None = None
    recharging: tuple[Recharge, ...] = ()


@record
class TechniqueReadied(About):
    tag = "a20 readied"

    name: str


@record
class TechniqueUsed(Event):
    tag = "a20 used"

    check: Checked
    name: str
    effect: str
    targets: tuple[Who, ...]
    recharge: int | None
    """None when the check failed."""

    @property
    def subject(self) -> Who:
        return self.check.who

    @property
    def others(self) -> tuple[Who | None, ...]:
        return *self.targets, *self.check.others


@record
class TechniqueRecharged(About):
    tag = "a20 recharged"

    name: str
