"""A sheet that is in doubt is refused, with a form that holds what was sure."""

import pytest

from fullround.cogs.sheets.paste_form import Paste
from fullround.core.request import Upload
from tests.support.files import NOTES, zipped

FILL = "Fill in the rest"
TOVE = "Tove\nFighter 2\nArmor AC 5\nTouch 11\nHP 20\nFort +5, Ref +1, Will +0\nMace +4 (1d8+2)"


async def paste(game, command, text, options=""):
    return await game.press(Paste(command, options), user="ana", answers={"text": text})


async def test_the_form_holds_what_was_sure_and_the_sheet_keeps_the_rest(plain):
    asked = await paste(plain, "encounter join", TOVE, "at=12")
    assert not asked.reply.ok
    assert not plain.encounter.combatants
    assert not (await plain.tap(asked, FILL, user="bo")).reply.form
    form = (await plain.tap(asked, FILL, user="ana")).reply.form
    shown = {question.name: question.answer for question in form.questions}
    assert shown == {"name": "Tove", "ac": "", "hp": "20", "hd": "2", "attacks": "mace +4 (1d8+2)"}
    for ac, cause in (("", "still needed"), ("x", "Armour class:"), ("9", "Touch AC 11")):
        wrong = await plain.press(form.control, user="ana", answers=shown | {"ac": ac})
        assert cause in wrong.private
    await plain.press(form.control, user="ana", answers=shown | {"ac": "16"})
    (tove,) = plain.encounter.combatants
    assert (tove.sheet.ac, tove.sheet.touch, tove.sheet.fortitude, tove.at) == (16, 11, 5, 12)


async def test_a_missing_name_is_asked_for_in_the_form(plain):
    asked = await paste(plain, "character import", "AC 16\nhp 20")
    await plain.press(asked.control(FILL), user="ana", answers={"name": "Tove"})
    assert await plain.suggest("character", user="ana") == ["Tove"]


async def test_an_option_settles_a_doubt(plain):
    sheet = "statblock:Rat AC 14 or 16 hp 5"
    assert "not one total" in await plain.refused(f"/encounter add {sheet}")
    await plain(f"/encounter add ac:16 {sheet}")
    assert plain["Rat"].sheet.ac == 16


@pytest.mark.real_database
async def test_a_vault_is_saved_without_its_sheets_in_doubt(game):
    vault = Upload("vault.zip", zipped(NOTES | {"Tove.md": TOVE}))
    said = await game.press(Paste("bestiary import"), file=vault)
    assert "Saved 5 sheets" in said.private
    assert "Tove.md: I found no number that is clearly its AC" in said.private.replace("\\", "")
