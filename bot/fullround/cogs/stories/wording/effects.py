"""What a spell or a hazard looked like, and what became of those whom it reached."""

import re
from collections.abc import Callable, Sequence

from fullround.cogs.stories.facts.model import FUTILE, UNSEEN, Deed, Outcome, Person
from fullround.cogs.stories.planning.weights import weight_of_outcome
from fullround.cogs.stories.wording.draft import Draft, People
from fullround.cogs.stories.wording.grammar import with_article
from fullround.cogs.stories.wording.names import IT, THEY, pronouns_of, substance_of
from fullround.cogs.stories.wording.phrasebook import tables
from fullround.presentation.text import escape

_AIMED = (r"\{t[.}]", r"\{t\}$")
"""An image should name its target, and last, so that ", who" can follow."""
_MOST_RESULTS = 3
_SHOWN_BY_THE_IMAGE = ("none", "aided", "healed", "regrew")


def grouped(outcomes: Sequence[Outcome], key: Callable[[Outcome], object]) -> list[list[Outcome]]:
    """Those whom the same thing befell share a clause. The weightiest come first."""
    groups: dict[object, list[Outcome]] = {}
    for outcome in sorted(outcomes, key=weight_of_outcome, reverse=True):
        groups.setdefault((outcome.target.foe, key(outcome)), []).append(outcome)
    return list(groups.values())


def fell_before(draft: Draft, outcome: Outcome) -> bool:
    return outcome.fell and any(o.fell for _, o in draft.fight.done_to(outcome.target, draft.at))


def condition(draft: Draft, group: Sequence[Outcome]) -> str:
    targets = tuple(dict.fromkeys(each.target for each in group))
    return draft.phrase("condition", group[0].conditions[:1], t=targets)


def sufferers(draft: Draft, targets: People) -> str:
    """As a subject. Several are counted, since "the goblins fell" would be all of them."""
    return draft.mark(targets, "name" if targets[1:] else "subject")


def and_then(
    draft: Draft, text: str, actor: Person | None, targets: People, fate: str, but: bool = False
) -> str:
    """A clause about the targets: "…at Pip, and he fell", or where that is unclear, "who fell"."""
    words = None if targets[1:] else pronouns_of(targets[0])
    clear = actor and words not in (None, THEY, pronouns_of(actor))
    if not clear and (named := draft.ending_in_name(text, targets)):
        return f"{named}, {'which' if words == IT else 'who'} {fate}"
    text = draft.naming(text, targets) if words == IT else text
    return f"{text}, {'but' if but else 'and'} {sufferers(draft, targets)} {fate}"


def _fate(outcome: Outcome) -> str:
    """The kind of phrase that tells it."""
    if outcome.downed:
        if "petrified" in outcome.conditions:
            return "condition"
        if not outcome.fell:
            return "expires"
        hero = "hero_" * outcome.target.player
        return f"{hero}dies" if outcome.died else f"{hero}falls"
    if outcome.asleep:
        return "condition"
    if outcome.rose:
        return "rises" if outcome.result in ("healed", "regrew") else "wakes"
    if outcome.stabilised:
        return "steadies"
    if not outcome.before.up:
        return {"healed": "lies_on", "hurt": "lies_hurt"}.get(outcome.result, "none")
    if outcome.disabled or (outcome.conditions and outcome.result == "afflicted"):
        return "condition"
    if outcome.result == "hurt":
        return "mauled" if outcome.heavy or (outcome.spent and not outcome.slight) else "suffers"
    if outcome.broke_guard:
        return "laid_open"
    return "none" if outcome.result in _SHOWN_BY_THE_IMAGE else outcome.result


def _predicate(draft: Draft, deed: Deed, group: Sequence[Outcome]) -> str:
    outcome, targets = group[0], tuple(each.target for each in group)
    fate = _fate(outcome)
    if fate == "condition":
        return condition(draft, group)
    lingering = deed.kind == "upkeep" and outcome.result == "hurt"
    variants = (
        deed.power.lower(),
        *(f"{each} unaided" for each in deed.descriptors if lingering),
        outcome.result,
        "slight" * outcome.slight,
        "again" * all(fell_before(draft, each) for each in group),
        "nonlethal" * (outcome.nonlethal and outcome.result == "hurt"),
        "unconscious" * (outcome.after.state in ("unconscious", "stable")),
        "saved" * all(each.saved for each in group),
        *deed.descriptors,
        substance_of(outcome.target),
        "maneuver" * (deed.kind == "maneuver"),
        "unaided" * (not deed.actor),
    )
    return draft.phrase(fate, variants, t=targets)


def results(draft: Draft, deed: Deed) -> list[tuple[People, str, bool]]:
    """Who, what became of them, and whether they were spared. No fall is left out."""
    groups = grouped(
        deed.outcomes, lambda o: (_fate(o), o.conditions[:1] * (_fate(o) == "condition"))
    )
    groups = [group for group in groups if _fate(group[0]) != "none"]
    if deed.kind == "upkeep":
        groups = [group for group in groups if weight_of_outcome(group[0]) >= 4]
    if groups and groups[0][0].fell:
        groups = [group for group in groups if weight_of_outcome(group[0]) >= 6]
    if (
        groups
        and draft.fight.in_pack(groups[0][0].target)
        and (groups[2:] or groups[0][0].result == "hurt")
    ):
        groups = [groups[0], *(group for group in groups[1:] if weight_of_outcome(group[0]) >= 8)]
    return [
        (
            tuple(outcome.target for outcome in group),
            _predicate(draft, deed, group),
            group[0].result in FUTILE,
        )
        for index, group in enumerate(groups)
        if index < _MOST_RESULTS or weight_of_outcome(group[0]) >= 8
    ]


def known_as(name: str, table: str = "image") -> list[str]:
    """`greater dispel magic` has the image of `dispel magic`, and `acid bomb` that of `bomb`."""
    name = name.lower()
    known = (key for key in tables()[table] if re.search(rf"\b{re.escape(key)}s?\b", name))
    return sorted(known, key=lambda key: (len(key), name.find(key)), reverse=True)


def _missile(draft: Draft, deed: Deed) -> str:
    names = known_as(deed.power, "missile") or ([] if known_as(deed.power) else deed.descriptors)
    return draft.phrase("missile", names)


def blast(draft: Draft, deed: Deed, actors: People) -> str:
    """A harmful power and its one result, as a blow is told. Empty if it needs two clauses."""
    fates = {_fate(outcome) for outcome in deed.outcomes}
    hostile = all(o.target.foe != actors[0].foe and o.before.up for o in deed.outcomes)
    if len(fates) != 1 or not hostile or actors == (UNSEEN,):
        return ""
    fate, outcome = fates.pop(), deed.outcomes[0]
    if fate in ("suffers", "mauled") and all(each.saved for each in deed.outcomes):
        fate = "saved"
    elif fate == "suffers" and all(each.slight and not each.critical for each in deed.outcomes):
        fate = "slight"
    words = {"missile": _missile(draft, deed)}
    variants = (*(f"{fate} {each}" for each in deed.descriptors), fate)
    traits = ("nonlethal" * (outcome.nonlethal and outcome.result == "hurt"),)
    prefer = ["^(?!.*guard)"] * (len(deed.outcomes) > 1)
    return draft.phrase("blast", variants, actors, deed.targets, words, traits, prefer)


def image(draft: Draft, deed: Deed, actors: People) -> str:
    """By its name, or else by its descriptors and what it did."""
    hostile = [o for o in deed.outcomes if o.target.foe != actors[0].foe]
    outcomes = [o for o in deed.outcomes if o.target not in actors or deed.outcomes[2:]]
    outcomes = outcomes or list(deed.outcomes)
    targets = tuple(outcome.target for outcome in hostile or outcomes)
    found = {outcome.result for outcome in outcomes}
    if hostile:
        did = ["harm"] * bool(found & {"hurt", "pressed", "dodged", "decoyed", "foiled", "missed"})
        did += ["hinder"] * bool(found - {"none"})
    else:
        did = ["heal" if "healed" in found else "aid" if "aided" in found else ""]
    if targets == actors:
        did = [*did, *(f"{each} self" for each in did)][::-1]
    natures = deed.descriptors if hostile else ()
    words = {
        "power": deed.power and f"*{escape(deed.power)}*",
        "used": "cast" if deed.spell else "used",
        "shape": deed.shape and with_article(escape(deed.shape.lower())),
        "energy": draft.phrase("energy", natures),
    }
    if actors == (UNSEEN,):
        return draft.phrase("nature", ("unseen",), actors, targets, prefer=_AIMED)
    if len(deed.outcomes) == len(hostile) == 1 and found == {"hurt"} and not hostile[0].saved:
        words["missile"] = _missile(draft, deed)
        if text := draft.phrase(
            "blast", (*(f"landed {each}" for each in natures), "landed"), actors, targets, words
        ):
            return text
    prefer = ("shape}",) if targets == actors else _AIMED
    names = [] if "heal self" in did and "potion" not in deed.power else known_as(deed.power)
    named = draft.phrase("image", names, actors, targets, words, prefer=prefer)
    variants = [*natures, *(f"{each} spell" for each in did if deed.spell), *did]
    variants += ["aimed"] * (bool(targets) and targets != actors)
    return named or draft.phrase("nature", variants, actors, targets, words, prefer=prefer)
