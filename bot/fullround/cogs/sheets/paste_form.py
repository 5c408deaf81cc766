"""The form for a stat block or a file."""

from collections.abc import Mapping

from fullround.cogs.sheets.sheet_request import SheetRequest
from fullround.core.forms import CommandForm, opening
from fullround.core.request import Press, Request, Upload
from fullround.core.session import Command, Session
from fullround.presentation.controls import STALE
from fullround.presentation.reply import MAX_ANSWER, Card, Form, Question, Reply
from fullround_rules.errors import Refusal
from fullround_rules.records import record

PASTE_QUESTIONS = (
    Question("text", "Paste a stat block", longest=MAX_ANSWER),
    Question(
        "file",
        "Or attach a file",
        f"Hero Lab, Myth-Weavers, CSV, Obsidian, or over {MAX_ANSWER:,} characters",
        file=True,
    ),
)


@record
class Paste(CommandForm):
    tag = "paste"
    command: str
    """The one that opened the form."""
    options: str = ""
    """Such as `count=2,at=10`."""

    def check(self, commands: Mapping[str, Command]) -> None:
        command = commands.get(self.command)
        carried_options(self.options)
        if not (command and issubclass(command.request, SheetRequest)):
            raise Refusal(STALE)

    def request(
        self, commands: Mapping[str, Command], answers: Mapping[str, str], file: Upload | None
    ) -> Request:
        self.check(commands)
        text, options = answers.get("text"), carried_options(self.options)
        if not (text or file):
            raise Refusal("The form was empty. Paste a stat block, or attach a file.")
        return commands[self.command].request.of(
            options | {"statblock": text or None, "file": file}
        )


def carrying(options: Mapping[str, object]) -> str:
    return ",".join(f"{name}={str(value).replace(',', ' ')}" for name, value in options.items())


def carried_options(text: str) -> dict[str, object]:
    pairs = [pair.partition("=") for pair in text.split(",") if pair]
    if not all(equals for _, equals, _ in pairs):
        raise Refusal(STALE)
    return {name: value for name, _, value in pairs}


def asking(request: Request, form: Form) -> Reply:
    """A form in Discord. Elsewhere it is a refusal that says what is missing."""
    advice = f"Give a stat block or a file, or a name with its numbers.\nTry `{request.example}`"
    return Reply(private=[Card(advice, "warning")], ok=False, form=form)


def ask_for_paste(request: Request, title: str, carried: Mapping[str, object]) -> Reply:
    return asking(request, Form(title, Paste(request.command, carrying(carried)), PASTE_QUESTIONS))


async def open_paste_form(session: Session, control: Paste, _: Press) -> Reply:
    control.check(session.services.commands)
    return opening(Form("A stat block or a file", control, PASTE_QUESTIONS))
