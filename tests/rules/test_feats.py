"""The Core Rulebook's combat feats, and the coup de grace."""

import pytest

from tests.rules import classed
from tests.rules.arena import (
    CRITICAL,
    EDITIONS,
    ac,
    arena,
    attack_bonus,
    check_bonus,
    effects,
    hit,
    odds,
    set_fields,
)

BOW = "weapon:longbow +10 (1d1+9)"
FIST = "weapon:unarmed strike +10/+5 (1d1+9)"
RATS = "/encounter add name:Rat count:3 ac:15 hp:5 hd:1"


@pytest.mark.parametrize(
    ("feats", "options", "bonus", "damage"),
    [
        ("point-blank shot", BOW, 10, 10),
        ("none", f"{BOW} using:point blank", 11, 11),
        ("precise shot", f"{BOW} using:into melee", 10, 10),
        ("far shot", f"{BOW} using:range 3", 8, 10),
        ("none", f"{BOW} using:mount running", 2, 10),
        ("mounted archery", f"{BOW} using:mount moving", 8, 10),
        ("none", "weapon:greatsword +10 (2d1+9) using:vital strike", 10, 13),
        ("improved vital strike", "weapon:greatsword +10 (2d1+9) using:vital strike", 10, 15),
        ("none", "weapon:greatsword +10 (2d1+9) using:greater vital strike", 10, 17),
        ("none", "using:charge, mounted", 12, 10),
        ("none", "weapon:lance +10 (1d1+9) using:charge, mounted", 12, 20),
        ("spirited charge", "using:charge", 12, 10),
        ("spirited charge", "using:charge, mounted", 12, 20),
        ("none", "weapon:lance +10 (1d1+9) using:spirited charge extra:3d1 fire", 12, 33),
        ("none", "weapon:spear +10 (1d1+9) using:brace", 10, 20),
        ("none", "using:arcane strike", 10, 12),
        ("none", "weapon:bite +10 (1d1+9) using:power attack", 7, 19),
        ("none", "weapon:touch +10 touch (10d1 cold) using:power attack", 7, 10),
        ("none", "weapon:ray +10 ranged touch (10d1 cold) using:deadly aim", 7, 10),
    ],
)
async def test_options(plain, feats, options, bonus, damage):
    await arena(plain, hero=f"feats={feats}")
    assert await attack_bonus(plain, options) == bonus
    assert await hit(plain, options, "dice:15") == damage


@pytest.mark.parametrize(
    ("weapon", "damage"), [("dagger", 10), ("bite", 13), ("unarmed strike", 13), ("greataxe", 16)]
)
async def test_power_attack_in_35(plain, weapon, damage):
    await arena(plain, "3.5")
    assert await hit(plain, f"weapon:{weapon} +10 (1d1+9) using:power attack 3") == damage


async def test_multipliers_add_and_vital_strike_s_dice_are_not_multiplied(plain):
    await arena(plain)
    assert await hit(plain, "weapon:lance +10 (1d1+9/x3) using:spirited charge", CRITICAL) == 50
    assert await hit(plain, "weapon:greatsword +10 (2d1+9) using:vital strike", CRITICAL) == 24
    assert await plain.damage("/amend using:none") == 22


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/fullattack using:vital strike", "single attack"),
        ("/attack using:vital strike, charge", "a charge is not one"),
        ("/attack using:vital strike, cleave", "Cleave is another"),
        ("/attack using:point-blank shot", "ranged weapon"),
        ("/attack using:coup de grace", "helpless target"),
        ("/attack using:deadly stroke", "stunned or flat-footed"),
        ("/attack using:scorpion style", "unarmed"),
        (f"/fullattack {FIST} using:medusa's wrath", "dazed"),
    ],
)
async def test_a_player_is_refused_an_option_that_does_not_fit(plain, line, reason):
    await arena(plain)
    await plain("@ana /encounter join name:Ana ac:15 hp:9 hd:8 bab:8 attacks:club +9 (1d6)")
    assert reason in await plain.refused(f"@ana {line} target:Foe")


@pytest.mark.parametrize(
    ("edition", "using", "targets", "dice", "struck", "armour"),
    [
        ("pf1", "cleave", "Foe, Rat 1", "10 10", 2, 13),
        ("pf1", "cleave", "Foe, Rat 1", "2 10", 0, 13),
        ("pf1", "great cleave", "Foe, Rat 1, Rat 2, Rat 3", "10 10 2 10", 2, 13),
        ("3.5", "cleave", "Foe, Rat 1", "10 10", 1, 15),
        ("3.5", "cleave", "Rat 1, Foe", "10 10", 2, 15),
        ("3.5", "great cleave", "Rat 1, Rat 2, Foe, Rat 3", "10 10 10 10", 3, 15),
        ("pf1", "whirlwind attack", "Foe, Rat 1, Rat 2, Rat 3", "2 10 10 10", 3, 15),
    ],
)
@pytest.mark.parametrize("single_roll", ["off", "on"])
async def test_one_attack_on_each_target(
    plain, single_roll, edition, using, targets, dice, struck, armour
):
    await arena(plain, edition)
    await plain(f"{RATS}\n/rules set single_roll:{single_roll}")
    await plain(f"/attack by:Hero target:{targets} using:{using} dice:{dice}")
    assert sum(c.max_hp - c.hp == 10 for c in plain.encounter.combatants) == struck
    assert ac(plain, "Hero") == armour


async def test_cleave_reaches_one_more_target_and_mighty_cleaving_another(plain):
    await arena(plain)
    line = "/attack by:Hero target:Foe, Rat 1, Rat 2 using:cleave dice:10 10 10"
    await plain(RATS)
    assert "only 2 targets" in await plain.refused(line)
    assert await plain.damage(f"{line} weapon:mighty cleaving greataxe +10 (1d1+9)") == 30


async def test_critical_focus_helps_only_the_confirmation(plain):
    await arena(plain, hero="feats=critical focus", foe="ac=20")
    assert await hit(plain, dice="dice:9") == 0
    assert await hit(plain, dice="dice:20 5") == 10
    assert await hit(plain, dice="dice:20 6") == 20
    assert "+4 critical focus" in (await plain("/why")).text
    found = await odds(plain)
    assert (found["exact"], found["mean"]) == (True, pytest.approx(5.5 + 0.05 * 0.75 * 10))


@pytest.mark.parametrize(
    ("feat", "failed", "saved"),
    [
        ("stunning", ("stunned", 3), ("staggered", 3)),
        ("staggering", ("staggered", 4), ("staggered", 1)),
        ("blinding", ("blinded", None), ("dazzled", 3)),
        ("deafening", ("deafened", None), ("deafened", 1)),
        ("sickening", ("sickened", 10), ("sickened", 10)),
        ("tiring", ("fatigued", None), ("fatigued", None)),
        ("exhausting", ("exhausted", None), ("exhausted", None)),
        ("bleeding", ("bleed", None), ("bleed", None)),
    ],
)
async def test_critical_feats(plain, feat, failed, saved):
    await arena(plain, hero=f"feats={feat} critical")
    await hit(plain, dice="dice:20 2")
    assert effects(plain) == []
    for save, result in ((17, failed), (18, saved)):
        await hit(plain, dice=f"dice:20 19 {save} d4=3")
        assert [(e.name, e.rounds) for e in plain["Foe"].effects if not e.weapon] == [result]
        await plain("/undo")


async def test_one_critical_feat_applies_and_with_mastery_two(plain):
    await arena(plain, hero="feats=bleeding critical, sickening critical, tiring critical")
    await hit(plain, "using:tiring critical", CRITICAL)
    assert effects(plain) == ["fatigued"]
    await plain("/undo")
    await set_fields(plain, "Hero", "feats=+critical mastery")
    await hit(plain, dice=CRITICAL)
    await hit(plain, dice=CRITICAL)
    assert effects(plain) == ["bleed 4d6", "sickened"]
    assert plain["Foe"].effects[1].rounds == 20


async def test_the_best_critical_feat_applies_whatever_the_sheet_s_order(plain):
    await arena(plain, hero="feats=staggering critical, stunning critical")
    await hit(plain, dice="dice:20 19 2")
    assert effects(plain) == ["stunned", "dropped club"]


async def test_amending_a_critical_keeps_its_save_or_takes_its_effect_back(plain):
    await arena(plain, hero="feats=blinding critical")
    await hit(plain, dice="dice:20 5 2")
    await plain("/amend mod:1")
    assert effects(plain) == ["blinded"]
    await plain("/amend mod:-1")
    assert effects(plain) == []


async def test_the_undead_roll_no_save_against_a_critical_feat(plain):
    await arena(plain, hero="feats=blinding critical", foe="type=undead")
    said = await plain(f"/attack by:Hero target:Foe {CRITICAL} 2")
    assert ("immune to **blinding critical**" in said.public, effects(plain)) == (True, [])


@pytest.mark.parametrize(
    ("feat", "dr", "damage"),
    [
        ("penetrating strike", "8/good", 7),
        ("penetrating strike", "8/-", 2),
        ("greater penetrating strike", "8/good", 10),
        ("greater penetrating strike", "8/-", 7),
    ],
)
async def test_penetrating_strike(plain, feat, dr, damage):
    await arena(plain, hero=f"feats={feat}, weapon focus (longsword)", foe=f"dr={dr}")
    assert await hit(plain) == damage
    assert await hit(plain, "weapon:club +10 (1d1+9)") == 2


async def test_two_weapon_rend(plain):
    await arena(plain, hero="feats=two-weapon rend; str=18")
    line = "/fullattack by:Hero target:Foe weapon:longsword +10/+5 (1d1), dagger +10 (1d1)"
    await plain(f"{line} dice:10 10 2")
    assert plain["Foe"].hp == 198
    await plain(f"{line} dice:10 10 10 d10=5")
    assert plain["Foe"].hp == 198 - 3 - 5 - 6


async def test_blind_fight_rerolls_a_miss_chance_in_melee(plain):
    await arena(plain, hero="feats=blind-fight")
    assert await hit(plain, "using:concealment", "dice:10 d100=20,21") == 10
    assert await hit(plain, f"{BOW} using:concealment", "dice:10 d100=20,21") == 0
    found = await odds(plain, "using:total concealment")
    assert found["p_no_damage"] == pytest.approx(1 - 0.8 * 0.75)


@pytest.mark.parametrize(
    ("hero", "foe", "options", "least_die"),
    [
        ("", "", "using:target moving", 5),
        ("", "feats=mobility", "using:target moving", 9),
        ("", "", f"{BOW} using:cover", 9),
        ("feats=improved precise shot", "", f"{BOW} using:cover", 5),
        ("", "touch=12", f"{BOW} using:pinpoint targeting", 2),
    ],
)
async def test_feats_that_move_the_target_s_ac(plain, hero, foe, options, least_die):
    await arena(plain, hero=hero, foe=foe)
    assert await hit(plain, options, f"dice:{least_die - 1}") == 0
    assert await hit(plain, options, f"dice:{least_die}") == 10


@pytest.mark.usefixtures("few_odds_samples")
async def test_deflect_arrows_stops_one_a_round(plain):
    await arena(plain, foe="feats=deflect arrows")
    await plain("/encounter start\n/next\n/next")
    assert [await hit(plain), await hit(plain, BOW), await hit(plain, BOW)] == [10, 0, 10]
    await plain("/next\n/next")
    assert not (await plain(f"/odds by:Hero target:Foe {BOW}")).data["exact"]
    assert await hit(plain, BOW) == 0


async def test_shatter_defenses(plain):
    await arena(plain, hero="feats=shatter defenses", foe="flat_footed=12")
    await hit(plain)
    assert await hit(plain, dice="dice:2") == 0
    await plain("/effect add target:Foe name:shaken")
    await hit(plain)
    assert await hit(plain, dice="dice:2") == 10
    assert await plain.damage("/attack target:Foe by:Foe dice:2") == 0


async def test_unarmed_feats(plain):
    await arena(plain, hero="wis=16")
    await hit(plain, f"{FIST} using:scorpion style", "dice:10 16")
    assert [(e.name, e.rounds) for e in plain["Foe"].effects] == [("hobbled", 3)]
    await hit(plain, f"{FIST} using:gorgon's fist", "dice:10 16")
    assert effects(plain) == ["hobbled", "staggered"]
    line = f"/fullattack by:Hero target:Foe {FIST} using:medusa's wrath dice:15 15 15 15"
    said = await plain(line)
    assert said.data["damage"] == 40
    assert "✋" not in said.private + said.public


async def test_deadly_stroke_and_lunge(plain):
    await arena(plain)
    assert await hit(plain, "using:deadly stroke, flat-footed, lunge", CRITICAL) == 30
    assert (effects(plain), ac(plain, "Hero")) == (["con bleed 1"], 13)


@pytest.mark.parametrize(
    ("edition", "feats"), [("pf1", "improved {0}, greater {0}"), ("3.5", "improved {0}")]
)
@pytest.mark.parametrize("kind", ["trip", "grapple", "disarm", "bull rush", "sunder", "overrun"])
async def test_maneuver_feats(plain, edition, feats, kind):
    await arena(plain, edition)
    before = await check_bonus(plain, kind)
    await set_fields(plain, "Hero", f"feats={feats.format(kind)}")
    assert await check_bonus(plain, kind) == before + 4


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(("save", "state"), [(19, "dead"), (20, "standing")])
async def test_coup_de_grace(plain, edition, save, state):
    await arena(plain, edition)
    await plain("/effect add target:Foe name:paralysed\n/effect add target:Foe name:displacement")
    assert await hit(plain, "using:coup de grace extra:5d1 sneak", f"dice:{save} d100=1") == 25
    assert plain["Foe"].state == state
    assert "against 35" in (await plain("/why")).text


async def test_coup_de_grace_passes_a_guard(game):
    await arena(game)
    await game("/effect add target:Foe name:paralysed")
    assert await hit(game, "using:coup de grace", "dice:2") == 20
    assert game["Foe"].state == "dead"


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(("extra", "dies"), [("", False), ("extra:1d1 fire", True)])
async def test_coup_de_grace_on_a_regenerating_foe(plain, edition, extra, dies):
    await arena(plain, edition, foe="regeneration=5; regeneration_stopped_by=fire")
    await plain("/effect add target:Foe name:paralysed")
    await hit(plain, f"using:coup de grace {extra}", "dice:2")
    assert (plain["Foe"].state == "dead") == dies


@pytest.mark.parametrize(
    ("edition", "grade", "chance"),
    [("pf1", "light", 25), ("pf1", "moderate", 50), ("pf1", "heavy", 75), ("3.5", "moderate", 75)],
)
async def test_fortification(plain, edition, grade, chance):
    await arena(plain, edition, foe=f"feats={grade} fortification")
    sneak = "extra:5d1 sneak"
    assert await hit(plain, sneak, f"{CRITICAL} d100={chance + 1}") == 25
    assert await hit(plain, sneak, f"dice:10 d100={chance}") == 10
    assert await hit(plain, sneak, f"{CRITICAL} d100={chance}") == 10
    assert "fortification stops" in (await plain("/why")).text
    found = await odds(plain, f"{sneak}")
    assert found["mean"] == pytest.approx(8 + (1 - chance / 100) * (0.8 * 5 + 0.05 * 0.8 * 10))


async def test_fortification_keeps_a_critical_from_passing_a_guard(game):
    await arena(game, foe="feats=heavy fortification")
    await game("/encounter edit target:Foe field:threshold value:200/7")
    assert await hit(game, dice="dice:20 15 d100=1") == 0
    assert (game["Foe"].hp, game["Foe"].wounds) == (game["Foe"].max_hp, ())


@pytest.mark.parametrize(
    ("edition", "blow"),
    [("pf1", "/use ability:awesome blow"), ("3.5", "/attack weapon:slam using:awesome blow")],
)
async def test_an_awesome_blow_slams_a_smaller_foe_to_the_ground(plain, edition, blow):
    melee = "bite +5 (1d1), slam +5 (1d1+9)"
    await classed.add(plain, "fighter 8", melee=melee, rest="Feats Awesome Blow")
    await plain(f"/rules set edition:{edition}\n/encounter edit target:Ogre field:size value:Small")
    plain.die = lambda sides: min(sides, 5)
    await plain(f"@bo {blow} target:Ogre mod:30\n@bo {blow} target:Orc mod:30")
    assert [classed.effects_on(plain, name) for name in ("Ogre", "Orc")] == [["prone"], []]
    assert classed.lost(plain) == 10
