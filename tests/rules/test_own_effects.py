"""What `/effect add modifiers:` can say."""

import pytest

from tests.rules.arena import ac, arena, attack_bonus, check_bonus, hit


async def give(game, modifiers, target="Hero", name="Own"):
    return await game(f"/effect add target:{target} name:{name} modifiers:{modifiers}")


@pytest.mark.parametrize(
    ("modifiers", "bonus", "damage"),
    [
        ("+4 Str", 12, 12),
        ("-4 strength", 8, 8),
        ("+4 enhancement bonus to Strength, +2 enhancement str", 12, 12),
        ("+3d1 fire damage", 10, 13),
        ("+3 fire damage", 10, 13),
        ("+3d1 damage vs undead", 10, 13),
        ("+3d1 damage vs dragons", 10, 10),
        ("+2 attack and damage vs undead", 12, 12),
        ("+2 attack vs evil", 12, 10),
        ("+2 attack against good", 10, 10),
        ("+2 attack vs evil outsiders", 10, 10),
        ("+2 attack vs orcs and undead", 12, 10),
        ("+2 attack vs Foe, +8 damage vs Foe", 12, 18),
        ("+2 attack if ranged, +1 damage if melee", 10, 11),
        ("+1 size", 9, 10 + 1),
    ],
)
async def test_on_an_attack(plain, modifiers, bonus, damage):
    await give(await arena(plain, foe="type=undead; alignment=NE"), modifiers)
    assert (await attack_bonus(plain), await hit(plain, dice="dice:10 d2=2")) == (bonus, damage)


async def test_a_bonus_against_a_combatant_outlasts_its_renaming(plain):
    await give(await arena(plain), "+8 damage vs Foe")
    await plain("/encounter edit target:Foe field:name value:Old Enemy")
    await plain("/encounter add name:Foe ac:15 hp:50 hd:2")
    assert await hit(plain) == 10
    assert await plain.damage("/amend target:Old Enemy") == 18


@pytest.mark.parametrize(
    ("modifiers", "options", "damage"),
    [
        ("DR 6/adamantine", "", 4),
        ("DR 6/adamantine", "weapon:adamantine mace +10 (1d1+9)", 10),
        ("DR 6/-, DR 2/magic", "", 4),
        ("DR 6/- vs evil", "", 10),
        ("resist acid 20", "extra:25d1 acid", 15),
        ("resist fire 10, cold 5", "extra:12d1 fire, 12d1 cold", 19),
        ("fire resistance 10", "extra:12d1 fire", 12),
        ("immune to fire", "extra:12d1 fire", 10),
        ("vulnerable fire", "extra:12d1 fire", 28),
        ("immune sneak attack", "extra:5d1 sneak", 10),
        ("+6 deflection ac vs evil", "", 10),
        ("+6 deflection ac vs Hero", "", 0),
        ("100% fortification", "extra:5d1 sneak", 10),
    ],
)
async def test_as_a_defence(plain, modifiers, options, damage):
    await give(await arena(plain), modifiers, "Foe")
    assert await hit(plain, options) == damage


async def test_confirmations_and_extra_dice(plain):
    await give(await arena(plain), "+4 confirm, +3d1 fire damage")
    assert await hit(plain, "mod:-2", "dice:20 2") == 13
    assert await hit(plain, "mod:-2", "dice:20 3") == 23


async def test_fast_healing(plain):
    await give(await arena(plain), "fast healing 2")
    await plain("/encounter start\n/damage target:Hero amount:9\n/next\n/next")
    assert plain["Hero"].hp == 93


async def test_scores_move_saves_ac_and_hit_points(plain):
    await give(await arena(plain), "+4 con, +2 dex, -2 wis")
    saves = [await check_bonus(plain, save) for save in ("fortitude", "reflex", "will")]
    assert (saves, ac(plain, "Hero"), plain["Hero"].hp) == ([2, 1, -1], 16, 116)


async def test_a_save_against_an_alignment(plain):
    await give(await arena(plain, foe="alignment=CE"), "+2 saves vs evil")
    line = "/damage target:Hero amount:10 fire save:will 12 dice:10"
    assert await plain.damage(f"{line} by:Foe") == 5
    assert await plain.damage(line) == 10


async def test_skills_are_kept(plain):
    await give(await arena(plain), "+5 competence Stealth, +2 knowledge (arcana), -1 skills")
    kept = [(m.stat, m.of, m.amount) for m in plain["Hero"].effects[0].modifiers]
    assert kept == [("skill", "stealth", 5), ("skill", "knowledge (arcana)", 2), ("skills", "", -1)]


async def test_own_modifiers_replace_those_of_the_built_in_effect(plain):
    await give(await arena(plain), "+1 attack", name="enlarge person")
    assert plain["Hero"].effects[0].id == "enlarge person"
    assert (await attack_bonus(plain), ac(plain, "Hero")) == (11, 15)


@pytest.mark.parametrize(
    ("name", "built_in"),
    [
        ("enlarge", "enlarge person"),
        ("prot evil", "protection from evil"),
        ("fear", None),
        ("marked", None),
    ],
)
async def test_an_abbreviation_starts_at_the_first_word(plain, name, built_in):
    await arena(plain)
    await plain(f"/effect add target:Hero name:{name}")
    effect = plain["Hero"].effects[0]
    assert (effect.id, effect.name) == (built_in, built_in or name)


@pytest.mark.parametrize(
    "modifiers",
    [
        "+1d4 attack",
        "+1d4 Str drain",
        "+2 charm",
        "+2 attack if raining",
        "DR 5/cheese",
        "resist 10",
    ],
)
async def test_what_cannot_be_played_is_refused(plain, modifiers):
    await arena(plain)
    assert await plain.refused(f"/effect add target:Hero name:Own modifiers:{modifiers}")
