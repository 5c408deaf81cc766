"""The commands and buttons of stories."""

from fullround.cogs.stories.commands import TellRecap, tell_recap, use_built_in
from fullround.cogs.stories.describe_blow import describe_blow
from fullround.cogs.stories.narrator.retelling import UseBuiltIn
from fullround.core.cog import Cog
from fullround.presentation.controls import DescribeBlow

COG = Cog(
    "Stories",
    commands={TellRecap: tell_recap},
    buttons={DescribeBlow: describe_blow, UseBuiltIn: use_built_in},
)
