"""The effects that a sheet's totals were printed with."""

from fullround_rules.model.abilities.catalogue import EFFECTS, named
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.against import kinds_of_spell
from fullround_rules.model.creatures.sheet import Buff, Sheet
from fullround_rules.model.modifier import Modifier
from fullround_rules.records import changed


def printed_effects(sheet: Sheet) -> tuple[Effect, ...]:
    """The effects that a creature with this sheet arrives with."""
    return tuple(_effect(buff, sheet) for buff in sheet.buffs)


def _effect(buff: Buff, sheet: Sheet) -> Effect:
    known = buff.effect if buff.effect in EFFECTS else None
    by_the_round = (
        each.name
        for each in sheet.specials
        if known == "true rage" and each.name.split()[-1:] == ["rage"] and "round" in each.detail
    )
    # `rage` is a spell's name too.
    names = () if known == "true rage" else (buff.name, known or "")
    spell = next(filter(None, (named("spell", name) for name in names)), None)
    levels = (each.caster_level for each in sheet.spells if spell and each.name == spell.id)
    return Effect(
        buff.name,
        known,
        buff.size,
        choice=buff.choice,
        modifiers=None if known else buff.gives,
        weapon=buff.weapon,
        # A DC of 0 skips the effect's own save, which `constant_auras` rolls instead.
        dc=0 if known and "{DC > 0}" in str(EFFECTS[known].on) else None,
        upkeep=next(by_the_round, None),
        rounds=buff.rounds,
        printed=True,
        spell=spell.id if spell else None,
        caster_level=next(levels, None),
    )


def held_in_totals(sheet: Sheet) -> list[Held]:
    return [Held(effect.ability, effect) for effect in printed_effects(sheet)]


def constant_auras(sheet: Sheet) -> tuple[Held, ...]:
    """The saves that constant spells force while they last. As the creature's own abilities, their
    DCs are as secret as its other numbers."""
    lasting = {buff.effect for buff in sheet.buffs}
    return tuple(
        Held(
            changed(
                aura, modifiers="", when=(*aura.when, f"has {aura.id}"), values={"DC": spell.dc}
            ),
            Effect(
                aura.shown,
                against=tuple(sorted(kinds_of_spell(aura.id))),
                size=spell.caster_level if aura.size else None,
            ),
        )
        for spell in sheet.spells
        if spell.constant and spell.dc and spell.name in lasting
        if (aura := EFFECTS[spell.name]).on
    )


def given_by_buffs(sheet: Sheet) -> frozenset[Modifier]:
    """The printed defences that last only as long as a buff, whose effect supplies them."""
    return frozenset(modifier for buff in sheet.buffs for modifier in buff.gives)


def printed_temporary_hp(sheet: Sheet, effects: tuple[Effect, ...]) -> dict[str, int]:
    """The printed temporary hit points of each buff that still lasts, by its name."""
    lasting = {effect.name for effect in effects if effect.printed}
    return {buff.name: buff.hp for buff in sheet.buffs if buff.hp and buff.name in lasting}


def ended_temporary_hp(sheet: Sheet, effects: tuple[Effect, ...]) -> int:
    if not sheet.buffs:
        return 0
    return sum(buff.hp for buff in sheet.buffs) - sum(printed_temporary_hp(sheet, effects).values())
