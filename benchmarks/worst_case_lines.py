"""Playing the lines of worst_cases.py, and finding what has none."""

import asyncio
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import get_args

from benchmarks.worst_cases import CASES, OTHER_CONTROLS
from fullround.cogs.registry import COMMANDS
from fullround.core.request import Source, Upload
from fullround.presentation import controls
from fullround.presentation.control_ids import encode
from fullround.presentation.reply import Button, Form, Menu, Reply
from fullround.table import Table
from fullround.terminal.lines import read_line
from fullround.terminal.output import Output
from fullround.terminal.play import Player

_NOT_OFFERED = {"attack.list", "power.all"}


def name_of(control: controls.Control) -> str:
    """Its class, with the part that it plays if the class has several: `attack.at`."""
    if isinstance(control, controls.OnPanel):
        return f"{control.panel.kind}.{control.part}"
    if isinstance(control, controls.SetUp):
        return f"SetUp.{control.step}"
    return type(control).__name__


def lines_of(script: str) -> Iterator[str]:
    return filter(None, map(str.strip, script.splitlines()))


def left_out() -> set[str]:
    """The commands, controls and kinds of autocomplete that no line times."""
    kinds = set(get_args(controls.Control)) - {controls.OnPanel, controls.SetUp}
    parts = {f"{k}.{part}" for k in ("attack", "power") for part in get_args(controls.PanelPart)}
    steps = {f"SetUp.{step}" for step in get_args(controls.SetUpStep)}
    names = {kind.__name__ for kind in kinds} | parts - _NOT_OFFERED | steps
    wanted = {f"/{name}" for name in COMMANDS} | {f"!{name}" for name in names}
    wanted |= {f"?{source}" for source in get_args(Source)}
    for line in (line for script in CASES.values() for line in lines_of(script)):
        wanted.discard(f"/{read_line(line).command}" if line[0] == "/" else line.split(" | ")[0])
    return wanted


class Loader:
    """Plays one case as its GM."""

    def __init__(self, table: Table, name: str) -> None:
        self.player = Player(table, name, Output(as_json=True))
        self.offered: dict[str, list[Button | Menu | Form]] = {}

    async def play(self, line: str) -> str:
        """Returns the refusal, if there is one."""
        head, *parts = line[1:].split(" | ")
        options = dict(part.split(":", 1) for part in parts if re.match(r"\w+:", part))
        if line[0] == "?":
            typed, caller = options.pop("typed", ""), self.player.caller("gm")
            await self.player.table.suggest(caller, head, typed, options)
            return ""
        reply = await (self._press(head, options) if line[0] == "!" else self.player.reply_to(line))
        offered: dict[str, list[Button | Menu | Form]] = {}
        for card in (*reply.public, *reply.private):
            for each in (*card.menus, *card.buttons):
                offered.setdefault(name_of(each.control), []).append(each)
        if reply.form:
            offered[name_of(reply.form.control)] = [reply.form]
        self.offered |= offered
        asks = reply.form or any(card.menus for card in reply.private)
        return "" if reply.ok or asks else reply.private[0].text.splitlines()[0]

    async def _press(self, name: str, options: dict[str, str]) -> Reply:
        table, caller = self.player.table, self.player.caller("gm")
        if other := next((each for each in OTHER_CONTROLS if name_of(each) == name), None):
            return await table.press(caller, encode(other), options.get("value"))
        label = options.pop("label", "")
        item = next(i for i in self.offered[name] if label in getattr(i, "label", ""))
        value, path = options.pop("value", None), options.pop("file", None)
        if isinstance(item, Menu):
            chosen = [choice.value for choice in item.choices if (value or "") in choice.label]
            value = ",".join(chosen[: item.most])
        file = await asyncio.to_thread(_upload, path) if path else None
        answers = _answers(item, options)
        return await table.press(caller, encode(item.control), value, file, answers=answers)


def _upload(path: str) -> Upload:
    return Upload(path, Path(path).read_bytes())


def _answers(item: Button | Menu | Form, typed: Mapping[str, str]) -> dict[str, str]:
    """Every box of a form is ticked."""
    questions = item.questions if isinstance(item, Form) else ()
    ticked = {q.name: ",".join(c.value for c in q.choices) for q in questions if q.choices}
    return ticked | dict(typed)
