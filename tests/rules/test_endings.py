"""What ends an effect, what a condition forbids, and what a ward stops."""

import pytest

from fullround_rules.analysis.odds import exact_odds
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.model.abilities.specials.played import played_specials
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.creatures.sheet import Abilities, Sheet
from tests.rules.printed import add
from tests.support.combatants import effects

ANSA = (
    "@ana /encounter join name:Ansa ac:15 hp:50 hd:6 bab:6 saves:+0/+0/+0 "
    "attacks:longsword +9/+4 (1d1+4) or longbow +8 (1d1) or light crossbow +8 (1d1)"
)
SNEAK = {"melee": "dagger +9/+4 (1d1)", "offence": "Special Attacks sneak attack +1d1"}


@pytest.fixture
async def table(plain):
    await add(plain, ally=False)
    await plain(ANSA)
    return plain


@pytest.mark.parametrize("effect", ["invisibility", "sanctuary"])
@pytest.mark.parametrize(
    ("act", "ends"),
    [
        ("/check kind:disarm target:Subject dice:1", True),
        ("/cast spell:magic missile target:Subject", True),
        ("/damage target:Subject amount:1", True),
        ("/cast spell:cure light wounds target:Hero", False),
        ("/cast spell:fly target:Hero", False),
    ],
)
async def test_only_an_attack_ends_a_ward_of_peace(table, effect, act, ends):
    await table(f"/effect add target:Ansa name:{effect}\n@ana {act}")
    assert bool(effects(table["Ansa"])) != ends


@pytest.mark.parametrize(("die", "damage"), [(5, 2), (6, 3)])
async def test_a_single_roll_loses_invisibility_after_its_first_blow(plain, die, damage):
    await add(plain, ally=False, **SNEAK)
    await plain("/rules set single_roll:on\n/cast by:Subject spell:invisibility")
    assert await plain.damage(f"/fullattack by:Subject target:Hero dice:{die}") == damage


async def test_odds_count_one_sneak_attack_from_invisibility(plain):
    await add(
        plain, ally=False, melee="dagger +30/+25 (1d1)", offence="Special Attacks sneak attack +9d1"
    )
    await plain("/cast by:Subject spell:invisibility")
    order = AttackOrder(
        plain["Subject"].id, (plain["Hero"].id,), plain["Subject"].sheet.routines[0]
    )
    assert max(exact_odds(plain.encounter, order).damage) == 2 + 9 + 2


async def test_mass_invisibility_ends_for_all(table):
    await table("@ana /cast spell:mass invisibility target:Ansa, Hero\n@ana /attack target:Subject")
    assert not effects(table["Hero"])


async def test_sanctuary_stops_a_targeted_spell_and_not_an_area(table):
    await table("/cast by:Subject spell:sanctuary dc:14")
    assert "sanctuary" in await table.refused("@ana /cast spell:magic missile target:Subject")
    await table("@ana /cast spell:fireball target:Subject dc:14")


@pytest.mark.parametrize(("edition", "raging"), [("pf1", False), ("3.5", True)])
async def test_rage_forbids_spells_and_ends_with_a_fall_in_pathfinder(table, edition, raging):
    await table(f"/rules set edition:{edition}\n/effect add target:Ansa name:rage")
    assert "rage" in await table.refused("@ana /cast spell:bless")
    await table("/effect add target:Ansa name:asleep")
    assert ("rage" in effects(table["Ansa"]), table["Ansa"].hp) == (raging, 50 + 12 * raging)


@pytest.mark.parametrize(
    "stop",
    [
        "/damage target:Subject amount:61",
        "/effect add target:Subject name:dazed",
        "/encounter remove name:Subject",
    ],
)
async def test_a_performance_stops_with_its_bard(plain, stop):
    await add(plain, offence="Special Attacks bardic performance 9 rounds/day (inspire courage +1)")
    await plain("/use by:Subject ability:bardic performance target:Hero")
    assert effects(plain["Hero"]) == ["inspire courage"]
    await plain(stop)
    assert not effects(plain["Hero"])


async def test_the_fascinated_do_nothing_until_attacked(table):
    await table("/effect add target:Ansa name:fascinated")
    await table.refused("@ana /attack target:Subject")
    await table("/attack by:Subject target:Ansa dice:2")
    assert not effects(table["Ansa"])


async def test_two_fears_are_worse_only_while_both_last(table):
    await table("/effect add target:Ansa name:shaken rounds:50")
    await table("/effect add target:Ansa name:frightened rounds:2")
    assert effects(table["Ansa"]) == ["shaken", "panicked", "dropped longsword"]
    await table("/rest minutes:1")
    assert effects(table["Ansa"]) == ["shaken"]


async def test_remove_fear_suppresses_only_the_fear_that_was_there(table):
    await table(
        "/effect add target:Ansa name:cowering\n/cast by:Hero spell:remove fear target:Ansa"
    )
    assert table["Ansa"].can_attack
    await table("/effect add target:Ansa name:panicked")
    assert not table["Ansa"].can_attack


async def test_the_prone_shoot_only_crossbows(table):
    await table("/effect add target:Ansa name:prone")
    assert "prone" in await table.refused("@ana /attack target:Subject weapon:longbow")
    assert await table.damage("@ana /attack target:Subject weapon:light crossbow dice:10") == 1


async def test_silence_spares_a_silent_spell(table):
    await table("/effect add target:Ansa name:silence")
    await table.refused("@ana /cast spell:shield")
    await table("@ana /cast spell:shield using:silent")
    assert "shield" in effects(table["Ansa"])


@pytest.mark.parametrize(
    ("setup", "die", "hp"),
    [
        ("Ansa name:deafened", 20, 60),
        ("Ansa name:deafened", 21, 54),
        ("Subject name:blink", 50, 60),
        ("Subject name:blink", 51, 54),
    ],
)
async def test_chances_that_a_spell_fails(table, setup, die, hp):
    await table(f"/effect add target:{setup}")
    await table(f"@ana /cast spell:magic missile target:Subject dice:d100={die} d4=1,1,1")
    assert table["Subject"].hp == hp


async def test_death_ward_grants_a_save_and_lifts_negative_levels(table):
    await table("/damage target:Ansa amount:2 negative levels")
    await table("/cast by:Hero spell:death ward target:Ansa")
    await table("/cast by:Subject spell:power word kill target:Ansa dc:20 dice:16")
    assert (table["Ansa"].state, table["Ansa"].max_hp) == ("standing", 50)


async def test_a_constant_ward_protects(plain):
    await add(plain, offence="Spell-Like Abilities (CL 8th)\nConstant—freedom of movement")
    await plain("/effect add target:Subject name:paralysed")
    assert not effects(plain["Subject"])


async def test_a_globe_stops_low_spells(table):
    await table("/cast by:Subject spell:lesser globe of invulnerability")
    assert await table.damage("@ana /cast spell:fireball target:Subject dc:30") == 0
    assert await table.damage("@ana /cast spell:ice storm target:Subject") > 0


async def test_a_ward_runs_out_in_the_middle_of_an_attack(table):
    await table("/effect add target:Subject name:stoneskin 5")
    assert await table.damage("@ana /fullattack target:Subject dice:10 10") == 5


async def test_shield_other_moves_half_to_its_caster(table):
    await table("/cast by:Hero spell:shield other target:Ansa\n/damage target:Ansa amount:10")
    assert (table["Ansa"].hp, table["Hero"].hp) == (45, 195)


async def test_a_fire_shield_evades_its_opposite(table):
    await table("@ana /cast spell:fire shield")
    await table("/cast by:Subject spell:cone of cold target:Ansa dc:10 dice:19")
    assert table["Ansa"].hp == 50
    await table("/cast by:Subject spell:lightning bolt target:Ansa dc:10 dice:19")
    assert table["Ansa"].hp < 50


async def test_a_lasting_spell_meets_resistance_once_and_runs_out(plain):
    await add(plain, ally=False, defences="SR 15")
    bolt = "/cast by:Hero spell:call lightning target:Subject caster_level:2 dc:30"
    assert "spell resistance" in (await plain(f"{bolt} dice:19")).public
    assert "spell resistance" not in (await plain(bolt)).public
    assert not effects(plain["Hero"])


@pytest.mark.parametrize(("die", "hp", "acts"), [(25, 60, True), (26, 60, False), (51, 56, False)])
async def test_the_confused_roll_each_turn(table, die, hp, acts):
    await table(
        "/encounter edit target:Subject field:at value:50\n/effect add target:Subject name:confused"
    )
    table.die = lambda sides: die if sides == 100 else 1
    await table("/encounter start")
    assert (table["Subject"].hp, table["Subject"].can_attack) == (hp, acts)


async def test_an_ally_tends_the_dying_through_a_rest(table):
    await table("/damage target:Ansa amount:55\n/rest hours:8")
    assert table["Ansa"].hp == 1


async def test_first_aid_stabilises(table):
    await table("/damage target:Ansa amount:55\n/check kind:heal by:Hero target:Ansa dice:15")
    assert table["Ansa"].state == "stable"


@pytest.mark.parametrize(("hours", "hp"), [(16, 16), (32, 28), (48, 34)])
async def test_a_day_holds_one_night_or_bed_rest(table, hours, hp):
    await table(f"/damage target:Ansa amount:40\n/rest hours:{hours}")
    assert table["Ansa"].hp == hp


@pytest.mark.parametrize(
    ("edition", "amount", "die", "state"),
    [
        ("3.5", 50, 14, "dead"),
        ("3.5", 50, 15, "standing"),
        ("3.5", 49, 2, "standing"),
        ("pf1", 50, 2, "standing"),
    ],
)
async def test_massive_damage(table, edition, amount, die, state):
    await table(
        f"/rules set edition:{edition}\n/damage target:Hero amount:{amount} fire dice:{die}"
    )
    assert table["Hero"].state == state


@pytest.mark.parametrize(
    ("guard", "face", "left", "hp"), [(40, 1, 22, 90), (40, 6, 16, 90), (20, 6, 0, 86)]
)
async def test_a_ray_wears_a_guard_by_its_total_or_its_damage(table, guard, face, left, hp):
    await table(
        f"/rules set threshold:on\n/encounter add name:Golem ac:10 threshold:{guard}/5 hp:90"
    )
    dice = f"dice:10 d6={face},{face},{face},{face}"
    await table(f"/cast by:Hero spell:scorching ray target:Golem caster_level:3 {dice}")
    assert (table["Golem"].threshold, table["Golem"].hp) == (left, hp)


async def test_a_stenchs_bookkeeping_fills_no_limit_and_goes_with_it(plain, monkeypatch):
    monkeypatch.setattr("fullround_rules.engine.effects.MAX_EFFECTS", 1)
    await add(plain, ally=False, senses="\nAura stench (DC 13)")
    await plain(
        "/use by:Subject ability:stench target:Hero dice:20\n/effect add target:Hero name:bless"
    )
    await plain.refused("/effect add target:Hero name:haste")
    await plain("/check by:Subject kind:trip target:Hero dice:20\n/encounter remove name:Subject")
    assert [effect.name for effect in plain["Hero"].effects] == ["bless", "prone"]


@pytest.mark.parametrize(("condition", "hp"), [("dazzled", 60), ("paralysed", 55)])
async def test_the_helpless_lose_evasion(plain, condition, hp):
    await add(plain, defences="Defensive Abilities evasion")
    await plain(f"/effect add target:Subject name:{condition}")
    await plain("/damage target:Subject amount:10 fire save:reflex 10 dice:20")
    assert plain["Subject"].hp == hp


def test_an_undeads_dc_uses_charisma():
    scores = Abilities(10, 10, None, 10, 10, 18)
    sheet = Sheet(
        "Ghoul",
        10,
        10,
        10,
        9,
        4,
        creature_type="undead",
        abilities=scores,
        specials=(Special("paralysis"),),
    )
    assert played_specials(sheet)[0].special.dc == 10 + 2 + 4


async def test_a_lost_spell_is_not_told_as_cast(table):
    await table("/encounter edit target:Ansa field:at value:50\n/encounter start")
    await table("@ana /cast spell:magic missile target:Subject using:defensively dice:1")
    assert "magic missile" not in (await table("/next\n/next\n/next")).public


async def test_a_summoned_creature_cannot_touch_the_warded_until_it_is_attacked(table):
    await table("/encounter summon by:Subject name:Briar Hound rounds:5")
    await table("/encounter edit target:Briar Hound field:alignment value:NE")
    await table("@ana /cast spell:protection from evil")
    bite = "/attack by:Briar Hound target:Ansa weapon:bite +9 (1d1) dice:15"
    assert await table.damage(bite) == 0
    await table("@ana /attack target:Briar Hound dice:1")
    assert await table.damage(bite) == 1


async def test_a_split_volley_says_which_defence_counts(table):
    await table("/rules set single_roll:on")
    said = await table("/fullattack by:Subject target:Hero, Ansa weapon:club +5/+0 (1d1) dice:7")
    assert "highest defence" in said.public


async def test_a_suppressed_effect_is_marked_and_comes_back(table):
    await table("/effect add target:Ansa name:paralysed")
    await table("/cast by:Hero spell:freedom of movement target:Ansa")
    assert "paralysed (suppressed)" in (await table("@ana /encounter show")).text
    await table("/effect remove target:Ansa name:freedom of movement")
    assert table["Ansa"].helpless


@pytest.mark.parametrize(
    ("edition", "die", "images"), [("pf1", 4, 3), ("pf1", 5, 2), ("3.5", 5, 2)]
)
async def test_a_miss_can_take_a_mirror_image(table, edition, die, images):
    await table(f"/rules set edition:{edition}\n/effect add target:Ansa name:mirror image 3")
    await table(f"/attack by:Subject target:Ansa dice:{die} d4=4")
    assert table["Ansa"].effects[0].size == images
