"""Expands a routine into separate attacks, each with its labelled bonuses."""

from dataclasses import replace

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import flat_part, weapon_dice
from fullround_rules.engine.abilities.buffed_weapon import for_like_weapon
from fullround_rules.engine.attack.action import AttackAction, PlannedAttack, Roll
from fullround_rules.engine.attack.weapon_damage import HitDamage
from fullround_rules.engine.stats.defence import Against
from fullround_rules.engine.stats.scores import has_changes, live_score, live_size
from fullround_rules.engine.stats.situation import Hand, Situation
from fullround_rules.engine.stats.stacking import flagged, gather, total
from fullround_rules.model.abilities.innate import held_as_firearm, held_riders, weapon_qualities
from fullround_rules.model.abilities.specials.played import (
    played_specials,
)
from fullround_rules.model.abilities.specials.strikes import charged
from fullround_rules.model.creatures.attack import AttackProfile, Routine
from fullround_rules.model.creatures.derived_totals import finesses
from fullround_rules.model.creatures.printed_strength import bow_rating, holds_half_strength
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.creatures.weapons import (
    enhancement_to_hit,
    is_secondary_kind,
    weapon_named,
)
from fullround_rules.model.events import Term
from fullround_rules.model.modifier import Stat
from fullround_rules.readers.attack_line import parse_attacks
from fullround_rules.records import changed

CORE_ITERATIVES = 4
OVERBOWED = "bow's Strength rating"
MAX_EXTRA_ATTACKS = 10


def attacks_by_bab(bab: int) -> int:
    return min(6, 1 + max(0, bab - 1) // 5)


def hands(routine: Routine) -> list[Hand]:
    """Each attack's hand. Natural attacks are secondary beside a weapon or at a lower bonus."""
    natural = [attack.bonuses[0] for attack in routine if attack.natural and attack.bonuses]
    armed = any(attack.bonuses and not attack.natural for attack in routine)
    found: list[Hand] = []
    for attack in routine:
        if not attack.bonuses:
            found.append("primary")
        elif not attack.natural:
            found.append("off" if "main" in found else "main")
        else:
            gap = max(natural) - attack.bonuses[0]
            lesser = gap >= 2 or (gap > 0 and is_secondary_kind(attack.name))
            found.append("secondary" if armed or lesser else "primary")
    return found


def _hands_on(sheet: Sheet, routine: Routine) -> list[Hand]:
    """A secondary attack is still one when it is made alone, or is all that a horse has."""
    if len(routine) == 1 and routine[0].natural:
        lines = (line for line in sheet.routines if routine[0] in line)
        if {hands(line)[line.index(routine[0])] for line in lines} == {"secondary"}:
            return ["secondary"]
    if all(holds_half_strength(sheet, attack) for attack in routine):
        return ["secondary"] * len(routine)
    return hands(routine)


def iteratives(sheet: Sheet, attack: AttackProfile, hand: Hand) -> tuple[int, ...]:
    """The attack's bonuses. Printed ones are kept; a single typed one gains iteratives."""
    wielded = not attack.natural and attack.deals in ("", "nonlethal") and attack.count == 1
    if attack.origin == "printed" or len(attack.bonuses) != 1 or not wielded:
        return attack.bonuses
    if hand == "main":
        number = min(CORE_ITERATIVES, attacks_by_bab(sheet.bab or 0))
    elif sheet.has_feat("greater two-weapon fighting"):
        number = 3
    else:
        number = 2 if sheet.has_feat("improved two-weapon fighting") else 1
    return tuple(attack.bonuses[0] - 5 * step for step in range(number))


def made_singly(attack: AttackProfile) -> AttackProfile:
    """The attack as 3.5's Attack line prints it."""
    if not (attack.bonuses and (attack.single_attack or attack.single_damage)):
        return attack
    damage = attack.damage
    if damage and attack.single_damage:
        flat = flat_part(parse(damage)) + attack.single_damage
        damage = weapon_dice(parse(damage)).text + f"{flat:+}" * bool(flat)
    bonus = attack.bonuses[0] + attack.single_attack
    return changed(attack, bonuses=(bonus,), damage=damage, single_attack=0, single_damage=0)


def _with_raised_bab(own: Situation, bonuses: tuple[int, ...]) -> tuple[int, ...]:
    """The main hand's further attacks from a BAB that a spell has raised."""
    if own.hand != "main" or not (raised := total(own, "bab")):
        return bonuses
    bab = own.me.sheet.bab or 0
    gained = min(CORE_ITERATIVES, attacks_by_bab(bab + raised)) - attacks_by_bab(bab)
    return (*bonuses, *(bonuses[-1] - 5 * step for step in range(1, gained + 1)))


def wielding(own: Situation, attack: AttackProfile, hand: Hand) -> Situation:
    features = own.features.plus(
        weapon_qualities(attack.name) + held_riders(attack.riders) + held_as_firearm(attack)
    )
    facts = own.facts
    # Being incorporeal lets a creature hit incorporeal foes, but only ghost touch allows criticals.
    reaching = features.sources.get("strikes incorporeal")
    if reaching and any(source.held.ability.kind != "trait" for source in reaching):
        facts |= {"ghost touch"}
    held = Situation(own.me, own.edition, features, own.others, facts, attack, hand)
    if flagged(held, "plain critical"):
        held.weapon = changed(attack, threat=20, multiplier=2)
    elif flagged(held, "keen"):
        # A range that is printed as doubled is not doubled again.
        doubled = 2 * weapon_named(attack.name).threat - 21
        held.weapon = changed(attack, threat=min(attack.threat, doubled))
    return held


def planned_attacks(action: AttackAction) -> list[PlannedAttack]:
    """In printed order: all of one weapon's attacks, then the next."""
    order, attacker = action.order, action.attacker
    found: list[PlannedAttack] = []
    names, options = list[str](), action.options.held
    for attack, hand in zip(order.routine, _hands_on(attacker.sheet, order.routine), strict=True):
        if not attack.bonuses:
            continue
        for copy in range(attack.count):
            held: Hand = "off" if copy and hand == "main" else hand
            its = for_like_weapon(action.situation, attack, names.count(attack.name), options)
            names.append(attack.name)
            own = wielding(its, attack, held)
            to_hit, against = _to_hit(own, attack) + _overbowed(own, attack), _against(own, attack)
            to_hit += action.terms
            damage: dict[int, HitDamage] = {}
            for bonus in _with_raised_bab(own, iteratives(attacker.sheet, attack, held)):
                terms, number = (Term(attack.name, bonus), *to_hit), len(found) + 1
                found.append(
                    PlannedAttack(number, own.weapon or attack, own, terms, against, damage=damage)
                )
    if not found:
        return found
    if takes_each_target(action):
        first = found[0].situation
        most = len(action.targets) if flagged(first, "each target") else 1 + cleaves(first)
        targets = enumerate(action.targets[:most], 1)
        return [replace(found[0], number=number, target=target) for number, target in targets]
    if not order.full:
        return found[: min(order.routine[0].count, order.routine[0].single_count)]
    best = next((each for each in found if each.hand in ("main", "primary")), found[0])
    after, extra = found.index(best) + 1, total(best.situation, "extra attack")
    if extra < 0 and best.situation.holds("printed extra attack"):
        # The line was printed with a haste that has ended.
        del found[after]
    found[after:after] = [
        replace(best, number=len(found) + n + 1, extra=True)
        for n in range(min(MAX_EXTRA_ATTACKS, extra))
    ]
    for name, made in action.abilities.items():
        beyond = [each for each in found if each.attack.name == name][made.most :]
        found = [each for each in found if not any(each is other for other in beyond)]
    return found


def _overbowed(own: Situation, attack: AttackProfile) -> tuple[Term, ...]:
    """The penalty for less Strength than a composite bow's rating, as it comes or goes."""
    if not (attack.ranged and has_changes(own)):
        return ()
    if (rating := bow_rating(own.me.sheet, attack)) is None:
        return ()
    strength = live_score(own, "strength")
    change = 2 * ((strength.printed < rating) - (strength.now < rating))
    return (Term(OVERBOWED, change),) if change else ()


def cleaves(own: Situation) -> int:
    """How many more targets a hit may carry on to."""
    return total(own, "extra targets")


def takes_each_target(action: AttackAction) -> bool:
    """Whether the action is one attack at the best bonus on each target, as with Cleave."""
    own = action.situation
    return flagged(own, "each target") or (not action.order.full and cleaves(own) > 0)


def aimed_at(action: AttackAction, roll: Roll, target: int) -> Roll:
    """The roll with the bonuses that apply against one of the action's several targets."""
    planned = roll.slots[0].attacks[0]
    alone = replace(planned.situation, others=(action.scene[target],))
    shared, own = _to_hit(planned.situation, planned.attack), _to_hit(alone, planned.attack)
    if own == shared:
        return roll
    kept = (term for term in roll.terms if term in own or term not in shared)
    return replace(roll, terms=(*kept, *(term for term in own if term not in shared)))


def without_spent_effects(action: AttackAction, rolls: list[Roll]) -> None:
    """Replan every blow but the first without the effects that end on an attack."""
    attacker = action.attacker
    lasting = tuple(
        e
        for e in attacker.effects
        if "attack" not in e.ability.lasting.ends_on or e.ability.naming.use_as == "stance"
    )
    if len(lasting) == len(attacker.effects):
        return
    after = changed(attacker, effects=lasting)
    own = replace(action.situation, me=after, features=after.features.plus(action.options.held))
    places = [
        (roll, slot, n) for roll in rolls for slot in roll.slots for n in range(len(slot.attacks))
    ]
    for roll, slot, index in places[1:]:
        planned = slot.attacks[index]
        situation = wielding(own, planned.attack, planned.hand)
        then, now = _to_hit(planned.situation, planned.attack), _to_hit(situation, planned.attack)
        lost, gained = [t for t in then if t not in now], [t for t in now if t not in then]
        lapsed: tuple[Term, ...] = ()
        if roll is rolls[0]:
            lapsed = (*(Term(f"{t.label} ended", -t.amount) for t in lost), *gained)
        else:
            roll.terms = (*(t for t in roll.terms if t not in lost), *gained)
        slot.attacks[index] = replace(
            planned, situation=situation, damage={}, later=True, lapsed=lapsed
        )


def _against(own: Situation, attack: AttackProfile) -> Against:
    # A firearm is printed as a touch attack for its first range increment.
    if (attack.touch and not own.holds("firearm")) or flagged(own, "touch ac"):
        return "touch"
    return "no armour" if flagged(own, "ignores armour") else "normal"


def _to_hit(own: Situation, attack: AttackProfile) -> tuple[Term, ...]:
    terms: tuple[Term, ...] = ()
    if own.features.sources:
        stats: list[Stat] = ["attack", "ranged attack" if attack.ranged else "melee attack"]
        if "tail" in attack.name:
            stats.append("tail attack")
        terms = gather(own, *stats, already={"enhancement": enhancement_to_hit(attack)})
    return terms + _scores(own, attack) + live_size(own).terms if has_changes(own) else terms


def _scores(own: Situation, attack: AttackProfile) -> tuple[Term, ...]:
    sheet, strength, dex = own.me.sheet, live_score(own, "strength"), live_score(own, "dexterity")
    if attack.ranged or "incorporeal" in sheet.subtypes:
        return dex.terms
    if not finesses(sheet, attack):
        return strength.terms
    change = max(strength.now, dex.now) - max(strength.printed, dex.printed)
    moved = dex if dex.label and (dex.now >= strength.now or not strength.label) else strength
    return moved.shifted(change)


def charging_routine(sheet: Sheet, routine: Routine, full: bool) -> Routine:
    """The routine for a charge: powerful charge replaces its attack, and pounce adds any rake."""
    specials = {played.ability.id: played.special for played in played_specials(sheet)}
    if charge := specials.get("powerful charge"):
        routine = tuple(charged(attack, charge, sheet) for attack in routine)
    rake = specials.get("rake")
    if full and "pounce" in specials and rake and rake.attacks:
        routine += tuple(changed(a, name="rake") for a in parse_attacks(rake.attacks)[0])
    return routine
