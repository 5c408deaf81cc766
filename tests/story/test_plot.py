"""What is chosen, folded and linked, in rounds played by script."""

import re

import pytest

from fullround.cogs.stories.narration.acts import acts_of
from fullround.cogs.stories.narration.arcs import carried_over
from fullround.cogs.stories.narration.chronicle import Chronicle
from fullround.cogs.stories.narration.plot import plot_of
from fullround.cogs.stories.narration.stakes import closing_clause
from fullround.presentation.reply import MAX_CARD
from fullround.recap_records import StoryMemory
from fullround_rules.engine.effects import add_effect
from fullround_rules.engine.encounter import roster
from fullround_rules.model.abilities.effect import effect_named
from fullround_rules.records import changed
from tests.story.fights import HEROES, Fight, sheet

OGRE = sheet("Ogre", "greatclub +7 (2d8+7)", 10, 300)
PLAIN = {"threshold": False, "single_roll": False, "wounds": False, "a20": False}


def against(*foes, heroes=HEROES[:5]):
    fight = Fight(**PLAIN)
    for each in (*heroes, *foes):
        fight.add(each, foe=each in foes)
    return fight.start()


def goblins(count):
    return [sheet(f"Goblin {n}", "dagger +1 (1d4)", 10, 1) for n in range(1, count + 1)]


def clauses(fight):
    """Of the last round, which this ends."""
    fight.end_round()
    memory = StoryMemory()
    for told in fight.rounds[:-1]:
        memory = carried_over(acts_of(told), memory)
    return [c for line in plot_of(acts_of(fight.rounds[-1]), memory) for c in line.clauses]


def leads(fight):
    return [clause.lead.kind for clause in clauses(fight) if clause.lead]


def test_a_mob_is_one_clause_and_its_members_have_no_numbers():
    fight = against(*goblins(6))
    for number in range(1, 7):
        fight.attack(f"Goblin {number}", "Brakka", dice="2")
    assert [clause.kind for clause in clauses(fight)] == ["many_missed"]
    assert "the goblins" in fight.recaps()[0].lower()
    assert not re.search(r"\d", fight.recaps()[0])


@pytest.mark.parametrize("unseen", [False, True])
def test_a_foe_with_no_number_is_one_of_a_mob_once_a_copy_is_in_sight(unseen):
    fight = Fight(**PLAIN).add(HEROES[0]).add(OGRE, foe=True)
    fight.add(changed(OGRE, name="Ogre 2"), foe=True, unseen=unseen).start()
    for name in ("Ogre", "Ogre 2"):
        fight.attack(name, "Brakka", dice="2")
    fight.end_round()
    assert ("ogres" in fight.recaps()[0]) == (not unseen)


def test_a_fights_title_counts_the_copies_that_came_in_its_first_round():
    fight = against(OGRE).add(changed(OGRE, name="Ogre 2"), foe=True)
    fight.end_round()
    title = Chronicle(fight.rounds, {}, "heroic", 1).title
    assert "the Ogres" in title
    assert "One of" not in title


def test_nobody_does_one_thing_while_they_do_another():
    fight = against(OGRE)
    fight.attack("Tamsin", "Ogre", dice="10", full=False)
    fight.attack("Tamsin", "Ogre", dice="20 19", full=False)
    assert not {"as", "while"} & {clause.join for clause in clauses(fight)}


def test_of_a_mob_only_those_who_fall_are_picked_out():
    fight = against(*(changed(each, hp=30 if each.name < "Goblin 4" else 1) for each in goblins(4)))
    for number, name in enumerate(("Tamsin", "Pip", "Silas"), 1):
        fight.attack(f"Goblin {number}", name, dice="19", mod=9)
        fight.attack(name, f"Goblin {number}", dice="15 2")
    fight.attack("Brakka", "Goblin 4", dice="15 2")
    assert [clause.kind for clause in clauses(fight)][:2] == ["many_hit", "many_hit"]
    assert len(re.findall(r"\b(one|another|a goblin)\b", fight.recaps()[0].lower())) == 1


def test_the_deeds_against_one_foe_are_told_together():
    fight = against(OGRE, changed(OGRE, name="Troll"))
    for name, foe in (("Tamsin", "Ogre"), ("Pip", "Troll"), ("Silas", "Ogre"), ("Brakka", "Troll")):
        fight.attack(name, foe, dice="15 2")
    told = [([who.name for who in c.actors], c.targets[0].name) for c in clauses(fight)]
    assert told == [(["Tamsin", "Silas"], "Ogre"), (["Pip", "Brakka"], "Troll")]


@pytest.mark.parametrize("spell", ["magic missile", "fireball", "hold person", "scorching ray"])
def test_a_spell_that_two_of_a_mob_cast_is_named_once(spell):
    fight = against(*(sheet(f"Cultist {n}", "dagger +1 (1d4)") for n in (1, 2)))
    for caster, target in (("Cultist 1", "Brakka"), ("Cultist 2", "Silas")):
        fight.use(caster, spell, [target])
    fight.end_round()
    assert fight.recaps()[0].count(f"*{spell}*") == 1


def test_an_area_names_those_it_fells_before_those_it_only_hurts():
    fight = against(OGRE)
    fight.damage("Ogre", ["Brakka", "Ilse"], "30 fire")
    told = [who.name for clause in clauses(fight)[1:] for who in clause.targets]
    assert told == ["Ilse", "Brakka"]


def test_a_character_left_close_to_collapse_is_said_to_be_unless_worse_follows():
    fight = against(OGRE)
    fight.attack("Ogre", "Pip", dice="15 d8=8,8")
    assert "spent" in [clause.kind for clause in clauses(fight)]
    fight.attack("Ogre", "Ilse", dice="15 d8=8,8")
    fight.attack("Ogre", "Ilse", dice="15 d8=1,1")
    assert "spent" not in [clause.kind for clause in clauses(fight)]


@pytest.mark.parametrize("line", ["For the mill!", "Is that all?", "Stand aside"])
@pytest.mark.parametrize("dice", ["2 2", "15 2"])
def test_a_spoken_line_says_whose_it_is(line, dice):
    fight = against(OGRE)
    fight.attack("Brakka", "Ogre", dice=dice, mod=-5)
    fight.say("Brakka", line)
    fight.end_round()
    assert re.search(r"” (\w+ )?Brakka\b", fight.recaps()[0])


def test_the_routine_is_folded_around_the_turning_point_which_names_the_round():
    fight = against(changed(OGRE, hp=5))
    for name in ("Tamsin", "Pip", "Silas"):
        fight.attack(name, "Ogre", dice="2 2", mod=-20)
    fight.attack("Brakka", "Ogre", dice="15 2", mod=-5)
    assert [len(clause.actors) for clause in clauses(fight)] == [3, 1, 0]
    assert "Ogre" in fight.told()[0].title


def test_a_round_that_costs_a_character_says_nothing_of_who_is_winning():
    fight = against(OGRE)
    fight.damage("Ilse", ["Ogre"], "290")
    fight.damage("Ogre", ["Silas"], "90")
    fight.end_round()
    assert closing_clause(fight.rounds[0], acts_of(fight.rounds[0])) is None
    assert fight.told()[0].title == "The Death of Silas"


def test_a_fall_is_avenged_once_and_a_rescue_is_remembered():
    fight = against(OGRE)
    fight.damage("Ogre", ["Pip"], "31")
    fight.end_round()
    fight.attack("Brakka", "Ogre", dice="15 2")
    assert leads(fight) == ["lead_revenge"]
    fight.heal("Silas", "Pip", "30")
    fight.attack("Brakka", "Ogre", dice="15 2")
    assert "lead_revenge" not in leads(fight)
    fight.attack("Pip", "Ogre", dice="15")
    assert leads(fight) == ["lead_risen"]


def test_a_long_duel_is_remarked_on():
    fight, found = against(OGRE), []
    for _ in range(4):
        fight.attack("Brakka", "Ogre", dice="15 2")
        found.append(leads(fight))
    assert found[:2] == [[], []]
    assert ["lead_rivalry"] in found[2:]


@pytest.mark.parametrize(
    ("name", "fields", "words"),
    [
        ("Skeleton", {}, "bones"),
        ("Gray Ooze", {}, "puddle|shape"),
        ("Stone Golem", {"creature_type": "construct"}, "rubble|pieces"),
        ("Wraith", {}, "nothing|smoke"),
        ("Wyvern", {}, "scales|thrashed"),
    ],
)
def test_a_creature_dies_as_what_it_is_made_of(name, fields, words):
    fight = against(sheet(name, "bite +1 (1d4)", 10, 1, **fields))
    fight.damage("Ilse", [name], "90")
    fight.end_round()
    assert re.search(words, fight.recaps()[0])


def test_a_condition_put_on_a_foe_is_credited_to_nobody_and_a_label_is_not_told():
    fight = against(OGRE)
    stunned, ogre, pip = effect_named("stunned"), fight["Ogre"].id, fight["Pip"].id
    fight.do(lambda s: add_effect(s, ogre, stunned, 1, source=s.who(pip)))
    fight.do(lambda s: add_effect(s, ogre, changed(stunned, name="marked", id=None), 1))
    assert [c.actors for c in clauses(fight) if c.kind == "afflicted"] == [()]
    assert "marked" not in fight.recaps()[0]


def test_a_summoner_is_credited_and_the_creature_is_no_character():
    fight, wolf = against(OGRE), sheet("Wolf", "bite +4 (1d6)")
    fight.do(lambda s: roster.summon(s, fight["Ilse"], roster.fresh(s.book, wolf, 0), 3))
    fight.end_round()
    assert re.match(r"Ilse .*the wolf", fight.recaps()[0])


def test_a_huge_round_fits_one_message():
    foes = [
        sheet(f"{'Grask' * 10}{chr(97 + n % 26)}{chr(97 + n // 26)}", "club +1 (1d4)")
        for n in range(150)
    ]
    fight = against(*foes)
    fight.damage("Ilse", [foe.name for foe in foes], "90 fire")
    fight.end_round()
    assert len(fight.recaps()[0]) < MAX_CARD
    assert "others" in fight.recaps()[0]
