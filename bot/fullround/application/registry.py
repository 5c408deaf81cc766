"""Every slash command, by area."""

from fullround.application.commands import (
    a20_techniques,
    actions,
    attacks,
    checks,
    corrections,
    edits,
    effects,
    forecasts,
    forgetting,
    gm_seat,
    help,
    hit_points,
    house_rules,
    overview,
    powers,
    recaps,
    rolls,
    roster,
    saved_sheets,
    summons,
    turns,
)
from fullround.application.session import Command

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
