"""Exact odds against `icepool`, on four iterative attacks. Neither keeps anything between runs.

python -m benchmarks.odds
"""

import random
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from timeit import timeit
from typing import Any

from benchmarks.options import parser_for
from fullround_rules.analysis.curve import ACS, curve_of
from fullround_rules.analysis.odds import exact_odds
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.model.creatures.sheet import DamageReduction, Sheet
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Combatant, Encounter
from fullround_rules.readers.attack_line import parse_attacks

icepool = import_module("icepool")

ROUNDS = 15
BONUSES = (25, 20, 15, 10)
ROUTINE = parse_attacks("greatsword +25/+20/+15/+10 (2d6+15/17-20 plus 1d6 fire)")[0]
ORDER = AttackOrder(1, (2,), ROUTINE)


def table(ac: int) -> Encounter:
    sheet = Sheet("", ac, ac, ac, 10**9, dr=(DamageReduction(5),))
    pair = tuple(Combatant(number, "", sheet, sheet.hp, sheet.hp) for number in (1, 2))
    return Encounter(Rules(()), pair)


def our_distribution(ac: int = 30) -> list[float]:
    return [exact_odds(table(ac), ORDER).mean]


def our_distributions() -> list[float]:
    return [our_distribution(ac)[0] for ac in ACS]


def our_sweep() -> list[float]:
    encounter = table(30)
    curve = curve_of(encounter, ORDER, encounter.combatants[1], partial(random.randint, 1))
    return list(curve.means.values())


def their_blows() -> list[Any]:
    weapon = 2 @ icepool.d6 + 15
    return [(times @ weapon - 5).clip(0, None) + icepool.d6 for times in (1, 2)]


def their_attack(bonus: int, ac: int, hit: Any, critical: Any) -> Any:
    def lands(die: int) -> bool:
        return die == 20 or (die != 1 and die + bonus >= ac)

    threat = icepool.d20.map(lambda die: critical if lands(die) else hit)
    return icepool.d20.map(lambda die: 0 if not lands(die) else threat if die >= 17 else hit)


def their_distributions(acs: range = ACS) -> list[float]:
    blows = their_blows()
    attacks = ([their_attack(bonus, ac, *blows) for bonus in BONUSES] for ac in acs)
    return [float(sum(rest, first).mean()) for first, *rest in attacks]


def their_means() -> list[float]:
    blows = their_blows()
    return [float(sum(their_attack(b, ac, *blows).mean() for b in BONUSES)) for ac in ACS]


Contest = tuple[str, Callable[[], list[float]], Callable[[], list[float]], float]
CONTESTS: list[Contest] = [
    ("One distribution", partial(their_distributions, range(30, 31)), our_distribution, 1),
    ("Sweep, against its distributions", their_distributions, our_sweep, 2),
    ("Sweep, against its summed means", their_means, our_sweep, 0),
    ("A distribution at every AC", their_distributions, our_distributions, 0),
]


def main() -> int:
    print(f"{'ms':34}{'icepool':>8}{'ours':>8}{'ratio':>8}")
    missed = False
    for name, theirs, ours, target in CONTESTS:
        assert all(abs(a - b) < 1e-9 for a, b in zip(theirs(), ours(), strict=True))
        # They take turns, so that a busy machine slows both alike.
        rounds = [(timeit(theirs, number=1), timeit(ours, number=1)) for _ in range(ROUNDS)]
        their_best, our_best = (1_000 * min(times) for times in zip(*rounds, strict=True))
        print(f"{name:34}{their_best:8.1f}{our_best:8.1f}{their_best / our_best:7.2f}×")
        missed |= their_best / our_best < target
    return int(missed)


if __name__ == "__main__":
    parser_for(__doc__).parse_args()
    sys.exit(main())
