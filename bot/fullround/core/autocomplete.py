"""Autocomplete. A cog's suggester offers names that the caller may see, and this narrows them."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from fullround.core.names import folded
from fullround.core.request import Source
from fullround.core.session import Session
from fullround.presentation.reply import MAX_CHOICES, Choice
from fullround_rules.errors import Refusal

_MAX_LENGTH = 100
_LISTS: tuple[Source, ...] = ("targets", "using", "template")


@dataclass(frozen=True)
class Typing:
    text: str
    options: Mapping[str, object]
    """The command's other options, as far as they are filled in."""

    def given(self, option: str) -> str | None:
        return str(self.options.get(option) or "") or None


Suggester = Callable[[Session, Typing], Awaitable[Iterable[str]]]
"""A mapping gives each value a label, which the command must accept: some clients send it back."""


def always(names: Iterable[str]) -> Suggester:
    async def suggester(session: Session, typing: Typing) -> list[str]:
        return list(names)

    return suggester


async def suggest(
    session: Session, source: Source, suggester: Suggester, typing: Typing
) -> list[Choice]:
    try:
        offered = await suggester(session, typing)
    except Refusal:
        return []
    names, typed = list(dict.fromkeys(offered)), typing.text
    labels = offered if isinstance(offered, Mapping) else {}
    before, comma, last = typed.rpartition(",") if source in _LISTS else ("", "", typed)
    chosen = {folded(name) for name in before.split(",")}
    names = [name for name in names if folded(name) not in chosen]
    wanted, size = folded(last), ""
    if source in ("using", "effect") and (sized := re.fullmatch(r"(.+?)( [0-9][0-9d]*)", wanted)):
        wanted, size = sized.groups()
    found = sorted(
        (n for n in names if wanted in folded(n)), key=lambda n: not folded(n).startswith(wanted)
    )
    if not found and source not in ("weapon", "saved weapon", "value", "effect"):
        close = process.extract(wanted, names, scorer=fuzz.ratio, processor=folded, score_cutoff=70)
        found = [name for name, _, _ in close]
    values = (f"{before}{comma} {name}{size}".strip() for name in found[:MAX_CHOICES])
    return [
        Choice(labels.get(value, value)[:_MAX_LENGTH], value)
        for value in values
        if len(value) <= _MAX_LENGTH
    ]
