"""Temporary hit points, which add up only between different sources.

A hidden effect records each source's share. What no share covers was given by hand.
"""

from collections.abc import Collection

from fullround_rules.model.abilities.effect import Effect, condition
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

_SHARE = "temporary hp source"


def _shares(c: Combatant) -> list[Effect]:
    """Oldest first. A share that was stored with no size is the whole."""
    shares = (effect for effect in c.effects if effect.id == _SHARE)
    return [changed(e, size=c.temporary_hp) if e.size is None else e for e in shares]


def _with_shares(c: Combatant, shares: list[Effect], amount: int) -> Combatant:
    others = (effect for effect in c.effects if effect.id != _SHARE)
    return changed(c, temporary_hp=amount, effects=(*others, *shares))


def _sum(shares: list[Effect]) -> int:
    return sum(share.size or 0 for share in shares)


def timers(c: Combatant) -> set[str | None]:
    """The names of the effects whose end takes temporary hit points with it."""
    return {share.choice for share in _shares(c)}


def granted(c: Combatant, amount: int, giver: str, ends_with: str | None) -> Combatant | None:
    """The combatant with a new grant. None if it has more from the same source."""
    shares = _shares(c)
    own = [s for s in shares if s.choice == ends_with and s.granted_by in (None, giver)]
    held = _sum(own) if ends_with else c.temporary_hp - _sum(shares)
    if amount < held:
        return None
    shares = [share for share in shares if share not in own]
    if ends_with and amount:
        shares.append(changed(condition(_SHARE), choice=ends_with, size=amount, granted_by=giver))
    return _with_shares(c, shares, c.temporary_hp - held + amount)


def with_temporary_hp(c: Combatant, amount: int) -> Combatant:
    """Set the total by hand, so that no effect's end takes any of it."""
    return _with_shares(c, [], amount)


def after_losing(c: Combatant, lost: int) -> Combatant:
    """A loss comes from the oldest share first."""
    amount, kept = c.temporary_hp - lost, []
    for share in _shares(c):
        size = share.size or 0
        if size > lost:
            kept.append(changed(share, size=size - lost))
        lost = max(0, lost - size)
    return _with_shares(c, kept, amount)


def without_shares_of(c: Combatant, ended: Collection[str]) -> Combatant:
    shares = _shares(c)
    if not (lost := [share for share in shares if share.choice in ended]):
        return c
    kept = [share for share in shares if share not in lost]
    return _with_shares(c, kept, max(0, c.temporary_hp - _sum(lost)))
