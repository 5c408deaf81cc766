"""Potions, oils, wands, scrolls and alchemical items, from a list of gear."""

import re
from collections.abc import Iterable, Iterator

from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import named
from fullround_rules.model.creatures.printed_abilities import MAX_CHARGES, MAX_GEAR, Item
from fullround_rules.readers.statblock.layout.lists import items
from fullround_rules.readers.statblock.spells.names import GRADES, core_name, spell_named
from fullround_rules.records import changed

EXAMPLE = (
    "/gear add items:potions of cure light wounds (2), wand of magic missile (CL 3, 20 charges)"
)
_POISONS = ("oil of taggit",)
_FULL_WAND = 50
_MAX_TEXT = 8000
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LEADING = re.compile(rf"^(?:and )?(?:an? |(\d{{1,3}}|{'|'.join(_NUMBERS)}) ?[x×]? )?")
_MAGIC = re.compile(r"(?:arcane |divine )?(potion|oil|wand|scroll)s?(?: of |: ?)(.{2,80})")
_PLURAL = re.compile(r"(?:arcane |divine )?(?:potion|oil|wand|scroll)s of ")
_SEMICOLON = re.compile(r";(?![^(\[]*[)\]])")
_CONTAINER = re.compile(r"^(?:flask|vial|dose|bottle)s? of | (?:flask|vial)s?$")
_BRACKET = re.compile(r"[(\[]([^()\[\]]*)[)\]]?")
_DETAILS = re.compile(
    r"(?:cl|caster level) ?(?P<level>[1-9]\d?)(?:st|nd|rd|th)?|(?P<nth>[1-9]\d?)(?:st|nd|rd|th)\b"
    r"|dc ?(?P<dc>[1-9]\d?)|(?P<charges>\d{1,3})(?:/50)? ?(?:charges?|chgs?)(?: left| remaining)?"
    r"|^[x×]?(?P<count>\d{1,3})(?: (?:doses|flasks|vials))?$"
)
# Where a comma parts an item from its own grade or numbers, as in `restoration, lesser`.
_TRAILING = re.compile(
    rf", ?({'|'.join(GRADES)})(?= *(?:[,;(]|$))"
    r"|, ?(\d+ (?:charges|chgs?)\b|cl \d+\w*)(?![^(\[]*[)\]])"
)
_LEVEL_OF_A_PLUS = {
    "barkskin": (3, 6, 9, 12),
    "shield of faith": (1, 6, 12, 18),
    "greater magic fang": (8, 12, 16, 20),
    "greater magic weapon": (8, 12, 16, 20),
    "magic vestment": (8, 12, 16, 20),
}
"""The least caster level for a bonus of +2 to +5, which 3.5's books print in its place."""


def items_in(text: str) -> tuple[Item, ...]:
    """What can be used up. The rest of the gear is passed over."""
    return gathered(filter(None, map(_item, _entries(text))))[:MAX_GEAR]


def parse_items(text: str) -> tuple[Item, ...]:
    """A typed list, all of which must be understood."""
    entries = _entries(text)
    if (unknown := next((each for each in entries if not _item(each)), None)) or not entries:
        raise Refusal(
            f"I can't read “{unknown or text}” as a potion, oil, wand, scroll or alchemical item. "
            "Anything else can be an action with charges: see /action save.",
            EXAMPLE,
        )
    return items_in(text)


def gathered(found: Iterable[Item]) -> tuple[Item, ...]:
    """Like items are counted together. One that differs is named for its numbers."""
    kept: dict[str, Item] = {}
    for item in found:
        first = kept.get(item.name)
        if first and changed(first, count=item.count) != item:
            level, dc = item.caster_level, item.dc
            marks = filter(None, (item.note, level and f"cl {level}", dc and f"dc {dc}"))
            item = changed(item, name=f"{item.name} ({' '.join(map(str, marks)) or 'plain'})")
        earlier = kept[item.name].count if item.name in kept else 0
        kept[item.name] = changed(item, count=min(MAX_CHARGES, earlier + item.count))
    return tuple(kept.values())


def _entries(text: str) -> list[str]:
    tidy = text[:_MAX_TEXT].lower().replace("’", "'").replace("\n", ", ")
    tidy = _TRAILING.sub(lambda m: f" {m[1]}" if m[1] else f" ({m[2]})", tidy)
    return [entry for part in _SEMICOLON.split(tidy) for entry in _continued(items(part))]


def _continued(entries: list[str]) -> Iterator[str]:
    """A bare spell after `scrolls of` is one more of those scrolls."""
    plural = ""
    for entry in entries:
        spell = entry.removeprefix("and ")
        if plural and not _item(entry) and core_name(_BRACKET.sub("", spell).strip(" .*")):
            yield plural + spell
        else:
            plural = found[0] if (found := _PLURAL.match(spell)) else ""
            yield entry


def _item(entry: str) -> Item | None:
    entry = re.sub(r" [x×] ?(\d{1,3})$", r" (\1)", entry.strip(" ."))
    details: dict[str, int] = {}
    notes = []
    for part in (p.strip() for each in _BRACKET.findall(entry) for p in re.split("[,;]", each)):
        for match in _DETAILS.finditer(part):
            for key, value in match.groupdict().items():
                if value:
                    details.setdefault(key, int(value))
        notes += [part] * (bool(part) and not _DETAILS.search(part))
    bare = " ".join(_BRACKET.sub(" ", entry).replace("*", "").split())
    leading = _LEADING.match(bare)
    assert leading
    word, bare = leading[1] or "", bare[leading.end() :]
    count = int(word) if word.isdigit() else _NUMBERS.index(word) + 1 if word else None
    item: Item | None
    if (magic := _MAGIC.fullmatch(bare)) and bare not in _POISONS:
        item = _magic_item(magic[1], magic[2], details, " ".join(notes)[:60])
    else:
        bare = _CONTAINER.sub("", bare)
        known = named("item", bare) or named("item", bare.removesuffix("s"))
        item = Item(known.id, details.get("count", 1)) if known else None
    if item is None or not item.count or count == 0:
        return None
    return changed(item, count=min(MAX_CHARGES, item.count * (count or 1)))


def _magic_item(form: str, spell: str, details: dict[str, int], note: str) -> Item:
    plus = re.search(r"\+([1-5])", f"{spell} {note}")
    name, metamagic = spell_named(re.sub(r" ?\+\d", "", spell))
    name = next(filter(None, map(core_name, (name, f"{name} wounds", f"{name}s", name[:-1]))), name)
    level = details.get("level") or details.get("nth")
    if plus and plus[1] != "1" and name in _LEVEL_OF_A_PLUS:
        level = level or _LEVEL_OF_A_PLUS[name][int(plus[1]) - 2]
    count = details.get("count", _FULL_WAND if form == "wand" else 1)
    whole = " ".join((form, "of", *metamagic, name))
    return Item(whole, details.get("charges", count), level, details.get("dc"), note)
