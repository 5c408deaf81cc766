"""Detects stat blocks from other games, whose numbers mean something else."""

import re

# Each game needs two of its signs, since a house-ruled block may borrow one.
_SIGNS = {
    "D&D 5e": (
        r"passive\s+perception",
        r"\d\s+to\s+hit,\s+(?:reach|range)|(?:weapon|spell)\s+attack:|attack\s+roll:",
        r"(?:challenge|cr):?\s+[\d/]{1,4}\s+\((?:[\d,]{1,9}\s+xp|xp\s+[\d,]{1,9};)",
        r"proficiency\s+bonus|\bpb\s+\+\d|\bmod\s+save\b",
        r"\bstr\s+dex\s+con\s+int\s+wis\s+cha\b|\bstr\s+\d\d?\s+\([+-]?\d\d?\)\s+dex",
        r"\bmultiattack\.|legendary\s+actions|\bhit:\s+\d{1,3}\s+\(|\bunaligned\b",
        r"\bbonus\s+action",
        r"\b(?:short|long)\s+rest\b",
        r"armor\s+class\s+\d\d?\s+(?:\([a-z][^()]{0,60}\)\s+)?hit\s+points\s+\d",
    ),
    "Pathfinder 2e": (
        r"\bcreature\s+-?\d",
        r"\bstr\s+[+-]\d\d?,?\s+dex\s+[+-]\d",
        r"\bac\s+\d\d?(?:\s+\([^()]{0,80}\))?[;,]\s+fort\s+\+\d[\s\S]{0,200}?\bhp\s+\d",
        r"\[(?:one|two|three)-actions?]|single\s+action|[◆⬻]|\+\d\d?\s+\[\+\d\d?/\+\d\d?]",
        r",\s+damage\s+\d{1,2}d\d",
    ),
    "pre-3e D&D": (
        r"\bthac0",
        r"\b(?:no\.|number)\s+(?:appearing|of\s+attacks)",
        r"\bsave\s+as:|\bsaving\s+throw:\s+\d",
        r"\bmorale:?\s+(?:\w{1,12}\s+\()?\d",
        r"\bmove(?:ment)?:\s+\d{1,3}(?:\"|'\s+\(\d|,\s+fl\s)",
        r"\b(?:ac|class):?\s+-?\d\s+\[\d\d]",
    ),
    "Starfinder": (r"\beac\s+\d", r"\bkac\s+\d"),
    "D&D 4e": (r"\bbloodied\s+\d", r"\d\s+vs\.?\s+(?:ac|reflex|fortitude|will)\b"),
}
_PATTERNS = {game: [re.compile(sign) for sign in signs] for game, signs in _SIGNS.items()}


def other_game(text: str) -> str | None:
    text = " ".join(text.lower().split())
    counts = {
        game: sum(bool(sign.search(text)) for sign in signs) for game, signs in _PATTERNS.items()
    }
    game = "Starfinder" if counts["Starfinder"] == 2 else max(counts, key=counts.__getitem__)
    return game if counts[game] >= 2 else None
