"""A plan, put into sentences."""

import re
from collections.abc import Iterator, Sequence

from fullround.cogs.stories.facts.model import Deed, Fight, Person
from fullround.cogs.stories.planning.model import Beat, Paragraph, Plan, Remark
from fullround.cogs.stories.planning.weights import weight_of
from fullround.cogs.stories.wording.attacks import (
    aftermath,
    attack,
    leaving,
    skirmish,
    turned_about,
    weapon_words,
)
from fullround.cogs.stories.wording.draft import FULL_STOP, Draft, People
from fullround.cogs.stories.wording.effects import and_then, blast, image, results, sufferers
from fullround.cogs.stories.wording.grammar import capitalised, in_words, plural, times, title_case
from fullround.cogs.stories.wording.mentions import Mentions
from fullround.cogs.stories.wording.names import (
    any_of_its_kind,
    common_noun,
    full_name,
    head_noun,
    short_name,
    substance_of,
)
from fullround.cogs.stories.wording.phrasebook import Phrasebook
from fullround.cogs.stories.wording.table_words import WORDS
from fullround.recap_records import Passage
from fullround_rules.records import changed, record

_IF_SPOKEN = re.compile("\x03(.*)\x03")
"""What joins a speaker to their deed, and goes if their line does."""
_LAUNCHERS = {"arrow": "bow", "bolt": "crossbow", "bullet": "gun"}
_SHORT = 10
"""The most words in a clause that can share its sentence."""


@record
class _Clause:
    text: str
    beat: Beat | None = None
    """Set if the clause is all of its beat, and starts with the actor."""
    quotes: str = ""
    then: tuple[str, ...] = ()
    """Keys of the table's words: those in it, and those that follow it."""

    @property
    def simple(self) -> bool:
        plain = not (re.search(f"[,;:{FULL_STOP}]| and | but ", self.text) or self.quotes)
        return bool(self.beat) and plain and len(self.text.split()) <= _SHORT


def _conjunction(first: Deed, second: Deed) -> str:
    """Empty for two deeds that have nothing to do with each other."""
    if not (first.actor and second.actor) or any(o.downed for o in first.outcomes):
        return ""
    if first.actor.foe != second.actor.foe or first.round != second.round:
        return ""
    contrast = first.futile != second.futile and first.targets == second.targets
    return ", but" if contrast else ", and"


def _held(fight: Fight, who: Person, at: int) -> str:
    """The weapon of their last deed, if that left it in their hand."""
    for deed, outcome in list(fight.done_by(who, at))[-1:]:
        since = (o for d, o in fight.done_to(who, at) if d.at > deed.at)
        lost = deed.fumble or any(not o.after.up or o.conditions for o in since)
        weapon = outcome.weapon
        if deed.kind == "attack" and not (lost or weapon.natural):
            return (
                _LAUNCHERS.get(weapon.noun, "")
                if weapon.family in ("arrow", "shot")
                else weapon.noun
            )
    return ""


class Teller:
    def __init__(self, fight: Fight, book: Phrasebook, whole: bool) -> None:
        """`whole` is for the fight's story, whose words have their round in their keys."""
        self.fight, self.whole = fight, whole
        introduced = not whole and len(fight.rounds) > 1
        self.draft = Draft(book, Mentions(fight, introduced))
        self.round = fight.rounds[0].number
        self.last_deed: Deed | None = None
        self.last_predicate = ""
        self.weapon_shown = False
        """Whether a fallen fighter's weapon has been dwelt on, which is moving only once."""
        self.scene_due = not introduced
        self.alike = 0
        """How many clauses running have begun with their actor."""

    def title(self, plan: Plan) -> str:
        words = {"who": self._label(plan.who), "whom": self._label(plan.whom)}
        if plan.whom and (kin := self.fight.kin(plan.whom))[1:]:
            nouns = plural(common_noun(plan.whom) or "foe")
            words |= {"foes": f"the {nouns}", "number": f"{in_words(len(kin))} {nouns}"}
        words["foes"] = words.get("foes", words["whom"])
        whom = (plan.whom,) if plan.whom else ()
        variants = (f"{plan.subject} of several" * (not plan.who), plan.subject)
        return title_case(self.draft.phrase("title", variants, t=whom, words=words))

    def _label(self, who: Person | None) -> str:
        if not (who and who.id) or self.fight.kin(who)[1:]:
            return ""
        return full_name(who) if common_noun(who) and who.name.count(" ") < 2 else short_name(who)

    def passages(self, paragraph: Paragraph) -> list[Passage]:
        self.draft.new_paragraph()
        clauses: list[_Clause] = []
        for item in paragraph:
            previous = clauses[-1] if clauses else None
            if isinstance(item, Remark):
                clauses += self._remark(item)
            else:
                clauses += self._beat(item, previous)
            self.last_deed = None if isinstance(item, Remark) else item.deed
        return [passage for each in self._sentences(clauses) for passage in self._written(each)]

    def _sentences(self, clauses: Sequence[_Clause]) -> list[_Clause]:
        """Two short clauses make one sentence, and a clause with a full stop in it makes two."""
        found: list[_Clause] = []
        for clause in filter(lambda clause: clause.text, clauses):
            if found and (joined := self._joined(found[-1], clause)):
                found[-1] = _Clause(joined, then=found[-1].then + clause.then)
                continue
            first, *rest = map(str.strip, clause.text.split(FULL_STOP))
            parts = [changed(clause, text=first, then=()), *map(_Clause, rest)]
            found += [*parts[:-1], changed(parts[-1], then=clause.then)]
        return found

    def _joined(self, first: _Clause, second: _Clause) -> str:
        if not (first.beat and second.beat and first.simple and second.simple):
            return ""
        if self._is_described(first) or second.beat.deeds[1:]:
            return ""
        subject, predicate = self.draft.split_subject(second.text)
        if subject and subject == self.draft.split_subject(first.text)[0]:
            return f"{first.text}, then{predicate}"
        conjunction = _conjunction(first.beat.deed, second.beat.deed)
        if conjunction == ", and" and self._at_once(first.beat.deed, second.beat.deed):
            return f"while {first.text}, {second.text}"
        return conjunction and f"{first.text}{conjunction} {second.text}"

    def _at_once(self, first: Deed, second: Deed) -> bool:
        """Whether to tell the lesser deed as the background of the greater."""
        aided = second.actor in first.targets and first.outcomes[0].result == "healed"
        lesser = weight_of(first) <= weight_of(second) and not (aided or first.futile)
        return lesser and self.draft.once("while")

    def _is_described(self, clause: _Clause) -> bool:
        deed = clause.beat and clause.beat.deed
        return bool(deed and deed.described in self.fight.until(deed.round).rounds[-1].words)

    def _written(self, sentence: _Clause) -> Iterator[Passage]:
        text = self.draft.resolved(sentence.text) + "."
        bare = capitalised(re.sub(f",? {WORDS}", "", _IF_SPOKEN.sub("", text)))
        if _IF_SPOKEN.search(text):
            spoken = _IF_SPOKEN.sub(r"\1", text)
            yield Passage(f"{WORDS} said {spoken}", sentence.quotes, bare)
        elif WORDS in text:
            if self.scene_due:
                yield Passage(WORDS, self._key("scene", self.fight.rounds[0].number))
            self.scene_due = False
            yield Passage(capitalised(text), sentence.quotes, bare)
        else:
            yield Passage(bare)
        yield from (Passage(WORDS, key) for key in sentence.then if key)

    def _key(self, key: str, number: int) -> str:
        return f"{number} {key}" if key and self.whole else key

    def _remark(self, remark: Remark) -> list[_Clause]:
        draft = self.draft
        draft.at = remark.at
        first = remark.who[:1]
        variants = (
            "again" * (remark.count > 1),
            "nobody" * (not remark.whom),
            "counted" * bool(remark.count),
            *map(substance_of, first),
            *(head_noun(who) or "" for who in first),
            "one" * (len(remark.who) == 1),
            "pair" * (len(remark.who) == 2 and self.whole),
            "party" * (len(remark.who) > 2 and not self.whole),
            "tale" * self.whole,
        )
        words = {"times": times(remark.count), "number": in_words(remark.count), "place": WORDS}
        words["someone"] = any_of_its_kind(remark.whom[0]) if remark.whom else ""
        if (
            remark.kind in ("downfall", "farewell")
            and self.last_deed
            and not (self.last_deed.outcomes[1:] or self.weapon_shown)
        ):
            words["held"] = _held(self.fight, first[0], remark.at)
        text = draft.phrase(remark.kind, variants, remark.who, remark.whom, words, prefer=["held"])
        self.weapon_shown |= bool(words.get("held")) and words["held"] in text
        kinds = {head_noun(who) or "" for who in remark.whom}
        if self.whole and remark.kind in ("meeting", "duel") and len(kinds) == 1:
            look = draft.phrase("look", kinds)
            text = text.replace(f" {WORDS}", f", {look}, {WORDS}") if look else text
        return [_Clause(text, quotes=self._key("place", self.round) * (WORDS in text))]

    def _beat(self, beat: Beat, previous: _Clause | None) -> list[_Clause]:
        draft, deed = self.draft, beat.deed
        later, self.round = self.whole and beat.deeds[0].round > self.round, deed.round
        draft.at = beat.deeds[0].at
        if beat.deeds[1:] or not deed.actor or beat.setup:
            self.last_predicate = ""
        if len(beat.deeds) > 1:
            actors, predicate = skirmish(draft, beat.deeds)
            outcomes = [outcome for each in beat.deeds for outcome in each.outcomes]
            text = f"{draft.mark(actors, 'subject')} {predicate}"
            return [_Clause(aftermath(draft, text, actors[0], outcomes), beat)]
        if not deed.actor:
            return [_Clause(self._unaided(deed), beat)]
        actors, then = (deed.actor,), (self._key(deed.described, deed.round),)
        setup = self._setup(beat)
        draft.at = deed.at
        if setup and (finish := self._finish(beat)):
            return [_Clause(f"{setup}, and {finish}", then=then)]
        main = self._deed(beat, actors, previous, later)
        clauses = [main]
        if (
            setup
            and main.beat
            and not main.quotes
            and not re.search(r"[,;]", setup + main.text.partition(FULL_STOP)[0])
        ):
            missed = all(each.futile for each in beat.setup)
            held_off = all(each.outcomes[0].result == "pressed" for each in beat.setup)
            if held_off and not self.whole and draft.once("while"):
                clauses[0] = _Clause(f"while {setup}, {main.text}")
            else:
                clauses[0] = _Clause(f"{setup}, {'but' if missed else 'and'} {main.text}")
        elif setup and not self.whole:
            clauses.insert(0, _Clause(setup))
        return [*clauses[:-1], changed(clauses[-1], then=then)]

    def _deed(self, beat: Beat, actors: People, previous: _Clause | None, later: bool) -> _Clause:
        draft, deed = self.draft, beat.deed
        self.alike += 1
        just_told = self.last_deed is not None and deed.actor in self.last_deed.targets
        may_turn = deed.kind == "attack" and self.alike > 1
        may_turn = may_turn and not (deed.said or beat.link or just_told)
        turned = turned_about(draft, deed, actors) if may_turn else ""
        predicate = "" if turned else self._predicate(deed, actors)
        echo = previous and self.last_deed and predicate == self.last_predicate
        self.last_predicate = predicate
        if predicate and echo:
            predicate = draft.phrase("likewise")
        lead = "" if deed.said else self._lead(beat, previous, later, " and " in predicate)
        if turned:
            text, self.alike = f"{lead} {turned}", 0
        elif deed.said:
            join = ", who" if " and " in predicate else ", but" if deed.futile else ", and"
            text = f"{draft.mark(actors, 'name')}\x03{join}\x03 {predicate}"
        elif "…" in lead:
            text = draft.mark(actors, "name") + lead.replace("…", predicate)
        else:
            text = f"{lead} {draft.mark(actors, 'subject')} {predicate}"
        if deed.kind == "attack":
            text = aftermath(draft, text, actors[0], deed.outcomes)
        return _Clause(text.strip(), None if lead else beat, self._key(deed.said, deed.round))

    def _lead(self, beat: Beat, previous: _Clause | None, later: bool, compound: bool) -> str:
        """What goes before the actor's name, or with … for the predicate, after it."""
        deed = beat.deed
        if beat.link and deed.actor:
            whom = (beat.about,) if beat.about else deed.targets[:1]
            avenged = "kill" * deed.outcomes[0].fell
            dead = beat.about and (h := self.fight.health(beat.about, deed.at)) and h.state
            variants = (f"{beat.link} {avenged}", f"{beat.link} {dead}", beat.link)
            prefer = ["^(?!.* and …)"] * compound
            lead = self.draft.phrase("link", variants, (deed.actor,), whom, prefer=prefer)
            return lead.replace(".", FULL_STOP)
        if not previous:
            moved_on = later and not beat.setup and self.draft.once("later")
            return self.draft.phrase("link", ("later",)) if moved_on else ""
        if beat.setup or previous.quotes.endswith("place"):
            return ""
        last = self.last_deed
        if beat.climax and (self.whole or not all(map(self.fight.in_crowd, deed.targets))):
            link = "end" if self.whole else "now" if not last else "climax"
            return self.draft.phrase("link", (link,))
        if later and last and self.draft.once("later"):
            return self.draft.phrase("link", ("later",))
        if not (last and last.actor and deed.actor) or last.round != deed.round or deed.futile:
            return ""
        apart = {last.actor, *last.targets}.isdisjoint((deed.actor, *deed.targets))
        aside = apart and last.actor.foe != deed.actor.foe and self.draft.once("aside")
        return self.draft.phrase("link", ("aside",)) if aside else ""

    def _setup(self, beat: Beat) -> str:
        draft = self.draft
        draft.at = beat.deed.at
        telling = [deed for deed in beat.setup if deed.outcomes[0].result == "hurt"]
        # One more of a crowd, who only came close, is a name too many.
        telling = telling or [d for d in beat.setup if d.actor and not self.fight.kin(d.actor)[1:]]
        if not telling:
            return ""
        if len({deed.actor for deed in telling}) == 1 and (actor := telling[-1].actor):
            best = max(telling, key=weight_of)
            return f"{draft.mark((actor,), 'subject')} {attack(draft, best, (actor,))}"
        actors, predicate = skirmish(draft, telling)
        return f"{draft.mark(actors, 'subject')} {predicate}"

    def _finish(self, beat: Beat) -> str:
        """A plain kill after others' hits: "Sael's arrow did the rest"."""
        deed, outcome = beat.deed, beat.deed.outcomes[0]
        softened = any(each.outcomes[0].result == "hurt" for each in beat.setup)
        plain = not (deed.said or deed.power or beat.link or outcome.critical or outcome.grave)
        if not (deed.actor and softened and plain and outcome.fell and outcome.target.foe):
            return ""
        words = weapon_words((deed.actor,), outcome)
        return self.draft.phrase("finish", (), (deed.actor,), deed.targets, words)

    def _predicate(self, deed: Deed, actors: People) -> str:
        draft = self.draft
        if deed.kind == "attack":
            return attack(draft, deed, actors)
        if deed.kind == "power":
            if text := blast(draft, deed, actors):
                return leaving(draft, text, deed.outcomes)
            text = image(draft, deed, actors)
        elif deed.kind == "maneuver":
            how = "failed" if deed.futile else "done"
            text = draft.phrase("maneuver", (f"{deed.power} {how}", how), actors, deed.targets)
            if not any(o.downed or o.result == "hurt" for o in deed.outcomes):
                return text
        else:
            words = {"them": draft.mark(deed.targets, "count") if deed.targets else ""}
            return draft.phrase(deed.kind, (), actors, words=words)
        if not (fates := results(draft, deed)):
            return text
        targets, predicate, spared = fates[0]
        if len(fates) == 1 and targets == actors:
            return f"{text} and {predicate}"
        if len(fates) == 1 and len(targets) == len(deed.outcomes):
            return and_then(draft, text, targets, predicate, spared)
        return f"{text}{FULL_STOP}{self._fates(fates)}"

    def _fates(self, fates: Sequence[tuple[People, str, bool]]) -> str:
        text, was_spared = "", False
        for index, (targets, predicate, spared) in enumerate(fates):
            join = ", but " if spared and not was_spared else ", and "
            join = "" if not index else join if index == len(fates) - 1 else ", "
            who = (
                self.draft.mark(targets, "member") if fates[1:] else sufferers(self.draft, targets)
            )
            text += f"{join}{who} {predicate}"
            was_spared = spared
        return text

    def _unaided(self, deed: Deed) -> str:
        """What nobody in sight did."""
        if deed.kind in ("arrive", "appear", "leave"):
            return self.draft.phrase(deed.kind, t=deed.targets)
        if [o.result for o in deed.outcomes if o.downed] == ["strained"] * len(deed.outcomes):
            died = ("dead",) * deed.outcomes[0].died
            return self.draft.phrase("overstrained", died, t=deed.targets)
        return self._fates(results(self.draft, deed))
