"""A whole fight, as a table plays it."""

from tests.discord_ui.server import text

OWLBEAR = """Owlbear CR 4
N Large magical beast
Init +1
AC 15, touch 10, flat-footed 14
hp 470 (5d10+20)
Fort +10, Ref +5, Will +2
Melee 2 claws +8 (1d6+4), bite +8 (1d6+4)
Str 19, Dex 12, Con 18, Int 2, Wis 12, Cha 10
Base Atk +5; CMB +10; CMD 21
"""


async def test_three_rounds_with_a_restart_in_the_middle(server):
    gm, ana, bo, cy = server.gm, server.ana, server.bo, server.cy
    form = await server.slash(gm, "encounter add", at=1)
    added = await gm.submit_modal(form, {"text": OWLBEAR})
    assert added.ephemeral
    assert "Owlbear" in text(server.public[-1])
    for player, name, at in ((ana, "Brakka", 20), (bo, "Tamsin", 15), (cy, "Pip", 10)):
        attacks = "sword +9/+4 (1d8+4) or bow +7 (1d8)"
        await server.slash(
            player, "encounter join", name=name, ac=18, hp=400, hd=5, at=at, attacks=attacks
        )
    await server.slash(gm, "encounter start")
    assert server.card.content.startswith(ana.mention)
    board = server.board
    assert board.pinned

    for round_number in (1, 2, 3):
        assert f"Round {round_number} · Brakka" in text(server.board)
        # Ana types, with autocomplete.
        offered = await ana.autocomplete(server.channel, "fullattack", "target", "ow")
        card = (await server.slash(ana, "fullattack", target=offered[0]["value"])).response
        assert "Brakka" in text(card)
        why = await server.tap(bo, card, "Why?")
        assert why.ephemeral
        assert "Roll" in text(why.response)
        await server.tap(ana, card, "End turn")
        assert server.card.content.startswith(bo.mention)

        # Bo only taps. In round 2 the bot restarts while his picker is open.
        picker = (await server.tap(bo, server.card, "Attack")).response
        if round_number == 2:
            await server.restart()
        await server.choose(bo, picker, "Change the attack…", "One attack: bow")
        assert "bow" in text(picker)
        await server.choose(bo, picker, "Attack whom?", "Owlbear")
        assert picker.id not in [message.id for message in server.channel.history(viewer=bo)]
        assert "Tamsin" in text(server.public[-1])
        assert "bow" in text(server.public[-1])
        await server.tap(bo, server.board, "Next turn")

        await server.slash(cy, "damage", target="Owlbear", amount="2d6 fire")
        assert (await server.slash(cy, "next")).response.content.startswith(gm.mention)

        await server.slash(gm, "fullattack", target="Brakka")
        ended = await server.tap(gm, server.board, "Next turn")
        assert ended.followups[-1].content.startswith(ana.mention)
        assert f"Round {round_number}" in text(ended.response)

    encounter = await server.encounter()
    owlbear = encounter.combatants[-1]
    assert (encounter.round, owlbear.name) == (4, "Owlbear")
    assert owlbear.hp < owlbear.max_hp
    assert f" {owlbear.hp} " in text((await server.tap(gm, server.board, "GM view")).response)
    assert not any(str(owlbear.hp) in text(message) for message in server.public)
    assert server.board.id == board.id

    await server.slash(gm, "encounter end")
    assert not server.boards
    assert not server.channel.pinned_messages()
