"""Where 3.5's spells differ. Expected numbers are from the rules, not from the data files."""

import pytest

from fullround_rules.engine.stats.scores import number_of
from fullround_rules.model.abilities.catalogue import CATALOGUE, DIFFERENCES_IN_35, as_in_35
from tests.rules import test_catalogue as soundness
from tests.rules.mage import ARENA, FULL, ROUND, START, cast, effects, lost, rolling
from tests.rules.post import edit

SAVES = edit("saves", "+30/+0/+0")


@pytest.fixture
async def arena(plain):
    """Every d20 is a 10, and every other die shows its most."""
    await plain(f"/rules set edition:3.5\n{ARENA}")
    rolling(plain, lambda sides: sides)
    return plain


def score(game, name):
    return number_of(game["Post"], name, "3.5")


@pytest.mark.parametrize(("kind", "name"), DIFFERENCES_IN_35)
def test_each_version_is_sound(kind, name):
    ability = as_in_35(CATALOGUE[kind][name])
    assert ability != CATALOGUE[kind][name]
    soundness.test_its_modifiers_parse_and_its_conditions_are_known(ability)
    soundness.test_its_formulas_evaluate(ability)
    soundness.test_what_it_names_exists(ability)


@pytest.mark.parametrize(
    "spell",
    [
        *("slay living", "finger of death", "destruction", "wail of the banshee", "implosion"),
        *("blasphemy", "holy word", "dictum", "word of chaos"),
    ],
)
async def test_it_kills(arena, spell):
    await arena(cast(spell, 20))
    assert arena["Post"].life == "dead"


async def test_pathfinder_keeps_its_own(arena):
    await arena(f"/rules set edition:pf1\n{cast('finger of death', 13)}")
    assert lost(arena) == 130


@pytest.mark.parametrize(
    ("spell", "level", "damage"),
    [("slay living", 30, 48), ("finger of death", 30, 43), ("destruction", 13, 60)],
)
async def test_a_save_against_death_still_hurts(arena, spell, level, damage):
    await arena(f"{SAVES}\n{cast(spell, level, 'dice:10')}")
    assert lost(arena) == damage


@pytest.mark.parametrize(
    ("spell", "damage"),
    [("flaming sphere", 12), ("incendiary cloud", 24), ("polar ray", 48), ("fire storm", 48)],
)
async def test_its_damage_and_nothing_more(arena, spell, damage):
    await arena(cast(spell, 8))
    assert (lost(arena), effects(arena), score(arena, "DEXTERITY")) == (damage, set(), 10)


async def test_chain_lightning_arcs_for_half_of_one_roll(arena):
    faces = iter((1, 2, 4))
    rolling(arena, lambda _: next(faces))
    await arena(cast("chain lightning", 3, target="Post, Mage"))
    assert (lost(arena), arena["Mage"].hp) == (7, 97)


@pytest.mark.parametrize(
    ("spell", "level", "lasting"),
    [
        ("silence", 5, {"silence": 50}),
        ("ray of enfeeblement", 5, {"ray of enfeeblement": 50}),
        ("web", 5, {"entangled": 500}),
        ("blasphemy", 11, {"dazed": 1, "weakened": 8}),
        ("holy word", 15, {"deafened": 4, "blinded": 8, "paralysed": 100}),
        ("dictum", 11, {"deafened": 4, "slow": 8}),
        (
            "word of chaos",
            15,
            {"deafened": 4, "stunned": 1, "confused": 100, "dropped sword": None},
        ),
    ],
)
async def test_what_it_leaves_and_for_how_long(arena, spell, level, lasting):
    await arena(cast(spell, level))
    assert {effect.name: effect.rounds for effect in arena["Post"].effects} == lasting


@pytest.mark.parametrize(("spell", "rounds"), [("grease", 9), ("implosion", 4)])
async def test_how_long_it_can_be_repeated(arena, spell, rounds):
    await arena(cast(spell))
    assert {effect.rounds for effect in arena["Mage"].effects} == {rounds}


@pytest.mark.parametrize(
    ("spell", "level", "size"),
    [
        ("divine favor", 21, 6),
        ("divine power", 9, 5),
        *(("righteous might", level, dr) for level, dr in ((11, 5), (12, 10), (15, 15))),
    ],
)
async def test_its_size(arena, spell, level, size):
    await arena(cast(spell, level, target="Mage"))
    assert [effect.size for effect in arena["Mage"].effects if effect.name == spell] == [size]


@pytest.mark.parametrize(
    ("effect", "scores"), [("divine power", [16, 10, 10]), ("righteous might", [18, 10, 14])]
)
async def test_an_added_effect_has_the_editions_numbers(arena, effect, scores):
    await arena(f"/effect add name:{effect} target:Post")
    assert [score(arena, name) for name in ("STRENGTH", "DEXTERITY", "CONSTITUTION")] == scores


@pytest.mark.parametrize(
    ("ward", "spell"),
    [
        ("death ward", "finger of death"),
        ("mind blank", "confusion"),
        ("heroes' feast", "doom"),
        ("heroes' feast", "poison"),
    ],
)
async def test_a_ward_gives_immunity(arena, ward, spell):
    await arena(f"/effect add name:{ward} target:Post\n{cast(spell)}")
    assert (effects(arena), arena["Post"].state, lost(arena)) == ({ward}, arena["Mage"].state, 0)


@pytest.mark.parametrize(
    ("spell", "effect"), [("glitterdust", "blinded"), ("hideous laughter", "hideous laughter")]
)
async def test_it_allows_no_later_save(arena, spell, effect):
    await arena(f"{START}\n{cast(spell)}")
    arena.die = lambda sides: sides
    await arena(f"{ROUND}\n{ROUND}\n{ROUND}")
    assert effect in effects(arena)


async def test_poison_strikes_again_after_a_minute(arena):
    rolling(arena, lambda _: 4)
    await arena("\n".join([START, cast("poison"), *[ROUND] * 9]))
    assert score(arena, "CONSTITUTION") == 6
    await arena(ROUND)
    assert (score(arena, "CONSTITUTION"), effects(arena)) == (2, set())


@pytest.mark.parametrize(("level", "left"), [(5, set()), (6, {"banished"})])
async def test_dismissals_dc_counts_levels(arena, level, left):
    await arena(f"{edit('type', 'outsider')}\n{cast('dismissal', level)}")
    assert effects(arena) == left


async def test_black_tentacles_grapple_and_then_crush(arena):
    await arena(cast("black tentacles", 7, "dice:1 17"))
    assert effects(arena) == set()
    await arena(cast("black tentacles", 7, "dice:1 16"))
    assert (effects(arena), arena["Post"].hp) == ({"grappled"}, FULL)
    await arena(cast("black tentacles", 7))
    assert lost(arena) == 10


async def test_the_green_ray_kills(arena):
    rolling(arena, lambda _: 4)
    await arena(cast("prismatic spray", 13))
    assert arena["Post"].life == "dead"
