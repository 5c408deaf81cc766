"""Gear, class features and senses as the blocks of NPCs print them."""

import pytest

from fullround_rules.readers.statblock.items import items_in
from tests.rules.printed import add, block

HIT = "/attack by:Subject target:Foe"


async def meet(game, classes, foe="humanoid (goblinoid)", defences="", **lines):
    own = block(**lines).replace("\nN Medium", f"\nHuman {classes}\nN Medium")
    other = block(defences=defences).replace("Subject", "Foe")
    other = other.replace("N Medium humanoid (human)", f"NE Medium {foe}")
    for text, ally in ((own, True), (other, False)):
        text = text.replace("\n", "\\n")
        await game(f'/encounter add ally:{ally} statblock:"{text}"')


@pytest.mark.parametrize(
    ("printed", "read"),
    [
        (
            "scrolls of cause fear (4), command (4), and sleep",
            {"scroll of cause fear": 4, "scroll of command": 4, "scroll of sleep": 1},
        ),
        ("potions of bless (2), rope, shield", {"potion of bless": 2}),
        ("potions of bless (2); shield", {"potion of bless": 2}),
        ("scroll of bless, shield", {"scroll of bless": 1}),
    ],
)
def test_a_bare_spell_continues_a_plural(printed, read):
    assert {item.name: item.count for item in items_in(printed)} == read


async def test_charisma_moves_grace_smite_and_channel(plain):
    await meet(
        plain,
        "paladin 7",
        "undead",
        scores="Str 16, Dex 10, Con 14, Int 10, Wis 10, Cha 14",
        offence="Special Attacks smite evil (3/day, +2 attack and AC, +7 damage), "
        "channel positive energy (DC 15, 4d6)",
    )
    await plain("/effect add target:Subject name:eagle's splendor")
    assert "14" in (await plain("/check by:Subject kind:will dice:10")).text
    await plain("/use by:Subject ability:smite evil target:Foe")
    assert "19" in (await plain(f"{HIT} dice:10")).text
    assert await plain.damage("/attack by:Foe target:Subject dice:8") == 0
    channel = "/use by:Subject ability:channel positive energy target:Foe"
    assert "saves" not in (await plain(f"{channel} dice:d20=14")).text
    assert "saves" in (await plain(f"{channel} dice:d20=15")).text


@pytest.mark.parametrize(("choice", "effect"), [("", "stunned"), ("choice:fatigued", "fatigued")])
async def test_stunning_fist_gives_the_chosen_condition(plain, choice, effect):
    fist = "Special Attacks stunning fist (5/day, DC 16, fatigued)"
    await meet(plain, "monk 5", melee="unarmed strike +5 (1d1+1)", offence=fist)
    use = "/use by:Subject ability:stunning fist target:Foe"
    assert "stunned, fatigued" in await plain.refused(f"{use} choice:blinded")
    await plain(f"{use} {choice} dice:15 1")
    assert {each.name for each in plain["Foe"].effects} - {"dropped club"} == {effect}
    assert dict(plain["Subject"].spent) == {"stunning fist": 1}
    assert "level 8" in (await plain(f"{HIT} using:sickening fist")).text


async def test_hatred_stacks_with_a_favoured_enemy(plain):
    offence = (
        "Special Attacks +1 on attack rolls against goblinoid and orc humanoids, "
        "favored enemy (goblinoids +2)"
    )
    await meet(plain, "ranger 3", offence=offence)
    assert await plain.damage(f"{HIT} dice:2") == 6


@pytest.mark.parametrize("dr", ["", "DR 10/adamantine"])
async def test_a_golembane_scarab_is_named_against_dr(plain, dr):
    await meet(plain, "ranger 3", "construct", dr, rest="Other Gear golembane scarab")
    assert ("golembane" in (await plain(f"{HIT} dice:15")).text.lower()) == bool(dr)


@pytest.mark.parametrize(("foe", "damage"), [("animal", 11), ("undead", 4), ("construct", 4)])
async def test_a_duelists_precise_strike_needs_a_living_foe(plain, foe, damage):
    await meet(plain, "duelist 7", foe, melee="rapier +5 (1d1+3)")
    assert await plain.damage(f"{HIT} dice:10") == damage


@pytest.mark.parametrize(("die", "damage"), [(7, 0), (8, 12)])
async def test_enhanced_mobility_adds_to_mobility(plain, die, damage):
    await add(plain, defences="Defensive Abilities enhanced mobility", rest="Feats Mobility")
    attack = "/attack by:Hero target:Subject using:target moving"
    assert await plain.damage(f"{attack} dice:{die}") == damage


async def test_a_sense_that_takes_concentration_is_named_and_not_played(plain):
    text = "SPECIAL ABILITIES\nTrue Seeing (Su) It must concentrate for 1 full round to use this."
    await meet(plain, "expert 1", senses="true seeing", rest=text)
    assert not plain["Subject"].has("true sight")
    await plain("/effect add target:Foe name:displacement")
    assert "true seeing" in (await plain(f"{HIT} dice:10 d100=1")).text
