"""Everything that a player asks before an attack: its odds, and how they would change."""

from collections.abc import Callable

from fullround_rules.analysis.curve import ACS, Curve, anyone, curve_of
from fullround_rules.analysis.odds import Odds, odds_of, sampled_odds
from fullround_rules.dice.source import Die
from fullround_rules.engine.attack.options import AttackOptions, Option, size_of
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.model.state import Encounter
from fullround_rules.records import changed, record
from fullround_rules.systems import plain, rulebook


@record
class Trade:
    """The curve for the same attack with Power Attack or Deadly Aim toggled."""

    feat: Option
    on: bool
    curve: Curve


@record
class Curves:
    here: Curve
    plain: Curve | None
    """None when the channel's rules are plain."""
    trade: Trade | None
    guard_broken: bool
    """`here` and `trade` are against innate AC."""


@record
class Figures:
    odds: Odds
    traded: Odds | None


def figures(encounter: Encounter, order: AttackOrder, die: Die, trade: bool = True) -> Figures:
    other = switched(encounter, order) if trade else None
    odds = odds_of(encounter, order, die)
    if other is None:
        return Figures(odds, None)
    if odds.samples:
        return Figures(odds, sampled_odds(other.encounter, other.order, die, odds.samples))
    return Figures(odds, odds_of(other.encounter, other.order, die))


def curves(
    encounter: Encounter, order: AttackOrder, new_die: Callable[[], Die], blind: bool
) -> Curves:
    """The damage curves. `blind` ignores the targets' numbers. Sampled curves get a new die."""
    rules, like, acs = encounter.rules, anyone(encounter.rules.on("threshold")), ACS
    if not blind:
        like = next(c for c in encounter.combatants if c.id == order.targets[0])
        ac = rulebook(rules).armour_class(like.sheet).normal
        if ac not in acs:
            lowest = ac // 5 * 5 - 15
            acs = range(lowest, lowest + len(ACS))
    here = curve_of(encounter, order, like, new_die(), acs)
    iteratives, trade = None, None
    if rules != plain(rules):
        unruled = changed(encounter, rules=plain(rules))
        iteratives = curve_of(unruled, changed(order, aim=None), like, new_die(), acs)
    if other := switched(encounter, order):
        trade = Trade(
            other.feat, other.on, curve_of(other.encounter, other.order, like, new_die(), acs)
        )
    return Curves(here, iteratives, trade, like.max_threshold is not None)


@record
class Switched:
    feat: Option
    on: bool
    """Whether the toggled attack uses the feat."""
    encounter: Encounter
    order: AttackOrder


def switched(encounter: Encounter, order: AttackOrder) -> Switched | None:
    """The attack with Power Attack or Deadly Aim toggled. None if useless or BAB is unknown."""
    attacker, edition = encounter.find(order.attacker), encounter.rules.edition
    assert attacker is not None
    weapons = [a for a in order.routine if a.bonuses and a.damage and a.deals != "ability"]
    if not weapons:
        return None
    name = "deadly aim" if weapons[0].ranged else "power attack"
    if feat := AttackOptions(attacker, order.using, edition, order.full).chosen.get(name):
        without = changed(attacker, effects=tuple(e for e in attacker.effects if e.name != name))
        combatants = tuple(without if c is attacker else c for c in encounter.combatants)
        using = tuple(option for option in order.using if option.name != name)
        return Switched(
            feat, False, changed(encounter, combatants=combatants), changed(order, using=using)
        )
    if not attacker.sheet.bab:
        return None
    # In 3.5 the attacker chooses the size, so try the one that Pathfinder would fix.
    size = size_of(attacker, Option(name), "pf1")
    feat = Option(name, None if edition == "pf1" else size)
    return Switched(feat, True, encounter, changed(order, using=(*order.using, feat)))
