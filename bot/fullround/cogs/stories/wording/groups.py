"""Several deeds in one clause: a pack's onslaught, friends fighting together, or a run of kills."""

from collections import Counter
from collections.abc import Iterable, Sequence

from fullround.cogs.stories.facts.model import Deed, Outcome, Person
from fullround.cogs.stories.planning.beats import by_pack
from fullround.cogs.stories.planning.weights import weight_of
from fullround.cogs.stories.wording.attacks import aftermath, attack, leaving
from fullround.cogs.stories.wording.draft import FULL_STOP, Draft, People
from fullround.cogs.stories.wording.effects import known_as
from fullround.cogs.stories.wording.grammar import in_words, joined, plural
from fullround.cogs.stories.wording.names import head_noun, substance_of

_MOST_ARMS = 3
_GREAT_BLOW = 7
"""A blow of this weight is picked out from its onslaught."""
_ARMED = ("{arms}",)


def together(draft: Draft, deeds: Sequence[Deed], wearing: bool = False) -> str:
    """`wearing` is for wounds that were given over a whole fight."""
    if by_pack(draft.fight, deeds[0]):
        return _onslaught(draft, deeds)
    outcomes = [outcome for deed in deeds for outcome in deed.outcomes]
    actors, targets = _actors(deeds), _targets(outcomes)
    words = {"arms": _arms(draft, deeds, spread_out=wearing or outcomes[0].fell)}
    if draft.fight.in_pack(targets[0]):
        words["pack"] = draft.mark(targets, "pack")
    if wearing:
        return draft.phrase("wearing", (), actors, targets, words, prefer=_ARMED)
    if not outcomes[0].before.up:
        return draft.phrase("mopping_up", ("one",) * (not targets[1:]), actors, targets, words)
    if all(outcome.fell for outcome in outcomes):
        left = sum(draft.fight.is_up(who, deeds[-1].at + 1) for who in draft.fight.kin(targets[0]))
        later = (d for d in draft.fight.deeds if d.at > deeds[-1].at and not d.actor)
        untold = any(o.fell and o.target.foe for deed in later for o in deed.outcomes)
        words |= {
            "left": in_words(left) * (left > 1 and not untold),
            "number": in_words(len(targets)),
        }
        variants = ("alone" * (not actors[1:]), "many" * (len(targets) > 2 > left))
        return draft.phrase("cull", variants, actors, targets, words, prefer=_ARMED)
    kind = {"hurt": "all_hit", "pressed": "all_press"}.get(outcomes[0].result, "all_miss")
    traits = [each for o in outcomes for each in (o.weapon.family, "nonlethal" * _bruised(o))]
    slight = all(outcome.slight or outcome.glanced for outcome in outcomes)
    shape = "spread" if targets[1:] else "pair" if len(actors) == 2 else "any"
    if draft.fight.in_crowd(targets[0]) and not targets[1:] and not slight:
        words["arms"] = ""
    variants, prefer = (f"slight {shape}" * slight, shape), () if actors[2:] else _ARMED
    text = draft.phrase(kind, variants, actors, targets, words, traits, prefer)
    if not targets[1:]:
        return leaving(draft, text, outcomes)
    spent = _targets(outcome for outcome in outcomes if outcome.spent)
    # Beside a kill, a listener would take the one for the other.
    since = (deed for deed in draft.fight.deeds if deed.round >= deeds[0].round)
    if spent and not any(o.fell and o.target.foe for deed in since for o in deed.outcomes):
        return f"{text}, {draft.phrase('some_spent', words={'number': in_words(len(spent))})}"
    return text


def _bruised(outcome: Outcome) -> bool:
    return outcome.nonlethal and outcome.result == "hurt"


def _is_felt(outcome: Outcome) -> bool:
    return not outcome.slight or outcome.spent or outcome.disabled


def _actors(deeds: Iterable[Deed]) -> People:
    return tuple(dict.fromkeys(deed.actor for deed in deeds if deed.actor))


def _targets(outcomes: Iterable[Outcome]) -> People:
    return tuple(dict.fromkeys(outcome.target for outcome in outcomes))


def _arms(draft: Draft, deeds: Sequence[Deed], spread_out: bool) -> str:
    """`Pip's dagger and Ilse's fire`. Empty unless each of a few used one thing with a name."""
    nouns: dict[Person | None, set[str]] = {}
    blows = Counter[Person | None]()
    for deed in deeds:
        blows[deed.actor] += max(1, deed.outcomes[0].hits)
        nouns.setdefault(deed.actor, set()).add(_arm(draft, deed))
    found = []
    for actor, (noun, *others) in nouns.items():
        if not (actor and noun) or (others and not actor.player):
            return ""
        missile = any(d.actor == actor and d.outcomes[0].weapon.is_missile for d in deeds)
        noun = (
            "spells"
            if others
            else plural(noun)
            if missile and (spread_out or blows[actor] > 1)
            else noun
        )
        if others and not all(deed.spell for deed in deeds if deed.actor == actor):
            return ""
        found.append(f"{draft.mark((actor,), 'owner')} {noun}")
    distinct = len(set().union(*nouns.values())) >= len(found)
    return joined(found) if distinct and len(found) <= _MOST_ARMS else ""


def _arm(draft: Draft, deed: Deed) -> str:
    if deed.kind == "attack":
        return deed.outcomes[0].weapon.noun
    return draft.book.first("arm", (*known_as(deed.power, "arm"), *deed.descriptors))


def _onslaught(draft: Draft, deeds: Sequence[Deed]) -> str:
    """The pack comes on as one, and what matters is whom it reached."""
    pack = _actors(deeds)
    draft.once(f"blow by {pack[0].kind}")
    again = "again" * (not draft.once(f"onslaught {pack[0].kind}"))
    advance = draft.phrase("advance", (again, head_noun(pack[0]) or "", substance_of(pack[0])))
    opening = f"{draft.mark(pack, 'pack')} {advance}"
    blows = [deed for deed in deeds if deed.outcomes[0].result == "hurt"]
    chief = max(blows, key=weight_of, default=None)
    if chief and chief.actor and (not blows[1:] or weight_of(chief) >= _GREAT_BLOW):
        others = [d for d in blows if d.targets != chief.targets and _is_felt(d.outcomes[0])]
        opening += _toll(draft, others, armed=False) + FULL_STOP if others else ", and "
        draft.at, actors = chief.at, (chief.actor,)
        blow = f"{draft.mark(actors, 'subject')} {attack(draft, chief, actors, brief=True)}"
        borne = [deed.outcomes[0] for deed in blows if deed.targets == chief.targets]
        return aftermath(draft, opening + blow, chief.actor, borne)
    if blows:
        return opening + _toll(draft, blows)
    outcomes = [deed.outcomes[0] for deed in deeds]
    broken = [outcome for outcome in outcomes if outcome.broke_guard]
    pressed = [outcome for outcome in outcomes if outcome.result == "pressed"]
    how = "broke" if broken else "pressed" if pressed else "missed"
    targets = _targets(broken or pressed or outcomes)
    variants = (f"{how} several" * bool(targets[1:]), how)
    return opening + draft.phrase("onslaught", variants, t=targets)


def _toll(draft: Draft, blows: Sequence[Deed], armed: bool = True) -> str:
    """Whom the pack wounded, and who had the worst of it. `armed` may name its weapons."""
    outcomes = [deed.outcomes[0] for deed in blows]
    victims, weapons = _targets(outcomes), {outcome.weapon for outcome in outcomes}
    weapon = weapons.pop()
    nouns = "" if weapons or not (weapon.noun and armed) else plural(weapon.noun)
    # The pack's other blows, told or not, would give "only scratches" the lie.
    since = (d for d in draft.fight.deeds if d.round >= blows[0].round and by_pack(draft.fight, d))
    harms = (o for deed in since for o in deed.outcomes if o.result == "hurt")
    slight = all(outcome.slight and outcome.after.body > 2 for outcome in harms)
    variants = ("slight" * slight, "one" * (len(victims) == 1 < len(blows)))
    traits = ["nonlethal" * _bruised(o) for o in outcomes]
    text = draft.phrase("onslaught", variants, (), victims, {"nouns": nouns}, traits)
    lost = Counter[Person]()
    for outcome in outcomes:
        lost[outcome.target] += outcome.before.body - outcome.after.body
    (worst, steps), *rest = lost.most_common()
    spent = _targets(outcome for outcome in outcomes if outcome.spent)
    hindered = any(outcome.disabled for outcome in outcomes)
    if rest and steps > rest[0][1] + 1 and spent in ((), (worst,)) and not hindered:
        how = "spent" if spent and draft.once(f"spent {worst.id}") else "any"
        return f"{text}{FULL_STOP}{draft.phrase('worst', (how,), t=(worst,))}"
    return aftermath(draft, text, _actors(blows)[0], outcomes)
