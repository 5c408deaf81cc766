"""The working copy of an encounter while one command runs."""

from collections.abc import Callable

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import total
from fullround_rules.dice.source import Dice
from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.errors import NotAllowed
from fullround_rules.model.events import Event, Left, Look, Standing, Status, Vitals, Waived, Who
from fullround_rules.model.state import Combatant, Death, Encounter
from fullround_rules.model.timing import Position, TurnTime
from fullround_rules.records import changed


class Scene:
    """Actions change this; `finish` gives the new encounter and its events.

    The encounter that it was opened on is never touched, so a refusal loses nothing.
    """

    def __init__(
        self,
        encounter: Encounter,
        book: Rulebook,
        dice: Dice,
        by_gm: bool,
        settle: Callable[["Scene"], None],
    ) -> None:
        self.book = book
        self.dice = dice
        self.by_gm = by_gm
        self.combatants = {c.id: c for c in encounter.combatants}
        self.fight = encounter.fight
        self.round = encounter.round
        self.now: Position | None = encounter.now
        self.also = encounter.also
        self.surprise = encounter.surprise
        self.next_id = encounter.next_id
        self.cleared_away = encounter.cleared_away
        self.events: list[Event] = []
        self.departed: list[Combatant] = []
        """Those who have left since the scene was last settled."""
        self._settle = settle
        self._before: dict[int, Combatant] = {}

    def __getitem__(self, combatant_id: int) -> Combatant:
        return self.combatants[combatant_id]

    def put(self, combatant: Combatant) -> Combatant:
        self.combatants[combatant.id] = combatant
        return combatant

    def remove(self, combatant_id: int) -> None:
        self.departed.append(self.combatants.pop(combatant_id))
        self.emit(Left(Who.of(self.departed[-1])))

    def watch(self, combatant_id: int) -> None:
        """Report this combatant's status at the end. Call it before changing its vitals."""
        self._before.setdefault(combatant_id, self.combatants[combatant_id])

    def who(self, combatant_id: int) -> Who:
        return Who.of(self.combatants[combatant_id])

    def is_up(self, combatant: Combatant) -> bool:
        position, now = combatant.position, self.now
        if position is None or now is None:
            return False
        return position.order == now.order or position in self.also

    def guard_broke(self, before: Combatant) -> bool:
        """Whether the guard that was up in `before` is now broken."""
        return bool(before.threshold) and not self.combatants[before.id].threshold

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def limit(self, reason: str, example: str | None = None) -> None:
        """Enforce a rule: refuse a player, but only warn the GM."""
        if not self.by_gm:
            raise NotAllowed(reason, example)
        self.emit(Waived(reason))

    def roll(self, formula: str, role: str, shown: list[int] | None = None) -> int:
        """Roll dice notation, adding each die to `shown`."""

        def die(sides: int) -> int:
            value = self.dice.roll(sides, role)
            if shown is not None:
                shown.append(value)
            return value

        return total(parse(formula), die)

    def in_order(self) -> list[Combatant]:
        """Initiative order, or outside a fight, fixed counts first and then order of arrival."""
        present = [c for c in self.combatants.values() if c.id > 0]
        return sorted(present, key=_order)

    def standings(self) -> tuple[Standing, ...]:
        return tuple(Standing(Who.of(c), Vitals.of(c), Look.of(c)) for c in self.in_order())

    def settle(self) -> None:
        """End the effects and grapples that the present state no longer allows."""
        self._settle(self)

    def report(self) -> None:
        """Emit the status of everyone watched so far."""
        for combatant_id, before in self._before.items():
            if combatant_id > 0 and (after := self.combatants.get(combatant_id)):
                self.emit(Status(Who.of(after), Vitals.of(before), Vitals.of(after)))
                if after.life == "dead" != before.life and after.died is before.died:
                    self.record_death(combatant_id)
        self._before.clear()

    def record_death(self, combatant_id: int, is_final: bool = False) -> None:
        time = TurnTime(self.round, self.now) if self.now else None
        self.put(changed(self[combatant_id], died=Death(self.fight, time, is_final)))

    def dismiss_summons(self) -> None:
        """Remove the summoned creatures that are down or whose duration has ended."""
        for summoned in [c for c in self.combatants.values() if c.summoner is not None]:
            ties = {effect.id for effect in summoned.effects}
            # An eidolon stays while it is dying.
            stays = summoned.life != "dead" and "eidolon" in ties
            if not stays and (summoned.down or "summoned" not in ties):
                self.report()
                self.remove(summoned.id)

    def finish(self) -> tuple[Encounter, tuple[Event, ...]]:
        self.settle()
        self.dismiss_summons()
        self.settle()
        self.report()
        encounter = Encounter(
            rules=self.book.rules,
            combatants=tuple(self.in_order()),
            fight=self.fight,
            round=self.round,
            now=self.now,
            surprise=self.surprise,
            next_id=self.next_id,
            also=self.also,
            cleared_away=self.cleared_away if self.round else (),
        )
        return encounter, tuple(self.events)


def _order(c: Combatant) -> tuple[bool, tuple[int, float], int]:
    if c.position:
        return False, c.position.order, c.id
    return c.at is None, (-(c.at or 0), 0), c.id
