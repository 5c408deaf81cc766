"""Potions, wands, scrolls and flasks: reading them, using them, and their staying spent."""

import pytest

from fullround.cogs.spells.cards import uses_by_name
from fullround_rules.engine.abilities.powers import item_power
from fullround_rules.model.creatures.printed_abilities import Item
from fullround_rules.readers.statblock.items import items_in
from tests.rules.mage import START, effects, lost
from tests.rules.post import edit

CURE = "potion of cure light wounds"
JOIN = (
    r'@ana /encounter join statblock:"Kyra CR 4\nHuman cleric 5\nNG Medium humanoid (human)\n'
    r"AC 10, touch 10, flat-footed 10\nhp 40 (5d8+15)\n"
    'Combat Gear potions of cure light wounds (2), wand of bless (10 charges); Other Gear 9 gp"'
)
DRINK = f"@ana /use ability:{CURE}"
LEAVE = "@ana /encounter remove name:Kyra"


@pytest.mark.parametrize(
    ("printed", "read"),
    [
        ("potions of cure light wounds (2)", [Item(CURE, 2)]),
        ("2 potions of cure light, Potion of Cure Light Wounds x3", [Item(CURE, 5)]),
        ("wand of shield", [Item("wand of shield", 50)]),
        ("wand of sleep [CL 5th, 16 charges]", [Item("wand of sleep", 16, 5)]),
        ("Wand of Bless, 20 chg (750)", [Item("wand of bless", 20)]),
        ("wand of bless (0 charges), scroll case, rope", []),
        ("Potion of restoration, lesser", [Item("potion of lesser restoration")]),
        ("potion of barkskin +3", [Item("potion of barkskin", 1, 6)]),
        ("potion of resist energy (cold)", [Item("potion of resist energy", note="cold")]),
        ("scroll of fireball (DC 16)", [Item("scroll of fireball", dc=16)]),
        ("two flasks of acid; tanglefoot bags (3)", [Item("acid", 2), Item("tanglefoot bag", 3)]),
        (
            "oil of bless, oil of bless (CL 4th)",
            [Item("oil of bless"), Item("oil of bless (cl 4)", 1, 4)],
        ),
    ],
)
def test_the_ways_that_gear_is_printed(printed, read):
    assert list(items_in(printed)) == read


@pytest.mark.parametrize(
    ("name", "level", "dc"),
    [
        (CURE, 1, 11),
        ("wand of hold person", 3, 13),
        ("scroll of fireball", 5, 14),
        ("wand of empowered fireball", 9, 17),
    ],
)
def test_an_item_has_its_spells_least_numbers(name, level, dc):
    values = item_power(Item(name)).ability.values
    assert (values["CL"], values["DC"]) == (level, dc)


@pytest.mark.parametrize(
    "then",
    [
        "/rest hours:24",
        JOIN,
        "@ana /encounter join name:Kyra",
        f"{LEAVE}\n@ana /encounter join name:Kyra",
        f"{LEAVE}\n{JOIN}",
        f"{DRINK}\n/undo\n{LEAVE}\n@ana /encounter join name:Kyra",
        "@ana /gear add items:acid",
    ],
)
async def test_a_potion_stays_drunk(plain, then):
    await plain(f"{JOIN}\n{DRINK}\n{then}")
    assert uses_by_name(plain["Kyra"])[CURE] == 1


async def test_its_owner_adds_more_and_keeps_them(plain):
    await plain(f"{JOIN}\n{DRINK}\n@ana /gear add items:{CURE}, holy water (2)")
    await plain("@ana /gear remove item:wand of bless count:3")
    await plain(f"{LEAVE}\n@ana /encounter join name:Kyra")
    assert uses_by_name(plain["Kyra"]) == {CURE: 2, "wand of bless": 7, "holy water": 2}


def using(item, target="Post", more=""):
    name = item.partition(" (")[0]
    return f"/gear add by:Mage items:{item}\n/use by:Mage ability:{name} target:{target} {more}"


@pytest.mark.parametrize(
    ("item", "kind", "damage", "given"),
    [
        ("acid", "humanoid", 6, set()),
        ("holy water", "humanoid", 0, set()),
        ("holy water", "undead", 8, set()),
        ("tanglefoot bag", "humanoid", 0, {"entangled", "glued"}),
        ("thunderstone", "humanoid", 0, {"deafened"}),
        ("antitoxin", "humanoid", 0, {"antitoxin"}),
        ("scroll of fireball", "humanoid", 30, set()),
        ("scroll of fireball (CL 8)", "humanoid", 48, set()),
        ("oil of magic weapon", "humanoid", 0, {"magic weapon"}),
        ("potion of spider climb", "humanoid", 0, {"spider climb"}),
    ],
)
async def test_what_an_item_does(arena, item, kind, damage, given):
    await arena(f"{edit('type', kind)}\n{using(item)}")
    assert (lost(arena), effects(arena)) == (damage, given)


async def test_alchemists_fire_splashes_and_burns_once_more(arena):
    await arena(f"/encounter add name:Pole ac:10 hp:9 at:5\n{START}")
    await arena(using("alchemist's fire", "Post, Pole") + "\n/next" * 5)
    assert (lost(arena), arena["Pole"].hp, effects(arena)) == (12, 8, set())


@pytest.mark.parametrize(("item", "allowed"), [(CURE, True), ("wand of bless", False)])
async def test_a_rager_can_drink_but_not_use_a_wand(arena, item, allowed):
    said = await arena(f"/effect add target:Mage name:rage\n{using(item, 'Mage')}")
    assert ("can't cast" not in said.private) == allowed
