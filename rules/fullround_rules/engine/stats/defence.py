"""The AC that applies to one attack, and the defence against a maneuver."""

from typing import Literal

from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.scores import has_changes, live_score, live_size
from fullround_rules.engine.stats.situation import Situation, situation_of
from fullround_rules.engine.stats.stacking import flagged, gather, greatest, total
from fullround_rules.model.creatures.derived_totals import dex_to_ac
from fullround_rules.model.creatures.sheet import SIZE_MODIFIERS, Sheet, modifier
from fullround_rules.model.events import Term, total_of
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

Against = Literal["normal", "touch", "no armour"]
WORN = ("armour", "shield", "natural", "growth", "enhancement")
_IGNORED: dict[Against, tuple[str, ...]] = {"normal": (), "touch": WORN, "no armour": WORN[:2]}


def flat_footed(scene: Scene, target: Situation) -> bool:
    me = target.me
    unready = scene.round > 0 and me.position is not None and not me.last_turn
    alert = me.has("uncanny dodge") or me.sheet.has_feat("never flat-footed")
    return (unready and not alert) or flagged(target, "flat-footed")


def _pinned_down(target: Situation) -> bool:
    return target.me.helpless or flagged(target, "no dex")


def has_lost_dex(scene: Scene, target: Situation) -> bool:
    """Whether the target has no Dex to AC, whoever attacks it."""
    return _pinned_down(target) or flat_footed(scene, target)


def denied_dex(scene: Scene, target: Situation, attacker: Situation) -> bool:
    # Uncanny dodge is no help against a feint.
    if has_lost_dex(scene, target) or flagged(attacker, "outwits"):
        return True
    # Uncanny dodge protects against an invisible attacker, but not against `using:flat-footed`.
    aware = target.me.has("uncanny dodge") and "using flat-footed" not in attacker.facts
    surprises = scene.surprise and scene.round == 1 and flagged(attacker, "surprises")
    return not aware and (surprises or flagged(attacker, "denies dex"))


def armour_terms(
    book: Rulebook, target: Situation, against: Against, ranged: bool | None, no_dex: bool
) -> tuple[Term, ...]:
    """The terms of the target's AC. `ranged=None` skips melee-only and ranged-only modifiers."""
    if against != "touch" and target.me.has("no armour"):
        return armour_terms(book, target, "touch", ranged, no_dex) + _force_armour(target.me)
    sheet, ac = target.me.sheet, book.armour_class(target.me.sheet)
    terms = [Term("touch AC", ac.touch) if against == "touch" else Term("AC", ac.normal)]
    if against == "no armour" and sheet.armour.armour + sheet.armour.shield:
        terms.append(Term("armour ignored", -sheet.armour.armour - sheet.armour.shield))
    helpless = no_dex and target.me.helpless
    if no_dex:
        pinned_down, lost = _pinned_down(target), ac.normal - ac.flat_footed
        if pinned_down and not lost:
            # With uncanny dodge, flat-footed AC equals normal AC, but the immobile still lose Dex.
            lost = max(0, dex_to_ac(sheet)) + sheet.armour.dodge
        terms.append(Term("no Dex" if pinned_down else "flat-footed", -max(0, lost)))
    if helpless:
        terms.append(Term("helpless", -5 - min(0, dex_to_ac(sheet)) - 4 * (ranged is False)))
    if target.features.sources:
        parts = sheet.armour
        terms += gather(
            target,
            "ac",
            *(() if ranged is None else ("ranged ac",) if ranged else ("melee ac",)),
            without=(*_IGNORED[against], *(("dodge",) if no_dex else ())),
            already={
                "armour": parts.armour,
                "shield": parts.shield,
                "deflection": parts.deflection,
            },
        )
    if has_changes(target):
        terms += live_size(target).terms + _other_scores(target)
        terms += () if helpless else _dexterity(target, 0 if no_dex else sheet.armour.max_dex)
    return tuple(terms)


def material_armour(bearer: Combatant, kind: str) -> int:
    """The printed `armour` or `shield` bonus, unless it is made of force. An AC with no parts
    has at least its magic armour's plus."""
    sheet = bearer.sheet
    pluses = [m.amount for m in sheet.worn if (m.stat, m.kind) == ("ac", "enhancement")]
    worn: int = max([getattr(sheet.armour, kind), *pluses * (kind == "armour")])
    printed = changed(bearer, effects=tuple(effect for effect in bearer.effects if effect.printed))
    return worn if worn > _magical_armour(printed, kind) else 0


def _magical_armour(bearer: Combatant, kind: str) -> int:
    """The `armour` or `shield` bonus that a spell or bracers give, which is made of force."""
    sources = bearer.features.sources.get("ac", ())
    spells = (each.modifier for each in sources if "material" not in each.held.ability.tags)
    found = (m.amount for m in (*spells, *bearer.sheet.worn) if (m.stat, m.kind) == ("ac", kind))
    return max(found, default=0)


def _force_armour(bearer: Combatant) -> tuple[Term, ...]:
    amount = _magical_armour(bearer, "armour") + _magical_armour(bearer, "shield")
    return (Term("force", amount),) if amount else ()


def _other_scores(target: Situation) -> tuple[Term, ...]:
    scores = (live_score(target, name) for name in target.me.sheet.ac_scores)
    return tuple(term for s in scores for term in s.shifted(max(0, s.now) - max(0, s.printed)))


def _dexterity(target: Situation, cap: int | None) -> tuple[Term, ...]:
    dex = live_score(target, "dexterity")
    return dex.terms if cap is None else dex.shifted(min(dex.now, cap) - min(dex.printed, cap))


def current_ac(
    book: Rulebook, combatant: Combatant, against: Against = "normal", unready: bool = False
) -> int:
    """The combatant's AC, with its current effects and scores."""
    situation = situation_of(combatant, book.edition)
    return total_of(
        armour_terms(book, situation, against, None, unready or _pinned_down(situation))
    )


def miss_chance(target: Situation, attacker: Situation) -> int:
    """Miss chances do not stack: the highest applies."""
    chance = max(greatest(attacker, "target miss chance"), greatest(target, "miss chance"))
    return 0 if not chance or flagged(attacker, "ignores miss chance") else chance


def might(sheet: Sheet) -> int:
    return (sheet.bab or 0) + modifier(sheet.abilities.strength) - SIZE_MODIFIERS[sheet.size]


def maneuver_defence(scene: Scene, target: Situation) -> int:
    return current_cmd(target, flat_footed(scene, target))


def current_cmd(target: Situation, unready: bool = False) -> int:
    sheet = target.me.sheet
    trained = sheet.has_feat("defensive combat training")
    training = max(0, (sheet.hit_dice or 0) - (sheet.bab or 0)) if trained else 0
    # Touch AC holds Dexterity, dodge and deflection, and size with the opposite sign.
    cmd = sheet.cmd or sheet.touch - SIZE_MODIFIERS[sheet.size] + might(sheet) + training
    no_dex = unready or _pinned_down(target)
    without = (*WORN, *(("dodge",) if no_dex else ()))
    deflection = {"deflection": sheet.armour.deflection}
    cmd += total_of(gather(target, "ac", "melee ac", without=without, already=deflection))
    cmd += (
        total(target, "cmd") + total_of(_other_scores(target)) - total_of(live_size(target).terms)
    )
    cmd += total_of(
        live_score(target, "strength").terms + _dexterity(target, 0 if no_dex else None)
    )
    return cmd - (max(0, sheet.ac - sheet.flat_footed) if no_dex else 0)
