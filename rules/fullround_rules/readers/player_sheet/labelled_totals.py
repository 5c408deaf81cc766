"""Every number that follows a total's label, and whether the label clearly owns it."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from fullround_rules.readers.player_sheet.cleanup import COMPANION_MARK
from fullround_rules.readers.statblock.layout.fields import without_brackets

_LABELS = {
    "ac": r"ac|armou?r class",
    "touch": r"touch",
    "flat_footed": r"flat[- ]?footed|ff",
    "hp": r"hp|hit points",
    "init": r"init(?:iative)?",
    "bab": r"bab|base at(?:k|tack)(?: bonus)?",
    "fortitude": r"fort(?:itude)?",
    "reflex": r"ref(?:lex)?",
    "will": r"will",
    "cmb": r"cmb",
    "cmd": r"cmd",
}
_NEVER_SIGNED = ("ac", "touch", "flat_footed", "hp", "cmd")
_CLAIM = re.compile(
    rf"(?i)(?<![a-z])(?:{'|'.join(f'(?P<{name}>{label})' for name, label in _LABELS.items())})"
    r"(?P<gap>\.?[ \t:=]{0,9}\n?)(?P<number>(?:[+-] ?)?(?:\d\d?,\d{3}|\d{1,5}))(?!\d)",
    re.ASCII,
)
_NO_TOTAL = re.compile(
    r"(?i)d\d| ?%|(?:st|nd|rd|th| ?ft| ?gp| rounds)\b| ?(?:/|per |each |a )(?:level|lvl|day|round)"
)
_UNSETTLED = re.compile(
    r" ?\+ ?\d+(?![\dd]| ?[A-Za-z])|(?: or | ?-?> ?| ?→ ?| to |-|\t)[+-]?\d+(?![\dd])|\.\d*[1-9]|\?"
)
_ALSO_UNSETTLED = {
    # A save may be typed as `+3+1`, which is added up.
    "ac": re.compile(r"(?<=\b10) ?\+ ?\w| ?/ ?\d+(?! ?/ ?\d|\d| ?[A-Za-z])"),
    "hp": re.compile(r" ?\+ ?\d*(?: ?con|d\d)", re.I),
}
_OUT_OF = re.compile(r" ?(?:/|of) ?(\d{1,5})(?![\dd])")
_SUMMED = re.compile(r"(?:[+-]\d\d?)+(?!\d)")
_QUALIFIED = re.compile(
    r"(?i)\b(?:armou?r|shield|natural|base|bonus|misc|dodge|deflection|dex|temp\w*|current|rolled"
    r"|melee|ranged|flat[- ]?footed|ff|mythic|\w+'s) $|hardness:? \d+[,; ]{1,3}$"
)
_WHEN = (
    r"rag(?:e|ing)|when|while|with(?:out)?|if|vs|versus|against|buffed|enlarged|wild ?shaped?"
    r"|mutagen|fighting defensively|charging|previous|old|next level|(?:at )?level \d+(?=:)"
    r"|(?:base|ability|magic|misc|temp\w*)(?=:)"
)
_CONDITIONAL = re.compile(rf"(?i)^\W{{0,3}}(?:{_WHEN})\b|[,;] ?(?:or |{_WHEN})\b[a-z' :]{{0,30}}$")
_GEAR = re.compile(
    r"(?i)[^\d]{0,3}(?:\d )?[a-z' :]{0,40}\b(?:armou?r|shield|buckler|shirt|\w*mail|\w*plate"
    r"|leather|hide|bracers|ring|amulet|cloak|belt|potion|wand|gear|equipment)"
    r"\b(?! class)[^\n]{0,40}"
)
_ASIDE_HEADING = re.compile(
    rf"(?i)(?:(?:{_WHEN})\b[a-z' ]{{0,30}}|armou?r|shields?|gear|equipment|inventory|items|buffs):?"
)
_IN_A_SENTENCE = re.compile(r"\b(?:ha[sd]|have|an?|of|to|the|his|her|my|its|their|at|is|was) $")
_WITH_TOUCH = re.compile(r"(?i)[^\n]{0,80}\n?\W{0,3}touch")
# Tactics and special abilities quote other numbers, which have their own readers.
_PROSE = re.compile(
    r"(?:Base Statistics|Before Combat|During Combat|\((?:Ex|Su|Sp)\):? (?=[A-Z]))"
    r"(?:(?!Statistics|STATISTICS).){0,1500}+"
)
_LINES_UNDER_A_HEADING = 4
_MAX_CLAIMS = 2_000


class Hold(IntEnum):
    """How firmly a label holds a number as the creature's own."""

    NONE = 0
    LOOSE = 1
    CLEAR = 2


class Claim(NamedTuple):
    total: str
    """The sheet's name for it."""
    value: int | None
    """None for a sum with no total, a choice of two, or a row of several numbers."""
    hold: Hold
    start: int
    end: int
    words: str


def without_strays(text: str) -> str:
    """Without the numbers of gear, conditions and prose, which a reader would take for totals."""
    claims = list(_claims(text))
    kept, parts, at = set(_firmest(claims)), [], 0
    for claim in claims:
        if claim not in kept and claim.total not in ("touch", "flat_footed"):
            parts.append(text[at : claim.start])
            at = claim.end
    return "".join([*parts, text[at:]])


def claimed_totals(text: str) -> dict[str, list[Claim]]:
    """Each total's different values. A companion's count only if there are no others."""
    mark = text.find(COMPANION_MARK)
    claims = [
        claim._replace(hold=min(claim.hold, Hold.LOOSE)) if 0 <= mark < claim.start else claim
        for claim in _claims(text)
    ]
    totals: dict[str, list[Claim]] = {}
    for claim in _firmest(claims):
        others = totals.setdefault(claim.total, [])
        if all(other.value != claim.value for other in others):
            others.append(claim)
    return totals


def _firmest(claims: list[Claim]) -> list[Claim]:
    clear = {claim.total for claim in claims if claim.hold == Hold.CLEAR}
    return [c for c in claims if c.hold == (Hold.CLEAR if c.total in clear else Hold.LOOSE)]


def _claims(text: str) -> Iterator[Claim]:
    bare = without_brackets(_PROSE.sub(lambda prose: " " * len(prose[0]), text))
    opening = len(text) - len(text.lstrip())
    for _, found in zip(range(_MAX_CLAIMS), _CLAIM.finditer(bare), strict=False):
        total = next(name for name in _LABELS if found[name])
        start, end = found.span()
        is_signed = found["number"][0] in "+-"
        if total in _NEVER_SIGNED and is_signed and total != "cmd":
            continue
        if found[total] == "will" and not (is_signed or ":" in found["gap"]):
            continue
        line = bare.rfind("\n", 0, start) + 1
        hold = _hold(bare, total, line, start, end, is_opening=line <= opening)
        words = " ".join((found[0] + text[end : end + 24].partition("\n")[0]).split())
        yield Claim(total, _value(total, found, bare), hold, start, end, words)


def _value(total: str, found: re.Match[str], text: str) -> int | None:
    number, end = int(re.sub("[ ,]", "", found["number"])), found.end()
    if total == "hp" and (full := _OUT_OF.match(text, end)):
        return int(full[1]) if int(full[1]) >= number else None
    if total in ("fortitude", "reflex", "will") and (more := _SUMMED.match(text, end)):
        return number + sum(map(int, re.findall(r"[+-]\d+", more[0])))
    also = _ALSO_UNSETTLED.get(total)
    return None if _UNSETTLED.match(text, end) or (also and also.match(text, end)) else number


def _hold(text: str, total: str, line: int, start: int, end: int, is_opening: bool) -> Hold:
    if _NO_TOTAL.match(text, end):
        return Hold.NONE
    before = text[max(line, start - 200) : start]
    if is_opening and not re.search(r"[\d:]", before):
        # The words before the first number are a name, such as Animated Armor.
        return Hold.CLEAR
    if _CONDITIONAL.search(before) and not is_opening:
        return Hold.NONE
    follows_another = _CLAIM.search(before)
    if _QUALIFIED.search(before):
        # `+4 armor hp 12` and `hardness 5, hp 30` may be the end of one value and the next label.
        return Hold.LOOSE if follows_another and total == "hp" else Hold.NONE
    is_gear = not follows_another and _GEAR.fullmatch(before)
    if is_gear or (total in ("ac", "hp") and _is_under_an_aside(text, line)):
        return Hold.LOOSE if total != "ac" or _WITH_TOUCH.match(text, end) else Hold.NONE
    return Hold.LOOSE if _IN_A_SENTENCE.search(before) else Hold.CLEAR


def _is_under_an_aside(text: str, line: int) -> bool:
    paragraph = text[max(0, line - 400) : line].rpartition("\n\n")[2]
    above = paragraph.split("\n")[-_LINES_UNDER_A_HEADING - 1 :]
    return any(_ASIDE_HEADING.fullmatch(each) for each in above)
