"""The card for a change, with the buttons that follow from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fullround.presentation import controls
from fullround.presentation.buttons import JOIN, next_button, start_button
from fullround.presentation.event_lines import tell
from fullround.presentation.reply import Button, Card, Tone
from fullround.presentation.secrecy import Viewer
from fullround.presentation.systems import presenters
from fullround.presentation.text import code, escape, one_page, shortened
from fullround_rules.errors import Refusal
from fullround_rules.model import events as ev
from fullround_rules.model.events import Event, Who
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


def event_card(events: Sequence[ev.Event], viewer: Viewer, entry: int, footer: str) -> Card | None:
    lines = tell(events, viewer)
    if not lines:
        return None
    kinds, encounter = {type(event) for event in events}, viewer.encounter
    buttons = []
    if ev.Joined in kinds and not encounter.round:
        buttons += [JOIN, start_button(encounter)]
    elif not kinds.isdisjoint(_EXPLAINED) and kinds.isdisjoint((ev.Rested, ev.TurnBegan)):
        buttons += [Button("Why?", controls.Why(entry)), Button("Undo", controls.Undo(entry))]
    if buttons and encounter.round:
        buttons.append(next_button(encounter))
    for index, (kind, _, _) in enumerate(rider_checks(events)):
        label = "Fortitude save" if kind == "fortitude" else f"Roll {kind}"
        buttons.append(Button(label, controls.Rider(entry, index)))
    offers = [event for event in events if isinstance(event, ev.Offered)]
    if any(offer.who.id != offer.source.id for offer in offers):
        buttons.append(Button("Apply as damage", controls.ApplyDice(entry, 0)))
    if offers:
        buttons.append(Button("Apply as healing", controls.ApplyDice(entry, 1)))
    footers = [footer, *(each.footer(events, encounter.rules) for each in presenters())]
    text = one_page(lines, "…and more, in /encounter log.")
    card = Card(text, _tone(events), " · ".join(filter(None, footers)), tuple(buttons))
    return _with_portrait(card, events, viewer)


def _with_portrait(card: Card, events: Sequence[ev.Event], viewer: Viewer) -> Card:
    """Adds the portrait of whoever acts or joins."""
    for event in events:
        if isinstance(event, ev.Attacked | ev.Used | ev.Joined):
            who = event.attacker if isinstance(event, ev.Attacked) else event.who
            actor = viewer.encounter.find(who.id)
            if actor and actor.sheet.portrait and viewer.sees(who):
                return replace(card, portrait=actor.sheet.portrait, portrait_of=who.name)
            break
    return card


def _tone(events: Sequence[ev.Event]) -> Tone:
    kinds = {type(event) for event in events}
    blows = [blow for event in events if isinstance(event, ev.Attacked) for blow in event.blows]
    if ev.TurnBegan in kinds:
        return "turn"
    if any(blow.outcome == "critical" or blow.broke_guard for blow in blows):
        return "critical"
    if ev.Damaged in kinds or any(blow.outcome in ev.DAMAGING or blow.eroded for blow in blows):
        return "hit"
    return "miss" if blows else "heal" if ev.Healed in kinds else "plain"


def struck(card: Card | None, why: str) -> Card:
    lines = (card.text if card else "This no longer counts.").splitlines()
    return Card(one_page(f"~~{line}~~" for line in lines if line), "miss", why)


def refusal_card(refusal: Refusal) -> Card:
    example = f"\nTry {code(shortened(refusal.example, 600))}" if refusal.example else ""
    return Card(f"⚠️ {escape(shortened(refusal.reason, 1_200))}{example}", "warning", plain=True)
