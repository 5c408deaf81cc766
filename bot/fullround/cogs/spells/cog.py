"""The commands, buttons and suggestions of spells and abilities."""

from fullround.cogs.spells import saved_actions
from fullround.cogs.spells.commands import Cast, UseAbility, use_power
from fullround.cogs.spells.lookup import SPELL_NAMES, suggest_choices, suggest_powers
from fullround.cogs.spells.panel import PowerPanel
from fullround.cogs.spells.panel_buttons import on_panel, open_panel
from fullround.cogs.spells.saved_actions import DeleteAction, ListActions, SaveAction
from fullround.core.cog import Cog
from fullround.presentation.controls import OpenPowers

COG = Cog(
    "Spells",
    commands={
        Cast: use_power,
        UseAbility: use_power,
        SaveAction: saved_actions.save,
        ListActions: saved_actions.list_actions,
        DeleteAction: saved_actions.delete,
    },
    buttons={OpenPowers: open_panel, PowerPanel: on_panel},
    suggestions={
        "spell": suggest_powers("spell", other_names=SPELL_NAMES),
        "ability": suggest_powers("action", "special"),
        "action": suggest_powers("action"),
        "power": suggest_powers("action", "special", "spell"),
        "choice": suggest_choices,
    },
)
