"""Special attacks, auras, defensive abilities and qualities, each joined to its paragraph."""

import re
from collections.abc import Iterator

from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.creatures.printed_abilities import (
    MAX_DETAIL,
    MAX_SPECIAL_TEXT,
    MAX_SPECIALS,
    Section,
    Special,
)
from fullround_rules.model.creatures.sheet import MAX_NAME
from fullround_rules.model.syntax.defences import ENERGY_WORDS
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.layout.fields import without_brackets
from fullround_rules.readers.statblock.layout.lists import abbreviates, capped, items
from fullround_rules.readers.statblock.special_abilities.afflictions import with_affliction
from fullround_rules.readers.statblock.special_abilities.brackets import with_details
from fullround_rules.readers.statblock.special_abilities.paragraphs import (
    Paragraph,
    find_paragraphs,
)
from fullround_rules.readers.statblock.special_abilities.prose import with_limits, with_prose
from fullround_rules.records import changed

_SECTIONS: dict[str, Section] = {
    "special attacks": "attack",
    "special actions": "attack",
    "aura": "aura",
    "defences": "defence",
    "qualities": "quality",
}
# The sheet has fields of its own for these.
_READ_ELSEWHERE = re.compile(
    r"(?i)(?!resistance to charm)"
    r"(?:and )?(?:(?:dr|damage reduction|sr|spell resistance|regeneration|fast healing):? ?\d"
    r"|(?:immun(?:e|ity)|resistance|resist)\b(?: to|:)? (?!magic)"
    rf"|vulnerab\w+ to (?:{'|'.join(ENERGY_WORDS)})"
    rf"|(?:{'|'.join(ENERGY_WORDS)}) (?:resistance )?\d+\b(?!d))"
)
_MORE_IMMUNITIES = re.compile(
    rf"(?i)and |(?:{'|'.join(ENERGY_WORDS)}|poison|disease|sleep|paralysis|petrification|polymorph"
    r"|charm|fear|stunning|critical hits|energy drain|ability (?:damage|drain))(?:$| and | effects)"
)
_LIST_END = re.compile(r"(?<=[a-z)]{3})\. (?=[A-Z])|\bSpell-Li|; (?:AL|SV|SQ|CR) ")
_ENTRY = re.compile(r"([^\d(\[]*?[a-z'.])(?::? ?(?=[(\[])|:? (?=[+-]?\d|DC ?\d)|\.?$)(.*)", re.I)
_BONUS_FIRST = re.compile(r"([+-]?\d[\dd%]*) (?:(?:on|to) )?(.+)")
_USUAL_NAMES = ("breath weapon", "frightful presence", "repulsion breath", "paralyzing breath")
_RESISTANCE = re.compile(r"(?i)\+\d\d? turn resistance|(?:channel|turn) resistance \+\d\d?")


def read_specials(block: Block, routines: tuple[Routine, ...]) -> tuple[Special, ...]:
    entries = list(_entries(block))
    _, paragraphs = find_paragraphs(block.text, {entry.name for entry in entries})
    if block.shares_text:
        # The numbers in a table's prose may be any column's, so it is kept as text only.
        names = {entry.name for entry in entries}
        own = [paragraph for paragraph in paragraphs if paragraph.name in names]
        found = [_cut(with_details(special)) for special in _joined(entries, own)]
        return capped(found, MAX_SPECIALS, "special abilities", block.unread)
    return specials_from(entries, paragraphs, routines, block.unread)


def specials_from(
    entries: list[Special],
    paragraphs: list[Paragraph],
    routines: tuple[Routine, ...],
    unread: list[str],
) -> tuple[Special, ...]:
    joined = capped(_joined(entries, paragraphs), MAX_SPECIALS, "special abilities", unread)
    listed = {entry.name for entry in entries}
    specials = []
    for special in joined:
        special = with_weapons(_with_numbers(special), routines)
        is_used = special.dc or special.damage or special.weapon
        if special.name not in listed and is_used:
            special = changed(special, section="attack")
        specials.append(_cut(special))
    return tuple(specials)


def entries_in(line: str, section: Section, unread: list[str]) -> Iterator[Special]:
    if end := _LIST_END.search(without_brackets(line)):
        line = line[: end.start()]
    in_immunities = False
    for item in items(line):
        if section in ("defence", "quality") and (
            _READ_ELSEWHERE.match(item) or (in_immunities and _MORE_IMMUNITIES.match(item))
        ):
            in_immunities = item.lower().startswith("immun") or in_immunities
            continue
        in_immunities = False
        item = re.sub(r"(?i)^and |\*| ?\((?:ex|su|sp)\)", "", item)
        item = re.sub(r"(?<=[a-z])(?:APG|ACG|ARG|U[CMEI]|OA)\b", "", item)
        if entry := _entry(item, section):
            yield entry
        elif not re.fullmatch(r"(?i)[- ]*|none|null|n/a", item.strip(". ")):
            unread.append(item)


def _entries(block: Block) -> Iterator[Special]:
    for field, value in block.fields:
        line = " ".join(value.split())
        if field == "defences":
            label = re.match(r"(?i)(?:defensive abilities|weakness(?:es)?):? ?", line)
            line = line[label.end() :] if label else ", ".join(_RESISTANCE.findall(line))
        if field == "saves":
            yield from entries_in(", ".join(_RESISTANCE.findall(line)), "defence", block.unread)
        if field in _SECTIONS:
            yield from entries_in(line, _SECTIONS[field], block.unread)


def _entry(item: str, section: Section) -> Special | None:
    if re.fullmatch(r"(?i)none|null|n/a", item):
        return None
    if found := _BONUS_FIRST.fullmatch(item):
        name, detail = found[2].partition("(")[0], item
    elif found := _ENTRY.match(item):
        name, detail = found[1], _unbracketed(found[2].strip(". ") if ")" in item else found[2])
    else:
        name, detail = item.partition("(")[0], item
    name = name.lower().strip()
    name = next((usual for usual in _USUAL_NAMES if abbreviates(name, usual)), name).strip(".")
    if not re.search("[a-z]{2}", name):
        return None
    if len(name) > MAX_NAME:
        name, detail = name[:MAX_NAME].rsplit(" ", 1)[0], item
    return Special(name, section, detail[:MAX_DETAIL])


def _unbracketed(detail: str) -> str:
    return detail[1:-1] if re.fullmatch(r"\( *\)", without_brackets(detail)) else detail


def _key(name: str) -> str:
    """A key that is the same for `fear`, `fear aura` and `aura of fear`."""
    return re.sub(r"^aura of | aura$|s$|[^a-z]", "", name)


def _joined(entries: list[Special], paragraphs: list[Paragraph]) -> list[Special]:
    detailed = {entry.name for entry in entries if entry.detail}
    unique: dict[tuple[str, str], Special] = {}
    for entry in entries:
        if entry.detail or entry.name not in detailed:
            unique.setdefault((entry.name, entry.detail), entry)
    specials = list(unique.values())
    # Paragraphs over the limit are not matched to entries, only counted.
    left = dict(enumerate(paragraphs[: 2 * MAX_SPECIALS]))
    for closeness in range(3):
        for at, entry in enumerate(specials[:MAX_SPECIALS]):
            if entry.text:
                continue
            fitting = [n for n, each in left.items() if _fits(entry.name, each.name, closeness)]
            if fitting and (closeness == 0 or len(fitting) == 1):
                paragraph = left.pop(fitting[0])
                detail = entry.detail or _unbracketed(paragraph.detail)
                specials[at] = changed(entry, text=paragraph.text, detail=detail)
    return specials + [
        Special(each.name[:MAX_NAME], "quality", _unbracketed(each.detail), each.text)
        for each in (*left.values(), *paragraphs[2 * MAX_SPECIALS :])
    ]


def _fits(entry: str, paragraph: str, closeness: int) -> bool:
    if closeness == 0:
        return entry == paragraph
    if closeness == 1:
        return _key(entry) == _key(paragraph)
    # A list says `gaze` where the paragraph says `Petrifying Gaze`, or the other way round.
    short, long = sorted((entry, paragraph), key=len)
    if short.startswith("channel "):
        # Hero Lab puts the class first.
        return long.endswith(short)
    return short in ("gaze", "breath", "breath weapon") and long.endswith(short.split()[0])


def _with_numbers(special: Special) -> Special:
    detailed = with_details(special) if special.detail or special.name == "paralysis" else special
    afflicted = with_affliction(detailed)
    if afflicted is None:
        return with_prose(detailed)
    # A special holds one DC, so drop an affliction whose DC differs from the bracket's.
    if detailed.dc not in (None, afflicted.dc):
        return detailed
    return with_limits(afflicted)


def with_weapons(special: Special, routines: tuple[Routine, ...]) -> Special:
    """Name the attacks that say `plus poison`."""
    names = {special.name, special.name.removesuffix(" use")}
    if special.affliction:
        names |= {special.affliction.name}
    carriers = dict.fromkeys(
        attack.name
        for routine in routines
        for attack in routine
        if any(rider.lower() in names for rider in attack.riders)
    )
    # Of two poisons, each names its own weapon.
    if not carriers or set((special.weapon or "").split(", ")) & set(carriers):
        return special
    return changed(special, weapon=", ".join(carriers))


def _cut(special: Special) -> Special:
    if len(special.text) <= MAX_SPECIAL_TEXT:
        return special
    return changed(special, text=special.text[: MAX_SPECIAL_TEXT - 1] + "…")
