"""What each spell deals or heals. Expected numbers are from the rules, not from the data files."""

import pytest

from tests.rules.mage import ARENA, FULL, ROUND, START, UNDEAD, cast, rolling
from tests.rules.post import edit


@pytest.fixture
async def arena(plain):
    await plain(ARENA)
    return plain


def dice(count, sides, plus=0):
    return count + plus, count * sides + plus


def per_level(sides, most):
    return {level: dice(min(level, most), sides) for level in (1, most - 1, most + 3)}


def fixed(*amount):
    return {level: dice(*amount) for level in (3, 18)}


def cure(count, most):
    return {level: dice(count, 8, min(level, most)) for level in (1, most - 1, most + 2)}


TEN_A_LEVEL = {13: (130, 130), 19: (190, 190)}
HEAL = {11: (110, 110), 15: (150, 150), 20: (150, 150)}
GRADES = {"light": (1, 5, 25), "moderate": (2, 10, 30), "serious": (3, 15, 35)}
GRADES["critical"] = (4, 20, 40)
HALF_LEVELS = {7: dice(3, 8), 10: dice(5, 8), 15: dice(5, 8)}
DAMAGE = {
    "acid arrow": fixed(2, 4),
    "acid fog": fixed(2, 6),
    "acid splash": fixed(1, 3),
    "black tentacles": fixed(1, 6, 4),
    "blade barrier": per_level(6, 15),
    "burning hands": per_level(4, 5),
    "call lightning": fixed(3, 6),
    "call lightning storm": fixed(5, 6),
    "chain lightning": per_level(6, 20),
    "chill touch": fixed(1, 6),
    "cone of cold": per_level(6, 15),
    "delayed blast fireball": per_level(6, 20),
    "destruction": TEN_A_LEVEL,
    "disintegrate": {11: dice(22, 6), 20: dice(40, 6), 25: dice(40, 6)},
    "finger of death": TEN_A_LEVEL,
    "fire storm": per_level(6, 20),
    "fireball": per_level(6, 10),
    "flame strike": per_level(6, 15),
    "flaming sphere": fixed(3, 6),
    "freezing sphere": per_level(6, 15),
    "greater shout": fixed(10, 6),
    "harm": HEAL,
    "horrid wilting": per_level(6, 20),
    "ice storm": fixed(5, 6),
    "implosion": TEN_A_LEVEL,
    "incendiary cloud": fixed(6, 6),
    "lightning bolt": per_level(6, 10),
    "magic missile": {1: dice(1, 4, 1), 4: dice(2, 4, 2), 9: dice(5, 4, 5), 20: dice(5, 4, 5)},
    "meteor swarm": fixed(24, 6),
    "polar ray": per_level(6, 25),
    "produce flame": {1: dice(1, 6, 1), 9: dice(1, 6, 5)},
    "ray of frost": fixed(1, 3),
    "scorching ray": {3: dice(4, 6), 6: dice(4, 6), 7: dice(8, 6), 20: dice(12, 6)},
    "searing light": HALF_LEVELS,
    "shocking grasp": per_level(6, 5),
    "shout": fixed(5, 6),
    "slay living": {9: dice(12, 6, 9), 20: dice(12, 6, 20)},
    "sound burst": fixed(1, 8),
    "spiritual weapon": {2: dice(1, 8), 6: dice(1, 8, 2), 20: dice(1, 8, 5)},
    "sunbeam": fixed(4, 6),
    "sunburst": fixed(6, 6),
    "telekinesis": fixed(1, 6),
    "vampiric touch": {5: dice(2, 6), 20: dice(10, 6), 24: dice(10, 6)},
    "wail of the banshee": TEN_A_LEVEL,
    "wall of fire": {7: dice(2, 6, 7), 25: dice(2, 6, 20)},
    **{f"inflict {grade} wounds": cure(n, most) for grade, (n, most, _) in GRADES.items()},
    **{f"mass inflict {grade} wounds": cure(n, most) for grade, (n, _, most) in GRADES.items()},
}
HEALING = {
    "breath of life": cure(5, 25),
    "heal": HEAL,
    "heal mount": HEAL,
    "mass heal": {17: (170, 170), 28: (250, 250)},
    "regenerate": cure(4, 35),
    **{f"cure {grade} wounds": cure(n, most) for grade, (n, most, _) in GRADES.items()},
    **{f"mass cure {grade} wounds": cure(n, most) for grade, (n, _, most) in GRADES.items()},
}
SMITES = {"holy smite": "NE", "unholy blight": "NG", "chaos hammer": "LN", "order's wrath": "CN"}
PARTICULAR = [
    *((spell, edit("alignment", foe), HALF_LEVELS) for spell, foe in SMITES.items()),
    *(
        (spell, f"{edit('alignment', foe)}\n{edit('type', 'outsider')}", per_level(6, 10))
        for spell, foe in SMITES.items()
    ),
    *((spell, "", {8: (2, 16), 12: (2, 20)}) for spell in SMITES),
    ("blight", edit("type", "plant"), per_level(6, 15)),
    ("horrid wilting", edit("type", "plant"), per_level(8, 20)),
    ("disrupt undead", UNDEAD, fixed(1, 6)),
    ("searing light", UNDEAD, per_level(6, 10)),
    ("searing light", edit("type", "construct"), {7: dice(3, 6), 15: dice(5, 6)}),
    ("sunbeam", UNDEAD, per_level(6, 20)),
    ("sunburst", UNDEAD, per_level(6, 25)),
    ("wall of fire", UNDEAD, {7: (18, 38)}),
    ("cure serious wounds", UNDEAD, cure(3, 15)),
    ("heal", UNDEAD, HEAL),
    ("shatter choice:crystalline", "", per_level(6, 10)),
    ("call lightning choice:storm", "", fixed(3, 10)),
]


async def ranges(game, spell, levels):
    """The least and the most by which it moves the post's hit points, at each level."""
    before, found = game["Post"].hp, {}
    for level in levels:
        found[level] = ()
        for face in (lambda _: 1, lambda sides: sides):
            rolling(game, face)
            await game(cast(spell, level))
            found[level] += (before - game["Post"].hp,)
            await game("/undo")
    return found


@pytest.mark.parametrize(
    ("spell", "setup", "expected"), [*((s, "", e) for s, e in DAMAGE.items()), *PARTICULAR]
)
async def test_damage_at_several_levels(plain, spell, setup, expected):
    await plain(ARENA + setup)
    assert await ranges(plain, spell, expected) == expected


@pytest.mark.parametrize(
    ("spell", "setup", "expected"),
    [
        *((s, edit("type", "animal"), e) for s, e in HEALING.items()),
        ("harm", UNDEAD, HEAL),
        ("inflict light wounds", UNDEAD, cure(1, 5)),
    ],
)
async def test_healing_at_several_levels(plain, spell, setup, expected):
    await plain(f"{ARENA}{setup}\n/damage target:Post amount:500")
    found = await ranges(plain, spell, expected)
    assert {level: (-least, -most) for level, (least, most) in found.items()} == expected


@pytest.mark.parametrize(
    ("spell", "expected"),
    [
        ("disintegrate", dice(5, 6)),
        ("slay living", dice(3, 6, 13)),
        ("finger of death", dice(3, 6, 13)),
        ("destruction", dice(10, 6)),
        ("harm", (65, 65)),
        ("fireball", (5, 30)),
        ("flaming sphere", (0, 0)),
        ("sound burst", dice(1, 8)),
    ],
)
async def test_damage_after_a_save(arena, spell, expected):
    await arena(edit("saves", "+9/+9/+9"))
    assert await ranges(arena, spell, [13]) == {13: expected}


@pytest.mark.parametrize(
    ("spell", "temporary"),
    [("aid", 18), ("false life", 20), ("virtue", 1), ("divine power", 12), ("greater heroism", 12)],
)
async def test_temporary_hit_points(arena, spell, temporary):
    rolling(arena, lambda sides: sides)
    await arena(cast(spell, 12))
    assert arena["Post"].temporary_hp == temporary


@pytest.mark.parametrize(
    ("spell", "minutes", "who"),
    [
        ("aid", 20, "Post"),
        ("false life", 1_200, "Post"),
        ("divine power", 2, "Post"),
        ("greater heroism", 20, "Post"),
        ("vampiric touch", 60, "Mage"),
    ],
)
async def test_temporary_hit_points_end_with_their_spell(arena, spell, minutes, who):
    rolling(arena, lambda sides: sides)
    await arena(f"{cast(spell, 20)}\n/rest minutes:{minutes - 1}")
    assert arena[who].temporary_hp > 0
    await arena("/rest minutes:1")
    assert (arena[who].temporary_hp, arena[who].effects) == (0, ())


async def test_temporary_hit_points_end_in_a_fight_and_can_leave_someone_unconscious(arena):
    await arena(f"{START}\n{cast('divine power', 2)}\n{edit('nonlethal', FULL + 1)}\n{ROUND}")
    assert (arena["Post"].temporary_hp, arena["Post"].state) == (2, "standing")
    assert "**unconscious**" in (await arena(ROUND)).public
    assert arena["Post"].temporary_hp == 0


@pytest.mark.parametrize(
    ("then", "left"),
    [
        ("/damage target:Post amount:3", 0),
        ("/heal target:Post amount:5 temporary:on", 5),
        ("/heal target:Post amount:30 temporary:on", 30),
        (edit("temporary_hp", 4), 4),
        (cast("false life", 12), 20),
        (cast("virtue") + "\n/effect remove target:Post name:virtue", 0),
    ],
)
async def test_a_spell_takes_away_only_its_own_temporary_hit_points(arena, then, left):
    rolling(arena, lambda sides: sides)
    await arena(f"{cast('aid', 12)}\n{then}")
    assert arena["Post"].temporary_hp > 0
    await arena("/effect remove target:Post name:aid")
    assert (arena["Post"].temporary_hp, arena["Post"].hp) == (left, FULL)
