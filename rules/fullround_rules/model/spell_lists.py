"""Which classes cast a spell, and at what level."""

import tomllib
from importlib.resources import files

from fullround_rules.model.creatures.printed_abilities import KnownSpell
from fullround_rules.model.spell_demands import demands_of

CLASS_LISTS: dict[str, dict[str, list[str]]] = tomllib.loads(
    (files("fullround_rules.data") / "spell_lists.toml").read_text("utf-8")
)
_FULL_CASTERS = ("cleric", "druid", "wizard")


def level_for(caster: str, spell: str) -> int | None:
    lists = CLASS_LISTS.get(caster, {})
    return next((int(level) for level, names in lists.items() if spell in names), None)


def least_levels(spell: str) -> tuple[int, int] | None:
    """The spell level and caster level of the cheapest item that holds the spell."""
    levels = [level for each in _FULL_CASTERS if (level := level_for(each, spell)) is not None]
    if (level := min(levels, default=demands_of(KnownSpell(spell)).level)) is None:
        return None
    if not levels and any(level_for(each, spell) for each in CLASS_LISTS):
        # A bard, a paladin or a ranger gains a level of spells at every third level.
        return level, max(1, 3 * level - 2)
    return level, max(1, 2 * level - 1)
