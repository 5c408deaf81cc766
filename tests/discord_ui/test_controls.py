"""Buttons, menus, forms and the options that Discord resolves."""

from dataclasses import replace

import discord

from fullround.core.text_files import MAX_FILE_BYTES
from tests.discord_ui.server import BRISK, OGRE, buttons, text
from tests.discord_ui.test_fight import OWLBEAR


def refused(result, words):
    return result.ephemeral and words in text(result.response)


async def test_a_card_that_could_not_be_tidied_ends_no_later_turn(server):
    card = await server.start_fight()
    server.env.inject_error("PATCH", f"*/{card.id}", times=None)
    await server.slash(server.gm, "next")
    assert refused(await server.tap(server.gm, card, "End turn"), "already ended")
    await server.slash(server.gm, "next")
    assert refused(await server.tap(server.ana, card, "End turn"), "already ended")
    encounter = await server.encounter()
    assert (encounter.round, encounter.acting[0].name) == (2, "Brakka")


async def test_buttons_check_who_pressed_them(server):
    await server.start_fight()
    card = (await server.slash(server.ana, "fullattack", target="Ogre")).response
    before = await server.encounter()
    assert refused(await server.tap(server.bo, server.board, "Next turn"), "not your turn")
    assert refused(await server.tap(server.bo, server.board, "GM view"), "Only the GM")
    assert refused(await server.tap(server.bo, card, "Attack"), "no character")
    assert refused(await server.tap(server.bo, card, "Fix"), "Only the GM")
    assert "Undo it" not in buttons((await server.tap(server.ana, card, "Fix")).response)
    assert await server.encounter() == before


async def test_undo_takes_a_result_out_of_its_post_after_a_restart(server):
    await server.start_fight()
    before = await server.encounter()
    card = (await server.slash(server.ana, "fullattack", target="Ogre", dice="18")).response
    assert await server.encounter() != before
    await server.restart()
    await server.tap(server.gm, (await server.tap(server.gm, card, "Fix")).response, "Undo it")
    assert await server.encounter() == before
    assert "**gm** took back: **Brakka** → **Ogre**" in text(card)
    assert ("🎲" in text(card), buttons(card)[0]) == (False, "Attack")


async def test_a_swamped_bot_tidies_an_old_card_late_but_tidies_it(server, monkeypatch):
    card = await server.start_fight()
    monkeypatch.setattr("fullround.discord_ui.interaction_handler._SWAMPED", 0)
    await server.restart(replace(BRISK, board=600))
    await server.slash(server.ana, "next")
    assert buttons(server.now(card))
    await server.env.advance_time(600)
    assert not buttons(server.now(card))


async def test_an_old_panels_undo_leaves_later_changes_alone(server):
    await server.start_fight()
    card = (await server.slash(server.ana, "fullattack", target="Ogre")).response
    panel = (await server.tap(server.gm, card, "Fix")).response
    await server.slash(server.gm, "damage", target="Ogre", amount="3")
    assert refused(await server.tap(server.gm, panel, "Undo it"), "Other things have happened")


async def test_undoing_an_amendment_brings_the_first_result_back(server):
    await server.start_fight()
    first = text((await server.slash(server.ana, "fullattack", target="Ogre")).response)
    (roll,) = [line for line in first.splitlines() if "🎲" in line]
    await server.slash(server.ana, "amend", mod=2)
    assert roll not in text(server.card)
    await server.slash(server.ana, "undo")
    assert roll in text(server.card)
    assert len(server.public) == 2


async def test_a_menu_replaces_its_private_card(server):
    card = (await server.slash(server.ana, "help")).response
    await server.choose(server.ana, card, "More help…", "Dice")
    assert "Dice notation" in text(card)
    assert len(server.channel.history(viewer=server.ana)) == 1


async def test_a_form_opened_before_a_restart_takes_a_file_after_it(server):
    form = await server.slash(server.gm, "encounter add", count=2)
    await server.restart()
    result = await server.gm.submit_modal(form, {"file": ("owlbear.txt", OWLBEAR.encode())})
    assert result.ephemeral
    assert [c.name for c in (await server.encounter()).combatants] == ["Owlbear 1", "Owlbear 2"]


async def test_a_form_checks_who_submits_it_and_what_is_in_it(server):
    late, empty = [await server.slash(user, "encounter add") for user in (server.ana, server.gm)]
    await server.slash(server.gm, "encounter add", **OGRE)
    assert refused(await server.ana.submit_modal(late, {"text": OWLBEAR}), "Only the GM")
    assert refused(await server.gm.submit_modal(empty, {}), "empty")


async def test_an_attachment_is_read(server):
    await server.slash(server.gm, "encounter add", file=("owlbear.txt", OWLBEAR.encode("utf-16")))
    assert "Owlbear" in text(server.public[-1])


async def test_an_oversized_attachment_is_refused_without_being_downloaded(server, monkeypatch):
    monkeypatch.setattr(server.env.bot.http, "get_from_cdn", None)
    file = ("big.txt", b"x" * (MAX_FILE_BYTES + 1))
    assert refused(await server.slash(server.gm, "encounter add", file=file), "over 2 MB")


async def test_a_user_option_names_a_co_gm(server):
    await server.slash(server.gm, "encounter gm", add=server.ana)
    assert "**ana** is now a co-GM" in text(server.public[-1])
    await server.slash(server.ana, "encounter add", **OGRE)
    assert "Ogre" in text(server.public[-1])


async def test_taking_over_needs_manage_channels(server):
    role = server.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    moderator = server.guild.add_member(server.env.create_user("mod"), roles=[role])
    await server.slash(server.gm, "encounter gm")
    assert refused(await server.slash(server.ana, "encounter gm", take_over=True), "Manage")
    assert "is the GM" in text(
        (await server.slash(moderator, "encounter gm", take_over=True)).response
    )


async def test_autocomplete_follows_the_other_options_and_keeps_secrets(server):
    await server.start_fight()
    await server.slash(server.gm, "encounter add", **OGRE | {"name": "Lurker", "unseen": True})

    async def offered(user, option, **filled):
        choices = await user.autocomplete(server.channel, "attack", option, "", **filled)
        return [choice["value"] for choice in choices]

    assert await offered(server.gm, "weapon", by="Ogre") == ["club"]
    assert await offered(server.ana, "weapon", by="Ogre") == []
    assert "Lurker" in await offered(server.gm, "target")
    assert "Lurker" not in await offered(server.ana, "target")


async def test_a_killing_blow_is_described_in_a_form(server):
    await server.start_fight()
    blow = await server.slash(server.ana, "attack", target="Ogre", extra="900", dice="19", mod=99)
    form = await server.tap(server.ana, blow.response, "Describe the blow")
    await server.ana.submit_modal(form, {"text": "It fell like a tree"})
    assert "It fell like a tree" in text(blow.response)
