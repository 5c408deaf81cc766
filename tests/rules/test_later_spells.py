"""Common spells beyond the first list, each at two caster levels."""

import pytest

from tests.rules.mage import cast, effects, lost
from tests.rules.post import edit


@pytest.mark.parametrize(
    ("spell", "level", "damage", "given"),
    [
        ("vanish", 3, 0, {"invisible": 3}),
        ("vanish", 9, 0, {"invisible": 5}),
        ("ear-piercing scream", 1, 6, {"dazed": 1}),
        ("ear-piercing scream", 12, 30, {"dazed": 1}),
        ("ray of sickening", 2, 0, {"sickened": 20}),
        ("ray of sickening", 7, 0, {"sickened": 70}),
        ("murderous command", 4, 0, {"murderous command": 1}),
        ("forbid action", 4, 0, {"forbidden to attack": 1}),
        ("ball lightning", 7, 18, {}),
        ("ball lightning", 15, 18, {}),
        ("spiritual ally", 7, 12, {}),
        ("spiritual ally", 18, 15, {}),
        ("fly", 5, 0, {"fly": 50}),
        ("gaseous form", 5, 0, {"gaseous form": 100}),
        ("air walk", 7, 0, {"air walk": 700}),
        ("intensified shocking grasp", 8, 48, {}),
        ("intensified shocking grasp", 12, 60, {}),
        ("intensified fireball", 9, 54, {}),
        ("intensified fireball", 17, 90, {}),
        ("intensified ear-piercing scream", 20, 42, {"dazed": 1}),
        ("intensified magic missile", 15, 25, {}),
    ],
)
async def test_damage_and_duration(arena, spell, level, damage, given):
    await arena(cast(spell, level))
    assert lost(arena) == damage
    assert {effect.name: effect.rounds for effect in arena["Post"].effects} == given


async def test_a_weapon_of_awe_with_a_keen_edge(arena):
    await arena(f"{edit('attacks', 'dagger +9 (1d1/19-20)')}\n{cast('weapon of awe')}")
    await arena(f"{cast('keen edge')}\n/attack by:Post target:Mage dice:17 17")
    assert (arena["Mage"].hp, effects(arena, "Mage")) == (94, {"shaken"})


@pytest.mark.parametrize(
    ("buff", "then", "total"),
    [
        ("spectral hand", cast("shocking grasp"), 16),
        ("spectral hand", cast("ray of frost"), 14),
        ("bomber's eye", "/gear add by:Mage items:acid\n/use by:Mage ability:acid target:Post", 15),
        ("bomber's eye", cast("ray of frost"), 14),
    ],
)
async def test_a_bonus_on_some_touch_attacks(arena, buff, then, total):
    said = await arena(f"{cast(buff, target='Mage')}\n{then}")
    assert f"**{total}**" in said.public
