"""Events, read into what they did to each creature."""

from collections.abc import Iterator, Sequence

from fullround.cogs.stories.narration.arms import arm_of_blows
from fullround.cogs.stories.narration.moments import DISABLING, Outcome
from fullround_rules.model import events as ev
from fullround_rules.model.abilities.effect import effect_named
from fullround_rules.model.abilities.features import is_helpful
from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.events import DAMAGING, Blow, Harm, Who
from fullround_rules.systems.a20.state import TechniqueReadied, TechniqueRecharged, TechniqueUsed

_MANEUVERS = {
    **{
        "trip": "tripped",
        "grapple": "held",
        "grab": "held",
        "pin": "held",
        "grapple damage": "held",
    },
    **{"disarm": "disarmed", "bull rush": "shoved"},
}
_AFFLICTIONS = {
    **{name: name for name in DISABLING},
    **{name: name for name in ("shaken", "sickened", "dazzled", "fatigued", "exhausted", "prone")},
    **{name: name for name in ("entangled", "grappled", "staggered", "deafened", "fascinated")},
    **{name: name for name in ("poisoned", "diseased", "cursed", "burning")},
    **{"slow": "slowed", "bleed": "bleeding", "hold": "paralysed"},
}
_WOUNDS = {"mild": "nicked", "moderate": "wounded", "serious": "maimed", "severed": "severed"}
_LOSSES = {"bleed": "bled", "dying": "dying", "exertion": "strained", "fumble": "self_hurt"}
_NO_OUTCOME = (
    # These say who acted, or are told with the fall or the round that they belong to.
    *(ev.Used, ev.Fumbled, ev.Narrated, ev.Joined, ev.Left, ev.Revealed, ev.Waited, ev.Status),
    *(TechniqueUsed, TechniqueReadied, ev.Slain, ev.FightBegan, ev.RoundEnded, ev.FightEnded),
    # Bookkeeping.
    *(ev.TurnBegan, ev.EffectEnded, ev.Edited, ev.RolledInitiative, ev.Rested, ev.RulesChanged),
    *(ev.Waived, ev.LeftToTable, ev.Offered, TechniqueRecharged),
)
PLACED = (
    *(ev.Attacked, ev.Damaged, ev.Healed, ev.Wounded, ev.WoundClosed, ev.Checked, ev.Immune),
    *(ev.EffectBegan, ev.ScoreChanged, *_NO_OUTCOME),
)
"""Every event must be here."""


def outcomes_of(event: ev.Event) -> Iterator[Outcome]:
    match event:
        case ev.Attacked():
            for target in {blow.target.id: blow.target for blow in event.blows}.values():
                blows = [blow for blow in event.blows if blow.target.id == target.id]
                if not event.spell:
                    yield _of_blows(event, target, blows)
                elif not any(blow.outcome in DAMAGING for blow in blows):
                    broke = any(blow.broke_guard for blow in blows)
                    pressed = broke or any(blow.eroded for blow in blows)
                    yield Outcome(target, "wore" if pressed else "untouched", broke=broke)
        case ev.Damaged():
            yield _of_damage(event)
        case ev.Healed(_, target, _, restored, cause):
            if cause == "temporary":
                yield Outcome(target, "bolstered")
            elif restored or cause == "healing":
                regrown = "regenerated" if cause != "healing" else "healed"
                yield Outcome(target, regrown if restored else "tended")
        case ev.Wounded(_, target, _, part, severity):
            yield Outcome(target, _WOUNDS[severity], part)
        case ev.WoundClosed(who, part):
            yield Outcome(who, "mended", part)
        case ev.Checked():
            yield from _of_check(event)
        case ev.EffectBegan():
            yield from _of_effect(event)
        case ev.Immune(who):
            yield Outcome(who, "immune")
        case ev.ScoreChanged(who, score, amount):
            if amount:
                yield Outcome(who, "weakened" if amount > 0 else "restored", score)
            if amount > 0 and score == "constitution":
                poison = "poison" in event.cause or "venom" in event.cause
                yield Outcome(who, "sapped", "poisoned" if poison else "sapped")
        case ev.EffectEnded(who, "prone"):
            yield Outcome(who, "stood")
        case ev.EffectEnded(who, "paralysed" | "blinded"):
            yield Outcome(who, "freed", event.name)


def _hurts(harm: Harm | None) -> bool:
    return harm is not None and harm.to_hp + harm.nonlethal > 0


def _stopped_by(harm: Harm | None, *labels: str) -> bool:
    rolls = harm.rolls if harm else ()
    return any(term.label in labels for roll in rolls for term in roll.changed_by)


def _result_of(blows: Sequence[Blow], parried: bool) -> tuple[str, Sequence[Blow]]:
    """The most that came of these blows, and the ones that it came of."""
    if hurting := [blow for blow in blows if _hurts(blow.harm)]:
        outcomes = {blow.outcome for blow in hurting}
        best = next((o for o in ("critical", "hit") if o in outcomes), None)
        return best or ("strayed" if "off target" in outcomes else "glanced"), hurting
    # A miss against a standing guard and a blow that it absorbs are the same to the story.
    if any(blow.eroded or blow.broke_guard for blow in blows):
        return "wore", blows
    if landed := [blow for blow in blows if blow.outcome in DAMAGING]:
        if any(_stopped_by(b.harm, "DR", "resistance", "immunity", "incorporeal") for b in landed):
            return "shrugged", landed
        return "glanced" if all(b.outcome == "glance" for b in landed) else "touched", landed
    for outcome in ("concealed", "negated"):
        if any(blow.outcome == outcome for blow in blows):
            return outcome, blows
    return "parried" if parried or any(b.outcome == "absorbed" for b in blows) else "missed", blows


def _of_blows(event: ev.Attacked, target: Who, blows: Sequence[Blow]) -> Outcome:
    parried = any(
        d.die is not None and roll.die != 1 for roll in event.rolls for d in roll.defences
    )
    result, telling = _result_of(blows, parried)
    # Whatever did no harm is told by one weapon, which keeps the sentence short.
    if not any(_hurts(blow.harm) for blow in telling):
        chief = next((blow for blow in telling if blow.broke_guard), telling[0])
        telling = [blow for blow in telling if blow.weapon == chief.weapon]
    criticals = [blow for blow in telling if blow.outcome == "critical"]
    return Outcome(
        target,
        result,
        arm=arm_of_blows(criticals or telling),
        hits=sum(_hurts(blow.harm) for blow in blows),
        broke=any(blow.broke_guard for blow in blows),
        blunted=any(_stopped_by(blow.harm, "DR", "resistance") for blow in telling),
        grown=len(criticals) > 1 or any(blow.multiplier > 2 for blow in criticals),
        sneak=any(blow.precision and _hurts(blow.harm) for blow in blows),
        dealt=max((b.harm.dealt for b in blows if b.harm and _hurts(b.harm)), default=0),
    )


def _of_damage(event: ev.Damaged) -> Outcome:
    harm, saved = event.harm, bool(event.save and event.save.success)
    if _hurts(harm):
        result = _LOSSES.get(event.cause, "singed" if saved else "hurt")
    elif harm.to_threshold:
        result = "wore"
    else:
        result = "evaded" if saved and not _stopped_by(harm, "immunity") else "immune"
    dealt = harm.dealt if result in ("hurt", "singed") else 0
    return Outcome(event.target, result, broke=event.broke_guard, dealt=dealt)


def _of_check(check: ev.Checked) -> Iterator[Outcome]:
    if check.success is None:
        return
    if check.kind in ("stabilise", "wake"):
        if check.success and not check.who.foe:
            yield Outcome(check.who, "clung")
    elif check.kind in SAVES:
        yield Outcome(check.who, f"{check.kind}_made" if check.success else "succumbed")
    elif check.against and check.kind == "spell resistance":
        if not check.success:
            yield Outcome(check.against, "warded")
    elif check.against:
        result = _MANEUVERS.get(check.kind, "outfought") if check.success else "kept_free"
        yield Outcome(check.against, result, check.kind)


def _of_effect(event: ev.EffectBegan) -> Iterator[Outcome]:
    # A label, or an effect of the table's own, has a name that no sentence is sure to fit.
    if event.incidental or event.cause == "healing" or event.name == "unconscious":
        return
    if event.name in _AFFLICTIONS:
        yield Outcome(event.who, "afflicted", _AFFLICTIONS[event.name])
    elif event.name == "negative level":
        yield Outcome(event.who, "drained")
    elif (effect := effect_named(event.name)) and effect.ability.naming.use_as != "stance":
        yield Outcome(event.who, "aided" if is_helpful(effect) else "hindered", event.name)
