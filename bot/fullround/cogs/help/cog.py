"""/help."""

from dataclasses import replace
from importlib.resources import files
from typing import Annotated

from fullround.core.autocomplete import always
from fullround.core.cog import Cog
from fullround.core.dispatch import run_command
from fullround.core.names import find
from fullround.core.request import Press, Request, Suggest, text
from fullround.core.session import Later, Session, then
from fullround.presentation.buttons import LOBBY
from fullround.presentation.controls import Control
from fullround.presentation.reply import Card, Choice, Menu, Reply

TOPICS = {
    "start": "A first fight",
    "attacks": "Attacking, and fixing a slip",
    "gm": "Running a fight",
    "characters": "Saved characters and foes",
    "effects": "Conditions, buffs and stances",
    "spells": "Spells, abilities and your own actions",
    "dice": "Dice notation",
    "single_roll": "Single-roll full attacks",
    "wounds": "Criticals, fumbles and wounds",
    "threshold": "Threshold erosion",
    "a20": "A20's rolled defence",
}
_BLANK_CARDS = (
    "If my other replies look blank, go to Discord's Settings, then Chat, and switch on “Show "
    "embeds and preview website links”."
)


class Help(Request):
    """How to play: a first fight, and each house rule"""

    command = "help"
    example = "/help topic:threshold"
    reads_only = True
    works_anywhere = True

    topic: Annotated[str, text("Default: a first fight"), Suggest("topic")] = "start"


class MoreHelp(Control):
    tag = "help"


async def show_help(session: Session, request: Help) -> Reply:
    named = {topic.replace("_", " "): topic for topic in TOPICS}
    topic = find(
        request.topic.replace("_", " ").replace("-", " "), named, "There is no topic called"
    )
    page = files(__package__).joinpath("pages", f"{topic}.md").read_text("utf-8")
    others = tuple(Choice(title, name) for name, title in TOPICS.items() if name != topic)
    first = topic == "start"
    card = Card(
        f"### {TOPICS[topic]}\n{page.strip()}",
        footer=_BLANK_CARDS * first,
        buttons=(LOBBY,) if first and not session.caller.away else (),
        menus=(Menu("More help…", MoreHelp(), others),),
        plain=True,
    )
    return Reply(private=[card])


async def more_help(session: Session, menu: MoreHelp, press: Press) -> Reply | Later:
    reply = await run_command(session, "help", topic=press.value or None)
    return then(reply, lambda done: replace(done, replaces=True))


COG = Cog("Help", {Help: show_help}, {MoreHelp: more_help}, {"topic": always(TOPICS)})
