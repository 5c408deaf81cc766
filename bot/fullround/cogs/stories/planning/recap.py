"""The plan of one round."""

from collections.abc import Iterator, Sequence

from fullround.cogs.stories.facts.model import FUTILE, CallBack, Deed, Fight, Outcome, Person
from fullround.cogs.stories.planning.beats import avenged, beats_of, linked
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
    beats = _pruned(beats_of(fight, told, routine))
    items: list[Beat | Remark] = []
    start = opening(fight)
    if this.number == 1 and (this.words.get("scene") or start.kind == "ambush" or start.whom[1:]):
        items.append(start)
    if not beats:
        return Plan("lull", None, None, ((*items, Remark("lull", fight.end)),))
    climax = max(beats, key=lambda beat: (_weight(beat, spoken=False), beat.deed.at))
    outcome = max(climax.deed.outcomes, key=weight_of_outcome, default=None)
    for beat in linked(fight, beats):
        if beat.deeds == climax.deeds:
            beat = changed(beat, climax=_weight(beat, spoken=False) >= ESSENTIAL)
            items += _backstory(fight, beat, outcome)
        items += [beat, *downfall(fight, beat)]
    items += _closing(fight)
    subject, who, whom = _subject(fight, climax.deed, outcome)
    if subject == "great_blow" and climax.deeds[1:]:
        subject = "mauling"
    if this.number == 1 and start.kind == "ambush" and _weight(climax) < 16:
        subject = "ambush"
    return Plan(subject, who, whom, (tuple(recalling(items, call_back)),))


def _weight(beat: Beat, spoken: bool = True) -> int:
    return max(weight_of(deed, spoken) for deed in beat.deeds)


def _pruned(beats: list[Beat]) -> list[Beat]:
    """The lightest go first, the foes' before the party's, and no round trails off in misses."""
    essential = [beat for beat in beats if _weight(beat) >= ESSENTIAL]

    def claim(beat: Beat) -> int:
        actor = beat.deed.actor
        afterthought = bool(essential) and beat.deed.at > essential[-1].deed.at
        return 2 * _weight(beat) + 3 * bool(actor and actor.player) - 3 * afterthought

    spare = sorted((beat for beat in beats if _weight(beat) < ESSENTIAL), key=claim, reverse=True)
    least = 5 if essential and beats[3:] else 3 if beats[2 if essential else 3 :] else 0
    kept = [beat for beat in spare if claim(beat) >= least][: max(0, _MOST_BEATS - len(essential))]
    return sorted([*essential, *kept], key=lambda beat: beat.deeds[0].at) or beats[:_MOST_BEATS]


def _rescues(fight: Fight, who: Person, before: int) -> list[Person]:
    done = fight.done_by(who, before)
    return [o.target for _, o in done if o.rose and o.result == "healed"]


def _backstory(fight: Fight, beat: Beat, outcome: Outcome | None) -> list[Remark]:
    """What earlier rounds did to give the climax its meaning."""
    this, at = fight.rounds[-1], beat.deeds[0].at
    if not (outcome and outcome.downed):
        return []
    who, start = outcome.target, this.deeds[0].at
    if who.foe:
        felled = dict.fromkeys(o.target for _, o in fight.done_by(who, start) if o.fell)
        worth = (
            felled and outcome.fell and not beat.link and not beat.setup and not fight.kin(who)[1:]
        )
        return [Remark("had_felled", at, (who,), tuple(felled))] if worth else []
    if not outcome.fell:
        return untended(fight, beat.deed)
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
        if True in fallen and routed and not dying:
            yield victory(fight)
        elif dying:
            yield Remark("still_dying", end, dying)
    elif False in fallen and len(party) == 1 and foes:
        yield Remark("alone", end, party, foes)
    elif True in fallen and False not in fallen and len(foes) == 1:
        last = next(d for d in reversed(this.deeds) if any(o.fell for o in d.outcomes))
        unhurt = all(o.result != "hurt" for _, o in fight.done_to(foes[0], end))
        sleepers = not all(fight.is_beaten(who, end) for who in side(fight, True) if who != foes[0])
        if not sleepers and not any(
            foes[0] in (d.actor, *d.targets) for d in this.deeds if d.at > last.at
        ):
            yield Remark("one_left_unhurt" if unhurt else "one_left", end, foes)
    elif forgotten:
        yield Remark("still_dying", end, forgotten)
    elif True in fallen and False not in fallen and any(map(fight.in_crowd, foes)):
        yield Remark("many_left", end, foes, count=len(foes))
    elif len(foes) == 1 and not fallen:
        yield from _state_of(fight, foes[0])


def _state_of(fight: Fight, foe: Person) -> Iterator[Remark]:
    """A lone foe, in the round that first shows how hard or how mortal they are."""
    this, suffered = fight.rounds[-1], fight.done_to(foe, fight.end)
    now = [outcome for deed, outcome in suffered if deed.round == this.number]
    if len(now) == len(suffered) > 1 and all(o.result in (*FUTILE, "pressed") for o in now):
        yield Remark("untouched", fight.end, (foe,))
    elif now and now[0].before.body > 2 == now[-1].after.body:
        yield Remark("worn", fight.end, (foe,))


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
        ("rescue", not target.foe and not outcome.before.up and outcome.result == "healed"),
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
        ("exchange", hurt),
        ("pressure", any(each.result in ("pressed", "afflicted") for each in outcomes)),
        ("preparation", outcome.result == "aided"),
        ("stalemate", True),
    )
