"""The interactive prompt, with the completion that Discord would give."""

import re
from collections.abc import AsyncGenerator, Iterable
from typing import Literal, get_args, get_origin

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from fullround.cogs.registry import COMMANDS
from fullround.core.request import suggested_from
from fullround.terminal.lines import read_line, split_user
from fullround.terminal.play import Player
from fullround_rules.errors import Refusal


async def completions(player: Player, text: str) -> list[Completion]:
    """For the text before the cursor: a command, then an option's value or the next option."""
    _, rest = split_user(text)
    commands = [name for name in COMMANDS if f"/{name}".startswith(rest)]
    if commands:
        return [
            Completion(f"/{name} ", -len(rest), display_meta=COMMANDS[name].request.__doc__)
            for name in commands
        ]
    word = re.split(r"\s", text)[-1]
    try:
        line = read_line(text)
    except Refusal:
        return []
    fields, found = COMMANDS[line.command].request.model_fields, []
    last = next(reversed(line.options), None)
    if last in fields and f"{last}:" in text and not text.endswith(" "):
        typed, field = line.options[last], fields[last]
        values = [
            str(value)
            for kind in (field.annotation, *get_args(field.annotation))
            for value in (
                get_args(kind) if get_origin(kind) is Literal else ("on", "off") * (kind is bool)
            )
            if str(value).startswith(typed)
        ]
        if source := suggested_from(field):
            caller = player.caller(line.user)
            choices = await player.table.suggest(caller, source, typed, line.options)
            values += [choice.value for choice in choices]
        found = [Completion(value, -len(typed)) for value in values]
    return found + [
        Completion(f"{name}:", -len(word), display_meta=field.description)
        for name, field in fields.items()
        if name.startswith(word) and f" {name}:" not in text
    ]


class _Slash(Completer):
    def __init__(self, player: Player) -> None:
        self._player = player

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
        """Unused: names come from the database, so the prompt asks the asynchronous form."""
        return ()

    async def get_completions_async(
        self, document: Document, _: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        for completion in await completions(self._player, document.text_before_cursor):
            yield completion


async def converse(player: Player) -> None:
    player.output.say("Type /help, or @ana /roll to speak as a player. Ctrl-D leaves.", "dim")
    session: PromptSession[str] = PromptSession("> ", completer=_Slash(player))
    while True:
        try:
            text = await session.prompt_async()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if text.strip(" /") in ("quit", "exit"):
            return
        await player.play(text)
