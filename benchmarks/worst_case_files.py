"""The files that worst_cases.py attaches."""

from pathlib import Path

from fullround.cogs.house_rules.chart_csv import MAX_CHART_BYTES
from fullround.cogs.sheets.limits import MAX_ROUTINES, MAX_SHEET_BYTES
from fullround.cogs.sheets.saving import MAX_SAVED
from fullround.core.text_files import MAX_ATTACHMENT_BYTES
from fullround.storage import codec
from fullround_rules.model.abilities.catalogue import CATALOGUE
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.printed_abilities import MAX_SPELLS, KnownSpell
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.readers.player_sheet import read_text
from fullround_rules.records import changed
from fullround_rules.systems.wounds.chart_editing import MAX_CELL, MAX_ROWS

VIPER = """\
Viper{number} CR 1
N Medium animal
Init +5; Senses scent
AC 14, touch 11, flat-footed 13
hp 13 (2d8+4)
Fort +5, Ref +4, Will +1
Melee bite +2 (1d4-1 plus poison)
Str 8, Dex 13, Con 14, Int 1, Wis 13, Cha 2
Base Atk +1; CMB +0; CMD 11
Skills Perception +9, Stealth +9
Special Abilities
Poison (Ex) Bite—injury; save Fort DC 30; frequency 1/hour; effect 1 Dex; cure 2 consecutive saves.
"""
_BLOCKS = 3_000
"""The most that one text may hold."""
_HERO_LAB = Path(__file__).parent.parent / "tests/readers/files/hero_lab.xml"


def _largest_sheet() -> Sheet:
    """With as many attacks as its bytes allow."""
    sheet = Sheet("Large", 15, 15, 15, 9_999, hit_dice=9)
    while True:
        names = (f"{'long ' * 10}{len(sheet.routines)} {number}" for number in range(12))
        routine = tuple(AttackProfile(name, (9,), "1d6") for name in names)
        larger = changed(sheet, routines=(*sheet.routines, routine))
        too_large = codec.sheet_size(larger) > MAX_SHEET_BYTES - 1_000
        if too_large or len(larger.routines) == MAX_ROUTINES:
            return sheet
        sheet = larger


def _wizard() -> Sheet:
    names = [*CATALOGUE["spell"], *(f"spell {number}" for number in range(MAX_SPELLS))]
    kept = dict.fromkeys(["fireball", "resist energy", *names])
    spells = tuple(KnownSpell(name, 20, 15) for name in kept)[:MAX_SPELLS]
    return Sheet("Wizard", 15, 15, 15, 9_999, hit_dice=20, spells=spells)


def _vipers(count: int) -> list[Sheet]:
    """No two are alike."""
    viper = read_text(VIPER.format(number=""))[0].sheet
    return [changed(viper, name=f"Viper {n}", hp=9_999 - n) for n in range(1, count + 1)]


def _party() -> str:
    text = _HERO_LAB.read_text("utf-8")
    start, end = text.index("<character "), text.rindex("</character>") + len("</character>")
    return text[:start] + text[start:end] * 25 + text[end:]


def _chart() -> bytes:
    """Every row and cell is full, and empty cells fill the rest of the file."""
    rows = [
        ",".join([f"part {n}", *[f"bleed {n + 1}d4;" * (MAX_CELL // 12)] * 3])
        for n in range(MAX_ROWS)
    ]
    return (
        "\n".join(["part,mild,moderate,serious", *rows, ""]).encode().ljust(MAX_CHART_BYTES, b",")
    )


def write_files(folder: Path) -> dict[str, Path]:
    foes, large = MAX_SAVED["bestiary"], _largest_sheet()
    heroes = [changed(large, name=f"Large {n}") for n in range(MAX_SAVED["character"] - 1)]
    contents = {
        "viper": VIPER.format(number="").encode(),
        "blocks": "\n".join(VIPER.format(number=f" {n}") for n in range(1, _BLOCKS + 1)).encode(),
        "export": codec.export_sheets(_vipers(foes)),
        "different": codec.export_sheets(_vipers(199)),
        "large": codec.export_sheets([large]),
        "heroes": codec.export_sheets(heroes),
        "wizard": codec.export_sheets([_wizard()]),
        "party": _party().encode(),
        "chart": _chart(),
        "huge": _party().encode().ljust(MAX_ATTACHMENT_BYTES),
    }
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return {name: folder / name for name in contents}
