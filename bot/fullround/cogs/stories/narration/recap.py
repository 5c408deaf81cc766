"""One round's story."""

from collections.abc import Mapping, Sequence

from fullround.cogs.stories.narration.acts import acts_of
from fullround.cogs.stories.narration.arcs import carried_over
from fullround.cogs.stories.narration.clauses import Clause
from fullround.cogs.stories.narration.phrasebook import Phrasebook
from fullround.cogs.stories.narration.phrasing import WORDS
from fullround.cogs.stories.narration.plot import plot_of
from fullround.cogs.stories.narration.rounds import Round, in_sight
from fullround.cogs.stories.narration.stakes import closing_clause, standing_up
from fullround.cogs.stories.narration.titles import title_of
from fullround.cogs.stories.narration.wording import Teller
from fullround.presentation.reply import MAX_CARD, Card
from fullround.presentation.text import shortened
from fullround.recap_records import Passage, Recap, StoryMemory
from fullround_rules.records import changed

_MOST_TITLE = 100
_MOST_TEXT = MAX_CARD - _MOST_TITLE - 40


def phrasebook_for(told: Round, voice: str, fight: int, memory: StoryMemory) -> Phrasebook:
    """Seeded by what the table can see, so that the same round is always told the same way."""
    names = [standing.who.name for standing in in_sight(told.opening)]
    return Phrasebook(voice, f"{fight} {told.number} {voice} {names}", memory.phrases)


def meeting(told: Round) -> Clause:
    foes = standing_up(told.foes(told.opening))
    return Clause("met", targets=foes, variants=("nobody",) * (not foes))


def recap(told: Round, voice: str, fight: int, memory: StoryMemory) -> Recap:
    acts = acts_of(told)
    closing = closing_clause(told, acts)
    lines = plot_of(acts, memory, told.words, closing)
    # Every character is named, unless that would overflow the message.
    for most_names in (200, 20, 6, 2):
        book = phrasebook_for(told, voice, fight, memory)
        teller = Teller(told, book, memory.sentences, most_names)
        passages = [teller.placed(meeting(told))] if told.number == 1 and told.scene else []
        passages += [passage for line in lines for passage in teller.passages(line)]
        if closing and closing.kind == "won" and (hush := teller.placed(Clause("hush"))).text:
            passages[-1] = changed(hush, without=passages[-1].text)
        if sum(len(passage.text) + 1 for passage in passages) <= _MOST_TEXT:
            break
    title = shortened(teller.title(title_of(told, acts)), _MOST_TITLE)
    after = teller.remembering(carried_over(acts, memory))
    return Recap(told.number, voice, title, tuple(p for p in passages if p.text), after)


def recaps_of(
    rounds: Sequence[Round],
    stored: Mapping[int, Recap],
    voice: str,
    fight: int,
    memory: StoryMemory,
) -> list[Recap]:
    """Each as it was posted, or told afresh if it has not been told in this voice."""
    found = []
    for told in rounds:
        kept = stored.get(told.number)
        found.append(kept if kept and kept.voice == voice else recap(told, voice, fight, memory))
        memory = found[-1].memory
    return found


def text_of(passages: Sequence[Passage], words: Mapping[str, str], most: int = _MOST_TEXT) -> str:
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


def recap_card(recap: Recap, told: Round) -> Card:
    story = text_of(recap.passages, told.words)
    return Card(f"📜 **Round {recap.round} · {recap.title}**\n{story}", "story")
