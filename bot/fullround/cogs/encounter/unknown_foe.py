"""What is offered for a foe that is not on file: a paste, or numbers improvised from a CR."""

from collections.abc import Mapping

from fullround.cogs.encounter.foes_form import AddFoes
from fullround.cogs.sheets.paste_form import carried_options, carrying
from fullround.core.buttons import closing
from fullround.core.dispatch import run_command
from fullround.core.request import Press
from fullround.core.session import Later, Session
from fullround.presentation.controls import MAX_ID, Control, PreparedTap, encode, key_of
from fullround.presentation.reply import MAX_CHOICES, Button, Card, Choice, Menu, Reply
from fullround.presentation.text import escape
from fullround_rules.engine.foes.improvised import RATINGS, improvised
from fullround_rules.records import record


@record
class Improvise(Control):
    """The menu's value has the CR and the name, which would not fit here."""

    tag = "cr"
    options: str = ""


def offers(reason: str, name: str, options: Mapping[str, object], prepared: list[str]) -> Reply:
    """`prepared` are the GM's encounters that the name could mean."""
    lines = (
        escape(f"No foe is called “{name}”, but an encounter is." if prepared else reason),
        "Paste its stat block, give `ac`, `hp` and `hd`, or improvise it with `cr`.",
        "To load a whole bestiary, attach stat blocks, a spreadsheet or a zip of your notes to "
        "`/bestiary import`.",
    )
    sheets = (improvised(name, cr) for cr in RATINGS[:MAX_CHOICES])
    choices = tuple(
        Choice(f"CR {each.cr}", f"{each.cr} {name}", about=f"AC {each.ac}, {each.hp} HP")
        for each in sheets
    )
    form = AddFoes(carrying({"group": False, **options, "name": name}))
    form = form if len(encode(form).encode()) <= MAX_ID else AddFoes(carrying(options))
    loads = tuple(Choice(each, key_of(each)) for each in prepared[:MAX_CHOICES])
    menus = [Menu("Load the encounter…", PreparedTap("load"), loads)] * bool(loads)
    menus.append(Menu("Improvise it from a CR…", Improvise(carrying(options)), choices))
    card = Card(
        "\n".join(lines),
        "warning",
        buttons=(Button("Paste or correct it", form, primary=True),),
        menus=tuple(menus),
        plain=True,
    )
    return Reply(private=[card], ok=False)


async def on_improvise(session: Session, control: Improvise, press: Press) -> Reply | Later:
    cr, _, name = (press.value or "").partition(" ")
    options = carried_options(control.options) | {"name": name, "cr": cr}
    return closing(await run_command(session, "encounter add", **options))
