"""What an attack did, as predicates that follow the attacker's name."""

import re
from collections.abc import Sequence

from fullround.cogs.stories.facts.model import FUTILE, Deed, Outcome
from fullround.cogs.stories.wording.draft import FULL_STOP, Draft, People
from fullround.cogs.stories.wording.effects import condition, fell_before, grouped
from fullround.cogs.stories.wording.grammar import joined, plural, times, with_article
from fullround.cogs.stories.wording.names import THEY, head_noun, pronouns_of, substance_of


def weapon_words(actors: People, outcome: Outcome) -> dict[str, str]:
    """`noun` is `axe`, and `weapon` is `her axe`."""
    noun, words = outcome.weapon.noun, pronouns_of(actors[0]) if actors else None
    if not noun:
        weapon = ""
    elif outcome.weapon.family in ("arrow", "shot"):
        weapon = with_article(noun)
    elif words:
        weapon = f"{words.possessive} {noun}"
    else:
        weapon = noun if noun.endswith("s") else with_article(noun)
    part = outcome.wound.part.replace("torso", "side") if outcome.wound else ""
    return {
        **{"noun": noun, "nouns": noun and plural(noun), "weapon": weapon},
        **{"part": part, "times": times(outcome.hits) if outcome.hits > 1 else ""},
    }


def attack(draft: Draft, deed: Deed, actors: People) -> str:
    groups = grouped(deed.outcomes, lambda o: (_kinds(draft, o)[-1], o.grave))
    telling = [g for g in groups if g[0].result not in FUTILE] or groups[:1]
    predicates = []
    if deed.power:
        predicates.append(draft.phrase("image", (deed.power, "strike"), actors))
    elif deed.charged and not deed.futile:
        predicates.append(draft.phrase("charge", a=actors))
    for group in reversed(telling):
        if not (deed.fumble and deed.futile):
            predicates += _predicates(draft, group, actors, alone=len(telling) == 1)
    fumble = draft.phrase("fumble", (deed.fumble,), actors) if deed.fumble else ""
    text = ", but ".join(filter(None, (joined([each for each in predicates if each]), fumble)))
    return text or draft.phrase("flail", a=actors)


def turned_about(draft: Draft, deed: Deed, actors: People) -> str:
    """A whole clause whose subject is the weapon or the victim. Empty if there is none."""
    if len(deed.outcomes) != 1 or deed.power or deed.fumble or deed.charged:
        return ""
    outcome = deed.outcomes[0]
    plain = not ((outcome.nonlethal and outcome.result == "hurt") or substance_of(outcome.target))
    if not plain or fell_before(draft, outcome) or (outcome.critical and outcome.downed):
        return ""
    kind, family = " ".join(_kinds(draft, outcome)), outcome.weapon.family
    variants, words = (f"{kind} {family}", kind), weapon_words(actors, outcome)
    # Someone who has just acted would seem to be acting still.
    prefer = [r"^\{a"] * (draft.fight.deeds[deed.at - 1].actor == outcome.target)
    return draft.phrase("turned", variants, actors, deed.targets, words, (family,), prefer)


def conditions_left(draft: Draft, deed: Deed) -> list[str]:
    """Whole clauses, for what an attack did besides its harm."""
    groups = grouped([o for o in deed.outcomes if o.conditions], lambda o: o.conditions[0])
    return [
        f"{draft.mark(tuple(o.target for o in group), 'name')} {condition(draft, group)}"
        for group in groups
        if group[0].conditions[0] not in ("bleed", "diseased", "weakened")
    ]


def leaving(draft: Draft, text: str, outcomes: Sequence[Outcome]) -> str:
    """Adds who is near collapse, if that is news: always of the party, and once of a foe."""
    hurt = [outcome for outcome in outcomes if outcome.result == "hurt" and not outcome.disabled]
    spent = tuple(dict.fromkeys(outcome.target for outcome in hurt if outcome.spent))
    if party := tuple(who for who in spent if not who.foe):
        spent = party
    elif not (spent and all(o.target == spent[0] for o in hurt) and draft.once("leaving")):
        return text
    elif pronouns_of(spent[0]) not in (None, THEY):
        return f"{text}, {draft.phrase('leaving', t=spent)}"
    return f"{text}{FULL_STOP}{draft.mark(spent, 'subject')} {draft.phrase('spent', t=spent)}"


def _kinds(draft: Draft, outcome: Outcome) -> list[str]:
    """The kinds of phrase that tell it, in order."""
    wound = outcome.wound.severity if outcome.wound else "mild"
    crowd = draft.fight.in_crowd(outcome.target)
    kinds = ["through"] * (outcome.broke_guard and not crowd)
    if outcome.downed:
        if not outcome.fell:
            return ["finish_off"]
        if wound in ("severed", "serious"):
            kinds = [wound]
        elif outcome.critical:
            kinds = []
        elif outcome.hits > 1 and not (kinds or crowd or outcome.weapon.family == "arrow"):
            kinds = ["repeated"]
        hero = "_hero" * outcome.target.player
        return [*kinds, f"slay{hero}" if outcome.died else f"fell{hero}"]
    if not outcome.before.up:
        if outcome.before.body > 0 == outcome.after.body:
            return ["finish_off"]
        return ["miss" if outcome.result in FUTILE else "strike_fallen"]
    if wound != "mild":
        return [*(["true_blow"] if outcome.critical else kinds), wound]
    if outcome.result == "hurt":
        if outcome.critical:
            return [*kinds, "critical"]
        return [*kinds, "flurry" if outcome.hits > 1 else "heavy" if outcome.heavy else "hit"]
    if outcome.broke_guard:
        return ["break"]
    named = {"pressed": "press", "shrugged": "shrugged", "concealed": "concealed"}
    return [named.get(outcome.result, "miss" if outcome.result in FUTILE else "touch")]


def _predicates(draft: Draft, group: Sequence[Outcome], actors: People, alone: bool) -> list[str]:
    outcome, targets = group[0], tuple(each.target for each in group)
    kinds, family = _kinds(draft, outcome), outcome.weapon.family
    # Without a pronoun, a target's name is said only once.
    nameless = pronouns_of(outcome.target) in (None, THEY)
    critical = "critical" * (outcome.critical > 0 and len(kinds) == 1)
    variants = (
        "nonlethal" * (outcome.nonlethal and outcome.result == "hurt"),
        "failing" * (outcome.after.guard == 1 and outcome.before.guard != 1),
        "again" * fell_before(draft, outcome),
        "unconscious" * (outcome.after.state in ("unconscious", "stable")),
        substance_of(outcome.target),
        *(f"{critical} {family}", critical),
        "sneak" * outcome.sneak,
        family,
    )
    traits = (family, "nonlethal" * outcome.nonlethal, "several" * (len(targets) > 1))
    if "repeated" in kinds and not draft.once("repeated"):
        kinds.remove("repeated")
    words = weapon_words(actors, outcome)
    found: list[str] = []
    for kind in kinds if alone or outcome.grave else kinds[-1:]:
        prefer = [f"^(?!{re.escape(each.partition(' ')[0])} )" for each in found]
        whom = () if nameless and kind in ("through", "true_blow", "repeated") else targets
        first = () if whom else ("unnamed",)
        found.append(draft.phrase(kind, (*first, *variants), actors, whom, words, traits, prefer))
        if words["noun"] in found[-1]:
            words["weapon"] = ""
    return found


def skirmish(draft: Draft, deeds: Sequence[Deed]) -> tuple[People, str]:
    """Several attacks in one clause: who made them, and the predicate."""

    def people(results: Sequence[str]) -> tuple[People, People]:
        found = [(d.actor, o.target) for d in deeds for o in d.outcomes if o.result in results]
        actors = dict.fromkeys(actor for actor, _ in found if actor)
        return tuple(actors), tuple(dict.fromkeys(target for _, target in found))

    outcomes = [outcome for deed in deeds for outcome in deed.outcomes]
    actors, targets = people([outcome.result for outcome in outcomes])
    traits = ["nonlethal" * outcome.nonlethal for outcome in outcomes if outcome.result == "hurt"]
    traits += [outcome.weapon.family for outcome in outcomes]
    if all(outcome.fell for outcome in outcomes):
        words = {"fallen": draft.mark(targets, "count")}
        return actors, draft.phrase("cull", ("alone",) * (not actors[1:]), actors, words=words)
    hurters, hurt = people(["hurt"])
    crowd = ("crowd",) * (len(actors) > 1 and all(map(draft.fight.in_crowd, actors)))
    if hurt and crowd and (hurt, hurters) != (targets, actors):
        onset = draft.phrase("onset", a=actors)
        hurters, text = (
            actors,
            f"{onset} and {draft.phrase('all_hit', (), actors, hurt, None, traits)}",
        )
    elif hurt:
        spread = len(hurters) == len(hurt) > 1 and len({who.kind for who in hurt}) == 1
        noun = head_noun(hurt[0]) or "foe"
        words = {"one": with_article(noun), "crowd": f"the {plural(noun)}"}
        text = draft.phrase(
            "all_hit", ("each",) * (spread and hurt[0].foe), hurters, hurt, words, traits
        )
    if hurt:
        return hurters, text
    results = {outcome.result for outcome in outcomes}
    kind = "all_press" if results == {"pressed"} else "all_miss"
    kind = "all_harry" if kind == "all_miss" and not results <= set(FUTILE) else kind
    return actors, draft.phrase(kind, crowd, actors, targets, traits=traits)
