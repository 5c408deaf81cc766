"""How a fight ended, and what its story is about."""

from collections import Counter
from collections.abc import Iterator

from fullround.cogs.stories.facts.model import Fight, Person
from fullround.cogs.stories.planning.model import Remark, Subject
from fullround.cogs.stories.planning.standing import (
    is_beaten,
    opening,
    side,
    standing,
    victory,
)
from fullround.cogs.stories.planning.weights import weight_of


def ending(fight: Fight, last_told: int) -> Iterator[Remark]:
    end, party, foes = fight.end, standing(fight, False), standing(fight, True)
    closing = [each for each in fight.rounds[-1].side(False) if each.who.player]
    dead = tuple(each.who for each in closing if each.health.state == "dead")
    down = tuple(each.who for each in closing if not each.health.up and each.who not in dead)
    if is_beaten(fight, False):
        hurt = [(d, o) for d in fight.deeds for o in d.outcomes if o.result == "hurt"]
        wounders = tuple(dict.fromkeys(d.actor for d, o in hurt if o.target.foe and d.actor))
        if len(side(fight, True)) == len(foes) == 1 and side(fight, False)[1:]:
            if not any(outcome.target.foe for _, outcome in hurt):
                yield Remark("invulnerable", end, foes)
            elif wounders:
                yield Remark("not_enough", end, wounders, foes)
        yield Remark("wiped", end, side(fight, False), foes)
        return
    last = {o.target: o for d in fight.deeds for o in d.outcomes if o.asleep or o.rose or o.fell}
    sleepers = [who for who, outcome in last.items() if who.foe and outcome.asleep]
    falls = [(d, o) for d in fight.deeds for o in d.outcomes if o.fell and o.target.foe]
    told = falls and fight.is_last(falls[-1][1].target, falls[-1][0].at)
    if (
        sleepers
        and not told
        and all(fight.is_beaten(who, end) and fight.health(who, end) for who in sleepers)
    ):
        yield Remark("mopped_up", end)
    if not is_beaten(fight, True):
        if fight.rounds[-1].number > last_told + 2:
            yield Remark("grind", end)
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


def subject_of(fight: Fight) -> tuple[Subject, Person | None, Person | None]:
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
        victors = standing(fight, True)
        victor = chief if chief in victors else next(iter(victors), None)
        return "last_fight", lost[-1] if lost else None, victor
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


def _rescuers(fight: Fight) -> dict[Person, Person]:
    """Of each character who was brought back, and is standing still."""
    return {
        outcome.target: deed.actor
        for deed in fight.deeds
        for outcome in deed.outcomes
        if deed.actor and outcome.rose and outcome.result == "healed"
        if outcome.target in standing(fight, False)
    }
