"""The spells, special abilities and saved actions that a sheet can use, with their costs."""

import re
from typing import Literal

from fullround_rules.model.abilities.ability import Ability, amended
from fullround_rules.model.abilities.catalogue import as_in_35, named
from fullround_rules.model.abilities.formulas import filled
from fullround_rules.model.abilities.pools import is_called, without_cost
from fullround_rules.model.abilities.specials import Played, played_specials
from fullround_rules.model.abilities.steps import CastSpell, Roll, SavingThrow, Say, Step
from fullround_rules.model.creatures.printed_abilities import Action, KnownSpell
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.readers.saved_action import read_action
from fullround_rules.records import changed, record

METAMAGIC = {
    **dict.fromkeys(("empower", "empowered"), "empowered"),
    **dict.fromkeys(("maximize", "maximized", "maximise", "maximised"), "maximized"),
    **dict.fromkeys(("extend", "extended"), "extended"),
}


@record
class Power:
    name: str
    """As printed, in lower case."""
    kind: Literal["spell", "special", "action"]
    ability: Ability
    automated: bool
    pool: str = ""
    """The key that uses are counted under. Spells that share slots share a pool."""
    uses: int | None = None
    recharge: str | None = None
    metamagic: tuple[str, ...] = ()
    text: str = ""
    assumed: tuple[str, ...] = ()
    cost: int = 1
    """What one use takes from the pool, whose size is `uses`."""
    has_charges: bool = False
    """No rest restores the uses."""

    @property
    def is_spell(self) -> bool:
        """Whether it plays as a spell, which a special that only casts one does too."""
        return self.ability.kind == "spell"

    @property
    def usual_choice(self) -> str | None:
        """The choice that the sheet prints, or else the catalogue's default."""
        if self.ability.origin.unlocked_by:
            return self.ability.choices[0]
        printed = (c for c in self.ability.choices if c in self.text.lower().split())
        return next(printed, self.ability.origin.usual.get("choice"))


def spell_power(spell: KnownSpell) -> Power:
    ability = named("spell", spell.name) or Ability(spell.name, "spell")
    automated = bool(ability.on)
    if not automated:
        ability = amended(ability, on={"use": _announced(ability, spell)}, targets="200")
    values = {**ability.values, "CL": spell.caster_level, "DC": spell.dc}
    name = " ".join((*spell.metamagic, spell.name))
    return Power(
        name=name,
        kind="spell",
        ability=changed(ability, values={k: v for k, v in values.items() if v is not None}),
        automated=automated,
        pool=spell.slots or f"{name}, {'innate' if spell.spell_like else spell.level}",
        uses=spell.uses,
        metamagic=spell.metamagic,
        text=spell.note,
    )


def in_edition(power: Power, edition: str) -> Power:
    """The power with the edition's own numbers."""
    return changed(power, ability=as_in_35(power.ability)) if edition == "3.5" else power


def _announced(ability: Ability, spell: KnownSpell) -> tuple[Step, ...]:
    """Steps for a spell that is not automated: roll its save, given a DC, and its printed dice."""
    steps: tuple[Step, ...] = ()
    if save := ability.origin.usual.get("save"):
        fails = (Say("what the failed save does"),)
        steps += (SavingThrow(save, failure=fails, objects=True, when=("{has_DC}",)),)
    if dice := re.search(r"\b[1-9][0-9]?d[1-9][0-9]?(?:[+-][0-9]{1,2})?", spell.note):
        steps += (Roll(dice[0], (Say(f"{dice[0]} rolls {{roll}}"),)),)
    return steps


def spell_powers(sheet: Sheet) -> list[Power]:
    return list(map(spell_power, sheet.spells))


def special_powers(sheet: Sheet) -> list[Power]:
    powers = [
        Power(
            name=played.special.name,
            kind="special",
            ability=played.ability,
            automated=played.automated,
            pool=_pool(played),
            uses=played.special.uses,
            recharge=played.special.recharge,
            text=" ".join(filter(None, (played.special.detail, played.special.text))),
            assumed=played.assumed,
        )
        for played in played_specials(sheet)
    ]
    return [_as_its_spell(_paid_from_pool(power, powers)) for power in powers]


def _paid_from_pool(power: Power, every: list[Power]) -> Power:
    if not (cost := power.ability.cost):
        return power
    pool = next((each for each in every if is_called(each.name, cost.spend)), None)
    key, size = (pool.pool, pool.uses) if pool else (cost.spend, 0)
    ability = without_cost(power.ability)
    return changed(power, ability=ability, pool=key, uses=size, cost=cost.amount)


def _as_its_spell(power: Power) -> Power:
    """An ability that only casts a spell takes that spell's targets and choices."""
    match power.ability.steps:
        case [CastSpell(when=(), to="each") as step]:
            values = power.ability.values
            level, dc = int(filled(step.level, values.__getitem__)), values.get("DC")
            spell = spell_power(KnownSpell(step.cast, level, None if dc is None else int(dc)))
            left = "; ".join(filter(None, (power.ability.left, spell.ability.left)))
            return changed(
                power, ability=changed(spell.ability, left=left), automated=spell.automated
            )
    return power


def _pool(played: Played) -> str:
    """All of a creature's breaths wait for one recharge."""
    is_shared = played.ability.id == "breath weapon" and played.special.uses is None
    return played.ability.id if is_shared else played.special.name


def action_power(action: Action) -> Power:
    name, ability = action.name.lower(), read_action(action.name, action.does)
    uses, limited = action.charges or action.uses, bool(action.charges)
    return Power(
        name, "action", ability, True, f"action {name}", uses, text=action.does, has_charges=limited
    )


def powers_of(sheet: Sheet) -> list[Power]:
    return [*map(action_power, sheet.actions), *special_powers(sheet), *spell_powers(sheet)]


def is_usable(power: Power) -> bool:
    """Whether `/use` or `/cast` can activate the power. Other powers are passive."""
    ability = power.ability
    return (
        power.kind != "special"
        or "use" in ability.on
        or bool(ability.activation.strikes or power.uses)
    )
