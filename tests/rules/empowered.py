"""A sheet with class levels and printed features, beside an ogre and an orc to use them on."""

from tests.rules.arena import check_bonus
from tests.rules.printed import block, numbers

FOES = """
/encounter add name:Ogre ac:15 touch:15 hp:200 hd:8 saves:+0/+0/+0 attacks:club +5 (1d1+9)
/encounter add name:Orc ac:15 touch:15 hp:200 hd:2 saves:+0/+0/+0 attacks:club +5 (1d1+9)
"""
SCORES = "Str 10, Dex 10, Con 14, Int 16, Wis 18, Cha 14"


async def add(game, classes, printed="", alignment="N", **lines):
    """`printed` is its SQ line. Its club is +5, for 4 damage."""
    text = block(scores=SCORES, rest=f"SQ {printed}" if printed else "", **lines)
    text = text.replace("\nN Medium", f"\nHuman {classes}\n{alignment} Medium", 1)
    await game(FOES)
    await game('/encounter add ally:true statblock:"{}"'.format(text.replace("\n", "\\n")))


async def use(game, rest):
    return await game(f"/use by:Subject ability:{rest}")


async def club(game, target="Ogre", options="dice:15"):
    return await game.damage(f"/attack by:Subject target:{target} {options}")


async def begin(game):
    """A fight in which the subject is up, and then the ogre and the orc."""
    await game("/encounter start dice:10 5 20")


async def next_round(game):
    now = game.encounter.round
    while game.encounter.round == now:
        await game("/next")


def left(game, name):
    return numbers(game)["uses"][name]


def rounds(game, name="Ogre"):
    """The rounds of each visible effect, outside a fight."""
    return {e.name: e.rounds for e in game[name].effects if not e.ability.lasting.hidden}


async def measure(game, what, name="Subject"):
    """A number that an ability changes, as the table would see it."""
    if what == "damage":
        return await club(game)
    if what == "attack":
        said = await game(f"/attack by:{name} target:Orc dice:2")
        return int(said.public.partition("🎲 2 ")[2].split("=")[0].replace(" ", ""))
    if what in ("ac", "hp"):
        return numbers(game, name)[what]
    return await check_bonus(game, what, name)
