"""The defences that a barbarian has only in a rage, which a raging block prints as its own."""

import re
from collections.abc import Iterator

from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.modifier import SAVE_STATS, Modifier
from fullround_rules.model.syntax.modifiers import immunity_name
from fullround_rules.records import changed

_RAGING = ("has rage",)
_IMMUNITIES = {
    "fearless rage": ("shaken", "frightened"),
    "internal fortitude": ("sickened", "nauseated"),
}
_INDOMITABLE_WILL = 4


def with_rage_powers(sheet: Sheet, printed: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """The printed modifiers, each split into what a rage power gives and what is always there."""
    if "rage" not in sheet.printed_with:
        return printed
    powers = " ".join(f"{each.name} {each.detail}" for each in sheet.specials).lower()
    return tuple(part for each in printed for part in _split(each, _from_rage(each, powers)))


def _from_rage(printed: Modifier, powers: str) -> int:
    def plus(power: str) -> int:
        found = re.search(rf"{power} \(?\+?(\d\d?)", powers)
        return int(found[1]) if found else 0

    against = (printed.vs or "").split(" or ")
    if printed.stat == "immune":
        given = (name for power, names in _IMMUNITIES.items() if power in powers for name in names)
        return int(printed.of in map(immunity_name, given))
    if printed.stat == "dr" and printed.of == "—":
        return plus("increased damage reduction")
    if printed.stat in SAVE_STATS and "spell" in against and "poison" not in against:
        return plus("superstition")
    if printed.stat in SAVE_STATS and against == ["enchantment"]:
        return _INDOMITABLE_WILL * ("indomitable will" in powers)
    return 0


def _split(printed: Modifier, raging: int) -> Iterator[Modifier]:
    if printed.when or not 0 < raging <= printed.amount:
        yield printed
        return
    yield changed(printed, when=_RAGING)
    if printed.amount > raging:
        yield changed(printed, amount=printed.amount - raging, when=("not has rage",))
