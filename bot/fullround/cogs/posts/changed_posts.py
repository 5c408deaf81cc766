"""The posts that a command has changed, and the entries that each tells."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fullround.cogs.posts.lobby_card import lobby_card, lobby_news
from fullround.cogs.posts.post_card import fitted, post_card
from fullround.cogs.posts.turn_prompt import Prompt, turn_prompt
from fullround.core.feed import MOST_ENTRIES_IN_A_POST
from fullround.core.request import Progress
from fullround.core.session import Later, Session
from fullround.presentation.event_lines import TURN_MARK
from fullround.presentation.reply import Card, Post, Reply
from fullround.storage.history import StoredEntry, numbers_in
from fullround.storage.models import CommandRecord, Entry, Feed
from fullround_rules.model import events as ev
from fullround_rules.records import changed


class _Tail:
    """The entries from some post on. One read serves the later posts too, if it reached the end."""

    def __init__(self, session: Session) -> None:
        self._journal, self._last = session.journal, session.channel.last_entry
        self._stored: list[StoredEntry] = []

    async def since(self, number: int) -> list[StoredEntry]:
        read = self._stored
        if not (read and read[0].number <= number and read[-1].number == self._last):
            self._stored = await self._journal.since(number, 2 * MOST_ENTRIES_IN_A_POST)
        return [each for each in self._stored if each.number >= number]


async def with_posts(session: Session, outcome: Reply | Later) -> Reply | Later:
    """Call this last, inside the command's transaction. The posts are read now and drawn after the
    commit, so that other channels do not wait to write meanwhile."""
    numbers = sorted(session.stale_posts - {0})
    if session.caller.away or not numbers:
        return outcome
    feed = await session.feed()
    prompt = await turn_prompt(session) if feed.kind == "turn" and session.encounter.round else None
    tail = _Tail(session)
    drawings = [await _read(session, number, feed, prompt, tail) for number in numbers]

    async def drawn(progress: Progress) -> Reply:
        posts = [draw() for draw in drawings]
        reply = outcome if isinstance(outcome, Reply) else await outcome(progress)
        if prompt and reply.entry == feed.turn:
            reply.public = [
                _ending_in(c, prompt, session) if c.in_post else c for c in reply.public
            ]
        reply.posts = posts
        return reply

    return drawn


async def current_post(session: Session) -> Post | None:
    """That of the turn that is running."""
    feed = await session.feed()
    if not (session.encounter.round and feed.post):
        return None
    draw = await _read(session, feed.post, feed, await turn_prompt(session), _Tail(session))
    return draw()


async def _read(
    session: Session, number: int, feed: Feed, prompt: Prompt | None, tail: _Tail
) -> Callable[[], Post]:
    """What draws the post, with no more need of the database."""
    stored = await tail.since(number)
    messages = numbers_in(stored[0].messages) if stored and stored[0].number == number else ()
    lobby = None
    if number == feed.between_fights and _is_a_lobby(entries := _entries_of(number, stored)):
        lobby = await lobby_card(session, lobby_news(entries, session.audience))

    def draw() -> Post:
        entries, card = _entries_of(number, stored), lobby
        undone = not any(entry.status == "live" for entry in entries)
        if not (undone or _is_a_lobby(entries)):
            card = post_card(
                session, number, entries, feed, prompt if number == feed.post else None
            )
        current = number == feed.post and card is not None
        return Post(number, card, messages, session.channel.last_entry, current, undone)

    return draw


def _is_a_lobby(entries: Sequence[Entry]) -> bool:
    return next((e.record.feed.kind for e in entries if e.status == "live"), None) == "lobby"


def _ending_in(card: Card, prompt: Prompt, session: Session) -> Card:
    """A terminal has no posts, so the change that began the turn says who is up."""
    told = "\n".join(line for line in card.text.splitlines() if not line.startswith(TURN_MARK))
    pings = tuple(user for user in prompt.users if user != session.caller.user)
    return replace(card, text=fitted([told], prompt.text), pings=pings)


def _entries_of(number: int, stored: Sequence[StoredEntry]) -> list[Entry]:
    """What the post tells: its changes, and notes of any undone."""
    entries = []
    for entry in (each.decoded() for each in stored if each.status in ("live", "note")):
        waits, rest = _split_at_the_turn(entry)
        if entry.record.feed.post == number:
            entries.append(rest if entry.number == number else entry)
        elif entry.status == "live" and entry.record.feed.post > number:
            entries += [waits] * bool(entries and waits.record.events)
            break
    return entries


def _split_at_the_turn(entry: Entry) -> tuple[Entry, Entry]:
    """A delay or a readied action belongs to the turn that it ends, and the rest to the next."""
    events = entry.record.events
    first = events[0] if events else None
    at = int(isinstance(first, ev.Waited) and first.how in ("delayed", "readied"))
    if not (at and any(isinstance(event, ev.TurnBegan) for event in events)):
        return changed(entry, record=CommandRecord("", "")), entry
    waits, rest = (changed(entry.record, events=part) for part in (events[:at], events[at:]))
    return changed(entry, record=waits), changed(entry, record=rest)
