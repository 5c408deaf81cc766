"""Which spell someone means."""

import re

from fullround.core.names import find_name, folded, matching, near
from fullround_rules.data.core_spells import CORE_SPELLS
from fullround_rules.engine.abilities.costs import uses_left
from fullround_rules.engine.abilities.powers import (
    METAMAGIC,
    Power,
    powers_of,
    spell_power,
)
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import CATALOGUE, named
from fullround_rules.model.creatures.printed_abilities import KnownSpell
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

_LABEL_NOTES = re.compile(r" \((?:(?:ready in [0-9]+ rd|[0-9]+ left|announced)(?:, )?)+\)$")
"""What a menu adds to a name."""
SPELL_NAMES = tuple(dict.fromkeys([*CATALOGUE["spell"], *CORE_SPELLS]))


def with_a_use_left(user: Combatant, powers: list[Power], name: str) -> Power:
    alike = [power for power in powers if power.name == name]
    return next((power for power in alike if uses_left(user, power) != 0), alike[0])


def unlabelled(user: Combatant, typed: str) -> str:
    """A client can send a suggestion's label, “fireball (2 left)”, in place of its value."""
    is_a_name = any(power.name == typed for power in powers_of(user.sheet))
    return typed if is_a_name else _LABEL_NOTES.sub("", typed)


def spell_named(user: Combatant, typed: str) -> Power:
    """A whole name comes first, then the sheet's own spells, then any other."""
    typed = unlabelled(user, typed)
    words = folded(typed).split()
    metamagic = tuple(METAMAGIC[word] for word in words[:-1] if word in METAMAGIC)
    bare = (
        " ".join(word for word in words if word not in METAMAGIC) if metamagic else " ".join(words)
    )
    bare = entry.id if (entry := named("spell", bare)) else bare
    own = [power for power in powers_of(user.sheet) if power.kind == "spell"]
    names = list(dict.fromkeys(power.name for power in own))
    whole = " ".join((*metamagic, bare))
    if whole in names:
        return with_a_use_left(user, own, whole)
    # Prepared only as `empowered fireball`, it is still what `fireball` means.
    prepared = [power.name for power in own if power.ability.id == bare and not metamagic]
    if bare not in names and prepared:
        return with_a_use_left(user, own, prepared[0])
    if bare in names or (bare not in SPELL_NAMES and matching(bare, names)):
        power = with_a_use_left(user, own, find_name(bare, names, ""))
    elif matching(bare, SPELL_NAMES):
        power = spell_power(KnownSpell(find_name(bare, SPELL_NAMES, "")))
    else:
        hint = near(bare, [*names, *SPELL_NAMES], 70)
        raise Refusal(
            f"I don't know the spell “{typed}”.{hint} Save one of your own with /action save.",
            "/cast spell:fireball target:Orc 1, Orc 2 dc:15",
        )
    return changed(power, metamagic=tuple(dict.fromkeys(power.metamagic + metamagic)))
