"""A real `fullround serve` process while Discord misbehaves. Each test has its own channel."""

import asyncio
import contextlib

import discord
import pytest
import pytest_asyncio

from tests.discord_ui.wire import Channel, process_options
from tests.support import fake_payloads as payloads
from tests.support.fake_discord import FakeDiscord, text_of

pytestmark = pytest.mark.asyncio(loop_scope="module")
ELSEWHERE = payloads.snowflake()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def fake(tmp_path_factory):
    options = process_options(tmp_path_factory.mktemp("bot"))
    async with FakeDiscord(ack_seconds=30) as fake, fake.run_bot("fullround", "serve", **options):
        yield fake
    assert not fake.unhandled


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def fights(fake):
    """Started together, so that the pauses after their first boards overlap."""
    channels = [Channel(fake) for _ in range(19)]
    await asyncio.gather(*(channel.start_fight() for channel in channels))
    return channels


@pytest.fixture
def table(fights):
    return fights.pop()


async def test_a_replayed_interaction_applies_once_and_is_answered_once(fake, table):
    sent = table.prepare_attack()
    await fake.dispatch("INTERACTION_CREATE", sent.payload)
    await fake.deliver(sent)
    await fake.dispatch("INTERACTION_CREATE", sent.payload)
    assert await table.attacks_applied() == 1
    assert len(fake.asked(f"POST */{sent.payload['id']}/*")) == 1


async def test_two_taps_at_the_same_instant_end_one_turn(fake, table):
    next_turn = table.board["components"][0]["components"][0]["custom_id"]
    taps = await asyncio.gather(*(fake.click(table.board, next_turn, table.gm) for _ in range(2)))
    assert sorted("already ended" in tap.text for tap in taps) == [False, True]


async def test_a_command_sent_during_a_reconnect_is_answered_after_the_resume(fake, table):
    await fake.request_reconnect()
    assert "Brakka" in (await table.attack()).text
    assert (fake.gateway.resumes, len(fake.gateway.identifies)) == (1, 1)


@pytest.mark.parametrize("status", [429, 500])
async def test_a_reply_that_fails_once_is_sent_again(fake, table, status):
    sent = table.prepare_attack()
    fake.fail_next(f"POST */{sent.payload['id']}/*", status, retry_after=0.01)
    await fake.deliver(sent)
    assert await table.attacks_applied() == len(table.said("pin")) == 1


async def test_the_result_of_an_expired_interaction_reaches_the_channel(fake, table):
    sent = table.prepare_attack()
    sent.reply.cancel()
    await fake.dispatch("INTERACTION_CREATE", sent.payload)
    (card,) = await fake.until(lambda: table.said("it counted"))
    assert "Brakka" in text_of(card)
    assert await table.attacks_applied() == 1


async def test_a_later_turn_waits_for_an_earlier_ones_card(fake, table):
    first = fake.prepare(2, payloads.command("next", {}), channel_id=table.id, user_id=table.gm)
    callback = f"POST */{first.payload['id']}/*"
    with fake.holding(callback):
        sending = asyncio.create_task(fake.deliver(first))
        await fake.until(lambda: fake.asked(callback))
        assert (await table.slash("next")).type == 5
    await sending
    await fake.until(lambda: table.said("Round 2 · **Brakka**"))
    await fake.until(lambda: len(table.said("Your turn")) == 1)
    assert int(table.said("Your turn")[0]["id"]) > int(table.said("Ogre: turn over")[0]["id"])


async def test_an_undo_that_overtakes_a_stuck_card_still_takes_it_away(fake, table):
    sent = table.prepare_attack()
    callback = f"POST */{sent.payload['id']}/*"
    with fake.holding(callback):
        attack = asyncio.create_task(fake.deliver(sent))
        await fake.until(lambda: fake.asked(callback))
        await table.slash("undo")
        await fake.until(lambda: table.said("took back"))
    await attack
    await fake.until(lambda: not table.said("🎲"))


async def test_a_stuck_board_edit_delays_no_reply(fake, table):
    edit = f"PATCH */{table.board['id']}"
    with fake.holding(edit):
        await table.attack()
        await fake.until(lambda: fake.asked(edit))
        for _ in range(5):
            await table.attack()
    await fake.until(lambda: table.hp_on_board() == Channel.HP - 6)
    assert len(fake.asked(edit)) == 2


async def test_a_board_deleted_with_no_event_is_posted_again(fake, table):
    del fake.messages[table.board["id"]]
    await table.attack()
    await fake.until(lambda: table.board and table.board["pinned"])
    assert table.hp_on_board() == Channel.HP - 1


async def test_a_board_that_would_wait_long_for_an_edit_is_replaced(fake, table):
    old = table.board["id"]
    for _ in range(2):
        fake.fail_next(f"PATCH */{old}", 429, 30046, retry_after=600)
    await table.attack()
    await fake.until(lambda: old not in fake.messages)
    assert table.hp_on_board() == Channel.HP - 1


async def test_a_board_purged_with_other_messages_is_posted_again(fake, table):
    ids = [fake.messages.pop(table.board["id"])["id"], payloads.snowflake()]
    event = {"ids": ids, "channel_id": table.id, "guild_id": payloads.GUILD_ID}
    await fake.dispatch("MESSAGE_DELETE_BULK", event)
    assert (await fake.until(lambda: table.board))["id"] not in ids


async def test_a_deleted_channel_harms_no_other(fake, table, fights):
    edit = f"PATCH */{table.board['id']}"
    fake.fail_next(edit, 404, 10003)
    await table.attack()
    await fake.until(lambda: fake.asked(edit))
    other = fights.pop()
    await other.attack()
    await fake.until(lambda: other.hp_on_board() == Channel.HP - 1)
    posts = fake.asked(f"POST /api/v10/channels/{table.id}/messages")
    assert not any("### Round" in text_of(post) for post in posts)


async def test_an_archived_thread_is_left_alone_until_it_is_used_again(fake, table):
    fake.threads[table.id] = payloads.CHANNEL_ID
    board = table.board["id"]
    fake.fail_next(f"PATCH */{board}", 400, 50083)
    await table.attack()
    await fake.until(lambda: fake.asked(f"PATCH */{board}"))
    await table.attack()
    await fake.until(lambda: table.hp_on_board() == Channel.HP - 2)
    assert [message["id"] for message in table.said("### Round")] == [board]


async def test_where_posts_are_forbidden_cards_are_follow_ups_and_the_cure_is_told_once(
    fake, table
):
    post = f"POST */channels/{table.id}/messages"
    fake.threads[table.id], before = payloads.CHANNEL_ID, len(fake.asked(post))
    fake.fail_next(post, 403, 50001)
    await table.slash("encounter add", name="Wolf", ac=14, hp=13)
    await fake.until(lambda: table.said("Wolf"))
    await table.slash("roll", secret="gm")
    (notice,) = await fake.until(lambda: table.said("rolled in secret"))
    assert notice["components"][0]["components"][0]["label"] == "Show the GM"
    await table.attack()
    told = [m for m in fake.messages.values() if "Mention me in this thread" in text_of(m)]
    assert [message["flags"] for message in told] == [payloads.EPHEMERAL]
    assert len(fake.asked(post)) == before + 1

    old = table.board["id"]
    await table.slash("encounter show", repost=True)
    await fake.until(lambda: table.board and table.board["id"] != old)


async def test_boards_that_are_kept_waiting_hold_up_no_other(fake):
    *stuck, free = channels = [Channel(fake) for _ in range(10)]
    await asyncio.gather(*(channel.start_fight() for channel in channels))
    edits = [f"PATCH */{channel.board['id']}" for channel in stuck]
    with contextlib.ExitStack() as holds:
        for channel, edit in zip(stuck, edits, strict=True):
            holds.enter_context(fake.holding(edit))
            await channel.attack()
        await fake.until(lambda: all(map(fake.asked, edits)))
        await free.attack()
        assert await fake.until(lambda: free.hp_on_board() == Channel.HP - 1)


async def anywhere(fake, command, **options):
    """From a server that has not added the bot, by someone who has it as their own app."""
    sent = fake.prepare(2, payloads.command(command, options), channel_id=ELSEWHERE)
    sent.payload["authorizing_integration_owners"] = {"1": payloads.USER_ID}
    return await fake.deliver(sent)


async def test_a_users_own_app_rolls_anywhere_and_says_what_needs_a_table(fake):
    assert "rolls" in (await anywhere(fake, "roll")).text
    assert "A first fight" in (await anywhere(fake, "help")).text
    line = "sword +12 (1d8)"
    assert "27" in (await anywhere(fake, "attack", target="21", weapon=line, dice="15")).text
    await anywhere(fake, "character set", name="Pip", bab=8, hp=9, field="attacks", value=line)
    attack = await anywhere(fake, "fullattack", target="21", using="power attack", dice="15")
    assert "**Pip**" in attack.text
    assert "**24**" in attack.text
    assert [button["label"] for button in attack.message["components"][0]["components"]] == ["Why?"]
    assert "**26**" in (await anywhere(fake, "amend", mod=2)).text
    for command, options in (("encounter start", {}), ("attack", {"target": "Ogre"})):
        refusal = await anywhere(fake, command, **options)
        assert refusal.ephemeral
        assert "needs a table" in refusal.text
    await anywhere(fake, "roll", secret="me")
    await fake.until(lambda: fake.asked("POST */webhooks/*"))
    assert not fake.asked(f"* */channels/{ELSEWHERE}/*")


async def test_a_bystander_who_taps_a_users_own_app_is_at_no_table(fake):
    card = (await anywhere(fake, "help")).message
    data = {"component_type": 2, "custom_id": "tap:setup:join"}
    card["components"] = [{"type": 1, "components": [{"type": 2, "style": 2, **data}]}]
    stranger, outside = payloads.snowflake(), payloads.snowflake()
    sent = fake.prepare(3, data, user_id=stranger, guild_id=outside, message=card)
    sent.payload["authorizing_integration_owners"] = {"1": payloads.USER_ID}
    assert "needs a table" in (await fake.deliver(sent)).text


async def test_a_file_is_never_uploaded_inside_the_first_response(fake, table):
    first = await table.slash("encounter export")
    assert (first.type, first.ephemeral) == (5, True)
    await fake.until(lambda: "This channel's record" in first.text)


async def test_a_file_that_does_not_arrive_is_mentioned(fake, table):
    sent = fake.prepare(2, payloads.command("encounter export", {}), channel_id=table.id)
    fake.fail_next(f"PATCH */{sent.payload['token']}/messages/@original", 413, 40005)
    first = await fake.deliver(sent)
    await fake.until(lambda: "Its files did not reach Discord" in first.text)


async def test_a_missing_permission_is_named(fake, table, monkeypatch):
    allowed = discord.Permissions(view_channel=True, send_messages=True)
    monkeypatch.setattr(fake, "permissions", allowed.value)
    assert "Brakka" in (await table.attack()).text
    warnings = await fake.until(
        lambda: [m for m in fake.messages.values() if "without Embed Links" in text_of(m)]
    )
    assert [warning["flags"] for warning in warnings] == [payloads.EPHEMERAL]


async def test_a_command_that_no_longer_exists_is_answered(fake):
    reply = await fake.slash("retired")
    assert reply.ephemeral
    assert "has changed" in reply.text
