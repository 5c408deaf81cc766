"""Which post tells a change. A player's turn is one post, and so is a run of the GM's turns."""

from collections.abc import Sequence

from fullround.presentation.reply import MAX_CARD
from fullround.presentation.results import actors_in, hints_in, is_result, killing_blow
from fullround.storage.models import CommandRecord, Feed, PostKind
from fullround_rules.model import events as ev
from fullround_rules.model.state import Encounter
from fullround_rules.records import changed

LOBBY_COMMAND = "lobby"
MOST_ENTRIES_IN_A_POST = 200
"""From its first to its last, counting the rolls and undone changes between them."""
_FULL = 2_400
"""Characters at which the GM's next turn begins a new post."""
_OVERFLOWING = MAX_CARD - 700
"""The rest of a card is kept for saying who is up."""
_KEPT_BLOWS = 3
_OF_THE_LOBBY = (ev.Joined, ev.Left, ev.RulesChanged, ev.Edited, ev.Revealed)


def is_the_gms_turn(encounter: Encounter) -> bool:
    return bool(encounter.round) and all(c.owner is None for c in encounter.acting)


def following(
    feed: Feed, number: int, record: CommandRecord, size: int, before: Encounter, after: Encounter
) -> Feed:
    """The feed once entry `number` has been told, in `size` characters."""
    events = record.events
    kinds = set(map(type, events))
    if ev.FightBegan in kinds:
        feed = Feed()
    feed = changed(feed, new_hints=())
    if not (size or record.command == LOBBY_COMMAND):
        return feed
    kind = _kind(feed, record, after)
    recent = feed.post and number - feed.post < MOST_ENTRIES_IN_A_POST
    if feed.kind == kind and recent and _has_room(feed, size, events, before, after):
        feed = changed(feed, size=feed.size + size)
    else:
        feed = changed(feed, post=number, kind=kind, size=size)
    if kind in ("lobby", "ending"):
        feed = changed(feed, between_fights=feed.post)
    if ev.TurnBegan in kinds:
        feed = changed(feed, turn=number, acted=())
    if ev.FightEnded in kinds:
        feed = changed(feed, result=0)
    return with_result(feed, events, after)


def with_result(feed: Feed, events: Sequence[ev.Event], after: Encounter) -> Feed:
    new = tuple(key for key in hints_in(events, after.rules) if key not in feed.hints)
    feed = changed(feed, hints=feed.hints + new, new_hints=new)
    if not is_result(events):
        return feed
    blows = (*feed.blows, feed.post) if after.round and killing_blow(events) else feed.blows
    acted = tuple(dict.fromkeys([*feed.acted, *(who.id for who in actors_in(events))]))
    blows = tuple(dict.fromkeys(blows))[-_KEPT_BLOWS:]
    return changed(feed, result=feed.post, blows=blows, acted=acted)


def _kind(feed: Feed, record: CommandRecord, after: Encounter) -> PostKind:
    events = record.events
    if after.round:
        return "turn"
    if any(isinstance(event, ev.FightEnded) for event in events):
        return "ending"
    if any(isinstance(event, ev.Rested) for event in events):
        return feed.kind if feed.kind == "lobby" else "ending"
    setting_up = any(isinstance(event, _OF_THE_LOBBY) for event in events) and not is_result(events)
    return "lobby" if setting_up or record.command == LOBBY_COMMAND else "single"


def _has_room(
    feed: Feed, size: int, events: Sequence[ev.Event], before: Encounter, after: Encounter
) -> bool:
    if feed.kind == "single":
        return False
    if not any(isinstance(event, ev.TurnBegan) for event in events):
        return feed.size + size <= _OVERFLOWING
    same_run = is_the_gms_turn(before) and is_the_gms_turn(after) and before.round == after.round
    return same_run and feed.size + size <= _FULL
