"""The rules that a server's new channels start with."""

from fullround_rules.systems.presets import DEFAULT_RULES, preset_of
from tests.support.game import Game

OWLBEAR = "/encounter add name:Owlbear ac:15 hp:47 hd:5"


async def test_new_channels_start_with_the_servers_rules(game, database):
    old, new = Game(database, "old"), Game(database, "new")
    await old(OWLBEAR)
    await game("/rules set preset:plain server:true\n/rules set preset:cinematic server:true")
    assert "new channels" not in (await game("/rules set server:true\n/undo")).public
    assert "Choose your game" not in (await new(OWLBEAR)).private
    await old("/roll dice:1d4")
    assert (new["Owlbear"].hp, old["Owlbear"].hp) == (19, 47)
    await old("/forget what:channel confirm:true")
    assert preset_of(old.encounter.rules) == "cinematic"
    elsewhere = game.player.place._replace(guild=2)
    assert (await game.table.encounter(elsewhere)).rules == DEFAULT_RULES
