"""A phrase claims no more than its facts guarantee, and a telling does not repeat itself."""

import re
import tomllib
from importlib.resources import files

import pytest

from fullround.cogs.stories.recap import recap, recap_text
from fullround.cogs.stories.wording.phrasebook import Phrasebook, tables
from fullround.recap_records import StoryMemory
from tests.story.fights import HEROES, Fight, random_fight, sheet

PLAIN = {"threshold": False, "wounds": False, "a20": False, "single_roll": False}


def facing(attacks="club +9 (1d6+4)", hp=30, **rules):
    fight = Fight(1, **PLAIN | rules).add(HEROES[2]).add(HEROES[3])
    return fight.add(sheet("Ogre", attacks, hp=hp), foe=True).start()


def tellings(fight):
    """The round, in many of its wordings."""
    fight.end_round()
    facts = fight.facts
    return " ".join(
        recap_text(recap(facts, voice, number, StoryMemory()), facts.rounds[-1])
        for voice in ("heroic", "grim")
        for number in range(15)
    )


@pytest.mark.parametrize("damage", ["1d4", "1d4+3", "1d4+39", "1d4+69"])
def test_a_glancing_blow_is_never_a_square_one(damage):
    fight = facing(f"club +9/+4 ({damage})", single_roll=True)
    fight.attack("Ogre", "Pip", dice="7")
    text = tellings(fight)
    assert re.search("glancing|could not (hurt|so much as mark)", text)
    assert not re.search("squarely|full on|mighty|tremendous|savage|crashing down", text)


@pytest.mark.parametrize("wounds", [0, 29])
def test_a_feeble_critical_is_no_glancing_blow(wounds):
    fight = facing("club +9 (1d4)")
    if wounds:
        fight.damage(None, ["Pip"], str(wounds))
    fight.attack("Ogre", "Pip", dice="20 19 1 1")
    assert not re.search("glancing|grazed|clipped|barely (marked|touched)", tellings(fight))
    assert fight.facts.deeds[-1].outcomes[0].critical


def test_a_spell_that_was_saved_against_does_not_land_in_full():
    fight = facing()
    fight.damage("Ilse", ["Ogre"], "50 fire", save=("reflex", 1))
    assert len(re.findall("half caught|clipped", tellings(fight))) == 30


def test_only_a_reflex_save_is_a_dodge():
    fight = facing()
    fight.damage("Ilse", ["Ogre"], "1 cold", save=("fortitude", 1))
    assert not re.search("clear|escaped", tellings(fight))
    assert fight.facts.deeds[0].outcomes[0].result == "resisted"


@pytest.mark.parametrize("spell", ["", "ray of frost", "enervation"])
def test_what_strikes_a_mirror_image_is_told_so(spell):
    fight = facing()
    fight.use("Ogre", "mirror image", ["Ogre"])
    fight.end_round()
    for _ in range(20):
        fight.use("Ilse", spell, ["Ogre"]) if spell else fight.attack("Ilse", "Ogre")
        if any(b.negated_by for e in fight.commands[-1] for b in getattr(e, "blows", ())):
            break
        fight.commands.pop()
    assert len(re.findall("false image|double|illusion", tellings(fight))) == 30


def test_only_a_glance_is_called_glancing_and_no_miss_a_dodge():
    for kind, table in tables().items():
        for key, phrases in table.items():
            assert key == "glanced" or "glancing" not in " ".join(phrases), kind
    assert not re.search("aside|out of the way|clear", " ".join(tables()["missed"]["any"]))


def test_no_two_files_share_a_kind():
    """Or an attacker would be given the words of a victim: "Ilse was untouched"."""
    folder = files("fullround.cogs.stories.wording").joinpath("phrases")
    books = (each for each in folder.iterdir() if each.name != "lexicon.toml")
    kinds = [kind for each in books for kind in tomllib.loads(each.read_text("utf-8"))]
    assert sorted(kinds) == sorted(set(kinds))


@pytest.mark.parametrize(
    ("weapon", "absurd"), [("bite", "drove|stroke|blow"), ("dagger", "smashed|flying")]
)
def test_a_blow_suits_its_weapon(weapon, absurd):
    fight = facing(f"{weapon} +9 (1d4+15)")
    fight.attack("Ogre", "Pip", dice="20 19")
    assert not re.search(absurd, tellings(fight))


def test_the_same_deed_twice_running_is_not_the_same_sentence():
    fight = facing()
    for name in ("Ogre", "Ilse"):
        fight.use(name, "mirror image", [name])
    text = tellings(fight)
    assert text.count("crowd of doubles") == text.count("very same trick") == 30


def test_an_ornament_is_used_once_in_a_telling():
    book = Phrasebook("grim", "")
    first, second = (book.pick("turned", ["hit jaws"], {"a.s": "", "t": ""}) for _ in range(2))
    assert first
    assert not second


def test_a_story_dwells_on_one_fallen_weapon_at_most():
    image = "clattered away|slid from|where it had dropped|still in \\w+ hand"
    stories = (random_fight(seed, **PLAIN).chronicle("grim").story for seed in range(12))
    assert max(len(re.findall(image, story)) for story in stories) == 1
