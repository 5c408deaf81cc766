"""A table with unseen foes must read to a player just as the same table does without them."""

import pytest

from tests.support.game import Game

# A turn of their own would read "the GM", so they share the Orc's.
HIDING = """
/encounter add name:Shade ac:15 hp:20 hd:3 at:10 unseen:on attacks:claw +9 (1d4)
/encounter add name:Goblin ac:15 hp:6 hd:1 at:10 count:2 unseen:on
/encounter add name:Briar Hound at:10 unseen:on
"""
GROUPING = "/encounter edit target:foes field:group value:Orc"
FIGHT = """
@ana /encounter join name:Ilse ac:12 hp:30 hd:6 at:20 attacks:staff +6/+1 (1d6+1)
/encounter start
@ana /fullattack target:foes dice:15
@ana /cast spell:fireball target:foes dc:15
@ana /attack target:Shade
@ana /encounter summon name:Briar Hound rounds:1
@bo /encounter join name:Shade ac:16 hp:20 hd:4 at:15
@bo /encounter edit target:Shade field:name value:Goblin 2
@bo /encounter edit target:me field:name value:Orc
/next
/next
@ana /next
/attack by:Orc target:Ilse dice:15
/encounter add name:Goblin ac:15 hp:6 hd:1 at:1
/next
/next
/encounter end
"""
LOOKS = ("/encounter show", "/encounter log last:100")


def words(cards):
    """Without the ids behind buttons and choices, which Discord does not show."""
    return [
        (
            card.text,
            card.footer,
            [button.label for button in card.buttons],
            [choice.label for menu in card.menus for choice in menu.choices],
        )
        for card in cards
    ]


async def all_that_players_see(database, channel, hiding):
    game, seen = Game(database, channel, die=lambda sides: (sides + 1) // 2), []
    await game(f"/rules set voice:off\n{hiding}")
    await game("/encounter add name:Orc ac:15 hp:500 hd:3 at:10 attacks:axe +5 (1d1+4)")
    await game(GROUPING)
    for line in FIGHT.strip().splitlines():
        reply = (await game.attempt(line)).reply
        board = (await game.table.board(game.player.place)).card
        own = reply.private if line.startswith("@") else []
        seen.append((line, reply.ok, words([*reply.public, *own, board])))
        for look in LOOKS:
            seen.append((line, words((await game(f"@ana {look}")).reply.private)))
        for panel in ("attack", "powers"):
            seen.append((line, words((await game.press(panel, user="ana")).reply.private)))
        seen.append((line, await game.suggest("targets", user="ana")))
    return seen


async def test_players_cannot_tell_that_anyone_is_unseen(database):
    alone = await all_that_players_see(database, "alone", "")
    watched = await all_that_players_see(database, "watched", HIDING)
    for one, other in zip(alone, watched, strict=True):
        assert one == other


@pytest.mark.parametrize(
    ("taken", "left"),
    [
        ("goblin 1", ["Goblin 3", "Goblin 2", "Shade"]),
        ("Shade", ["Goblin 1", "Goblin 2", "Shade 2"]),
    ],
)
async def test_an_unseen_foe_gives_up_its_name_to_a_player(plain, taken, left):
    await plain("/encounter add name:Goblin ac:15 hp:6 count:2 unseen:on")
    await plain("/encounter add name:Shade ac:15 hp:6 unseen:on")
    assert "is taken" in await plain.refused(f"/encounter join name:{taken} ac:12 hp:9")
    await plain(f"@ana /encounter join name:{taken} ac:12 hp:9")
    assert [c.name for c in plain.encounter.combatants] == [*left, taken]
    assert "is now called" in (await plain("/encounter log")).private
