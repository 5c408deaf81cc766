"""A round's parts, connected into the lines of its recap."""

from collections.abc import Container, Sequence
from itertools import takewhile

from fullround.cogs.stories.narration.arcs import lead_for
from fullround.cogs.stories.narration.clauses import Clause, Line
from fullround.cogs.stories.narration.deeds import line_of
from fullround.cogs.stories.narration.folds import folded
from fullround.cogs.stories.narration.moments import NOTABLE, Act
from fullround.cogs.stories.narration.names import mob_of
from fullround.cogs.stories.narration.parts import (
    ROOM,
    Part,
    deeds_in,
    parts_of,
    turning_point,
    upkeep_in,
)
from fullround.recap_records import StoryMemory
from fullround_rules.records import changed

_FEEBLE = ("glanced", "many_grazed", "many_blunted", "blast_singed")
_AFTERTHOUGHTS = ("last_foe", "mob_left")


def plot_of(
    acts: Sequence[Act],
    memory: StoryMemory,
    words: Container[str] = (),
    closing: Clause | None = None,
) -> list[Line]:
    """`words` are the keys of what the table has written so far."""
    deeds = deeds_in(acts)
    lines = _connected(deeds, memory, words)
    lines += _the_rest(deeds, lines)
    if closing and not _is_needless(closing, lines):
        just_fell = bool(lines) and any(
            c.falls and mob_of(c.targets[0]) == closing.word for c in lines[-1].clauses
        )
        closing = changed(closing, variants=("just",)) if just_fell else closing
        return [*(lines or [Line((Clause("quiet"),))]), Line((closing,))]
    mourning = any(who.player for act in deeds for who in act.fallen)
    if len(lines) < ROOM and not mourning and (upkeep := upkeep_in(acts)):
        lines.append(line_of(upkeep))
    return lines or [Line((Clause("quiet"),))]


def _connected(acts: Sequence[Act], memory: StoryMemory, words: Container[str]) -> list[Line]:
    turn = turning_point(acts)
    parts = parts_of(acts, turn)
    lines: list[Line] = []
    links: list[str] = []  # The lead or join of each part told.
    told: list[Part] = []
    for n, part in enumerate(parts):
        act, line = part.acts[0], _line(part, parts, turn)
        if not line.clauses:
            continue
        first, last, lead, join = line.clauses[0], lines[-1] if lines else None, None, ""
        if last and not (act.cry or last.cry or any(key in words for key in last.blows)):
            more = any(later.thread == part.thread for later in parts[n + 1 :])
            join = _join(told[-1], part, last, line, more, links)
        sets_up = "many_engaged" in (first.kind, last.clauses[0].kind if last and join else "")
        too_soon = last is not None and last.clauses[0].lead is not None and act is not turn
        if first.actors and not (sets_up or too_soon or act.cry or part.unaimed):
            earlier = [each.acts for each in told]
            lead = lead_for(part.acts, earlier, memory, act is turn, links, bool(join))
        join = "" if lead else join
        links.append(lead.kind if lead else join)
        opens = not told or told[-1].thread != part.thread
        clauses = (changed(first, lead=lead, join=join, opens=opens), *line.clauses[1:])
        if last and join:
            lines[-1] = Line(last.clauses + clauses, "", last.blows + line.blows)
        else:
            lines.append(changed(line, clauses=clauses))
        told.append(part)
    return lines


def _line(part: Part, parts: Sequence[Part], turn: Act | None) -> Line:
    act = part.acts[0]
    others = [other for other in parts if other.thread == part.thread and other is not part]
    if len(part.acts) > 1 or part.unaimed:
        line = folded(part.acts, part.unaimed)
    else:
        sole = not any(other.fallen or other.targets != part.targets for other in others)
        line = line_of(act, in_full=act is turn and (sole or len(act.fallen) > 1))
    breaks = any(o.broke for other in others for each in other.acts for o in each.outcomes)
    if breaks and line.clauses and "wore" in line.clauses[0].kind:
        # No phrase echoes a clause's word, which keeps this one for the guard's breaking.
        return changed(line, clauses=(changed(line.clauses[0], word="guard"), *line.clauses[1:]))
    return line


def _join(
    previous: Part, part: Part, last: Line, line: Line, more: bool, links: Sequence[str]
) -> str:
    """How a line carries on from a short one before it, if at all. `more` is of its thread."""
    before, first, short = last.clauses[0], line.clauses[0], len(line.clauses) == 1
    if len(last.clauses) > 1 or not before.actors:
        return ""
    if not first.actors:
        return "but" * (first.kind.startswith("strained") and part.targets == previous.actors)
    # Nobody does one thing while they do another.
    no_while = "as" in links or "while" in links[-2:] or bool(previous.actors & part.actors)
    if previous.thread != part.thread:
        duel = previous.actors & part.targets or part.actors & previous.targets
        if more or duel or previous.fallen or before.lead or not short:
            return ""
        if previous.targets.isdisjoint(part.targets):
            return "while" * (not no_while)
        return "and" * (previous.by_foe == part.by_foe)
    if not (short or part.acts[0].strike):
        return ""
    if previous.futile and not part.futile:
        return "and" if first.kind in _FEEBLE else "but"
    leading_up = previous.weight < NOTABLE <= part.weight or before.kind == "many_engaged"
    if leading_up and not (no_while or before.lead):
        return "as"
    contrast = part.futile and not previous.futile and before.kind not in _FEEBLE
    return ("but" if contrast else "and") * short


def _is_needless(closing: Clause, lines: Sequence[Line]) -> bool:
    """How the foes stand is not worth adding to a long recap, or to one that ends on them."""
    since = takewhile(lambda c: not c.falls, [c for line in lines for c in line.clauses][::-1])
    last = {who for clause in since for who in (*clause.actors, *clause.targets)}
    on_them = not last.isdisjoint(closing.targets)
    if closing.kind == "mob_spent":
        return not any(
            who in closing.targets for line in lines[-1:] for c in line.clauses for who in c.targets
        )
    return closing.kind in _AFTERTHOUGHTS and (len(lines) > ROOM or on_them)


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
