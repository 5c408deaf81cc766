"""The plan of a whole fight: its beats in paragraphs, and what passed between them."""

from collections import Counter
from collections.abc import Sequence

from fullround.cogs.stories.facts.model import UNSEEN, CallBack, Deed, Fight
from fullround.cogs.stories.planning.beats import beats_of
from fullround.cogs.stories.planning.ending import ending, subject_of
from fullround.cogs.stories.planning.links import linked
from fullround.cogs.stories.planning.model import Beat, Paragraph, Plan, Remark
from fullround.cogs.stories.planning.standing import (
    downfall,
    opening,
    recalling,
    side,
    untended,
)
from fullround.cogs.stories.planning.summing import (
    culled,
    is_blow,
    relay_of,
    with_onslaught,
    with_wearing_down,
)
from fullround.cogs.stories.planning.turning_points import chosen_deeds
from fullround.cogs.stories.planning.weights import weight_of
from fullround_rules.records import changed

_TURNING_POINT = 9
_PARAGRAPH = 4
_BLOWS = ("attack", "power")


def plan_tale(fight: Fight, call_back: CallBack | None = None) -> Plan:
    relay = relay_of(fight)
    told = chosen_deeds(fight, {deed.at for deed in relay})
    moments = {deed.at for deed in told}
    setups = [d for d in fight.deeds if d.at not in moments and _can_set_up(fight, d)]
    beats = [_trimmed(beat) for beat in beats_of(fight, told, setups) if beat.deed.at in moments]
    beats = _with_falls_linked(with_onslaught(fight, culled(fight, beats)))
    beats = with_wearing_down(fight, beats)
    paragraphs: list[list[Beat | Remark]] = []
    previous, remarked = fight.rounds[0].number - 1, set[str]()
    for part in _in_parts(beats) or [[]]:
        items: list[Beat | Remark] = [] if paragraphs else [opening(fight)]
        for beat in linked(fight, part):
            passed = _meanwhile(fight, previous, beat.deeds[0]) if beat.link != "wearing" else []
            items += [each for each in passed if each.kind not in remarked]
            if (
                relay
                and "relay" not in remarked
                and (beat.deed.at > relay[-1].at or beat == beats[-1])
            ):
                healer, fallen = relay[-1].actor or UNSEEN, tuple(d.targets[0] for d in relay[1::2])
                items.append(Remark("relay", relay[-1].at, (healer,), fallen, len(fallen)))
            items += [each for each in untended(fight, beat.deed) if each.kind not in remarked]
            looks = [each for each in downfall(fight, beat) if each.kind not in remarked]
            if beat.deeds == beats[-1].deeds and weight_of(beat.deed) >= _TURNING_POINT:
                items += _tended(fight, beats)
                items += [changed(beat, climax=True), *looks]
            else:
                lone = [] if "alone" in remarked else _left_alone(fight, beat.deed)
                items += [beat, *looks, *lone]
            remarked |= {each.kind for each in items if isinstance(each, Remark)}
            previous = max(previous, beat.deed.round)
        paragraphs.append(items)
    paragraphs[0] = list(recalling(paragraphs[0], call_back))
    paragraphs[-1] += ending(fight, previous)
    whole: tuple[Paragraph, ...] = tuple(map(tuple, paragraphs))
    return Plan(*subject_of(fight), whole)


def _can_set_up(fight: Fight, deed: Deed) -> bool:
    if deed.kind != "attack" or not deed.actor or len(deed.outcomes) != 1 or deed.fumble:
        return False
    outcome = deed.outcomes[0]
    crowd = fight.in_pack(deed.actor) or fight.in_crowd(outcome.target)
    return outcome.after.up and outcome.result in ("hurt", "pressed") and not crowd


def _trimmed(beat: Beat) -> Beat:
    """A set-up belongs to its payoff's round, and a worn guard only to the blow that broke it."""
    broke = any(outcome.broke_guard for outcome in beat.deed.outcomes)
    fresh = (deed for deed in beat.setup if deed.round == beat.deed.round and not beat.deed.said)
    return changed(beat, setup=tuple(d for d in fresh if broke or d.outcomes[0].result == "hurt"))


def _with_falls_linked(beats: list[Beat]) -> list[Beat]:
    """The first character's fall may be a reversal. Those between it and the last are brief."""
    falls = [i for i, b in enumerate(beats) if any(o.fell and o.target.player for o in b.outcomes)]
    for index in falls[:1]:
        before = [o for each in beats[:index][-2:] for o in each.outcomes]
        if before and all(outcome.target.foe for outcome in before) and not beats[index].setup:
            beats[index] = changed(beats[index], link="reversal")
    for index in falls[1:-1]:
        deed = beats[index].deed
        dire = deed.outcomes[1:] or deed.outcomes[0].died or deed.outcomes[0].grave
        last = beats[index - 1].deed
        acted = deed.targets[0] in (last.actor, *last.targets)
        if deed.kind == "attack" and not (dire or acted or deed.said):
            beats[index] = Beat((deed,), link="next_fall")
    return beats


def _left_alone(fight: Fight, deed: Deed) -> list[Remark]:
    left = tuple(who for who in side(fight, False) if fight.is_up(who, deed.at + 1))
    lost = any(outcome.fell and outcome.target.player for outcome in deed.outcomes)
    return [Remark("alone", deed.at + 1, left)] if lost and len(left) == 1 else []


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
    between = [d for d in fight.deeds if after < d.round < deed.round and d.kind in _BLOWS]
    if len({each.actor.foe for each in between if each.actor}) < 2:
        return []
    earlier = (each for each in fight.deeds if each.round < deed.round)
    if all(outcome.result != "hurt" for each in earlier for outcome in each.outcomes):
        return [Remark("guarded", deed.at)]
    traded = {each.actor.foe for each in between if each.actor and is_blow(each)}
    if deed.round - after <= 2:
        duel = len(fight.cast) == len(traded) == 2
        return [Remark("traded", deed.at)] if duel else []
    hits = Counter(d.actor for d in between if d.actor and any(o.hits for o in d.outcomes))
    for who, count in hits.most_common(1):
        if count >= 2 * (hits.total() - count) and count > 1 and not fight.kin(who)[1:]:
            return [Remark("upper_hand", deed.at, (who,))]
    return [] if any(map(fight.in_pack, side(fight, True))) else [Remark("grind", deed.at)]


def _tended(fight: Fight, beats: Sequence[Beat]) -> list[Remark]:
    """A healer's steady work, if the tale has no rescue to show it."""
    at = beats[-1].deed.at
    if any(o.result == "healed" or (o.fell and o.target.player) for b in beats for o in b.outcomes):
        return []
    heals = Counter(
        deed.actor
        for deed in fight.deeds
        if deed.actor and deed.actor.player and deed.at < at
        if any(outcome.result == "healed" for outcome in deed.outcomes)
    )
    return [Remark("tended", at, (who,), count=n) for who, n in heals.most_common(1) if n > 1]
