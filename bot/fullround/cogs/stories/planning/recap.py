"""The plan of one round."""

from collections.abc import Iterator, Sequence
from itertools import islice

from fullround.cogs.stories.facts.model import FUTILE, CallBack, Deed, Fight, Outcome, Person
from fullround.cogs.stories.planning.beats import beats_of, by_sides
from fullround.cogs.stories.planning.links import avenged, linked
from fullround.cogs.stories.planning.model import Beat, Plan, Remark, Subject
from fullround.cogs.stories.planning.standing import (
    downfall,
    is_beaten,
    opening,
    recalling,
    side,
    standing,
    untended,
    victory,
)
from fullround.cogs.stories.planning.weights import (
    ESSENTIAL,
    is_routine,
    weight_of,
    weight_of_outcome,
)
from fullround_rules.records import changed

_MOST_BEATS = 5


def plan_round(fight: Fight, call_back: CallBack | None = None) -> Plan:
    """Of the fight's last round."""
    this = fight.rounds[-1]
    deeds = [deed for deed in this.deeds if weight_of(deed) or deed.kind in ("defend", "wait")]
    routine = [deed for deed in deeds if is_routine(fight, deed)]
    told = [deed for deed in deeds if not is_routine(fight, deed)]
    melee = any(fight.in_pack(who) for deed in deeds for who in (deed.actor, *deed.targets) if who)
    beats = _pruned(beats_of(fight, told, routine), melee)
    items: list[Beat | Remark] = []
    start = opening(fight)
    if this.number == 1 and (this.words.get("scene") or start.whom):
        items.append(start)
    if not beats:
        return Plan("lull", None, None, ((*items, Remark("lull", fight.end)),))
    climax = max(beats, key=lambda beat: (_weight(beat, spoken=False), beat.deed.at))
    chief = max(climax.deeds, key=weight_of)
    outcome = max(chief.outcomes, key=weight_of_outcome, default=None)
    beats = by_sides(fight, beats, climax) if melee else beats
    for beat in linked(fight, beats):
        if beat.deeds == climax.deeds:
            beat = changed(beat, climax=_weight(beat, spoken=False) >= ESSENTIAL)
            items += _backstory(fight, beat, outcome, first=not items)
        items += [beat, *downfall(fight, beat)]
    items += _closing(fight)
    subject, who, whom = _subject(fight, *_titled(beats, chief, outcome))
    if subject == "great_blow" and climax.deeds[1:]:
        subject = "mauling"
    if this.number == 1 and start.kind == "ambush" and _weight(climax) < 16:
        subject = "ambush"
    return Plan(subject, who, whom, (tuple(recalling(items, call_back)),))


def _titled(
    beats: Sequence[Beat], chief: Deed, outcome: Outcome | None
) -> tuple[Deed, Outcome | None]:
    """A title names its doer and done-to, so a buff or a miss gives way to a blow that told."""
    told = [(d, o) for beat in beats for d in beat.told for o in d.outcomes if d.actor]
    blows = [(d, o) for d, o in told if o.result in ("hurt", "pressed", "afflicted")]
    if blows and outcome and (outcome.result == "aided" or outcome.result in FUTILE):
        return max(blows, key=lambda blow: (blow[1].result == "hurt", weight_of_outcome(blow[1])))
    return chief, outcome


def _weight(beat: Beat, spoken: bool = True) -> int:
    return max(weight_of(deed, spoken) for deed in beat.deeds)


def _pruned(beats: list[Beat], melee: bool) -> list[Beat]:
    """The lightest go first, and the party's blows and wounds last."""
    essential = [beat for beat in beats if _weight(beat) >= ESSENTIAL]

    def claim(beat: Beat) -> int:
        bled = any(outcome.target.player and outcome.result == "hurt" for outcome in beat.outcomes)
        bled = bled or any(o.result == "healed" and o.before.body <= 1 for o in beat.outcomes)
        aid = all(outcome.result == "aided" for outcome in beat.outcomes)
        ours = beat.deed.actor is not None and beat.deed.actor.player
        return 2 * _weight(beat) + 3 * (ours and not aid) + 5 * bled - 3 * aid

    spare = [b for b in beats if _weight(b) < ESSENTIAL and not _is_trifle(b, beats, melee)]
    least = 5 if beats[3:] else 3 if essential and beats[2:] else 0
    kept = sorted((beat for beat in spare if claim(beat) >= least), key=claim, reverse=True)
    kept = kept[: max(1, _MOST_BEATS - melee - len(essential))]
    return sorted([*essential, *kept], key=lambda beat: beat.deeds[0].at) or beats[:_MOST_BEATS]


def _is_trifle(beat: Beat, beats: Sequence[Beat], melee: bool) -> bool:
    """It came to little, in a round that has more to tell."""
    singed = beat.deed.kind == "power" and all(
        o.slight or o.result == "pressed" for o in beat.outcomes
    )
    nicked = len(beat.told) == 1 and all(
        o.slight and not (o.spent or o.conditions) for o in beat.outcomes
    )
    if (singed or (nicked and beat.outcomes)) and melee and beats[3:]:
        return True
    if any(o.before.up and (o.result in ("hurt", "healed") or o.conditions) for o in beat.outcomes):
        return False
    if any(o.target.foe and o.before.body > 0 == o.after.body for o in beat.outcomes):
        return False
    falls = [each.deed.at for each in beats if any(o.fell for o in each.outcomes)]
    if beats[2:] and ((falls and beat.deed.futile) or not beat.deed.actor):
        return True
    if melee and falls and beats[3:] and all(o.result == "aided" for o in beat.outcomes):
        return True
    trails = beat.told[0].at > falls[-1] if falls else beat is beats[-1] and beat.deed.futile
    sides = {outcome.target.foe for outcome in beat.outcomes if outcome.result != "aided"}
    outdone = any(o.result == "hurt" and o.target.foe in sides for b in beats for o in b.outcomes)
    return bool(trails and beats[3:]) or (melee and outdone and bool(beats[2:]))


def _rescues(fight: Fight, who: Person, before: int) -> list[Person]:
    done = fight.done_by(who, before)
    return [o.target for _, o in done if o.rose and o.result == "healed"]


def _backstory(fight: Fight, beat: Beat, outcome: Outcome | None, first: bool) -> list[Remark]:
    """What earlier rounds did to give the climax its meaning, if it would interrupt nothing."""
    this, at = fight.rounds[-1], beat.deeds[0].at
    if not (outcome and outcome.downed):
        return []
    if not (first and outcome.fell):
        return untended(fight, beat.deed)
    who, start = outcome.target, this.deeds[0].at
    if who.foe:
        victims = (o.target for _, o in fight.done_by(who, start) if o.fell)
        felled = dict.fromkeys(each for each in victims if not fight.is_up(each, at))
        worth = felled and not (beat.link or beat.setup or fight.in_pack(who))
        return [Remark("had_felled", at, (who,), tuple(felled))] if worth else []
    if (saved := _rescues(fight, who, start)) and saved == _rescues(fight, who, at):
        count = len(saved) if len(set(saved)) == 1 else 1
        return [Remark("had_rescued", at, (who,), tuple(dict.fromkeys(saved)), count)]
    rises = [d.at for d, o in fight.done_to(who, at) if o.rose and o.result == "healed"]
    if rises and rises[-1] < start:
        return [Remark("had_risen", at, (who,), count=len(rises))]
    return []


def _closing(fight: Fight) -> Iterator[Remark]:
    """How things stand, if that is news."""
    this, end = fight.rounds[-1], fight.end
    outcomes = [outcome for deed in this.deeds for outcome in deed.outcomes]
    fallen = {outcome.target.foe for outcome in outcomes if outcome.fell}
    party, foes = standing(fight, False), standing(fight, True)
    dying = tuple(p.who for p in this.side(False) if p.health.state == "dying" and p.who.player)
    forgotten = tuple(who for who in dying if not any(o.fell and o.target == who for o in outcomes))
    if is_beaten(fight, False):
        if False in fallen:
            yield Remark("wiped", end, side(fight, False), foes)
    elif is_beaten(fight, True):
        routed = all(fight.is_beaten(who, end) for who in side(fight, True))
        finished = any(o.target.foe and o.result == "hurt" for o in outcomes)
        if (True in fallen or finished) and routed and not dying:
            yield _victory_and_its_price(fight, outcomes)
        elif dying:
            yield Remark("won_too_dear" if routed else "still_dying", end, dying)
    elif False in fallen and len(party) == 1 and foes:
        yield Remark("alone", end, party, foes)
    elif True in fallen and False not in fallen and len(foes) == 1:
        last = next(d for d in reversed(this.deeds) if any(o.fell for o in d.outcomes))
        sleepers = not all(fight.is_beaten(who, end) for who in side(fight, True) if who != foes[0])
        if not sleepers and not any(
            foes[0] in (d.actor, *d.targets) for d in this.deeds if d.at > last.at
        ):
            yield Remark("one_left", end, foes)
    elif not forgotten and _is_fewer(fight, party):
        yield Remark("fewer", end, party, count=len(party))
    elif forgotten:
        yield Remark("still_dying", end, forgotten)
    elif True in fallen and False not in fallen and any(map(fight.in_crowd, foes)):
        yield Remark("many_left", end, foes, count=len(foes))
    elif not fallen:
        yield from islice(_balance(fight, party, foes), 1)


def _victory_and_its_price(fight: Fight, outcomes: Sequence[Outcome]) -> Remark:
    """A fall in this round has just been told, and needs no reminder."""
    down = [p for p in fight.rounds[-1].side(False) if p.who.player and not p.health.up]
    dead = tuple(each.who for each in down if each.health.state == "dead")
    who = dead or tuple(each.who for each in down)
    if not who or any(outcome.downed and outcome.target in who for outcome in outcomes):
        return victory(fight)
    return Remark("mourned" if dead else "left_down", fight.end, who, count=len(who))


def _is_fewer(fight: Fight, party: Sequence[Person]) -> bool:
    """A character has fallen for the first time, and lies there alive."""
    falls = [(d, o) for d in fight.deeds for o in d.outcomes if o.fell and o.target.player]
    old = {outcome.target for deed, outcome in falls if deed.round < fight.rounds[-1].number}
    new = {o.target for _, o in falls if not o.died} - old - set(party)
    return bool(new) and all(who.player for who in party)


def _balance(fight: Fight, party: Sequence[Person], foes: Sequence[Person]) -> Iterator[Remark]:
    """Who has had the better of it, in the round that first shows it."""
    this, end = fight.rounds[-1], fight.end
    now = [outcome for deed in this.deeds for outcome in deed.outcomes]
    earlier = [o for deed in fight.deeds if deed.round < this.number for o in deed.outcomes]
    had_bled, bled = (
        {o.target.foe for o in outcomes if o.result == "hurt"}
        for outcomes in (earlier, (*earlier, *now))
    )
    if any(outcome.spent or (outcome.nonlethal and outcome.result == "hurt") for outcome in now):
        return
    if not bled and this.number == 2 and any(outcome.result == "pressed" for outcome in now):
        yield Remark("bloodless", end)
    if len(foes) != 1 or side(fight, True)[1:]:
        return
    suffered = [outcome for outcome in now if outcome.target == foes[0]]
    if len(party) == 1 == len(side(fight, False)) and len(bled) == 2 > len(had_bled):
        yield Remark("both_bled", end, tuple(party), tuple(foes))
    if suffered and suffered[0].before.body > 2 == suffered[-1].after.body:
        yield Remark("worn", end, tuple(foes))
    borne = [outcome for outcome in now if (outcome.target,) == side(fight, False)]
    if borne and borne[0].before.body > 2 == borne[-1].after.body:
        yield Remark("worn", end, tuple(party))
    if len(fight.cast) == 2 == len({o.target for o in now if o.result == "hurt"}):
        yield Remark("even", end)
    if bled == {True} != had_bled and any(deed.actor == foes[0] for deed in this.deeds):
        yield Remark("one_sided", end, tuple(foes))
    if bled == {False} != had_bled and suffered:
        yield Remark("untouched", end, tuple(foes))


def _subject(
    fight: Fight, deed: Deed, outcome: Outcome | None
) -> tuple[Subject, Person | None, Person | None]:
    """With its doer and its done-to."""
    if outcome is None:
        return "preparation", deed.actor, None
    if outcome.fell and (friend := avenged(fight, deed, outcome)):
        return "vengeance", deed.actor, friend
    subjects = (name for name, fits in _subjects(fight, deed, outcome) if fits)
    return next(subjects), deed.actor, outcome.target


def _subjects(fight: Fight, deed: Deed, outcome: Outcome) -> Sequence[tuple[Subject, object]]:
    """The first that fits is the round's."""
    this, target = fight.rounds[-1], outcome.target
    hero, slain = not target.foe and outcome.downed, target.foe and outcome.fell
    outcomes = [each for done in this.deeds for each in done.outcomes]
    hurt = {each.target.foe for each in outcomes if each.result == "hurt"}
    casters = {each.actor.foe for each in this.deeds if each.spell and each.actor}
    great = outcome.heavy or (outcome.critical and not outcome.slight)
    own = deed.actor and fight.health(deed.actor, deed.at)
    earlier = (each for done in fight.deeds if done.round < this.number for each in done.outcomes)
    return (
        ("wipe", hero and is_beaten(fight, False) and side(fight, False)[1:]),
        ("too_late", hero and deed.kind == "upkeep" and not outcome.fell),
        ("death", hero and outcome.died),
        ("healer_falls", hero and _rescues(fight, target, deed.at)),
        ("falls_again", hero and any(o.fell for _, o in fight.done_to(target, deed.at))),
        ("hero_falls", hero),
        ("revival", outcome.rose and target.foe and outcome.result in ("healed", "regrew")),
        ("rescue", not target.foe and outcome.rose and outcome.result == "healed"),
        ("foe_falls", slain and not fight.kin(target)[1:]),
        ("victory", slain and all(fight.is_beaten(who, fight.end) for who in side(fight, True))),
        ("slaughter", slain and sum(each.fell and each.target.foe for each in outcomes) > 2),
        ("kill", slain),
        ("mopping_up", target.foe and not outcome.before.up and deed.actor),
        ("arrival", deed.kind in ("arrive", "appear", "summon")),
        ("maiming", outcome.grave),
        ("spell_duel", len(casters) == 2 and deed.spell),
        ("spellbound", outcome.disabled and deed.spell),
        (
            "last_stand",
            own and own.body <= 1 and target.foe and deed.kind == "attack" and not deed.futile,
        ),
        ("great_blow", deed.actor and great and not deed.power),
        ("blast", deed.kind == "power" and deed.outcomes[1:] and outcome.result == "hurt"),
        ("breach", outcome.broke_guard),
        ("mending", outcome.result == "healed"),
        ("first_blood", hurt and not any(each.result == "hurt" for each in earlier)),
        ("exchange", len(hurt) == 2),
        ("mauling", outcome.result == "hurt"),
        ("pressure", any(each.result in ("pressed", "afflicted") for each in outcomes)),
        ("preparation", outcome.result == "aided"),
        ("stalemate", True),
    )
