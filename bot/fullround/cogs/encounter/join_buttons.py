"""Joining and adding a foe by taps, with no syntax to learn."""

from collections.abc import Mapping, Sequence

from fullround.cogs.encounter.roster import Join
from fullround.cogs.sheets.sheet_request import ask_for_paste
from fullround.core.buttons import closing
from fullround.core.dispatch import run_command
from fullround.core.request import Press
from fullround.core.session import Later, Session
from fullround.presentation.cards import refusal_card
from fullround.presentation.controls import STALE, SetUp, key_of
from fullround.presentation.reply import (
    MAX_CHOICES,
    Button,
    Card,
    Choice,
    Form,
    Menu,
    Question,
    Reply,
)
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import MAX_NAME

_TYPE_NUMBERS = Button("Type my numbers", SetUp("numbers"), primary=True)


def _join_card(saved: Sequence[Choice]) -> Card:
    menus = [Menu("A saved character…", SetUp("saved"), tuple(saved[:MAX_CHOICES]))]
    return Card(
        "**Join with your character**",
        footer="/encounter join finds the rest of your characters." * (len(saved) > MAX_CHOICES),
        buttons=(_TYPE_NUMBERS, Button("Paste or attach a sheet", SetUp("paste"))),
        menus=tuple(menus) if saved else (),
        plain=True,
    )


def join_form() -> Form:
    questions = (
        Question("name", "Name", required=True, longest=MAX_NAME),
        Question("ac", "Armour class", "18", required=True, longest=4),
        Question("hp", "Hit points", "40", required=True, longest=5),
        Question("hd", "Level", "5", required=True, longest=3),
        Question(
            "attacks",
            "Attacks, one to a line",
            "longsword +9 (1d8+4/19-20)\nlongbow +7 (1d8/x3)",
            longest=1_000,
        ),
    )
    return Form("Join with your character", SetUp("numbers"), questions)


async def set_up(session: Session, control: SetUp, press: Press) -> Reply | Later:
    step, value, answers = control.step, press.value, press.answers
    session.require_table("That")
    if step == "foe":
        return await run_command(session, "encounter add")
    if step == "paste":
        return ask_for_paste(Join.of({}), "Join with a stat block", {})
    if step == "numbers" and answers:
        return await _join_with_numbers(session, answers)
    if step == "numbers":
        advice = refusal_card(
            Refusal("The form did not open. Tap again, or type it.", Join.example)
        )
        return Reply(private=[advice], form=join_form())
    names = await session.journal.saved_sheets.names(session.caller.user, "character")
    saved = {key_of(name): name for name in names}
    if step == "join":
        return Reply(private=[_join_card([Choice(name, key) for key, name in saved.items()])])
    if value not in saved:
        raise Refusal(f"{STALE} That character is no longer saved.")
    return closing(await run_command(session, "encounter join", name=saved[value]))


async def _join_with_numbers(session: Session, answers: Mapping[str, str]) -> Reply | Later:
    typed = {q.name: answers.get(q.name, "").strip() for q in join_form().questions}
    typed["attacks"] = " or ".join(filter(None, map(str.strip, typed["attacks"].splitlines())))
    options = {name: value for name, value in typed.items() if value}
    try:
        return closing(await run_command(session, "encounter join", **options))
    except Refusal as refusal:
        # The form has closed, so what was typed is given back for mending.
        line = " ".join(f"{name}:{value}" for name, value in options.items())
        raise Refusal(f"{refusal.reason} You gave {line}", Join.example) from None
