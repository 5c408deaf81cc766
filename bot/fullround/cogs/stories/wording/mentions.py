"""What to call people at each point in a telling, given what the listener has just heard."""

from collections import Counter
from itertools import takewhile
from typing import Literal

from fullround.cogs.stories.facts.model import UNSEEN, Fight, Person
from fullround.cogs.stories.wording.grammar import in_words, plural, possessive, with_article
from fullround.cogs.stories.wording.names import (
    IT,
    THEY,
    alias_of,
    common_noun,
    full_name,
    head_noun,
    pronouns_of,
    short_name,
)
from fullround.presentation.text import escape, listed

Case = Literal["subject", "object", "possessive", "owner", "name", "count", "member", "pack"]
"""The last five are never pronouns. An `owner` starts a clause, as in "Pip's dagger"; `count`
numbers a crowd, as "six goblins"; and a `member` is among those just named: "one of them". A `pack`
is all of a kind at once: "the goblins"."""
_MOST_NAMES = 6


class Mentions:
    def __init__(self, fight: Fight, introduced: bool) -> None:
        self.fight, self.introduced = fight, introduced
        self.named = Counter[Person]()
        self.heard: list[tuple[Person, ...]] = []
        """Every mention in this paragraph."""
        self.sentence = self.last_sentence = 0
        """Where those two begin in `heard`."""
        self.subject: tuple[Person, ...] = ()
        self.before: tuple[Person, ...] = ()
        """The subject of the last sentence."""
        self.when: dict[Person, int] = {}
        self.recalled: set[Person] = set()
        """Those who have been known by what they did, or as the last, which is done once."""
        self.named_last: tuple[Person, ...] = ()
        self.listed: set[tuple[Person, ...]] = set()
        """Last heard only as the owner of something, which is too slight for a pronoun."""
        self.anonymous: set[Person] = set()
        self.aliased: set[Person] = set()
        self.pronouns = Counter[Person]()
        """How many have stood in since each was last named."""

    def new_sentence(self) -> None:
        self.last_sentence, self.sentence = self.sentence, len(self.heard)
        self.before = self.subject

    def new_paragraph(self) -> None:
        self.heard, self.subject, self.sentence, self.last_sentence = [], (), 0, 0
        self.aliased = set()

    def of(self, people: tuple[Person, ...], case: Case, at: int) -> str:
        if case == "pack":
            return self._pack(people)
        among = case == "member" and not people[1:] and self._among_those_just_named(people[0])
        case = "name" if case == "member" else case
        if pronoun := among or self._pronoun(people, case):
            text = pronoun
            self.pronouns.update(people)
        else:
            one, form = len(people) == 1, "possessive" if case == "owner" else case
            text = self._one(people[0], form, at) if one else self._several(people, form, at)
            text = possessive(text, not one) if form == "possessive" else text
            self.named.update(people)
            self.named_last = people
            for who in people:
                del self.pronouns[who]
        if case in ("subject", "owner") or len(self.heard) == self.sentence:
            self.subject = people
        # "One of them" in a spell's results is nobody whom a listener could follow further.
        self.heard.append(people)
        self.anonymous |= set(people) if among else set()
        if case in ("owner", "possessive"):
            self.listed.add(people)
        else:
            self.listed.discard(people)
        self.when |= dict.fromkeys(people, at)
        return text

    def _pack(self, people: tuple[Person, ...]) -> str:
        kin, heard = tuple(self.fight.kin(people[0])), self._kin_heard(people[0])
        opens, recent = len(self.heard) == self.sentence, self.heard[self.last_sentence :]
        text = f"the {plural(self._noun(people[0]))}"
        if heard and heard[-1] in recent:
            last, *more = heard[-1]
            sole = sum(len(group) > 1 for group in recent) == 1
            foremost = self.before == heard[-1] or (not self.last_sentence and len(recent) < 3)
            if not more and opens and last not in people and self._has_fallen(last):
                text = "the rest"
            elif more and sole and foremost and (opens or self.before == heard[-1]):
                text = "they" if opens else "them"
            elif alias := self._alias_among_kin(people[0]):
                text = f"the {plural(alias)}"
        self.named.update(kin)
        self.subject = kin if opens else self.subject
        self.heard.append(kin)
        return text

    def _alias_among_kin(self, who: Person) -> str:
        """`beast`, once in a paragraph, if it could mean no other kind of foe."""
        alias = alias_of(who)
        mixed = any(each.foe == who.foe and each.kind != who.kind for each in self.fight.cast)
        if not alias or mixed or who in self.aliased:
            return ""
        self.aliased.update(self.fight.kin(who))
        return alias.removeprefix("the ")

    def _has_fallen(self, who: Person) -> bool:
        """By the deed at which they were last mentioned."""
        return not self.fight.is_up(who, self.when[who] + 1)

    def _pronoun(self, people: tuple[Person, ...], case: Case) -> str | None:
        """Only where it can mean nobody else."""
        words = pronouns_of(people[0]) if len(people) == 1 else THEY
        here, recent = self.heard[self.sentence :], self.heard[self.last_sentence :]
        if not words or case in ("owner", "name", "count") or people not in recent:
            return None
        # An "it" or a "they" at a distance could be a weapon, a spell or a crowd.
        vague = words in (IT, THEY)
        if people not in here:
            clear = not vague or (people[0] in self.aliased and not self.pronouns[people[0]])
            friends = people[0].player and any(who.player for who in self.before)
            clear = clear and not friends and people not in self.listed
            foremost = people == self.subject or (people == recent[-1] and clear)
            opens = case == "subject" and not here and foremost
            follows = case != "subject" and not (people[1:] or here[2:])
            since = recent[len(recent) - recent[::-1].index(people) :]
            others = [group for group in since if group[0].player and group not in here[:1]]
            follows = follows and not (people[0].player and (others or people in self.listed))
            if vague and follows:
                follows = people in recent[-3:] or (self.before == people and len(here) < 2)
            if self.pronouns[people[0]] > 1 or words == THEY or not (opens or follows):
                return None
        elif case == "subject" and vague and people not in (self.subject, here[-1] * (words == IT)):
            return None
        if words == THEY and not people[1:] and case != "possessive":
            return None
        for other in here if people in here else recent:
            theirs = pronouns_of(other[0]) if len(other) == 1 else THEY
            rival = theirs == words or (theirs is None and not vague and people not in here)
            rival = rival or (not vague and words in map(pronouns_of, set(other) - set(people)))
            # With only two in the fight, whoever is struck is not the one striking.
            duel = len(self.fight.cast) == 2 and case == "object" and self.named_last == other
            excused = (people in here or duel) and case == "object" and other == self.subject
            if other != people and rival and not excused:
                return None
        return {"subject": words.subject, "possessive": words.possessive}.get(case, words.object)

    def _one(self, who: Person, case: Case, at: int) -> str:
        if self.fight.kin(who)[1:] and (noun := self._noun(who)):
            return self._among_kin(who, noun, case, at)
        count, others = self.named[who], [each for each in self.fight.cast if each != who]
        if not count:
            new = not (self.introduced and self.fight.health(who, at))
            if case == "count" and (kind := common_noun(who)) and new:
                return with_article(kind)
            long = not head_noun(who) or len(full_name(who).split()) > 3
            if not (self.introduced and long):
                return full_name(who)
        alias = alias_of(who)
        lately = (who,) in self.heard[self.last_sentence :]
        if lately and alias and who not in self.aliased and alias not in map(alias_of, others):
            self.aliased.add(who)
            return alias
        self.aliased -= {who} if count > 4 else set()
        return full_name(who) if short_name(who) in map(short_name, others) else short_name(who)

    def _noun(self, who: Person) -> str:
        """`wolf` for a dire wolf, once it is known and while there is no other kind."""
        head, kin = head_noun(who), self.fight.kin(who)
        rivals = any(head_noun(each) == head for each in self.fight.cast if each.kind != who.kind)
        known = self.introduced or any(self.named[each] for each in kin)
        return head if head and known and not rivals else common_noun(who) or escape(who.kind)

    def _kin_heard(self, who: Person) -> list[tuple[Person, ...]]:
        return [group for group in self.heard if all(each.kind == who.kind for each in group)]

    def _among_kin(self, who: Person, noun: str, case: Case, at: int) -> str:
        fight, kin = self.fight, self.fight.kin(who)
        heard = [group[0] for group in self._kin_heard(who) if len(group) == 1]
        others = [each for each in kin if each != who]
        alone = fight.is_last(who, at) and fight.is_last(who, fight.end)
        if case == "count":
            return f"one {noun}"
        lately = (who,) in self.heard[self.last_sentence :]
        only = not any(fight.is_up(each, at) for each in others)
        known = who not in self.anonymous
        if not (known or only):
            self.anonymous.remove(who)
            return with_article(noun)
        if self._kin_heard(who)[-1:] == [(who,)] and (alone or lately or not kin[2:]) and known:
            if (alias := alias_of(who)) and lately and who not in self.aliased:
                self.aliased.update(kin)
                return alias
            return f"the {noun}" if alone or lately else f"the same {noun}"
        if not fight.is_up(who, at) and fight.health(who, at):
            state = "fallen " if fight.is_beaten(who, at) else "helpless " * (case != "subject")
            further = heard and who not in heard and not fight.is_up(heard[-1], at)
            return f"another {noun}" if further else with_article(state + noun)
        if alone and who in self.recalled:
            return f"the {noun}"
        if alone:
            self.recalled.add(who)
            other = heard and who not in heard
            return f"the {'last' if kin[2:] else 'other' if other else 'remaining'} {noun}"
        if only and case != "possessive" and who in self.recalled:
            return "the one still standing"
        if only and case != "possessive" and self.recalled.isdisjoint(kin):
            self.recalled.add(who)
            return f"the only {noun} still standing"
        return self._one_of_several(who, noun, case, at)

    def _one_of_several(self, who: Person, noun: str, case: Case, at: int) -> str:
        """The noun is said as seldom as it can be, and only a run of three is counted off."""
        groups, recent = self._kin_heard(who), self.heard[self.last_sentence :]
        twin = sum(self.fight.is_up(each, at) for each in self.fight.kin(who)) == 2
        twin, owns = twin and not self.fight.in_crowd(who), case == "possessive"
        nearest = [group for group in recent if group[0].foe == who.foe][-1:]
        bare = bool(groups) and nearest == groups[-1:] and not owns
        run = list(dict.fromkeys(takewhile(lambda group: not group[1:], reversed(groups))))
        run = [group for group in run if group[0] not in self.anonymous]
        if not run:
            if bare and groups[-1][1:] and who in groups[-1] and groups[-1] == self._last_group():
                return "one of them"
        elif twin and (who,) in run and case == "subject" and self.before == run[0]:
            return "its companion" if pronouns_of(who) == IT else f"the other {noun}"
        elif twin and ((who,) not in run or (run[0] != (who,) and self._has_fallen(run[0][0]))):
            return "the other" if bare and case == "subject" else f"the other {noun}"
        elif (who,) not in run and len(run) < 3 and not twin and (bare or not run[1:]):
            count = "a third" if run[1:] else "another"
            parallel = case != "subject" or self.before == run[0]
            return count if bare and parallel else f"{count} {noun}"
        elif (
            case == "subject" and (victim := self._victim_of(who, at)) and who not in self.recalled
        ):
            self.recalled.add(who)
            self.heard.append((victim,))
            return f"the {noun} that had struck down {short_name(victim)}"
        if owns:
            return f"one {noun}"
        if groups and (alias := self._alias_among_kin(who)):
            return f"one of the {plural(alias)}"
        return with_article(noun) if groups and not twin else f"one of the {plural(noun)}"

    def _last_group(self) -> tuple[Person, ...]:
        return next(group for group in reversed(self.heard) if group[1:])

    def _victim_of(self, who: Person, at: int) -> Person | None:
        felled = [o.target for _, o in self.fight.done_by(who, at) if o.fell and o.target.player]
        return felled[-1] if felled else None

    def _among_those_just_named(self, who: Person) -> str:
        """For what became of each of a spell's targets."""
        nobody: tuple[Person, ...] = ()
        *_, before, last = [nobody, nobody, *self.heard]
        if who in last and last[1:] and all(each.kind == who.kind for each in last):
            return "one of them"
        if last and {who, *last} <= set(before) and len({each.kind for each in before}) == 1:
            return "the other" if len(before) == 2 else "one"
        return ""

    def _several(self, people: tuple[Person, ...], case: Case, at: int) -> str:
        party = {who for who in self.fight.cast if not who.foe and self.fight.is_up(who, at)}
        if set(people) == party and len(party) > {"name": 5, "count": 5, "subject": 3}.get(case, 2):
            return "the whole party" if case == "subject" else "the party"
        if set(people) < party and len(people) > 2 and case == "object":
            return f"{in_words(len(people))} of the party"
        kinds: dict[object, list[Person]] = {}
        for who in people:
            kinds.setdefault(who.id if who.player or who == UNSEEN else who.kind, []).append(who)
        names = [
            self._crowd(group, case, at) if group[1:] else self._one(group[0], case, at)
            for group in sorted(kinds.values(), key=len)
        ]
        return listed(names, _MOST_NAMES)

    def _crowd(self, group: list[Person], case: Case, at: int) -> str:
        nouns, number = plural(self._noun(group[0])), in_words(len(group))
        kin, heard = self.fight.kin(group[0]), self._kin_heard(group[0])
        rest = [who for who in kin if who not in group]
        if case == "count":
            return f"{number} {nouns}"
        idle = sum(self.fight.is_up(who, at) for who in rest)
        if case == "subject" and len(group) > idle and kin[2:]:
            return f"the {nouns}"
        if set(group) & {who for each in heard for who in each} and not heard[-1][1:]:
            return f"{number} of the {nouns}" if idle else f"the {nouns}"
        # Until the end, the falls that make them the last may not have been told.
        if not idle and (not rest or at == self.fight.end):
            if len(group) == 2:
                return f"the last two {nouns}" if rest else f"both {nouns}"
            if case != "name":
                return f"the {nouns}"
            return f"the last {number} {nouns}" if rest else f"all {number} {nouns}"
        here = self.heard[self.sentence :]
        if case == "name" and heard and set(heard[-1]).isdisjoint(group) and heard[-1] in here:
            return f"{number} more"
        sole = case == "name" or sum(len(each) > 1 for each in self.heard[self.last_sentence :]) < 2
        if heard and heard[-1] == self.heard[-1] and set(group) < set(heard[-1]) and sole:
            return f"{number} of them"
        return f"{number} {nouns}" if case == "name" else f"{number} of the {nouns}"
