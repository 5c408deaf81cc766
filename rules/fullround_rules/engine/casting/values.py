"""The numbers and choices that one casting's formulas can name."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.casting.lasting_spells import (
    running_label,
)
from fullround_rules.engine.casting.orders import CastOrder
from fullround_rules.engine.casting.save_dc import dc_change
from fullround_rules.engine.effects import rounds_left
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.scores import number_of
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.stacking import total
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import EFFECTS, as_chosen
from fullround_rules.model.abilities.class_lists import with_numbers
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.formulas import filled
from fullround_rules.model.abilities.specials.class_features import level_for
from fullround_rules.model.abilities.specials.played import rounds_in
from fullround_rules.model.abilities.steps import Apply, all_steps
from fullround_rules.model.against import kinds_of_spell
from fullround_rules.model.creatures.printed_abilities import KnownSpell
from fullround_rules.model.spell_demands import demands_of
from fullround_rules.records import changed


def with_variant(scene: Scene, order: CastOrder) -> CastOrder:
    """The order, with the version of its ability that its choice gives."""
    if not (ability := order.power.ability).variants:
        return order
    versions = (ability, *(as_chosen(ability, each) for each in ability.variants))
    labels = (running_label(scene[order.user], version) for version in versions)
    choice, _ = _choice_and_weapon(order)
    label = next(filter(None, labels), None)
    chosen = as_chosen(ability, _choice(changed(order, choice=choice), label))
    return changed(order, power=changed(order.power, ability=chosen))


def use_for(scene: Scene, order: CastOrder) -> Use:
    user, power, ability = scene[order.user], order.power, order.power.ability
    choice, weapon = _choice_and_weapon(order)
    values: dict[str, int | str] = {**ability.values, "on_weapon": weapon}
    label = running_label(user, ability)
    values["choice"] = _choice(changed(order, choice=choice), label)
    values |= {"count": len(order.targets) or 1, "armed": 0, "named": order.choice or ""}
    if ability.usual_spells:
        values |= _spells_named(order.choice or "")
    if power.is_spell:
        printed = int(values.get("CL", number_of(user, "HD", scene.book.edition)))
        drained = total(situation_of(user, scene.book.edition), "caster level")
        values["CL"] = order.caster_level or max(1, printed + drained * (power.kind != "item"))
        if "DC" in values and power.kind == "spell":
            values["DC"] = int(values["DC"]) + dc_change(user, power, scene.book.edition)
    elif "channel" in ability.tags and "DC" in values:
        score = "WIS" if user.sheet.level_in("warpriest") else "CHA"
        values["DC"] = int(values["DC"]) + number_of(user, f"{score}_gained", scene.book.edition)
    if power.is_spell and ability.origin.classes:
        level = order.caster_level or level_for(ability, user.sheet.classes) or int(values["CL"])
        values |= _power_numbers(power, level)
    if label:
        # The spell keeps the numbers that it was cast with.
        values["CL"] = order.caster_level or label.caster_level or values["CL"]
        values |= {} if label.dc is None else {"DC": label.dc}
    if order.dc is not None:
        values["DC"] = order.dc
    values["innate"] = int(power.pool.endswith("innate"))
    values["has_DC"] = int("DC" in values)
    tags = {*ability.tags, *power.metamagic, *order.metamagic, *["area"] * ability.aim.area}
    tags |= kinds_of_spell(ability.id) if power.is_spell else {power.kind}
    tags |= set(label.metamagic if label else ())
    facts = frozenset([f"choosing {values['choice']}", *["again"] * (label is not None)])
    use = Use(scene, user.id, power.name, frozenset(tags), values, facts=facts)
    if power.kind == "spell" and "evocation" in tags and not (label or values["innate"]):
        use.boost.amount = total(situation_of(user, scene.book.edition), "evocation damage")
    use.facts |= {"from an item"} if power.kind == "item" else set()
    use.spell = ability.id if power.is_spell else None
    use.delivered, use.multiplier = bool(order.delivered), order.delivered or 1
    use.facts |= {"critical"} if order.delivered > 1 else set()
    if ability.activation.repeats:
        left = label and rounds_left(label, scene.round, scene.now)
        # Extend Spell doubles each duration as it is applied, and has doubled the label's already.
        whole = use.text(ability.activation.repeats, user)
        values["lasts"] = max(1, left // (1 + ("extended" in tags))) if left else int(whole)
    return use


def _spells_named(choice: str) -> dict[str, int | str]:
    levels = [demands_of(KnownSpell(name)).level or 0 for name in choice.split(", ") if name]
    return {"spells_named": len(levels), "level_named": max(levels, default=0)}


def _power_numbers(power: Power, level: int) -> dict[str, int | str]:
    """A domain's or a school's power is printed among the spells, with its numbers in a bracket."""
    printed, usual = with_numbers(power.name, power.text), power.ability.origin.usual

    def number(field: str) -> str:
        own = getattr(printed, field)
        return str(own or filled(usual.get(field, ""), lambda _: level))

    return {
        "LEVEL": level,
        "dice": number("dice"),
        "rounds": rounds_in(number("duration")) or "",
        "bonus": int(number("bonus") or 0),
    }


def _choice_and_weapon(order: CastOrder) -> tuple[str | None, str]:
    """A weapon buff's `choice` can name its weapon, after any variant: `good, longsword`."""
    ability, typed = order.power.ability, order.choice or ""
    steps = all_steps(ability.on.get("use", ()))
    effects = (EFFECTS.get(step.effect) for step in steps if isinstance(step, Apply))
    if not any(effect and effect.lasting.on_weapon for effect in effects):
        return order.choice, ""
    choice, comma, weapon = typed.partition(",")
    # The variants include choices that this user has not unlocked, which are no weapon's name.
    is_a_choice = any(each.startswith(typed) for each in (*ability.choices, *ability.variants))
    if not (ability.choices and (comma or is_a_choice)):
        choice, weapon = "", typed
    return choice.strip() or None, weapon.strip()


def _choice(order: CastOrder, label: Effect | None) -> str:
    choices = order.power.ability.choices
    if not choices:
        return ""
    typed = order.choice or (label.choice if label else None) or order.power.usual_choice
    found = [c for c in choices if c == typed] or [c for c in choices if c.startswith(typed or "")]
    if len(found) != 1:
        raise Refusal(
            f"{order.power.name.capitalize()} needs a choice of {', '.join(choices)}.",
            f"{order.example} choice:{choices[0]}",
        )
    return found[0]
