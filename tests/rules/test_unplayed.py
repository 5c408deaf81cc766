"""What does not play by itself is named on the cards that it could change, and on no others."""

import pytest

from fullround_rules.model.abilities.ability import Occasion
from fullround_rules.model.abilities.unplayed import LISTED, unplayed
from fullround_rules.model.creatures.attack import ENERGIES
from tests.readers.reading import read
from tests.rules.printed import add, block

ITS_HIT = "/attack by:Subject target:Hero dice:15"
HIT_ON_IT = "/attack by:Hero target:Subject dice:15"
ARROW = "/attack by:Hero target:Subject weapon:longbow dice:15"
SPELL = "/cast by:Hero spell:magic missile target:Subject"
HOLD = "/check kind:grapple by:Subject target:Hero dice:20"


def paragraph(name, text, line="defences", label="Defensive Abilities"):
    return {line: f"{label} {name}", "rest": f"SPECIAL ABILITIES\n{name.title()} (Su) {text}"}


BRAMBLES = paragraph("brambles", "Anyone who strikes it in melee is pricked for 1d4 piercing.")


def test_every_listed_occasion_exists():
    assert set(LISTED) <= {
        *Occasion.__args__,
        *(f"takes {kind}" for kind in ENERGIES),
        *("applied", "never", "casts summon", "casts cure", "uses trample"),
        *("suffers trip", "suffers bull rush", "suffers sunder", "suffers rock"),
    }


@pytest.mark.parametrize(
    ("lines", "named", "matters", "does_not"),
    [
        (BRAMBLES, "brambles not played", HIT_ON_IT, ARROW),
        ({"offence": "Special Attacks wither"}, "wither not played", ITS_HIT, HIT_ON_IT),
        ({"offence": "Special Attacks constrict"}, "constrict", HOLD, ITS_HIT),
        ({"offence": "Special Attacks blood drain (1 Con)"}, "blood drain waits", HOLD, ITS_HIT),
        ({"offence": "Special Attacks distraction (DC 12)"}, "distraction waits", ITS_HIT, HOLD),
        ({"defences": "Defensive Abilities spell turning"}, "spell turning", SPELL, HIT_ON_IT),
        ({"rest": "Gear brooch of shielding"}, "brooch of shielding", SPELL, HIT_ON_IT),
        ({"rest": "Gear gloves of arrow snaring"}, "arrow snaring", ARROW, HIT_ON_IT),
        ({"saves": "*"}, "their footnote", "/check kind:will by:Subject dc:15 dice:2", HIT_ON_IT),
        ({"defences": "DR 5/magic (30 points)"}, "points that wear out", HIT_ON_IT, ITS_HIT),
        ({"ac": "10, touch 10 or 12, touch 12"}, "the second total", HIT_ON_IT, ITS_HIT),
        ({"defences": "Immune illusions"}, "immunity to illusions", SPELL, HIT_ON_IT),
        ({"defences": "SR 19 vs. fire spells"}, "(19 vs. fire spells)", SPELL, HIT_ON_IT),
        ({"melee": "club +5 (1d6 wibbling)"}, "(wibbling) not played", ITS_HIT, HIT_ON_IT),
        (
            {"defences": "Weaknesses light sensitivity"},
            "light sensitivity",
            "/attack by:Subject target:Hero dice:5",
            ITS_HIT,
        ),
        (
            {"rest": "Feats Improved Iron Will"},
            "improved iron will",
            "/check kind:will by:Subject dc:15 dice:2",
            "/check kind:will by:Subject dc:15 dice:19",
        ),
        (
            {
                "offence": "Special Attacks sneak attack +1d6",
                "rest": "SQ rogue talents (slow reactions)",
            },
            "slow reactions",
            f"{ITS_HIT} using:flank",
            ITS_HIT,
        ),
        (
            {"offence": "Special Attacks death throes (DC 12, 2d6 fire)"},
            "death throes waits",
            "/damage target:Subject amount:99",
            HIT_ON_IT,
        ),
    ],
)
async def test_it_is_named_only_where_it_matters(plain, lines, named, matters, does_not):
    await add(plain, **lines)
    assert named not in (await plain(does_not)).public
    assert named in (await plain(matters)).public


async def test_a_foes_defence_is_marked_but_not_named(plain):
    await add(plain, ally=False, defences="Defensive Abilities spell turning")
    said = (await plain(SPELL)).public
    assert "a special defence not played" in said
    assert "turning" not in said


def test_what_an_attack_line_holds_is_not_named():
    lines = {"melee": "slam +5 (1d6 plus 1d6 fire)", "offence": "Special Attacks heat (1d6 fire)"}
    assert all("hit" not in each.occasions for each in unplayed(read(block(**lines)).sheet))


@pytest.mark.parametrize(
    "lines",
    [
        {"hp": "60 (8d8+16); fast healing 2 (only in water)"},
        {"hp": "60 (8d8+16); regeneration 2 (fire; while in shade)"},
        {
            "hp": "60 (8d8+16); fast healing 2",
            "rest": "SPECIAL ABILITIES\nFast Healing (Ex) This works only when it stands in mud.",
        },
    ],
)
async def test_healing_with_a_condition_is_named_and_not_applied(plain, lines):
    await add(plain, **lines)
    await plain(
        "/damage target:Subject amount:10\n/encounter edit target:Subject field:at value:99"
    )
    said = await plain("/encounter start")
    assert plain["Subject"].hp == 50
    assert "Subject: conditional" in said.public


@pytest.mark.parametrize(("alignment", "hurt"), [("LN", False), ("CN", True)])
async def test_sr_against_an_alignment_meets_only_it(plain, alignment, hurt):
    await add(plain, defences="SR 40 vs. lawful spells and creatures")
    await plain(f"/encounter edit target:Hero field:alignment value:{alignment}\n{SPELL}")
    assert (plain["Subject"].hp < 60) == hurt


async def test_a_riders_unplayed_part_is_on_the_attack_card_once(plain):
    text = (
        "Its victim must make a DC 14 Fortitude save or be paralyzed for 2 rounds. It also drools."
    )
    lines = paragraph("paralysis", text, "offence", "Special Attacks")
    await add(plain, melee="2 claws +9 (1d1 plus paralysis)", **lines)
    plain.die = lambda sides: min(sides, 15)
    said = await plain("/fullattack by:Subject target:Hero")
    assert said.public.count("the rest of its description") == 1


async def test_an_alignment_that_was_never_given_is_marked_where_it_matters(plain):
    await add(plain, melee="+1 holy club +5 (1d1+3)")
    assert "Hero: neutral alignment assumed" in (await plain(ITS_HIT)).public
    await plain("/encounter edit target:Hero field:alignment value:N")
    assert "alignment" not in (await plain(ITS_HIT)).public
