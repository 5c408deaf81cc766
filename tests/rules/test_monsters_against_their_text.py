"""A block's own paragraphs, constant spells and rage powers, played as they are printed."""

import json

import pytest

from fullround_rules.model.abilities.specials.played import played_specials
from fullround_rules.readers.attack_line import write_attacks
from fullround_rules.readers.statblock import read_statblocks
from tests.support.game import PLAIN

HERO = "@bo /encounter join name:Pip ac:10 hp:200 hd:5 saves:+0/+0/+0"


def block(
    kind="N Large magical beast",
    saves="Fort +5, Ref +5, Will +5",
    melee="bite +9 (1d6+4)",
    offence="",
    feats="Toughness",
    after="",
    name="Gulper",
):
    return f"""{name} CR 5
{kind}
Init +0; Senses Perception +0
DEFENSE
AC 18, touch 14, flat-footed 18 (+4 deflection, +4 natural)
hp 80 (8d10+36)
{saves}
OFFENSE
Speed 30 ft.
Melee {melee}
{offence}
STATISTICS
Str 18, Dex 10, Con 18, Int 10, Wis 10, Cha 10
Base Atk +8; CMB +13; CMD 23
Feats {feats}
{after}"""


def described(name, paragraph, **parts):
    after = f"SPECIAL ABILITIES\n{name.title()} (Su) {paragraph}"
    return block(**{"offence": f"Special Attacks {name}", "after": after, **parts})


def added(text):
    return f"/encounter add statblock:{json.dumps(text)}"


async def meet(game, text):
    await game(f"{PLAIN}\n{HERO}")
    return await game(added(text))


def played(text):
    return played_specials(read_statblocks(text)[0].sheet)[0]


def effects(combatant):
    return [effect.name for effect in combatant.effects]


RAGER = block(
    kind="N Medium humanoid (dwarf)",
    saves="Fort +5, Ref +5, Will +5; +6 vs. spells, +4 vs. enchantments\n"
    "Defensive Abilities indomitable will; DR 5/-; Immune frightened, shaken",
    offence="Special Attacks rage (9 rounds/day), rage powers (fearless rage, "
    "increased damage reduction +2, superstition +4)\n"
    "TACTICS\nBase Statistics When not raging, she has Con 14.",
)


@pytest.mark.parametrize(("calm", "taken", "shaken"), [(False, 5, False), (True, 7, True)])
async def test_rage_powers_defences_end_with_the_rage(game, calm, taken, shaken):
    await meet(game, RAGER)
    if calm:
        await game("/effect remove target:Gulper name:rage")
    assert await game.damage("/damage target:Gulper amount:10 slashing") == taken
    await game.attempt("/effect add target:Gulper name:shaken")
    assert ("shaken" in effects(game["Gulper"])) == shaken


@pytest.mark.parametrize(("calm", "total"), [(False, 25), (True, 15)])
async def test_rage_powers_saves_end_with_the_rage(game, calm, total):
    await meet(game, RAGER)
    if calm:
        await game("/effect remove target:Gulper name:rage")
    said = await game("/check kind:will by:Gulper vs:spell, enchantment dice:10")
    assert said.data["totals"] == [total]


async def test_a_constant_spell_is_in_play_and_already_in_the_totals(game):
    spells = "Spell-Like Abilities (CL 9th)\nConstant-blur, unholy aura (DC 21)"
    await meet(game, block(offence=spells))
    assert effects(game["Gulper"]) == ["blur", "unholy aura"]
    assert (await game("/check kind:will by:Gulper dice:10")).data["totals"] == [15]
    await game("/effect remove target:Gulper name:unholy aura")
    assert (await game("/check kind:will by:Gulper dice:10")).data["totals"] == [11]


async def test_a_constant_aura_strikes_back_once_and_keeps_its_dc_secret(game):
    await meet(game, block(offence="Spell-Like Abilities (CL 9th)\nConstant-unholy aura (DC 27)"))
    paladin = block(kind="LG Medium humanoid", name="Ida", melee="mace +9 (1d6)")
    await game(f"@ana /encounter join statblock:{json.dumps(paladin)}")
    said = await game("@ana /attack target:Gulper dice:15 3 d6=2,2")
    assert said.public.count("Fortitude save") == 1
    assert "**2** Str damage" in said.public
    assert "27" not in said.public
    await game("/effect remove target:Gulper name:unholy aura")
    assert "Fortitude" not in (await game("@ana /attack target:Gulper dice:15")).public


async def test_a_subtypes_bonus_is_not_added_to_the_printed_one(game):
    saves = "Fort +5 (+9 against poison), Ref +5, Will +5"
    await meet(game, block(kind="LG Medium outsider (archon)", saves=saves))
    said = await game("/check kind:fortitude by:Gulper vs:poison dice:10")
    assert said.data["totals"] == [19]


@pytest.mark.parametrize(
    ("name", "paragraph", "condition", "duration"),
    [
        (
            "paralysis",
            "Prey must make a DC 15 Fortitude save or be paralyzed for 2d4 rounds.",
            "paralysed",
            "2d4 rounds",
        ),
        (
            "fear",
            "A DC 15 Will save ends it, otherwise the victim is shaken for 3 rounds.",
            "shaken",
            "3 rounds",
        ),
        (
            "grim gaze",
            "Cower in fear for 2 rounds, 20 feet, Will DC 15 negates.",
            "cowering",
            "2 rounds",
        ),
        ("fear", "Prey makes a DC 15 Will save. Failure means that it cowers.", "cowering", None),
        ("stench", "Its reek leaves the weak nauseated and the rest queasy.", None, None),
    ],
)
def test_a_paragraphs_condition_wins_over_the_usual_one(name, paragraph, condition, duration):
    special = played(described(name, paragraph)).special
    assert (special.condition, special.duration) == (condition, duration)


async def test_a_condition_with_no_duration_says_so(game):
    await meet(game, block(offence="Special Attacks paralysis (DC 15)"))
    said = await game("/use ability:paralysis by:Gulper target:Pip dice:2")
    assert effects(game["Pip"]) == ["paralysed"]
    assert "how long it lasts" in said.text


@pytest.mark.parametrize(
    ("paragraph", "tags"),
    [
        (
            "Will DC 15 negates. This is a sonic, mind-affecting charm effect.",
            ("mind-affecting", "charm", "sonic"),
        ),
        ("Prey under a fear effect saves at -2. This is a death effect.", ("death",)),
    ],
)
def test_an_ability_is_only_the_kinds_of_effect_that_it_is_said_to_be(paragraph, tags):
    assert played(described("keening", paragraph)).ability.tags == tags


@pytest.mark.parametrize(
    ("detail", "paragraph", "effect"),
    [
        ("(2d6 acid)", "Treat this as swallow whole.", "swallowed"),
        ("", "It folds round its prey with a grapple check.", "grappled"),
        ("(DC 25, 1d6 acid)", "It rolls over its prey.", "pinned"),
    ],
)
async def test_each_kind_of_engulf(game, detail, paragraph, effect):
    await meet(game, described("engulf", paragraph, offence=f"Special Attacks engulf {detail}"))
    await game("/use ability:engulf by:Gulper target:Pip dice:15")
    assert effects(game["Pip"]) == [effect]


@pytest.mark.parametrize(
    ("amount", "halves", "damage"),
    [
        ("40", "half fire, half unholy", "40 fire half-divine"),
        ("6d6", "half cold, half acid", "3d6 cold, 3d6 acid"),
        ("7d6", "half cold, half acid", None),
    ],
)
def test_damage_of_two_kinds(amount, halves, damage):
    paragraph = f"It bursts and deals {amount} points of damage ({halves}), Reflex DC 15 half."
    assert played(described("death throes", paragraph)).special.damage == damage


@pytest.mark.parametrize(("printed", "dc"), [("poison", 20), ("poison (DC 15)", 15)])
def test_ability_focus_raises_only_a_dc_that_is_worked_out(printed, dc):
    text = block(offence=f"Special Attacks {printed}", feats="Ability Focus (poison)")
    assert played(text).special.dc == dc


@pytest.mark.parametrize(("size", "damage"), [("Large", 8), ("Medium", 0)])
async def test_a_trample_needs_a_smaller_target(game, size, damage):
    await meet(game, block(kind=f"N {size} animal", offence="Special Attacks trample (1d8+6)"))
    await game("/use ability:trample by:Gulper target:Pip dice:2 d8=2")
    assert game["Pip"].hp == 200 - damage


async def test_a_beasts_rage_gives_no_bonus_on_will(game):
    await meet(game, described("rage", "When hurt it has +4 Strength, +4 Constitution and -2 AC."))
    await game("/use ability:rage by:Gulper")
    for save, total in (("will", 15), ("fortitude", 17)):
        assert (await game(f"/check kind:{save} by:Gulper dice:10")).data["totals"] == [total]


async def test_the_sheet_says_what_a_known_abilitys_paragraph_adds(game):
    blast = "It deals 4d6 points of fire damage, Reflex DC 15 half."
    said = await meet(game, described("breath weapon", f"{blast} The ground then burns."))
    assert "breath weapon (the rest of its description)" in said.private
    assert not played(described("breath weapon", f"{blast} The DC is Con-based.")).ability.left


def test_spell_like_abilities_with_no_list_are_not_called_played():
    assert not played(block(offence="Special Attacks spell-like abilities")).automated


def test_a_plural_weapon_is_written_once():
    sheet = read_statblocks(block(melee="2 pincers +9 (1d6+4)"))[0].sheet
    assert write_attacks(sheet.routines) == "2 pincers +9 (1d6+4)"


async def test_a_bites_rider_is_no_breath_weapon(game):
    paragraph = "Prey must make a DC 15 Will save or be fatigued for 1 hour."
    await meet(game, described("foul breath", paragraph, melee="bite +9 (1d6 plus foul breath)"))
    await game("/attack by:Gulper target:Pip dice:10 2")
    assert effects(game["Pip"]) == ["fatigued"]


@pytest.mark.parametrize(("dice", "after"), [("2", []), ("10 2", ["sickened"])])
async def test_a_printed_touch_attack_has_to_hit(game, dice, after):
    paragraph = "Prey must make a DC 15 Fortitude save or be sickened for 2 rounds."
    await meet(game, described("spit", paragraph, offence="Special Attacks spit (+7 ranged touch)"))
    await game(f"/use ability:spit by:Gulper target:Pip dice:{dice}")
    assert effects(game["Pip"]) == after


def test_feats_that_point_to_another_block_are_reported():
    assert read_statblocks(block(feats="(same as its twin)"))[0].unread == (
        "Feats: (same as its twin)",
    )


@pytest.mark.parametrize(
    ("kind", "energy"),
    [
        ("CE Large outsider", "negative"),
        ("N Large undead", "negative"),
        ("LG Large outsider", "positive"),
    ],
)
def test_a_bare_channel_follows_its_creature(kind, energy):
    text = block(kind, offence="Special Attacks channel energy (3d6, DC 15, 3/day)")
    assert played(text).ability.aim.heals == energy


async def test_what_a_bracket_adds_in_words_is_named(game):
    await meet(game, block(offence="Special Attacks trample (2d6 plus mire, DC 15)"))
    assert "plus mire" in (await game("/use ability:trample by:Gulper target:Pip")).public


def test_a_second_save_in_the_paragraph_does_not_halve_a_breath():
    text = described(
        "breath weapon",
        "Whoever is harmed must make a DC 24 Fortitude save or be nauseated for 1d4 rounds.",
        offence="Special Attacks breath weapon (90-foot line, 14d8 acid damage, DC 24 half)",
    )
    breath = played(text)
    assert (breath.special.save, breath.special.condition) == ("reflex", None)
    assert breath.ability.left


def test_a_second_damage_in_a_bracket_is_named():
    text = block(offence="Special Attacks constrict (tail 1d6+5 or claws 1d8+9)")
    assert "claws 1d8+9" in played(text).ability.left


@pytest.mark.parametrize("ward", ["", ", death ward"])
async def test_a_dispel_ends_a_constant_sense_and_names_a_constant_ward(game, ward):
    spells = f"Spell-Like Abilities (CL 16th)\nConstant-true seeing, unholy aura (DC 25){ward}"
    await meet(game, block(offence=spells))
    assert game["Gulper"].has("true sight")
    await game("/encounter add name:Mage ac:10 hp:50 hd:15")
    said = await game(
        "/cast by:Mage spell:greater dispel magic target:Gulper caster_level:15 dice:18"
    )
    assert (effects(game["Gulper"]), game["Gulper"].has("true sight")) == ([], False)
    assert ("any constant spell" in said.text) == bool(ward)
