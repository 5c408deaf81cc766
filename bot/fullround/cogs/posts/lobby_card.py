"""The card between fights: the game, who is in, and the rest that they may need."""

from collections.abc import Sequence

from fullround.cogs.house_rules.cards import game_menu, game_summary
from fullround.core.session import Session
from fullround.presentation import controls
from fullround.presentation.board import counted_names
from fullround.presentation.buttons import ADD_FOES, JOIN, PREPARED, start_button
from fullround.presentation.card_layout import tell
from fullround.presentation.reply import Button, Card
from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import bold, counted, escape, listed, one_page
from fullround.storage.models import Entry
from fullround_rules.model import events as ev
from fullround_rules.model.state import Encounter
from fullround_rules.model.timing import NIGHT
from fullround_rules.systems.threshold import minutes_to_recover


async def lobby_card(session: Session, news: Sequence[str]) -> Card:
    """`news` tells the last change, where the list of names does not."""
    encounter = session.encounter
    seen = [c for c in encounter.combatants if not c.unseen]
    party, foes = ([c for c in seen if c.foe == foe] for foe in (False, True))
    gms = [bold(name) for gm in session.gms if (name := await session.journal.name_of(gm))]
    lines = ["### Setting up a fight", game_summary(encounter.rules), ""]
    lines += [f"🎩 GM: {listed(gms)}"] if gms else []
    lines.append(f"🧭 Party: {counted_names(party) or 'nobody yet. Players, tap Join'}")
    whoever = "" if session.gms else " Whoever adds the first is the GM"
    lines.append(f"👹 Foes: {counted_names(foes) or 'none yet.' + whoever}")
    tired = [escape(c.name) for c in party if minutes_to_recover(c, encounter.rules)]
    lines += [f"🛡️ Guard still worn: {listed(tired, 6)}"] if tired else []
    lines += ["", *news] if news else []
    buttons = (
        JOIN,
        ADD_FOES,
        PREPARED,
        start_button(encounter),
        *rest_buttons(encounter)[: bool(tired)],
    )
    return Card(one_page(lines), "turn", "", buttons, (game_menu(encounter.rules),))


def rest_buttons(encounter: Encounter) -> list[Button]:
    """Long enough for every guard, if any is worn, and a night."""
    party = [c for c in encounter.combatants if not (c.foe or c.unseen) and c.life != "dead"]
    rested = controls.TakeRest.so_far(encounter)
    short = max((minutes_to_recover(c, encounter.rules) for c in party), default=0)
    lengths = {short: counted(short, "minute")} if 0 < short < NIGHT else {}
    if any(c.rested < NIGHT for c in party):
        lengths[NIGHT] = "8 hours"
    return [Button(f"Rest {words}", controls.TakeRest(n, rested)) for n, words in lengths.items()]


def lobby_news(entries: Sequence[Entry], viewer: Viewer) -> list[str]:
    """The last change that players can see, unless the lists of names already show it."""
    for record in (entry.record for entry in reversed(entries)):
        if record.note:
            return [record.note]
        if tell(record.events, viewer):
            return tell(
                [e for e in record.events if not isinstance(e, ev.Joined | ev.Left)], viewer
            )
    return []
