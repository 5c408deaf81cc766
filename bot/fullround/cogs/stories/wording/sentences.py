"""Clauses joined into sentences."""

import re
from collections.abc import Sequence

from fullround.cogs.stories.facts.model import Deed
from fullround.cogs.stories.planning.model import Beat
from fullround.cogs.stories.planning.weights import weight_of
from fullround.cogs.stories.wording.draft import FULL_STOP, Draft
from fullround_rules.records import changed, record

_SHORT = 13
"""The most words in a clause that can share its sentence."""


@record
class Clause:
    text: str
    beat: Beat | None = None
    """Set if the clause is all of its beat, and starts with the actor."""
    quotes: str = ""
    then: tuple[str, ...] = ()
    """Keys of the table's words: those in it, and those that follow it."""

    @property
    def simple(self) -> bool:
        plain = not (re.search(f"[,;:{FULL_STOP}]| and | but ", self.text) or self.quotes)
        return bool(self.beat) and plain and len(self.text.split()) <= _SHORT


def _conjunction(first: Deed, second: Deed) -> str:
    """Empty for two deeds that have nothing to do with each other."""
    if not (first.actor and second.actor):
        return "" if first.actor or second.actor else ", and"
    if any(o.downed for o in first.outcomes) and not any(o.downed for o in second.outcomes):
        return ""
    if first.round != second.round:
        return ""
    if first.actor.foe != second.actor.foe:
        hurt = all(any(o.result == "hurt" for o in deed.outcomes) for deed in (first, second))
        return ", but" * (hurt and second.actor.foe and second.actor in first.targets)
    kinds = [{who.kind for who in deed.targets} for deed in (first, second)]
    contrast = first.futile != second.futile and kinds[0] == kinds[1]
    return ", but" if contrast else ", and"


def sentences(draft: Draft, clauses: Sequence[Clause]) -> list[Clause]:
    """Two short clauses make one sentence, and a clause with a full stop in it makes two."""
    found: list[Clause] = []
    for clause in filter(lambda clause: clause.text, clauses):
        if found and (joined := _joined(draft, found[-1], clause)):
            found[-1] = Clause(joined, then=found[-1].then + clause.then)
            continue
        first, *rest = map(str.strip, clause.text.split(FULL_STOP))
        parts = [changed(clause, text=first, then=()), *map(Clause, rest)]
        found += [*parts[:-1], changed(parts[-1], then=clause.then)]
    return found


def _joined(draft: Draft, first: Clause, second: Clause) -> str:
    tail = changed(second, text=second.text.partition(", leaving ")[0])
    if not (first.beat and second.beat and first.simple and tail.simple):
        return ""
    if _is_described(draft, first):
        return ""
    subject, predicate = draft.split_subject(second.text)
    if subject and subject == draft.split_subject(first.text)[0]:
        return f"{first.text}, then{predicate}"
    conjunction = _conjunction(first.beat.deed, second.beat.deed)
    if conjunction == ", and" and _at_once(draft, first.beat.deed, second.beat.deed):
        return f"while {first.text}, {second.text}"
    return conjunction and f"{first.text}{conjunction} {second.text}"


def _at_once(draft: Draft, first: Deed, second: Deed) -> bool:
    """Whether to tell the lesser deed as the background of the greater."""
    aided = second.actor in first.targets and first.outcomes[0].result == "healed"
    lesser = weight_of(first) <= weight_of(second) and not (aided or first.futile)
    return lesser and not any(o.downed for o in first.outcomes) and draft.once("while")


def _is_described(draft: Draft, clause: Clause) -> bool:
    deed = clause.beat and clause.beat.deed
    return bool(deed and deed.described in draft.fight.until(deed.round).rounds[-1].words)
