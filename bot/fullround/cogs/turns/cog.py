"""The commands, buttons and suggestions of the turn order."""

from fullround.cogs.turns import commands
from fullround.cogs.turns.rest import Rest, take_rest
from fullround.core.cog import Cog
from fullround.presentation.controls import NextTurn, StartFight

COG = Cog(
    "Turns",
    commands={
        commands.Start: commands.start,
        commands.Next: commands.next_turn,
        commands.Delay: commands.delay,
        commands.Ready: commands.ready,
        commands.End: commands.end,
        Rest: take_rest,
    },
    buttons={StartFight: commands.start_from_card, NextTurn: commands.next_from_card},
)
