import pytest
from typer.testing import CliRunner

from fullround.cli import app
from fullround.cogs.sheets.importing import library_files
from fullround.core.names import folded
from fullround.storage.models import Place
from fullround_rules.errors import Refusal
from tests.support.files import FILES, NOTES, zipped

pytestmark = pytest.mark.real_database

TABLE = FILES / "monsters.csv"


async def stock(game, text):
    loaded = await library_files.load_file(text.encode(), lambda *_: None)
    async with game.database.writing(Place(0, 0)) as journal:
        await journal.library.save(library_files.with_distinct_names(loaded.entries))


async def test_a_gm_adds_a_foe_by_typing_its_name(plain):
    await stock(plain, TABLE.read_text())
    for typed in ("cin", "TOAD", "cinder taod"):
        assert await plain.suggest("foe", typed) == ["Cinder Toad"]
    assert "Cinder Toad" in await plain.refused("/encounter add name:cinder tode")
    await plain("/encounter add name:toad count:2")
    assert plain["Cinder Toad 2"].hp == 42


async def test_a_gms_own_foe_wins_and_the_library_is_unchanged(plain):
    await stock(plain, TABLE.read_text())
    await plain("/bestiary set name:marsh owl hp:50\n/encounter add name:Marsh Owl")
    assert (plain["Marsh Owl"].hp, plain["Marsh Owl"].sheet.ac) == (50, 14)
    await plain("/bestiary delete name:Marsh Owl")
    assert "**HP** 5\n" in (await plain("/bestiary show name:Marsh Owl")).private


async def test_the_library_is_public_as_the_books_are(plain):
    await stock(plain, TABLE.read_text())
    assert "42" in (await plain("@ana /bestiary show name:Cinder Toad")).private


async def test_what_a_row_lacked_is_told_when_it_is_added(plain):
    await stock(plain, "Name,AC,HP\nZoë's Élk,13,15")
    assert "no column for DR" in (await plain("/encounter add name:zoe's elk")).private


async def test_a_large_table_is_read_by_workers_and_repeats_are_numbered(plain):
    rows = [f"Newt {n},13,{n}" for n in range(1, 700)]
    await stock(plain, "\n".join(["Name,AC,HP", *rows, "Newt 7,13,7", "NEWT 7,13,99"]))
    async with plain.database.reading(Place(0, 0)) as journal:
        assert len(await journal.library.names()) == 700
        assert (await journal.library.load(folded("Newt 7 (2)")))[0].hp == 99
    await plain("/encounter add name:newt 6")
    assert plain["Newt 6"].hp == 6


def test_the_commands(tmp_path):
    def library(*words):
        arguments = ["library", *map(str, words), "--database", str(tmp_path / "bot.db")]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    with pytest.raises(Refusal, match="Nothing was imported"):
        library("import", TABLE, tmp_path / "missing.csv")
    assert library("list") == ""
    first = library("import", TABLE, FILES / "hero_lab.xml")
    assert "Row 3 (Misfiled Imp)" in first
    assert "4 creatures, 4 of them new" in first
    assert "0 of them new, and skipped 1. The library holds 4" in library("import", TABLE)
    assert library("list").splitlines() == ["Cinder Toad", "Marsh Owl", "Nip", "Zoë Marsh"]
    assert "Removed 4" in library("clear")
    assert library("list") == ""


async def test_a_vault_is_loaded_with_what_was_skipped():
    vault = zipped(NOTES | {"Old.md": "```statblock\nname: Old\nac: 12\n```"})
    loaded = await library_files.load_file(vault, lambda *_: None)
    assert (len(loaded.entries), loaded.skipped) == (5, ["Old.md: Old has no hit points."])
