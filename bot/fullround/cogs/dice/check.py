"""/check, and the button that rolls for an attack's rider."""

from collections.abc import Iterable
from typing import Annotated

from fullround.cogs.dice.roll import Secret, in_secret
from fullround.core.autocomplete import Typing
from fullround.core.buttons import entry_of_card, once, present
from fullround.core.dispatch import run_command
from fullround.core.names import find_name, matching, near
from fullround.core.replies import answer
from fullround.core.request import EnteredDice, Mod, Press, Request, Suggest, number, text
from fullround.core.session import Later, Session
from fullround.presentation.card_layout import tell
from fullround.presentation.controls import STALE, Rider
from fullround.presentation.reply import Reply
from fullround.presentation.results import rider_checks
from fullround.presentation.text import one_page
from fullround_rules.engine.checks.saves import save_against_sanctuary, saving_throw
from fullround_rules.engine.checks.skills import check_names, skill_check
from fullround_rules.engine.health.healing import first_aid
from fullround_rules.engine.maneuvers import tactics
from fullround_rules.engine.maneuvers.attempt import combat_maneuver
from fullround_rules.engine.maneuvers.escape_grapple import ESCAPE, escape_grapple
from fullround_rules.engine.maneuvers.grapple import GRAPPLES, HURT, PIN, grapple
from fullround_rules.engine.maneuvers.tactics import TACTICS
from fullround_rules.engine.maneuvers.tie_up import TIE, tie_up
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import named
from fullround_rules.model.against import EFFECT_KINDS, MANEUVERS, kinds_of_spell
from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.events import Checked, Event
from fullround_rules.model.modifier import SCORES
from fullround_rules.model.state import Combatant
from fullround_rules.model.syntax.against import read_kinds
from fullround_rules.readers.statblock.spells.names import core_name

_SPELLINGS = {"demoralise": tactics.DEMORALIZE, "aid": tactics.AID}


class Check(Request):
    """Roll a saving throw, a skill, an ability or a combat maneuver"""

    command = "check"
    example = "/check kind:reflex dc:15"

    kind: Annotated[
        str,
        text("reflex, perception, strength, trip, grapple, demoralize, feint, aid another…"),
        Suggest("check"),
    ]
    dc: Annotated[int | None, number("The number to reach")] = None
    target: Annotated[
        str | None,
        text("Who a maneuver is against, who is aided or gets first aid, or who has sanctuary"),
        Suggest("combatant"),
    ] = None
    by: Annotated[
        str | None,
        text("Who rolls; for a save or a skill, several with commas", 2_000),
        Suggest("actor"),
    ] = None
    vs: Annotated[
        str | None,
        text("What a save is against: fear, poison, a spell's name. For an aid, the foe", 200),
        Suggest("against"),
    ] = None
    mod: Mod = 0
    secret: Secret = None
    dice: EnteredDice = None


def _kind(typed: str, rollers: list[Combatant]) -> str:
    typed = typed.lower().removesuffix(" save").removesuffix(" check")
    typed = _SPELLINGS.get(typed, typed)
    if typed in (ESCAPE, PIN, HURT, TIE):
        return typed
    first, others = (
        (*SAVES, *MANEUVERS, *TACTICS),
        check_names(*(roller.sheet for roller in rollers)),
    )
    if typed in (score[:3] for score in SCORES):
        return next(score for score in SCORES if score.startswith(typed))
    if typed not in others and matching(typed, first):
        return find_name(typed, first, "")
    if field := next(
        (s for s in ("knowledge", "craft", "perform", "profession") if typed.startswith(f"{s} ")),
        None,
    ):
        typed = f"{field} ({typed.removeprefix(field).strip(' ()')})"
        return next(iter(matching(typed[:-1], others)), typed)
    if not matching(typed, others):
        typed = next((name for name in others if f"({typed}" in name), typed)
    if matching(typed, others):
        return find_name(typed, others, "")
    if hint := near(typed, [*first, *others], 80):
        raise Refusal(f"There is no save, skill or maneuver called “{typed}”.{hint}", Check.example)
    raise Refusal(
        f"“{typed}” is no save, skill or maneuver. Roll it yourself.", f"/roll dice:1d20+5 {typed}"
    )


def _against(typed: str) -> set[str]:
    """The kinds that were typed. A spell's name stands for its school and descriptors."""
    kinds = set(read_kinds(typed))
    if spell := core_name(typed.lower()) if kinds.isdisjoint(EFFECT_KINDS) else None:
        known = named("spell", spell)
        return {*kinds_of_spell(spell), *(known.tags if known else ())}
    return kinds


def _roll_tactic(session: Session, scene: Scene, kind: str, request: Check) -> None:
    if request.secret:
        raise Refusal(f"{kind.capitalize()} changes the table, so it can't be rolled in secret.")
    by, targets = (
        session.actor(request.by),
        session.combatants(request.target) if request.target else [],
    )
    if not targets or (len(targets) > 1 and kind != tactics.DEMORALIZE):
        raise Refusal(f"{kind.capitalize()} needs one target.", f"/check kind:{kind} target:Ogre")
    if kind == tactics.DEMORALIZE:
        tactics.demoralize(scene, by, targets, request.dc, request.mod)
    elif kind == tactics.FEINT:
        tactics.feint(scene, by, targets[0], request.dc, request.mod)
    else:
        foe = session.combatant(request.vs) if request.vs else None
        tactics.aid_another(scene, by, kind, targets[0], foe, request.mod)


def roll_check(session: Session, scene: Scene, request: Check) -> None:
    rollers = session.combatants(request.by) if request.by else [session.actor(None)]
    kind = _kind(request.kind, rollers)
    if kind in TACTICS:
        _roll_tactic(session, scene, kind, request)
        return
    target = session.combatant(request.target) if request.target else None
    save = next((save for save in SAVES if save == kind), None)
    dc, mod = request.dc, request.mod
    if request.secret and kind in (*MANEUVERS, *GRAPPLES, ESCAPE, TIE):
        raise Refusal("A maneuver changes the table, so it can't be rolled in secret.")
    if request.vs and not save:
        raise Refusal(
            "Only a save takes vs. Give any other bonus as mod.", "/check kind:will vs:fear"
        )
    if kind == ESCAPE:
        escape_grapple(scene, session.actor(request.by), target, dc, mod)
    elif kind == TIE:
        tie_up(scene, session.actor(request.by), target, mod)
    elif kind in GRAPPLES:
        grapple(scene, session.actor(request.by), kind, target, dc, mod)
    elif kind == "heal" and target and not request.secret:
        first_aid(scene, session.actor(request.by), target.id, dc, mod)
    elif kind in MANEUVERS:
        combat_maneuver(scene, session.actor(request.by), kind, target, dc, mod)
    elif target is None:
        for roller in rollers:
            session.require_owner(roller, "roll their saves" if save else "roll for them")
            check = (
                saving_throw(scene, roller, save, dc, mod, _against(request.vs or ""))
                if save
                else skill_check(scene, roller, kind, dc, mod)
            )
            scene.emit(check)
    elif save == "will" and target.has("sanctuary") and not request.secret:
        save_against_sanctuary(scene, session.actor(request.by), target, dc, mod)
    else:
        session.require_owner(target, "roll their saves")
        raise Refusal(
            "A save or a skill is rolled by the one who makes it, so name them with by.",
            f"/check kind:{kind} by:{target.name} dc:15",
        )


def check_data(events: Iterable[Event]) -> dict[str, object]:
    return {"totals": [event.total for event in events if isinstance(event, Checked)]}


async def check(session: Session, request: Check) -> Reply:
    scene = session.scene(request.dice)
    roll_check(session, scene, request)
    data = check_data(scene.events)
    if request.secret:
        reply = await in_secret(
            session, request.secret, one_page(tell(scene.events, session.viewer))
        )
    else:
        roller = None if request.by else session.actor(None).id
        reply = answer(session, await session.record_for_amending(scene, request, roller))
    reply.data = data
    return reply


async def roll_rider(session: Session, button: Rider, _: Press) -> Reply | Later:
    entry = await entry_of_card(session, button.entry)
    if entry.status != "live":
        raise Refusal(f"That attack has been {entry.status}.")
    checks = rider_checks(entry.record.events)
    if button.index >= len(checks):
        raise Refusal(STALE)
    kind, roller, other = checks[button.index]
    await once(session, f"rider:{button.entry}:{button.index}")
    target = None if kind == "fortitude" else present(session, other.id).name
    by = present(session, roller.id).name
    return await run_command(session, "check", kind=kind, by=by, target=target)


async def suggest_checks(session: Session, _: Typing) -> list[str]:
    own = check_names(*(c.sheet for c in session.visible if session.owns(c)))
    return [*SAVES, *MANEUVERS[:3], *TACTICS, ESCAPE, PIN, HURT, TIE, *own, *MANEUVERS]
