"""The plan of a whole fight: its turning points, and how it ended."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fullround.cogs.stories.facts.model import CallBack, Deed, Fight, Person
from fullround.cogs.stories.planning.beats import beats_of, linked
from fullround.cogs.stories.planning.model import Beat, Paragraph, Plan, Remark, Subject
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
from fullround.cogs.stories.planning.weights import weight_of
from fullround_rules.records import changed

_TURNING_POINT = 9
_MOST_COLOUR = 3
_MOST_LINES = 2
_PARAGRAPH = 4


def plan_tale(fight: Fight, call_back: CallBack | None = None) -> Plan:
    told = _chosen(fight)
    moments = {deed.at for deed in told}
    setups = [d for d in fight.deeds if d.at not in moments and _can_set_up(fight, d)]
    beats = [beat for beat in beats_of(fight, told, setups) if beat.deed.at in moments]
    beats = _with_reversal(_culled(fight, beats))
    paragraphs: list[list[Beat | Remark]] = []
    previous, remarked = fight.rounds[0].number - 1, set[str]()
    for part in _in_parts(beats) or [[]]:
        items: list[Beat | Remark] = [] if paragraphs else [opening(fight)]
        for beat in linked(fight, part):
            passed = _meanwhile(fight, previous, beat.deeds[0])
            items += [each for each in passed if each.kind not in remarked]
            items += [each for each in untended(fight, beat.deed) if each.kind not in remarked]
            remarked |= {each.kind for each in items if isinstance(each, Remark)}
            if beat.deeds == beats[-1].deeds and weight_of(beat.deed) >= _TURNING_POINT:
                items += [changed(beat, climax=True), *downfall(fight, beat)]
            else:
                items.append(beat)
                items += [each for each in downfall(fight, beat) if each.kind not in remarked]
                if "alone" not in remarked and (lone := _left_alone(fight, beat.deed)):
                    items += lone
                    remarked.add("alone")
            previous = beat.deed.round
        paragraphs.append(items)
    paragraphs[0] = list(recalling(paragraphs[0], call_back))
    paragraphs[-1] += _ending(fight)
    whole: tuple[Paragraph, ...] = tuple(map(tuple, paragraphs))
    return Plan(*_subject(fight), whole)


def _can_set_up(fight: Fight, deed: Deed) -> bool:
    if deed.kind != "attack" or not deed.actor or len(deed.outcomes) != 1 or deed.fumble:
        return False
    outcome = deed.outcomes[0]
    crowd = fight.in_crowd(deed.actor) or fight.in_crowd(outcome.target)
    return outcome.after.up and outcome.result in ("hurt", "pressed") and not crowd


def _chosen(fight: Fight) -> list[Deed]:
    """Every turning point, and for colour the best of the rest, one to a fighter."""
    repeats = _repeated_falls(fight)
    deeds = [d for d in fight.deeds if d.at not in repeats and weight_of(d)]
    chosen = {d.at: d for d in deeds if _is_turning_point(fight, d)}
    spoken = {deed.actor: deed for deed in reversed(deeds) if deed.said and not deed.futile}
    chosen |= {deed.at: deed for deed in list(spoken.values())[-_MOST_LINES:]}
    coloured, powers = set[str](), {deed.power for deed in chosen.values()} - {""}
    room = min(_MOST_COLOUR + len(fight.rounds) // 5, 7 + len(fight.rounds) // 2 - len(chosen))
    for deed in sorted(deeds, key=lambda deed: weight_of(deed, spoken=False), reverse=True):
        if deed.at in chosen or not deed.actor or deed.actor.kind in coloured or room < 1:
            continue
        struck = [o for o in deed.outcomes if o.target.foe != deed.actor.foe and o.before.up]
        major = struck[1:] or any(not fight.in_crowd(o.target) for o in struck)
        landed = any(o.result == "hurt" or o.broke_guard or o.disabled for o in struck)
        felled = (o.target for d in chosen.values() if d.actor == deed.actor for o in d.outcomes)
        if len(chosen) >= _PARAGRAPH and set(felled) & set(deed.targets):
            continue
        major = major and (landed or struck[1:])
        least = 3 if len(chosen) < _PARAGRAPH else 5
        if (
            major
            and weight_of(deed, spoken=False) >= least
            and deed.power not in powers
            and not deed.futile
        ):
            chosen[deed.at], room = deed, room - 1
            coloured.add(deed.actor.kind)
            powers |= {deed.power} - {""}
    return sorted(chosen.values(), key=lambda deed: deed.at)


def _is_turning_point(fight: Fight, deed: Deed) -> bool:
    if deed.kind in ("arrive", "appear", "leave", "summon"):
        return True
    return any(
        (o.fell and (deed.actor or not fight.in_crowd(o.target) or deed.at == fight.end - 1))
        or (o.rose and (o.result == "healed" or not fight.in_crowd(o.target)))
        or o.result == "freed"
        or (o.died and (o.target.player or (deed.actor and not fight.kin(o.target)[1:])))
        or (o.disabled and (deed.kind == "power" or "paralysed" in o.conditions))
        or ((o.grave or o.critical > 2) and not fight.in_crowd(o.target))
        for o in deed.outcomes
    )


def _with_reversal(beats: list[Beat]) -> list[Beat]:
    """The first character's fall, if until then the tale had been the party's."""
    for index, beat in enumerate(beats):
        if any(o.fell and o.target.player for o in beat.deed.outcomes):
            before = [o for each in beats[:index][-2:] for o in each.deed.outcomes]
            if before and all(outcome.target.foe for outcome in before) and not beat.setup:
                beats[index] = changed(beat, link="reversal")
            break
    return beats


def _left_alone(fight: Fight, deed: Deed) -> list[Remark]:
    left = tuple(who for who in side(fight, False) if fight.is_up(who, deed.at + 1))
    lost = any(outcome.fell and outcome.target.player for outcome in deed.outcomes)
    return [Remark("alone", deed.at + 1, left)] if lost and len(left) == 1 else []


def _repeated_falls(fight: Fight) -> set[int]:
    """Of someone who is up and down all fight, the first and the last times are enough."""
    skipped: set[int] = set()
    for who in fight.cast:
        turns = [(d, o) for d, o in fight.done_to(who, fight.end) if o.fell or o.rose][2:-1]
        for (fall, down), (rise, _) in zip(turns[::2], turns[1::2], strict=False):
            alone = len(fall.outcomes) == len(rise.outcomes) == 1
            if down.fell and alone and not (fall.said or rise.said):
                skipped |= {fall.at, rise.at}
    return skipped


def _culled(fight: Fight, beats: Sequence[Beat]) -> list[Beat]:
    """A run of kills among a crowd is one beat. The last of all keeps its own."""

    def is_cull(beat: Beat) -> bool:
        deed, words = beat.deed, fight.until(beat.deed.round).rounds[-1].words
        plain = deed.actor and deed.kind == "attack" and not (deed.said or deed.described in words)
        felled = all(o.fell and o.target.foe and fight.in_crowd(o.target) for o in deed.outcomes)
        return bool(plain and felled) and beat is not beats[-1]

    found: list[Beat] = []
    running = False
    for beat in beats:
        if running and is_cull(beat):
            found[-1] = Beat(found[-1].deeds + beat.deeds)
        else:
            found.append(beat)
        running = is_cull(beat)
    return found


def _in_parts(beats: Sequence[Beat]) -> list[list[Beat]]:
    """A paragraph ends with a round, once it is long enough."""
    parts: list[list[Beat]] = []
    for index, beat in enumerate(beats):
        full = parts and len(parts[-1]) >= _PARAGRAPH - (len(parts) == 1) and beats[index + 1 :]
        if not parts or (full and beat.deeds[0].round > parts[-1][-1].deed.round):
            parts.append([])
        parts[-1].append(beat)
    return parts


def _meanwhile(fight: Fight, after: int, deed: Deed) -> list[Remark]:
    """For the rounds that the tale passes over, if both sides fought in them."""
    between = [d for d in fight.deeds if after < d.round < deed.round and d.kind == "attack"]
    if len({each.actor.foe for each in between if each.actor}) < 2:
        return []
    earlier = (each for each in fight.deeds if each.round < deed.round)
    if all(outcome.result != "hurt" for each in earlier for outcome in each.outcomes):
        return [Remark("guarded", deed.at)]
    if deed.round - after <= 2:
        return []
    hits = Counter(d.actor for d in between if d.actor and any(o.hits for o in d.outcomes))
    for who, count in hits.most_common(1):
        if count >= 2 * (hits.total() - count) and count > 1 and not fight.kin(who)[1:]:
            return [Remark("upper_hand", deed.at, (who,))]
    return [Remark("grind", deed.at)]


def _rescuers(fight: Fight) -> dict[Person, Person]:
    """Of each character who was brought back, and is standing still."""
    return {
        outcome.target: deed.actor
        for deed in fight.deeds
        for outcome in deed.outcomes
        if deed.actor and outcome.rose and outcome.result == "healed"
        if outcome.target in standing(fight, False)
    }


def _ending(fight: Fight) -> Iterator[Remark]:
    end, party, foes = fight.end, standing(fight, False), standing(fight, True)
    closing = [each for each in fight.rounds[-1].side(False) if each.who.player]
    dead = tuple(each.who for each in closing if each.health.state == "dead")
    down = tuple(each.who for each in closing if not each.health.up and each.who not in dead)
    if is_beaten(fight, False):
        yield Remark("wiped", end, side(fight, False), foes)
        return
    last = {o.target: o for d in fight.deeds for o in d.outcomes if o.asleep or o.rose or o.fell}
    sleepers = [who for who, outcome in last.items() if who.foe and outcome.asleep]
    if sleepers and all(fight.is_beaten(who, end) and fight.health(who, end) for who in sleepers):
        yield Remark("mopped_up", end)
    if not is_beaten(fight, True):
        yield Remark("unfinished", end, party, foes, count=fight.rounds[-1].last)
    elif not (dead or down):
        suffered = [o for who in party for _, o in fight.done_to(who, end)]
        harmed = any(o.result == "hurt" or o.conditions for o in suffered)
        marked = tuple(each.who for each in closing if each.health.body == 2)
        if owed := _rescuers(fight):
            saved = next(reversed(owed))
            yield Remark("owed", end, (saved,), (owed[saved],))
        elif not harmed and victory(fight).kind == "won":
            yield Remark("unscathed", end, party)
        elif weak := tuple(each.who for each in closing if each.health.body <= 1):
            yield Remark("tottering", end, weak)
        elif marked and victory(fight).kind == "won":
            yield Remark("scarred", end, marked)
        else:
            yield victory(fight)
        return
    won = is_beaten(fight, True)
    if dead:
        yield Remark("mourned", end, dead, count=won)
    if down:
        yield Remark("left_down", end, down, count=won and not dead)


def _subject(fight: Fight) -> tuple[Subject, Person | None, Person | None]:
    """With the character whose story it is, and the chief foe."""
    party, foes = side(fight, False), side(fight, True)
    part = Counter[Person | None]()
    for deed in fight.deeds:
        part.update(dict.fromkeys((deed.actor, *deed.targets), weight_of(deed)))
    chief = max(foes, key=lambda who: (not fight.in_crowd(who), part[who]), default=None)
    falls = [(d, o) for d in fight.deeds for o in d.outcomes if o.fell]
    lost = [o.target for _, o in falls if o.target.player]
    slayer = next((d.actor for d, o in reversed(falls) if o.target == chief), None)
    dead = [p.who for p in fight.rounds[-1].side(False) if p.health.state == "dead"]
    if is_beaten(fight, False):
        return "last_fight", lost[-1] if lost else None, chief
    if not is_beaten(fight, True):
        return "undecided", None, chief
    if mourned := [who for who in dead if who.player]:
        return "price", None if mourned[1:] else mourned[0], chief
    if owed := _rescuers(fight):
        return "comeback", slayer if slayer in owed else next(iter(owed)), chief
    if len(party) == len(foes) == 1:
        return "duel", party[0], chief
    if (start := opening(fight)).kind == "ambush" and start.who[0].foe:
        return "trap", None, chief
    if lost:
        return "hard_won", lost[0], chief
    if chief and fight.kin(chief)[1:]:
        return "horde", None, chief
    return "rout" if len(fight.rounds) <= 2 else "slaying", slayer, chief
