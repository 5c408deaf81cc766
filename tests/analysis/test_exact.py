"""The exact odds against two oracles: icepool, and the whole engine with every die enumerated."""

import icepool
import pytest
from icepool import d4, d6, d8, d20

from fullround_rules.analysis import tally
from fullround_rules.analysis.odds import exact_odds, summary
from fullround_rules.analysis.sampling import tally_of
from fullround_rules.dice.branching import Branches, Budget
from fullround_rules.dice.source import TableDice
from fullround_rules.engine.attack.procedure import attack
from fullround_rules.model.creatures.sheet import Resistance
from fullround_rules.model.events import Attacked
from fullround_rules.systems import open_scene
from fullround_rules.systems.wounds import system as criticals
from tests.analysis.duels import GREATSWORD, PLAIN, duel, only

NOTHING = icepool.Die([0])


def lands(die, bonus, ac):
    return die == 20 or (die != 1 and die + bonus >= ac)


def one_attack(bonus, ac, threat, hit, critical):
    threatened = d20.map(lambda die: critical if lands(die, bonus, ac) else hit)
    return d20.map(lambda d: 0 if not lands(d, bonus, ac) else threatened if d >= threat else hit)


def assert_same(ours, theirs):
    for value in {*ours, *theirs.outcomes()}:
        assert ours.get(value, 0) == pytest.approx(float(theirs.probability(value)), abs=1e-12)


def test_the_check_case():
    odds = exact_odds(*duel(PLAIN, GREATSWORD, 30, dr="5/-"))
    assert odds.exact
    assert odds.mean == pytest.approx(42.165, abs=1e-9)
    assert odds.no_damage == pytest.approx(0.05985, abs=1e-9)


@pytest.mark.parametrize("ac", [5, 22, 30, 44, 60])
def test_iteratives_agree_with_icepool(ac):
    hit, critical = 3 @ d6 + 10, 5 @ d6 + 25
    theirs = sum((one_attack(b, ac, 17, hit, critical) for b in (25, 20, 15, 10)), NOTHING)
    assert_same(exact_odds(*duel(PLAIN, GREATSWORD, ac, dr="5/-")).damage, theirs)


def test_dr_resistance_and_a_miss_chance_agree_with_icepool():
    def blow(times):
        damage = (times @ (d8 + 2) - 5).clip(0, None) + (d6 - 3).clip(0, None)
        return icepool.d(5).map(lambda die: 0 if die == 1 else damage)

    encounter, order = duel(
        PLAIN,
        "axe +9/+4 (1d8+2/x3 plus 1d6 fire)",
        18,
        dr="5/-",
        using="concealment",
        sheet={"resistances": (Resistance("fire", 3),)},
    )
    theirs = one_attack(9, 18, 20, blow(1), blow(3)) + one_attack(4, 18, 20, blow(1), blow(3))
    assert_same(exact_odds(encounter, order).damage, theirs)


def test_attacks_stop_when_the_target_drops_as_in_icepool():
    theirs = NOTHING
    for bonus in (11, 6, 1):
        one = one_attack(bonus, 15, 19, d8 + 4, 2 @ (d8 + 4))
        theirs = icepool.map(lambda dealt, more: dealt if dealt > 14 else dealt + more, theirs, one)
    odds = exact_odds(*duel(PLAIN, "longsword +11/+6/+1 (1d8+4/19-20)", 15, hp=14))
    assert_same(odds.damage, theirs)
    assert odds.dropped == pytest.approx(float(theirs.probability(">", 14)), abs=1e-12)


def test_a_single_roll_agrees_with_icepool():
    hit, critical = d8 + 4, 2 @ (d8 + 4)

    def result(die, confirmation):
        if not lands(die, 12, 21):
            return 2 if die != 1 and die + 12 >= 16 else 0
        hits = min(3, 1 + (die + 12 - 21) // 5)
        crits = 0
        if die >= 19 and lands(confirmation, 12, 21):
            crits = 2 if confirmation >= 19 and hits > 1 else 1
        return crits @ critical + (hits - crits) @ hit

    odds = exact_odds(*duel(only("single_roll"), "longsword +12/+7/+2 (1d8+4/19-20)", 21))
    assert_same(odds.damage, icepool.map(result, d20, d20))
    assert (odds.miss, odds.glance) == pytest.approx((0.15, 0.25))
    assert odds.hits == pytest.approx({0: 0.4, 1: 0.25, 2: 0.25, 3: 0.1})


def test_a_growing_critical_agrees_with_icepool():
    further = icepool.Die([0] * 17 + [1] * 3).explode([1], depth=9)
    times = d20.map(lambda die: 3 + further if die >= 18 else 2 if lands(die, 9, 15) else 1)
    theirs = d20.map(lambda d: 0 if not lands(d, 9, 15) else times @ d4 if d >= 18 else d4)
    assert_same(exact_odds(*duel(only("wounds"), "kukri +9 (1d4/18-20)", 15)).damage, theirs)


def test_a_rolled_defence_agrees_with_icepool():
    theirs = d20.map(lambda defence: one_attack(7, 8 + defence, 19, d8, 2 @ d8))
    assert_same(exact_odds(*duel(only("a20"), "longsword +7 (1d8/19-20)", 18)).damage, theirs)


class EveryFace(Branches):
    """Ignores what the rules say they read from a die. A d100 is only ever a miss chance."""

    def roll(self, sides, role=""):
        return super().roll(2) * 50 if sides == 100 else super().roll(sides)


SINGLE, WOUNDS, GUARD, A20 = "single_roll", "wounds", "threshold", "a20"
BRUTE_FORCE = {
    "a critical meets a guard": duel(
        only(SINGLE, GUARD), "axe +9/+4 (1d3+4/19-20)", 17, hp=20, state={"eroded": 1}
    ),
    "a critical drops a guarded target": duel(
        only(SINGLE, GUARD), "axe +9/+4 (1d2+4/x3)", 17, hp=16, sheet={"pool": 90}
    ),
    "a head wound drops it": duel(only(WOUNDS), "axe +9 (1d2)", 12, hp=50),
    "DR may stop the wound": duel(only(WOUNDS), "axe +9 (1d2)", 12, hp=50, dr="3/-"),
    "a fumble ends the attack": duel(
        only(WOUNDS), "2 slams +5 (3)", 14, sheet={"creature_type": "ooze"}
    ),
    "beheading": duel(only(SINGLE, A20), "axe +14/+9 (1d2+1)", 13, 30, "2/-", aim="head"),
    "nonlethal minimum": duel(PLAIN, "2 claws +9 (1d2-1)", 28, hp=1),
    "temporary hit points": duel(PLAIN, "2 claws +9 (3)", 15, hp=2, state={"temporary_hp": 3}),
    "two weapons": duel(only(SINGLE), "sword +9/+4 (1d2/19-20), dagger +8 (2/18-20)", 17, hp=5),
    "three natural attacks": duel(only(SINGLE), "bite +8 (1d2+3), 2 claws +8 (2)", 18, hp=7),
    "true strike": duel(only(SINGLE), "axe +6/+1 (1d2)", 19, using="true strike"),
    "a reroll": duel(only(SINGLE), "axe +6/+1 (4)", 19, using="reroll all"),
    "manyshot in the dark": duel(
        only(SINGLE), "longbow +9/+4 (3/x3)", 17, hp=8, using="manyshot, total concealment"
    ),
    "damage with no roll": duel(PLAIN, "bite +5 (1d2), swarm (1d3)", 14, hp=3),
}


@pytest.mark.parametrize("case", BRUTE_FORCE)
def test_the_shortcuts_change_nothing(case, monkeypatch):
    monkeypatch.setattr(criticals, "MAX_FURTHER_DICE", 0)
    encounter, order = BRUTE_FORCE[case]
    dice = EveryFace(Budget(10**9))

    def run():
        scene = open_scene(encounter, dice)
        attack(scene, order)
        return tally_of(scene, encounter, order)

    tallies = tally.gathered(dice.explore(run, 1))
    ours, theirs = exact_odds(encounter, order), summary(tallies, tallies)
    for figure, value in vars(theirs).items():
        assert getattr(ours, figure) == pytest.approx(value, abs=1e-9), figure


def test_manyshots_second_arrow_can_hit_when_the_first_is_lost_to_concealment():
    encounter, order = duel(PLAIN, "longbow +9 (1d8/x3)", 15, using="manyshot, concealment")
    scene = open_scene(encounter, TableDice(lambda sides: 1, "12 d100=5,90"))
    attack(scene, order)
    (event,) = (event for event in scene.events if isinstance(event, Attacked))
    assert [blow.outcome for blow in event.blows] == ["concealed", "hit"]
