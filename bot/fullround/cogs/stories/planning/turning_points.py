"""Which deeds a fight's story tells."""

from fullround.cogs.stories.facts.model import Deed, Fight
from fullround.cogs.stories.planning.standing import (
    side,
)
from fullround.cogs.stories.planning.weights import weight_of, weight_of_outcome

_GREAT_BLOW = 7
_MOST_COLOUR = 3
_MOST_LINES = 2
_ENOUGH = 4


def chosen_deeds(fight: Fight, summed_up: set[int]) -> list[Deed]:
    """Every turning point, and for colour the best of the rest, one to a fighter."""
    repeats = (summed_up or _repeated_falls(fight)) | _repeated_holds(fight)
    deeds = [d for d in fight.deeds if d.at not in repeats and weight_of(d)]
    chosen = {d.at: d for d in deeds if _is_turning_point(fight, d)}
    lines = max(0, _MOST_LINES - sum(bool(deed.said) for deed in chosen.values()))
    spoken = {
        deed.actor: deed
        for deed in reversed(deeds)
        if deed.said and not deed.futile and all(o.before.up for o in deed.outcomes)
    }
    spoken = {who: deed for who, deed in spoken.items() if deed.at not in chosen}
    chosen |= {deed.at: deed for deed in list(spoken.values())[:lines]}
    coloured, powers = set[str](), {deed.power for deed in chosen.values()} - {""}
    room = min(_MOST_COLOUR + len(fight.rounds) // 5, 6 + len(fight.rounds) // 4 - len(chosen))
    for deed in sorted(deeds, key=lambda deed: weight_of(deed, spoken=False), reverse=True):
        if deed.at in chosen or not deed.actor or deed.actor.kind in coloured or room < 1:
            continue
        struck = [o for o in deed.outcomes if o.target.foe != deed.actor.foe and o.before.up]
        major = struck[1:] or any(not fight.in_crowd(o.target) for o in struck)
        landed = any(o.result == "hurt" or o.conditions for o in struck)
        felled = (o.target for d in chosen.values() if d.actor == deed.actor for o in d.outcomes)
        if len(chosen) >= _ENOUGH and set(felled) & set(deed.targets):
            continue
        major = major and (landed or struck[1:]) and not fight.in_crowd(deed.actor)
        least = 3 if len(chosen) < _ENOUGH else 5
        # The party's ordinary blows at a lone foe are told together, as its wearing down.
        lone = len(struck) == 1 and struck[0].target.foe and not fight.in_pack(struck[0].target)
        if (any(o.target.foe and fight.in_pack(o.target) for o in struck) and not struck[1:]) or (
            lone and side(fight, False)[1:] and not (struck[0].broke_guard or struck[0].conditions)
        ):
            least = _GREAT_BLOW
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
        (
            o.fell
            and (deed.actor or not fight.in_crowd(o.target) or fight.is_last(o.target, deed.at))
        )
        or (o.rose and (o.result == "healed" or not fight.in_crowd(o.target)))
        or o.result == "freed"
        or (o.died and (o.target.player or (deed.actor and not fight.kin(o.target)[1:])))
        or (o.disabled and (deed.kind == "power" or "paralysed" in o.conditions))
        or ((o.grave or o.critical > 2) and not fight.in_crowd(o.target))
        for o in deed.outcomes
    )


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


def _repeated_holds(fight: Fight) -> set[int]:
    """A spell on one victim is told once, as is breaking free, and any hold in a crowd."""
    seen, skipped = set[object](), set[int]()
    for deed in fight.deeds:
        outcome = max(deed.outcomes, key=weight_of_outcome, default=None)
        if not outcome or any(o.downed or o.grave for o in deed.outcomes):
            continue
        if outcome.result == "freed" or outcome.disabled:
            crowd = any(fight.in_crowd(who) for who in (deed.actor, outcome.target) if who)
            key = (outcome.target.foe, outcome.disabled) if crowd else (deed.power, outcome.target)
            skipped |= {deed.at} if key in seen else set()
            seen.add(key)
    return skipped
