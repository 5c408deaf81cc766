"""What a sheet holds that could change a roll, when the bot can't tell whether it does."""

from collections.abc import Collection, Iterator

from fullround_rules.engine.stats.situation import Situation
from fullround_rules.engine.stats.stacking import STACKING, applying
from fullround_rules.model.against import EFFECT_KINDS, MANEUVERS
from fullround_rules.model.creatures.attack import ALIGNMENTS
from fullround_rules.model.creatures.senses import may_pierce_concealment, may_see_more, senses_of
from fullround_rules.model.creatures.sheet import is_kind_of_creature
from fullround_rules.model.events import Caveat
from fullround_rules.model.modifier import Modifier, Stat
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

KNOWN_OF_AN_ATTACK = frozenset(("melee", "ranged", "trap", *MANEUVERS))
"""What an attack or a maneuver is known to be, or not to be."""


def undecided(
    own: Situation, stats: tuple[Stat, ...], ruled_out: Collection[str]
) -> Iterator[Modifier]:
    """The modifiers that were not applied, each against only the kinds that are still open."""
    for source in (source for stat in stats for source in own.features.sources.get(stat, ())):
        found = source.modifier
        if not found.vs or own.applies(source) or not own.all_hold(found.when):
            continue
        kinds = [
            kind
            for kind in found.vs.split(" or ")
            if kind not in ruled_out and not kind.startswith("#")
            if not (own.others and kind not in EFFECT_KINDS and is_kind_of_creature(kind))
        ]
        if kinds:
            yield changed(found, vs=" or ".join(kinds))


def open_bonuses(
    own: Situation, stats: tuple[Stat, ...], ruled_out: Collection[str], margin: int | None
) -> tuple[Caveat, ...]:
    """The undecided bonuses, if together they could turn a result that `own` made by `margin`."""
    found = [each for each in undecided(own, stats, ruled_out) if _would_add(own, stats, each)]
    if margin is not None:
        found = [each for each in found if (each.amount > 0) == (margin < 0)]
        if (margin + sum(each.amount for each in found) < 0) == (margin < 0):
            return ()
    return tuple(Caveat(own.me.id, "bonus", each.vs or "", each.amount) for each in found)


def _would_add(own: Situation, stats: tuple[Stat, ...], bonus: Modifier) -> bool:
    counted = (source.modifier for stat in stats for source in applying(own, stat))
    return bonus.kind in STACKING or not any(
        each.kind == bonus.kind and each.amount >= bonus.amount > 0 for each in counted
    )


def open_reductions(target: Situation) -> tuple[Caveat, ...]:
    found = undecided(target, ("dr",), KNOWN_OF_AN_ATTACK)
    return tuple(Caveat(target.me.id, "dr", each.vs or "", each.amount) for each in found)


def open_senses(attacker: Situation) -> tuple[Caveat, ...]:
    """The senses that might have cancelled a miss chance. Concealment that is only declared has no
    known cause, so it may be darkness or invisibility."""
    senses = senses_of(attacker.me.sheet)
    declared = not attacker.facts.isdisjoint(("using concealment", "using total concealment"))
    found = filter(may_see_more if declared else may_pierce_concealment, senses)
    return tuple(Caveat(attacker.me.id, "sense", sense) for sense in found)


def if_assumed(combatant: Combatant, number: str) -> tuple[Caveat, ...]:
    assumed = number in combatant.sheet.assumed
    return (Caveat(combatant.id, "assumed", number),) if assumed else ()


def if_unaligned(own: Situation, other: Combatant, stats: tuple[Stat, ...]) -> tuple[Caveat, ...]:
    """Marks an alignment that was never given, when one of these stats depends on it."""
    if other.sheet.alignment or not set(ALIGNMENTS).isdisjoint(other.sheet.subtypes):
        return ()
    modifiers = (each.modifier for stat in stats for each in own.features.sources.get(stat, ()))
    said = " ".join(" ".join((each.vs or "", *each.when)) for each in modifiers)
    depends = not set(ALIGNMENTS).isdisjoint(said.split())
    return (Caveat(other.id, "assumed", "neutral alignment"),) if depends else ()
