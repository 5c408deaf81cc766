"""The stand-in that tests of the rules use must answer as the real storage does."""

from tests.support.game import Game
from tests.support.memory import MemoryDatabase

SCRIPT = """
/encounter add name:Orc ac:9 hp:99 hd:1 at:1 count:2
@ana /encounter join name:Pip ac:9 hp:9 hd:1 at:9 attacks:axe +9 (1d4)
/character set name:Spare ac:12 hp:9
/encounter start
/attack by:Pip target:Orc 1
/amend target:Orc 2
/undo
/amend mod:1
/next
/next
/next
/encounter end
/encounter log
/undo
/recap
/character show
"""


async def test_a_fight_goes_the_same_way_in_memory(database):
    async def played(game):
        return [((await game(line)).text, game.encounter) for line in SCRIPT.strip().splitlines()]

    assert await played(Game(MemoryDatabase())) == await played(Game(database))
