"""What an attack did, as predicates that follow the attacker's name."""

import re
from collections.abc import Sequence

from fullround.cogs.stories.facts.model import FUTILE, SLIGHT, Deed, Outcome, Person
from fullround.cogs.stories.wording.draft import FULL_STOP, Draft, People
from fullround.cogs.stories.wording.effects import (
    and_then,
    condition,
    fell_before,
    grouped,
    known_as,
    sufferers,
)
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
    discharged = deed.spell and any(outcome.result == "hurt" for outcome in deed.outcomes)
    predicates = [] if discharged else [_run_up(draft, deed, actors)]
    for group in reversed(telling):
        if not (deed.fumble and deed.futile):
            predicates += _predicates(draft, group, actors, alone=len(telling) == 1)
    predicates = [each for each in predicates if each]
    text = ", but ".join(predicates) if deed.futile else joined(predicates)
    if discharged:
        words = weapon_words(actors, telling[0][0])
        text += (
            f", and {draft.phrase('spellstrike', deed.descriptors, words=words, prefer=['noun'])}"
        )
    if deed.fumble:
        natural = any(outcome.weapon.natural for outcome in deed.outcomes)
        variants = (f"{deed.fumble} natural" * natural, deed.fumble)
        text = ", but ".join(filter(None, (text, draft.phrase("fumble", variants, actors))))
    return text or draft.phrase("flail", a=actors)


def _run_up(draft: Draft, deed: Deed, actors: People) -> str:
    """The spell, power or charge that went into the attack."""
    if deed.spell:
        return draft.phrase("image", ("spellstrike",), actors)
    if deed.power:
        return draft.phrase("image", (*known_as(deed.power), "strike"), actors)
    return draft.phrase("charge", a=actors) if deed.charged and not deed.futile else ""


def turned_about(draft: Draft, deed: Deed, actors: People) -> str:
    """A whole clause whose subject is the weapon or the victim. Empty if there is none."""
    if len(deed.outcomes) != 1 or deed.power or deed.fumble or deed.charged:
        return ""
    outcome = deed.outcomes[0]
    plain = not ((outcome.nonlethal and outcome.result == "hurt") or substance_of(outcome.target))
    if not plain or fell_before(draft, outcome) or (outcome.critical and outcome.downed):
        return ""
    if outcome.glanced or (outcome.downed and outcome.dealt <= SLIGHT):
        return ""
    kind, family = " ".join(_kinds(draft, outcome)), outcome.weapon.family
    variants, words = (f"{kind} {family}", kind), weapon_words(actors, outcome)
    # Someone who has just acted would seem to be acting still.
    prefer = [r"^\{a"] * (draft.fight.deeds[deed.at - 1].actor == outcome.target)
    return draft.phrase("turned", variants, actors, deed.targets, words, (family,), prefer)


def aftermath(draft: Draft, text: str, actor: Person, outcomes: Sequence[Outcome]) -> str:
    """Adds what became of those who were struck, where the blow's own words do not say."""
    falls = [outcome for outcome in outcomes if _is_great_fall(draft, outcome)]
    for outcome in falls:
        who = (outcome.target,)
        variants = (
            "again" * (fell_before(draft, outcome) and not outcome.died),
            "unconscious" * (outcome.after.state in ("unconscious", "stable")),
            *(("hero",) if who[0].player else (head_noun(who[0]) or "",)),
        )
        fate = draft.phrase("struck_dead" if outcome.died else "struck_down", variants, t=who)
        if " and " in text.rpartition(FULL_STOP)[2] or ", but " in text:
            text = f"{text}{FULL_STOP}{draft.mark(who, 'subject')} {fate}"
        elif pronouns_of(who[0]) in (None, THEY, pronouns_of(actor)):
            text = and_then(draft, text, who, fate)
        else:
            text = f"{text}, and {draft.mark(who, 'subject')} {fate}"
    text = text if falls else leaving(draft, text, outcomes)
    for group in grouped([o for o in outcomes if o.conditions], lambda o: o.conditions[0]):
        if group[0].conditions[0] not in ("bleed", "diseased", "weakened"):
            whom = sufferers(draft, tuple(outcome.target for outcome in group))
            text = f"{text}{FULL_STOP}{whom} {condition(draft, group)}"
    return text


def _is_great_fall(draft: Draft, outcome: Outcome) -> bool:
    """The fall of a character, or of a living foe who is one of a kind, has its own clause."""
    who = outcome.target
    great = who.foe and not draft.fight.kin(who)[1:] and substance_of(who) in ("", "scales")
    return outcome.fell and (who.player or great)


def leaving(draft: Draft, text: str, outcomes: Sequence[Outcome]) -> str:
    """Adds who is near collapse, if that is news: once of each character, and once of a foe."""
    hurt = [outcome for outcome in outcomes if outcome.result == "hurt" and not outcome.disabled]
    spent = tuple(dict.fromkeys(outcome.target for outcome in hurt if outcome.spent))
    alone = bool(spent) and all(outcome.target == spent[0] for outcome in hurt)
    party = tuple(who for who in spent if not who.foe and draft.once(f"spent {who.id}"))
    if not (party or (alone and spent[0].foe and draft.once("leaving"))):
        return text
    spent = party or spent
    if alone and pronouns_of(spent[0]) not in (None, THEY):
        return f"{text}, {draft.phrase('leaving', t=spent)}"
    predicate = draft.phrase("spent", t=spent)
    if alone and draft.ending_in_name(text, spent):
        return and_then(draft, text, spent, predicate)
    return f"{text}{FULL_STOP}{sufferers(draft, spent)} {predicate}"


def _kinds(draft: Draft, outcome: Outcome) -> list[str]:
    """The kinds of phrase that tell it, in order."""
    wound = outcome.wound.severity if outcome.wound else "mild"
    crowd = draft.fight.in_crowd(outcome.target)
    kinds = ["through"] * (outcome.broke_guard and not crowd)
    if outcome.downed:
        if not outcome.fell:
            return ["finish_off"]
        if _is_great_fall(draft, outcome):
            return [*kinds, wound if outcome.grave else "flurry" if outcome.hits > 1 else "mortal"]
        if wound in ("severed", "serious"):
            kinds = [wound]
        elif outcome.critical:
            kinds = []
        elif outcome.hits > 1 and not (kinds or crowd or outcome.weapon.family == "arrow"):
            kinds = ["repeated"]
        return [*kinds, "slay" if outcome.died else "fell"]
    if not outcome.before.up:
        if outcome.before.body > 0 == outcome.after.body:
            return ["finish_off"]
        return ["miss" if outcome.result in FUTILE else "strike_fallen"]
    if wound != "mild":
        return [*(kinds or ["true_blow"] * (outcome.critical > 0 and not outcome.slight)), wound]
    if outcome.slight:
        scratch = "slight_critical" if outcome.critical else "graze"
        return [*kinds, "hit" if outcome.spent or outcome.hits > 1 else scratch]
    if outcome.result == "hurt":
        if outcome.glanced:
            return [*kinds, "hit"]
        if outcome.critical:
            return [*kinds, "critical"]
        return [*kinds, "flurry" if outcome.hits > 1 else "heavy" if outcome.heavy else "hit"]
    if outcome.broke_guard:
        return ["break"]
    named = {"pressed": "press", "shrugged": "harmless"}
    return [named.get(outcome.result, "miss" if outcome.result in FUTILE else "touch")]


def _predicates(draft: Draft, group: Sequence[Outcome], actors: People, alone: bool) -> list[str]:
    outcome, targets = group[0], tuple(each.target for each in group)
    kinds, family = _kinds(draft, outcome), outcome.weapon.family
    # Without a pronoun, a target's name is said only once.
    nameless = pronouns_of(outcome.target) in (None, THEY)
    alike = pronouns_of(outcome.target) == pronouns_of(actors[0])
    critical = "critical" * (outcome.critical > 0 and len(kinds) == 1)
    variants = (
        outcome.result,
        "glanced" * outcome.glanced,
        "slight" * (outcome.downed and outcome.dealt <= SLIGHT),
        "nonlethal" * (outcome.nonlethal and outcome.result == "hurt"),
        "failing" * (outcome.after.guard == 1 and outcome.before.guard != 1),
        "again" * fell_before(draft, outcome),
        "unconscious" * (outcome.after.state in ("unconscious", "stable")),
        substance_of(outcome.target),
        *(f"{critical} {family}", critical),
        "sneak" * outcome.sneak,
        outcome.weapon.noun,
        family,
    )
    traits = (family, "nonlethal" * outcome.nonlethal, "several" * (len(targets) > 1))
    if "repeated" in kinds and not draft.once("repeated"):
        kinds.remove("repeated")
    words = weapon_words(actors, outcome)
    found: list[str] = []
    for kind in kinds if alone or outcome.grave else kinds[-1:]:
        prefer = [f"^(?!{re.escape(each.partition(' ')[0])} )" for each in found]
        prefer += [r"\{t\}$"] * (kind == "mortal" and (nameless or alike))
        whom = () if nameless and kind in ("through", "true_blow", "repeated") else targets
        first = () if whom else ("unnamed",)
        found.append(draft.phrase(kind, (*first, *variants), actors, whom, words, traits, prefer))
        if words["noun"] in found[-1]:
            words["weapon"] = ""
    return found


def skirmish(draft: Draft, deeds: Sequence[Deed]) -> tuple[People, str]:
    """Several attacks in one clause: who made them, or who drew blood, and the predicate."""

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
    blows = [deed for deed in deeds if deed.outcomes[0].result == "hurt"]
    if len(blows) == 1:
        return hurters, attack(draft, blows[0], hurters)
    if hurt:
        spread = len(hurters) == len(hurt) > 1 and len({who.kind for who in hurt}) == 1
        noun = head_noun(hurt[0]) or "foe"
        words = {"one": with_article(noun), "crowd": f"the {plural(noun)}"}
        slight = all(_kinds(draft, deed.outcomes[0])[-1] == "graze" for deed in blows)
        variants = ("slight" * slight, "each" * (spread and hurt[0].foe), *crowd)
        return hurters, draft.phrase("all_hit", variants, hurters, hurt, words, traits)
    results = {outcome.result for outcome in outcomes}
    kind = "all_press" if results == {"pressed"} else "all_miss"
    kind = "all_harry" if kind == "all_miss" and not results <= set(FUTILE) else kind
    return actors, draft.phrase(kind, crowd, actors, targets, traits=traits)
