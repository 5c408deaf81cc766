"""A command's name as a link, which puts the command in the message box when it is tapped."""

import re
from collections.abc import Mapping

from fullround.cogs.registry import COMMANDS

_NAMED = re.compile(r"`/([a-z]+(?: [a-z]+)?)`")


def with_mentions(text: str, ids: Mapping[str, int]) -> str:
    """`ids` are of the top-level commands. An example with options stays as it is, to be read."""

    def linked(found: re.Match[str]) -> str:
        name, top = found[1], found[1].split()[0]
        return f"</{name}:{ids[top]}>" if name in COMMANDS and top in ids else found[0]

    return _NAMED.sub(linked, text)
