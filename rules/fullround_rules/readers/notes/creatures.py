"""The creatures of one note, once its YAML has been parsed."""

import re
from collections.abc import Callable, Iterator

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.readers.exports import monster_rows
from fullround_rules.readers.exports.labelled import number_in
from fullround_rules.readers.exports.weapon_list import routines_of
from fullround_rules.readers.notes.games import foreign_game
from fullround_rules.readers.notes.gaps import fuller
from fullround_rules.readers.notes.properties import Row
from fullround_rules.readers.notes.sections import has_a_name, with_name
from fullround_rules.readers.notes.values import Properties, key_of, text_of
from fullround_rules.readers.player_sheet.cross_checks import WORDS
from fullround_rules.readers.player_sheet.labelled_totals import claimed_totals
from fullround_rules.readers.player_sheet.unlabelled_weapons import loose_weapons
from fullround_rules.readers.statblock.cleanup.markup import cleaned
from fullround_rules.readers.statblock.cleanup.obsidian import plain_markdown
from fullround_rules.readers.statblock.for_the_gm import with_advice
from fullround_rules.readers.statblock.layout.blocks import MAX_PROSE, Block
from fullround_rules.readers.statblock.layout.heading import tidy_name
from fullround_rules.readers.statblock.parser import Doubt, ParsedSheet, with_notes, wrong_game
from fullround_rules.records import changed

Readings = tuple[ParsedSheet, ...]

_NAMES = ("name", "charactername", "title2", "monster")
_PLACEHOLDER = re.compile(r"\{\{|<%")
_ADVICE = re.compile(r"(?im)^#{1,6} +(tactics|morale):? *\n((?:(?!#).*\n?)*+)")
_PARAGRAPH = re.compile(r"(?m)^(?:[^\n.]{1,60}\((?:Ex|Su|Sp)\)|Spell-Like Abilities:).*(?:\n.+)?")


def name_in(properties: Properties, keys: tuple[str, ...] = _NAMES) -> str | None:
    given = {key_of(key): value for key, value in properties.items()}
    names = (text_of(given[key]) for key in keys if isinstance(given.get(key), str))
    name = next((name for name in names if name and not _PLACEHOLDER.search(name)), "")
    # A title may be the note's whole path.
    return tidy_name(cleaned(name).rpartition("/")[2] if keys == ("title",) else cleaned(name))


def has_numbers(properties: Properties) -> bool:
    cells = Row(properties).cells
    has_hp = number_in(cells.get("hp", "")) or "hp)" in cells.get("hd", "")
    return number_in(cells.get("ac", "")) is not None and bool(has_hp)


def read_properties(properties: Properties, name: str | None, body: str = "") -> ParsedSheet:
    """`body` is the Markdown about this creature, which may describe its special abilities."""
    name = name_in(properties) or name
    if game := foreign_game(properties):
        raise wrong_game(name or "That", game)
    row = Row(properties)
    for needed, label in (({"ac"}, "AC"), ({"hp", "hd"}, "hit points")):
        if not needed & set(row.cells):
            raise Refusal(f"{name or 'That stat block'} has no {label}.")
    cells = row.cells | {"name": name or "Creature"}
    if "specialabilities" not in cells:
        paragraphs = _PARAGRAPH.findall(cleaned(plain_markdown(body[:MAX_PROSE])))
        spells = [each for each in paragraphs if each.startswith("Spell-Like Abilities:")]
        cells["specialabilities"] = "\n".join(each for each in paragraphs if each not in spells)
        cells = {"spelllikeabilities": "\n".join(spells)} | cells
    columns = {column: at for at, column in enumerate(cells)}
    reading = monster_rows.read_row(monster_rows.row_of(list(cells.values()), columns))
    unread: list[str] = []
    weapons = loose_weapons(cleaned("\n".join(row.actions)), reading.sheet, unread)
    sheet = changed(reading.sheet, routines=reading.sheet.routines + routines_of(weapons, unread))
    sheet = _advised(sheet, cells, body)
    unsettled = (
        Doubt(total, f"Its {WORDS[total]} of “{cells[total][:40]}” is not one total.")
        for total in ("ac", "hp")
        for claim in claimed_totals(f"{total} {cells.get(total, '')[:40]}").get(total, [])
        if claim.value is None
    )
    return with_notes(changed(reading, sheet=sheet, named=bool(name), doubts=(*unsettled,)), unread)


def read_markdown(
    front: Properties, body: str, file_name: str | None, read: Callable[[str], Readings]
) -> Readings:
    """A note with no code block, whose numbers are in its front matter, its text or both."""
    name = name_in(front) or (None if has_a_name(body) else name_in(front, ("title",)) or file_name)
    own = read_properties(front, name, body) if has_numbers(front) else None
    cells = Row(front).cells | ({"hp": str(own.sheet.hp)} if own else {})
    readings = read(_with_totals(body, cells))
    if not all(each.master for each in readings[1:]):
        return readings
    first, *rest = with_name(readings, name) if name else readings
    doubts = (*first.doubts, *_disagreements(first, cells), *(own.doubts if own else ()))
    if own:
        first = changed(fuller(first, *with_name((own,), first.sheet.name)), named=first.named)
    return (changed(first, sheet=_advised(first.sheet, cells, body), doubts=doubts), *rest)


def _with_totals(body: str, cells: dict[str, str]) -> str:
    """Properties may hold the AC and hit points, and leave the attacks to the text."""
    if not cells.keys() & {"ac", "hp"}:
        return body
    text = cleaned(plain_markdown(body[:MAX_PROSE]))
    in_text = set(claimed_totals(text)) | ({"hp"} if re.search(r"\d hp\)", text) else set())
    lines = [
        f"{label} {number_in(cells[total])}\n"
        for total, label in (("ac", "AC"), ("hp", "hp"))
        if total not in in_text and number_in(cells.get(total, "")) is not None
    ]
    title = re.match(r"\s*# .*\n", body)
    at = title.end() if title else 0
    return f"{body[:at]}{''.join(lines)}Offense\n{body[at:]}" if lines else body


def _advised(sheet: Sheet, cells: dict[str, str], body: str) -> Sheet:
    """With the CR, tactics and morale that the note keeps apart from its stat block."""
    headed = {
        title.lower(): " ".join(cleaned(text).split())
        for title, text in _ADVICE.findall(plain_markdown(body[:MAX_PROSE]))
    }
    during = cells.get("duringcombat") or headed.get("tactics", "")
    label = (
        "" if re.match("Before Combat|During Combat|Morale|Base Stat", during) else "During Combat "
    )
    morale = cells.get("morale") or headed.get("morale", "")
    text = f"{label}{during}\nStatistics\n" * bool(during) + f"Morale {morale}"
    told = with_advice(sheet, Block("", [("cr", cells.get("cr", ""))], text))
    return changed(
        sheet,
        cr=sheet.cr or told.cr,
        tactics=told.tactics or sheet.tactics,
        morale=told.morale or sheet.morale,
    )


def _disagreements(reading: ParsedSheet, cells: dict[str, str]) -> Iterator[Doubt]:
    for total in ("ac", "hp"):
        stated, read = number_in(cells.get(total, "")), getattr(reading.sheet, total)
        if stated and stated != read:
            yield Doubt(
                total, f"Its properties give {stated} for {WORDS[total]}, and its text {read}."
            )
