"""The conditions that stop a creature from attacking, acting or making a full attack."""

from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.stacking import applying
from fullround_rules.model.modifier import Flag
from fullround_rules.model.state import Combatant, Encounter


def _causes(c: Combatant, encounter: Encounter, flag: Flag) -> list[str]:
    sources = applying(situation_of(c, encounter.rules.edition), flag)
    return list(dict.fromkeys(source.held.effect.name for source in sources))


def against_attacking(c: Combatant, encounter: Encounter) -> list[str]:
    return [c.state] if c.down else _causes(c, encounter, "no attacks")


def against_acting(c: Combatant, encounter: Encounter) -> list[str]:
    """The conditions that stop the combatant from both attacking and casting."""
    causes = against_attacking(c, encounter)
    return causes if c.down or _causes(c, encounter, "no spells") else []


def slowed_by_damage(c: Combatant) -> str | None:
    """`disabled` or `staggered`, if damage limits the combatant to one action."""
    if c.state == "disabled":
        return "disabled"
    return "staggered" if c.hp > 0 and c.hp + c.temporary_hp == c.nonlethal else None


def against_full_attack(c: Combatant, encounter: Encounter) -> list[str]:
    causes = _causes(c, encounter, "no full attack")
    if (cause := slowed_by_damage(c)) and not _causes(c, encounter, "not staggered"):
        causes.append(cause)
    causes += ["surprise round"] * (encounter.surprise and encounter.round == 1)
    return list(dict.fromkeys(causes))


def can_only_move(c: Combatant, encounter: Encounter) -> bool:
    """Whether nausea is all that stops the combatant, which leaves it a move action."""
    return against_acting(c, encounter) == ["nauseated"]
