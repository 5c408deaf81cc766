import os
import shutil
import socket
import sqlite3
import sys
from contextlib import closing

import certifi
import pytest
from sqlalchemy import make_url

from fullround.storage.address import locate
from fullround.storage.database import Database
from fullround.storage.faults import cause_of
from fullround_rules.errors import Refusal
from tests.storage.raw import hits_taken, with_ogre
from tests.support.game import Game


async def refusal(url):
    with pytest.raises(Refusal) as raised:
        async with Database(str(url)):
            pass
    return f"{raised.value.reason} {raised.value.example}"


async def test_a_path_and_both_kinds_of_url_name_one_file(file):
    async with Database(str(file)) as database:
        await (await with_ogre(database))("/damage target:Ogre amount:3")
    for url in (f"sqlite:///{file}", f"sqlite+aiosqlite:///{file}"):
        async with Database(url) as database:
            assert await hits_taken(Game(database)) == 3


async def test_a_path_is_not_read_as_a_url(tmp_path):
    file = tmp_path / "100% fights #1 @home.db"
    async with Database(str(file)):
        assert file.exists()


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
def test_a_hosts_postgres_url_gets_the_async_driver(scheme, monkeypatch):
    monkeypatch.setattr("fullround.storage.address.find_spec", lambda _: True)
    address = locate(f"{scheme}://ana:hunter2@127.0.0.1:6000/fights?sslmode=require")
    assert address.url.drivername == "postgresql+asyncpg"
    assert address.url.query == {"ssl": "require"}
    assert str(address) == "PostgreSQL at 127.0.0.1:6000/fights"
    assert "hunter2" not in repr(address)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://ana:hunter2@127.0.0.1/fights", "not mysql"),
        ("postgresql:/ana:hunter2@127.0.0.1/fights", "can't read"),
        ("postgresql://ana:hunter2/fights", "can't read"),
        ("ana:hunter2@127.0.0.1/fights", "can't read"),
        ("host=127.0.0.1 password=hunter2", "can't read"),
        ("postgresql://ana:x@hunter2@127.0.0.1/fights", "%40"),
        ("postgresql://ana:hunter2@127.0.0.1:99999/fights", "port"),
        ("postgresql://ana:hunter2@127.0.0.1/fights?colour=red", "Remove colour from"),
        ("postgresql://ana:hunter2@127.0.0.1/fights?sslrootcert=lost.pem", "sslrootcert names"),
        ("postgresql://ana:hunter2@127.0.0.1/fights?sslmode=very", "sslmode"),
        ("sqlite://fights.db", "three slashes"),
        ("sqlite://", "needs a file"),
        ("sqlite:///:memory:", "needs a file"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, cause):
    with pytest.raises(Refusal, match=cause) as raised:
        locate(url)
    assert "hunter2" not in f"{raised.value.reason} {raised.value.example}"


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("fullround.storage.address.find_spec", lambda _: None)
    with pytest.raises(Refusal, match="postgres extra"):
        locate("postgresql://127.0.0.1/fights")


async def test_a_missing_folder_is_named(tmp_path):
    assert f"{tmp_path / 'gone'} does not exist" in await refusal(tmp_path / "gone" / "a.db")
    assert "is a folder" in await refusal(tmp_path)


async def test_a_file_that_is_no_database_is_left_alone(file):
    file.write_text("Dear diary. " * 50)
    assert "is not a SQLite file" in await refusal(file)
    assert file.read_text() == "Dear diary. " * 50


async def test_another_programs_database_is_left_alone(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    before = file.read_bytes()
    assert "another program" in await refusal(file)
    assert file.read_bytes() == before


async def test_an_unreachable_server_is_named():
    pytest.importorskip("asyncpg")
    # Bound but not listening, so the port is this test's own and refuses connections.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server = f"127.0.0.1:{closed.getsockname()[1]}"
        said = await refusal(f"postgresql://ana:hunter2@{server}/fights")
    assert f"{server}/fights) can't be reached" in said
    assert "hunter2" not in said


async def test_a_missing_certificate_is_named(postgres_url, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert "root certificate" in await refusal(f"{postgres_url}?sslmode=verify-full")


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"password": "hunter2"}, "user name or password"), ({"database": "gone"}, "does not exist")],
)
async def test_a_servers_refusal_is_explained(postgres_url, change, cause):
    wrong = make_url(postgres_url).set(**change)
    said = await refusal(wrong.render_as_string(hide_password=False))
    assert cause in said
    assert wrong.password not in said


def test_a_server_that_insists_on_tls_is_not_said_to_refuse_the_password():
    asyncpg = pytest.importorskip("asyncpg")
    assert "sslmode" in cause_of(asyncpg.InvalidAuthorizationSpecificationError())
    assert "password" in cause_of(asyncpg.InvalidPasswordError())


def test_channel_binding_is_refused_with_the_change_that_works(monkeypatch):
    monkeypatch.setattr("fullround.storage.address.find_spec", lambda _: True)
    url = "postgresql://ana:hunter2@127.0.0.1/fights"
    with pytest.raises(Refusal, match="remove channel_binding=require") as raised:
        locate(f"{url}?sslmode=require&channel_binding=require")
    assert locate(url + raised.value.example).url.query["ssl"] == "verify-full"
    assert locate(f"{url}?channel_binding=prefer").url.query == {}


async def test_a_root_certificate_reaches_the_driver(postgres_url):
    # The test server has no TLS, and only a driver that found the file gets far enough to see so.
    said = await refusal(f"{postgres_url}?sslmode=verify-full&sslrootcert={certifi.where()}")
    assert "rejected SSL" in said


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_only_its_owner_can_read_the_live_database(file):
    for _ in ("new", "made by an earlier version"):
        async with Database(str(file)) as database:
            await Game(database)("/roll")
            modes = {path.name: path.stat().st_mode & 0o777 for path in file.parent.iterdir()}
        assert modes == dict.fromkeys(
            ("test.db", "test.db-wal", "test.db-shm", "test.db-lock"), 0o600
        )
        file.chmod(0o644)


@pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid(), reason="only root can give a file away"
)
async def test_a_lock_that_root_makes_belongs_to_the_databases_owner(file, empty_database):
    os.chown(shutil.copy(empty_database, file), 10_001, 10_001)
    async with Database(str(file)) as database:
        await Game(database)("/roll")
    assert os.stat(f"{file}-lock").st_uid == 10_001
