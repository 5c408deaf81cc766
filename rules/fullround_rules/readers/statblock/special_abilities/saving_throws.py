"""The saving throws that a text calls for. A DC for a skill or a check is not one."""

import re
from typing import NamedTuple

from fullround_rules.model.creatures.printed_abilities import Save

SAVE = r"\b(fort(?:itude)?|ref(?:lex)?|will)\b"
_SAVES: dict[str, Save] = {"for": "fortitude", "ref": "reflex", "wil": "will"}
_OUTCOME = r"(?:(?:for )?half|halves|negates|partial)"
_CALLED_FOR = re.compile(
    rf"\bdc (\d\d?),? (?:{SAVE}|(?=sav))"
    rf"|{SAVE}(?: save| saving throw)?(?: {_OUTCOME})?[,;]? [(\[]?dc (\d\d?)\b"
    r"|\bsav(?:e|ing throw) \(?dc (?:is )?(\d\d?)\b(?! ?\+)"
)
HALF = re.compile(
    r"\bhalves\b|\bfor half\b|(?:reflex|fortitude|will|save|dc \d\d?) half\b|\bto halve\b"
    r"|\b(?:save|throw)\b[^.]{0,40}\b(?:take|takes|reduces?)\b[^.]{0,25}\bhalf\b"
)


class SavingThrow(NamedTuple):
    dc: int
    save: Save | None
    start: int
    end: int


def save_named(word: str) -> Save | None:
    return _SAVES.get(word[:3])


def saving_throws(text: str) -> list[SavingThrow]:
    """The saves that a lower-case text calls for."""
    return [
        SavingThrow(
            int(found[1] or found[4] or found[5]),
            save_named(found[2] or found[3] or ""),
            *found.span(),
        )
        for found in _CALLED_FOR.finditer(text)
        if not text.startswith(" +", found.end())
    ]
