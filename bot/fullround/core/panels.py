"""Standing up, total defence, delaying and escaping a grapple, from either panel."""

from collections.abc import Callable

from fullround.core.buttons import closing, own, run, use_up
from fullround.core.session import Later, Session
from fullround.presentation.control_ids import STALE
from fullround.presentation.controls import Panel
from fullround.presentation.reply import Card, Reply
from fullround_rules.combat.escaping import ESCAPE, is_holding
from fullround_rules.combat.hindrances import against_acting
from fullround_rules.combat.state import Combatant
from fullround_rules.errors import NotAllowed, Refusal


async def basic_action(
    session: Session, panel: Panel, action: str, reopen: Callable[[Combatant], Card]
) -> Reply | Later:
    """`reopen` gives the panel again, after what leaves time for more."""
    actor = own(session, panel.actor)
    await use_up(session, panel)
    letting_go = action == "escape" and is_holding(actor, session.encounter.combatants)
    name, quick = actor.name, action == "stand" or letting_go
    unable = against_acting(actor, session.encounter)
    if unable and action in ("stand", "defend") and not session.is_gm:
        raise NotAllowed(f"{name} can't act: {', '.join(unable)}.")
    if action == "stand":
        reply = await run(session, "effect remove", target=name, name="prone")
    elif action == "defend":
        reply = await run(session, "effect add", target=name, name="total defence", by=name)
    elif action == "escape":
        reply = await run(session, "check", kind=ESCAPE, by=name)
    # One command both delays and steps back in, so an old button must not do the other.
    elif action == ("resume" if actor.delaying else "delay"):
        reply = await run(session, "encounter delay", name=name)
    else:
        raise Refusal(STALE)
    return closing(reply, reopen(own(session, actor.id)) if quick else None)
