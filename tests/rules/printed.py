"""A stat block whose lines a test sets, added to a game with a hero to act on it."""

from fullround.terminal.output import table_json

LINES = {
    "senses": "",
    "ac": "10, touch 10, flat-footed 10",
    "hp": "60 (8d8+16)",
    "saves": "",
    "defences": "",
    "melee": "club +5 (1d1+3)",
    "offence": "",
    "scores": "Str 16, Dex 10, Con 14, Int 10, Wis 10, Cha 10",
    "cmb": "+6",
    "cmd": "16",
    "rest": "",
}


def block(**lines):
    return """Subject CR 3
N Medium humanoid (human)
Init +0; Senses {senses}; Perception +0
DEFENSE
AC {ac}
hp {hp}
Fort +2, Ref +2, Will +2{saves}
{defences}
OFFENSE
Speed 30 ft.
Melee {melee}
{offence}
STATISTICS
{scores}
Base Atk +3; CMB {cmb}; CMD {cmd}
{rest}""".format_map(LINES | lines)


async def add(game, ally=True, **lines):
    text = block(**lines).replace("\n", "\\n")
    await game(
        "/encounter add name:Hero ac:10 touch:10 flat_footed:10 hp:200 hd:8 bab:8 saves:+0/+0/+0 "
        "ally:true attacks:longsword +10 (1d1+11) or longbow +10 (1d1+11)"
    )
    return await game(f'/encounter add ally:{ally} statblock:"{text}"')


def numbers(game, name="Subject"):
    return next(c for c in table_json(game.encounter)["combatants"] if c["name"] == name)
