"""What a fight's story sums up in a sentence, where a list would drone."""

from collections.abc import Sequence

from fullround.cogs.stories.facts.model import Deed, Fight, Person
from fullround.cogs.stories.planning.beats import by_pack, depends
from fullround.cogs.stories.planning.model import Beat
from fullround.cogs.stories.planning.weights import weight_of
from fullround_rules.records import changed


def culled(fight: Fight, beats: Sequence[Beat]) -> list[Beat]:
    """A crowd's losses are one beat, told when they end. The last of all keeps its own."""

    def is_cull(beat: Beat) -> bool:
        deed, words = beat.deed, fight.until(beat.deed.round).rounds[-1].words
        if not deed.actor or len(deed.outcomes) != 1 or deed.said or deed.described in words:
            return False
        who = deed.targets[0]
        felled = deed.outcomes[0].fell and who.foe and fight.in_crowd(who) and not deed.actor.foe
        return felled and not fight.is_last(who, deed.at) and beat is not beats[-1]

    found: list[Beat] = []
    culls: dict[str, Beat] = {}
    for beat in beats:
        if is_cull(beat):
            kind = beat.deed.targets[0].kind
            if earlier := culls.get(kind):
                at = found.index(earlier)
                killers = {deed.actor for deed in earlier.deeds}
                since = [outcome for each in found[at + 1 :] for outcome in each.outcomes]
                if not any(o.target in killers and (o.fell or o.disabled) for o in since):
                    beat = Beat(found.pop(at).deeds + beat.deeds)
            culls[kind] = beat
        found.append(beat)
    return found


def with_onslaught(fight: Fight, beats: list[Beat]) -> list[Beat]:
    """All the blood that a crowd drew before anything else befell the party is one beat."""
    told = [deed for beat in beats for deed in beat.told]
    blows: list[Deed] = []
    kind = ""
    for deed in fight.deeds:
        if any(o.fell and o.target.player for o in deed.outcomes):
            break
        if deed.actor and by_pack(fight, deed) and is_blow(deed) and deed not in told:
            since = (each for each in told if blows and blows[0].at < each.at < deed.at)
            if not blows or (deed.actor.kind == kind and not depends(fight, since, (deed,))):
                blows, kind = [*blows, deed], deed.actor.kind
    if len({deed.actor for deed in blows}) < 2:
        blows = sorted((deed for deed in blows if not deed.outcomes[0].slight), key=weight_of)[-1:]
    if not blows:
        return beats
    at = sum(beat.deed.at < blows[0].at for beat in beats)
    return [*beats[:at], Beat(tuple(blows)), *beats[at:]]


def with_wearing_down(fight: Fight, beats: list[Beat]) -> list[Beat]:
    """The untold wounds that brought a great foe near its fall, from those still standing."""
    fallen = [o.target for beat in beats for o in beat.outcomes if o.fell and o.target.foe]
    for foe in [who for who in fallen if not fight.in_pack(who)][-1:]:
        low = min(d.at for d, o in fight.done_to(foe, fight.end) if o.after.body <= 1 or o.fell)
        index, beat = next((i, beat) for i, beat in enumerate(beats) if beat.deed.at >= low)
        told = {deed.at for each in beats if each is not beat for deed in each.told}
        blows = tuple(
            deed
            for deed, outcome in fight.done_to(
                foe, beat.told[0].at if beat.deeds[1:] else beat.deed.at
            )
            if outcome.result == "hurt" and deed.at not in told and not deed.outcomes[1:]
            if deed.actor and deed.actor.player and _stayed_up(fight, deed.actor, deed, beat.deed)
        )
        if len({deed.actor for deed in blows}) > 1:
            whole = [Beat(blows, link="wearing"), changed(beat, setup=())]
            return [*beats[:index], *whole, *beats[index + 1 :]]
    return beats


def relay_of(fight: Fight) -> list[Deed]:
    """Falls and rescues in pairs, after the first, if one healer has enough to be counted."""
    pairs = []
    for rise in (d for d in fight.deeds if [o.rose for o in d.outcomes] == [True] and not d.said):
        who = rise.targets[0]
        falls = [deed for deed, outcome in fight.done_to(who, rise.at) if outcome.fell]
        if who.player and rise.actor and falls and not (falls[-1].outcomes[1:] or falls[-1].said):
            pairs.append((falls[-1], rise))
    if len(pairs) < 3 or len({rise.actor for _, rise in pairs}) > 1:
        return []
    return [deed for pair in pairs[1:] for deed in pair]


def _stayed_up(fight: Fight, who: Person, first: Deed, last: Deed) -> bool:
    return not any(d.at > first.at and o.fell for d, o in fight.done_to(who, last.at))


def is_blow(deed: Deed) -> bool:
    return deed.kind == "attack" and [outcome.result for outcome in deed.outcomes] == ["hurt"]
