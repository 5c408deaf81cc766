"""Names, the phrases themselves, and freshness over a long fight."""

import re

import pytest

from fullround.cogs.stories.narration.arms import weapon_arm
from fullround.cogs.stories.narration.clauses import Clause, Line
from fullround.cogs.stories.narration.grammar import plural, with_article
from fullround.cogs.stories.narration.mentions import Mentions
from fullround.cogs.stories.narration.names import aliases_of, name_of, substance_of
from fullround.cogs.stories.narration.phrasebook import Phrasebook, phrase_tables, phrases
from fullround.cogs.stories.narration.wording import Teller
from fullround_rules.model.events import Look, Who
from fullround_rules.readers.statblock import read_statblocks
from fullround_rules.records import changed
from tests.story.fights import FOES, HEROES, VOICES, Fight, sheet
from tests.story.test_plot import PLAIN, against, goblins


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Young Red Dragon", "the young red dragon"),
        ("Razortooth Shaman", "the Razortooth Shaman"),
        ("Human Skeleton", "the skeleton"),
        ("Captain Wolf", "Captain Wolf"),
        ("The Yrthak", "the Yrthak"),
        ("Grask", "Grask"),
    ],
)
def test_a_kind_takes_an_article(name, told):
    assert name_of(Who(1, name, foe=True)) == told


def test_plurals_and_articles():
    assert list(map(plural, ["wolf", "harpy", "drow"])) == ["wolves", "harpies", "drow"]
    assert list(map(with_article, ["orc", "unicorn"])) == ["an orc", "a unicorn"]


def test_race_and_class_are_read_and_name_only_the_party():
    block = "Kara CR 3\nDwarf rogue 1/fighter 3\nN Medium humanoid (dwarf)\nAC 15\nhp 30 (4d10)"
    sheet = read_statblocks(block)[0].sheet
    look = Look(sheet.creature_type, sheet.subtypes, sheet.character_class)
    assert aliases_of(Who(1, "Kara", player=True), look) == ["the dwarf", "the fighter"]
    assert aliases_of(Who(1, "Kara", foe=True), look) == []


def test_a_foe_in_disguise_is_not_given_away_by_its_scales():
    assert substance_of(Who(1, "Lady Ashe", foe=True), Look("dragon")) == ""


def in_a_new_sentence(mentions, who):
    mentions.sentence += 1
    return mentions.call(who, "name")


def test_a_member_of_a_mob_is_told_apart_only_from_the_one_just_before():
    fight = against(*goblins(3))
    fight.end_round()
    mentions = Mentions(fight.rounds[0], 9)
    one, two, three = ((Who.of(fight[f"Goblin {n}"]),) for n in (1, 2, 3))
    assert mentions.call(one + two + three, "name") == "the goblins"
    assert [mentions.call(who, "name") for who in (one, two)] == ["one of them", "another"]
    mentions.fell(one + two)
    assert in_a_new_sentence(mentions, three) == "the last goblin"


def test_two_of_a_kind_never_sound_like_three():
    fight = against(*goblins(2))
    fight.end_round()
    mentions = Mentions(fight.rounds[0], 9)
    one, two = ((Who.of(fight[f"Goblin {n}"]),) for n in (1, 2))
    called = [in_a_new_sentence(mentions, who) for who in (one, two)]
    assert called == ["one of the goblins", "the other goblin"]


@pytest.mark.parametrize(
    ("foe", "attacker", "absurd"),
    [
        ("Gray Ooze", "Brakka", "reeling|ducking|scrambling|foot|blood|wound"),
        ("Skeleton", "Brakka", "blood|breathe|vital"),
        ("Ogre", "Tamsin", "blow|laid|lashed"),
    ],
)
@pytest.mark.parametrize("rules", [PLAIN, {}])
def test_words_suit_the_weapon_and_what_it_strikes(foe, attacker, absurd, rules):
    fight = Fight(**rules).add(HEROES[0]).add(HEROES[1])
    fight.add(sheet(foe, "slam +1 (1d4)", 18, 400, 9), foe=True).start()
    for _ in range(15):
        fight.attack(attacker, foe)
        fight.end_round()
    assert not re.search(rf"\b({absurd})\b", " ".join(fight.recaps()))


@pytest.mark.parametrize("voice", VOICES)
def test_every_phrase_can_be_told(voice):
    fight = against(FOES[0][0])
    fight.end_round()
    people = (Who.of(fight["Brakka"]),), (Who.of(fight["Owlbear"]),)
    teller = Teller(fight.rounds[0], Phrasebook(voice, "", ()), (), 9)
    for name in phrase_tables():
        kind, _, variant = name.partition("/")
        assert not variant or kind in phrase_tables()
        for _ in phrases(name, voice):
            clause = Clause(kind, *people, (variant,), (weapon_arm("longsword"),), "arm", count=2)
            (passage,) = teller.passages(Line((clause,)))
            assert not re.search(r"[{}<>|]", passage.text)


@pytest.mark.parametrize("voice", VOICES)
@pytest.mark.parametrize("rules", [PLAIN, {}])
@pytest.mark.parametrize("idle", [False, True])
def test_no_sentence_repeats_in_ten_rounds(voice, rules, idle):
    fight = Fight(3, **rules)
    for each in (*HEROES[:2], HEROES[4], FOES[0][0], FOES[4][0]):
        fight.add(changed(each, hp=2_000), foe=each not in HEROES)
    fight.start()
    for _ in range(10 * idle):
        fight.end_round()
    recaps = fight.recaps(voice) if idle else fight.play(10, tricks=False).recaps(voice)
    sentences = re.split(r"(?<=\.) ", " ".join(recaps))
    assert len(recaps) >= 10
    assert [each for each in sentences if sentences.count(each) > 1] == []
