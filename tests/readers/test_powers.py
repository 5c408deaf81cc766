import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.printed_abilities import (
    MAX_SPECIAL_TEXT,
    MAX_SPECIALS,
    MAX_SPELLS,
    Affliction,
    Harm,
    KnownSpell,
    Skill,
)
from fullround_rules.model.creatures.sheet import DamageReduction
from fullround_rules.readers.statblock import (
    parse_alignment,
    parse_skills,
    parse_specials,
    parse_spells,
    read_statblocks,
)
from tests.readers.reading import has, read

PARSERS = (parse_alignment, parse_skills, parse_specials, parse_spells)
HAG = """Reed Hag CR 8
NE Medium monstrous humanoid
Init +2; Senses blindsight 30 ft.; Perception +11
Aura stench (30 ft., DC 15, 10 rounds)
DEFENSE
AC 18, touch 10, flat-footed 16 (+2 Dex, +8 natural, –2 rage)
hp 80 (9d10+31)
Fort +8, Ref +8, Will +7
Defensive Abilities channel resistance +2, ferocity; DR 5/magic; Immune poison; SR 19
OFFENSE
Speed 30 ft.
Melee bite +12 (1d6+3 plus disease), 2 claws +12 (1d4+3)
Special Attacks gaze, rend (2 claws, 1d4+4 plus 1d6 cold)
Spell-Like Abilities (CL 9th; concentration +12)
Constant—pass without trace
3/day—quickened obscuring mist, dazing touch
1/week—commune (CL 12th, 3 questions)
Cleric Spells Prepared (CL 5th; concentration +7)
3rd—searing ligh tD, inflict ser. wounds (2, DC 15)
0 (at will)—d. magic
D Domain spell; Domains Sun, Water
Sorcerer Spells Known (CL 4th)
2nd (4/day)—summon monster IIB
TACTICS
Base Statistics Without barkskin and her potion of heroism, the hag's statistics are AC 15.
STATISTICS
Str 17, Dex 14, Con 16, Int 12, Wis 15, Cha 16
Base Atk +9; CMB +12; CMD 24
Skills Knowl. (arcana, nature) +9, Stealth +10 (+14 in reeds) Swim –1; Racial Modifiers +4 Stealth
SQ hold breath
SPECIAL ABILITIES
Disease (Ex) Reed ague: Bite—injury; save Fort DC 17; onset 1d3 days; frequency 1/day; effect \
1d2 Con and 1 Wis drain; cure 2 consecutive saves.
Numbing Gaze (Su) Whoever meets her eye must make a DC 16 Will save or be paralyzed for 1d3 rounds.
Mud Walk (Ex) Mud never slows her."""
ADEPT = """Ash Adept
Medium Outsider
Hit Dice:\t5d8 (22 hp)
Initiative:\t+1
Armor Class:\t14 (+1 Dex, +3 natural), touch 11, flat-footed 13
Attack:\tSting +6 melee (1d4 plus poison)
Special Attacks:\tAura of ash, constrict 1d6+2, poison
Special Qualities:\tImmunity to fire, sleep, and poison, spell resistance 16, +2 turn resistance
Saves:\tFort +4, Ref +5, Will +4
Skills:\tHide +9*, Knowledge (the planes) +8
Environment:\tAny
Alignment:\tUsually lawful evil

Poison (Ex): Injury, Fortitude DC 12, initial damage 1d4 Dex, secondary damage sleep for 1d3 hours.
Disease (Ex): Ash cough—sting, Fortitude DC 13, incubation period 1 day, damage 1d4 Con.
Spell-Like Abilities: At will—darkness; 2/day—invisibility, greater (self only). Caster level 9th.
Spells: An adept casts spells as a 4th-level sorcerer.
Typical Sorcerer Spells Known (6/7/4; save DC 13 + spell level): 0—daze; 1st—sleep; \
2nd—Melf's acid arrow.
Skills: An adept has a +4 racial bonus on Hide checks."""


def specials(text):
    return {special.name: special for special in read(text).sheet.specials}


def test_a_pathfinder_blocks_plain_fields():
    reading = read(HAG)
    has(reading.sheet, alignment="NE", sr=19, printed_with=("rage", "barkskin", "heroism"))
    has(reading.sheet, feats=("blindsight", "ferocity"))
    assert {skill.name: skill.bonus for skill in reading.sheet.skills} == {
        "knowledge (arcana)": 9,
        "knowledge (nature)": 9,
        "stealth": 10,
        "swim": -1,
        "perception": 11,
    }
    assert not reading.unread
    assert hash(reading.sheet)


def test_pathfinder_spell_lists():
    assert read(HAG).sheet.spells == (
        KnownSpell("pass without trace", 9, spell_like=True, constant=True),
        KnownSpell("obscuring mist", 9, uses=3, metamagic=("quickened",), spell_like=True),
        KnownSpell("dazing touch", 9, uses=3, spell_like=True),
        KnownSpell("commune", 12, uses=1, spell_like=True, note="1/week, 3 questions"),
        KnownSpell("searing light", 5, level=3, uses=1),
        KnownSpell("inflict serious wounds", 5, dc=15, level=3, uses=2),
        KnownSpell("detect magic", 5, level=0),
        KnownSpell("summon monster ii", 4, level=2, uses=4, slots="sorcerer 2"),
    )


def test_every_entry_and_paragraph_is_one_special():
    found = specials(HAG)
    assert {name: special.section for name, special in found.items()} == {
        "stench": "aura",
        "channel resistance": "defence",
        "ferocity": "defence",
        "gaze": "attack",
        "rend": "attack",
        "hold breath": "quality",
        "disease": "attack",
        "mud walk": "quality",
    }
    has(found["gaze"], dc=16, save="will", condition="paralysed", duration="1d3 rounds")
    has(found["rend"], dice="1d4+4", damage="1d4+4, 1d6 cold", weapon="claw", hits=2)
    has(found["channel resistance"], bonus=2)
    harm = Harm("1d2 con, 1 wis drain")
    ague = Affliction("reed ague", "disease", "1d3 days", 14_400, None, harm, harm, 2, True)
    has(found["disease"], dc=17, save="fortitude", weapon="bite", affliction=ague)


def test_a_35_blocks_powers():
    reading = read(ADEPT)
    has(reading.sheet, alignment="LE", sr=16)
    has(reading.sheet, skills=(Skill("hide", 9), Skill("knowledge (the planes)", 8)))
    assert reading.sheet.spells == (
        KnownSpell("darkness", 9, spell_like=True),
        KnownSpell("greater invisibility", 9, uses=2, spell_like=True, note="self only"),
        KnownSpell("daze", 4, 13, 0, 6, "sorcerer 0"),
        KnownSpell("sleep", 4, 14, 1, 7, "sorcerer 1"),
        KnownSpell("acid arrow", 4, 15, 2, 4, "sorcerer 2"),
    )
    found = specials(ADEPT)
    assert list(found) == ["aura of ash", "constrict", "poison", "turn resistance", "disease"]
    has(found["poison"], dc=12, weapon="sting")
    has(found["poison"].affliction, interval=10, ticks=2, always_second_save=True, cure_saves=None)
    has(found["poison"].affliction, first=Harm("1d4 dex"))
    has(found["poison"].affliction, later=Harm(None, "unconscious", "1d3 hours"))
    has(found["disease"].affliction, name="ash cough", onset="1 day", later=Harm("1d4 con"))
    assert not reading.unread


@pytest.mark.parametrize("block", [HAG, ADEPT], ids=["Pathfinder", "3.5"])
def test_line_breaks_change_nothing(block):
    wrapped = "\n".join(textwrap.fill(line, 47) for line in block.splitlines())
    assert read(" ".join(block.split())) == read(wrapped) == read(block)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            "b. weapon (20-ft. line, 4d6 elect., Reflex DC 14 half, usable every 2d4 rounds)",
            {"name": "breath weapon", "damage": "4d6 electricity", "half": True, "recharge": "2d4"},
        ),
        ("breath weapon (3d6 fire, once per hour)", {"recharge": "600", "dc": None}),
        ("rake (2 claws +7, 1d4+3)", {"attacks": "2 claws +7 (1d4+3)", "dice": "1d4+3"}),
        ("energy drain (2 levels, DC 18)", {"damage": "2 negative levels", "dice": None}),
        ("paralysis (1d4 rounds, DC 12)", {"condition": "paralysed", "duration": "1d4 rounds"}),
        ("swallow whole (2d6+3 acid, AC 14, 9 hp)", {"damage": "2d6+3 acid"}),
        ("sneak attack +4d6", {"dice": "4d6", "damage": "4d6 precision"}),
        (
            "smite evil 2/day (+3 attack and AC, +5 damage)",
            {"uses": 2, "bonus": 3, "ac_bonus": 3, "damage_bonus": 5, "damage": None},
        ),
        (
            "channel positive energy 4/day (DC 11 [DC 13 against undead], 2d6)",
            {"uses": 4, "dc": 11, "damage": "2d6 positive"},
        ),
        ("lay on hands (2d6, 5/day)", {"dice": "2d6", "damage": None, "uses": 5}),
        ("rage (12 rounds/day)", {"uses": 12, "duration": None}),
        (
            "bardic performance 9 rounds/day (fascinate [DC 13], inspire courage +2)",
            {"uses": 9, "bonus": 2, "dc": None},
        ),
        ("stunning fist (4/day, DC 15, fatigued)", {"uses": 4, "dc": 15, "condition": None}),
        (
            "Wail (Su) Twice per day it deals 3d8 points of sonic damage (DC 14 Fortitude half).",
            {"damage": "3d8 sonic", "half": True, "uses": 2, "save": "fortitude"},
        ),
        (
            "Pop (Ex) Foes take 1d6 fire damage and must make a DC 11 Will save or be dazed.",
            {"damage": "1d6 fire", "damage_regardless": True, "condition": "dazed"},
        ),
        ("Stare (Su) 1d2 negative levels, Will DC 15 negates.", {"damage": "1d2 negative levels"}),
    ],
)
def test_numbers_of_special_abilities(text, fields):
    (special,) = parse_specials(text)
    has(special, **fields)


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("A DC 15 Heal check ends it.", "dc"),
        ("It allows a DC 12 Will save, then a DC 16 Fortitude save.", "dc"),
        ("It allows a Will save (DC 10 + half its HD).", "dc"),
        ("It deals 1d6 fire damage by day, or 2d6 cold damage by night.", "damage"),
        ("It deals 1d6 points of damage per level.", "damage"),
        ("It deals 2d6 points of damage to the foe's armor.", "damage"),
        ("A foe must make a DC 12 Will save or be stunned and blinded.", "condition"),
        ("A foe of 3 HD or less must make a DC 12 Will save or be shaken.", "condition"),
    ],
)
def test_a_doubtful_number_is_left_out(text, field):
    (special,) = parse_specials(f"Trick (Su) {text}")
    has(special, text=text, **{field: None})


def test_an_effect_that_is_partly_understood_is_left_out():
    (special,) = parse_specials(
        "Poison (Ex) Bite-injury; save Fort DC 11; frequency 1/minute for 4 minutes; "
        "effect 1d2 Str and hiccups; cure 1 save."
    )
    has(special.affliction, interval=10, ticks=4, first=None, later=None, cure_saves=1)


@pytest.mark.parametrize(
    ("line", "feats"),
    [
        ("Defensive Abilities orc ferocity", ()),
        ("Defensive Abilities fortification", ("moderate fortification",)),
        ("Defensive Abilities fortification (75%)", ("heavy fortification",)),
        ("Other Gear +1 light fortification breastplate", ("light fortification",)),
        ("SQ negative energy affinity", ("negative energy affinity",)),
    ],
)
def test_defensive_abilities_count_as_feats(line, feats):
    assert read(f"Imp AC 12 hp 9 {line}").sheet.feats == feats


def test_dr_that_lost_its_dash():
    reading = read("Imp AC 12 hp 9 DR 3/ Immune sleep; SR 14")
    has(reading.sheet, dr=(DamageReduction(3),), immunities=("sleep",), sr=14)
    assert not reading.unread


def test_what_a_list_does_not_yield_is_noted():
    reading = read("Imp AC 12 hp 9 Spells Known (CL 1st) 0-daze, 2 more Skills Fly, Swim +2")
    assert reading.unread == ("Skills: Fly", "Spells: 2 more")


def test_older_hero_lab_lists():
    reading = read(
        "Imp AC 12 hp 9\nSpell-Like Abilities Daylight (1/day)\n"
        "Oracle Spells Known (CL 4, 5 melee touch):\n2 (3/day) Hold Person (DC 15)"
    )
    assert reading.sheet.spells == (
        KnownSpell("daylight", uses=1, spell_like=True),
        KnownSpell("hold person", 4, 15, 2, 3, "oracle 2"),
    )


def test_a_feat_or_a_second_set_of_numbers_opens_no_list():
    reading = read(
        "Imp AC 12 hp 9 Base Statistics Without haste, it has Spells Known 1st-sleep (DC 9). "
        "Statistics Feats Quicken Spell-Like Ability (blur), Run"
    )
    has(reading.sheet, spells=(), feats=("quicken spell-like ability (blur)", "run"))
    assert not reading.unread


def test_limits():
    names = [f"{a}{b}x" for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"]
    reading = read(
        f"Imp AC 12 hp 9 Spells Known (CL 1st) 0-{', '.join(names)} SQ {', '.join(names[:70])}"
    )
    assert (len(reading.sheet.spells), len(reading.sheet.specials)) == (MAX_SPELLS, MAX_SPECIALS)
    assert sum("over the limit" in note for note in reading.unread) == 2
    assert len(parse_specials("Drone (Ex) " + "on and " * 500)[0].text) == MAX_SPECIAL_TEXT
    with pytest.raises(Refusal, match="over the limit of 100"):
        parse_skills(", ".join(f"{name} +1" for name in names))


def test_typed_fields():
    assert [parse_alignment(text) for text in ("ce", "True neutral", "none")] == ["CE", "N", None]
    assert parse_skills("perception +4, Swim 2") == (Skill("perception", 4), Skill("swim", 2))
    assert parse_spells("CL 5; 1st-bless (2)") == (KnownSpell("bless", 5, level=1, uses=2),)
    assert parse_spells("Fireball (DC 15)") == (KnownSpell("fireball", dc=15),)
    assert parse_spells("Bard Spells Known (CL 2) 1st (3/day)-sleep")[0].slots == "bard 1"
    assert parse_spells("none") == parse_skills("none") == parse_specials("none") == ()


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        *((parse, text) for parse in PARSERS for text in ("12", "a (b", "x" * 7000)),
        (parse_alignment, "hungry"),
        (parse_skills, "Perception"),
        (parse_spells, "firebal"),
        (parse_specials, "breath weapon (6d6 custard)"),
        (parse_specials, "gaze (DC high)"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_nonsense_is_refused_with_a_working_example(parse, text):
    with pytest.raises(Refusal) as refused:
        parse(text)
    assert parse(refused.value.example)


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*HAG.split(), *ADEPT.split(), *"(),;\n"]), max_size=40))
def test_shuffled_words_raise_nothing_but_refusals(words):
    text = " ".join(words)
    for parse in (*PARSERS, lambda text: read_statblocks(f"Imp AC 12 hp 9 {text}")):
        try:
            parse(text)
        except Refusal:
            continue
