"""Random fights under every combination of systems, checked against their raw events."""

import re
from functools import cache

import pytest

from fullround.cogs.stories.chart import alt_text, traces
from fullround.cogs.stories.chronicle import Chronicle
from fullround.cogs.stories.facts.reading import facts_of
from fullround.cogs.stories.planning.model import Beat
from fullround.cogs.stories.planning.recap import plan_round
from fullround.cogs.stories.planning.tale import plan_tale
from fullround.presentation.secrecy import Viewer
from fullround_rules.model import events as ev
from fullround_rules.records import changed
from tests.story.fights import ALL_SYSTEMS, VOICES, random_fight

UP = ("standing", "disabled")
every_system = pytest.mark.parametrize("system", range(len(ALL_SYSTEMS)))


@cache
def fights(system):
    seeds = range(6 * system, 6 * system + 6)
    return [random_fight(seed, unseen=seed % 3 == 0, **ALL_SYSTEMS[system]) for seed in seeds]


@cache
def rounds(system):
    """Each as recorded, as facts, and as the deeds that its plan tells, in order."""
    found = []
    for fight in fights(system):
        whole = fight.facts
        for recorded, facts in zip(fight.rounds, whole.rounds, strict=False):
            found.append((recorded, facts, told_in(plan_round(whole.until(facts.number)))))
    return found


def told_in(plan):
    beats = (item for each in plan.paragraphs for item in each if isinstance(item, Beat))
    return [deed for beat in beats for deed in (*beat.setup, *beat.deeds)]


@cache
def recaps(system):
    return [fight.recaps(VOICES[number % 3]) for number, fight in enumerate(fights(system))]


def texts(system):
    for fight, told in zip(fights(system), recaps(system), strict=True):
        yield from zip(fight.rounds, told, strict=False)


def public_id(who):
    return None if who is None else 0 if who.unseen else who.id


def events_of(told):
    """(what, by whom, to whom), read without any of the story's own code."""
    facts = set()

    def harm(actor, target, harm, broke):
        pair = public_id(actor), target.id
        if harm and harm.to_hp + harm.nonlethal:
            facts.add(("hurt", *pair))
        elif harm and harm.to_threshold:
            facts.add(("wore", *pair))
        if broke:
            facts.add(("broke", *pair))

    for event in told.events:
        if isinstance(event, ev.Attacked):
            for blow in event.blows:
                pair = public_id(event.attacker), blow.target.id
                harm(event.attacker, blow.target, blow.harm, blow.broke_guard)
                facts.add((blow.outcome, *pair))
                facts.add(("attacked", *pair))
                if blow.eroded:
                    facts.add(("wore", *pair))
        elif isinstance(event, ev.Damaged):
            harm(event.source, event.target, event.harm, event.broke_guard)
            facts.add(("attacked", public_id(event.source), event.target.id))
        elif isinstance(event, ev.Healed):
            facts.add(("healed", public_id(event.source), event.target.id))
        elif isinstance(event, ev.Wounded):
            facts.add(("wounded", public_id(event.attacker), event.target.id))
        elif isinstance(event, ev.EffectBegan):
            facts.add(("effect", None, event.who.id))
    return facts


def claims_of(outcome):
    return [
        claim
        for claim, made in {
            "hurt": outcome.result == "hurt",
            "wore": outcome.result == "pressed" and not outcome.broke_guard,
            "broke": outcome.broke_guard,
            "critical": outcome.critical,
            "concealed": outcome.result == "concealed",
            "wounded": outcome.wound,
            "healed": outcome.result == "healed",
        }.items()
        if made
    ]


@every_system
def test_every_fact_follows_from_an_event(system):
    checked = 0
    for recorded, facts, _ in rounds(system):
        true = events_of(recorded)
        for deed, outcome in ((d, o) for d in facts.deeds if d.actor for o in d.outcomes):
            for claim in claims_of(outcome):
                assert (claim, deed.actor.id, outcome.target.id) in true, deed
                checked += 1
    assert checked > 20


@every_system
def test_those_said_to_fall_are_those_who_fell(system):
    for recorded, _, told in rounds(system):
        changes = [e for e in recorded.events if isinstance(e, ev.Status) and not e.who.unseen]
        fell = {e.who.id for e in changes if e.before.state in UP and e.after.state not in UP}
        died = {e.who.id for e in changes if e.before.state != "dead" == e.after.state}
        outcomes = [outcome for deed in told for outcome in deed.outcomes]
        assert {o.target.id for o in outcomes if o.fell or o.asleep} == fell
        assert {o.target.id for o in outcomes if o.died} <= died


@every_system
def test_grave_wounds_great_criticals_and_rescues_are_never_folded_away(system):
    for _, facts, told in rounds(system):
        for deed in facts.deeds:
            if any((o.before.up and (o.grave or o.critical > 2)) or o.rose for o in deed.outcomes):
                assert deed in told


def out_of_order(told):
    """Pairs told against the order of events, where one deed helped or felled the other's doer."""
    for index, first in enumerate(told):
        for second in (each for each in told[index + 1 :] if each.at < first.at):
            helped = [o.target for o in second.outcomes if o.result in ("aided", "healed")]
            felled = [o.target for o in first.outcomes if o.fell]
            upkeep = second.targets if second.kind == "upkeep" else ()
            if first.actor in helped or any(who in felled for who in (second.actor, *upkeep)):
                yield first, second


@every_system
def test_aid_is_told_before_the_act_that_it_helped_and_nobody_acts_after_their_fall(system):
    tellings = [told for _, _, told in rounds(system)]
    tellings += [told_in(plan_tale(fight.facts)) for fight in fights(system)]
    assert [pair for told in tellings for pair in out_of_order(told)] == []
    assert any(any(out_of_order(told[::-1])) for told in tellings)


@every_system
def test_nothing_but_harm_and_healing_befalls_the_fallen(system):
    for _, facts, _ in rounds(system):
        for outcome in (o for deed in facts.deeds for o in deed.outcomes if not o.after.up):
            assert outcome.asleep or not outcome.conditions
            assert outcome.asleep or outcome.result not in ("afflicted", "aided", "freed")


@every_system
def test_a_story_tells_how_each_character_ended(system):
    for fight in fights(system):
        chronicle = fight.chronicle()
        party = chronicle.facts.rounds[-1].side(False)
        down = [each.who.name for each in party if not each.health.up]
        ending = " ".join(chronicle.story.split(". ")[-3:])
        assert len(down) == len(party) or all(name in ending for name in down)
        fell = {o.target for d in chronicle.facts.deeds for o in d.outcomes if o.fell}
        told = {o.target for d in told_in(chronicle.plan) for o in d.outcomes if o.fell}
        remarks = (item for each in chronicle.plan.paragraphs for item in each)
        told |= {
            who for item in remarks if getattr(item, "kind", "") == "relay" for who in item.whom
        }
        assert {who for who in fell if not chronicle.facts.in_crowd(who)} <= told


@every_system
def test_every_line_spoken_in_sight_is_told(system):
    for told, text in texts(system):
        for event in told.events:
            if isinstance(event, ev.Narrated) and not event.who.unseen:
                assert f"“{event.text}”" in text


@every_system
def test_sentences_are_well_formed(system):
    for number, fight in enumerate(fights(system)):
        text = " ".join([*recaps(system)[number], fight.chronicle(VOICES[number % 3]).story])
        assert all(each.lstrip("“*")[0].isupper() for each in re.split(r"(?<=\.)\s+", text))
        assert not re.search(
            r"[{}<>|+…\0-\4]|  | [,.;]|[,;][,.]|\b(\w+) \1\b|\ba [aeio]|\ban [^aeiou]", text
        )


@every_system
def test_no_guard_is_spoken_of_where_there_is_none(system):
    for told, text in texts(system):
        guarded = any(standing.vitals.max_threshold is not None for standing in told.closing)
        assert guarded or not re.search(r"'s? guard|\b(its|his|her|their) guard", text), text


@every_system
def test_pronouns_come_only_from_sheets(system):
    for told, text in texts(system):
        given = " ".join(standing.who.pronouns or "" for standing in told.closing)
        for theirs, words in {
            "she/": "she|her",
            "he/him": "he|him|his",
        }.items():
            assert theirs in given or not re.search(rf"\b({words})\b", text, re.IGNORECASE), text


@every_system
def test_the_unseen_are_never_given_away(system):
    for fight in fights(system):
        chronicle = Chronicle(fight.rounds, {}, "heroic", 1)
        rows = traces(fight.rounds, Viewer(fight.encounter))
        everything = chronicle.markdown().content.decode() + alt_text(rows, 9)
        everything += repr(rows) + repr(chronicle.facts)
        assert not re.search("zzyzx|khopesh", everything, re.IGNORECASE)


def with_other_numbers(value):
    """The same fate, with every hidden number of a foe's made different."""
    if isinstance(value, tuple):
        return tuple(map(with_other_numbers, value))
    if not hasattr(value, "__dataclass_fields__"):
        return value
    fields = {name: with_other_numbers(getattr(value, name)) for name in vars(value)}
    who = fields.get("who") or fields.get("target")
    if who and who.foe:
        for name in fields.keys() & {"vitals", "before", "after"}:
            numbers = {k: v * 7 for k, v in vars(fields[name]).items() if isinstance(v, int)}
            fields[name] = changed(fields[name], **numbers)
        for name in fields.keys() & {"target_number", "margin", "eroded", "restored"}:
            fields[name] = fields[name] and fields[name] * 7
        if isinstance(value, ev.Defence):
            fields |= {"total": value.total + 9, "terms": (), "die": value.die and 21 - value.die}
    return changed(value, **fields)


@every_system
def test_foes_with_other_numbers_and_the_same_fate_read_the_same(system):
    for fight in fights(system)[:2]:
        rounds, viewer = tuple(fight.rounds), Viewer(fight.encounter)
        twins = with_other_numbers(rounds)
        assert twins != rounds
        assert facts_of(twins) == facts_of(rounds)
        assert (
            Chronicle(twins, {}, "grim", 1).markdown()
            == Chronicle(rounds, {}, "grim", 1).markdown()
        )
        assert traces(twins, viewer) == traces(rounds, viewer)
