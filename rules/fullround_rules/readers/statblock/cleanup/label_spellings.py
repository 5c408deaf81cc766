"""The many ways that character sheets spell a label, brought to the one that books use."""

import re

_SAVE = r":? ?([+-] ?\d\d?)"
_SPELLINGS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # A `when raging` line repeats the labels with a second set of numbers.
        (
            r"(?i)\b(?:when|while) raging:[^\n]{0,600}?(?=\n|$|\b(?:offen[cs]e|statistics):)",
            "",
        ),
        # With `AC` in their labels, these would each start another creature.
        (r"(?i)\b(?:touch ac|tac)(?=:\s{0,3}\d| \d)", "touch"),
        (r"(?i)\b(?:flat[- ]?footed ac|ff ?ac)(?=:\s{0,3}\d| \d)", "flat-footed"),
        (r"(?i)\b(?:(?:total|max(?:imum)?) (?:hit points|hp)|hp max)(?=:)", "hp"),
        (r"(?i)(?<=\d) hit points(?=\))", " hp"),
        (r"(?i)\binitiative (?:mod|modifier|bonus)(?=:)", "Init"),
        (r"(?i)\b(fortitude|reflex|will) save(?=:\s{0,3}[+-])", r"\1"),
        (r"(?i)\b(hp:? \d\d?) (\d{3})(?= ?[(;\n]|$)", r"\1\2"),
        (r"(?<=\()(\d\d?) (\d{3})(?= hp\))", r"\1\2"),
        (r"(?i)\b(\d\d?) ?(?:tch|t)([,/] ?| / )(\d\d?) ?(?:fl|ff?)\b", r"touch \1, flat-footed \3"),
        (r"\bT:? ?(\d\d?)(?:[,/] ?| / )F:? ?(\d\d?)\b", r"touch \1, flat-footed \2"),
        # A label glued to an attack's count is a slip of the keys.
        (r"\b(or|and) (?:bab|cm[bd]|init|hp|ac)(?=\d [a-z ]{3,30} [+-]\d)", r"\1 "),
        (r"(?m)^Feats, ", "Feats "),
        (r"\bRefl\b", "Ref"),
        (rf"\bFor(?={_SAVE}[ ,;/]{{1,3}}Ref)", "Fort"),
        (rf"\bF{_SAVE}[ ,;/]{{1,3}}R{_SAVE}[ ,;/]{{1,3}}W{_SAVE}", r"Fort \1, Ref \2, Will \3"),
        (r"\bCombat Man(?:eu|oeu)v(?:er|re) ([BD])(?:onus|efen[sc]e)(?=:)", r"CM\1"),
        (r"\b(Acid|Cold|Electricity|Fire|Sonic) Resist (\d{1,3})(?= ?[,;\n])", r"Resist \1 \2"),
    )
)


def respelled(text: str) -> str:
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return text
