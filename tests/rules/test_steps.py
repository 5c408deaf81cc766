"""The steps that nest, played from entries that only these tests have."""

import pytest

from fullround_rules.model.abilities.catalogue import CATALOGUE, named, read_file
from fullround_rules.model.abilities.specials import entries as special_entries
from tests.rules.test_class_features import add, lost, uses

ENTRIES = """
[special."trial check"]
steps = [
    { check = "caster level", dc = "{11 + target_HD}", success = [{ damage = "3" }], failure = [{ to = "self", damage = "1" }] },
]

[special."trial missiles"]
steps = [{ spend = "arcane pool", amount = 2 }, { cast = "magic missile" }]

[special."trial shield"]
steps = [{ cast = "shield of faith", level = "{LEVEL + 1}" }]

[special."trial strike"]
steps = [{ attack = "melee", hit = [{ damage = "1" }, { cast = "shocking grasp", level = "{witch_level}" }] }]

[special."trial chain"]
targets = "3"
steps = [
    { to = "first", steps = [{ damage = "5" }, { spend = "arcane pool" }] },
    { to = "rest", damage = "2" },
]
"""  # noqa: E501


@pytest.fixture
async def magus(plain, monkeypatch):
    found = {"special": {}}
    read_file("class_magus.toml", ENTRIES, found)
    own = found["special"]
    for name, entry in own.items():
        monkeypatch.setitem(CATALOGUE["special"], name, entry)
    monkeypatch.setattr(special_entries, "named", lambda k, name: own.get(name) or named(k, name))
    await add(plain, "magus 5/witch 2", rest=f"SQ arcane pool (3 points), {', '.join(own)}")
    return plain


@pytest.mark.parametrize(("die", "damage", "hp"), [(11, 3, 60), (10, 0, 59)])
async def test_a_check_has_a_success_and_a_failure(magus, die, damage, hp):
    said = await magus(f"/use by:Subject ability:trial check target:Ogre dice:{die}")
    assert (lost(magus)[0], magus["Subject"].hp) == (damage, hp)
    assert "19" not in said.public.replace(f"**{die + 8}**", "")


async def test_an_ability_that_casts_a_spell_has_its_targets_and_pays_once(magus):
    line = "/use by:Subject ability:trial missiles target:Ogre, Orc dice:d4=1,1,1"
    await magus(line)
    assert lost(magus) == (4, 2)
    assert (uses(magus)["arcane pool"], uses(magus)["trial missiles"]) == (1, 0)
    assert "too little arcane pool" in (await magus(line)).text


@pytest.mark.parametrize(
    "line", ["/use ability:trial shield", "/cast spell:shield of faith caster_level:6"]
)
async def test_an_effect_keeps_its_spell_and_caster_level(magus, line):
    await magus(f"{line} by:Subject")
    (effect,) = magus["Subject"].effects
    assert (effect.spell, effect.caster_level, effect.size) == ("shield of faith", 6, 3)


@pytest.mark.parametrize(("dice", "damage"), [("15", 5), ("20 19", 10), ("2", 0)])
async def test_one_hit_delivers_the_spell_that_is_nested_in_it(magus, dice, damage):
    await magus(f"/use by:Subject ability:trial strike target:Ogre dice:{dice} d6=2,2,2,2")
    assert lost(magus)[0] == damage


async def test_steps_choose_their_targets(magus):
    await magus("/use by:Subject ability:trial chain target:Ogre, Orc")
    assert (lost(magus), uses(magus)["arcane pool"]) == ((5, 2), 2)


async def test_a_printed_buff_keeps_its_spell_and_caster_level(plain):
    await add(
        plain,
        "wizard 8",
        ac="14, touch 10, flat-footed 14 (+4 armor)",
        offence="Wizard Spells Prepared (CL 7th)\n1st-mage armor\nTACTICS\n"
        "Before Combat The wizard casts mage armor.",
    )
    (effect,) = plain["Subject"].effects
    assert (effect.spell, effect.caster_level) == ("mage armor", 7)
