"""Where a fight is set: as its start said, or else as its foes' prepared encounter does."""

from fullround.core.session import Session
from fullround.presentation.controls import key_of
from fullround_rules.model.events import Narrated


async def scene_of(session: Session) -> str | None:
    encounter = session.encounter
    if encounter.round:
        opening = await session.journal.history(encounter.fight, last=0)
        events = (event for entry in opening.entries for event in entry.decoded().record.events)
        return next((e.text for e in events if isinstance(e, Narrated) and e.kind == "scene"), None)
    # The words stay with their author's saved encounter, so that /forget has one copy to find.
    keys = {c.prepared_in for c in encounter.combatants} - {None}
    saved, user = session.journal.saved_sheets, session.caller.user
    for name in await saved.names(user, "encounter") if keys else ():
        if key_of(name) in keys and (scene := (await saved.prepared(user, name)).scene):
            return scene
    return None
