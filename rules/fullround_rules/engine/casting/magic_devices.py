"""Whether a wand or a scroll may need a check, which the table rolls."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.powers import Power
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import LeftToTable, Who
from fullround_rules.model.spell_lists import least_levels, level_for

_SHARES_LIST = {
    "arcanist": "wizard",
    "hunter": "druid",
    "oracle": "cleric",
    "skald": "bard",
    "sorcerer": "wizard",
    "warpriest": "cleric",
}
_DC = 20


def _own_levels(sheet: Sheet, spell: str) -> list[int]:
    classes = [each.name for each in sheet.classes] or [sheet.character_class or ""]
    levels = (level_for(_SHARES_LIST.get(name, name), spell) for name in classes)
    return [level for level in levels if level is not None]


def _is_weaker_than_own(sheet: Sheet, power: Power) -> bool:
    """Whether the item was given the least numbers, which its user's class could not have made."""
    if any(item.name == power.name and item.caster_level for item in sheet.gear):
        return False
    least = least_levels(power.ability.id)
    return bool(least and min(_own_levels(sheet, power.ability.id), default=0) > least[0])


def _is_on_list(sheet: Sheet, spell: str) -> bool:
    return bool(_own_levels(sheet, spell)) or any(
        each.name == spell and not each.spell_like for each in sheet.spells
    )


def name_device_check(use: Use, power: Power) -> None:
    """The bot holds only the Core lists, so the card leaves room for any other."""
    user = use.scene[use.actor or 0]
    if not _is_on_list(user.sheet, power.ability.id):
        dc = _DC + int(use.values["CL"]) * power.name.startswith("scroll")
        what = f"Use Magic Device (DC {dc}), unless the spell is on its user's class list"
        use.scene.emit(LeftToTable(Who.of(user), power.name, what))
        return
    if _is_weaker_than_own(user.sheet, power):
        what = f"any caster level above {use.values['CL']}, as when its user's own class made it"
        use.scene.emit(LeftToTable(Who.of(user), power.name, what))
    own = max((s.caster_level or 0 for s in user.sheet.spells if not s.spell_like), default=0)
    if power.name.startswith("scroll") and 0 < own < (level := int(use.values["CL"])):
        what = f"a caster level check (DC {level + 1}), since the scroll's level is the higher"
        use.scene.emit(LeftToTable(Who.of(user), power.name, what))
