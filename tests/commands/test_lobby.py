"""The lobby, its forms, and the end of a fight."""

import pytest

from fullround.cogs.encounter.foes_form import AddFoes
from fullround.cogs.sheets.paste_form import Paste
from tests.discord_ui.party import ROGUE
from tests.support.game import Game

PIP = {"name": "Pip", "ac": "19", "hp": "33", "hd": "7", "attacks": "rapier +9 (1d4+1)"}


async def joined(game):
    return await game.press("setup:numbers", answers=PIP, user="ana")


async def fill(game, card, label, **answers):
    return await game.press(card.control(label), answers=answers, user="ana")


@pytest.mark.parametrize(
    "answers",
    [
        {"name": "briar hound", "count": "4"},
        {"text": "briar hound", "count": "4"},
        {"name": "4 briar hounds"},
    ],
)
async def test_foes_are_added_by_name_with_a_count_and_one_initiative(game, answers):
    said = await game.press(AddFoes(), answers=answers | {"how": "group"})
    assert "**Briar Hound** ×4" in said.post.text
    await game("/encounter start")
    assert len(game.encounter.acting) == 4


async def test_the_lobby_names_no_unseen_foe(game):
    await game.press("lobby")
    said = await game.press(AddFoes(), answers={"name": "briar hound", "how": "group,unseen"})
    assert "Briar" not in said.post.text


async def test_a_refused_form_opens_again_as_it_was_typed(game):
    answers = {"name": "trol", "count": "2", "how": "ally"}
    refusal = await game.press(AddFoes(), answers=answers)
    form = (await game.tap(refusal, "Paste or correct it")).reply.form
    name, count, *_, how = form.questions
    assert (name.answer, count.answer) == ("trol", "2")
    assert [choice.value for choice in how.choices if choice.chosen] == ["ally"]
    other = await game.press(AddFoes(), user="co-gm")
    assert other.reply.form.questions[0].answer == ""


async def test_a_character_is_completed_by_taps_and_saved_for_the_next_table(game):
    card = await joined(game)
    assert "Still to give:** saves, touch AC and base attack bonus" in card.private
    await fill(game, card, "Saves and more", saves="+3/+9/+2", init="4", touch="15", bab="5")
    await fill(game, card, "Attacks and feats", sneak="4d6", feats="Dodge")
    await game.choose(card, "Pronouns", "she/her", user="ana")
    assert game["Pip"].sheet.pronouns == "she/her"
    done = await fill(
        game, card, "Spells", spells="3rd: fireball (2, DC 17)\n1st: shield", level="7"
    )
    assert "Still to give" not in done.private
    assert all(words in done.private for words in ("+9", "sneak attack", "fireball"))
    sheet = game["Pip"].sheet
    assert (sheet.reflex, sheet.init, sheet.touch, sheet.specials[0].dice) == (9, 4, 15, "4d6")
    assert [(s.name, s.caster_level, s.dc) for s in sheet.spells] == [
        ("fireball", 7, 17),
        ("shield", 7, 15),
    ]

    elsewhere = Game(game.database, "elsewhere")
    await elsewhere.choose(
        await elsewhere.press("setup:join", user="ana"), "A saved", "Pip", user="ana"
    )
    assert elsewhere["Pip"].sheet == sheet


async def test_a_form_that_is_sent_back_untouched_changes_nothing(game):
    card = await game.press(Paste("encounter join"), answers={"text": ROGUE}, user="ana")
    before = game.encounter
    for label in card.buttons[:3]:
        form = (await game.tap(card, label, "ana")).reply.form
        await game.press(
            form.control, answers={q.name: q.answer for q in form.questions}, user="ana"
        )
    assert game.encounter == before


async def test_a_paste_never_overwrites_a_saved_character_unasked(game):
    await game("@ana /character set name:Pip ac:11 hp:5")
    card = await game.press(Paste("encounter join"), answers={"text": ROGUE}, user="ana")
    assert "**HP** 5" in (await game("@ana /character show name:Pip")).private
    await game.tap(card, "Replace my saved Pip", "ana")
    assert "**HP** 33" in (await game("@ana /character show name:Pip")).private


async def test_nobody_completes_anothers_character(game):
    form = (await joined(game)).control("Spells")
    assert not (await game.press(form, answers={"spells": "shield"}, user="bo")).reply.ok


@pytest.mark.parametrize(("fallen", "word"), [("foes", "Victory"), ("party", "Defeat")])
async def test_a_decided_fight_offers_its_end_and_then_a_rest(game, fallen, word):
    await game("/encounter add name:Orc ac:15 hp:9 hd:1")
    await game("@ana /encounter join name:Pip ac:15 hp:9 hd:4\n/encounter start")
    await game("/damage target:Pip amount:5")
    said = await game(f"/effect add target:{fallen} name:unconscious rounds:3")
    assert (word in said.post.text, said.post.buttons[0].label) == (True, "End fight")
    assert not (await game.tap(said, "End fight", "ana")).reply.ok
    ended = await game.tap(said, "End fight")
    assert "already ended" in (await game.tap(said, "End fight")).private
    assert "Guard still worn: Pip" in (await game.tap(ended, "Next fight")).post.text
    await game.tap(ended, "Rest 2 minutes")
    assert game["Pip"].threshold == game["Pip"].max_threshold
    assert not (await game.tap(ended, "Rest 2 minutes")).reply.ok


async def test_a_lurker_does_not_hold_back_the_victory_that_players_see(fight):
    await fight("/encounter add name:Lurker ac:9 hp:9 unseen:on")
    assert "Victory" in (await fight("/damage target:Orc, Wolf amount:99")).post.text


async def test_a_change_to_a_hidden_number_is_posted_only_if_players_would_see_it(fight):
    before = (await fight("/damage target:Orc amount:1")).post
    for field, value in (("ac", 30), ("hp", 40)):
        said = await fight(f"/encounter edit target:Orc field:{field} value:{value}")
        assert (said.reply.public, said.post) == ([], before)
    assert (await fight("/encounter edit target:Orc field:hp value:5")).public.startswith(
        "Orc is near"
    )


async def test_the_gms_screen_has_foes_first_and_is_current_whenever_it_is_touched(fight):
    screen = await fight.press("gm")
    rows = [line.split() for line in screen.private.split("```")[1].strip("\n").splitlines()]
    assert rows == [
        ["HP", "AC"],
        ["Orc", "50", "15"],
        ["Wolf", "50", "15"],
        [],
        [">Ilse", "30", "12"],
        ["Pip", "20", "16"],
    ]
    await fight("/damage target:Orc amount:7")
    assert "nothing was done" in (await fight.tap(screen, "Undo")).private
    moved = await fight.tap(screen, "Next turn")
    assert all(words in moved.private for words in ("43", ">Pip"))
    assert "nothing was done" in (await fight.tap(screen, "Next turn")).private
    assert not (await fight.tap(moved, "End fight", "ana")).reply.ok
    assert "No fight" in (await fight.tap(moved, "End fight")).private


async def test_a_character_who_joined_by_mistake_leaves_by_a_tap(game):
    await joined(game)
    sheet = await game.tap(await game.press("setup:join", user="ana"), "Edit Pip", "ana")
    await game.tap(sheet, "Leave the table", "ana")
    assert not game.encounter.combatants


async def test_a_victory_warns_of_a_foe_that_regenerates(fight):
    await fight("/encounter edit target:Orc field:regeneration value:5")
    said = await fight("/damage target:Orc, Wolf amount:99")
    assert "But **Orc** may get up again." in said.post.text
