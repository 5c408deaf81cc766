import pytest

from fullround_rules.readers.attack_line import write_attacks
from fullround_rules.readers.player_sheet import read_text
from tests.support.files import FILES

NUMBERS = "\nAC 15, touch 11, flat-footed 14\nhp 20\n"


def read(name):
    return read_text((FILES / name).read_text("utf8"))


def test_a_markdown_sheet():
    (tamsin,) = read("markdown.md")
    sheet = tamsin.sheet
    assert (sheet.name, sheet.hp, sheet.hit_dice, sheet.init) == ("Tamsin Reed", 34, 4, 4)
    assert (sheet.ac, sheet.touch, sheet.fortitude, sheet.will) == (18, 14, 5, 2)
    assert (sheet.abilities.dexterity, sheet.skills[0].bonus) == (18, 8)
    assert sheet.feats == ("precise shot",)
    assert write_attacks(sheet.routines) == (
        "longbow +9 (1d8+2/x3) or throwing axe +8 ranged (1d6+2) or dagger +6 (1d4+2/19-20)"
    )
    assert tamsin.unread == ("Sap, about 1d6 on a good day",)


def test_the_block_wins_over_a_profiles_status_line():
    (dara,) = read("profile_table.txt")
    assert (dara.sheet.name, dara.sheet.ac, dara.sheet.hp) == ("Dara Quill", 18, 31)


def test_a_companion_is_told_from_its_master():
    kell, pip = read("profile_with_companion.txt")
    assert (kell.sheet.name, kell.sheet.hp, kell.sheet.init) == ("Kell Stonewall", 42, 5)
    assert (pip.sheet.name, pip.sheet.hp, pip.master) == ("Pip", 16, "Kell Stonewall")
    assert (len(kell.sheet.routines), len(pip.sheet.routines)) == (0, 1)


@pytest.mark.parametrize(
    "notes", ["Notes: SECRET\nmace +2 1d6 SECRET", "[spoiler=GM only]Curse (Su) SECRET[/spoiler]"]
)
def test_private_notes_are_not_read(notes):
    (reading,) = read_text(f"Brakka{NUMBERS}\n{notes}\n\nClub +3 (1d6)")
    assert "secret" not in repr(reading).lower()
    assert write_attacks(reading.sheet.routines) == "club +3 (1d6)"


def test_a_sum_is_its_total_and_one_with_no_total_is_in_doubt():
    (reading,) = read_text("Al\nHP: 8 + 6 = 14\nAC: 10 + 5 armor = 15\nFort: 3 + 2 = +5")
    assert (reading.sheet.hp, reading.sheet.ac, reading.sheet.fortitude) == (14, 15, 5)
    assert [doubt.field for doubt in read_text("Al\nHP: 8 + 6\nAC: 15")[0].doubts] == ["hp"]


@pytest.mark.parametrize("line", ["Class: Rogue 3/Fighter 2", "Level 5 Elf Wizard", "Level: 5"])
def test_a_level_stands_in_for_hit_dice(line):
    (reading,) = read_text(f"Al\n{line}{NUMBERS}Bite +5 (1d6+3)")
    assert reading.sheet.hit_dice == 5


def test_a_remark_among_the_attacks_is_no_weapon():
    (ranger,) = read("remarks.txt")
    assert [len(routine) for routine in ranger.sheet.routines] == [1, 1]
    assert any("Favored Enemy" in note for note in ranger.unread)


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        ("# Character Sheet\n## Combat Stats", None),
        ("Half-orc Barbarian", None),
        ("Player: Sam\nStats", None),
        ("# Brakka\n## Defense", "Brakka"),
        ("Brakka\nHill Dwarf Cleric 2", "Brakka"),
        ("Brakka, dwarf fighter 5", "Brakka"),
        ("Player Name: Sam\nCharacter Name: Brakka", "Brakka"),
        ("Name: Brakka   Player: Sam   Race: Dwarf", "Brakka"),
        ("[sblock=Stats]Brakka", "Brakka"),
    ],
)
def test_names(opening, name):
    (reading,) = read_text(opening + NUMBERS)
    assert (reading.sheet.name if reading.named else None) == name


@pytest.mark.parametrize(
    ("line", "attack"),
    [
        ("Greataxe: ATK+9, DMG 1-12+6 (c20x3, Slashing)", "greataxe +9 (1d12+6/x3)"),
        ("Rapier +7/+2 (1d6+1, 18-20)", "rapier +7/+2 (1d6+1/18-20)"),
        ("Longsword +1: +8, 1d8+4 +1d6 fire", "+1 longsword +8 (1d8+4 plus 1d6 fire)"),
        ("Mace: +6 = +4 (BAB) +2 (Str) / DMG = 1d8+2, CRIT x2", "mace +6 (1d8+2)"),
        ("Attacks:\nRapier: 1d20+9, 1d6+3 (18-20/x2)", "rapier +9 (1d6+3/18-20)"),
        ("Weapon: Mace\nAttack: +4\nDamage: 1d8+2", "mace +4 (1d8+2)"),
        ("Mace\nTo hit: +4\nDamage: 1d8+2", "mace +4 (1d8+2)"),
    ],
)
def test_a_weapon_under_no_label(line, attack):
    (reading,) = read_text(f"Brakka{NUMBERS}Fort +4, Ref +1, Will +0\n\n{line}")
    assert (write_attacks(reading.sheet.routines), reading.unread) == (attack, ())


def test_a_spell_in_labelled_lines():
    spell = "Level 3 spells\nName: Fireball\nSchool: evocation\nSave: Reflex DC 17\nUses: 2/day\n"
    (known,) = read_text(f"Ilse{NUMBERS}{spell}")[0].sheet.spells
    assert (known.name, known.level, known.dc, known.uses) == ("fireball", 3, 17, 2)


def test_feats_under_headings_and_skills_in_any_column():
    feats = "## Feats\n### Dodge [1st level]\n- Gives AC 1\n\n### Cleave\n- Hits two\n"
    skills = "## Skills\n| Ranks | Skill | Mod |\n|-|-|-|\n| 1 | Climb | +5 |\n"
    (reading,) = read_text(f"# Al{NUMBERS}{feats}{skills}")
    assert reading.sheet.feats == ("dodge", "cleave")
    assert [(skill.name, skill.bonus) for skill in reading.sheet.skills] == [("climb", 5)]
