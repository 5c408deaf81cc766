"""One roll of an attack: its die, the defence, and the outcome of each blow in turn."""

from collections.abc import Callable

from fullround_rules.engine.attack.action import (
    AttackAction,
    PendingBlow,
    PlannedAttack,
    Roll,
    RollResolution,
    Threat,
)
from fullround_rules.engine.attack.blow_caveats import caveats_of
from fullround_rules.engine.attack.blows import miss
from fullround_rules.engine.attack.misfires import misfires
from fullround_rules.engine.attack.system_stages import systems_on
from fullround_rules.engine.checks.saves import succeeds
from fullround_rules.engine.stats.defence import armour_terms
from fullround_rules.engine.stats.stacking import flagged, gather, greatest
from fullround_rules.model import events
from fullround_rules.model.abilities.riders import riders_left
from fullround_rules.model.events import DAMAGING, Defence, Who, total_of

Deal = Callable[[RollResolution, PendingBlow], None]
"""Deals a blow's damage. The exact odds pass in a version that rolls no dice."""


def resolve_roll(
    action: AttackAction, roll: Roll, number: int, targets: list[int], deal: Deal
) -> events.AttackRoll:
    """Resolve one roll. The exact odds run the same stages for every way that the dice fall."""
    die, discarded = attack_die(action, roll)
    resolution = RollResolution(action, roll, number, die, die + total_of(roll.terms), targets)
    find_defences(resolution)
    take_blows(resolution, deal)
    conclude(resolution)
    return _recorded(resolution, discarded)


def attack_die(action: AttackAction, roll: Roll) -> tuple[int, int | None]:
    """The die that counts, and the one that a reroll discards."""
    if "automatic critical" in action.situation.features.flags:
        return 0, None
    dice = action.scene.dice
    die = dice.roll(20, f"{roll.role} attack")
    if not roll.keep:
        return die, None
    other = dice.roll(20, f"{roll.role} reroll")
    kept = roll.keep(die, other)
    return kept, die + other - kept


def find_defences(resolution: RollResolution) -> None:
    scene, action = resolution.scene, resolution.action
    ways = {
        planned.way: planned.situation for slot in resolution.roll.slots for planned in slot.attacks
    }
    for target in map(scene.__getitem__, resolution.targets):
        for (against, ranged, later), situation in ways.items():
            own, theirs = action.towards(situation, target)
            terms = armour_terms(scene.book, theirs, against, ranged, own.others_denied_dex)
            terms += gather(own, "target ac")
            defence = Defence(Who.of(target), terms, total_of(terms))
            for system in systems_on(scene):
                defence = system.defend(resolution, target, defence)
            resolution.defences[target.id, against, ranged, later] = defence


def take_blows(resolution: RollResolution, deal: Deal) -> None:
    targets = resolution.targets
    for system in systems_on(resolution.scene):
        system.begin(resolution)
    for index, slot in enumerate(resolution.roll.slots):
        for planned in slot.attacks:
            target = planned.target or targets[index % len(targets)]
            if (struck := _still_standing(resolution, target)) is None:
                return
            if misfires(resolution, planned, index, struck):
                return
            _take_blow(resolution, planned, index, struck, deal)


def _still_standing(resolution: RollResolution, target: int) -> int | None:
    """The blow's target. Without overkill, a dropped target is skipped for the next one named."""
    if resolution.scene.book.rules.overkill or not resolution.blows:
        return target
    targets = resolution.targets
    at = targets.index(target)
    in_turn = targets[at:] + targets[:at]
    return next((each for each in in_turn if not resolution.action.has_dropped(each)), None)


def conclude(resolution: RollResolution) -> None:
    for system in systems_on(resolution.scene):
        system.aftermath(resolution)


def _take_blow(
    resolution: RollResolution, planned: PlannedAttack, slot: int, target: int, deal: Deal
) -> None:
    systems, die, own = systems_on(resolution.scene), resolution.die, planned.situation
    adjustments = resolution.adjustments(slot) + planned.lapsed
    total, defence = resolution.total + total_of(adjustments), resolution.defence(target, planned)
    first = not resolution.blows
    blow = PendingBlow(planned, slot, first, target, total, adjustments, defence.total, die)
    if resolution.number == 1 and "first attack is sure" in own.features.flags:
        blow.sure = slot == (resolution.roll.favoured or 0)
    resolution.blows.append(blow)
    for system in systems:
        system.erode(resolution, blow)
    blow.target_number = resolution.target_number(planned)
    if die != 1 and (total >= blow.target_number or (die in (0, 20) and slot == 0)):
        blow.outcome = "hit"
    for system in systems:
        system.judge(resolution, blow)
    if blow.outcome == "hit" and blow.can_threaten:
        _threaten(resolution, blow)
    if blow.outcome == "miss":
        miss(resolution.action, blow)
        return
    _fortify(resolution, blow)
    for system in systems:
        system.filter_hit(resolution, blow)
    # Read before the miss chance, since each of Manyshot's arrows rolls its own.
    landed = blow.outcome in ("hit", "critical")
    if blow.outcome in DAMAGING:
        deal(resolution, blow)
    follows = landed and first and resolution.number == 1 and flagged(own, "second arrow")
    if follows and _still_standing(resolution, target) == target:
        _second_arrow(resolution, blow, deal)


def takes_criticals(action: AttackAction, blow: PendingBlow) -> bool:
    return not action.damage(blow.planned, blow.target).target.is_immune("critical hits")


def _threaten(resolution: RollResolution, blow: PendingBlow) -> None:
    attack, threat = blow.planned.attack, resolution.threat
    in_range = blow.slot == 0 and resolution.die >= attack.threat and attack.damage is not None
    if not (threat or in_range or not blow.die):
        return
    vital = takes_criticals(resolution.action, blow)
    bursts = (
        in_range and not threat and "critical damage" in blow.planned.situation.features.sources
    )
    if not (vital or bursts):
        return
    if not blow.die:
        blow.outcome, blow.multiplier, resolution.maimed = "critical", attack.multiplier, True
    elif threat:
        if any(planned is blow.planned for planned in threat.shared_with):
            blow.outcome, blow.multiplier = "critical", attack.multiplier
    else:
        terms = gather(blow.planned.situation, "confirm")
        bonus = blow.total - resolution.die + total_of(terms)

        sure = flagged(resolution.action.damage(blow.planned, blow.target).own, "confirms threats")

        def confirms(die: int) -> bool:
            return sure or succeeds(die, bonus + die, blow.target_number)

        def roll(role: str) -> int:
            return resolution.roll_die(20, role, lambda d: (confirms(d), d >= attack.threat))

        die = roll("confirmation")
        if luck := total_of(gather(blow.planned.situation, "reroll confirmations")):
            die = (max if luck > 0 else min)(die, roll("confirmation reroll"))
        threat = resolution.threat = Threat(blow, die, bonus + die, confirms(die), terms)
        blow.confirmed = threat.confirmed
        if threat.confirmed and vital:
            blow.outcome, blow.multiplier = "critical", attack.multiplier
            for system in systems_on(resolution.scene):
                system.confirmed(resolution, threat)


def _fortify(resolution: RollResolution, blow: PendingBlow) -> None:
    if "fortification" not in resolution.scene[blow.target].features.sources:
        return
    damage = resolution.action.damage(blow.planned, blow.target)
    chance = greatest(damage.target, "fortification")
    if chance and (
        blow.outcome == "critical" or (damage.has_precision and blow.outcome != "glance")
    ):
        role = f"{blow.role} fortification"
        if resolution.roll_die(100, role, lambda die: die <= chance) <= chance:
            blow.outcome, blow.multiplier, blow.negated_by = "hit", 1, "fortification"


def _second_arrow(resolution: RollResolution, first: PendingBlow, deal: Deal) -> None:
    arrow = PendingBlow(
        first.planned, 0, False, first.target, first.total, first.adjustments, first.defence
    )
    arrow.target_number, arrow.outcome, arrow.second_arrow = first.target_number, "hit", True
    arrow.guard_down = first.guard_down
    resolution.blows.append(arrow)
    for system in systems_on(resolution.scene):
        system.filter_hit(resolution, arrow)
    if arrow.outcome == "hit":
        deal(resolution, arrow)


def _recorded_blow(resolution: RollResolution, blow: PendingBlow, target: Who) -> events.Blow:
    action, roll = resolution.action, resolution.roll
    attack = blow.planned.attack
    damage = action.damage(blow.planned, blow.target) if blow.harm else None
    return events.Blow(
        target=target,
        weapon=attack.name,
        slot=blow.slot,
        total=blow.total,
        target_number=blow.target_number,
        outcome=blow.outcome,
        natural=attack.natural,
        ranged=attack.ranged,
        traits=attack.traits,
        adjustments=blow.adjustments,
        eroded=blow.eroded,
        broke_guard=blow.broke_guard,
        guard_down=blow.guard_down,
        multiplier=blow.multiplier,
        miss_chance=blow.miss_chance,
        miss_die=blow.miss_die,
        harm=blow.harm,
        riders=riders_left(action.attacker.sheet, attack, blow.riders)
        if blow in action.landed
        else (),
        dropped=blow.dropped,
        damage_terms=damage.terms if damage else (),
        precision=blow.precise and damage is not None and damage.has_precision,
        negated_by=blow.negated_by,
        caveats=caveats_of(action, roll, blow),
    )


def _recorded(resolution: RollResolution, discarded: int | None) -> events.AttackRoll:
    defences = tuple(dict.fromkeys(resolution.defences.values()))
    whos = {defence.target.id: defence.target for defence in defences}
    confirmation = None
    if threat := resolution.threat:
        confirmation = events.Confirmation(
            threat.die, threat.total, threat.confirmed, tuple(threat.further), threat.terms
        )
    return events.AttackRoll(
        die=resolution.die,
        terms=resolution.roll.terms,
        total=resolution.total,
        defences=defences,
        blows=tuple(
            [_recorded_blow(resolution, blow, whos[blow.target]) for blow in resolution.blows]
        ),
        discarded=discarded,
        fumble_die=resolution.fumble_die,
        confirmation=confirmation,
        automatic=not resolution.die,
    )
