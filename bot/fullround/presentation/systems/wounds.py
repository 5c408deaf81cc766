"""Fumbles, wounds and their charts, as cards tell them."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from fullround.presentation.attack_lines import named
from fullround.presentation.reply import Card
from fullround.presentation.secrecy import Viewer
from fullround.presentation.systems.presenter import Line, Presenter
from fullround.presentation.text import bold, escape, one_page
from fullround_rules.model.events import Event, Fumbled, WoundClosed, Wounded
from fullround_rules.model.settings import Rules
from fullround_rules.systems.wounds.charts import BUILT_IN
from fullround_rules.systems.wounds.state import Chart, WoundSettings


def wound_line(event: Wounded, viewer: Viewer, say_whose: bool = True) -> str:
    whose = f"{viewer.name(event.target)}: " if say_whose else ""
    result = escape(event.description)
    if event.severity == "severed":
        return f"🪓 {whose}**{event.part.capitalize()} severed!** {result}".rstrip()
    wound = f"🩸 {whose}**{event.severity.capitalize()} {escape(event.part)} wound**"
    return f"{wound}: {result}" if result else wound


def _closed(event: WoundClosed, viewer: Viewer) -> str:
    return f"🩹 {named(viewer, event.who)}: the {event.severity} {escape(event.part)} is mended"


class WoundsPresenter(Presenter):
    lines: ClassVar[Mapping[type[Event], Line]] = {
        Wounded: wound_line,
        WoundClosed: _closed,
        Fumbled: lambda e, viewer: f"💀 {named(viewer, e.who)} fumbles: {escape(e.result)}",
    }

    def footer(self, events: Sequence[Event], rules: Rules) -> str:
        wounded = any(isinstance(e, Wounded) and e.severity != "severed" for e in events)
        if not (wounded or any(isinstance(event, Fumbled) for event in events)):
            return ""
        replaced = {chart.name for chart in rules.of(WoundSettings).charts}
        own = ("effects" if wounded else "fumbles") in replaced
        whose = "this table's chart" if own else "Fullround's own chart"
        return f"Wounds and fumbles are rolled on {whose}"

    def rules_lines(self, rules: Rules) -> list[str]:
        names = ", ".join(chart.name for chart in rules.of(WoundSettings).charts)
        return [f"This table's own charts: {names}"] if names else []


def chart_card(chart: Chart) -> Card:
    lines = [f"### Chart: {chart.name}"]
    for key, *cells in chart.rows:
        if len(cells) > 2:
            lines.append(bold(key))
            lines += [
                f"› {name}: {escape(c)}" for name, c in zip(chart.header[1:], cells, strict=True)
            ]
        else:
            lines.append(f"{bold(key)} · {escape(': '.join(cells))}")
    own = chart == BUILT_IN[chart.name]
    credit = "Fullround's own chart: the rule text has none." if own else "This table's own chart."
    return Card(one_page(lines), "gm", f"{credit} Edit the CSV and send it back with /rules chart.")
