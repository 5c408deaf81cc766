"""How few messages and buttons a fight leaves, and that none of it can lose a result."""

import re
from collections import Counter

import pytest

from fullround.core.request import Caller
from fullround.discord_ui.posts import BURIED_UNDER
from fullround.table import Table
from tests.discord_ui.evening import FIGHTER, TROLL, Evening
from tests.discord_ui.server import OGRE, buttons, private, text


def sent(server):
    """Every public message that the bot has made, even one that it has since deleted."""
    bodies = []
    for request in server.env.http_requests:
        body = request.json or {}
        if request.method == "POST" and body.get("type", 4) == 4:
            bodies.append(body.get("data", body))
    return [body for body in bodies if body.get("embeds") and not body.get("flags", 0) & 64]


def pinged(server):
    return Counter(int(u) for body in sent(server) for u in body["allowed_mentions"]["users"])


async def test_a_whole_evening_by_taps_is_quiet(server):
    rounds = {}

    async def watch(name, user, _):
        live = [label for m in server.channel.history(viewer=user) for label in buttons(m)]
        assert len(live) <= 20, ", ".join(live)
        encounter = await server.encounter()
        if name == "turn" and encounter.round not in rounds:
            order = "".join("f" if c.foe else "p" for c in encounter.combatants)
            rounds[encounter.round] = len(sent(server)), len(re.findall("p|f+", order)) + 1

    evening = Evening(server, watch)
    await evening.set_up()
    assert len(sent(server)) == 2
    await evening.fight()
    await evening.finish()

    assert len(rounds) > 2
    for number in list(rounds)[:-1]:
        (before, most), (after, _) = rounds[number], rounds[number + 1]
        assert after - before <= most
    assert all(c.threshold == c.max_threshold for c in (await server.encounter()).combatants)
    assert {label for m in server.public[:-1] for label in buttons(m)} == {"Describe the blow"}
    for user in (server.gm, *evening.players.values()):
        left = [m for m in server.channel.history(viewer=user) if m.flags.ephemeral]
        assert not [m for m in left if "Done" in text(m) or "Choosing a target" in text(m)]


async def test_a_first_full_attack_is_at_most_ten_taps_and_forms_from_the_welcome(server):
    gm, ana, steps = server.gm, server.ana, []

    async def step(doing):
        steps.append(await doing)
        return steps[-1]

    await gm.send(server.channel, f"hello {server.env.bot.user.mention}")
    await step(server.tap(gm, server.channel.history()[-1], "Set up a fight"))
    form = await step(server.tap(gm, server.card, "Add foes"))
    await step(gm.submit_modal(form, {"text": TROLL.replace("Init +2", "Init +99")}))
    ways = private(await step(server.tap(ana, server.card, "Join")))
    await step(ana.submit_modal(await step(server.tap(ana, ways, "Type my")), FIGHTER))
    await step(server.tap(gm, server.card, "Start the fight"))
    await step(server.tap(gm, server.card, "End turn"))
    panel = private(await step(server.tap(ana, server.card, "Attack")))
    await step(server.tap(ana, panel, "⚔️ Troll"))
    assert "**Brakka** → **Troll**" in text(server.card)
    assert len(steps) == 10


async def test_the_welcome_comes_once_for_a_mention_and_not_for_chat(server):
    for words in ("hello", *[f"{server.env.bot.user.mention} hello?"] * 2):
        await server.ana.send(server.channel, words)
    assert sum(message.author.bot for message in server.channel.history()) == 1


async def test_joining_a_server_brings_one_welcome(server):
    bot = server.env.bot
    before = len(server.channel.history())
    bot.dispatch("guild_join", bot.get_guild(server.guild.id))
    await server.env.settle()
    (welcome,) = server.channel.history()[before:]
    assert buttons(welcome) == ["Set up a fight"]


async def test_the_first_turn_is_below_the_board_and_no_pin_notice_stays(server):
    card = await server.start_fight()
    assert [m.id for m in server.channel.history() if not m.flags.ephemeral] == [
        server.board.id,
        card.id,
    ]


async def test_a_run_of_foes_shares_one_message_and_one_mention(server):
    for name, at in (("Wolf", 4), ("Rat", 3)):
        await server.slash(server.gm, "encounter add", **OGRE | {"name": name, "at": at})
    await server.tap(server.ana, await server.start_fight(), "End turn")
    run = server.card
    for _ in range(3):
        await server.tap(server.gm, private(await server.tap(server.gm, run, "Attack")), "⚔️")
        await server.tap(server.gm, server.now(run), "End turn")
        run = server.now(run)
    assert re.findall(r"\*\*(\w+)\*\* →", text(run)) == ["Ogre", "Wolf", "Rat"]
    assert (buttons(run), run.content) == (["Fix", "Why?"], "")
    assert pinged(server) == {server.gm.id: 1, server.ana.id: 2}


async def test_a_full_message_of_foes_goes_on_in_another(server, monkeypatch):
    monkeypatch.setattr("fullround.discord_ui.rate_limit.BURST", 200)
    await server.slash(server.gm, "encounter add", **OGRE | {"name": "Orc", "count": 40, "at": 9})
    await server.tap(server.ana, await server.start_fight(), "End turn")
    for _ in range(40):
        await server.slash(server.gm, "attack", target="Brakka")
        await server.tap(server.gm, server.card, "End turn")
    assert sum(text(message).count("** → **Brakka**") for message in server.public) == 40
    assert len(server.public) <= 5
    assert pinged(server)[server.gm.id] == 1


async def test_an_unseen_foes_turn_joins_its_neighbours_message_or_leaves_none(server):
    lurker = OGRE | {"name": "Lurker", "unseen": True}
    for at in (4, 30):
        await server.slash(server.gm, "encounter add", **lurker | {"at": at})
    neutral = await server.start_fight()
    assert "Round 1 · the GM" in text(neutral)
    for _ in range(2):
        await server.tap(server.gm, server.card, "End turn")
    await server.slash(server.gm, "attack", target="Brakka")
    before = server.card
    shown = text(before), before.content
    await server.tap(server.gm, before, "End turn")
    assert (text(server.card), server.card.content) == shown
    for _ in range(2):
        await server.tap(server.gm, server.card, "End turn")
    assert not any("· the GM" in text(message) for message in server.public)


async def test_a_typed_reply_takes_the_place_of_the_turns_card(server):
    await server.start_fight()
    await server.slash(server.ana, "effect add", target="me", name="bless")
    reply = (await server.slash(server.ana, "fullattack", target="Ogre")).response
    assert [message.id for message in server.public] == [server.board.id, reply.id]
    assert all(words in text(reply) for words in ("bless", "**Brakka** → **Ogre**"))
    assert pinged(server) == {server.ana.id: 1}


async def test_a_secret_command_edits_the_turns_card_and_leaves_nothing(server):
    card = await server.start_fight()
    await server.slash(server.gm, "damage", target="Brakka", amount="9", save="reflex 19")
    assert (server.card.id, "Brakka" in text(server.card)) == (card.id, True)
    assert "damage" in text(server.card)
    assert not [m for m in server.channel.history(viewer=server.gm) if m.id > card.id]


@pytest.mark.parametrize(("chat", "moved"), [(BURIED_UNDER - 1, False), (BURIED_UNDER, True)])
async def test_a_result_comes_down_below_any_chat_that_has_buried_its_card(server, chat, moved):
    card = await server.start_fight()
    panel = private(await server.tap(server.ana, card, "Attack"))
    for _ in range(chat):
        await server.bo.send(server.channel, "hit it!")
    await server.tap(server.ana, panel, "⚔️ Ogre")
    assert (server.card.id != card.id, len(server.public)) == (moved, 2)


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (429, 30046), (403, 50001), (400, 0)])
async def test_a_failed_edit_or_deletion_loses_no_result_and_blocks_no_turn(server, status, code):
    card = await server.start_fight()
    panel = private(await server.tap(server.ana, card, "Attack"))
    server.env.inject_error("*", f"/channels/*/{card.id}", status=status, code=code, times=None)
    await server.tap(server.ana, panel, "⚔️ Ogre")
    assert "**Brakka** → **Ogre**" in text(server.card)
    await server.tap(server.ana, server.card, "End turn")
    assert "Round 1 · **Ogre**" in text(server.card)


async def test_a_turn_whose_card_was_never_sent_gets_it_at_the_next_tap(server):
    card = await server.start_fight()
    await Table(server.database, max).run(
        Caller(server.gm.id, "gm", server.guild.id, server.channel.id, "lost"), "next", {}
    )
    await server.tap(server.ana, card, "End turn")
    assert "Round 1 · **Ogre**" in text(server.card)


async def test_undoing_the_end_of_a_fight_leaves_the_turns_card_last(server):
    await server.start_fight()
    for command in ("encounter end", "undo"):
        await server.slash(server.gm, command)
    assert [message.id for message in server.public] == [server.board.id, server.card.id]
    assert "End turn" in buttons(server.card)
