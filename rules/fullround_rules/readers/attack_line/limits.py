"""How large an attack line may be. Each limit is well above any published creature."""

from collections.abc import Iterable

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import AttackProfile

MAX_LINE = 2000
MAX_ROUTINES = 20
MAX_ATTACKS = 40
MAX_BONUS = 200
MAX_MULTIPLIER = 10
MAX_DICE = 100
MAX_SIDES = 100
MAX_FLAT_DAMAGE = 9999
MAX_TERMS = 8
MAX_RIDERS = 10
MAX_RIDER = 100

EXAMPLE = "rapier +12/+7 (1d6+4/18-20)"


def within(digits: str, low: int, high: int, what: str) -> int:
    number = int(digits)
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {low} to {high}.", EXAMPLE)
    return number


def too_many_attacks(routine: Iterable[AttackProfile]) -> bool:
    return sum(attack.blows for attack in routine) > MAX_ATTACKS


def not_understood(text: str) -> Refusal:
    shown = text if len(text) <= 80 else text[:79] + "…"
    return Refusal(f'I could not read "{shown}" in that attack.', EXAMPLE)
