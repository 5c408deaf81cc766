"""Autocomplete for the names of combatants, which every cog's options use."""

from fullround.core.autocomplete import Typing
from fullround.core.session import Session


async def combatants(session: Session, _: Typing) -> list[str]:
    return [c.name for c in session.visible]


async def actors(session: Session, _: Typing) -> list[str]:
    return [c.name for c in session.visible if session.owns(c)]


async def targets(session: Session, _: Typing) -> list[str]:
    """The other side first and the fallen last, which is the order an attacker wants."""
    acting = session.encounter.acting
    foes_turn = bool(acting) and acting[0].foe and session.is_gm
    present = sorted(session.visible, key=lambda c: (c.life == "dead", c.foe == foes_turn, c.down))
    sides = ["party", "foes"] if len(present) > 2 else []
    return [*(c.name for c in present), *(c.known_group for c in present if c.known_group), *sides]
