"""What a change's events offer: an explanation, a rider's check, a blow to describe."""

from collections.abc import Sequence
from typing import NamedTuple

from fullround.presentation import controls
from fullround.presentation.reply import Button
from fullround.presentation.systems import presenters
from fullround_rules.model import events as ev
from fullround_rules.model.events import Event, Who
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import ON_THEIR_FEET
from fullround_rules.systems.a20.state import TechniqueUsed

_EXPLAINED = (
    ev.Used,
    ev.Attacked,
    ev.Damaged,
    ev.Healed,
    ev.Checked,
    ev.ScoreChanged,
    TechniqueUsed,
)


_RIDER_MANEUVERS = ("grab", "trip")


def rider_checks(events: Sequence[ev.Event]) -> list[tuple[str, ev.Who, ev.Who]]:
    """The check that each triggered rider calls for: its kind, who rolls, and against whom."""
    found = {}
    for event in (event for event in events if isinstance(event, ev.Attacked)):
        for blow in event.blows:
            for rider in map(
                str.lower, blow.riders if event.attacker.id > 0 < blow.target.id else ()
            ):
                if kind := next((word for word in _RIDER_MANEUVERS if word in rider), None):
                    found[kind, blow.target.id] = (kind, event.attacker, blow.target)
                elif any(
                    word in rider for word in ("poison", "disease", "paraly", "stun", "fever")
                ):
                    found["fortitude", blow.target.id] = ("fortitude", blow.target, event.attacker)
    dead = [e.who.id for e in events if isinstance(e, ev.Status) and e.after.state == "dead"]
    return [check for (_, target), check in found.items() if target not in dead][:2]


class KillingBlow(NamedTuple):
    killer: Who
    fallen: Who

    @property
    def key(self) -> str:
        return f"blow {self.fallen.id} {self.killer.id}"


def killing_blow(events: Sequence[Event]) -> KillingBlow | None:
    """A player's attack or spell that put down a foe whom the table can see."""
    doers = (
        e.attacker if isinstance(e, ev.Attacked) else e.who if isinstance(e, ev.Used) else e.source
        for e in events
        if isinstance(e, ev.Attacked | ev.Used | ev.Damaged)
    )
    killer = next(doers, None)
    turn_passed = any(isinstance(event, ev.TurnBegan) for event in events)
    if turn_passed or killer is None or not killer.player or killer.unseen:
        return None
    harmed = any(isinstance(event, ev.Attacked | ev.Damaged) for event in events)
    for status in (event for event in events if isinstance(event, ev.Status)):
        fell = status.before.state in ON_THEIR_FEET and status.after.state not in ON_THEIR_FEET
        # One who is only put to sleep has had no blow.
        if (
            fell
            and (harmed or status.after.state == "dead")
            and status.who.foe
            and not status.who.unseen
        ):
            return KillingBlow(killer, status.who)
    return None


def is_result(events: Sequence[Event]) -> bool:
    """Whether someone did something that has dice or numbers behind it."""
    kinds = set(map(type, events))
    return not kinds.isdisjoint(_EXPLAINED) and kinds.isdisjoint((ev.Rested, ev.TurnBegan))


def actors_in(events: Sequence[Event]) -> list[Who]:
    """Those who attacked, cast or tried a maneuver. A save is no action."""
    found = {}
    for event in events:
        if isinstance(event, ev.Attacked):
            found[event.attacker.id] = event.attacker
        elif isinstance(event, ev.Used) or (
            isinstance(event, ev.Checked) and event.against and not event.source
        ):
            found[event.who.id] = event.who
    return list(found.values())


def hints_in(events: Sequence[Event], rules: Rules) -> dict[str, str]:
    """The house rules' small print for these events, by key."""
    texts = filter(None, (each.footer(events, rules) for each in presenters()))
    return {controls.key_of(text): text for text in texts}


def follow_up_buttons(events: Sequence[Event], entry: int) -> list[Button]:
    """For what the result leaves to be rolled or applied."""
    buttons = []
    for index, (kind, _, _) in enumerate(rider_checks(events)):
        label = "Fortitude save" if kind == "fortitude" else f"Roll {kind}"
        buttons.append(Button(label, controls.Rider(entry, index)))
    offers = [event for event in events if isinstance(event, ev.Offered)]
    if any(offer.who.id != offer.source.id for offer in offers):
        buttons.append(Button("Apply as damage", controls.ApplyDice(entry, 0)))
    if offers:
        buttons.append(Button("Apply as healing", controls.ApplyDice(entry, 1)))
    return buttons
