"""Asking which character of a party is meant, so that the file need not be attached twice."""

from typing import NamedTuple

from cachetools import LRUCache

from fullround.cogs.sheets.sheet_request import SheetRequest, companions, heroes, told_apart
from fullround.core.dispatch import dispatch
from fullround.core.request import Caller, Press
from fullround.core.session import Later, Session
from fullround.presentation.controls import STALE, Control, number_in
from fullround.presentation.reply import MAX_CHOICES, Card, Choice, Menu, Reply
from fullround.presentation.text import escape, listed
from fullround_rules.errors import Refusal
from fullround_rules.records import record

_MAX_WAITING = 50


@record
class PickCharacter(Control):
    tag = "character"
    card: str


class _Question(NamedTuple):
    card: str
    answers: list[SheetRequest]


# By user. Only in memory, because the rest of the party is not theirs to have stored.
_waiting: LRUCache[int, _Question] = LRUCache(_MAX_WAITING)


def ask_which(caller: Caller, request: SheetRequest) -> Reply:
    readings = told_apart(request.readings)
    party = heroes(readings)
    names = [hero.sheet.name for hero in party]
    answers = [
        request.narrowed_to([hero, *companions(hero, readings)[:MAX_CHOICES]])
        for hero in party[:MAX_CHOICES]
    ]
    card = caller.interaction[-20:]
    _waiting[caller.user] = _Question(card, answers)
    choices = tuple(Choice(name, str(at)) for at, name in enumerate(names[:MAX_CHOICES]))
    asked = (
        f"That holds {len(names)} creatures: {escape(listed(names, MAX_CHOICES))}. "
        f"Say which is yours: choose below, or add {escape(f'name:{names[0]}')} to the command."
    )
    menu = Menu("Which is yours?", PickCharacter(card), choices)
    return Reply(private=[Card(asked, "warning", menus=(menu,))], ok=False)


async def pick_character(session: Session, control: PickCharacter, press: Press) -> Reply | Later:
    question, chosen = _waiting.get(session.caller.user), number_in(press.value)
    if question is None or question.card != control.card or chosen >= len(question.answers):
        raise Refusal(f"{STALE} Attach the file again.")
    return await dispatch(session, question.answers[chosen])
