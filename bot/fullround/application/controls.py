"""Buttons, menus and forms. Each comes down to a command, and passes that command's checks."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import assert_never

from fullround.application.taps import old_picker
from fullround.cogs.attacks import panel_buttons as attacking
from fullround.cogs.encounter import adjust_form as adjusting
from fullround.cogs.encounter import join_buttons as joining
from fullround.cogs.house_rules.cards import PRESET_NAMES
from fullround.cogs.log.commands import explanation
from fullround.cogs.registry import COMMANDS
from fullround.cogs.sheets.character_choice import chosen_request
from fullround.cogs.sheets.sheet_request import Pasting
from fullround.cogs.spells import panel_buttons as using
from fullround.cogs.stories.describe_blow import describe_blow
from fullround.core.buttons import once, present, require_turn, run
from fullround.core.dispatch import dispatch
from fullround.core.request import Request, Upload
from fullround.core.session import Command, Later, Session, then
from fullround.presentation import controls
from fullround.presentation.board import board_card
from fullround.presentation.cards import rider_checks
from fullround.presentation.control_ids import STALE, decode, encode, number
from fullround.presentation.reply import Card, Reply
from fullround.storage.models import Entry
from fullround_rules.errors import Refusal
from fullround_rules.systems.presets import preset_of


class Press(Request):
    command = "press"
    example = "/help"
    works_anywhere = True

    control: str
    value: str | None = None
    file: Upload | None = None
    answers: dict[str, str] | None = None

    @cached_property
    def pressed(self) -> controls.Control:
        return decode(self.control)

    @cached_property
    def pasted(self) -> Pasting:
        """The command that opened a form, with what was put in it."""
        form = self.pressed
        assert isinstance(form, controls.Paste)
        command = COMMANDS.get(form.command)
        if command is None or not issubclass(command.request, Pasting):
            raise Refusal(STALE)
        return command.request.of(
            {**dict(form.options), "statblock": self.value, "file": self.file}
        )

    @property
    def chosen(self) -> int:
        """From a menu of numbered choices."""
        return number(self.value or "0")

    @property
    def has_files_to_read(self) -> bool:
        return isinstance(self.pressed, controls.Paste)

    async def read_files(self, so_far: Callable[[int], None]) -> None:
        if not self.pasted.has_files_to_read:
            raise Refusal("The form was empty. Paste a stat block, or attach a file.")
        await self.pasted.read_files(so_far)

    async def drop_files(self) -> None:
        await self.pasted.drop_files()


async def _entry(session: Session, entry_number: int) -> Entry:
    entry = await session.journal.entry(entry_number)
    if entry is None:
        raise Refusal(STALE)
    return entry


async def _why(session: Session, control: controls.Why) -> Reply:
    return explanation(session, await _entry(session, control.entry))


async def _undo(session: Session, control: controls.Undo) -> Reply | Later:
    entry = await _entry(session, control.entry)
    if entry.status != "live":
        raise Refusal(f"That has already been {entry.status}.")
    if entry.number != session.channel.top_entry:
        raise Refusal("Other things have happened since. Undo takes them back in order.", "/undo")
    return await run(session, "undo")


async def _next(session: Session, control: controls.NextTurn) -> Reply | Later:
    await require_turn(session, control)
    return await run(session, "next")


async def _gm_view(session: Session) -> Reply:
    session.require_gm("see that")
    return Reply(private=[board_card(session.viewer, private=True)])


async def _page(session: Session, control: controls.Page) -> Reply:
    return Reply(private=[board_card(session.viewer, control.index, private=True)], replaces=True)


async def _secret(session: Session, control: controls.SecretRoll) -> Reply:
    session.require_gm("see that roll")
    record = (await _entry(session, control.entry)).record
    if record.secret_for != "gm":
        raise Refusal(STALE)
    return Reply(private=[Card(f"{record.note}\n{record.secret}", "gm")])


async def _preset(session: Session, control: controls.Preset) -> Reply | Later:
    preset = next((key for key, name in PRESET_NAMES.items() if name == control.name), None)
    if preset is None:
        raise Refusal(STALE)
    rules = session.encounter.rules
    if rules.chosen and preset_of(rules) == preset:
        raise Refusal("Those are already the rules here.")
    return await run(session, "rules set", preset=preset)


async def _help(session: Session, topic: str | None) -> Reply | Later:
    reply = await run(session, "help", topic=topic)
    return then(reply, lambda done: replace(done, replaces=True))


async def _rider(session: Session, control: controls.Rider) -> Reply | Later:
    entry = await _entry(session, control.entry)
    if entry.status != "live":
        raise Refusal(f"That attack has been {entry.status}.")
    checks = rider_checks(entry.record.events)
    if control.index >= len(checks):
        raise Refusal(STALE)
    kind, roller, other = checks[control.index]
    await once(session, encode(control))
    target = None if kind == "fortitude" else present(session, other.id).name
    return await run(
        session, "check", kind=kind, by=present(session, roller.id).name, target=target
    )


async def _press(session: Session, press: Press) -> Reply | Later:
    control = press.pressed
    match control:
        case controls.Why():
            return await _why(session, control)
        case controls.Undo():
            return await _undo(session, control)
        case controls.NextTurn():
            return await _next(session, control)
        case controls.GmView():
            return await _gm_view(session)
        case controls.Page():
            return await _page(session, control)
        case controls.SecretRoll():
            return await _secret(session, control)
        case controls.Preset():
            return await _preset(session, control)
        case controls.Help():
            return await _help(session, press.value)
        case controls.Paste():
            return await dispatch(session, COMMANDS[control.command], press.pasted)
        case controls.PickCharacter():
            request = chosen_request(session.caller, control, press.chosen)
            return await dispatch(session, COMMANDS[request.command], request)
        case controls.Rider():
            return await _rider(session, control)
        case controls.DescribeBlow():
            return await describe_blow(session, await _entry(session, control.entry), press.value)
        case controls.OpenPicker():
            return attacking.open_panel(session)
        case controls.PickTarget() | controls.PickWay() | controls.PickAttacker():
            return await old_picker.pick(session, control, press.chosen)
        case controls.Again(turn):
            await require_turn(session, turn)
            return await attacking.again(session)
        case controls.OpenPowers():
            return using.open_panel(session)
        case controls.OnPanel(part, panel, value):
            act = attacking.act if panel.kind == "attack" else using.act
            return await act(session, part, panel, value or press.value or "")
        case controls.ShowBoard():
            return await run(session, "encounter show")
        case controls.SetUp(step):
            return await joining.set_up(session, step, press.value, press.answers)
        case controls.StartFight(after):
            return await joining.start(session, after)
        case controls.ChooseToAdjust():
            return adjusting.open_form(session, press.chosen)
        case controls.Adjust(combatant):
            return await adjusting.adjust(session, combatant, press.answers or {})
    assert_never(control)


PRESS = Command(Press, _press)
