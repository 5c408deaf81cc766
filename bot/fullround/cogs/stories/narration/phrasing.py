"""One clause in words: choosing a phrase that fits it, and filling the phrase's slots."""

import re
from typing import NamedTuple

from fullround.cogs.stories.narration.arms import ENERGY_FAMILIES, UNKNOWN
from fullround.cogs.stories.narration.clauses import Clause
from fullround.cogs.stories.narration.grammar import (
    in_words,
    is_compound,
    plural,
    round_named,
    times,
    with_article,
)
from fullround.cogs.stories.narration.lexicon import unsuited_to
from fullround.cogs.stories.narration.mentions import Mentions
from fullround.cogs.stories.narration.names import mob_of
from fullround.cogs.stories.narration.phrasebook import Phrasebook
from fullround.presentation.text import escape, listed, shortened

WORDS = "\x00"
"""Marks where the table's words go. No user's text can hold it."""

_SLOT = re.compile(r"\{([\w.]+)\}")
_TARGET = re.compile(r"\{t[.}]")
_NO_DEED = re.compile(r"could not|found no|missed|murmured|whispered")
_FORMS = {
    **{"a": "subject", "t": "object", "p": "subject", "o": "object"},
    **{"s": "possessive", "n": "name", "i": "newcomer"},
}
_COUNTED = (
    "afflicted",
    "mob_spent",
    "deed_afflicted",
    "guard_broken",
    "joins",
    "appears",
    "leaves",
    "summons",
)
"""Clauses that say how many of a mob they mean."""


class Needs(NamedTuple):
    """What its place in a sentence asks of a phrase."""

    actor_first: bool = False
    simple: bool = False
    joined: bool = False


ANYWHERE = Needs()


class Phrasing(NamedTuple):
    book: Phrasebook
    mentions: Mentions

    def draft(self, at_random: bool = False) -> "Phrasing":
        return Phrasing(self.book.draft(at_random), self.mentions.draft())

    def words(self, clause: Clause) -> str:
        return self.filled(self.phrase(clause), clause)

    def phrase(self, clause: Clause, needs: Needs = ANYWHERE) -> str:
        def fits(phrase: str) -> bool:
            return _suits_its_place(phrase, clause, needs) and self._can_be_filled(phrase, clause)

        book, avoid = self.book, self._unsuited(clause)
        book.hear(" ".join([clause.word, *(arm.owned for arm in clause.arms)]))
        substance = self.mentions.substance(clause.targets)
        for variant in filter(None, (substance, *clause.variants)):
            kind = f"{clause.kind}/{variant}"
            # These are only colour, which can give way to the plain kind, and would wear thin.
            colour = variant in (substance, clause.nature) and not re.match(
                "title|special|harm", clause.kind
            )
            if not colour or (variant == substance and clause.falls and not clause.actors):
                usable = book.has(kind, fits if needs.actor_first else bool)
            else:
                usable = book.has_sound(
                    kind, fits, avoid, fresh=variant == substance and not clause.falls
                )
            if usable:
                return book.pick(kind, fits, avoid)
        return book.pick(clause.kind, fits, avoid)

    def _can_be_filled(self, phrase: str, clause: Clause) -> bool:
        several = len(clause.targets) > 1
        spell = any(arm.spell for arm in clause.arms)
        return not (
            (len(_TARGET.findall(phrase)) > 1 and not self.mentions.pronouns(clause.targets))
            or ("{t.s}" in phrase and several and (clause.falls or not mob_of(clause.targets[0])))
            or ("{weapon}" in phrase and not self._is_wielded(clause))
            or ("{weapons}" in phrase and not _armed_alike(clause))
            or ("both" in phrase and len(clause.actors) != 2)
            or (spell and not re.search(r"\{(arms|weapon)}", phrase))
            or _by_arms(clause) not in (None, "{arms}" in phrase)
        )

    def _unsuited(self, clause: Clause) -> frozenset[str]:
        substances = (self.mentions.substance((who,)) for who in clause.targets or clause.actors)
        traits = (*substances, *(arm.family for arm in clause.arms))
        return frozenset().union(*map(unsuited_to, traits))

    def _is_wielded(self, clause: Clause) -> bool:
        """Whether "with her axe" or "with an arrow" can be said, as "with a blow" can't."""
        arm = clause.arms[0] if clause.arms else UNKNOWN
        if " and " in arm.owned or len(clause.arms) > 1:
            return False
        if arm.own:
            return bool(self.mentions.pronouns(clause.actors))
        return arm.spell or arm.family in ("arrow", *ENERGY_FAMILIES)

    def filled(self, phrase: str, clause: Clause) -> str:
        text = _SLOT.sub(lambda slot: self._slot(slot[1], clause), phrase)
        return re.sub(r" down (it|him|her|them)(?= with|$)", r" \1 down", text)

    def _slot(self, slot: str, clause: Clause) -> str:
        role, _, form = slot.partition(".")
        if role in ("a", "t", "was"):
            return self._people(role, form, clause)
        if role == "arms":
            return listed(
                [
                    f"{self.mentions.call((who,), 'possessive')} "
                    + (_italic(arm.owned) if arm.spell else escape(arm.owned))
                    for who, arm in zip(clause.actors, clause.arms, strict=True)
                ]
            )
        if role == "weapon":
            return self._weapon(clause)
        if role == "element":
            return self.book.pick(self.book.first_of([f"element/{clause.nature}"]) or "element")
        arm = clause.arms[0] if clause.arms else UNKNOWN
        plain = {
            "word": escape(shortened(clause.word, 60)),
            "words": plural(clause.word),
            "power": _italic(clause.word),
            "a_power": _one_of(clause.word),
            "weapons": escape(plural(arm.owned)),
            "times": times(clause.count),
            "count": in_words(clause.count),
            "when": round_named(max(1, clause.count)),
            "place": WORDS,
        }
        if role in plain:
            return plain[role]
        families = (arm.family, "energy" if arm.family in ENERGY_FAMILIES else "any", "any")
        verbs = self.book.first_of([f"{family}_{role}" for family in families]) or role
        wielded, avoid = self._is_wielded(clause), self._unsuited(clause)
        verb = self.book.pick(verbs, lambda verb: wielded or "{weapon}" not in verb, avoid)
        return self.filled(verb, clause)

    def _people(self, role: str, form: str, clause: Clause) -> str:
        people = clause.actors if role == "a" or not clause.targets else clause.targets
        if not (clause.falls or clause.kind in _COUNTED or form == "i"):
            people = self.mentions.with_their_mobs(
                people, 1 if clause.kind == "many_engaged" else 2
            )
        # Those who acted or fell are always named.
        named = role == "a" or form == "n" or clause.falls or clause.kind == "aided"
        whole = not named and self.mentions.is_whole_party(people)
        if role == "was":
            return "was" if whole or len(people) == 1 else "were"
        if whole:
            return self.mentions.the_party(people) + "'s" * (form == "s")
        return self.mentions.call(people, _FORMS[form or role])

    def _weapon(self, clause: Clause) -> str:
        arm, pronouns = (*clause.arms, UNKNOWN)[0], self.mentions.pronouns(clause.actors)
        if pronouns and arm.own:
            return f"{pronouns.possessive} {escape(arm.owned)}"
        if arm.family == "arrow" and clause.count > 1:
            return f"{in_words(clause.count)} {escape(plural(arm.owned))}"
        return _one_of(arm.bare) if arm.spell else escape(arm.bare)


def _suits_its_place(phrase: str, clause: Clause, needs: Needs) -> bool:
    return not (
        (needs.actor_first and (not phrase.startswith("{a} ") or _NO_DEED.search(phrase)))
        or ("tried" in phrase and clause.kind.startswith("deed") and not needs.actor_first)
        or (needs.simple and is_compound(phrase))
        or (needs.joined and clause.arms and _TARGET.match(phrase))
    )


def _italic(name: str) -> str:
    return f"*{escape(shortened(name, 60))}*"


def _one_of(spell: str) -> str:
    """`a *fireball*`, but `*burning hands*`."""
    countable = re.search(r"(ball|bolt|ray|arrow|missile|strike|sphere|storm)$", spell)
    return with_article(spell).removesuffix(spell) * bool(countable) + _italic(spell)


def _armed_alike(clause: Clause) -> bool:
    names = {plural(arm.owned) for arm in clause.arms}
    return len(names) == 1 and not clause.arms[0].vague and " and " not in names.pop()


def _by_arms(clause: Clause) -> bool | None:
    """Whether its phrase must name the actors' weapons, or must not. None if either will do."""
    count = len(clause.arms)
    if any(arm.spell for arm in clause.arms):
        return True if count > 1 else None
    if (count > 1 and clause.actors[0].foe) or count > 3 or any(arm.vague for arm in clause.arms):
        return False
    if count > 1 and any(arm.family in ENERGY_FAMILIES for arm in clause.arms):
        return True
    return False if count > 2 else None
