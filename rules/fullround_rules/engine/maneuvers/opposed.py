"""What each side adds to 3.5's opposed checks."""

from fullround_rules.engine.attack.dropped_weapons import melee_weapon
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.scores import live_score, live_size
from fullround_rules.engine.stats.situation import Situation
from fullround_rules.engine.stats.stacking import total
from fullround_rules.model.creatures.legs import has_many_legs, is_two_legged_by_type
from fullround_rules.model.creatures.sheet import SIZE_MODIFIERS, SIZES
from fullround_rules.model.events import Caveat

_STRENGTH_CHECKS = ("trip", "bull rush", "overrun")
_STABILITY = 4
_FOR_GRIP = {"light": -4, "one-handed": 0, "two-handed": 4}


def opposed_dc(scene: Scene, their_bonus: int, own_bonus: int) -> int:
    """What a 3.5 check must reach, once the opponent has rolled. The higher bonus wins a tie."""
    return scene.dice.roll(20, "opposed check") + their_bonus + (their_bonus >= own_bonus)


def opposed_bonus(own: Situation, kind: str, defending: bool = False) -> int:
    sheet, strength, size = own.me.sheet, live_score(own, "strength"), live_size(own)
    if kind == "grapple" and sheet.grapple is not None:
        return sheet.grapple + strength.now - strength.printed + 4 * size.steps
    bulk = 4 * (SIZES.index(size.size) - SIZES.index("Medium"))
    if kind in ("disarm", "sunder"):
        return _attack_roll(own) + bulk
    if kind not in _STRENGTH_CHECKS:
        return (sheet.bab or 0) + strength.now + bulk
    if not defending:
        return strength.now + bulk
    # A dwarf whose block names its traits has the bonus from them.
    stable = has_many_legs(sheet) or (sheet.is_a("dwarf") and not total(own, "cmd"))
    agile = strength.now if kind == "bull rush" else live_score(own, "dexterity").now
    return max(strength.now, agile) + bulk + _STABILITY * stable


def _attack_roll(own: Situation) -> int:
    """With the weapon in hand. A fist or a natural weapon counts as light."""
    sheet, strength = own.me.sheet, live_score(own, "strength")
    natural = (a for routine in sheet.routines for a in routine if a.natural and a.bonuses)
    weapon = melee_weapon(own.me) or next((a for a in natural if not a.ranged), None)
    bare = (sheet.bab or 0) + strength.printed + SIZE_MODIFIERS[sheet.size]
    grip = _FOR_GRIP[weapon.grip if weapon and not weapon.natural else "light"]
    since = strength.now - strength.printed + total(own, "attack") + total(own, "melee attack")
    return (weapon.bonuses[0] if weapon else bare) + grip + since


def assumed_legs(defender: Situation, kind: str, margin: int) -> tuple[Caveat, ...]:
    """No block prints its legs, so the guess is named when it decided the check."""
    sheet = defender.me.sheet
    if kind not in _STRENGTH_CHECKS or is_two_legged_by_type(sheet):
        return ()
    many = has_many_legs(sheet)
    if not 0 <= margin + _STABILITY * many < _STABILITY:
        return ()
    guess = "more than two legs (+4)" if many else "two legs at most (no +4)"
    return (Caveat(defender.me.id, "assumed", guess),)
