"""A hero and a foe whose numbers a test sets, and ways to read back what they roll."""

from fullround_rules.engine.stats.defence import current_ac
from fullround_rules.systems import rulebook

EDITIONS = ("pf1", "3.5")
HIT = "dice:10 d100=100"
CRITICAL = "dice:20 19"


async def arena(game, edition="pf1", hero="", foe="", hp=200):
    """`hero` and `foe` are fields and values: `type=undead; feats=diehard`."""
    await game(
        f"""
        /rules set edition:{edition}
        /encounter add name:Foe ac:15 hp:{hp} hd:8 bab:8 attacks:club +10 (1d1+9)
        /encounter add name:Hero ac:15 hp:100 hd:8 bab:8 ally:true attacks:longsword +10/+5 (1d1+9)
        """
    )
    await set_fields(game, "Hero", hero)
    await set_fields(game, "Foe", foe)
    return game


async def set_fields(game, name, fields):
    for pair in filter(None, fields.split(";")):
        field, value = pair.strip().split("=")
        await game(f"/encounter edit target:{name} field:{field} value:{value}")


async def hit(game, options="", dice=HIT):
    """The hit points that the hero's attack takes from the foe."""
    return await game.damage(f"/attack by:Hero target:Foe {options} {dice}")


async def odds(game, options=""):
    """Of one attack: with a BAB of 1, a full attack is no more."""
    await set_fields(game, "Hero", "bab=1; attacks=longsword +10 (1d1+9)")
    return (await game(f"/odds by:Hero target:Foe {options}")).data


async def attack_bonus(game, options=""):
    said = await game(f"/attack by:Hero target:Foe {options} dice:2")
    await game("/undo")
    return _added(said.public, "🎲 2 ")


async def check_bonus(game, kind, by="Hero"):
    return _added((await game(f"/check by:{by} kind:{kind} dice:2")).public, "🎲 2 ")


def _added(card, die):
    sign, number = card.partition(die)[2].split()[:2]
    return int(number) if sign == "+" else -int(number)


def ac(game, name):
    return current_ac(rulebook(game.encounter.rules), game[name])


def effects(game, name="Foe"):
    return [
        f"{e.name} {e.detail}".strip() for e in game[name].effects if not e.ability.lasting.hidden
    ]
