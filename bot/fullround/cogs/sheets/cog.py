"""The commands, buttons and suggestions of saved sheets."""

from fullround.cogs.sheets.character_choice import PickCharacter, pick_character
from fullround.cogs.sheets.commands import COMMANDS
from fullround.cogs.sheets.doubt_form import SettleDoubts, settle_doubts
from fullround.cogs.sheets.fields import SHEET_FIELDS
from fullround.cogs.sheets.lookup import (
    suggest_characters,
    suggest_foes,
    suggest_foes_and_encounters,
    suggest_saved_weapons,
)
from fullround.cogs.sheets.paste_form import Paste, open_paste_form
from fullround.cogs.sheets.prepared import prepared_names
from fullround.core.autocomplete import always
from fullround.core.cog import Cog

COG = Cog(
    "Sheets",
    commands=COMMANDS,
    buttons={PickCharacter: pick_character, Paste: open_paste_form, SettleDoubts: settle_doubts},
    suggestions={
        "character": suggest_characters,
        "foe": suggest_foes,
        "foe or encounter": suggest_foes_and_encounters,
        "prepared": prepared_names,
        "saved weapon": suggest_saved_weapons,
        "sheet field": always(SHEET_FIELDS),
    },
)
