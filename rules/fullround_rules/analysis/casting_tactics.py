"""When a simulated combatant casts or breathes rather than attacks."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import lowest, total
from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.costs import uses_left
from fullround_rules.engine.abilities.powers import Power, in_edition, powers_of
from fullround_rules.engine.casting.orders import CastOrder, is_harmless
from fullround_rules.engine.casting.values import use_for
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import healed_by
from fullround_rules.model.abilities.steps import DealDamage, Heal, SavingThrow, if_it_hits
from fullround_rules.model.creatures.attack import ENERGIES
from fullround_rules.model.state import Combatant
from fullround_rules.model.syntax.damage import is_hit_points, read_damage

_EACH_HITS = 0.6
_AFTER_A_SAVE = 0.75
_NEEDS_A_GRAPPLE = ("constrict", "engulf", "blood drain", "death throes")


class Rated(NamedTuple):
    power: Power
    mean: float
    """For one target, before any save."""
    kinds: frozenset[str]
    share: float
    """The rough fraction of the damage that gets past the attack roll or the save."""


@lru_cache(maxsize=1024)
def _mean(dice: str) -> float:
    return (lowest(parse(dice)) + total(parse(dice), lambda sides: sides)) / 2


def _rate(scene: Scene, actor: Combatant, power: Power) -> Rated | None:
    """Rate a power by its first damage or healing step, which for nearly all is the only one."""
    ability = power.ability
    # A spell's first step is that of its first choice, which it makes if that is the usual one.
    usual = power.kind == "spell" and ability.choices[:1] == (power.usual_choice,)
    chosen = (ability.choices and not usual) or ability.maneuver or ability.activation.while_down
    if not power.automated or chosen or power.name in _NEEDS_A_GRAPPLE or "rider" in ability.tags:
        return None
    if power.kind == "special" and not ability.id:
        return None
    use = use_for(scene, CastOrder(actor.id, power))
    shots = int(use.text(f"{{{ability.aim.shots or 1}}}", actor))
    use.values = {**use.values, "shots": shots, "place": 0}
    for step in if_it_hits(ability.steps):
        text = step.heal if isinstance(step, Heal) and not step.temporary else None
        text = step.damage if isinstance(step, DealDamage | SavingThrow) else text
        if text and step.to != "self":
            parts = [part for part in read_damage(use.text(text, actor)) if is_hit_points(part)]
            mean = sum(_mean(part.dice) for part in parts) * (shots if ability.attack else 1)
            share = _EACH_HITS if ability.attack else 1.0
            share *= _AFTER_A_SAVE if isinstance(step, SavingThrow) else 1.0
            return Rated(power, mean, frozenset(p.kind for p in parts if p.kind in ENERGIES), share)
    return None


def rated_powers(scene: Scene, actor: Combatant) -> list[Rated]:
    own = (power for power in powers_of(actor.sheet) if power.kind != "item")
    powers = (in_edition(power, scene.book.edition) for power in own)
    rated = filter(None, (_rate(scene, actor, power) for power in powers))
    return sorted(rated, key=lambda each: -each.mean)


def _weapon_worth(actor: Combatant) -> float:
    routine = actor.sheet.routines[0] if actor.sheet.routines else ()
    return _EACH_HITS * sum(a.blows * _mean(a.hp_damage) for a in routine if a.hp_damage)


def power_orders(
    scene: Scene, actor: Combatant, rated: list[Rated], target: Combatant, enemies: list[Combatant]
) -> Iterator[CastOrder]:
    """Orders to try: a cure for an ally below a quarter of their HP, then damage above a weapon's.

    An area catches the target and others, up to half of the enemies standing, rounded up.
    """
    ready = [each for each in rated if uses_left(actor, each.power) != 0]
    allies = (c for c in scene.combatants.values() if c.foe == actor.foe and c.life != "dead")
    for ally in (c for c in allies if 4 * c.hp < c.max_hp) if ready else ():
        for each in ready:
            if each.power.ability.aim.heals and is_harmless(each.power.ability, ally):
                yield CastOrder(actor.id, each.power, (ally.id,))
    caught = [target, *(c for c in enemies if c is not target)][: (len(enemies) + 1) // 2]
    best, most = None, _weapon_worth(actor)
    for each in (each for each in ready if not each.power.ability.helpful):
        struck = [
            c.id
            for c in (caught if each.power.ability.aim.area else [target])
            if each.kinds.isdisjoint((*c.sheet.immunities, healed_by(c)))
            and not is_harmless(each.power.ability, c)
            and Use(scene, actor.id, values=each.power.ability.values).holds(
                each.power.ability.aim.only, c
            )
        ]
        if (worth := each.mean * each.share * len(struck)) > most:
            best, most = CastOrder(actor.id, each.power, tuple(struck)), worth
    if best:
        yield best
