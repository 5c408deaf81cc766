"""What the attack and spell panels share: who acts, on whom, and the basic actions."""

from collections.abc import Callable

from fullround.core.buttons import closing, once, present
from fullround.core.dispatch import run_command
from fullround.core.session import Later, Session
from fullround.presentation.controls import STALE, key_of, number_in
from fullround.presentation.panels import Panel
from fullround.presentation.reply import Card, Reply
from fullround_rules.engine.maneuvers.escape_grapple import ESCAPE
from fullround_rules.engine.maneuvers.grapple import HURT, PIN
from fullround_rules.engine.maneuvers.holds import grapplers_of, held_by, may_let_go
from fullround_rules.engine.stats.action_limits import against_acting, can_only_move
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.state import Combatant

_GRAPPLE_CHECKS = {"hold": "grapple", "pin": PIN, "hurt": HURT}


async def use_up(session: Session, panel: Panel) -> None:
    await once(session, f"panel:{panel.card}")


def new_card(session: Session) -> str:
    return key_of(session.caller.interaction, 10)


def chosen_targets(session: Session, ids: str) -> list[Combatant]:
    return [present(session, number_in(each)) for each in ids.split(",")]


def own(session: Session, combatant_id: int) -> Combatant:
    return session.require_owner(present(session, combatant_id), "act for them")


def actors(session: Session) -> list[Combatant]:
    """The combatants that the caller can act as, the likeliest first."""
    waiting = {c.id for c in session.yet_to_attack}
    acting = {c.id for c in session.encounter.acting}
    mine = [c for c in session.visible if session.owns(c)]
    user = session.caller.user

    def order(c: Combatant) -> tuple[bool, ...]:
        off_turn = c.id not in acting
        return off_turn, c.down, c.id not in waiting, c.owner not in (None, user), bool(c.summoner)

    return sorted([c for c in mine if c.life != "dead"] or mine, key=order)


def first_actor(session: Session) -> Combatant:
    session.require_table("That")
    return next(iter(actors(session)), None) or session.actor(None)


async def basic_action(
    session: Session, panel: Panel, action: str, reopen: Callable[[Combatant], Card]
) -> Reply | Later:
    """`reopen` gives the panel again, after what leaves time for more."""
    actor = own(session, panel.actor)
    await use_up(session, panel)
    everyone, edition = session.encounter.combatants, session.encounter.rules.edition
    letting_go = action == "escape" and may_let_go(actor, everyone, edition)
    grappled = held_by(actor, everyone) or grapplers_of(actor, everyone)
    name, quick = actor.name, action == "stand" or letting_go
    unable = against_acting(actor, session.encounter)
    barred = ("defend",) if can_only_move(actor, session.encounter) else ("stand", "defend")
    if unable and action in barred and not session.is_gm:
        raise NotAllowed(f"{name} can't act: {', '.join(unable)}.")
    if action == "stand":
        reply = await run_command(session, "effect remove", target=name, name="prone")
    elif action == "defend":
        reply = await run_command(session, "effect add", target=name, name="total defence", by=name)
    elif action == "escape":
        reply = await run_command(session, "check", kind=ESCAPE, by=name)
    elif action in _GRAPPLE_CHECKS and grappled:
        # With one creature to choose from, the check finds it, even if it is unseen.
        target = grappled[0].name if len(grapplers_of(actor, everyone)) > 1 else None
        reply = await run_command(
            session, "check", kind=_GRAPPLE_CHECKS[action], by=name, target=target
        )
    # One command both delays and steps back in, so an old button must not do the other.
    elif action == ("resume" if actor.delaying else "delay"):
        reply = await run_command(session, "encounter delay", name=name)
    else:
        raise Refusal(STALE)
    return closing(reply, reopen(own(session, actor.id)) if quick else None)
