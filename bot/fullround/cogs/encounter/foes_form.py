"""The form that adds foes: a name or a paste, a count and a group."""

import re
from collections.abc import Mapping

from fullround.cogs.sheets.paste_form import PASTE_QUESTIONS, carried_options
from fullround.core.forms import CommandForm, opening
from fullround.core.request import Press, Request, Upload
from fullround.core.session import Command, Session
from fullround.presentation.reply import Choice, Form, Question, Reply
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import MAX_NAME
from fullround_rules.records import record

_FLAGS = {
    "group": "Several share one initiative",
    "unseen": "Unseen until I reveal them",
    "ally": "On the party's side",
}
_ONLY_A_NAME = re.compile(r"(?:[0-9]{1,3} )?[^\d\n]{1,60}")


@record
class AddFoes(CommandForm):
    tag = "foes"
    options: str = ""
    """Those of the command that opened the form, such as `count=2,at=10`."""

    def request(
        self, commands: Mapping[str, Command], answers: Mapping[str, str], file: Upload | None
    ) -> Request:
        name, text, count = (answers.get(key, "").strip() for key in ("name", "text", "count"))
        if not name and _ONLY_A_NAME.fullmatch(text):
            name, text = text, ""
        if several := re.fullmatch(r"([0-9]{1,3}) ?x? (.+?)(?:(?<!s)s)?", name):
            count, name = several[1], several[2]
        if not (name or text or file):
            raise Refusal("The form was empty. Give a name, paste a stat block, or attach a file.")
        options = carried_options(self.options)
        if "how" in answers:
            options |= {flag: flag in answers["how"].split(",") for flag in _FLAGS}
        if count:
            options["count"] = count
        if str(options.get("count", 1)) == "1" and "group=" not in self.options:
            options.pop("group", None)
        given = {"name": name or None, "statblock": text or None, "file": file}
        return commands["encounter add"].request.of(options | given)


def foes_form(control: AddFoes) -> Form:
    options = {"group": "True"} | carried_options(control.options)
    how = tuple(Choice(label, flag, options.get(flag) == "True") for flag, label in _FLAGS.items())
    name = str(options.get("name", ""))
    questions = (
        Question("name", "Name", "A saved foe, or paste below", longest=MAX_NAME, answer=name),
        Question("count", "How many", "1", longest=3, answer=str(options.get("count", ""))),
        *PASTE_QUESTIONS,
        Question("how", "How they come", choices=how),
    )
    return Form("Add foes", control, questions)


async def open_foes_form(session: Session, control: AddFoes, _: Press) -> Reply:
    session.require_table("That")
    session.claim_gm("add foes")
    return opening(foes_form(control))
