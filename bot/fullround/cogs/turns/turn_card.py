"""The card that begins a turn. The whole channel reads it, so it holds none of a foe's secrets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fullround.cogs.attacks.again import again_button
from fullround.cogs.turns.since_last_turn import events_since_last_turn, news_for
from fullround.core.session import Session
from fullround.presentation import controls
from fullround.presentation.board import afflictions_of, bars
from fullround.presentation.buttons import ATTACK, POWERS
from fullround.presentation.event_lines import TURN_MARK
from fullround.presentation.panels import hindrance
from fullround.presentation.reply import MAX_CARD, Button, Card
from fullround.presentation.secrecy import Viewer, health_word
from fullround.presentation.text import escape, listed, pages, shortened
from fullround_rules.engine.stats.action_limits import against_acting
from fullround_rules.model.events import Event, Vitals, Who
from fullround_rules.model.state import Combatant

_MEMBERS = 6
_DETAILS = 2_000


async def with_turn(session: Session, card: Card, entry: int | None) -> Card:
    """`entry` began the turn, and the card has told it. A reminder has none."""
    encounter = session.encounter
    users = {u for c in encounter.acting for u in (session.gms if c.owner is None else (c.owner,))}
    seen = [c for c in encounter.acting if not c.unseen]
    up = [c for c in seen if not c.down] or seen
    own = [c for c in up if c.summoner is None]
    missed = await events_since_last_turn(session, own[0], entry) if len(own) == 1 else []
    card = _turn_card(card, session.audience, up, missed, again_button(up, encounter))
    return replace(card, pings=tuple(sorted(users - {session.caller.user})))


def _turn_card(
    card: Card,
    viewer: Viewer,
    up: Sequence[Combatant],
    missed: Sequence[Event],
    again: Button | None,
) -> Card:
    """`card` tells the change that began the turn. `up` leaves out the unseen."""
    encounter = viewer.encounter
    own = [c for c in up if c.summoner is None]
    lead = own[0] if len(own) == 1 else None
    lines = list(_alone(lead, viewer, missed)) if lead else []
    lines += _members([c for c in up if c is not lead], viewer)
    details = pages(lines, _DETAILS)[0]
    # The line that names them goes last, so that the details can be taken for nobody else's.
    before = card.text.splitlines()
    named = [at for at, line in enumerate(before) if line.startswith(TURN_MARK)]
    heading = before.pop(named[-1]) if named else ""
    told, *cut = pages(before, MAX_CARD - len(heading) - len(details) - 20)
    text = "\n".join(filter(None, (told, "…and more." * bool(cut), heading, details)))

    turn = controls.NextTurn.of(encounter)
    idle = bool(up) and all(against_acting(c, encounter) for c in up)
    buttons = [again] if again else []
    if not up or any(c.can_attack for c in up):
        buttons.append(replace(ATTACK, primary=not again))
    buttons += [] if idle else [POWERS]
    buttons += [Button("End turn", turn, primary=idle), Button("Board", controls.ShowBoard())]
    return replace(
        card,
        text=text,
        buttons=tuple(buttons),
        notice=_notice(up, viewer),
        portrait=(lead or up[0]).sheet.portrait if up else None,
        portrait_of=(lead or up[0]).name if up else "",
    )


def _conditions(c: Combatant, viewer: Viewer, most: int) -> str:
    return shortened(escape(listed(afflictions_of(c, viewer), most)), 50 * most)


def _alone(c: Combatant, viewer: Viewer, missed: Sequence[Event]) -> Iterator[str]:
    yield bars(c, viewer)
    if conditions := _conditions(c, viewer, 10):
        yield f"{'🩸' if c.wounds else '✨'} {conditions}"
    if limit := hindrance(c, viewer.encounter):
        yield limit
    if news := news_for(c, missed, viewer):
        since = "Since last turn" if viewer.encounter.round > 1 else "So far"
        yield f"{since}: {shortened(listed(news, 8), 700)}."


def _members(members: Sequence[Combatant], viewer: Viewer) -> list[str]:
    """A line for each member with something to note, since a group is mostly unhurt."""
    lines = []
    for c in members:
        unable = against_acting(c, viewer.encounter)
        notes = [_health(c, viewer) * (c.hp < c.max_hp), _conditions(c, viewer, 3)]
        if noted := " · ".join(filter(None, [*notes, "🚫 can't act" * bool(unable)])):
            lines.append(f"{escape(c.name)}: {noted}")
    return lines[:_MEMBERS] + ["…and more, on the board."] * (len(lines) > _MEMBERS)


def _health(c: Combatant, viewer: Viewer) -> str:
    if viewer.knows(Who.of(c), "hp"):
        return f"{c.hp}/{c.max_hp} HP".replace("-", "−")
    return health_word(Vitals.of(c))


def _notice(up: Sequence[Combatant], viewer: Viewer) -> str:
    if len(up) != 1:
        return "Your turn"
    unable = against_acting(up[0], viewer.encounter)
    state = escape(listed(unable, 2)) if unable else _health(up[0], viewer)
    return f"Your turn: {escape(up[0].name)}, {state}"
