"""Whether a use ends what an earlier one began, costs nothing, or can't be made now."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.costs import special_named
from fullround_rules.engine.casting.orders import CastOrder
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.state import Combatant


def is_toggled_off(user: Combatant, order: CastOrder, effect: Effect) -> bool:
    """Another choice, or another ability that keeps the same effect up, replaces it instead."""
    ability = order.power.ability
    # What a failed save let in, such as a baleful shape, is not its bearer's to end.
    if not ability.activation.toggles or effect.id != ability.activation.toggles or effect.failed:
        return False
    keeper = special_named(user, effect.upkeep or "")
    if keeper and keeper.ability.id != ability.id:
        return False
    return not (ability.choices and effect.choice) or effect.choice.startswith(order.choice or "")


def is_free(user: Combatant, ability: Ability) -> bool:
    name = ability.activation.free_while
    return name is not None and any(effect.is_among((name,)) for effect in user.effects)


def check_requirements(use: Use, user: Combatant, ability: Ability) -> None:
    for condition, lacking in ability.activation.requires.items():
        if not use.holds((condition,), user):
            use.scene.limit(f"{use.name.capitalize()} needs {lacking}.")
