"""The checks that every command passes, whether it was typed or tapped."""

from fullround.core.request import Request
from fullround.core.session import Later, Session
from fullround.presentation.reply import Reply
from fullround_rules.errors import Refusal
from fullround_rules.systems import settings_of


def require_switch(session: Session, switch: str, what: str) -> None:
    if not settings_of(session.encounter.rules)[switch]:
        raise Refusal(
            f"{what} needs the {switch} rules, which are off in this channel.",
            f"/rules set {switch}:on",
        )


async def dispatch(session: Session, request: Request) -> Reply | Later:
    session.command = request.command
    if not request.works_anywhere:
        session.require_table(f"/{request.command}")
    if request.gm_only:
        session.require_gm("do that" if session.caller.tapped else f"use /{request.command}")
    if request.needs:
        require_switch(session, request.needs, f"/{request.command}")
    return await session.services.commands[request.command].handler(session, request)


async def run_command(session: Session, command: str, /, **options: object) -> Reply | Later:
    """For a button, which comes down to a command and passes that command's checks."""
    return await dispatch(session, session.services.commands[command].request.of(options))
