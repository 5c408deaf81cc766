"""A server's data goes when it does, and at no other time."""

import pytest
from sqlalchemy import MetaData, insert, select

from fullround.cogs.privacy.retention import GRACE_DAYS, Retention
from fullround.storage.engines import connected
from fullround.storage.models import Place
from fullround_rules.errors import Refusal
from tests.storage.raw import hits_taken, with_ogre
from tests.storage.test_backups import operate

GONE, KEPT = 700, 800
GRACE = GRACE_DAYS * 86_400
NOT_A_SERVERS = {"alembic_version", "application", "sheets", "library", "library_words"}
"""Any other table must have a `guild` column, which is how its rows get deleted."""


async def servers_tables(connection):
    """From the database itself, so that a table that the code overlooks is still here."""
    found = MetaData()
    await connection.run_sync(found.reflect)
    return [table for name, table in found.tables.items() if name not in NOT_A_SERVERS]


async def rows(database):
    async with connected(database.address) as connection:
        return {
            (table.name, row["guild"], row.get("channel"))
            for table in await servers_tables(connection)
            for row in (await connection.execute(select(table))).mappings()
        }


@pytest.fixture
async def filled(database):
    """A row in every table, for two channels of each of two servers."""
    samples = {int: 1, float: 1.0, bool: True, str: "1", bytes: b"1"}
    async with connected(database.address) as connection:
        for table in await servers_tables(connection):
            sample = {column.name: samples[column.type.python_type] for column in table.c}
            channels = [{"channel": 5}, {"channel": 6}] if "channel" in table.c else [{}]
            if table.name != "removals":
                keys = [{"guild": guild} | each for guild in (GONE, KEPT) for each in channels]
                await connection.execute(insert(table), [sample | key for key in keys])
        await connection.commit()
    return await rows(database)


def at(database, seconds):
    return Retention(database, lambda: seconds)


def only_kept(guild):
    return guild == KEPT


async def test_a_server_goes_from_every_table_once_the_grace_period_is_over(database, filled):
    await at(database, 0).server_left(GONE)
    await at(database, GRACE - 1).server_left(GONE)
    await at(database, GRACE - 1).sweep(only_kept)
    assert await rows(database) > filled
    await at(database, GRACE).sweep(only_kept)
    assert await rows(database) == {row for row in filled if row[1] != GONE}


async def test_a_channel_goes_from_every_table_and_leaves_its_server(database, filled):
    await at(database, 0).channel_deleted(Place(GONE, 5))
    await at(database, GRACE).sweep(lambda _: True)
    assert await rows(database) == {row for row in filled if row[1:] != (GONE, 5)}


async def test_a_removal_while_the_bot_was_off_counts_from_when_it_is_noticed(database, filled):
    await at(database, 9 * GRACE).sweep(only_kept)
    assert await rows(database) > filled
    await at(database, 10 * GRACE).sweep(only_kept)
    assert {row[1] for row in await rows(database)} == {KEPT}


async def test_a_server_that_took_the_bot_back_while_it_was_off_loses_nothing(database, filled):
    await at(database, 0).server_left(GONE)
    await at(database, 9 * GRACE).sweep(lambda _: True)
    assert await rows(database) == filled


async def test_an_outage_or_another_shard_deletes_nothing(database, filled):
    await at(database, 0).server_left(GONE)
    await at(database, 9 * GRACE).sweep(lambda _: None)
    assert await rows(database) == filled | {("removals", GONE, 0)}


async def test_the_terminals_tables_belong_to_no_server(database):
    game = await with_ogre(database)
    for seconds in (0, GRACE):
        await at(database, seconds).sweep(lambda _: False)
    assert await hits_taken(game) == 0


async def test_the_operator_deletes_a_server_at_once(database, filled, url):
    said = await operate("forget", "--server", str(GONE), "--database", url)
    assert "Channels: 2" in said
    assert await rows(database) == {row for row in filled if row[1] != GONE}
    assert await Retention(database).forget_server(GONE) is None


async def test_a_removal_is_logged_once_when_it_is_noted(database, filled, caplog):
    for _ in range(2):
        await at(database, 0).sweep(only_kept)
        await at(database, 0).channel_deleted(Place(KEPT, 5))
    assert [record.getMessage() for record in caplog.records] == [
        "Server 700 has removed the bot, so its data will be deleted in 30 days",
        "Channel 5 of server 800 is gone, so its data will be deleted in 30 days",
    ]


async def test_a_database_serves_one_application_until_it_is_handed_over(database, filled, url):
    for _ in range(2):
        await at(database, 0).claim(11)
    await at(database, 0).server_left(GONE)
    with pytest.raises(Refusal, match=r"application 11.*for 22.*fullround change-application"):
        await at(database, 0).claim(22)
    assert "30 days" in await operate("change-application", "--database", url)
    await at(database, GRACE).claim(22)
    await at(database, GRACE).sweep(lambda _: False)
    assert await rows(database) >= filled
    with pytest.raises(Refusal, match="application 22"):
        await at(database, 0).claim(11)


async def test_an_upgrades_backup_is_deleted_after_the_grace_period(database, tmp_path):
    stem = "test" if database.address.file else "fullround"
    made = tmp_path / f"{stem}-revision-0006-19700101-000000-000000.db"
    others = [tmp_path / f"{name}.db" for name in (f"{stem}-19700101-000000", f"my-{made.stem}")]
    for file in (made, *others):
        file.touch()
    await at(database, GRACE - 1).sweep(only_kept)
    assert made.exists()
    await at(database, GRACE).sweep(only_kept)
    assert [file.exists() for file in (made, *others)] == [False, True, True]
