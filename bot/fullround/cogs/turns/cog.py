"""The commands, buttons and suggestions of the turn order."""

from fullround.cogs.turns import commands
from fullround.cogs.turns.prose import write
from fullround.cogs.turns.rest import Rest, rest_from_card, take_rest
from fullround.core.cog import Cog
from fullround.presentation.controls import EndFight, NextTurn, StartFight, StepIn, TakeRest, Write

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
    buttons={
        StartFight: commands.start_from_card,
        NextTurn: commands.next_from_card,
        EndFight: commands.end_from_card,
        TakeRest: rest_from_card,
        Write: write,
        StepIn: commands.step_in,
    },
)
