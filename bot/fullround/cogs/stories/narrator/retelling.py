"""A story's card in the narrator's words, which are kept with the entry that ended its round."""

import logging
from dataclasses import replace

from fullround.cogs.stories.jobs import Told, checksum
from fullround.cogs.stories.narrator.brief import brief, instructions
from fullround.cogs.stories.narrator.checks import faults
from fullround.core.session import Narrate, Session
from fullround.presentation.controls import Control
from fullround.presentation.reply import MAX_CARD, Button, Card
from fullround.presentation.text import escape
from fullround.recap_records import Narration
from fullround.storage.journal import Journal
from fullround.storage.models import Entry
from fullround_rules.records import changed, record

log = logging.getLogger(__name__)

_ROUND_WORDS, _FIGHT_WORDS = 120, 280
_LETTERS_A_WORD = 9
"""Generous, so that only a telling far past the length asked for is too long."""
_FOOTER = "Retold by a language model"


@record
class UseBuiltIn(Control):
    tag = "builtin"
    entry: int


def as_narrated(session: Session, told: Told, entry: int | None = None) -> Told:
    """With `entry`, its card has the GM's way back."""
    if not (told.narration and session.encounter.rules.narrator):
        return told
    card = replace(
        told.card,
        text=told.card.text.replace(told.story, told.narration),
        footer=" · ".join(filter(None, (_FOOTER, told.card.footer))),
        buttons=(Button("Built-in telling", UseBuiltIn(entry)),) if entry else (),
    )
    return changed(told, card=card, story=told.narration)


async def retold(narrate: Narrate, session: Session, entry: Entry, told: Told) -> Card | None:
    """None if the built-in telling stands."""
    if told.story not in told.card.text:
        return None
    database, place = session.services.database, session.caller.place
    async with database.reading(place) as journal:
        authors = await _authors(journal, entry)
    words, facts = _ROUND_WORDS if told.recap else _FIGHT_WORDS, brief(told.rounds, told.story)
    answer = await narrate(place.guild, instructions(session.encounter.rules.voice, words), facts)
    if not answer:
        return None
    printable = "".join(letter for letter in answer if letter.isprintable() or letter.isspace())
    text = "\n\n".join(escape(line) for line in printable.splitlines() if line.strip())
    room = min(_LETTERS_A_WORD * words, MAX_CARD - len(told.card.text) + len(told.story))
    wrong = (
        "it is too long" if len(text) > room else next(faults(printable, facts, told.rounds), "")
    )
    if wrong:
        log.info("A narration was dropped: %s", wrong)
        return None
    async with database.writing(place) as journal:
        # The table has played on meanwhile, and may have used /undo, /forget or narrator:off.
        saved, rules = await journal.entry(entry.number), (await journal.channel()).encounter.rules
        if not (saved and rules.narrator and await _authors(journal, entry) == authors):
            return None
        kept = (*saved.record.narrations, Narration(checksum(told.story), text))
        await journal.rewrite(changed(saved, record=changed(saved.record, narrations=kept)))
    return as_narrated(session, changed(told, narration=text), entry.number).card


async def _authors(journal: Journal, last: Entry) -> list[tuple[int, int]]:
    """The entries that count up to this one, each with its user."""
    entries = (await journal.history(last.fight)).entries
    return [(each.number, each.user_id) for each in entries if each.number <= last.number]
