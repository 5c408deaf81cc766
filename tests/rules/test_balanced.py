from dataclasses import replace

import pytest

from fullround_rules.analysis.odds import odds_of
from fullround_rules.model.settings import Rules
from fullround_rules.systems import rulebook, settings_of, with_settings
from fullround_rules.systems.presets import PRESETS, preset_of, with_preset
from tests.analysis.duels import duel, only, seeded
from tests.support.game import CINEMATIC

OWLBEAR = "/encounter add name:Owlbear ac:15 hp:47 hd:5"
WIZARD = "@ana /encounter join name:Ilse ac:15 hp:81 hd:13"


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_recognised_whatever_came_before(preset):
    for before in PRESETS:
        assert preset_of(with_preset(with_preset(Rules(voice="grim"), before), preset)) == preset


async def test_balanced_follows_the_edition_and_yields_to_settings_beside_it(game):
    assert preset_of(Rules()) == "cinematic"
    await game("/rules set preset:balanced edition:3.5 overkill:on")
    found = settings_of(game.encounter.rules)
    assert (found["dying"], found["overkill"], found["hit_points"]) == ("edition", True, "full")
    assert rulebook(game.encounter.rules).dying == "3.5"
    await game("/rules set preset:plain")
    found = settings_of(game.encounter.rules)
    assert (found["dying"], found["hit_points"], found["edition"]) == ("auto", "converted", "3.5")


async def test_a_switch_in_mid_fight_keeps_shares_and_the_guard(game):
    await game(CINEMATIC)
    await game(f"{OWLBEAR}\n{WIZARD}\n/encounter start\n/damage target:Owlbear amount:9 direct:on")
    await game("/damage target:Owlbear amount:8\n/rules set preset:balanced")
    assert (game["Owlbear"].hp, game["Owlbear"].threshold, game["Ilse"].hp) == (24, 30, 81)
    await game("/rules set preset:cinematic")
    assert (game["Owlbear"].hp, game["Ilse"].hp) == (10, 13)


@pytest.mark.parametrize("hit_dice", [1, 10])
async def test_typed_hit_points_are_the_ones_played(game, hit_dice):
    await game("/rules set preset:balanced")
    await game(f"/encounter add name:Golem threshold:50/9 hp:25 hd:{hit_dice}")
    assert game["Golem"].max_hp == 25
    await game("/encounter edit target:Golem field:max_hp value:31")
    assert game["Golem"].max_hp == 31


async def test_without_overkill_blows_go_on_to_the_next_target(plain):
    await plain(
        """
        /rules set single_roll:on overkill:off
        /encounter add name:Rat ac:10 hp:4
        /encounter add name:Ox ac:10 hp:90
        @ana /encounter join name:Hero ac:10 hp:9 attacks:club +20/+15/+10 (1d1+4)
        @ana /fullattack target:Rat, Ox dice:10
        """
    )
    assert (plain["Rat"].hp, plain["Ox"].hp) == (-1, 80)


def test_odds_without_overkill_are_sampled_only_if_the_target_can_drop():
    rules, line = with_settings(only("single_roll"), overkill=False), "club +30/+25/+20 (1d1+9)"
    assert odds_of(*duel(rules, line, 10), seeded()).exact
    odds = odds_of(*duel(rules, line, 10, hp=5), seeded())
    assert not odds.exact
    assert max(odds.damage) == 20


async def test_a_new_channel_plays_balanced_and_its_lobby_has_the_choice(game):
    joined, said = await game(WIZARD), await game(OWLBEAR)
    assert (game["Owlbear"].hp, game["Ilse"].hp) == (47, 81)
    assert "plays **Balanced**" in said.private
    assert "⚠️" not in joined.text + said.text
    assert "47" not in said.public + said.post.text
    assert "Balanced" not in (await game(OWLBEAR)).private
    assert not (await game.choose(said, "Choose the game", "Game: Cinem", user="ana")).reply.ok
    await game.choose(said, "Choose the game", "Game: Cinematic")
    assert game["Owlbear"].hp == 19
    cinematic = (await game("/rules show")).control("Cinematic")
    assert "already" in (await game.press(cinematic)).private


def test_balanced_is_recognised_where_its_dying_rule_was_stored_by_name():
    stored = with_settings(with_preset(Rules(), "balanced"), dying="pf1")
    assert preset_of(stored) == "balanced"
    assert preset_of(with_settings(stored, edition="3.5")) is None


@pytest.mark.parametrize(
    ("label", "preset"),
    [("Plain d20", "plain"), ("Single roll", "single-roll"), ("All four", "all-four")],
)
async def test_each_presets_button_chooses_it(game, label, preset):
    await game.tap(await game("/encounter gm\n/rules show"), label)
    assert preset_of(game.encounter.rules) == preset


async def test_the_servers_rules_need_manage_server_and_a_server(game):
    assert "Manage Server" in await game.refused("@ana /rules set preset:balanced server:true")
    direct = replace(game.player.caller("gm"), guild=0)
    assert not (await game.table.run(direct, "rules set", {"server": True})).ok


async def test_simulate_says_when_a_fight_is_not_the_books(game):
    await game(CINEMATIC)
    await game("/encounter add name:Wyrm ac:24 hp:190 hd:17 attacks:bite +20 (2d8+12)")
    for name in "ABCD":
        await game(
            f"@{name} /encounter join name:{name} ac:24 hp:90 hd:10 attacks:axe +17/+12 (1d8+9)"
        )
    said = await game("/simulate fights:40")
    assert "Far shorter" in said.private
    assert said.data["rules"]["rounds"] < said.data["balanced"]["rounds"]
    assert all(0 <= column["deaths"] <= 4 for column in said.data.values())
    await game.press(said.control("Switch to Balanced"))
    after = await game("/simulate fights:40")
    assert after.data["rules"] == after.data["balanced"] == said.data["balanced"]
