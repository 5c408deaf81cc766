"""One damaged row never ends a channel."""

import zlib

import pytest

from fullround.storage import codec
from fullround.storage.database import Database
from tests.storage.raw import HIT, count, hits_taken, sql, with_ogre
from tests.support.game import Game

FIGHT = """
@ana /encounter join name:Pip ac:12 hp:20 at:99 attacks:dagger +9 (1d4)
/encounter start
@ana /attack target:Ogre dice:15 d4=2
/next
/next
/attack by:Pip target:Ogre dice:15 d4=2
"""


async def spoil(url, table, where="1 = 1", body=b"spoilt"):
    literal = f"x'{body.hex()}'" if url.startswith("sqlite") else f"'\\x{body.hex()}'"
    await sql(url, f"UPDATE {table} SET body = {literal} WHERE {where}")


@pytest.fixture
async def game(database):
    """Its last state is at depth 5, after three hits."""
    played = await with_ogre(database)
    await played(f"{HIT}\n" * 3)
    return played


@pytest.mark.parametrize("body", [b"spoilt", b"", zlib.compress(b"{}"), zlib.compress(b"[1")])
async def test_the_table_is_told_once_and_plays_on_from_the_last_good_state(game, url, body):
    await spoil(url, "states", "depth = 5", body)
    assert await game.suggest("targets") == ["Ogre"]
    assert "lost 1 change" in (await game("/damage target:Ogre amount:10")).public
    assert await hits_taken(game) == 12
    assert "damaged" not in (await game("/undo")).text
    assert await hits_taken(game) == 2
    log = (await game("/encounter log")).private
    assert (log.count("(undone)"), log.count("was damaged")) == (2, 1)


@pytest.mark.parametrize(
    "line", ["/undo", "/encounter show", "/attack target:Nobody", "/forget what:me confirm:true"]
)
async def test_any_command_mends_it_and_takes_back_nothing_more(game, url, line):
    await spoil(url, "states", "depth > 3")
    assert "lost 2 changes" in (await game.attempt(line)).public
    assert await hits_taken(game) == 1
    assert "damaged" not in (await game("/roll")).text


async def test_a_missing_state_is_a_damaged_one(game, url):
    await sql(url, "DELETE FROM states WHERE depth = 5")
    assert "lost 1 change" in (await game(HIT)).public
    assert await hits_taken(game) == 3


async def test_with_no_good_state_the_channel_starts_afresh_under_its_gm(game, url):
    await spoil(url, "states")
    assert "start afresh" in (await game("/roll")).public
    assert "Only the GM" in await game.refused("@ana /encounter add name:Imp ac:9 hp:9 hd:1")
    await game("/encounter add name:Imp ac:9 hp:9 hd:1\n/undo")


async def test_undo_stops_at_a_damaged_state_and_says_why(game, url):
    await spoil(url, "states", "depth = 4")
    assert "is damaged" in await game.refused("/undo")
    await game(HIT)
    assert await hits_taken(game) == 4


async def test_a_newer_versions_state_is_never_taken_for_damage(game, url):
    await spoil(url, "states", "depth = 5", codec.packed({"format": 99}))
    assert "newer Fullround" in (await game.player.reply_to(HIT)).private[0].text
    assert await count(url, "states") == 6


@pytest.mark.parametrize("number", range(3, 9))
async def test_a_fight_goes_on_whichever_entry_is_damaged(database, url, number):
    game = await with_ogre(database)
    await game(FIGHT)
    await spoil(url, "entries", f"number = {number}")
    assert "is damaged" in (await game("/encounter log")).private
    await game.attempt("/why")
    await game("/encounter export\n/next\n/next")
    said = await game.attempt("/recap")
    assert said.reply.ok or "no longer have" in said.private
    await game("/rules set voice:off\n/encounter end")
    await game("/undo\n" * 10)
    assert await hits_taken(game) == 0


async def test_a_user_is_forgotten_in_a_damaged_channel(game, url):
    await game("@zelda /roll")
    for table in ("entries", "states"):
        await spoil(url, table, "number = 6" if table == "entries" else "depth = 5", b"zelda")
    async with Database(url) as restarted:
        await Game(restarted, "elsewhere")("@zelda /forget what:me confirm:true")
    rows = [*await sql(url, "SELECT body FROM entries"), *await sql(url, "SELECT body FROM states")]
    assert (b"zelda",) not in rows
    assert "lost 1 change" in (await game(HIT)).public


async def test_a_damaged_sheet_is_named_and_can_be_replaced(game, url):
    await game("/character set name:Pip ac:12 hp:20")
    await spoil(url, "sheets")
    assert "Pip is damaged" in await game.refused("/character export")
    await game("/character import statblock:Pip CR 1 AC 12 hp 20 (2d8)\n/character export")
