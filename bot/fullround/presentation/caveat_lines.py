"""What the bot could not decide about a card's rolls, and the numbers that it assumed."""

from collections.abc import Iterator, Sequence

from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import escape, listed, signed
from fullround_rules.model import events as ev

NUMBER_NAMES = {
    "touch": "touch AC",
    "flat_footed": "flat-footed AC",
    "fortitude": "Fortitude",
    "reflex": "Reflex",
    "will": "Will",
    "cmb": "CMB",
    "cmd": "CMD",
}


def caveat_lines(events: Sequence[ev.Event], viewer: Viewer) -> list[str]:
    """One line for each caveat, however many creatures share it."""
    names: dict[str, dict[str, None]] = {}
    for caveat in _caveats(events):
        if viewer.sees(caveat.who):
            names.setdefault(_phrase(caveat, viewer), {})[viewer.name(caveat.who)] = None
    return [f"❔ {listed(list(who), 3)}: {phrase}" for phrase, who in names.items()]


def _caveats(events: Sequence[ev.Event]) -> Iterator[ev.Caveat]:
    for event in events:
        if isinstance(event, ev.Checked):
            yield from event.caveats
        elif isinstance(event, ev.Damaged) and event.save:
            yield from event.save.caveats
        elif isinstance(event, ev.Attacked):
            yield from (caveat for blow in event.blows for caveat in blow.caveats)


def _phrase(caveat: ev.Caveat, viewer: Viewer) -> str:
    known, what = viewer.knows(caveat.who, "stats"), escape(caveat.what)
    match caveat.kind:
        case "assumed":
            return f"{NUMBER_NAMES[caveat.what]} assumed"
        case "sense":
            return f"{what if known else 'a special sense'} not counted"
        case "dr":
            return f"{f'DR {caveat.amount}' if known else 'a defence'} vs. {what} not counted"
        case "bonus":
            return f"{signed(caveat.amount) if known else 'a modifier'} vs. {what} not counted"
