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
from fullround.cogs.stories.wording.grammar import in_words, joined, plural, times, with_article
from fullround.cogs.stories.wording.names import THEY, head_noun, pronouns_of, substance_of

_WITHOUT_OWN = r"^(?!.*\{t\}.*(weapon|own)\})"
"""Between two of the same pronoun, "slashed her with her sword" is a riddle."""
_FORMLESS = ("ghost", "ooze", "swarm")


def weapon_words(actors: People, outcome: Outcome) -> dict[str, str]:
    """`noun` is `axe`, and `weapon` is `her axe`."""
    noun, words = outcome.weapon.noun, pronouns_of(actors[0]) if actors else None
    if not noun:
        weapon = ""
    elif outcome.weapon.is_missile:
        weapon = with_article(noun)
    elif words:
        weapon = f"{words.possessive} {noun}"
    else:
        weapon = noun if noun.endswith("s") else with_article(noun)
    part = outcome.wound.part.replace("torso", "side") if outcome.wound else ""
    return {
        **{"noun": noun, "nouns": noun and plural(noun), "weapon": weapon},
        **{"part": part, "times": times(outcome.hits) if outcome.hits > 1 else ""},
        "number": in_words(outcome.hits) if outcome.hits > 1 else "",
    }


def attack(draft: Draft, deed: Deed, actors: People, brief: bool = False) -> str:
    """`brief` keeps to one verb, for a clause that shares its sentence."""
    groups = grouped(deed.outcomes, lambda o: (_kinds(draft, o)[-1], o.grave))
    telling = [g for g in groups if g[0].result not in FUTILE] or groups[:1]
    discharged = deed.spell and any(outcome.result == "hurt" for outcome in deed.outcomes)
    predicates = [] if discharged else [_run_up(draft, deed, actors)]
    for group in reversed(telling):
        if not (deed.fumble and deed.futile):
            predicates += _predicates(draft, group, actors, alone=not (brief or telling[1:]))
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
    if draft.fight.in_pack(actors[0]):
        return ""
    kind, family = " ".join(_kinds(draft, outcome)), outcome.weapon.family
    variants, words = (f"{kind} {family}", kind), weapon_words(actors, outcome)
    # Someone who has just acted would seem to be acting still.
    prefer = [r"^\{a"] * (draft.fight.deeds[deed.at - 1].actor == outcome.target)
    return draft.phrase("turned", variants, actors, deed.targets, words, (family,), prefer)


def faceless(draft: Draft, deed: Deed) -> str:
    """One more blow out of a crowd is told by its weapon: which of them struck is no matter."""
    actor, fight = deed.actor, draft.fight
    if not (actor and actor.foe and fight.in_crowd(actor)) or deed.kind != "attack":
        return ""
    if draft.once(f"blow by {actor.kind}") or fight.is_last(actor, deed.at) or deed.said:
        return ""
    if len(deed.outcomes) != 1 or deed.power or deed.fumble:
        return ""
    outcome = deed.outcomes[0]
    if outcome.result != "hurt" or outcome.grave or outcome.nonlethal or not outcome.before.up:
        return ""
    weapon = outcome.weapon
    if outcome.glanced or outcome.dealt <= SLIGHT or weapon.natural:
        return ""
    words = {"one": weapon.noun and with_article(weapon.noun)}
    variants = ("several" if outcome.hits > 1 else weapon.family,)
    prefer = [r"\{t\}$"] * (pronouns_of(outcome.target) in (None, THEY))
    return draft.phrase("faceless", variants, (), deed.targets, words, (weapon.family,), prefer)


def aftermath(draft: Draft, text: str, actor: Person, outcomes: Sequence[Outcome]) -> str:
    """Adds what became of those who were struck, where the blow's own words do not say."""
    falls = [outcome for outcome in outcomes if is_great_fall(draft, outcome)]
    for outcome in falls:
        who = (outcome.target,)
        variants = (
            "again" * (fell_before(draft, outcome) and not outcome.died),
            "unconscious" * (outcome.after.state in ("unconscious", "stable")),
            *(("hero",) if who[0].player else (head_noun(who[0]) or "", substance_of(who[0]))),
        )
        fate = draft.phrase("struck_dead" if outcome.died else "struck_down", variants, t=who)
        nameless = pronouns_of(who[0]) in (None, THEY) and draft.ending_in_name(text, who)
        if not nameless and re.search(r"\b(and|but)\b", text.rpartition(FULL_STOP)[2]):
            text = f"{text}{FULL_STOP}{draft.mark(who, 'subject')} {fate}"
        else:
            text = and_then(draft, text, actor, who, fate)
    text = text if falls else leaving(draft, text, outcomes)
    for group in grouped([o for o in outcomes if o.conditions], lambda o: o.conditions[0]):
        name = group[0].conditions[0]
        slow = name == "diseased" and (falls or draft.fight.in_pack(actor))
        minor = slow or name in ("bleed", "weakened")
        if not minor and (group[0].disabled or draft.once(name)):
            victims = tuple(dict.fromkeys(outcome.target for outcome in group))
            if re.search(f",|{FULL_STOP}| and ", text):
                text = f"{text}{FULL_STOP}{sufferers(draft, victims)} {condition(draft, group)}"
            else:
                text = and_then(draft, text, actor, victims, condition(draft, group))
    return text


def is_great_fall(draft: Draft, outcome: Outcome) -> bool:
    """The fall of a character, or of the last foe of a kind, has its own clause."""
    who, fight = outcome.target, draft.fight
    last = who.foe and fight.is_last(who, draft.at)
    return outcome.fell and (who.player or (last and substance_of(who) not in _FORMLESS))


def leaving(draft: Draft, text: str, outcomes: Sequence[Outcome]) -> str:
    """Adds who is near collapse, if that is news: once of each character, and once of a foe."""
    out = {outcome.target for outcome in outcomes if outcome.disabled}
    hurt = [o for o in outcomes if o.result == "hurt" and o.target not in out]
    spent = tuple(dict.fromkeys(outcome.target for outcome in hurt if outcome.spent))
    alone = bool(spent) and all(outcome.target == spent[0] for outcome in hurt)
    party = tuple(who for who in spent if not who.foe and draft.once(f"spent {who.id}"))
    if not (party or (alone and spent[0].foe and draft.once("leaving"))):
        return text
    spent = party or spent
    simple = " and " not in text.rpartition(FULL_STOP)[2]
    nameless = pronouns_of(spent[0]) in (None, THEY)
    if alone and simple and not nameless and (phrase := draft.phrase("leaving", t=spent)):
        return f"{draft.naming(text, spent)}, {phrase}"
    predicate = draft.phrase("spent", t=spent)
    if (spent[1:] or (alone and (simple or nameless))) and draft.ending_in_name(text, spent):
        return and_then(draft, text, None, spent, predicate)
    return f"{text}{FULL_STOP}{sufferers(draft, spent)} {predicate}"


def _kinds(draft: Draft, outcome: Outcome) -> list[str]:
    """The kinds of phrase that tell it, in order."""
    wound = outcome.wound.severity if outcome.wound else "mild"
    crowd = draft.fight.in_crowd(outcome.target)
    kinds = ["through"] * (outcome.broke_guard and not crowd)
    if outcome.downed:
        if not outcome.fell:
            return ["finish_off"]
        if is_great_fall(draft, outcome):
            return [*kinds, wound if outcome.grave else "flurry" if outcome.hits > 1 else "mortal"]
        if wound in ("severed", "serious"):
            kinds = [wound]
        elif outcome.critical:
            kinds = []
        return [*kinds, "slay" if outcome.died else "fell"]
    if not outcome.before.up:
        if outcome.rose:
            return ["rouse"]
        if outcome.before.body > 0 == outcome.after.body:
            return ["finish_off"]
        return ["miss" if outcome.result in FUTILE else "strike_fallen"]
    if wound != "mild" and (outcome.grave or not outcome.slight):
        return [*(kinds or ["true_blow"] * (outcome.critical > 0 and not outcome.slight)), wound]
    if outcome.slight:
        return [*kinds, "hit" if outcome.spent or outcome.hits > 1 or outcome.critical else "graze"]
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
    bony = substance_of(outcome.target) == "bone"
    critical = "critical" * (outcome.critical > 0 and len(kinds) == 1)
    variants = (
        outcome.result,
        "glanced" * outcome.glanced,
        "slight" * (outcome.result == "hurt" and outcome.dealt <= SLIGHT and not bony),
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
    traits: tuple[str, ...] = (
        family,
        "nonlethal" * outcome.nonlethal,
        "several" * (len(targets) > 1),
    )
    traits += ("natural" * outcome.weapon.natural, "fanged" * (substance_of(actors[0]) == "shell"))
    kin = draft.fight.kin(outcome.target)
    traits += ("long" * (sum(draft.fight.is_up(who, draft.at) for who in kin) == 1 < len(kin)),)
    # One broken guard and one count of blows are enough for a telling.
    if "through" in kinds and not (alone and draft.once("through")):
        kinds.remove("through")
    # ", who" can follow only a phrase that ends with their name.
    relative = (outcome.fell and (nameless or alike)) or (outcome.spent and nameless)
    if "flurry" in kinds and (relative or not draft.once("flurry")):
        kinds[-1] = "barrage"
    words = weapon_words(actors, outcome)
    found: list[str] = []
    for kind in kinds if alone or outcome.grave else kinds[-1:]:
        prefer = [f"^(?!{re.escape(each.partition(' ')[0])} )" for each in found]
        prefer += ["^(?!.* and )"] * bool(kinds[1:] or outcome.fell)
        prefer += [r"\{t\}$"] * (relative and kind == kinds[-1])
        prefer += [_WITHOUT_OWN] * alike
        whom = () if (nameless or alike) and kind in ("through", "true_blow") else targets
        first = () if whom else ("unnamed",)
        found.append(draft.phrase(kind, (*first, *variants), actors, whom, words, traits, prefer))
        if words["noun"] in found[-1]:
            words["weapon"] = ""
    return found
