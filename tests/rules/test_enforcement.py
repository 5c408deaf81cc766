"""Rulings that refuse a player and warn the GM."""

import pytest

from tests.support.combatants import effects

HERO = "sword +10/+5 (1d1+4) and dagger +10 (1d1) or greatsword +10 (1d1+9) or longbow +10 (1d1)"
SEVER = "/attack by:Bear target:Hero aim:arm weapon:claw +40 (1d1) dice:10 10"


@pytest.fixture
async def arena(plain):
    await plain(
        f"""
        /encounter add name:Bear ac:10 hp:900 hd:5 at:5 attacks:2 claws +9 (1d1), bite +9 (1d1+9)
        @ana /encounter join name:Hero ac:10 hp:90 hd:6 at:20 attacks:{HERO}
        """
    )
    return plain


async def test_a_called_shot_opens_the_turn_and_leaves_attacks_of_opportunity(arena):
    shot = "@ana /calledshot target:Bear part:leg dice:2"
    await arena("/rules set wounds:on\n/encounter start\n@ana /attack target:Bear dice:5")
    assert "already attacked" in await arena.refused(shot)
    await arena("/next")
    assert "own turn" in await arena.refused(shot)
    await arena(f"@ana /attack target:Bear dice:5\n/next\n{shot}")
    assert "only attack" in await arena.refused("@ana /attack target:Bear")
    assert "since you are the GM" in (await arena("/attack target:Bear dice:5")).private
    await arena("/next")
    assert await arena.damage("@ana /attack target:Bear dice:5") == 5


async def test_a_disarm_drops_the_weapon_in_use_until_it_is_picked_up(arena):
    await arena("/encounter start\n@ana /attack target:Bear weapon:longbow dice:5\n/next")
    await arena("/check kind:disarm target:Hero mod:50 dice:10\n/next\n/next\n/next")
    assert "dropped longbow" in (await arena("@ana /encounter show")).private
    assert "dropped the longbow" in await arena.refused(
        "@ana /fullattack target:Bear weapon:longbow"
    )
    await arena("@ana /fullattack target:Bear weapon:greatsword dice:5")
    said = await arena("@ana /attack target:Bear weapon:longbow dice:5")
    assert "Hero picks up the longbow" in said.public
    assert effects(arena["Hero"]) == []


async def test_a_dropped_weapon_does_not_outlast_the_fight(arena):
    await arena("/encounter start\n/check kind:disarm by:Bear target:Hero mod:50 dice:10")
    assert effects(arena["Hero"]) == ["dropped sword", "dropped dagger"]
    await arena("/encounter end")
    assert effects(arena["Hero"]) == []


async def test_a_creature_with_no_weapon_drops_nothing(arena):
    await arena("/rules set wounds:on\n@ana /calledshot target:Bear part:arm dice:15 15")
    assert effects(arena["Bear"]) == ["moderate arm"]


async def test_one_arm_holds_one_one_handed_weapon(arena):
    await arena(f"/rules set a20:on\n{SEVER}\n/rules set a20:off")
    assert "weapon:sword" in await arena.refused("@ana /fullattack target:Bear")
    for weapon in ("greatsword", "longbow"):
        assert "too few hands" in await arena.refused(f"@ana /attack target:Bear weapon:{weapon}")
    assert await arena.damage("@ana /fullattack target:Bear weapon:sword dice:15 15 15") == 10


async def test_a_useless_arm_holds_nothing_until_it_is_mended(arena):
    await arena("/rules set wounds:on")
    await arena("/attack by:Bear target:Hero weapon:claw +30 (1d1) dice:20 5 15")
    assert "useless arm" in effects(arena["Hero"])
    await arena.refused("@ana /attack target:Bear weapon:greatsword")
    await arena("/heal target:Hero amount:9 wound:arm regenerate:true")
    assert await arena.damage("@ana /attack target:Bear weapon:greatsword dice:10") == 10


async def test_each_lost_arm_takes_a_claw(arena):
    for damage in (11, 10):
        await arena("/rules set a20:on\n@ana /attack target:Bear aim:arm mod:20 dice:10 10")
        await arena("/rules set a20:off")
        assert await arena.damage("/fullattack by:Bear target:Hero dice:15 15 15") == damage
    said = await arena("/attack by:Bear target:Hero weapon:claw dice:15")
    assert "too badly wounded" in said.private


@pytest.mark.parametrize(("die", "wounds"), [(20, 1), (19, 0)])
async def test_only_a_natural_20_severs_below_the_full_defence(arena, die, wounds):
    await arena(
        "/rules set a20:on threshold:on\n/encounter edit target:Bear field:threshold value:0"
    )
    await arena("/encounter edit target:Bear field:ac value:20")
    assert await arena.damage(
        f"@ana /attack target:Bear aim:leg weapon:axe +5 (1d1) dice:{die} 19 2"
    )
    assert len(arena["Bear"].wounds) == wounds


@pytest.mark.parametrize(
    ("using", "bonus"),
    [("reroll, reroll", 14), ("enemy reroll, enemy reroll", 6), ("reroll, enemy reroll", 10)],
)
async def test_each_reroll_counts_in_a_single_roll(arena, using, bonus):
    await arena("/rules set single_roll:on")
    said = await arena(f"@ana /fullattack target:Bear using:{using} dice:5")
    assert f"5 + {bonus} =" in said.public
