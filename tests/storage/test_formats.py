"""Databases that people already have must go on meaning the same."""

import dataclasses
import json
import lzma
import zlib

import pytest
from pydantic import ValidationError

from fullround.storage import codec
from fullround.storage.address import locate
from fullround.storage.backups import copy
from fullround.storage.database import Database
from fullround_rules.errors import Refusal
from fullround_rules.model.modifier import Modifier
from fullround_rules.model.state import Encounter
from tests.storage.formats import shape
from tests.storage.formats.contents import contents, spelt_out
from tests.storage.formats.format_1 import OLD_FIELDS
from tests.storage.formats.make import play, unused
from tests.storage.raw import sql
from tests.support.game import Game


def cut_to(then, now):
    """`now` without the fields that were added since `then`. Format 1's snapshot names classes."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {k: v if k == "is" else cut_to(v, now.get(k, "lost")) for k, v in then.items()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(cut_to, then, now))
    return now


def opened(number, file):
    file.write_bytes(lzma.decompress((shape.FOLDER / f"format-{number}.db.xz").read_bytes()))
    return Database(str(file))


@pytest.mark.parametrize("number", range(1, shape.FORMAT + 1))
async def test_a_database_of_each_format_opens_whole_and_plays_on(number, file):
    then = json.loads(lzma.decompress((shape.FOLDER / f"format-{number}.json.xz").read_bytes()))
    async with opened(number, file) as database:
        now = spelt_out(await contents(database), OLD_FIELDS if number == 1 else None)
        assert cut_to(then, now) == then
        game = Game(database, "channel 2")
        await game("/encounter export\n/recap\n/undo\n/attack by:Kara target:Raider")


async def test_format_1_cards_keep_their_buttons_and_undo_goes_back_across_the_upgrade(
    url, tmp_path
):
    # A copy keeps its source's revision, so the upgrade itself runs on the tested database.
    await copy(opened(1, tmp_path / "old.db").address, locate(url))
    assert await sql(url, "SELECT * FROM alembic_version") == [("0001",)]
    async with Database(url) as database:
        game = Game(database, "channel 2")
        left = await game.table.encounter(game.player.place)
        assert left.round
        await game("/next\n/cast by:Kara spell:bless\n/undo\n/undo")
        assert game.encounter == left
        await game("/fullattack by:Kara target:Raider dice:15 3")
        assert "battleaxe" in (await game.press("why:6")).private
        while (await game.attempt("/undo")).reply.ok:
            pass
        assert game.encounter == Encounter(next_id=5)


async def test_a_format_1_effect_keeps_its_numbers_and_a_label_stays_one(plain):
    await plain("/encounter add name:Post ac:10 hp:99 hd:1")
    sheet = {"name": "Hero", "ac": 10, "touch": 10, "flat_footed": 10, "hp": 9}
    effects = [
        {"name": "rage", "modifiers": [{"stat": "strength damage", "amount": 2}]},
        {"name": "enlarge person"},
    ]
    hero = {"id": 1, "name": "Hero", "sheet": sheet, "hp": 9, "max_hp": 9, "effects": effects}
    rules = {"single_roll": False, "wounds": False, "threshold": False}
    old = {"format": 1, "encounter": {"rules": rules}, "combatants": [hero]}
    (hero,) = codec.decode_encounter(zlib.compress(json.dumps(old).encode())).combatants
    assert [s.modifier for found in hero.features.sources.values() for s in found] == [
        Modifier("strength damage", 2)
    ]


async def test_a_format_1_export_is_imported(plain, tmp_path):
    axe = {"name": "axe", "bonuses": [5], "damage": "1d1"}
    sheet = {"name": "Dain", "ac": 15, "touch": 10, "flat_footed": 15, "hp": 9, "routines": [[axe]]}
    sheet |= {"versus": [{"stat": "damage", "amount": 3, "foe": "orc"}]}
    (tmp_path / "dain.json").write_text(json.dumps({"format": 1, "sheets": [sheet]}))
    await plain(f"/encounter add name:Orc ac:10 hp:9\n/encounter add file:{tmp_path / 'dain.json'}")
    assert await plain.damage("/attack by:Dain target:Orc dice:10") == 4


def test_stored_records_change_only_by_a_decision():
    then, now = shape.recorded(), shape.facts()
    assert shape.breaking(then, now) == [], shape.BREAKS_OLD_DATA
    assert sorted(now - then) == [], (
        "Old data will read these with their defaults. If that is right, record them with "
        "`python -m tests.storage.formats.shape`."
    )


@pytest.mark.parametrize(
    ("field", "breaks"),
    [
        (("account", str, ""), True),
        (("description", int, ""), True),
        (("description", str), True),
        (("description", str, "?"), False),
        (("description", str | None, ""), False),
    ],
)
def test_a_change_that_would_misread_old_data_is_told_from_one_that_would_not(field, breaks):
    before = shape.facts({"wound": dataclasses.make_dataclass("Old", [("description", str, "")])})
    after = shape.facts({"wound": dataclasses.make_dataclass("New", [field])})
    assert bool(shape.breaking(before, after)) == breaks


async def test_every_kind_of_record_reads_back_as_it_was_written(database, monkeypatch):
    def checked(encode, decode):
        def encoding(value, *rest):
            encoded = encode(value, *rest)
            assert decode(encoded) == value
            return encoded

        monkeypatch.setattr(codec, encode.__name__, encoding)

    checked(codec.encode_record, codec.decode_record)
    checked(codec.encode_sheet, codec.decode_sheet)
    checked(codec.encode_encounter, codec.decode_encounter)
    await play(database)
    never = {name for name in unused(await contents(database)) if "." not in name}
    assert never == {"Feud", "Grudge"}, "only recaps of earlier versions hold these"


@pytest.mark.parametrize(
    "newer",
    [
        lambda document: document.update(format=99),
        lambda document: document["sheets"].update(format=99),
        lambda document: document["encounter"]["rules"].update(systems=["mana"]),
        lambda document: document["encounter"].update(weather="rain"),
        lambda document: document["encounter"]["rules"].update(weather="rain"),
    ],
)
def test_a_newer_document_is_refused_and_never_read_in_part(newer):
    document = json.loads(zlib.decompress(codec.encode_encounter(Encounter(round=3))))
    newer(document)
    with pytest.raises((Refusal, ValidationError), match=r"newer Fullround|weather"):
        codec.decode_encounter(codec.packed(document))
