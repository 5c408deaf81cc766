import asyncio
from collections import defaultdict

import pytest

from fullround.storage import cache, journal, queries
from fullround.storage.database import Database
from fullround.storage.models import Place
from fullround_rules.model.state import Encounter
from tests.storage.raw import HIT, count, hits_taken, sql, with_ogre


async def test_old_states_and_entries_go_and_undo_reaches_as_far_as_promised(
    database, url, monkeypatch
):
    monkeypatch.setattr(journal, "KEPT_ENTRIES", 280)
    game, beside = await with_ogre(database), await with_ogre(database, "beside")
    # With the two lines of set-up, this ends just as a pruning is done.
    await asyncio.gather(*(game.player.reply_to(HIT) for _ in range(323)))
    here = f"WHERE channel = {game.player.place.channel}"
    assert await count(url, f"states {here}") == journal.UNDO_STEPS + 1
    assert await count(url, f"entries {here}") == 280

    monkeypatch.undo()
    undos = await asyncio.gather(*(game.player.reply_to("/undo") for _ in range(251)))
    assert [reply.ok for reply in undos] == [True] * 250 + [False]
    assert await hits_taken(game) == 323 - 250
    await beside("/undo\n/undo")
    assert beside.encounter == Encounter(next_id=2)


def test_the_cache_drops_the_channel_used_longest_ago(monkeypatch):
    monkeypatch.setattr(cache, "_MOST_COMBATANTS", 2)
    held, (a, b, c) = cache.StateCache(), (Place(1, channel) for channel in range(3))
    for place in (a, a, b):
        held.put(place, cache.Cached(1, Encounter()))
    held.get(a)
    held.put(c, cache.Cached(1, Encounter()))
    assert [bool(held.get(place)) for place in (a, b, c)] == [True, False, True]


@pytest.mark.parametrize(
    ("query", "narrowed_by"),
    [
        (queries.CHANNEL, "depth=?"),
        (queries.APPLIED, "interaction=?"),
        (queries.ROUNDS, "round<?"),
        (queries.DROP_ENTRIES, "number<?"),
        (queries.PLACES_IN_ANY_SERVER, "user_id=?"),
    ],
)
async def test_a_lookup_never_walks_the_history(file, query, narrowed_by):
    values = defaultdict(int)
    async with Database(str(file)) as database:
        statement, _ = query.bound(database._readers.dialect, values)
    plan = str(await sql(file, f"EXPLAIN QUERY PLAN {statement.replace('?', '1')}"))
    assert narrowed_by in plan
    assert "SCAN" not in plan
