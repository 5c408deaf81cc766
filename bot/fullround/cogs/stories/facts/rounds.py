"""A fight's recorded commands, cut into rounds. These still hold every secret."""

from collections.abc import Iterable, Sequence

from fullround_rules.model import events as ev
from fullround_rules.model.events import Event, Standing
from fullround_rules.records import record

Command = tuple[Event, ...]


def in_sight(standings: Iterable[Standing]) -> tuple[Standing, ...]:
    return tuple(standing for standing in standings if not standing.who.unseen)


@record
class RecordedRound:
    number: int
    commands: tuple[Command, ...]
    opening: tuple[Standing, ...]
    closing: tuple[Standing, ...]
    scene: str = ""
    surprise: bool = False
    last: bool = False

    @property
    def events(self) -> list[Event]:
        return [event for command in self.commands for event in command]


def rounds_in(commands: Iterable[Sequence[Event]]) -> list[RecordedRound]:
    """The whole rounds among these commands: a part of one at either end is left out."""
    rounds: list[RecordedRound] = []
    opening: tuple[Standing, ...] | None = None
    held: list[list[Event]] = []
    scene, surprise, number = "", False, 1
    for command in commands:
        held.append([])
        for event in command:
            if isinstance(event, ev.FightBegan):
                rounds, opening, held = [], event.standings, [[]]
                scene, surprise, number = "", event.surprise, 1
            elif isinstance(event, ev.Narrated) and event.kind == "scene":
                scene = event.text
            elif isinstance(event, ev.RoundEnded | ev.FightEnded):
                last, closing = isinstance(event, ev.FightEnded), event.standings
                if opening is not None and event.round == number:
                    whole = tuple(tuple(events) for events in held if events)
                    rounds.append(
                        RecordedRound(number, whole, opening, closing, scene, surprise, last)
                    )
                opening = None if last else closing
                held, surprise, number = [[]], False, event.round + 1
            else:
                held[-1].append(event)
    return rounds
