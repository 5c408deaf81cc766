import pytest

from tests.rules.post import POST_AND_HERO, edit


@pytest.fixture
async def arena(plain):
    await plain(POST_AND_HERO)
    return plain


async def test_a_critical_multiplies_the_weapon_and_not_the_extra_dice(arena):
    line = "weapon:axe +10 (1d8+3/x3 plus 1d6 fire) extra:2d6 sneak, 2"
    damage = await arena.damage(f"/attack by:Hero target:Post {line} dice:20 10 d8=1,2,3 d6=4,5,6")
    assert damage == (1 + 2 + 3) + 3 * (3 + 2) + (4 + 5 + 6)


@pytest.mark.parametrize(("confirm", "mod", "damage"), [(1, 50, 10), (20, -50, 20), (9, 0, 10)])
async def test_confirming(arena, confirm, mod, damage):
    assert await arena.damage(f"/attack by:Hero target:Post mod:{mod} dice:20 {confirm}") == damage


async def test_a_natural_one_misses_and_a_threat_must_hit(arena):
    assert await arena.damage("/attack by:Hero target:Post mod:50 dice:1") == 0
    assert await arena.damage("/attack by:Hero target:Post mod:-20 dice:19 20") == 0


@pytest.mark.parametrize(
    ("edition", "kind", "damage"),
    [("pf1", "ooze", 10), ("pf1", "undead", 20), ("3.5", "undead", 10), ("3.5", "plant", 10)],
)
async def test_immunity_to_criticals(arena, edition, kind, damage):
    await arena(f"/rules set edition:{edition}\n{edit('type', kind)}")
    assert await arena.damage("/attack by:Hero target:Post dice:20 20") == damage


@pytest.mark.parametrize(("edition", "hp", "nonlethal"), [("pf1", 500, 1), ("3.5", 499, 0)])
async def test_penalties_leave_one_point_and_never_heal(arena, edition, hp, nonlethal):
    await arena(f"/rules set edition:{edition}")
    await arena("/attack by:Hero target:Post weapon:dagger +20 (1d4-3) dice:10 d4=1")
    assert (arena["Post"].hp, arena["Post"].nonlethal) == (hp, nonlethal)


@pytest.mark.parametrize(
    ("edition", "dr", "weapon", "damage"),
    [
        ("pf1", "5/magic", "longsword", 5),
        ("pf1", "5/magic", "+1 longsword", 10),
        ("pf1", "5/slashing", "longsword", 10),
        ("pf1", "5/bludgeoning", "longsword", 5),
        ("pf1", "5/bludgeoning", "bite", 10),
        ("pf1", "5/piercing", "claw", 5),
        ("pf1", "5/silver or good", "silver dagger", 10),
        ("pf1", "5/silver and good", "silver dagger", 5),
        ("pf1", "5/silver and good", "holy silver dagger", 10),
        ("pf1", "5/cold iron", "+3 longsword", 10),
        ("3.5", "5/cold iron", "+3 longsword", 5),
        ("pf1", "5/adamantine", "+3 longsword", 5),
        ("pf1", "5/adamantine", "+4 longsword", 10),
        ("pf1", "5/evil", "+5 longsword", 10),
        ("pf1", "5/epic", "+5 longsword", 5),
        ("3.5", "5/epic", "+6 longsword", 10),
        ("pf1", "5/-", "+6 longsword", 5),
        ("pf1", "3/-, 7/magic", "longsword", 3),
        ("pf1", "3/-, 7/magic", "+1 longsword", 7),
    ],
)
async def test_damage_reduction(arena, edition, dr, weapon, damage):
    await arena(f"/rules set edition:{edition}\n{edit('dr', dr)}")
    line = f"/attack by:Hero target:Post weapon:{weapon} +20 (1d1+9) dice:10"
    assert await arena.damage(line) == damage


async def test_dr_meets_sneak_attack_but_not_energy_or_spells(arena):
    await arena(edit("dr", "12/-"))
    assert await arena.damage("/attack by:Hero target:Post extra:3d1 sneak, 2d1 fire dice:10") == 3
    assert await arena.damage("/damage target:Post amount:7") == 7
    assert await arena.damage("/damage target:Post amount:15 slashing") == 3


async def test_poison_needs_a_wound_and_a_grab_does_not(arena):
    await arena(edit("dr", "50/-"))
    said = await arena(
        "/attack by:Hero target:Post weapon:bite +20 (1d6 plus grab and poison) dice:9"
    )
    assert "grab" in said.public
    assert "poison" not in said.public


async def test_a_touch_with_no_damage_still_lands_its_rider(arena):
    said = await arena("/attack by:Hero target:Post weapon:touch +7 (attach) dice:15")
    assert said.data["damage"] == 0
    assert "Not applied to Post: attach" in said.public


@pytest.mark.parametrize(("edition", "damage"), [("pf1", 10), ("3.5", 7)])
async def test_energy_order(arena, edition, damage):
    await arena(f"/rules set edition:{edition}")
    await arena(f"{edit('resistances', 'fire 5')}\n{edit('vulnerabilities', 'fire')}")
    assert await arena.damage("/damage target:Post amount:21 fire save:reflex 10 dice:15") == damage


async def test_area_damage_is_rolled_once_with_a_save_each(arena):
    await arena("/encounter add name:Orc ac:13 hp:50 count:4")
    await arena(f"{edit('feats', 'evasion', 'Orc 3')}\n{edit('immunities', 'fire', 'Orc 4')}")
    await arena(
        "/damage target:orc1, orc2, orc3,orc4 amount:2d6 fire save:ref dc 15 dice:14 15 15 2 d6=6,5"
    )
    assert [arena[f"Orc {n}"].hp for n in (1, 2, 3, 4)] == [39, 45, 50, 50]


async def test_temporary_hit_points_go_first_and_do_not_add_up(arena):
    await arena("/heal target:Hero amount:8 temporary:on\n/heal target:Hero amount:5 temporary:on")
    await arena("/damage target:Hero amount:10")
    assert (arena["Hero"].hp, arena["Hero"].temporary_hp) == (58, 0)


async def test_nonlethal_damage_staggers_then_knocks_out_and_cures_with_healing(arena):
    await arena("/damage target:Hero amount:60 nonlethal")
    assert "staggered" in (await arena("/fullattack by:Hero target:Post")).private
    await arena("/damage target:Hero amount:1 nonlethal")
    # Past its maximum hit points, the rest is lethal.
    assert (arena["Hero"].hp, arena["Hero"].state) == (59, "unconscious")
    await arena("/heal target:Hero amount:10")
    assert (arena["Hero"].nonlethal, arena["Hero"].state) == (50, "standing")


async def test_attacking_while_disabled_costs_a_hit_point(arena):
    await arena("/damage target:Hero amount:60\n/attack by:Hero target:Post")
    assert (arena["Hero"].hp, arena["Hero"].state) == (-1, "dying")


@pytest.mark.parametrize(
    ("setting", "kind", "dies_at"),
    [("pf1", "humanoid", -16), ("3.5", "humanoid", -10), ("pf1", "undead", 0)],
)
async def test_death(arena, setting, kind, dies_at):
    await arena(f"/rules set dying:{setting}\n{edit('con', 16)}\n{edit('type', kind)}")
    await arena(f"/damage target:Post amount:{499 - dies_at}")
    assert arena["Post"].state != "dead"
    await arena("/damage target:Post amount:1")
    assert arena["Post"].state == "dead"


@pytest.mark.parametrize(
    ("setting", "dice", "state", "hp"),
    [
        ("pf1", "11", "stable", -3),
        ("pf1", "10", "dying", -4),
        ("3.5", "d100=10", "stable", -3),
        ("3.5", "d100=11", "dying", -4),
    ],
)
async def test_stabilising_at_the_start_of_the_turn(arena, setting, dice, state, hp):
    await arena(f"/rules set dying:{setting}\n{edit('con', 14)}\n/encounter start dice:1 20")
    await arena(f"/damage target:Post amount:503\n/next dice:{dice}")
    assert (arena["Post"].state, arena["Post"].hp) == (state, hp)


async def test_any_healing_stabilises_and_new_damage_undoes_it(arena):
    await arena("/damage target:Hero amount:65\n/heal target:Hero amount:1")
    assert arena["Hero"].state == "stable"
    await arena("/damage target:Hero amount:1")
    assert arena["Hero"].state == "dying"


async def test_the_stable_check_each_hour_of_rest(arena):
    await arena("/rules set dying:3.5\n/damage target:Hero amount:65\n/encounter remove name:Post")
    await arena("/rest minutes:59 dice:d100=10")
    assert (arena["Hero"].hp, arena["Hero"].state) == (-5, "stable")
    await arena("/rest minutes:1 dice:d100=11")
    assert (arena["Hero"].hp, arena["Hero"].state) == (-6, "stable")
    await arena("/rest hours:1 dice:d100=10")
    assert (arena["Hero"].hp, arena["Hero"].state) == (-6, "disabled")


async def test_regeneration_defies_death_until_it_is_stopped(arena):
    await arena(f"{edit('regeneration', 5)}\n{edit('regeneration_stopped_by', 'fire, acid')}")
    await arena("/encounter start dice:1 20\n/damage target:Post amount:600\n/next")
    assert (arena["Post"].hp, arena["Post"].state) == (-95, "stable")
    await arena("/damage target:Post amount:1 acid")
    assert arena["Post"].state == "dead"


async def test_bleed_ticks_until_any_healing(arena):
    await arena(
        "/encounter start dice:1 20\n/effect add target:Post name:bleed 1d4\n/next dice:d4=3"
    )
    assert arena["Post"].hp == 497
    await arena("/heal target:Post amount:1\n/next\n/next")
    assert arena["Post"].hp == 498


async def test_miss_chance_is_rolled_for_each_blow(arena):
    line = "/fullattack by:Hero target:Post using:concealment dice:15 15 d100=20,21"
    assert await arena.damage(line) == 10


async def test_a_full_attack_stops_when_its_last_target_drops(arena):
    await arena("/encounter add name:Rat ac:5 hp:4 count:3")
    await arena("/fullattack by:Hero target:Rat 1 dice:10 10")
    assert arena["Rat 1"].hp == -6
    await arena("/fullattack by:Hero target:Rat 2, Rat 3 using:haste dice:10 10 10")
    assert (arena["Rat 2"].hp, arena["Rat 3"].hp) == (-6, -6)


async def test_separate_attacks_go_in_printed_order(arena):
    line = "weapon:mace +10/+5 (1d1), dagger +10 (1d1+9) dice:2 2 10"
    assert await arena.damage(f"/fullattack by:Hero target:Post {line}") == 10


async def test_a_swarm_needs_no_roll(arena):
    assert await arena.damage("/fullattack by:Hero target:Post weapon:swarm (2d6) dice:d6=3,4") == 7


@pytest.mark.parametrize(
    "amount",
    ["2d6[fire]+1d6[cold]", "2d6 fire + 1d6 cold", "2d6 fireball, 1d6", "fire 2d6 plus 1d6 elec"],
)
async def test_each_amount_keeps_its_own_type(arena, amount):
    await arena(edit("immunities", "fire"))
    assert await arena.damage(f"/damage target:Post amount:{amount} dice:d6=6,6,1") == 1


@pytest.mark.parametrize("amount", ["2d6 fire 1d6 cold", "2d6 fier", "2[fire]+1[cold]"])
async def test_unclear_types_are_refused(arena, amount):
    assert await arena.refused(f"/damage target:Post amount:{amount}")


async def test_extra_nonlethal_dice_are_nonlethal(arena):
    await arena("/attack by:Hero target:Post extra:1d6 nonlethal dice:10 d6=6")
    assert (arena["Post"].hp, arena["Post"].nonlethal) == (490, 6)


@pytest.mark.parametrize(("kind", "damage"), [("humanoid", 13), ("ooze", 10)])
async def test_sneak_attack_needs_a_vital_spot_and_is_recorded(arena, kind, damage):
    await arena(edit("type", kind))
    said = await arena("/attack by:Hero target:Post extra:3d1 sneak dice:10")
    async with arena.database.reading(arena.player.place) as journal:
        (blow,) = (await journal.entry(said.reply.entry)).record.events[0].blows
    assert (said.data["damage"], blow.precision) == (damage, kind == "humanoid")


async def test_a_sap_is_nonlethal(arena):
    await arena("/attack by:Hero target:Post weapon:sap +20 (1d1+2) dice:10")
    assert (arena["Post"].hp, arena["Post"].nonlethal) == (500, 3)


@pytest.mark.parametrize(
    ("feat", "die", "taken"),
    [
        ("evasion", 2, 20),
        ("evasion", 19, 0),
        ("improved evasion", 2, 10),
        ("improved evasion", 19, 0),
    ],
)
async def test_only_improved_evasion_halves_a_failed_save(arena, feat, die, taken):
    await arena(edit("feats", feat))
    assert await arena.damage(f"/damage target:Post amount:20 fire save:ref 15 dice:{die}") == taken


async def test_a_roll_to_stabilise_shows_its_die(plain):
    await plain("/encounter add name:Ogre ac:10 hp:30 hd:4 at:20")
    await plain("@ana /encounter join name:Hero ac:10 hp:10 hd:1\n/encounter start dice:1")
    await plain("/damage target:Hero amount:15")
    assert "🎲 3 − 5 = **−2**" in (await plain("/next dice:3")).text
