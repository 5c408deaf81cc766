"""Why a spell or an ability did nothing to a target that is not simply immune."""

import re

from fullround_rules.model.events import Immune

_REASONS = {
    "hit dice": "too many Hit Dice",
    "hit points": "hit points outside its limit",
    "nothing to change": "nothing there that it can change",
    "not fascinated": "it works only on the fascinated",
    "condition": "a present condition rules it out",
    "turned back": "it is turned back on its caster",
    "has more": "it keeps the larger grant of temporary HP from that source",
    "already targeted": "already targeted",
    "already saved": "already saved against it",
    "resisted earlier": "spell resistance held earlier",
    "wrong target": "wrong kind of target",
}
_BY_FORMULA = {
    "{aligned": "the weapon already has an alignment",
    "{target_INTELLIGENCE": "too little Intelligence",
    "{target_SIZE": "too large",
}


def reason_for(event: Immune) -> str:
    for opening, words in _BY_FORMULA.items():
        if event.unmet.startswith(opening):
            return words
    reason = _REASONS[event.why]
    if not (named := re.findall(r"target (?:is|has) (.+?)(?= or |$)", event.unmet)):
        return reason
    kinds = " or ".join(named)
    if event.why == "condition":
        return f"ruled out by “{kinds}”"
    return f"{reason} (must {'not ' * event.unmet.startswith('not ')}be {kinds})"
