"""What stored JSON calls things, so that the code's own names are free to change.

An event is stored under its `tag`, and a system's state and settings under the system's key. A
field is stored under its name unless it is listed here: to rename one, add its old name.
"""

from collections.abc import Iterator

from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Blow, Event
from fullround_rules.model.state import Combatant

KEYS: dict[type, dict[str, str]] = {
    Blow: {"target_number": "mark"},
    Combatant: {"hp_before_conversion": "unswitched"},
    Sheet: {"a20_techniques": "manoeuvres"},
}


def event_types(base: type[Event] = Event) -> Iterator[type[Event]]:
    for kind in base.__subclasses__():
        yield from [kind] if "tag" in vars(kind) else []
        yield from event_types(kind)
