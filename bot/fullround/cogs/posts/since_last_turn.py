"""What happened to someone while they waited, in a few phrases. Cards have told it all before."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress

from fullround.core.session import Session
from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import escape, listed
from fullround_rules.model import events as ev
from fullround_rules.model.events import Event, FightBegan, TurnBegan
from fullround_rules.model.state import ON_THEIR_FEET, Combatant

_LOOK_BACK = 80
"""The most entries that one tap may cost."""
_MOST_BYTES = 80_000


async def events_since_last_turn(session: Session, c: Combatant, turn_began: int) -> list[Event]:
    """Oldest first, up to the entry that began this turn, since the card tells the rest."""
    stored = await session.journal.latest(_LOOK_BACK, up_to=turn_began)
    this_round = session.encounter.round
    sizes = accumulate(len(each.body) for each in stored)
    recent = compress(stored, (size <= _MOST_BYTES for size in sizes))
    found: list[Event] = []
    turn: list[Event] = []
    for entry in (each.decoded() for each in recent if each.status == "live"):
        for event in reversed(entry.record.events):
            if isinstance(event, FightBegan):
                return (found + turn)[::-1]
            if isinstance(event, TurnBegan):
                if event.round < this_round and any(who.id == c.id for who in event.acting):
                    return found[::-1]
                found, turn = found + turn, []
            elif entry.number < turn_began:
                turn.append(event)
    return (found + turn)[::-1]


def news_for(c: Combatant, events: Sequence[ev.Event], viewer: Viewer) -> list[str]:
    seen = [e for e in events if e.subject is None or viewer.sees(e.subject)]
    own = [e for e in seen if e.subject and e.subject.id == c.id]
    blows = [
        (viewer.name(event.attacker), blow)
        for event in seen
        if isinstance(event, ev.Attacked)
        for blow in event.blows
        if blow.target.id == c.id and viewer.sees(blow.target)
    ]
    others = dict.fromkeys(filter(None, (_phrase(event, c, viewer) for event in own)))
    return [*_harm(c, blows, own, viewer), *others, *_falls(seen, c, viewer)]


def _harm(
    c: Combatant, blows: list[tuple[str, ev.Blow]], own: list[ev.Event], viewer: Viewer
) -> Iterator[str]:
    damaged = [e for e in own if isinstance(e, ev.Damaged) and e.cause != "dying"]
    harms = [(name, blow.harm) for name, blow in blows if blow.harm]
    harms += [(viewer.name(e.source) if e.source else "", e.harm) for e in damaged]
    lost: Counter[str] = Counter()
    for name, harm in harms:
        lost[name] += harm.dealt - harm.to_threshold
    split = {name for name, harm in harms if harm.to_threshold}
    for name, amount in (+lost).most_common():
        # What got past a hidden guard would tell how much of it was left.
        secret = name in split and not viewer.knows(ev.Who.of(c), "threshold")
        yield ("damage" if secret else f"**{amount}** damage") + f" from {name}" * bool(name)
    wearing = [name for name, blow in blows if blow.eroded]
    wearing = list(dict.fromkeys([*wearing, *(name for name, h in harms if h.to_threshold)]))
    if any(blow.broke_guard for _, blow in blows) or any(e.broke_guard for e in damaged):
        yield "guard broken"
    elif wearing:
        by = listed(list(filter(None, wearing)), 3)
        yield "guard worn" + f" by {by}" * bool(by)
    attackers = dict.fromkeys(name for name, _ in blows)
    if harmless := [name for name in attackers if not lost[name] and name not in wearing]:
        yield f"no damage from {listed(harmless, 3)}"


def _phrase(event: ev.Event, c: Combatant, viewer: Viewer) -> str | None:
    if isinstance(event, ev.Healed) and event.cause == "healing" and event.restored:
        other = event.source and event.source.id != c.id
        by = f" from {viewer.name(event.source)}" if event.source and other else ""
        amount = f"**{event.restored}** " * viewer.knows(event.target, "hp")
        return f"{amount}healing{by}"
    if isinstance(event, ev.ScoreChanged) and event.amount > 0:
        return f"{event.amount} {event.score[:3].title()} {'drain' if event.drain else 'damage'}"
    if isinstance(event, ev.Wounded):
        return f"a wound to the {escape(event.part)}"
    held = any(effect.name == getattr(event, "name", None) for effect in c.effects)
    if isinstance(event, ev.EffectBegan) and held and not event.incidental:
        return escape(event.name)
    if isinstance(event, ev.EffectEnded) and not held:
        return f"{escape(event.name)} ended"
    return None


def _falls(events: Sequence[ev.Event], c: Combatant, viewer: Viewer) -> list[str]:
    """Who fell and is still down, with this combatant's side first."""
    fallen = {
        event.who.id: event.who
        for event in events
        if isinstance(event, ev.Status) and event.who.id != c.id
        if event.before.state in ON_THEIR_FEET and event.after.state not in ON_THEIR_FEET
        if (now := viewer.encounter.find(event.who.id)) is None or now.down
    }
    names = [viewer.name(w) for w in sorted(fallen.values(), key=lambda who: who.foe != c.foe)]
    return [f"{listed(names, 4)} fell"] if names else []
