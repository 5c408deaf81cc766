"""A line of text as the slash command that Discord would have sent."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from fullround.cogs.registry import COMMANDS, GROUPS
from fullround.core.names import near
from fullround.core.request import Request, Upload, User
from fullround.core.text_files import MAX_ATTACHMENT_BYTES
from fullround_rules.errors import Refusal

DEFAULT_USER = "gm"
_OPTION = re.compile(r"(?<!\S)([a-z][a-z0-9_]*):")
_QUOTED = re.compile(r'\s*"((?:[^"\\]|\\.)*)"(?=\s+[a-z][a-z0-9_]*:|\s*$)', re.DOTALL)


@dataclass(frozen=True)
class Line:
    user: str
    command: str
    options: dict[str, str]


def id_of(name: str) -> int:
    """Stable from run to run, so that a named database remembers who is who."""
    return zlib.crc32(name.casefold().encode()) + 1


def split_user(line: str) -> tuple[str, str]:
    match = re.match(r"\s*@(\S+)\s*", line)
    return (match[1], line[match.end() :]) if match else (DEFAULT_USER, line.lstrip())


def read_line(line: str) -> Line:
    user, rest = split_user(line)
    match = re.match(r"/?(\S*)\s*", rest)
    assert match
    command, rest = match[1].lower(), rest[match.end() :]
    if command in GROUPS:
        word, rest = [*rest.split(None, 1), "", ""][:2]
        command = f"{command} {word.lower()}".strip()
    if command not in COMMANDS:
        family = [name for name in COMMANDS if name.startswith(f"{command.partition(' ')[0]} ")]
        hint = near(command, list(COMMANDS), 75) or (f" Try {', '.join(family)}." if family else "")
        raise Refusal(f"There is no command /{command[:60]}.{hint}", "/help")
    return Line(user, command, _options(rest, COMMANDS[command].request))


def _options(text: str, request: type[Request]) -> dict[str, str]:
    """A value runs up to the next option's name, or is in double quotes."""
    options: dict[str, str] = {}
    first = _OPTION.search(text)
    if loose := text[: first.start() if first else None].strip():
        # As in Discord, text typed straight after the command goes to its first option.
        if not request.model_fields:
            raise Refusal(f"/{request.command} takes no options.", request.example)
        options[next(iter(request.model_fields))] = loose
    while first:
        name, start = first[1], first.end()
        if name in options:
            raise Refusal(f"The option {name} is given twice.", request.example)
        quoted = _QUOTED.match(text, start)
        first = _OPTION.search(text, quoted.end() if quoted else start)
        if quoted:
            options[name] = re.sub(r'\\([\\"n])', lambda m: m[1].replace("n", "\n"), quoted[1])
        else:
            options[name] = text[start : first.start() if first else None].strip()
    return options


def typed_options(line: Line) -> dict[str, object]:
    """Files are read and users named, as Discord would have done."""
    fields = COMMANDS[line.command].request.model_fields
    options: dict[str, object] = dict(line.options)
    for name, value in line.options.items():
        kinds = get_args(fields[name].annotation) if name in fields else ()
        if Upload in kinds:
            options[name] = _upload(Path(value).expanduser())
        elif User in kinds:
            options[name] = User(id_of(value.lstrip("@")), value.lstrip("@"))
    return options


def _upload(path: Path) -> Upload:
    try:
        with path.open("rb") as file:
            return Upload(path.name, file.read(MAX_ATTACHMENT_BYTES + 1))
    except (OSError, ValueError) as error:
        raise Refusal(f"I can't open {path}: {getattr(error, 'strerror', error)}.") from None
