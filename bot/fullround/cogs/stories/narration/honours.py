"""Who stood out in a fight."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fullround.cogs.stories.narration.grammar import in_words, times
from fullround.cogs.stories.narration.moments import Act
from fullround.cogs.stories.narration.names import name_of
from fullround.cogs.stories.narration.rounds import HIDDEN
from fullround.presentation.text import bold
from fullround_rules.model.events import Who

_SAVING = ("rescued", "stabilised")


def honours(rounds: Sequence[Sequence[Act]]) -> Iterator[str]:
    """An honour that nobody earned is not given, and a tie goes to whoever was first."""
    deeds = [
        (act.actor, outcome)
        for acts in rounds
        for act in acts
        if act.actor and act.actor != HIDDEN
        for outcome in act.outcomes
    ]
    blows = [(actor, outcome) for actor, outcome in deeds if outcome.target != actor]
    for who, count in Counter(actor for actor, outcome in blows if outcome.broke).most_common(1):
        broken = "one guard" if count == 1 else f"{in_words(count)} guards"
        yield _honour("🛡️ Guard-breaker", who, f"broke {broken}")
    if hurting := [(actor, outcome) for actor, outcome in blows if outcome.dealt]:
        who, blow = max(hurting, key=lambda each: each[1].dealt)
        yield _honour("💥 Heaviest blow", who, f"dealt {blow.dealt} to {name_of(blow.target)}")
    stands = Counter(
        who
        for acts in rounds
        for who in dict.fromkeys(act.actor for act in acts if act.desperate and act.strike)
        if who
    )
    for who, count in stands.most_common(1):
        length = "a round" if count == 1 else f"{in_words(count)} rounds"
        yield _honour("🔥 Last stand", who, f"fought on for {length} while near collapse")
    saves = (actor for actor, outcome in blows if outcome.result in _SAVING)
    for who, count in Counter(saves).most_common(1):
        yield _honour("✨ Lifesaver", who, f"saved the fallen {times(count)}")


def _honour(title: str, who: Who, reason: str) -> str:
    return f"{title}: {bold(who.name)} {reason}"
