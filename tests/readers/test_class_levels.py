import pytest

from fullround.cogs.sheets.exporting import export_sheets
from fullround.cogs.sheets.importing.any_file import read_file
from fullround_rules.errors import Refusal
from fullround_rules.readers.class_levels import parse_classes, read_classes
from tests.rules.printed import add
from tests.support.files import FILES


def written(classes):
    return "/".join(map(str, classes))


@pytest.mark.parametrize(
    ("line", "classes"),
    [
        ("Human fighter 4/alchemist 1", "fighter 4/alchemist 1"),
        ("Gnoll witch (bouda) 12 (Some Guide 65)", "witch (bouda) 12"),
        ("Male dwarf cleric of the Forge Lord 5", "cleric 5"),
        ("Elf evoker 7/star knight 2", "wizard 7/star knight 2"),
        ("Human antipaladin 3", "antipaladin 3"),
        ("Human ex-paladin 3/fighter 2", "fighter 2"),
        ("Human magusUM 6", "magus 6"),
        ("Elf, 5th-level wizard", "wizard 5"),
        ("Orc, 1st-Level Warrior", "warrior 1"),
        ("Witch 2 CR 4\nHuman witch 5\nN Medium humanoid", "witch 5"),
        ("Ogre CR 3\nCE Large humanoid (giant)", ""),
    ],
)
def test_a_class_line(line, classes):
    assert written(read_classes(line)) == classes


def test_a_builders_classes_are_read_and_exported():
    sheet = read_file((FILES / "pathbuilder.html").read_bytes())[0].sheet
    assert sum(each.level for each in sheet.classes) == sheet.hit_dice
    assert read_file(export_sheets([sheet]))[0].sheet.classes == sheet.classes


def test_typed_classes_may_be_any_but_need_levels():
    assert written(parse_classes("Star Knight 2, witch 3")) == "star knight 2/witch 3"
    with pytest.raises(Refusal, match="witch"):
        parse_classes("fighter 2/witch")


async def test_classes_are_edited(plain):
    await add(plain)
    for value in ("fighter 4/witch 1", "+witch 6", "-fighter"):
        await plain(f"/encounter edit target:Subject field:classes value:{value}")
    sheet = plain["Subject"].sheet
    assert (written(sheet.classes), sheet.character_class) == ("witch 6", "witch")
