"""One command's events, read into what they did to each creature."""

import re
from collections.abc import Iterator, Sequence
from typing import get_args

from fullround.cogs.stories.facts.model import DISABLING, Outcome, Person, Result, Wound
from fullround.cogs.stories.facts.weapons import weapon_of
from fullround_rules.model import events as ev
from fullround_rules.model.abilities.effect import effect_named
from fullround_rules.model.abilities.features import is_helpful
from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.events import DAMAGING, Blow, Harm, Who
from fullround_rules.model.state import Severity
from fullround_rules.records import changed
from fullround_rules.systems.a20.state import TechniqueReadied, TechniqueRecharged, TechniqueUsed

PLACED = (
    *(ev.Attacked, ev.Damaged, ev.Healed, ev.Wounded, ev.Checked, ev.Immune, ev.EffectBegan),
    *(ev.EffectEnded, ev.ScoreChanged),
    # These say who acted, or belong to a fall or a round. `reading.py` has them.
    *(ev.Used, ev.Fumbled, ev.Narrated, ev.Joined, ev.Left, ev.Revealed, ev.Waited, ev.Status),
    *(TechniqueUsed, TechniqueReadied, ev.Slain, ev.FightBegan, ev.RoundEnded, ev.FightEnded),
    # Bookkeeping, which no story tells.
    *(ev.TurnBegan, ev.Edited, ev.RolledInitiative, ev.Rested, ev.RulesChanged, ev.WoundClosed),
    *(ev.Waived, ev.LeftToTable, ev.Offered, ev.Regained, ev.Spent, TechniqueRecharged),
)
"""Every event must be here, so that a new one is not left out by oversight."""

_MANEUVERS = {
    **dict.fromkeys(("grapple", "grab"), "grappled"),
    **{"trip": "prone", "pin": "pinned", "disarm": "disarmed", "bull rush": "shoved"},
}
_SAME_AS = {"glitter blindness": "blinded", "spell poison": "poisoned", "stuck": "entangled"}
_HINDRANCES = (
    *DISABLING,
    *("grappled", "entangled", "prone", "disarmed", "shoved", "negative level", "burning"),
    *("poisoned", "slow", "cursed", "staggered", "exhausted", "shaken", "sickened", "weakened"),
    *("bleed", "fascinated", "fatigued", "deafened", "dazzled", "diseased"),
)
_LOSSES: dict[str, Result] = {"bleed": "bled", "dying": "bled", "exertion": "strained"}
_DOUBLES = ("mirror image", "copycat")
_NOBODY = Person(0, "")
_BLANK = Outcome(_NOBODY)


def outcomes_in(events: Sequence[ev.Event]) -> dict[int, tuple[Who, Outcome]]:
    """By id. The caller fills in each target and its health."""
    found: dict[int, tuple[Who, Outcome]] = {}
    parts = [part for event in events for part in _outcomes_of(event)]
    for who, outcome in (*parts, *_of_dispelling(events)):
        found[who.id] = who, _merged(found.get(who.id, (who, _BLANK))[1], outcome)
    return found


def _of_dispelling(events: Sequence[ev.Event]) -> Iterator[tuple[Who, Outcome]]:
    checks = [e.success for e in events if isinstance(e, ev.Checked) and e.kind == "dispel check"]
    for event in events if checks else ():
        if isinstance(event, ev.EffectEnded) and any(checks) and event.name != "paralysed":
            yield event.who, _plain("afflicted", "dispelled")
        elif isinstance(event, ev.Used) and not any(checks):
            yield from ((target, _plain("resisted")) for target in event.targets)


def _merged(first: Outcome, second: Outcome) -> Outcome:
    wounds = [wound for wound in (first.wound, second.wound) if wound]
    conditions = dict.fromkeys((*first.conditions, *second.conditions))
    harms = [outcome for outcome in (first, second) if outcome.result == "hurt"]
    return Outcome(
        _NOBODY,
        min(first.result, second.result, key=get_args(Result).index),
        weapon=second.weapon if first.weapon == _BLANK.weapon else first.weapon,
        hits=first.hits + second.hits,
        dealt=max(first.dealt, second.dealt),
        critical=max(first.critical, second.critical),
        glanced=all(o.glanced for o in harms) if harms else first.glanced or second.glanced,
        broke_guard=first.broke_guard or second.broke_guard,
        sneak=first.sneak or second.sneak,
        nonlethal=bool(harms) and all(outcome.nonlethal for outcome in harms),
        saved=first.saved or second.saved,
        wound=max(wounds, key=lambda w: get_args(Severity).index(w.severity), default=None),
        conditions=tuple(sorted(conditions, key=[*_HINDRANCES, *conditions].index)),
    )


def _plain(result: Result, *conditions: str) -> Outcome:
    return Outcome(_NOBODY, result, conditions=conditions)


def _outcomes_of(event: ev.Event) -> Iterator[tuple[Who, Outcome]]:
    match event:
        case ev.Attacked():
            for target in {blow.target.id: blow.target for blow in event.blows}.values():
                blows = [blow for blow in event.blows if blow.target.id == target.id]
                yield target, _of_blows(blows, event.spell)
        case ev.Used() | TechniqueUsed():
            yield from ((target, _BLANK) for target in event.targets)
        case ev.Damaged():
            yield event.target, _of_damage(event)
        case ev.Healed(cause="temporary"):
            yield event.target, _plain("aided")
        case ev.Healed() if event.restored:
            yield event.target, _plain("healed" if event.cause == "healing" else "regrew")
        case ev.Wounded():
            yield event.target, changed(_BLANK, wound=Wound(event.part, event.severity))
        case ev.Checked() if event.success is not None:
            yield from _of_check(event)
        case ev.EffectBegan():
            yield from _of_effect(event)
        case ev.EffectEnded(name="paralysed"):
            yield event.who, _plain("freed")
        case ev.Immune():
            yield event.who, _plain("immune")
        case ev.ScoreChanged() if event.amount > 0:
            poison = "poison" in event.cause or "venom" in event.cause
            yield event.who, _plain("afflicted", "poisoned" if poison else "weakened")
        case ev.Status():
            yield event.who, _BLANK


def _hurts(harm: Harm | None) -> bool:
    return harm is not None and harm.to_hp + harm.nonlethal > 0


def _of_blows(blows: Sequence[Blow], spell: bool) -> Outcome:
    hurting = [(blow, blow.harm) for blow in blows if blow.harm and _hurts(blow.harm)]
    landed = [blow for blow in blows if blow.outcome in DAMAGING]
    result: Result = "missed"
    if hurting:
        result = "hurt"
    elif spell and landed:
        result = "none"
    elif any(b.eroded or b.broke_guard or (b.harm and b.harm.to_threshold) for b in blows):
        result = "pressed"
    elif landed:
        result = "shrugged" if any(blow.harm and blow.harm.rolls for blow in blows) else "none"
    elif any(blow.negated_by.lower().startswith(_DOUBLES) for blow in blows):
        result = "decoyed"
    elif any(blow.outcome == "negated" for blow in blows):
        result = "foiled"
    elif any(blow.outcome == "concealed" for blow in blows):
        result = "concealed"
    chief = max(blows, key=lambda b: (b.dropped, b.harm.dealt if b.harm else 0, b.broke_guard))
    return Outcome(
        _NOBODY,
        result,
        weapon=weapon_of(chief, [blow for blow, _ in hurting]),
        hits=len(hurting),
        dealt=max((harm.dealt for _, harm in hurting), default=0),
        critical=max((b.multiplier for b, _ in hurting if b.outcome == "critical"), default=0),
        glanced={b.outcome for b in [blow for blow, _ in hurting] or landed} == {"glance"},
        broke_guard=any(blow.broke_guard for blow in blows),
        sneak=any(blow.precision for blow, _ in hurting),
        nonlethal=not any(harm.to_hp for _, harm in hurting),
    )


def _of_damage(event: ev.Damaged) -> Outcome:
    harm, saved = event.harm, bool(event.save and event.save.success)
    spared = _escape(event.save) if event.save and saved else "immune"
    result: Result = "pressed" if harm.to_threshold else spared
    if _hurts(harm):
        result = _LOSSES.get(event.cause, "hurt")
    dealt = harm.dealt if result == "hurt" else 0
    outcome = Outcome(_NOBODY, result, dealt=dealt, broke_guard=event.broke_guard, saved=saved)
    return changed(outcome, nonlethal=not harm.to_hp)


def _escape(save: ev.Checked) -> Result:
    return "dodged" if save.kind == "reflex" else "resisted"


def _of_check(check: ev.Checked) -> Iterator[tuple[Who, Outcome]]:
    if check.kind in SAVES:
        if check.success:
            yield check.who, _plain(_escape(check))
    elif check.against and check.kind == "spell resistance":
        if not check.success:
            yield check.against, _plain("immune")
    elif check.against:
        if not check.success:
            yield check.against, _plain("resisted")
        elif check.kind in _MANEUVERS:
            yield check.against, _plain("afflicted", _MANEUVERS[check.kind])
        else:
            yield check.against, _BLANK


def _of_effect(event: ev.EffectBegan) -> Iterator[tuple[Who, Outcome]]:
    name = _SAME_AS.get(event.name, event.name)
    if name == "unconscious" and re.search("sleep|slumber", event.cause):
        name = "asleep"
    if name in _HINDRANCES:
        if name in DISABLING or not event.incidental:
            yield event.who, _plain("afflicted", name)
    elif not (event.incidental or event.cause == "healing" or name == "unconscious"):
        effect = effect_named(name)
        if effect and (effect.ability.lasting.hidden or effect.ability.naming.use_as == "stance"):
            return
        if event.source and event.source.foe != event.who.foe:
            yield event.who, _plain("afflicted", name)
        elif effect and is_helpful(effect):
            yield event.who, _plain("aided")
