import pytest

from fullround_rules.analysis.casting_tactics import power_orders, rated_powers
from fullround_rules.analysis.simulation import simulate
from fullround_rules.dice.source import TableDice
from fullround_rules.readers.statblock import read_statblocks
from fullround_rules.records import changed
from fullround_rules.systems import open_scene
from tests.analysis.duels import PLAIN, always, fighter, roster

BREATH = "Special Attacks breath weapon (30-ft. cone, 6d6 fire, DC 15, usable every 1d4 rounds)"
SPELLS = "Spells Prepared (CL 5th)\n3rd—fireball (DC 16)\n1st—cure light wounds, magic missile"


def caster(powers, damage="1d4"):
    block = f"Ash\nInit +0\nAC 15\nhp 40 (5d8)\nMelee bite +5 ({damage})\n{powers}"
    return read_statblocks(block)[0].sheet


def choice(sheet, foes, **state):
    scene = open_scene(roster(PLAIN, [sheet], foes, **state), TableDice(always(1)))
    actor, *enemies = (scene[number] for number in range(1, len(foes) + 2))
    orders = power_orders(scene, actor, rated_powers(scene, actor), enemies[0], enemies)
    return next(((order.power.name, order.targets) for order in orders), None)


@pytest.mark.parametrize(("foes", "caught"), [(1, (2,)), (3, (2, 3)), (4, (2, 3))])
def test_an_area_catches_half_of_the_enemies(foes, caught):
    assert choice(caster(BREATH), [fighter()] * foes) == ("breath weapon", caught)


def test_a_weapon_that_should_deal_more_is_used_instead():
    assert choice(caster(BREATH, "10d6"), [fighter()]) is None


def test_the_best_spell_is_one_that_the_target_is_not_immune_to():
    assert choice(caster(SPELLS), [fighter()]) == ("fireball", (2,))
    immune = changed(fighter(), immunities=("fire",))
    assert choice(caster(SPELLS), [immune]) == ("magic missile", (2,))


@pytest.mark.parametrize(("hp", "spell"), [(9, "cure light wounds"), (10, "fireball")])
def test_a_cure_comes_first_below_a_quarter(hp, spell):
    assert choice(caster(SPELLS), [fighter()], hp=hp)[0] == spell


def test_a_simulated_caster_runs_out_of_spells():
    # Every die is a 2: a fireball of 10, three missiles of 3, and then bites that miss.
    for hp, won in ((18, 1), (20, 0)):
        results = simulate(roster(PLAIN, [caster(SPELLS)], [fighter("", hp)]), always(2), 1)
        assert results.victories == won
