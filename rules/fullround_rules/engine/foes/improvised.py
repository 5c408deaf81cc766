"""A foe with the usual numbers for its CR, from Pathfinder's guide to making monsters."""

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.sheet import Sheet

RATINGS = ("1/2", *map(str, range(1, 31)))
# fmt: off
_HP = (
    10, 15, 20, 30, 40, 55, 70, 85, 100, 115, 130, 145, 160, 180, 200, 220,
    240, 270, 300, 330, 370, 400, 440, 480, 520, 560, 600, 640, 680, 720, 760,
)
_AC = (
    11, 12, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 27, 28, 29, 30,
    31, 32, 33, 34, 36, 37, 39, 40, 42, 43, 44, 45, 46, 47, 48,
)
_ATTACK = (
    1, 2, 4, 6, 8, 10, 12, 13, 15, 17, 18, 19, 21, 22, 23, 24,
    26, 27, 28, 29, 30, 31, 32, 33, 35, 36, 37, 38, 39, 40, 41,
)
_DAMAGE = (
    4, 7, 10, 13, 16, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70,
    80, 90, 100, 110, 120, 130, 140, 150, 165, 180, 195, 210, 225, 240, 255,
)
_GOOD_SAVE = (
    3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18,
    19, 20, 20, 21, 22, 23, 23, 24, 25, 26, 27, 28, 29, 30, 31,
)
_POOR_SAVE = (
    0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 12, 13,
    14, 15, 16, 16, 17, 18, 18, 19, 20, 21, 22, 23, 24, 25, 26,
)
# fmt: on
_MORE_BLOWS_AT = (3, 8, 14)


def improvised(name: str, cr: str) -> Sheet:
    """The guide has no touch AC, Hit Dice or maneuvers, so those are in proportion."""
    if cr not in RATINGS:
        raise Refusal(
            f"I can improvise from CR {RATINGS[0]} to {RATINGS[-1]}. For others, give ac and hp."
        )
    at = RATINGS.index(cr)
    ac, attack, hit_dice = _AC[at], _ATTACK[at], 1 + round(at * 1.25)
    blows = 1 + sum(at >= least for least in _MORE_BLOWS_AT)
    damage = _averaging(_DAMAGE[at] / blows)
    strike = AttackProfile("strike", (attack,) * blows, damage, origin="printed")
    dex = min(2, ac - 10)
    return Sheet(
        name,
        ac=ac,
        touch=10 + dex,
        flat_footed=ac - dex,
        hp=_HP[at],
        hit_dice=hit_dice,
        bab=min(hit_dice, attack),
        init=dex,
        fortitude=_GOOD_SAVE[at],
        reflex=_POOR_SAVE[at],
        will=_POOR_SAVE[at],
        cmb=attack,
        cmd=10 + dex + attack,
        grapple=attack,
        routines=((strike,),),
        cr=cr,
        improvised=True,
    )


def _averaging(damage: float) -> str:
    """About half in dice."""
    dice = max(1, round(damage / 7))
    flat = int(damage + 0.5 - 3.5 * dice)
    return f"{dice}d6{flat:+}" if flat else f"{dice}d6"
