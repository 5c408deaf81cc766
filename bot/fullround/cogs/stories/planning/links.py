"""How each beat follows from the one told before it."""

from collections.abc import Iterator, Sequence

from fullround.cogs.stories.facts.model import UNSEEN, Deed, Fight, Outcome, Person
from fullround.cogs.stories.planning.beats import by_pack
from fullround.cogs.stories.planning.model import Beat, Link
from fullround_rules.records import changed

_MOST_LINKS = 3
_Links = Iterator[tuple[Link, Person | None]]


def linked(fight: Fight, beats: Sequence[Beat]) -> list[Beat]:
    """Each kind of link is used once, since a lead-in on every sentence is a tic."""
    found: list[Beat] = []
    used: set[Link] = set()
    for beat in beats:
        spare = not beat.link and len(used) < _MOST_LINKS
        links = _links(fight, beat, found[-1] if found else None) if spare else iter(())
        for link, about in (each for each in links if each[0] not in used):
            used.add(link)
            beat = changed(beat, link=link, about=about)
            break
        found.append(beat)
    return found


def _links(fight: Fight, beat: Beat, previous: Beat | None) -> _Links:
    """The most telling first."""
    deed, actor = beat.deed, beat.deed.actor
    if not (actor and deed.outcomes) or actor == UNSEEN or deed.said:
        return
    before = previous.outcomes if previous else ()
    outcome = deed.outcomes[0]
    if outcome.target.foe == actor.foe:
        yield from _of_help(fight, deed, before)
        return
    if not outcome.before.up:
        return
    if not (beat.told[1:] or deed.futile):
        yield from _of_the_doer(fight, deed, before)
        if not deed.outcomes[1:] and (outcome.result == "hurt" or outcome.downed):
            yield from _of_the_target(fight, deed, previous)
    if beat.setup and outcome.fell and (friend := avenged(fight, deed, outcome)):
        yield "avenging", friend
    if previous and previous.deed.round == beat.told[0].round:
        yield from _of_the_exchange(fight, beat, previous)


def _of_help(fight: Fight, deed: Deed, before: Sequence[Outcome]) -> _Links:
    outcome = deed.outcomes[0]
    earlier = fight.done_to(outcome.target, deed.at)
    if outcome.rose and any(o.rose and d.actor == deed.actor for d, o in earlier):
        yield "again", None
    blessing = deed.spell and outcome.result == "aided" and deed.outcomes[2:]
    if blessing and any(each.result in ("hurt", "pressed") for each in before):
        yield "din", None
    suffered = [o for o in before if o.target == outcome.target and o.result == "hurt"]
    if outcome.rose and suffered and outcome.result == "healed":
        yield "rescue", None
    other = deed.targets == (outcome.target,) != (deed.actor,)
    if outcome.result == "healed" and suffered and outcome.before.up and deed.spell and other:
        yield "tending", None


def _of_the_doer(fight: Fight, deed: Deed, before: Sequence[Outcome]) -> _Links:
    assert deed.actor
    actor, own = deed.actor, fight.health(deed.actor, deed.at)
    last = max((d.at for d, _ in fight.done_by(actor, deed.at)), default=-1)
    since = [o for d, o in fight.done_to(actor, deed.at) if d.at > last]
    just_told = [outcome for outcome in before if outcome.target == actor]
    weak = own is not None and own.body <= 1
    known = not fight.in_pack(actor) or all(outcome.target == actor for outcome in before)
    newly = deed.outcomes[0].fell or any(outcome.spent for outcome in since)
    if any(o.rose and o.result in ("healed", "regrew") for o in since):
        yield "risen", None
    elif weak and known and any(o.spent and o in since for o in just_told):
        yield "defiant", None
    elif weak and newly and not (fight.in_pack(actor) or just_told):
        yield "desperate", None


def _of_the_target(fight: Fight, deed: Deed, previous: Beat | None) -> _Links:
    outcome, last = deed.outcomes[0], previous and previous.deed
    target = outcome.target
    friend = avenged(fight, deed, outcome)
    if friend and (outcome.fell or (last and last.actor and last.targets == (friend,))):
        yield "avenging", friend
    suffered = fight.done_to(target, deed.at)
    held = [(d, o) for d, o in suffered if "paralysed" in o.conditions or o.result == "freed"]
    if held and held[-1][1].conditions and held[-1][0] == last and last.round == deed.round:
        yield "opening", None
    if not last or last.round != deed.round or last.at > deed.at or last.actor == deed.actor:
        return
    if last.targets == (target,) and last.outcomes[0].broke_guard and not by_pack(fight, deed):
        yield "opening", None
    burned = "fire" in last.descriptors and target in last.targets and not last.futile
    if burned and deed.kind == "attack":
        yield "smoke", None


def _of_the_exchange(fight: Fight, beat: Beat, previous: Beat) -> _Links:
    """Where the telling passes from one side's blows to the other's."""
    deed, last = beat.deed, previous.deed
    if not (deed.actor and last.actor and last.outcomes) or last.actor.foe == deed.actor.foe:
        return
    if last.targets[0].foe == last.actor.foe:
        return
    # A pack's blows are spread over the round, and an answer must follow them all.
    after = beat.told[0].at > max(each.at for each in previous.told)
    gave = any(outcome.result == "hurt" for outcome in beat.outcomes)
    felled = any(outcome.fell or outcome.disabled for outcome in previous.outcomes)
    single = not (beat.told[1:] or deed.outcomes[1:] or previous.told[1:] or felled)
    mutual = deed.actor in last.targets and any(d.actor in deed.targets for d in previous.told)
    if after and single and mutual and deed.kind == "attack" and not gave:
        yield "reply", None
    if (
        gave
        and deed.actor.foe
        and not last.futile
        and any(o.fell or o.spent for o in beat.outcomes)
    ):
        yield "cost", None
    if not after or felled or last.futile or beat.told[0].futile:
        return
    wounds = (o for o in previous.outcomes if o.target == deed.actor and (o.heavy or o.critical))
    feeling = deed.actor.creature_type not in ("construct", "undead", "ooze", "plant")
    if gave and feeling and not beat.told[1:] and any(not outcome.slight for outcome in wounds):
        yield "stung", None
    if mutual or (by_pack(fight, last) and not any(o.slight for o in previous.outcomes)):
        yield "riposte", None


def avenged(fight: Fight, deed: Deed, outcome: Outcome) -> Person | None:
    """A character whom the target lately put down, and who is down still."""
    for fall, done in reversed(list(fight.done_by(outcome.target, deed.at))):
        fresh = fall.round >= deed.round - 1 and not fight.is_up(done.target, deed.at)
        if done.fell and done.target.player and fresh:
            return done.target
    return None
