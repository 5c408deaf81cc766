"""In a free-form sheet, a number counts only where its label owns it."""

import pytest

from fullround.cogs.sheets.importing.any_file import read_file
from fullround_rules.readers.attack_line import write_attacks
from tests.readers.reading import has


def read(text):
    (reading,) = read_file(text.encode())
    return reading


@pytest.mark.parametrize(
    "numbers",
    [
        "Armor AC: 5\nShield AC 1\nHP: 20\nTotal AC: 16",
        "## Armor\nName: Scale mail\nAC: 5\n\n## Combat\nHP: 20\nAC: 16",
        "Heavy shield, hardness 5, hp 15\nAC 16\nhp 20",
        "AC 16\nHP 20\nRaging: AC 14, HP 24",
        "AC 16\nHP 7/20\nShield of faith gives her an AC 18.",
        "AC: Total 16\nHP: Current 7, Max 20",
        "AC 16\nhp 2d10+4 (20)",
        "## Armor Class\n- Armor: +5\n- Total: 16\n## Hit Points\n- Current: 7\n- Max: 20",
        "|  | AC | HP |\n|-|-|-|\n| Normal | 16 | 20 |\n| Raging | 14 | 24 |",
        "| Stat | Value |\n|-|-|\n| AC | 16 |\n| Stat | Cur | Max |\n| HP | 7 | 20 |",
    ],
)
def test_only_the_characters_own_totals_count(numbers):
    reading = read(f"# Tove\nFighter 2\n{numbers}")
    has(reading.sheet, name="Tove", ac=16, hp=20, hit_dice=2)
    assert reading.doubts == ()


@pytest.mark.parametrize(
    ("numbers", "unsure"),
    [
        ("## Equipment\nScale mail, AC 5\n## Stats\nHP 20\nFort +5 Ref +1", "ac"),
        ("- AC\n  - Base: 10\n  - Armor: +6\n- HP: 20\n- Init: +1\n- BAB: +2", "ac"),
        ("AC: 10 + 3 armor + 3 dex\nHP: 20", "ac"),
        ("AC 16 or 18\nHP 20", "ac"),
        ("AC: 5 (armor)\nHP: 20", "ac"),
        ("AC 16\nHP 20\n\nAC 14\nHP 24", "ac hp"),
        ("AC 16\nHP: 1d10+2 per level\nInit +1\nBAB +2", "hp"),
        ("AC 16\nHP 20/7", "hp"),
        ("AC 16\nHP 1", "hp"),
        ("AC 16\nHP 20\nInit +1\nSpeed 20\nInit +5", "init"),
        ("AC 16\nHP 20\n| Save | Base | Mod |\n|-|-|-|\n| Fort | +3 | +2 |", "fortitude"),
        ("AC 13, touch 16, flat-footed 13\nHP 20", "ac touch flat_footed"),
        ("AC 26, touch 11, flat-footed 15\nHP 20", "ac touch flat_footed"),
        ("AC 16\nHP 20\nBAB +6", "bab hd"),
        ("AC 16\nHP 20\nCMB 16\nCMD 5", "cmb cmd"),
    ],
)
def test_what_is_unclear_is_asked(numbers, unsure):
    assert [doubt.field for doubt in read(f"Tove\nFighter 2\n{numbers}").doubts] == unsure.split()


def test_a_name_with_a_rival_is_asked():
    (doubt,) = read("Ship Crew\nrope\noars\ntar\nSella Dunn\nAC 16\nHP 24").doubts
    assert doubt.reason == "Its name could be Sella Dunn or Ship Crew."


def test_totals_that_stand_apart_are_gathered():
    text = (
        "Al\nAC 16\nHP 24\nTouch AC 13\nFortitude +2\nSpeed 30\nReflex +6\nBAB +2\nWill +1\nFF 12"
    )
    has(read(text).sheet, touch=13, flat_footed=12, fortitude=2, reflex=6, will=1, assumed=())


@pytest.mark.parametrize("line", ["17 (14 T/13 F)", "17 (T 14, F 13)", "17 (14 Tch, 13 FF)"])
def test_short_labels_for_touch_and_flat_footed(line):
    has(read(f"Al\nAC {line}\nHP 24").sheet, ac=17, touch=14, flat_footed=13)


@pytest.mark.parametrize("slip", ["or bab2", "or cmb2", "or init2"])
def test_a_stray_label_in_an_attack_line(slip):
    sheet = read(
        "Warden CR 9\nInit +1\nAC 22, touch 10, flat-footed 21\nhp 1 114 (12d8+60)\n"
        f"Melee pick +16 (1d8+8) {slip} slams +16 (1d6+8)\nBase Atk +9; CMB +18; CMD 29"
    ).sheet
    has(sheet, hp=1114, init=1, bab=9, cmb=18)
    assert write_attacks(sheet.routines) == "pick +16 (1d8+8) or 2 slams +16 (1d6+8)"


@pytest.mark.parametrize("hp", ["1 449", "1\xa0449", "1\u202f449", "1'449", "1,449", "1449.0"])
def test_a_spreadsheets_number_formats(hp):
    sheet = read(f"Name;AC;HP;HD;Init\nWyrm;39,0;{hp};29.0;-1.00").sheet
    has(sheet, ac=39, hp=1449, hit_dice=29, init=-1)
