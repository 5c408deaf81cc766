import pytest

from tests.support.game import PLAIN

PARTY = f"""
{PLAIN}
@ana /encounter join name:Brakka ac:14 hp:29 at:20 attacks:longsword +7 (1d8+40)
@bo /encounter join name:Silas ac:14 hp:29 at:15 attacks:mace +7 (1d8+40)
"""


async def fight(game, foe, deeds="/attack by:Brakka target:{} dice:15"):
    await game(f"/encounter add name:{foe} ac:12 hp:9 at:1 attacks:club +9 (1d2+30)")
    await game("/encounter start\n" + deeds.format(foe))
    await game("/encounter end")
    return (await game("/recap chronicle:true")).data["story"]


async def test_a_kill_is_recalled_once_and_not_as_the_same_ogre(game):
    await game(PARTY)
    assert "earlier fight" not in await fight(game, "Ogre")
    assert "brought down an ogre in an earlier fight" in await fight(game, "Wolf")
    third = await fight(game, "Troll")
    assert (third.count("earlier fight"), "ogre" in third, "wolf" in third) == (1, False, True)


async def test_a_fall_and_then_its_rescuer_are_recalled(game):
    await game(PARTY)
    deeds = "/attack by:{} target:Brakka dice:15\n/heal by:Silas target:Brakka amount:40"
    await fight(game, "Ogre", deeds)
    assert "once fallen to an ogre" in await fight(game, "Ogre")
    assert "from the brink by Silas" in await fight(game, "Wolf")


@pytest.mark.parametrize(("foe", "known"), [("Gorza", True), ("Ogre", False)])
async def test_a_foe_who_got_away_is_known_again_only_by_a_name_of_its_own(game, foe, known):
    await game(PARTY)
    await fight(game, foe, "/attack by:Silas target:{} dice:2")
    assert ("Silas once before" in await fight(game, foe)) == known


async def test_what_was_undone_is_not_remembered(game):
    await game(PARTY)
    await fight(game, "Ogre")
    await game("/undo\n/undo\n/encounter end")
    assert "ogre" not in await fight(game, "Wolf")


@pytest.mark.real_database
@pytest.mark.parametrize(("user", "kept"), [("ana", False), ("bo", True)])
async def test_a_user_who_is_forgotten_takes_their_characters_memories(game, user, kept):
    await game(PARTY + "/rules set voice:off")
    await fight(game, "Ogre")
    await game(f"@{user} /forget what:me confirm:true")
    assert ("ogre" in await fight(game, "Wolf")) == kept
