"""A fight's stored history, told as recaps and chronicles. A worker may run these."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from fullround.cogs.stories.chronicle import Chronicle
from fullround.cogs.stories.facts.model import Round
from fullround.cogs.stories.facts.reading import facts_of
from fullround.cogs.stories.facts.rounds import RecordedRound, rounds_in
from fullround.cogs.stories.recap import recap_card, recap_text, recaps_of
from fullround.presentation.reply import Card
from fullround.presentation.secrecy import Viewer
from fullround.recap_records import Recap
from fullround.storage.history import History
from fullround_rules.records import record


@record
class Told:
    card: Card
    title: str
    story: str
    rounds: tuple[Round, ...]
    """The facts of the rounds that it tells."""
    recap: Recap | None = None
    """A round's, to store."""

    def data(self) -> dict[str, Any]:
        facts = [asdict(each) for each in self.rounds]
        return {"story": self.story, "title": self.title, "facts": facts}


def _read(history: History) -> tuple[list[RecordedRound], dict[int, Recap]]:
    records = [entry.decoded().record for entry in history.entries]
    rounds = rounds_in(each.events for each in records)
    stored = {recap.round: recap for each in records for recap in each.recaps}
    return [each for each in rounds if each.number <= (history.last or each.number)], stored


def recaps(history: History, voice: str, first: int) -> list[Told]:
    """From round `first` on: each as it was posted, or else told now."""
    rounds, stored = _read(history)
    fight = facts_of(rounds)
    pairs = zip(recaps_of(fight, stored, voice, history.fight), fight.rounds, strict=True)
    return [
        Told(recap_card(recap, facts), recap.title, recap_text(recap, facts), (facts,), recap)
        for recap, facts in pairs
        if facts.number >= first
    ]


def last_round(history: History) -> int | None:
    rounds = facts_of(_read(history)[0]).rounds
    return rounds[-1].number if rounds else None


def chronicle(
    history: History, voice: str, audience: Viewer, recovery: Sequence[str] | None = None
) -> Told | None:
    """None if no whole round is left in the record."""
    rounds, stored = _read(history)
    if not rounds:
        return None
    told = Chronicle(rounds, stored, voice, history.fight)
    return Told(told.card(audience, recovery), told.title, told.story, told.facts.rounds)
