import pytest


@pytest.fixture
async def arena(plain):
    await plain(
        """
        /rules set single_roll:on mobile_melee:on
        /encounter add name:Post ac:20 hp:5000 hd:10
        /encounter add name:Orc ac:15 hp:5000 hd:10
        @ana /encounter join name:Hero ac:18 hp:60 hd:11 attacks:mace +16/+11/+6 (1d1+9)
        """
    )
    return plain


async def hits(game, options, target="Post"):
    return await game.damage(f"@ana /fullattack target:{target} {options}") / 10


@pytest.mark.parametrize(
    ("bab", "most"), [(0, 1), (5, 1), (6, 2), (11, 3), (16, 4), (20, 4), (21, 5), (26, 6), (30, 6)]
)
async def test_maximum_hits_follow_bab(arena, bab, most):
    await arena(f"/encounter edit target:Hero field:bab value:{bab}")
    assert await hits(arena, "weapon:mace +90 (1d1+9) dice:10") == most
    assert await hits(arena, "weapon:bite +90 (1d1+9) dice:10") == 1
    await arena("/rules set single_roll:off")
    assert await hits(arena, "weapon:mace +90 (1d1+9) dice:9 9 9 9 9 9") == min(most, 4)


async def test_a_printed_line_is_taken_as_printed(arena):
    block = (
        "Ettin CR 6\\nAC 18, touch 8, flat-footed 18\\nhp 65 (10d8+20)\\nMelee {}\\nBase Atk +{}"
    )
    for line, bab, most in [
        ("mace +90 (1d1+9)", 11, 1),
        ("mace +90/+90/+85 (1d1+9)", 6, 3),
        ("mace +90/+85/+80/+75 (1d1+9)", 26, 6),
    ]:
        await arena(f'/encounter add statblock:"{block.format(line, bab)}"')
        assert await arena.damage("/fullattack by:Ettin target:Post dice:10") == 10 * most
        await arena("/encounter remove name:Ettin")


@pytest.mark.parametrize(
    ("options", "damage"),
    [
        ("weapon:greatsword +10 (2d6+5 plus 1d6 fire) extra:3d6 sneak dice:5", 3),
        ("weapon:greatsword +10 (2d6+5) dice:4", 0),
        ("weapon:greatsword +18 (2d6+5) dice:1", 0),
        ("weapon:dagger +10 (1d4) dice:9", 0),
        ("weapon:greatsword +10 (2d6+5) using:power attack 1 dice:6", 5),
        ("weapon:2 claws +10 (1d6+5) dice:9", 3),
    ],
)
async def test_glancing_blows(arena, options, damage):
    assert await arena.damage(f"@ana /fullattack target:Post {options}") == damage


async def test_a_glancing_blow_meets_dr_and_triggers_nothing(arena):
    await arena("/encounter edit target:Post field:dr value:3/-")
    said = await arena("@ana /fullattack target:Post weapon:flail +10 (1d8+9 plus trip) dice:9")
    assert (said.data["damage"], "trip" in said.public) == (2, False)


@pytest.mark.parametrize(
    ("options", "count"),
    [("dice:19 19", 5), ("dice:19 18", 4), ("mod:-13 dice:19 19", 2), ("mod:-40 dice:20 20", 2)],
)
async def test_two_criticals_need_a_second_hit_and_a_confirmation_in_range(arena, options, count):
    assert await hits(arena, f"weapon:longsword +16/+11/+6 (1d1+9/19-20) {options}") == count


@pytest.mark.parametrize(
    ("feats", "count"),
    [("none", 4), ("improved two-weapon fighting", 5), ("greater two-weapon fighting", 6)],
)
async def test_off_hand_hits_by_feat(arena, feats, count):
    await arena(f"/encounter edit target:Hero field:feats value:{feats}")
    assert await hits(arena, "weapon:mace +30/+25/+20 (1d1+9), dagger +30 (1d1+9) dice:5") == count


async def test_two_weapons_never_buy_a_second_critical(arena):
    line = "weapon:mace +30/+25 (1d1+9), dagger +30/+25 (1d1+9) dice:20 20"
    assert await hits(arena, line) == 2 + 2 + 1 + 1


@pytest.mark.parametrize(("die", "count"), [(9, 1), (10, 2), (15, 3), (19, 3)])
async def test_natural_attacks_use_the_lowest_primary(arena, die, count):
    line = "weapon:bite +11 (1d1+9), 2 claws +10 (1d1+9), 2 wings +5 (1d1+9)"
    assert await hits(arena, f"{line} dice:{die}") == count


async def test_a_natural_attack_beside_a_weapon_adds_a_slot(arena):
    line = "weapon:mace +16/+11 (1d1+9), bite +11 (1d1+99)"
    assert await hits(arena, f"{line} dice:13") == 2
    assert await hits(arena, f"{line} dice:14") == 12


async def test_the_near_miss_of_a_beast_is_never_critical(arena):
    line = "weapon:bite +0 (1d1+9/15-20), 2 claws +0 (1d1+9) dice:18 20"
    assert await hits(arena, line) == 1


async def test_hits_criticals_and_natural_weapons_can_be_reassigned(arena):
    await arena("@ana /fullattack target:Post, Orc dice:20 10")
    assert (arena["Post"].hp, arena["Orc"].hp) == (4970, 4990)
    await arena("@ana /amend hits:Post x2, Orc crit")
    assert (arena["Post"].hp, arena["Orc"].hp) == (4980, 4980)
    await arena(
        "@ana /fullattack target:Post weapon:2 claws +10 (1d1), tail slap +5 (1d1+6) dice:10"
    )
    assert (await arena("@ana /amend hits:tail slap")).data["damage"] == 7


async def test_several_targets_need_several_slots(arena):
    await arena.refused("@ana /attack target:Post, Orc")
    await arena.refused("@ana /fullattack target:Post, Orc weapon:mace +5 (1d6)")


async def test_sanctuary_turns_blows_aside_until_the_save_is_made(arena):
    await arena(
        "/effect add target:Orc name:sanctuary 14\n@ana /fullattack target:Post, Orc dice:10"
    )
    assert (arena["Post"].hp, arena["Orc"].hp) == (4980, 5000)
    await arena.refused("@ana /amend hits:Orc")
    await arena("@ana /check kind:will target:Orc dice:13")
    assert "sanctuary" in await arena.refused("@ana /fullattack target:Orc")
    await arena("/undo\n@ana /check kind:will target:Orc dice:14")
    assert await hits(arena, "dice:2", "Orc") == 1


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ("using:enemy reroll dice:10", 1),
        ("using:reroll, enemy reroll dice:9", 2),
        ("using:reroll all dice:2 14", 3),
        ("using:enemy reroll all dice:14 4", 1),
        ("using:true strike mod:-10 dice:2", 1),
        ("using:true strike dice:14", 3),
        ("move:5 dice:14", 3),
        ("move:10 dice:14", 2),
        ("move:10 acrobatics:99 dice:15", 2),
        ("move:10 acrobatics:99 dice:16", 3),
        ("move:10 using:spring attack dice:18", 3),
        ("move:10 dice:18", 2),
    ],
)
async def test_special_cases(arena, options, count):
    assert await hits(arena, options) == count


async def test_mobile_melee_limits(arena):
    assert "30 ft" in await arena.refused("@ana /fullattack target:Post move:35")
    await arena.refused("@ana /fullattack target:Post move:15 weapon:longbow +9/+4 (1d8)")
    await arena("/rules set mobile_melee:off")
    assert "mobile_melee" in await arena.refused("/fullattack by:Hero target:Post move:15")


async def test_the_tracking_aids(arena):
    assert (
        "Glances from 15 · hits from 20 / 25 / 30 / 35"
        in (await arena("/encounter show name:Post")).private
    )
    assert "glancing 5" in (await arena("@ana /encounter show name:Hero")).private


@pytest.mark.parametrize("single_roll", ["on", "off"])
@pytest.mark.parametrize(("line", "ac", "mean"), [("+12/+7", 20, 1.05), ("+20/+15/+10", 25, 1.65)])
async def test_mean_hits_equal_those_of_core_iteratives(plain, single_roll, line, ac, mean):
    await plain(f"/rules set single_roll:{single_roll}")
    # A glancing 1d1 deals 0, and the 1 after a 20 fails to confirm, so damage counts hits.
    attack = f"/fullattack target:{ac} weapon:mace {line} (1d1) dice:"
    dice = [" ".join(["20 1" if die == 20 else str(die)] * 3) for die in range(1, 21)]
    assert sum([await plain.damage(attack + rolled) for rolled in dice]) / 20 == mean


async def test_each_hit_on_the_card_can_be_reassigned(arena):
    await arena(
        "@ana /fullattack target:Post, Orc weapon:mace +12/+7 (1d1), dagger +12 (1d1+9) dice:15"
    )
    await arena("@ana /amend hits:Post, Orc, Orc")
    assert (arena["Post"].hp, arena["Orc"].hp) == (4999, 4989)
    await arena("@ana /fullattack target:Post weapon:bite +10 (1d1), 2 claws +10 (1d1+9) dice:10")
    assert await arena.damage("@ana /amend hits:claw, claw") == 20
