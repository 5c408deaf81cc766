import pytest

from tests.support.combatants import effects


@pytest.fixture
async def arena(plain):
    await plain(
        """
        /rules set wounds:on
        /encounter add name:Ogre ac:20 hp:500 hd:4 attacks:club +10 (1d1), bite +5 (1d1)
        @ana /encounter join name:Hero ac:18 hp:60 hd:8 attacks:longsword +10/+5 (1d1+9/19-20)
        """
    )
    return plain


def wounds(combatant):
    return [f"{wound.severity} {wound.part}" for wound in combatant.wounds]


@pytest.mark.parametrize(
    ("die", "effect"),
    [(1, "flat-footed"), (3, "dropped longsword"), (5, "prone"), (7, "broken longsword")],
)
async def test_a_fumble_ends_the_full_attack(arena, die, effect):
    assert await arena.damage(f"@ana /fullattack target:Ogre dice:1 1 19 d8={die}") == 0
    assert effects(arena["Hero"]) == [effect]


async def test_a_lone_one_is_only_a_miss(arena):
    assert await arena.damage("@ana /fullattack target:Ogre dice:1 2 15") == 10


async def test_fumbles_that_hurt(arena):
    await arena("@ana /attack target:Ogre weapon:mace +5 (1d6+9) dice:1 1 d8=8 d6=4")
    assert arena["Hero"].hp == 56
    await arena("@ana /attack target:Ogre dice:1 1 d8=7")
    assert await arena.damage("@ana /attack target:Ogre dice:11") == 0
    assert await arena.damage("@ana /attack target:Ogre dice:12") == 8
    assert await arena.damage("@ana /attack target:Ogre weapon:mace +10 (1d1) dice:10") == 1


async def test_a_natural_weapon_cannot_be_dropped(arena):
    await arena("/encounter start dice:20 1\n/attack target:Hero weapon:bite dice:1 1 d8=3")
    await arena("/next\n/next")
    assert await arena.damage("/attack target:Hero weapon:bite dice:14") == 0
    await arena("/next")
    assert not arena["Ogre"].effects


@pytest.mark.parametrize(
    ("options", "multiplier"),
    [
        ("dice:19 18", 2),
        ("dice:19 19 18", 3),
        ("dice:19 19 19 20 2", 5),
        ("mod:-10 dice:20 20 19", 3),
        ("dice:" + "20 " * 20, 13),
    ],
)
async def test_criticals_grow(arena, options, multiplier):
    assert await arena.damage(f"@ana /attack target:Ogre {options}") == 10 * multiplier


async def test_one_die_pays_once(arena):
    await arena("/rules set single_roll:on")
    assert await arena.damage("@ana /fullattack target:Ogre dice:19 19 2") == 20 + 20
    assert await arena.damage("@ana /fullattack target:Ogre dice:19 19 19 2") == 30 + 20


@pytest.mark.parametrize(
    ("margin", "found"),
    [(4, []), (5, ["mild leg"]), (9, ["mild leg"]), (10, ["moderate leg"]), (15, ["serious leg"])],
)
async def test_severity_follows_the_margin(arena, margin, found):
    await arena(f"@ana /attack target:Ogre mod:{margin - 9} dice:19 18 6")
    assert wounds(arena["Ogre"]) == found


async def test_true_strike_and_innate_ac_never_widen_the_margin(arena):
    await arena("/rules set threshold:on\n/encounter edit target:Ogre field:threshold value:0")
    await arena("@ana /attack target:Ogre mod:-5 using:true strike dice:19 18 6")
    assert (arena["Ogre"].hp, wounds(arena["Ogre"])) == (230, [])


@pytest.mark.parametrize(
    ("body", "die", "part"),
    [
        ("humanoid", 18, "arm"),
        ("quadruped", 17, "tail"),
        ("winged", 13, "wing"),
        ("serpent", 6, "tail"),
    ],
)
async def test_location_follows_the_body(arena, body, die, part):
    await arena(f"/encounter edit target:Ogre field:body value:{body}")
    await arena(f"@ana /attack target:Ogre dice:19 18 {die}")
    assert wounds(arena["Ogre"]) == [f"mild {part}"]


@pytest.mark.parametrize(
    ("before", "weapon", "part"),
    [
        ("/encounter show", "longsword", "leg"),
        ("/encounter show", "longspear", "head"),
        ("/encounter show", "longbow", "head"),
        ("/attack by:Ogre target:Hero weapon:bite dice:2", "longsword", "head"),
    ],
)
async def test_a_much_larger_head_is_out_of_reach(arena, before, weapon, part):
    await arena(f"/encounter edit target:Ogre field:size value:huge\n{before}")
    await arena(f"@ana /attack target:Ogre weapon:{weapon} +5 (1d8) dice:20 18 20 3")
    assert wounds(arena["Ogre"]) == [f"mild {part}"]


async def test_a_wound_applies_its_penalty_until_it_is_paid(arena):
    await arena("@ana /attack target:Ogre mod:1 dice:19 18 15")
    assert await arena.damage("/attack by:Ogre target:Hero dice:11") == 0
    assert await arena.damage("/attack by:Ogre target:Hero dice:12") == 1
    await arena("@ana /heal target:Ogre amount:19 wound:arm")
    assert wounds(arena["Ogre"]) == ["moderate arm"]
    await arena("@ana /heal target:Ogre amount:1 wound:arm")
    assert await arena.damage("/attack by:Ogre target:Hero dice:8") == 1


async def test_injuries_wait_for_the_end_of_the_command(arena):
    # Prone from the serious leg wound would have let the second attack's 17 hit.
    assert await arena.damage("@ana /fullattack target:Ogre mod:6 dice:19 18 1 6") == 20
    assert {"prone", "bleed"} <= set(effects(arena["Ogre"]))


async def test_rest_pays_all_but_serious_wounds(arena):
    await arena(
        "@ana /attack target:Ogre dice:19 18 8\n@ana /attack target:Ogre mod:6 dice:19 18 15"
    )
    await arena("/rest hours:39")
    assert wounds(arena["Ogre"]) == ["mild torso", "serious arm"]
    await arena("/rest hours:1\n/rest hours:400")
    assert wounds(arena["Ogre"]) == ["serious arm"]
    assert "regeneration" in await arena.refused("@ana /heal target:Ogre amount:99 wound:arm")
    await arena("@ana /heal target:Ogre amount:1 wound:arm regenerate:on")
    assert not arena["Ogre"].wounds


async def test_a_timed_result_ends_while_the_wound_stays(arena):
    await arena("/encounter start dice:1 20\n@ana /calledshot target:Ogre part:eye dice:13 20 d4=1")
    assert {"blinded", "dazzled"} == set(effects(arena["Ogre"]))
    await arena("/next\n/next")
    assert effects(arena["Ogre"]) == ["dazzled"]


async def test_called_shot_conditions(arena):
    await arena("/encounter start dice:1 20")
    assert "no wing" in await arena.refused("/calledshot target:Ogre part:wing")
    await arena("/encounter edit target:Hero field:feats value:Weapon Focus (longsword)")
    said = await arena("@ana /calledshot target:Ogre part:knee dice:18")
    assert (wounds(arena["Ogre"]), "provokes" in said.public) == (["moderate knee"], True)
    assert "this round" in await arena.refused("@ana /calledshot target:Ogre part:arm")
    assert "this round" in (await arena("/calledshot target:Ogre part:arm dice:2")).private
    await arena("/next\n/next")
    assert await arena.damage("@ana /calledshot target:Ogre part:eye dice:19 19") == 10


async def test_concentration_uses_the_sheet(arena):
    await arena("/encounter edit target:Hero field:con value:14")
    assert await arena.damage("@ana /calledshot target:Ogre part:torso dice:10 14") == 0
    assert await arena.damage("@ana /calledshot target:Ogre part:torso dice:11 14") == 20
    await arena("/encounter edit target:Hero field:concentration value:9")
    assert await arena.damage("@ana /calledshot target:Ogre part:torso dice:4 14") == 20


async def test_a_called_shot_against_a_threshold(arena):
    await arena("/rules set threshold:on\n@ana /calledshot target:Ogre part:arm dice:13 12")
    assert (arena["Ogre"].threshold, arena["Ogre"].hp) == (40 - 16, 250)
    await arena("/encounter edit target:Ogre field:threshold value:0")
    assert await arena.damage("@ana /calledshot target:Ogre part:arm dice:13 12") == 10
    assert not arena["Ogre"].wounds


async def test_called_shots_are_refused_for_all_when_wounds_is_off(arena):
    await arena("/rules set wounds:off")
    assert "wounds" in await arena.refused("/calledshot by:Hero target:Ogre part:arm")


async def test_a_fumble_that_disables_costs_nothing_more(arena):
    await arena("/damage target:Hero amount:56")
    await arena("@ana /attack target:Ogre weapon:mace +5 (1d6) dice:1 1 d8=8 d6=4")
    assert (arena["Hero"].hp, arena["Hero"].state) == (0, "disabled")


async def test_focus_in_a_sword_is_not_focus_in_a_longsword(arena):
    await arena("/encounter edit target:Hero field:feats value:weapon focus (sword)")
    assert "Concentration" in (await arena("@ana /calledshot target:Ogre part:left arm")).public


@pytest.mark.parametrize(
    ("spell", "dice", "count"),
    [
        ("scorching ray", "20 15", 1),
        ("shocking grasp", "20 15", 1),
        ("scorching ray", "19", 0),
        ("ray of exhaustion", "20 15", 0),
    ],
)
async def test_a_spells_critical_wounds_if_it_deals_damage(arena, spell, dice, count):
    await arena("/encounter add name:Post ac:5 hp:500 hd:4")
    said = await arena(f"@ana /cast spell:{spell} target:Post caster_level:3 dc:15 dice:{dice}")
    held = [(wound.severity, wound.damage) for wound in arena["Post"].wounds]
    assert held == [("serious", 500 - arena["Post"].hp)] * count
    assert said.text.count("Serious") == count
