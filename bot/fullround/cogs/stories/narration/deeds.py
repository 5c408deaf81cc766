"""One act, laid out as clauses: the deed, and then what came of it."""

from collections.abc import Iterator

from fullround.cogs.stories.narration.arms import UNKNOWN
from fullround.cogs.stories.narration.clauses import Clause, Line
from fullround.cogs.stories.narration.moments import POWERS, Act, Outcome, targets_of
from fullround.cogs.stories.narration.names import mob_of, unit_of
from fullround.cogs.stories.narration.phrasebook import phrase_tables
from fullround.cogs.stories.narration.results import fall_of, grouped, results_of, toll_of
from fullround_rules.model.events import Who
from fullround_rules.records import changed

_MOST_RESULTS = 2
_WOUNDS = ("severed", "maimed", "wounded")


def line_of(act: Act, in_full: bool = False) -> Line:
    """`in_full` is for the turning point, which has more words than the rest."""
    units = {unit_of(outcome.target) for outcome in act.outcomes}
    if act.blast and act.chief and not in_full and len(units) == 1:
        return _blast(act, act.chief)
    found = list(
        _attack(act, in_full) if act.kind == "attack" and act.strike else deed_and_results(act)
    )
    wounding = any(o.hurt and (act.fallen[1:] or not mob_of(o.target)) for o in act.outcomes)
    if not (in_full and wounding):
        found = _as_one_clause(act, found)
    if act.fumble and act.actor:
        natural = ("natural",) * (act.arm.owned == "weapon")
        found.append(Clause(act.fumble, (act.actor,), (), natural, (act.arm,), join="but"))
        if len(found) == 2 and act.strike and act.strike.weight <= 1 and not act.strike.hits:
            found = [changed(found[1], join="")]
    return Line(tuple(found), act.cry, (act.blow,) * bool(act.blow))


def _as_one_clause(act: Act, clauses: list[Clause]) -> list[Clause]:
    """A spell and its one result, where there are phrases that tell both."""
    if act.kind not in ("spell", "harm", "heal") or len(clauses) != 2:
        return clauses
    result, arm = clauses[1], act.weapon
    own = ("self",) * (result.targets == act.actors)
    kind = f"deed_{result.kind}"
    if result.falls and not any(outcome.hurt for outcome in act.outcomes):
        kind = "deed_overcome"
    if kind not in phrase_tables() or (own and result.kind != "healed") or arm == UNKNOWN:
        return clauses
    variants = (*own, *result.variants)
    return [changed(result, kind=kind, actors=act.actors, variants=variants, arms=(arm,), join="")]


def _blast(act: Act, chief: Outcome) -> Line:
    alike = [o for o in act.outcomes if o.hurt or (not chief.hurt and o.result == "wore")]
    if chief.hurt:
        kind = "blast_singed" if chief.spared else "blast_hit"
        kind = "blast_heavy" if chief.heavy or chief.spent or chief.bloodied else kind
    else:
        kind = "blast_broke" if chief.broke and len(alike) == 1 else "blast_wore"
    clause = Clause(kind, act.actors, targets_of(alike), (), (act.weapon,))
    return Line((clause, *toll_of(alike)), act.cry)


def _attack(act: Act, in_full: bool) -> Iterator[Clause]:
    actors = act.actors
    riders = [outcome for outcome in act.outcomes if not outcome.arm]
    strikes = [outcome for outcome in act.outcomes if outcome.arm]
    for alike in grouped(strikes):
        outcome, targets = alike[0], targets_of(alike)
        arm = outcome.arm or UNKNOWN
        blow = Clause(_strike_kind(outcome), actors, targets, (arm.family,), (arm,))
        blow = changed(blow, count=outcome.hits, join="and" * (outcome is not strikes[0]))
        wounds = [o for o in riders if o.result in _WOUNDS and (o.target,) == targets]
        if wound := max(wounds, key=lambda o: o.weight, default=None):
            part = "body" if wound.word == "torso" else wound.word
            broke = ("broke",) * (outcome.broke and not outcome.fall)
            blow = changed(blow, kind=f"blow_{wound.result}", word=part, variants=broke)
            riders = [rider for rider in riders if rider not in wounds]
        elif outcome.fall and not outcome.before.up:
            yield changed(blow, kind="finished", falls=True)
            continue
        elif outcome.fall and mob_of(outcome.target) and not in_full:
            yield changed(blow, kind="slew" if outcome.fall == "dead" else "felled", falls=True)
            continue
        yield blow
        if outcome.fall:
            apart = in_full and outcome.target.player
            yield changed(fall_of(alike, act), join="" if apart else "and")
    spent = toll_of(strikes)
    riders = [o for o in riders if o.fall or o.weight >= (4 if spent else 1 if in_full else 2)]
    yield from results_of(riders, act, 1) if riders else spent


def _strike_kind(outcome: Outcome) -> str:
    if not outcome.before.up:
        return "struck_fallen" if outcome.hurt else "missed"
    grave = outcome.heavy or outcome.fall or outcome.spent
    if grave and outcome.hits > (1 if outcome.arm and outcome.arm.family == "arrow" else 2):
        return "flurry_critical" if outcome.result == "critical" else "flurry"
    if outcome.result == "critical":
        if outcome.broke and not outcome.fall:
            return "broke_and_critical"
        return "critical_grown" if outcome.grown else "critical"
    if outcome.broke and not outcome.fall:
        return "broke" if not outcome.hurt else "broke_and_heavy" if grave else "broke_and_hit"
    if outcome.result != "hit":
        return "hit" if outcome.fall else outcome.result
    if outcome.sneak:
        return "sneak"
    if grave or (outcome.hits > 1 and outcome.after.health < min(3, outcome.before.health)):
        return "heavy_hits" if outcome.hits > 1 else "heavy"
    return "hits" if outcome.hits > 1 else "blunted" if outcome.blunted else "hit"


def _favoured(aided: Clause, casters: tuple[Who, ...]) -> Clause:
    """A caster who shares a spell with one other is not named twice."""
    others = tuple(who for who in aided.targets if who not in casters)
    return changed(aided, kind="favoured", targets=others if len(others) == 1 else aided.targets)


def deed_and_results(act: Act) -> Iterator[Clause]:
    """Of anything but a weapon's blow."""
    actors = act.actors
    touched = targets_of(act.outcomes)
    results = list(results_of(act.outcomes, act, _MOST_RESULTS))
    if act.kind in POWERS:
        # The name of a helpful spell has already said what its effect is called.
        results = [
            _favoured(c, actors) if c.kind == "aided" else c
            for c in results
            if not (c.kind == "aided" and c.targets == actors and len(results) > 1)
        ]
        named = act.name.lower()
        breath = f"breath_{act.nature}" if "breath" in named else ""
        variants = (named, breath, "breath" * bool(breath), act.nature)
        aimed = tuple(who for who in act.targets if who != act.actor)
        if aimed and not results:
            yield Clause(f"{act.kind}_at", actors, aimed, (), (), act.name, act.nature)
            return
        yield Clause(act.kind, actors, (), variants, (), act.name, act.nature)
        if [(c.kind, c.targets) for c in results] == [("favoured", actors)]:
            return
    elif act.kind == "befell":
        if act.actor and any(o.hurt or o.result == "wore" for o in act.outcomes):
            yield Clause("harm", actors)
        elif results:
            results[0] = changed(results[0], join="")
    elif act.kind == "aid":
        for clause in results:
            given = clause.kind == "aided" and clause.targets != actors
            yield changed(clause, kind="gave_aid", actors=actors) if given else clause
        return
    elif act.kind == "heal" and touched == actors and results[0].kind == "healed":
        yield Clause("healed_self", actors)
        return
    elif act.kind in ("heal", "maneuver", "harm") and not touched:
        yield Clause("busy", actors)
    elif act.kind == "attack":
        yield Clause("came_at" if act.targets else "busy", actors, act.targets)
    else:
        targets = act.targets or tuple(who for who in touched if who != act.actor)
        ways = (act.name, act.nature) if targets else ("alone",)
        yield Clause(act.kind, actors, targets, ways, (), act.name, act.nature)
    yield from results
    if len(results) == 1 and not act.fallen:
        yield from (clause for clause in toll_of(act.outcomes) if clause.kind == "spent")
