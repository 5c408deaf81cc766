"""A creature's alignment, as its two letters."""

import re

from fullround_rules.model.creatures.sheet import SIZES
from fullround_rules.readers.statblock.layout.blocks import Block

_CODE = "[LNC][GE]|[LCTN]N|N"
_WORDS = r"(?:lawful|neutral|chaotic|true)[ -](?:good|neutral|evil)"
_BEFORE_SIZE = re.compile(rf"(?<![A-Za-z])({_CODE})\s{{1,3}}(?i:{'|'.join(SIZES)})\b")
_IN_HEADING = re.compile(rf"(?i)\b({_WORDS})\b|\balign(?:ment)?:?\s({_CODE}|neutral)\b")
_RUNNING_TEXT = re.compile(rf"\bAL:? ({_CODE})\b")
_VALUE = re.compile(
    rf"(?i)(?:(?:always|usually|often) )?({_WORDS}|neutral|{_CODE})\b(?! \(any| or )"
)


def read_alignment(block: Block) -> str | None:
    if codes := _BEFORE_SIZE.findall(block.heading):
        return alignment_in(codes[-1])
    if labelled := _VALUE.match(block.first("alignment")):
        return alignment_in(labelled[1])
    if older := _RUNNING_TEXT.search(block.text[:2000]):
        return alignment_in(older[1])
    # Only the last lines: what precedes them may be the prose of another creature.
    own = _IN_HEADING.search("\n".join(block.heading.splitlines()[-6:])[-200:])
    is_prose = own and "." in own.string[own.end() :]
    return alignment_in(own[1] or own[2]) if own and not is_prose else None


def alignment_in(text: str) -> str | None:
    """`CE` for `ce` or `Always chaotic evil`, if that is the whole text."""
    found = _VALUE.fullmatch(text)
    if not found:
        return None
    words = re.split("[ -]", found[1].upper())
    code = words[0] if len(words[0]) <= 2 else "".join(word[0] for word in words)
    return "N" if code in ("TN", "NN") else code if re.fullmatch(_CODE, code) else None
