import pytest


@pytest.fixture
async def arena(plain):
    await plain(
        """
        /rules set threshold:on
        /encounter add name:Owlbear ac:15 hp:47 hd:5
        @ana /encounter join name:Hero ac:18 hp:60 hd:4 attacks:mace +10/+5 (1d1+4)
        """
    )
    return plain


def numbers(combatant):
    return combatant.threshold, combatant.hp


async def test_conversion(arena):
    said = await arena("/encounter add name:Kobold ac:15 hp:5 hd:1/2")
    assert "10 HP (converted from 5)\n🛡️ Guard 8, then AC 7" in said.private
    assert "hd" in await arena.refused("/encounter add name:Rat ac:12 hp:4")


async def test_a_natural_one_erodes_and_a_negative_total_does_not_restore(arena):
    await arena("@ana /attack target:Owlbear dice:1\n@ana /attack target:Owlbear mod:-30 dice:2")
    assert numbers(arena["Owlbear"]) == (27, 19)


async def test_the_breaking_blow_is_judged_by_its_whole_total(arena):
    await arena("/encounter edit target:Owlbear field:threshold value:6")
    assert await arena.damage("@ana /attack target:Owlbear mod:-5 dice:2") == 5
    assert await arena.damage("@ana /attack target:Owlbear mod:-6 dice:2") == 0


@pytest.mark.parametrize(("left", "after"), [(38, (3, 14)), (33, (0, 12))])
async def test_a_critical_splits_and_its_confirmation_does_not_erode(arena, left, after):
    await arena(f"/encounter edit target:Owlbear field:threshold value:{left}")
    await arena("@ana /attack target:Owlbear dice:20 15")
    assert numbers(arena["Owlbear"]) == after


async def test_erosion_once(arena):
    await arena("/rules set single_roll:on erosion:once\n@ana /fullattack target:Owlbear dice:10")
    assert numbers(arena["Owlbear"]) == (18, 19)


async def test_no_glancing_blow_while_the_guard_stands(arena):
    await arena("/rules set single_roll:on\n@ana /fullattack target:Owlbear dice:2")
    assert numbers(arena["Owlbear"]) == (38 - 12 - 7, 19)


async def test_true_strike_goes_to_the_first_slot_while_the_guard_stands(arena):
    await arena("/rules set single_roll:on")
    assert await arena.damage("@ana /fullattack target:Owlbear using:true strike dice:8") == 10


async def test_what_goes_past_the_threshold(arena):
    await arena("/damage target:Owlbear amount:3 direct:on")
    assert numbers(arena["Owlbear"]) == (38, 16)
    await arena.refused("@ana /damage target:Owlbear amount:3 direct:on")
    await arena("/effect add target:Owlbear name:helpless\n@ana /attack target:Owlbear dice:2")
    assert numbers(arena["Owlbear"]) == (38, 11)


async def test_effects_move_a_given_innate_ac_by_half(arena):
    await arena(
        "/encounter add name:Golem threshold:1/9 hp:25\n/effect add target:Golem name:shield"
    )
    assert await arena.damage("@ana /attack target:Golem mod:-2 dice:2") == 0
    assert await arena.damage("@ana /attack target:Golem mod:-1 dice:2") == 5


async def test_each_number_can_be_edited(arena):
    for field, value in [("max_threshold", 60), ("innate_ac", 12), ("max_hp", 40)]:
        await arena(f"/encounter edit target:Owlbear field:{field} value:{value}")
    assert numbers(arena["Owlbear"]) == (60, 40)
    assert "Owlbear 60/60 40 15→12" in " ".join((await arena("/encounter show")).private.split())


async def test_switching_never_converts_twice(arena):
    await arena("/rules set threshold:off\n/damage target:Owlbear amount:17")
    for _ in range(3):
        await arena("/rules set threshold:on")
        assert (arena["Owlbear"].hp, arena["Owlbear"].max_hp) == (12, 19)
        await arena("/rules set threshold:off")
        assert (numbers(arena["Owlbear"]), arena["Owlbear"].max_hp) == ((None, 30), 47)


async def test_switching_on_warns_of_missing_hit_dice(plain):
    await plain("/encounter add name:Rat ac:12 hp:4")
    assert "no Hit Dice for Rat" in (await plain("/rules set threshold:on")).private


async def test_recovery_does_not_drift_and_carries_into_the_next_fight(arena):
    await arena("/rules set recovery_damage:1\n/damage target:Hero amount:39")
    await arena("/heal target:Hero amount:3\n/rest minutes:3")
    assert numbers(arena["Hero"]) == (0, 30)
    for minutes in range(1, 6):
        await arena("/rest minutes:1")
        assert arena["Hero"].threshold == 36 * minutes // 10
    await arena("/encounter start\n/next\n/next")
    assert arena["Hero"].threshold == 18
    await arena("/encounter end\n/rest minutes:5")
    assert arena["Hero"].threshold == 36


async def test_help_gives_the_warnings(arena):
    said = await arena("/help topic:threshold")
    assert "flattens hit points" in said.private
    assert "Glancing blows are rare" in said.private


async def test_a_swarm_gets_past_the_guard_of_the_helpless(arena):
    await arena("/effect add target:Owlbear name:paralysed")
    assert await arena.damage("@ana /attack target:Owlbear weapon:swarm (1d6) dice:d6=6") == 6


async def test_rest_counts_while_the_threshold_is_off(arena):
    await arena("/damage target:Hero amount:36\n/rules set threshold:off\n/rest hours:8")
    await arena("/rules set threshold:on\n/encounter edit target:Hero field:touch value:auto")
    assert numbers(arena["Hero"]) == (36, 30)
