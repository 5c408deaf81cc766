"""Forms. Their answers are read from the raw submission, not from memory."""

from typing import Any, NamedTuple

import discord
from discord import ui

from fullround.discord_ui import limits
from fullround.discord_ui.callers import RemoteFile
from fullround.discord_ui.components import options_of
from fullround.presentation.controls import encode
from fullround.presentation.reply import MAX_ANSWER, Form, Question
from fullround.presentation.text import shortened

_PREFIX = "form:"
_ONE_LINE = 100


class Submission(NamedTuple):
    control: str
    file: RemoteFile | None
    answers: dict[str, str]


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(
        title=shortened(form.title, limits.FORM_TITLE), custom_id=_PREFIX + encode(form.control)
    )
    for label in map(_asking, form.questions):
        modal.add_item(label)
    # Stopped, so that discord.py neither keeps it nor answers it: a restart would lose it there.
    modal.stop()
    return modal


def _asking(question: Question) -> ui.Label[ui.Modal]:
    field: ui.Item[ui.Modal]
    label = shortened(question.label, limits.FORM_TITLE)
    if question.file:
        field = ui.FileUpload(custom_id=question.name, required=False)
        return ui.Label(text=label, description=question.hint, component=field)
    if question.choices:
        options = options_of(question.choices)
        field = ui.Select(
            custom_id=question.name,
            placeholder="None",
            options=options,
            min_values=0,
            max_values=len(options),
            required=False,
        )
    else:
        long = question.longest > _ONE_LINE
        field = ui.TextInput(
            custom_id=question.name,
            style=discord.TextStyle.long if long else discord.TextStyle.short,
            placeholder=question.hint or None,
            default=question.answer[:MAX_ANSWER] or None,
            required=question.required,
            max_length=min(MAX_ANSWER, max(question.longest, len(question.answer))),
        )
    return ui.Label(text=label, component=field)


def submission_in(interaction: discord.Interaction) -> Submission | None:
    data: Any = interaction.data
    if interaction.type is not discord.InteractionType.modal_submit:
        return None
    fields = {row["component"]["custom_id"]: row["component"] for row in data["components"]}
    attached = (
        data["resolved"]["attachments"][key] for key in fields.pop("file", {}).get("values") or ()
    )
    file = next(
        (RemoteFile(each["filename"], each["size"], each["url"]) for each in attached), None
    )
    answers = {
        name: field.get("value") or ",".join(field.get("values") or ())
        for name, field in fields.items()
    }
    control = data["custom_id"].removeprefix(_PREFIX)
    return Submission(control, file, answers)
