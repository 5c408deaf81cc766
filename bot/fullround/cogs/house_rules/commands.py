"""/rules show, set and chart."""

from dataclasses import replace
from typing import Annotated, Any, Literal, get_type_hints

from pydantic import create_model

from fullround.cogs.house_rules.cards import ChoosePreset, rules_card, setting, with_new_gm
from fullround.cogs.house_rules.chart_csv import chart_csv, chart_from_csv
from fullround.cogs.sheets.cards import conversion_line
from fullround.core.dispatch import run_command
from fullround.core.replies import answer
from fullround.core.request import Caller, Press, Request, Upload, flag, number
from fullround.core.session import Later, Session
from fullround.presentation.controls import ChooseGame
from fullround.presentation.reply import File, Reply
from fullround.presentation.systems.wounds import chart_card
from fullround.presentation.text import escape, listed
from fullround_rules.engine.encounter.roster import change_rules
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.events import RulesChanged
from fullround_rules.model.settings import Rules
from fullround_rules.records import changed
from fullround_rules.systems import SYSTEMS, rulebook, setting_fields, with_settings
from fullround_rules.systems.presets import Preset, preset_of, with_preset
from fullround_rules.systems.wounds.chart_editing import notes_only
from fullround_rules.systems.wounds.charts import BUILT_IN, chart_in_force
from fullround_rules.systems.wounds.state import WoundSettings

_CHOOSING = ("preset", "threshold", "hit_points")
"""Whoever sets one of these has chosen a game, and is not asked to."""
_SHARED = (
    "New channels in this server will start with these rules, and those that I have been used in "
    "keep their own. `/undo` does not take that back: set `server:true` again to change it."
)


class ShowRules(Request):
    """Show the rules in force in this channel"""

    command = "rules show"
    example = "/rules show"
    reads_only = True


class _SetRules(Request):
    """Switch house rules on or off for this channel"""

    command = "rules set"
    example = "/rules set preset:balanced"

    preset: Annotated[Preset | None, flag("A whole game at once. A new channel plays balanced")] = (
        None
    )


def _options() -> dict[str, Any]:
    """A switch for each system, then every setting that the core and the systems declare."""
    options = {key: Annotated[bool | None, flag(s.description)] for key, s in SYSTEMS.items()}
    for owner, field in setting_fields():
        kind = get_type_hints(owner)[field.name]
        about = number(**field.metadata) if kind is int else flag(**field.metadata)
        options[field.name] = Annotated[kind | None, about]
    options["server"] = Annotated[
        bool | None, flag("Also start new channels here with these rules. Needs Manage Server")
    ]
    return {name: (option, None) for name, option in options.items()}


SetRules = create_model("SetRules", __base__=_SetRules, __doc__=_SetRules.__doc__, **_options())


class ShowChart(Request):
    """Show a wounds chart and get it as CSV, or replace it with your own"""

    command = "rules chart"
    example = "/rules chart name:fumbles"

    name: Annotated[
        Literal["called-shots", "locations", "effects", "fumbles"] | None, flag("Which chart")
    ] = None
    file: Annotated[Upload | None, flag("GM: an edited CSV, to use in this channel")] = None
    reset: Annotated[bool, flag("GM: go back to the built-in chart")] = False


async def show(session: Session, _: ShowRules) -> Reply:
    return Reply(private=[rules_card(session.encounter.rules, presets=session.is_gm)])


async def _apply(session: Session, rules: Rules, settings: list[str], notes: list[str]) -> Reply:
    became_gm = session.claim_gm("set the rules")
    old, scene = session.encounter, session.scene()
    change_rules(scene, rulebook(rules))
    scene.emit(RulesChanged(tuple(settings)))
    present = scene.in_order()
    rescaled = any(scene[c.id].max_hp != c.max_hp for c in old.combatants)
    if rescaled or rules.on("threshold") != old.rules.on("threshold"):
        notes += [conversion_line(changed(c.sheet, name=c.name), scene.book) for c in present]
    reply = answer(session, await session.record(scene), notes)
    return (
        with_new_gm(reply, session.caller.name, session.encounter.round > 0) if became_gm else reply
    )


async def set_rules(session: Session, request: _SetRules) -> Reply:
    chosen = request.model_dump(exclude_none=True)
    for_server = chosen.pop("server", False)
    if not (chosen or for_server):
        raise Refusal("Say which rule to change. /rules show lists them.", request.example)
    if chosen.get("narrator") and not session.services.narrate:
        raise NotAllowed("This bot has no narrator. Its host can add one by setting NARRATOR_URL.")
    settings = [f"{name} {setting(value)}" for name, value in chosen.items()]
    rules = session.encounter.rules
    if for_server or not chosen.keys().isdisjoint(_CHOOSING):
        rules = changed(rules, chosen=True)
    if preset := chosen.pop("preset", None):
        # A preset follows the edition given beside it, and yields to any other setting.
        rules = with_preset(with_settings(rules, **chosen), preset)
    rules = with_settings(rules, **chosen)
    if not for_server:
        return await _apply(session, rules, settings, [])
    _require_server_manager(session.caller)
    reply = await _apply(session, rules, settings or ["kept as they are"], [_SHARED])
    await session.journal.set_server_rules(rules)
    return reply


async def choose_preset(session: Session, button: ChoosePreset, _: Press) -> Reply | Later:
    rules = session.encounter.rules
    if rules.chosen and preset_of(rules) == button.preset:
        raise Refusal("Those are already the rules here.")
    return await run_command(session, "rules set", preset=button.preset)


async def choose_game(session: Session, _: ChooseGame, press: Press) -> Reply | Later:
    return await run_command(session, "rules set", preset=press.value)


def _require_server_manager(caller: Caller) -> None:
    if not caller.guild:
        raise NotAllowed("This chat is in no server, so leave out the server option.")
    if not caller.manages_server:
        raise NotAllowed(
            "Setting the server's rules needs the Manage Server permission. Leave out the server "
            "option to change only this channel."
        )


async def chart(session: Session, request: ShowChart) -> Reply:
    rules = session.encounter.rules
    if request.file:
        new = chart_from_csv(request.file.content, request.name)
    elif request.name is None:
        raise Refusal(f"Say which chart: {listed(list(BUILT_IN), last='or')}.", request.example)
    elif request.reset:
        new = BUILT_IN[request.name]
    else:
        shown = chart_in_force(rules, request.name)
        file = File(f"{shown.name}.csv", chart_csv(shown))
        return Reply(private=[replace(chart_card(shown), files=(file,))])
    others = tuple(chart for chart in rules.of(WoundSettings).charts if chart.name != new.name)
    charts = others if new == BUILT_IN[new.name] else (*others, new)
    notes = [chart_card(new).text]
    if unapplied := notes_only(new):
        notes.insert(
            0, f"Shown on the card, but left to the table: {escape(listed(unapplied, 20))}."
        )
    return await _apply(
        session, rules.with_system_settings(WoundSettings(charts)), [f"the {new.name} chart"], notes
    )
