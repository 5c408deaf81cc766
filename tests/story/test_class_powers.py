"""Class features and gear, from the command to the recap."""

import re

import pytest

from tests.rules.classed import add

BOMBS = "Ranged bomb +12 (4d6+3 fire)\nSpecial Attacks bomb 3/day (4d6+3 fire, DC 17)"
WARD = "/cast by:Ogre spell:shield of faith caster_level:6\n"
DISPEL = WARD + "/cast by:Subject spell:dispel magic target:Ogre caster_level:5 dice:"
THROW = "@bo /attack weapon:bomb target:Ogre dice:"


@pytest.mark.parametrize(
    ("classes", "offence", "script", "told"),
    [
        ("alchemist 8", BOMBS, f"{THROW}15", r"(scorched|seared) .+ with a \w+ bomb"),
        ("alchemist 8", BOMBS, f"{THROW}1", "bomb wide of"),
        (
            "magus 5",
            "Melee scimitar +9 (1d6+4)",
            "@bo /attack target:Ogre spell:shocking grasp dice:12",
            ", and lightning (leapt|cracked)",
        ),
        (
            "fighter 5",
            "Ranged pistol +9 (1d8)",
            "@bo /attack weapon:pistol target:Ogre dice:1",
            "misfire",
        ),
        ("wizard 5", "Melee club +2 (1d6)", f"{DISPEL}19", "a spell unravel"),
        ("wizard 5", "Melee club +2 (1d6)", f"{DISPEL}1", "every spell intact"),
        (
            "wizard 5",
            "Melee club +2 (1d6)",
            "@bo /cast spell:summon monster ii choice:Briar Hound",
            r"orc\. Subject \w+ a briar hound [^.,]+\.$",
        ),
    ],
)
async def test_a_power_is_told_as_it_went(plain, classes, offence, script, told):
    await add(plain, classes, offence=offence)
    await plain("/encounter start\n/next\n/next")
    await plain(f"{script}\n/encounter end")
    assert re.search(told, (await plain("/recap")).data["story"])
