"""Dispel magic and its like."""

import pytest

from tests.rules.mage import cast, effects

BUFFS = """
/cast by:Post spell:stoneskin caster_level:12
/cast by:Post spell:levitate caster_level:6
/cast by:Post spell:blur caster_level:3
"""
ALL = {"stoneskin", "levitate", "blur"}


@pytest.mark.parametrize(
    ("edition", "spell", "level", "more", "ended"),
    [
        ("pf1", "dispel magic", 7, "dice:16", {"stoneskin"}),
        ("pf1", "dispel magic", 7, "dice:12", {"levitate"}),
        ("pf1", "dispel magic", 7, "dice:6", set()),
        ("pf1", "dispel magic", 7, "dice:16 choice:blur", {"blur"}),
        ("pf1", "dispel magic", 7, "dice:12 choice:stoneskin", set()),
        ("pf1", "greater dispel magic", 11, "dice:12", {"stoneskin", "levitate"}),
        ("pf1", "greater dispel magic", 12, "dice:11", ALL),
        ("3.5", "dispel magic", 15, "dice:12 7 4", {"levitate", "blur"}),
        ("3.5", "greater dispel magic", 15, "dice:8 1 1", {"stoneskin", "blur"}),
    ],
)
async def test_which_spells_end(arena, edition, spell, level, more, ended):
    await arena(f"/rules set edition:{edition}{BUFFS}{cast(spell, level, more)}")
    assert effects(arena) == ALL - ended


async def test_an_area_ends_one_spell_on_each_with_one_roll(arena):
    await arena(f"{BUFFS}/encounter add name:Pole ac:10 hp:9")
    await arena("/cast by:Pole spell:blur caster_level:12")
    await arena(cast("greater dispel magic", 12, "dice:11", "Post, Pole"))
    assert (effects(arena), effects(arena, "Pole")) == ({"levitate", "blur"}, set())


async def test_a_casters_own_spell_needs_no_check(arena):
    await arena(f"{cast('slow', 20)}\n{cast('dispel magic', 5, 'dice:1')}")
    assert effects(arena) == set()


@pytest.mark.parametrize(
    ("harm", "remedy", "stays"),
    [
        ("flesh to stone", "dispel magic", True),
        ("flesh to stone", "break enchantment", False),
        ("bestow curse", "dispel magic", True),
        ("bestow curse", "greater dispel magic", False),
        ("bestow curse", "remove curse", False),
        ("poison", "dispel magic", True),
        ("poison", "neutralize poison", False),
        ("poison", "remove disease", True),
        ("contagion", "remove disease", False),
        ("bestow curse", "break enchantment", False),
        ("blindness/deafness", "dispel magic", False),
        ("insanity", "break enchantment", True),
        ("feeblemind", "break enchantment", False),
    ],
)
async def test_what_each_remedy_reaches(arena, harm, remedy, stays):
    await arena(f"{cast(harm)}\n{cast(remedy, 12)}")
    assert bool(effects(arena)) == stays


async def test_a_globe_shelters_the_spells_within_it(arena):
    await arena(f"{BUFFS}/cast by:Post spell:globe of invulnerability caster_level:11")
    await arena(cast("dispel magic", 15))
    assert effects(arena) == ALL


async def test_a_spell_on_a_place_is_dispelled_only_by_name(arena):
    await arena(f"/cast by:Post spell:fog cloud caster_level:3\n{cast('dispel magic')}")
    assert effects(arena) == {"fog cloud"}
    await arena(cast("dispel magic", more="choice:fog"))
    assert effects(arena) == set()


async def test_a_buff_added_by_hand_has_the_least_caster_level(arena):
    await arena("/effect add target:Post name:haste")
    said = await arena(cast("dispel magic", 6))
    assert effects(arena) == set()
    assert "taken as the least" in said.public


@pytest.mark.parametrize(("die", "stays"), [(7, True), (8, False)])
async def test_a_poison_is_neutralized_against_its_own_dc(arena, die, stays):
    await arena(f"{cast('poison', 20)}\n{cast('neutralize poison', 7, f'dice:{die}')}")
    assert bool(effects(arena)) == stays


async def test_a_summoned_creature_is_sent_back(arena):
    await arena("/cast by:Post spell:summon monster iii choice:Briar Hound caster_level:5")
    await arena(cast("dispel magic", 5, "dice:10", "Briar Hound"))
    assert arena["Briar Hound"].summoner
    said = await arena(cast("dispel magic", 5, "dice:11", "Briar Hound"))
    assert "Success" in said.public
    assert "Nobody here" in (await arena.attempt("/damage target:Briar Hound amount:1")).private
