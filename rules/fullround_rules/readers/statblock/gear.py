"""The typed bonuses of a block's gear, which its totals already hold."""

import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files

from fullround_rules.model.modifier import Modifier
from fullround_rules.model.syntax.modifiers import read_modifiers
from fullround_rules.readers.statblock.layout.blocks import Block

_ITEMS: dict[str, str] = tomllib.loads(
    (files("fullround_rules.data") / "worn_items.toml").read_text("utf-8")
)
_SCORES = r"(?:(?:str|dex|con|int|wis|cha)[a-z]*\b[ ,&/]*(?:and )?){0,3}"
_ITEM = re.compile(
    rf"(?:\+(?P<before>\d) )?(?<!cracked )(?<!flawed )(?P<name>{'|'.join(_ITEMS)})"
    rf"(?P<scores>[ ,(\[]*{_SCORES}[ )\]]*(?:\+(?P<after>\d)(?! [a-z]))?[ (\[]*{_SCORES})"
)
ARMOUR = (
    r"(?<!natural )(?<!mage )(?<!of )armor\b(?! spikes)|(?:plate|mail|chain shirt|leather|hide)\b"
)
_MAGIC_ARMOUR = re.compile(rf"\+(\d) (?:(?!amulet|bracers)[a-z'-]+ ){{0,5}}?[a-z-]*(?:{ARMOUR})")
_GUARDING = re.compile(
    r"brooch of shielding|necklace of adaptation|scarab of protection|gloves of arrow snaring"
    r"|periapt of (?:wound closure|proof against poison|health)|arrow (?:catching|deflection)"
    r"|ring of (?:counterspells|spell turning)|(?<=ring of )freedom of movement|rhino hide"
    r"|golembane scarab"
)
_MAX_TEXT = 4000


def gear_text(block: Block) -> str:
    return ", ".join(block.all("gear")).lower().replace("armour", "armor")[:_MAX_TEXT]


def guarding_items(block: Block) -> list[str]:
    """The gear that protects by itself, and that a block's defences often leave out."""
    return list(dict.fromkeys(_GUARDING.findall(gear_text(block))))


def is_worn_item(name: str) -> bool:
    return bool(_ITEM.search(name.lower()))


def read_worn(block: Block) -> tuple[Modifier, ...]:
    return tuple(dict.fromkeys(_bonuses(gear_text(block))))[:50]


def _bonuses(gear: str) -> Iterator[Modifier]:
    for item in _ITEM.finditer(gear):
        template, plus = _ITEMS[item["name"]], item["after"] or item["before"]
        scores = re.findall(r"\b(str|dex|con|int|wis|cha)", item["scores"])
        if (plus or "{n}" not in template) and (scores or "{choice}" not in template):
            yield from read_modifiers(template.format(n=plus, choice=" and ".join(scores)))
    if armour := _MAGIC_ARMOUR.search(gear):
        yield Modifier("ac", int(armour[1]), "enhancement")
