"""A casting as it is declared, and whether it helps or attacks a target."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.attack.options import Option
from fullround_rules.engine.encounter.summoning import Namer
from fullround_rules.engine.stats.situation import healed_by
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.state import Combatant
from fullround_rules.records import record


@record
class CastOrder:
    user: int
    power: Power
    targets: tuple[int, ...] = ()
    caster_level: int | None = None
    dc: int | None = None
    choice: str | None = None
    metamagic: tuple[str, ...] = ()
    using: tuple[Option, ...] = ()
    mod: int = 0
    defensively: bool = False
    injured: int = 0
    """The damage that the caster took while casting."""
    delivered: int = 0
    """The damage multiplier of a blow that carries the spell, in place of its own touch attack."""
    creature: Sheet | None = None
    """What a shape copies, or a summoning brings."""
    namer: Namer | None = None
    in_place_of: str = ""
    """The prepared spell whose slot a spontaneous one takes."""

    @property
    def example(self) -> str:
        name = self.power.name
        return f"/cast spell:{name}" if self.power.kind == "spell" else f"/use ability:{name}"


def is_harmless(ability: Ability, target: Combatant) -> bool:
    return ability.helpful or (
        ability.aim.heals is not None and healed_by(target) == ability.aim.heals
    )


def helps(use: Use, ability: Ability, target: Combatant) -> bool:
    unwilling = ability.aim.foes_resist and target.foe != use.scene[use.actor or 0].foe
    return is_harmless(ability, target) and not unwilling


def is_attack(use: Use, power: Power, target: Combatant) -> bool:
    """An announced spell is taken to be an attack only when it is cast on the other side."""
    user = use.scene[use.actor or 0]
    steps = power.ability.steps
    # Studying or challenging a foe does nothing to it.
    inward = bool(steps) and all(step.to == "self" for step in steps)
    harms = power.automated and not power.ability.dispels
    hostile = not inward and (harms or target.foe != user.foe)
    return hostile and target.id != user.id and not helps(use, power.ability, target)
