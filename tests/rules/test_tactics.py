"""Demoralize, feint, aid another, and the feats that need no map."""

import pytest

from tests.rules.printed import add, block, numbers
from tests.support.combatants import effects

SKILLS = "Skills Intimidate +10, Bluff +10"
NIMBLE = "14, touch 14, flat-footed 10 (+4 Dex)"
TWICE = "club +5/+5 (1d1+3)"


async def foe(game, kind="Medium humanoid (orc)", **lines):
    text = block(**lines).replace("Subject", "Orc").replace("Medium humanoid (human)", kind)
    await game('/encounter add statblock:"{}"'.format(text.replace("\n", "\\n")))


def shaken_for(game):
    return [effect.rounds for effect in game["Orc"].effects if effect.name == "shaken"]


@pytest.mark.parametrize(
    ("edition", "kind", "dice", "rounds"),
    [
        ("pf1", "Medium humanoid", "7", []),
        ("pf1", "Medium humanoid", "8", [1]),
        ("pf1", "Medium humanoid", "18", [3]),
        ("pf1", "Huge humanoid", "11", []),
        ("pf1", "Huge humanoid", "12", [1]),
        ("3.5", "Medium humanoid", "20 2", [1]),
        ("3.5", "Huge humanoid", "15 10", []),
        ("pf1", "Medium undead", "20", []),
    ],
)
async def test_demoralize(plain, edition, kind, dice, rounds):
    await add(plain, rest=SKILLS)
    await foe(plain, kind)
    await plain(
        f"/rules set edition:{edition}\n/check kind:demoralize by:Subject target:Orc dice:{dice}"
    )
    assert shaken_for(plain) == rounds


async def test_a_second_demoralize_is_harder_and_only_lasts_longer(plain):
    await add(plain, rest=SKILLS)
    await foe(plain)
    for die, rounds in ((8, 1), (12, 1), (18, 2)):
        await plain(f"/check kind:demoralize by:Subject target:Orc dice:{die}")
        assert shaken_for(plain) == [rounds]
    assert numbers(plain, "Orc")["saves"]["will"] == 0


@pytest.mark.parametrize(
    ("edition", "kind", "lines", "dice", "damage"),
    [
        ("pf1", "Medium humanoid", {}, "3", 4),
        ("pf1", "Medium humanoid", {}, "2", 0),
        ("pf1", "Medium humanoid", {"defences": "Defensive Abilities uncanny dodge"}, "3", 4),
        ("pf1", "Medium humanoid", {"rest": "Skills Sense Motive +9"}, "8", 0),
        ("pf1", "Medium dragon", {}, "6", 0),
        ("pf1", "Medium dragon", {}, "7", 4),
        ("3.5", "Medium humanoid", {}, "3 10", 0),
        ("3.5", "Medium humanoid", {}, "4 10", 4),
    ],
)
async def test_a_feint_opens_only_the_next_blow(plain, edition, kind, lines, dice, damage):
    await add(plain, rest=SKILLS, melee=TWICE)
    await foe(plain, kind, ac=NIMBLE, **lines)
    await plain(
        f"/rules set edition:{edition}\n/check kind:feint by:Subject target:Orc dice:{dice}"
    )
    assert await plain.damage("/fullattack by:Subject target:Orc dice:5 5") == damage


async def test_greater_feint_opens_it_to_everyone(plain):
    await add(plain, rest=f"Feats Greater Feint\n{SKILLS}")
    await foe(plain, ac=NIMBLE)
    await plain("/check kind:feint by:Subject target:Orc dice:10")
    assert numbers(plain, "Orc")["ac"] == 10


@pytest.mark.parametrize(("aids", "die", "damage"), [([4], 7, 0), ([5], 7, 4), ([5, 5], 5, 4)])
async def test_aids_add_up_on_one_attack_roll(plain, aids, die, damage):
    await add(plain, melee=TWICE)
    await foe(plain, ac=NIMBLE)
    for roll in aids:
        await plain(f"/check kind:aid another by:Hero target:Subject mod:-5 dice:{roll}")
    assert await plain.damage(f"/fullattack by:Subject target:Orc dice:{die} {die}") == damage
    assert effects(plain["Subject"]) == []


async def test_aid_for_ac_by_taps_meets_the_first_blow(plain):
    await add(plain)
    await foe(plain, melee=TWICE)
    plain.die = lambda sides: min(10, sides)
    panel = await plain.tap(await plain.press("attack"), "Maneuver")
    panel = await plain.choose(panel, "Which maneuver", "Aid another's AC")
    assert "**Hero** · Aid another's AC against Orc" in panel.private
    await plain.tap(panel, "🎲 Subject")
    assert await plain.damage("/fullattack by:Orc target:Subject dice:6 6") == 4


async def test_a_player_learns_no_dc_and_is_told_what_is_missing(plain):
    await foe(plain)
    await plain("@ana /encounter join name:Kara ac:10 hp:9 hd:1")
    said = await plain("@ana /check kind:demoralize target:Orc dice:5")
    assert "vs 18" not in said.text
    assert "Failure" in said.text
    assert "needs one target" in await plain.refused("@ana /check kind:feint")
    assert "the friend" in await plain.refused("@ana /check kind:aid target:Orc")


@pytest.mark.parametrize(
    ("feat", "dr", "damage"),
    [("Clustered Shots", 5, 7), ("Clustered Shots", 10, 2), ("Toughness", 5, 0)],
)
async def test_clustered_shots_meet_dr_once(plain, feat, dr, damage):
    await add(plain, offence="Ranged longbow +9/+9/+9 (1d1+3)", rest=f"Feats {feat}")
    await foe(plain, defences=f"DR {dr}/—")
    volley = "/fullattack by:Subject target:Orc weapon:longbow dice:10 10 10"
    assert await plain.damage(volley) == damage


@pytest.mark.parametrize(
    ("feat", "using", "dice", "damage"),
    [
        ("Furious Focus", "power attack", "5 5", 7),
        ("Toughness", "power attack", "5 5", 0),
        ("Outflank", "outflank", "2 2", 8),
        ("Precise Strike", "precise strike", "3 2 d6=6", 10),
    ],
)
async def test_a_feat_changes_an_attack(plain, feat, using, dice, damage):
    await add(plain, melee="greatclub +5/+5 (1d1+3)", rest=f"Feats Power Attack, {feat}")
    await foe(plain, ac="11, touch 10, flat-footed 11" if feat == "Outflank" else "10")
    assert (
        await plain.damage(f"/fullattack by:Subject target:Orc using:{using} dice:{dice}") == damage
    )


@pytest.mark.parametrize(("die", "held"), [(12, True), (13, False)])
async def test_improved_iron_will_rolls_the_failed_save_again(plain, die, held):
    await add(plain, ally=False, rest="Feats Improved Iron Will")
    said = await plain("/cast by:Hero spell:hold person target:Subject dc:15 dice:2")
    assert "improved iron will" in said.text.lower()
    await plain(f"/use by:Subject ability:improved iron will dice:{die}")
    assert (plain["Subject"].helpless, numbers(plain)["uses"]["improved iron will"]) == (held, 0)


async def test_turn_undead_spends_a_channel(plain):
    await add(
        plain,
        offence="Special Attacks channel positive energy 3/day (DC 14, 2d6)",
        rest="Feats Turn Undead",
    )
    await foe(plain, "Medium undead")
    await plain("/use by:Subject ability:turn undead target:Orc dice:11")
    assert (effects(plain["Orc"]), numbers(plain)["uses"]["channel positive energy"]) == (
        ["turned"],
        2,
    )


async def test_a_punishing_kick_knocks_down(plain):
    await add(plain, melee="unarmed strike +5 (1d1)", rest="Feats Punishing Kick")
    await foe(plain)
    await plain("/use by:Subject ability:punishing kick target:Orc dice:10 11")
    assert (effects(plain["Orc"]), numbers(plain)["uses"]["punishing kick"]) == (["prone"], 1)


async def test_furious_focus_stays_on_a_single_rolls_first_blow(plain):
    await plain("/rules set single_roll:on")
    await add(plain, melee="greatclub +10/+5 (1d1+3)", rest="Feats Power Attack, Furious Focus")
    await foe(plain, ac="10")
    swing = "/fullattack by:Subject target:Orc using:power attack"
    assert "25 · hit" in (await plain(f"{swing} dice:15")).text
    assert await plain.damage(f"{swing} dice:5") == await plain.damage(f"{swing} dice:3")


async def test_an_aid_against_one_foe_waits_for_the_attack_on_it(plain):
    await add(plain, melee=TWICE)
    await foe(plain, ac=NIMBLE)
    await plain("/check kind:aid another by:Hero target:Subject vs:Orc dice:20")
    await plain("/encounter add name:Rat ac:10 hp:9\n/attack by:Subject target:Rat dice:2")
    assert await plain.damage("/attack by:Subject target:Orc dice:7") == 4
    assert await plain.damage("/attack by:Subject target:Orc dice:7") == 0


@pytest.mark.parametrize(
    ("classes", "using", "die", "damage"),
    [
        ("inquisitor 3", "flank", 5, 5),
        ("inquisitor 3", "outflank, precise strike", 4, 0),
        ("inquisitor 3", "outflank, precise strike", 5, 5),
        ("inquisitor 2", "flank", 6, 0),
    ],
)
async def test_solo_tactics_shares_any_flank_once(plain, classes, using, die, damage):
    await add(plain, melee=TWICE, rest="Feats Outflank, Precise Strike")
    await foe(plain, ac=NIMBLE)
    await plain(f"/encounter edit target:Subject field:classes value:{classes}")
    attack = f"/attack by:Subject target:Orc using:{using} dice:{die} d6=1"
    assert await plain.damage(attack) == damage
