"""A stalled turn's reminder. The table's clock is set by hand."""

import pytest

from tests.discord_ui.server import BRISK, buttons

HOUR = 3_600


@pytest.fixture
async def at_hour(server):
    """Restarts the bot at that hour, lets it look twice, and returns every reminder so far."""

    async def wait(hour):
        await server.restart(clock=lambda: hour * HOUR)
        for _ in range(2):
            await server.env.advance_time(BRISK.reminders)
        return [m for m in server.public if "Still your turn" in m.content]

    await wait(0)
    await server.start_fight()
    await server.slash(server.gm, "rules set", remind_hours=12)
    return wait


async def test_whoever_is_up_is_reminded_once_across_restarts(server, at_hour):
    assert not await at_hour(11)
    (reminder,) = await at_hour(12)
    assert reminder.content == f"{server.ana.mention} ⏰ Still your turn, after 12 hours"
    assert len(server.public) == 2
    assert [each.id for each in await at_hour(99)] == [reminder.id]
    await server.tap(server.ana, reminder, "End turn")
    assert "GM view" in buttons(server.card)
    assert (await at_hour(111))[0].content.startswith(server.gm.mention)


async def test_acting_starts_the_wait_again_and_others_chatter_does_not(server, at_hour):
    await at_hour(10)
    await server.slash(server.ana, "attack", target="Ogre")
    assert not await at_hour(21)
    await server.slash(server.bo, "roll")
    await server.slash(server.gm, "damage", target="Ogre", amount="1")
    assert len(await at_hour(22)) == 1


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("rules set", {"remind_hours": 0}),
        ("undo", {}),
        ("encounter end", {}),
        ("forget", {"what": "channel", "confirm": True}),
    ],
)
async def test_nobody_is_reminded_once_it_no_longer_applies(server, at_hour, command, options):
    await server.slash(server.gm, command, **options)
    assert not await at_hour(99)


async def test_a_reminder_that_meets_an_outage_is_sent_later(server, at_hour):
    server.env.inject_error("POST", "/channels/*/messages", status=503)
    assert not await at_hour(12)
    assert len(await at_hour(13)) == 1
