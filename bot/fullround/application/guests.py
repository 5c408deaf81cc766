"""Away from a table, an attack on a bare AC is made by the caller's saved character."""

from fullround.core.names import find_name
from fullround.core.request import Request
from fullround.core.session import Session
from fullround.presentation.text import listed
from fullround_rules.errors import Refusal


async def bring_character(session: Session, request: Request) -> None:
    by, weapon = getattr(request, "by", None), getattr(request, "weapon", None)
    typed_whole = weapon and "(" in weapon
    if not session.caller.away or (typed_whole and not by):
        return
    saved, user = session.journal.saved_sheets, session.caller.user
    names = await saved.names(user, "character")
    if len(names) > 1 and not by:
        raise Refusal(f"Say who attacks: {listed(names, 10, 'or')}.", f"by:{names[0]}")
    if names or by:
        name = find_name(by or names[0], names, "You have no saved character called")
        (session.guest,) = await saved.load(user, "character", name)
