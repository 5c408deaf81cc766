"""Drawing each post that a command has changed, from the entries that it tells."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fullround.cogs.posts.lobby_card import lobby_card, rest_buttons
from fullround.cogs.posts.turn_prompt import Prompt, turn_prompt
from fullround.core.feed import MOST_ENTRIES_IN_A_POST
from fullround.core.replies import entry_notes
from fullround.core.session import Later, Session, then
from fullround.presentation import controls
from fullround.presentation.buttons import LOBBY
from fullround.presentation.cards import tone_of, with_portrait
from fullround.presentation.caveat_lines import CAVEAT_MARK
from fullround.presentation.event_lines import TURN_MARK, tell
from fullround.presentation.reply import MAX_CARD, Button, Card, Post, Reply
from fullround.presentation.results import actors_in, follow_up_buttons, is_result, killing_blow
from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import escape, listed, pages
from fullround.storage.history import numbers_in
from fullround.storage.models import CommandRecord, Entry, Feed
from fullround_rules.model import events as ev
from fullround_rules.records import changed

_CUT = "…and more, in /encounter log."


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
    card = None if undone else await _card(session, number, entries, feed, own)
    current = number == feed.post and card is not None
    return Post(number, card, messages, session.channel.last_entry, current, undone)


def _ending_in(card: Card, prompt: Prompt, session: Session) -> Card:
    """A terminal has no posts, so the change that began the turn says who is up."""
    told = "\n".join(line for line in card.text.splitlines() if not line.startswith(TURN_MARK))
    pings = tuple(user for user in prompt.users if user != session.caller.user)
    return replace(card, text=_fitted([told], prompt.text), pings=pings)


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


async def _card(
    session: Session, number: int, entries: list[Entry], feed: Feed, prompt: Prompt | None
) -> Card | None:
    viewer = session.audience
    live = [entry for entry in entries if entry.status == "live"]
    kind, between = live[0].record.feed.kind, number == feed.between_fights
    notes = (note for entry in live for note in entry_notes(entry, viewer.encounter.rules))
    footer = list(dict.fromkeys(notes))
    if kind == "lobby":
        return await lobby_card(session, _lobby_news(entries, viewer)) if between else None

    events = [event for entry in live for event in entry.record.events]
    told = {entry.number: tell(entry.record.events, viewer) for entry in entries}
    parts = _paragraphs(entries if kind == "turn" else live, told, viewer, is_open=bool(prompt))
    unseen_turn = all(c.unseen for c in viewer.encounter.acting)
    # An unseen foe's turn adds nothing to the message of the foe before it.
    closing = prompt.text if prompt and not (parts and unseen_turn and _ran_on(live)) else ""
    if not (parts or closing):
        return None
    if kind == "turn" and not closing and (round_number := _round_of(live[-1])):
        footer.insert(0, f"Round {round_number}")

    buttons = list(prompt.buttons) if prompt else []
    buttons += [*rest_buttons(viewer.encounter), replace(LOBBY, label="Next fight")] * between
    results = [e for e in live if told[e.number] and is_result(e.record.events)]
    if results:
        buttons = _with_result_buttons(buttons, results, number, feed)
    acts = [event for entry in results for event in entry.record.events]
    card = Card(
        _fitted(parts, closing),
        tone_of(acts) if acts else "turn" if prompt else "plain",
        " · ".join(footer),
        tuple(buttons),
    )
    if len(actors_in(events)) == 1:
        card = with_portrait(card, acts, viewer)
    return _addressed(card, prompt, session, live[0]) if prompt else card


def _lobby_news(entries: Sequence[Entry], viewer: Viewer) -> list[str]:
    """The last change that players can see, unless the lists of names already show it."""
    for record in (entry.record for entry in reversed(entries)):
        if record.note:
            return [record.note]
        if tell(record.events, viewer):
            return tell(
                [e for e in record.events if not isinstance(e, ev.Joined | ev.Left)], viewer
            )
    return []


def _ran_on(live: Sequence[Entry]) -> bool:
    return live[-1].record.feed.turn > live[0].number


def _round_of(entry: Entry) -> int:
    began = [event.round for event in entry.record.events if isinstance(event, ev.TurnBegan)]
    return began[-1] if began else entry.round


def _paragraphs(
    entries: Sequence[Entry], told: Mapping[int, list[str]], viewer: Viewer, is_open: bool
) -> list[str]:
    """A paragraph for each entry. A turn is named only if it passed with nothing done."""
    parts, idle, said = [], "", set[str]()
    last_note = next((entry for entry in reversed(entries) if entry.status == "note"), None)
    for entry in entries:
        events = entry.record.events
        if actors_in(events) or any(isinstance(event, ev.Waited) for event in events):
            idle = ""
        if turns := [event for event in events if isinstance(event, ev.TurnBegan)]:
            parts.append(idle)
            names = [escape(who.name) for who in turns[-1].acting if viewer.sees(who)]
            idle = f"{listed(names, 6)}: turn over" if names else ""
        lines = [line for line in told[entry.number] if not line.startswith(TURN_MARK)]
        # A caveat is given once in a post, and only the latest undo.
        lines = [line for line in lines if not (line.startswith(CAVEAT_MARK) and line in said)]
        said.update(lines)
        parts.append("\n".join(lines) or entry.record.note * (entry is last_note))
    return [part for part in (*parts, "" if is_open else idle) if part]


def _fitted(parts: Sequence[str], closing: str) -> str:
    """The latest news and whose turn it is matter most, so older paragraphs give way."""
    room, kept = MAX_CARD - len(closing) - len(_CUT) - 4, list(parts)
    while kept[1:] and sum(len(part) + 2 for part in kept) > room:
        del kept[0]
    told, *over = pages("\n\n".join(kept).splitlines(), room)
    cut = _CUT if over or len(kept) < len(parts) else ""
    return "\n\n".join(filter(None, (told, cut, closing)))


def _with_result_buttons(
    buttons: list[Button], results: Sequence[Entry], number: int, feed: Feed
) -> list[Button]:
    last, own = results[-1], []
    if number == feed.result:
        own += [
            Button("Fix", controls.OpenFix(last.number)),
            Button("Why?", controls.Why(last.number)),
        ]
        # An attack's riders stay on offer after the first of them has been rolled.
        offers = (follow_up_buttons(e.record.events, e.number) for e in reversed(results[-3:]))
        own += next(filter(None, offers), [])
    blows = [entry for entry in results if killing_blow(entry.record.events)]
    if blows and number in feed.blows:
        own.append(Button("Describe the blow", controls.DescribeBlow(blows[-1].number)))
    kept = [button for button in buttons if not isinstance(button.control, controls.ShowBoard)]
    return [*kept, *(replace(button, starts_row=not at) for at, button in enumerate(own))]


def _addressed(card: Card, prompt: Prompt, session: Session, first: Entry) -> Card:
    """A post notifies only when it is new, and never whoever has just passed the turn."""
    new = first.number == session.channel.top_entry == first.record.feed.turn
    pings = tuple(user for user in prompt.users if user != session.caller.user) if new else ()
    card = replace(card, notice=prompt.notice, pings=pings)
    if prompt.lead and prompt.lead.sheet.portrait and card.tone == "turn":
        return replace(card, portrait=prompt.lead.sheet.portrait, portrait_of=prompt.lead.name)
    return card
