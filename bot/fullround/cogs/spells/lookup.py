"""Which spell, special ability or saved action someone means."""

from collections.abc import Sequence

from fullround.cogs.attacks.weapons import chosen_routine
from fullround.cogs.spells.cards import power_labels
from fullround.cogs.spells.creatures import with_creatures
from fullround.core.autocomplete import Suggester, Typing
from fullround.core.names import find_name, folded, matching, near
from fullround.core.session import Session
from fullround.core.spell_names import spell_named, unlabelled, with_a_use_left
from fullround_rules.engine.abilities.powers import (
    Power,
    is_usable,
    powers_of,
    spell_power,
)
from fullround_rules.engine.casting.prepared import prepared_spells, slots_for
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import named
from fullround_rules.model.abilities.formulas import filled
from fullround_rules.model.creatures.printed_abilities import KnownSpell
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.state import Combatant
from fullround_rules.readers.saved_action import EXAMPLE


def slot_name(spell: KnownSpell) -> str:
    return f"{' '.join((*spell.metamagic, spell.name))} (level {spell.level})"


def slot_named(user: Combatant, typed: str, likeliest: Sequence[KnownSpell] = ()) -> KnownSpell:
    """A prepared spell, by its name alone or with its level."""
    every = [*likeliest, *prepared_spells(user.sheet)]
    by_name = {spell_power(each).name: each for each in reversed(every)}
    with_level = {slot_name(each): each for each in every}
    if typed.lower() in with_level:
        return with_level[typed.lower()]
    return by_name[find_name(unlabelled(user, typed), by_name, f"{user.name} has not prepared")]


async def suggest_slots(session: Session, typing: Typing) -> Sequence[str]:
    user = session.actor(typing.given("by"))
    fitting = slots_for(user, typing.given("spell") or "")
    return [slot_name(each) for each in fitting or prepared_spells(user.sheet)]


def power_named(user: Combatant, typed: str) -> Power:
    """For /use: a saved action or a special ability, or else a spell on the sheet."""
    every, typed = powers_of(user.sheet), unlabelled(user, typed)
    abilities = [power for power in every if power.kind != "spell"]
    entry = named("special", folded(typed))
    if entry and all(folded(power.name) != folded(typed) for power in every):
        # `inspire courage` is another name for a sheet's `bardic performance`.
        typed = next((power.name for power in abilities if power.ability.id == entry.id), typed)
    for powers in ([p for p in abilities if p.automated], abilities, every):
        names = list(dict.fromkeys(power.name for power in powers))
        exact = any(folded(power.name) == folded(typed) for power in every)
        if matching(typed, names) and (not exact or folded(typed) in map(folded, names)):
            return with_a_use_left(user, powers, find_name(typed, names, ""))
    hint = near(typed, [power.name for power in every]) or " /action list shows what there is."
    raise Refusal(f"{user.name} has no ability called “{typed}”.{hint}", EXAMPLE)


def as_chosen_from_pool(user: Combatant, pool: Power, choice: str | None) -> Power:
    """`bardic performance` with the choice `dirge of doom` is that ability, which it pays for."""
    paid = (p for p in powers_of(user.sheet) if p.kind == "special" and p.pool == pool.name)
    return next((p for p in paid if choice and folded(p.name) == folded(choice)), pool)


def strike_of(power: Power, sheet: Sheet) -> tuple[bool, str | None, str]:
    """The attack that it comes down to: whether it is a full one, its weapon, and its options."""
    text = filled(power.ability.activation.strikes or "", power.ability.values.__getitem__)
    before, _, using = f" {text}".partition(" using ")
    full = before.strip().lower().startswith("full attack")
    weapon = before.strip()[len("full attack") * full :].strip(" :,").removeprefix("with ") or None
    if weapon == "unarmed":
        named = (a.name for routine in sheet.routines for a in routine if "unarmed" in a.name)
        weapon = next(named, None)
    elif weapon == "flurry":
        named = (a.name for routine in sheet.routines for a in routine if "flurry" in a.name)
        weapon = next(named, weapon)
    typed_whole = weapon is not None and "(" in weapon
    full = full or (typed_whole and sum(a.blows for a in chosen_routine(sheet, weapon, True)) > 1)
    return full, weapon, using


def suggest_powers(*kinds: str, other_names: Sequence[str] = ()) -> Suggester:
    async def suggester(session: Session, typing: Typing) -> dict[str, str]:
        user = session.actor(typing.given("by"))
        powers = [power for power in powers_of(user.sheet) if power.kind in kinds]
        labels = power_labels(user, powers)
        usable = {power.name for power in powers if is_usable(power)}
        labels = dict(sorted(labels.items(), key=lambda item: item[0] not in usable))
        return labels | {name: name for name in other_names if name not in labels}

    return suggester


async def suggest_choices(session: Session, typing: Typing) -> Sequence[str]:
    user, spell = session.actor(typing.given("by")), typing.given("spell")
    power = spell_named(user, spell) if spell else power_named(user, typing.given("ability") or "")
    return (await with_creatures(session, user, power)).ability.choices
