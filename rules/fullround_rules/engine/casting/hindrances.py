"""What stops a spell as it is cast: conditions, lost concentration and chances of failure."""

from collections.abc import Iterator
from typing import NamedTuple

from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.checks.skills import check_terms
from fullround_rules.engine.maneuvers.attempt import grapple_terms
from fullround_rules.engine.maneuvers.holds import (
    SWALLOWED,
    grapplers_of,
    is_grappled,
    swallowers_of,
)
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.scores import loss_of, number_of, score_of
from fullround_rules.engine.stats.situation import Situation, situation_of
from fullround_rules.engine.stats.stacking import applying
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.creatures.casting_score import casting_score
from fullround_rules.model.creatures.printed_abilities import KnownSpell
from fullround_rules.model.events import (
    CONCENTRATION,
    SPELL_FAILURE,
    Caveat,
    Checked,
    Who,
    total_of,
)
from fullround_rules.model.modifier import Flag, Stat
from fullround_rules.model.spell_demands import Demands, demands_of
from fullround_rules.model.state import Combatant
from fullround_rules.model.timing import TurnTime

_HIGHEST_LEVEL = 9


class _Distraction(NamedTuple):
    cause: str
    dc: int
    source: Who | None = None
    """Whose number the DC would give away."""
    assumed: tuple[str, ...] = ()


def spell_demands(caster: Combatant, power: Power, metamagic: tuple[str, ...] = ()) -> Demands:
    own = [s for s in caster.sheet.spells if " ".join((*s.metamagic, s.name)) == power.name]
    # A creature can have one name both as a spell and as a spell-like ability.
    innate = power.pool.endswith("innate")
    own.sort(key=lambda spell: spell.spell_like != innate)
    return demands_of(own[0] if own else KnownSpell(power.ability.id), metamagic)


def check_can_cast(scene: Scene, caster: Combatant, name: str, demands: Demands) -> None:
    needs: dict[Flag, bool] = {
        "no casting": True,
        "no speech": demands.speech,
        "no gestures": demands.gestures,
        "no materials": demands.materials,
    }
    own = situation_of(caster, scene.book.edition)
    found = (source for flag, needed in needs.items() if needed for source in applying(own, flag))
    for cause in dict.fromkeys(source.held.effect.name for source in found):
        scene.limit(f"{caster.name} can't cast {name}: {cause}.")


def check_form(scene: Scene, user: Combatant, power: Power) -> None:
    """Gear that has melded can't be used, and the summoned can neither summon nor teleport."""
    if power.kind == "item":
        for source in applying(situation_of(user, scene.book.edition), "no gear"):
            scene.limit(f"{user.name} can't use {power.name}: {source.held.effect.name}.")
    travels = power.name.startswith("summon") or "teleportation" in power.ability.tags
    if travels and any(effect.id == "summoned" for effect in user.effects):
        scene.limit(f"{user.name} can't use {power.name}: summoned.")


def check_score(scene: Scene, caster: Combatant, power: Power, demands: Demands) -> None:
    """A score that has been lowered below 10 + a spell's level is too low to cast it."""
    if demands.level is None or power.pool.endswith("innate"):
        return
    edition = scene.book.edition
    name = casting_score(caster.sheet, power.pool, edition)
    printed, now = getattr(caster.sheet.abilities, name), score_of(caster, name, edition).value
    if printed is None or now is None:
        return
    # In Pathfinder, damage leaves the score itself as it was.
    now += loss_of(caster, name).damage if edition == "pf1" else 0
    if now < min(printed, 10 + demands.level):
        scene.limit(f"{caster.name} can't cast {power.name}: {name} is too low.")


def check_can_attack(scene: Scene, caster: Combatant, name: str) -> None:
    """Whoever may cast but not attack, as when calmed, casts nothing harmful. The pinned may."""
    if not caster.has("no spells"):
        for source in applying(situation_of(caster, scene.book.edition), "no attacks"):
            if not source.held.effect.is_hold:
                scene.limit(f"{caster.name} can't attack with {name}: {source.held.effect.name}.")


def keeps_spell(
    scene: Scene, caster: Combatant, demands: Demands, defensively: bool, injured: int, *using: str
) -> bool:
    """Roll each concentration check that is due, and then the chance of a miscast word."""
    edition, level = scene.book.edition, demands.level
    if level is None:
        level = min(_HIGHEST_LEVEL, (number_of(caster, "CL", edition) + 1) // 2)
    for each in _distractions(scene, caster, level, defensively, injured):
        facts = ["casting under pressure"] * (each.cause in ("grappled", "casting defensively"))
        terms = check_terms(caster, "concentration", edition, *facts, *using)
        die = scene.dice.roll(20, "concentration")
        result = die + total_of(terms)
        assumed = (*each.assumed, *["the spell's level"] * (demands.level is None))
        scene.emit(
            Checked(
                Who.of(caster),
                CONCENTRATION,
                die,
                terms,
                result,
                each.dc,
                result >= each.dc,
                source=each.source,
                cause=each.cause,
                caveats=tuple(Caveat(caster.id, "assumed", what) for what in assumed),
            )
        )
        if result < each.dc:
            return False
    own = situation_of(caster, edition)
    return not (demands.speech and spoils(scene, caster, own, "spoken spell failure"))


def _distractions(
    scene: Scene, caster: Combatant, level: int, defensively: bool, injured: int
) -> Iterator[_Distraction]:
    edition = scene.book.edition
    if is_grappled(caster) or any(effect.id == SWALLOWED for effect in caster.effects):
        yield (
            _Distraction("grappled", 20 + level)
            if edition == "3.5"
            else _held(scene, caster, level)
        )
    if any(effect.name == "entangled" for effect in caster.active_effects):
        yield _Distraction("entangled", 15 + level)
    if defensively:
        yield _Distraction("casting defensively", 15 + level * (2 if edition == "pf1" else 1))
    if injured:
        yield _Distraction("injured while casting", 10 + injured + level)
    for effect in caster.active_effects:
        if effect.dealt and _acts_again(scene, caster, effect):
            yield _Distraction(effect.name, 10 + effect.dealt // 2 + level)


def _acts_again(scene: Scene, bearer: Combatant, effect: Effect) -> bool:
    """Whether the effect lasts into its bearer's next turn. If not, its damage is over."""
    if effect.ends is None or bearer.position is None:
        return True
    return effect.ends.order > TurnTime(bearer.last_turn + 1, bearer.position).order


def _held(scene: Scene, caster: Combatant, level: int) -> _Distraction:
    """The hardest hold counts. A web or a tentacle has its DC to escape in place of 10 + CMB."""
    found = []
    present = scene.in_order()
    for other in (*grapplers_of(caster, present), *swallowers_of(caster, present)):
        theirs = Situation(other, "pf1", other.features, (caster,), frozenset(["grapple"]))
        dc = 10 + total_of(grapple_terms(theirs)) + level
        found.append(_Distraction("grappled", dc, Who.of(other)))
    for effect in caster.active_effects:
        if effect.escape is not None and effect.name == "grappled":
            maker = scene.combatants.get(effect.source or 0)
            found.append(
                _Distraction("grappled", effect.escape + level, Who.of(maker) if maker else None)
            )
    unknown = _Distraction("grappled", 10 + level, assumed=("a grappler's CMB of +0",))
    return max(found, key=lambda each: each.dc, default=unknown)


def spoils(scene: Scene, caster: Combatant, bearer: Situation, stat: Stat) -> bool:
    """Roll the worst of the bearer's chances that the caster's spell fails."""
    worst = max(applying(bearer, stat), key=lambda source: source.modifier.amount, default=None)
    if worst is None:
        return False
    die, chance = scene.dice.roll(100, stat), worst.modifier.amount
    who, cause = Who.of(caster), worst.held.effect.name
    scene.emit(Checked(who, SPELL_FAILURE, die, (), die, chance + 1, die > chance, cause=cause))
    return die <= chance
