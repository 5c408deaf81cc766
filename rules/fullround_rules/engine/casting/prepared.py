"""Prepared spells: giving one up for a spontaneous spell, and preparing another in its place."""

from fullround_rules.engine.abilities.costs import uses_left
from fullround_rules.engine.abilities.powers import Power, spell_power
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.printed_abilities import MAX_SPELLS, KnownSpell
from fullround_rules.model.creatures.sheet import Sheet, modifier
from fullround_rules.model.spell_lists import CLASS_LISTS, level_for
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

_CONVERTS_AS = {"cleric": "cleric", "warpriest": "cleric", "druid": "druid"}
_NEAREST_LIST = {
    **dict.fromkeys(("alchemist", "arcanist", "investigator", "magus", "witch"), "wizard"),
    **dict.fromkeys(("adept", "antipaladin", "warpriest"), "cleric"),
    "shaman": "druid",
}


def _classes(sheet: Sheet) -> list[str]:
    return [each.name for each in sheet.classes] or [sheet.character_class or ""]


def prepared_spells(sheet: Sheet) -> list[KnownSpell]:
    return [s for s in sheet.spells if s.level is not None and not (s.spell_like or s.slots)]


def _converted_into(sheet: Sheet, caster: str) -> tuple[str, ...]:
    """A cleric's channel says which, or else the alignment does. With neither, both are open."""
    if caster == "druid":
        return ("summon nature's ally",)
    channels = " ".join(each.name for each in sheet.specials if each.name.startswith("channel"))
    if ("positive" in channels) != ("negative" in channels):
        return ("cure ",) if "positive" in channels else ("inflict ",)
    by_alignment = {"G": ("cure ",), "E": ("inflict ",)}
    return by_alignment.get((sheet.alignment or "N")[-1], ("cure ", "inflict "))


def spontaneous_levels(sheet: Sheet) -> dict[str, int]:
    """The spells that can take a prepared one's slot, with their levels."""
    highest = max((s.level or 0 for s in prepared_spells(sheet) if s.uses), default=0)
    casters = filter(None, map(_CONVERTS_AS.get, _classes(sheet)))
    return {
        name: level
        for caster in casters
        for words in [_converted_into(sheet, caster)]
        for level in range(1, highest + 1)
        for name in CLASS_LISTS[caster][str(level)]
        if name.removeprefix("mass ").startswith(words)
    }


def slots_for(caster: Combatant, name: str) -> list[KnownSpell]:
    """The unspent spells that could be given up for this one, the cheapest first."""
    if (level := spontaneous_levels(caster.sheet).get(name)) is None:
        return []
    left = {
        spell: uses_left(caster, spell_power(spell)) or 0
        for spell in prepared_spells(caster.sheet)
        if (spell.level or 0) >= level
    }
    return sorted(filter(left.get, left), key=lambda spell: (spell.level, -left[spell]))


def _dc_at(sheet: Sheet, level: int) -> int | None:
    """What the list's own DCs imply. The least of them has no Spell Focus."""
    bases = (s.dc - (s.level or 0) for s in prepared_spells(sheet) if s.dc)
    if (base := min(bases, default=None)) is not None:
        return base + level
    lists = {_NEAREST_LIST.get(name, name) for name in _classes(sheet)}
    scores = sheet.abilities
    by_list = {"wizard": scores.intelligence, "paladin": scores.charisma}
    score = next((by_list.get(name, scores.wisdom) for name in CLASS_LISTS if name in lists), None)
    return None if score is None else 10 + level + modifier(score)


def in_slot(scene: Scene, caster: Combatant, power: Power, slot: KnownSpell) -> Power:
    """The spell, paid for with the prepared one."""
    name = power.ability.id
    level = spontaneous_levels(caster.sheet).get(name)
    if level is None:
        level = level_for("cleric", name) or level_for("druid", name) or 0
        is_cure = name.removeprefix("mass ").startswith(("cure ", "inflict ", "summon nature's"))
        # A sheet that was typed in may have no class.
        if any(_classes(caster.sheet)) or not is_cure:
            scene.limit(f"{caster.name} can't cast {name} in place of a prepared spell.")
    if (slot.level or 0) < level:
        scene.limit(f"{name.capitalize()} needs a slot of level {level} or more.")
    given_up = spell_power(slot)
    own = spell_power(KnownSpell(name, slot.caster_level, _dc_at(caster.sheet, level), level))
    return changed(own, pool=given_up.pool, uses=given_up.uses, metamagic=power.metamagic)


def could_prepare(sheet: Sheet, level: int) -> list[str]:
    """The Core spells of this level on the lists of the sheet's classes, or the nearest lists."""
    lists = [_NEAREST_LIST.get(name, name) for name in _classes(sheet)]
    lists = [name for name in lists if name in CLASS_LISTS] or ["wizard", "cleric", "druid"]
    found = {spell for name in lists for spell in CLASS_LISTS[name].get(str(level), ())}
    return sorted(found | {s.name for s in prepared_spells(sheet) if s.level == level})


def with_swap(sheet: Sheet, slot: KnownSpell, name: str, metamagic: tuple[str, ...]) -> Sheet:
    """One use of `slot` becomes one of another spell. A sheet that lacks the slot is unchanged."""
    if slot not in sheet.spells:
        return sheet
    spells = list(sheet.spells)
    at, key = spells.index(slot), (name, slot.level, metamagic)
    same = next((s for s in prepared_spells(sheet) if (s.name, s.level, s.metamagic) == key), None)
    if same == slot:
        raise Refusal(f"That slot holds {name} already.")
    if same:
        spells[spells.index(same)] = changed(same, uses=same.uses and same.uses + 1)
    else:
        lists = (_NEAREST_LIST.get(each, each) for each in _classes(sheet))
        levels = (level for each in lists if (level := level_for(each, name)) is not None)
        # A spell in a higher slot keeps its own level's DC.
        dc = _dc_at(sheet, min([slot.level or 0, *levels]))
        uses = slot.uses and 1
        spells.insert(
            at + 1, KnownSpell(name, slot.caster_level, dc, slot.level, uses, metamagic=metamagic)
        )
    spells[at : at + 1] = (
        [changed(slot, uses=slot.uses - 1)] if (slot.uses or 0) > 1 and slot.uses else []
    )
    if len(spells) > MAX_SPELLS:
        raise Refusal(f"A sheet holds at most {MAX_SPELLS} spells.")
    return changed(sheet, spells=tuple(spells))


def prepare(c: Combatant, slot: KnownSpell, name: str, metamagic: tuple[str, ...]) -> Combatant:
    """A slot that was spent today stays spent, whatever it now holds."""
    spent, old = dict(c.spent), spell_power(slot)
    if uses_left(c, old) == 0:
        new = spell_power(KnownSpell(name, level=slot.level, metamagic=metamagic))
        spent[old.pool] = (slot.uses or 1) - 1
        spent[new.pool] = spent.get(new.pool, 0) + 1
    return changed(c, sheet=with_swap(c.sheet, slot, name, metamagic), spent=tuple(spent.items()))
