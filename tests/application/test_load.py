"""The bounds on what one table can cost. `benchmarks.fairness` measures the time."""

import asyncio
import gc
import threading
from contextlib import suppress

import pytest
from fullround.application import stalls

from benchmarks.worst_case_files import VIPER
from fullround.cogs.forecasts import commands as forecasts
from fullround.cogs.log import commands as overview
from fullround.cogs.sheets import saving as saving_sheets
from fullround.cogs.sheets.sheet_request import SheetRequest
from fullround.cogs.stories import jobs as storytelling
from fullround.cogs.turns import commands as turns
from fullround.core import name_lookup, size_limits
from fullround.storage import codec
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.records import changed
from tests.storage.raw import count
from tests.support.game import Game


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
    monkeypatch.setattr(overview, "MAX_EXPORTED_BYTES", 500)
    (card,) = (await crowd("/encounter export")).reply.private
    assert "the last 2 commands" in card.text
    assert (b"first" in card.files[0].content, b"last" in card.files[0].content) == (False, True)


async def test_a_sheet_of_too_many_bytes_is_refused(plain, tmp_path):
    routine = tuple(AttackProfile(f"{'long ' * 90}{n}", (1,), "1d4") for n in range(60))
    sheet = changed(Sheet("Hydra", 10, 10, 10, 10), routines=(routine,) * 25)
    (tmp_path / "hydra.json").write_bytes(codec.export_sheets([sheet]))
    assert "over 100 KB" in await plain.refused(f"/encounter add file:{tmp_path / 'hydra.json'}")


async def test_a_channel_cannot_grow_past_its_bytes(crowd, monkeypatch):
    monkeypatch.setattr(size_limits, "MAX_STATE_BYTES", codec.state_size(crowd.encounter) + 100)
    assert "the limit" in await crowd.refused("/effect add target:foes name:shaken")
    await crowd(
        "/encounter remove name:Goblin 1, Goblin 2\n/effect add target:Goblin 3 name:shaken"
    )


async def test_a_channel_that_was_already_too_large_plays_on(crowd, monkeypatch):
    monkeypatch.setattr(size_limits, "MAX_STATE_BYTES", 1_000)
    await crowd("/encounter start\n/effect add target:Goblin 3 name:shaken\n/next\n/undo")
    assert "the limit" in await crowd.refused("/encounter add name:Orc ac:9 hp:9 count:50")


@pytest.fixture
async def poisoned(crowd, tmp_path):
    (tmp_path / "viper.txt").write_text(VIPER.format(number=""), "utf-8")
    await crowd(f"/encounter add file:{tmp_path / 'viper.txt'}")
    await crowd("/use by:Viper ability:poison target:goblins")
    return crowd


async def test_a_rest_with_many_afflictions_is_saved_and_can_be_undone(poisoned):
    before = poisoned.encounter
    assert "A rest of 2 hours" in (await poisoned("/rest hours:2")).public
    assert poisoned["Goblin 1"].rested == 120
    await poisoned("/undo")
    assert poisoned.encounter == before


async def test_such_a_rest_lets_others_write_and_never_overwrites_them(poisoned, monkeypatch):
    begun, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr(turns, "rest", lambda *_: begun.set() or go_on.wait(30))
    resting = asyncio.create_task(poisoned.attempt("/rest hours:2"))
    await asyncio.to_thread(begun.wait, 30)
    await poisoned("/encounter remove name:Viper")
    go_on.set()
    assert "Run it again" in (await resting).private
    assert len(poisoned.encounter.combatants) == 20


async def test_a_large_import_that_is_cut_short_says_how_far_it_got(plain, tmp_path, monkeypatch):
    async def full_after_one(*arguments):
        monkeypatch.setitem(saving_sheets.MAX_SAVED, "bestiary", saving_sheets.AT_ONCE)
        return await save_imported(*arguments)

    file, save_imported = tmp_path / "vipers.txt", saving_sheets.save_imported
    file.write_text("\n".join(VIPER.format(number=f" {n}") for n in range(30)), "utf-8")
    monkeypatch.setattr(saving_sheets, "save_imported", full_after_one)
    assert "first 25 of 30 are saved" in await plain.refused(f"/bestiary import file:{file}")
    monkeypatch.undo()
    await plain(f"/bestiary import file:{file}")
    assert "30 saved sheets" in (await plain("/bestiary list")).private


TELLINGS = "/recap round:1", "/recap chronicle:true", "/encounter end", "/recap"


async def test_a_long_fight_is_told_by_a_worker_just_as_by_a_thread(database, monkeypatch):
    async def told(channel):
        game = Game(database, channel)
        await game("/encounter add name:Orc ac:9 hp:99 hd:1 at:1")
        await game("@ana /encounter join name:Pip ac:9 hp:9 hd:1 at:9 attacks:axe +9 (1d4)")
        script = ["/encounter start", *["/attack by:Pip target:Orc", "/next", "/next"] * 2]
        texts = [(await game(line)).public for line in (*script, *TELLINGS)]
        async with database.reading(game.player.place) as journal:
            return texts, [entry.record.recaps for entry in await journal.latest(20)]

    within = await told("one")
    monkeypatch.setattr(storytelling, "LONG_HISTORY", 0)
    assert await told("two") == within
    assert any(within[1])


async def test_a_turn_card_decodes_a_bounded_part_of_the_round(crowd, monkeypatch):
    await crowd("@ana /encounter join name:Pip ac:9 hp:99 at:-9\n/encounter start")
    await crowd("/encounter edit target:foes field:group value:Goblin")
    await crowd("/damage target:foes amount:1\n" * 30 + "/damage target:Pip amount:7")
    monkeypatch.setattr("fullround.storage.journal._RECENT_BYTES", 4_000)
    decoded, decode = [], codec.decode_record
    monkeypatch.setattr(codec, "decode_record", lambda body: decoded.append(1) or decode(body))
    assert "**7** damage" in (await crowd("/next")).public
    assert len(decoded) < 15


async def test_a_stored_state_is_not_encoded_again_for_one_change(crowd, monkeypatch):
    body = codec.encode_encounter(crowd.encounter)
    decoded, dumped, dump = codec.decode_encounter(body), [], codec._dump
    monkeypatch.setattr(codec, "_dump", lambda v, *a: dumped.append(v) or dump(v, *a))
    assert codec.encode_encounter(decoded) == body
    assert dumped == [decoded]


@pytest.mark.parametrize("second", [("ana", "two"), ("bob", "one")])
async def test_one_user_or_channel_has_one_set_of_odds_worked_out_at_a_time(
    database, monkeypatch, second
):
    begun, go_on = asyncio.Queue(), asyncio.Event()

    async def held(encounter, order, blind, ac):
        begun.put_nowait(order.routine[0].name)
        await go_on.wait()
        raise Refusal("Enough.")

    def ask(user, channel, weapon):
        line = f"@{user} /odds target:ac 15 weapon:{weapon} +5 (1d6)"
        return asyncio.create_task(Game(database, channel).attempt(line))

    monkeypatch.setattr(forecasts, "work_out_odds", held)
    asked = [ask("ana", "one", "axe")]
    async with asyncio.timeout(30):
        assert await begun.get() == "axe"
        asked.append(ask(*second, "club"))
        asked.append(ask("cy", "three", "dagger"))
        assert await begun.get() == "dagger"
        await Game(database, "four")("/roll 1d6")
        assert begun.empty()
        go_on.set()
        assert await begun.get() == "club"
    await asyncio.gather(*asked)


async def test_one_user_has_one_export_made_at_a_time(plain, monkeypatch):
    begun, go_on = asyncio.Queue(), asyncio.Event()

    async def held(job):
        begun.put_nowait(1)
        await go_on.wait()
        return job()

    monkeypatch.setattr(overview, "long_job", held)
    callers = [Game(plain.database, channel).player.caller("gm") for channel in ("one", "two")]
    asked = [asyncio.create_task(plain.table.run(callers[0], "encounter export", {}))]
    async with asyncio.timeout(30):
        await begun.get()
        asked.append(asyncio.create_task(plain.table.run(callers[1], "encounter export", {})))
        await plain("/roll 1d6\n/encounter show\n" * 5)
        assert begun.empty()
        go_on.set()
        await asyncio.gather(*asked)
    assert begun.qsize() == 1


async def test_an_import_holds_up_forgetting_but_not_a_rest(plain, tmp_path, monkeypatch):
    begun, go_on, read_files = asyncio.Event(), asyncio.Event(), SheetRequest.read_files

    async def held(*arguments):
        begun.set()
        await go_on.wait()
        await read_files(*arguments)

    (file := tmp_path / "viper.txt").write_text(VIPER.format(number=""), "utf-8")
    monkeypatch.setattr(SheetRequest, "read_files", held)
    asked = [asyncio.create_task(plain(f"@ana /bestiary import file:{file}"))]
    async with asyncio.timeout(10):
        await begun.wait()
        asked.append(asyncio.create_task(plain("@ana /forget what:me confirm:true")))
        await plain("/rest hours:1\n" * 10)
    go_on.set()
    await asyncio.gather(*asked)
    assert await count(plain.database.address.file, "sheets") == 0


async def test_a_full_collection_waits_until_the_last_file_is_done_with(monkeypatch):
    collected = asyncio.Event()
    monkeypatch.setattr(stalls, "COLLECT_EVERY", 0)
    monkeypatch.setattr(gc, "collect", collected.set)
    with stalls.no_full_collection():
        with suppress(Refusal), stalls.no_full_collection():
            raise Refusal("Cut short.")
        collecting = asyncio.create_task(stalls.collect_by_the_clock())
        for _ in range(5):
            await asyncio.sleep(0)
        assert not collected.is_set()
    await asyncio.wait_for(collected.wait(), 30)
    collecting.cancel()
