import json
import os

import pytest

from fullround.cogs.sheets import exporting
from fullround.cogs.sheets.importing import any_file
from fullround.cogs.sheets.paste_form import Paste
from fullround.core.request import Upload
from tests.support.files import FILES, portfolio

pytestmark = pytest.mark.real_database

WHICH = "Which is yours?"


@pytest.fixture
def party(tmp_path):
    path = tmp_path / "party.por"
    path.write_bytes(portfolio("Ilse", "Kit", picture=os.urandom(3 * 2**20)))
    return path


async def test_a_party_asks_which_character_and_saves_only_that_one(game, party):
    asked = await game.attempt(f"@ana /character import file:{party}")
    assert "Ilse and Kit" in asked.private
    assert await game.suggest("character", user="ana") == []
    assert not (await game.press(asked.control(WHICH), "1", user="bo")).reply.ok
    saved = await game.press(asked.control(WHICH), "1", user="ana")
    assert "PRIVATE" not in saved.text
    assert await game.suggest("character", user="ana") == ["Kit", "Nip (2)"]


async def test_a_name_chooses_from_a_party(game, party):
    await game(f"@ana /character import name:ils file:{party}")
    assert await game.suggest("character", user="ana") == ["Ilse", "Nip"]
    assert "Ilse" in await game.refused(f"@ana /character import name:Orla file:{party}")


async def test_joining_through_the_form_with_a_party(plain, party):
    form = Paste("encounter join", "at=12")
    asked = await plain.press(form, user="ana", file=Upload("party.por", party.read_bytes()))
    await plain.press(asked.control(WHICH), "0", user="ana")
    assert [(c.name, c.hp, c.at) for c in plain.encounter.combatants] == [("Ilse", 58, 12)]


async def test_a_companion_joins_by_name(plain):
    assert "Nip" in (await plain(f"@ana /encounter join file:{FILES}/hero_lab.xml")).private
    await plain(f"@ana /encounter join name:Nip file:{FILES}/hero_lab.xml")
    assert [c.hp for c in plain.encounter.combatants] == [58, 29]


async def test_importing_again_keeps_damage_and_saved_actions(plain, tmp_path):
    newer = tmp_path / "newer.json"
    newer.write_text((FILES / "myth_weavers.json").read_text().replace('"18"', '"21"'))
    await plain(
        f"""
        @ana /character import file:{FILES}/myth_weavers.json
        @ana /character set pronouns:he/him
        @ana /encounter join
        @ana /action save name:Zap does:3d6 electricity
        /damage target:Odo amount:5
        @ana /character import file:{newer}
        """
    )
    (file,) = (await plain("@ana /character export")).reply.private[0].files
    (saved,) = json.loads(file.content)["sheets"]
    assert (saved["ac"], len(saved["actions"]), saved["pronouns"]) == (21, 1, "he/him")
    for options in ("", f"file:{newer}"):
        await plain(f"@ana /encounter join {options}")
        odo = plain["Odo Fenn"]
        assert (odo.sheet.ac, odo.hp, len(odo.sheet.actions)) == (21, 33, 1)


@pytest.mark.parametrize("command", ["character import", "encounter join"])
async def test_a_sheet_with_no_name_asks_for_one(plain, command):
    line = f"@ana /{command} file:{FILES}/nameless.txt"
    assert "no name" in await plain.refused(line)
    assert "Grum" in (await plain(f"{line} name:Grum")).private


async def test_a_spreadsheet_fills_a_bestiary_and_lists_what_it_skipped(plain):
    said = await plain(f"/bestiary import file:{FILES}/monsters.csv")
    assert "Saved 2 sheets" in said.private
    assert "Row 3" in said.private
    await plain("/encounter add name:cinder")
    assert plain["Cinder Toad"].hp == 42


async def test_an_export_in_a_code_fence_is_read(game):
    await game("/character set name:Kit hp:20")
    (file,) = (await game("/character export")).reply.private[0].files
    pasted = f"```json\n{file.content.decode()}\n```"
    await game.press(Paste("character import"), answers={"text": pasted}, user="ana")
    assert await game.suggest("character", user="ana") == ["Kit"]


@pytest.mark.parametrize(("unpacked", "parts"), [(10**6, 1), (40_000, 2)])
async def test_a_large_export_can_be_imported(game, monkeypatch, unpacked, parts):
    monkeypatch.setattr(exporting, "MAX_UNPACKED_BYTES", unpacked)
    monkeypatch.setattr(any_file, "MAX_FILE_BYTES", 20_000)
    header, toad, *_ = (FILES / "monsters.csv").read_text().splitlines()
    form, table = Paste("bestiary import"), "\n".join([header, *[toad] * 30])
    await game.press(form, file=Upload("toads.csv", table.encode()))
    files = [card.files[0] for card in (await game("/bestiary export")).reply.private]
    assert len(files) == parts
    assert parts > 1 or len(files[0].content) > any_file.MAX_FILE_BYTES
    for file in files:
        await game.press(form, user="ana", file=Upload(file.name, file.content))
    assert "30 saved" in (await game("@ana /bestiary list")).private
