"""Attacks on a sheet that are a special ability's own, as a printed bomb is.

The attack procedure rolls the hit's damage, so that a full attack reads and combines as any other.
Each blow spends a use, and is followed by the rest of the ability's steps.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.costs import pay, uses_left
from fullround_rules.engine.abilities.interpreter import run
from fullround_rules.engine.abilities.powers import Power, special_powers
from fullround_rules.engine.attack.action import AbilityWeapon, AttackAction
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.scene import Scene
from fullround_rules.model.abilities.catalogue import CATALOGUE, as_chosen
from fullround_rules.model.abilities.specials.played import dice_parts
from fullround_rules.model.abilities.steps import Attack, DealDamage
from fullround_rules.model.creatures.attack import AttackProfile, Damage
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import AttackRoll, LeftToTable, Used, Who
from fullround_rules.model.state import Combatant
from fullround_rules.model.syntax.damage import read_damage
from fullround_rules.records import changed

_WEAPONS = {a.attack.weapon for a in CATALOGUE["special"].values() if a.attack and a.attack.weapon}
_OF_THE_SPLASH = re.compile(r"(?i)(?:ref\w* )?dc \d|\d+ (?:\w+ )?splash|\d+-f\w+\.? radius")


def ability_behind(sheet: Sheet, attack: AttackProfile) -> Power | None:
    """The special whose attack step names this weapon."""
    words = [word for word in _WEAPONS if word in attack.name.lower()]
    if not (words and attack.bonuses and attack.damage):
        return None
    powers = special_powers(sheet)
    return next((p for p in powers if p.ability.attack and p.ability.attack.weapon in words), None)


def is_used_up(owner: Combatant, attack: AttackProfile) -> bool:
    power = ability_behind(owner.sheet, attack)
    return power is not None and uses_left(owner, power) == 0


def _choice(power: Power, attack: AttackProfile, using: Collection[str]) -> str:
    """The choice that an option names, or else the attack's line, or else the usual one."""
    line = " ".join((attack.name, attack.deals, *attack.riders)).lower()
    keys = power.ability.origin.unlocked_by
    names = {c: key for c in power.ability.choices if isinstance(key := keys.get(c), tuple)}
    asked = (choice for choice, own in names.items() if any(name in using for name in own))
    printed = (choice for choice, own in names.items() if any(name in line for name in own))
    return next(asked, None) or next(printed, None) or power.usual_choice or ""


def _use(scene: Scene, user_id: int, made: AbilityWeapon) -> Use:
    ability, facts = made.power.ability, frozenset([f"choosing {made.choice}"])
    values = {**ability.values, "choice": made.choice, "place": 0}
    tags = frozenset((*ability.tags, made.power.kind))
    return Use(scene, user_id, made.power.name, tags, values, facts=facts)


def _attack_step(made: AbilityWeapon) -> Attack:
    step = made.power.ability.attack
    assert step is not None
    return step


def _as_chosen(use: Use, made: AbilityWeapon, attack: AttackProfile) -> AttackProfile:
    """The weapon with the hit's damage. The dice that a critical leaves alone become extra dice."""
    user, first = use.scene[use.actor or 0], _attack_step(made).hit[0]
    if not isinstance(first, DealDamage):
        return attack
    whole = read_damage(use.text(first.damage, user))[0]
    own = use.text(first.critical, user) if first.critical else whole.dice
    parts = dice_parts(whole.dice)
    more = parts["dice_count"] - dice_parts(own)["dice_count"]
    extras = (Damage(f"{more}d{parts['dice_sides']}", whole.kind),) * (more > 0)
    played = {whole.kind, *made.power.ability.origin.unlocking_names}
    return changed(
        attack,
        damage=own.removesuffix("+0"),
        deals=whole.kind,
        extras=extras + attack.extras,
        riders=tuple(
            rider
            for rider in attack.riders
            if rider.lower() not in played and not _OF_THE_SPLASH.match(rider)
        ),
    )


def with_abilities(
    scene: Scene, order: AttackOrder
) -> tuple[AttackOrder, dict[str, AbilityWeapon]]:
    """The order with each such weapon as its ability makes it, and those abilities."""
    user, found, routine = scene[order.attacker], {}, []
    for attack in order.routine:
        if power := None if order.spell else ability_behind(user.sheet, attack):
            choice = _choice(power, attack, [option.name for option in order.using])
            # The line's dice win over the bracket's, and over the class level.
            own = changed(
                power.ability, values={**power.ability.values, **dice_parts(attack.damage)}
            )
            left = uses_left(user, power)
            made = AbilityWeapon(changed(power, ability=as_chosen(own, choice)), choice, left or 99)
            found[attack.name] = made
            routine.append(_as_chosen(_use(scene, user.id, made), made, attack))
        else:
            routine.append(attack)
    return changed(order, routine=tuple(routine)) if found else order, found


def pay_for_blows(action: AttackAction, rolls: Sequence[AttackRoll]) -> list[Used]:
    scene, user_id, events = action.scene, action.order.attacker, []
    for name, made in action.abilities.items():
        power, count = made.power, sum(b.weapon == name for roll in rolls for b in roll.blows)
        if count:
            if uses_left(scene[user_id], power) != 0:
                pay(scene, user_id, changed(power, cost=power.cost * count))
            using = (made.choice,) * (len(power.ability.choices) > 1)
            targets = tuple(map(scene.who, (*action.targets, *action.bystanders)))
            left, tags = uses_left(scene[user_id], power), power.ability.tags
            who = scene.who(user_id)
            events.append(Used(who, power.name, power.kind, targets, True, tags, using, left))
    return events


def follow_abilities(action: AttackAction, rolls: Sequence[AttackRoll]) -> None:
    """Play all of each ability but the damage that its blows have dealt."""
    scene = action.scene
    for name, made in action.abilities.items():
        use, step = _use(scene, action.order.attacker, made), _attack_step(made)
        hits = [blow for blow in action.landed if blow.planned.attack.name == name]
        thrown = [blow for roll in rolls for blow in roll.blows if blow.weapon == name]
        for blow in (each for each in hits if scene[each.target].life != "dead"):
            rest = step.hit[isinstance(step.hit[0], DealDamage) :]
            run(replace(use, role=f"{blow.role} ", rolled={}), rest, blow.target)
        missed = any(b.outcome in ("miss", "concealed") and not b.eroded for b in thrown)
        # A throw that only wears a guard splashes nobody, which those who were named are told.
        if missed or (thrown and action.bystanders and not hits):
            run(use, step.miss, action.order.attacker)
        others = [each for each in made.power.ability.steps if each is not step]
        use.facts |= {"first was hit"} if hits else set()
        for place, target in enumerate((action.targets[0], *action.bystanders) if thrown else ()):
            run(replace(use, values={**use.values, "place": place}), others, target)
        if hits and not action.bystanders and any(each.to == "rest" for each in others):
            what = "the splash. A single throw plays it on those named after its target"
            scene.emit(LeftToTable(Who.of(action.attacker), made.power.name, what))
