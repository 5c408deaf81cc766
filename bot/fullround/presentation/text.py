"""Users' text stays text, and long text is fitted into cards."""

import re
from collections.abc import Iterable, Sequence

from fullround.presentation.reply import MAX_CARD

_MARKDOWN = re.compile(r"([\\*_~`|\[\]<>#])")
_JOINER = "\u200b"


def escape(text: str) -> str:
    """No formatting, link, mention or line break survives."""
    return _inert(_MARKDOWN.sub(r"\\\1", " ".join(text.split())))


def unescaped(text: str) -> str:
    """Escaped text as it was typed, for where there is no Markdown."""
    return re.sub(r"\\(.)", r"\1", text).replace(_JOINER, "")


def _inert(text: str) -> str:
    return text.replace("@", f"@{_JOINER}").replace("://", f":{_JOINER}//")


def code(text: str) -> str:
    return "`" + " ".join(text.replace("`", "'").replace("@", f"@{_JOINER}").split()) + "`"


def code_block(lines: Iterable[str]) -> str:
    """Markdown does nothing inside one, so only a backtick, a mention or a link is changed."""
    text = _inert("\n".join(lines).replace("`", "'"))
    return f"```\n{text}\n```"


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def mention(user: int) -> str:
    return f"<@{user}>"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else noun + 's'}"


def listed(items: Sequence[str], most: int = 12, last: str = "and") -> str:
    """`a, b and c`."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("\\") + "…"


def pages(lines: Iterable[str], most: int = MAX_CARD) -> list[str]:
    """Whole lines, in as few pages as hold them."""
    found = [""]
    for line in (shortened(line, most - 1) for line in lines):
        if len(found[-1]) + len(line) + 1 > most:
            found.append("")
        found[-1] += line + "\n"
    return [page.strip("\n") for page in found]


def one_page(lines: Iterable[str], rest: str = "…and more.") -> str:
    first, *others = pages(lines, MAX_CARD - len(rest) - 1)
    return f"{first}\n{rest}" if others else first


def exact_length_of(rounds: int) -> str:
    """`2 hours 10 minutes`, where `length_of` would say `2 hours`."""
    rest = rounds % 600 // 10 if rounds >= 1200 else rounds % 10 * (rounds >= 20)
    unit = "minute" if rounds >= 1200 else "round"
    return length_of(rounds) + f" {counted(rest, unit)}" * bool(rest)


def length_of(rounds: int) -> str:
    """In the largest unit of which there are at least two, rounded down."""
    for size, unit in ((600, "hour"), (10, "minute")):
        if rounds >= 2 * size:
            return counted(rounds // size, unit)
    return counted(rounds, "round")
