"""What follows from a block's words and the rules, though its numbers do not spell it out."""

import pytest

from tests.readers.reading import read
from tests.rules.printed import add, block
from tests.rules.test_unplayed import ARROW, HIT_ON_IT, HOLD, ITS_HIT, paragraph

CHARGE = f"{ITS_HIT} using:charge"
USE = "/use by:Subject ability:knack target:Hero dice:"


def special(text, label="Special Attacks"):
    return paragraph("knack", text, "offence", label)


def effects(game, name="Hero"):
    return [effect.id for effect in game[name].effects]


@pytest.mark.parametrize(
    ("lines", "matters", "does_not"),
    [
        (special("When it charges, its prey is knocked about."), CHARGE, HIT_ON_IT),
        (special("As a swift action it saps a grappled foe."), HOLD, ITS_HIT),
        (special("Foes near it take a -1 penalty on attack rolls.", "Aura"), HIT_ON_IT, ITS_HIT),
        (special("Ranged attacks at it take a -4 penalty."), ARROW, HIT_ON_IT),
        (special("It has a +1 bonus on attack rolls, not included in its totals."), ITS_HIT, ARROW),
        (paragraph("knack", "Whoever hits the thing is stung."), HIT_ON_IT, ITS_HIT),
    ],
)
async def test_a_paragraph_is_named_where_it_matters(plain, lines, matters, does_not):
    await add(plain, **lines)
    assert "knack" not in (await plain(does_not)).public
    assert "knack" in (await plain(matters)).public


@pytest.mark.parametrize(
    ("name", "command"), [("burn", ITS_HIT), ("cold", ITS_HIT), ("swallow whole", HOLD)]
)
async def test_a_special_attack_with_no_numbers_is_named(plain, name, command):
    await add(plain, offence=f"Special Attacks {name}")
    assert f"{name} not played" in (await plain(command)).public


async def test_an_aura_of_fire_is_not_the_subtype(plain):
    await add(plain, offence="Aura fire")
    assert "fire not played" in (await plain("/encounter start dice:1 20")).public


async def test_a_played_rider_does_not_wait_to_be_used_again(plain):
    text = "Whoever is hit by its touch must make a DC 17 Fortitude save or take 1d6 Con drain."
    await add(plain, melee="touch +9 (1d1 plus 1d6 Con drain)", **special(text))
    said = (await plain(f"{ITS_HIT} 2")).public
    assert "Con drain" in said
    assert "waits" not in said


@pytest.mark.parametrize(
    ("sentence", "first", "shaken"),
    [
        ("One that saves cannot be affected again for 24 hours.", 20, False),
        ("Whether or not it saves, it is immune to this for 24 hours.", 1, False),
        ("One that saves cannot be affected again for 24 hours.", 1, True),
        ("", 20, True),
    ],
)
async def test_a_paragraph_spares_a_target_for_a_day(plain, sentence, first, shaken):
    await add(plain, **special(f"Make a DC 13 Will save or be shaken for 2 rounds. {sentence}"))
    await plain(f"{USE}{first}")
    await plain.attempt("/effect remove target:Hero name:shaken")
    await plain.attempt(f"{USE}1")
    assert ("shaken" in effects(plain)) == shaken


async def test_whoever_falls_asleep_wakes_on_damage(plain):
    await add(plain, **special("Make a DC 13 Will save or fall asleep for 6 rounds."))
    await plain(f"{USE}1")
    assert effects(plain) == ["asleep"]
    await plain("/damage target:Hero amount:1")
    assert effects(plain) == []


async def test_a_poisons_condition_with_no_duration_says_so(plain):
    text = (
        "Bite—injury; save Fort DC 15; frequency 1/round for 6 rounds; "
        "effect 1d2 Con plus blindness; cure 1 save."
    )
    lines = paragraph("poison", text, "offence", "Special Attacks")
    await add(plain, melee="bite +9 (1d1 plus poison)", **lines)
    assert "how long its victim stays blinded" in (await plain(f"{ITS_HIT} 1")).public


@pytest.mark.parametrize(
    ("melee", "offence", "dice", "effect"),
    [
        ("swarm (1d6)", "distraction (DC 12)", "1", "nauseated"),
        ("slam +9 (1d1 plus entrap)", "entrap (DC 14, 10 minutes, hp 5)", "15 1", "entangled"),
    ],
)
async def test_a_universal_rule_follows_the_hit(plain, melee, offence, dice, effect):
    await add(plain, melee=melee, offence=f"Special Attacks {offence}")
    await plain(f"/attack by:Subject target:Hero dice:{dice}")
    assert effects(plain) == [effect]


async def test_blood_rage(plain):
    await add(plain, offence="Special Attacks blood rage")
    assert "blood rage waits" in (await plain(HIT_ON_IT)).public
    await plain("/use by:Subject ability:blood rage")
    assert await plain.damage(ITS_HIT) == 1 + 3 + 1


@pytest.mark.parametrize(
    ("melee", "gear", "dealt"),
    [
        ("incorporeal touch +9 (8d1)", "", 8),
        ("claw +9 touch (8d1)", "", 3),
        ("claw +9 (8d1)", "Gear amulet of mighty fists +1", 8),
    ],
)
async def test_what_gets_past_dr(plain, melee, gear, dealt):
    await add(plain, melee=melee, rest=gear)
    await plain("/effect add target:Hero name:hide modifiers:DR 5/magic")
    assert await plain.damage(ITS_HIT) == dealt


@pytest.mark.parametrize(("rest", "total"), [("SQ elven magic", 17), ("", 15)])
async def test_elven_magic_helps_against_spell_resistance(plain, rest, total):
    await add(plain, rest=rest)
    await plain("/encounter edit target:Hero field:sr value:30")
    said = await plain("/cast by:Subject spell:magic missile target:Hero caster_level:5 dice:10")
    assert f"= {total} vs 30" in said.public.replace("*", "")


@pytest.mark.parametrize(("weapon", "is_named"), [("gore", True), ("hoof", False)])
async def test_a_natural_attack_alone_says_that_it_was_printed_as_secondary(
    plain, weapon, is_named
):
    await add(plain, melee="greataxe +9 (1d1), gore +4 (1d1), hoof +4 (1d1)")
    said = await plain(f"{ITS_HIT} weapon:{weapon}")
    assert ("secondary-attack penalty" in said.public) == is_named


def test_an_abbreviated_feat_does_not_end_the_list():
    sheet = read(block(rest="Feats Hover, Imp. Trip, Power Attack")).sheet
    assert sheet.feats == ("hover", "improved trip", "power attack")


@pytest.mark.parametrize("bracket", ["+32", "+2", "32"])
def test_a_signed_cmd_too_great_for_a_bonus_is_a_total(bracket):
    [bonus] = read(block(cmd=f"30 ({bracket} vs. disarm)")).sheet.situational
    assert bonus.amount == 2


def test_35s_lists_of_immunities_and_favored_enemies():
    line = "SQ favored enemy elves (+4), immunity to fire, energy drain, and ability damage"
    sheet = read(block(rest=line)).sheet
    assert [each.name for each in sheet.specials] == ["favored enemy elves"]
    assert [(each.stat, each.amount, each.vs) for each in sheet.versus] == [("damage", 4, "elf")]


async def test_a_swarms_damage_names_what_its_poison_assumes(plain):
    await add(plain, melee="swarm (1d6 plus poison)", offence="Special Attacks poison")
    await plain("/encounter edit target:Subject field:cmb value:none")
    assert "poison assumes" in (await plain("/attack by:Subject target:Hero dice:20")).public


@pytest.mark.parametrize("edition", ["pf1", "3.5"])
async def test_an_undescribed_poison_names_35s_second_save(plain, edition):
    await plain(f"/rules set edition:{edition}")
    await add(plain, melee="bite +9 (1d1 plus poison)", offence="Special Attacks poison")
    assert ("second save" in (await plain(f"{ITS_HIT} 20")).public) == (edition == "3.5")


@pytest.mark.parametrize(
    ("melee", "extra", "is_added"),
    [
        ("staff of frost +9 (1d4)", "1d6 cold", False),
        ("+1 frost quarterstaff +9 (1d4)", "1d6 cold", True),
        ("+1 merciful heavy flail +9 (1d10+1d6+3 nonlethal)", "1d10+1d6", False),
        ("+1 merciful heavy flail +9 (1d10+3 nonlethal)", "1d6 merciful", True),
    ],
)
async def test_a_name_adds_only_the_dice_that_are_lacking(plain, melee, extra, is_added):
    await add(plain, melee=melee)
    assert (extra in (await plain(ITS_HIT)).public) == is_added
