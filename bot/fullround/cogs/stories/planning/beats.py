"""Deeds laid out as beats, each with its set-up and its link to what went before."""

from collections.abc import Iterator, Sequence

from fullround.cogs.stories.facts.model import UNSEEN, Deed, Fight, Outcome, Person
from fullround.cogs.stories.planning.model import Beat, Link
from fullround_rules.records import changed

_MOST_LINKS = 3


def beats_of(fight: Fight, told: Sequence[Deed], routine: Sequence[Deed]) -> list[Beat]:
    """In the order that they happened, except that a set-up waits for its payoff."""
    setups: dict[int, list[Deed]] = {deed.at: [] for deed in told}
    skirmishes: dict[tuple[object, ...], list[Deed]] = {}
    for deed in routine:
        later = [each for each in told if each.at > deed.at]
        if payoff := _payoff(deed, later):
            setups[payoff.at].append(deed)
        elif deed.actor:
            # Nothing is moved across a deed that is told, unless one crowd did both.
            crowd = fight.in_crowd(deed.actor)
            between = [each for each in later if not each.actor or not _akin(each, deed)]
            alike = (deed.actor.kind,) if crowd else (deed.targets[0].kind, _tier(deed))
            skirmishes.setdefault((len(between), deed.actor.foe, *alike), []).append(deed)
    beats = [Beat((deed,), tuple(setups[deed.at])) for deed in told]
    beats += [Beat(tuple(deeds)) for deeds in skirmishes.values()]
    return sorted(beats, key=lambda beat: beat.deeds[0].at)


def _akin(one: Deed, other: Deed) -> bool:
    kinds = {deed.actor.kind for deed in (one, other) if deed.actor}
    return len(kinds) == 1 and one.kind == "attack" and not any(o.downed for o in one.outcomes)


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
    if beat.setup or deed.outcomes[1:] or not (outcome.result == "hurt" or outcome.downed):
        return
    friend = avenged(fight, deed, outcome)
    if friend and (outcome.fell or (previous and previous.targets == (friend,))):
        yield "avenging", friend
    suffered = fight.done_to(target, deed.at)
    held = [(d, o) for d, o in suffered if "paralysed" in o.conditions or o.result == "freed"]
    moved = held and any(d.actor == target for d in fight.deeds if held[-1][0].at < d.at < deed.at)
    if held and held[-1][1].conditions and held[-1][0].round >= deed.round - 1 and not moved:
        yield "helpless", None
    if previous and previous.round == deed.round and previous.actor != actor:
        if previous.targets == (target,) and previous.outcomes[0].broke_guard:
            yield "opening", None
        # In a duel every blow answers another, so only the first and the last are said to.
        answers = previous.actor == target and previous.targets == (actor,) and not previous.futile
        first = all(o.result != "hurt" for _, o in done if o.target == target)
        if answers and (first or outcome.fell):
            yield "riposte", None


def avenged(fight: Fight, deed: Deed, outcome: Outcome) -> Person | None:
    """A character whom the target lately put down, and who is down still."""
    for fall, done in reversed(list(fight.done_by(outcome.target, deed.at))):
        fresh = fall.round >= deed.round - 1 and not fight.is_up(done.target, deed.at)
        if done.fell and done.target.player and fresh:
            return done.target
    return None
