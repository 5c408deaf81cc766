import asyncio
import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

import fullround_migrations
from fullround.storage import revisions, schema
from fullround.storage.database import Database
from fullround.storage.engines import connected
from fullround_rules.errors import Refusal
from tests.storage.raw import HIT, count, hits_taken, sql, with_ogre
from tests.support.game import Game

SCRIPTS = Path(fullround_migrations.__file__).parent
NEXT = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{last}"

def upgrade():
    op.create_table("bards", sa.Column("name", sa.Text))
    op.execute("DELETE FROM entries")
    {then}
"""


@pytest.fixture
async def old(url):
    async with Database(url) as database:
        await (await with_ogre(database))(HIT)
    return url


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Makes this version into the next one, with one more migration."""

    def next_version(then):
        scripts = shutil.copytree(SCRIPTS, tmp_path / "scripts")
        (scripts / "versions/next.py").write_text(NEXT.format(last=schema.REVISION, then=then))
        monkeypatch.setattr(revisions, "SCRIPTS", str(scripts))
        monkeypatch.setattr(schema, "REVISION", "9000")

    return next_version


async def test_the_migrations_build_the_tables_that_the_code_expects(database):
    def differences(connection):
        keys = {
            name: inspect(connection).get_pk_constraint(name)["constrained_columns"]
            for name in schema.metadata.tables
        }
        return keys, compare_metadata(MigrationContext.configure(connection), schema.metadata)

    async with connected(database.address) as connection:
        keys, found = await connection.run_sync(differences)
    assert found == []
    assert keys == {t.name: t.primary_key.columns.keys() for t in schema.metadata.sorted_tables}
    assert ScriptDirectory(str(SCRIPTS)).get_heads() == [schema.REVISION]


async def test_a_migration_backs_up_once_however_many_start(old, release, tmp_path, monkeypatch):
    release("pass")

    async def start():
        async with Database(old) as database:
            return await hits_taken(Game(database))

    assert await asyncio.gather(start(), start()) == [1, 1]
    assert (await count(old, "bards"), await count(old, "entries")) == (0, 0)
    [backup] = tmp_path.glob("*-revision-*.db")
    monkeypatch.undo()
    async with Database(str(backup)) as database:
        assert await hits_taken(Game(database)) == 1
    assert await count(backup, "entries") == 3


async def test_a_migration_that_fails_leaves_nothing_of_itself(old, release):
    last = schema.REVISION
    release("op.execute('SELECT * FROM nowhere')")
    with pytest.raises(Refusal, match="as it was"):
        await Database(old).__aenter__()
    assert await sql(old, "SELECT * FROM alembic_version") == [(last,)]
    assert await count(old, "entries") == 3
    async with connected(Database(old).address) as connection:
        assert not await connection.run_sync(lambda c: inspect(c).has_table("bards"))


async def test_no_backup_means_no_migration(old, release, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    release("pass")
    monkeypatch.setattr("fullround.storage.backups.os.replace", full)
    with pytest.raises(Refusal, match="No space left"):
        await Database(old).__aenter__()
    assert await count(old, "entries") == 3


async def test_a_newer_database_is_refused_untouched(old, tmp_path):
    await sql(old, "UPDATE alembic_version SET version_num = '9000'")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(Refusal, match="newer Fullround"):
        await Database(old).__aenter__()
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert await sql(old, "SELECT * FROM alembic_version") == [("9000",)]
