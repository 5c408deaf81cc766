"""What the people at the table wrote, made ready to stand in a recap."""

import re
from collections.abc import Mapping, Sequence

from fullround.cogs.stories.facts.model import Person, Words
from fullround.cogs.stories.wording.lexicon import lexicon
from fullround.cogs.stories.wording.names import given_pronouns
from fullround.cogs.stories.wording.retelling import retold
from fullround.presentation.text import escape, shortened
from fullround.recap_records import Passage

WORDS = "\x00"
"""Where a passage takes the table's words."""
_PREPOSITION = re.compile(
    r"(in|on|at|under|beneath|below|above|atop|aboard|among|amid|inside|outside|within|before"
    r"|behind|beside|by|near|along|across|between|deep|high|halfway) ",
    re.IGNORECASE,
)
_END_OF_NOUN = re.compile(r",| (?:of|in|on|at|under|over|above|beneath|below|by|near|outside) ")
_FIRST_PERSON = re.compile(r"\b(I|[Mm]y|me|[Ww]e|[Oo]ur)\b")
_PAST = re.compile(
    r"\b(was|were|had|did|went|fell|took|came|saw|sank|struck|tore|drove|flew|left|split)\b"
)
_PRESENT = re.compile(r"\b(is|are|has|does|goes)\b")
_ACCOUNT = re.compile(r"(i|it|its|he|his|she|her|they|the|my) ", re.IGNORECASE)
_MOST_WORDS_IN_A_PLACE = 10


def quotable(words: Mapping[str, Words]) -> dict[str, str]:
    """By the keys that passages quote."""
    found: dict[str, str] = {}
    speakers = {each.speaker for each in words.values() if each.kind == "say"}
    for key, each in words.items():
        if each.kind == "scene":
            found |= scene_words(each.text)
        elif each.kind == "say":
            found[key] = _spoken(each.text)
        elif each.speaker:
            found[key] = _described(each.text, each.speaker, each.speaker in speakers)
    return found


def text_of(passages: Sequence[Passage], words: Mapping[str, str], most: int) -> str:
    """The table's words are left out, from the last, until it fits."""
    room = most - sum(len(passage.text) + 1 for passage in passages)
    parts = []
    for passage in passages:
        quoted = words.get(passage.quotes, "")
        if quoted and len(quoted) <= room:
            room -= len(quoted)
            parts.append(passage.text.replace(WORDS, quoted))
        else:
            parts.append(passage.without if passage.quotes else passage.text)
    return shortened(" ".join(filter(None, parts)), most)


def _described(text: str, killer: Person, spoke: bool) -> str:
    """Told as the recap's own if it is in its tense and person, and otherwise as the killer's."""
    if _PAST.search(text) and not (_FIRST_PERSON.search(text) or _PRESENT.search(text)):
        return _as_sentence(text)
    if told := retold(text, killer.name, given_pronouns(killer)):
        return _as_sentence(told)
    if _ACCOUNT.match(text):
        return f"In {escape(killer.name)}'s words, {_quoted(text)}"
    return f"{_spoken(text)} {'added' if spoke else 'said'} {escape(killer.name)}."


def scene_words(scene: str) -> dict[str, str]:
    """A `place` that can follow a verb, or else a `scene` that is a sentence of its own."""
    words = scene.split()
    if not words:
        return {}
    if len(words) > _MOST_WORDS_IN_A_PLACE or re.search(r"[.!?…:;]", scene):
        return {"scene": f"*{_as_sentence(scene)}*"}
    if _PREPOSITION.match(scene) or words[0] in ("The", "A", "An"):
        scene = scene[0].lower() + scene[1:]
    # It is mentioned more than once, and by then the table knows it.
    scene = re.sub(r"^an? ", "the ", scene)
    if _PREPOSITION.match(scene):
        return {"place": escape(scene)}
    noun = _END_OF_NOUN.split(scene.lower())[0].rpartition(" ")[2]
    known = (
        word
        for word in ("on", "in")
        if not lexicon(f"places_{word}").isdisjoint((noun, noun.removesuffix("s")))
    )
    has_article = words[0].lower() in ("the", "a", "an") or "'s" in words[0]
    article = "the " * (scene[0].islower() and not has_article)
    return {"place": f"{next(known, 'at')} {article}{escape(scene)}"}


def _as_sentence(text: str) -> str:
    closed = text if re.search(r"[.!?…][\"”')]*$", text) else f"{text}."
    return escape(closed[0].upper() + closed[1:])


def _spoken(text: str) -> str:
    """Ready for `said Orla` to follow."""
    return re.sub(r"(?<!\.)\.”$", ",”", _quoted(text))


def _quoted(text: str) -> str:
    inside = re.sub(r'^["“](.+)["”]$', r"\1", text)
    return f"“{_as_sentence(inside)}”"
