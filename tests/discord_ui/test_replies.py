"""Who sees a reply, whom it notifies, and what happens when it is slow or goes wrong."""

import asyncio
import re
from dataclasses import replace

import discord
import pytest

from fullround.cogs.help.cog import TOPICS
from fullround.discord_ui.messages import COLOURS, new_message
from fullround.discord_ui.rate_limit import BURST, PER_SECOND, Throttle
from fullround.presentation.reply import Card, File, Reply, Tone
from fullround.table import Table
from tests.discord_ui.server import BRISK, OGRE, text

IMPATIENT = replace(BRISK, defer=0, progress=0.001)


def calls(server, method, ending):
    return [r for r in server.env.http_requests if r.method == method and r.path.endswith(ending)]


@pytest.fixture
async def slow(server, monkeypatch):
    """A table that answers only once the interaction has been deferred."""
    answer = Table._answer

    async def late(*arguments):
        before = len(calls(server, "POST", "/callback"))
        while len(calls(server, "POST", "/callback")) == before:  # noqa: ASYNC110
            await asyncio.sleep(0.001)
        return await answer(*arguments)

    await server.start_fight()
    await server.restart(IMPATIENT)
    monkeypatch.setattr(Table, "_answer", late)
    return server


@pytest.fixture
def muted(server):
    """A channel where the bot may answer commands, but not post."""
    denied = {server.guild.me: discord.PermissionOverwrite(send_messages=False)}
    server.channel = server.guild.create_text_channel("muted", overwrites=denied)
    return server


async def test_a_bare_ac_works_in_a_dm(server):
    user = server.env.create_user("solo")
    line = "longsword +12/+7 (1d8+4/19-20)"
    result = await user.slash("fullattack", target="21", weapon=line, dice="15")
    assert "27" in text(result.response)
    assert "Roll" in text((await user.click(result.response, label="Why?")).response)


async def test_another_server_has_its_own_fight(server):
    await server.start_fight()
    guild = server.env.create_guild("Other")
    gm = guild.add_member(server.env.create_user("other"))
    shown = await gm.slash(guild.create_text_channel("table"), "encounter show")
    assert "Nobody is here yet" in text(shown.response)


async def test_nobody_is_pinged_by_what_users_type(server):
    result = await server.slash(server.ana, "roll", dice=f"d20 @everyone {server.bo.mention}")
    assert "everyone" in text(result.response)
    assert not result.response.content
    assert calls(server, "POST", "/callback")[-1].json["data"]["allowed_mentions"] == {
        "parse": [],
        "users": [],
    }


async def test_options_that_hold_secrets_are_never_behind_a_public_message(server):
    result = await server.slash(server.gm, "encounter add", **OGRE)
    assert all(message.ephemeral for message in (result.response, *result.followups))
    (announcement,) = server.public
    assert announcement.interaction_metadata is None
    assert "17" not in text(announcement)


async def test_a_roll_for_the_gm_is_seen_to_happen_and_shown_only_to_the_gm(server):
    await server.slash(server.gm, "encounter gm")
    result = await server.slash(server.ana, "roll", dice="1d1+776 Stealth", secret="gm")
    notice = server.public[-1]
    assert "rolled in secret" in text(notice)
    assert "777" not in text(notice) + text(result.response)
    assert "777" not in text((await server.tap(server.ana, notice, "Show the GM")).response)
    shown = await server.tap(server.gm, notice, "Show the GM")
    assert shown.ephemeral
    assert "777" in text(shown.response)


async def test_a_secret_that_cannot_be_delivered_never_falls_back_to_the_channel(server):
    server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await server.ana.slash(server.channel, "roll", dice="1d1+776", secret="me")
    (notice,) = server.channel.history(viewer=server.ana)
    assert "rolled in secret" in text(notice)
    assert "777" not in text(notice)


async def test_without_leave_to_post_an_announcement_stays_with_its_secret_options(muted):
    result = await muted.slash(muted.gm, "encounter add", **OGRE)
    assert not muted.public
    assert "Ogre" in text(result.followups[-1])
    assert "only you see it: I need Send Messages" in text(result.followups[-1])


async def test_without_leave_to_post_a_fight_still_runs(muted):
    card = await muted.start_fight()
    assert "can't keep a board here without Send Messages" in text(muted.started.followups[-1])
    picker = (await muted.tap(muted.ana, card, "Attack")).response
    await muted.choose(muted.ana, picker, "Attack whom?", "Ogre")
    assert "**Brakka** → **Ogre**" in text(muted.card)
    await muted.tap(muted.ana, muted.card, "End turn")
    assert "Round 1 · **Ogre**" in text(muted.card)
    assert not calls(muted, "POST", f"{muted.channel.id}/messages")


async def test_a_slow_public_answer_is_deferred_privately_and_then_posted(slow):
    result = await slow.slash(slow.ana, "fullattack", target="Ogre")
    assert result.deferred
    assert result.response is None
    assert "**Brakka** → **Ogre**" in text(slow.card)
    assert len(slow.public) == 2


async def test_a_slow_private_answer_stays_private(slow):
    board = text(slow.board)
    result = await slow.tap(slow.gm, slow.board, "GM view")
    assert calls(slow, "POST", "/callback")[-1].json == {"type": 5, "data": {"flags": 64}}
    assert result.response.ephemeral
    assert "17→8" in text(result.response)
    assert text(slow.board) == board


async def test_a_slow_choice_still_replaces_its_card(slow):
    card = (await slow.slash(slow.ana, "help")).response
    await slow.choose(slow.ana, card, "More help…", "Dice")
    assert "Dice notation" in text(card)


async def test_a_form_that_is_too_late_to_open_becomes_advice(slow):
    result = await slow.slash(slow.gm, "encounter add")
    assert result.modal is None
    assert "Give a stat block or a file" in text(result.response)


async def test_progress_is_shown_and_then_replaced(server, monkeypatch):
    run = Table.run

    async def reporting(table, caller, command, options, progress, _):
        await progress("Played 10 of 20 fights…")
        while not calls(server, "PATCH", "@original"):  # noqa: ASYNC110
            await asyncio.sleep(0.001)
        return await run(table, caller, command, options)

    await server.restart(replace(BRISK, progress=0.001))
    monkeypatch.setattr(Table, "run", reporting)
    result = await server.slash(server.gm, "help")
    assert calls(server, "PATCH", "@original")[0].json["content"] == "Played 10 of 20 fights…"
    assert "Played" not in result.response.content
    assert "A first fight" in text(result.response)


async def test_work_that_outlasts_a_shutdown_is_not_left_thinking(server, monkeypatch):
    stopping = []

    async def endless(*_):
        stopping.append(asyncio.create_task(server.env.bot.handler.close()))
        await asyncio.Event().wait()

    await server.restart(replace(BRISK, shutdown=0))
    monkeypatch.setattr(Table, "run", endless)
    result = await server.slash(server.gm, "simulate")
    assert "restarted before I could finish" in text(result.response)


async def test_an_error_behind_a_button_is_logged_and_answered(server, monkeypatch, caplog):
    card = await server.start_fight()
    monkeypatch.delattr(Table, "press")
    result = await server.tap(server.ana, card, "Attack")
    assert result.ephemeral
    assert "Something went wrong" in text(result.response)
    assert "AttributeError" in caplog.text
    caplog.clear()


async def test_a_file_arrives_with_its_card(server):
    await server.start_fight()
    (file,) = (await server.slash(server.gm, "encounter export")).response.attachments
    assert b"The fight begins" in await file.read()


async def test_a_card_is_sent_without_a_file_that_discord_would_refuse(server, monkeypatch):
    async def exporting(*_):
        return Reply(private=[Card("The record", files=(File("big.md", bytes(26 * 2**20)),))])

    monkeypatch.setattr(Table, "run", exporting)
    card = (await server.slash(server.gm, "encounter export")).response
    assert (text(card), card.attachments) == ("The record\nThe file was too large for Discord.", [])


def test_a_picture_is_shown_in_its_card_with_alt_text():
    card = Card("Odds", files=(File("notes.md", b"x"), File("odds.png", b"x", "A rising curve")))
    crowded = new_message(Card("Odds", files=(*card.files, File("more.png", b"x", "Another"))))
    assert [file.filename for file in crowded["files"]] == ["notes.md", "odds.png"]
    message = new_message(card)
    assert message["embed"].image.url == "attachment://odds.png"
    assert [file.description for file in message["files"]] == [None, "A rising curve"]


def test_each_tone_has_its_own_colour():
    assert len({COLOURS[tone] for tone in Tone.__args__}) == len(Tone.__args__)


def test_the_rate_limit_passes_a_burst_and_then_a_steady_flow():
    throttle = Throttle()
    assert sum(throttle.allows(1, now=0) for _ in range(200)) == BURST >= 30
    assert throttle.allows(2, now=0)
    assert sum(throttle.allows(1, now=3) for _ in range(200)) == 3 * PER_SECOND
    assert sum(throttle.allows(1, now=1_000) for _ in range(200)) == BURST


async def test_too_many_commands_are_refused_privately_and_change_nothing(server, monkeypatch):
    monkeypatch.setattr("fullround.discord_ui.interaction_handler.monotonic", lambda: 0)
    monkeypatch.setattr("fullround.discord_ui.rate_limit.BURST", 2)
    results = [await server.slash(server.gm, "encounter add", **OGRE) for _ in range(3)]
    assert results[-1].ephemeral
    assert "too fast" in text(results[-1].response)
    assert len((await server.encounter()).combatants) == 2


async def test_refusals_and_help_show_to_someone_who_has_embeds_off(server):
    refusal = (await server.slash(server.ana, "next")).response
    assert (refusal.embeds, "No fight is running" in refusal.content) == ([], True)
    for topic in TOPICS:
        page = (await server.slash(server.ana, "help", topic=topic)).response
        assert (page.embeds, TOPICS[topic] in page.content) == ([], True)
    first = (await server.slash(server.ana, "help")).response.content
    assert "Show embeds and preview website links" in first
    assert re.search(r"</encounter end:[0-9]+>", first)


async def test_the_gms_are_listed_by_name(server):
    await server.slash(server.gm, "encounter gm", add=server.ana)
    await server.slash(server.gm, "encounter gm", add=server.bo)
    await server.slash(server.ana, "roll")
    shown = (await server.slash(server.cy, "encounter gm")).response
    assert f"**gm**, **ana** and {server.bo.mention}" in shown.content
    assert not shown.embeds


async def test_a_portrait_is_on_its_owners_cards_unless_they_are_unseen(server):
    address = "https://example.com/ogre.png?size=256"
    await server.start_fight()
    await server.slash(server.gm, "encounter edit", target="Ogre", field="portrait", value=address)
    turn = (await server.slash(server.ana, "next")).response
    attack = (await server.slash(server.gm, "attack", target="Brakka")).response
    assert [card.embeds[0].author.icon_url for card in (turn, attack)] == [address] * 2
    sheet = (await server.slash(server.gm, "encounter show", name="Ogre")).response
    assert sheet.embeds[0].thumbnail.url == address
    await server.slash(server.gm, "encounter reveal", name="Ogre", hide=True)
    seen = len(server.public)
    await server.slash(server.gm, "attack", target="Brakka")
    for _ in range(2):
        await server.slash(server.gm, "next")
    assert [m for m in server.public[seen:] if m.embeds[0].author.icon_url] == []
