"""Choosing what a round's recap tells, what it folds into a clause, and how its lines connect."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from fullround.presentation.story.arcs import lead_for
from fullround.presentation.story.clauses import Clause, Line, folded, line_of
from fullround.presentation.story.moments import POWERS, Act
from fullround.presentation.story.names import mob_of, unit_of
from fullround.presentation.story.threads import Thread, involved_in, threads_of, topic_of
from fullround.recap_records import StoryMemory
from fullround_rules.combat.events import Who
from fullround_rules.records import changed

NOTABLE = 4
"""The least weight of an act that is more than routine."""
_GRAVE = 7
"""The least weight of one that is never folded."""
_ROOM = 4
"""With more parts than this, more is folded, and what the foes did to no effect is left out."""
_MOST_PARTS = 12
_FILLERS = ("busy", "waits", "defends", "attacks_unseen")
_UPKEEP = ("dying", "clung", "bled", "regenerated", "weakened", "hurt")
_AFTERTHOUGHTS = ("last_foe", "mob_left")


class Part(NamedTuple):
    """One act, or routine attacks that share a clause."""

    acts: list[Act]
    thread: int
    loosely: bool = False
    """A mob's members are not told apart."""

    @property
    def weight(self) -> int:
        return max(map(_weight, self.acts))

    @property
    def futile(self) -> bool:
        return all(act.futile for act in self.acts)

    @property
    def actors(self) -> set[Who | None]:
        return {act.actor for act in self.acts}

    @property
    def targets(self) -> set[Who]:
        return {outcome.target for act in self.acts for outcome in act.outcomes}


def turning_point(acts: Sequence[Act]) -> Act | None:
    """The weightiest act, and of equals the latest."""
    found = max(reversed(acts), key=_weight, default=None)
    return found if found and _weight(found) >= NOTABLE else None


def _weight(act: Act) -> int:
    """One of a mob matters less than a foe with a name of its own."""
    minor = act.outcomes and all(mob_of(outcome.target) for outcome in act.outcomes)
    return act.weight - 2 * bool(minor and act.weight > NOTABLE + 1)


def plot_of(
    acts: Sequence[Act],
    memory: StoryMemory,
    words: Container[str] = (),
    closing: Clause | None = None,
) -> list[Line]:
    """`words` are the keys of what the table has written so far that stands among the sentences."""
    acts, upkeep = _worth_telling(acts)
    turn = turning_point(acts)
    parts = _within_room(acts, turn)
    lines: list[Line] = []
    used: list[str] = []
    told: list[Part] = []
    for n, part in enumerate(parts):
        act = part.acts[0]
        alone = len(part.acts) == 1 and not part.loosely
        in_full = act is turn and not any(
            p.loosely or p.acts[0].fallen for p in parts if p != part and p.thread == part.thread
        )
        line = line_of(act, in_full) if alone else folded(part.acts, part.loosely)
        if not line.clauses:
            continue
        first, lead, join = line.clauses[0], None, ""
        if told and not (act.cry or lines[-1].cry or any(k in words for k in lines[-1].blows)):
            more = any(later.thread == part.thread for later in parts[n + 1 :])
            join = _join(told[-1], part, lines[-1], line, more, "as" in used)
        after_a_lead = bool(lines and lines[-1].clauses[0].lead)
        if first.actors and not (act.cry or (after_a_lead and act is not turn)):
            earlier = [each.acts for each in told]
            lead = lead_for(part.acts, earlier, memory, act is turn, used, bool(join))
        join = "" if lead else join
        used.append(lead.kind if lead else join)
        opens = not told or told[-1].thread != part.thread
        first = changed(first, lead=lead, join=join, opens=opens)
        line = changed(line, clauses=(first, *line.clauses[1:]))
        if join:
            last = lines.pop()
            line = Line(last.clauses + line.clauses, "", last.blows + line.blows)
        lines.append(line)
        told.append(part)
    lines += _the_rest(acts, lines)
    if closing and not _is_needless(closing, lines):
        return [*(lines or [Line((Clause("quiet"),))]), Line((closing,))]
    if upkeep and len(lines) < _ROOM:
        lines.append(line_of(max(upkeep, key=_weight)))
    return lines or [Line((Clause("quiet"),))]


def _is_needless(closing: Clause, lines: Sequence[Line]) -> bool:
    """How the foes stand is not worth adding to a long recap, or to one that ends on them."""
    clauses = lines[-1].clauses if lines else ()
    if closing.kind == "brink":
        return any(clause.actors == closing.targets for clause in clauses)
    last = {who for clause in clauses for who in (*clause.actors, *clause.targets)}
    return closing.kind in _AFTERTHOUGHTS and (
        len(lines) > _ROOM or bool(last & {*closing.targets})
    )


def _worth_telling(acts: Sequence[Act]) -> tuple[list[Act], list[Act]]:
    """The deeds, and apart from them the upkeep of those to whom nothing else happened."""
    upkeep = [act for act in acts if _is_upkeep(act)]
    stable = {o.target: act.at for act in upkeep for o in act.outcomes if o.result == "clung"}
    doers = {act.actor for act in acts if act.kind not in _FILLERS}
    deeds: dict[Act, Act] = {}
    worst = {o.target: o for act in acts for o in act.outcomes if o.spent or o.fall}
    for act in acts:
        idle = act.kind in _FILLERS and not act.cry
        if _is_upkeep(act) or (idle and act.actor in doers):
            continue
        doers.add(act.actor)
        outcomes = tuple(
            changed(o, after=changed(o.after, state="stable"))
            if o.fall == "dying" and stable.get(o.target, -1) > act.at
            else changed(o, overtaken=o.spent and worst[o.target] is not o)
            for o in act.outcomes
        )
        deeds.setdefault(act if act.fallen else changed(act, at=0), changed(act, outcomes=outcomes))
    touched = {outcome.target for act in deeds for outcome in act.outcomes}
    news = (
        tuple(o for o in act.outcomes if o.target not in touched and o.result in _UPKEEP)
        for act in upkeep
    )
    return list(deeds.values()), [
        changed(a, outcomes=each) for a, each in zip(upkeep, news, strict=True) if each
    ]


def _is_upkeep(act: Act) -> bool:
    news = any(o.fall or o.spent or o.result in ("afflicted", "rose") for o in act.outcomes)
    return act.between_turns and not news


def _within_room(acts: Sequence[Act], turn: Act | None) -> list[Part]:
    """Folds more and more, until the round can be told in a few sentences."""
    present = {who for act in acts for who in involved_in(act)}
    for quota in (2, 1, 0):
        parts = _parts(acts, turn, present, quota)
        foes = [part for part in parts if part.acts[0].by_foe]
        # The other side is never silent in a round in which it fought.
        needless = [p for p in sorted(foes, key=lambda p: p.weight)[:-1] if _is_slight(p, parts)]
        if needless:
            acts = [act for act in acts if not any(act in part.acts for part in needless)]
            parts = _parts(acts, turn, present, quota)
        if len(parts) <= _ROOM:
            break
    kept = sorted(parts, key=lambda p: (not any(map(_must_be_told, p.acts)), -p.weight))
    return [part for part in parts if part in kept[:_MOST_PARTS]]


def _is_slight(part: Part, parts: Sequence[Part]) -> bool:
    """A foe's doing that can go untold: it changed little, or others of its kind did worse."""
    if any(map(_must_be_told, part.acts)):
        return False
    others = [act for other in parts if other is not part for act in other.acts]
    unit = topic_of(part.acts[0])
    worse = [act for act in others if topic_of(act) == unit and act.weight > part.weight]
    if worse and (part.weight < NOTABLE or part.targets <= {w for a in worse for w in a.fallen}):
        return True
    outcomes = [outcome for act in part.acts for outcome in act.outcomes]
    if part.weight >= NOTABLE or any(o.broke or o.after.health < o.before.health for o in outcomes):
        return False
    return len(parts) > _ROOM or not any(outcome.hurt for outcome in outcomes)


def _must_be_told(act: Act) -> bool:
    return bool(act.cry or act.fallen or act.kind in POWERS or act.weight >= _GRAVE)


def _parts(acts: Sequence[Act], turn: Act | None, present: set[Who], quota: int) -> list[Part]:
    parts, standing = [], set(present)
    for number, thread in enumerate(threads_of(acts)):
        topic = topic_of(thread[0])
        loosely = topic is not None and sum(unit_of(who) == topic.unit for who in standing) > 1
        parts += _laid_out(thread, number, turn, loosely, quota)
        standing -= {who for act in thread for who in act.fallen}
    return parts


def _laid_out(
    thread: Thread, number: int, turn: Act | None, loosely: bool, quota: int
) -> list[Part]:
    """The routine first, as what led up to the rest. `quota` is how many acts can stand out."""

    def can_fold(act: Act) -> bool:
        spell = act.blast and not act.by_foe and not (act.name and quota == 2)
        return (act.is_simple_attack or spell) and not (
            act.cry or act.fallen or act.weight >= _GRAVE
        )

    apart = [act for act in thread if not can_fold(act)]
    # Only one of a mob is picked out, and then only if none of them fell.
    room = 0 if loosely else quota - sum(act.weight >= NOTABLE for act in apart)
    for act in sorted(thread, key=lambda act: (act is not turn, -act.weight)):
        chief = act is turn and not (loosely and (act.by_foe or any(a.strike for a in apart)))
        if act not in apart and act.weight >= NOTABLE and (room > 0 or chief):
            apart.append(act)
            room -= 1
    routine = [act for act in thread if act not in apart]
    hurting = [act for act in routine if any(o.hurt or o.broke for o in act.outcomes)]
    if loosely and thread[0].by_foe:
        folds = [hurting or routine]
    elif loosely or quota < 2:
        folds = [routine]
    else:
        folds = [[act for act in routine if act not in hurting], hurting]
    parts = [Part(fold, number, loosely) for fold in folds if fold]
    alike: dict[object, list[Act]] = {}
    for act in apart:
        # A mob that breathes fire, or bleeds out, does it in one sentence.
        shared = act.kind == "befell" or (act.by_foe and act.kind in POWERS and not act.cry)
        alike.setdefault((act.kind, act.name) if loosely and shared else act, []).append(act)
    parts += [Part(acts, number, loosely and _is_vague(acts[0])) for acts in alike.values()]

    def when(part: Part) -> tuple[bool, int]:
        early = part.loosely or (part.acts[0] in routine and part.acts[0] not in hurting)
        return not early, part.acts[0].at

    return sorted(parts, key=when)


def _is_vague(act: Act) -> bool:
    """Whether it makes no difference which of a mob it was aimed at."""
    routine = act.is_simple_attack and act.weight < NOTABLE
    return not act.by_foe and (act.blast or routine or (act.futile and act.kind == "spell"))


def _join(previous: Part, part: Part, last: Line, line: Line, more: bool, had_as: bool) -> str:
    """How a line carries on from a short one before it, if at all. `more` is of its thread."""
    if len(last.clauses) > 1 or not last.clauses[0].actors:
        return ""
    short = len(line.clauses) == 1
    if previous.thread != part.thread:
        duel = previous.actors & part.targets or part.actors & previous.targets
        fell = any(act.fallen for act in previous.acts)
        if more or duel or fell or last.clauses[0].lead or not (short and line.clauses[0].actors):
            return ""
        if previous.targets.isdisjoint(part.targets):
            return "while"
        return "and" * (previous.acts[0].by_foe == part.acts[0].by_foe)
    if not (short or part.acts[0].strike) or not line.clauses[0].actors:
        return ""
    if previous.futile and not part.futile:
        return "but"
    if previous.weight < NOTABLE <= part.weight and not (had_as or last.clauses[0].lead):
        return "as"
    if part.futile != previous.futile:
        return "but" * short
    if last.clauses[0].kind.startswith("deed") and not previous.acts[0].fallen:
        return "while" * short
    return "and" * short


def _the_rest(acts: Sequence[Act], lines: Sequence[Line]) -> list[Line]:
    """In a crowded round: the characters not yet named, and the falls not yet told."""
    clauses = [clause for line in lines for clause in line.clauses]
    named = {who for clause in clauses for who in clause.actors}
    named |= {who for clause in clauses if clause.kind == "aided" for who in clause.targets}
    told = {who for clause in clauses if clause.falls for who in clause.targets}
    fallen = tuple(dict.fromkeys(w for act in acts for w in act.fallen if w not in told))
    ours = (act.actor for act in acts if act.actor and act.actor.player)
    rest = []
    if unnamed := tuple(dict.fromkeys(who for who in ours if who not in named)):
        rest.append(Line((Clause("busy", unnamed, opens=True),)))
    if fallen:
        quoted = {key for line in lines for key in line.blows}
        blows = tuple(act.blow for act in acts if act.blow and act.blow not in quoted)
        rest.append(Line((Clause("also_fell", targets=fallen, falls=True),), blows=blows))
    return rest
