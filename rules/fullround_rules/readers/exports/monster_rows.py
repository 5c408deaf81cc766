"""One row of a monster spreadsheet. Columns vary by edition, so they are matched by name."""

import re
from collections.abc import Collection, Mapping, Sequence

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import modifier
from fullround_rules.readers.exports import labelled
from fullround_rules.readers.exports.labelled import listing, number_in, signed
from fullround_rules.readers.statblock.layout.blocks import MAX_PROSE
from fullround_rules.readers.statblock.parser import ParsedSheet, read_block
from fullround_rules.records import changed

Row = Mapping[str, str]

_COLUMNS = """
name monster creature monstername creaturename, alignment align, size, type creaturetype, subtype
subtypes, subtype1, subtype2, subtype3, subtype4, subtype5, subtype6, init initiative, senses,
aura, ac armorclass armourclass, acmods, touch actouch touchac, flatfooted acflatfooted
flatfootedac ff, hp hitpoints, hd hitdice, hpmods, saves savingthrows, fort fortitude, ref reflex,
will, defensiveabilities, dr damagereduction, immune immunities, resist resistances, sr
spellresistance, weaknesses weakness, vulnerability vulnerabilities, speed, melee, ranged, attack
attacks, fullattack, specialattacks, spelllikeabilities, spellsknown, spellsprepared, abilityscores
abilitiyscores abilities, str strength, dex dexterity, con constitution, int intelligence, wis
wisdom, cha charisma, bab baseatk baseattack baseattackbonus, grapple, cmb, cmd, feats, skills, sq
specialqualities, gear, othergear, specialabilities, basestatistics, cr challengerating,
beforecombat, duringcombat tactics, morale, class classes, psychicmagic, savesother
"""
_MEANINGS = {name: names.split()[0] for names in _COLUMNS.split(",") for name in names.split()}
NO_COLUMN = "The table has no column for "
_MAX_COLUMNS = 500
_EMPTY = ("", "null", "none", "n/a", "nan", "-", "—", "–")
_TWO_NUMBERS = re.compile(r"\d+\s\d+$")
_DEFENCES = {
    "defensiveabilities": "Defensive Abilities",
    "dr": "DR",
    "immune": "Immune",
    "resist": "Resist",
    "sr": "SR",
    "weaknesses": "Weaknesses",
    "vulnerability": "Vulnerable",
}
SPELL_LISTS = {
    "spelllikeabilities": "Spell-Like Abilities",
    "spellsknown": "Spells Known",
    "spellsprepared": "Spells Prepared",
    "psychicmagic": "Psychic Magic",
}
_AS_THEY_ARE = {
    "senses": "senses",
    "aura": "aura",
    "speed": "speed",
    "melee": "melee",
    "ranged": "ranged",
    "attack": "attack",
    "full attack": "fullattack",
    "special attacks": "specialattacks",
    "bab": "bab",
    "grapple": "grapple",
    "cmb": "cmb",
    "cmd": "cmd",
    "feats": "feats",
    "skills": "skills",
    "qualities": "sq",
    "cr": "cr",
}


def columns_of(header: Sequence[str]) -> dict[str, int]:
    """Where each known column is."""
    columns: dict[str, int] = {}
    for at, cell in enumerate(header[:_MAX_COLUMNS]):
        if meaning := _MEANINGS.get(re.sub("[^a-z0-9]", "", cell[:60].lower())):
            columns.setdefault(meaning, at)
    return columns


def needed_columns(columns: Collection[str]) -> list[str]:
    """The required columns that this table lacks."""
    given = {*columns, *(["hp"] if "hd" in columns else [])}
    return [name for name in ("Name", "AC", "HP") if name.lower() not in given]


def missing_columns(columns: Collection[str]) -> str | None:
    """A warning for a table whose creatures are weaker than their books print them."""
    wanted = {"dr": "DR", "immune": "immunities", "specialattacks": "special attacks"}
    missing = [words for column, words in wanted.items() if column not in columns]
    return NO_COLUMN + ", ".join(missing) if missing else None


def row_of(cells: Sequence[str], columns: Mapping[str, int]) -> dict[str, str]:
    row = {name: cells[at][:MAX_PROSE].strip() for name, at in columns.items() if at < len(cells)}
    return {name: _unformatted(cell) for name, cell in row.items() if cell.lower() not in _EMPTY}


def _unformatted(cell: str) -> str:
    """A whole number without what a spreadsheet adds: `'+4`, `4.0` or `1 449`."""
    cell = re.sub(r"^'(?=[-+\d])", "", cell)
    cell = re.sub(r"^(\d\d?)[\s,'’](\d{3})(?!\d|d\d)", r"\1\2", cell)
    return re.sub(r"^([-+−]?\d+)[.,](?:00?|0{4,})$", r"\1", cell)


def read_row(row: Row) -> ParsedSheet:
    def cell(name: str) -> str:
        return row.get(name, "")

    if not any(map(str.isalpha, cell("name"))):
        raise Refusal("It has no name.")
    if cell("name").lower().strip(":") in ("total", "totals", "sum", "average", "mean"):
        raise Refusal("It sums up the rows above it.")
    for name in ("ac", "hp"):
        if cell(name) and (number_in(cell(name)) is None or _TWO_NUMBERS.match(cell(name))):
            raise Refusal(f"Its {name.upper()} is “{cell(name)[:40]}”, which is no whole number.")
    subtypes = ", ".join(text for name, text in sorted(row.items()) if name.startswith("subtype"))
    kind = labelled.kind_line(cell("alignment"), cell("size"), cell("type"), subtypes)
    kind = f"{cell('class')[:150]}\n{kind}".lstrip()
    block = labelled.labelled_block(cell("name"), kind, _fields(row), _text(row))
    if cell("type") and not cell("size"):
        block.assumed.append("No size is printed: Medium is used.")
    reading = read_block(block)
    return reading if "init" in row else _with_initiative(reading)


def _fields(row: Row) -> dict[str, str]:
    def cell(name: str) -> str:
        return row.get(name, "")

    others = listing((("touch", cell("touch")), ("flat-footed", cell("flatfooted"))))
    saves = labelled.saves_line(cell("fort"), cell("ref"), cell("will"))
    has_all_saves = all(number_in(cell(save)) is not None for save in ("fort", "ref", "will"))
    saves = saves if has_all_saves else cell("saves") or saves
    casting = re.findall(r"(?i)concentration [+-]\d+", " ".join(map(cell, SPELL_LISTS)))
    dice = cell("hd").strip("()") if cell("hp") else ""
    scores = labelled.scores_line(cell(score.lower()) for score in labelled.SCORES)
    return {
        **{field: cell(column) for field, column in _AS_THEY_ARE.items()},
        "init": signed(cell("init")),
        "ac": cell("ac") and f"{cell('ac')}, {others} {cell('acmods')}",
        "hp": cell("hp") and f"{cell('hp')} ({dice}{' HD' * dice.isdigit()}); {cell('hpmods')}",
        "hit dice": "" if cell("hp") else cell("hd"),
        "saves": "; ".join(filter(None, (saves, cell("savesother")))),
        "defences": listing(
            ((label, " ".join(cell(column).split())) for column, label in _DEFENCES.items()), "\n"
        ),
        "abilities": cell("abilityscores") or scores,
        "gear": f"{cell('gear')} {cell('othergear')}",
        "spells": ", ".join(casting),
    }


def _text(row: Row) -> str:
    """The row's senses, spell lists and prose. Some sources put a list's heading in its cell."""
    lists = [
        row[column]
        if re.search(r"(?i)spell|extracts|psychic magic", row[column][:40])
        else f"{label} {row[column]}"
        for column, label in SPELL_LISTS.items()
        if column in row
    ]
    rest = {
        "Before Combat": "beforecombat",
        "During Combat": "duringcombat",
        "Morale": "morale",
        "Base Statistics": "basestatistics",
        "Special Abilities": "specialabilities",
    }
    sections = [f"{label}\n{row[column]}" for label, column in rest.items() if column in row]
    senses = f"Senses {row['senses']};" if "senses" in row else ""
    return "\nStatistics\n".join([senses, *lists, *sections])


def _with_initiative(reading: ParsedSheet) -> ParsedSheet:
    sheet = reading.sheet
    init = modifier(sheet.abilities.dexterity) + 4 * sheet.has_feat("improved initiative")
    notes = (
        f"No initiative is printed: {init:+d} is used, from Dexterity and feats."
        if note.startswith("No initiative")
        else note
        for note in reading.assumed
    )
    return changed(reading, sheet=changed(sheet, init=init), assumed=tuple(notes))
