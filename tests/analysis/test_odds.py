from math import sqrt

import pytest

from fullround_rules.analysis import curve, odds
from fullround_rules.analysis.curve import ACS, anyone, curve_of
from fullround_rules.analysis.forecast import switched
from fullround_rules.analysis.odds import exact_odds, odds_of, sampled_odds
from fullround_rules.engine.attack.options import Option
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import effect_named
from fullround_rules.model.settings import Rules
from fullround_rules.model.syntax.damage import read_damage
from fullround_rules.records import changed
from tests.analysis.duels import ALL_16, GREATSWORD, PLAIN, duel, only, seeded, switches

SWORD = "longsword +12/+7 (1d8+4/19-20)"
BROKEN = {"eroded": 999}


def assert_within_sampling_error(encounter, order):
    attacks = 700
    exact, sampled = exact_odds(encounter, order), sampled_odds(encounter, order, seeded(), attacks)
    assert sampled.samples == attacks
    assert abs(sampled.mean - exact.mean) < 2 * sampled.mean_margin
    figures = ("miss", "glance", "critical", "guard_broken", "dropped", "no_damage")
    pairs = [(getattr(exact, name), getattr(sampled, name)) for name in figures]
    pairs += [(exact.hits.get(hits, 0), sampled.hits.get(hits, 0)) for hits in range(4)]
    for chance, seen in pairs:
        assert abs(seen - chance) <= 4 * sqrt(abs(chance * (1 - chance)) / attacks) + 1e-9


@pytest.mark.parametrize("rules", ALL_16, ids=switches)
def test_exact_odds_agree_with_real_attacks(rules):
    hp = 28 if rules.on("threshold") else 14
    assert_within_sampling_error(*duel(rules, SWORD, 22, hp, "2/-", state=BROKEN))


@pytest.mark.parametrize(
    "rules", [rules for rules in ALL_16 if rules.on("threshold")], ids=switches
)
def test_one_roll_against_a_standing_guard_is_exact(rules):
    encounter, order = duel(
        rules, SWORD, 17, hp=20, state={"eroded": 4}, full=rules.on("single_roll")
    )
    assert_within_sampling_error(encounter, order)


@pytest.fixture
def few_samples(monkeypatch):
    monkeypatch.setattr(odds, "SAMPLES", 200)
    monkeypatch.setattr(odds, "SAMPLING_WORK", 40_000)


@pytest.mark.usefixtures("few_samples")
def test_a_guard_that_feeds_into_later_rolls_is_sampled():
    found = odds_of(*duel(only("threshold"), SWORD, 17, hp=40), seeded())
    assert found.samples == 200
    assert found.chance_margin == pytest.approx(0.069, abs=0.001)
    assert found.mean_margin > 0
    assert 0.6 < found.guard_broken < 0.9


@pytest.mark.usefixtures("few_samples")
def test_several_targets_are_sampled():
    encounter, order = duel(PLAIN, "axe +30/+25 (9)", 10, hp=5)
    other = changed(encounter.combatants[1], id=3)
    encounter = changed(encounter, combatants=(*encounter.combatants, other))
    found = odds_of(encounter, changed(order, targets=(2, 3)), seeded())
    assert not found.exact
    assert found.hits[2] > 0.8


@pytest.mark.usefixtures("few_samples")
def test_a_dying_target_counts_as_dropped_only_if_it_dies():
    found = odds_of(*duel(PLAIN, "axe +30 (1d2)", 10, 9, state={"hp": -8}), seeded())
    assert 0.35 < found.dropped < 0.65


@pytest.mark.parametrize("rules", [PLAIN, Rules()], ids=switches)
def test_a_hydra_is_exact(rules):
    found = odds_of(*duel(rules, "12 bites +13 (2d8+6)", 20, 60, "10/-", "concealment"), seeded())
    assert found.exact
    assert sum(found.hits.values()) == pytest.approx(1)


@pytest.mark.usefixtures("few_samples")
def test_a_thousand_dice_are_sampled_within_the_cap(monkeypatch):
    monkeypatch.setattr(odds, "EXACT_STEPS", 100_000)
    found = odds_of(*duel(PLAIN, "axe +30 (1)", 10, extras=read_damage("1000d6")), seeded())
    assert found.samples < 50
    assert found.mean == pytest.approx(3_325, rel=0.1)


def test_an_attack_with_too_many_dice_is_refused():
    with pytest.raises(Refusal, match="20,000 dice"):
        odds_of(*duel(PLAIN, "30 bites +9 (1d6)", 10, extras=read_damage("1000d6")), seeded())


@pytest.mark.parametrize("rules", ALL_16, ids=switches)
def test_the_curve_passes_through_the_exact_means(rules):
    def at(ac):
        return duel(rules, "axe +12/+7 (1d2+4/x3)", ac, dr="2/-", state=BROKEN)

    encounter, order = at(30)
    found = curve_of(encounter, order, encounter.combatants[1], seeded(), (18, 19, 27))
    assert found.exact
    assert found.means[19] == pytest.approx(exact_odds(*at(19)).mean, abs=1e-9)


def test_the_curve_covers_a_fixed_range_and_falls():
    found = curve_of(*duel(PLAIN, GREATSWORD, 99), anyone(guard_broken=False), seeded())
    assert list(found.means) == list(ACS)
    assert list(found.means.values()) == sorted(found.means.values(), reverse=True)


def test_a_curve_that_is_out_of_reach_is_sampled(monkeypatch):
    exact = curve_of(*duel(PLAIN, SWORD, 20), anyone(False), seeded())
    monkeypatch.setattr(curve, "EXACT_STEPS", 0)
    monkeypatch.setattr(curve, "SAMPLES", 100)
    sampled = curve_of(*duel(PLAIN, SWORD, 20), anyone(False), seeded())
    assert list(sampled.means) == [10, 15, 20, 25, 30, 35, 40, 45]
    assert all(
        abs(mean - exact.means[ac]) < 2 * sampled.margin for ac, mean in sampled.means.items()
    )


@pytest.mark.parametrize(
    ("rules", "line", "using", "feat", "on"),
    [
        (PLAIN, SWORD, "", Option("power attack"), True),
        (PLAIN, SWORD, "power attack 2", Option("power attack", 2), False),
        (PLAIN, "longbow +9 (1d8)", "", Option("deadly aim"), True),
        (changed(PLAIN, edition="3.5"), SWORD, "", Option("power attack", 3), True),
    ],
)
def test_the_feat_is_switched(rules, line, using, feat, on):
    other = switched(*duel(rules, line, 20, using=using))
    assert (other.feat, other.on, feat in other.order.using) == (feat, on, on)


def test_a_standing_stance_is_switched_off():
    encounter, order = duel(PLAIN, SWORD, 20)
    attacker, target = encounter.combatants
    attacker = changed(attacker, effects=(effect_named("power attack"),))
    other = switched(changed(encounter, combatants=(attacker, target)), order)
    assert not other.on
    assert exact_odds(other.encounter, other.order) == exact_odds(encounter, order)


def test_nothing_is_switched_without_a_bab():
    assert switched(*duel(PLAIN, SWORD, 20, bab=None)) is None
