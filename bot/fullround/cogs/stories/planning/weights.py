"""How much a deed matters, going by what its card showed."""

from fullround.cogs.stories.facts.model import UNSEEN, Deed, Fight, Outcome

_ROUTINE, _ROUTINE_IN_A_PACK = 3, 6
"""An attack of no more weight than this may share a clause with others."""
ESSENTIAL = 8
"""A deed of this weight or more is never left out of its round."""


def weight_of_outcome(outcome: Outcome) -> int:
    hero = not outcome.target.foe
    if outcome.downed:
        if hero:
            return (20 if outcome.died else 16) if outcome.target.player else 9
        return 10 if outcome.fell else 3
    if outcome.rose:
        return 14 if outcome.result in ("healed", "regrew") else 8
    if not outcome.before.up:
        if hero:
            return 8 if outcome.result in ("healed", "hurt") else 4 * outcome.stabilised
        return 4 * (outcome.before.body > 0 and outcome.result == "hurt")
    wound = outcome.wound is not None and outcome.wound.severity != "mild"
    signs = (
        (9, outcome.grave or outcome.critical > 2),
        (8, outcome.disabled or outcome.result == "freed"),
        (8, hero and outcome.spent and outcome.heavy),
        (7, outcome.critical > 0 and not outcome.slight),
        (6, wound or outcome.heavy or outcome.spent),
        (5, outcome.broke_guard),
        (4, bool(outcome.conditions) or outcome.result == "healed"),
        (3, outcome.result == "hurt"),
        (2, outcome.result in ("pressed", "aided", "shrugged")),
    )
    return next((weight for weight, shown in signs if shown), 1)


def weight_of(deed: Deed, spoken: bool = True) -> int:
    """A line spoken with it makes it essential, unless `spoken` is false."""
    weights = sorted(map(weight_of_outcome, deed.outcomes), reverse=True) or [0]
    weight = weights[0] + min(3, sum(each >= 5 for each in weights[1:]))
    if deed.kind == "upkeep" or (deed.kind == "mishap" and not deed.outcomes[0].before.up):
        # A foe's lingering burn is news only when it ends them.
        lingers = all(o.target.foe and o.result == "hurt" and o.after.up for o in deed.outcomes)
        # A poison took hold when it was given, and not again in each round.
        lingers |= all(o.conditions == ("poisoned",) and o.after.up for o in deed.outcomes)
        return weight if weight >= 4 and not lingers else 0
    if (spoken and deed.said) or deed.kind in ("arrive", "appear", "leave", "summon"):
        return max(weight, ESSENTIAL)
    if deed.kind == "power":
        return max(weight, 5 if weight >= 2 and len(deed.outcomes) > 1 else 4)
    fumbled = deed.fumble and (deed.fumble != "stumbled" or (deed.actor and deed.actor.player))
    if deed.kind == "maneuver":
        return max(weight, 2 if deed.futile else 4)
    return max(weight, 4) if fumbled or deed.kind == "lost_spell" else weight


def is_routine(fight: Fight, deed: Deed) -> bool:
    """More is routine where a pack is on either end of the blow."""
    if deed.kind not in ("attack", "power") or not (deed.actor and deed.outcomes) or deed.said:
        return False
    outcome = deed.outcomes[0]
    if deed.fumble or outcome.target.foe == deed.actor.foe or deed.actor == UNSEEN:
        return False
    if not any(each.before.up for each in deed.outcomes):
        return outcome.target.foe and fight.in_pack(outcome.target) and weight_of(deed) < ESSENTIAL
    pack = fight.in_pack(deed.actor) or fight.in_pack(outcome.target)
    most = _ROUTINE_IN_A_PACK if pack else _ROUTINE
    if deed.outcomes[1:]:
        return False
    if deed.kind == "attack" and deed.actor.foe and fight.in_crowd(deed.actor):
        return not deed.power and weight_of(deed) <= ESSENTIAL
    if set(outcome.conditions) - {deed.power, "bleed", "diseased"}:
        return False
    if deed.kind == "power":
        plain = outcome.result == "pressed" or (outcome.result == "hurt" and pack)
        return plain and not fight.in_pack(deed.actor) and weight_of_outcome(outcome) <= most
    if outcome.wound and outcome.wound.severity != "mild" and not outcome.target.foe:
        return False
    return not deed.power and weight_of(deed) <= most
