"""Completing a character by taps, and saving it for the next table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from fullround.cogs.sheets.cards import conversion_line, sheet_lines
from fullround.cogs.sheets.fields import whole, with_field
from fullround.cogs.sheets.saving import MAX_SAVED, save_imported
from fullround.core.buttons import closing
from fullround.core.dispatch import run_command
from fullround.core.forms import opening
from fullround.core.panels import own
from fullround.core.replies import answer
from fullround.core.request import Press
from fullround.core.session import Later, Session
from fullround.presentation.controls import Control, Preparing, key_of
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
from fullround_rules.readers.attack_line.writer import write_attacks
from fullround_rules.records import changed, record
from fullround_rules.systems import rulebook

ATTACKS_QUESTION = Question(
    "attacks",
    "Attacks, one to a line",
    "longsword +9 (1d8+4/19-20)\nlongbow +7 (1d8/x3)",
    longest=2_000,
)
_PRONOUNS = ("she/her", "he/him", "they/them", "it/its")
Part = Literal["defences", "attacks", "spells"]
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


def as_routines(typed: str) -> str:
    return " or ".join(filter(None, map(str.strip, typed.splitlines())))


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


def _questions(sheet: Sheet, part: Part) -> tuple[Question, ...]:
    def known(name: str, value: object) -> str:
        return "" if name in sheet.assumed or value is None else str(value)

    if part == "defences":
        saves = known("will", "/".join(f"{getattr(sheet, save):+}" for save in SAVES))
        return (
            Question("saves", "Fortitude, Reflex and Will", "+5/+2/+1", longest=40, answer=saves),
            Question("init", "Initiative", "+2", longest=4, answer=known("", sheet.init or None)),
            Question("touch", "Touch AC", "12", longest=4, answer=known("touch", sheet.touch)),
            Question(
                "flat_footed",
                "Flat-footed AC",
                "16",
                longest=4,
                answer=known("flat_footed", sheet.flat_footed),
            ),
            Question("bab", "Base attack bonus", "5", longest=3, answer=known("", sheet.bab)),
        )
    if part == "attacks":
        attacks = "\n".join(write_attacks([routine]) for routine in sheet.routines)
        sneak = next((each.dice for each in sheet.specials if each.name == "sneak attack"), None)
        return (
            replace(ATTACKS_QUESTION, answer=attacks),
            Question("sneak", "Sneak attack dice", "4d6", longest=10, answer=sneak or ""),
            Question(
                "feats",
                "Feats",
                "Power Attack, Cleave",
                longest=2_000,
                answer=", ".join(sheet.feats),
            ),
            Question(
                "specials",
                "Abilities to add",
                "rage (18 rounds/day)\nchannel positive energy 5/day (DC 15, 4d6)",
                longest=1_000,
            ),
        )
    spells = dict.fromkeys(spell.name for spell in sheet.spells)
    dropping = tuple(Choice(name, key_of(name)) for name in spells)[:MAX_CHOICES]
    hint = "3rd: fireball (2, DC 17), haste\n1st: magic missile (3)"
    level = max((spell.caster_level or 0 for spell in sheet.spells), default=0) or sheet.hit_dice
    return (
        Question("spells", "Spells to add, a level to a line", hint, longest=2_000),
        Question("level", "Caster level", "7", longest=2, answer=known("", level)),
        Question(
            "dc",
            "Save DC of a 1st-level spell",
            "15",
            longest=2,
            answer=known("", _first_dc(sheet)),
        ),
        *[Question("drop", "Spells to take out", choices=dropping)] * bool(dropping),
    )


def _completed(sheet: Sheet, part: Part, answers: Mapping[str, str]) -> Sheet:
    """A field that was left as it opened, or empty, changes nothing."""
    level, dropped = answers.get("level", "").strip(), answers.get("drop", "").split(",")
    sheet = changed(sheet, spells=tuple(s for s in sheet.spells if key_of(s.name) not in dropped))
    for question in _questions(sheet, part):
        field, typed = question.name, answers.get(question.name, "").strip()
        if typed in ("", question.answer) or field in ("level", "dc", "drop"):
            continue
        lines = list(filter(None, map(str.strip, typed.splitlines())))
        try:
            if field == "attacks":
                typed = as_routines(typed)
            elif field == "feats":
                typed = ", ".join(lines)
            elif field == "sneak":
                field, typed = "specials", f"+sneak attack +{typed.lstrip('+')}"
            elif field == "specials":
                typed = f"+{', '.join(lines)}"
            elif field == "spells" and typed.startswith("-"):
                raise Refusal("To take one out, choose it in the form's last box.")
            elif field == "spells":
                typed = "+" + "; ".join(
                    [*[f"CL {whole(level or '1', 1, 99)}"] * bool(level), *lines]
                )
            sheet = with_field(sheet, field, typed)
        except Refusal as refusal:
            raise Refusal(f"{question.label}: {refusal.reason}") from None
    if part == "defences" and sheet.touch > sheet.ac:
        raise Refusal(f"Touch AC can't be more than the whole AC, which is {sheet.ac}.")
    return _with_dcs(sheet, answers.get("dc", "").strip()) if part == "spells" else sheet


def _first_dc(sheet: Sheet) -> int | None:
    """What the spells that have a DC imply for one of 1st level. The least has no Spell Focus."""
    given = (s for s in sheet.spells if not s.spell_like)
    return min((s.dc - s.level + 1 for s in given if s.dc and s.level is not None), default=None)


def _with_dcs(sheet: Sheet, typed: str) -> Sheet:
    """Each spell of a known level that was given no DC of its own."""
    first = whole(typed, 1, 99) if typed else _first_dc(sheet)
    spells = (
        changed(s, dc=first + s.level - 1)
        if first and s.dc is None and s.level is not None and not s.spell_like
        else s
        for s in sheet.spells
    )
    return changed(sheet, spells=tuple(spells))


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
        sheet = _completed(c.sheet, part, press.answers)
    else:
        return opening(
            Form(f"{c.name}: {_PARTS[part].lower()}", control, _questions(c.sheet, part))
        )
    if sheet == c.sheet:
        return Reply(private=[_whole_sheet(session, c)], replaces=True)
    scene, session.command = session.scene(), "encounter edit"
    edited = scene.put(with_sheet(scene.book, c, sheet))
    scene.emit(Edited(Who.of(c), "sheet"))
    reply = answer(session, await session.record(scene))
    card = await saving(session, _whole_sheet(session, edited), edited, c.own_sheet)
    return closing(with_card(reply, card))
