"""Parses any text into sheets. A player's sheet is tidied first, and a published block is not."""

import re
from collections.abc import Callable

from fullround_rules.model.creatures.printed_abilities import MAX_SPELLS, KnownSpell
from fullround_rules.model.creatures.sheet import SIZES
from fullround_rules.model.creatures.weapons import is_known
from fullround_rules.readers.class_levels import only_class, read_classes, with_classes
from fullround_rules.readers.exports.weapon_list import ListedWeapon, routines_of
from fullround_rules.readers.player_sheet import names
from fullround_rules.readers.player_sheet.cleanup import (
    COMPANION_MARK,
    in_books_words,
    without_asides,
)
from fullround_rules.readers.player_sheet.cross_checks import (
    Totals,
    add_scattered,
    disagreements,
    impossibilities,
)
from fullround_rules.readers.player_sheet.labelled_entries import without_records
from fullround_rules.readers.player_sheet.labelled_totals import claimed_totals, without_strays
from fullround_rules.readers.player_sheet.names import CLASSES
from fullround_rules.readers.player_sheet.outlines import flattened
from fullround_rules.readers.player_sheet.tables import without_tables
from fullround_rules.readers.player_sheet.unlabelled_weapons import loose_weapons
from fullround_rules.readers.statblock.cleanup.label_spellings import respelled
from fullround_rules.readers.statblock.layout.blocks import Block, find_blocks, whole_block
from fullround_rules.readers.statblock.layout.heading import KIND, read_heading, tidy_name
from fullround_rules.readers.statblock.numbers import hit_dice
from fullround_rules.readers.statblock.other_games import other_game
from fullround_rules.readers.statblock.parser import (
    Doubt,
    ParsedSheet,
    nothing_found,
    prepared,
    read_blocks,
    read_statblocks,
    with_notes,
)
from fullround_rules.records import changed

MAX_SHEET = 100_000
_PUBLISHED = re.compile(r"CR:?\W{0,4}[\d½¼⅓-]|(?i:challenge\s+rating|size/type|\(\d+ hp\))")
_MARKDOWN = re.compile(r"(?m)^[ \t]{0,8}(?:\||[-*+] |#{1,6} )")
_BOOKS_AC = re.compile(r"(?i)\btouch[\W_]{1,5}\d\d?[,;] [\W_]{0,3}flat|\(\d+ hp\)")
_BOOKS_BAB = re.compile(r"Base At(?:k|tack)")
_XP_THEN_KIND = re.compile(rf"\bXP[* ]{{1,4}}\d[^:|]{{0,200}}?\b[LNC][GNE]? (?:{'|'.join(SIZES)}) ")
_PROFILE = re.compile(r"(?m)^\W{0,4}(?:Full Name|Classes/Levels)\b")
_ABOUT = re.compile(r"(?m)^About [^\n]{1,60}$")
_ALIGNMENT = re.compile(r"(?im)^(?:alignment|size)[:\t] ?[a-z ]{1,20}$")
_SIZE = re.compile(rf"\b(?:[LNC][GNE]|N) (?:{'|'.join(SIZES)})\b")
_NEXT_WEAPON = re.compile(r"\n[A-Za-z][^\n(]{1,40} [+-]\d[\d/+-]{0,20} \(.*")
_FROM_STATUS = ("init", "saves", "cmd", "cmb", "bab", "abilities")
_STATED = re.compile(r"(?im)^(?:current |character |total )?level[:\s]{1,3}(\d\d?)$")
_CLASS_LEVEL = re.compile(rf"(?i)\b(?:{'|'.join(CLASSES)})(?: \([^()]{{1,40}}\))?[ /](\d\d?)\b")
_DESCRIBED = re.compile(r"(?i)\b(?:level|lvl) (\d\d?)\b|\b(\d\d?)(?:st|nd|rd|th)[ -]level\b")
_OPENING_LINES = 12


def read_text(text: str, so_far: Callable[[int], None] | None = None) -> tuple[ParsedSheet, ...]:
    if len(text) > MAX_SHEET or _is_published(text):
        return read_statblocks(text, so_far)
    tidy = in_books_words(prepared(without_asides(flattened(text))))
    weapons: list[ListedWeapon] = []
    spells: list[KnownSpell] = []
    unread: list[str] = []
    tidy = respelled(without_records(without_tables(tidy, weapons), weapons, spells, unread))
    status, body = _parted(tidy)
    body = without_strays(body)
    own, companions = _own_and_companions(find_blocks(body))
    if not status and any(map(_is_another, own[1:])):
        return read_statblocks(text, so_far)
    block = _own_block(own, companions, body)
    for each in (block, *companions):
        # The dice of a weapon on the next line are no Hit Dice.
        each.fields = [(n, _NEXT_WEAPON.sub("", v) if n == "hp" else v) for n, v in each.fields]
    name = names.name_of(tidy, block.heading, is_titled=bool(re.match(r"\s*#{1,3} ", text)))
    block.name = name.text
    totals = claimed_totals(block.text if companions else body)
    if not own and not _is_a_sheet(block, totals, body):
        raise nothing_found(body)
    missing = add_scattered(block, totals)
    _add_from_elsewhere(block, tidy, status)
    reading = _with_weapons(block, block.text if companions else body, weapons, unread)
    sheet = changed(reading.sheet, spells=(*reading.sheet.spells, *spells)[:MAX_SPELLS])
    opening = tidy.partition(COMPANION_MARK)[0][:2000].split("\n")
    stated = map(read_classes, list(filter(None, opening))[:_OPENING_LINES])
    classes = sheet.classes or next(filter(None, stated), only_class(opening, sheet.hit_dice))
    sheet = with_classes(sheet, classes)
    # A stand-in or a misread number would fail the other checks too.
    doubts = (*missing, *disagreements(sheet, totals)) or tuple(impossibilities(sheet))
    if name.rival:
        doubts = (Doubt("name", f"Its name could be {name.text} or {name.rival}."), *doubts)
    readings = [changed(reading, sheet=sheet, named=name.is_real, doubts=doubts)]
    if companions and weapons:
        readings[0] = with_notes(readings[0], ["A companion's weapons may be among these"])
    for companion in companions:
        if companion.first("hp"):
            read = _with_weapons(companion, companion.text, [], [])
            readings.append(changed(read, master=sheet.name))
    return tuple(readings)


def _is_published(text: str) -> bool:
    """A GM's own notes may give a CR too, in a layout that no book prints."""
    if _PROFILE.search(text) or not (_PUBLISHED.search(text) or _XP_THEN_KIND.search(text)):
        return False
    return bool(_BOOKS_AC.search(text) or (_BOOKS_BAB.search(text) and not _MARKDOWN.search(text)))


def _is_another(block: Block) -> bool:
    """A second AC under no name is more likely the same character's."""
    name = read_heading(block.heading).name
    return bool(name and not names.is_heading(name))


def _is_a_sheet(block: Block, totals: Totals, text: str) -> bool:
    """Whether enough is there to ask for the rest."""
    needed = sum(bool(block.first(name) or name in totals) for name in ("ac", "hp"))
    return needed == 2 or (len(totals) >= 3 and not other_game(text))


def _parted(text: str) -> tuple[str, str]:
    """Split off a forum profile's status line of current numbers. The block below it wins."""
    about = _ABOUT.search(text)
    if about and find_blocks(text[about.end() :]):
        return text[: about.end()], text[about.end() :]
    for line in text.split("\n")[:12]:
        if re.search(r"(?i)\bhp\b", line) and re.search(r"\bAC(?![a-z])", line):
            rest = text.partition(line)[2]
            is_status = re.search(r"(?i)\bhp\W{0,3}\d+ ?/ ?\d", line) or _PROFILE.search(text)
            if is_status and _own_and_companions(find_blocks(rest))[0]:
                return line, text.replace(line, "", 1)
    return "", text


def _own_and_companions(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    own, companions = [], []
    for block in blocks:
        # A block's heading can include an earlier companion's mark, so use the last mark.
        _, mark, title = block.heading.rpartition(COMPANION_MARK)
        if mark and len(blocks) > 1 and not re.search(r"\bAC\W{1,3}\d", title):
            block.heading = title
            first = re.split(r"[\n,(]", re.sub(r"^[^\n:]{1,30}: ?(?=\S)", "", title))[0]
            block.name = tidy_name(first) or "Companion"
            companions.append(block)
        else:
            own.append(block)
    return (own, companions) if own else (companions, [])


def _own_block(own: list[Block], companions: list[Block], body: str) -> Block:
    if companions or len(own) > 1:
        return own[0]
    whole = whole_block(body)
    if own:
        present = {name for name, _ in own[0].fields}
        own[0].fields += [field for field in whole.fields if field[0] not in present]
        return own[0]
    return whole


def _add_from_elsewhere(block: Block, text: str, status: str) -> None:
    present = {name for name, _ in block.fields}
    for name, value in whole_block(status).fields:
        if name in _FROM_STATUS and name not in present:
            block.fields.append((name, value))
            block.assumed.append(f"Only the status line gives its {name}.")
    # `Hit Dice: 1d10` may be what each level gives.
    level = level_in(text.partition(COMPANION_MARK)[0])
    if level and (hit_dice(block) or 0) <= 1 and "hp" not in block.first("hit dice"):
        block.fields.insert(0, ("hit dice", str(level)))
    if not KIND.search(block.heading):
        opening = text.partition(COMPANION_MARK)[0][:2000]
        kind = KIND.search(opening) or _SIZE.search(opening)
        lines = [kind[0]] if kind else []
        block.heading = "\n".join([block.heading, *_ALIGNMENT.findall(text)[:2], *lines])


def _with_weapons(
    block: Block, text: str, listed: list[ListedWeapon], unread: list[str]
) -> ParsedSheet:
    """Read the block, then again with any weapons that the first reading missed."""
    block.routines = routines_of(listed, unread)
    untouched = changed(block, unread=[*block.unread], assumed=[*block.assumed])
    reading = read_blocks([block], text)[0]
    if loose := loose_weapons(text, reading.sheet, unread):
        untouched.routines += routines_of(loose, unread)
        reading = read_blocks([untouched], text)[0]
        mended = tuple(f"{weapon.name}:" for weapon in loose)
        reading = changed(
            reading, unread=tuple(n for n in reading.unread if not n.startswith(mended))
        )
    attacks = [attack for routine in reading.sheet.routines for attack in routine]
    # A remark such as `Favored Enemy +2` can stand among a player's attacks.
    remarks = [a for a in attacks if not (a.damage or a.riders or a.touch or is_known(a.name))]
    remarks = [remark for remark in remarks if remark.name != "weapon"]
    kept = (tuple(a for a in routine if a not in remarks) for routine in reading.sheet.routines)
    sheet = changed(reading.sheet, routines=tuple(filter(None, kept)))
    unread += [f"{remark.name} (no damage is given)" for remark in remarks]
    return with_notes(changed(reading, sheet=sheet), unread)


def level_in(text: str) -> int | None:
    if stated := _STATED.search(text):
        return int(stated[1])
    for line in list(filter(None, text[:2000].split("\n")))[:_OPENING_LINES]:
        # A gestalt character takes two classes at each level.
        if re.search(r"(?i)gestalt|//", line):
            return None
        if levels := _CLASS_LEVEL.findall(line):
            return sum(map(int, levels))
        described = _DESCRIBED.search(line)
        if described and any(name in line.lower() for name in CLASSES):
            return int(described[1] or described[2])
    return None
