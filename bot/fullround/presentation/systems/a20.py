"""A20's manoeuvres, as cards tell them."""

from collections.abc import Mapping
from typing import ClassVar

from fullround.presentation.attack_lines import named, sum_of
from fullround.presentation.check_lines import knows_roll
from fullround.presentation.secrecy import Viewer
from fullround.presentation.systems.presenter import Line, Presenter
from fullround.presentation.text import counted, escape, listed
from fullround_rules.model.events import Event
from fullround_rules.systems.a20.state import TechniqueReadied, TechniqueRecharged, TechniqueUsed


def _used(event: TechniqueUsed, viewer: Viewer) -> str:
    check = event.check
    targets = listed([named(viewer, target) for target in event.targets], 5)
    title = f"🤺 {named(viewer, check.who)} · **{escape(event.name)}**"
    title += f" on {targets}" if targets else ""
    roll = f"{sum_of(check.die, check.total)} vs {check.dc} · " if knows_roll(check, viewer) else ""
    if event.recharge is None:
        return f"{title}\n{roll}❌ Failure: it stays readied"
    effect = f"\n{escape(event.effect)}" if event.effect else ""
    return f"{title}\n{roll}✅ Success: it recharges in {counted(event.recharge, 'round')}{effect}"


class A20Presenter(Presenter):
    lines: ClassVar[Mapping[type[Event], Line]] = {
        TechniqueReadied: lambda e, viewer: (
            f"🤺 {named(viewer, e.who)} readies **{escape(e.name)}**"
        ),
        TechniqueRecharged: lambda e, viewer: (
            f"🤺 {named(viewer, e.who)} can ready {escape(e.name)} again"
        ),
        TechniqueUsed: _used,
    }
