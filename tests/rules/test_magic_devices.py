"""Wands and scrolls of spells that are not on their user's list."""

import pytest

from tests.rules import classed
from tests.rules.classed import add


@pytest.mark.parametrize(
    ("classes", "item", "dc"),
    [
        ("bard 9", "wand of scorching ray", 20),
        ("bard 9", "scroll of lightning bolt", 25),
        ("bard 9", "wand of cure light wounds", None),
        ("sorcerer 9", "wand of scorching ray", None),
        ("fighter 9", "potion of cure light wounds", None),
    ],
)
async def test_the_card_names_use_magic_device(plain, classes, item, dc):
    await add(plain, classes, rest=f"Combat Gear {item}")
    text = (await plain(f"@bo /use ability:{item} target:Ogre")).text
    assert f"Use Magic Device (DC {dc})" in text if dc else "Use Magic Device" not in text


@pytest.mark.parametrize(("level", "is_named"), [(4, True), (5, False)])
async def test_a_scroll_above_its_readers_level_names_its_check(plain, level, is_named):
    spells = f"Wizard Spells Prepared (CL {level}th)\n1st—shield"
    await classed.add(plain, f"wizard {level}", offence=spells, rest="Combat Gear scroll of haste")
    said = await plain("@bo /use ability:scroll of haste")
    assert ("caster level check (DC 6)" in said.public) == is_named


async def test_the_blind_read_no_scroll(plain):
    await classed.add(plain, "wizard 5", rest="Combat Gear scroll of haste")
    await plain("/effect add target:Subject name:blinded")
    assert "can't read" in await plain.refused("@bo /use ability:scroll of haste")


@pytest.mark.parametrize(
    ("use", "overcome"), [("/cast spell:", True), ("/use ability:wand of ", False)]
)
async def test_spell_penetration_does_nothing_for_a_wand(plain, use, overcome):
    spells = "Wizard Spells Prepared (CL 1st)\n1st—magic missile"
    rest = "Feats Spell Penetration\nCombat Gear wand of magic missile"
    await classed.add(plain, "wizard 1", offence=spells, rest=rest)
    await plain("/effect add target:Ogre name:ward modifiers:13 sr")
    await plain(f"@bo {use}magic missile target:Ogre dice:d20=10")
    assert (classed.lost(plain) > 0) == overcome
