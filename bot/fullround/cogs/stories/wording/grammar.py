"""Articles, plurals and numbers in English."""

import re
from collections.abc import Sequence

_SMALL = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_PLURALS = (
    (r"(folk|kin|drow|sheep|deer|fish|duergar|samurai|oni|undead|fey|[^su]s)$", r"\1"),
    (r"(human|shaman|caiman)$", r"\1s"),
    (r"man$", "men"),
    (r"(wol|el|dwar|thie|hoo|hal)f$", r"\1ves"),
    (r"knife$", "knives"),
    (r"([ml])ouse$", r"\1ice"),
    (r"foot$", "feet"),
    (r"\box$", "oxen"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(s|x|z|ch|sh)$", r"\1es"),
)


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    for ending, becomes in _PLURALS:
        if re.search(ending, head, re.IGNORECASE):
            return re.sub(ending, becomes, head, flags=re.IGNORECASE) + of + rest
    return f"{head}s{of}{rest}"


def with_article(noun: str) -> str:
    vowel = re.match(r"(?!uni|use|eu|one)[aeiou]|hono|hour", noun, re.IGNORECASE)
    return f"{'an' if vowel else 'a'} {noun}"


def possessive(name: str, several: bool = False) -> str:
    return f"{name}'" if several and name.endswith("s") else f"{name}'s"


def joined(predicates: Sequence[str]) -> str:
    """`charged in, broke through and struck`."""
    *first, last = predicates or [""]
    comma = "," * any(" and " in each or "," in each for each in predicates)
    return f"{', '.join(first)}{comma} and {last}" if first else last


def capitalised(text: str) -> str:
    return re.sub(r"^(\*?)(\w)", lambda start: start[1] + start[2].upper(), text)


def title_case(text: str) -> str:
    small = ("a", "an", "the", "and", "of", "to", "in", "on", "for", "at", "by", "from", "with")
    *words, last = text.split() or [""]
    inner = (word if word in small else capitalised(word) for word in words)
    return capitalised(" ".join((*inner, capitalised(last))))


def in_words(number: int) -> str:
    if number < len(_SMALL):
        return _SMALL[number]
    if number >= 100:
        return str(number)
    tens, units = divmod(number, 10)
    return _TENS[tens - 2] + (f"-{_SMALL[units]}" if units else "")


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number) or f"{in_words(number)} times"
