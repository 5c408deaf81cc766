"""What the bot could not decide about a card's rolls, and the numbers that it assumed."""

from collections.abc import Sequence

from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import escape, listed, signed
from fullround_rules.engine.stats.reminders import reminders
from fullround_rules.model import events as ev

CAVEAT_MARK = "❔"
NUMBER_NAMES = {
    "touch": "touch AC",
    "flat_footed": "flat-footed AC",
    "fortitude": "Fortitude",
    "reflex": "Reflex",
    "will": "Will",
    "cmb": "CMB",
    "cmd": "CMD",
}
_UNPLAYED = {
    "unplayed": "{} not played",
    "partly": "{} only partly played",
    "waiting": "{} waits for `/use`",
    "assumed": "{} played with details that its block does not print",
}


def caveat_lines(events: Sequence[ev.Event], viewer: Viewer) -> list[str]:
    """One line for each caveat, however many creatures share it."""
    names: dict[str, dict[str, None]] = {}
    for event in events:
        seen = {who.id: who for who in (event.subject, *event.others) if who and viewer.sees(who)}
        for caveat in _caveats(event):
            if who := seen.get(caveat.whose):
                phrase = _phrase(caveat, viewer.knows(who, "stats"))
                names.setdefault(phrase, {})[viewer.name(who)] = None
    for who, ability, secret in reminders(events, viewer.encounter):
        if viewer.sees(who):
            name = ability.name if viewer.knows(who, "stats") or not secret else "a special defence"
            phrase = _UNPLAYED[ability.state].format(escape(name))
            if ability.assumed and viewer.knows(who, "stats"):
                phrase = escape(f"{name} assumes {ability.assumed}")
            names.setdefault(phrase, {})[viewer.name(who)] = None
    return [f"{CAVEAT_MARK} {listed(list(who), 3)}: {phrase}" for phrase, who in names.items()]


def open_bonuses(events: Sequence[ev.Event]) -> list[ev.Caveat]:
    """Those that their owners can count by a fix."""
    return [c for event in events for c in _caveats(event) if c.kind in ("bonus", "dr")]


def _caveats(event: ev.Event) -> Sequence[ev.Caveat]:
    if isinstance(event, ev.Attacked):
        return [caveat for blow in event.blows for caveat in blow.caveats]
    check = event.save if isinstance(event, ev.Damaged) else event
    return check.caveats if isinstance(check, ev.Checked) else ()


def _phrase(caveat: ev.Caveat, known: bool) -> str:
    what = escape(caveat.what)
    match caveat.kind:
        case "assumed":
            return f"{NUMBER_NAMES.get(caveat.what, what)} assumed"
        case "fails":
            return f"{what}, so the save fails"
        case "no precision":
            return f"{what}, so no precision damage"
        case "penalty":
            return f"the printed bonus keeps its {what} penalty, which `mod:` can give back"
        case "shared roll":
            bonus = what if known else "a bonus"
            return f"{bonus} is not on the roll, which takes the lower weapon's attack bonus"
        case "sense":
            return f"{what if known else 'a special sense'} not counted"
        case "dr":
            return f"{f'DR {caveat.amount}' if known else 'a defence'} vs. {what} not counted"
        case "bonus":
            return f"{signed(caveat.amount) if known else 'a modifier'} vs. {what} not counted"
