"""Which weapon a buff goes on."""

from dataclasses import replace

from fullround_rules.engine.stats.situation import Situation
from fullround_rules.engine.stats.stacking import applying
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.abilities.innate import held_riders, weapon_qualities
from fullround_rules.model.creatures.attack import ALIGNMENTS, AttackProfile
from fullround_rules.model.creatures.weapons import is_unarmed, strikes_with, takes_buff
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

_SECOND = "second "


def buffed_weapon(owner: Combatant, kind: str, typed: str) -> AttackProfile | None:
    """The weapon that was named, or else the one in hand, or else the sheet's first that fits."""
    fitting = [a for routine in owner.sheet.routines for a in routine if takes_buff(a, kind)]
    if typed.startswith(_SECOND):
        first = buffed_weapon(owner, kind, typed.removeprefix(_SECOND))
        name = first.name if first else ""
        counts = (sum(a.count for a in each if a.name == name) for each in owner.sheet.routines)
        if not first or max(counts) < 2:
            raise Refusal(f"{owner.name} has no {typed}.")
        return changed(first, name=_SECOND + name)
    if typed:
        if not (named := [attack for attack in fitting if typed.lower() in attack.name.lower()]):
            raise Refusal(f"{owner.name} has no {kind} weapon called “{typed}”.")
        return min(named, key=lambda attack: len(attack.name))
    return min(fitting, key=lambda attack: attack.name != owner.wielding, default=None)


def for_like_weapon(
    own: Situation, attack: AttackProfile, earlier: int, options: tuple[Held, ...]
) -> Situation:
    """The situation for a weapon that follows others of its name, and has none of their buffs."""
    me = own.me
    buffs = [e for e in me.effects if e.weapon and e.ability.lasting.on_weapon and not e.printed]
    if not (earlier and buffs) or attack.ranged or is_unarmed(attack):
        return own
    its = [e for e in buffs if e.weapon == _SECOND + attack.name and earlier == 1]
    kept = [effect for effect in me.effects if effect not in buffs]
    after = changed(me, effects=(*kept, *(changed(e, weapon=attack.name) for e in its)))
    return replace(own, me=after, features=after.features.plus(options))


def enhancement_of(bearer: Combatant, weapon: AttackProfile) -> int:
    """Its own, or a spell's such as magic weapon, to which an arcane pool or a divine bond adds."""
    spells = (
        each.modifier.amount
        for each in bearer.features.sources.get("damage", ())
        if each.modifier.kind == "enhancement"
        and each.held.effect.spell
        and strikes_with(weapon, each.held.effect.weapon)
    )
    return max([weapon.enhancement, *spells])


def is_aligned(bearer: Combatant, weapon: AttackProfile, edition: str) -> bool:
    """Whether the weapon itself has an alignment, and not merely whatever its wielder holds."""
    qualities = weapon_qualities(weapon.name) + held_riders(weapon.riders)
    own = Situation(bearer, edition, bearer.features.plus(qualities), weapon=weapon)
    gained = (
        each.modifier.of
        for each in applying(own, "counts as")
        if each.held.effect.weapon or each.held in qualities
    )
    return not set(ALIGNMENTS).isdisjoint((*weapon.traits, *gained))
