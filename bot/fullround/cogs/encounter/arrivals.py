"""What the GM and the table are told when foes arrive, however they were brought."""

from fullround.cogs.encounter.gm_screen import gm_screen
from fullround.cogs.house_rules.cards import game_line, with_new_gm
from fullround.core.replies import answer
from fullround.core.session import Session
from fullround.presentation.card_layout import tell
from fullround.presentation.foe_notes import challenge_line
from fullround.presentation.reply import Reply
from fullround_rules.engine.scene import Scene
from fullround_rules.model.events import Edited


async def announce(session: Session, scene: Scene, lines: list[str], became_gm: bool) -> Reply:
    """Records the scene. `lines` are for the GM."""
    first, rules = session.encounter.next_id == 1 or became_gm, scene.book.rules
    renamed = tell([event for event in scene.events if isinstance(event, Edited)], session.viewer)
    entry = await session.record(scene)
    lines = [*lines, *renamed, *filter(None, [challenge_line(session.encounter)])]
    if first:
        rest = "the rest" if rules.chosen else "the other games"
        lines.append(f"{game_line(rules)} `/rules show` has {rest}.")
    reply, fighting = answer(session, entry, lines), session.encounter.round > 0
    if fighting and session.caller.tapped:
        reply.private.insert(0, gm_screen(session))
    return with_new_gm(reply, session.caller.name, fighting) if became_gm else reply
