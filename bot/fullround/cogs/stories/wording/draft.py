"""Phrases with their slots filled. People stay as marks until the sentences are in order."""

import re
from collections.abc import Iterable, Mapping

from fullround.cogs.stories.facts.model import Person
from fullround.cogs.stories.wording.mentions import Case, Mentions
from fullround.cogs.stories.wording.names import THEY, pronouns_of, substance_of
from fullround.cogs.stories.wording.phrasebook import SLOT, Phrasebook

People = tuple[Person, ...]

FULL_STOP = "\x04"
"""Ends a sentence within a clause, where a name's own full stop would not."""
_MARK = re.compile("\x01(\\d+)\x02")
_PARTICLE = re.compile(r"\b(brought|put|struck|finished|cut|hacked) (down|off) (it|him|her|them)\b")
"""English has "brought down the orc", but "brought it down"."""
_CASES: dict[str, Case] = {
    **{"": "object", ".he": "subject", ".s": "possessive", ".name": "name", ".count": "count"},
}


class Draft:
    """In a phrase, `a` acts and `t` is acted on. Each has the forms in `_CASES` and `_own`."""

    def __init__(self, book: Phrasebook, mentions: Mentions) -> None:
        self.book, self.mentions, self.fight = book, mentions, mentions.fight
        self.marks: list[tuple[People, Case, int]] = []
        self.at = 0
        """The moment that is being told."""
        self.spent: set[str] = set()

    def once(self, device: str) -> bool:
        """True the first time, for a turn of phrase that would soon be a tic."""
        fresh = device not in self.spent
        self.spent.add(device)
        return fresh

    def new_paragraph(self) -> None:
        self.spent &= {"through", "flurry"}
        self.mentions.new_paragraph()

    def split_subject(self, clause: str) -> tuple[People, str]:
        """Those whose name begins the clause as its subject, if any, and the rest of it."""
        first = _MARK.match(clause)
        if first is None or self.marks[int(first[1])][1] != "subject":
            return (), clause
        return self.marks[int(first[1])][0], clause[first.end() :]

    def mark(self, people: People, case: Case) -> str:
        self.marks.append((people, case, self.at))
        return f"\x01{len(self.marks) - 1}\x02"

    def ending_in_name(self, text: str, people: People) -> str | None:
        """The text, ready for ", who" to follow. None unless it ends with those people."""
        last = re.search(f"{_MARK.pattern}$", text)
        if last is None or set(self.marks[int(last[1])][0]) != set(people):
            return None
        return text[: last.start()] + self.mark(people, "name")

    def naming(self, text: str, people: People) -> str:
        """With those people last named outright, so that a pronoun can follow."""
        for mark in reversed(_MARK.findall(text)):
            who, case, at = self.marks[int(mark)]
            if who == people:
                self.marks[int(mark)] = who, "name" if case == "object" else case, at
                break
        return text

    def phrase(
        self,
        kind: str,
        variants: Iterable[str] = (),
        a: People = (),
        t: People = (),
        words: Mapping[str, str] | None = None,
        traits: Iterable[str] = (),
        prefer: Iterable[str] = (),
    ) -> str:
        fixed = {name: word for name, word in (words or {}).items() if word}
        fixed |= {**_own("a", a), **_own("t", t)}
        if a == t and "a.self" in fixed:
            fixed |= {"t": fixed["a.self"], "t.s": f"{fixed['a.own']} own"}
        cast = {"a": a, "t": () if a == t else t}
        people = {
            role + form: (who, case)
            for role, who in cast.items()
            for form, case in _CASES.items()
            if who
        }
        if a:
            people |= {"a": (a, "subject"), "a.s": (a, "owner")}
        traits = (*traits, *map(substance_of, t or a))
        text = self.book.pick(kind, variants, dict.fromkeys(people, "") | fixed, traits, prefer)
        return SLOT.sub(lambda slot: fixed.get(slot[1]) or self.mark(*people[slot[1]]), text)

    def resolved(self, sentence: str) -> str:
        self.mentions.new_sentence()
        text = _MARK.sub(lambda mark: self.mentions.of(*self.marks[int(mark[1])]), sentence)
        return _PARTICLE.sub(r"\1 \3 \2", text)


def _own(role: str, people: People) -> dict[str, str]:
    """The forms that need no name. A phrase that wants a pronoun is not used without one."""
    forms = {f"{role}.was": "were" if people[1:] else "was"} if people else {}
    if words := THEY if people[1:] else people and pronouns_of(people[0]):
        forms[f"{role}.own"] = words.possessive
        forms[f"{role}.self"] = "themselves" if words == THEY else f"{words.object}self"
    return forms
