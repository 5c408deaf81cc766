"""Calling people by name, alias or pronoun, according to what has just been said."""

import re
from collections import Counter
from copy import copy
from typing import NamedTuple

from fullround.cogs.stories.narration.grammar import in_words, plural, possessive, with_article
from fullround.cogs.stories.narration.moments import Condition
from fullround.cogs.stories.narration.names import (
    Pronouns,
    aliases_of,
    mob_of,
    name_of,
    pronouns_of,
    substance_of,
    unit_of,
)
from fullround.cogs.stories.narration.rounds import HIDDEN, Round, in_sight
from fullround.presentation.text import listed
from fullround_rules.model.events import Look, Who

People = tuple[Who, ...]
_OF_SEVERAL = Pronouns("they", "them", "their")


class Said(NamedTuple):
    sentence: int
    people: People
    words: str
    pronoun: bool = False


class Mentions:
    """For one paragraph. A form is `subject`, `object`, `possessive`, `name` or `newcomer`."""

    def __init__(self, told: Round, most_names: int) -> None:
        self._looks, self._most_names, self._number = told.looks, most_names, told.number
        opening = {s.who.id for s in in_sight(told.opening)}
        everyone = {s.who.id: s for s in in_sight((*told.closing, *told.opening))}
        seen = (told.seen(standing.who) for standing in everyone.values())
        people = [who for who in seen if who != HIDDEN]
        self._party = {who.id for who in people if not who.foe}
        self._aliases = Counter(
            alias
            for alias, _ in {(alias, unit_of(who)) for who in people for alias in self._called(who)}
        )
        self._sizes = Counter(map(mob_of, people))
        self._standing = [
            who
            for who in people
            if Condition.of(everyone[who.id].vitals).up or who.id not in opening
        ]
        self._said: list[Said] = []
        self._fallen: set[Who] = set()
        self._wounded: tuple[Who, ...] = ()
        self._thread = self._act = self.sentence = 0

    def _called(self, who: Who) -> tuple[str, ...]:
        """Every way of naming them, to find the ways that two would share."""
        if mob := mob_of(who):
            return f"the {mob}", f"the {mob.rpartition(' ')[2]}"
        return *aliases_of(who, self._look(who)), name_of(who)

    def draft(self) -> "Mentions":
        twin = copy(self)
        twin._said, twin._fallen = list(self._said), set(self._fallen)
        return twin

    def later(self, told: Round) -> "Mentions":
        """For another round of the same tale, in which long names have been given already."""
        twin = Mentions(told, self._most_names)
        twin._said, twin.sentence = list(self._said), self.sentence + 2
        return twin

    def forget(self) -> None:
        """After words that are not ours, when no pronoun or alias would be clear."""
        self.sentence += 2

    def new_thread(self) -> None:
        self._thread = self._act = len(self._said)

    def new_act(self) -> None:
        self._act = len(self._said)

    def fell(self, people: People) -> None:
        self._fallen.update(people)

    def wounded(self, people: People) -> None:
        self._wounded += people

    def _look(self, who: Who) -> Look:
        return self._looks.get(who.id, Look())

    def pronouns(self, people: People) -> Pronouns | None:
        return pronouns_of(people[0], self._look(people[0])) if len(people) == 1 else None

    def substance(self, people: People) -> str:
        found = {substance_of(who, self._look(who)) for who in people}
        return found.pop() if len(found) == 1 else ""

    def is_whole_party(self, people: People) -> bool:
        ours = {who for who in self._standing if not who.foe} - self._fallen
        return len(people) > 2 and ours <= {*people} and not any(who.foe for who in people)

    def the_party(self, people: People) -> str:
        again = any(said.people == people for said in self._said)
        self._said.append(Said(self.sentence, people, "the party"))
        if any(not who.foe for who in self._fallen):
            return "the rest of the party"
        return "the party" if again or len(people) < len(self._party) else "the whole party"

    def with_their_mobs(self, people: People, least: int) -> People:
        """That many of a mob, or more, go by the name of the whole."""
        mobs = {mob for mob, size in Counter(map(mob_of, people)).items() if mob and size >= least}
        mates = (who for who in self._standing if mob_of(who) in mobs and who not in self._fallen)
        return tuple(dict.fromkeys((*people, *mates)))

    def _of_kind(self, member: Who) -> list[Who]:
        """Those of a mob who were on their feet when the round began."""
        return [who for who in self._standing if mob_of(who) == mob_of(member)]

    @property
    def last(self) -> People:
        return self._said[-1].people if self._said else ()

    def ends(self, people: People, text: str = "") -> bool:
        """Whether they were the last to be named, or are named in the text's very last words."""
        last = self._said[-1] if self._said else Said(0, (), "")
        if text:
            return people in (last.people, last.people[-1:]) and text.endswith(last.words)
        return last.people == people

    def call(self, people: People, form: str) -> str:
        pronoun = self._pronoun(people, form)
        words = pronoun or self._alias(people, form) or self._names(people, form)
        self._said.append(Said(self.sentence, people, words, bool(pronoun)))
        if pronoun or form != "possessive":
            return words
        return "an unseen attacker's" if people[0].unseen else possessive(words, len(people) > 1)

    def _recent(self, start: int = 0) -> list[Said]:
        return [said for said in self._said[start:] if said.sentence >= self.sentence - 1]

    def _pronoun(self, people: People, form: str) -> str | None:
        pronouns = _OF_SEVERAL if len(people) > 1 else self.pronouns(people)
        if pronouns is None or form not in Pronouns._fields:
            return None
        # A thread's foe stays "it" from one act to the next, where it is not the subject.
        recent = self._recent(self._thread if people[0].foe and form != "subject" else self._act)
        own = [said for said in recent if {*said.people} == {*people}]
        same_act = any(said.people == people for said in self._said[self._act :])
        run = 1 if same_act and pronouns.subject == "it" and form != "possessive" else 2
        if all(said.pronoun for said in own[-run:]):
            return None
        word: str = getattr(pronouns, form)
        if recent[-1] is own[-1] and own[-1].sentence == self.sentence and len(people) == 1:
            # "They" as a subject would need plural verbs, and reads as the whole party.
            return word if word != "they" else None
        since = (said for said in recent if said.sentence >= own[-1].sentence or not people[0].foe)
        rivals = (said.people for said in since if said not in own)
        unclear = any(self._could_mean(other, people[0], pronouns) for other in rivals)
        return None if unclear or (word == "they" and len(people) == 1) else word

    def _could_mean(self, other: People, who: Who, pronouns: Pronouns) -> bool:
        if pronouns == _OF_SEVERAL:
            return len(other) > 1 and other[0].foe == who.foe
        # Someone who has no pronouns could be meant by any.
        theirs = {
            self.pronouns((each,)) for each in other if len({*map(unit_of, other)}) == len(other)
        }
        return pronouns in theirs or (None in theirs and pronouns.subject != "it")

    def _alias(self, people: People, form: str) -> str | None:
        """Only for the last of a side to be mentioned, and only once in a paragraph."""
        if len(people) > 1 or mob_of(people[0]) or form == "newcomer":
            return None
        who, used = people[0], [said.words for said in self._said]
        aliases = [a for a in aliases_of(who, self._look(who)) if self._aliases[a] <= 1]
        side = [said.people for said in self._recent() if said.people[0].foe == who.foe]
        short = [alias for alias in aliases if name_of(who).lower().endswith(alias[3:])]
        others = [alias for alias in aliases if alias not in short]
        same_act = any(said.people == people for said in self._said[self._act :])
        ending = [said.people for said in self._said if said.sentence == self.sentence - 1][-1:]
        now = [said.people[0] for said in self._said if said.sentence == self.sentence]
        helped = form == "object" and len(now) == 1 and not now[0].foe
        follows_on = ending == [people] and not who.foe and (helped or not now)
        clear = follows_on or (side[-1:] == [people] and (who.foe or same_act))
        unused = [alias for alias in others if alias not in used]
        # Two aliases close together would sound like two people.
        rested = not any(said.words in others for said in self._recent())
        if clear and form != "name" and unused and rested and (who.foe or unused == others):
            return unused[0 if who.foe else self._number % len(unused)]
        return short[0] if short and any(who in said.people for said in self._said) else None

    def _names(self, people: People, form: str) -> str:
        units: dict[str | int, list[Who]] = {}
        for who in people:
            units.setdefault(unit_of(who), []).append(who)
        found = list(units.values())
        shown = found if len(found) <= self._most_names else found[: self._most_names - 1]
        needs_noun = form not in ("subject", "object", "name") or len(found) > 1
        names = [self._of_unit(members, form, needs_noun) for members in shown]
        if rest := sum(map(len, found[len(shown) :])):
            names.append(f"{in_words(rest)} others")
        return listed(names, len(names))

    def _of_unit(self, members: list[Who], form: str, needs_noun: bool) -> str:
        mob, name = mob_of(members[0]), name_of(members[0])
        if form == "newcomer" and mob:
            many = f"{in_words(len(members))} {plural(mob)}"
            return many if len(members) > 1 else with_article(mob)
        if form == "newcomer" and name.startswith("the ") and name.islower():
            return with_article(name.removeprefix("the "))
        return self._of_mob(mob, members, needs_noun) if mob else name

    def _of_mob(self, mob: str, members: list[Who], needs_noun: bool) -> str:
        """A member is told apart only from the one just before: a listener can't follow more."""
        these, began = set(members), set(self._of_kind(members[0]))
        earlier = [said for said in self._said if mob in map(mob_of, said.people)]
        in_thread = [said for said in earlier if said in self._said[self._thread :]]
        last = earlier[-1] if earlier else Said(-2, (), "")
        before = set(last.people)
        fresh = [said for said in self._recent() if said.people[0].foe][-1:] == [last]
        bare = fresh and bool(in_thread) and not needs_noun and before <= began
        everyone = these >= began - self._fallen
        thinned = len(these) < self._sizes[mob]
        short = mob.rpartition(" ")[2]
        if earlier and mob.islower() and self._aliases[f"the {short}"] == 1 and " of " not in mob:
            mob = short
        if len(these) > 1 and everyone:
            return (
                f"the {'remaining ' * bool(began & self._fallen and before != these)}{plural(mob)}"
            )
        if len(these) > 1 and bare and before <= self._fallen:
            return f"{in_words(len(these))} more"
        several = [said for said in self._said if len(said.people) > 1]
        among = "them" if bare and these < before and several[-1] is last else f"the {plural(mob)}"
        if len(these) > 1:
            return f"{in_words(len(these))} of {among}"

        known = any(
            these <= {*said.people} and re.search("the (last|other) ", said.words)
            for said in earlier
        )
        if (before == these and fresh and in_thread) or (everyone and (known or not thinned)):
            return f"the {mob}"
        if before == these and not everyone and last.sentence >= self.sentence - 2:
            return f"{'that' if fresh or 'same' in last.words else 'the same'} {mob}"
        if began.intersection(self._wounded) - self._fallen == these and not everyone:
            return f"the wounded {mob}"
        noun = "" if bare and last.sentence == self.sentence else f" {mob}"
        if fresh and len(before) == 1 and began == before | these and before != these:
            return f"the first {mob}" if last.words.startswith("the other") else f"the other{noun}"
        if everyone:
            return f"the last {mob}"
        new = before <= self._fallen or not any(these == {*said.people} for said in in_thread)
        if in_thread and before.isdisjoint(these) and new:
            if not any(said.words.startswith("another") for said in in_thread):
                return f"another{noun}"
            return (
                f"one more{noun}" if before <= self._fallen or needs_noun else "one of the others"
            )
        if needs_noun:
            return f"one {mob}"
        if fresh and last.words.startswith("one ") and before.isdisjoint(self._fallen):
            return with_article(mob)
        return f"one of {among}"
