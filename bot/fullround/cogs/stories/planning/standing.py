"""How a fight opened, and how it stands."""

from collections.abc import Iterator

from fullround.cogs.stories.facts.model import UNSEEN, CallBack, Deed, Fight, Person
from fullround.cogs.stories.planning.model import Beat, Remark


def standing(fight: Fight, foe: bool) -> tuple[Person, ...]:
    return tuple(each.who for each in fight.rounds[-1].side(foe) if each.health.up)


def side(fight: Fight, foe: bool) -> tuple[Person, ...]:
    return tuple(who for who in fight.cast if who.foe == foe)


def is_beaten(fight: Fight, foe: bool) -> bool:
    return bool(side(fight, foe)) and not standing(fight, foe)


def victory(fight: Fight) -> Remark:
    """It claims nothing about a foe who may still be about, unseen."""
    lurking = any(deed.actor == UNSEEN for deed in fight.deeds)
    return Remark("won_in_sight" if lurking else "won", fight.end, standing(fight, False))


def downfall(fight: Fight, beat: Beat) -> list[Remark]:
    """A last look at a character who is killed, or at a foe who is one of a kind."""
    deed = beat.deed
    fallen = [o for o in deed.outcomes if o.fell and not o.nonlethal]
    if dead := [o.target for o in fallen if o.died and o.target.player]:
        return [] if dead[1:] else [Remark("farewell", deed.at, (dead[0],))]
    whole = deed.kind == "attack" or (deed.actor and not any(o.died for o in fallen))
    great = [o.target for o in fallen if o.target.foe and not fight.kin(o.target)[1:]]
    return [Remark("downfall", deed.at, (who,)) for who in great[:1] if whole]


def untended(fight: Fight, deed: Deed) -> list[Remark]:
    """For a character who died between turns, with no healing since their fall."""
    for who in (o.target for o in deed.outcomes if o.died and not o.fell and o.target.player):
        changes = [d for d, o in fight.done_to(who, deed.at) if o.fell or o.result == "healed"]
        if deed.kind == "upkeep" and changes and fight.is_up(who, changes[-1].at):
            return [Remark("lay_dying", deed.at, (who,))]
    return []


def opening(fight: Fight) -> Remark:
    first = fight.rounds[0]
    party, foes = (
        tuple(each.who for each in first.opening if each.who.foe == foe and each.health.up)
        for foe in (False, True)
    )
    sides = {deed.actor.foe for deed in first.deeds if deed.actor}
    if first.surprise and sides == {True}:
        return Remark("ambush", 0, foes or (UNSEEN,), party)
    if first.surprise and sides == {False} and foes:
        return Remark("ambush", 0, party, foes)
    return Remark("duel" if len(party) == len(foes) == 1 else "meeting", 0, party, foes)


def recalling(items: list[Beat | Remark], call_back: CallBack | None) -> Iterator[Beat | Remark]:
    """The call-back goes before the first beat that its subject is in."""
    for item in items:
        deed = item.deed if isinstance(item, Beat) else None
        if call_back and deed and call_back.who in (deed.actor, *deed.targets):
            yield Remark(call_back.kind, deed.at, (call_back.who,), (call_back.other,))
            call_back = None
        yield item
