"""A spell's or ability's touch attack, rolled by the ordinary attack procedure."""

from dataclasses import replace
from functools import partial

from fullround_rules.engine.abilities.context import Erosion, Use
from fullround_rules.engine.attack.action import PendingBlow, RollResolution
from fullround_rules.engine.attack.blows import reaches
from fullround_rules.engine.attack.options import Option
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.planning import CORE_ITERATIVES, attacks_by_bab
from fullround_rules.engine.attack.procedure import attack
from fullround_rules.engine.casting.lasting_spells import running_label
from fullround_rules.engine.stats.scores import number_of
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.stacking import gather, printed_total
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.specials.strikes import printed_bonus
from fullround_rules.model.abilities.steps import Attack, DealDamage, SavingThrow, all_steps
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.sheet import SIZE_MODIFIERS, Sheet, modifier
from fullround_rules.model.creatures.weapons import weapon_named
from fullround_rules.model.events import Attacked, LeftToTable, Who
from fullround_rules.records import changed


def _profile(sheet: Sheet, name: str, step: Attack, extra: int) -> AttackProfile:
    ranged = step.attack == "ranged"
    strength, dex = modifier(sheet.abilities.strength), modifier(sheet.abilities.dexterity)
    nimble = sheet.has_feat("weapon finesse") or "incorporeal" in sheet.subtypes
    score = dex if ranged else max(strength, dex) if nimble else strength
    focus = sheet.has_weapon_feat("weapon focus", step.weapon or ("ray" if ranged else "touch"))
    bonus = (sheet.bab or 0) + score + SIZE_MODIFIERS[sheet.size] + focus + extra
    own = (a for routine in sheet.routines for a in routine if a.bonuses)
    bonus = next((a.bonuses[0] for a in own if step.weapon and step.weapon in a.name), bonus)
    printed = (printed_bonus(each) for each in sheet.specials if each.name == name == "web")
    bonus = next((each + extra for each in printed if each is not None), bonus)
    # Natural, so that a fumble has nothing to drop.
    return AttackProfile(
        name, (bonus,), "0", deals="untyped", natural=True, ranged=ranged, touch=step.touch
    )


def _spiritual(use: Use, ability: Ability, target: int) -> list[AttackProfile]:
    """The spell's blows. A weapon has several only against the target that it last attacked."""
    caster, edition = use.scene[use.actor or 0], use.scene.book.edition
    bab, label = caster.sheet.bab or 0, running_label(caster, ability)
    is_full = use.values.get("full_attack") or (label and label.aimed_at == target)
    blows = min(CORE_ITERATIVES, attacks_by_bab(bab)) if is_full else 1
    bonus, form = bab + number_of(caster, "WIS", edition), weapon_named(str(use.values["choice"]))
    blow = AttackProfile(use.name, (), "0", 1, form.threat, form.multiplier, "force", natural=True)
    return [changed(blow, bonuses=(bonus - 5 * step,)) for step in range(blows)]


def _deals_damage(step: Attack) -> bool:
    steps = all_steps(step.hit)
    return any(isinstance(each, DealDamage | SavingThrow) and each.damage for each in steps)


def touch(
    use: Use, ability: Ability, step: Attack, target: int, using: tuple[Option, ...], mod: int
) -> tuple[list[Use], bool]:
    """Roll the attacks. Returns a copy of `use` for each hit, and whether nothing was touched.

    A mirror image that is destroyed has been touched.
    """
    scene, caster = use.scene, use.scene[use.actor or 0]
    hits: list[Use] = []
    shots_that_hit: list[int] = []
    undecided: set[str] = set()

    def land(shot: int, resolution: RollResolution, blow: PendingBlow) -> None:
        if reaches(resolution.action, blow):
            extras = resolution.action.damage(blow.planned, target).extras
            # Sneak attack applies to only one ray of a volley.
            sneaks = step.sneaks and not (
                hits or blow.negated_by or use.values["place"] or detached
            )
            precision = tuple(e.dice for e in extras if e.kind == "precision" and sneaks)
            damage = resolution.action.damage(blow.planned, target)
            own = replace(damage.own, facts=damage.own.facts | (use.tags & {"spell"}))
            if step.weapon or step.attack == "ranged":
                # Bombs, flasks and rays are weapons, so a smite or Point-Blank Shot adds to them.
                terms = gather(own, "ranged damage", "damage") if use.spell else damage.terms
                precision += tuple(str(term.amount * blow.multiplier) for term in terms)
            elif _deals_damage(step) and not detached:
                undecided.update(term.label for term in gather(own, "damage"))
            facts = use.facts | {"critical"} if blow.multiplier > 1 else use.facts
            shots_that_hit.append(shot)
            hits.append(
                replace(
                    use,
                    multiplier=blow.multiplier,
                    precision=precision,
                    facts=facts,
                    on_harm=blow.on_harm,
                    rolled={},
                    delivered=True,
                )
            )

    detached = step.attack == "spiritual"
    shots = int(use.values["shots"]) if ability.aim.shots else step.times
    extra = int(use.text(step.bonus, scene[target])) + printed_total(
        situation_of(caster, scene.book.edition),
        "attack",
        "ranged attack" if step.attack == "ranged" else "melee attack",
    )
    weapons = (
        _spiritual(use, ability, target)
        if detached
        else [_profile(caster.sheet, use.name, step, extra)] * shots
    )
    at = len(scene.events)
    for shot, weapon in enumerate(weapons):
        order = AttackOrder(caster.id, (target,), (weapon,), False, mod, using=using, spell=True)
        attack(scene, changed(order, detached=detached), partial(land, shot))
    first, *others = (event for event in scene.events[at:] if isinstance(event, Attacked))
    whole = changed(first, rolls=tuple(roll for each in (first, *others) for roll in each.rolls))
    scene.events[at:] = [whole, *(e for e in scene.events[at:] if not isinstance(e, Attacked))]
    if undecided:
        what = f"any change to a touch's damage from {', '.join(sorted(undecided))}"
        scene.emit(LeftToTable(Who.of(caster), use.name, what))
    worn = [Erosion(blow.eroded) for blow in whole.blows]
    landed = [replace(hit, worn=worn[n:]) for n, hit in zip(shots_that_hit, hits, strict=True)]
    return landed, not (hits or any(blow.negated_by for blow in whole.blows))
