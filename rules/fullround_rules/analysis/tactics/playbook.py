"""What a combatant has found worth doing. Worth is in hit points of damage to the enemy."""

from collections.abc import Mapping
from typing import Literal

from fullround_rules.engine.abilities.costs import uses_left
from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.casting.lasting_spells import running_label
from fullround_rules.engine.casting.orders import CastOrder
from fullround_rules.model.abilities.ability_parts import ActionKind
from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.state import Combatant
from fullround_rules.records import record

Purpose = Literal["cure", "buff", "damage", "hindrance"]


@record
class Play:
    """A power with its best choice, and what a rehearsal showed of it."""

    power: Power
    purpose: Purpose
    worth: float
    choice: str | None = None
    creature: Sheet | None = None
    action: ActionKind = "standard"
    reach: int = 1
    """The most targets."""
    further: float = 0
    """The worth of each enemy after the first."""
    marks: frozenset[str] = frozenset()
    """The names of the effects that it leaves, by which it is known to be running."""
    rounds: int | None = None
    """How long those last, if they have a duration."""

    def order(self, user: Combatant, targets: list[Combatant]) -> CastOrder:
        ids = tuple(target.id for target in targets)
        metamagic, creature = self.power.metamagic, self.creature
        return CastOrder(
            user.id, self.power, ids, choice=self.choice, metamagic=metamagic, creature=creature
        )

    def is_ready(self, user: Combatant) -> bool:
        ability = self.power.ability
        if would_end(user, self.power, self.choice):
            return False
        return uses_left(user, self.power) != 0 or running_label(user, ability) is not None

    def has_marked(self, bearer: Combatant, enemy: Combatant | None = None) -> bool:
        """With `enemy`, an effect that is aimed at someone else does not count."""
        for effect in bearer.effects:
            if effect.name in self.marks:
                aimed = f"#{effect.aimed_at}" if effect.aimed_at else effect.choice or ""
                if enemy is None or not aimed.startswith("#") or aimed == f"#{enemy.id}":
                    return True
        return False

    def is_spent_on(self, target: Combatant, user: Combatant) -> bool:
        """Whether the target is immune for the day, as after a hex."""
        return self.power.ability.aim.immune_after is not None and any(
            (effect.id, effect.source) == ("saved against", user.id)
            and (effect.choice or "").startswith(self.power.name)
            for effect in target.effects
        )


@record
class Matchup:
    """One combatant's options against one enemy, each with the best first."""

    routines: tuple[Routine, ...]
    full_attack: float
    single_attack: float
    buffs: tuple[Play, ...]
    harms: Mapping[str, Play]
    """By a key that is the same for a power against every enemy."""
    spell_combat: bool


@record
class Playbook:
    opening: tuple[CastOrder, ...]
    """What is used before the fight begins."""
    shaped: bool
    """The routines are those of a borrowed shape."""
    cures: tuple[Play, ...]
    against: Mapping[int, Matchup]
    """By the enemy's id."""
    left_out: tuple[str, ...]
    """The names of the spells, abilities and gear for which no use was found."""


def would_end(user: Combatant, power: Power, choice: str | None) -> bool:
    """Whether a use would only end or replace what is kept up, as with a rage or a song."""
    kept_up = power.ability.activation.toggles
    return kept_up is not None and any(
        effect.id == kept_up and effect.choice in (None, choice) for effect in user.effects
    )


def is_inward(power: Power) -> bool:
    """Whether the power changes only its user, even if it names an enemy, as a smite does."""
    return all(step.to == "self" for step in power.ability.steps)


def receivers(
    power: Power, reach: int, user: Combatant, allies: list[Combatant], enemy: Combatant
) -> list[Combatant]:
    """A buff's targets: its user first, and then as many allies as it takes."""
    if not power.ability.helpful:
        return [enemy]
    others = [ally for ally in allies if ally.id != user.id]
    return (others if power.ability.aim.not_self else [user, *others])[:reach]
