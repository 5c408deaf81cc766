"""A fight's commands, cut into rounds, and who could be seen in each."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from fullround.cogs.stories.narration.names import mob_of, unnumbered
from fullround.cogs.stories.narration.table_words import scene_words, words_in
from fullround_rules.model import events as ev
from fullround_rules.model.events import Event, Look, Standing, Who
from fullround_rules.records import changed, record

HIDDEN = Who(0, "", foe=True, unseen=True)
"""Takes the place of everyone unseen, so that the wording never holds a secret name."""

Command = tuple[Event, ...]


def in_sight(standings: Iterable[Standing]) -> tuple[Standing, ...]:
    return tuple(standing for standing in standings if not standing.who.unseen)


@record
class Round:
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

    @cached_property
    def words(self) -> dict[str, str]:
        """The table's own, by the keys that passages quote."""
        return scene_words(self.scene) | words_in(self.commands)

    @cached_property
    def looks(self) -> dict[int, Look]:
        summoned = (e for e in self.events if isinstance(e, ev.EffectBegan) and e.incidental)
        passing = {e.who.id: Look(summoned=True) for e in summoned if e.name == "summoned"}
        return passing | {s.who.id: s.look for s in in_sight((*self.opening, *self.closing))}

    @cached_property
    def _at_the_close(self) -> dict[int, Who]:
        return {standing.who.id: standing.who for standing in self.closing}

    def seen(self, who: Who) -> Who:
        """As the table knew them when the round closed. A bare AC is nobody in the story."""
        latest = self._at_the_close.get(who.id, who)
        if who.id <= 0 or who.unseen or latest.unseen:
            return HIDDEN
        # A summoned creature has a player, but is nobody's character.
        summoned = self.looks.get(who.id, Look()).summoned
        return self._in_its_mob(changed(latest, player=False) if summoned else latest)

    @cached_property
    def _mobs(self) -> set[tuple[str, bool]]:
        people = (standing.who for standing in in_sight((*self.opening, *self.closing)))
        return {(unnumbered(who).name, who.foe) for who in people if mob_of(who)}

    def _in_its_mob(self, who: Who) -> Who:
        """`Ogre` is one of the ogres once `Ogre 2` is in sight."""
        first = not who.player and (who.name, who.foe) in self._mobs
        return changed(who, name=f"{who.name} 1") if first else who

    def foes(self, standings: Iterable[Standing]) -> list[Standing]:
        """Those in sight, by the names that the story has for them."""
        return [changed(s, who=self._in_its_mob(s.who)) for s in in_sight(standings) if s.who.foe]


def rounds_in(commands: Iterable[Sequence[Event]]) -> list[Round]:
    """The whole rounds among these commands: a part of one at either end is left out."""
    rounds: list[Round] = []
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
                    rounds.append(Round(number, whole, opening, closing, scene, surprise, last))
                opening = None if last else closing
                held, surprise, number = [[]], False, event.round + 1
            else:
                held[-1].append(event)
    return rounds
