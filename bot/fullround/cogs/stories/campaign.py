"""What a channel remembers from fight to fight. It is made from facts, so nothing unseen is in it.

The entry that ends a fight holds all the memories so far, so undoing it takes back that fight's.
"""

from collections.abc import Iterator, Sequence

from fullround.cogs.stories.facts.model import UNSEEN, CallBack, Fight, Person
from fullround.cogs.stories.planning.model import Remark
from fullround.cogs.stories.planning.standing import side
from fullround.cogs.stories.planning.tale import plan_tale
from fullround.cogs.stories.wording.names import common_noun
from fullround.recap_records import Memory, MemoryKind
from fullround_rules.model.events import Who

MOST_MEMORIES = 60
_MOST_TRIED = 6
_BEST_FIRST: tuple[MemoryKind, ...] = ("escaped", "felled_by", "scarred_by", "rescued_by", "killed")


def memories_after(fight: Fight, before: Sequence[Memory]) -> tuple[Memory, ...]:
    """Oldest first. One that has been told is let go, so that the next fight tells another."""
    told, _ = recalled(fight, before)
    returned = (m for m in before if m.kind == "escaped" and _present(fight, m.who, itself=True))
    spent = {told, *returned}
    kept: dict[tuple[str, str, str], Memory] = {}
    for memory in (*(each for each in before if each not in spent), *_made_in(fight)):
        key = memory.kind, _person(memory.who).kind, _person(memory.other).kind
        kept.pop(key, None)
        kept[key] = memory
    return tuple(kept.values())[-MOST_MEMORIES:]


def _made_in(fight: Fight) -> Iterator[Memory]:
    for deed in fight.deeds:
        if not (actor := deed.actor) or actor == UNSEEN:
            continue
        for outcome in deed.outcomes:
            target = outcome.target
            saved = outcome.result == "healed" and (outcome.rose or outcome.stabilised)
            if actor.player and target.foe and outcome.fell:
                yield _memory("killed", actor, target)
            elif target.player and actor.foe and (outcome.fell or outcome.grave):
                yield _memory("felled_by" if outcome.fell else "scarred_by", target, actor)
            elif target.player and saved and actor != target:
                yield _memory("rescued_by", target, actor)
    heroes = [who for who in side(fight, False) if who.player]
    for foe in side(fight, True):
        suffered = fight.done_to(foe, fight.end)
        if heroes and not fight.kin(foe)[1:] and all(o.after.up for _, o in suffered[-1:]):
            rivals = (deed.actor for deed, _ in reversed(suffered) if deed.actor in heroes)
            yield _memory("escaped", foe, next(rivals, None) or heroes[0])


def _memory(kind: MemoryKind, who: Person, other: Person) -> Memory:
    return Memory(kind, *(Who(p.id, p.name, p.foe, p.player) for p in (who, other)))


def _person(who: Who) -> Person:
    return Person(who.id, who.name, who.foe, who.player)


def _present(fight: Fight, who: Who, itself: bool) -> Person | None:
    """A name is enough to know someone again, but another `Ogre` is only one of the same kind."""
    past = _person(who)
    for each in fight.cast:
        alike = (each.kind.casefold(), each.foe) == (past.kind.casefold(), past.foe)
        if each == past or (alike and not (itself and common_noun(each))):
            return each
    return None


def recalled(fight: Fight, memories: Sequence[Memory]) -> tuple[Memory | None, CallBack | None]:
    """The one that this fight's story tells: the latest of the best kind, about someone here."""
    found = []
    for memory in reversed(memories):
        who = _present(fight, memory.who, itself=True)
        here, other = _present(fight, memory.other, itself=False), _person(memory.other)
        # Having killed one goblin of many is worth telling only before more goblins.
        trifling = memory.kind == "killed" and other.kind != other.name
        if who and (here or not trifling):
            rank = not (here or memory.kind == "escaped"), _BEST_FIRST.index(memory.kind)
            found.append((rank, memory, CallBack(memory.kind, who, here or other)))
    for _, memory, call_back in sorted(found, key=lambda each: each[0])[:_MOST_TRIED]:
        told = (item for each in plan_tale(fight, call_back).paragraphs for item in each)
        if any(isinstance(item, Remark) and item.kind == memory.kind for item in told):
            return memory, call_back
    return None, None
