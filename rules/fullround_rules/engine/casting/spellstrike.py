"""A spell cast as part of an attack: the magus's spell combat and spellstrike."""

from collections.abc import Sequence

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import run
from fullround_rules.engine.abilities.powers import Power, spell_powers
from fullround_rules.engine.attack.options import Option
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.procedure import attack
from fullround_rules.engine.casting.lasting_spells import count_use, hold_charge, running_label
from fullround_rules.engine.casting.orders import CastOrder, is_harmless
from fullround_rules.engine.casting.procedure import cast, take_effect
from fullround_rules.engine.casting.values import use_for
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.specials.class_features import feature_names
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.events import Attacked
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

SPELL_COMBAT, SPELLSTRIKE = Option("spell combat"), Option("spellstrike")
DEFENSIVELY = Option("casting defensively")
_SPELL_CRITICAL = 2


def knows(user: Combatant, feature: Option) -> bool:
    return feature.name in feature_names(user.sheet.specials, user.sheet.classes)


def is_touch(power: Power) -> bool:
    step = power.ability.attack
    return step is not None and step.attack == "melee"


def held_charge(user: Combatant, weapon: AttackProfile) -> Power | None:
    """The touch spell that this weapon's next hit would deliver."""
    if weapon.ranged or not (user.effects and knows(user, SPELLSTRIKE)):
        return None
    touches = filter(is_touch, spell_powers(user.sheet))
    return next((power for power in touches if running_label(user, power.ability)), None)


def _using(order: AttackOrder, *options: Option) -> AttackOrder:
    return changed(order, using=tuple(dict.fromkeys((*order.using, *options))))


def attack_with_spell(scene: Scene, order: AttackOrder, power: Power, choice: str | None) -> None:
    """A full attack is spell combat. A touch spell rides on a hit, and any other goes first."""
    user = scene[order.attacker]
    rides = is_touch(power) and (
        not order.full or (knows(user, SPELLSTRIKE) and not is_harmless(power.ability, user))
    )
    if not (order.full or rides):
        raise Refusal(
            f"{power.name.capitalize()} is not a touch spell that I play, so it can't ride on one "
            "attack. Spell combat is a full attack.",
            f"/fullattack spell:{power.name}",
        )
    if order.routine[0].ranged:
        scene.limit("A spell can go only with a melee weapon.", f"/cast spell:{power.name}")
    if order.full and power.kind != "spell":
        scene.limit(f"{power.name.capitalize()} takes a standard action.", "/attack")
    if rides and running_label(user, power.ability) and knows(user, SPELLSTRIKE):
        attack_with_charge(scene, order, power)
        return
    order = _using(order, SPELL_COMBAT) if order.full else order
    casting = CastOrder(
        user.id,
        power,
        _aimed(user, order, power, rides),
        choice=choice or power.usual_choice or next(iter(power.ability.choices), None),
        metamagic=power.metamagic,
        using=(SPELL_COMBAT,) * order.full,
        defensively=DEFENSIVELY in order.using,
    )
    delivered, fallen = [], [target for target in order.targets if scene[target].down]

    def strike(use: Use, casting: CastOrder, _: Sequence[int], running: bool) -> None:
        delivered.append(True)
        _carry(scene, _using(order, SPELLSTRIKE), casting)

    cast(scene, casting, strike if rides else None)
    standing = tuple(t for t in order.targets if t in fallen or not scene[t].down)
    if order.full and not delivered and standing and not scene[user.id].down:
        attack(scene, changed(order, targets=standing))


def _aimed(user: Combatant, order: AttackOrder, power: Power, rides: bool) -> tuple[int, ...]:
    aim = power.ability.aim
    if is_harmless(power.ability, user) and not rides:
        return (user.id,)
    several = not rides and (aim.area or aim.shots or aim.targets != "1")
    return order.targets if several else order.targets[:1]


def attack_with_charge(scene: Scene, order: AttackOrder, power: Power) -> None:
    """An ordinary attack, by a magus who holds a touch spell."""
    _carry(scene, order, CastOrder(order.attacker, power, metamagic=power.metamagic))


def _carry(scene: Scene, order: AttackOrder, casting: CastOrder) -> None:
    """Attack, and deliver the spell with each hit for as long as it has a charge."""
    ability, at = casting.power.ability, len(scene.events)
    landed = attack(scene, order).landed
    blows = [b for event in scene.events[at:] if isinstance(event, Attacked) for b in event.blows]

    def is_held() -> bool:
        return running_label(scene[casting.user], ability) is not None

    # A mirror image that is destroyed has been touched.
    if not landed and any(blow.negated_by for blow in blows):
        count_use(scene, ability, casting.user, order.targets[0])
    elif not landed and casting.power.is_spell:
        hold_charge(use_for(scene, casting), ability, casting.user)
    elif not landed and ability.attack:
        run(use_for(scene, casting), ability.attack.miss, casting.user)
    for blow in landed:
        multiplier = _SPELL_CRITICAL if blow.outcome == "critical" else 1
        own = changed(casting, targets=(blow.target,), delivered=multiplier)
        use = use_for(scene, own)
        use.role = f"{blow.role} spell "
        take_effect(use, own, own.targets, is_held())
        if not is_held():
            break
    scene.settle()
