"""The bounds on what one table can cost."""

import pytest

from fullround.cogs.log import record
from fullround.cogs.sheets import saving
from fullround.cogs.sheets.exporting import export_sheets
from fullround.core import name_lookup, size_limits
from fullround.storage import codec
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.records import changed
from tests.support.files import VIPER

pytestmark = pytest.mark.real_database


@pytest.fixture
async def crowd(plain):
    await plain("/encounter add name:Goblin ac:10 hp:999 count:20")
    return plain


async def test_a_name_is_looked_up_once_however_often_it_is_typed(crowd, monkeypatch):
    asked, matching = [], name_lookup.matching
    monkeypatch.setattr(name_lookup, "matching", lambda *a: asked.append(a[0]) or matching(*a))
    assert await crowd.damage(f"/damage amount:1 target:{'gob 7,' * 300}") == 1
    assert asked == ["gob 7"]
    many = ",".join(map(str, range(201)))
    assert "more than 200 names" in await crowd.refused(f"/damage amount:1 target:{many}")


async def test_the_log_decodes_only_what_it_shows(crowd, monkeypatch):
    await crowd("/damage target:foes amount:1\n" * 5)
    decoded, decode = [], codec.decode_record
    monkeypatch.setattr(codec, "decode_record", lambda body: decoded.append(1) or decode(body))
    assert "Goblin 20" in (await crowd("/encounter log last:1")).private
    assert len(decoded) == 1


async def test_an_export_that_would_be_too_large_keeps_the_newest_and_says_so(crowd, monkeypatch):
    await crowd("/roll 1d1 first\n/damage target:foes amount:1\n/roll 1d1 last")
    monkeypatch.setattr(record, "MAX_EXPORTED_BYTES", 500)
    (card,) = (await crowd("/encounter export")).reply.private
    assert "the last 2 commands" in card.text
    assert (b"first" in card.files[0].content, b"last" in card.files[0].content) == (False, True)


async def test_a_sheet_of_too_many_bytes_is_refused(plain, tmp_path):
    routine = tuple(AttackProfile(f"{'long ' * 90}{n}", (1,), "1d4") for n in range(60))
    sheet = changed(Sheet("Hydra", 10, 10, 10, 10), routines=(routine,) * 25)
    (tmp_path / "hydra.json").write_bytes(export_sheets([sheet]))
    assert "over 100 KB" in await plain.refused(f"/encounter add file:{tmp_path / 'hydra.json'}")


async def test_a_channels_sheets_cannot_grow_past_their_bytes(crowd, monkeypatch):
    goblin = codec.sheet_size(crowd["Goblin 1"].sheet)
    monkeypatch.setattr(size_limits, "MAX_SHEETS_BYTES", goblin + 100)
    assert "the limit" in await crowd.refused("/encounter add name:Orc ac:9 hp:9")
    await crowd("/encounter remove name:foes\n/encounter add name:Orc ac:9 hp:9")


async def test_a_channel_that_is_full_can_be_played(crowd, monkeypatch):
    monkeypatch.setattr(size_limits, "MAX_SHEETS_BYTES", 0)
    monkeypatch.setattr(size_limits, "MAX_OWN_MODIFIERS", 0)
    await crowd("/encounter start\n/effect add target:foes name:shaken\n/next\n/undo")
    await crowd("/attack by:Goblin 1 target:Goblin 2 weapon:club +9 (1d4)\n/encounter end")
    assert "the limit" in await crowd.refused("/encounter add name:Orc ac:9 hp:9")


async def test_a_channel_has_a_limit_on_modifiers_that_users_write(crowd, monkeypatch):
    monkeypatch.setattr(size_limits, "MAX_OWN_MODIFIERS", 30)
    await crowd("/effect add target:foes name:grit modifiers:+1 attack")
    line = "/effect add target:foes name:spite modifiers:+1 damage"
    assert "30 modifiers of your own" in await crowd.refused(line)
    await crowd(f"/effect remove target:foes name:grit\n{line}")


async def test_a_large_import_that_is_cut_short_says_how_far_it_got(plain, tmp_path, monkeypatch):
    async def full_after_one(*arguments):
        monkeypatch.setitem(saving.MAX_SAVED, "bestiary", saving.AT_ONCE)
        return await save_imported(*arguments)

    file, save_imported = tmp_path / "vipers.txt", saving.save_imported
    file.write_text("\n".join(VIPER.format(number=f" {n}") for n in range(30)), "utf-8")
    monkeypatch.setattr(saving, "save_imported", full_after_one)
    assert "first 25 of 30 are saved" in await plain.refused(f"/bestiary import file:{file}")
    monkeypatch.undo()
    await plain(f"/bestiary import file:{file}")
    assert "30 saved sheets" in (await plain("/bestiary list")).private


async def test_a_turn_card_decodes_a_bounded_part_of_the_round(crowd, monkeypatch):
    await crowd("@ana /encounter join name:Pip ac:9 hp:99 at:-9\n/encounter start")
    await crowd("/encounter edit target:foes field:group value:Goblin")
    await crowd("/damage target:foes amount:1\n" * 30 + "/damage target:Pip amount:7")
    monkeypatch.setattr("fullround.cogs.posts.since_last_turn._MOST_BYTES", 4_000)
    decoded, decode = [], codec.decode_record
    monkeypatch.setattr(codec, "decode_record", lambda body: decoded.append(1) or decode(body))
    assert "**7** damage" in (await crowd("/next")).public
    assert len(decoded) < 15
