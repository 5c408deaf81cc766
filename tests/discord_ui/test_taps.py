"""Real characters' turns by taps alone, each against the command that it stands for."""

import pytest

from tests.discord_ui import party
from tests.discord_ui.server import OGRE, buttons, menu, text
from tests.discord_ui.test_controls import refused

KOBOLDS = {"name": "Kobold", "count": 4, "ac": 12, "hp": 300, "hd": 2, "at": 2, "group": True}


async def begin(server, statblock):
    """Ana's character is up, then the dragon and the kobolds. Returns the turn card."""
    await server.slash(server.gm, "rules set", preset="balanced")
    await server.slash(server.gm, "encounter add", statblock=party.DRAGON, at=10)
    await server.slash(server.gm, "encounter add", **KOBOLDS, attacks="spear +3 (1d6)")
    await server.slash(server.ana, "encounter join", statblock=statblock, at=20)
    await server.slash(server.bo, "encounter join", **OGRE | {"name": "Brakka", "at": 1})
    await server.slash(server.gm, "damage", target="party", amount="15", direct=True)
    await server.slash(server.gm, "encounter start")
    return server.card


async def play(server, user, card, taps):
    """A word is a button, and a tuple a menu with its choices. The first opens the panel."""
    panel = (await server.tap(user, card, taps[0])).response
    for tap in taps[1:]:
        if isinstance(tap, str):
            await server.tap(user, panel, tap)
        else:
            await server.choose(user, panel, *tap)


def last_result(message):
    return text(message).rpartition("\n\n")[2]


async def same_as_typed(server, user, card, taps, command, **options):
    """A restart begins the same dice again."""
    await server.restart()
    before = await server.encounter()
    await play(server, user, card, taps)
    tapped = await server.encounter(), last_result(server.card)
    assert len(taps) <= 3
    assert tapped[0] != before
    await server.slash(server.gm, "undo")
    await server.restart()
    typed = (await server.slash(user, command, **options)).response
    assert (await server.encounter(), last_result(typed)) == tapped


TURNS = {
    "a flanking rogue": (
        party.ROGUE,
        ["Attack", ("Options", "flank"), "⚔️ Kobold 1"],
        ("fullattack", {"target": "Kobold 1", "weapon": "rapier", "using": "flank"}),
    ),
    "an archer with Rapid Shot": (
        party.ARCHER,
        ["Attack", ("Options", "rapid shot"), "⚔️ Cinder"],
        ("fullattack", {"target": "Cinder", "weapon": "longbow", "using": "rapid shot"}),
    ),
    "a charge": (
        party.ROGUE,
        ["Attack", ("Options", "charge"), ("Attack whom?", "Kobold 4")],
        ("attack", {"target": "Kobold 4", "weapon": "rapier", "using": "charge"}),
    ),
    "a fireball on three foes": (
        party.WIZARD,
        [
            "Cast or use",
            ("Spell", "fireball (2 left)"),
            ("On whom?", "Kobold 1", "Kobold 2", "Cin"),
        ],
        ("cast", {"spell": "fireball", "target": "Kobold 1, Kobold 2, Cinder"}),
    ),
    "a channel": (
        party.CLERIC,
        ["Cast or use", ("Spell", "channel positive energy (5 left)"), "The party"],
        ("use", {"ability": "channel", "target": "party"}),
    ),
}


@pytest.mark.parametrize("turn", TURNS)
async def test_a_players_turn_by_taps_is_the_typed_one(server, turn):
    statblock, taps, (command, options) = TURNS[turn]
    card = await begin(server, statblock)
    await same_as_typed(server, server.ana, card, taps, command, **options)


async def test_a_dragons_breath_by_taps_is_the_typed_one(server):
    await server.tap(server.ana, await begin(server, party.ROGUE), "End turn")
    card = server.card
    assert "breath" not in text(card) + str(card.components)
    assert "breath" not in str(
        (await server.tap(server.ana, card, "Cast or use")).response.components
    )
    taps = ["Cast or use", ("On whom?", "Pip", "Brakka")]
    await same_as_typed(
        server, server.gm, card, taps, "use", ability="breath", target="Pip, Brakka"
    )


async def test_again_is_one_tap_and_the_panel_remembers(server):
    statblock, taps, (command, options) = TURNS["an archer with Rapid Shot"]
    await play(server, server.ana, await begin(server, statblock), taps)
    for _ in range(4):
        await server.slash(server.gm, "next")
    card, again = server.card, "Again: longbow, rapid shot → Cinder"
    assert buttons(card) == [again, "Attack", "Cast or use", "End turn", "Board"]
    assert card.content.startswith(f"{server.ana.mention} Your turn: Tamsin, 30/45 HP")
    panel = (await server.tap(server.ana, card, "Attack")).response
    assert "Full attack: longbow, rapid shot" in text(panel)
    assert "flank" not in menu(panel, "Options")[1]
    assert refused(await server.tap(server.bo, card, again), "not your character")
    await same_as_typed(server, server.ana, card, [again], command, **options)
    assert again not in buttons(server.card)


async def test_a_groups_attacks_are_one_card_and_one_undo(server):
    await begin(server, party.ROGUE)
    await server.slash(server.gm, "next")
    card = (await server.slash(server.gm, "next")).response
    before = await server.encounter()
    await play(
        server, server.gm, card, ["Attack", "All 4 together", ("Attack whom?", "Pip", "Bra")]
    )
    result = server.public[-1]
    for n, target in enumerate(("Pip", "Brakka", "Pip", "Brakka"), 1):
        assert f"**Kobold {n}** → **{target}**" in text(result)
    assert "Kobold 4" in text((await server.tap(server.ana, result, "Why?")).response)
    await server.tap(server.gm, (await server.tap(server.gm, result, "Fix")).response, "Undo it")
    assert await server.encounter() == before
    assert "🎲" not in text(server.now(result))


async def test_undoing_a_turn_deletes_its_card_and_opens_the_one_before(server):
    await server.tap(server.ana, await begin(server, party.ROGUE), "End turn")
    card = server.card
    await server.slash(server.gm, "undo")
    assert card.id not in [message.id for message in server.public]
    assert server.card.content.startswith(f"{server.ana.mention} Your turn: Pip")
    assert "End turn" in buttons(server.card)
