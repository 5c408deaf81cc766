"""The private panels: what they offer, and the taps that they refuse."""

import pytest

from fullround.storage.database import Database
from tests.support.combatants import effects
from tests.support.game import Game


@pytest.mark.real_database
async def test_an_id_that_undo_frees_goes_to_nobody_else_even_after_a_restart(fight):
    await fight("/encounter add name:Goblin ac:10 hp:5 at:1")
    control, targets = (await fight.press("attack", user="ana")).choices("Attack whom?")
    await fight("/undo")
    async with Database(fight.database.address.url.render_as_string(False)) as restarted:
        later = Game(restarted)
        await later("/encounter add name:Friend ac:1 hp:5 at:1 ally:on")
        said = await later.press(control, targets["Goblin · unhurt"], "ana")
    assert "Someone on it has left" in said.private


async def test_the_named_weapon_swings_however_the_sheet_is_reordered(fight):
    first, second = [await fight.press("attack", user="bo") for _ in range(2)]
    await fight("@bo /encounter join name:Pip attacks:sling +7 (1d3) or dagger +6 (1d4)")
    assert "· dagger" in (await fight.tap(first, "⚔️ Orc", "bo")).public
    await fight("@bo /encounter join name:Pip attacks:sling +7 (1d3)")
    assert "sheet has changed" in (await fight.tap(second, "⚔️ Orc", "bo")).private


async def test_options_follow_the_sheet_the_weapon_and_the_edition(fight):
    await fight("""
        /encounter edit target:Ilse field:feats value:power attack, vital strike, rapid shot
        /encounter edit target:Ilse field:bab value:8
    """)
    panel = await fight.press("attack", user="ana")
    assert list(panel.choices("Options")[1])[:4] == [
        "flank",
        "power attack",
        "vital strike",
        "charge",
    ]
    panel = await fight.choose(panel, "Options", "vital strike", "flank", user="ana")
    assert "One attack: staff, vital strike, flank" in panel.private
    panel = await fight.choose(panel, "Change the attack", "Full", user="ana")
    assert "Full attack: staff, flank\n" in panel.private
    assert "staff\n" in (await fight.choose(panel, "Options", user="ana")).private

    await fight("/rules set edition:3.5")
    panel = await fight.choose(await fight.press("attack"), "Options", "power attack 8")
    panel = await fight.choose(panel, "Options", "power attack 2", "power attack 8")
    assert "power attack 2" in (await fight.tap(panel, "⚔️ Orc")).public


async def test_off_turn_it_offers_one_attack_and_the_gm_can_act_as_anyone(fight):
    assert "**Pip** · One attack: dagger" in (await fight.press("attack", user="bo")).private
    panel = await fight.choose(await fight.press("attack"), "Act as", "Wolf")
    assert "**Wolf** → **Ilse**" in (await fight.tap(panel, "⚔️ Ilse")).public


async def test_a_player_is_offered_no_unseen_foe_and_cannot_use_a_foes_panel(fight):
    await fight("""
        /encounter add name:Lurker ac:15 hp:77 at:7 unseen:on
        @ana /action save name:Blast does:1d1 fire, reflex 99 half
        /action save name:Secret does:1d6 acid by:Orc
    """)
    for control in ("attack", "powers"):
        assert "Lurker" not in repr((await fight.press(control, user="ana")).reply)
    await fight.tap(await fight.press("powers", user="ana"), "All foes", "ana")
    assert [fight[name].hp for name in ("Orc", "Wolf", "Lurker")] == [49, 49, 77]
    orcs = await fight.choose(await fight.press("powers"), "Act as", "Orc")
    said = await fight.choose(orcs, "Spell", "secret", user="ana")
    assert "not your character" in said.private


async def test_a_use_is_spent_once_and_the_panel_remembers_it_while_any_are_left(fight):
    await fight(
        "@ana /action save name:Wand does:1d1 fire uses:2\n@ana /action save name:Lore does:1d20"
    )
    panel = await fight.choose(await fight.press("powers", user="ana"), "Spell", "wand", user="ana")
    assert [(await fight.tap(panel, "⚡ Orc", "ana")).reply.ok for _ in range(2)] == [True, False]
    panel = await fight.press("powers", user="ana")
    assert "wand (1 left)" in panel.private
    await fight.tap(panel, "⚡ Orc", "ana")
    panel = await fight.press("powers", user="ana")
    assert "wand" not in panel.private
    spent = await fight.choose(panel, "Spell", "wand (0 left)", user="ana")
    assert "no wand left" in (await fight.tap(spent, "⚡ Orc", "ana")).private
    roll = await fight.choose(panel, "Spell", "lore", user="ana")
    assert "lore" in (await fight.tap(roll, "Use it", "ana")).public


async def test_a_spells_choice_is_offered(fight):
    await fight(
        "/encounter edit target:Ilse field:spells value:Spells Known (CL 3rd) 2nd-resist energy"
    )
    panel = await fight.choose(await fight.press("powers"), "Which?", "fire")
    await fight.tap(panel, "🪄 Pip")
    assert [effect.choice for effect in fight["Pip"].effects] == ["fire"]


async def test_standing_up_leaves_one_attack(fight):
    await fight("/effect add target:Ilse name:prone")
    said = await fight.tap(await fight.press("attack", user="ana"), "Stand up", "ana")
    assert effects(fight["Ilse"]) == []
    assert "One attack: staff" in said.private
    assert (await fight.tap(said, "⚔️ Orc", "ana")).reply.ok


async def test_total_defence_and_delay(fight):
    first, second = [await fight.press("powers", user="ana") for _ in range(2)]
    await fight.tap(first, "Delay", "ana")
    assert fight.encounter.acting[0].name == "Pip"
    assert not (await fight.tap(second, "Delay", "ana")).reply.ok
    await fight.tap(await fight.press("powers", user="ana"), "Step back in", "ana")
    assert fight.encounter.acting[0].name == "Ilse"
    await fight.tap(second, "Total defence", "ana")
    assert effects(fight["Ilse"]) == ["total defence"]


async def test_a_panel_closes_even_when_its_tap_ends_the_round(fight):
    await fight("/next\n" * 3)
    said = await fight.tap(await fight.press("powers"), "Delay")
    assert (said.reply.replaces, said.reply.public[0].tone) == (True, "story")


@pytest.mark.parametrize(("die", "held"), [(2, ["grappled"]), (3, [])])
async def test_escaping_takes_the_better_bonus_against_the_holders_cmd(fight, die, held):
    await fight(f"""
        /encounter edit target:Ilse field:skills value:Escape Artist +14
        /encounter edit target:Orc field:cmd value:17
        /check kind:grapple by:Orc target:Ilse dice:20
        @ana /check kind:escape grapple dice:{die}
    """)
    # Being grappled costs each of them 2, through Dexterity.
    assert effects(fight["Ilse"]) == effects(fight["Orc"]) == held


async def test_a_grapple_is_escaped_or_let_go_by_a_tap(fight):
    await fight("/check kind:grapple by:Orc target:Ilse dice:20")
    said = await fight.tap(await fight.press("attack", user="ana"), "Escape the grapple", "ana")
    assert "escape grapple against **Orc**" in said.public
    await fight("/undo")
    await fight.tap(await fight.choose(await fight.press("powers"), "Act as", "Orc"), "Let go")
    assert effects(fight["Ilse"]) == effects(fight["Orc"]) == []
    assert "not grappled" in await fight.refused("@ana /check kind:escape grapple")


@pytest.mark.parametrize(
    "address",
    [
        "http://example.com/a.png",
        "https://example.com/a b.png",
        "https://",
        "https://a@b.com/",
        "pip.png",
    ],
)
async def test_a_portrait_is_an_https_address(fight, address):
    line = f"@bo /encounter edit target:Pip field:portrait value:{address}"
    assert "https address" in await fight.refused(line)
