"""Changing a combatant's sheet, and its owner's saved copy with it."""

from collections.abc import Callable

from fullround.core.replies import answer
from fullround.core.session import Session
from fullround.presentation.reply import Reply
from fullround.storage.models import SheetCollection
from fullround_rules.engine.scene import Scene
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Edited, Who
from fullround_rules.model.state import Combatant


async def record_edit(
    session: Session,
    scene: Scene,
    owner: Combatant,
    field: str,
    news: str,
    on_saved: Callable[[Sheet], Sheet] | None,
) -> Reply:
    """`owner` has the change already, and `on_saved` makes it to the saved sheet."""
    user = session.caller.user
    scene.put(owner)
    scene.emit(Edited(Who.of(owner), field))
    # A GM who sets up a player's sheet does not write to that player's saved sheets.
    if on_saved and owner.owner in (None, user):
        collection: SheetCollection = "bestiary" if owner.owner is None else "character"
        saved = session.journal.saved_sheets
        if (sheet := await saved.find(user, collection, owner.sheet.name)) and (
            edited := on_saved(sheet)
        ) != sheet:
            await saved.save(user, collection, [edited])
            news += " Your saved sheet has the change too."
    return answer(session, await session.record(scene), [news])
