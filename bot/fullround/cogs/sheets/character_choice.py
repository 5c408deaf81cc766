"""Asking which character of a party is meant, so that the file need not be attached twice."""

from collections import OrderedDict
from typing import NamedTuple

from fullround.cogs.sheets.sheet_request import Pasting, companions, heroes, told_apart
from fullround.core.request import Caller
from fullround.presentation import controls
from fullround.presentation.control_ids import STALE
from fullround.presentation.reply import MAX_CHOICES, Card, Choice, Menu, Reply
from fullround.presentation.text import escape, listed
from fullround_rules.errors import Refusal

_MAX_WAITING = 50


class _Question(NamedTuple):
    card: str
    answers: list[Pasting]


# By user. Only in memory, because the rest of the party is not theirs to have stored.
_waiting: OrderedDict[int, _Question] = OrderedDict()


def ask_which(caller: Caller, request: Pasting) -> Reply:
    readings = told_apart(request.readings)
    party = heroes(readings)
    names = [hero.sheet.name for hero in party]
    answers = [
        request.narrowed_to([hero, *companions(hero, readings)[:MAX_CHOICES]])
        for hero in party[:MAX_CHOICES]
    ]
    card = caller.interaction[-20:]
    _waiting.pop(caller.user, None)
    _waiting[caller.user] = _Question(card, answers)
    if len(_waiting) > _MAX_WAITING:
        _waiting.popitem(last=False)
    choices = tuple(Choice(name, str(at)) for at, name in enumerate(names[:MAX_CHOICES]))
    asked = (
        f"That holds {len(names)} creatures: {escape(listed(names, MAX_CHOICES))}. "
        f"Say which is yours: choose below, or add {escape(f'name:{names[0]}')} to the command."
    )
    menu = Menu("Which is yours?", controls.PickCharacter(card), choices)
    return Reply(private=[Card(asked, "warning", menus=(menu,))], ok=False)


def chosen_request(caller: Caller, control: controls.PickCharacter, chosen: int) -> Pasting:
    question = _waiting.get(caller.user)
    if question is None or question.card != control.card or chosen >= len(question.answers):
        raise Refusal(f"{STALE} Attach the file again.")
    return question.answers[chosen]
