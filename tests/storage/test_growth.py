from sqlalchemy import event
from sqlalchemy.engine import Engine

from fullround.storage import codec, journal
from fullround.storage.database import Database
from fullround_rules.model.state import Encounter
from fullround_rules.systems.presets import DEFAULT_RULES
from tests.storage.raw import HIT, count, hits_taken, sql, with_ogre
from tests.support.game import Game


async def test_old_states_and_entries_go_and_undo_reaches_as_far_as_promised(
    database, url, monkeypatch
):
    for name, limit in {"KEPT_ENTRIES": 12, "UNDO_STEPS": 10, "PRUNE_EVERY": 5}.items():
        monkeypatch.setattr(journal, name, limit)
    game, beside = await with_ogre(database), await with_ogre(database, "beside")
    # With the two lines of set-up, this ends just as a pruning is done.
    await game(f"{HIT}\n" * 18)
    here = f"WHERE channel = {game.player.place.channel}"
    assert await count(url, f"states {here}") == 11
    assert await count(url, f"entries {here}") == 12

    monkeypatch.setattr(journal, "KEPT_ENTRIES", 100)
    undos = [await game.player.reply_to("/undo") for _ in range(11)]
    assert [reply.ok for reply in undos] == [True] * 10 + [False]
    assert await hits_taken(game) == 18 - 10
    await beside("/undo\n/undo")
    assert beside.encounter == Encounter(DEFAULT_RULES, next_id=2)


async def test_the_cache_drops_the_channel_used_longest_ago(database, url, monkeypatch):
    games = {name: await with_ogre(database, name) for name in "abc"}
    for amount, game in enumerate(games.values(), 1):
        await game(f"/damage target:Ogre amount:{amount}")
    monkeypatch.setattr(journal, "_CACHED_COMBATANTS", 4)
    decoded, decode = [], codec.decode_encounter
    monkeypatch.setattr(codec, "decode_encounter", lambda b: decoded.append(name) or decode(b))
    async with Database(url) as small:
        for name in "aabacab":
            await hits_taken(Game(small, name))
    assert "".join(decoded) == "abcb"


async def test_no_lookup_walks_the_history(file, monkeypatch):
    def note(connection, cursor, statement, *_):
        if statement.startswith(("SELECT", "UPDATE", "DELETE")):
            statements.add(statement.replace("?", "1"))

    statements = set()
    monkeypatch.setattr(journal, "KEPT_ENTRIES", 5)
    monkeypatch.setattr(journal, "PRUNE_EVERY", 6)
    async with Database(str(file)) as database:
        event.listen(Engine, "before_cursor_execute", note)
        try:
            game = await with_ogre(database)
            await game(f"/encounter start\n/next\n{HIT}\n/undo\n/forget what:me")
        finally:
            event.remove(Engine, "before_cursor_execute", note)
    plans = str([await sql(file, f"EXPLAIN QUERY PLAN {each}") for each in statements])
    for narrowed_by in ("depth=?", "interaction=?", "round<?", "number<?", "user_id=?"):
        assert narrowed_by in plans
    assert "SCAN" not in plans
