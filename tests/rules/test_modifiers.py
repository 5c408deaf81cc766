import pytest

from tests.rules.post import POST_AND_HERO, edit


@pytest.fixture
async def arena(plain):
    await plain(POST_AND_HERO)
    return plain


async def least_die_that_hits(game, options=""):
    for die in range(2, 20):
        damage = await game.damage(f"/attack by:Hero target:Post {options} dice:{die} 1 d100=100")
        await game("/undo")
        if damage:
            return die
    return 20


@pytest.mark.parametrize(
    ("options", "die"),
    [
        ("", 10),
        ("using:flank", 8),
        ("using:charge, high ground", 7),
        ("using:power attack", 13),
        ("using:fighting defensively", 14),
        ("using:combat expertise", 13),
        ("using:cover", 14),
        ("using:haste flank", 7),
        ("using:true strike", 2),
        ("weapon:longbow +10 (1d8) using:into melee", 14),
        ("weapon:longbow +10 (1d8) using:range 3", 14),
        ("weapon:longbow +10 (1d8) using:deadly aim", 13),
    ],
)
async def test_options(arena, options, die):
    assert await least_die_that_hits(arena, options) == die


@pytest.mark.parametrize(
    ("edition", "weapon", "using", "damage"),
    [
        ("pf1", "longsword +30 (1d1)", "power attack", 1 + 6),
        ("pf1", "greatsword +30 (1d1)", "power attack", 1 + 9),
        ("pf1", "longbow +30 (1d1)", "deadly aim", 1 + 6),
        ("pf1", "bite +30 (1d1), tail slap +25 (1d1)", "power attack", 1 + 6 + 1 + 3),
        ("3.5", "longsword +30 (1d1)", "power attack 5", 1 + 5),
        ("3.5", "greatsword +30 (1d1)", "power attack 5", 1 + 10),
    ],
)
async def test_trading_accuracy_for_damage(arena, edition, weapon, using, damage):
    await arena(f"/rules set edition:{edition}")
    command = "fullattack" if "bite" in weapon else "attack"
    line = f"/{command} by:Hero target:Post weapon:{weapon} using:{using} dice:10 10"
    assert await arena.damage(line) == damage


async def test_rapid_shot_and_manyshot(arena):
    await arena(edit("dr", "2/-"))
    bow = "/fullattack by:Hero target:Post weapon:longbow +12/+7 (1d1+4/x3)"
    assert await arena.damage(f"{bow} using:rapid shot dice:10 10 15") == 9
    assert await arena.damage(f"{bow} using:rapid shot dice:9 9 14") == 0
    critical, arrow = 3 * 5 + 1 - 2, 5 - 2
    line = f"{bow} using:manyshot extra:1d1 sneak dice:20 15 2"
    assert await arena.damage(line) == critical + arrow


async def test_charging_lowers_ac_until_the_next_turn(arena):
    await arena("/encounter start dice:1 20\n/attack target:Post using:charge\n/next")
    assert await arena.damage("/attack target:Hero weapon:club +6 (1d1) dice:10") == 1
    await arena("/next")
    assert await arena.damage("/attack by:Post target:Hero weapon:club +6 (1d1) dice:10") == 0


@pytest.mark.parametrize(
    ("on", "effects", "die"),
    [
        ("Hero", "shaken", 12),
        ("Hero", "shaken; frightened", 12),
        ("Hero", "shaken; sickened; dazzled", 15),
        ("Hero", "fatigued", 11),
        ("Hero", "fatigued; exhausted", 13),
        ("Hero", "entangled", 12),
        ("Hero", "grappled", 12),
        ("Hero", "prone", 14),
        ("Hero", "invisible", 5),
        ("Hero", "bless; heroism", 8),
        ("Hero", "bless; prayer; inspire courage 2", 6),
        ("Hero", "haste; haste", 9),
        ("Hero", "power attack", 13),
        ("Hero", "Coin modifiers:+1 luck attack; prayer", 9),
        ("Hero", "A modifiers:+1 attack; B modifiers:+1 circumstance to hit", 8),
        ("Post", "prone", 6),
        ("Post", "blinded", 5),
        ("Post", "stunned", 5),
        ("Post", "pinned", 3),
        ("Post", "exhausted", 7),
        ("Post", "haste; shield", 15),
        ("Post", "haste; flat-footed", 7),
        ("Post", "shield; Tower modifiers:+2 shield ac", 14),
    ],
)
async def test_conditions_and_stacking(arena, on, effects, die):
    await arena(edit("flat_footed", 17))
    for effect in effects.split(";"):
        await arena(f"/effect add target:{on} name:{effect}")
    assert await least_die_that_hits(arena) == die


async def test_the_helpless_have_a_dex_of_minus_five(arena):
    await arena(f"{edit('flat_footed', 17)}\n/effect add target:Post name:paralyzed")
    assert await least_die_that_hits(arena, "mod:-10") == 17 - 5 - 4
    assert await least_die_that_hits(arena, "weapon:longbow +0 (1d8)") == 17 - 5


async def test_touch_attacks_ignore_armour_spells(arena):
    await arena(f"{edit('touch', 12)}\n/effect add target:Post name:mage armor")
    assert await least_die_that_hits(arena, "using:touch mod:-5") == 7


async def test_a_creature_is_flat_footed_until_its_first_turn(arena):
    await arena(f"{edit('flat_footed', 17)}\n/encounter start dice:1 20")
    assert await least_die_that_hits(arena) == 7
    await arena("/next")
    assert await least_die_that_hits(arena) == 10


async def test_a_bonus_against_a_kind_of_foe_applies_by_itself(arena):
    await arena(f"{edit('versus', '+1 attack vs orcs', 'Hero')}")
    assert await least_die_that_hits(arena) == 10
    await arena(edit("subtypes", "orc"))
    assert await least_die_that_hits(arena) == 9


async def test_saves_take_effects_and_natural_rolls(arena):
    await arena(f"{edit('will', 4, 'Hero')}\n/effect add target:Hero name:shaken")
    assert "Success" in (await arena("/check by:Hero kind:will dc:12 dice:10")).public
    assert "Failure" in (await arena("/check by:Hero kind:will dc:13 dice:10")).public
    assert "Success" in (await arena("/check by:Hero kind:will dc:99 dice:20")).public


async def test_a_maneuver_meets_cmd_and_leaves_the_threshold_alone(arena):
    await arena(f"/rules set threshold:on\n{edit('cmd', 22)}\n{edit('cmb', 12, 'Hero')}")
    await arena("/check by:Hero kind:trip target:Post dice:9")
    assert not arena["Post"].effects
    await arena("/check by:Hero kind:trip target:Post dice:10")
    assert ([e.name for e in arena["Post"].effects], arena["Post"].threshold) == (["prone"], 100)


async def test_a_grapple_in_35_is_opposed(arena):
    await arena(f"/rules set edition:3.5\n{edit('grapple', 5)}\n{edit('grapple', 9, 'Hero')}")
    assert "Failure" in (await arena("/check by:Hero kind:grab target:Post dice:5 10")).public
    assert "Success" in (await arena("/check by:Hero kind:grab target:Post dice:6 10")).public


@pytest.mark.parametrize("single_roll", ["on", "off"])
async def test_true_strike_sees_through_concealment_once(arena, single_roll):
    await arena(f"/rules set single_roll:{single_roll}\n/effect add target:Post name:displacement")
    line = "/fullattack by:Hero target:Post using:true strike dice:16 16 d100=1,1"
    assert await arena.damage(line) == 10


async def test_a_condition_is_not_an_option(arena):
    assert "/effect add" in await arena.refused("/attack by:Hero target:Post using:target prone")


@pytest.mark.parametrize(("name", "die"), [("Giant Rat", 10), ("Hill Giant", 9), ("Giant 2", 9)])
async def test_a_giant_rat_is_no_giant(arena, name, die):
    await arena(f"{edit('versus', '+1 attack vs giants', 'Hero')}\n/encounter remove name:Post")
    await arena(f"/encounter add name:{name} ac:20 hp:500")
    assert await arena.damage(f"/attack by:Hero target:{name} dice:{die}")
    assert not await arena.damage(f"/attack by:Hero target:{name} dice:{die - 1}")


async def test_dodge_bonuses_from_different_effects_add_up(arena):
    await arena("/effect add target:Post name:haste")
    await arena("/effect add target:Post name:Nimble modifiers:+2 dodge ac")
    assert await least_die_that_hits(arena) == 13


@pytest.mark.parametrize(("kind", "least"), [("grapple", 10), ("grab", 6)])
async def test_grab_adds_four_to_the_grapple(arena, kind, least):
    await arena(f"{edit('cmb', 10, 'Hero')}\n{edit('cmd', 20)}")
    assert (
        "Failure" in (await arena(f"/check kind:{kind} by:Hero target:Post dice:{least - 1}")).text
    )
    assert "Success" in (await arena(f"/check kind:{kind} by:Hero target:Post dice:{least}")).text
