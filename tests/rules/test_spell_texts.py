"""Spells against their text: whom each can take, what it stacks with, and what ends it."""

import pytest

from tests.rules import printed
from tests.rules.mage import FULL, ROUND, START, UNDEAD, cast, effects, lost, rolling
from tests.rules.post import edit
from tests.rules.printed import numbers

GHOST = edit("subtypes", "incorporeal")
IN_35 = "/rules set edition:3.5"


@pytest.mark.parametrize(
    ("spell", "setup"),
    [
        *(
            (spell, edit("type", "monstrous humanoid"))
            for spell in ("hold person", "charm person", "dominate person", "ghoul touch")
        ),
        ("enlarge person", edit("type", "monstrous humanoid")),
        *((spell, f"{IN_35}\n{GHOST}") for spell in ("grease", "web", "entangle")),
        ("flesh to stone", edit("type", "elemental")),
        *((s, cast("gaseous form")) for s in ("implosion", "baleful polymorph", "flesh to stone")),
        ("rage", "/effect add target:Post name:fatigued"),
        ("hypnotic pattern", "/effect add target:Post name:unconscious"),
        ("haste", edit("subtypes", "swarm")),
        ("ghoul touch", cast("death ward")),
        ("heal mount", "/damage target:Post amount:5"),
        ("aid", "/damage target:Post amount:999"),
    ],
)
async def test_a_spell_leaves_alone_whom_it_cannot_take(arena, spell, setup):
    await arena(setup)
    before = arena["Post"]
    await arena(cast(spell))
    assert (arena["Post"].effects, arena["Post"].hp) == (before.effects, before.hp)


@pytest.mark.parametrize(("edition", "slowed"), [("pf1", False), ("3.5", True)])
async def test_only_pathfinders_harmless_spells_can_miss_a_ghost(arena, edition, slowed):
    rolling(arena, lambda sides: 1)
    await arena(f"/rules set edition:{edition}\n{GHOST}\n{cast('slow')}")
    assert ("slow" in effects(arena)) == slowed


@pytest.mark.parametrize("spell", ["bless", "prayer"])
async def test_the_caster_is_in_its_own_burst(arena, spell):
    await arena(cast(spell))
    assert effects(arena, "Mage") == effects(arena) == {spell}


@pytest.mark.parametrize(
    ("script", "left"),
    [
        (f"{edit('hd', 5)}\n{cast('cause fear')}\n{cast('remove fear')}", {"remove fear"}),
        (f"{edit('alignment', 'LG')}\n{cast('unholy blight')}\n{cast('remove curse')}", set()),
        (f"{cast('rage')}\n/damage target:Post amount:925", set()),
        (f"{cast('flesh to stone')}\n{cast('break enchantment', 15)}", set()),
        (f"{IN_35}\n{cast('flesh to stone')}\n{cast('break enchantment', 15)}", {"petrified"}),
        (f"{cast('frigid touch')}\n{cast('dispel magic')}", {"staggered"}),
        (f"{cast('telekinesis', 20, 'choice:grapple')}", {"grappled"}),
        (f"{cast('telekinesis', 20, 'choice:grapple')}\n{cast('ray of frost')}", set()),
        (f"{cast('telekinesis', 20, 'choice:trip')}\n{cast('ray of frost')}", {"prone"}),
        (f"{cast('telekinesis', 20, 'choice:disarm')}", {"dropped sword"}),
        (f"{cast('telekinesis', 1, 'choice:trip dice:2')}", set()),
    ],
)
async def test_what_is_left_on_the_target(arena, script, left):
    await arena(script)
    assert effects(arena) == left


@pytest.mark.parametrize(("level", "cured"), [(4, False), (5, True)])
async def test_a_feast_cures_only_what_its_check_beats(arena, level, cured):
    await arena(cast("contagion") + "\n" + cast("heroes' feast", level))
    assert ("diseased" not in effects(arena)) == cured


@pytest.mark.parametrize(
    ("script", "damage"),
    [
        (f"{cast('divine favor', target='Mage')}\n{cast('scorching ray', 3)}", 24),
        (cast("meteor swarm", 17, "choice:aimed"), 4 * 12 + 144),
        (cast("meteor swarm", 17, "choice:aimed dice:10 2 2 2 16 16 16 16"), 12 + 36 + 54),
        (f"{IN_35}\n{cast('meteor swarm', 17, 'choice:aimed dice:10 2 2 2 20 20 20')}", 102),
        (f"{edit('sr', 40)}\n{cast('meteor swarm', 17, 'choice:aimed')}", 0),
        (f"{cast('blink', more='by:Post').replace('by:Mage ', '')}\n{cast('blade barrier')}", 54),
        (f"{edit('bab', 6, 'Mage')}\n{cast('spiritual ally')}", 2 * 13),
    ],
)
async def test_damage(arena, script, damage):
    await arena(script)
    assert lost(arena) == damage


async def test_produce_flame_loses_a_minute_with_each_attack(arena):
    await arena(cast("produce flame", 2))
    assert [effect.rounds for effect in arena["Mage"].effects] == [10]
    await arena(cast("produce flame", 2))
    assert not effects(arena, "Mage")


async def test_extend_spell_does_nothing_for_an_instantaneous_one(arena):
    await arena(cast("shout", more="using:extended"))
    assert [effect.rounds for effect in arena["Post"].effects] == [12]


@pytest.mark.parametrize(
    ("death", "hp", "life"),
    [
        (f"/damage target:Post amount:{FULL + 20}", -20 + 49 - 5, "alive"),
        (f"/damage target:Post amount:{FULL + 20}\n{ROUND}", -20 + 49 - 5, "alive"),
        (f"/damage target:Post amount:{FULL + 50}", -1 - 5, "stable"),
        (f"/damage target:Post amount:{FULL + 60}", -11, "dead"),
        (f"/damage target:Post amount:{FULL + 20}\n{ROUND}\n/next", -20, "dead"),
        (f"/damage target:Post amount:{FULL - 70}\n{cast('finger of death')}", -20, "dead"),
        (f"/damage target:Post amount:{FULL - 88}\n{cast('disintegrate')}", -20, "dead"),
    ],
)
async def test_breath_of_life(arena, death, hp, life):
    await arena(f"/encounter add name:Pal ac:10 hp:9 at:15\n{START}\n{death}")
    await arena(cast("breath of life"))
    assert (arena["Post"].hp, arena["Post"].life) == (hp, life)
    assert ("negative level" in effects(arena)) == (life != "dead")


@pytest.mark.parametrize(("choice", "left"), [("", (1, 3)), ("choice:dexterity", (5, 0))])
async def test_lesser_restoration_mends_the_chosen_score(arena, choice, left):
    await arena("/damage target:Post amount:5 str\n/damage target:Post amount:3 dex")
    await arena(cast("lesser restoration", more=choice))
    losses = {loss.score: loss.damage for loss in arena["Post"].score_losses}
    assert (losses["strength"], losses.get("dexterity", 0)) == left


@pytest.mark.parametrize("ward", ["blur", "resistance"])
@pytest.mark.parametrize("die", [10, 11])
async def test_a_new_saves_bonus_does_not_stack_with_its_type(arena, ward, die):
    await arena(f"{cast('hold person')}\n{cast(ward)}")
    await arena(cast("remove paralysis", more=f"dice:{die}", target="Post, Mage"))
    assert ("paralysed" not in effects(arena)) == (die == 11)


@pytest.mark.parametrize(
    ("ac", "spells", "total"),
    [
        ("18, touch 10, flat-footed 18 (+6 armor, +2 shield)", ["magic vestment"], 21),
        ("12, touch 10, flat-footed 12 (+2 shield)", ["magic vestment choice:shield"], 15),
        ("11, touch 10, flat-footed 11 (+1 shield)", ["magic vestment choice:shield"], 14),
        ("10, touch 10, flat-footed 10", ["magic vestment", "mage armor"], 14),
        ("19, touch 11, flat-footed 18 (+6 armor, +1 dodge, +2 natural)", ["gaseous form"], 11),
        ("16, touch 10, flat-footed 16 (+6 armor)", ["gaseous form", "mage armor"], 14),
        ("10, touch 10, flat-footed 10", ["magic vestment", "gaseous form"], 10),
    ],
)
async def test_armour_class(plain, ac, spells, total):
    await printed.add(plain, ac=ac)
    for spell in spells:
        await plain(f"/cast by:Hero target:Subject caster_level:12 spell:{spell}")
    assert numbers(plain)["ac"] == total


@pytest.mark.parametrize(
    ("ward", "senses", "damage"),
    [("entropic shield", "", 5), ("blur", "", 4), ("blur", "true seeing", 5)],
)
async def test_only_a_miss_chance_that_applies_stops_sneak_attack(plain, ward, senses, damage):
    await printed.add(plain, False, senses=senses, offence="Special Attacks sneak attack +1d1")
    rolling(plain, lambda sides: sides)
    await plain(f"/effect add target:Hero name:{ward}\n/attack by:Subject target:Hero using:flank")
    assert plain["Hero"].max_hp - plain["Hero"].hp == damage


WIZARD = "Wizard Spells Prepared (CL 9th; concentration +13)\n5th—empowered fireball (DC 17)"


@pytest.mark.parametrize(("change", "bonus"), [("fox's cunning", 15), ("negative level 2", 11)])
async def test_concentration_follows_its_score_and_level(plain, change, bonus):
    scores = "Str 10, Dex 10, Con 10, Int 18, Wis 10, Cha 10"
    await printed.add(plain, offence=WIZARD, scores=scores)
    await plain(f"/effect add target:Subject name:{change}")
    assert f"10 + {bonus} =" in (await plain("/check by:Subject kind:concentration dice:10")).text


async def test_a_globe_stops_a_spell_by_its_own_level_and_not_its_slots(plain):
    await printed.add(plain, offence=WIZARD)
    await plain("/cast by:Hero spell:lesser globe of invulnerability caster_level:9")
    await plain("/cast by:Subject spell:empowered fireball target:Hero")
    assert plain["Hero"].hp == plain["Hero"].max_hp


@pytest.mark.parametrize(
    ("setup", "spell", "note"),
    [
        (IN_35, "vanish", "3.5 lacks"),
        ("/encounter edit target:Post field:side value:ally", "blur", "taken to be willing"),
    ],
)
async def test_the_card_names_what_it_took_for_granted(arena, setup, spell, note):
    assert note not in (await arena(cast(spell))).public
    assert note in (await arena(f"{setup}\n{cast(spell)}")).public


async def test_a_sanctuary_with_no_printed_dc_works_one_out(plain):
    await printed.add(plain, scores="Str 10, Dex 10, Con 10, Int 10, Wis 18, Cha 10")
    await plain("/cast by:Subject spell:sanctuary caster_level:3")
    assert [effect.size for effect in plain["Subject"].effects] == [15]


@pytest.mark.parametrize(
    ("lines", "use", "note"),
    [
        ({"ac": "16, touch 10, flat-footed 16 (+6 armor)"}, "cat's grace", "maximum Dex"),
        ({"melee": "bite +5 (1d1+3)"}, "magic weapon", "none that fits"),
    ],
)
@pytest.mark.parametrize("lacking", [True, False])
async def test_the_card_names_what_the_sheet_lacks(plain, lines, use, note, lacking):
    await printed.add(plain, **(lines if lacking else {}))
    said = await plain(f"/cast by:Subject spell:{use} caster_level:3")
    assert (note in said.public) == lacking


async def test_a_summoned_creature_that_is_dismissed_leaves(arena):
    await arena("/encounter summon by:Post name:Briar Hound rounds:5")
    await arena(cast("dismissal", target="Briar Hound"))
    assert [each.name for each in arena.encounter.combatants] == ["Mage", "Post"]


@pytest.mark.parametrize("setup", [UNDEAD, GHOST])
async def test_wrath_meets_none_of_its_enemys_defences(arena, setup):
    rolling(arena, lambda sides: 1)
    await arena(f"{setup}\n{cast('wrath')}")
    assert effects(arena, "Mage") == {"wrath"}


async def test_a_gust_of_wind_fells_the_undead_too(arena):
    await arena(f"{UNDEAD}\n{edit('size', 'Small')}\n{cast('gust of wind')}")
    assert effects(arena) == {"prone"}
