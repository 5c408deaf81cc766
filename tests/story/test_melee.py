"""A pack is told as one, and what is gathered or reordered for that stays true."""

import re

import pytest

from fullround.cogs.stories.chronicle import Chronicle
from fullround.cogs.stories.planning.model import Beat
from fullround.cogs.stories.planning.recap import plan_round
from fullround.cogs.stories.planning.tale import plan_tale
from fullround_rules.engine.encounter import turns
from tests.story.fights import sheet
from tests.story.test_telling import against, tellings
from tests.story.test_truth import every_system, fights

WOLVES = ("Wolf 1", "Wolf 2", "Wolf 3")


def pack(hp=30):
    fight = against(*WOLVES, hp=hp)
    fight.end_round()
    return fight


def strike(fight, name, target, dice="18"):
    fight.attack(name, target, dice, full=False)


def stories(fight):
    fight.do(turns.end_fight)
    return [Chronicle(fight.rounds, {}, v, n) for v in ("heroic", "grim") for n in range(6)]


def test_a_melee_is_what_the_party_did_and_what_it_cost():
    fight = pack(hp=90)
    for wolf, hero in zip(WOLVES, ("Brakka", "Pip", "Silas"), strict=True):
        strike(fight, hero, wolf)
        strike(fight, wolf, hero)
    for text in tellings(fight):
        assert text.count(".") == 2, text
        assert not re.search("one of|another", text), text


def test_a_wolf_is_not_the_last_until_the_others_are_told_to_have_fallen():
    fight = pack(hp=1)
    strike(fight, "Wolf 1", "Pip", "2")
    strike(fight, "Brakka", "Wolf 1")
    strike(fight, "Silas", "Wolf 2")
    strike(fight, "Wolf 3", "Pip")
    for text in tellings(fight):
        assert max(text.index("Brakka"), text.index("Silas")) < text.index("last wolf"), text


def test_two_are_not_the_last_two_before_the_third_is_told_to_have_fallen():
    fight = pack(hp=9)
    strike(fight, "Brakka", "Wolf 1", "18 d8=8")
    fight.damage("Ilse", ["Wolf 2", "Wolf 3"], "5 fire")
    assert "last two" not in " ".join(tellings(fight))


def test_a_pack_that_gave_a_real_wound_is_not_said_to_have_given_only_scratches():
    fight = against()
    for number, damage in enumerate(("1d1", "1d1", "1d1+11"), 1):
        fight.add(sheet(f"Wolf {number}", f"bite +9 ({damage})"), foe=True)
    fight.end_round()
    strike(fight, "Wolf 1", "Pip")
    strike(fight, "Wolf 2", "Pip")
    assert all("scratches" in text for text in tellings(fight))
    fight.heal("Silas", "Pip", "1")
    strike(fight, "Wolf 3", "Pip")
    assert not any("scratches" in told.story for told in stories(fight))


def test_nobody_is_near_collapse_before_the_wound_that_made_them_so():
    fight = pack(hp=1)
    fight.damage(None, ["Pip"], "18")
    fight.end_round()
    strike(fight, "Wolf 1", "Pip", "18 d6=4")
    strike(fight, "Pip", "Wolf 2")
    strike(fight, "Wolf 3", "Pip", "18 d6=6")
    fight.end_round()
    beats = [item for item in plan_round(fight.facts).paragraphs[0] if isinstance(item, Beat)]
    assert [beat.deed.actor.name for beat in beats] == ["Wolf 1", "Pip", "Wolf 3"]


def test_several_blows_are_never_told_as_one():
    fight = against("Ogre", hp=900)
    fight.add(sheet("Wren", "mace +30/+30 (1d6+9)"))
    fight.end_round()
    for name in ("Wren", "Brakka"):
        fight.attack(name, "Ogre", "18 18")
    for text in tellings(fight):
        assert not re.search(r"\ba (\w+ )?(blow|cut|stroke|swing|sweep)\b", text), text


def test_a_foe_who_arrived_wounded_is_not_called_unscathed():
    fight = against(*WOLVES[:2])
    fight.damage(None, ["Wolf 2"], "20")
    fight.end_round()
    fight.damage("Brakka", ["Wolf 1"], "99")
    assert not re.search("scratch|unhurt|unmarked|untouched", " ".join(tellings(fight)))


def test_a_blow_from_the_pack_is_not_left_to_seem_the_leaders():
    fight = against("Ogre", *WOLVES)
    fight.end_round()
    strike(fight, "Wolf 1", "Pip", "18 d6=5")
    strike(fight, "Wolf 2", "Pip", "18 d6=1")
    strike(fight, "Ogre", "Pip", "18 d6=6")
    strike(fight, "Wolf 3", "Pip", "18 d6=6")
    for text in tellings(fight):
        assert "wol" in text.partition("ogre")[2], text


def test_a_defeat_is_no_triumph_for_a_foe_who_fell():
    fight = against("Ogre", *WOLVES)
    fight.damage("Brakka", ["Ogre"], "99")
    fight.damage("Wolf 1", ["Brakka", "Tamsin", "Pip", "Ilse", "Silas"], "99")
    assert all("Ogre" not in told.title for told in stories(fight))


@pytest.mark.parametrize("rescues", [3, 4])
def test_many_rescues_are_one_told_and_the_rest_counted(rescues):
    fight = against("Ogre", hp=900)
    fight.damage("Ogre", ["Pip"], "21")
    for _ in range(rescues):
        fight.damage("Ogre", ["Pip"], "10")
        fight.heal("Silas", "Pip", "10")
        fight.end_round()
    fight.damage("Brakka", ["Ogre"], "999")
    count = {3: "Twice", 4: "Three times"}[rescues]
    assert all(f"{count} more someone went down" in told.story for told in stories(fight))


@every_system
def test_a_story_sets_up_a_blow_only_with_its_own_round(system):
    beats = [
        item
        for fight in fights(system)
        for paragraph in plan_tale(fight.facts).paragraphs
        for item in paragraph
        if isinstance(item, Beat)
    ]
    assert all(deed.round == beat.deed.round for beat in beats for deed in beat.setup)
    assert beats


def test_a_blow_answers_a_pack_only_after_all_of_its_blows():
    fight = pack(hp=90)
    strike(fight, "Wolf 1", "Silas", "2")
    strike(fight, "Brakka", "Wolf 3", "20 20")
    strike(fight, "Wolf 2", "Brakka")
    strike(fight, "Wolf 1", "Pip")
    for text in tellings(fight):
        assert not re.search(r"In (return|answer), (Brakka|she)", text), text


def test_of_two_alike_the_one_that_is_left_is_not_called_the_other_as_well():
    fight = against("Ogre 1", "Ogre 2", hp=1)
    strike(fight, "Ogre 1", "Pip", "20 20")
    strike(fight, "Brakka", "Ogre 2")
    strike(fight, "Ogre 1", "Silas", "20 20")
    for text in tellings(fight):
        assert text.count("the other") < 2, text


def test_a_victory_remembers_who_died_in_an_earlier_round():
    fight = against("Ogre", hp=1)
    fight.end_round()
    fight.damage("Ogre", ["Pip"], "500")
    fight.end_round()
    strike(fight, "Brakka", "Ogre")
    assert all("Pip" in text for text in tellings(fight))


def test_a_title_is_not_given_to_a_buff_in_a_round_of_blows():
    fight = against("Ogre", hp=200)
    strike(fight, "Pip", "Ogre")
    fight.end_round()
    strike(fight, "Brakka", "Ogre")
    fight.use("Ilse", "mirror image", ["Ilse"])
    fight.end_round()
    plan = plan_round(fight.facts)
    assert (plan.who.name, plan.whom.name) == ("Brakka", "Ogre")


def test_one_of_a_pair_is_not_told_to_strike_after_the_wounds_that_came_later():
    fight = against("Owlbear 1", "Owlbear 2", hp=40)
    fight.end_round()
    fight.damage("Silas", ["Owlbear 1"], "27")
    fight.damage("Owlbear 2", ["Pip"], "30")
    fight.end_round()
    strike(fight, "Owlbear 1", "Pip", "18 d6=6")
    strike(fight, "Brakka", "Owlbear 1", "18 d8=1")
    fight.end_round()
    (told,) = plan_round(fight.facts).paragraphs
    assert next(beat.deed.actor.name for beat in told if isinstance(beat, Beat)) == "Owlbear 1"
