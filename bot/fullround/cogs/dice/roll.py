"""/roll."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator

from fullround.cogs.dice.cards import tell_rolls
from fullround.core.buttons import entry_of_card
from fullround.core.names import matching
from fullround.core.request import Press, Request, flag, text
from fullround.core.session import Session
from fullround.presentation.controls import STALE, Control
from fullround.presentation.reply import Button, Card, Reply
from fullround.presentation.text import bold, escape
from fullround.storage.models import CommandRecord
from fullround_rules.dice.notation import parse_rolls
from fullround_rules.dice.rolling import roll_all
from fullround_rules.engine.abilities.powers import action_power
from fullround_rules.engine.checks.skills import check_names, check_terms
from fullround_rules.errors import Refusal
from fullround_rules.model.events import total_of
from fullround_rules.records import record


def _secrecy(value: object) -> object:
    word = str(value).lower().removeprefix("only ").removeprefix("the ")
    return {"true": "me", "on": "me", "false": None, "off": None}.get(word, word)


Secret = Annotated[
    Literal["me", "gm"] | None,
    BeforeValidator(_secrecy),
    flag("Who sees the result: only me, or only the GM"),
]


class Roll(Request):
    """Roll dice: 1d20+5, 4d6k3, 2d6+4 ; 1d8"""

    command = "roll"
    example = "/roll dice:1d20+7 Stealth"
    works_anywhere = True

    dice: Annotated[
        str, text("Dice and any comment; or a skill or saved roll. Default: 1d20", 2_000)
    ] = "1d20"
    secret: Secret = None


class ShortRoll(Roll):
    """Roll dice: the same as /roll"""

    command = "r"


@record
class SecretRoll(Control):
    tag = "secret"
    entry: int


def _named_roll(session: Session, typed: str) -> str:
    """The dice for a skill or a saved roll of the caller's. Anything else is left as it is."""
    try:
        roller = session.actor_if_any(None) if typed[0].isalpha() else None
    except Refusal:
        return typed
    if roller is None or re.match(r"(?i)d[0-9%f]+\b", typed):
        return typed
    saved = {
        p.name: p.ability.dice for p in map(action_power, roller.sheet.actions) if p.ability.dice
    }
    found = matching(typed, list(saved)) or matching(typed, check_names(roller.sheet))
    if len(found) != 1:
        return typed
    name, edition = found[0], session.encounter.rules.edition
    return f"{saved.get(name) or f'1d20{total_of(check_terms(roller, name, edition)):+}'} {name}"


async def in_secret(session: Session, secret: Literal["me", "gm"], told: str) -> Reply:
    if secret == "gm" and not session.gms:
        raise Refusal("This channel has no GM to show it to.", "/roll dice:1d20 secret:me")
    name, for_gm = session.caller.name, secret == "gm"
    news = f"🤫 {bold(name)} rolled in secret{', for the GM' if for_gm else ''}."
    note = CommandRecord(name, session.command, note=news, secret=told, secret_for=secret)
    entry = await session.append(session.channel, note)
    buttons = (Button("Show the GM", SecretRoll(entry.number)),) if for_gm else ()
    blind = for_gm and not session.is_gm
    own = Card("Rolled. Only the GM can see the result." if blind else told)
    return Reply(public=[Card(news, buttons=buttons)], private=[own])


async def roll(session: Session, request: Roll) -> Reply:
    results = roll_all(parse_rolls(_named_roll(session, request.dice)), session.services.die)
    name, told = session.caller.name, tell_rolls(results, escape)
    if request.secret:
        reply = await in_secret(session, request.secret, told)
    else:
        await session.note(f"{bold(name)} rolled: {told}")
        reply = Reply(public=[Card(f"{bold(name)} rolls\n{told}")])
    reply.data = {"totals": [result.total for result in results]}
    return reply


async def show_secret_roll(session: Session, button: SecretRoll, _: Press) -> Reply:
    session.require_gm("see that roll")
    note = (await entry_of_card(session, button.entry)).record
    if note.secret_for != "gm":
        raise Refusal(STALE)
    return Reply(private=[Card(f"{note.note}\n{note.secret}", "gm")])
