"""The commands, buttons and suggestions of spells and abilities."""

from fullround.cogs.spells import saved_actions
from fullround.cogs.spells.commands import Cast, UseAbility, use_power
from fullround.cogs.spells.gear import AddGear, RemoveGear, add_gear, remove_gear
from fullround.cogs.spells.lookup import suggest_choices, suggest_powers, suggest_slots
from fullround.cogs.spells.panel import PowerPanel
from fullround.cogs.spells.panel_buttons import on_panel, open_panel
from fullround.cogs.spells.preparing import Prepare, on_preparing, prepare_spell
from fullround.cogs.spells.saved_actions import DeleteAction, ListActions, SaveAction
from fullround.core.cog import Cog
from fullround.core.spell_names import SPELL_NAMES
from fullround.presentation.controls import OpenPowers, Preparing

COG = Cog(
    "Spells",
    commands={
        Cast: use_power,
        UseAbility: use_power,
        SaveAction: saved_actions.save,
        ListActions: saved_actions.list_actions,
        DeleteAction: saved_actions.delete,
        AddGear: add_gear,
        RemoveGear: remove_gear,
        Prepare: prepare_spell,
    },
    buttons={OpenPowers: open_panel, PowerPanel: on_panel, Preparing: on_preparing},
    suggestions={
        "spell": suggest_powers("spell", other_names=SPELL_NAMES),
        "ability": suggest_powers("action", "special", "item"),
        "item": suggest_powers("item"),
        "slot": suggest_slots,
        "action": suggest_powers("action"),
        "power": suggest_powers("action", "special", "spell", "item"),
        "choice": suggest_choices,
    },
)
