"""Asking about a sheet that was read in part, with a form that holds what was sure."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cachetools import TTLCache

from fullround.cogs.sheets.fields import with_field
from fullround.cogs.sheets.importing.doubts import doubts_of
from fullround.cogs.sheets.sheet_request import SheetRequest, companions, heroes
from fullround.core.dispatch import dispatch
from fullround.core.forms import opening
from fullround.core.request import Caller, Press
from fullround.core.session import Later, Session
from fullround.presentation.controls import STALE, Control
from fullround.presentation.reply import Button, Card, Form, Question, Reply
from fullround.presentation.text import escape, shortened
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.creatures.sheet import MAX_NAME, Sheet
from fullround_rules.readers.attack_line.writer import write_attacks
from fullround_rules.readers.statblock.parser import Doubt, ParsedSheet
from fullround_rules.records import changed, record

ATTACKS_QUESTION = Question(
    "attacks",
    "Attacks, one to a line",
    "longsword +9 (1d8+4/19-20)\nlongbow +7 (1d8/x3)",
    longest=2_000,
)
# In the order that the answers are applied, since a new AC moves the other two.
_QUESTIONS = (
    Question("name", "Name", longest=MAX_NAME),
    Question("ac", "Armour class", "18", longest=4),
    Question("touch", "Touch AC", "12", longest=4),
    Question("flat_footed", "Flat-footed AC", "16", longest=4),
    Question("hp", "Hit points", "40", longest=5),
    Question("hd", "Level", "5", longest=3),
    Question("saves", "Fortitude, Reflex and Will", "+5/+2/+1", longest=40),
    Question("init", "Initiative", "+2", longest=4),
    Question("bab", "Base attack bonus", "5", longest=3),
    Question("cmb", "CMB", "+7", longest=4),
    Question("cmd", "CMD", "19", longest=4),
    ATTACKS_QUESTION,
)
_SHOWN_ANYWAY = ("name", "ac", "hp", "hd", "attacks")
_MAX_QUESTIONS = 5
_MAX_WAITING = 200
_SECONDS_KEPT = 900


@record
class SettleDoubts(Control):
    tag = "doubts"
    card: str


class _Waiting(NamedTuple):
    card: str
    request: SheetRequest
    """Its readings are the sheet in doubt, and then its companions."""


# By user. Only in memory, since nothing that was refused should be stored.
_waiting: TTLCache[int, _Waiting] = TTLCache(_MAX_WAITING, _SECONDS_KEPT)


def as_routines(typed: str) -> str:
    return " or ".join(filter(None, map(str.strip, typed.splitlines())))


def is_unsure(readings: Sequence[ParsedSheet], needs_name: bool = False) -> bool:
    """Only a lone creature is asked about for its numbers. Among several, it is skipped."""
    first = readings[0]
    return (needs_name and not first.named) or bool(first.doubts and len(heroes(readings)) == 1)


def ask_about(caller: Caller, request: SheetRequest, reading: ParsedSheet) -> Reply:
    card = caller.interaction[-20:]
    family = [reading, *companions(reading, request.readings)]
    _waiting[caller.user] = _Waiting(card, request.narrowed_to(family))
    nameless = "That sheet has no name: give one below, or with name:. " * (not reading.named)
    numbers = f"I am not sure of that sheet. {doubts_of(reading)}" * bool(reading.doubts)
    text = f"⚠️ {escape(shortened(nameless + numbers, 1_200).strip())}"
    button = Button("Fill in the rest", SettleDoubts(card), primary=True)
    return Reply(private=[Card(text, "warning", buttons=(button,), plain=True)], ok=False)


def _field(doubt: Doubt) -> str:
    return "saves" if doubt.field in SAVES else doubt.field


def _sure(sheet: Sheet) -> dict[str, str]:
    return {
        "name": sheet.name,
        "ac": str(sheet.ac),
        "hp": str(sheet.hp),
        "hd": str(sheet.hit_dice or ""),
        "attacks": "\n".join(write_attacks([routine]) for routine in sheet.routines),
    }


def _questions(reading: ParsedSheet) -> tuple[Question, ...]:
    """What is in doubt is empty, and any room that is left shows what was read."""
    unsure = ["name"] * (not reading.named) + [*map(_field, reading.doubts)]
    sure = _sure(reading.sheet)
    fits = [name for name in _SHOWN_ANYWAY if len(sure[name]) <= ATTACKS_QUESTION.longest]
    asked = list(dict.fromkeys([*unsure, *fits]))[:_MAX_QUESTIONS]
    return tuple(
        replace(q, required=True) if q.name in unsure else replace(q, answer=sure[q.name])
        for q in _QUESTIONS
        if q.name in asked
    )


def _answered(reading: ParsedSheet, answers: Mapping[str, str]) -> ParsedSheet:
    sheet, questions = reading.sheet, _questions(reading)
    for question in questions:
        field, typed = question.name, answers.get(question.name, "").strip()
        if question.required and not typed:
            raise Refusal(f"{question.label} is still needed.")
        if typed in ("", question.answer):
            continue
        try:
            sheet = with_field(sheet, field, as_routines(typed) if field == "attacks" else typed)
        except Refusal as refusal:
            raise Refusal(f"{question.label}: {refusal.reason}") from None
    asked = {question.name for question in questions}
    # The other two ACs move with a new AC, unless the sheet gave them.
    given = {
        name: getattr(reading.sheet, name)
        for name in ("touch", "flat_footed")
        if name not in (*asked, *reading.sheet.assumed) and "ac" in map(_field, reading.doubts)
    }
    sheet = changed(sheet, **given)
    if sheet.touch > sheet.ac:
        raise Refusal(f"Touch AC {sheet.touch} can't be more than the whole AC, {sheet.ac}.")
    doubts = tuple(doubt for doubt in reading.doubts if _field(doubt) not in asked)
    stale = ("No name", "No touch", "No flat") if "ac" in map(_field, reading.doubts) else "No name"
    assumed = tuple(note for note in reading.assumed if not note.startswith(stale))
    return changed(reading, sheet=sheet, named=True, doubts=doubts, assumed=assumed)


async def settle_doubts(session: Session, control: SettleDoubts, press: Press) -> Reply | Later:
    waiting = _waiting.get(session.caller.user)
    if waiting is None or waiting.card != control.card:
        raise Refusal(f"{STALE} Bring the sheet again.")
    reading, *others = waiting.request.readings
    if not press.answers:
        return opening(Form("What I was not sure of", control, _questions(reading)))
    reading = _answered(reading, press.answers)
    family = [reading, *(changed(each, master=reading.sheet.name) for each in others)]
    return await dispatch(session, waiting.request.narrowed_to(family))
