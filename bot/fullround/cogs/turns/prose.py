"""A few paragraphs of a player's own, in their turn's post. Recaps leave them out."""

from fullround.core.buttons import closing
from fullround.core.forms import opening
from fullround.core.panels import first_actor
from fullround.core.replies import answer
from fullround.core.request import Press
from fullround.core.session import Later, Session
from fullround.presentation.controls import Write
from fullround.presentation.reply import Form, Question, Reply
from fullround_rules.errors import Refusal
from fullround_rules.model.events import Narrated, Who

PROSE_COMMAND = "write"
MAX_PROSE = 1_500
_MOST_PARAGRAPHS = 20


async def write(session: Session, control: Write, press: Press) -> Reply | Later:
    """Writing takes time, so it is posted even if the turn has passed meanwhile."""
    writer, text = first_actor(session), press.answers.get("prose", "").strip()
    if not text:
        label = f"What does {writer.name} do or say?"
        hint = "It is posted with your roll, as plain text."
        question = Question("prose", label, hint, required=True, longest=MAX_PROSE)
        return opening(Form("Write your post", control, (question,)))
    if len(text) > MAX_PROSE or len([*filter(str.strip, text.splitlines())]) > _MOST_PARAGRAPHS:
        raise Refusal(
            f"That is too long: the limit is {MAX_PROSE:,} characters in {_MOST_PARAGRAPHS} "
            "paragraphs."
        )
    scene, session.command = session.scene(), PROSE_COMMAND
    scene.emit(Narrated("prose", text, session.caller.user, Who.of(writer)))
    return closing(answer(session, await session.record(scene)))
