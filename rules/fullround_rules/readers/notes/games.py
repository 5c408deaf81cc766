"""Which game a note's properties are for. The plugin has layouts for many, with the same keys."""

import re

from fullround_rules.readers.notes.values import Properties, key_of, text_of
from fullround_rules.readers.statblock.other_games import other_game

_BY_LAYOUT = {
    "Pathfinder 2e": r"(?:pathfinder|pf|path) ?2",
    "Starfinder": r"starfinder",
    "13th Age": r"13th age",
    "Fate": r"\bfate\b",
    "Daggerheart": r"daggerheart",
    "Shadowdark": r"shadowdark",
    "D&D 4e": r"\b4e\b",
}
_OURS = re.compile(r"(?i)\b(?:touch|flat.?footed|bab|base.?at\w+|cm[bd]|grapple|pf1e.stats)\b")
_FIFTH = re.compile(
    r"(?i)\b5e\b|\bsaves (?:str|dex|con|int|wis|cha)|\b(?:legendary|bonus|lair).actions"
    r"|weapon attack:|passive perception"
)


def foreign_game(properties: Properties) -> str | None:
    layout = text_of(properties.get("layout", "")).lower()
    for game, sign in _BY_LAYOUT.items():
        if re.search(sign, layout):
            return game
    keys = set(map(key_of, properties))
    if "abilitymods" in keys or "pf2e" in text_of(properties.get("tags", "")):
        return "Pathfinder 2e"
    if {"eac", "kac"} <= keys:
        return "Starfinder"
    given = {key: text for key, value in properties.items() if (text := text_of(value))}
    armour = " ".join(text for key, text in given.items() if key_of(key) in ("ac", "armorclass"))
    if _OURS.search(" ".join([*given, armour]).replace("_", " ")):
        return None
    text = " ".join(f"{key} {text}" for key, text in given.items())[:20_000]
    has_our_saves = re.search(r"(?i)\bfort(?:itude)? [+-]?\d", text)
    return other_game(text) or ("D&D 5e" if _FIFTH.search(text) and not has_our_saves else None)
