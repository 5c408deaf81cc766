"""Spell and spell-like lists, split at markers such as `3rd-`, since line breaks may be lost."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fullround_rules.model.creatures.printed_abilities import MAX_SPELLS, KnownSpell
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.layout.fields import without_brackets
from fullround_rules.readers.statblock.layout.lists import capped
from fullround_rules.readers.statblock.spells.entries import CASTER_LEVEL, spells_listed
from fullround_rules.records import changed

_HEADER = re.compile(
    r"(?P<kind>(?i:spell-li\w{2,3}\sabilit(?:y|ies)|psi-like\sabilities|psychic\smagic"
    r"|(?:spells|extracts)\s(?:known|prepared))|Psionics|Spells)"
    r"(?:\s\(Sp\))?(?P<colon>\s?:)?\s{0,3}(?P<bracket>\( *\))?"
)
_CASTER = re.compile(r"(?:\b[A-Z][a-z'-]{1,20} ){0,2}\b([A-Z][a-z'-]{1,20})\s$")
_MARKER = re.compile(
    r"(?i)(?<![\w/+-])(?:(?:level\s)?(?P<level>\d)(?:st|nd|rd|th)?(?:[\s-]level)?"
    r"|(?P<cantrips>cantrips|orisons)|(?P<constant>constant|always\sactive)|at[\s-]will"
    r"|(?P<uses>\d{1,3})(?P<unit>\s[a-z]{3,8})?\s?/\s?(?P<period>(?:\d{1,3}\s)?[a-z]{3,9}))"
    r"(?:\seach)?\s?(?P<bracket>\( *\))?"
    # Older Hero Lab has no dash: `2 (4/day) Web`.
    r"(?:\s?[-:](?!\s?level)|(?<=\))(?=\s(?-i:[A-Z][a-z])))"
)
_END = re.compile(
    r"\b(?:(?:[DSM]:?\s)?(?:Domains?|Bloodline|Mystery|Patron|Spirit\s[Mm]agic)\b|[DSM]\s[a-z]+\sspell"
    r"|(?:Opposition|Prohibited|Barred)\s[Ss]chool|Thassilonian|Th(?:is|ese)\sspell|Deity|Spellbook"
    r"|(?:Tactics|Statistics|Ecology|Environment|Offense|Melee|Ranged|Feats|Skills|Languages|SQ"
    r"|TACTICS|STATISTICS|ECOLOGY|SPECIAL|Gear|Possessions|Equipment|Abilities|Morale)(?![a-z]{1,2}\b)"
    r"|(?:Before|During)\sCombat|Base\s(?:Stat|At)|Special\s[AQ]|(?:Combat|Other)\sGear"
    r"|(?i:str):?\s[\d-]|(?:AC|hp|HP|Init|Speed|Space):?\s[+-]?\d"
    r"|(?i:(?:effective\s)?(?:caster|manifester)\slevel))"
    r"|(?<=[a-zIVX)]{2})\.\s+(?=[A-Z][a-z ])(?!At\swill)|(?<=\))\.\s+(?=[A-Z])(?!At\swill)"
    r"|\n\s?\n\s{0,9}(?=[A-Z])(?!At\s[Ww]ill|Constant|Level|Cantrips|Orisons)"
)
_CASTS_AS = re.compile(r"(?i)\bspells\sas\san?\s(\d\d?)(?:st|nd|rd|th)[-\s]level")
_OWN_FREQUENCY = re.compile(r"(?i)^[^().]{3,40}\((?:at\swill|\d\d?/day)\)")
_BASE_STATISTICS = re.compile(r"(?<=Base\sStatistics)(?:[^.]|(?<=ft)\.){0,900}\.")
_SLOTS = re.compile(r"(?<![\w/])\d\d?(?:\+\d)?(?:/\d\d?(?:\+\d)?)+(?![\w/])")
_BASE_DC = re.compile(r"(?i)DC\s(\d\d)\s?\+\s?spell\slevel")
_ALWAYS_LISTS = ("Spell-Like Abilities", "Spells Known", "Spells Prepared")
_LEAD_IN = 80
_NEARBY = 400


class _List(NamedTuple):
    """What a list's heading says of all its spells."""

    caster_level: int | None = None
    spell_like: bool = False
    pool: str | None = None
    slots: tuple[int, ...] = ()
    base_dc: int | None = None


def read_spells(block: Block) -> tuple[KnownSpell, ...]:
    spells = spells_in(block.text, block.unread)
    if spells and block.shares_text:
        block.unread.append("The spells under the table, which may be another column's")
        return ()
    return spells


def spells_in(text: str, unread: list[str]) -> tuple[KnownSpell, ...]:
    if not re.search("(?i)spell|psi|psychic|extracts", text):
        return ()
    # Base Statistics repeats a list's heading, with the DCs that it has without some spell.
    bare = _BASE_STATISTICS.sub(lambda base: " " * len(base[0]), without_brackets(text))
    headers = [
        header
        for header in _HEADER.finditer(bare)
        if header["colon"]
        or (header[0].strip() in _ALWAYS_LISTS)
        or (header["bracket"] and re.search(r"\d", text[slice(*header.span("bracket"))]))
        or _MARKER.match(bare, header.end())
    ]
    casters = [_CASTER.search(bare, max(0, h.start() - 70), h.start()) for h in headers]
    starts = [(caster or header).start() for caster, header in zip(casters, headers, strict=True)]
    spells: list[KnownSpell] = []
    for header, caster, limit in zip(headers, casters, [*starts[1:], len(text)], strict=False):
        start = header.end()
        limit = max(start, limit)
        first = _MARKER.search(bare, start, min(limit, start + _LEAD_IN))
        if first and _END.search(CASTER_LEVEL.sub("", bare[start : first.start()]).strip(". \n")):
            first = None
        stop = _END.search(bare, first.end() if first else start, limit)
        end = stop.start() if stop else limit
        if not first:
            listed = text[start:end].strip(": \n")
            if _OWN_FREQUENCY.search(listed):
                about = _about(text, header, "", start, end, limit)
                spells += _groups(listed, about, unread)
            # 3.5 opens with a sentence on how the creature casts.
            elif listed and not _CASTS_AS.search(text, start, start + _NEARBY):
                unread.append(f"{header['kind']}: {listed[:200]}")
            continue
        about = _about(text, header, caster[1] if caster else "", first.start(), end, limit)
        spells += _groups(text[first.start() : end], about, unread)
    return capped(_merged(spells), MAX_SPELLS, "spells", unread)


def typed_spells(text: str, unread: list[str]) -> tuple[KnownSpell, ...]:
    """A typed list may go without its heading, and without levels."""
    bare = without_brackets(text)
    if _HEADER.search(bare):
        return spells_in(text, unread)
    opening = re.match(rf"\(?{CASTER_LEVEL.pattern}\)?[\s:;,]*", text)
    about = _List(int(opening[1]) if opening else None)
    spells = list(_groups(text[opening.end() if opening else 0 :], about, unread))
    return capped(_merged(spells), MAX_SPELLS, "spells", unread)


def _about(
    text: str, header: re.Match[str], caster: str, first: int, end: int, limit: int
) -> _List:
    heading, kind = text[header.start() : first], header["kind"].lower()
    spell_like = not kind.startswith(("spells", "extracts"))
    level = CASTER_LEVEL.search(heading)
    if not level and ":" in heading:
        # 3.5 gives it after a list of spell-like abilities, and before a list of spells.
        if spell_like:
            level = CASTER_LEVEL.search(text[end : min(limit, end + 40)])
        else:
            level = _CASTS_AS.search(text, max(0, header.start() - _NEARBY), header.start())
    slots, base_dc = _SLOTS.search(heading), _BASE_DC.search(heading)
    caster = "" if caster == "Typical" else caster.lower()
    return _List(
        int(level[1]) if level else None,
        spell_like,
        (caster or "spells") if "known" in kind else None,
        tuple(sum(map(int, each.split("+"))) for each in slots[0].split("/")) if slots else (),
        int(base_dc[1]) if base_dc else None,
    )


def _groups(text: str, about: _List, unread: list[str]) -> Iterator[KnownSpell]:
    markers = list(_MARKER.finditer(without_brackets(text)))
    plain = KnownSpell("", about.caster_level, spell_like=about.spell_like)
    yield from spells_listed(text[: markers[0].start() if markers else None], plain, unread)
    levels = [int(marker["level"]) for marker in markers if marker["level"]]
    # Paladins and rangers have no 0-level slots to list.
    lowest = int(bool(levels) and 0 not in levels and len(about.slots) == max(levels))
    ends = [marker.start() for marker in markers[1:]]
    for marker, end in zip(markers, [*ends, len(text)], strict=False):
        aside = text[slice(*marker.span("bracket"))].strip("()") if marker["bracket"] else ""
        if marker["level"] or marker["cantrips"]:
            shared = _at_level(plain, int(marker["level"] or 0), aside, about, lowest)
        else:
            shared = _by_frequency(plain, marker, " ".join(aside.split()))
        yield from spells_listed(text[marker.end() : end], shared, unread)


def _at_level(plain: KnownSpell, level: int, aside: str, about: _List, lowest: int) -> KnownSpell:
    dc = None if about.base_dc is None else about.base_dc + level
    if printed := re.search(r"DC\s(\d\d?)", aside):
        dc = int(printed[1])
    spell = changed(plain, level=level, dc=dc)
    daily = re.search(r"(\d\d?)\s?/\s?day|^(\d\d?)$" if about.pool else r"(\d\d?)\s?/\s?day", aside)
    if daily:
        size = int(daily[daily.lastindex or 1])
    elif about.pool and 0 <= level - lowest < len(about.slots):
        size = about.slots[level - lowest]
    else:
        is_counted = level and not about.pool and "will" not in aside.lower()
        return changed(spell, uses=1 if is_counted else None)
    return changed(spell, uses=size, slots=f"{about.pool or 'spells'} {level}")


def _by_frequency(plain: KnownSpell, marker: re.Match[str], aside: str) -> KnownSpell:
    spell = changed(plain, spell_like=True, constant=bool(marker["constant"]), note=aside)
    if not marker["uses"]:
        return spell
    period = marker["period"].lower()
    if period != "day" or marker["unit"]:
        printed = " ".join(f"{marker['uses']}{marker['unit'] or ''}/{period}".split())
        spell = changed(spell, note=", ".join(filter(None, (printed, aside))))
    is_frequent = re.search("round|minute", period)
    return spell if is_frequent else changed(spell, uses=int(marker["uses"]))


def _merged(spells: list[KnownSpell]) -> list[KnownSpell]:
    """A spell prepared in a domain slot and an ordinary one is two copies."""
    merged: dict[KnownSpell, KnownSpell] = {}
    for spell in spells:
        is_prepared = spell.uses and not spell.slots and not spell.spell_like
        key = changed(spell, uses=0) if is_prepared else spell
        if is_prepared and key in merged:
            spell = changed(spell, uses=(spell.uses or 0) + (merged[key].uses or 0))
        merged[key] = spell
    return list(merged.values())
