import json

import pytest

from fullround_rules.starters import STARTERS
from tests.support.game import Game

pytestmark = pytest.mark.real_database

BLOCK = "{} CR 2\nAC 14, touch 10, flat-footed 14\nhp 18 (2d8+9)\nMelee gore +4 (1d8+4)\n\n"


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "book.txt"
    path.write_text("".join(map(BLOCK.format, ["Boar, Dire", "Elk", "Elk"])))
    return path


async def test_a_bestiary_is_imported_in_bulk_and_is_its_owners_alone(game, book):
    assert "Saved 3 sheets" in (await game(f"/bestiary import file:{book}")).private
    assert (await game.suggest("foe", "elk"))[:2] == ["Elk", "Elk (2)"]
    assert "Elk" not in await game.suggest("foe", "elk", user="ana")
    await game.refused("@ana /bestiary show name:Dire Boar")


async def test_numbers_with_a_saved_name_hold_for_this_table_only(plain, book):
    await plain(f"/bestiary import file:{book}\n/encounter add name:dire hp:99")
    assert (plain["Dire Boar"].hp, plain["Dire Boar"].sheet.routines[0][0].name) == (99, "gore")
    assert "**HP** 18" in (await plain("/bestiary show name:dire")).private


async def test_later_arrivals_carry_on_the_numbers(plain):
    for options in ("count:2", "count:2", ""):
        await plain(f"/encounter add name:Orc ac:13 hp:6 {options}")
    assert [c.name for c in plain.encounter.combatants] == [f"Orc {n}" for n in range(1, 6)]


async def test_a_character_exports_and_comes_back_in_another_channel(game, database, tmp_path):
    await game("@ana /character set name:Zoë level:3 strength:16 rolled_hp:20 pronouns:she/her")
    await game("@ana /character weapon weapon:longsword +1\n@ana /encounter join")
    path = tmp_path / "zoe.json"
    path.write_bytes((await game("@ana /character export")).reply.private[0].files[0].content)
    await game("@ana /character delete name:zoe")
    other = Game(database, "elsewhere")
    await other(f"@ana /character import file:{path}\n@ana /encounter join name:zo")
    assert other["Zoë"].sheet == game["Zoë"].sheet


async def test_joining_again_levels_up_and_keeps_the_damage(plain):
    await plain(
        "@ana /character set name:Kit hp:20\n@ana /encounter join\n/damage target:Kit amount:5"
    )
    await plain("@ana /character set hp:28\n@ana /encounter join")
    assert (plain["Kit"].hp, plain["Kit"].max_hp) == (15, 28)


async def test_weapons_are_replaced_and_removed_by_name(plain):
    await plain("@ana /character set name:Kit hp:20\n@ana /character weapon weapon:rapier")
    await plain("@ana /character weapon weapon:rapier +9 (1d6+2/18-20)")
    await plain("@ana /character weapon weapon:cleaver damage:1d10/x3")
    said = await plain("@ana /character weapon weapon:rap remove:on")
    assert "rapier" not in said.private
    assert "cleaver +0 (1d10/" in said.private


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"hp": 0}, "at least 1"),
        ({"size": "Vast"}, "size"),
        ({"routines": [[]]}, "1 to 60 attacks"),
        ({"routines": [[{"name": "axe", "damage": "lots"}]]}, "lots"),
        ({"hit_dice": 10**30}, "over"),
    ],
)
async def test_an_edited_export_is_checked(game, tmp_path, change, reason):
    sheet = {"name": "Kit", "ac": 10, "touch": 10, "flat_footed": 10, "hp": 5} | change
    path = tmp_path / "kit.json"
    path.write_text(json.dumps({"format": 1, "sheets": [sheet]}))
    assert reason in await game.refused(f"/character import file:{path}")


async def test_every_starter_can_fight_without_a_paste(game):
    for sheet in STARTERS:
        await game(f"/encounter add name:{sheet.name}")
        assert sheet.name in (await game(f"/fullattack by:{sheet.name} target:15")).public
