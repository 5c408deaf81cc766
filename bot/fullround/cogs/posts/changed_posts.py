"""The posts that a command has changed, and the entries that each tells."""

from dataclasses import replace

from fullround.cogs.posts.post_card import fitted, post_card
from fullround.cogs.posts.turn_prompt import Prompt, turn_prompt
from fullround.core.feed import MOST_ENTRIES_IN_A_POST
from fullround.core.session import Later, Session, then
from fullround.presentation.event_lines import TURN_MARK
from fullround.presentation.reply import Card, Post, Reply
from fullround.storage.history import numbers_in
from fullround.storage.models import CommandRecord, Entry, Feed
from fullround_rules.model import events as ev
from fullround_rules.records import changed


async def with_posts(session: Session, outcome: Reply | Later) -> Reply | Later:
    """Call this last, inside the command's transaction."""
    numbers = sorted(session.stale_posts - {0})
    if session.caller.away or not numbers:
        return outcome
    feed = await session.feed()
    prompt = await turn_prompt(session) if feed.kind == "turn" and session.encounter.round else None
    posts = [await _post(session, number, feed, prompt) for number in numbers]

    def add(reply: Reply) -> Reply:
        if prompt and reply.entry == feed.turn:
            reply.public = [
                _ending_in(c, prompt, session) if c.in_post else c for c in reply.public
            ]
        reply.posts = posts
        return reply

    return then(outcome, add)


async def current_post(session: Session) -> Post | None:
    """That of the turn that is running."""
    feed = await session.feed()
    if not (session.encounter.round and feed.post):
        return None
    return await _post(session, feed.post, feed, await turn_prompt(session))


async def _post(session: Session, number: int, feed: Feed, prompt: Prompt | None) -> Post:
    messages, entries = await _entries_of(session, number)
    undone = not any(entry.status == "live" for entry in entries)
    own = prompt if number == feed.post else None
    card = None if undone else await post_card(session, number, entries, feed, own)
    current = number == feed.post and card is not None
    return Post(number, card, messages, session.channel.last_entry, current, undone)


def _ending_in(card: Card, prompt: Prompt, session: Session) -> Card:
    """A terminal has no posts, so the change that began the turn says who is up."""
    told = "\n".join(line for line in card.text.splitlines() if not line.startswith(TURN_MARK))
    pings = tuple(user for user in prompt.users if user != session.caller.user)
    return replace(card, text=fitted([told], prompt.text), pings=pings)


async def _entries_of(session: Session, number: int) -> tuple[tuple[int, ...], list[Entry]]:
    """The post's messages, and what it tells: its changes, and notes of any undone."""
    stored = await session.journal.since(number, 2 * MOST_ENTRIES_IN_A_POST)
    messages = numbers_in(stored[0].messages) if stored and stored[0].number == number else ()
    entries = []
    for entry in (each.decoded() for each in stored if each.status in ("live", "note")):
        waits, rest = _split_at_the_turn(entry)
        if entry.record.feed.post == number:
            entries.append(rest if entry.number == number else entry)
        elif entry.status == "live" and entry.record.feed.post > number:
            entries += [waits] * bool(entries and waits.record.events)
            break
    return messages, entries


def _split_at_the_turn(entry: Entry) -> tuple[Entry, Entry]:
    """A delay or a readied action belongs to the turn that it ends, and the rest to the next."""
    events = entry.record.events
    first = events[0] if events else None
    at = int(isinstance(first, ev.Waited) and first.how in ("delayed", "readied"))
    if not (at and any(isinstance(event, ev.TurnBegan) for event in events)):
        return changed(entry, record=CommandRecord("", "")), entry
    waits, rest = (changed(entry.record, events=part) for part in (events[:at], events[at:]))
    return changed(entry, record=waits), changed(entry, record=rest)
