"""A player's own description of a killing blow."""

from fullround.core.buttons import entry_of_card
from fullround.core.forms import opening
from fullround.core.request import Press
from fullround.core.session import Session
from fullround.presentation.controls import DescribeBlow
from fullround.presentation.reply import Card, Form, Question, Reply
from fullround.presentation.results import killing_blow
from fullround.presentation.text import bold, escape
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.events import Narrated
from fullround_rules.records import changed

MAX_DESCRIPTION = 300


async def describe_blow(session: Session, control: DescribeBlow, press: Press) -> Reply:
    """With no text, opens the form. The words join the blow's entry, and are undone with it."""
    entry, text = await entry_of_card(session, control.entry), press.answers.get("text", "").strip()
    blow = killing_blow(entry.record.events)
    if entry.status != "live" or not (blow and entry.fight):
        raise Refusal("That blow no longer counts.")
    present = session.encounter.find(blow.killer.id)
    if not (session.owns(present) if present else session.is_gm):
        raise NotAllowed(f"Only {blow.killer.name}'s player or the GM can describe that blow.")
    if not text:
        label = f"How did it end? Up to {MAX_DESCRIPTION} characters"
        hint = "The past tense reads best: It never saw the swing coming."
        question = Question("text", label, hint, required=True, longest=MAX_DESCRIPTION)
        return opening(Form("Describe the blow", control, (question,)))
    if len(text) > MAX_DESCRIPTION:
        raise Refusal(f"That is too long: the limit is {MAX_DESCRIPTION} characters.")
    kept = (e for e in entry.record.events if not (isinstance(e, Narrated) and e.kind == "blow"))
    events = (*kept, Narrated("blow", text, session.caller.user, blow.killer))
    await session.journal.rewrite(changed(entry, record=changed(entry.record, events=events)))
    await session.note()
    session.stale_posts.add(entry.record.feed.post)
    told = f"🖋️ {bold(blow.killer.name)}: {escape(text)}"
    return Reply([Card(told, "story", in_post=bool(entry.record.feed.post))], replaces=True)
