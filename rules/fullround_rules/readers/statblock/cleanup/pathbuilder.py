"""Pathbuilder's stat block, rewritten as a book prints one."""

import re

from fullround_rules.model.creatures.sheet import SIZES
from fullround_rules.readers.statblock.alignment import alignment_in

# `Neutral Medium Orc Fighter 4; Alchemist 8;` stands where a book has a size and type.
_KIND = re.compile(
    rf"(?im)^ {{0,8}}((?:[a-z]{{4,7}} ){{0,2}})({'|'.join(SIZES)}) "
    r"((?:[^\n;\d]{1,80} \d\d?; ?){1,12})\s{0,9}(?=^ {0,8}Init)"
)
_REWRITES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?i)(?<=base atk )\+ (?=[+-]?\d)", ""),
        # Pathbuilder lists a touch attack for every character, and it is not a weapon.
        (r"(?i)\b(?:melee|ranged) touch attack [+-]\d[\d/+-]{0,20} \(special ?\),?", ""),
        (r"(?im)^([a-z ]{1,30}) spells (prepared|known)(?= \()", lambda found: found[0].title()),
        (r"\bDiscoveries: |(?<=^SQ) ;", ""),
    )
)


def from_pathbuilder(text: str) -> str:
    """Rewrite any Pathbuilder blocks in the text, and leave other text unchanged."""
    if ";" not in text or not (kinds := list(_KIND.finditer(text))):
        return text
    ends = [kind.start() for kind in kinds[1:]]
    parts = (
        _rewritten(k, text[k.end() : end]) for k, end in zip(kinds, [*ends, None], strict=True)
    )
    return text[: kinds[0].start()] + "".join(parts)


def _rewritten(kind: re.Match[str], block: str) -> str:
    levels = sum(map(int, re.findall(r"\d+", kind[3])))
    block = re.sub(r"(?im)^hp \d{1,5}(?= *$)", rf"\g<0> ({levels} HD)", block, count=1)
    for pattern, replacement in _REWRITES:
        block = pattern.sub(replacement, block)
    return f"{alignment_in(kind[1].strip()) or ''} {kind[2]} humanoid, {kind[3]}\n{block}"
