"""A character's card and its buttons, and saving the character for the next table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from fullround.cogs.encounter.character_forms import Part, completed, questions
from fullround.cogs.sheets.cards import conversion_line, sheet_lines
from fullround.cogs.sheets.fields import with_field
from fullround.cogs.sheets.saving import MAX_SAVED, save_imported
from fullround.core.buttons import closing
from fullround.core.dispatch import run_command
from fullround.core.forms import opening
from fullround.core.panels import own
from fullround.core.replies import answer
from fullround.core.request import Press
from fullround.core.session import Later, Session
from fullround.presentation.controls import Control, Preparing
from fullround.presentation.reply import (
    Button,
    Card,
    Choice,
    Form,
    Menu,
    Question,
    Reply,
)
from fullround.presentation.text import listed, one_page, shortened
from fullround.storage.codec import Damaged, StoredSheet
from fullround_rules.engine.casting.prepared import prepared_spells
from fullround_rules.engine.encounter.gear import as_saved, unspent
from fullround_rules.engine.encounter.roster import with_sheet
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Edited, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import record
from fullround_rules.systems import rulebook

_PRONOUNS = ("she/her", "he/him", "they/them", "it/its")
_PARTS: dict[Part, str] = {
    "defences": "Saves and more",
    "attacks": "Attacks and feats",
    "spells": "Spells",
}


@record
class Details(Control):
    tag = "details"
    combatant: int
    part: Literal["show", "save", "leave", "pronouns", "defences", "attacks", "spells", "gear"]


def character_card(c: Combatant, lines: list[str]) -> Card:
    missing = ["saves"] * (set(SAVES) <= set(c.sheet.assumed))
    missing += ["touch AC"] * ("touch" in c.sheet.assumed)
    missing += ["base attack bonus"] * (c.sheet.bab is None)
    gaps = [f"📝 **Still to give:** {listed(missing)}. You can play without."] if missing else []
    buttons = tuple(Button(label, Details(c.id, part)) for part, label in _PARTS.items())
    buttons += (Button("Gear", Details(c.id, "gear")),)
    pronouns = tuple(Choice(each, each, each == c.sheet.pronouns) for each in _PRONOUNS)
    menu = Menu("Pronouns, for the story…", Details(c.id, "pronouns"), pronouns)
    return Card(one_page([*lines, *gaps]), "gm", buttons=buttons, menus=(menu,))


def with_card(reply: Reply, card: Card) -> Reply:
    return replace(reply, private=[card, *reply.private[1:]])


def _is_one_of(stored: StoredSheet, sheets: tuple[Sheet | None, ...]) -> bool:
    try:
        return unspent(stored.decoded()) in sheets
    except Damaged:
        return False


async def saving(session: Session, card: Card, c: Combatant, before: Sheet | None) -> Card:
    """A saved character follows its copy at the table, but one that differs is left alone."""
    saved, user = session.journal.saved_sheets, session.caller.user
    if c.owner != user:
        return card
    stored = await saved.stored(user, "character", [c.sheet.name])
    if not stored and len(await saved.names(user, "character")) >= MAX_SAVED["character"]:
        return replace(card, footer="Not saved for next time: you have as many as I keep.")
    if stored and not _is_one_of(stored[0], (before, c.own_sheet)):
        keep = Button(shortened(f"Replace my saved {c.sheet.name}", 40), Details(c.id, "save"))
        footer = "Your saved character of this name differs, and is unchanged."
        return replace(card, footer=footer, buttons=(*card.buttons, keep))
    await saved.save(user, "character", [as_saved(c)])
    return replace(card, footer="Saved for next time, in every server.")


def _whole_sheet(session: Session, c: Combatant) -> Card:
    book = rulebook(session.encounter.rules)
    return character_card(c, [conversion_line(c.sheet, book), *sheet_lines(c.sheet, book)])


async def _gear(
    session: Session, c: Combatant, control: Details, answers: Mapping[str, str]
) -> Reply | Later:
    if typed := answers.get("items", "").strip():
        return await run_command(session, "gear add", items=typed, by=c.name)
    hint = "potions of cure light wounds (2)\nwand of magic missile (CL 3, 20 charges)"
    question = Question("items", "Potions, wands, scrolls and flasks to add", hint, True, 1_000)
    return opening(Form(f"{c.name}: gear", control, (question,)))


async def on_details(session: Session, control: Details, press: Press) -> Reply | Later:
    session.require_table("That")
    c, part = own(session, control.combatant), control.part
    if part == "show":
        card, leave = _whole_sheet(session, c), Button("Leave the table", Details(c.id, "leave"))
        prepare = [Button("Prepare spells", Preparing(c.id))] * bool(prepared_spells(c.sheet))
        buttons = (*card.buttons, *prepare, leave)
        return Reply(private=[replace(card, buttons=buttons)], replaces=True)
    if part == "leave":
        return closing(await run_command(session, "encounter remove", name=c.name))
    if part == "save":
        await save_imported(
            session.journal.saved_sheets, session.caller.user, "character", [as_saved(c)]
        )
        card = replace(_whole_sheet(session, c), footer="Saved for next time, in every server.")
        return Reply(private=[card], replaces=True)
    if part == "gear":
        return await _gear(session, c, control, press.answers)
    if c.own_body and part in ("attacks", "defences"):
        raise Refusal(f"{c.name} is in another shape. Change back first.")
    if part == "pronouns":
        sheet = with_field(c.sheet, "pronouns", press.value)
    elif press.answers:
        sheet = completed(c.sheet, part, press.answers)
    else:
        return opening(Form(f"{c.name}: {_PARTS[part].lower()}", control, questions(c.sheet, part)))
    if sheet == c.sheet:
        return Reply(private=[_whole_sheet(session, c)], replaces=True)
    scene, session.command = session.scene(), "encounter edit"
    edited = scene.put(with_sheet(scene.book, c, sheet))
    scene.emit(Edited(Who.of(c), "sheet"))
    reply = answer(session, await session.record(scene))
    card = await saving(session, _whole_sheet(session, edited), edited, c.own_sheet)
    return closing(with_card(reply, card))
