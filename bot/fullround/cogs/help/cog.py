"""/help."""

from importlib.resources import files
from typing import Annotated

from fullround.core.names import find
from fullround.core.request import Request, Suggest, text
from fullround.core.session import Command, Session
from fullround.presentation import controls
from fullround.presentation.buttons import ADD_FOE, JOIN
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
        buttons=(ADD_FOE, JOIN) if first and not session.caller.away else (),
        menus=(Menu("More help…", controls.Help(), others),),
        plain=True,
    )
    return Reply(private=[card])


COMMANDS = (Command(Help, show_help),)
