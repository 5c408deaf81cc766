"""Lines, put into sentences that the fight has not had before."""

import re
from collections.abc import Iterator, Sequence

from fullround.presentation.story.arms import ENERGY_FAMILIES, UNKNOWN
from fullround.presentation.story.clauses import Clause, Line
from fullround.presentation.story.grammar import (
    capitalised,
    in_words,
    plural,
    round_named,
    times,
    title_case,
    with_article,
)
from fullround.presentation.story.lexicon import unsuited_to
from fullround.presentation.story.mentions import Mentions
from fullround.presentation.story.moments import Act
from fullround.presentation.story.names import mob_of
from fullround.presentation.story.phrasebook import Phrasebook, checksum
from fullround.presentation.story.rounds import Round
from fullround.presentation.text import escape, listed, shortened
from fullround.recap_records import Passage, StoryMemory
from fullround_rules.records import changed

WORDS = "\x00"
"""Marks where the table's words go. No user's text can hold it."""

_SLOT = re.compile(r"\{([\w.]+)\}")
_FORMS = {
    **{"a": "subject", "t": "object", "p": "subject", "o": "object"},
    **{"s": "possessive", "n": "name", "i": "newcomer"},
}
_TARGET = re.compile(r"\{t[.}]")
_NO_DEED = re.compile(r"could not|found no")
_COMPOUND = re.compile(r"[,;:]| (and|but|while|until) ")
_FAILING = re.compile(r"missed|parried|shrugged|concealed|negated|fumble|failed|harmless|glanced")
_ANY_SUBJECT = re.compile(r"when|lead_(turn|meanwhile|answer)")
_RELATIVES = {"{t.p}": "who", "{t.s}": "whose"}
_COUNTED = ("afflicted", "guard_broken", "joins", "appears", "leaves", "summons")
"""Clauses that say how many of a mob they mean."""
_DRAFTS = 30
_REMEMBERED_SENTENCES = 200


class Teller:
    def __init__(self, told: Round, book: Phrasebook, said: Sequence[int], most_names: int) -> None:
        self._book, self._said, self._most_names = book, list(said), most_names
        self._told, self._mentions = told, Mentions(told, most_names)

    def turn_to(self, told: Round, untold: Sequence[Act] = ()) -> None:
        """To a moment of another round, after these acts of it."""
        self._told, self._mentions = told, self._mentions.later(told)
        self._mentions.fell(tuple(who for act in untold for who in act.fallen))

    def remembering(self, memory: StoryMemory) -> StoryMemory:
        said = self._said[-_REMEMBERED_SENTENCES:]
        return changed(memory, phrases=self._book.remembered(), sentences=tuple(said))

    def title(self, clause: Clause) -> str:
        return title_case(self._filled(self._phrase(clause), clause, Mentions(self._told, 2)))

    def placed(self, clause: Clause) -> Passage:
        """A sentence about where the fight is, which is told only if the GM has said."""
        if "place" not in self._told.words:
            return Passage(WORDS, "scene") if clause.kind == "met" else Passage("")
        text = " ".join(self._fresh((clause,)))
        self._mentions.forget()
        return Passage(text, "place")

    def passages(self, line: Line) -> Iterator[Passage]:
        cry = self._told.words.get(line.cry, "")
        if cry:
            self._mentions.forget()
        speaker = self._mentions.draft().call(line.clauses[0].actors, "name") if cry else ""
        text = " ".join(self._fresh(line.clauses, by_name=bool(cry)))
        if cry:
            yield Passage(self._spoken(cry, speaker, text, line.clauses[0]), line.cry, text)
        else:
            yield Passage(text)
        for key in line.blows:
            # The blow may yet be described, after this has been posted.
            yield Passage(WORDS, key)
        if any(key in self._told.inline_words for key in line.blows):
            self._mentions.forget()

    def _spoken(self, cry: str, speaker: str, text: str, clause: Clause) -> str:
        """A line always says whose it is."""
        tone = {"!": "cried", "?": "asked"}.get(cry[-2], "said")
        deed = text.removeprefix(f"{capitalised(speaker)} ")
        if deed == text:
            return f"{WORDS} {self._book.pick(tone)} {speaker}. {text}"
        if _FAILING.search(clause.kind) or _COMPOUND.search(deed.partition(".")[0]):
            return f"{capitalised(self._book.pick(f'with_{tone}'))} {WORDS} {speaker} {deed}"
        return f"{WORDS} {self._book.pick(tone)} {speaker}, and {deed}"

    def _fresh(self, clauses: Sequence[Clause], by_name: bool = False) -> list[str]:
        """The first draft that is new to this fight."""
        book = self._book
        for draft in range(_DRAFTS):
            self._book, mentions = book.draft(at_random=draft > 0), self._mentions.draft()
            sentences = self._sentences(clauses, mentions, by_name)
            sums = {checksum(capitalised(sentence)) for sentence in sentences}
            if len(sums - set(self._said)) == len(sentences):
                break
        else:
            sentences = self._varied(sentences)
        self._book, self._mentions = self._book.draft(), mentions
        self._said += [checksum(capitalised(sentence)) for sentence in sentences]
        return [f"{capitalised(sentence)}." for sentence in sentences]

    def _varied(self, sentences: Sequence[str]) -> list[str]:
        """When no draft was new: a repeat joins the sentence before, or is owned up to."""
        found: list[str] = []
        for sentence in sentences:
            if checksum(capitalised(sentence)) not in self._said:
                found.append(sentence)
            elif found:
                found[-1] += f"; {sentence}"
            else:
                found.append(f"{self._book.pick('again')} {sentence}")
        return found

    def _sentences(self, clauses: Sequence[Clause], mentions: Mentions, by_name: bool) -> list[str]:
        sentences: list[str] = []
        has_room, subject = False, None
        for index, clause in enumerate(clauses):
            if trailing := self._trailing(clause, sentences, mentions):
                sentences[-1] += f", {self._filled(trailing, clause, mentions)}"
                has_room = False
                continue
            if len(clause.actors) > 1 and mentions.ends(clause.actors[:1]):
                clause = changed(clause, actors=clause.actors[::-1], arms=clause.arms[::-1])
            lead = clause.lead if clause.lead and self._book.first_of([clause.lead.kind]) else None
            joining = has_room and bool(clause.join)
            leading = not joining and any(each.join for each in clauses[index + 1 : index + 2])
            named_first = bool(lead and not _ANY_SUBJECT.match(lead.kind)) or (
                by_name and not index
            )
            phrase = self._phrase(
                clause,
                named_first,
                leading or (joining and clause.join != "as"),
                leading or joining,
            )
            simple = not _COMPOUND.search(phrase)
            carried = joining and (
                simple or clause.join in ("as", "but") or (clause.falls and "," not in phrase)
            )
            mentions.sentence += not carried
            if clause.opens or (
                clause.actors and (phrase.startswith("{t.s}") or not clause.targets)
            ):
                mentions.new_thread()
            elif clause.actors and not (index and clause.actors == clauses[index - 1].actors):
                mentions.new_act()
            opening = self._filled(self._phrase(lead), lead, mentions) + " " if lead else ""
            own = _subject_of(phrase, clause)
            if carried and own and own == subject and clause.join in ("and", "but"):
                shared = self._filled(phrase.partition(" ")[2], clause, mentions)
                sentences[-1] += f" {clause.join} {shared}"
            elif carried and (relative := _relative(sentences[-1], phrase, clause, mentions)):
                sentences[-1] += f", {self._filled(relative, clause, mentions)}"
            elif carried and clause.join == "as":
                sentences[-1] = f"{self._book.pick('as')} {sentences[-1]}, "
                sentences[-1] += self._filled(phrase, clause, mentions)
            elif carried:
                sentences[-1] += f", {clause.join} {self._filled(phrase, clause, mentions)}"
            else:
                but = "but " * (clause.join == "but" and index == 1)
                sentences.append(but + opening + self._filled(phrase, clause, mentions))
            has_room, subject = simple and not carried, own
            if clause.falls:
                mentions.fell(clause.targets)
        return sentences

    def _phrase(
        self, clause: Clause, named_first: bool = False, simple: bool = False, joined: bool = False
    ) -> str:
        book, mentions = self._book, self._mentions
        has_pronouns = bool(mentions.pronouns(clause.targets))
        wielded, named_spell = self._is_wielded(clause), any(arm.spell for arm in clause.arms)

        def fits(phrase: str) -> bool:
            return not (
                (named_first and (not phrase.startswith("{a} ") or _NO_DEED.search(phrase)))
                or (simple and _COMPOUND.search(phrase))
                or (joined and bool(clause.arms) and _TARGET.match(phrase))
                or (len(_TARGET.findall(phrase)) > 1 and not has_pronouns)
                or ("{weapon}" in phrase and not wielded)
                or (_by_arms(clause) not in (None, "{arms}" in phrase))
                or (named_spell and not re.search(r"\{(arms|weapon)}", phrase))
                or ("both" in phrase and len(clause.actors) != 2)
                or ("{t.s}" in phrase and len(clause.targets) > 1 and not mob_of(clause.targets[0]))
                or ("{t.s}" in phrase and len(clause.targets) > 1 and clause.falls)
                or ("{weapons}" in phrase and not _armed_alike(clause))
            )

        avoid = self._unsuited(clause)
        book.hear(" ".join([clause.word, *(arm.owned for arm in clause.arms)]))
        made_of = f"{clause.kind}/{mentions.substance(clause.targets)}"
        kinds = [made_of, *(f"{clause.kind}/{variant}" for variant in clause.variants if variant)]
        # A creature's substance is only colour, and would wear thin if every blow remarked on it.
        if not book.has_fresh(made_of, fits, avoid) and not (
            clause.falls and book.first_of([made_of])
        ):
            kinds.remove(made_of)
        kind = book.first_of(kinds) or clause.kind
        if named_first and not book.has(kind, fits):
            kind = clause.kind
        return book.pick(kind, fits, avoid)

    def _trailing(self, clause: Clause, sentences: Sequence[str], mentions: Mentions) -> str:
        """`leaving her badly hurt`, which can end a sentence that has no room for a clause."""
        kind = self._book.first_of([f"{clause.kind}/trailing"])
        if (
            kind
            and sentences
            and mentions.ends(clause.targets)
            and mentions.pronouns(clause.targets)
        ):
            return self._book.pick(kind)
        return ""

    def _unsuited(self, clause: Clause) -> frozenset[str]:
        substances = (self._mentions.substance((who,)) for who in clause.targets or clause.actors)
        traits = (*substances, *(arm.family for arm in clause.arms))
        return frozenset().union(*map(unsuited_to, traits))

    def _is_wielded(self, clause: Clause) -> bool:
        """Whether "with her axe" or "with an arrow" can be said, as "with a blow" can't."""
        arm = clause.arms[0] if clause.arms else UNKNOWN
        if " and " in arm.owned:
            return False
        if arm.held or arm.family in ("jaws", "claw"):
            return bool(self._mentions.pronouns(clause.actors))
        return arm.spell or arm.family in ("arrow", *ENERGY_FAMILIES)

    def _filled(self, phrase: str, clause: Clause, mentions: Mentions) -> str:
        filled = _SLOT.sub(lambda slot: self._slot(slot[1], clause, mentions), phrase)
        return re.sub(r" down (it|him|her|them)(?= with|$)", r" \1 down", filled)

    def _slot(self, slot: str, clause: Clause, mentions: Mentions) -> str:
        role, _, form = slot.partition(".")
        arm = clause.arms[0] if clause.arms else UNKNOWN
        word = escape(shortened(clause.word, 60))
        people = clause.actors if role == "a" or not clause.targets else clause.targets
        if not (clause.falls or clause.kind in _COUNTED or form == "i"):
            people = mentions.with_their_mobs(people)
        match role:
            case "a" | "t":
                whole = role == "t" and not (clause.falls or clause.kind == "aided")
                if whole and form != "n" and mentions.is_whole_party(people):
                    return mentions.the_party(people) + "'s" * (form == "s")
                return mentions.call(people, _FORMS[form or role])
            case "arms":
                owners = [mentions.call((who,), "possessive") for who in clause.actors]
                arms = zip(owners, clause.arms, strict=True)
                return listed(
                    [
                        f"{owner} {_italic(each.owned) if each.spell else escape(each.owned)}"
                        for owner, each in arms
                    ]
                )
            case "weapon":
                pronouns = mentions.pronouns(clause.actors)
                if pronouns and (arm.held or arm.family in ("jaws", "claw")):
                    return f"{pronouns.possessive} {escape(arm.owned)}"
                if arm.family == "arrow" and clause.count > 1:
                    return f"{in_words(clause.count)} {escape(plural(arm.owned))}"
                return _one_of(arm.bare) if arm.spell else escape(arm.bare)
            case "element":
                kind = self._book.first_of([f"element/{clause.nature}", "element"])
                return self._book.pick(kind or "element")
            case "a_word":
                return f"the {word}" if word in ("head", "torso", "neck") else with_article(word)
        plain = {
            "word": word,
            "words": plural(clause.word),
            "power": _italic(clause.word),
            "weapons": escape(plural(arm.owned)),
            "was": "was" if len(people) == 1 or mentions.is_whole_party(people) else "were",
            "times": times(clause.count),
            "count": in_words(clause.count),
            "when": round_named(max(1, clause.count)),
            "place": WORDS,
        }
        if role in plain:
            return plain[role]
        families = (arm.family, "energy" if arm.family in ENERGY_FAMILIES else "any", "any")
        verbs = self._book.first_of([f"{family}_{role}" for family in families]) or role
        wielded = self._is_wielded(clause)
        avoid = self._unsuited(clause)
        verb = self._book.pick(verbs, lambda verb: wielded or "{weapon}" not in verb, avoid)
        return self._filled(verb, clause, mentions)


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
    if any(arm.spell for arm in clause.arms):
        return True if len(clause.arms) > 1 else None
    by_mob = len(clause.actors) > 1 and clause.actors[0].foe
    if by_mob or len(clause.arms) > 3 or any(arm.vague for arm in clause.arms):
        return False
    energy = any(arm.family in ENERGY_FAMILIES for arm in clause.arms)
    return True if energy and len(clause.arms) > 1 else False if len(clause.arms) > 2 else None


def _relative(before: str, phrase: str, clause: Clause, mentions: Mentions) -> str | None:
    """`who fell`, where a name that has no pronoun would be said twice in a row."""
    first, _, rest = phrase.partition(" ")
    people = clause.targets
    if clause.join != "and" or clause.actors or first not in _RELATIVES:
        return None
    named = len(people) == 1 and not mentions.pronouns(people) and mentions.ends(people, before)
    return f"{_RELATIVES[first]} {rest}" if named else None


def _subject_of(phrase: str, clause: Clause) -> object:
    """Who a phrase starts with, if it starts with a bare name."""
    first = phrase.partition(" ")[0]
    return clause.actors if first == "{a}" else clause.targets if first == "{t.p}" else None
