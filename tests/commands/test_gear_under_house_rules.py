"""Every kind of gear under all 16 combinations of house rules, with Why?, Fix and undo."""

import itertools
import random

import pytest

from fullround_rules.engine.encounter.gear import left_of

SWITCHES = ("single_roll", "threshold", "wounds", "a20")
ON_FOES = (
    *("acid", "alchemist's fire", "holy water", "tanglefoot bag", "thunderstone"),
    *("wand of scorching ray", "scroll of fireball"),
)
ON_FRIENDS = ("potion of cure light wounds", "potion of haste", "oil of magic weapon", "antitoxin")
FOE = "ac:5 hp:90 hd:4 saves:+1/+1/+1"


def left(game):
    return {item.name: item.count for item in left_of(game["Ada"])}


@pytest.mark.parametrize("switches", list(itertools.product(("off", "on"), repeat=4)), ids="-".join)
async def test_an_item_is_spent_once_explained_moved_and_taken_back(game, switches):
    dice = random.Random("".join(switches))
    game.die = lambda sides: dice.randint(1, sides)
    await game(f"""
        /rules set {" ".join(map(":".join, zip(SWITCHES, switches, strict=True)))}
        @ana /encounter join name:Ada ac:15 hp:40 hd:5 at:20 attacks:mace +5 (1d8)
        @ana /gear add items:{", ".join(ON_FOES + ON_FRIENDS)}
        @bo /encounter join name:Pip ac:15 hp:40 hd:5 at:10 attacks:mace +5 (1d8)
        /encounter add name:Ghoul {FOE} at:5
        /encounter add name:Wight {FOE} at:4
        /encounter edit target:Ghoul, Wight field:type value:undead
        /encounter start
    """)
    for item in ON_FOES + ON_FRIENDS:
        wrong, meant = ("Ghoul", "Wight") if item in ON_FOES else ("Pip", "Ada")
        before, spent = game.encounter, left(game)
        spent = {name: n - (name == item) for name, n in spent.items() if (name, n) != (item, 1)}
        said = await game(f"@ana /use ability:{item} target:{wrong}")
        assert item in (await game.tap(said, "Why?", "ana")).text
        fix = await game.tap(said, "Fix", "ana")
        fixed = await game.choose(fix, "Another target", meant, user="ana")
        assert meant in fixed.public
        assert (left(game), game[wrong]) == (spent, before.find(game[wrong].id))
        await game("/undo\n/undo")
        assert game.encounter == before
