"""`scene`, `say`, `epithet` and the description of a killing blow."""

import pytest

from fullround.cogs.stories.wording.names import Pronouns
from fullround.cogs.stories.wording.retelling import retold
from fullround.cogs.stories.wording.table_words import scene_words
from tests.storage.test_forgetting import everything

SET_UP = """
/encounter add name:Ogre ac:10 hp:9 hd:1 at:10 attacks:club +8 (1d6)
/encounter add name:Troll ac:10 hp:900 hd:1 at:5
@ana /encounter join name:Brakka ac:14 hp:29 hd:3 at:20 attacks:longsword +7 (1d8+40)
@bo /encounter join name:Pip ac:14 hp:29 hd:3 at:1
/encounter start scene:the rope bridge
"""
KILL = "@ana /attack target:Ogre dice:15 say:For the mill!"
END_ROUND = "/next\n" * 3
BLOW = "Its head went rolling off the edge"


async def story(game):
    return (await game("/recap round:1")).data["story"]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("the rope bridge", {"place": "on the rope bridge"}),
        ("A flooded crypt under the hill", {"place": "in the flooded crypt under the hill"}),
        ("Beneath the gallows", {"place": "beneath the gallows"}),
        ("crossroads", {"place": "at the crossroads"}),
        ("Sandpoint", {"place": "at Sandpoint"}),
        ("Rain hammers the roof.", {"scene": "*Rain hammers the roof.*"}),
    ],
)
def test_a_scene_is_a_place_or_a_sentence(typed, words):
    assert scene_words(typed) == words


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("I split its skull with my axe!", "Ann split its skull with her axe"),
        (
            "I calmly step aside, then wipe the blade",
            "Ann calmly stepped aside, then wiped the blade",
        ),
        ("I cut through flesh and bone", None),
        ("I strike as it falls", None),
        ("I defenestrate it", None),
        ("I bow. It dies.", None),
        ("It splits in two", None),
    ],
)
def test_only_a_plain_first_person_sentence_is_retold(typed, told):
    assert retold(typed, "Ann", Pronouns("she", "her", "her")) == told


def test_retelling_invents_no_pronoun():
    assert retold("I wipe my blade", "Ann", None) is None


async def test_the_words_are_in_the_recap_and_the_story_of_the_fight(plain):
    assert "the rope bridge" in (await plain(SET_UP)).public
    said = await plain(KILL)
    assert "For the mill!" in said.public
    button = said.control("Describe the blow")
    assert (await plain.press(button, user="ana")).reply.form.questions[0].longest == 300
    await plain(END_ROUND)
    assert BLOW in (await plain.press(button, answers={"text": BLOW}, user="ana")).public
    ending = (await plain("/encounter end")).reply.public[-1]
    for text in (await story(plain), ending.text, ending.files[-1].content.decode()):
        assert all(words in text for words in ("on the rope bridge", "“For the mill!”", BLOW))


async def test_only_its_player_describes_a_blow_that_still_counts(plain):
    button = (await plain(SET_UP + KILL)).control("Describe the blow")
    assert (
        "Only Brakka's player"
        in (await plain.press(button, answers={"text": BLOW}, user="bo")).private
    )
    assert "300" in (await plain.press(button, answers={"text": "x" * 301}, user="ana")).private
    await plain.press(button, answers={"text": "First try"}, user="ana")
    await plain.press(button, answers={"text": "I bow"}, user="ana")
    await plain(END_ROUND)
    assert ". Brakka bowed." in await story(plain)
    assert "First try" not in await story(plain)
    for typed, told in {
        "Too slow": "“Too slow,” added Brakka.",
        "It falls": "In Brakka's words, “It falls.”",
    }.items():
        await plain.press(button, answers={"text": typed}, user="ana")
        assert f". {told}" in await story(plain)
    await plain("/undo\n" * 4)
    assert (
        "no longer counts"
        in (await plain.press(button, answers={"text": BLOW}, user="ana")).private
    )


async def test_a_blow_that_fells_nobody_has_no_button(plain):
    said = await plain(SET_UP + "@ana /attack target:Troll dice:15")
    assert "Describe the blow" not in [button.label for button in said.reply.public[0].buttons]


async def test_a_foe_put_to_sleep_has_had_no_blow(plain):
    said = await plain(SET_UP + "@bo /cast spell:sleep target:Ogre dc:40 dice:2")
    assert "unconscious" in said.public
    assert "Describe the blow" not in [button.label for button in said.reply.public[0].buttons]


async def test_a_line_survives_an_amendment_and_goes_with_a_spell(plain):
    await plain(SET_UP + "@ana /attack target:Troll dice:15 say:stand aside\n/amend mod:2")
    await plain("@bo /cast spell:magic missile target:Ogre say:Catch!\n" + END_ROUND + "/next")
    text = await story(plain)
    assert text.count("“Stand aside,” said Brakka") == 1
    assert "“Catch!”" in text
    assert "cried Pip" in text


async def test_the_words_stay_text(plain):
    nasty = "**@everyone** <@1> {a} [x](https://x.y)"
    await plain(SET_UP.replace("the rope bridge", nasty))
    await plain(f"/encounter edit target:Brakka field:epithet value:{nasty}")
    said = await plain(KILL.replace("For the mill!", nasty))
    described = await plain.press(
        said.control("Describe the blow"), answers={"text": nasty}, user="ana"
    )
    texts = [said.public, described.public, (await plain(END_ROUND)).public]
    for text in (*texts, (await plain("/encounter end")).public):
        assert "{a}" in text
        assert not any(mark in text for mark in ("@everyone", "<@1>", "://", "**@"))
    assert "150" in await plain.refused("/attack by:Brakka target:Pip say:" + "x" * 151)


@pytest.mark.real_database
async def test_forgetting_takes_out_only_that_users_words(plain):
    said = await plain(SET_UP + KILL + "\n/amend mod:1")
    await plain.press(said.control("Describe the blow"), answers={"text": BLOW}, user="ana")
    await plain(END_ROUND + "@ana /forget what:me confirm:true")
    text, stored = await story(plain), await everything(plain.database)
    assert not any(words in text + stored for words in ("For the mill", BLOW, "“"))
    assert "Brakka" in text
    assert "rope bridge" in text
    await plain("/forget what:me confirm:true")
    assert "rope bridge" not in await story(plain) + await everything(plain.database)


async def test_what_an_unseen_foe_says_and_casts_is_not_told(plain):
    await plain(SET_UP + "/encounter add name:Lich ac:10 hp:90 hd:9 at:0 unseen:true")
    said = await plain("/cast by:Lich spell:magic missile target:Pip say:Kneel, worms!")
    await plain("/encounter reveal name:Lich\n" + "/next\n" * 5)
    text = await story(plain)
    assert "something unseen" in text.lower()
    assert "missile" not in text
    assert "worms" not in said.public + text


async def test_an_epithet_stands_in_for_a_name_just_used(plain):
    await plain(SET_UP + "/encounter edit target:Pip field:epithet value:old soldier")
    await plain("@bo /attack target:Ogre weapon:sap +0 (1d2) dice:2")
    await plain("/attack by:Ogre target:Pip weapon:club +9 (1d6+40) dice:15\n" + "/next\n" * 4)
    text = (await story(plain)).lower()
    assert text.index("pip") < text.index("the old soldier")
    assert "40" in await plain.refused("/encounter edit target:Pip field:epithet value:" + "x" * 41)
