"""Anyone who sees a public reply can read the options behind it, so some replies must be private.

What a GM types is secret unless it is known not to be. A new command or option needs no thought.
"""

from fullround.core.request import Request, Source, suggested_from
from fullround.core.session import Session
from fullround_rules.errors import Refusal

_CREATURES: tuple[Source, ...] = ("combatant", "targets", "actor")
_TOLD = ("dice", "amount", "rounds", "duration", "minutes", "hours", "round", "say", "scene")
"""Options that the card or its Why? gives to everyone anyway."""


def has_secret_options(session: Session, request: Request) -> bool:
    """Call this before the command runs, which may remove or reveal the foes that it names."""
    hidden = session.encounter.rules.hide_numbers
    if not session.is_gm or not any(c.unseen or (c.foe and hidden) for c in session.visible):
        return False
    fields = type(request).model_fields
    for option in request.model_fields_set.difference(_TOLD):
        value = getattr(request, option)
        source = suggested_from(fields[option])
        if source in _CREATURES:
            secret = _unmasks(session, value)
        elif source:
            # A name from the game is on the card. A number beside it may not be.
            secret = any(map(str.isdigit, value))
        else:
            secret = not isinstance(value, bool)
        if secret:
            return True
    return False


def _unmasks(session: Session, names: str) -> bool:
    """Whether the names include an unseen foe, or a group that players know by another name."""
    masked = {c.id for c in session.visible if c.unseen or c.group != c.known_group}
    try:
        return bool(masked) and any(c.id in masked for c in session.combatants(names))
    except Refusal:
        return not session.means_nobody(names)
