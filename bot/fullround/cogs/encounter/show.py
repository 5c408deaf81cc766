"""/encounter show, and the board's buttons."""

from typing import Annotated

from fullround.cogs.encounter.gm_screen import gm_screen
from fullround.cogs.sheets.cards import sheet_lines
from fullround.core.dispatch import run_command
from fullround.core.request import Press, Request, Suggest, flag, text
from fullround.core.session import Later, Session
from fullround.presentation.board import board_card, defence_lines, status_line
from fullround.presentation.controls import GmView, Page, ShowBoard
from fullround.presentation.reply import Card, Reply
from fullround.presentation.secrecy import SECRETS
from fullround.presentation.text import one_page
from fullround_rules.errors import Refusal
from fullround_rules.model.events import Who
from fullround_rules.systems import rulebook


class Show(Request):
    """See the fight as it stands. The GM sees every number"""

    command = "encounter show"
    example = "/encounter show"
    reads_only = True

    name: Annotated[str | None, text("One combatant's whole sheet"), Suggest("combatant")] = None
    repost: Annotated[bool, flag("Post the board again, at the foot of the channel")] = False


async def show(session: Session, request: Show) -> Reply:
    viewer = session.viewer
    if request.name:
        combatant = session.combatant(request.name)
        lines = [status_line(combatant, viewer)]
        if all(viewer.knows(Who.of(combatant), secret) for secret in SECRETS):
            lines += defence_lines(combatant, viewer)
            lines += sheet_lines(combatant.sheet, rulebook(session.encounter.rules))
        return Reply(private=[Card(one_page(lines), "gm", portrait=combatant.sheet.portrait)])
    if request.repost and not session.encounter.round:
        raise Refusal("There is no board until a fight starts.", "/encounter start")
    return Reply(private=[_own_view(session)], board="repost" if request.repost else None)


def _own_view(session: Session, page: int | None = None) -> Card:
    if session.is_gm:
        return gm_screen(session, page or 0)
    return board_card(session.viewer, page, private=True)


async def show_board(session: Session, button: ShowBoard, _: Press) -> Reply | Later:
    return await run_command(session, "encounter show")


async def show_gm_view(session: Session, button: GmView, _: Press) -> Reply:
    session.require_gm("see that")
    return Reply(private=[gm_screen(session)])


async def turn_page(session: Session, button: Page, _: Press) -> Reply:
    return Reply(private=[_own_view(session, button.index)], replaces=True)
