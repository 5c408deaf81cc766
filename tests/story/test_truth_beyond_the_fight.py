"""What leaves a random fight, for later fights and for a narrator, checked against its events."""

import json
import re

from fullround.cogs.stories.campaign import memories_after, recalled
from fullround.cogs.stories.chronicle import Chronicle
from fullround.cogs.stories.facts.reading import facts_of
from fullround.cogs.stories.narrator.brief import brief
from fullround.cogs.stories.narrator.checks import faults
from fullround.presentation.text import unescaped
from fullround_rules.model import events as ev
from tests.story.test_truth import UP, events_of, every_system, fights, with_other_numbers

SECRET = re.compile("zzyzx|khopesh", re.IGNORECASE)


@every_system
def test_every_memory_follows_from_events_that_the_table_saw(system):
    checked = 0
    for fight in fights(system):
        true = {fact for each in fight.rounds for fact in events_of(each)}
        changes = [e for command in fight.commands for e in command if isinstance(e, ev.Status)]
        fell = {e.who.id for e in changes if e.after.state not in UP}
        up = {s.who.id for s in fight.rounds[-1].closing if s.vitals.state in UP}
        for memory in memories_after(fight.facts, ()):
            who, other = memory.who.id, memory.other.id
            assert {
                "killed": ("attacked", who, other) in true and other in fell,
                "felled_by": ("attacked", other, who) in true and who in fell,
                "scarred_by": ("wounded", other, who) in true,
                "rescued_by": ("healed", other, who) in true and who in fell,
                "escaped": who in up,
            }[memory.kind], memory
            assert not SECRET.search(repr(memory))
            checked += 1
    assert checked > 5


@every_system
def test_a_story_has_at_most_one_call_back_and_it_is_a_memory(system):
    first, *_ = fights(system)
    memories = memories_after(first.facts, ())
    memory, call_back = recalled(first.facts, memories)
    told = Chronicle(first.rounds, {}, "plain", 2, call_back)
    remarks = [
        (item.kind, item.who[0].name)
        for each in told.plan.paragraphs
        for item in each
        if getattr(item, "kind", "") in {each.kind for each in memories}
    ]
    assert remarks == ([(memory.kind, memory.who.name)] if memory else [])
    assert not SECRET.search(told.story)


@every_system
def test_a_narrator_is_sent_the_true_fates_and_nothing_hidden(system):
    for fight in fights(system):
        sent = brief(fight.facts.rounds, fight.chronicle().story)
        assert not SECRET.search(sent)
        dead = {each["name"] for each in json.loads(sent)["cast"] if each["ends"] == "dead"}
        seen = (each for each in fight.rounds[-1].closing if not each.who.unseen)
        assert dead == {each.who.name for each in seen if each.vitals.state == "dead"}
    twins = facts_of(with_other_numbers(tuple(fight.rounds)))
    assert brief(twins.rounds, "") == brief(fight.facts.rounds, "")


@every_system
def test_the_checks_pass_most_true_tellings(system):
    wrong = [
        (text, list(faults(unescaped(text), brief([facts], text), [facts])))
        for fight in fights(system)[:3]
        for facts, text in zip(fight.facts.rounds, fight.recaps(), strict=True)
    ]
    dropped = [each for each in wrong if each[1]]
    assert 4 * len(dropped) <= len(wrong), dropped
