"""Judgments, performances, challenges, ki and the like, with values worked from their texts."""

import pytest

from tests.rules.arena import set_fields
from tests.rules.empowered import add, begin, club, left, measure, next_round, rounds, use
from tests.rules.printed import numbers

SONG = "bardic performance 20 rounds/day"
RAGE = "rage (20 rounds/day), rage powers"

# The subject has AC 10, +5 to hit, 4 damage and +2 on saves.
BOONS = [
    ("inquisitor 2", "", "judgment choice:destruction", "damage", 5),
    ("inquisitor 9", "", "judgment choice:destruction", "damage", 8),
    ("inquisitor 4", "", "judgment choice:justice", "attack", 6),
    ("inquisitor 10", "", "judgment choice:justice", "attack", 8),
    ("inquisitor 1", "", "judgment choice:protection", "ac", 11),
    ("inquisitor 15", "", "judgment choice:protection", "ac", 14),
    ("inquisitor 4", "", "judgment choice:purity", "will", 3),
    ("inquisitor 5", "", "judgment choice:purity", "will", 4),
    ("cavalier 3", "", "challenge target:Ogre", "damage", 7),
    ("samurai 12", "", "challenge target:Ogre", "damage", 16),
    ("cavalier 6", "challenge (+8, +2, 3/day)", "challenge target:Ogre", "damage", 12),
    ("cavalier 6", "", "challenge target:Orc", "damage", 4),
    ("slayer 4", "", "studied target target:Ogre", "damage", 5),
    ("slayer 10", "", "studied target target:Orc", "attack", 8),
    ("slayer 1", "studied target +2 (2nd, move action)", "studied target target:Orc", "attack", 7),
    ("ranger 11", "quarry", "quarry target:Orc", "attack", 7),
    ("ranger 19", "improved quarry", "improved quarry target:Orc", "attack", 9),
    ("warpriest 4", "", "sacred weapon", "damage", 5),
    ("warpriest 12", "", "sacred weapon", "attack", 8),
    ("warpriest 12", "", "sacred weapon choice:holy", "attack", 6),
    ("paladin 8", "divine bond (weapon +2, 1/day)", "divine bond", "damage", 6),
    ("antipaladin 11", "fiendish boon (weapon +3, 2/day)", "fiendish boon", "attack", 8),
    ("bloodrager 10", "", "bloodrage", "attack", 7),
    ("bloodrager 11", "greater bloodrage (26 rounds/day)", "greater bloodrage", "will", 5),
    ("monk 4", "ki pool (6 points, magic)", "ki pool choice:dodge", "ac", 14),
    ("ninja 4", "ki pool (4)", "ki pool choice:stealth", "stealth", 4),
    ("bard 9", SONG, "inspire greatness", "attack", 7),
    ("bard 15", SONG, "inspire heroics", "ac", 14),
    ("oracle 6", "revelations (coat of many stars)", "coat of many stars", "ac", 14),
    ("oracle 11", "revelations (armor of bones)", "armor of bones", "ac", 18),
    ("oracle 9", "revelations (battlecry)", "battlecry", "attack", 6),
    ("oracle 10", "revelations (battlecry)", "battlecry", "will", 4),
    ("cleric 1", "destructive smite", "destructive smite", "damage", 5),
    ("cleric 8", "destructive smite (+4, 5/day)", "destructive smite", "damage", 8),
    ("wizard 3", "hand of the apprentice (6/day)", "hand of the apprentice", "attack", 8),
]


@pytest.mark.parametrize(("classes", "printed", "ability", "what", "expected"), BOONS)
async def test_what_it_gives(plain, classes, printed, ability, what, expected):
    await add(plain, classes, printed)
    await use(plain, ability)
    assert await measure(plain, what) == expected


@pytest.mark.parametrize(
    ("name", "kind", "levels"),
    [
        ("judgment", "inquisitor", {3: 1, 7: 3}),
        ("bane", "inquisitor", {5: 5, 12: 12}),
        ("challenge", "cavalier", {1: 1, 19: 7}),
        ("resolve", "samurai", {2: 1, 13: 7}),
        ("fervor", "warpriest", {2: 5, 9: 8}),
        ("touch of corruption", "antipaladin", {2: 3, 10: 7}),
        ("bloodrage", "bloodrager", {1: 6, 5: 14}),
    ],
)
@pytest.mark.parametrize("pick", [min, max])
async def test_unprinted_uses_follow_the_level(plain, name, kind, levels, pick):
    await add(plain, f"{kind} {pick(levels)}")
    assert left(plain, name) == levels[pick(levels)]


@pytest.mark.parametrize(("level", "kept"), [(7, 1), (8, 2), (16, 3)])
async def test_changing_a_judgment_is_free_and_drops_the_oldest(plain, level, kept):
    await add(plain, f"inquisitor {level}", "judgment 3/day")
    chosen = ["justice", "purity", "healing", "smiting"]
    await begin(plain)
    for choice in chosen:
        await use(plain, f"judgment choice:{choice}")
    assert [effect.choice for effect in plain["Subject"].effects] == chosen[-kept:]
    assert left(plain, "judgment") == 2
    await plain("/encounter end")
    assert not plain["Subject"].effects


async def test_a_judgment_waits_while_its_inquisitor_cannot_fight(plain):
    await add(plain, "inquisitor 5")
    await use(plain, "judgment choice:protection")
    await plain("/effect add target:Subject name:dazed")
    assert await measure(plain, "ac") == 10


@pytest.mark.parametrize(
    ("level", "choice", "harm", "taken"),
    [
        (2, "resistance to fire", "10 fire", 8),
        (9, "resistance to cold", "10 cold", 2),
        (5, "resiliency", "10 slashing", 8),
        (10, "resiliency", "10 slashing", 7),
    ],
)
async def test_judgments_that_ward(plain, level, choice, harm, taken):
    await add(plain, f"inquisitor {level}", alignment="LG")
    await use(plain, f"judgment choice:{choice}")
    await plain(f"/damage target:Subject amount:{harm}")
    assert plain["Subject"].hp == 60 - taken


@pytest.mark.parametrize(
    ("level", "dr", "damage"),
    [(1, "magic", 4), (5, "good", 1), (6, "good", 4), (9, "adamantine", 1), (10, "adamantine", 4)],
)
async def test_smiting(plain, level, dr, damage):
    await add(plain, f"inquisitor {level}", alignment="LG")
    await set_fields(plain, "Ogre", f"dr=3/{dr}")
    await use(plain, "judgment choice:smiting")
    assert await club(plain) == damage


@pytest.mark.parametrize(("level", "damage"), [(5, 12), (12, 18)])
async def test_bane_costs_a_round_at_a_time_and_changes_freely(plain, level, damage):
    await add(plain, f"inquisitor {level}", "bane (5 rounds/day), greater bane")
    await set_fields(plain, "Ogre", "type=undead")
    await begin(plain)
    await use(plain, "bane choice:dragon")
    assert await club(plain) == 4
    await use(plain, "bane choice:undead")
    assert await club(plain, options="dice:15 d6=3,3,3,3") == damage
    await next_round(plain)
    await use(plain, "bane choice:undead")
    assert (numbers(plain)["uses"].keys(), left(plain, "bane")) == ({"bane", "judgment"}, 3)
    assert await club(plain) == 4


async def test_a_performance_replaces_the_last_for_the_same_round(plain):
    await add(plain, "bard 8", f"{SONG} (move action; dirge of doom, inspire courage +2)")
    await begin(plain)
    await plain("/effect add target:Orc name:shaken")
    await use(plain, "bardic performance")
    await next_round(plain)
    await use(plain, "dirge of doom target:foes")
    assert left(plain, "bardic performance") == 18
    assert await measure(plain, "attack") == 5
    assert (list(rounds(plain)), list(rounds(plain, "Orc"))) == (["shaken"], ["shaken"])
    await next_round(plain)
    await use(plain, "dirge of doom")
    assert (list(rounds(plain)), list(rounds(plain, "Orc"))) == ([], ["shaken"])
    assert left(plain, "bardic performance") == 17


async def test_a_performance_begins_although_its_first_hearer_is_immune(plain):
    await add(plain, "bard 8", SONG)
    await set_fields(plain, "Ogre", "type=undead")
    await use(plain, "dirge of doom target:Ogre, Orc")
    await use(plain, "dirge of doom")
    assert rounds(plain, "Orc") == {}


@pytest.mark.parametrize(("level", "dc"), [(6, 15), (12, 18)])
async def test_a_suggestion_is_free_and_needs_the_fascinated(plain, level, dc):
    await add(plain, f"bard {level}", f"{SONG} (fascinate, suggestion)")
    await use(plain, f"fascinate target:Ogre, Orc dice:{dc - 1} {dc}")
    for name in ("Ogre", "Orc"):
        await use(plain, f"suggestion target:{name} dice:{dc - 1}")
    assert ("suggestion" in rounds(plain), rounds(plain, "Orc")) == (True, {})
    assert left(plain, "bardic performance") == 19


async def test_a_bard_of_35_gains_no_later_performances(plain):
    await add(plain, "bard 9", "bardic music 9/day, fascinate")
    assert list(numbers(plain)["uses"]) == ["bardic music"]


async def test_a_challenge_opens_its_knight_to_others_until_its_target_falls(plain):
    await add(plain, "cavalier 4", "order of the lion (lion's call)")
    await use(plain, "challenge target:Ogre")
    assert await plain.damage("/attack by:Orc target:Subject dice:3") == 10
    assert await plain.damage("/attack by:Ogre target:Subject dice:6") == 0
    await plain("/damage target:Ogre amount:201")
    assert await measure(plain, "ac") == 10


async def test_the_warriors_challenge_gives_dr_against_its_target(plain):
    await add(plain, "samurai 13", "order of the warrior")
    await use(plain, "challenge target:Ogre")
    assert await plain.damage("/attack by:Orc target:Subject dice:15") == 10
    assert await plain.damage("/attack by:Ogre target:Subject dice:15") == 6


@pytest.mark.parametrize(("level", "damage"), [(4, 4), (5, 6)])
async def test_a_slayer_keeps_more_targets_and_stays_unseen(plain, level, damage):
    await add(plain, f"slayer {level}")
    await plain("/cast by:Subject spell:invisibility")
    for name in ("Ogre", "Orc"):
        await use(plain, f"studied target target:{name}")
    assert "invisible" in rounds(plain, "Subject")
    assert await club(plain) == damage


@pytest.mark.parametrize(("level", "amount"), [(4, 2), (5, 4), (20, 14)])
async def test_an_evil_warpriests_fervor_harms(plain, level, amount):
    await add(plain, f"warpriest {level}", alignment="NE")
    await use(plain, "fervor target:Ogre dice:18 d6=2,2,2,2,2,2,2")
    assert plain["Ogre"].hp == 200 - amount


@pytest.mark.parametrize(
    ("classes", "pool"), [("warpriest 4", "fervor"), ("antipaladin 4", "touch of corruption")]
)
async def test_channelling_costs_two(plain, classes, pool):
    await add(plain, classes, f"channel negative energy (DC 15, 2d6), {pool} 5/day (2d6)")
    await use(plain, "channel negative energy target:Ogre")
    assert left(plain, pool) == 3


@pytest.mark.parametrize(("level", "lasts"), [(6, 3), (10, 5)])
async def test_a_cruelty_follows_the_touch(plain, level, lasts):
    await add(plain, f"antipaladin {level}", "cruelties (sickened, staggered)")
    await use(plain, f"touch of corruption target:Ogre dice:18 {11 + level // 2} d6=1,1,1,1,1")
    assert (200 - plain["Ogre"].hp, rounds(plain)) == (level // 2, {"staggered": lasts})
    line = "/use by:Subject ability:touch of corruption target:Ogre choice:stunned"
    assert "staggered, sickened, no cruelty" in await plain.refused(line)


async def test_an_antipaladins_auras_do_not_stack(plain):
    await add(plain, "antipaladin 8", senses="scent\nAura cowardice (10 ft.), despair (10 ft.)")
    for aura in ("cowardice", "despair"):
        await use(plain, f"{aura} target:Ogre")
    assert await measure(plain, "will", "Ogre") == -2
    for die, shaken in ((19, False), (18, True)):
        await plain(f"/cast by:Subject spell:doom target:Ogre dc:15 dice:{die}")
        assert ("shaken" in rounds(plain)) == shaken


async def test_mercies_lift_only_their_own_conditions(plain):
    await add(
        plain, "paladin 9", "lay on hands (4d6, 6/day), mercies (shaken, enfeebled, diseased)"
    )
    for name in ("shaken", "sickened"):
        await plain(f"/effect add target:Subject name:{name}")
    said = await use(plain, "lay on hands")
    assert list(rounds(plain, "Subject")) == ["sickened"]
    assert "enfeebled" in said.text


async def test_a_bloodrager_casts_in_a_rage(plain):
    await add(plain, "bloodrager 4")
    await use(plain, "bloodrage")
    await plain("/cast by:Subject spell:shield")
    assert await measure(plain, "ac") == 12


async def test_ki_adds_one_blow_to_one_flurry_and_heals(plain):
    await add(plain, "monk 7", "ki pool (7 points, magic)", melee="flurry of blows +5/+5 (1d1+3)")
    await set_fields(plain, "Ogre", "dr=3/magic")
    await begin(plain)
    await use(plain, "ki pool")
    flurry = "/fullattack by:Subject target:Ogre dice:15 15 15"
    assert (await plain.damage(flurry), await plain.damage(flurry)) == (12, 8)
    await plain("/damage target:Subject amount:20")
    await use(plain, "wholeness of body")
    assert (plain["Subject"].hp, left(plain, "ki pool")) == (47, 4)


@pytest.mark.parametrize(
    ("level", "power", "what", "expected"),
    [
        (3, "powerful blow", "damage", 7),
        (8, "powerful blow", "damage", 9),
        (4, "surprise accuracy", "attack", 9),
        (4, "surprise accuracy +5", "attack", 12),
        (4, "strength surge", "trip", 12),
        (13, "strength surge", "trip", 21),
    ],
)
async def test_a_rage_power_works_once_in_a_rage(plain, level, power, what, expected):
    await add(plain, f"barbarian {level}", f"{RAGE} ({power})")
    line = f"/use by:Subject ability:{power.partition(' +')[0]}"
    assert "needs a rage" in (await plain(line)).text
    await plain("/undo")
    await use(plain, "rage")
    before = await measure(plain, what)
    await plain(line)
    assert (await measure(plain, what), await measure(plain, what)) == (expected, before)
    assert "a new rage" in (await plain(line)).text


async def test_a_powerful_blow_is_one_blow_of_a_full_attack(plain):
    await add(plain, "barbarian 8", f"{RAGE} (powerful blow)", melee="club +5/+5 (1d1+3)")
    await use(plain, "rage")
    await use(plain, "powerful blow")
    assert await plain.damage("/fullattack by:Subject target:Ogre dice:15 15") == 15


@pytest.mark.parametrize(("level", "healed"), [(4, 6), (12, 10)])
async def test_renewed_vigor(plain, level, healed):
    await add(plain, f"barbarian {level}", f"{RAGE} (renewed vigor)")
    await use(plain, "rage")
    await plain("/damage target:Subject amount:30")
    before = plain["Subject"].hp
    await use(plain, "renewed vigor dice:d8=2,2,2")
    assert plain["Subject"].hp - before == healed


@pytest.mark.parametrize(
    ("level", "saves", "total"),
    [(3, "", 16), (8, "", 18), (8, "; +4 vs. spells and spell-like or supernatural abilities", 18)],
)
async def test_superstition_counts_once(plain, level, saves, total):
    await add(plain, f"barbarian {level}", f"{RAGE} (superstition)", saves=saves)
    await use(plain, "rage")
    said = await plain("/cast by:Ogre spell:blindness/deafness target:Subject dc:12 dice:10")
    assert f"**{total}**" in said.text


@pytest.mark.parametrize(
    ("talent", "bleed"), [("bleeding attack", "3"), ("bleeding attack +5", "5")]
)
async def test_one_talent_follows_a_sneak_attack(plain, talent, bleed):
    await add(plain, "rogue 5", f"sneak attack +3d6, rogue talents ({talent}, crippling strike)")
    await club(plain)
    assert rounds(plain) == {}
    await club(plain, options="using:flank dice:15")
    assert ([e.dice for e in plain["Ogre"].effects], plain["Ogre"].score_losses) == ([bleed], ())
    await use(plain, "crippling strike")
    await club(plain, "Orc", "using:flank dice:15")
    assert (rounds(plain, "Orc"), plain["Orc"].score_losses[0].damage) == ({}, 2)


@pytest.mark.parametrize(("level", "damage", "bleed"), [(3, 3, "1"), (10, 7, "3")])
async def test_deaths_touch_bleeds(plain, level, damage, bleed):
    await add(plain, f"oracle {level}", "revelations (bleeding wounds, death's touch)")
    await use(plain, "death's touch target:Ogre dice:18 d6=2")
    assert (200 - plain["Ogre"].hp, plain["Ogre"].effects[0].dice) == (damage, bleed)


@pytest.mark.parametrize(("level", "tires"), [(4, True), (5, False)])
async def test_the_lame_do_not_tire(plain, level, tires):
    await add(plain, f"oracle {level}", "oracle's curse (lame)")
    await plain("/effect add target:Subject name:fatigued")
    assert bool(rounds(plain, "Subject")) == tires


async def test_battlefield_clarity_saves_again(plain):
    await add(plain, "oracle 7", "revelations (battlefield clarity)")
    await plain("/cast by:Ogre spell:hold person target:Subject dc:15 dice:2")
    await use(plain, "battlefield clarity dice:9")
    assert (rounds(plain, "Subject"), left(plain, "battlefield clarity")) == ({}, 1)


async def with_power(game, classes, power):
    """Its caster level is 12, whatever its class level."""
    await add(game, classes, offence=f"Domain Spell-Like Abilities (CL 12th)\n7/day—{power}")
    return f"/cast by:Subject spell:{power.partition(' (')[0]}"


@pytest.mark.parametrize(
    ("classes", "power", "damage", "effects"),
    [
        ("cleric 1", "fire bolt", 2, {}),
        ("druid 9", "icicle", 6, {}),
        ("cleric 2", "lightning arc (1d6+8 electricity)", 10, {}),
        ("expert 2", "acid dart", 8, {}),
        ("wizard 1", "force missile", 3, {}),
        ("wizard 8", "force missile", 6, {}),
        ("sorcerer 4", "elemental ray (1d6+2 cold)", 4, {}),
        ("cleric 1", "touch of evil", 0, {"sickened": 1}),
        ("cleric 9", "touch of evil", 0, {"sickened": 4}),
        ("cleric 9", "bleeding touch (7 rounds)", 0, {"bleed": 7}),
        ("cleric 7", "dazing touch", 0, {}),
        ("wizard 8", "dazing touch", 0, {"dazed": 1}),
        ("wizard 7", "blinding ray", 0, {"dazzled": 1}),
        ("wizard 8", "blinding ray", 0, {"blinded": 1}),
        ("sorcerer 6", "grave touch", 0, {"shaken": 3}),
        ("cleric 6", "gentle rest", 0, {"staggered": 1}),
    ],
)
async def test_a_power_among_the_spells(plain, classes, power, damage, effects):
    cast = await with_power(plain, classes, power)
    await plain(f"{cast} target:Ogre dice:18 d6=2 d4=2")
    assert (200 - plain["Ogre"].hp, rounds(plain)) == (damage, effects)


@pytest.mark.parametrize(
    ("classes", "power", "what", "expected"),
    [
        ("cleric 1", "battle rage", "damage", 5),
        ("cleric 1", "battle rage (+6 damage)", "damage", 10),
        ("cleric 10", "strength surge", "attack", 10),
        ("cleric 10", "strength surge", "trip", 11),
        ("cleric 6", "touch of good", "will", 5),
        ("sorcerer 19", "touch of destiny", "attack", 14),
    ],
)
async def test_a_helpful_power(plain, classes, power, what, expected):
    await plain(await with_power(plain, classes, power))
    assert await measure(plain, what) == expected


async def test_a_second_grave_touch_frightens_only_the_weak(plain):
    cast = await with_power(plain, "wizard 6", "grave touch")
    for name in ("Ogre", "Orc") * 2:
        await plain(f"{cast} target:{name} dice:18")
    assert (rounds(plain), rounds(plain, "Orc")) == ({"shaken": 3}, {"shaken": 3, "frightened": 1})


async def test_a_performance_can_be_named_either_way(plain):
    await add(plain, "bard 8", f"{SONG} (dirge of doom, inspire courage +2)")
    await use(plain, "inspire courage")
    assert await measure(plain, "attack") == 7
    await use(plain, "bardic performance choice:dirge of doom target:Ogre")
    assert (await measure(plain, "attack"), list(rounds(plain))) == (5, ["shaken"])


async def test_surprise_attack_lasts_for_the_surprise_round(plain):
    await add(plain, "rogue 3", "sneak attack +2d6, rogue talents (surprise attack)")
    await plain("/encounter start surprised:Orc dice:20 5 2")
    await plain("/next")
    assert await club(plain, options="dice:15 d6=1,1") == 6
    await next_round(plain)
    assert await club(plain, options="dice:15 d6=1,1") == 4


async def test_a_suggestion_says_that_it_needs_the_fascinated(plain):
    await add(plain, "bard 6", f"{SONG} (fascinate, suggestion)")
    assert "only on the fascinated" in (await use(plain, "suggestion target:Orc")).text
