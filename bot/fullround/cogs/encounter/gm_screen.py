"""The GM's private screen: every number, foes first. Whatever is done from it draws it afresh."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from fullround.core.buttons import closing
from fullround.core.dispatch import run_command
from fullround.core.request import Press
from fullround.core.session import Later, Session, then
from fullround.presentation import controls
from fullround.presentation.board import afflictions_of, armour_classes, board_title, page_buttons
from fullround.presentation.buttons import ADD_FOES
from fullround.presentation.controls import Control
from fullround.presentation.foe_notes import challenge_line, made_by
from fullround.presentation.reply import MAX_CHOICES, Button, Card, Choice, Menu, Reply
from fullround.presentation.text import bold, code_block, escape, pages, shortened
from fullround_rules.model.state import Combatant
from fullround_rules.records import record

_WIDTH = 29
"""Characters of a code block that fit across a phone."""
_LEAST_NAME = 8
_MOST_NOTES = 1_500
_COMMANDS = {"next": "next", "undo": "undo", "start": "encounter start", "end": "encounter end"}


@record
class ScreenTap(Control):
    tag = "screen"
    action: Literal["refresh", "next", "undo", "start", "end"]
    drawn_after: int
    """The change that the screen showed. A stale screen only refreshes."""


def gm_screen(session: Session, page: int = 0, note: str = "") -> Card:
    encounter, viewer = session.encounter, session.viewer
    everyone = sorted(encounter.combatants, key=lambda c: (not c.foe, c.life == "dead"))
    count = max(1, -(-len(everyone) // MAX_CHOICES))
    page = min(page, count - 1)
    shown = everyone[page * MAX_CHOICES :][:MAX_CHOICES]
    kept, *cut = pages(_notes(session, shown), _MOST_NOTES)
    table = _table(session, shown) if shown else "Nobody is here yet."
    lines = [note, board_title(viewer), table, kept, "…and more." * bool(cut)]
    lines.append(challenge_line(encounter) * (not encounter.round))

    def tap(label: str, action: Literal["refresh", "next", "undo", "start", "end"]) -> Button:
        return Button(label, ScreenTap(action, session.channel.top_entry))

    first = [tap("Next turn", "next")] if encounter.round else [tap("Start the fight", "start")]
    buttons = [
        replace(tap("Refresh", "refresh"), primary=True),
        *first,
        tap("Undo", "undo"),
        ADD_FOES,
    ]
    buttons += [tap("End fight", "end")] * bool(encounter.round)
    choices = tuple(Choice(c.name, str(c.id)) for c in shown)
    menus = [Menu("Change HP, guard or conditions…", controls.ChooseToAdjust(), choices)] * bool(
        shown
    )
    footer = "AC 16→8 is 16, or 8 once the guard is down." * encounter.rules.on("threshold")
    return Card(
        "\n".join(filter(None, lines)),
        "gm",
        footer,
        (*buttons, *page_buttons(page, count)),
        tuple(menus),
        plain=True,
    )


def _notes(session: Session, shown: Sequence[Combatant]) -> list[str]:
    """Those of whom the same is true share a line."""
    alike: defaultdict[str, list[str]] = defaultdict(list)
    for c in sorted(shown, key=lambda c: (not c.foe, c.id)):
        found = [*["unseen"] * c.unseen, *made_by(c.sheet), *afflictions_of(c, session.viewer)]
        if found and c.life != "dead":
            alike[shortened(escape(", ".join(found)), 300)].append(bold(c.name))
    return [f"{', '.join(names)}: {note}" for note, names in alike.items()]


def _cells(session: Session, c: Combatant) -> list[str]:
    hp = f"{c.hp}+{c.temporary_hp}" if c.temporary_hp else str(c.hp)
    if c.life == "dead":
        return ["dead", "", ""]
    guard = c.state if c.down else "{}/{}".format(*c.guard) if c.guard else ""
    return [guard.replace("unconscious", "out"), hp, armour_classes(c, session.viewer)]


def _table(session: Session, shown: Sequence[Combatant]) -> str:
    header = ["Guard" * session.encounter.rules.on("threshold"), "HP", "AC"]
    rows = [_cells(session, c) for c in shown]
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    free = _WIDTH - 1 - sum(width + 1 for width in widths if width)
    room = min(max(_LEAST_NAME, free), max(len(c.name) for c in shown))
    gap = "  " if free - room >= len(widths) else " "

    def row(mark: str, name: str, cells: list[str]) -> str:
        # A number is at the end of a name, so the middle gives way.
        name = name if len(name) <= room else f"{name[: room - 4]}…{name[-3:]}"
        numbers = (f"{cell:>{width}}" for cell, width in zip(cells, widths, strict=True) if width)
        return gap.join([f"{mark}{name:<{room}}", *numbers]).rstrip()

    lines, acting = [row(" ", "", header)], {c.id for c in session.encounter.acting}
    for place, (c, cells) in enumerate(zip(shown, rows, strict=True)):
        lines += [""] * bool(place and c.foe != shown[place - 1].foe)
        lines.append(row(">" if c.id in acting else " ", c.name, cells))
    return code_block(lines)


def with_screen(session: Session, outcome: Reply | Later) -> Reply | Later:
    """The screen takes its own place, and any private answer follows it."""
    screen = gm_screen(session)
    return closing(then(outcome, lambda done: replace(done, private=[screen, *done.private])))


async def on_screen(session: Session, tap: ScreenTap, _: Press) -> Reply | Later:
    session.require_table("That")
    session.require_gm("see that")
    if tap.action == "refresh":
        return with_screen(session, Reply())
    if not await _still_means_the_same(session, tap):
        note = "⚠️ The table had moved on, so nothing was done. This is how it stands now."
        return Reply(private=[gm_screen(session, note=note)], replaces=True)
    return with_screen(session, await run_command(session, _COMMANDS[tap.action]))


async def _still_means_the_same(session: Session, tap: ScreenTap) -> bool:
    if tap.drawn_after == session.channel.top_entry:
        return True
    shown = await session.journal.entry(tap.drawn_after)
    if tap.action == "undo" or shown is None or shown.status != "live":
        return False
    if tap.action == "next":
        return shown.record.feed.turn == (await session.feed()).turn
    return shown.fight == (session.encounter.fight if session.encounter.round else 0)
