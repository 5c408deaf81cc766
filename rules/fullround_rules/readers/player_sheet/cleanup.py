"""Removes notes, player names and other asides from a sheet, and normalises its wording."""

import re

from fullround_rules.readers.statblock.cleanup.markup import cleaned

_HEADING = re.compile(r"(?m)^(#{1,6}) +(.{1,80})$")
_PRIVATE = re.compile(
    r"(?i)\b(?:notes?|background|backstory|history|personality|appearance|narrative|secrets?|log"
    r"|journal|relationships|goals)\b"
)
_NUMBERS = re.compile(r"\b(?:AC|HP|hp|Fort\w{0,5}|Str|STR|Melee|Ranged)\b\W{1,9}[\w+]")
_DESCRIBED = re.compile(r"(?i)\b(?:feats|traits|features)\b")
_HEADED_FEATS = re.compile(r"(?im)^(#{1,5}) +feats *\n\s*+(\1#+ .*\n(?:(?:\1#.*|(?!#).*)\n)*+)")
_ENTRY = re.compile(r"(?m)^ {0,3}(?:\d\d?\.|[-*+]) +(.{1,120})")
_PLAYER = re.compile(
    r"(?i)(?<![a-z])(?:player(?:'?s? name)?|played by|real name|e-?mail)[*_ ]{0,3}[:|]"
    r"[ *]{0,9}(?:(?! {2})[^\n|\t;]){0,100}"
)
_NOTES = re.compile(
    r"(?im)^[ *_]{0,4}(?:(?:private|gm|dm|personal) )?(?:notes|secrets?|background|backstory)"
    r"[ *_]{0,4}(?::[^\n]*+|$)(?:\n[^\n]++)*+"
    r"|\[(?:private|(?:spoiler|sblock)=\W?(?:gm|dm|private|secret|notes|back))[^][]{0,60}]"
    r"(?:(?!\[/?(?:private|spoiler|sblock))[\s\S])*+"
)
_SPOILER = re.compile(r"(?i)\[(?:spoiler|sblock)=\"?([^][\n\"]{1,100})\"?]")
COMPANION = re.compile(r"(?i)\b(?:companion|familiar|eidolon|mount|cohort|phantom)\b")
COMPANION_MARK = "\ue001"


def _total(found: re.Match[str]) -> str:
    """Replace a sum with its total, unless the total belongs to a later label or is in brackets."""
    between = found.string[found.end(2) : found.start(3)]
    is_anothers = re.search(r"(?i)\b(?:hp|ac|touch|flat|fort|ref|will|init|cm[bd])", between)
    is_an_aside = between.count("(") > between.count(")")
    return found[0] if is_anothers or is_an_aside else f"{found[1]}{found[2]}{found[3]}"


_RESPELT = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (
            r"(?im)^ ?(?:(?:hp|hit points) \(?(?:current|temp\w*)"
            r"|(?:current|temp\w*) (?:hp|hit points))\b"
            r"\)?[:\s]{0,3}?\d{0,4} *$",
            "",
        ),
        (r"(?i)\b(?:current|temp\w{0,5}) (?:hp|hit points)[: ]{1,3}\d{1,4}(?![\d/])", ""),
        (r"(?i)\b(hp|hit points|ac|armou?r class) \((?:max(?:imum)?|total|normal)\)", r"\1"),
        (r"(?i)\b(?:total|max(?:imum)?) (?=hp\b|hit points)", ""),
        (r"(?i)\bac \((touch|flat[- ]?footed)\)", r"\1"),
        (
            r"(?i)\b(ac|armou?r class)([:\t ]{1,3})(?:total|normal|base(?!:? 10\b)):? (?=\d)",
            r"\1\2",
        ),
        (
            r"(?i)\b(hp|hit points)([:\t ]{1,3})(?:current:? \d+\W{1,3})?(?:total|max\w*):? ",
            r"\1\2",
        ),
        (r"(?i)\b(hp|hit points):? (\d\d?d[\d+-]{1,12}) (?:\((\d+)\)|= (\d+))", r"\1 \3\4 (\2)"),
        # Brackets that say how a number was reached: `(bab, STR)`, `(1d10+3 per level)`.
        (r"(?i) ?\([^()\n]{0,40}(?:per|each|/) ?level\)", ""),
        (r"(?i)(?<=\d) \((?:(?:bab|str|dex|size|mwk|focus)(?:, ?| ?\+ ?|(?=\)))){1,6}\)", ""),
        (r"\bWil\b", "Will"),
        # Replace a written-out sum with its total, whichever side of the `=` the total is on.
        (
            r"(?i)\b(hp|hit points|ac|armou?r class|fort(?:itude)?|ref(?:lex)?|will"
            r"|init(?:iative)?|cm[bd])"
            r"(:? ?)[+-]?\d{1,3}(?: ?[(\[]?[a-z ]{1,20}[)\]]?)? ?[+-] ?\d"
            r"[^=\n;,:\t]{0,150}= ?([+-]?\d{1,3})"
            r"(?![\dd]| ?[+-] ?\d)",
            _total,
        ),
        (r"(?i)(?<=\d) ?= ?[+-]?\d[^=\n/]{0,100}(?=/ ?(?:dmg|damage)\b)", " "),
        (r"(?im)^ ?(str|dex|con|int|wis|cha)([a-z]{0,9}[:\s]{1,3}\d\d?) ?[+-]\d\d?$", r"\1\2"),
    )
)


def without_asides(text: str) -> str:
    """Remove private sections. Call this before markup is stripped, since markup ends a section."""
    text = _PLAYER.sub("", text.replace(COMPANION_MARK, ""))
    text = _NOTES.sub(lambda notes: notes[0] if _NUMBERS.search(notes[0]) else "", text)
    text = _HEADED_FEATS.sub(_feats, _SPOILER.sub(_spoiler, text))
    first, *parts = _HEADING.split(text)
    kept, private_depth = [first], 0
    for marks, title, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if private_depth and len(marks) > private_depth and not _NUMBERS.search(body):
            continue
        is_private = _PRIVATE.search(title) and not _NUMBERS.search(body)
        private_depth = len(marks) if is_private else 0
        if COMPANION.search(title):
            kept.append(f"\n{COMPANION_MARK}{title}{body}")
        elif _DESCRIBED.search(title) and (names := _entries(body)):
            label = "Feats" if "feats" in title.lower() else "SQ"
            kept.append(f"\n{label}: {', '.join(names)}\nOffense\n")
        elif not is_private:
            kept.append(f"\n{title}{body}")
    return "".join(kept)


def _feats(section: re.Match[str]) -> str:
    """Each feat has a heading of its own, and its rules below that."""
    titles = (title.partition(" [")[0] for _, title in _HEADING.findall(section[2]))
    return f"{section[1]} Feats\n" + "".join(f"- {title}\n" for title in titles)


def _spoiler(found: re.Match[str]) -> str:
    return f"\n{COMPANION_MARK}{found[1]}\n" if COMPANION.search(found[1]) else "\n"


def _entries(body: str) -> list[str]:
    """The names in a list whose entries each go on to explain themselves."""
    entries = (cleaned(entry) for entry in _ENTRY.findall(body)[:100])
    names = (re.split(r":| - |\. | \((?:Ex|Su|Sp)\)", entry)[0].strip() for entry in entries)
    return [name for name in names if name]


def in_books_words(text: str) -> str:
    text = re.sub(r"(?m)^ +| +$", "", re.sub(" {2,}", " ", text))
    for pattern, replacement in _RESPELT:
        text = pattern.sub(replacement, text)
    return text
