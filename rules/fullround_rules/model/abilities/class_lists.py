"""The items of a bracketed list, such as `hexes (cackle, evil eye [-4, 7 rounds])`."""

import re
from collections.abc import Iterator

from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.catalogue import CATALOGUE
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.records import changed

_LISTED = [entry for entry in CATALOGUE["special"].values() if entry.origin.listed_in]
_LISTS = tuple({name for entry in _LISTED for name in entry.origin.listed_in})
_LISTS += tuple(
    name
    for entry in CATALOGUE["special"].values()
    if "list" in entry.tags
    for name in (entry.id, *entry.aliases)
)
_NAME = r"(?!dc\b)[a-z][a-z']*(?:[ -](?!dc\b)[a-z][a-z']*)*"
_ITEM = re.compile(rf"(?:^|[,;(]) ?(?:and )?({_NAME})([^,;(\[]*(?:[(\[][^()\[\]]*[)\]])?)")
_BOOK = re.compile(r"(?<=[a-z])(?:APG|ACG|ARG|U[CMEI]|OA)\b")
_SHARED_DC = re.compile(r"(?:^|[,;] ?)(?:(?:fort|will|save) )?dc (\d\d?)\b")
_BRACKET = re.compile(r"\[[^\]]*\]|(?<=[a-z] )\([^)]*\)")


def list_items(holder: Special) -> Iterator[tuple[Special, Ability | None]]:
    """Each item, with its entry if it has one. A DC that stands alone serves them all."""
    if not holder.name.endswith(_LISTS):
        return
    text = _BOOK.sub("", holder.detail).lower().replace("’", "'")
    shared = _SHARED_DC.search(_BRACKET.sub("", text))
    known = [entry for entry in _LISTED if holder.name.endswith(entry.origin.listed_in)]
    for name, numbers in _ITEM.findall(text):
        entry = next((e for e in known if name in (e.id, *e.aliases, *e.origin.called)), None)
        item = with_numbers(name, numbers.strip("*()[] "))
        if shared and entry and item.dc is None and "dc" in entry.origin.usual:
            item = changed(item, dc=int(shared[1]))
        yield item, entry


def with_numbers(name: str, detail: str) -> Special:
    """From the bracket in `evil eye [-4, 7 rounds]`."""
    detail = re.sub("[–−]", "-", detail.lower())

    def number(pattern: str) -> int | None:
        return int(found[1]) if (found := re.search(pattern, detail)) else None

    dice = re.search(r"\b[1-9]\d?d[1-9]\d?(?:[+-]\d\d?)?", detail)
    duration = re.search(r"(?<![\w+])[1-9]\d{0,2} (?:round|minute|hour)s?\b(?! ?/)", detail)
    return Special(
        name,
        "quality",
        detail,
        dice=dice[0] if dice else None,
        dc=number(r"\bdc (\d\d?)\b"),
        uses=number(r"\b(\d{1,3})(?: \w+)? ?/ ?day"),
        duration=duration[0] if duration else None,
        bonus=number(r"(?<!\w)[+-](\d\d?)\b"),
    )
