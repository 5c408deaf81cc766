"""The facts of a fight: who did what, and what came of it for whom."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import field
from functools import cached_property
from typing import Literal

from fullround.recap_records import MemoryKind
from fullround_rules.model.state import ON_THEIR_FEET, Severity, State
from fullround_rules.records import record

DeedKind = Literal[
    "attack", "power", "lost_spell", "maneuver", "defend", "wait",
    "summon", "arrive", "appear", "leave", "upkeep", "mishap",
]  # fmt: skip
"""`upkeep` happens between turns, and a `mishap` is harm or help that is nobody's doing."""
Result = Literal[
    "hurt", "bled", "strained", "pressed", "healed", "regrew", "afflicted", "aided", "freed",
    "shrugged", "immune", "resisted", "dodged", "decoyed", "foiled", "concealed", "missed", "none",
]  # fmt: skip
"""From most to least telling. `pressed` reached only the guard, and `shrugged` landed harmlessly.
`dodged` is a Reflex save. A mirror image took `decoyed`, and another ability stopped `foiled`."""
Family = Literal["blade", "axe", "point", "club", "fist", "arrow", "shot", "jaws", "claw", "any"]

FUTILE: tuple[Result, ...] = (
    *("shrugged", "immune", "resisted", "dodged"),
    *("decoyed", "foiled", "concealed", "missed"),
)
DISABLING = (
    *("petrified", "swallowed", "asleep", "senseless", "paralysed", "stunned", "dominated"),
    *("banished", "baleful polymorph", "feeblemind", "hideous laughter", "panicked", "cowering"),
    *("frightened", "blinded", "confused", "nauseated", "charmed", "pinned", "helpless", "dazed"),
)
"""The conditions that take someone out of the fight, worst first."""
SLIGHT = 3
"""The most damage that is only a scratch."""
_NUMBERED = re.compile(r"(.*\D) #?\d+")


@record
class Person:
    """The same person under any later name."""

    id: int
    name: str = field(compare=False)
    foe: bool = field(default=False, compare=False)
    player: bool = field(default=False, compare=False)
    pronouns: str | None = field(default=None, compare=False)
    creature_type: str = field(default="humanoid", compare=False)
    subtypes: tuple[str, ...] = field(default=(), compare=False)
    epithet: str | None = field(default=None, compare=False)

    @cached_property
    def kind(self) -> str:
        """`Goblin` for `Goblin 3`."""
        numbered = None if self.player else _NUMBERED.fullmatch(self.name)
        return numbered[1] if numbered else self.name


UNSEEN = Person(0, "", foe=True)
"""Takes the place of everyone unseen."""


@record
class Health:
    """The board's coarse steps, from 4 (whole) to 0, so that no hidden number reaches a story."""

    body: int = 4
    guard: int | None = None
    state: State = "standing"

    @property
    def up(self) -> bool:
        return self.state in ON_THEIR_FEET


@record
class Weapon:
    family: Family = "any"
    noun: str = ""
    """What strikes: `longsword`, `arrow`, `jaws`. Empty if it has no name fit for a story."""
    natural: bool = False

    @property
    def is_missile(self) -> bool:
        return self.family in ("arrow", "shot")


@record
class Wound:
    part: str
    severity: Severity


@record
class Outcome:
    """All that one deed did to one creature."""

    target: Person
    result: Result = "none"
    before: Health = Health()
    after: Health = Health()
    weapon: Weapon = Weapon()
    hits: int = 0
    dealt: int = 0
    """By the heaviest blow, as its card shows."""
    critical: int = 0
    """The multiplier of the best critical hit."""
    glanced: bool = False
    """Every blow that told was a glancing blow, as its card shows."""
    broke_guard: bool = False
    sneak: bool = False
    nonlethal: bool = False
    saved: bool = False
    wound: Wound | None = None
    conditions: tuple[str, ...] = ()
    """What now hinders them, worst first."""

    @property
    def asleep(self) -> bool:
        """Put out unharmed, which is no fall."""
        return not {"asleep", "senseless"}.isdisjoint(self.conditions)

    @property
    def fell(self) -> bool:
        return self.before.up and not self.after.up and not self.asleep

    @property
    def died(self) -> bool:
        return self.after.state == "dead" != self.before.state

    @property
    def downed(self) -> bool:
        """They fell, or died where they lay."""
        return self.fell or self.died

    @property
    def rose(self) -> bool:
        return self.after.up and not self.before.up

    @property
    def stabilised(self) -> bool:
        return self.before.state == "dying" and self.after.state in ("stable", "unconscious")

    @property
    def slight(self) -> bool:
        """So little damage that no great word fits, whatever the roll."""
        return self.result == "hurt" and self.dealt <= SLIGHT and self.after.up

    @property
    def heavy(self) -> bool:
        steps = self.before.body - self.after.body
        return self.result == "hurt" and steps >= 2 and not (self.slight or self.glanced)

    @property
    def spent(self) -> bool:
        """It left them near collapse, as they were not before."""
        return self.after.up and self.after.body <= 1 < self.before.body

    @property
    def grave(self) -> bool:
        return self.wound is not None and self.wound.severity in ("serious", "severed")

    @property
    def disabled(self) -> bool:
        return any(condition in DISABLING for condition in self.conditions)


@record
class Deed:
    at: int
    """Its place among all the fight's deeds."""
    round: int
    kind: DeedKind
    actor: Person | None = None
    outcomes: tuple[Outcome, ...] = ()
    power: str = ""
    """The spell, ability or maneuver, by its name in the rules."""
    spell: bool = False
    descriptors: tuple[str, ...] = ()
    """The energy that it dealt, then the power's tags: `fire`, `fear`."""
    shape: str = ""
    """The creature that the actor turned into."""
    charged: bool = False
    fumble: str = ""
    said: str = ""
    described: str = ""
    """Keys into the round's `words`: a line spoken with it, and an account of its killing blow."""

    @property
    def targets(self) -> tuple[Person, ...]:
        return tuple(outcome.target for outcome in self.outcomes)

    @property
    def futile(self) -> bool:
        return bool(self.outcomes) and all(o.result in FUTILE for o in self.outcomes)


@record
class Words:
    """What someone at the table typed, unescaped."""

    kind: Literal["scene", "say", "blow"]
    text: str
    speaker: Person | None = None


@record
class Presence:
    who: Person
    health: Health


@record
class Round:
    number: int
    opening: tuple[Presence, ...]
    deeds: tuple[Deed, ...]
    closing: tuple[Presence, ...]
    words: Mapping[str, Words]
    surprise: bool = False
    last: bool = False

    def side(self, foe: bool) -> list[Presence]:
        """As the round closed."""
        return [each for each in self.closing if each.who.foe == foe]


@record
class CallBack:
    """Something from an earlier fight, which a plan tells once, before `who` first matters."""

    kind: MemoryKind
    who: Person
    other: Person
    """Whom they killed or escaped, or who felled, rescued or scarred them."""


@record
class Fight:
    """Up to the end of its last round."""

    rounds: tuple[Round, ...]

    def until(self, number: int) -> "Fight":
        return Fight(tuple(each for each in self.rounds if each.number <= number))

    @cached_property
    def deeds(self) -> tuple[Deed, ...]:
        return tuple(deed for each in self.rounds for deed in each.deeds)

    @property
    def end(self) -> int:
        """The moment after the last deed."""
        return self.deeds[-1].at + 1 if self.deeds else 0

    @cached_property
    def cast(self) -> tuple[Person, ...]:
        """Everyone who was seen, in order of joining."""
        people = [p.who for each in self.rounds for p in (*each.opening, *each.closing)]
        people += [who for deed in self.deeds for who in (deed.actor, *deed.targets) if who]
        return tuple(who for id_, who in sorted({p.id: p for p in people}.items()) if id_)

    @cached_property
    def _kin(self) -> dict[tuple[str, bool], list[Person]]:
        found: dict[tuple[str, bool], list[Person]] = {}
        for who in self.cast:
            found.setdefault((who.kind, who.foe), []).append(who)
        return found

    def kin(self, who: Person) -> list[Person]:
        """All of their kind, themselves included."""
        found = self._kin.get((who.kind, who.foe), [])
        return found if who in found and not who.player else [who]

    def in_pack(self, who: Person) -> bool:
        return len(self.kin(who)) > 1

    def in_crowd(self, who: Person) -> bool:
        return len(self.kin(who)) > 2

    @cached_property
    def _timelines(self) -> dict[Person, list[tuple[int, Health | None]]]:
        lines: dict[Person, list[tuple[int, Health | None]]] = {}
        at = -1
        for each in self.rounds:
            present = {p.who: p.health for p in each.opening}
            for who in {*present, *lines}:
                lines.setdefault(who, []).append((at, present.get(who)))
            for deed in each.deeds:
                at = deed.at
                for outcome in deed.outcomes:
                    health = None if deed.kind == "leave" else outcome.after
                    lines.setdefault(outcome.target, []).append((at, health))
        return lines

    def health(self, who: Person, at: int) -> Health | None:
        """Just before that deed. None if they were not in sight."""
        line = self._timelines.get(who, [])
        index = bisect_left(line, at, key=lambda change: change[0])
        return line[index - 1][1] if index else None

    def is_up(self, who: Person, at: int) -> bool:
        health = self.health(who, at)
        return health is not None and health.up

    def is_beaten(self, who: Person, at: int) -> bool:
        """Gone or fallen, and not merely asleep."""
        outs = [o for _, o in self.done_to(who, at) if o.asleep or o.downed]
        health = self.health(who, at)
        asleep = outs and outs[-1].asleep and health and health.state == "unconscious"
        return not (self.is_up(who, at) or asleep)

    def is_last(self, who: Person, at: int) -> bool:
        """All others of their kind are beaten by then."""
        return all(self.is_beaten(each, at) for each in self.kin(who) if each != who)

    @cached_property
    def _suffered(self) -> dict[Person, list[tuple[Deed, Outcome]]]:
        found: dict[Person, list[tuple[Deed, Outcome]]] = {}
        for deed in self.deeds:
            for outcome in deed.outcomes:
                found.setdefault(outcome.target, []).append((deed, outcome))
        return found

    def done_to(self, who: Person, before: int) -> list[tuple[Deed, Outcome]]:
        return [(d, o) for d, o in self._suffered.get(who, ()) if d.at < before]

    def done_by(self, who: Person, before: int) -> Iterator[tuple[Deed, Outcome]]:
        own = (deed for deed in self.deeds if deed.actor == who and deed.at < before)
        return ((deed, outcome) for deed in own for outcome in deed.outcomes)
