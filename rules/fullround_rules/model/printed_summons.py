"""What a fiend's `summon (level 5, 1 marilith 20%, or 1d4 hezrous at 60%)` can bring."""

import re
from typing import NamedTuple

_OFFER = re.compile(
    r"(?<![\w+])(?P<number>[1-9]\d?(?:d[1-9]\d?(?:\+\d)?)?) (?P<name>[a-z][a-z' -]*?)"
    r"(?: only)?(?: at)?(?:,? \(?(?P<chance>\d{1,3})%|(?=,|;| or |$))"
)


class Summons(NamedTuple):
    number: str
    chance: int


def printed_summons(bracket: str) -> dict[str, Summons]:
    """By the creature's name as printed. One with no chance of its own shares the next one's."""
    text = re.sub(r"level \d", "", bracket.lower().replace("’", "'"))
    if "any " in text:
        return {}
    found, chance = {}, 100
    for offer in reversed(list(_OFFER.finditer(text))):
        chance = int(offer["chance"] or chance)
        found[offer["name"]] = Summons(offer["number"], chance)
    return dict(reversed(found.items()))


def singulars(name: str) -> tuple[str, ...]:
    """What a printed name may be the plural of, itself first."""
    return name, name.removesuffix("s"), name.removesuffix("es"), re.sub("i$", "us", name)
