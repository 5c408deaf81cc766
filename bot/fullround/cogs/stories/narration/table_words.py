"""What the people at the table wrote, made ready to stand in a recap."""

import re
from collections.abc import Iterator, Sequence

from fullround.cogs.stories.narration.lexicon import lexicon
from fullround.cogs.stories.narration.names import given_pronouns
from fullround.cogs.stories.narration.retelling import retold
from fullround.presentation.results import killing_blow
from fullround.presentation.text import escape
from fullround_rules.model import events as ev
from fullround_rules.model.events import Event, Who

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


def lines_spoken(commands: Sequence[Sequence[Event]]) -> Iterator[tuple[int, str, ev.Narrated]]:
    """Each `say`, with its command's index and its key."""
    said = (
        (at, event)
        for at, command in enumerate(commands)
        for event in command
        if isinstance(event, ev.Narrated) and event.kind == "say"
    )
    for number, (at, event) in enumerate(said):
        yield at, f"say {number}", event


def words_in(commands: Sequence[Sequence[Event]]) -> dict[str, str]:
    words = {key: _spoken(said.text) for _, key, said in lines_spoken(commands) if said.text}
    for command in commands:
        for event in command:
            described = isinstance(event, ev.Narrated) and event.kind == "blow" and event.text
            if described and (blow := killing_blow(command)):
                words[blow.key] = _described(described, blow.killer, any(lines_spoken([command])))
    return words


def _described(text: str, killer: Who, spoke: bool) -> str:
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
