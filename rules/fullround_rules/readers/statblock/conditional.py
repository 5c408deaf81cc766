"""Healing and spell resistance that have a condition, and lines that were only partly read.

What the bot can't decide is taken off the sheet's numbers and kept as a special, which cards name.
"""

import re
from collections.abc import Sequence

from fullround_rules.model.against import EFFECT_KINDS
from fullround_rules.model.creatures.attack import ALIGNMENTS
from fullround_rules.model.creatures.printed_abilities import MAX_SPECIALS, Section, Special
from fullround_rules.model.creatures.sheet import Sheet, is_kind_of_creature
from fullround_rules.model.modifier import Modifier
from fullround_rules.model.syntax.against import read_kinds
from fullround_rules.readers.statblock.gear import guarding_items
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.situational import only_flies
from fullround_rules.records import changed

_MAX_TEXT = 8000
_MAX_DETAIL = 80
_VS = r"(?:only )?(?:vs\.?|versus|against)"
_SR = re.compile(rf"\b(?:sr|spell resistance):? ?(\d{{1,3}}) \(?{_VS} ([^;,()]{{1,60}})")
_IN_A_BRACKET = re.compile(r"\b(?:only|while|when|if|in|near|under\w*|on|during)\b")
_IN_A_PARAGRAPH = re.compile(
    r"\bonly (?:\w+ ){0,3}(?:if|when|while|in|under\w*|at night)\b"
    r"|\b(?:as|so) long as\b|^(?:while|when) |(?:fast healing|regeneration)(?: \d+)? (?:while|when)"
)


def with_conditions(sheet: Sheet, block: Block, unread_attacks: Sequence[str]) -> Sheet:
    text = "; ".join(block.all("ac", "hp", "saves", "defences", "qualities")).lower()[:_MAX_TEXT]
    if limit := _limit_on("fast healing", sheet.fast_healing, sheet, text):
        sheet = _noting(changed(sheet, fast_healing=0), "conditional fast healing", limit)
    if limit := _limit_on("regeneration", sheet.regeneration, sheet, text):
        sheet = _noting(changed(sheet, regeneration=0), "conditional regeneration", limit)
    for amount, against in _SR.findall(text)[:3]:
        sheet = _with_sr_against(sheet, int(amount), against.strip(". "))
    for part in unread_attacks[:3]:
        sheet = _noting(sheet, "part of an attack", part, "attack")
    for part in [each for each in block.unread if each.startswith("DR ")][:3]:
        sheet = _noting(sheet, "part of its dr", part.removeprefix("DR "))
    if any(note.endswith("is taken as lasting.") for note in block.assumed):
        sheet = _noting(sheet, "part of its defences", "the points that wear out")
    if any(note.startswith("The first of two ACs") for note in block.assumed):
        sheet = _noting(sheet, "part of its ac", "the second total")
    if sheet.cmd is None and only_flies(block):
        sheet = _noting(sheet, "part of its speed", "it only flies, which may foil a trip")
    for item in guarding_items(block):
        if all(each.name != item for each in sheet.specials):
            sheet = _noting(sheet, item, "")
    # The footnote of a race's saves is its traits, which are played.
    if "†" in block.first("saves") and not any(s.name.endswith(" traits") for s in sheet.specials):
        sheet = _noting(sheet, "part of its saves", "their footnote")
    return sheet


def _noting(sheet: Sheet, name: str, detail: str, section: Section = "defence") -> Sheet:
    note = Special(name, section, detail[:_MAX_DETAIL])
    return changed(sheet, specials=(*sheet.specials[: MAX_SPECIALS - 1], note))


def _limit_on(name: str, amount: int, sheet: Sheet, text: str) -> str | None:
    """The amount and its condition, if its bracket or its paragraph's first sentence gives one."""
    if not amount:
        return None
    bracket = re.search(rf"{name}:? \d+ ?(?:\(([^()]*)|((?:only|while|when|in) [^;,]*))", text)
    if bracket and _IN_A_BRACKET.search(said := bracket[1] or bracket[2] or ""):
        return f"{amount}, {said}"
    sentences = (
        each.text.lower().partition(". ")[0] for each in sheet.specials if each.name == name
    )
    return f"{amount}, see its description" if any(map(_IN_A_PARAGRAPH.search, sentences)) else None


def _with_sr_against(sheet: Sheet, amount: int, against: str) -> Sheet:
    sheet = changed(sheet, sr=None) if sheet.sr == amount else sheet
    kinds = read_kinds(
        re.sub(r" (?:spells|creatures)(?: (?:and|or) (?:spells|creatures))?$", "", against)
    )
    if kinds and all(
        kind in ALIGNMENTS or (is_kind_of_creature(kind) and kind not in EFFECT_KINDS)
        for kind in kinds
    ):
        bonus = Modifier("sr", amount, vs=" or ".join(kinds))
        return changed(sheet, situational=(*sheet.situational, bonus))
    return _noting(sheet, "conditional spell resistance", f"{amount} vs. {against}")
