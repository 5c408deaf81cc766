"""Scripted fights, each with one thing that its plan or its words must get right."""

import re
from typing import get_args

import pytest

from fullround.cogs.stories.facts.model import DISABLING, CallBack, Deed, Outcome, Person
from fullround.cogs.stories.planning.model import Link, RemarkKind, Subject
from fullround.cogs.stories.planning.recap import plan_round
from fullround.cogs.stories.recap import recap, recap_text
from fullround.cogs.stories.wording.draft import Draft
from fullround.cogs.stories.wording.effects import image
from fullround.cogs.stories.wording.grammar import plural
from fullround.cogs.stories.wording.mentions import Mentions
from fullround.cogs.stories.wording.names import alias_of, full_name, short_name
from fullround.cogs.stories.wording.phrasebook import Phrasebook, tables
from fullround.recap_records import StoryMemory
from fullround_rules.engine.effects import add_effect
from fullround_rules.engine.encounter import turns
from fullround_rules.model.abilities.effect import effect_named
from fullround_rules.model.events import Narrated
from tests.story.fights import HEROES, VOICES, Fight, sheet

PLAIN = {"threshold": False, "wounds": False, "a20": False, "single_roll": False}


def against(*foes, hp=30):
    fight = Fight(1, **PLAIN)
    for hero in HEROES[:5]:
        fight.add(hero)
    for name in foes:
        fight.add(sheet(name, "club +9 (1d6+4)", hp=hp), foe=True)
    return fight.start()


def subject(fight):
    fight.end_round()
    return plan_round(fight.facts).subject


@pytest.mark.parametrize(
    ("name", "full", "short", "alias"),
    [
        ("Warchief Gorza", "Warchief Gorza", "Gorza", "the warchief"),
        ("Ice Devil (Gelugon)", "the ice devil", "the devil", None),
        ("Young Red Dragon", "the young red dragon", "the dragon", "the beast"),
        ("Grask the Red", "Grask the Red", "Grask", None),
        ("Human Skeleton", "the skeleton", "the skeleton", "the creature"),
        ("Xanesha", "Xanesha", "Xanesha", None),
    ],
)
def test_names_are_used_as_a_person_would(name, full, short, alias):
    who = Person(1, name, foe=True)
    assert (full_name(who), short_name(who), alias_of(who)) == (full, short, alias)


def test_plurals():
    nouns = ("wolf", "harpy", "drow", "swordsman", "hound of hell")
    assert [*map(plural, nouns)] == ["wolves", "harpies", "drow", "swordsmen", "hounds of hell"]


def test_every_kind_has_phrases():
    assert set(get_args(RemarkKind)) <= tables().keys()
    assert set(get_args(Subject)) <= {key.partition("/")[0] for key in tables()["title"]}
    links = {key.partition("/")[0] for key in tables()["link"]}
    assert set(get_args(Link)) <= links | tables().keys()
    assert set(DISABLING) <= tables()["condition"].keys()


def test_a_healers_fall_recalls_the_rescues():
    fight = against("Owlbear", hp=300)
    for amount in (31, 10):
        fight.damage("Owlbear", ["Pip"], str(amount))
        fight.heal("Silas", "Pip", "10")
        assert subject(fight) in ("hero_falls", "falls_again")
    fight.damage("Owlbear", ["Silas"], "40")
    assert subject(fight) == "healer_falls"
    assert fight.recaps()[-1].startswith("Twice Silas had dragged Pip back")


def test_whoever_fells_a_friends_attacker_avenges_them():
    fight = against("Ogre", "Troll")
    fight.damage("Ogre", ["Pip"], "31")
    fight.end_round()
    fight.damage("Brakka", ["Ogre"], "99")
    assert subject(fight) == "vengeance"
    assert "Pip" in fight.told()[-1].title


def test_sleep_is_no_fall():
    fight = against("Ogre", "Troll")
    fight.do(lambda s: add_effect(s, fight["Ogre"].id, effect_named("asleep"), 9))
    assert subject(fight) not in ("foe_falls", "kill", "victory")
    assert "senseless" in fight.recaps()[0]


def test_whoever_breaks_free_is_frozen_no_longer():
    fight = against("Ogre", hp=300)
    while not fight["Ogre"].effects:
        fight.use("Ilse", "hold person", ["Ogre"])
    while fight["Ogre"].effects:
        fight.end_round()
    fight.attack("Brakka", "Ogre", "18", full=False)
    fight.end_round()
    assert any(o.result == "freed" for deed in fight.facts.deeds for o in deed.outcomes)
    assert "frozen" not in fight.recaps()[-1]


def test_only_one_goblin_is_the_last():
    fight = against("Goblin 1", "Goblin 2", "Goblin 3", hp=1)
    for number, name in enumerate(("Brakka", "Pip", "Silas"), 1):
        fight.attack(name, f"Goblin {number}", "18", full=False)
    fight.end_round()
    assert fight.recaps()[0].count("the last goblin") == 1


@pytest.mark.parametrize("voice", VOICES)
def test_nonlethal_damage_draws_no_blood(voice):
    fight = against("Ogre", hp=900)
    for _ in range(12):
        fight.damage("Brakka", ["Ogre"], "1 nonlethal")
        fight.end_round()
    assert not re.search("blood|bleed", " ".join(fight.recaps(voice)))


def test_prose_stays_out():
    fight = against("Ogre")
    fight.attack("Brakka", "Ogre")
    fight.commands[-1] += (Narrated("prose", "Zzyzx", 1),)
    fight.do(turns.end_fight)
    assert "Zzyzx" not in repr(fight.facts)


def test_a_call_back_is_told_before_its_subject_acts():
    fight = against("Ogre")
    fight.attack("Pip", "Ogre")
    fight.end_round()
    facts = fight.facts
    debt = CallBack("rescued_by", facts.deeds[0].actor, Person(-1, "Old Meg"))
    told = recap(facts, "heroic", 1, StoryMemory(), debt)
    assert "pulled back from the brink by Old Meg." in recap_text(told, facts.rounds[0])


@pytest.mark.parametrize(
    ("power", "descriptors", "result", "seen"),
    [
        ("smite evil", (), "none", "holy|heaven"),
        ("acid bomb", ("acid",), "hurt", "bomb"),
        ("greater dispel magic", (), "none", "magic around"),
        ("zorbo's surprise", ("cold",), "hurt", "frost"),
        ("zorbo's surprise", (), "afflicted", "baleful"),
    ],
)
def test_a_power_is_told_by_what_it_looks_like(power, descriptors, result, seen):
    fight = against("Ogre")
    fight.end_round()
    facts = fight.facts
    caster, *_, ogre = facts.cast
    deed = Deed(0, 1, "power", caster, (Outcome(ogre, result),), power, True, descriptors)
    draft = Draft(Phrasebook("grim", ""), Mentions(facts, introduced=True))
    text = draft.resolved(image(draft, deed, (caster,)))
    assert re.search(seen, text)
    assert power not in text


def tellings(fight):
    """Of the round just played, in both voices and in several wordings."""
    fight.end_round()
    facts = fight.facts
    told = (recap(facts, v, n, StoryMemory()) for v in ("heroic", "grim") for n in range(12))
    return [recap_text(each, facts.rounds[-1]) for each in told]


def test_only_those_who_drew_blood_are_said_to():
    fight = against("Wolf 1", "Wolf 2", "Wolf 3")
    fight.attack("Wolf 1", "Brakka", "18 d6=3")
    fight.attack("Wolf 2", "Pip", "2")
    fight.attack("Wolf 3", "Pip", "2")
    for text in tellings(fight):
        assert re.fullmatch(r"[^.]+\. [^.,]+, and one of them [^.]+ Brakka[^.]*\.", text)


def test_a_death_is_the_doing_of_whoever_dealt_it():
    fight = against("Ogre 1")
    fight.add(sheet("Ogre 2", "club +9 (1d6+90)"), foe=True)
    fight.attack("Ogre 1", "Pip", "2")
    fight.attack("Ogre 2", "Pip", "18")
    for text in tellings(fight):
        assert re.search("dead|died|never to", text)
        assert not re.search(r"(?i)both|between them|(?<!of )the ogres", text)


def test_a_blast_does_not_fell_those_whom_it_missed():
    fight = against(*(f"Goblin {number}" for number in range(1, 6)), hp=1)
    fight.end_round()
    fight.damage("Ilse", ["Goblin 1", "Goblin 2", "Goblin 3"], "30 fire")
    assert all("three" in text.lower() for text in tellings(fight))


def test_whoever_stabilises_may_be_bleeding_still():
    assert not re.search("bleed|blood|no further", repr(tables()["steadies"]))


@pytest.mark.parametrize("dice", ["18", "20 18"])
def test_a_scratch_is_told_as_one_even_from_a_critical_hit(dice):
    fight = against("Ogre")
    fight.add(sheet("Wren", "mace +9 (1d1)"))
    fight.end_round()
    fight.attack("Wren", "Ogre", dice)
    text = " ".join(tellings(fight))
    assert "Wren" in text
    assert not re.search("full|terrible|tremendous|crack|reeling|ringing|crashing|smashed", text)


def test_two_deaths_are_not_told_in_the_same_words():
    fight = against()
    fight.add(sheet("Ogre", "club +9 (1d6+90)"), foe=True)
    fight.end_round()
    fight.attack("Ogre", "Pip", "18")
    fight.attack("Ogre", "Brakka", "18")
    for text in tellings(fight):
        words = re.findall(r"\w+", text.lower())
        runs = [tuple(words[at : at + 4]) for at in range(len(words))]
        assert len(set(runs)) == len(runs), text
