"""A fight's stored history, told as recaps and chronicles. A worker may run these."""

from collections.abc import Sequence

from fullround.cogs.stories.narration.chronicle import Chronicle, fought
from fullround.cogs.stories.narration.recap import recap_card, recaps_of, text_of
from fullround.cogs.stories.narration.rounds import Round, rounds_in
from fullround.presentation.reply import Card
from fullround.presentation.secrecy import Viewer
from fullround.recap_records import Recap, StoryMemory
from fullround.storage.history import History
from fullround_rules.records import record


@record
class Told:
    card: Card
    title: str
    story: str
    recap: Recap | None = None
    """A round's, to store."""


def _read(history: History) -> tuple[list[Round], dict[int, Recap]]:
    """The history's rounds, and the stored recaps of those rounds and the one before."""
    records = [entry.decoded().record for entry in history.entries]
    rounds = rounds_in(each.events for each in records)
    stored = {recap.round: recap for each in records for recap in each.recaps}
    return [r for r in rounds if history.first <= r.number <= (history.last or r.number)], stored


def _told(recap: Recap, told: Round) -> Told:
    return Told(recap_card(recap, told), recap.title, text_of(recap.passages, told.words), recap)


def new_recaps(history: History, voice: str, first: int) -> list[Told] | None:
    """Recaps from round `first` on. None if the recap before is missing, and must be retold."""
    rounds, stored = _read(history)
    before = stored.get(history.first - 1)
    if history.first > 1 and before is None:
        return None
    memory = before.memory if before else StoryMemory()
    recaps = recaps_of(fought(rounds), stored, voice, history.fight, memory)
    pairs = zip(recaps, rounds, strict=False)
    return [_told(recap, told) for recap, told in pairs if told.number >= first]


def last_recap(history: History, voice: str) -> Told | None:
    """The last round's recap: as posted, or else written again. None if rounds are missing."""
    rounds, stored = _read(history)
    if not rounds or rounds[-1].number != history.last:
        return None
    if (kept := stored.get(history.last)) and kept.voice == voice:
        return _told(kept, rounds[-1])
    if history.first > 1:
        return None
    return _told(recaps_of(rounds, stored, voice, history.fight, StoryMemory())[-1], rounds[-1])


def last_round(history: History) -> int | None:
    rounds = fought(_read(history)[0])
    return rounds[-1].number if rounds else None


def chronicle(
    history: History, voice: str, audience: Viewer, recovery: Sequence[str] = ()
) -> Told | None:
    """None if no whole round is left in the record."""
    rounds, stored = _read(history)
    if not rounds:
        return None
    told = Chronicle(rounds, stored, voice, history.fight)
    return Told(told.card(audience, recovery), told.title, told.story)
