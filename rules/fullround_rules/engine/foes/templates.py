"""Pathfinder's simple templates, by their rebuild rules."""

from collections.abc import Sequence
from typing import NamedTuple

from fullround_rules.engine.foes.rebuild import BY_STRENGTH, Change, rebuilt_for
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.challenge import moved
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.creatures.sheet import SIZES, DamageReduction, Resistance, Sheet
from fullround_rules.model.creatures.weapon_sizes import resized
from fullround_rules.model.modifier import SCORES
from fullround_rules.records import changed


class Plane(NamedTuple):
    enemy: str
    """The alignment that it smites, and that passes its DR."""
    smite: str
    resists: tuple[str, ...]


REBUILDS: dict[str, tuple[int, Change]] = {
    "advanced": (1, Change(dict.fromkeys(SCORES, 4), natural=2)),
    "giant": (1, Change({"strength": 4, "constitution": 4, "dexterity": -2}, natural=3, size=1)),
    "young": (-1, Change({"strength": -4, "constitution": -4, "dexterity": 4}, -2, size=-1)),
    "degenerate": (-1, Change(dict.fromkeys(SCORES, -4))),
}
"""Each with what it adds to the CR."""
PLANES = {
    "celestial": Plane("evil", "smite evil (celestial)", ("acid", "cold", "electricity")),
    "fiendish": Plane("good", "smite good (fiendish)", ("cold", "fire")),
    "entropic": Plane("lawful", "smite law", ("acid", "fire")),
    "resolute": Plane("chaotic", "smite chaos", ("acid", "cold", "fire")),
}
TEMPLATES = (*REBUILDS, *PLANES)
_TIERS = (5, 11)
"""The Hit Dice at which a plane's DR and resistances each grow by 5."""
_SR_OVER_CR = 5


def with_templates(sheet: Sheet, names: Sequence[str], edition: str) -> Sheet:
    if names and sheet.hit_dice is None:
        raise Refusal(f"A template goes by Hit Dice, and {sheet.name} has none. Give hd.", "hd:4")
    # A plane's SR follows the final CR.
    for name in sorted(names, key=PLANES.__contains__):
        if name in PLANES:
            sheet = _of_the_plane(sheet, PLANES[name])
        else:
            steps, change = REBUILDS[name]
            if not 0 <= SIZES.index(sheet.size) + change.size < len(SIZES):
                raise Refusal(f"{sheet.name} is {sheet.size}, so it can't be {name}.")
            sheet = _rated(rebuilt_for(sheet, change, edition), steps)
        sheet = changed(sheet, templates=(*sheet.templates, name))
    return sheet


def left_as_printed(sheet: Sheet) -> list[str]:
    """What this sheet's templates might change, and the bot has not."""
    left = ["its SR, since it has no CR"] * (
        sheet.cr is None and not PLANES.keys().isdisjoint(sheet.templates)
    )
    if REBUILDS.keys().isdisjoint(sheet.templates):
        return left
    left += ["the threshold that you gave it"] * (sheet.pool is not None)
    left += ["its spell slots"] * any(not spell.spell_like for spell in sheet.spells)
    left += ["its class features' uses and bonuses"] * bool(sheet.classes)
    if any(REBUILDS[name][1].size for name in sheet.templates if name in REBUILDS):
        dice = {a.name: a.hp_damage for routine in sheet.routines for a in routine}
        dice |= {each.name: each.dice for each in sheet.specials if each.name in BY_STRENGTH}
        left += [f"the dice of {name}" for name, each in dice.items() if _is_on_no_table(each)]
    with_bonus = (s.name for s in sheet.specials if s.damage and "+" in s.damage)
    return left + [f"the damage of {name}" for name in with_bonus if name not in BY_STRENGTH]


def _is_on_no_table(dice: str | None) -> bool:
    return dice is not None and resized(dice, 1, False) == resized(dice, -1, False)


def _rated(sheet: Sheet, steps: int) -> Sheet:
    return changed(sheet, cr=sheet.cr and moved(sheet.cr, steps))


def _of_the_plane(sheet: Sheet, plane: Plane) -> Sheet:
    tier = sum((sheet.hit_dice or 1) >= least for least in _TIERS)
    sheet = _rated(sheet, min(1, tier))
    resists = {each.energy: each.amount for each in sheet.resistances}
    resists |= {energy: max(resists.get(energy, 0), 5 + 5 * tier) for energy in plane.resists}
    sr = sheet.sr
    if sheet.cr:
        sr = max(sr or 0, _SR_OVER_CR + (int(sheet.cr) if sheet.cr.isdigit() else 0))
    sees = any("darkvision" in sense for sense in sheet.senses)
    return changed(
        sheet,
        dr=(*sheet.dr, *[DamageReduction(5 * tier, plane.enemy)] * bool(tier)),
        resistances=tuple(Resistance(*each) for each in resists.items()),
        sr=sr,
        senses=sheet.senses if sees else (*sheet.senses, "darkvision 60 ft."),
        specials=(*sheet.specials, Special(plane.smite, uses=1)),
    )
