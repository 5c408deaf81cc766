"""Next week's game: prepared in a direct message, and brought to a server by taps."""

from tests.discord_ui.evening import TROLL
from tests.discord_ui.server import BRAKKA, menu, private, text
from tests.discord_ui.test_controls import refused

TOVE = "Tove\nFighter 2\nArmor AC 5\nTouch 11\nHP 20\nFort +5, Ref +1, Will +0\nMace +4 (1d8+2)"


async def test_an_encounter_is_prepared_alone_and_played_by_taps(server):
    alone, ana = server.env.create_user("host"), server.ana
    gm = server.guild.add_member(alone)
    offer = (await alone.slash("encounter add", name="Owlbear", count=2, unseen=True)).response
    await server.choose(alone, offer, "Improvise", "CR 4")
    offer = (await alone.slash("encounter add", name="Troll", at=30)).response
    form = await server.tap(alone, offer, "Paste or correct it")
    await alone.submit_modal(form, {"text": f"{TROLL}Morale It flees from fire."})
    panel = (await alone.slash("encounter load")).response
    form = await server.tap(alone, panel, "Save the foes here")
    await alone.submit_modal(form, {"name": "Den", "scene": "a cave"})

    await server.slash(server.bo, "encounter join", **BRAKKA)
    flat = await server.slash(ana, "encounter join", statblock="AC: - Total: 16 HP: - Max: 20")
    assert refused(flat, "paste into its form")
    asked = await ana.submit_modal(await server.slash(ana, "encounter join"), {"text": TOVE})
    form = await server.tap(ana, asked.response, "Fill in the rest")
    await ana.submit_modal(form, {"ac": "16"})
    panel = private(await server.tap(gm, server.card, "Save or load"))
    assert "CR 8 against" in text((await server.choose(gm, panel, "Load", "Den")).response)
    assert refused(await server.tap(ana, server.card, "Save or load"), "Only the GM")

    await server.tap(gm, server.card, "Start the fight")
    assert "flees from fire" in text(private(await server.tap(gm, server.card, "Attack")))
    view = private(await server.tap(gm, server.board, "GM view"))
    assert "**Owlbear 1**, **Owlbear 2**: unseen, improvised" in text(view)
    offer = await gm.submit_modal(await server.tap(gm, view, "Add foes"), {"name": "den"})
    assert list(menu(offer.response, "Load")[1]) == ["Den"]
    await server.choose(gm, offer.response, "Load", "Den")
    everyone = (await server.encounter()).combatants
    assert sum(c.foe for c in everyone) == 6
    assert {c.name: c.sheet.ac for c in everyone if not c.foe} == {"Brakka": 18, "Tove": 16}
    assert not any("Owlbear" in text(m) or "flees" in text(m) for m in server.public)
