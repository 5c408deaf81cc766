"""The spells, special abilities and saved actions that a sheet can use, with their costs."""

import re
from typing import Literal

from fullround_rules.model.abilities.ability import Ability, amended
from fullround_rules.model.abilities.catalogue import as_in_35, named
from fullround_rules.model.abilities.formulas import filled
from fullround_rules.model.abilities.pools import is_called, without_cost
from fullround_rules.model.abilities.specials.played import Played, played_specials
from fullround_rules.model.abilities.steps import Apply, CastSpell, Roll, SavingThrow, Say, Step
from fullround_rules.model.creatures.printed_abilities import Action, Item, KnownSpell
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.printed_summons import printed_summons
from fullround_rules.model.spell_durations import ANNOUNCED_ROUNDS, APART
from fullround_rules.model.spell_lists import least_levels
from fullround_rules.readers.saved_action import read_action
from fullround_rules.readers.statblock.spells.names import spell_named
from fullround_rules.records import changed, kept_on, record

METAMAGIC = {
    **dict.fromkeys(("empower", "empowered"), "empowered"),
    **dict.fromkeys(("maximize", "maximized", "maximise", "maximised"), "maximized"),
    **dict.fromkeys(("extend", "extended"), "extended"),
    **dict.fromkeys(("intensify", "intensified"), "intensified"),
    **dict.fromkeys(("quicken", "quickened"), "quickened"),
}
SLOTS_HIGHER = {"empowered": 2, "maximized": 3, "extended": 1, "intensified": 1, "quickened": 4}
_SWALLOWED_OR_SPREAD = ("potion", "oil")


@record
class Power:
    name: str
    """As printed, in lower case."""
    kind: Literal["spell", "special", "action", "item"]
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
    def needs_a_caster(self) -> bool:
        """Whether it is a wand or a scroll, whose user must be able to cast and to speak."""
        return self.kind == "item" and self.name.startswith(("wand of", "scroll of"))

    @property
    def usual_choice(self) -> str | None:
        """The choice that the sheet prints, or else the catalogue's default."""
        if self.ability.origin.unlocked_by or "printed summons" in self.ability.tags:
            return next(iter(self.ability.choices), None)
        printed = (c for c in self.ability.choices if c in self.text.lower().split())
        return next(printed, self.ability.origin.usual.get("choice"))


def spell_power(spell: KnownSpell) -> Power:
    ability = named("spell", spell.name) or Ability(spell.name, "spell")
    if "printed summons" in ability.tags:
        ability = _with_summons(ability, spell.note)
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


def _with_summons(ability: Ability, bracket: str) -> Ability:
    """Each creature in the bracket is a choice. With none, the table says what comes."""
    if not (offers := printed_summons(bracket)):
        what = "its chance, and bringing what comes with /encounter summon"
        return amended(ability, tags=(), on={"use": (Say(what, to="self"),)})
    variants = {name: {"values": offer._asdict()} for name, offer in offers.items()}
    return amended(ability, choices=(*offers,), variants=variants)


def in_edition(power: Power, edition: str) -> Power:
    """The power with the edition's own numbers."""
    return changed(power, ability=as_in_35(power.ability)) if edition == "3.5" else power


def _announced(ability: Ability, spell: KnownSpell) -> tuple[Step, ...]:
    """Steps for a spell that is not automated: roll its save, given a DC, and its printed dice."""
    steps: tuple[Step, ...] = ()
    label = () if ability.id in APART else lasting_label(ability)
    if save := ability.origin.usual.get("save"):
        fails = (Say("what the failed save does"), *label)
        steps += (SavingThrow(save, failure=fails, objects=True, when=("{has_DC}",)),)
    else:
        steps += label
    if dice := re.search(r"\b[1-9][0-9]?d[1-9][0-9]?(?:[+-][0-9]{1,2})?", spell.note):
        steps += (Roll(dice[0], (Say(f"{dice[0]} rolls {{roll}}"),)),)
    return steps


def lasting_label(ability: Ability) -> tuple[Step, ...]:
    """An announced spell shows on the board for its duration, where it can be dispelled."""
    rounds = ANNOUNCED_ROUNDS.get(ability.id)
    return (Apply("", ability.id, rounds=rounds),) if rounds else ()


@kept_on(Sheet, "spells")
def spell_powers(sheet: Sheet) -> tuple[Power, ...]:
    return tuple(map(spell_power, sheet.spells))


@kept_on(Sheet)
def special_powers(sheet: Sheet) -> tuple[Power, ...]:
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
    powers = [_choosing_a_spell(power, sheet) for power in powers]
    return tuple(_as_its_spell(_paid_from_pool(power, powers)) for power in powers)


def _choosing_a_spell(power: Power, sheet: Sheet) -> Power:
    """An ability with the tag `chooses a spell` has the prepared ones as its choices."""
    if "chooses a spell" not in power.ability.tags:
        return power
    prepared = (each for each in sheet.spells if each.level and each.uses and not each.spell_like)
    variants = {spell_power(s).name: {"values": {"spell_level": s.level}} for s in prepared}
    return changed(power, ability=changed(power.ability, choices=(*variants,), variants=variants))


def _paid_from_pool(power: Power, every: list[Power]) -> Power:
    if not (cost := power.ability.cost):
        return power
    pool = next((each for each in every if is_called(each.name, cost.spend)), None)
    key, size = (pool.pool, pool.uses) if pool else (cost.spend, 0)
    ability = without_cost(power.ability)
    return changed(power, ability=ability, pool=key, uses=size, cost=int(cost.amount))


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


def item_power(item: Item) -> Power:
    """With no printed numbers, a magic item has its spell's least caster level and DC."""
    stem = item.name.partition(" (")[0]
    form, _, printed = stem.partition(" of ")
    if entry := named("item", stem):
        power = Power(stem, "item", entry, bool(entry.on))
    else:
        name, metamagic = spell_named(printed)
        known = least_levels(name)
        level, least = known or (1, 1)
        raised = sum(SLOTS_HIGHER.get(each, 0) for each in metamagic)
        level, least = level + raised, max(least, 2 * (level + raised) - 1)
        dc = item.dc or (10 + level + level // 2 if known else None)
        spell = KnownSpell(
            name, item.caster_level or least, dc, metamagic=metamagic, note=item.note
        )
        power = spell_power(spell)
        if form in _SWALLOWED_OR_SPREAD:
            alone = amended(power.ability, area=False, targets="1", helpful=True)
            # A cure harms the undead, and a magic stone whomever it is thrown at.
            may_harm = power.ability.aim.heals or power.ability.activation.most_uses
            power = changed(power, ability=power.ability if may_harm else alone)
        if power.automated and not (known or item.caster_level):
            power = changed(power, assumed=("caster level 1",))
    return changed(
        power, name=item.name, kind="item", pool=item.pool, uses=item.count, has_charges=True
    )


def powers_of(sheet: Sheet) -> list[Power]:
    own = (*map(action_power, sheet.actions), *special_powers(sheet), *spell_powers(sheet))
    return [*own, *map(item_power, sheet.gear)]


def is_usable(power: Power) -> bool:
    """Whether `/use` or `/cast` can activate the power. Other powers are passive."""
    ability = power.ability
    return (
        power.kind != "special"
        or "use" in ability.on
        or bool(ability.activation.strikes or power.uses)
    )
