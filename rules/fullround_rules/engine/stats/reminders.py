"""The abilities that could have changed a command's results, and that the bot did not play."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fullround_rules.model import events as ev
from fullround_rules.model.abilities.ability import Occasion
from fullround_rules.model.abilities.unplayed import Unplayed, unplayed, unplayed_effects
from fullround_rules.model.against import kinds_of_spell
from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.state import Encounter

_HOLDS = ("grapple", "grab", "pin", "grapple damage")
_UNSEEN_AT_THE_TABLE = (
    *("attacked", "damaged", "drained", "spell", "falls", "hurt turn", "failed"),
    *("suffers", "takes", "shot"),
)
_FAILED: dict[str, Occasion] = {
    "fortitude": "failed fortitude",
    "reflex": "failed reflex",
    "will": "failed will",
}

_Occasions = Iterator[tuple[ev.Who, str]]


class Reminder(NamedTuple):
    who: ev.Who
    ability: Unplayed
    secret: bool
    """The ability is a defence, whose name is as hidden as the rest of the sheet."""


def reminders(events: Sequence[ev.Event], encounter: Encounter) -> Iterator[Reminder]:
    """Worked out from the sheets as they are now, so that nothing is stored and no roll slowed."""
    arisen: dict[int, tuple[ev.Who, set[str]]] = {}
    for event in events:
        for who, occasion in _occasions(event):
            arisen.setdefault(who.id, (who, set()))[1].add(occasion)
        if isinstance(event, ev.Joined) and encounter.round:
            # A latecomer's aura is met as it arrives.
            arisen.setdefault(event.who.id, (event.who, set()))[1].add("first turn")
    used = {(event.who.id, event.name) for event in events if isinstance(event, ev.Used)}
    for combatant in (each for each in encounter.combatants if each.id in arisen):
        who, occasions = arisen[combatant.id]
        if "turn" in occasions and combatant.hp < combatant.max_hp:
            occasions.add("hurt turn")
        if "turn" in occasions and any(effect.id == "attached" for effect in combatant.effects):
            occasions.add("hold")
        running = {effect.name for effect in combatant.effects}
        for ability in (*unplayed(combatant.sheet), *unplayed_effects(combatant.effects)):
            # What a wound sets off, such as a beast's rage, has nothing to wait for once it runs.
            if (ability.state, *ability.occasions) == ("waiting", "damaged") and (
                ability.name in running
            ):
                continue
            met = occasions.intersection(ability.occasions)
            # The card of an ability's use says what it left, but not what its block lacks.
            is_lacking = ability.assumed or "charge" in met
            if met and (is_lacking or (who.id, ability.name) not in used):
                hidden = all(each.startswith(_UNSEEN_AT_THE_TABLE) for each in met)
                yield Reminder(who, ability, hidden and ability.state != "waiting")


def _occasions(event: ev.Event) -> _Occasions:
    match event:
        case ev.Attacked():
            if any(each.endswith("charge") for each in event.using):
                yield event.attacker, "charge"
            for blow in event.blows:
                yield from _of_blow(event, blow)
            for roll in event.rolls:
                hits = (blow for blow in roll.blows if blow.outcome in ev.DAMAGING)
                yield from ((event.attacker, f"hits on {roll.die} with {b.weapon}") for b in hits)
        case ev.Checked():
            yield from _of_check(event)
        case ev.Damaged():
            yield from _of_harm(event.target, event.harm)
            if event.save:
                yield from _of_check(event.save)
            if event.cause == "weapon" and event.source:
                yield event.source, "hit"
                yield event.source, f"hits with {event.weapon}"
        case ev.ScoreChanged():
            yield event.subject, "drained"
        case ev.Used(kind="spell"):
            yield event.who, "cast"
            yield from ((event.who, f"casts {word}") for word in _spell_words(event))
            yield from ((each, "spell") for each in event.targets if each.id != event.who.id)
        case ev.Used():
            yield event.who, f"uses {event.name}"
            if event.name == "lay on hands":
                yield event.who, "lay on hands"
        case ev.RolledInitiative():
            yield event.who, "initiative"
        case ev.TurnBegan():
            for who in event.acting:
                yield who, "turn"
                if event.round == 1:
                    yield who, "first turn"
        case ev.Status():
            if event.after.state in ("dying", "dead") and event.after.state != event.before.state:
                yield event.who, "falls"


def _spell_words(cast: ev.Used) -> Iterator[str]:
    yield from (*cast.name.split(), *cast.tags, *kinds_of_spell(cast.name))
    if cast.using:
        yield "with options"
    if all(each.id == cast.who.id for each in cast.targets):
        yield "on itself"


def _of_blow(attack: ev.Attacked, blow: ev.Blow) -> _Occasions:
    landed = blow.outcome in ev.DAMAGING
    armed = landed and not attack.spell
    bodily = blow.natural or "unarmed" in blow.weapon
    own: dict[Occasion, bool] = {
        "attack": True,
        "narrow hit": landed and blow.total == blow.target_number,
        "hit": armed,
        "sneak attack": blow.precision,
        "critical": armed and blow.outcome == "critical",
    }
    theirs: dict[Occasion, bool] = {
        "attacked": landed,
        "struck": landed and not blow.ranged,
        "touched": landed and bodily and not blow.ranged,
    }
    yield from ((attack.attacker, occasion) for occasion, arose in own.items() if arose)
    yield from ((blow.target, occasion) for occasion, arose in theirs.items() if arose)
    if armed and blow.ranged:
        yield blow.target, "shot"
    if armed:
        yield attack.attacker, f"hits with {blow.weapon}"
        yield blow.target, f"suffers {blow.weapon}"
    if own["critical"]:
        yield attack.attacker, f"criticals with {blow.weapon}"
    yield attack.attacker, f"attacks with {blow.weapon}"
    if blow.harm:
        yield from _of_harm(blow.target, blow.harm)
        if any(term.label == "DR" for roll in blow.harm.rolls for term in roll.changed_by):
            yield attack.attacker, f"meets DR with {blow.weapon}"


def _of_harm(target: ev.Who, harm: ev.Harm) -> _Occasions:
    yield from ((target, f"takes {roll.kind}") for roll in harm.rolls)
    if not harm.rolls or any(roll.dealt for roll in harm.rolls):
        yield target, "damaged"


def _of_check(check: ev.Checked) -> _Occasions:
    kind = "grapple" if check.kind in (*_HOLDS, "escape grapple") else check.kind
    yield check.who, f"tries {kind}"
    if check.against and check.success:
        yield check.against, f"suffers {kind}"
    if check.kind in SAVES and not check.success:
        yield check.who, "failed save"
        yield check.who, _FAILED[check.kind]
    elif check.kind in _HOLDS and check.success:
        yield check.who, "hold"
        if check.against:
            yield check.against, "touched"
