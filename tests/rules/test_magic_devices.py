"""Wands and scrolls of spells that are not on their user's list."""

import pytest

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
