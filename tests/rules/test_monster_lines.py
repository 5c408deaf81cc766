"""What one line of a monster's block changes: its subtype, speed, senses, attacks or qualities."""

import pytest

from fullround_rules.engine.abilities.powers import special_powers
from fullround_rules.model.abilities.unplayed import unplayed
from fullround_rules.readers.statblock import read_statblocks
from tests.rules.printed import block

HERO = (
    "/encounter add name:Hero ac:10 hp:200 hd:8 bab:8 saves:+0/+0/+0 ally:true "
    "attacks:longsword +10 (1d1+11)"
)
HYDRA = """Subject
Size/Type: Huge Magical Beast
Hit Dice: 8d10+43 (87 hp)
Initiative: +1
Speed: {speed}
Armor Class: 18 (-2 size, +1 Dex, +9 natural), touch 9, flat-footed 17
Base Attack/Grapple: +8/{grapple}
Attack: {attack} +11 melee (1d1+4)
Full Attack: 8 bites +11 melee (1d1+4)
Saves: Fort +11, Ref +7, Will +4
Abilities: Str 19, Dex 12, Con 20, Int 2, Wis 10, Cha 9"""


def hydra(attack="8 bites", speed="20 ft.", grapple="+20"):
    return HYDRA.format(attack=attack, speed=speed, grapple=grapple)


async def add(game, text):
    await game(HERO)
    return await game('/encounter add statblock:"{}"'.format(text.replace("\n", "\\n")))


def sheet_of(text):
    return read_statblocks(text)[0].sheet


@pytest.mark.parametrize(
    "throw",
    [
        "/use ability:alchemist's fire",
        "/use ability:acid",
        "/attack weapon:acid +5 ranged touch (1d6 acid)",
    ],
)
async def test_a_flask_deals_a_swarm_half_as_much_again(plain, throw):
    await add(plain, block().replace("Medium humanoid (human)", "Fine vermin (swarm)"))
    await plain("/gear add by:Hero items:acid, alchemist's fire")
    await plain(f"{throw} by:Hero target:Subject dice:19 d6=4")
    assert plain["Subject"].hp == 54


@pytest.mark.parametrize(
    ("spell", "stops"), [("holy smite", True), ("order's wrath", False), ("fireball", False)]
)
async def test_an_aligned_spell_stops_regeneration(plain, spell, stops):
    hp = "200 (8d8+16); regeneration 2 (good weapons and spells)"
    await add(plain, block(hp=hp).replace("N Medium", "CE Medium"))
    await plain(f"/cast by:Hero target:Subject spell:{spell} caster_level:10 dc:18 dice:1")
    assert plain["Subject"].hp < 200
    assert plain["Subject"].regeneration_stopped == stops


async def test_a_protective_aura_is_a_lesser_globe_for_an_ally(plain):
    await add(plain, block(rest="SQ protective aura"))
    await plain("/use by:Subject ability:protective aura target:Hero")
    await plain("/encounter add name:Mage ac:10 hp:20 hd:9")
    cast = "/cast by:Mage target:Hero caster_level:9 dc:30 spell:"
    await plain(cast + "fireball")
    assert plain["Hero"].hp == 200
    await plain(cast + "cone of cold")
    assert plain["Hero"].hp < 200


@pytest.mark.parametrize(
    ("spell", "weapon", "flurry", "dealt"),
    [
        ("magic fang", "unarmed strike", "unarmed strike flurry of blows", 8),
        ("magic weapon", "unarmed strike", "flurry of blows", 8),
        ("magic weapon", "kama", "kama flurry of blows", 8),
        ("magic weapon", "kama", "unarmed strike flurry of blows", 6),
    ],
)
async def test_a_weapons_buff_reaches_its_flurry(plain, spell, weapon, flurry, dealt):
    await add(plain, block(melee=f"{weapon} +3 (1d1+2) or {flurry} +2/+2 (1d1+2)"))
    await plain(f"/cast by:Hero target:Subject spell:{spell} caster_level:1")
    await plain("/fullattack by:Subject target:Hero weapon:flurry dice:15 15")
    assert plain["Hero"].hp == 200 - dealt


@pytest.mark.parametrize(("die", "is_cast"), [(1, False), (20, True)])
async def test_a_swallowed_caster_must_concentrate(plain, die, is_cast):
    text = block(melee="bite +9 (1d1 plus grab)", offence="Special Attacks swallow whole (1d1)")
    await add(plain, text.replace("Medium", "Huge"))
    await plain("/check by:Subject kind:grab target:Hero dice:20")
    await plain("/use by:Subject ability:swallow whole target:Hero dice:20")
    said = await plain(
        f"/cast by:Hero target:Subject spell:magic missile caster_level:1 dice:{die}"
    )
    assert "grappled" in said.text
    assert (plain["Subject"].hp < 60) == is_cast


@pytest.mark.parametrize(("rest", "surprised"), [("SQ forewarned", False), ("", True)])
async def test_the_forewarned_act_in_a_surprise_round(plain, rest, surprised):
    await add(plain, block(rest=rest))
    await plain("/encounter start surprised:Subject")
    assert plain["Subject"].surprised == surprised


@pytest.mark.parametrize(
    ("rest", "name"),
    [
        ("Feats Lookout", "lookout"),
        ("SQ revelations (war sight)", "war sight"),
        ("SPECIAL ABILITIES\nTwo Minds (Ex) It rolls for initiative twice.", "two minds"),
    ],
)
async def test_what_bears_on_initiative_is_named_as_a_fight_starts(plain, rest, name):
    await add(plain, block(rest=rest))
    assert name in (await plain("/encounter start dice:20 1")).text.lower()


@pytest.mark.parametrize(("attack", "dealt"), [("8 bites", 40), ("Bite", 5)])
async def test_a_single_attack_makes_the_blows_of_the_attack_line(plain, attack, dealt):
    await plain("/rules set edition:3.5")
    await add(plain, hydra(attack))
    plain.die = lambda sides: min(sides, 10)
    await plain("/attack by:Subject target:Hero")
    assert plain["Hero"].hp == 200 - dealt


@pytest.mark.parametrize(("rest", "total"), [("", 5), ("Skills Perception +7", 7)])
def test_perception_is_read_from_the_senses_line(rest, total):
    sheet = sheet_of(block(rest=rest).replace("Perception +0", "Perception +5"))
    assert [(each.name, each.bonus) for each in sheet.skills] == [("perception", total)]


@pytest.mark.parametrize(
    ("weapon", "dice", "usual"),
    [
        ("greatsword", "19", "19–20/×2"),
        ("greataxe", "20 19", "×3"),
        ("greatsword", "18", None),
        ("broken scimitar", "19", None),
    ],
)
async def test_a_critical_that_is_not_printed_is_named_when_it_matters(plain, weapon, dice, usual):
    await add(plain, block(melee=f"{weapon} +5 (1d1+3)"))
    said = await plain(f"/attack by:Subject target:Hero dice:{dice}")
    assert f"usual {usual}" in said.text if usual else "usual" not in said.text


@pytest.mark.parametrize(("speed", "falls"), [("fly 30 ft.", False), ("5 ft., fly 30 ft.", True)])
async def test_what_only_flies_is_not_tripped(plain, speed, falls):
    await add(plain, block().replace("Speed 30 ft.", f"Speed {speed} (good)"))
    await plain("/check by:Hero kind:trip target:Subject dice:20")
    assert any(effect.name == "prone" for effect in plain["Subject"].effects) == falls


async def test_a_trip_in_35_says_that_its_target_only_flies(plain):
    await plain("/rules set edition:3.5")
    await plain("/rules set hide_numbers:off")
    await add(plain, hydra(speed="Fly 30 ft. (good)").replace("Huge", "Medium"))
    said = await plain("/check by:Hero kind:trip target:Subject dice:19 20 1")
    assert "only flies" in said.text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (hydra(grapple="-11 (+1 when attached)"), "vs. grapple when attached"),
        (
            block(defences="Defensive Abilities training (+4 dodge bonus to AC vs. giants)"),
            "14, touch 14, flat-footed 10",
        ),
    ],
)
async def test_the_sheet_says_when_a_bonus_applies(plain, text, shown):
    await add(plain, text)
    assert shown in (await plain("/encounter show name:Subject")).text


@pytest.mark.parametrize(
    ("lines", "occasions"),
    [
        ({"offence": "Special Attacks heated rock, powerful blows", "rest": "SQ superheated"}, []),
        ({"offence": "Special Attacks rending claws"}, ["hits with claw"]),
        ({"offence": "Special Attacks implant"}, ["hits with bite", "hits with claw"]),
        ({"defences": "Weaknesses cold lethargy"}, ["takes cold"]),
        (
            {
                "offence": "Special Attacks kiss",
                "rest": "SPECIAL ABILITIES\nKiss (Su) It can kiss by making a melee touch attack.",
            },
            [],
        ),
    ],
)
def test_a_reminder_comes_only_where_it_could_matter(lines, occasions):
    sheet = sheet_of(block(melee="bite +5 (1d6), 2 claws +5 (1d4) or club +5 (1d6)", **lines))
    assert [each for ability in unplayed(sheet) for each in ability.occasions] == occasions


async def test_an_eleventh_class_is_refused(plain):
    await plain(HERO)
    ten = ["bard", "cleric", "druid", "fighter", "monk"]
    ten += ["paladin", "ranger", "rogue", "sorcerer", "wizard"]
    edit = "/encounter edit target:Hero field:classes value:"
    await plain(edit + "/".join(f"{name} 1" for name in ten))
    for typed in ("+witch 1", "/".join(f"{name} 1" for name in (*ten, "witch"))):
        assert "more than 10 classes" in await plain.refused(edit + typed)


async def subject(game, text):
    await game(HERO)
    await game('/encounter add statblock:"{}"'.format(text.replace("\n", "\\n")))


async def test_a_creature_with_no_reflex_save_fails_it(plain):
    text = HYDRA.format(speed="0 ft.", grapple="+1", attack="bite").replace("Ref +7", "Ref —")
    await subject(plain, text)
    said = await plain("/damage target:Subject amount:12 fire save:reflex 5 dice:20")
    assert said.data["damage"] == 12
    assert "no Dexterity, so the save fails" in said.public


@pytest.mark.parametrize(("level", "afraid", "smites"), [(2, True, 1), (11, False, 3)])
async def test_a_paladins_level_gives_what_its_block_leaves_out(plain, level, afraid, smites):
    text = HYDRA.format(speed="30 ft.", grapple="+1", attack="bite")
    text = text.replace("Subject", f"Subject, {level}th-Level Paladin")
    await subject(plain, f"{text}\nSpecial Attacks: Smite evil")
    paladin = plain.encounter.combatants[-1]
    await plain(f"/cast by:Hero spell:fear dc:40 caster_level:9 target:{paladin.name} dice:2")
    assert bool(plain[paladin.name].effects) == afraid
    smite = next(p for p in special_powers(paladin.sheet) if p.name == "smite evil")
    assert smite.uses == smites


async def test_a_ward_holds_off_what_counts_as_summoned(plain):
    text = HYDRA.format(speed="30 ft.", grapple="+1", attack="bite")
    await subject(
        plain, f"{text}\nSpecial Qualities: Vulnerability to protection from evil\nAlignment: CE"
    )
    await plain("/cast by:Hero spell:protection from evil caster_level:5 target:Hero")
    assert await plain.damage("/attack by:Subject target:Hero dice:15") == 0


@pytest.mark.parametrize(
    ("weapon", "bonus"), [("", 6), ("weapon:dagger", 6), ("weapon:dagger ranged", 4)]
)
async def test_one_attack_with_a_weapon_that_is_also_thrown_is_in_melee(plain, weapon, bonus):
    lines = "Melee dagger +6 (1d4+4), bite +1 (1d6+2)\nRanged dagger +4 (1d4+4)"
    await subject(plain, f"Subject CR 2\nAC 15\nhp 20 (2d8)\n{lines}")
    assert (
        f"15 + {bonus} " in (await plain(f"/attack by:Subject target:Hero {weapon} dice:15")).public
    )


@pytest.mark.parametrize(("quality", "held"), [("swarm traits", False), ("hive mind", True)])
async def test_only_a_hive_mind_can_be_held(plain, quality, held):
    text = HYDRA.format(speed="30 ft.", grapple="+1", attack="bite").replace(
        "Beast", "Beast (Swarm)"
    )
    await subject(plain, f"{text}\nSpecial Qualities: {quality}")
    await plain("/cast by:Hero spell:hold monster dc:40 caster_level:9 target:Subject")
    assert plain["Subject"].helpless == held


@pytest.mark.parametrize(("size", "caught"), [("Large", True), ("Huge", False)])
async def test_a_web_holds_at_most_one_size_larger(plain, size, caught):
    lines = "N Medium aberration\nAC 15\nhp 20 (2d8)\nSpecial Attacks web (+5 ranged, DC 15, 4 hp)"
    await subject(plain, f"Subject CR 2\n{lines}")
    await plain(f"/encounter edit target:Hero field:size value:{size}")
    plain.die = lambda sides: min(15, sides)
    await plain("/use by:Subject ability:web target:Hero")
    assert bool(plain["Hero"].effects) == caught


async def test_a_constant_shield_of_law_slows_for_its_caster_level(plain):
    spells = "Spell-Like Abilities (CL 22nd)\nConstant—shield of law (DC 40)"
    await subject(plain, f"Subject CR 20\nLN Large outsider\nAC 15\nhp 200 (22d10)\n{spells}")
    await plain("/encounter edit target:Hero field:alignment value:CE")
    await plain("/attack by:Hero target:Subject dice:15 2")
    assert [(e.name, e.rounds) for e in plain["Hero"].effects] == [("slow", 22)]
