"""Every cog, and their commands, buttons and suggestions by name."""

from fullround.cogs.attacks.cog import COG as ATTACKS
from fullround.cogs.corrections.cog import COG as CORRECTIONS
from fullround.cogs.dice.cog import COG as DICE
from fullround.cogs.effects.cog import COG as EFFECTS
from fullround.cogs.encounter.cog import COG as ENCOUNTER
from fullround.cogs.forecasts.cog import COG as FORECASTS
from fullround.cogs.help.cog import COG as HELP
from fullround.cogs.house_rules.cog import COG as HOUSE_RULES
from fullround.cogs.log.cog import COG as LOG
from fullround.cogs.privacy.cog import COG as PRIVACY
from fullround.cogs.sheets.cog import COG as SHEETS
from fullround.cogs.spells.cog import COG as SPELLS
from fullround.cogs.stories.cog import COG as STORIES
from fullround.cogs.turns.cog import COG as TURNS
from fullround.core.session import Command

COGS = (
    *(DICE, ATTACKS, SPELLS, EFFECTS, CORRECTIONS, ENCOUNTER, TURNS, LOG),
    *(SHEETS, HOUSE_RULES, STORIES, FORECASTS, PRIVACY, HELP),
)
COMMANDS = {
    request.command: Command(request, handler)
    for cog in COGS
    for request, handler in cog.commands.items()
}
BUTTONS = {control: handler for cog in COGS for control, handler in cog.buttons.items()}
CONTROLS = {control.tag: control for control in BUTTONS}
SUGGESTIONS = {source: suggester for cog in COGS for source, suggester in cog.suggestions.items()}

GROUPS = {
    "encounter": "Set up and run a fight",
    "effect": "Conditions, buffs and stances",
    "action": "Your own actions",
    "gear": "Potions, wands and the like",
    "character": "Your saved characters",
    "bestiary": "Your saved foes",
    "manoeuvre": "A20's manoeuvres",
    "rules": "This channel's house rules",
}
