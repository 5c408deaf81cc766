"""The forms that complete a character: their questions, and what the answers change."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from fullround.cogs.sheets.doubt_form import ATTACKS_QUESTION, as_routines
from fullround.cogs.sheets.fields import whole, with_field
from fullround.presentation.controls import key_of
from fullround.presentation.reply import (
    MAX_CHOICES,
    Choice,
    Question,
)
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.readers.attack_line.writer import write_attacks
from fullround_rules.records import changed

Part = Literal["defences", "attacks", "spells"]


def questions(sheet: Sheet, part: Part) -> tuple[Question, ...]:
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


def completed(sheet: Sheet, part: Part, answers: Mapping[str, str]) -> Sheet:
    """A field that was left as it opened, or empty, changes nothing."""
    level, dropped = answers.get("level", "").strip(), answers.get("drop", "").split(",")
    sheet = changed(sheet, spells=tuple(s for s in sheet.spells if key_of(s.name) not in dropped))
    for question in questions(sheet, part):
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
