"""The commands, buttons and suggestions of a channel's rules."""

from fullround.cogs.house_rules import commands, manoeuvres
from fullround.cogs.house_rules.cards import ChoosePreset
from fullround.core.autocomplete import always
from fullround.core.cog import Cog
from fullround.presentation.controls import ChooseGame
from fullround_rules.systems.a20.techniques import SAMPLES

COG = Cog(
    "Rules",
    commands={
        commands.ShowRules: commands.show,
        commands.SetRules: commands.set_rules,
        commands.ShowChart: commands.chart,
        manoeuvres.Learn: manoeuvres.learn,
        manoeuvres.Ready: manoeuvres.ready,
        manoeuvres.Use: manoeuvres.use,
    },
    buttons={ChoosePreset: commands.choose_preset, ChooseGame: commands.choose_game},
    suggestions={
        "manoeuvre": manoeuvres.suggest_known,
        "new manoeuvre": always([sample.name for sample in SAMPLES]),
    },
)
