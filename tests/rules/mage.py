"""A mage, a post to cast at, and ways to read back what a spell did."""

from tests.rules.post import edit

UNDEAD = edit("type", "undead")
FULL = 900
ARENA = f"""
/encounter add name:Mage ac:10 hp:100 hd:9 bab:4 at:20 attacks:club +4 (1d6)
/encounter add name:Post ac:10 hp:{FULL} hd:10 saves:+0/+0/+0 at:10 attacks:sword +9 (1d1+19)
"""
START = "/encounter start"
ROUND = "/next\n/next"


def cast(spell, level=9, more="", target="Post"):
    return f"/cast by:Mage spell:{spell} target:{target} caster_level:{level} dc:15 {more}"


def effects(game, name="Post"):
    return {effect.name for effect in game[name].effects}


def lost(game):
    return FULL - game["Post"].hp


def rolling(game, face):
    """Every d20 is a 10, which hits and fails a save. Other dice show `face(sides)`."""
    game.die = lambda sides: 10 if sides == 20 else face(sides)
