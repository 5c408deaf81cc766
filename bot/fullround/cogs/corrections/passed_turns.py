"""After a late fix, passing the same turns again with the same dice."""

from collections.abc import Sequence

from fullround.cogs.corrections.fixable import Passed
from fullround.core.session import Session, finished
from fullround.storage.models import Entry
from fullround_rules.engine.encounter import turns
from fullround_rules.engine.scene import Scene
from fullround_rules.model.events import Event, Narrated, TurnBegan
from fullround_rules.model.state import Encounter
from fullround_rules.records import changed


def _moment(encounter: Encounter) -> tuple[object, ...]:
    return encounter.round, encounter.now


def _up_next(events: Sequence[Event]) -> list[set[int]]:
    return [{who.id for who in e.acting} for e in events if isinstance(e, TurnBegan)][-1:]


def _pass(scene: Scene, passed: Passed) -> None:
    if _up_next(passed.entry.record.events):
        turns.next_turn(scene)
    else:
        done = {c.id for c in passed.before.acting} - {c.id for c in passed.after.acting}
        turns.finish_turn(scene, done & scene.combatants.keys())


async def play_again(session: Session, since: Sequence[Passed]) -> list[Entry]:
    """Whoever the fix has felled loses their turn, and whoever it has spared gets theirs."""
    entries, interaction = [], session.interaction
    for place, passed in enumerate(since):
        old = passed.entry.record
        scene = session.scene(kept=old.dice + old.spare_dice)
        if prose := [event for event in old.events if isinstance(event, Narrated)]:
            scene.events += prose
        elif _moment(session.encounter) == _moment(passed.before):
            _pass(scene, passed)
        else:
            continue
        encounter, record = finished(scene, session.caller.name, old.command)
        number = session.channel.last_entry + 1
        feed = await session.feed_after(encounter, record)
        had_its_own = old.feed.post > (await session.feed()).post
        if feed.post == number and had_its_own and _up_next(record.events) == _up_next(old.events):
            # The same turn keeps its message, so that nobody is mentioned twice.
            feed = changed(feed, post=old.feed.post)
        session.interaction = f"{interaction}.{place}"
        entries.append(await session.push(encounter, changed(record, replays=True), feed))
    return entries
