"""What YAML holds, as the text of a stat block. Every scalar is text, as it was typed."""

import re
from collections.abc import Iterator

Value = str | list["Value"] | dict[str, "Value"]
Properties = dict[str, Value]

_EMPTY = ("", "~", "null", "none", "n/a", "-", "—", "–")


def key_of(label: str) -> str:
    return re.sub("[^a-z0-9]", "", label[:60].lower())


def entries(value: Value) -> Iterator[tuple[str, str]]:
    """Each name and its text, from any of the ways that the plugin takes a list of traits."""
    if isinstance(value, dict):
        if {"name", "desc", "text"} & set(value):
            said = value.get("desc") or value.get("text") or value.get("description") or ""
            yield text_of(value.get("name", "")), text_of(said)
        else:
            yield from ((name, text_of(each)) for name, each in value.items())
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, list) and len(item) == 2 and isinstance(item[0], str):
                yield item[0], text_of(item[1])
            else:
                yield from entries(item)
    else:
        yield "", text_of(value)


def text_of(value: Value) -> str:
    if isinstance(value, str):
        return "" if value.strip().lower() in _EMPTY else " ".join(value.split())
    said = (f"{name} {'' if text == 'true' else text}".strip() for name, text in entries(value))
    return ", ".join(filter(None, said))
