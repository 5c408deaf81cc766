"""Lines, put into sentences that the fight has not had before."""

import re
from collections.abc import Iterator, Sequence

from fullround.cogs.stories.narration.clauses import Clause, Line
from fullround.cogs.stories.narration.grammar import capitalised, is_compound, title_case
from fullround.cogs.stories.narration.mentions import Mentions
from fullround.cogs.stories.narration.moments import Act
from fullround.cogs.stories.narration.phrasebook import Phrasebook, checksum
from fullround.cogs.stories.narration.phrasing import WORDS, Needs, Phrasing
from fullround.cogs.stories.narration.rounds import Round
from fullround.recap_records import Passage, StoryMemory
from fullround_rules.records import changed

_FAILING = re.compile(r"missed|parried|shrugged|concealed|negated|fumble|failed|harmless|glanced")
_WOUNDING = re.compile(r"hit|heavy|flurry|critical|sneak|hurt|blow_")
_ANY_SUBJECT = re.compile(r"when|lead_(turn|meanwhile|answer)")
_RELATIVES = {"{t.p}": "who", "{t.s}": "whose"}
_DRAFTS = 30
_REMEMBERED_SENTENCES = 200


class Teller:
    def __init__(self, told: Round, book: Phrasebook, said: Sequence[int], most_names: int) -> None:
        self._told, self._said, self._just_quoted = told, list(said), False
        self._phrasing = Phrasing(book, Mentions(told, most_names))

    def turn_to(self, told: Round, untold: Sequence[Act] = ()) -> None:
        """To a moment of another round, after these acts of it."""
        book, mentions = self._phrasing
        self._told, self._phrasing = told, Phrasing(book, mentions.later(told))
        self._phrasing.mentions.fell(tuple(who for act in untold for who in act.fallen))

    def remembering(self, memory: StoryMemory) -> StoryMemory:
        said = tuple(self._said[-_REMEMBERED_SENTENCES:])
        return changed(memory, phrases=self._phrasing.book.remembered(), sentences=said)

    def title(self, clause: Clause) -> str:
        return title_case(Phrasing(self._phrasing.book, Mentions(self._told, 2)).words(clause))

    def placed(self, clause: Clause) -> Passage:
        """A sentence about where the fight is, which is told only if the GM has said."""
        if "place" not in self._told.words:
            return Passage(WORDS, "scene") if clause.kind == "met" else Passage("")
        text = " ".join(self._fresh((clause,)))
        # What follows leans on those it names, so it outlasts a scene that is forgotten.
        return Passage(text, "place", text.replace(f" {WORDS}", "") * bool(clause.targets))

    def passages(self, line: Line) -> Iterator[Passage]:
        if line.clauses[0].actors and (cry := self._told.words.get(line.cry, "")):
            self._phrasing.mentions.forget()
            speaker = self._phrasing.mentions.draft().call(line.clauses[0].actors, "name")
            text = " ".join(self._fresh(line.clauses, by_name=True))
            yield Passage(self._spoken(cry, speaker, text, line.clauses[0]), line.cry, text)
        else:
            yield Passage(" ".join(self._fresh(line.clauses)))
        # The blow may yet be described, after this has been posted.
        yield from (Passage(WORDS, key) for key in line.blows)
        self._just_quoted = any(key in self._told.words for key in line.blows)
        if self._just_quoted:
            self._phrasing.mentions.forget()

    def _spoken(self, cry: str, speaker: str, text: str, clause: Clause) -> str:
        """A line always says whose it is."""
        book, tone = self._phrasing.book, {"!": "cried", "?": "asked"}.get(cry[-2], "said")
        deed = text.removeprefix(f"{capitalised(speaker)} ")
        if deed == text:
            return f"{WORDS} {book.pick(tone)} {speaker}. {text}"
        awkward = _FAILING.search(clause.kind) or is_compound(deed.partition(".")[0])
        if awkward or self._just_quoted:
            return f"{capitalised(book.pick(f'with_{tone}'))} {WORDS} {speaker} {deed}"
        return f"{WORDS} {book.pick(tone)} {speaker}, and {deed}"

    def _fresh(self, clauses: Sequence[Clause], by_name: bool = False) -> list[str]:
        """The first draft that is new to this fight."""
        for number in range(_DRAFTS):
            draft = self._phrasing.draft(at_random=number > 0)
            sentences = _sentences(clauses, draft, by_name)
            # With a spoken line, the first sentence is sure to be a new one.
            sums = [checksum(capitalised(sentence)) for sentence in sentences[by_name:]]
            if len(set(sums) - set(self._said)) == len(sums):
                break
        else:
            sentences = self._varied(sentences, draft.book)
        self._phrasing = draft.draft()
        self._said += [checksum(capitalised(sentence)) for sentence in sentences]
        return [f"{capitalised(sentence)}." for sentence in sentences]

    def _varied(self, sentences: Sequence[str], book: Phrasebook) -> list[str]:
        """When no draft was new: a repeat joins the sentence before, or is owned up to."""
        found: list[str] = []
        for sentence in sentences:
            if checksum(capitalised(sentence)) not in self._said:
                found.append(sentence)
            elif found:
                found[-1] += f"; {sentence}"
            else:
                found.append(f"{book.pick('again')} {sentence}")
        return found


def _sentences(clauses: Sequence[Clause], phrasing: Phrasing, by_name: bool) -> list[str]:
    book, mentions = phrasing
    sentences: list[str] = []
    has_room, subject = False, None
    for index, clause in enumerate(clauses):
        if sentences and (trailing := _trailing(clause, phrasing)):
            sentences[-1] += f", {trailing}"
            has_room = False
            continue
        clause = _without_stutter(clause, mentions)
        lead = clause.lead if clause.lead and book.first_of([clause.lead.kind]) else None
        joining = has_room and bool(clause.join)
        leading = not joining and any(each.join for each in clauses[index + 1 : index + 2])
        actor_first = bool(lead and not _ANY_SUBJECT.match(lead.kind)) or (by_name and not index)
        simple = leading or (joining and clause.join != "as")
        phrase = phrasing.phrase(
            clause, Needs(actor_first, simple, leading or joining or bool(lead))
        )
        can_run_on = clause.join in ("as", "but") or (clause.falls and "," not in phrase)
        carried = joining and (can_run_on or not is_compound(phrase))
        mentions.sentence += not carried
        if clause.opens or (clause.actors and (phrase.startswith("{t.s}") or not clause.targets)):
            mentions.new_thread()
        elif clause.actors and not (index and clause.actors == clauses[index - 1].actors):
            mentions.new_act()
        own = _subject_of(phrase, clause)
        if carried:
            shared = bool(own) and own == subject
            sentences[-1] = _carried_on(sentences[-1], phrase, clause, phrasing, shared)
        else:
            opening = f"{phrasing.words(lead)} " if lead else ""
            but = "but " * (clause.join == "but" and index == 1)
            sentences.append(but + opening + phrasing.filled(phrase, clause))
        has_room, subject = not (carried or is_compound(phrase)), own
        if clause.falls:
            mentions.fell(clause.targets)
        elif _WOUNDING.search(clause.kind):
            mentions.wounded(clause.targets)
    return sentences


def _carried_on(before: str, phrase: str, clause: Clause, phrasing: Phrasing, shared: bool) -> str:
    """`shared` is whether the two clauses have the same subject."""
    first, _, rest = phrase.partition(" ")
    if clause.join == "as":
        return f"{phrasing.book.pick('as')} {before}, {phrasing.filled(phrase, clause)}"
    if shared and clause.join in ("and", "but"):
        return f"{before} {clause.join} {phrasing.filled(rest, clause)}"
    # `who fell`, where a name that has no pronoun would be said twice in a row.
    people, mentions = clause.targets, phrasing.mentions
    nameless = not mentions.pronouns(people) and mentions.ends(people, before)
    if nameless and clause.join == "and" and not clause.actors and first in _RELATIVES:
        return f"{before}, {_RELATIVES[first]} {phrasing.filled(rest, clause)}"
    phrasing.book.hear(clause.join)
    return f"{before}, {clause.join} {phrasing.filled(phrase, clause)}"


def _without_stutter(clause: Clause, mentions: Mentions) -> Clause:
    """Of several actors, those who have just been named come last."""
    if len(clause.arms) < 2:
        return clause
    pairs = sorted(
        zip(clause.actors, clause.arms, strict=True), key=lambda p: p[0] in mentions.last
    )
    return changed(clause, actors=tuple(p[0] for p in pairs), arms=tuple(p[1] for p in pairs))


def _trailing(clause: Clause, phrasing: Phrasing) -> str:
    """`leaving her badly hurt`, which can end a sentence that has no room for a clause."""
    book, mentions = phrasing
    kind = book.first_of([f"{clause.kind}/trailing"])
    if (
        kind
        and mentions.ends(clause.targets)
        and (mentions.pronouns(clause.targets) or clause.targets[1:])
    ):
        return phrasing.filled(book.pick(kind), clause)
    return ""


def _subject_of(phrase: str, clause: Clause) -> object:
    """Who a phrase starts with, if it starts with a bare name."""
    first = phrase.partition(" ")[0]
    return clause.actors if first == "{a}" else clause.targets if first == "{t.p}" else None
