"""A casting keeps its bracket, its metamagic, its caster's bonuses and each source's grant."""

import pytest

from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.stacking import gather
from tests.rules.mage import ARENA, ROUND, START, UNDEAD, cast, effects, lost, rolling
from tests.rules.printed import add, block

TWIN = block().replace("\n", "\\n")
ITS_HIT = "/attack by:Subject target:Hero dice:15"
pytestmark = pytest.mark.usefixtures("plain")


async def card(game, line):
    return (await game(line)).text.replace("*", "")


async def with_spell(game, spell):
    await add(game, offence=f"Spell-Like Abilities (CL 8th)\nAt will—{spell}")


async def test_a_bracket_lifts_a_limit_on_hit_dice(game):
    await with_spell(game, "daze monster (DC 15, no HD limit)")
    said = await card(game, "/cast by:Subject spell:daze monster target:Hero dice:2")
    assert "dazed" in effects(game, "Hero")
    assert "its printed" not in said


async def test_a_bracket_makes_an_area_spell_take_one_target(game):
    await with_spell(game, "confusion (DC 17, single target only)")
    said = await card(game, "/cast by:Subject spell:confusion target:Hero, Subject")
    assert "at most 1 target" in said


async def test_the_rest_of_a_bracket_is_on_the_card(game):
    await with_spell(game, "hold monster (DC 17, animals only)")
    assert "its printed “animals only”" in await card(
        game, "/cast by:Subject spell:hold monster target:Hero"
    )


@pytest.mark.parametrize(("metamagic", "each"), [("maximized", 8), ("empowered", 3)])
async def test_metamagic_lasts_into_later_rounds(game, metamagic, each):
    rolling(game, lambda _: 1)
    await game(f"{ARENA}{START}\n{cast('acid arrow', 3, f'using:{metamagic}')}\n{ROUND}")
    assert lost(game) == 2 * each


async def test_a_spell_that_is_used_again_keeps_its_metamagic(game):
    rolling(game, lambda _: 1)
    await game(f"{ARENA}{START}\n{cast('flaming sphere', 3, 'using:maximized')}\n{ROUND}")
    await game(cast("flaming sphere", 3))
    assert lost(game) == 36


@pytest.mark.parametrize(
    ("command", "damage"),
    [
        (cast("acid splash", 1), 1 + 5),
        (cast("scorching ray", 3), 4 + 5),
        (cast("fireball", 5), 5),
    ],
)
async def test_a_bonus_to_damage_adds_to_rays(game, command, damage):
    rolling(game, lambda _: 1)
    await game(f"{ARENA}/effect add target:Mage name:zeal modifiers:+5 damage\n{command}")
    assert lost(game) == damage


async def test_a_melee_touch_names_a_bonus_to_damage(game):
    rolling(game, lambda _: 1)
    await game(f"{ARENA}/effect add target:Mage name:zeal modifiers:+5 damage")
    assert "touch's damage from zeal" in await card(game, cast("shocking grasp"))


async def test_temporary_hit_points_of_two_sources_add_up_and_go_apart(game):
    rolling(game, lambda _: 2)
    await game(f"{ARENA}{cast('vampiric touch', 8)}\n{cast('aid', 3, target='Mage')}")
    assert game["Mage"].temporary_hp == 8 + 5
    await game("/damage target:Mage amount:9")
    assert game["Mage"].temporary_hp == 4
    assert "temporary hit points" not in effects(game, "Mage")
    await game("/heal target:Mage amount:3 temporary:true\n/effect remove target:Mage name:aid")
    assert game["Mage"].temporary_hp == 3


async def test_one_source_keeps_its_larger_grant_and_says_so(game):
    rolling(game, lambda _: 2)
    await game(f"{ARENA}{cast('aid', 9, target='Mage')}")
    assert "keeps the larger grant" in await card(game, cast("aid", 3, target="Mage"))
    assert game["Mage"].temporary_hp == 11


async def test_a_default_choice_is_named(game):
    await game(ARENA)
    assert "rolls" in (await card(game, cast("bestow curse"))).splitlines()[0]


async def test_one_who_is_harmed_is_immune_only_to_the_rest(game):
    await game(f"{ARENA}{UNDEAD}")
    assert "immune to stunned" in await card(game, cast("sound burst"))


async def test_a_shadows_victim_dies_with_no_strength_left(game):
    rest = "SPECIAL ABILITIES\nChill (Su) One dies if this Strength damage equals or exceeds it."
    await add(game, melee="touch +4 (1d6 Strength damage)", rest=rest)
    await game(f"{ITS_HIT} d6=6\n{ITS_HIT} d6=6")
    assert game["Hero"].life == "alive", "whose Strength was never given"
    await game(f'/encounter add name:Twin statblock:"{TWIN}"')
    touch = "/attack by:Subject target:Twin dice:15 d6=6"
    await game(f"{touch}\n{touch}")
    assert game["Twin"].life == "alive"
    await game(touch)
    assert game["Twin"].life == "dead"


async def test_a_bonus_to_damage_adds_to_a_flask(game):
    await add(game, rest="Combat Gear acid (2)")
    await game("/effect add target:Subject name:zeal modifiers:+5 damage")
    await game("/use by:Subject ability:acid target:Hero dice:15 d6=1")
    assert game["Hero"].hp == 200 - 6


async def test_a_special_whose_dice_are_on_the_line_is_not_called_unplayed(game):
    await add(game, melee="bite +5 (1d1 plus 4d6 acid)", offence="Special Attacks acidic bite")
    assert "not played" not in await card(game, ITS_HIT)


async def test_a_bare_dc_belongs_to_the_rider_before_it(game):
    await add(game, melee="bite +5 (1d1 plus curse of lycanthropy; DC 15)")
    assert "curse of lycanthropy (DC 15)" in await card(game, ITS_HIT)


async def test_a_special_with_nothing_to_roll_is_only_announced(game):
    rest = "SPECIAL ABILITIES\nStun (Ex) A foe must make a DC 23 save or be dazed for 1 round."
    said = await add(game, melee="tail +5 (1d1 plus stun)", rest=rest)
    assert "Announced only** stun" in said.text


@pytest.mark.parametrize(("die", "result"), [(19, "pushing it back"), (2, "Failure")])
async def test_hydraulic_push_is_a_bull_rush_by_caster_level(game, die, result):
    await add(game)
    push = f"/cast by:Hero spell:hydraulic push target:Subject caster_level:5 dice:{die}"
    assert result in await card(game, push)


@pytest.mark.parametrize(("kind", "die", "obeys"), [(UNDEAD, 2, True), ("", 2, False)])
async def test_command_undead_holds_the_undead_alone(game, kind, die, obeys):
    game.die = lambda _: die
    await game(f"{ARENA}{kind}\n{cast('command undead')}")
    assert bool(effects(game)) == obeys


async def test_expeditious_retreat_adds_to_speed(game):
    await add(game)
    await game("/cast by:Subject spell:expeditious retreat caster_level:1")
    assert [term.amount for term in gather(situation_of(game["Subject"], "pf1"), "speed")] == [30]
