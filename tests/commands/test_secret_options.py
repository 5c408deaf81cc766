"""Discord shows the options behind a public reply. A reply with a private part hides them."""

from typing import Annotated

import pytest

from fullround.cogs.registry import COMMANDS
from fullround.core.request import Request, number, text
from fullround.core.session import Command
from fullround.presentation.reply import Card, Reply


@pytest.fixture
async def lair(fight):
    await fight(
        """
        /rules set a20:on
        /encounter add name:Vampire Lord ac:25 hp:90 hd:9 at:1 unseen:on
        /effect add target:Orc name:shaken
        /manoeuvre learn by:Orc name:Whirl tier:least dc:1
        /manoeuvre ready by:Orc name:Whirl
        /action save by:Orc name:Roar does:will 13 or shaken 1 round
        """
    )
    return fight


@pytest.mark.parametrize(
    "line",
    [
        "/effect remove target:Orc, Vampire Lord name:shaken",
        "/effect remove target:Orc and vam name:shaken",
        "/manoeuvre use by:Orc target:Vampire Lord",
        "/effect add target:Orc name:sanctuary 17",
        "/effect add target:Pip name:dazed save:will 15",
        "/effect add target:Orc name:hide modifiers:immune fire",
        "/damage target:Pip amount:2d6 fire save:reflex 19",
        "/check kind:will by:Orc dc:19 mod:4",
        "/cast by:Orc spell:fireball target:Pip dc:19",
        "/cast by:Orc spell:magic missile target:Pip caster_level:7",
        "/use by:Orc ability:Roar target:Pip mod:2",
        "/action save by:Orc name:Spit does:2d6 acid, reflex 14 half",
        "/encounter summon by:Orc name:Briar Hound rounds:3",
        "/encounter remove name:Wolf, Vampire Lord",
    ],
)
async def test_a_gms_secret_options_are_answered_privately(lair, line):
    said = await lair(line)
    assert said.reply.private or said.reply.secret_options
    assert "Vampire" not in said.public


@pytest.mark.parametrize(
    "line",
    [
        "/attack by:Orc target:Pip weapon:axe using:charge dice:12",
        "/damage target:Orc, Wolf amount:3",
        "/damage target:Pip amount:3 by:nobody",
        "/effect add target:Pip name:shaken rounds:2",
        "/use by:Orc ability:Roar target:Pip",
        "/roll 2d6",
        "@ana /check kind:will dc:19 mod:4",
    ],
)
async def test_options_that_hide_nothing_are_answered_in_public(lair, line):
    said = await lair(line)
    assert said.reply.public
    assert not said.reply.private
    assert not said.reply.secret_options


@pytest.mark.parametrize("options", [{"strength": 19}, {"plan": "ambush"}])
async def test_a_new_command_is_private_without_asking_to_be(lair, monkeypatch, options):
    class Scheme(Request):
        command = example = "scheme"
        strength: Annotated[int, number("How strong")] = 0
        plan: Annotated[str, text("What for")] = ""

    async def later(_):
        return Reply(public=[Card("Something stirs.")])

    async def scheme(*_):
        return later

    monkeypatch.setitem(COMMANDS, "scheme", Command(Scheme, scheme))
    assert (await lair.table.run(lair.player.caller("gm"), "scheme", options)).secret_options


@pytest.mark.parametrize(("hiding", "count"), [(3, 2), (1, 1), (3, 1), (1, 2)])
async def test_numbers_give_no_hint_of_the_unseen(plain, hiding, count):
    await plain(f"/encounter add name:Goblin ac:15 hp:6 count:{hiding} unseen:on")
    said = await plain(f"/encounter add name:Goblin ac:15 hp:6 count:{count}")
    expected = ["Goblin"] if count == 1 else ["Goblin 1", "Goblin 2"]
    assert [c.name for c in plain.encounter.combatants if not c.unseen] == expected
    assert len({c.name for c in plain.encounter.combatants}) == hiding + count
    assert "now called" not in said.public
    assert ("now called" in said.private) == ((hiding == 1) == (count == 1))


async def test_an_old_button_shows_nothing_of_a_foe_that_was_undone(plain):
    await plain("@ana /encounter join name:Hero ac:18 hp:90 attacks:sword +40 (1d1+20)")
    await plain("/encounter add name:Dragon ac:37 hp:333 dr:15/magic")
    why = (await plain("@ana /attack target:Dragon dice:10")).control("Why?")
    before, dragon = (await plain.press(why, user="ana")).private, plain["Dragon"]
    await plain("/undo\n/undo\n/encounter add name:Rat ac:14 hp:4\n/encounter reveal name:Rat")
    assert plain["Rat"].id != dragon.id
    assert (await plain.press(why, user="ana")).private == before
