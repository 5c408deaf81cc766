"""A player's "I split its skull", put into the recap's own person and tense."""

import re

from fullround.cogs.stories.wording.lexicon import past_tenses
from fullround.cogs.stories.wording.names import Pronouns

_CLAUSE_BREAK = re.compile(r"(,? and then |,? and |,? then |, )")
_ADVERB = re.compile(r"(?:(?:already|just|\w+ly) )?")
_UNSAFE = re.compile(
    r"[.!?;:\"“]|\b(I|myself|we|our|us|as|while|until|before|after|when|where|so|because|but"
    r"|that|which|who|what|how|if|is|are)\b"
)


def retold(text: str, name: str, pronouns: Pronouns | None) -> str | None:
    """None unless it is one plain sentence, each of whose clauses starts with a known verb."""
    subject, _, rest = text.rstrip(".!").partition(" ")
    if subject not in ("I", "i") or _UNSAFE.search(rest):
        return None
    parts = _CLAUSE_BREAK.split(rest)
    for at in range(0, len(parts), 2):
        adverb = _ADVERB.match(parts[at])
        start = adverb.end() if adverb else 0
        verb, space, after = parts[at][start:].partition(" ")
        if verb not in past_tenses():
            return None
        parts[at] = parts[at][:start] + past_tenses()[verb] + space + after
    told = "".join(parts)
    own = {"my": pronouns.possessive, "me": pronouns.object} if pronouns else {}
    if not own and re.search(r"\b(my|me)\b", told):
        return None
    return f"{name} " + re.sub(r"\b(my|me)\b", lambda word: own[word[0]], told)
