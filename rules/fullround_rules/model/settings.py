"""The rules in force in a channel."""

from dataclasses import field
from typing import Any, ClassVar, Literal, TypeVar

from fullround_rules.records import changed, record

Edition = Literal["pf1", "3.5"]
Dying = Literal["auto", "edition", "pf1", "3.5"]
Turns = Literal["single", "blocks"]
Voice = Literal["heroic", "grim", "plain", "off"]


def setting(default: object, description: str, **limits: int) -> Any:
    """A field that `/rules set` offers and `/rules show` lists."""
    return field(default=default, metadata={"description": description, **limits})


@record
class SystemSettings:
    """One house-rule system's own settings."""

    system: ClassVar[str]


S = TypeVar("S", bound=SystemSettings)


@record
class Rules:
    """The defaults are the sources' own. A new channel starts with `presets.DEFAULT_RULES`."""

    systems: tuple[str, ...] = ("single_roll", "wounds", "threshold")
    """The keys of the enabled systems."""
    edition: Edition = setting("pf1", "Pathfinder 1e or D&D 3.5")
    dying: Dying = setting("auto", "Whose dying rules. auto is 3.5 when wounds is on")
    overkill: bool = setting(True, "A roll's remaining blows land on a target that it has dropped")
    hide_numbers: bool = setting(True, "Keep foes' AC, HP and threshold from players")
    manual_dice: bool = setting(True, "Players may enter dice rolled at the table")
    voice: Voice = setting("heroic", "How round recaps are told, or off")
    remind_hours: int = setting(
        0, "Remind whoever is up, once, after this many quiet hours. 0 is never", least=0, most=720
    )
    turns: Turns = setting("single", "blocks lets neighbours on one side act in any order")
    narrator: bool = setting(False, "Send recaps to the host's language model, to be retold")
    settings: tuple[SystemSettings, ...] = ()
    """The systems' own settings. A system with no entry uses its defaults."""
    chosen: bool = False
    """Whether a GM has picked a game. Until then, the first foe comes with a word on the others."""

    def on(self, system: str) -> bool:
        return system in self.systems

    def of(self, kind: type[S]) -> S:
        return next((each for each in self.settings if isinstance(each, kind)), None) or kind()

    def with_system_settings(self, own: SystemSettings) -> "Rules":
        others = [each for each in self.settings if each.system != own.system]
        kept = others if own == type(own)() else [*others, own]
        return changed(self, settings=tuple(sorted(kept, key=lambda each: each.system)))
