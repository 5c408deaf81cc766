"""The commands, buttons and suggestions of free rolls and checks."""

from fullround.cogs.dice.check import Check, check, roll_rider, suggest_checks
from fullround.cogs.dice.maneuver_panel import ManeuverPanel, on_panel, open_panel
from fullround.cogs.dice.roll import Roll, SecretRoll, ShortRoll, roll, show_secret_roll
from fullround.core.autocomplete import always
from fullround.core.cog import Cog
from fullround.presentation.controls import OpenManeuvers, Rider
from fullround_rules.model.against import EFFECT_KINDS

COG = Cog(
    "Dice",
    commands={Roll: roll, ShortRoll: roll, Check: check},
    buttons={
        SecretRoll: show_secret_roll,
        Rider: roll_rider,
        OpenManeuvers: open_panel,
        ManeuverPanel: on_panel,
    },
    suggestions={"check": suggest_checks, "against": always(sorted(EFFECT_KINDS))},
)
