"""Deeds laid out as beats, each with its set-up and its link to what went before."""

from collections.abc import Iterator, Sequence

from fullround.cogs.stories.facts.model import UNSEEN, Deed, Fight, Outcome, Person
from fullround.cogs.stories.planning.model import Beat, Link
from fullround_rules.records import changed

_MOST_LINKS = 2


def beats_of(fight: Fight, told: Sequence[Deed], routine: Sequence[Deed]) -> list[Beat]:
    """In the order that they happened, except that a set-up waits for its payoff."""
    setups: dict[int, list[Deed]] = {deed.at: [] for deed in told}
    skirmishes: dict[tuple[object, ...], list[list[Deed]]] = {}
    for deed in routine:
        later = [each for each in told if each.at > deed.at]
        if payoff := _payoff(deed, later):
            setups[payoff.at].append(deed)
        elif deed.actor:
            crowds = [who.kind for who in (deed.actor, *deed.targets) if fight.in_crowd(who)]
            alike = crowds[:1] or (deed.targets[0].kind, _tier(deed))
            runs = skirmishes.setdefault((deed.actor.foe, *alike), [])
            between = (each for each in told if runs and runs[-1][0].at < each.at < deed.at)
            if not runs or any(_bears_on(each, deed) for each in between):
                runs.append([])
            runs[-1].append(deed)
    beats = [Beat((deed,), tuple(setups[deed.at])) for deed in told]
    beats += [Beat(tuple(deeds)) for runs in skirmishes.values() for deeds in runs]
    return sorted(beats, key=lambda beat: beat.deeds[0].at)


def _bears_on(earlier: Deed, deed: Deed) -> bool:
    """If so, the deed cannot be told before it."""
    reached = (o.target for o in earlier.outcomes if earlier.kind != "attack" or o.downed)
    shared = not {deed.actor, *deed.targets}.isdisjoint(reached)
    return shared or earlier.actor == deed.actor or deed.actor in earlier.targets


def _tier(deed: Deed) -> str:
    return "futile" if deed.futile else deed.outcomes[0].result


def _payoff(deed: Deed, later: Sequence[Deed]) -> Deed | None:
    """The next thing told of its target, if a friend does it before the attacker is put out."""
    for each in later:
        if deed.actor in each.targets or (each.actor == deed.actor and each.kind != "attack"):
            return None
        if deed.targets[0] in each.targets:
            friend = each.actor and deed.actor and each.actor.foe == deed.actor.foe
            fits = friend and each.targets == deed.targets and not each.futile
            return each if fits and each.actor != deed.actor and not each.fumble else None
        if each.actor == deed.targets[0] and each.round == deed.round:
            return None
    return None


def linked(fight: Fight, beats: Sequence[Beat]) -> list[Beat]:
    """Each kind of link is used once, since a lead-in on every sentence is a tic."""
    found: list[Beat] = []
    used: set[Link] = set()
    for beat in beats:
        previous = found[-1].deed if found else None
        links = () if beat.link or len(used) == _MOST_LINKS else _links(fight, beat, previous)
        for link, about in (each for each in links if each[0] not in used):
            used.add(link)
            beat = changed(beat, link=link, about=about)
            break
        found.append(beat)
    return found


def _links(fight: Fight, beat: Beat, previous: Deed | None) -> Iterator[tuple[Link, Person | None]]:
    """The most telling first."""
    deed, actor = beat.deed, beat.deed.actor
    if not (actor and deed.outcomes) or actor == UNSEEN or len(beat.deeds) > 1 or deed.said:
        return
    outcome, done = deed.outcomes[0], list(fight.done_by(actor, deed.at))
    target, own = outcome.target, fight.health(actor, deed.at)
    if outcome.rose and any(o.rose and o.target == target for _, o in done):
        yield "again", None
    if target.foe == actor.foe or not outcome.before.up or deed.futile:
        return
    since = [o for d, o in fight.done_to(actor, deed.at) if not done or d.at > done[-1][0].at]
    just_told = previous is not None and actor in previous.targets
    if any(o.rose and o.result in ("healed", "regrew") for o in since) and not just_told:
        yield "risen", None
    weak = own and own.body <= 1 and not (fight.in_crowd(actor) or just_told)
    if weak and (outcome.fell or any(o.spent for o in since)):
        yield "desperate", None
    answers = previous and previous.actor == target and previous.targets == (actor,)
    answers = answers and previous and previous.round == deed.round and not previous.futile
    answers = answers and not (fight.in_crowd(actor) or fight.in_crowd(target))
    if beat.setup or deed.outcomes[1:]:
        return
    if not (outcome.result == "hurt" or outcome.downed):
        if answers:
            yield "riposte", None
        return
    friend = avenged(fight, deed, outcome)
    if friend and (outcome.fell or (previous and previous.targets == (friend,))):
        yield "avenging", friend
    suffered = fight.done_to(target, deed.at)
    held = [(d, o) for d, o in suffered if "paralysed" in o.conditions or o.result == "freed"]
    moved = held and any(d.actor == target for d in fight.deeds if held[-1][0].at < d.at < deed.at)
    if held and held[-1][1].conditions and held[-1][0].round >= deed.round - 1 and not moved:
        yield "helpless", None
    lately = previous and previous.round == deed.round and previous.actor != actor
    if previous and lately and previous.targets == (target,) and previous.outcomes[0].broke_guard:
        yield "opening", None
    if answers:
        yield "riposte", None
    if fight.kin(actor)[1:] or outcome.slight:
        return
    suffering = [o for o in previous.outcomes if o.target == actor] if previous else []
    if any(o.result == "hurt" and not o.slight for o in suffering):
        yield "stung", None
    hits = {deed.round - d.round for d, o in done if o.target == target and o.result == "hurt"}
    running = 1 in hits and (outcome.fell or 2 not in hits)
    if running and not previous and deed.kind == "attack" and not fight.kin(target)[1:]:
        yield "dogged", None


def avenged(fight: Fight, deed: Deed, outcome: Outcome) -> Person | None:
    """A character whom the target lately put down, and who is down still."""
    for fall, done in reversed(list(fight.done_by(outcome.target, deed.at))):
        fresh = fall.round >= deed.round - 1 and not fight.is_up(done.target, deed.at)
        if done.fell and done.target.player and fresh:
            return done.target
    return None
