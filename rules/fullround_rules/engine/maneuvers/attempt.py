"""Trips, grapples and the like: CMB against CMD, or in 3.5 an opposed check."""

import re
from typing import NamedTuple

from fullround_rules.engine.attack.dropped_weapons import in_hand, is_weaponless, melee_weapon
from fullround_rules.engine.attack.on_hit import was_attacked
from fullround_rules.engine.attack.options import AttackOptions
from fullround_rules.engine.attack.validation import unwarded
from fullround_rules.engine.checks.rerolls import roll_d20
from fullround_rules.engine.checks.saves import mod_term, succeeds
from fullround_rules.engine.effects import end_on
from fullround_rules.engine.maneuvers.opposed import assumed_legs, opposed_bonus, opposed_dc
from fullround_rules.engine.maneuvers.results import backfire, suffer_maneuver
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.caveats import KNOWN_OF_AN_ATTACK, if_assumed, open_bonuses
from fullround_rules.engine.stats.defence import (
    armour_terms,
    current_cmd,
    denied_dex,
    might,
    miss_chance,
)
from fullround_rules.engine.stats.scores import live_score, live_size
from fullround_rules.engine.stats.situation import Situation, are_grappling, situation_of
from fullround_rules.engine.stats.stacking import flagged, gather, total
from fullround_rules.model.abilities.riders import riders_left
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.derived_totals import finesses
from fullround_rules.model.creatures.sheet import SIZE_MODIFIERS, SIZES, Sheet, modifier
from fullround_rules.model.creatures.weapons import enhancement_to_hit
from fullround_rules.model.events import Caveat, Checked, Immune, LeftToTable, Term, Who, total_of
from fullround_rules.model.state import Combatant

_KEEPING_BONUS = 5
_GRAB_BONUS = 4
_BACKFIRES_BY = 10
_DISARMING = re.compile(r"(?i)\b(?:flail|nunchaku|ranseur|sai|spiked chain|whip)\b")
_MOVES_ITS_TARGET = ("trip", "bull rush", "overrun", "drag", "reposition")
_AS_A_GRAPPLE = ("grab", "pin", "grapple damage", "tie up", "swallow")


class Attempt(NamedTuple):
    success: bool
    margin: int | None = None
    """By how much the check passed its DC. None if no roll met one."""


def combat_maneuver(
    scene: Scene, by: Combatant, kind: str, target: Combatant | None, dc: int | None, mod: int
) -> None:
    """Roll any maneuver but a grapple, and apply its result. It does not erode a threshold."""
    in_35, is_free = scene.book.edition == "3.5", kind == "trip" and trips_on_a_hit(by.sheet)
    if target and in_35 and kind == "trip" and not is_free and not touches(scene, by, target):
        return
    success, margin = _attempt(scene, by, kind, target, dc, mod)
    if target is None or margin is None:
        return
    if success:
        suffer_maneuver(scene, by, kind, target, margin)
    elif margin >= 0 or is_free:
        return
    elif not in_35:
        if margin <= -_BACKFIRES_BY:
            backfire(scene, by, kind, target)
    elif _can_counter(scene, target, kind, by):
        answer = "disarm" if kind == "disarm" else "trip"
        if _roll(scene, scene[target.id], answer, scene[by.id], None, 0).success:
            backfire(scene, by, kind, target)


def _can_counter(scene: Scene, defender: Combatant, kind: str, by: Combatant) -> bool:
    """3.5 lets the defender try the same in return, which costs it nothing."""
    if not defender.can_attack:
        return False
    if kind == "disarm":
        return bool(melee_weapon(defender) and in_hand(by))
    return kind in ("trip", "overrun") and sizes_larger(scene, by, defender) <= 1


def trips_on_a_hit(sheet: Sheet) -> bool:
    """Such a trip needs no touch attack, and can't be turned on its maker."""
    attacks = (attack for routine in sheet.routines for attack in routine)
    return any("trip" in riders_left(sheet, each, each.riders) for each in attacks)


def grabbing_attacks(sheet: Sheet) -> list[AttackProfile]:
    attacks = (attack for routine in sheet.routines for attack in routine)
    return [each for each in attacks if "grab" in riders_left(sheet, each, each.riders)]


def roll_maneuver(
    scene: Scene, by: Combatant, kind: str, target: Combatant | None, dc: int | None, mod: int
) -> bool:
    return _attempt(scene, by, kind, target, dc, mod).success


def _attempt(
    scene: Scene, by: Combatant, kind: str, target: Combatant | None, dc: int | None, mod: int
) -> Attempt:
    """A maneuver is an attack, so it meets a sanctuary and ends an invisibility."""
    if not by.can_attack:
        scene.limit(f"{by.name} is in no state to attempt a maneuver.")
    if target:
        unwarded(scene, situation_of(by, scene.book.edition), [target.id])
        if kind in _MOVES_ITS_TARGET and sizes_larger(scene, target, by) > 1:
            scene.limit(f"{target.name} is too large for {by.name} to {kind}.")
    attempt = _roll(scene, by, kind, target, dc, mod)
    if target:
        was_attacked(scene, target.id, by.id)
    # Only Pathfinder's maneuver is an attack roll, which uses up true strike and guidance.
    attack_roll = scene.book.edition == "pf1"
    end_on(
        scene,
        by.id,
        "attack",
        stances=attack_roll,
        rolled=attack_roll,
        against=target.id if target else None,
    )
    return attempt


def sizes_larger(scene: Scene, one: Combatant, other: Combatant) -> int:
    sizes = (live_size(situation_of(each, scene.book.edition)).size for each in (one, other))
    first, second = map(SIZES.index, sizes)
    return first - second


def touches(scene: Scene, by: Combatant, target: Combatant) -> bool:
    """The melee touch attack that opens a 3.5 grapple or trip. It erodes no threshold."""
    unwarded(scene, situation_of(by, scene.book.edition), [target.id])
    hand = AttackProfile("touch", natural=True, touch=True)
    own = Situation(by, scene.book.edition, by.features, (target,), weapon=hand)
    theirs, strength = own.seen_by(target), live_score(own, "strength").now
    score = (
        max(strength, live_score(own, "dexterity").now) if finesses(by.sheet, hand) else strength
    )
    bonus = (by.sheet.bab or 0) + score + SIZE_MODIFIERS[live_size(own).size]
    terms = (Term("touch", bonus), *gather(own, "attack", "melee attack"))
    ac = total_of(armour_terms(scene.book, theirs, "touch", False, denied_dex(scene, theirs, own)))
    die, who, whom = scene.dice.roll(20, "touch attack"), Who.of(by), Who.of(target)
    result, caveats = die + total_of(terms), if_assumed(target, "touch")
    hit = succeeds(die, result, ac)
    scene.emit(Checked(who, "touch attack", die, terms, result, ac, hit, whom, caveats=caveats))
    if hit and (seen := _through_concealment(scene, own, theirs, "touch attack")):
        hit = bool(seen.success)
        scene.emit(seen)
    if not hit:
        was_attacked(scene, target.id, by.id)
        end_on(scene, by.id, "attack", stances=False)
    return hit


def _through_concealment(
    scene: Scene, own: Situation, theirs: Situation, role: str
) -> Checked | None:
    if not (chance := miss_chance(theirs, own)):
        return None
    die, who, whom = scene.dice.roll(100, f"{role} miss chance"), Who.of(own.me), Who.of(theirs.me)
    return Checked(who, "miss chance", die, (), die, None, die > chance, whom, sides=100)


def _hold_terms(
    scene: Scene, by: Combatant, kind: str, target: Combatant | None
) -> tuple[Term, ...]:
    """Pathfinder's bonuses for grab, and for keeping a hold from an earlier round."""
    # A printed grapple bonus already holds grab's.
    printed = any(
        m.stat == "cmb" and "grapple" in (m.vs or "").split(" or ") for m in by.sheet.situational
    )
    grabs = not printed and (kind == "grab" or grabbing_attacks(by.sheet))
    terms = (Term("grab", _GRAB_BONUS),) if grabs else ()
    if target and by.id in target.holders:
        fresh = scene.round and any((h.by, h.since) == (by.id, scene.round) for h in target.held_by)
        return terms if fresh else (*terms, Term("keeping hold", _KEEPING_BONUS))
    return terms


def _roll(
    scene: Scene, by: Combatant, kind: str, target: Combatant | None, dc: int | None, mod: int
) -> Attempt:
    edition, what = scene.book.edition, "grapple" if kind in _AS_A_GRAPPLE else kind
    features = by.features.plus(AttackOptions(by, (), edition, False).held)
    own = Situation(by, edition, features, (target,) if target else (), frozenset([what]))
    if "incorporeal" in by.sheet.subtypes or (what == "grapple" and own.is_immune(what)):
        scene.limit(f"{by.name} has no body to {what} with.")
    theirs = own.seen_by(target) if target else None
    slips = theirs and what == "grapple" and flagged(theirs, "slips free")
    if theirs and (theirs.is_immune(what, "maneuvers") or slips):
        scene.emit(Immune(Who.of(theirs.me), what))
        return Attempt(False)
    die, other = roll_d20(scene, by, "maneuver")
    if edition == "3.5":
        terms = (Term(kind, opposed_bonus(own, what)), *gather(own, "cmb"), *mod_term(mod))
        if theirs and dc is None:
            bonus = opposed_bonus(theirs, what, defending=True) + total(theirs, "cmd")
            dc = opposed_dc(scene, bonus, terms[0].amount)
        success = None if dc is None else die + total_of(terms) >= dc
    else:
        holding = _hold_terms(scene, by, kind, target) if what == "grapple" else ()
        unarmed = (Term("unarmed", -4),) if what == "disarm" and is_weaponless(by) else ()
        terms = (*maneuver_terms(own), *holding, *unarmed, *mod_term(mod))
        helpless = target is not None and dc is None and target.helpless
        if theirs and dc is None:
            dc = current_cmd(theirs, denied_dex(scene, theirs, own))
        success = None if dc is None else helpless or succeeds(die, die + total_of(terms), dc)
    against = Who.of(target) if target else None
    result = die + total_of(terms)
    margin, seen = None if dc is None else result - dc, None
    caveats = _caveats(own, theirs, margin)
    if theirs and margin is not None and edition == "3.5":
        caveats += assumed_legs(theirs, what, margin)
    elif theirs and success and not are_grappling(by, theirs.me):
        # Pathfinder's maneuver is an attack roll, which concealment can spoil.
        seen = _through_concealment(scene, own, theirs, "maneuver")
        success = seen.success if seen else success
    scene.emit(
        Checked(
            Who.of(by),
            kind,
            die,
            terms,
            result,
            dc,
            success,
            against,
            caveats=caveats,
            discarded=other,
        )
    )
    if seen:
        scene.emit(seen)
    is_new = theirs and success and edition == "pf1" and not are_grappling(by, theirs.me)
    if theirs and is_new and theirs.holds("has mirror image") and not by.has("true sight"):
        scene.emit(LeftToTable(Who.of(by), kind, "the chance that it met a mirror image"))
    return Attempt(bool(success), margin)


def _caveats(own: Situation, theirs: Situation | None, margin: int | None) -> tuple[Caveat, ...]:
    found = open_bonuses(own, ("cmb",), KNOWN_OF_AN_ATTACK, margin)
    if own.me.sheet.cmb is None and _lacks_parts(own):
        found += (Caveat(own.me.id, "assumed", "cmb"),)
    printed = (each for each in own.me.sheet.situational if each.stat == "cmb" and each.amount < 0)
    if any(own.against(each.vs or "") for each in printed):
        # A bracket below the usual CMB is more often a misprint than a penalty.
        found += (Caveat(own.me.id, "assumed", "the lower of its printed CMBs"),)
    if theirs and margin is not None:
        found += _assumed_hands(own, theirs.me, margin) if own.edition == "pf1" else ()
        found += open_bonuses(theirs, ("cmd",), KNOWN_OF_AN_ATTACK, -margin - 1)
        if theirs.me.sheet.cmd is None and _lacks_parts(theirs):
            found += (Caveat(theirs.me.id, "assumed", "cmd"),)
    return found


def _lacks_parts(own: Situation) -> bool:
    """Whether a missing CMB or CMD is only a guess. A swarm's block prints a dash for them."""
    return own.me.sheet.abilities.strength is None or "swarm" in own.me.sheet.subtypes


def _assumed_hands(own: Situation, target: Combatant, margin: int) -> tuple[Caveat, ...]:
    """What is in the hands changes a maneuver, and the bot can't tell what was used or put down."""
    by, sheet, weapon = own.me, own.me.sheet, melee_weapon(own.me)
    if "grapple" in own.facts:
        is_full = sheet.creature_type == "humanoid" and (by.wielding or sheet.armour.shield)
        matters = is_full and 0 <= margin < 4 and not are_grappling(by, target)
        return (Caveat(by.id, "assumed", "two free hands (no −4)"),) if matters else ()
    if not weapon or own.facts.isdisjoint(("trip", "disarm", "sunder")):
        return ()
    feats = ("weapon focus", "greater weapon focus")
    bonus = enhancement_to_hit(weapon) + sum(sheet.has_weapon_feat(f, weapon.name) for f in feats)
    bonus += 2 * bool("disarm" in own.facts and _DISARMING.search(weapon.name))
    return (Caveat(by.id, "assumed", f"no weapon bonus (+{bonus})"),) * (-bonus <= margin < 0)


def grapple_terms(own: Situation) -> tuple[Term, ...]:
    if own.edition == "3.5":
        return Term("grapple", opposed_bonus(own, "grapple")), *gather(own, "cmb")
    return maneuver_terms(own)


def maneuver_terms(own: Situation) -> tuple[Term, ...]:
    sheet, size = own.me.sheet, live_size(own)
    is_slight = SIZE_MODIFIERS[sheet.size] >= 2 or "incorporeal" in sheet.subtypes
    nimble = is_slight or sheet.has_feat("agile maneuvers")
    cmb = sheet.cmb
    if cmb is None:
        scores = sheet.abilities
        cmb = might(sheet) + nimble * (modifier(scores.dexterity) - modifier(scores.strength))
    return (
        Term("CMB", cmb),
        *gather(own, "attack", "melee attack", "cmb"),
        *live_score(own, "dexterity" if nimble else "strength").terms,
        *(Term(term.label, -term.amount) for term in size.terms),
    )
