"""Joining, adding foes and changing their numbers, with no syntax."""

from tests.discord_ui import party
from tests.discord_ui.server import text
from tests.discord_ui.test_controls import refused

NUMBERS = {"name": "Brakka", "ac": "18", "hp": "40", "hd": "5"}


async def test_a_fight_is_set_up_from_the_help_card_by_taps_and_forms(server):
    gm, ana, bo, cy = server.gm, server.ana, server.bo, server.cy
    await server.slash(cy, "character import", statblock=party.CLERIC)
    await server.tap(gm, (await server.slash(gm, "help")).response, "Set up a fight")
    await gm.submit_modal(await server.tap(gm, server.card, "Add foes"), {"text": party.DRAGON})
    (appears,) = server.public

    ways = {user: (await server.tap(user, appears, "Join")).response for user in (ana, bo, cy)}
    form = await server.tap(ana, ways[ana], "Type my numbers")
    await server.restart()
    await ana.submit_modal(form, NUMBERS | {"attacks": "axe +9 (1d8+4)\n\nbow +7 (1d8)\n"})
    form = await server.tap(bo, ways[bo], "Paste or attach a sheet")
    await bo.submit_modal(form, {"text": party.ROGUE})
    await server.choose(cy, ways[cy], "A saved character", "Orla")
    _, brakka, pip, orla = (await server.encounter()).combatants
    assert [(c.name, c.owner) for c in (brakka, pip, orla)] == [
        ("Brakka", ana.id),
        ("Pip", bo.id),
        ("Orla", cy.id),
    ]
    assert [routine[0].name for routine in brakka.sheet.routines] == ["axe", "bow"]

    assert refused(await server.tap(ana, appears, "Start the fight"), "Only the GM")
    await server.tap(gm, appears, "Start the fight")
    assert (await server.encounter()).round == 1
    assert [message.id for message in server.public][:-1] == [appears.id] == [server.board.id]


async def test_a_slip_in_the_join_form_is_named_and_nothing_typed_is_lost(server):
    await server.start_fight()
    ways = (await server.tap(server.bo, server.board, "Join")).response
    form = await server.tap(server.bo, ways, "Type my numbers")
    result = await server.bo.submit_modal(form, NUMBERS | {"ac": "l8", "attacks": "axe +9 (1d8)"})
    assert refused(result, "ac must be a whole number")
    assert "axe +9 (1d8)" in text(result.response)
    again = await server.tap(server.bo, result.response, "Correct it")
    typed = [label["component"].get("value") for label in again.modal["components"]]
    assert typed == ["Brakka", "l8", "40", "5", "axe +9 (1d8)"]


async def test_the_gm_changes_a_foe_in_one_form_with_one_undo(server):
    gm = server.gm
    await server.start_fight()
    await server.slash(gm, "effect add", target="Ogre", name="bless")
    view = (await server.tap(gm, server.board, "GM view")).response
    form = await server.choose(gm, view, "Change HP", "Ogre")
    await server.slash(gm, "damage", target="Ogre", amount="2", direct=True)
    before = await server.encounter()
    bless = form.modal["components"][-1]["component"]["options"][0]["value"]
    answers = {"hp": "-5", "guard": "3", "add": ["prone", "shaken"], "rounds": "2", "end": [bless]}
    await gm.submit_modal(form, answers)
    ogre = (await server.encounter()).combatants[-1]
    assert (ogre.max_hp - ogre.hp, ogre.threshold) == (7, 3)
    assert [(e.name, e.ends.round) for e in ogre.effects] == [("prone", 3), ("shaken", 3)]
    assert f" {ogre.hp} " in text(view)
    assert str(ogre.hp) not in text(server.public[-1])
    await server.slash(gm, "undo")
    assert await server.encounter() == before

    for answers, words in (({}, "nothing was changed"), ({"hp": "lots"}, "HP: “lots”")):
        form = await server.choose(gm, view, "Change HP", "Ogre")
        assert refused(await gm.submit_modal(form, answers), words)
    form = await server.choose(gm, view, "Change HP", "Ogre")
    await server.slash(gm, "encounter gm", step_down=True)
    assert refused(await gm.submit_modal(form, {"hp": "1"}), "Only the GM")


async def test_a_messages_apps_menu_reads_its_text_or_its_file(server):
    gm, ana, channel = server.gm, server.ana, server.channel
    pasted = await gm.send(channel, f"```\n{party.DRAGON}```")
    attached = await ana.send(channel, "Here", attachments=[("pip.txt", party.ROGUE.encode())])
    assert (await gm.context_menu(channel, "Add as a foe", pasted)).ephemeral
    assert refused(await ana.context_menu(channel, "Add as a foe", pasted), "Only the GM")
    await ana.context_menu(channel, "Join as this character", attached)
    assert [c.name for c in (await server.encounter()).combatants] == ["Cinder", "Pip"]
    await gm.context_menu(channel, "Save to my bestiary", pasted)
    await ana.context_menu(channel, "Save as my character", attached)
    assert "Cinder" in text((await server.slash(gm, "bestiary list")).response)
    assert "Pip" in text((await server.slash(ana, "character list")).response)
    chat = await ana.send(channel, "See you at eight")
    assert refused(await gm.context_menu(channel, "Add as a foe", chat), "stat block")
