import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fullround_rules.dice.notation import parse
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import Damage
from fullround_rules.readers.attack_line import parse_attacks, read_printed, write_attacks

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def only(line):
    ((attack,),) = parse_attacks(line)
    return attack


@pytest.mark.parametrize(
    "line",
    [
        "rapier +12/+7 (1d6+4/18-20/x3)",
        "rapier +12/+7 (1d6+4/18–20/×3)",
        "rapier +12/+7 1d6+4 18-20/x3",
        "rapier +12/+7, 1d6+4, 18-20 x3",
        "rapier +12/+7 1d6+4 (18-20/x3)",
        "rapier: +12 / +7 to hit (1D6 + 4, crit 18-20/x3)",
        "rapier+12/7 (d6+4/18-20x3)",
        "rapier +12/+7 melee (1d6+4/18-20/3)",
        "rapier +12/+7 (1d6+4)/18-20/x3",
        "rapier +12/+7 (1d6+4/18-20/x3",
        "Melee: rapier +12/+7 (1d6+4/x3/18-20).",
        "rapier d20+12/+7, dmg 1d6+4 18+ x3",
        "rapier atk +12/+7 damage: 1d6+4 18/x3",
        "rapier +12/+7/1d6+4 x3, crits on 18",
        "rapier +12/+7 - 1d6+4 P/S 18-20x3",
        "`rapier +12/+7 (1d6+4/18-20/x3)`",
    ],
)
def test_the_forms_people_type(line):
    attack = only(line)
    assert (attack.name, attack.bonuses, attack.damage) == ("rapier", (12, 7), "1d6+4")
    assert (attack.threat, attack.multiplier, attack.origin) == (18, 3, "typed")
    assert attack.riders == attack.extras == ()


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("+5", {"name": "weapon", "bonuses": (5,), "damage": None}),
        ("+12/+7 (1d8+4)", {"name": "weapon", "damage": "1d8+4"}),
        ("scythe +5 (2d4)", {"threat": 20, "multiplier": 2, "grip": "two-handed"}),
        ("touch +7 (attach)", {"touch": True, "damage": None, "riders": ("attach",)}),
        ("2 +1 claws -1 (1)", {"name": "+1 claw", "count": 2, "bonuses": (-1,), "enhancement": 1}),
        ("two hooves +1 (1d4)", {"name": "hoof", "count": 2, "natural": True}),
        ("claw x2 +1 (1d4)", {"name": "claw", "count": 2}),
        ("swarm (2d6 plus poison)", {"bonuses": (), "damage": "2d6"}),
        ("sap +3 (1d6 nonlethal)", {"deals": "nonlethal"}),
        ("touch +4 (1d4 Con drain)", {"deals": "ability", "riders": ("1d4 Con drain",)}),
        ("axe +4 (1d8+2+1d6 cold)", {"damage": "1d8+2", "extras": (Damage("1d6", "cold"),)}),
        ("axe +4 (1d8 plus 2d6 sneak attack)", {"extras": (Damage("2d6", "precision"),)}),
        ("bite +4 (1d8 plus 1d4 bleed, grab/19-20)", {"riders": ("1d4 bleed", "grab")}),
        ("longbow (+2 Str) +7 (1d8+2)", {"ranged": True, "enhancement": 0, "bonuses": (7,)}),
        ("pole +4 two-handed reach (1d8)", {"grip": "two-handed", "reach": True}),
        ("pole +4 (1d8) cold iron holy", {"traits": ("cold iron", "good")}),
        ("silver pole +4 ranged touch", {"traits": ("silver",), "ranged": True, "touch": True}),
        ("scythe +5 2d4 20/x4", {"threat": 20, "multiplier": 4}),
        ("axe +4 (1d8) +1d6 shock", {"extras": (Damage("1d6", "electricity"),)}),
        ("bite +4 1d8 + trip", {"riders": ("trip",)}),
        ("2 claws +4 1d4 each", {"count": 2, "damage": "1d4"}),
        ("sling +4 (1d4, 50 ft.)", {"riders": ()}),
        ("longsword +1 +8 1d8+5", {"enhancement": 1, "bonuses": (8,)}),
        ("net +4", {"touch": True, "damage": None}),
        ("light pick +4 (1d4/x4)", {"name": "light pick", "grip": "light"}),
    ],
)
def test_what_a_line_tells(line, fields):
    attack = only(line)
    assert {name: getattr(attack, name) for name in fields} == fields
    assert only(write_attacks([(attack,)])) == attack


def test_or_splits_the_whole_line_but_not_a_bracket():
    line = "2 claws +8 (1d6 plus grab or trip), bite +8 1d8 and gore +3 (1d4); or rock +5 (2d6)"
    names = [[attack.name for attack in routine] for routine in parse_attacks(line)]
    assert names == [["claw", "bite", "gore"], ["rock"]]


def test_two_damages_are_two_hands():
    ((main, off),) = parse_attacks("quarterstaff +4/+4/-1 (1d6+3/1d6+1)")
    assert (main.bonuses, main.damage, off.bonuses, off.damage) == ((4, -1), "1d6+3", (4,), "1d6+1")


@pytest.mark.parametrize(
    "line",
    [
        "",
        "longsword",
        "longsword 7 (1d8)",
        "longsword (1d8+4)",
        "longsword +7 quickly (1d8)",
        "longsword +7 (1d8 purple)",
        "longsword +7 (ld8+4)",
        "longsword +7 (1d8+)",
        "longsword +7 (1d0)",
        "longsword +7 (101d6)",
        "longsword +7 (1d8/x1)",
        "longsword +7 (1d8/x11)",
        "longsword +7 (1d8/1-20)",
        "longsword +7 (1d8/19-21)",
        "longsword +7 (1d8/19-20/17-20)",
        "longsword +7 1d8 dagger +3 1d4",
        "longsword +7",
        "longsword +7 (19-20/x2)",
        "longsword +7 1d20+7",
        "longsword +12 +7 1d8",
        "longsword +12, +7 1d8",
        "bite +5 1d6 / claw +5 1d4",
        "longsword +201",
        "0 claws +1",
        "41 claws +1",
        "21 claws +1/+1",
        "a" * 61 + " +1",
        " or ".join(["club +1"] * 21),
        "club +" + "1" * 5000,
    ],
    ids=lambda line: line[:40],
)
def test_refusals_give_an_example_that_works(line):
    with pytest.raises(Refusal) as refusal:
        parse_attacks(line)
    assert parse_attacks(refusal.value.example)


def test_a_printed_line_keeps_what_it_can():
    routines, unread = read_printed("bite +5 (1d6, 1d4 quills +2 (1d2) or spit +3 (1d4)", False)
    assert routines[0][0].damage == "1d6"
    assert routines[-1][0].name == "spit"
    assert unread == ["1d4 quills +2 (1d2)"]


attacks = st.builds(
    "{}{} {}{} ({}{}{}{})".format,
    st.sampled_from(["", "2 ", "3 "]),
    st.sampled_from(["claws", "+2 holy longsword", "light mace", "tail slap", "odd thing", "ray"]),
    st.lists(st.integers(-9, 40).map("{:+d}".format), min_size=1, max_size=3).map("/".join),
    st.sampled_from(["", " ranged", " melee touch", " two-handed", " silver reach", " natural"]),
    st.sampled_from(["1d8", "2d6+4", "1d3-1", "3", "1d10+1d6+2"]),
    st.sampled_from(["", " fire", " nonlethal", " Str damage", " energy"]),
    st.sampled_from(["", "/19-20", "/x3", "/15-20/x4"]),
    st.sampled_from(["", " plus grab", " plus 1d6 cold and trip", " plus 2d6", " plus 1 bleed"]),
)
lines = st.lists(st.lists(attacks, min_size=1, max_size=3).map(", ".join), min_size=1, max_size=3)


@SEEDED
@given(lines)
def test_written_lines_read_back_the_same(groups):
    routines = parse_attacks(" or ".join(groups))
    assert len(routines) == len(groups)
    assert parse_attacks(write_attacks(routines)) == routines


@SEEDED
@given(attacks, st.integers(0, 60), st.text("()+-/,xd0129 or", max_size=5))
def test_a_mistyped_line_is_refused_or_gives_dice_that_roll(line, at, typo):
    with contextlib.suppress(Refusal):
        line = write_attacks(parse_attacks(line[:at] + typo + line[at:]))
    for routine in parse_attacks(line):
        assert all(parse(attack.damage) for attack in routine if attack.damage)
