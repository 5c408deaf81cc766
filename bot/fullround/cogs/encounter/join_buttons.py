"""Opening the lobby, and joining by taps, with no syntax to learn."""

from collections.abc import Mapping, Sequence

from fullround.cogs.encounter.character_card import Details
from fullround.cogs.encounter.foes_form import AddFoes, open_foes_form
from fullround.cogs.encounter.requests import Join
from fullround.cogs.encounter.roster import join
from fullround.cogs.sheets.doubt_form import ATTACKS_QUESTION, as_routines
from fullround.cogs.sheets.paste_form import PASTE_QUESTIONS, Paste
from fullround.core.buttons import closing
from fullround.core.dispatch import run_command
from fullround.core.feed import LOBBY_COMMAND
from fullround.core.forms import opening
from fullround.core.request import Press
from fullround.core.session import Later, Session
from fullround.presentation.controls import STALE, OpenLobby, SetUp, key_of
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
from fullround.presentation.text import shortened
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import MAX_NAME
from fullround_rules.model.state import Combatant

_TYPE_NUMBERS = Button("Type my numbers", SetUp("numbers"), primary=True)


def _join_card(saved: Sequence[Choice], here: Sequence[Combatant]) -> Card:
    edits = [Button(shortened(f"Edit {c.name}", 30), Details(c.id, "show")) for c in here[:3]]
    menus = [Menu("A saved character…", SetUp("saved"), tuple(saved[:MAX_CHOICES]))]
    return Card(
        "**Join with your character**",
        footer="/encounter join finds the rest of your characters." * (len(saved) > MAX_CHOICES),
        buttons=(_TYPE_NUMBERS, Button("Paste or attach a sheet", SetUp("paste")), *edits),
        menus=tuple(menus) if saved else (),
        plain=True,
    )


def join_form() -> Form:
    questions = (
        Question("name", "Name", required=True, longest=MAX_NAME),
        Question("ac", "Armour class", "18", required=True, longest=4),
        Question("hp", "Hit points", "40", required=True, longest=5),
        Question("hd", "Level", "5", required=True, longest=3),
        ATTACKS_QUESTION,
    )
    return Form("Join with your character", SetUp("numbers"), questions)


async def open_lobby(session: Session, _: OpenLobby, __: Press) -> Reply | Later:
    session.require_table("That")
    if session.encounter.round:
        return await run_command(session, "encounter show")
    session.command = LOBBY_COMMAND
    await session.record(session.scene())
    return Reply(replaces=True, brings_down=True)


async def set_up(session: Session, control: SetUp, press: Press) -> Reply | Later:
    step, value, answers = control.step, press.value, press.answers
    session.require_table("That")
    if step == "foe":
        return await open_foes_form(session, AddFoes(), press)
    if step == "paste":
        return opening(Form("Join with a stat block", Paste(Join.command), PASTE_QUESTIONS))
    if step == "numbers":
        return await _join_with_numbers(session, answers) if answers else opening(join_form())
    user = session.caller.user
    saved = {
        key_of(name): name for name in await session.journal.saved_sheets.names(user, "character")
    }
    if step == "join":
        here = [c for c in session.visible if c.owner == user and c.summoner is None]
        return Reply(private=[_join_card([Choice(name, key) for key, name in saved.items()], here)])
    if value not in saved:
        raise Refusal(f"{STALE} That character is no longer saved.")
    return closing(await run_command(session, "encounter join", name=saved[value]))


async def _join_with_numbers(session: Session, answers: Mapping[str, str]) -> Reply | Later:
    typed = {q.name: answers.get(q.name, "").strip() for q in join_form().questions}
    typed["attacks"] = as_routines(typed["attacks"])
    session.command = Join.command
    try:
        return await join(session, Join.of({k: v for k, v in typed.items() if v}), from_form=True)
    except Refusal as refusal:
        # The example is a typed command, which is no help in a form.
        raise Refusal(refusal.reason) from None
