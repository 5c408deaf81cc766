"""A post's card, drawn afresh from the entries that it tells."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fullround.cogs.posts.lobby_card import rest_buttons
from fullround.cogs.posts.turn_prompt import Prompt
from fullround.core.replies import entry_notes
from fullround.core.session import Session
from fullround.presentation import controls
from fullround.presentation.buttons import LOBBY
from fullround.presentation.cards import tone_of, with_portrait
from fullround.presentation.caveat_lines import CAVEAT_MARK
from fullround.presentation.event_lines import TURN_MARK
from fullround.presentation.reply import MAX_CARD, Button, Card
from fullround.presentation.results import actors_in, follow_up_buttons, is_result, killing_blow
from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import escape, listed, pages
from fullround.storage.models import Entry, Feed
from fullround_rules.model import events as ev

_CUT = "…and more, in /encounter log."


def post_card(
    session: Session, number: int, entries: list[Entry], feed: Feed, prompt: Prompt | None
) -> Card | None:
    viewer = session.audience
    live = [entry for entry in entries if entry.status == "live"]
    kind, between = live[0].record.feed.kind, number == feed.between_fights
    notes = (note for entry in live for note in entry_notes(entry, viewer.encounter.rules))
    footer = list(dict.fromkeys(notes))

    events = [event for entry in live for event in entry.record.events]
    told = {entry.number: session.told(entry.record.events) for entry in entries}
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
        fitted(parts, closing),
        tone_of(acts) if acts else "turn" if prompt else "plain",
        " · ".join(footer),
        tuple(buttons),
    )
    if len(actors_in(events)) == 1:
        card = with_portrait(card, acts, viewer)
    return _addressed(card, prompt, session, live[0]) if prompt else card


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


def fitted(parts: Sequence[str], closing: str) -> str:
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
