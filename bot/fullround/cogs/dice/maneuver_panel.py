"""Maneuvers, demoralize, feint and aid another by taps."""

from dataclasses import replace

from fullround.core.buttons import closing
from fullround.core.dispatch import run_command
from fullround.core.panels import chosen_targets, new_card, own, use_up
from fullround.core.request import Press
from fullround.core.session import Later, Session
from fullround.presentation import panels
from fullround.presentation.controls import STALE, OpenManeuvers, key_of, number_in
from fullround.presentation.panels import Panel, hindrance
from fullround.presentation.reply import MAX_CHOICES, Card, Choice, Menu, Reply
from fullround.presentation.text import bold, escape
from fullround_rules.engine.maneuvers.tactics import AID, AID_AC, DEMORALIZE, FEINT
from fullround_rules.errors import Refusal
from fullround_rules.model.state import Combatant

_LABELS = {
    DEMORALIZE: "Demoralize",
    FEINT: "Feint",
    AID: "Aid another's attack",
    AID_AC: "Aid another's AC",
    **{kind: kind.capitalize() for kind in ("trip", "grapple", "disarm", "bull rush", "sunder")},
}
_KINDS = {key_of(kind): kind for kind in _LABELS}
_AIDS = (AID, AID_AC)


class ManeuverPanel(Panel):
    """`options` holds the id of the foe that an aid is against."""

    tag = "maneuver"


def _standing(session: Session, actor: Combatant, friends: bool) -> list[Combatant]:
    """The last one that it attacked comes first."""
    last = actor.last_attack.targets if actor.last_attack else ()
    others = (c for c in session.visible if c.id != actor.id and not c.down)
    return sorted(
        (c for c in others if (c.foe == actor.foe) == friends), key=lambda c: c.id not in last
    )


def _kind(panel: Panel) -> str:
    if panel.chosen not in _KINDS:
        raise Refusal(STALE)
    return _KINDS[panel.chosen]


def _card(session: Session, panel: Panel, actor: Combatant) -> Card:
    kind, foes = _kind(panel), _standing(session, actor, friends=False)
    kinds = tuple(Choice(_LABELS[each], key, each == kind) for key, each in _KINDS.items())
    title, foe = f"{bold(actor.name)} · {_LABELS[kind]}", None
    if kind in _AIDS and foes:
        foe = next((c for c in foes if str(c.id) == panel.options), foes[0])
        panel, title = replace(panel, options=str(foe.id)), f"{title} against {escape(foe.name)}"
    menus = [Menu("Which maneuver?", panel.on("what"), kinds)]
    if foe and len(foes) > 1:
        named = tuple(Choice(c.name, str(c.id), c is foe) for c in foes[:MAX_CHOICES])
        menus.append(Menu("Against which foe?", panel.on("using"), named))
    targets = _standing(session, actor, friends=True) if kind in _AIDS else foes
    lines = [title, hindrance(actor, session.encounter)]
    if not targets:
        return panels.panel_card(lines, "There is nobody to try it on.", menus, [])
    several = kind == DEMORALIZE and actor.sheet.has_feat("dazzling display")
    prompt = "Help whom?" if kind in _AIDS else "On whom?"
    menus.append(panels.target_menu(panel, prompt, targets, MAX_CHOICES if several else 1))
    buttons = panels.target_buttons(panel, "🎲", targets) + panels.more_targets(panel, targets)
    return panels.panel_card(lines, "Choosing a target rolls it.", menus, buttons)


async def open_panel(session: Session, control: OpenManeuvers, _: Press) -> Reply:
    actor = own(session, control.actor)
    trained = (kind for kind in _LABELS if actor.sheet.has_feat(f"improved {kind}"))
    panel = ManeuverPanel(new_card(session), actor.id, key_of(next(trained, DEMORALIZE)))
    return Reply(private=[_card(session, panel, actor)], replaces=True)


async def on_panel(session: Session, panel: Panel, press: Press) -> Reply | Later:
    actor, value = own(session, panel.actor), panel.value or press.value
    if panel.part == "at":
        await use_up(session, panel)
        kind, target = _kind(panel), ", ".join(c.name for c in chosen_targets(session, value))
        aimed = kind in _AIDS and panel.options
        vs = chosen_targets(session, panel.options)[0].name if aimed else None
        return closing(
            await run_command(session, "check", kind=kind, by=actor.name, target=target, vs=vs)
        )
    if panel.part == "what":
        panel = replace(panel, chosen=value[:6], page=0)
    elif panel.part == "using":
        panel = replace(panel, options=str(number_in(value)))
    elif panel.part == "page":
        panel = replace(panel, page=number_in(value))
    return Reply(private=[_card(session, panel, actor)], replaces=True)
