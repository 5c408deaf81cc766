"""These tests run on PostgreSQL when FULLROUND_TEST_POSTGRES names a server, and else on SQLite.

Its user must be able to create databases. `.ci/with-postgres` starts such a server.
"""

import os
import shutil
import uuid

import pytest
from sqlalchemy import make_url

from fullround.storage.database import Database
from tests.storage.raw import sql

SERVER = os.environ.get("FULLROUND_TEST_POSTGRES")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keeps backups out of the developer's own data folder."""
    monkeypatch.setattr("fullround.storage.address.user_data_path", lambda *_, **__: tmp_path)


@pytest.fixture
async def postgres_url():
    if not SERVER:
        pytest.skip("FULLROUND_TEST_POSTGRES is not set")
    name = f"test_{uuid.uuid4().hex}"
    await sql(SERVER, f"CREATE DATABASE {name}")
    yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    await sql(SERVER, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "test.db"


@pytest.fixture
def url(request, file):
    return request.getfixturevalue("postgres_url") if SERVER else f"sqlite:///{file}"


@pytest.fixture
async def database(url, file, empty_database):
    if not SERVER:
        shutil.copy(empty_database, file)
    async with Database(url) as opened:
        yield opened
