import pytest

from fullround.cogs.sheets.importing.any_file import read_file, read_usable
from fullround_rules.errors import Refusal
from fullround_rules.readers.attack_line import write_attacks
from tests.readers.reading import has
from tests.support.files import NOTES, zipped

RAT = "name: Rat\nac: 14, touch 14, flat-footed 11\nhp: 5\nmelee: bite +1 (1d4)\n"
TOTALS = {
    "pathfinder_layout.md": ("Fen Caller", 19, 11, 17, 52, 7, 6, 7, "2 slams +9 (1d8+5 plus grab)"),
    "third_edition_layout.md": ("Kiln Beetle", 18, 9, 18, 30, 4, 0, 1, "bite +6 (2d6+6)"),
    "properties_then_text.md": ("Slate Heron", 16, 12, 13, 34, 4, 7, 2, "bite +6 (1d8+4)"),
    "properties_only.md": ("Sergeant Pell", 17, 17, 17, 22, 3, 2, 1, "halberd +6 (1d10+4/x3)"),
    "outline.md": ("Hesper Voll", 17, 11, 16, 23, 2, 1, 2, "warhammer +5 (1d8+3)"),
}


def block(yaml):
    return f"```statblock\n{yaml}```\n"


def one(text, name=""):
    (reading,) = read_file(text.encode(), name=name)
    assert not reading.doubts
    return reading.sheet


def totals(s):
    numbers = s.ac, s.touch, s.flat_footed, s.hp, s.hit_dice, s.init, s.will
    return (s.name, *numbers, write_attacks(s.routines))


@pytest.mark.parametrize("file", TOTALS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_note_is_one_creature(file, line_end):
    assert totals(one(NOTES[file].replace("\n", line_end))) == TOTALS[file]


@pytest.mark.parametrize("file", ["pathfinder_layout.md", "properties_then_text.md"])
def test_a_note_in_a_commands_option_has_no_line_breaks(file):
    (reading,) = read_usable(NOTES[file].replace("\n", " "), None)
    assert (totals(reading.sheet), reading.doubts) == (TOTALS[file], ())


@pytest.mark.parametrize(
    ("lost", "text"),
    [
        ("a table", "# Tove\nAC 16\nHP 20\n| Fort | Ref |\n|:--|:--|\n| +5 | +1 |"),
        ("a table", "Name\tAC\tHP\nRat\t14\t5\nBat\t16\t2"),
        ("an outline", "# Tove\nHP 20\nAC:\n- Total: 16\n- Armor: 5"),
        ("its saves", "# Tove\nAC 16\nHP 20\nFort\tRef\tWill\n+5\t+1\t+2"),
        ("its attacks", NOTES["properties_only.md"]),
        ("a forum profile", "Full Name Tove\nClasses/Levels Cleric 5\nAC 16\nhp 30"),
    ],
)
def test_a_layout_that_needs_its_line_breaks_is_refused_without_them(lost, text):
    assert not read_usable(text, None)[0].doubts
    with pytest.raises(Refusal, match=f"can't read {lost} without"):
        read_usable(text.replace("\n", " "), None)


@pytest.mark.parametrize(("name", "code"), [("Ri\u0301os", "utf-8"), ("Ríos", "cp850")])
def test_a_zip_that_does_not_say_how_its_names_are_written(name, code):
    written, note = name.encode(code), block(RAT.removeprefix("name: Rat\n"))
    stand_in = "X" * len(written)
    (reading,) = read_file(zipped({f"{stand_in}.md": note}).replace(stand_in.encode(), written))
    assert reading.sheet.name == "Ríos"


def test_a_note_with_no_break_spaces():
    text = NOTES["pathfinder_layout.md"].replace(" ", "\xa0")
    assert totals(one(text)) == TOTALS["pathfinder_layout.md"]


def test_the_rest_of_the_pathfinder_layout():
    sheet = one(NOTES["pathfinder_layout.md"])
    has(sheet, cr="5", size="Large", cmd=23, regeneration_stopped_by=("fire",), concentration=6)
    has(sheet, tactics="It drags the lightest foe under.", morale="It sinks away at 10 hit points.")
    has(sheet.abilities, strength=20, constitution=None, intelligence=None, charisma=16)
    assert sheet.senses == ("darkvision", "see invisibility")
    has(sheet.spells[0], name="entangle", dc=13, uses=2, caster_level=4)
    assert (str(sheet.dr[0]), sheet.classes[0].name) == ("5/—", "druid")


def test_the_rest_of_the_third_edition_layout():
    sheet = one(NOTES["third_edition_layout.md"])
    has(sheet, cr="3", bab=3, grapple=11, fortitude=7, immunities=("fire",), feats=("toughness",))
    has(sheet.specials[0], name="hot breath", dc=15)
    assert (str(sheet.dr[0]), sheet.abilities.wisdom) == ("5/adamantine", 10)


def test_advice_comes_from_properties_and_headings():
    assert one(NOTES["properties_then_text.md"]).cr == "3"
    pell = one(NOTES["properties_only.md"])
    has(pell, tactics="He trips the first one through.", morale="He yields at 5 hp.")


@pytest.mark.parametrize(
    "text",
    [
        f"layout: Basic Pathfinder 1e Layout\n{RAT}",
        f"```yaml\nlayout: Basic Pathfinder 1e Layout\n{RAT}```",
        f"---\nstatblock: true\n{RAT}---\nIt bites.",
        "> [!info]\n" + "".join(f"> {line}\n" for line in block(RAT).splitlines()),
        block(f"base: &rat\n  hp: 5\n<<: *rat\n{RAT.replace('hp: 5', '')}"),
        "Swamp lore.\n> [!danger]- Rat\n> CR 1\n> **AC** 14\n> **hp** 5\n> **Melee** bite +1 (1d4)",
    ],
)
def test_wherever_the_numbers_are_kept(text):
    sheet = one(text)
    assert (sheet.name, sheet.ac, sheet.hp) == ("Rat", 14, 5)
    assert write_attacks(sheet.routines) == "bite +1 (1d4)"


def test_each_creature_of_a_long_note_has_its_heading():
    text = (
        "# Session 12\n## Bog Hound\nBig and wet.\nN Medium animal\nAC 14\nhp 19\n"
        "## Reed Witch (CR 4)\nShe hates visitors.\n- AC: 15\n- HP: 33\n"
    )
    read = [(r.sheet.name, r.sheet.hp) for r in read_file(text.encode())]
    assert read == [("Bog Hound", 19), ("Reed Witch", 33)]


def test_a_summary_and_the_full_block_are_one_creature():
    text = "# Rat - Quick Reference\nCR 1\nInit +3\nAC 14\nhp 5\n# Rat\nCR 1\nAC 14\nhp 5\nBAB +1"
    has(one(text), name="Rat", init=3, bab=1)


def test_a_note_with_no_title_is_named_after_its_file():
    assert one("It bites.\nAC 14\nhp 5", "Ditch_Rat.md").name == "Ditch Rat"
    assert not read_file(b"AC 14\nhp 5", name="sheet-2.md")[0].named


@pytest.mark.parametrize(
    "text",
    [
        "---\nac: 15\nhp: 5\n---\n# Rat\nAC 17\nhp 5",
        block(f"{RAT}ac: 15\n".replace(", touch 14, flat-footed 11", "")),
    ],
)
def test_two_acs_are_in_doubt(text):
    (reading,) = read_file(text.encode())
    assert [doubt.field for doubt in reading.doubts] == ["ac"]


REFUSED = {
    "Rat is a D&D 5e": block("name: Rat\nac: 12\nhp: 7\nsaves:\n  - dexterity: 4\n"),
    "Rat is a Pathfinder 2e": block(
        "layout: Basic Pathfinder 2e Layout\nname: Rat\nac: 15\nhp: 8\n"
    ),
    "Al is a Pathfinder 2e": "---\nac: 17\nhp: 47\n---\n"
    + block("name: Al\nabilityMods: [4, 2]\n"),
    "That is a Pathfinder 2e": "```pf2e-stats\n# Rat\n**AC** 15\n**HP** 8\n```",
    "“Troll”, whose stat block is not here": block("monster: Troll\n"),
    "Rat has no hit points": block("name: Rat\nac: 14\n"),
    "no lines such as": block("Rat\n") + "Its hut has AC 3 and hp 60.",
    "Mole has no AC": block("name: Mole\nhp: 5\n") + "Its hut has AC 3 and hp 60.",
    "5 ability scores": block(f"{RAT}stats: [1, 2, 3, 4, 5]\n"),
    "broken at “hp: 5”": block("name: Rat\nac:\n    - 14\n  hp: 5\n"),
    "nested over 12": block(f"{RAT}x: {'[ ' * 5000}{' ]' * 5000}\n"),
    "12 deep": block(f"{RAT}x: &x [*x]\n"),
    "50 aliases": block(f"{RAT}x: &x y\nz: [{'*x, ' * 51}]\n"),
    "100,000 characters": block(
        f"{RAT}a0: &a0 xxxxxxxxxx\n"
        + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 5}]\n" for n in range(9))
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_file(REFUSED[cause].encode())


def test_a_score_of_nought_is_no_score():
    has(one(block(f"{RAT}stats: [0, 12, 0, 11, 11, 18]\n")).abilities, strength=None, dexterity=12)


def test_a_tag_is_only_text():
    assert one(block(RAT.replace("Rat", "!!python/name:os.getcwd Rat"))).name == "Rat"


def test_a_vault():
    vault = {f"Vault/Foes/{name}": text for name, text in NOTES.items()} | {
        "Vault/.obsidian/app.json": "{}",
        "Vault/.trash/Rat.md": block(RAT),
        "__MACOSX/Vault/._outline.md": b"\0\5\26\7",
        "Vault/map.png": b"\x89PNG",
        "Vault/Templates/Foe.md": block("name: {{title}}\nac:\nhp:\n"),
        "Vault/Spells/Reed Wall.md": "The wall has AC 5 and hp 30.",
        "Vault/Session 3.md": block("monster: Fen Caller\n"),
        "Vault/ditch_rat.md": "AC 14\nhp 5\nMelee bite +1 (1d4)",
        "Vault/Old Rat.md": REFUSED["Rat is a D&D 5e"],
        "Vault/Unsure.md": "# Unsure\nAC 14\nhp 5\nMelee bite +1 (1d4)\nhp 9",
    }
    readings = read_file(zipped(vault))
    names = {name for name, *_ in TOTALS.values()} | {"Ditch Rat"}
    assert sorted(reading.sheet.name for reading in readings) == sorted(names)
    old, unsure = (note for note in readings[0].unread if note.startswith("Skipped"))
    assert "Vault/Old Rat.md: Rat is a D&D 5e" in old
    assert "hit points twice" in unsure


def test_a_block_builds_on_one_in_another_note():
    queen = (
        "extends: '[[Kiln Beetle]]'\nname: Queen\nHP: 60\n"
        "actions+:\n  - name: Sting\n    desc: +4 (1d4)\ntraits-: [Feats]\n"
    )
    vault = {"a.md": block(queen), "b.md": NOTES["third_edition_layout.md"]}
    queen, beetle = (reading.sheet for reading in read_file(zipped(vault)))
    has(queen, name="Queen", ac=18, hp=60, feats=())
    assert write_attacks(queen.routines) == "bite +6 (2d6+6) or sting +4 (1d4)"
    assert beetle.hp == 30


def test_new_hit_points_keep_the_hit_dice_and_regeneration():
    rat = RAT.replace("hp: 5", "hp: 15 (3d8+2); regeneration 2 (fire)")
    vault = {"a.md": block("monster: Rat\nname: King\nHP: 24\n"), "b.md": block(rat)}
    has(read_file(zipped(vault))[0].sheet, hp=24, hit_dice=3, regeneration_stopped_by=("fire",))


@pytest.mark.parametrize(
    ("cause", "vault"),
    [
        ("no creature", {"a.md": "Buy rope."}),
        (
            "is not here",
            {"a.md": block("name: A\nextends: B\n"), "b.md": block("name: B\nextends: A\n")},
        ),
        ("30 MB", {f"{n}.md": " " * 2**21 for n in range(16)}),
    ],
)
def test_a_vault_that_is_refused(cause, vault):
    with pytest.raises(Refusal, match=cause):
        read_file(zipped(vault))
