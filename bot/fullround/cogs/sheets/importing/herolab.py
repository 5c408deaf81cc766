"""Hero Lab's three containers: a zipped portfolio, an older plain one, and the XML export."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from fullround.cogs.sheets.importing import unsupported
from fullround.cogs.sheets.importing.xml_files import parse_xml
from fullround.cogs.sheets.importing.zip_files import Archive
from fullround_rules.errors import Refusal
from fullround_rules.readers.exports import herolab, herolab_buffs, herolab_text
from fullround_rules.readers.statblock.layout.heading import tidy_name
from fullround_rules.readers.statblock.parser import SKIPPED, ParsedSheet, with_notes
from fullround_rules.records import changed

INDEX = "index.xml"
MAX_CHARACTERS = 200
_GAMES = ("pathfinder", "d20")


class _Found(NamedTuple):
    read: Callable[[], ParsedSheet]
    master: str | None


def read_document(root: Element) -> tuple[ParsedSheet, ...]:
    if root.find("public/character") is not None:
        characters = root.iterfind("public/character")
        return _read(found for each in characters for found in _with_minions(each, {}))
    if root.get("signature") == "Hero Lab Portfolio":
        _check_game(root)
        return _read(_heroes(root))
    raise unsupported.xml(root)


def read_portfolio(archive: Archive) -> tuple[ParsedSheet, ...]:
    index = parse_xml(archive.text(INDEX))
    _check_game(index)
    return _read(_members(archive, index))


def _check_game(root: Element) -> None:
    game = root.find("game")
    if game is not None and game.get("folder") not in _GAMES:
        title = (game.get("name") or game.get("game") or "another game")[:60]
        raise Refusal(f"That Hero Lab portfolio is for {title}. I read Pathfinder 1e and D&D 3.5.")


def _members(archive: Archive, index: Element) -> Iterator[_Found]:
    def member(entry: Element, form: str) -> str:
        found = entry.find(f"statblocks/statblock[@format='{form}']")
        return (
            "" if found is None else archive.text(f"{found.get('folder')}/{found.get('filename')}")
        )

    for entry in islice(index.iterfind("characters/character"), MAX_CHARACTERS + 1):
        family = list(islice(entry.iter("character"), MAX_CHARACTERS))
        names = [each.get("name", "") for each in family]
        # Two companions of one name can't be told apart, so neither is given the other's text.
        texts = {
            name: member(each, "text")
            for name, each in zip(names, family, strict=True)
            if names.count(name) == 1
        }
        if xml := member(entry, "xml"):
            lead = f"herolab/lead{entry.get('herolableadindex')}.xml"
            picks = archive.text(lead) if lead in archive.names else ""
            for character in parse_xml(xml).iterfind("public/character"):
                for found in _with_minions(character, texts):
                    has_spells = "adjSplTbl" in picks and found.master is None
                    yield _Found(partial(_buffed, found, picks), None) if has_spells else found
        elif not herolab_text.is_blank(text := member(entry, "text")):
            yield _Found(partial(herolab_text.read_hero, names[0], text), None)


def _buffed(hero: _Found, picks: str) -> ParsedSheet:
    return herolab_buffs.with_adjustments(hero.read(), parse_xml(picks))


def _with_minions(character: Element, texts: dict[str, str]) -> Iterator[_Found]:
    master = tidy_name(character.get("name", ""))
    for each in character.iter("character"):
        if not herolab.is_blank(each):
            read = partial(herolab.read_character, each, texts.get(each.get("name", ""), ""))
            yield _Found(read, None if each is character else master)


def _heroes(root: Element) -> Iterator[_Found]:
    for hero in root.iterfind("portfolio/hero"):
        text = hero.findtext("statblock", "")
        if not herolab_text.is_blank(text):
            yield _Found(partial(_old_hero, hero, text), None)


def _old_hero(hero: Element, text: str) -> ParsedSheet:
    notes = [
        f"{minion.get('heroname', 'A companion')[:60]} has no totals in a portfolio this old: "
        "bring Hero Lab's XML export"
        for minion in hero.iter("minion")
        if minion.get("live") != "no"
    ]
    return with_notes(herolab_text.read_hero(hero.get("heroname", ""), text), notes)


def _read(characters: Iterable[_Found]) -> tuple[ParsedSheet, ...]:
    found = list(islice(characters, MAX_CHARACTERS + 1))
    if len(found) > MAX_CHARACTERS:
        raise Refusal(f"That holds over {MAX_CHARACTERS} characters. Save fewer in each file.")
    readings, skipped = [], []
    for read, master in found:
        try:
            readings.append(changed(read(), master=master, in_party=True))
        except Refusal as refusal:
            skipped.append(refusal.reason)
    if not readings:
        raise Refusal(
            skipped[0]
            if skipped
            else "That Hero Lab file has no finished character with a stat block. "
            "Open it in Hero Lab, and save it again."
        )
    readings[0] = with_notes(readings[0], [SKIPPED + reason for reason in skipped])
    return tuple(readings)
