"""The keepsake and the chart. Their truth and secrecy in random fights is checked here too."""

import io
import re

import pytest
from PIL import Image

from fullround.cogs.stories.chart import chart_file, traces
from fullround.cogs.stories.facts.reading import facts_of
from fullround.cogs.stories.keepsake.contents import keepsake_of
from fullround.cogs.stories.keepsake.file import keepsake_file
from fullround.cogs.stories.wording.grammar import in_words
from fullround.presentation.secrecy import Viewer
from fullround_rules.model import events as ev
from fullround_rules.records import changed
from tests.story.fights import HEROES, Fight, sheet
from tests.story.test_truth import UP, events_of, every_system, fights, with_other_numbers

PLAIN = {"threshold": False, "wounds": False, "a20": False, "single_roll": False}


@every_system
def test_every_player_has_an_honour_that_the_events_bear_out(system):
    for fight in fights(system):
        true = {fact for each in fight.rounds for fact in events_of(each)}
        keepsake = keepsake_of(fight.facts, "Title", "heroic")
        party = {c.name: c for c in fight.encounter.combatants if not c.foe}
        assert {name for name, _ in keepsake.heroes} == set(party)
        events = (e for command in fight.commands for e in command if isinstance(e, ev.Status))
        fell = {e.who.id for e in events if e.after.state not in UP}
        for name, award in keepsake.heroes:
            own = party[name].id
            did = {what for what, actor, _ in true if actor == own}
            borne_out = {
                "Guard-breaker": "broke" in did,
                "Heaviest blow": "hurt" in did,
                "First strike": "hurt" in did,
                "Keen eye": "critical" in did,
                "Lifesaver": "healed" in did,
                "Mender": "healed" in did,
                "Unbowed": own in fell,
                "Untouched": party[name].hp == party[name].max_hp,
            }
            struck = {whom for what, actor, whom in true if (what, actor) == ("attacked", own)}
            borne_out |= dict.fromkeys(("Champion", "Vanquisher"), bool(struck & fell))
            assert borne_out.get(award.title, True), (name, award)


@every_system
def test_the_fallen_are_those_who_lay_there_at_the_end(system):
    for fight in fights(system):
        lines = dict(each.split(": ") for each in keepsake_of(fight.facts, "T", "grim").fallen)
        for each in fight.rounds[-1].closing:
            if not each.who.foe:
                state = each.vitals.state
                assert (each.who.name in lines.get("Slain", "")) == (state == "dead")
                down = state not in (*UP, "dead")
                assert (each.who.name in lines.get("Struck down", "")) == down


@every_system
def test_a_keepsake_has_nothing_unseen_and_no_hidden_number(system):
    for fight in fights(system):
        shown = keepsake_of(fight.facts, "Title", "plain")
        assert not re.search("zzyzx|khopesh", repr(shown), re.IGNORECASE)
    twins = facts_of(with_other_numbers(tuple(fight.rounds)))
    assert keepsake_of(twins, "Title", "plain") == shown


@pytest.mark.real_charts
@pytest.mark.filterwarnings("error")
def test_a_great_company_with_awkward_names_is_drawn_as_typed():
    fight = Fight(1, **PLAIN)
    names = ["$\\frac$ *x*", "W" * 40, "\u202e", *(f"Guard {in_words(n)}" for n in range(12))]
    for name in names:
        fight.add(changed(HEROES[0], name=name))
    fight.add(sheet("A_b@c", "bite +1 (1d4)", hp=5), foe=True).start().play(tricks=False)
    file = keepsake_file(fight.facts, "Title", "heroic")
    assert "$\\frac$ *x*" in file.alt
    assert "Facing A_b@c" in file.alt
    assert Image.open(io.BytesIO(file.content)).height < 3_600


def test_the_chart_keeps_the_boss_and_shows_a_fall_that_was_mended_within_the_round():
    fight = Fight(1, **PLAIN)
    for hero in HEROES[:5]:
        fight.add(hero)
    goblins = [f"Goblin {number}" for number in range(1, 9)]
    for name in (*goblins, "Gorza"):
        fight.add(sheet(name, "club +1 (1d4)", hp=6), foe=True)
    fight.start().damage("Ilse", goblins, "30")
    fight.damage("Gorza", ["Pip"], "32")
    fight.heal("Silas", "Pip", "40")
    fight.end_round()
    rows = traces(fight.rounds, Viewer(fight.encounter))
    pip = next(row for row in rows if row.name == "Pip")
    assert (pip.health[0], min(pip.health), pip.health[-1]) == (1, 0, 1)
    assert 0 < pip.falls[0] < 1
    alt = chart_file(rows, 1).alt
    assert "Pip: fell in round 1, ended 30/30 HP" in alt
    assert "Gorza: ended unhurt" in alt
