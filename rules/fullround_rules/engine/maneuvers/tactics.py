"""Demoralize, feint and aid another: standard actions that anyone can take."""

from collections.abc import Sequence

from fullround_rules.engine.checks.saves import mod_term, succeeds
from fullround_rules.engine.checks.skills import check_terms
from fullround_rules.engine.effects import (
    add_effect,
    is_immune_to,
    rounds_left,
    same_effect,
    use_up_bonuses,
)
from fullround_rules.engine.maneuvers.attempt import sizes_larger
from fullround_rules.engine.maneuvers.opposed import opposed_dc
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.scores import live_score, live_size, number_of
from fullround_rules.engine.stats.situation import Situation, can_see, situation_of
from fullround_rules.engine.stats.stacking import gather, total
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import condition
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.derived_totals import finesses
from fullround_rules.model.creatures.sheet import SIZE_MODIFIERS, Abilities, modifier
from fullround_rules.model.events import Caveat, Checked, Immune, Term, Who, total_of
from fullround_rules.model.state import Combatant
from fullround_rules.model.timing import ROUNDS_IN
from fullround_rules.records import changed

DEMORALIZE, FEINT, AID, AID_AC = "demoralize", "feint", "aid another", "aid ac"
TACTICS = (DEMORALIZE, FEINT, AID, AID_AC)
_AID_DC = 10


def _check_able(scene: Scene, by: Combatant, kind: str, targets: Sequence[Combatant]) -> None:
    if any(target.id == by.id for target in targets):
        raise Refusal(f"{by.name} can't be the target of their own {kind}.")
    if not by.can_attack:
        scene.limit(f"{by.name} is in no state to {kind}.")
    for target in targets:
        if target.down:
            scene.limit(f"{target.name} is {target.state}.")


def _is_mindless(target: Combatant) -> bool:
    """A sheet with no scores at all says nothing of its mind."""
    scores = target.sheet.abilities
    lacks_wits = scores.intelligence is None and scores.wisdom is not None
    return lacks_wits or (
        scores == Abilities() and target.sheet.creature_type in ("ooze", "vermin")
    )


def _assumed(by: Combatant, skill: str, target: Combatant, dc: int | None) -> tuple[Caveat, ...]:
    known = by.sheet.abilities.charisma or any(each.name == skill for each in by.sheet.skills)
    own = [] if known else [Caveat(by.id, "assumed", skill)]
    unknown = dc is None and target.sheet.abilities.wisdom is None
    return (*own, *[Caveat(target.id, "assumed", "wisdom")] * unknown)


def demoralize(
    scene: Scene, by: Combatant, targets: Sequence[Combatant], dc: int | None, mod: int
) -> None:
    """One Intimidate roll serves all the targets of a Dazzling Display."""
    _check_able(scene, by, DEMORALIZE, targets)
    if len(targets) > 1 and not by.sheet.has_feat("dazzling display"):
        scene.limit(f"{by.name} needs Dazzling Display to demoralize several at once.")
    edition, shaken = scene.book.edition, changed(condition("demoralized"), source=by.id)
    skill, die = check_terms(by, "intimidate", edition) + mod_term(mod), 0
    for target in targets:
        if _is_mindless(target) or is_immune_to(target, shaken, edition):
            scene.emit(Immune(Who.of(target), "fear"))
            continue
        if not can_see(target, by):
            scene.limit(f"{target.name} can't see {by.name}.")
        die, larger = die or scene.dice.roll(20, "check"), sizes_larger(scene, by, target)
        larger = larger if edition == "3.5" else max(-1, min(1, larger))
        terms = (*skill, *[Term("size", 4 * larger)] * bool(larger))
        needed = _nerve(scene, by, target, total_of(terms)) if dc is None else dc
        result, caveats = die + total_of(terms), _assumed(by, "intimidate", target, dc)
        _emit(scene, by, DEMORALIZE, die, terms, needed, target, caveats)
        if edition == "pf1":
            tried = changed(condition("demoralize tried"), choice=f"#{by.id}")
            add_effect(scene, target.id, tried, ROUNDS_IN["hour"])
        if result >= needed:
            rounds = 1
            if edition == "pf1":
                old = same_effect(scene[target.id], shaken)
                earlier = rounds_left(old, scene.round, scene.now) if old else None
                rounds += (result - needed) // 5 + (earlier or 0)
            add_effect(scene, target.id, shaken, rounds, source=Who.of(by))
    use_up_bonuses(scene, by.id, skill)


def _nerve(scene: Scene, by: Combatant, target: Combatant, bonus: int) -> int:
    """The DC to demoralize. In 3.5 the target rolls, and adds its bonuses against fear alone."""
    edition = scene.book.edition
    base = number_of(target, "HD", edition) + number_of(target, "WIS", edition)
    if edition == "3.5":
        brave, plain = (situation_of(target, edition, *facts) for facts in (("fear",), ()))
        courage = total(brave, "saves", "will") - total(plain, "saves", "will")
        return opposed_dc(scene, base + courage, bonus)
    tries = (e for e in target.effects if (e.id, e.choice) == ("demoralize tried", f"#{by.id}"))
    return 10 + base + 5 * sum(effect.size or 1 for effect in tries)


def feint(scene: Scene, by: Combatant, target: Combatant, dc: int | None, mod: int) -> None:
    _check_able(scene, by, FEINT, [target])
    if _is_mindless(target):
        scene.emit(Immune(Who.of(target), FEINT))
        return
    sheet, edition = target.sheet, scene.book.edition
    terms = check_terms(by, "bluff", edition) + mod_term(mod)
    if (sheet.abilities.intelligence or 10) <= 2:
        terms += (Term("animal intelligence", -8),)
    elif sheet.creature_type != "humanoid":
        terms += (Term("not humanoid", -4),)
    die, caveats = scene.dice.roll(20, "check"), _assumed(by, "bluff", target, dc)
    if dc is None:
        sense, bab = total_of(check_terms(target, "sense motive", edition)), sheet.bab or 0
        trained = any(skill.name == "sense motive" for skill in sheet.skills)
        wary = bab + number_of(target, "WIS", edition)
        if edition == "3.5":
            # The feint must exceed the target's roll, so a tie is lost.
            dc = scene.dice.roll(20, "opposed check") + sense + bab + 1
        else:
            dc = 10 + (max(wary, sense) if trained else wary)
    success = _emit(scene, by, FEINT, die, terms, dc, target, caveats)
    use_up_bonuses(scene, by.id, terms)
    if success:
        source = Who.of(by)
        opening = changed(condition("feinting"), choice=f"#{target.id}", source=by.id)
        add_effect(scene, by.id, opening, 1, source=source, through_turn=True)
        if edition == "pf1" and by.sheet.has_feat("greater feint"):
            add_effect(scene, target.id, condition("feinted"), 1, source=source)


def _emit(
    scene: Scene,
    by: Combatant,
    kind: str,
    die: int,
    terms: tuple[Term, ...],
    dc: int,
    target: Combatant,
    caveats: tuple[Caveat, ...],
) -> bool:
    """The DC comes from the target's numbers, so it is as secret as they are."""
    result, theirs = die + total_of(terms), Who.of(target)
    check = Checked(Who.of(by), kind, die, terms, result, dc, result >= dc, theirs)
    scene.emit(changed(check, source=theirs, caveats=caveats))
    return result >= dc


def aid_another(
    scene: Scene, by: Combatant, kind: str, ally: Combatant, foe: Combatant | None, mod: int
) -> None:
    """An attack roll against AC 10. With no foe named, the ally's next attack on anyone gains."""
    _check_able(scene, by, "aid", [ally])
    if ally.foe != by.foe:
        raise Refusal(
            "The target is the friend who is helped, and vs is the foe.",
            f"/check kind:{kind} target:Brakka vs:{ally.name}",
        )
    if kind == AID_AC and foe is None:
        raise Refusal(
            "Say whose attack it is against.", f"/check kind:{kind} target:{ally.name} vs:Ogre"
        )
    terms = _melee_terms(scene, by) + mod_term(mod)
    die = scene.dice.roll(20, "check")
    result = die + total_of(terms)
    success = succeeds(die, result, _AID_DC)
    scene.emit(Checked(Who.of(by), kind, die, terms, result, _AID_DC, success))
    use_up_bonuses(scene, by.id, terms)
    if not success:
        return
    if kind == AID_AC and foe:
        # Borne by the foe, so that only the first blow of its full attack meets it.
        bearer, effect = foe, changed(condition("distracted"), choice=f"#{ally.id}")
    else:
        against = f"#{foe.id}" if foe else "melee or ranged"
        bearer, effect = ally, changed(condition("aided"), choice=against)
        if foe and not foe.unseen:
            effect = changed(effect, name=f"aided against {foe.name}")
    add_effect(scene, bearer.id, changed(effect, source=by.id), 1, source=Who.of(by))


def _melee_terms(scene: Scene, by: Combatant) -> tuple[Term, ...]:
    """With its best melee weapon, or else bare-handed."""
    sheet = by.sheet
    bare = (sheet.bab or 0) + modifier(sheet.abilities.strength) + SIZE_MODIFIERS[sheet.size]
    melee = (a for routine in sheet.routines for a in routine if a.bonuses and not a.ranged)
    weapon = max(melee, key=lambda a: a.bonuses[0], default=AttackProfile("unarmed", (bare,)))
    own = Situation(by, scene.book.edition, by.features, weapon=weapon)
    score = live_score(own, "dexterity" if finesses(sheet, weapon) else "strength")
    bonuses = gather(own, "attack", "melee attack", already={"enhancement": weapon.enhancement})
    return (Term(weapon.name, weapon.bonuses[0]), *bonuses, *score.terms, *live_size(own).terms)
