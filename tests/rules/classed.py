"""A character with class levels, and two foes that are easier to touch than to hit."""

from tests.rules.printed import block, numbers

FOES = """
/encounter add name:Ogre ac:17 touch:9 hp:900 hd:10 saves:+0/+0/+0 attacks:club +5 (1d1)
/encounter add name:Orc ac:17 touch:9 hp:900 hd:10 saves:+0/+0/+0
"""
SCORES = "Str 10, Dex 18, Con 10, Int 16, Wis 14, Cha 16"


async def add(game, classes, **lines):
    text = block(**{"scores": SCORES} | lines).replace("\n", f"\nHuman {classes}\n", 1)
    await game(FOES)
    return await game('@bo /encounter join statblock:"{}"'.format(text.replace("\n", "\\n")))


def left(game, name):
    return numbers(game)["uses"][name]


def lost(game, name="Ogre"):
    return 900 - game[name].hp


def effects_on(game, name="Subject"):
    return [effect.name for effect in game[name].effects if not effect.ability.lasting.hidden]


def ones(sides):
    """Entered dice that all show 1."""
    return f"d{sides}=" + ",".join("1" * 30)
