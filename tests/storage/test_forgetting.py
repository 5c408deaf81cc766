import json
from dataclasses import replace

import pytest

from fullround.storage.anonymising import Anonymiser
from fullround.storage.database import Database
from fullround.storage.faults import LOCKED, Fault
from fullround.storage.journal import Journal
from fullround.terminal.lines import id_of
from fullround_rules.model.creatures.sheet import Sheet
from tests.storage.formats.contents import contents, spelt_out
from tests.storage.raw import HIT, HP, count, hits_taken, sql, with_ogre
from tests.support.game import Game

FIGHT = """
@zelda /attack target:15 weapon:club +3 (1d6)
/amend mod:1
@zelda /character set name:Pip ac:12 hp:20 level:2
@zelda /encounter join name:Pip at:20 attacks:dagger +9 (1d4)
/encounter gm add:@zelda
@zelda /encounter start
@zelda /attack target:Ogre dice:15 d4=2
@zelda /roll dice:1d20 my diary secret:me
@zelda /next
/next
"""


async def everything(database):
    return json.dumps(spelt_out(await contents(database)))


async def test_nothing_goes_without_confirmation(database):
    game = await with_ogre(database)
    await game(FIGHT)
    before = await everything(database)
    said = await game("@zelda /forget what:me")
    assert "1 saved character, 0 saved foes and 0 prepared" in said.private
    assert "`/forget what:me confirm:true`" in said.private
    assert "/encounter export" in (await game("/forget what:channel")).private
    assert await everything(database) == before


async def test_a_user_is_forgotten_in_every_channel_and_the_fights_go_on(
    database, url, monkeypatch
):
    monkeypatch.setattr("fullround.storage.anonymising.ROWS_AT_ONCE", 3)
    games = [await with_ogre(database, name) for name in ("one", "two")]
    for game in games:
        await game(FIGHT)
    await games[0]("/character set name:Mine ac:12 hp:20")
    recap = (await games[0]("/recap")).text
    traces = (str(id_of("zelda")), '"zelda"', "my diary")
    stored = await everything(database)
    assert all(trace in stored for trace in traces)

    await Game(database, "elsewhere")("@zelda /forget what:me confirm:true")
    stored = await everything(database)
    assert not any(trace in stored for trace in traces)
    assert await sql(url, "SELECT DISTINCT user_id FROM members") == [(id_of("gm"),)]
    assert await sql(url, "SELECT name FROM sheets") == [("Mine",)]
    assert (await games[0]("/recap")).text == recap
    for game in games:
        await game("/encounter log\n/encounter export\n/recap\n/encounter end keep:true")
        assert (game["Pip"].owner, game["Ogre"].hp) == (None, HP - 2)
        await game("/undo\n" * 4)
        assert (game["Pip"].owner, game["Ogre"].hp) == (None, HP)


@pytest.mark.parametrize("cut_short", [False, True])
async def test_triggers_epithets_and_portraits_go_too(database, monkeypatch, cut_short):
    async def locked(*_):
        raise Fault(LOCKED)

    game = await with_ogre(database)
    await game(
        """
        @zelda /character set name:Pip ac:12 hp:20 field:epithet value:the Unsung
        @zelda /encounter join name:Pip at:30 attacks:dagger +9 (1d4)
        @zelda /encounter edit target:Pip field:portrait value:<https://example.com/me.png>
        /encounter edit target:Ogre field:epithet value:the Lumpen
        /encounter start
        @zelda /encounter ready trigger:my landlord knocks
        /encounter ready name:Pip
        /next
        /next
        @zelda /encounter edit target:Pip field:epithet value:the  Tardy
        /attack by:Pip target:Ogre dice:15
        /attack by:Ogre target:Pip weapon:club +9 (1d4) dice:15
        /next
        /next
        /encounter remove name:Pip
        """
    )
    traces = ("Unsung", "Tardy", "me.png", "landlord")
    stored = await everything(database)
    assert all(trace in stored for trace in traces)
    if cut_short:
        with monkeypatch.context() as patch:
            patch.setattr(Anonymiser, "_scrub_entries", locked)
            await game.attempt("@zelda /forget what:me confirm:true")
    await game("@zelda /forget what:me confirm:true")
    stored = await everything(database)
    assert [trace for trace in traces if trace in stored] == []
    assert "Lumpen" in stored
    assert "Pip" in (await game("/recap round:2")).public


async def test_someone_elses_words_stay_even_if_they_are_the_same(database):
    game = await with_ogre(database)
    for user, name, at in (("zelda", "Pip", 30), ("bo", "Kit", 29)):
        await game(f"@{user} /encounter join name:{name} ac:9 hp:9 at:{at}")
        await game(f"@{user} /encounter edit target:{name} field:epithet value:the Bold")
    await game("/encounter start")
    for user in ("zelda", "bo"):
        await game(f"@{user} /encounter ready trigger:the door opens")
    await game("@zelda /forget what:me confirm:true")
    left = [(game[name].readied_action, game[name].sheet.epithet) for name in ("Pip", "Kit")]
    assert left == [("", None), ("the door opens", "the Bold")]


async def test_a_user_who_comes_back_can_be_forgotten_again(database):
    game = await with_ogre(database)
    for _ in range(2):
        await game("@zelda /roll dice:1d6")
        await Game(database, "elsewhere")("@zelda /forget what:me confirm:true")
        assert "zelda" not in await everything(database)


async def test_a_users_direct_messages_go_whole(database):
    table, caller = Game(database).table, Game(database).player.caller
    ogre = {"name": "Ogre", "ac": 10, "hp": 9, "hd": 1}
    assert (await table.run(replace(caller("zelda"), guild=0), "encounter add", ogre)).ok
    await Game(database)("@zelda /forget what:me confirm:true")
    assert "Ogre" not in await everything(database)


async def test_a_deletion_that_is_cut_short_says_so_and_can_be_finished(database, monkeypatch):
    async def locked(*_):
        raise Fault(LOCKED)

    game = await with_ogre(database)
    await game("@zelda /roll dice:1d6")
    with monkeypatch.context() as patch:
        patch.setattr(Anonymiser, "_scrub_entries", locked)
        assert "only part" in await game.refused("@zelda /forget what:me confirm:true")
    await game("@zelda /forget what:me confirm:true")
    assert "zelda" not in await everything(database)


async def test_only_a_gm_or_a_manager_deletes_a_channel(database):
    game = await with_ogre(database)
    assert "Only the GM" in await game.refused("@ana /forget what:channel confirm:true")
    manager = replace(game.player.caller("ana"), manages_channel=True)
    assert (await game.table.run(manager, "forget", {"what": "channel", "confirm": True})).ok
    assert "Ogre" not in await everything(database)


async def test_a_deleted_channel_starts_afresh_and_no_other_is_touched(database, url):
    game, beside = await with_ogre(database), await with_ogre(database, "beside")
    old_fix = (await game(f"{FIGHT}\n{HIT}")).control("Fix")
    said = await game("/forget what:channel confirm:true")
    assert "deleted everything" in said.public
    assert "nothing to undo" in await game.refused("/undo")
    here = f"WHERE channel = {game.player.place.channel}"
    assert [await count(url, f"{table} {here}") for table in ("entries", "states")] == [1, 1]
    assert await count(url, "sheets") == 1

    await game("@ana /encounter add name:Imp ac:10 hp:9 hd:1\n" + "@ana /roll dice:1d6\n" * 12)
    assert "out of date" in (await game.press(old_fix, user="ana")).private
    await beside(HIT)
    assert await hits_taken(beside) == 1


async def test_a_long_record_goes_in_steps_and_none_of_it_is_left(database, url, monkeypatch):
    monkeypatch.setattr("fullround.storage.deletion.STATES_AT_ONCE", 3)
    monkeypatch.setattr("fullround.storage.deletion.ENTRIES_AT_ONCE", 3)
    game, steps, erase_oldest = await with_ogre(database), [], Journal.erase_oldest
    monkeypatch.setattr(Journal, "erase_oldest", lambda self: steps.append(1) or erase_oldest(self))
    await game(f"{HIT}\n" * 12)
    assert "deleted everything" in (await game("/forget what:channel confirm:true")).public
    assert len(steps) > 4
    assert [await count(url, table) for table in ("entries", "states")] == [1, 1]
    assert "Ogre" not in await everything(database)


async def test_a_channels_deletion_that_is_cut_short_is_in_its_log(database, monkeypatch):
    async def locked(_):
        raise Fault(LOCKED)

    monkeypatch.setattr("fullround.storage.deletion.STATES_AT_ONCE", 3)
    game = await with_ogre(database)
    await game(f"{HIT}\n" * 5)
    monkeypatch.setattr(Journal, "clear", locked)
    assert "only part" in await game.refused("/forget what:channel confirm:true")
    assert "began to delete" in (await game("/encounter log")).private


async def test_many_saved_sheets_are_all_forgotten(database, url, monkeypatch):
    monkeypatch.setattr("fullround.storage.saved_sheets.DELETED_AT_ONCE", 4)
    game = Game(database)
    async with database.writing(game.player.place) as journal:
        sheets = [Sheet(f"Orc {n}", 10, 10, 10, 10) for n in range(9)]
        await journal.saved_sheets.save(id_of("zelda"), "bestiary", sheets)
    await game("/character set name:Mine ac:12 hp:20\n@zelda /character set name:Pip ac:12 hp:20")
    await game("@zelda /forget what:me confirm:true")
    assert await sql(url, "SELECT name FROM sheets") == [("Mine",)]


async def test_no_copy_is_left_in_sqlites_files(file):
    def on_disk():
        return b"".join(path.read_bytes() for path in file.parent.iterdir())

    async with Database(str(file)) as database:
        game = Game(database)
        await game("@zelda /character set name:Quillon ac:12 hp:20\n@zelda /roll")
        assert b"Quillon" in on_disk()
        await game("@zelda /forget what:me confirm:true")
        assert b"Quillon" not in on_disk()
