"""One round's story: facts, then a plan, then words."""

from collections.abc import Mapping

from fullround.cogs.stories.facts.model import CallBack, Fight, Round
from fullround.cogs.stories.planning.recap import plan_round
from fullround.cogs.stories.wording.phrasebook import Phrasebook
from fullround.cogs.stories.wording.table_words import quotable, text_of
from fullround.cogs.stories.wording.telling import Teller
from fullround.presentation.reply import MAX_CARD, Card
from fullround.presentation.text import shortened
from fullround.recap_records import Recap, StoryMemory

MOST_TITLE = 100
_MOST_TEXT = MAX_CARD - MOST_TITLE - 40


def phrasebook_for(fight: Fight, voice: str, number: int, memory: StoryMemory) -> Phrasebook:
    """Seeded by what the table can see, so that the same round is always told the same way."""
    last = fight.rounds[-1]
    names = [each.who.name for each in last.opening]
    return Phrasebook(voice, f"{number} {last.number} {voice} {names}", memory.phrases)


def recap(
    fight: Fight, voice: str, number: int, memory: StoryMemory, call_back: CallBack | None = None
) -> Recap:
    """Of the last round. `number` is the fight's, in its channel."""
    plan, book = plan_round(fight, call_back), phrasebook_for(fight, voice, number, memory)
    teller = Teller(fight, book, whole=False)
    title = shortened(teller.title(plan), MOST_TITLE)
    passages = tuple(teller.passages(plan.paragraphs[0]))
    return Recap(fight.rounds[-1].number, voice, title, passages, StoryMemory(book.memory))


def recaps_of(fight: Fight, stored: Mapping[int, Recap], voice: str, number: int) -> list[Recap]:
    """Each as it was posted, or told afresh if it has not been told in this voice."""
    found: list[Recap] = []
    for each in fight.rounds:
        kept = stored.get(each.number)
        if not (kept and kept.voice == voice):
            memory = found[-1].memory if found else StoryMemory()
            kept = recap(fight.until(each.number), voice, number, memory)
        found.append(kept)
    return found


def recap_text(told: Recap, facts: Round) -> str:
    return text_of(told.passages, quotable(facts.words), _MOST_TEXT)


def recap_card(told: Recap, facts: Round) -> Card:
    return Card(f"📜 **Round {told.round} · {told.title}**\n{recap_text(told, facts)}", "story")
