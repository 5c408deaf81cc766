"""Carrying on when a channel's latest state is damaged."""

from fullround.presentation.reply import Card
from fullround.presentation.text import counted
from fullround.storage.journal import Journal
from fullround.storage.models import NO_NAME, NOBODY, CommandRecord, Entry
from fullround_rules.records import changed


async def repair(journal: Journal) -> Card | None:
    """What the table is told. None if another command has seen to it."""
    before = await journal.channel()
    if not journal.damaged:
        return None
    after, lost = await journal.go_back_to_last_good(before)
    if lost is None:
        fate = "No earlier one could be read, so the fight and the rules start afresh."
    else:
        fate = f"I went back to the last good one, and lost {counted(lost, 'change')}."
    news = f"⚠️ This channel's saved state was damaged. {fate} `/encounter log` has the record."
    number = before.last_entry + 1
    entry = Entry(number, NOBODY, "note", 0, 0, CommandRecord(NO_NAME, "repair", note=news))
    await journal.append(after, changed(after, last_entry=number), entry, f"repair:{number}")
    return Card(news, "warning")
