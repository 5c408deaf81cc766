import pytest

from fullround_rules.analysis import simulation
from fullround_rules.analysis.simulation import (
    MAX_ROUNDS,
    Goal,
    Results,
    check_roster,
    play_batch,
    simulate,
    under,
    wilson_margin,
)
from fullround_rules.analysis.tactics.planning import write_playbooks
from fullround_rules.dice.source import TableDice
from fullround_rules.engine.encounter.turns import start_fight
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import effect_named
from fullround_rules.model.settings import Rules
from fullround_rules.starters import STARTERS
from fullround_rules.systems import open_scene, plain
from tests.analysis.duels import ALL_16, PLAIN, always, fighter, roster, seeded, switches


def played(encounter, goal, batch=10**9):
    playbooks, results = write_playbooks(encounter), Results()
    while not goal.is_over(results):
        results = play_batch(encounter, playbooks, seeded, goal, batch, results)
    return results


def test_equal_sides_win_half_the_time():
    results = simulate(roster(Rules(), [fighter()], [fighter()]), seeded(), 300)
    assert results.victories / results.fights == pytest.approx(0.5, abs=0.09)
    assert results.dropped[1] == results.defeats
    assert 0 < results.died[1] < results.dropped[1]


def test_rounds_and_dice_are_counted():
    results = simulate(roster(PLAIN, [fighter("axe +5 (1d4)")], [fighter("", 11)]), always(15), 2)
    assert (results.victories, results.rounds) == (2, {3: 2})
    assert results.dice_per_round == 2
    assert (results.dropped, results.died) == ({2: 2}, {})


@pytest.mark.parametrize("rules", ALL_16, ids=switches)
def test_every_starter_can_be_played_under_any_rules(rules):
    results = simulate(roster(rules, STARTERS[::2], STARTERS[1::2]), seeded(), 2)
    assert results.victories + results.defeats == 2


def test_a_fight_that_never_ends_is_called_off():
    results = simulate(roster(PLAIN, [fighter()], [fighter()]), always(2), 1)
    assert (results.undecided, results.rounds) == (1, {MAX_ROUNDS: 1})


def test_a_huge_fight_is_called_off_sooner_and_fewer_are_played(monkeypatch):
    monkeypatch.setattr(simulation, "FIGHT_WORK", 200_000)
    results = played(roster(PLAIN, [fighter()] * 100, [fighter()] * 100), Goal(1_000, work=1))
    assert (results.fights, results.undecided, results.rounds) == (1, 1, {1: 1})


@pytest.mark.parametrize(
    ("wins", "fights", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611)],
)
def test_the_margin_reaches_the_farther_end_of_wilsons_interval(wins, fights, low, high):
    share = wins / fights
    assert wilson_margin(wins, fights) == pytest.approx(max(share - low, high - share), abs=1e-4)


def test_an_even_fight_is_played_until_it_is_tight_whatever_the_batches():
    duel, goal = (
        roster(PLAIN, [fighter("axe +14 (20)")], [fighter("axe +14 (20)")]),
        Goal(None, 10**9),
    )
    results = played(duel, goal)
    assert 380 < results.fights < 400
    assert results.margin <= 0.05 < played(duel, Goal(results.fights - 1, 10**9)).margin
    assert played(duel, goal, batch=3_000) == results


def test_a_running_fight_goes_on_from_the_present_turn():
    killer = fighter("axe +30 (99)")
    scene = open_scene(roster(PLAIN, [killer], [killer]), TableDice(seeded(), "1 20"))
    start_fight(scene)
    assert simulate(scene.finish()[0], always(10), 1).defeats == 1


@pytest.mark.parametrize(("condition", "rounds"), [("staggered", 4), ("prone", 3), ("dazed", 50)])
def test_conditions_cost_attacks(condition, rounds):
    party, foes = [fighter("2 claws +9 (3)")], [fighter("", 11)]
    encounter = roster(PLAIN, party, foes, effects=(effect_named(condition),))
    assert simulate(encounter, always(15), 1).rounds == {rounds: 1}


def test_plain_rules_keep_the_share_of_hit_points_left():
    encounter = roster(Rules(), [fighter(hp=30)], [fighter()], hp=10)
    wounded = under(encounter, plain(encounter.rules)).find(1)
    assert (wounded.hp, wounded.max_hp, wounded.threshold) == (15, 30, None)


@pytest.mark.parametrize(
    ("encounter", "reason"),
    [
        (roster(PLAIN, [fighter()], []), "no foe"),
        (roster(PLAIN, [fighter()], [fighter()], hp=-3), "no character"),
        (roster(PLAIN, [fighter("")], [fighter("")]), "Nobody here has an attack"),
    ],
)
def test_a_roster_that_cannot_fight_is_refused(encounter, reason):
    with pytest.raises(Refusal, match=reason):
        check_roster(encounter)
