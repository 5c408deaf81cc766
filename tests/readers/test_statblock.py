import re
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fullround_rules.dice.notation import parse
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import Abilities, Armour, Resistance
from fullround_rules.model.modifier import Modifier
from fullround_rules.readers.attack_line import write_attacks
from fullround_rules.readers.statblock import read_statblocks
from tests.readers.reading import has, read

BLOCKS = {path.stem: path.read_text("utf8") for path in Path(__file__).parent.glob("blocks/*")}
LABEL = r"(?m)^(Init|AC|hp|Fort|Melee|Ranged|Str|Feats|[A-Z][A-Za-z /]+:)"
FORMS = {
    "one line": lambda text: " ".join(text.split()),
    "wrapped": lambda text: "\r\n".join(
        part for line in text.splitlines() for part in textwrap.wrap(line, 50)
    ),
    "PDF": lambda text: (
        re.sub(r"(long|regener|elec|natu)(?=[a-z])", "\\1-\n", text)
        .replace("fl", "ﬂ ")
        .replace("fi", "ﬁ")
        .replace(" ft.", "\xa0ft.")
    ),
    "Markdown": lambda text: "## " + re.sub(LABEL, r"**\1**", text).replace("\n", "\n> "),
    "BBCode": lambda text: re.sub(LABEL, r"[b]\1[/b]", text),
    "HTML": lambda text: (
        re.sub(LABEL, r"<b>\1</b>", text).replace("\n", "<br>").replace("–", "&ndash;")
    ),
    "colour codes": lambda text: re.sub(LABEL, "\x1b[1;31m\\1\x1b[0m", text),
    "misread encoding": lambda text: text.encode().decode("cp1252"),
    "lost line breaks": lambda text: text.replace("\n", ""),
}
FIFTH = """Mire Rat
Small beast, unaligned
Armor Class 12
Hit Points 7 (2d6)
Senses passive Perception 10
Challenge 1/8 (25 XP)
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 4 (1d4 + 2) piercing damage."""
FIFTH_REVISED = """Mire Rat
AC 12 Initiative +2 (12)
HP 7 (2d6)
Senses Passive Perception 10
CR 1/8 (XP 25; PB +2)
Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 4 (1d4 + 2) Piercing damage."""
SECOND = """Mire Rat Creature -1
Perception +5; low-light vision
Str +1, Dex +3, Con +2, Int -4, Wis +1, Cha -3
AC 15; Fort +6, Ref +7, Will +3
HP 8
Melee [one-action] jaws +7 (agile, finesse), Damage 1d6+1 piercing"""


def test_a_pathfinder_block():
    reading = read(BLOCKS["pathfinder"])
    sheet = reading.sheet
    has(sheet, name="Millpond Lurker", size="Large", creature_type="monstrous humanoid")
    has(sheet, subtypes=("aquatic", "evil"), init=6, speed=20, hp=85, hit_dice=9)
    has(sheet, ac=22, touch=13, flat_footed=19, versus=(Modifier("ac", 4, "dodge", vs="giant"),))
    has(sheet, armour=Armour(armour=3, shield=1, natural=5, deflection=1, dodge=1))
    has(sheet, fortitude=9, reflex=8, will=-1, abilities=Abilities(20, 15, 18, 9, 14, 8))
    has(sheet, bab=8, cmb=14, cmd=28, grapple=None, concentration=4)
    has(sheet, regeneration=5, regeneration_stopped_by=("acid", "cold iron"))
    has(sheet, resistances=(Resistance("acid", 10), Resistance("electricity", 5)))
    has(sheet, immunities=("cold", "poison"), vulnerabilities=("fire",))
    assert list(map(str, sheet.dr)) == ["10/magic and silver", "2/—"]
    assert sheet.feats == (
        *("alignment channel", "dodge", "improved initiative", "shatter defenses", "spring attack"),
        *("weapon focus (bite, longsword)", "evasion", "improved evasion", "uncanny dodge"),
    )
    assert write_attacks(sheet.routines) == (
        "+1 flaming longsword +13/+8 evil (2d6+6/19-20 plus 1d6 fire), "
        "bite +7 evil magic (1d8+2 plus grab) or 2 claws +12 evil magic (1d6+5/x3) "
        "or spear +9 evil ranged (2d6+5/x3)"
    )
    assert sheet.routines[0][0].origin == "printed"
    has(reading, unread=(), assumed=())


def without_prose(reading):
    """On one line, nothing parts a last paragraph from the next creature's description."""
    specials = tuple(replace(special, text="") for special in reading.sheet.specials)
    return replace(reading, sheet=replace(reading.sheet, specials=specials))


def test_a_35_block():
    sheet = read(BLOCKS["srd"]).sheet
    has(sheet, name="Cinder Ox", body="quadruped", hp=57, hit_dice=6, init=-1, bab=6, grapple=16)
    has(sheet, ac=17, touch=8, flat_footed=17, armour=Armour(armour=3, natural=6))
    has(sheet, abilities=Abilities(22, 8, 18, None, 12, 6), feats=("endurance", "power attack"))
    has(sheet, immunities=("fire", "poison", "sleep"), vulnerabilities=("cold",), concentration=7)
    has(sheet, fast_healing=2, regeneration=3, regeneration_stopped_by=("cold", "good"))
    has(sheet, resistances=(Resistance("acid", 5), Resistance("sonic", 10)))
    assert write_attacks(sheet.routines) == (
        "gore +11 (1d8+6 plus 1d4 fire), 2 hooves +6 (1d6+3) or ember +4 ranged touch (2d6 fire)"
    )


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("block", ["pathfinder", "srd", "late_35"])
def test_copying_changes_nothing(block, form):
    assert read(FORMS[form](BLOCKS[block])) == read(BLOCKS[block])


@pytest.mark.parametrize(
    ("block", "numbers", "attacks"),
    [
        ("hero_lab", ("Odalys Venn", 17, 38, 4, 4), [1, 1, 1]),
        ("hero_lab_old", ("Sedge Bear", 15, 30, 4, 3), [3, 1]),
        ("pcgen_forum", ("Harl Quillon", 16, 24, 3, 2), [3, 1, 1]),
        ("pcgen_plain", ("Sister Maud", 18, 31, 4, 3), [1, 1]),
        ("late_35", ("Lamplighter Ghoul", 17, 39, 6, 3), [3]),
    ],
)
def test_other_layouts(block, numbers, attacks):
    reading = read(BLOCKS[block])
    sheet = reading.sheet
    assert (sheet.name, sheet.ac, sheet.hp, sheet.hit_dice, sheet.bab) == numbers
    assert [sum(a.count * len(a.bonuses) for a in each) for each in sheet.routines] == attacks
    assert reading.unread == ()


@pytest.mark.parametrize(
    "table",
    [
        BLOCKS["table"],
        BLOCKS["table"].replace("\t", "    ").replace("\n", " "),
        "\n".join(f"| {row} |".replace("\t", " | ") for row in BLOCKS["table"].splitlines()),
        re.sub(r"[^\t\n]+", r'"\g<0>"', BLOCKS["table"]),
        BLOCKS["table"].replace("\n", "\tnote\n"),
        BLOCKS["table"].replace(" (Air)", "\n\t(Water)\t(Air)"),
    ],
    ids=["tabs", "spaces", "Markdown", "quoted", "a column of notes", "a row of subtypes"],
)
def test_a_table_gives_each_column(table):
    young, elder = (reading.sheet for reading in read_statblocks(table))
    has(young, name="Reed Wisp", size="Tiny", hp=2, hit_dice=1, ac=15, grapple=-11, dr=())
    has(elder, name="Elder Reed Wisp", size="Small", hp=27, init=8, feats=("spring attack",))
    assert write_attacks(elder.routines) == "2 stings +8 (1d4 plus poison)"


def test_a_table_without_gaps_says_what_it_could_not_part():
    _, elder = read_statblocks(FORMS["one line"](BLOCKS["table"]))
    has(elder.sheet, name="Elder Reed Wisp", hp=27, ac=17, feats=())
    assert [note.split()[0] for note in elder.unread] == ["feats"]


@pytest.mark.parametrize("form", [str, FORMS["one line"]], ids=["lines", "one line"])
def test_several_creatures_keep_their_own_numbers(form):
    blocks = [BLOCKS[name] for name in ("srd", "pathfinder", "late_35", "hero_lab_old", "srd")]
    together = read_statblocks(form("\n".join(blocks)))
    assert list(map(without_prose, together)) == [without_prose(read(each)) for each in blocks]


@pytest.mark.parametrize(
    "text",
    [
        "Cutpurse AC 14 hp 9 Melee dagger +2 (1d4)",
        "Cutpurse\nhp: 9\nac: 14\nmelee: dagger +2 1d4",
        "Cutpurse ac 14, hp 9, melee dagger +2 (1d4)",
    ],
)
def test_a_scribbled_block_says_what_was_assumed(text):
    reading = read(text)
    has(reading.sheet, name="Cutpurse", ac=14, touch=14, hp=9, hit_dice=None, bab=None)
    assert write_attacks(reading.sheet.routines) == "dagger +2 (1d4)"
    for missing in ("touch AC", "flat-footed", "size", "initiative", "Hit Dice", "saves", "speed"):
        assert missing in " ".join(reading.assumed)


@pytest.mark.parametrize(
    ("printed", "damaged", "unread"),
    [
        ("(1d8+2 plus grab)", "(1d8+2 gribble)", "gribble"),
        ("Ranged spear +9", "Ranged spear", "spear"),
        ("DR 10/magic and silver, 2/—", "DR 10", "DR 10"),
        ("Resist acid 10, electricity 5", "Resist acid", "Resist acid"),
        ("Will –1", "Will ?", "saves"),
        ("Con 18", "Con ?", "abilities"),
    ],
)
def test_what_is_not_understood_is_listed(printed, damaged, unread):
    (note,) = read(BLOCKS["pathfinder"].replace(printed, damaged)).unread
    assert note.startswith(unread)


def test_a_weapon_with_no_bonus_is_not_an_automatic_hit():
    reading = read("AC 10 hp 5 Melee halberd (1d10+3/x3), bite +2 (1d4)")
    assert write_attacks(reading.sheet.routines) == "bite +2 (1d4)"
    assert reading.unread == ("halberd (1d10+3/x3)",)


@pytest.mark.parametrize("line", ["Resist 5 acid, 5 fire", "Resist acid and fire 5"])
def test_other_wordings_of_resistance(line):
    sheet = read(f"AC 10 hp 5 {line}").sheet
    assert sheet.resistances == (Resistance("acid", 5), Resistance("fire", 5))


def test_accents_in_a_name_are_composed():
    assert read("Zoe\u0308 AC 10 hp 5").sheet.name == "Zoë"


def test_attacks_parted_only_by_a_line_break():
    reading = read("AC 10 hp 5 Melee club +2 (1d6)\ndagger +2 (1d4)\nbite -3 (1d3)")
    line = write_attacks(reading.sheet.routines)
    assert line == "club +2 (1d6) or dagger +2 (1d4), bite -3 (1d3)"
    assert sum(note.startswith("Nothing joins") for note in reading.assumed) == 2


def test_the_running_text_of_older_adventures():
    sheet = read(
        "Lookout: CR 1; Small humanoid; HD 2d8+2; hp 11; Init +1; Spd 20 ft.; AC 15, touch 12, "
        "flat-footed 14; Base Atk +2; Grp -1; Atk +4 melee (1d6+1/x3, spear); AL CE; "
        "SV Fort +4, Ref +1, Will +0. Skills and Feats: Climb +3, Spot +2; Alertness."
    ).sheet
    has(sheet, name="Lookout", size="Small", hp=11, hit_dice=2, grapple=-1, feats=("alertness",))
    assert write_attacks(sheet.routines) == "spear +4 (1d6+1/x3)"


@pytest.mark.parametrize(
    ("kind", "rest", "body"),
    [
        ("dragon", "Speed 30 ft., fly 90 ft. (poor)", "winged"),
        ("humanoid", "Speed 30 ft., fly 60 ft. (good)", "humanoid"),
        ("animal", "Melee bite +1 (1d4) CMD 12 (can't be tripped)", "serpent"),
        ("outsider", "Melee gore +1 (1d4) CMD 12 (16 vs. trip)", "quadruped"),
    ],
)
def test_body_plans(kind, rest, body):
    assert read(f"Thing CR 1 N Medium {kind} Init +0 AC 10 hp 5 {rest}").sheet.body == body


@pytest.mark.parametrize("form", [str, FORMS["one line"]], ids=["lines", "one line"])
@pytest.mark.parametrize(
    ("text", "game"),
    [(FIFTH, "5e"), (FIFTH_REVISED, "5e"), (SECOND, "Pathfinder 2e")],
    ids=["5e", "revised 5e", "2e"],
)
def test_other_games_are_refused_by_name(text, game, form):
    with pytest.raises(Refusal, match=game):
        read_statblocks(form(text))


@pytest.mark.parametrize(
    ("other", "why"),
    [(FIFTH, "5e"), (SECOND, "2e"), ("Shade CR 1\nInit +1\nAC 11, touch 11", "Shade")],
    ids=["5e", "2e", "no hit points"],
)
def test_a_skipped_creature_is_reported(other, why):
    reading = read(f"{BLOCKS['late_35']}\n{other}")
    assert reading.sheet.routines == read(BLOCKS["late_35"]).sheet.routines
    (note,) = reading.unread
    assert why in note


@pytest.mark.parametrize("text", ["", "A quiet village.", "Armor Class: increase by +2.", "hp 9"])
def test_no_creature(text):
    with pytest.raises(Refusal, match="no stat block") as refusal:
        read_statblocks(text)
    assert read(refusal.value.example).unread == ()


@pytest.mark.parametrize(
    ("unit", "times", "reason"),
    [
        ("a", 2**21 + 1, "2 MB"),
        ("AC 1 hp 1 ", 3001, "3000 creatures"),
        ("AC 1 hp 1 Melee " + "a +1, " * 300, 300, "too many attacks"),
    ],
    ids=["text", "readers", "attacks"],
)
def test_limits(unit, times, reason):
    with pytest.raises(Refusal, match=reason):
        read_statblocks(unit * times)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    st.sampled_from(sorted(BLOCKS)), st.integers(0, 900), st.integers(0, 60), st.text(max_size=6)
)
def test_a_damaged_block_is_refused_or_usable(name, at, dropped, typed):
    try:
        readings = read_statblocks(BLOCKS[name][:at] + typed + BLOCKS[name][at + dropped :])
    except Refusal:
        return
    for sheet in (reading.sheet for reading in readings):
        assert sheet.name
        assert sheet.hp > 0
        assert all(parse(a.damage) for routine in sheet.routines for a in routine if a.damage)


def test_a_second_set_of_numbers_for_rage_is_no_second_creature():
    text = (
        "Reaver CR 2 AC: 15; HD: 3d12; HP: 30 When raging: AC: 13; HD: 3d12+6; HP: 36 "
        "Offense: Melee: axe +6 (1d8+3) When raging: Melee: axe +8 (1d8+5)"
    )
    (reading,) = read_statblocks(text)
    assert (reading.sheet.ac, reading.sheet.routines[0][0].bonuses) == (15, (6,))
