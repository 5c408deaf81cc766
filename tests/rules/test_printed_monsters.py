"""What a block says outside its plain numbers is played, or the card says that it was not."""

import pytest

from fullround_rules.engine.stats.action_limits import against_full_attack
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Encounter
from tests.readers.reading import read
from tests.rules.printed import add, block, numbers
from tests.rules.test_unplayed import HIT_ON_IT, HOLD, ITS_HIT, paragraph

SNEAK = f"{HIT_ON_IT} extra:2d6 sneak"
AS_35 = "/rules set edition:3.5"


@pytest.mark.parametrize(("text", "touch"), [("ranged touch attack", True), ("long shot", False)])
def test_a_paragraph_makes_its_attack_a_touch(text, touch):
    lines = paragraph("gob", f"This is a {text}.", "offence", "Ranged")
    sheet = read(block(**lines | {"offence": "Ranged gob +5 (1d4)"})).sheet
    assert sheet.routines[-1][0].touch == touch


@pytest.mark.parametrize(
    ("text", "matters", "does_not"),
    [
        (
            "It cannot be disarmed.",
            "/check kind:disarm by:Hero target:Subject dice:20",
            "/check kind:trip by:Hero target:Subject dice:20",
        ),
        (
            "It has a +8 bonus on trip attempts.",
            "/check kind:trip by:Subject target:Hero dice:2",
            HOLD,
        ),
        (
            "An attack that deals fire damage slows it.",
            f"{HIT_ON_IT} extra:1d6 fire",
            f"{HIT_ON_IT} extra:1d6 cold",
        ),
    ],
)
async def test_a_paragraph_is_named_on_its_maneuver_or_energy(plain, text, matters, does_not):
    await add(plain, **paragraph("knack", text, "defences", "SQ"))
    assert "knack" not in (await plain(does_not)).public
    assert "knack not played" in (await plain(matters)).public


@pytest.mark.parametrize(
    ("edition", "defences", "lost"),
    [
        ("pf1", "Immune critical hits", False),
        ("3.5", "Immune critical hits", True),
        ("pf1", "Defensive Abilities amorphous", True),
    ],
)
async def test_precision_is_dropped_by_the_editions_rule_and_said(plain, edition, defences, lost):
    await plain(f"/rules set edition:{edition}")
    await add(plain, defences=defences)
    said = (await plain(SNEAK)).public
    assert ("no precision damage" in said, "2d6 precision" in said) == (lost, not lost)


async def test_a_sneak_attack_typed_last_is_played_unless_concealed(plain):
    await add(plain)
    await plain("/encounter edit target:Hero field:attacks value:rapier +9 (1d6), sneak attack 2d6")
    assert "2d6 sneak attack" in (await plain(f"{HIT_ON_IT} using:flank")).public
    said = await plain(f"{HIT_ON_IT} d100=99 using:flank, concealment")
    assert "concealed, so no precision damage" in said.public


async def test_a_clinging_creature_loses_only_its_dexterity(plain):
    text = "It loses its Dexterity bonus to AC while attached."
    await add(
        plain,
        melee="bite +9 (1d1 plus attach)",
        **paragraph("attach", text, "offence", "Special Attacks"),
    )
    await plain(ITS_HIT)
    assert (numbers(plain)["ac"], numbers(plain)["effects"]) == (10, ["attached"])


@pytest.mark.parametrize(
    ("bracket", "bonus", "when"),
    [("+9 grapple", -6, ()), ("+4 grapple", 4, ()), ("+23 when attached", 8, ("has attached",))],
)
def test_a_cmb_bracket(bracket, bonus, when):
    sheet = read(f"Eel AC 12, touch 12, flat-footed 10 hp 9 CMB +15 ({bracket}); CMD 20").sheet
    assert [(each.amount, each.vs, each.when) for each in sheet.situational] == [
        (bonus, "grapple", when)
    ]


async def test_a_races_traits_count_on_its_saves(plain):
    await add(plain, rest="SQ elven traits")
    will = plain["Subject"].sheet.will
    said = await plain(f"/check kind:will by:Subject vs:charm person dc:{will + 12} dice:10")
    assert "Success" in said.public


@pytest.mark.parametrize(("die", "dealt"), [(20, 4), (1, 8)])
async def test_a_save_in_an_attacks_bracket_halves_it(plain, die, dealt):
    await add(plain, melee="touch +9 (8d1, Fort. DC 18 half)")
    await plain(f"{ITS_HIT} {die}")
    assert plain["Hero"].max_hp - plain["Hero"].hp == dealt


async def test_a_single_attack_says_that_it_kept_a_penalty(plain):
    await add(plain, melee="longsword +8 (1d1), dagger +8 (1d1)")
    assert "two-weapon penalty" in (await plain(ITS_HIT)).public
    assert "penalty" not in (await plain("/fullattack by:Subject target:Hero dice:9 9")).public


async def test_breaths_share_a_recharge(plain):
    await add(plain, offence="Special Attacks breath weapon (2d1 fire, DC 12), sleep breath")
    await plain("/encounter start\n/use by:Subject ability:breath weapon target:Hero")
    assert "recharges" in (await plain("/use by:Subject ability:sleep breath target:Hero")).private


@pytest.mark.parametrize(
    ("offence", "command", "warning"),
    [
        ("Special Attacks rake (2 claws +7, 1d1)", "/use ability:rake", "only in a grapple"),
        (
            "Spell-Like Abilities (CL 5th)\nAt will-invisibility (self only)",
            "/cast spell:invisibility",
            "only on itself",
        ),
    ],
)
async def test_the_gm_is_warned(plain, offence, command, warning):
    await add(plain, offence=offence)
    assert warning in (await plain(f"{command} by:Subject target:Hero")).private


async def test_a_weakness_makes_nobody_else_save(plain):
    text = "In sunlight it must make a DC 20 Fortitude save or be petrified."
    await add(plain, **paragraph("sunlight petrification", text, label="Weaknesses"))
    said = await plain("/use by:Subject ability:sunlight petrification target:Hero")
    assert "🎲" not in said.public


async def test_ferocity_in_35_leaves_the_full_attack(plain):
    await plain(AS_35)
    await add(plain, defences="Defensive Abilities ferocity")
    await plain("/damage target:Subject amount:62")
    assert against_full_attack(plain["Subject"], Encounter(Rules(edition="3.5"))) == []
