"""The one procedure for every attack. It never asks which systems are on."""

from fullround_rules.engine.abilities.interpreter import finish_effects
from fullround_rules.engine.attack.ability_weapons import (
    follow_abilities,
    pay_for_blows,
    with_abilities,
)
from fullround_rules.engine.attack.action import (
    AttackAction,
    PendingBlow,
    PlannedAttack,
    Roll,
    Slot,
)
from fullround_rules.engine.attack.blows import deal
from fullround_rules.engine.attack.on_hit import follow_blows
from fullround_rules.engine.attack.options import AttackOptions
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.planning import (
    aimed_at,
    charging_routine,
    cleaves,
    hands,
    made_singly,
    planned_attacks,
    takes_each_target,
    wielding,
    without_spent_effects,
)
from fullround_rules.engine.attack.rolls import Deal, resolve_roll
from fullround_rules.engine.attack.system_stages import systems_on
from fullround_rules.engine.attack.usable_weapons import readied
from fullround_rules.engine.attack.validation import (
    check_attacker,
    check_options,
    check_weapons,
    unwarded,
)
from fullround_rules.engine.checks.saves import mod_term
from fullround_rules.engine.health.damage import passes_through, roll_packet, soak
from fullround_rules.engine.health.hit_points import inflict, plain_damage
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import Situation
from fullround_rules.engine.stats.stacking import applying, gather, total
from fullround_rules.engine.stats.vitals import interrupted
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.features import Features
from fullround_rules.model.creatures.weapons import is_held
from fullround_rules.model.events import DAMAGING, Attacked, AttackRoll, Damaged, LeftToTable, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed


def attack(scene: Scene, order: AttackOrder, deal: Deal = deal) -> AttackAction:
    action = declare(scene, order)
    rolls = [] if action.spent else lay_out(action)
    strained = is_strained(action.attacker) and not order.spell
    at = len(scene.events)
    made = _roll_all(action, rolls, deal)
    if not action.spent:
        _strike_without_rolling(action)
    scene.events.insert(at, _recorded(action, made))
    scene.events[at:at] = pay_for_blows(action, made)
    for consequence in action.afterwards:
        consequence()
    follow_blows(action)
    follow_abilities(action, made)
    _remember(action)
    for system in systems_on(scene):
        system.attacked(action)
    if strained:
        exert(scene, order.attacker)
    scene.settle()
    return action


def _remember(action: AttackAction) -> None:
    scene, attacker, weapon = action.scene, action.attacker, action.order.routine[0]
    if scene.is_up(attacker) and attacker.attacked_round != scene.round:
        attacker = scene.put(changed(attacker, attacked_round=scene.round))
    if attacker.wielding != weapon.name and is_held(weapon) and not action.order.spell:
        scene.put(changed(attacker, wielding=weapon.name))


def exert(scene: Scene, combatant_id: int) -> None:
    harm = inflict(scene, combatant_id, plain_damage(1), "direct")
    scene.emit(Damaged(None, scene.who(combatant_id), harm, "exertion"))


def is_strained(attacker: Combatant) -> bool:
    """Whether acting costs 1 HP, as it does when disabled. Ferocity loses HP each round instead."""
    ferocious = attacker.has("fights on") and not attacker.has("stabilises")
    return attacker.hp <= 0 and attacker.state == "disabled" and not ferocious


def declare(scene: Scene, order: AttackOrder) -> AttackAction:
    """Validate the order, and settle everything that comes before the first attack die."""
    if not scene.round:
        # Outside a fight, "until its next turn" lasts until the creature's next attack.
        finish_effects(scene, order.attacker, lambda effect: effect.until_turn)
    alone = len(order.routine) == order.routine[0].count == 1
    if not order.full:
        order = changed(order, routine=(made_singly(order.routine[0]), *order.routine[1:]))
    order, abilities = with_abilities(scene, readied(scene, order))
    bystanders: tuple[int, ...] = ()
    if not order.full and order.routine[0].name in abilities:
        order, bystanders = changed(order, targets=order.targets[:1]), order.targets[1:]
    attacker, edition = scene[order.attacker], scene.book.edition
    options = AttackOptions(attacker, order.using, edition, order.full)
    if options.chosen:
        ranges = {attack.ranged for attack in order.used}
        for need in {"melee", "ranged"} - {"ranged" if ranged else "melee" for ranged in ranges}:
            options.drop_those_needing(need)
    if attacker.sheet.specials and "charge" in options.abilities:
        order = changed(order, routine=charging_routine(attacker.sheet, order.routine, order.full))
    features = attacker.features.plus(options.held) if options.chosen else attacker.features
    if "first weapon only" in features.flags:
        order = changed(order, routine=(changed(order.routine[0], count=1),))
    facts = options.facts | {"one weapon"} if alone else options.facts
    if order.full and not alone and "off" in hands(order.routine):
        facts |= {"two weapons"}
    own = Situation(attacker, edition, features, (), facts, order.routine[0])
    if order.detached:
        options.chosen.clear()
        unharmed, facts = changed(attacker, score_losses=()), frozenset(["detached"])
        own = Situation(unharmed, edition, Features(()), (), facts, order.routine[0])
    targets = unwarded(scene, own, order.targets)
    own.others = [scene[target] for target in targets]
    action = AttackAction(scene, order, options, own, targets, mod_term(order.mod))
    action.abilities, action.bystanders = abilities, bystanders
    action.first_terms = gather(own, "first attack")
    check_attacker(action)
    check_weapons(action)
    check_options(action)
    for target in targets:
        if scene[target].life == "dead":
            scene.limit(f"{scene[target].name} is already dead.")
        scene.watch(target)
        scene.put(interrupted(scene[target], scene.book))
    for system in systems_on(scene):
        system.declare(action)
    return action


def lay_out(action: AttackAction) -> list[Roll]:
    """Plain d20 gives each attack its own roll; a system may gather them into slots."""
    order, own = action.order, action.situation
    rolls = [Roll(p.terms, [Slot([p])], role=f"roll {p.number}") for p in planned_attacks(action)]
    if not rolls:
        return rolls
    if action.first_terms:
        rolls[0].favoured = 0
    for net, affected in ((total(own, "reroll"), rolls[:1]), (total(own, "reroll all"), rolls)):
        for roll in affected if net else ():
            roll.keep = max if net > 0 else min
    if takes_each_target(action):
        if len(rolls) < len(action.targets):
            raise Refusal(f"That attack can go on to only {len(rolls)} targets.")
        without_spent_effects(action, rolls)
        return rolls
    for system in systems_on(action.scene):
        rolls = system.lay_out(action, rolls)
    without_spent_effects(action, rolls)
    slots = [slot for roll in rolls for slot in roll.slots]
    if len(order.targets) > 1 and len(slots) < 2:
        raise Refusal(
            "That is one attack, so it takes one target. Several targets need a full attack that "
            "can score two hits.",
            f"/attack target:{action.scene[order.targets[0]].name}",
        )
    attacks = [planned for slot in slots for planned in slot.attacks]
    if len(order.hits) > len(attacks):
        raise Refusal(f"That assigns {len(order.hits)} hits, and this attack has {len(attacks)}.")
    hits = order.hits if len(rolls) > 1 else sorted(order.hits, key=lambda hit: not hit.critical)
    for planned, hit in zip(attacks, hits, strict=False):
        if hit.target not in action.targets:
            raise Refusal(f"No hit can go to {action.scene[hit.target].name}: it is not a target.")
        planned.target = hit.target
    return rolls


def _roll_all(action: AttackAction, rolls: list[Roll], deal: Deal) -> tuple[AttackRoll, ...]:
    """Make the rolls, taking the targets in turn and skipping any that have dropped."""
    made: list[AttackRoll] = []
    waiting = list(action.targets)
    for number, roll in enumerate(rolls, 1):
        if made:
            waiting = [t for t in (*waiting[1:], waiting[0]) if not action.has_dropped(t)]
            if (
                not action.order.full
                and cleaves(action.situation)
                and not _cleaved(action, made[-1])
            ):
                break
        if action.spent or not waiting:
            break
        assigned = roll.slots[0].attacks[0].target
        targets = waiting if len(roll.slots) > 1 else [assigned or waiting[0]]
        own = (
            aimed_at(action, roll, targets[0]) if len(targets) == 1 < len(action.targets) else roll
        )
        made.append(resolve_roll(action, own, number, targets, deal))
        if "hits deny dex" in action.situation.features.sources:
            _open_defences(action, made[-1], rolls[number:])
    return tuple(made)


def _open_defences(action: AttackAction, made: AttackRoll, later: list[Roll]) -> None:
    """Deny Dex to those just hit, for the later rolls. One roll's blows share their defence."""
    for blow in action.landed:
        own = action.damage(blow.planned, blow.target).own
        sources = applying(own, "hits deny dex")
        if not sources or own.others_denied_dex or blow.target in action.opened:
            continue
        action.opened.add(blow.target)
        for planned in (each for roll in later for slot in roll.slots for each in slot.attacks):
            planned.damage = {}
        if any(each.slot > blow.slot for each in made.blows):
            name, what = sources[0].held.effect.name, "its benefit to the later blows of one roll"
            action.scene.emit(LeftToTable(Who.of(action.attacker), name, what))


def _cleaved(action: AttackAction, roll: AttackRoll) -> bool:
    blow = roll.blows[0]
    return blow.dropped if action.situation.edition == "3.5" else blow.outcome in DAMAGING


def unrolled(action: AttackAction) -> list[PlannedAttack]:
    """Each weapon that needs no attack roll."""
    return [
        PlannedAttack(0, weapon, wielding(action.situation, weapon, "primary"), ())
        for weapon in action.order.used
        if not weapon.bonuses
    ]


def _strike_without_rolling(action: AttackAction) -> None:
    """Deal the damage of attacks that need no roll, such as a swarm's."""
    scene = action.scene
    for planned in unrolled(action):
        name = planned.attack.name
        rolled: dict[object, tuple[int, tuple[int, ...]]] = {}
        for target in map(scene.__getitem__, action.targets):
            damage = action.damage(planned, target.id)
            packets, rolls = damage.packets(), []
            missed = passes_through(scene, damage.target, packets, name)
            for key in enumerate(packets):
                if key not in rolled:
                    rolled[key] = roll_packet(scene, key[1], f"{name} damage")
                amount, dice = rolled[key]
                rolls.append(soak(key[1], amount, damage.target, dice, passed_through=missed))
            blow = PendingBlow(planned, 0, True, target.id, 0, (), 0, outcome="hit")
            if packets:
                cause = "direct" if target.helpless else "no roll"
                blow.harm = inflict(scene, target.id, rolls, cause, damage.traits)  # type: ignore[arg-type]
                broke, source = scene.guard_broke(target), scene.who(action.order.attacker)
                scene.emit(Damaged(source, Who.of(target), blow.harm, "weapon", None, broke, name))
            if not blow.harm or blow.harm.to_hp or blow.harm.nonlethal:
                blow.riders = planned.attack.riders
                action.landed.append(blow)


def _recorded(action: AttackAction, rolls: tuple[AttackRoll, ...]) -> Attacked:
    scene, order, attacker = action.scene, action.order, action.attacker
    return Attacked(
        attacker=scene.who(order.attacker),
        targets=tuple(map(scene.who, action.targets)),
        weapons=tuple(dict.fromkeys(attack.name for attack in order.used)),
        full=order.full,
        rolls=rolls,
        using=tuple(map(str, action.options.chosen.values())),
        aim=order.aim,
        called=order.called,
        spell=order.spell,
        repeated=order.full and scene.is_up(attacker) and attacker.attacked_round == scene.round,
        out_of_turn=order.full and attacker.position is not None and not scene.is_up(attacker),
        warded=tuple(scene.who(target) for target in order.targets if target not in action.targets),
    )
