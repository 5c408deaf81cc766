"""Who stood out in a fight."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from fullround.cogs.stories.facts.model import UNSEEN, Fight, Person
from fullround_rules.records import record


@record
class Honour:
    kind: Literal["guard_breaker", "heaviest_blow", "last_stand", "lifesaver"]
    who: Person
    count: int
    whom: Person | None = None


def honours(fight: Fight) -> Iterator[Honour]:
    """An honour that nobody earned is not given, and a tie goes to whoever was first."""
    done = [
        (deed.actor, deed, outcome)
        for deed in fight.deeds
        if deed.actor and deed.actor != UNSEEN
        for outcome in deed.outcomes
        if outcome.target != deed.actor
    ]
    for who, count in Counter(who for who, _, o in done if o.broke_guard).most_common(1):
        yield Honour("guard_breaker", who, count)
    if hurting := [(who, outcome) for who, _, outcome in done if outcome.dealt]:
        who, blow = max(hurting, key=lambda each: each[1].dealt)
        yield Honour("heaviest_blow", who, blow.dealt, blow.target)
    stands = dict.fromkeys(
        (who, deed.round)
        for who, deed, _ in done
        if deed.kind == "attack" and (own := fight.health(who, deed.at)) and own.body <= 1
    )
    for who, count in Counter(who for who, _ in stands).most_common(1):
        yield Honour("last_stand", who, count)
    saves = (who for who, _, o in done if o.result == "healed" and (o.rose or o.stabilised))
    for who, count in Counter(saves).most_common(1):
        yield Honour("lifesaver", who, count)
