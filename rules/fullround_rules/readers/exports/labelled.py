"""A creature from labelled values, each written as a stat block prints it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from fullround_rules.model.creatures.sheet import SIZES
from fullround_rules.readers.statblock.alignment import alignment_in
from fullround_rules.readers.statblock.cleanup.markup import cleaned
from fullround_rules.readers.statblock.layout.blocks import MAX_PROSE, Block
from fullround_rules.readers.statblock.layout.fields import MAX_VALUE
from fullround_rules.readers.statblock.layout.heading import tidy_name

SCORES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
_GAP = "\n\ue000\n"
_SIGNS = str.maketrans("−–—", "---")
_NUMBER = re.compile(r"([+-]?) ?(\d{1,5})(?:[.,]00?)?(?![\dd]|[.,]\d| ?[-+*] ?\d|-$)", re.ASCII)


def labelled_block(name: str, kind: str, fields: Mapping[str, str], text: str = "") -> Block:
    """Build a block. `fields` are named as in `layout/fields.py`; `text` has spells and prose."""
    given = {field: value[:MAX_VALUE] for field, value in fields.items() if value.strip()}
    name, kind, text, *values = _all_cleaned(
        [name[:600], kind[:300], text[:MAX_PROSE], *given.values()]
    )
    pairs = [
        (field, part)
        for field, value in zip(given, values, strict=True)
        # Each kind of defence has a label of its own.
        for part in (value.split("\n") if field == "defences" else [value])
    ]
    return Block(kind, pairs, text, name=tidy_name(name) or "")


def _all_cleaned(texts: list[str]) -> list[str]:
    """Clean the texts in one pass for speed, or one by one if some markup spans two of them."""
    together = cleaned(_GAP.join(texts)).split(_GAP)
    return together if len(together) == len(texts) else list(map(cleaned, texts))


def number_in(text: str) -> int | None:
    """The whole number that a value starts with. A sum, dice or a fraction is none."""
    # Fractional base bonuses are rounded down: `+5¼`.
    text = re.sub("[¼-¾⅓⅔].*", "", text[:40])
    found = _NUMBER.match(unicodedata.normalize("NFKC", text).strip().translate(_SIGNS))
    return int(found[1] + found[2]) if found else None


def signed(text: str) -> str:
    """`4` as `+4`. Text that is not a number is kept, so that it is reported as unread."""
    number = number_in(text)
    return text and f"({text})" if number is None else f"{number:+d}"


def listing(pairs: Iterable[tuple[str, str]], gap: str = ", ") -> str:
    """Each label with its value, if it has one."""
    return gap.join(f"{label} {value}" for label, value in pairs if value)


def kind_line(alignment: str, size: str, creature_type: str, subtypes: str = "") -> str:
    """`CE Huge dragon (fire)`. A size may be its first letter."""
    size = size.strip().title()
    size = next((each for each in SIZES if size in (each, each[0])), "")
    code = alignment_in(unicodedata.normalize("NFKC", alignment[:40]).strip(" .")) or ""
    if not creature_type:
        return f"Alignment: {code}\nSize: {size}"
    subtypes = subtypes.strip("() ")
    return f"{code} {size or 'Medium'} {creature_type}" + (f" ({subtypes})" if subtypes else "")


def armour_line(total: str, touch: str, flat_footed: str, parts: Mapping[str, str]) -> str:
    """An AC line. `parts` is keyed by the names that a stat block uses, such as `natural`."""
    ac = number_in(total)
    if ac is None:
        return ""
    others = {"touch": number_in(touch), "flat-footed": number_in(flat_footed)}
    totals = [str(ac), *(f"{name} {each}" for name, each in others.items() if each is not None)]
    bonuses = [f"{bonus:+d} {part}" for part, text in parts.items() if (bonus := number_in(text))]
    return f"{', '.join(totals)} ({', '.join(bonuses)})"


def saves_line(fortitude: str, reflex: str, will: str) -> str:
    return listing(
        zip(("Fort", "Ref", "Will"), map(signed, (fortitude, reflex, will)), strict=True)
    )


def scores_line(scores: Iterable[str]) -> str:
    given = list(scores)
    return listing(zip(SCORES, (s or "-" for s in given), strict=True)) if any(given) else ""
