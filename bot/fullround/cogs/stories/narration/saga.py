"""A whole fight as one tale: who met, how the luck swung, and what it cost."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fullround.cogs.stories.narration.clauses import Clause, Line
from fullround.cogs.stories.narration.deeds import line_of
from fullround.cogs.stories.narration.moments import NOTABLE, Act
from fullround.cogs.stories.narration.names import mob_of
from fullround.cogs.stories.narration.parts import turning_point
from fullround.cogs.stories.narration.recap import text_of
from fullround.cogs.stories.narration.rounds import HIDDEN, Round
from fullround.cogs.stories.narration.stakes import ending, side, standing_up
from fullround.cogs.stories.narration.wording import Teller
from fullround_rules.records import changed

_MOST_ACTS = 4
_MOST_DESCRIBED = 3
_MOST_PART = 900
_MOST_SWINGS = 3
_RIVALRY = 3

Moment = tuple[int, Act]
"""The index of a round, and one of its acts."""


def saga_of(
    rounds: Sequence[Round], acts: Sequence[Sequence[Act]], teller: Teller, ended: bool
) -> str:
    """Three paragraphs."""

    def told(index: int, line: Line) -> str:
        return text_of(list(teller.passages(line)), rounds[index].words, _MOST_PART)

    first = rounds[0]
    ours, theirs = standing_up(side(first.opening, False)), standing_up(first.foes(first.opening))
    met = Clause("met", ours, theirs, ("by_name" if ours and theirs else "nobody",))
    opening = [text_of([teller.placed(met)], first.words)]
    if ours and theirs and "place" not in first.words:
        opening.append(told(0, Line((Clause("faced", ours, theirs),))))
    opening += [told(0, Line((clause,))) for clause in _rivalry(acts)]

    middle, last, losing, swings = [], None, None, 0
    chosen = _chosen(rounds, acts)
    for index, act in chosen:
        teller.turn_to(rounds[index], [a for a in acts[index] if a.at < act.at])
        line = line_of(act, in_full=True)
        when = _when(index, last, rounds[index], ended and (index, act) == chosen[-1])
        lead: Clause | None = when
        if act.actor and act.by_foe != losing and swings < _MOST_SWINGS and len(chosen) > 1:
            kind = "saga_began" if losing is None else "saga_swung"
            middle.append(told(index, Line((Clause(kind, variants=("badly",) * act.by_foe),))))
            lead = when if when.kind in ("when", "when_last") else None
            losing, swings = act.by_foe, swings + 1
        clauses = (
            changed(line.clauses[0], lead=None if act.cry else lead, opens=True),
            *line.clauses[1:],
        )
        middle.append(told(index, changed(line, clauses=clauses)))
        last = index

    teller.turn_to(rounds[-1])
    close = [told(-1, Line((clause,))) for clause in _close(rounds, acts, chosen, ended)]
    return "\n\n".join(filter(None, (" ".join(filter(None, p)) for p in (opening, middle, close))))


def _chosen(rounds: Sequence[Round], acts: Sequence[Sequence[Act]]) -> list[Moment]:
    """The first turning point, the last fall, each side's weightiest acts, and described blows."""
    turns = [(n, turn) for n, found in enumerate(acts) if (turn := turning_point(found))]
    everything = [(n, act) for n, found in enumerate(acts) for act in found]
    falls = [(n, act) for n, act in everything if act.fallen]
    rescues = [m for m in everything if any(o.result == "rescued" for o in m[1].outcomes)]
    # The close counts a mob's losses, so they need not be told one by one.
    named = (m for m in {*turns, *falls, *rescues} if not _only_thins_a_mob(m[1]))
    weighty = sorted(named, key=lambda m: (-m[1].weight, m[0], m[1].at))
    described = [(n, act) for n, act in falls if act.blow in rounds[n].words]
    deeds = [m for m in everything if m[1].actor and m[1].weight >= NOTABLE]
    sides = ([m for m in deeds if m[1].by_foe == foe] for foe in (False, True))
    best = [max(found, key=lambda m: m[1].weight) for found in sides if found]
    chosen = list(dict.fromkeys([*turns[:1], *(falls or turns)[-1:], *best, *weighty]))[:_MOST_ACTS]
    # Someone who is told of as falling must be seen to get up before they fall or fight again.
    for rescue in rescues:
        saved = {o.target for o in rescue[1].outcomes if o.result == "rescued"}
        when = rescue[0], rescue[1].at
        fell = any(saved & {*a.fallen} for n, a in chosen if (n, a.at) < when)
        back = any(saved & {*a.fallen, *a.actors} for n, a in chosen if (n, a.at) > when)
        chosen += [rescue] * (fell and back and len(chosen) < _MOST_ACTS + 2)
    told = (m for m in {*chosen, *described[-_MOST_DESCRIBED:]} if line_of(m[1]).clauses)
    return sorted(told, key=lambda moment: (moment[0], moment[1].at))


def _only_thins_a_mob(act: Act) -> bool:
    return len(act.fallen) < 2 and all(mob_of(outcome.target) for outcome in act.outcomes)


def _when(index: int, last: int | None, told: Round, final: bool) -> Clause:
    if final and index:
        return Clause("when_last")
    if index == last:
        return Clause("when_same")
    if last is not None and index == last + 1:
        return Clause("when_next")
    return Clause("when", count=told.number) if index else Clause("when_first")


def _rivalry(acts: Sequence[Sequence[Act]]) -> Iterator[Clause]:
    """The two who attacked each other in the most rounds."""
    duels = Counter(
        pair
        for pairs in (
            dict.fromkeys((a.actor, a.strike.target) for a in found if a.strike and a.actor)
            for found in acts
        )
        for pair in pairs
        if pair[::-1] in pairs and not pair[0].foe and HIDDEN not in pair and not mob_of(pair[1])
    )
    for (ours, theirs), count in duels.most_common(1):
        if count >= _RIVALRY:
            yield Clause("saga_rivalry", (ours,), (theirs,), count=count)


def _close(
    rounds: Sequence[Round], acts: Sequence[Sequence[Act]], chosen: Sequence[Moment], ended: bool
) -> Iterator[Clause]:
    length, end = rounds[-1].number, ending(rounds[-1], acts[-1], ended)
    one = ("one",) * (length == 1)
    if end is None or (not ended and end.kind != "lost"):
        yield Clause("saga_broken_off" if ended else "saga_so_far", variants=one, count=length)
    else:
        kind = {"lost": "saga_lost", "won_haunted": "saga_broken_off"}.get(end.kind, "saga_won")
        yield Clause(kind, variants=one, count=length)
    felled = Counter(
        (act.actor, mob)
        for found in acts
        for act in found
        for outcome in act.outcomes
        if act.actor and act.actor.player and outcome.fall and outcome.before.up
        if (mob := mob_of(outcome.target))
    )
    for (who, mob), count in felled.most_common(1):
        if count > 1 + sum(act.actor == who and bool(act.fallen) for _, act in chosen):
            yield Clause("saga_tally", (who,), word=mob, count=count)
    party = side(rounds[-1].closing, False)
    dead = tuple(s.who for s in party if s.vitals.state == "dead")
    down = tuple(s.who for s in party if s.who not in (*dead, *standing_up(party)))
    if down and not (end and end.kind == "lost"):
        yield Clause("saga_down", targets=down)
    if dead:
        yield Clause("saga_dead", targets=dead)
    if end and end.kind == "won":
        yield Clause("saga_all_stood")
