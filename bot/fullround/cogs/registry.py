"""Every slash command, by area."""

from fullround.cogs.attacks import commands as attacks
from fullround.cogs.corrections import amend as corrections
from fullround.cogs.dice import check as checks
from fullround.cogs.dice import roll as rolls
from fullround.cogs.effects import commands as effects
from fullround.cogs.effects import damage_and_healing as hit_points
from fullround.cogs.encounter import edits, gm_seat, roster, summons
from fullround.cogs.forecasts import commands as forecasts
from fullround.cogs.help import cog as help
from fullround.cogs.house_rules import commands as house_rules
from fullround.cogs.house_rules import manoeuvres as a20_techniques
from fullround.cogs.log import commands as overview
from fullround.cogs.privacy import cog as forgetting
from fullround.cogs.sheets import commands as saved_sheets
from fullround.cogs.spells import commands as powers
from fullround.cogs.spells import saved_actions as actions
from fullround.cogs.stories import commands as recaps
from fullround.cogs.turns import commands as turns
from fullround.core.session import Command

AREAS: dict[str, tuple[Command, ...]] = {
    "Dice": (*rolls.COMMANDS, *checks.COMMANDS),
    "Combat": (
        *attacks.COMMANDS,
        *powers.COMMANDS,
        *actions.COMMANDS,
        *hit_points.COMMANDS,
        *effects.COMMANDS,
        *corrections.COMMANDS,
    ),
    "Encounter": (
        *roster.COMMANDS,
        *summons.COMMANDS,
        *edits.COMMANDS,
        *turns.COMMANDS,
        *overview.COMMANDS,
        *gm_seat.COMMANDS,
    ),
    "Sheets": saved_sheets.COMMANDS,
    "Rules": (*house_rules.COMMANDS, *a20_techniques.COMMANDS),
    "Stories": recaps.COMMANDS,
    "Forecasts": forecasts.COMMANDS,
    "Privacy": forgetting.COMMANDS,
    "Help": help.COMMANDS,
}
COMMANDS = {command.request.command: command for area in AREAS.values() for command in area}

GROUPS = {
    "encounter": "Set up and run a fight",
    "effect": "Conditions, buffs and stances",
    "action": "Your own actions",
    "character": "Your saved characters",
    "bestiary": "Your saved foes",
    "manoeuvre": "A20's manoeuvres",
    "rules": "This channel's house rules",
}
