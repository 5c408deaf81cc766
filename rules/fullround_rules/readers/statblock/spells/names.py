"""A printed spell's name, without its abbreviations, superscripts and metamagic."""

import re

from fullround_rules.data.core_spells import CORE_SPELLS
from fullround_rules.readers.statblock.layout.lists import abbreviates

GRADES = ("greater", "lesser", "mass", "communal")
_METAMAGIC = {
    word: word
    for word in (
        *("empowered", "enlarged", "extended", "heightened", "maximized", "quickened", "silent"),
        *("still", "widened", "bouncing", "dazing", "disruptive", "ectoplasmic", "focused"),
        *("intensified", "lingering", "merciful", "persistent", "reach", "selective", "toppling"),
    )
} | {
    "stilled": "still",
    "silenced": "silent",
    "maximised": "maximized",
    "empower": "empowered",
    "maximize": "maximized",
    "quicken": "quickened",
    "extend": "extended",
}
_MARK = r"(?:APG|ACG|ARG|ISWG|ISM|U[CMEI]|OA|MA|[DSMB])"
_SUPERSCRIPT = re.compile(rf"(?:(?<=[a-zIVX]) ?{_MARK}{{1,3}}|\d(?:st|nd|rd|th)|\[{_MARK}]|\*)$")
MARK_ALONE = re.compile(_MARK)
"""What is left of a second superscript, once the comma between the two has parted them."""


def _letters(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name)


_BY_LETTERS = {_letters(name): name for name in CORE_SPELLS}
_BY_INITIALS: dict[str, list[str]] = {}
for _name in CORE_SPELLS:
    _BY_INITIALS.setdefault("".join(word[0] for word in _name.split()), []).append(_name)
_OTHER_NAMES = {
    "mass enlarge": "mass enlarge person",
    "remove blindness": "remove blindness/deafness",
    "geas": "geas/quest",
    "clairvoyance/clairaudience": "clairaudience/clairvoyance",
    "meld with stone": "meld into stone",
}
_CANTRIPS = ("detect magic", "detect poison", "read magic")


def spell_named(printed: str, level: int | None = None) -> tuple[str, tuple[str, ...]]:
    """The name and its metamagic. A name from another book is kept as it is printed."""
    printed = printed.strip()
    if name := core_name(printed.lower(), level):
        return name, ()
    words = _SUPERSCRIPT.sub("", printed).lower().split()
    metamagic: list[str] = []
    while not (name := core_name(" ".join(words), level)):
        if len(words) < 2 or words[0] not in _METAMAGIC:
            break
        metamagic.append(_METAMAGIC[words.pop(0)])
    # A power such as `dazing touch` only looks like metamagic.
    while not name and metamagic and not metamagic[-1].endswith("ed"):
        words.insert(0, metamagic.pop())
    return name or " ".join(words).strip("."), tuple(metamagic)


def core_name(name: str, level: int | None = None) -> str | None:
    name = name.replace("armour", "armor").replace(" & ", " and ")
    name = _OTHER_NAMES.get(name, re.sub(r" vs\.? ", " against ", name))
    # Copying leaves gaps inside words, so only the letters are compared.
    if known := _BY_LETTERS.get(_letters(name)):
        return known
    words = name.replace(".", ". ").split()
    if "." in name:
        alike = _BY_INITIALS.get("".join(word[0] for word in words), [])
        fitting = [full for full in alike if abbreviates(name, full)]
        if len(fitting) > 1 and level is not None:
            fitting = [full for full in fitting if (full in _CANTRIPS) == (level == 0)]
        return fitting[0] if len(fitting) == 1 else None
    if len(words) > 1 and words[-1] in GRADES:
        return _BY_LETTERS.get(_letters(words[-1] + "".join(words[:-1])))
    # 3.5's books put a wizard's name before some.
    if len(words) > 2 and words[0].endswith("'s"):
        return _BY_LETTERS.get(_letters("".join(words[1:])))
    return None
