"""Prepared encounters, foes that are not on file, and what the GM is told of a fight's worth."""

import json

import pytest

from fullround.cogs.encounter.foes_form import AddFoes
from fullround.core.request import Upload
from fullround.presentation.controls import OpenAttacks, OpenPowers
from fullround_rules.readers.statblock import read_statblocks
from tests.support.game import PLAIN, Game

pytestmark = pytest.mark.real_database

BRAKKA = "@ana /encounter join name:Brakka ac:18 hp:40 hd:5 attacks:axe +9 (1d8+4)"
AMBUSH = """
/encounter add name:Briar Hound count:3 group:true
/encounter add name:Hexer ac:12 hp:20 hd:4 unseen:true cr:3
/effect add target:Hexer name:shield of faith 2 rounds:20
/encounter save name:Ambush scene:the rope bridge
"""
CHIEF = (
    "Chief CR 2\nAC 15, touch 11, flat-footed 14\nhp 20 (3d10)\nMelee axe +5 (1d8+2)\nTACTICS\n"
    "During Combat He goes for *whoever* casts.\nMorale He flees below 5 hp.\nSTATISTICS\n"
    "Str 14, Dex 12, Con 12, Int 9, Wis 9, Cha 9"
)


def foes(game):
    return [(c.name, c.group, c.unseen, c.hp) for c in game.encounter.combatants if c.foe]


@pytest.fixture
async def elsewhere(game):
    await game(PLAIN + AMBUSH)
    return Game(game.database, channel="elsewhere")


async def imported(game, content):
    upload = Upload("encounters.json", content)
    reply = await game.table.run(game.player.caller("gm"), "bestiary import", {"file": upload})
    return reply.ok, reply.private[0].text


async def test_an_encounter_is_loaded_by_taps_under_another_tables_rules(game, elsewhere):
    await elsewhere(BRAKKA)
    panel = await elsewhere.tap(await elsewhere.press("lobby"), "Save or load")
    loaded = await elsewhere.choose(panel, "Load", "Ambush")
    assert foes(elsewhere) == foes(game)
    assert all(c.threshold == c.max_threshold > 0 for c in elsewhere.encounter.combatants)
    assert [(e.name, e.rounds) for e in elsewhere["Hexer"].effects] == [("shield of faith", 20)]
    assert not {"Hexer", "Ambush", "rope"} & set((loaded.public + loaded.post.text).split())
    assert "CR 6 against party level 4: **hard**" in loaded.private
    assert "the rope bridge" in (await elsewhere("/encounter start")).public


async def test_it_is_saved_by_taps(plain):
    await plain("/encounter add name:Briar Hound")
    panel = await plain.tap(await plain.press("lobby"), "Save or load")
    control = panel.control("Save the foes here")
    assert (await plain.press(control)).reply.form
    saved = await plain.press(control, answers={"name": "Dogs", "scene": ""})
    assert "Saved **Dogs**" in saved.private
    assert not saved.reply.public


async def test_only_its_gm_sees_it(game, elsewhere):
    assert "no prepared encounter" in await elsewhere.refused("@ana /encounter load name:Ambush")
    assert await game.suggest("prepared", user="ana") == []
    assert "Only the GM" in await game.refused("@ana /encounter save name:Theirs")
    assert "Ambush" not in (await game("@ana /encounter log")).text


async def test_loading_again_numbers_on_and_one_undo_takes_it_back(game, elsewhere):
    before = foes(game)
    await game("/encounter load name:amb")
    names = [name for name, *_ in foes(game)[4:]]
    assert names == ["Briar Hound 4", "Briar Hound 5", "Briar Hound 6", "Hexer 2"]
    await game("/undo")
    assert foes(game) == before


async def test_one_saved_in_mid_fight_is_unhurt_and_keeps_buffs_and_the_scene(game, elsewhere):
    await game(f"""{BRAKKA}
        /encounter start scene:a flooded crypt
        /damage target:Briar Hound 1 amount:200
        /effect add target:Hexer name:shaken
        /encounter save name:Again""")
    await elsewhere("/encounter load name:Again")
    assert elsewhere["Briar Hound 1"].hp == 15
    assert [effect.name for effect in elsewhere["Hexer"].effects] == ["shield of faith"]
    assert "a flooded crypt" in (await elsewhere("/bestiary show name:Again")).private


async def test_a_buff_keeps_its_caster_and_its_spent_slot(plain):
    await plain("""/encounter add name:Mage ac:12 hp:20 hd:5
        /encounter edit target:Mage field:spells value:mage armor (CL 5, 1/day)
        /encounter add name:Briar Hound
        /cast by:Mage spell:mage armor target:Briar Hound
        /encounter save name:Tower
        /encounter end
        /encounter load name:Tower""")
    assert plain["Briar Hound"].effects[0].source == plain["Mage"].id
    assert plain["Mage"].spent


async def test_it_is_listed_exported_deleted_and_imported_with_the_bestiary(game, elsewhere):
    await game("/bestiary set name:Ambush ac:10 hp:5")
    assert "**Prepared encounters:** Ambush" in (await game("/bestiary list")).private
    files = [f for card in (await game("/bestiary export")).reply.private for f in card.files]
    assert [file.name for file in files] == ["Ambush.json", "encounters.json"]
    await game("/bestiary delete name:Ambush (encounter)")
    assert await game.suggest("prepared") == []
    assert "Ambush" in await game.suggest("foe")
    windows = json.dumps(json.loads(files[1].content), indent=2).replace("\n", "\r\n")
    assert (await imported(game, windows.encode("utf-16")))[0]
    await elsewhere("/encounter load name:Ambush")
    assert foes(elsewhere) == foes(game)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"id":"shield of faith"', '"id":"nonsense"'),
        ('"hp":20', '"hp":-4'),
        ('"name":"Ambush"', '"name":7'),
        ('"sheet":1', '"sheet":9'),
        ('"encounters":[', '"encounters":[3,'),
        ('"cr":"3"', '"cr":"many"'),
    ],
)
async def test_a_spoilt_file_is_refused(game, elsewhere, old, new):
    text = (await game("/bestiary export name:Ambush")).reply.private[0].files[0].content.decode()
    assert old in text
    ok, told = await imported(game, text.replace(old, new).encode())
    assert not ok
    assert "went wrong" not in told


async def test_saving_over_one_hands_back_the_old_and_keeps_its_scene(game, elsewhere):
    said = await game("/encounter remove name:Hexer\n/encounter save name:ambush")
    assert "the rope bridge" in said.private
    assert b"Hexer" in said.reply.private[0].files[0].content


async def test_forgetting_deletes_it(game, elsewhere):
    await game("/forget what:me confirm:true")
    assert await game.suggest("prepared") == []


async def test_a_name_that_is_not_on_file_can_be_improvised_in_one_more_tap(game):
    offer = await game.press(AddFoes(), answers={"name": "3 Trolls", "how": "group,unseen"})
    assert "/bestiary import" in offer.private
    assert not offer.reply.ok
    added = await game.choose(offer, "Improvise", "CR 5")
    assert foes(game) == [(f"Troll {n}", "Troll", True, 55) for n in (1, 2, 3)]
    assert "Improvised" in added.private
    assert "improvised" in (await game("/encounter show")).private


async def test_the_offer_fits_discords_ids_whatever_was_typed(game):
    said = await game.attempt(
        f"/encounter add name:{'é' * 60} count:200 at:-99 ally:true unseen:true group:true "
        f"template:{'advanced, degenerate, celestial':.<32}"
    )
    assert all(len(said.control(label)) <= 100 for label in said.buttons)
    assert len(said.control("Improvise it from a CR…")) <= 100


async def test_a_foe_on_file_is_not_improvised_and_a_copy_gains_no_template_twice(plain):
    await plain("/encounter add name:Briar Hound cr:2")
    assert (plain["Briar Hound"].hp, plain["Briar Hound"].sheet.cr) == (15, "2")
    await plain("/encounter add name:Peat Hulk template:advanced\n" * 2)
    assert plain["Peat Hulk"].sheet == plain["Peat Hulk 2"].sheet
    assert "no template called" in await plain.refused("/encounter add name:Peat template:vampire")


async def test_templates_are_named_as_a_gm_says_them(plain):
    await plain("/encounter add name:Peat Hulk template:Advanced and giant templates")
    assert plain["Peat Hulk"].sheet.templates == ("advanced", "giant")
    assert "“half-dragon”" in await plain.refused("/encounter add name:Peat template:half-dragon")


async def test_xp_counts_the_fallen_even_if_they_were_cleared_away(plain):
    ended = await plain(f"""{BRAKKA}
        /encounter add name:Briar Hound count:3
        /encounter add name:Typed ac:10 hp:5
        /encounter start
        /damage target:Briar Hound 1, Briar Hound 2, Typed amount:200
        /encounter remove name:Briar Hound 1
        /encounter end keep:true""")
    assert ended.data["xp"] == 800
    assert "800 XP" in ended.private
    assert "1 foe with no CR" in ended.private
    assert "XP" not in ended.public
    assert (await plain("/encounter end")).data["xp"] == 0


async def test_three_fives_xp_is_left_to_the_gm(game):
    ended = await game(f"""/rules set edition:3.5
        {BRAKKA}
        /encounter add name:Briar Hound count:2
        /encounter start
        /damage target:foes amount:200
        /encounter end""")
    assert ended.data["xp"] is None
    assert "CR 1 ×2" in ended.private


@pytest.mark.parametrize("panel", [OpenAttacks(), OpenPowers()])
async def test_tactics_and_morale_are_on_the_gms_panels_alone(plain, panel):
    await plain.press(AddFoes(), answers={"text": CHIEF})
    started = await plain(f"{BRAKKA}\n/encounter start dice:20 1")
    shown = (await plain.press(panel)).private
    assert "**Tactics** He goes for" in shown
    assert "**Morale** He flees below 5 hp.\n" in shown
    assert "flees" not in started.post.text + (await plain.press(panel, user="ana")).text


@pytest.mark.parametrize("text", [CHIEF, CHIEF.replace("\n", " "), f"Cave (CR 6)\n\n{CHIEF}"])
def test_the_advice_ends_where_the_next_part_begins(text):
    sheet = read_statblocks(text)[0].sheet
    assert (sheet.cr, sheet.morale) == ("2", "He flees below 5 hp.")
    assert sheet.tactics.endswith("casts.")
