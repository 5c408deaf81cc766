"""Outlines, where a label stands alone and its numbers are in the lines below it."""

import re

_ITEM = re.compile(r"([ \t]{0,16})(#{1,6} |[-*+] )?[*_]{0,3}([^:\n]{1,60}?)[*_ ]{0,4}(?::(.*))?")
_TOTALS = re.compile(
    r"(?i)ac|armou?r class|hp|hit points|health|init(?:iative)?|fort(?:itude)?|ref(?:lex)?|will"
    r"|bab|base attack(?: bonus)?|cm[bd]"
)
# In order of trust. A base is the total only where nothing is added to it.
_WHOLE = ("total", "final", "max", "maximum", "normal", "standard", "regular", "value", "base")
_PART = re.compile(
    r"(?i)(?:base|armou?r|shield|natural|deflect|dodge|size|misc|magic|ability|class|feat|other"
    r"|racial|item|resist|rolled|str|dex|con|int|wis|cha)[a-z .]{0,20}"
)
_OF_THE_MOMENT = re.compile(r"(?i)current|temp(?:orary)?|non-?lethal|wounds|damage")
_MOST_BELOW = 15


def flattened(text: str) -> str:
    """`AC:` above `- Total: 17` becomes `AC: 17`, and list items lose their bullets."""
    lines = text.split("\n")
    for at, line in enumerate(lines):
        parent = _ITEM.fullmatch(line.rstrip())
        if parent and not _value(parent) and _TOTALS.fullmatch(parent[3]):
            _lift_total(lines, at, parent)
    return re.sub(r"(?m)^[ \t]{1,16}[-*+] |^\+ (?=[A-Za-z*])", "- ", "\n".join(lines))


def _value(item: re.Match[str]) -> str:
    return (item[4] or "").strip("*_ \t")


def _lift_total(lines: list[str], at: int, parent: re.Match[str]) -> None:
    below = _items_below(lines, at, parent)
    labels = {item[3].lower(): number for number, item in reversed(below.items())}
    parts = [label for label in labels if _PART.fullmatch(label)]
    whole = next((label for label in _WHOLE if label in labels), None)
    if whole is None or (whole == "base" and len(parts) > 1):
        return
    label = "HP" if parent[3].lower() == "health" else parent[3]
    lines[at] = f"{parent[2] or ''}{label}\n" * ("#" in (parent[2] or ""))
    lines[at] += f"{label}: {_value(below[labels[whole]])}"
    for each, number in labels.items():
        if each == whole or each in parts or _OF_THE_MOMENT.fullmatch(each):
            lines[number] = ""


def _items_below(lines: list[str], at: int, parent: re.Match[str]) -> dict[int, re.Match[str]]:
    items: dict[int, re.Match[str]] = {}
    is_listed = parent[2] and "#" not in parent[2]
    for number in range(at + 1, min(len(lines), at + _MOST_BELOW)):
        if not (lines[number].strip() or items):
            continue
        item = _ITEM.fullmatch(lines[number].rstrip())
        if not (item and _value(item)) or _TOTALS.fullmatch(item[3]):
            break
        if is_listed and len(item[1].expandtabs(4)) <= len(parent[1].expandtabs(4)):
            break
        items[number] = item
    return items
