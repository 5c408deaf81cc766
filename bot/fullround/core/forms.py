"""Forms, and keeping what was typed into one that is refused."""

from collections.abc import Mapping
from dataclasses import replace

from cachetools import TTLCache

from fullround.core.request import Caller, Request, Upload
from fullround.core.session import Command
from fullround.presentation.controls import Control
from fullround.presentation.reply import Button, Card, Form, Question, Reply
from fullround.presentation.text import code, shortened
from fullround.storage.models import Place

_KEPT = 500
_SECONDS_KEPT = 900
_MOST_ECHOED = 600


class CommandForm(Control):
    """A form that becomes a command, so that its paste or file is read before the transaction."""

    def request(
        self, commands: Mapping[str, Command], answers: Mapping[str, str], file: Upload | None
    ) -> Request:
        raise NotImplementedError


def opening(form: Form) -> Reply:
    """A form's control opens it when it is pressed with no answers."""
    return Reply(
        private=[Card("The form did not open. Tap again.", "warning", plain=True)], form=form
    )


def _answered(question: Question, answer: str) -> Question:
    choices = (replace(c, chosen=c.value in answer.split(",")) for c in question.choices)
    return replace(question, answer=answer, choices=tuple(choices))


class Drafts:
    """Only in memory, and briefly, since nothing that was refused should be stored."""

    def __init__(self) -> None:
        self._answers: TTLCache[tuple[Place, int, Control], Mapping[str, str]] = TTLCache(
            _KEPT, _SECONDS_KEPT
        )

    def after(
        self, caller: Caller, control: Control, answers: Mapping[str, str], reply: Reply
    ) -> Reply:
        """A refused form gets a button that opens it again, filled in as it was."""
        if reply.form:
            draft = self._answers.get((caller.place, caller.user, reply.form.control), {})
            asked = (
                _answered(q, draft[q.name]) if q.name in draft else q for q in reply.form.questions
            )
            return replace(reply, form=replace(reply.form, questions=tuple(asked)))
        key = caller.place, caller.user, control
        if reply.ok:
            self._answers.pop(key, None)
        elif any(answers.values()) and reply.private and not reply.private[0].menus:
            self._answers[key] = answers
            # On the card too, for a draft that a restart has lost.
            typed = shortened(" · ".join(filter(None, answers.values())), _MOST_ECHOED)
            card = reply.private[0]
            retry = Button("Correct it", control, primary=not card.buttons)
            reply.private[0] = replace(
                card, text=f"{card.text}\nYou gave {code(typed)}", buttons=(*card.buttons, retry)
            )
        return reply
