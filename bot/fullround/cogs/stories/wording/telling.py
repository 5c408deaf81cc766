"""A plan, put into sentences."""

import re
from collections.abc import Iterator, Sequence

from fullround.cogs.stories.facts.model import Deed, Fight, Person
from fullround.cogs.stories.planning.model import Beat, Paragraph, Plan, Remark
from fullround.cogs.stories.planning.weights import weight_of
from fullround.cogs.stories.wording.attacks import (
    aftermath,
    attack,
    faceless,
    is_great_fall,
    leaving,
    turned_about,
    weapon_words,
)
from fullround.cogs.stories.wording.draft import FULL_STOP, Draft, People
from fullround.cogs.stories.wording.effects import (
    and_then,
    blast,
    fell_before,
    image,
    results,
    sufferers,
)
from fullround.cogs.stories.wording.grammar import capitalised, in_words, plural, times, title_case
from fullround.cogs.stories.wording.groups import together
from fullround.cogs.stories.wording.mentions import Case, Mentions
from fullround.cogs.stories.wording.names import (
    any_of_its_kind,
    common_noun,
    full_name,
    head_noun,
    short_name,
    substance_of,
)
from fullround.cogs.stories.wording.phrasebook import Phrasebook
from fullround.cogs.stories.wording.sentences import Clause, sentences
from fullround.cogs.stories.wording.table_words import WORDS
from fullround.recap_records import Passage
from fullround_rules.records import changed

_IF_SPOKEN = re.compile("\x03(.*)\x03")
"""What joins a speaker to their deed, and goes if their line does."""
_LAUNCHERS = {"arrow": "bow", "bolt": "crossbow", "bullet": "gun"}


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
        self.last_remark = ""
        self.latest = -1
        """The moment of the latest deed told, since only a later one can follow "then"."""
        self.last_predicate = ""
        self.weapon_shown = False
        """Whether a fallen fighter's weapon has been dwelt on, which is moving only once."""
        self.merged = False
        """Whether the beat just told took in the clause before it."""
        self.scene_due = not introduced
        self.shouted = {
            self._key(key, each.number)
            for each in fight.rounds
            for key, words in each.words.items()
            if words.text.endswith("!") and (whole or each is fight.rounds[-1])
        }
        self.alike = 0
        """How many clauses running have begun with their actor."""

    @property
    def _last_link(self) -> str:
        return "end" if self.whole and self.fight.rounds[3:] else "climax"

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
        clauses: list[Clause] = []
        for item in paragraph:
            previous = clauses[-1] if clauses else None
            if isinstance(item, Remark):
                clauses += self._remark(item)
            else:
                told = self._beat(item, previous)
                clauses[len(clauses) - self.merged :], self.merged = told, False
                self.latest = max(self.latest, item.deed.at)
            self.last_remark = item.kind if isinstance(item, Remark) else ""
            self.last_deed = None if isinstance(item, Remark) else item.deed
        return [
            passage for each in sentences(self.draft, clauses) for passage in self._written(each)
        ]

    def _written(self, sentence: Clause) -> Iterator[Passage]:
        text = self.draft.resolved(sentence.text) + "."
        bare = capitalised(re.sub(f",? {WORDS}", "", _IF_SPOKEN.sub("", text)))
        if _IF_SPOKEN.search(text):
            spoken = _IF_SPOKEN.sub(r"\1", text)
            verb = "cried" if sentence.quotes in self.shouted else "said"
            yield Passage(f"{WORDS} {verb} {spoken}", sentence.quotes, bare)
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

    def _remark(self, remark: Remark) -> list[Clause]:
        draft = self.draft
        draft.at = remark.at
        first = remark.who[:1]
        variants = (
            "mixed" * (len({who.kind for who in self.fight.cast if who.foe}) > 1),
            "two" * (remark.count == 2),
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
        if remark.kind in ("meeting", "duel") and len(kinds) == 1 and text.endswith(WORDS):
            look = draft.phrase("look", kinds)
            text = text.replace(f" {WORDS}", f", {look}, {WORDS}") if look else text
        return [Clause(text, quotes=self._key("place", self.round) * (WORDS in text))]

    def _beat(self, beat: Beat, previous: Clause | None) -> list[Clause]:
        draft, deed = self.draft, beat.deed
        later = self.whole and beat.deeds[0].round > self.round
        self.round = max(self.round, deed.round)
        draft.at = beat.deeds[0].at
        if beat.deeds[1:] or not deed.actor or beat.setup:
            self.last_predicate = ""
        if len(beat.deeds) > 1:
            wearing = beat.link == "wearing"
            lead = "" if wearing else self._lead(beat, previous, later, compound=True)
            text = f"{lead} {together(draft, beat.deeds, wearing)}".strip()
            return [Clause(text, None if lead else beat)]
        if previous and not deed.actor and self.last_remark == "lay_dying":
            (dead, fate, _), *rest = results(draft, deed)
            if not rest:
                self.merged = True
                return [Clause(and_then(draft, previous.text, None, dead, fate))]
        if not deed.actor:
            return [Clause(self._unaided(deed), beat)]
        actors, then = (deed.actor,), (self._key(deed.described, deed.round),)
        setup = self._setup(beat)
        draft.at = deed.at
        if setup:
            setup = f"{self._lead(beat, previous, later, compound=True)} {setup}".strip()
            beat = changed(beat, link=None)
            if not re.search(f"{FULL_STOP}|, leaving", setup) and (finish := self._finish(beat)):
                return [Clause(f"{setup}, and {finish}", then=then)]
        if whole := self._in_brief(beat):
            joins = whole.startswith(("and ", "but ")) and previous and previous.simple
            if joins and previous:
                self.merged = True
                return [Clause(f"{previous.text}, {whole}")]
            return [Clause(whole.removeprefix("and "))]
        main = self._deed(beat, actors, None if setup else previous, later and not setup)
        clauses = [main]
        if (
            setup
            and main.beat
            and not (self.whole and beat.climax)
            and not main.quotes
            and not re.search(
                f"[,;{FULL_STOP}]", setup + re.split(f"{FULL_STOP}|, leaving", main.text)[0]
            )
        ):
            missed = all(each.futile for each in beat.setup)
            held_off = all(each.outcomes[0].result == "pressed" for each in beat.setup)
            if held_off and not self.whole and draft.once("while"):
                clauses[0] = Clause(f"while {setup}, {main.text}")
            else:
                clauses[0] = Clause(f"{setup}, {'but' if missed else 'and'} {main.text}")
        elif setup and not all(each.futile for each in beat.setup):
            then_came = draft.phrase("link", (self._last_link,)) * beat.climax
            text = main.text if main.quotes else f"{then_came} {main.text}".strip()
            clauses = [Clause(setup), changed(main, text=text, beat=None)]
        return [*clauses[:-1], changed(clauses[-1], then=then)]

    def _is_evident(self, deed: Deed) -> bool:
        """Whether a blow with no doer named would be put down to the right kind of foe."""
        kinds = {who.kind for who in self.fight.cast if who.foe}
        last = self.last_deed and self.last_deed.actor
        return len(kinds) == 1 or bool(last and deed.actor and last.kind == deed.actor.kind)

    def _in_brief(self, beat: Beat) -> str:
        """A whole clause for a reply that came to nothing, or for one more fall among several."""
        deed = beat.deed
        if deed.actor and beat.link == "tending":
            return self.draft.phrase("tending", (), (deed.actor,))
        if not deed.actor or beat.link not in ("reply", "next_fall") or deed.fumble or deed.power:
            return ""
        outcome = deed.outcomes[0]
        words = weapon_words((deed.actor,), outcome)
        if beat.link == "next_fall":
            again = "again" * fell_before(self.draft, outcome)
            fates = (again, "evident" * self._is_evident(deed))
            return self.draft.phrase("next_fall", fates, (deed.actor,), deed.targets, words)
        if outcome.broke_guard or outcome.conditions:
            return ""
        variants = (f"{outcome.result} {outcome.weapon.family}", outcome.result)
        return self.draft.phrase("reply", variants, (deed.actor,), deed.targets, words)

    def _deed(self, beat: Beat, actors: People, previous: Clause | None, later: bool) -> Clause:
        draft, deed = self.draft, beat.deed
        self.alike += 1
        just_told = self.last_deed is not None and deed.actor in self.last_deed.targets
        may_turn = deed.kind == "attack" and self.alike > 1
        may_turn = may_turn and not (deed.said or beat.link or just_told)
        last = beat.climax and self.whole
        turned = "" if last or beat.link or not self._is_evident(deed) else faceless(draft, deed)
        turned = turned or (turned_about(draft, deed, actors) if may_turn else "")
        predicate = "" if turned else self._predicate(deed, actors)
        echo = previous and self.last_deed and predicate == self.last_predicate
        self.last_predicate = predicate
        if predicate and echo:
            predicate = draft.phrase("likewise")
        lead = (
            ""
            if deed.said or (predicate and echo)
            else self._lead(beat, previous, later, " and " in predicate)
        )
        if turned:
            text, self.alike = f"{'' if '…' in lead else lead} {turned}", 0
        elif deed.said:
            join = ", who" if " and " in predicate or deed.futile else ", and"
            text = f"{draft.mark(actors, 'name')}\x03{join}\x03 {predicate}"
        elif "…" in lead:
            text = draft.mark(actors, "name") + lead.replace("…", predicate)
        else:
            case: Case = "name" if last else "subject"
            text = f"{lead} {draft.mark(actors, case)} {predicate}"
        if deed.kind == "attack":
            text = aftermath(draft, text, actors[0], deed.outcomes)
        return Clause(text.strip(), None if lead else beat, self._key(deed.said, deed.round))

    def _lead(self, beat: Beat, previous: Clause | None, later: bool, compound: bool) -> str:
        """What goes before the actor's name, or with … for the predicate, after it."""
        deed = beat.deed
        if beat.link and beat.link not in ("reply", "next_fall", "tending") and deed.actor:
            whom = (beat.about,) if beat.about else deed.targets[:1]
            avenged = "kill" * deed.outcomes[0].fell
            dead = beat.about and (h := self.fight.health(beat.about, deed.at)) and h.state
            variants = (
                f"{beat.link} {avenged}",
                f"{beat.link} {dead}",
                f"{beat.link} foe" * deed.actor.foe,
                beat.link,
            )
            prefer = ["^(?!.* and …)"] * compound + ["^[^…]*$"] * bool(beat.told[1:])
            lead = self.draft.phrase("link", variants, (deed.actor,), whom, prefer=prefer)
            return lead.replace(".", FULL_STOP)
        if not previous:
            moved_on = later and not beat.told[1:] and self.draft.once("later")
            return self.draft.phrase("link", ("later",)) if moved_on else ""
        if beat.told[1:] or previous.quotes.endswith("place"):
            return ""
        last = self.last_deed
        in_order = deed.at > self.latest
        if (
            beat.climax
            and in_order
            and (self.whole or previous.beat is None or not previous.simple)
        ):
            link = "now" if self.last_remark.startswith("had_") else self._last_link
            return self.draft.phrase("link", (link,))
        if later and last and in_order and self.draft.once("later"):
            return self.draft.phrase("link", ("later",))
        if not (last and last.actor and deed.actor) or last.round != deed.round or deed.futile:
            return ""
        apart = {last.actor, *last.targets}.isdisjoint((deed.actor, *deed.targets))
        apart = apart and deed.kind == "attack" and not any(o.fell for o in deed.outcomes)
        aside = apart and last.actor.foe != deed.actor.foe and self.draft.once("aside")
        return self.draft.phrase("link", ("aside",)) if aside else ""

    def _setup(self, beat: Beat) -> str:
        draft, deeds = self.draft, beat.setup
        draft.at = beat.deed.at
        if len({deed.actor for deed in deeds}) > 1:
            return together(draft, deeds)
        best = max(deeds, key=weight_of, default=None)
        if not (best and best.actor):
            return ""
        return (
            f"{draft.mark((best.actor,), 'subject')} {self._predicate(best, (best.actor,), True)}"
        )

    def _finish(self, beat: Beat) -> str:
        """A plain kill after others' hits: "Sael's arrow did the rest"."""
        deed, outcome = beat.deed, beat.deed.outcomes[0]
        softened = any(each.outcomes[0].result == "hurt" for each in beat.setup)
        plain = not (deed.said or deed.power or beat.link or outcome.critical or outcome.grave)
        minor = outcome.target.foe and not is_great_fall(self.draft, outcome)
        if not (deed.actor and softened and plain and outcome.fell and minor):
            return ""
        words = weapon_words((deed.actor,), outcome)
        return self.draft.phrase("finish", (), (deed.actor,), deed.targets, words)

    def _predicate(self, deed: Deed, actors: People, brief: bool = False) -> str:
        draft = self.draft
        if deed.kind == "attack":
            return attack(draft, deed, actors, brief)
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
        if deed.futile and len({outcome.result for outcome in deed.outcomes}) == 1:
            result = deed.outcomes[0].result
            variants = (f"{result} {deed.power.lower()}", f"{result} spell" * deed.spell)
            if tail := draft.phrase("in_vain", variants, t=deed.targets):
                return f"{text}, {tail}"
        if not (fates := results(draft, deed)):
            return text
        targets, predicate, spared = fates[0]
        if len(fates) == 1 and targets == actors:
            return f"{text} and {predicate}"
        if len(fates) == 1 and len(targets) == len(deed.outcomes):
            return and_then(draft, text, actors[0], targets, predicate, spared)
        join = FULL_STOP if fates[1:] or " and " in text else ", and "
        return f"{text}{join}{self._fates(fates)}"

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
            acted = self.last_deed and (self.last_deed.actor,) == deed.targets
            acted = acted and not self.fight.in_crowd(deed.targets[0])
            variants = ("dead" * deed.outcomes[0].died, "acted" * bool(acted))
            return self.draft.phrase("overstrained", variants, t=deed.targets)
        held = self.last_deed and self.last_deed.targets == deed.targets
        if held and [outcome.result for outcome in deed.outcomes] == ["freed"]:
            return self.draft.phrase("soon_freed", t=deed.targets)
        fallen = tuple(o.target for o in deed.outcomes if o.fell and o.result == "hurt")
        if deed.kind == "upkeep" and len(fallen) == 1 == sum(o.downed for o in deed.outcomes):
            earlier = reversed(self.fight.done_to(fallen[0], deed.at))
            casters = (d.actor for d, _ in earlier if d.power.lower() == "acid arrow")
            if "acid" in deed.descriptors and (caster := next(casters, None)):
                return self.draft.phrase("lingering", (), (caster,), fallen)
        return self._fates(results(self.draft, deed))
