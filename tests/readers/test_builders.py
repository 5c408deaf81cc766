import csv
import io
import json

import pytest

from fullround.cogs.sheets.importing.any_file import read_file, read_pasted
from fullround_rules.errors import Refusal
from fullround_rules.readers.attack_line import write_attacks
from tests.support.files import FILES, HERO, portfolio, zipped

WEAVER = json.loads((FILES / "myth_weavers.json").read_text())
TABLE = (FILES / "monsters.csv").read_text()


def read(name):
    return read_file((FILES / name).read_bytes())


def totals(sheet):
    return sheet.ac, sheet.touch, sheet.flat_footed, sheet.hp, sheet.hit_dice, sheet.bab, sheet.init


def attacks(sheet):
    return [write_attacks([routine]) for routine in sheet.routines]


@pytest.mark.parametrize("path", sorted(FILES.iterdir()), ids=lambda path: path.name)
def test_a_file_is_read_alike_however_it_was_saved_and_keeps_nothing_private(path):
    text, readings = path.read_text("utf8"), read(path.name)
    assert "private" not in repr(readings).lower()
    for encoding in ("utf-16", "cp1252", "utf-8-sig"):
        assert read_file(text.replace("\n", "\r\n").encode(encoding)) == readings
    assert read_pasted(f"```\n{text}```") == readings


def test_hero_lab_totals():
    sheet = read("hero_lab.xml")[0].sheet
    assert totals(sheet) == (14, 10, 12, 58, 7, 5, 2)
    assert (sheet.name, sheet.alignment, sheet.will, sheet.speed) == ("Zoë Marsh", "CG", -1, 40)
    assert (sheet.abilities.strength, sheet.concentration, sheet.sr) == (18, 7, 13)
    assert (str(*sheet.dr), sheet.immunities) == ("2/cold iron", ("sleep",))
    assert [(each.energy, each.amount) for each in sheet.resistances] == [("fire", 5)]
    assert sheet.feats == ("power attack", "weapon focus (bastard sword)", "uncanny dodge")
    assert [(each.name, each.bonus) for each in sheet.skills] == [("knowledge (arcana)", 6)]
    assert sheet.printed_with == ("rage",)


def test_hero_lab_weapons_in_hand_are_one_full_attack():
    assert attacks(read("hero_lab.xml")[0].sheet) == [
        "+1 bastard sword +7 (1d10+5/19-20 plus 2d6 vs. undead), dagger +5 (1d4+2/19-20)",
        "rod of ice and fire +9 bludgeoning (1d6+4/x3)",
        "thrown dagger +3 (1d4+2/19-20)",
        "light crossbow +7 (1d8/19-20)",
    ]


def test_hero_lab_powers_take_no_numbers_from_a_general_rule():
    sheet = read("hero_lab.xml")[0].sheet
    breath = next(each for each in sheet.specials if each.name == "breath weapon")
    assert (breath.damage, breath.dc, breath.text) == ("3d6 fire", 15, "")
    assert [(s.name, s.caster_level, s.dc, s.uses, s.slots) for s in sheet.spells] == [
        ("light", None, None, None, None),
        ("burning hands", 4, 14, 7, "sorcerer 1"),
        ("shield", 4, None, 7, "sorcerer 1"),
    ]


def test_hero_lab_companion():
    _, nip = read("hero_lab.xml")
    assert (nip.master, nip.sheet.creature_type) == ("Zoë Marsh", "magical beast")
    assert attacks(nip.sheet) == ["2 claws +9 (1d2-1), sting +9 (1d2-1 plus poison)"]
    assert nip.unread == ("grab (the file does not say which attack has it)",)


def test_a_portfolio_is_its_xml_with_the_spells_of_its_text():
    assert read_file(portfolio("Zoë Marsh")) == read("hero_lab.xml")
    text = "Spell-Like Abilities (CL 7th)\n 1/day—daze (DC 13)\nStatistics\nSpells: 1st-PRIVATE"
    (daze,) = read_file(portfolio("Zoë Marsh", text=text))[0].sheet.spells
    assert (daze.name, daze.caster_level, daze.dc, daze.uses) == ("daze", 7, 13, 1)


def test_an_old_portfolio():
    (hask,) = read("hero_lab_old.por")
    assert (hask.sheet.name, hask.sheet.abilities.strength) == ("Hask McBride", 20)
    assert (totals(hask.sheet), str(*hask.sheet.dr)) == ((19, 11, 18, 64, 8, 8, 1), "1/—")
    assert attacks(hask.sheet) == [
        "+1 bastard sword +14/+9 (1d10+6/19-20)",
        "battleaxe +13/+8 (1d8+5/19-20/x3)",
        "composite longbow (str +3) +9/+4 (1d8+3/x3)",
    ]
    assert "no criticals" in hask.assumed[0]
    assert "Dobbin" in hask.unread[0]


def test_myth_weavers():
    (odo,) = read("myth_weavers.json")
    sheet = odo.sheet
    assert (totals(sheet), sheet.size, sheet.cmb) == ((18, 14, 15, 38, 5, 4, 3), "Small", 4)
    assert (sheet.fortitude, sheet.reflex, sheet.will, sheet.dr) == (4, 8, -1, ())
    assert attacks(sheet) == ["short sword +8 (1d4+3/19-20)", "old faithful +8 ranged (1d6/x3)"]
    assert [each.name for each in (*sheet.skills, *sheet.spells)] == ["stealth", "grease"]
    assert sheet.feats == ("weapon finesse",)
    assert odo.unread == ("short sword: -2 twf", "net BAB () has no attack bonus")


def test_myth_weavers_as_its_site_wraps_it():
    wrapped = {"sheetdata": {"sheet_data": {"jsondata": json.dumps(WEAVER)}}}
    assert read_pasted(json.dumps(wrapped)) == read("myth_weavers.json")


def test_a_sum_in_a_box_is_never_taken_for_its_first_number():
    with pytest.raises(Refusal, match="HP box holds “30\\+8”"):
        read_pasted(json.dumps(WEAVER | {"HP": "30+8"}))
    (odo,) = read_pasted(json.dumps(WEAVER | {"Will": "1+2"}))
    assert any(note.startswith("saves") for note in odo.unread)


def test_pathbuilder():
    (wren,) = read("pathbuilder.html")
    assert (wren.sheet.name, wren.sheet.alignment, wren.sheet.size) == ("Wren", "LG", "Small")
    assert (totals(wren.sheet), wren.unread) == ((15, 10, 15, 33, 5, 3, -1), ())
    assert attacks(wren.sheet) == ["rapier +6 (1d4+2/18-20)"]
    assert [(spell.name, spell.dc) for spell in wren.sheet.spells] == [("grease", 14)]


def test_a_table():
    toad, owl = read("monsters.csv")
    assert (totals(toad.sheet), toad.sheet.will) == ((16, 8, 16, 42, 5, 5, -1), -2)
    assert (str(*toad.sheet.dr), toad.sheet.sr, toad.sheet.subtypes) == ("5/magic", None, ("fire",))
    assert (toad.sheet.specials[0].dc, toad.sheet.spells[0].caster_level) == (15, 5)
    assert attacks(owl.sheet) == ["2 talons +3 (1d4)"]
    assert toad.unread == (
        "Skipped: Row 3 (Misfiled Imp): Its AC is “1d10+2”, which is no whole number.",
    )


@pytest.mark.parametrize("delimiter", "\t;|")
def test_a_table_in_another_order_under_a_title(delimiter):
    header, *rows = (row[::-1] for row in csv.reader(io.StringIO(TABLE)))
    text = io.StringIO()
    shouted = [cell.upper().replace("_", " ") for cell in header]
    csv.writer(text, delimiter=delimiter).writerows([["My monsters"], [], shouted, *rows, []])
    sheets = [reading.sheet for reading in read_file(text.getvalue().encode())]
    assert sheets == [reading.sheet for reading in read("monsters.csv")]


def test_a_short_table_works_out_initiative_and_says_what_it_lacks():
    (elk,) = read_pasted("Name\tAC\tHP\tDex\tFeats\nElk\t13\t15\t14\tImproved Initiative")
    assert elk.sheet.init == 6
    assert "no column for DR" in elk.unread[0]


@pytest.mark.parametrize(
    ("row", "reason"), [("Boar, Dire,15,42", "more cells"), ('Boar,"15,42\nElk,13,15', "quote")]
)
def test_a_row_whose_cells_have_slipped_is_skipped(row, reason):
    (bat,) = read_pasted(f"Name,AC,HP\nBat,16,2\n{row}")
    assert reason in bat.unread[0]


REFUSED = {
    "Foundry": b'{"name": "A", "system": {"attributes": {}}}',
    "PCGen's own": b"PCGVERSION:2.0\n",
    "PCGen's XML": b'<?xml version="1.0"?><character><basics/></character>',
    "PathCompanion": b'{"characterInfo": {}}',
    "5e": b'{"_meta_sheet_data_version": 1, "armor_class": "15"}',
    "Excel": zipped({"xl/workbook.xml": ""}),
    "a link": b"https://example.invalid/sheet",
    "Other Game": portfolio("A", game="other"),
    "damaged": portfolio("A")[:-30],
    "cut short": HERO[:900].encode(),
    "entities": b'<?xml version="1.0"?><!DOCTYPE d [<!ENTITY a "b">]><document>&a;</document>',
    "nested over": b"<document>" + b"<a>" * 50,
    "nested too deep": b'{"a": ' + b"[" * 100_000,
    "20,000 files": zipped({str(n): "" for n in range(20_001)}),
    "unpacks to over": zipped({"index.xml": " " * 31 * 2**20}),
    "column headed Name": TABLE.replace("Name,", "Who,").encode(),
    "5,000 rows": b"Name,AC,HP\n" + b"Bat,16,2\n" * 5_001,
    "over 2 MB": b"Bat AC 16 hp 2\n" * 150_000,
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_file_that_cannot_be_used_is_named(reason):
    with pytest.raises(Refusal, match=reason):
        read_file(REFUSED[reason])
