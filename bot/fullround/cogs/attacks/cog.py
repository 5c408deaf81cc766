"""The commands, buttons and suggestions of attacking."""

from fullround.cogs.attacks.again import Again, again
from fullround.cogs.attacks.commands import (
    CalledShot,
    FullAttack,
    SingleAttack,
    make_attack,
    suggest_called_parts,
    suggest_weapons,
)
from fullround.cogs.attacks.panel import AttackPanel
from fullround.cogs.attacks.panel_buttons import on_panel, open_panel
from fullround.cogs.attacks.spells import suggest_attack_spells
from fullround.core.autocomplete import always
from fullround.core.cog import Cog
from fullround.presentation.controls import OpenAttacks
from fullround_rules.engine.attack.options import OPTION_NAMES
from fullround_rules.systems.a20.system import SEVERED

COG = Cog(
    "Attacks",
    commands={FullAttack: make_attack, SingleAttack: make_attack, CalledShot: make_attack},
    buttons={Again: again, OpenAttacks: open_panel, AttackPanel: on_panel},
    suggestions={
        "weapon": suggest_weapons,
        "using": always((*OPTION_NAMES, "defensively")),
        "attack spell": suggest_attack_spells,
        "called part": suggest_called_parts,
        "aimed part": always(SEVERED),
    },
)
