"""What a block prints in brackets, names and gear is played as printed, or named on the card."""

import pytest

from tests.readers.reading import read
from tests.rules.printed import add, block, numbers

ITS_HIT = "/attack by:Subject target:Hero dice:15"
HIT_ON_IT = "/attack by:Hero target:Subject dice:15"
HORNED = "club +5 (1d1+3), gore +0 (1d1+1)"
CAT = """Cat
Large Animal
Hit Dice: 5d8+10 (32 hp)
Initiative: +3
Armor Class: 15 (-1 size, +3 Dex, +3 natural), touch 12, flat-footed 12
Base Attack/Grapple: +3/+12
Attack: Claw +7 melee (1d1+5)
Full Attack: {full}
Special Attacks: {attacks}
Special Qualities: {qualities}
Saves: Fort +6, Ref +7, Will +2
Abilities: Str 21, Dex 17, Con 15, Int 2, Wis 12, Cha 6"""


async def add_cat(
    game, attacks="-", qualities="-", full="2 claws +7 melee (1d1+5) and bite +2 melee (1d1+2)"
):
    text = CAT.format(full=full, attacks=attacks, qualities=qualities).replace("\n", "\\n")
    await add(game)
    await game(f'/rules set edition:3.5\n/encounter add ally:true statblock:"{text}"')


@pytest.mark.parametrize(("bracket", "bonus"), [("gore +9, 1d1+20", 9), ("1d1+20", 7)])
async def test_a_powerful_charge_is_a_primary_gore_or_as_printed(plain, bracket, bonus):
    await add(plain, melee=HORNED, offence=f"Special Attacks powerful charge ({bracket})")
    said = await plain("/use by:Subject ability:powerful charge target:Hero dice:10")
    assert f"10 + {bonus} " in said.public
    await plain(f"{ITS_HIT} using:charge")
    assert plain["Hero"].hp == 200 - 21 - 4


async def test_a_rake_with_only_its_damage_joins_a_pounce(plain):
    await add_cat(plain, "Pounce, rake 1d1+1")
    said = await plain("/use by:Cat ability:pounce target:Hero dice:15 15 15 15 15")
    assert plain["Hero"].hp == 200 - 6 - 6 - 3 - 2 - 2
    assert "rake assumes the line 2 rakes +7" in said.public


async def test_a_35_rake_takes_no_penalty_for_the_grapple(plain):
    await add_cat(plain, "Rake 1d1+1")
    await plain("/check by:Cat kind:grab target:Hero dice:20 1")
    assert "15 + 7 " in (await plain("/use by:Cat ability:rake target:Hero dice:15 15")).public


@pytest.mark.parametrize(
    ("lines", "command", "named"),
    [
        ({"attacks": "Fear"}, "/use by:Cat ability:fear target:Hero dice:2", "DC 10"),
        ({"attacks": "Improved grab"}, "/attack by:Cat target:Hero dice:15", "any natural attack"),
        (
            {"attacks": "Powerful charge"},
            "/use by:Cat ability:powerful charge target:Hero dice:15",
            "powerful charge not played",
        ),
        ({"qualities": "Heat"}, "/attack by:Hero target:Cat dice:15", "heat not played"),
        ({"qualities": "Scent; also see text"}, "/attack by:Hero target:Cat dice:15", "see text"),
        ({"qualities": "Regeneration 5"}, "/damage target:Cat amount:3 fire", "nothing stops it"),
        (
            {"qualities": "Resistance to charm"},
            "/check by:Cat kind:will dc:15 dice:2",
            "resistance to charm",
        ),
        (
            {"attacks": "Poison", "full": "Bite +7 melee (1d1 plus poison)"},
            "/attack by:Cat target:Hero dice:15",
            "poison assumes",
        ),
        ({"full": "Claws +7 melee (1d1+5)"}, "/fullattack by:Cat target:Hero", "with no count"),
    ],
)
async def test_what_a_35_block_leaves_out_is_on_the_card(plain, lines, command, named):
    await add_cat(plain, **lines)
    assert named in (await plain(command)).public


async def test_players_do_not_see_a_foes_assumed_numbers(plain):
    await add(plain, ally=False, offence="Special Attacks fear")
    said = (await plain("/use by:Subject ability:fear target:Hero dice:2")).public
    assert "its block does not print" in said
    assert "DC" not in said


async def test_claws_are_magic_if_their_bracket_says_so(plain):
    await add(plain, melee="2 claws +5 (1d1+3)", offence="Special Attacks claws (2, 1d1+3, magic)")
    await plain(f"/encounter edit target:Hero field:dr value:5/magic\n{ITS_HIT}")
    assert plain["Hero"].hp == 196


@pytest.mark.parametrize(("part", "gained"), [("armor", 4), ("shield", 2)])
async def test_a_printed_breakdown_outranks_the_gear(plain, part, gained):
    ac = f"12, touch 10, flat-footed 12 (+2 {part})"
    await add(plain, ac=ac, rest="Gear ring of force shield")
    await plain("/cast by:Subject spell:shield")
    assert numbers(plain)["ac"] == 12 + gained


@pytest.mark.parametrize("weapon", ["rapier of puncturing", "+1 wounding rapier"])
async def test_wounding_adds_up_once_for_each_hit(plain, weapon):
    await add(plain, melee=f"{weapon} +5 (1d1+3 plus 1 bleed)")
    assert "bleed 1" in (await plain(ITS_HIT)).public
    assert "bleed 2" in (await plain(ITS_HIT)).public


async def test_a_specific_weapon_is_magic_and_its_power_is_named(plain):
    await add(plain, melee="sword of subtlety +5 (1d1+3) or club +5 (1d1)")
    await plain("/encounter edit target:Hero field:dr value:5/magic")
    assert "sword of subtlety only partly played" in (await plain(ITS_HIT)).public
    assert plain["Hero"].hp == 196
    assert "subtlety" not in (await plain(f"{ITS_HIT} weapon:club")).public


async def test_a_printed_bonus_is_not_netted_against_a_cloak(plain):
    tactics = "TACTICS\nBase Statistics Without protection from good, its statistics are AC 10."
    await add(plain, saves="; +2 vs. good", offence=tactics, rest="Gear cloak of resistance +1")
    save = "/check by:Subject kind:will vs:good dice:10"
    assert "10 + 4 " in (await plain(save)).public
    await plain("/effect remove target:Subject name:protection from good")
    assert "10 + 2 " in (await plain(save)).public


async def test_a_flurry_is_rolled(plain):
    melee = "club +5 (1d1) or unarmed strike flurry of blows +4/+4 (1d1+1)"
    melee += " or kama flurry of blows +4/+4 (1d1)"
    await add(plain, melee=melee, offence="Special Attacks flurry of blows")
    await plain("/use by:Subject ability:flurry of blows target:Hero dice:15 15")
    assert plain["Hero"].hp == 196


async def test_a_web_has_its_printed_bonus(plain):
    await add(plain, offence="Special Attacks web (+9 ranged, DC 12, 2 hp)")
    assert "10 + 9 " in (await plain("/use by:Subject ability:web target:Hero dice:10")).public


async def test_natural_cunning_is_never_flat_footed(plain):
    ac = "14, touch 14, flat-footed 10 (+4 Dex)"
    await add(plain, ac=ac, defences="Defensive Abilities natural cunning")
    await plain("/encounter start dice:20 1\n/attack by:Hero target:Subject dice:3")
    assert plain["Subject"].hp == 60


async def test_an_ability_for_summons_is_named_only_on_them(plain):
    await add(plain, rest="SQ summoner's charm (2 rounds)")
    assert "charm" not in (await plain("/cast by:Subject spell:shield")).public
    assert "charm" in (await plain("/cast by:Subject spell:summon monster i")).public


@pytest.mark.parametrize(
    "lines",
    [
        {"offence": "Spell-Like Abilities (CL 9th)\nConstant-spell turning"},
        {"offence": "TACTICS\nBase Statistics Without spell turning, its statistics are AC 10."},
    ],
)
async def test_a_lasting_spell_that_is_not_played_is_named(plain, lines):
    await add(plain, **lines)
    said = await plain("/cast by:Hero spell:magic missile target:Subject")
    assert "spell turning not played" in said.public


async def test_a_paragraph_is_named_on_the_weapon_that_it_speaks_of(plain):
    text = "Gorge (Ex) It heals by as much damage as it does to those it slams or constricts."
    lines = {"offence": "Special Attacks gorge", "rest": f"SPECIAL ABILITIES\n{text}"}
    await add(plain, melee="slam +5 (1d1), bite +5 (1d1)", **lines)
    assert "gorge" in (await plain(f"{ITS_HIT} weapon:slam")).public
    assert "gorge" not in (await plain(f"{ITS_HIT} weapon:bite")).public


def test_a_resistance_needs_no_keyword_in_a_list_of_qualities():
    text = CAT.format(full="-", attacks="-", qualities="Immunity to acid, cold 10 and fire 5")
    resisted = {each.energy: each.amount for each in read(text).sheet.resistances}
    assert resisted == {"cold": 10, "fire": 5}


async def test_a_wounded_beast_is_reminded_of_its_rage_until_it_rages(plain):
    text = "Rage (Ex) Once hurt it has +4 Str, +4 Con and -2 AC."
    await add(plain, offence="Special Attacks rage", rest=f"SPECIAL ABILITIES\n{text}")
    assert "rage waits" in (await plain(HIT_ON_IT)).public
    await plain("/use by:Subject ability:rage")
    assert "rage waits" not in (await plain(HIT_ON_IT)).public


def test_stray_marks_lose_nothing():
    paragraph = "SPECIAL ABILITIES\nCircle against Evil (Su) It is always on."
    sheet = read(block(saves="; channel resistance +4", rest=f"Feats, Dodge\n{paragraph}")).sheet
    assert sheet.feats == ("dodge",)
    assert [each.name for each in sheet.specials] == ["channel resistance", "circle against evil"]


@pytest.mark.parametrize(("quality", "tired"), [("tireless rage", False), ("fast movement", True)])
async def test_a_tireless_rager_is_not_fatigued(plain, quality, tired):
    await add(plain, offence="Special Attacks rage (9 rounds/day)", rest=f"SQ {quality}")
    await plain("/encounter start\n/use by:Subject ability:rage")
    await plain("/effect remove target:Subject name:rage")
    assert ("fatigued" in numbers(plain)["effects"]) == tired


@pytest.mark.parametrize(("ring", "held"), [("freedom of movement", False), ("swimming", True)])
async def test_a_ring_of_freedom_of_movement_stops_a_grapple(plain, ring, held):
    await add(plain, rest=f"Gear ring of {ring}")
    await plain("/check by:Hero kind:grapple target:Subject dice:20")
    assert ("grappled" in numbers(plain)["effects"]) == held


async def test_protective_gear_is_named_on_the_save_that_it_could_turn(plain):
    await add(plain, rest="Gear periapt of proof against poison")
    assert "periapt" not in (await plain(HIT_ON_IT)).public
    assert "periapt" in (await plain("/check by:Subject kind:fortitude dc:15 dice:2")).public
