"""A spell or ability: its dice once, and each of several targets once."""

from collections.abc import Sequence

from fullround.presentation.damage_phrases import healing_dice_line, shared_dice_line
from fullround.presentation.event_lines import vitals_phrase
from fullround.presentation.secrecy import Viewer
from fullround_rules.model import events as ev


class AreaLines:
    def __init__(self, used: ev.Used | None, shown: Sequence[ev.Event], viewer: Viewer) -> None:
        self._viewer = viewer
        rolls_to_hit = any(isinstance(event, ev.Attacked) for event in shown)
        aimed = used.targets if used and viewer.sees(used.who) and not rolls_to_hit else ()
        ids = {who.id for who in aimed if viewer.sees(who)}
        results = [e for e in shown if isinstance(e, ev.Damaged | ev.Healed) and e.target.id in ids]
        self._last = {event.target.id: event for event in results} if len(ids) > 1 else {}
        self._statuses = {
            e.who.id: e for e in shown if isinstance(e, ev.Status) and e.who.id in self._last
        }
        self.names_every_target = bool(ids) and ids == self._last.keys()
        # A foe's dice would give away its caster level.
        known = used is not None and viewer.knows(used.who, "stats")
        self._sharing: dict[object, list[ev.Damaged]] = {}
        self._healings: dict[object, ev.Healed] = {}
        if used and rolls_to_hit and all(e.spell for e in shown if isinstance(e, ev.Attacked)):
            # One touch shows its dice, where a volley's would bury its card.
            touched = {who.id for who in used.targets if viewer.sees(used.who)}
            harms = (e for e in shown if isinstance(e, ev.Damaged | ev.Healed))
            results = [event for event in harms if event.target.id in touched]
            results = results if len(results) == 1 else []
        for event in results if known else ():
            if isinstance(event, ev.Healed) and event.cause == "healing" and event.dice:
                self._healings.setdefault((event.formula, event.dice), event)
            if isinstance(event, ev.Damaged) and any(roll.dice for roll in event.harm.rolls):
                dice = tuple((roll.formula, roll.dice, roll.rolled) for roll in event.harm.rolls)
                self._sharing.setdefault(dice, []).append(event)

    def has_told(self, event: ev.Event) -> bool:
        return isinstance(event, ev.Status) and event.who.id in self._statuses

    def around(self, event: ev.Damaged | ev.Healed, line: str) -> list[str]:
        """The event's line, after any dice that are new, and before how its target now stands."""
        dice = (each for each in self._sharing.values() if each[0] is event)
        status = self._statuses.get(event.target.id)
        if status and self._last[event.target.id] is event:
            line += f"\n↳ {vitals_phrase(status.who, status.after, self._viewer, with_name=False)}"
        healing = (healing_dice_line(each) for each in self._healings.values() if each is event)
        return [*(shared_dice_line(each, self._viewer) for each in dice), *healing, line]
