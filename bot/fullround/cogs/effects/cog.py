"""The commands, buttons and suggestions of damage, healing and effects."""

from fullround.cogs.effects.add_and_remove import AddEffect, RemoveEffect, add, remove
from fullround.cogs.effects.damage_and_healing import Damage, Heal, apply_dice, damage, heal
from fullround.core.autocomplete import Typing, always
from fullround.core.cog import Cog
from fullround.core.session import Session
from fullround.presentation.controls import ApplyDice
from fullround_rules.model.abilities.effect import EFFECT_NAMES
from fullround_rules.model.state import Combatant


def _targets(session: Session, typing: Typing) -> list[Combatant]:
    named = typing.given("target")
    return session.combatants(named) if named else session.visible


async def _suggest_wounds(session: Session, typing: Typing) -> list[str]:
    return [f"{w.severity} {w.part}" for c in _targets(session, typing) for w in c.wounds]


async def _suggest_own_effects(session: Session, typing: Typing) -> list[str]:
    effects = (effect for c in _targets(session, typing) for effect in session.viewer.effects(c))
    return [*(effect.name for effect in effects), "all"]


COG = Cog(
    "Effects",
    commands={Damage: damage, Heal: heal, AddEffect: add, RemoveEffect: remove},
    buttons={ApplyDice: apply_dice},
    suggestions={
        "effect": always(EFFECT_NAMES),
        "own effect": _suggest_own_effects,
        "wound": _suggest_wounds,
    },
)
