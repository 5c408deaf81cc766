import logging

import pytest

from tests.discord_ui.limits import check_request
from tests.discord_ui.server import Server, new_bot


@pytest.fixture
def database(real_database):
    return real_database


@pytest.fixture
def simcord_bot(database):
    return new_bot(database)


@pytest.fixture
async def server(simcord_env, database, caplog):
    """Whatever a test makes the bot send is held to Discord's limits, and no error is logged."""
    simcord_env.settle_timeout = 20
    yield Server(simcord_env, database)
    for request in simcord_env.http_requests:
        check_request(request.json)
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
