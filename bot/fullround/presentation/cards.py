"""The card for a change, or for a refusal."""

from collections.abc import Sequence
from dataclasses import replace

from fullround.presentation.reply import Card, Tone
from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import code, escape, one_page, shortened
from fullround_rules.errors import Refusal
from fullround_rules.model import events as ev


def event_card(
    events: Sequence[ev.Event], lines: Sequence[str], viewer: Viewer, footer: str
) -> Card | None:
    if not lines:
        return None
    card = Card(one_page(lines, "…and more, in /encounter log."), tone_of(events), footer)
    return with_portrait(card, events, viewer)


def with_portrait(card: Card, events: Sequence[ev.Event], viewer: Viewer) -> Card:
    """Adds the portrait of whoever acts or joins."""
    for event in events:
        if isinstance(event, ev.Attacked | ev.Used | ev.Joined):
            who = event.attacker if isinstance(event, ev.Attacked) else event.who
            actor = viewer.encounter.find(who.id)
            if actor and actor.sheet.portrait and viewer.sees(who):
                return replace(card, portrait=actor.sheet.portrait, portrait_of=who.name)
            break
    return card


def tone_of(events: Sequence[ev.Event]) -> Tone:
    kinds = {type(event) for event in events}
    blows = [blow for event in events if isinstance(event, ev.Attacked) for blow in event.blows]
    if ev.TurnBegan in kinds:
        return "turn"
    if any(blow.outcome == "critical" or blow.broke_guard for blow in blows):
        return "critical"
    if ev.Damaged in kinds or any(blow.outcome in ev.DAMAGING or blow.eroded for blow in blows):
        return "hit"
    return "miss" if blows else "heal" if ev.Healed in kinds else "plain"


def refusal_card(refusal: Refusal) -> Card:
    example = f"\nTry {code(shortened(refusal.example, 600))}" if refusal.example else ""
    return Card(f"⚠️ {escape(shortened(refusal.reason, 1_200))}{example}", "warning", plain=True)
