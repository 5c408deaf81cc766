"""A fight's stored history, told as recaps and chronicles. A worker may run these."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any
from zlib import crc32

from fullround.cogs.stories.campaign import memories_after, recalled
from fullround.cogs.stories.chronicle import Chronicle
from fullround.cogs.stories.facts.model import Round
from fullround.cogs.stories.facts.reading import facts_of
from fullround.cogs.stories.facts.rounds import RecordedRound, rounds_in
from fullround.cogs.stories.recap import recap_card, recap_text, recaps_of
from fullround.presentation.reply import Card
from fullround.presentation.secrecy import Viewer
from fullround.recap_records import Memory, Recap
from fullround.storage.history import History
from fullround_rules.records import changed, record


@record
class Told:
    card: Card
    title: str
    story: str
    rounds: tuple[Round, ...]
    """The facts of the rounds that it tells."""
    recap: Recap | None = None
    """A round's, to store."""
    narration: str = ""
    """The narrator's telling, if one is stored."""

    def data(self) -> dict[str, Any]:
        facts = [asdict(each) for each in self.rounds]
        return {"story": self.story, "title": self.title, "facts": facts}


def checksum(story: str) -> int:
    return crc32(story.encode())


def _with_narration(told: Told, narrations: Mapping[int, str]) -> Told:
    return changed(told, narration=narrations.get(checksum(told.story), ""))


def _read(history: History) -> tuple[list[RecordedRound], dict[int, Recap], dict[int, str]]:
    records = [entry.decoded().record for entry in history.entries]
    rounds = rounds_in(each.events for each in records)
    stored = {recap.round: recap for each in records for recap in each.recaps}
    narrations = {told.of: told.text for each in records for told in each.narrations}
    wanted = [each for each in rounds if each.number <= (history.last or each.number)]
    return wanted, stored, narrations


def recaps(history: History, voice: str, first: int) -> list[Told]:
    """From round `first` on: each as it was posted, or else told now."""
    rounds, stored, narrations = _read(history)
    fight = facts_of(rounds)
    pairs = zip(recaps_of(fight, stored, voice, history.fight), fight.rounds, strict=True)
    told = [
        Told(recap_card(recap, facts), recap.title, recap_text(recap, facts), (facts,), recap)
        for recap, facts in pairs
        if facts.number >= first
    ]
    return [_with_narration(each, narrations) for each in told]


def last_round(history: History) -> int | None:
    rounds = facts_of(_read(history)[0]).rounds
    return rounds[-1].number if rounds else None


def chronicle(
    history: History,
    voice: str,
    audience: Viewer,
    memories: Sequence[Memory],
    recovery: Sequence[str] | None = None,
) -> Told | None:
    """None if no whole round is left in the record."""
    rounds, stored, narrations = _read(history)
    if not rounds:
        return None
    _, call_back = recalled(facts_of(rounds), memories)
    whole = Chronicle(rounds, stored, voice, history.fight, call_back)
    told = Told(whole.card(audience, recovery), whole.title, whole.story, whole.facts.rounds)
    return _with_narration(told, narrations)


def memories(history: History, before: tuple[Memory, ...]) -> tuple[Memory, ...]:
    """What the channel remembers once this fight is over."""
    rounds = _read(history)[0]
    return memories_after(facts_of(rounds), before) if rounds else before
