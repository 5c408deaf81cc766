from typing import get_args

import pytest

from fullround_rules.model.creatures.sheet import SIZE_MODIFIERS, Body, modifier
from fullround_rules.starters import STARTERS


def test_a_varied_dozen():
    assert len({sheet.name for sheet in STARTERS}) == 12
    assert {sheet.body for sheet in STARTERS} == set(get_args(Body))


@pytest.mark.parametrize("sheet", STARTERS, ids=lambda sheet: sheet.name)
def test_its_numbers_add_up(sheet):
    armour, dex = sheet.armour, modifier(sheet.abilities.dexterity)
    assert sheet.touch == 10 + dex + SIZE_MODIFIERS[sheet.size] + armour.dodge + armour.deflection
    assert sheet.ac == sheet.touch + armour.armour + armour.shield + armour.natural
    assert sheet.flat_footed == sheet.ac - max(0, dex) - armour.dodge
    assert sheet.routines
    assert all(attack.bonuses and attack.damage for each in sheet.routines for attack in each)
