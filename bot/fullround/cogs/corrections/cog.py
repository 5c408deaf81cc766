"""The commands, buttons and suggestions of undoing and amending."""

from fullround.cogs.corrections.amend import Amend, amend
from fullround.cogs.corrections.fix_panel import Fix, apply_fix, open_fix
from fullround.cogs.corrections.undo import Undo, undo, undo_from_card
from fullround.core.cog import Cog
from fullround.presentation import controls

COG = Cog(
    "Corrections",
    commands={Undo: undo, Amend: amend},
    buttons={controls.Undo: undo_from_card, controls.OpenFix: open_fix, Fix: apply_fix},
)
