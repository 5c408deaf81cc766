"""Recording a command so that /amend can make it again."""

from fullround.core.request import Request
from fullround.core.session import Session
from fullround.storage.models import Entry, Redo
from fullround_rules.combat.events import Narrated
from fullround_rules.combat.scene import Scene
from fullround_rules.records import changed


async def record_for_amending(
    session: Session, scene: Scene, request: Request, actor: int
) -> Entry:
    options = request.model_dump(exclude_defaults=True, exclude={"dice"})
    # Kept only as an event, so that there is one copy for /forget to find.
    if line := options.pop("say", None):
        scene.emit(Narrated("say", line, session.caller.user, scene.who(actor)))
    if acting := session.encounter.find(actor):
        options["by"] = acting.name
    caller, depth = session.caller, session.channel.depth
    redo = Redo(options, depth, caller.user, caller.name, session.is_gm, request.command)
    encounter, record = session.finish(scene)
    return await session.push(encounter, changed(record, redo=redo))
