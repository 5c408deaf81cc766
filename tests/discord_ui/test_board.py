"""The pinned board."""

import re
from dataclasses import replace

import discord
import pytest

from fullround.discord_ui.boards import MAX_DELETIONS
from tests.discord_ui.server import BRAKKA, BRISK, OGRE, private, text


def edits(server, message):
    requests = server.env.http_requests
    return [r for r in requests if r.method == "PATCH" and r.path.endswith(str(message.id))]


def pinned(server):
    return [message.id for message in server.channel.pinned_messages()]


async def test_changes_in_quick_succession_share_one_edit(server):
    await server.start_fight()
    await server.restart(replace(BRISK, board=60))
    for _ in range(4):
        await server.slash(server.gm, "next")
    assert len(edits(server, server.board)) == 1
    await server.env.advance_time(60)
    assert len(edits(server, server.board)) == 2
    assert "Round 3 · Brakka" in text(server.board)


async def test_a_change_that_players_cannot_see_does_not_touch_the_board(server):
    await server.start_fight()
    await server.slash(server.gm, "encounter add", **OGRE | {"name": "Lurker", "unseen": True})
    assert not edits(server, server.board)


async def test_a_buried_board_is_reposted_and_the_old_one_deleted(server):
    await server.start_fight()
    old = server.board
    await server.slash(server.ana, "encounter show", repost=True)
    assert pinned(server) == [server.board.id] != [old.id]


async def test_a_deleted_board_comes_back_at_once_even_after_a_restart(server):
    moderator = moderator_of(server)
    card = await server.start_fight()
    old = server.board
    await server.restart()
    await moderator.delete(card)
    assert server.board.id == old.id
    await moderator.delete(old)
    assert pinned(server) == [server.board.id] != [old.id]


async def test_a_board_too_old_to_edit_is_replaced(server):
    await server.start_fight()
    old = server.board
    server.env.inject_error("PATCH", f"*/{old.id}", status=429, code=30046, times=None)
    await server.slash(server.ana, "next")
    assert pinned(server) == [server.board.id] != [old.id]
    assert "Round 1 · Ogre" in text(server.board)


async def test_the_board_retires_with_the_fight_and_returns_if_that_is_undone(server):
    await server.start_fight()
    await server.slash(server.gm, "encounter end")
    assert (server.boards, pinned(server)) == ([], [])
    await server.slash(server.gm, "undo")
    assert pinned(server) == [server.board.id]
    assert "Round 1 · Brakka" in text(server.board)


async def test_forgetting_the_channel_retires_its_board(server):
    await server.start_fight()
    await server.restart()
    await server.slash(server.gm, "forget", what="channel", confirm=True)
    assert (server.boards, pinned(server)) == ([], [])


async def test_the_board_works_without_the_pin_permission(server):
    denial = discord.PermissionOverwrite(manage_messages=False, pin_messages=False)
    server.channel = server.guild.create_text_channel("bare", overwrites={server.guild.me: denial})
    await server.start_fight()
    await server.tap(server.ana, server.board, "Next turn")
    assert "Round 1 · Ogre" in text(server.board)
    assert not pinned(server)


async def test_a_thread_has_its_parents_gm_and_its_own_fight_and_board(server):
    await server.start_fight()
    parent, board = server.channel, text(server.board)
    await server.env.bot.get_channel(parent.id).create_thread(
        name="crypt", type=discord.ChannelType.public_thread
    )
    await server.env.settle()
    (server.channel,) = parent.threads
    assert "Only the GM" in text((await server.slash(server.bo, "encounter add", **OGRE)).response)
    await server.start_fight()
    await server.tap(server.ana, server.board, "Next turn")
    assert "Round 1 · Ogre" in text(server.board)
    assert pinned(server) == [server.board.id]
    server.channel = parent
    assert text(server.board) == board


async def test_a_refused_tap_brings_a_board_that_fell_behind_up_to_date(server):
    await server.start_fight()
    server.env.inject_error("PATCH", f"*/{server.board.id}")
    await server.slash(server.ana, "next")
    assert "Round 1 · Brakka" in text(server.board)
    await server.tap(server.gm, server.board, "Next turn")
    assert "Round 1 · Ogre" in text(server.board)


def moderator_of(server):
    role = server.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    return server.guild.add_member(server.env.create_user("mod"), roles=[role])


async def test_a_board_that_keeps_being_deleted_waits_for_the_next_command(server):
    cleaner = moderator_of(server)
    await server.start_fight()
    for _ in range(MAX_DELETIONS):
        await cleaner.delete(server.board)
    assert not server.boards
    await server.slash(server.gm, "next")
    assert "Round 1 · Ogre" in text(server.board)


async def test_a_board_that_a_crash_left_behind_catches_up_at_the_next_start(server, monkeypatch):
    await server.start_fight()
    server.env.inject_error("PATCH", f"*/{server.board.id}")
    await server.slash(server.ana, "next")
    monkeypatch.setattr(discord.utils, "utcnow", lambda: server.board.created_at)
    await server.restart()
    server.env.bot.dispatch("shard_ready", 0)
    await server.env.settle()
    assert "Round 1 · Ogre" in text(server.board)


async def test_an_old_board_is_edited_half_as_often(server):
    await server.start_fight()
    await server.env.advance_time(2 * 3_600)
    await server.restart(replace(BRISK, board=60))
    for _ in range(2):
        await server.slash(server.gm, "next")
    await server.env.advance_time(60)
    assert len(edits(server, server.board)) == 1
    await server.env.advance_time(60)
    assert len(edits(server, server.board)) == 2


async def test_a_channel_that_discord_closes_is_explained_once_and_play_goes_on(server):
    await server.slash(server.gm, "encounter add", **OGRE)
    await server.slash(server.ana, "encounter join", **BRAKKA)
    server.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    results = [await server.slash(server.gm, "encounter start")]
    for _ in range(2):
        results.append(await server.tap(server.gm, server.card, "End turn"))
    told = [text(m) for result in results for m in result.followups if m.ephemeral]
    assert ["won't let me post here" in each for each in told] == [True]
    shown = await server.tap(server.ana, server.card, "Board")
    assert "Round 2 · Brakka" in text(private(shown))


async def test_a_board_gives_way_to_waiting_commands_but_not_for_ever(server, monkeypatch):
    await server.start_fight()
    monkeypatch.setattr("fullround.discord_ui.interaction_handler._BUSY", 0)
    # simcord waits out in real time any pause that is shorter than its settle_timeout.
    slow = replace(BRISK, board=6_000)
    await server.restart(slow)
    await server.slash(server.gm, "next")
    assert not edits(server, server.board)
    for _ in range(11):
        await server.env.advance_time(slow.between_boards)
    assert len(edits(server, server.board)) == 1


async def test_without_attach_files_a_story_is_posted_as_text_and_the_board_retires(server):
    denial = discord.PermissionOverwrite(attach_files=False)
    server.channel = server.guild.create_text_channel("bare", overwrites={server.guild.me: denial})
    await server.start_fight()
    await server.slash(server.ana, "fullattack", target="Ogre")
    ended = await server.slash(server.gm, "encounter end")
    (story,) = [message for message in server.public if "The story of the fight" in text(message)]
    assert "I need the Attach Files permission" in text(story)
    assert not any("won't let me post" in text(message) for message in ended.followups)
    assert (server.boards, pinned(server)) == ([], [])


@pytest.mark.parametrize("code", [50007, 50278])
async def test_refused_direct_messages_are_explained_once_and_not_tried_again(server, code):
    user = server.env.create_user("solo")
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=code, times=None)
    added = await user.slash("encounter add", **OGRE)
    started = await user.slash("encounter start")
    told = [text(message) for message in (*added.followups, *started.followups)]
    assert sum("allow direct messages" in each for each in told) == 1
    posts = [r for r in server.env.http_requests if re.fullmatch(r"/channels/\d+/messages", r.path)]
    assert len(posts) == 1


async def test_the_members_of_a_private_thread_can_run_a_fight_without_the_parents_gm(server):
    await server.slash(server.gm, "encounter gm", add=server.cy)
    parent = server.channel
    for name in ("theirs", "the GM's"):
        await server.env.bot.get_channel(parent.id).create_thread(name=name)
    await server.env.settle()
    server.channel, the_gms = parent.threads
    for thread, users in (
        (server.channel, (server.ana, server.bo)),
        (the_gms, (server.gm, server.bo)),
    ):
        for user in users:
            await server.env.bot.get_channel(thread.id).add_user(discord.Object(user.id))
    await server.slash(server.ana, "encounter join", **BRAKKA)
    await server.slash(server.bo, "encounter add", **OGRE)
    await server.slash(server.bo, "encounter start")
    assert (await server.encounter()).round == 1
    server.channel = the_gms
    await server.slash(server.bo, "roll")
    await server.slash(server.gm, "encounter add", **OGRE)
    assert "Only the GM" in text((await server.slash(server.bo, "encounter add", **OGRE)).response)
