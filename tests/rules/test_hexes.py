"""The witch's hexes, and rolling twice."""

from itertools import product

import pytest

from fullround.presentation.controls import OpenPowers
from tests.rules.empowered import add, begin, club, measure, next_round, rounds, use
from tests.rules.printed import numbers

SWITCHES = ("single_roll", "threshold", "wounds", "a20")


@pytest.mark.parametrize(
    ("hex_", "level", "effect", "lasts"),
    [
        ("evil eye", 1, "evil eye", 6),
        ("evil eye [–4, 9 rounds]", 8, "evil eye", 9),
        ("misfortune", 7, "misfortune", 1),
        ("misfortune", 16, "misfortune", 3),
        ("agony", 10, "nauseated", 10),
        ("agony", 14, "nauseated", 14),
        ("retribution", 10, "retribution", 3),
        ("charm", 2, "charm hex", 3),
        ("dire prophecy", 18, "dire prophecy", None),
    ],
)
async def test_a_hex_takes_hold_just_below_its_dc(plain, hex_, level, effect, lasts):
    await add(plain, f"witch {level}", f"hexes ({hex_})")
    name, dc = hex_.partition(" [")[0], 13 + level // 2
    await use(plain, f"{name} target:Ogre dice:{min(19, dc - 1)}")
    await use(plain, f"{name} target:Orc dice:{min(20, dc)}")
    assert rounds(plain) == {effect: lasts}
    assert rounds(plain, "Orc") == ({effect: 1} if name == "evil eye" else {})


@pytest.mark.parametrize(
    "printed", ["DC 19; evil eye, slumber", "evil eye, slumberAPG [DC 19]", "slumber DC 19, cackle"]
)
async def test_a_printed_dc_wins(plain, printed):
    await add(plain, "witch 2", f"hexes ({printed})")
    await use(plain, "slumber target:Ogre dice:18")
    assert numbers(plain, "Ogre")["state"] == "unconscious"


@pytest.mark.parametrize(("level", "penalty"), [(7, 2), (8, 4)])
@pytest.mark.parametrize(
    ("choice", "what", "usual"),
    [("ac", "ac", 15), ("attack", "attack", 5), ("saves", "will", 0), ("skills", "climb", 0)],
)
async def test_evil_eye_lowers_what_is_chosen(plain, level, penalty, choice, what, usual):
    await add(plain, f"witch {level}", "hexes (evil eye)")
    await use(plain, f"evil eye choice:{choice} target:Ogre dice:2")
    assert await measure(plain, what, "Ogre") == usual - penalty


async def test_misfortune_takes_the_worse_of_every_roll(plain):
    await add(plain, "witch 5", "hexes (misfortune)")
    await use(plain, "misfortune target:Ogre dice:2")
    for kind in ("will", "climb", "trip"):
        said = await plain(f"/check by:Ogre kind:{kind} dice:18 3")
        assert "🎲 3 " in said.public
        assert "setting aside 18" in said.public
    attack = "/attack by:Ogre target:Subject dice:"
    assert await plain.damage(f"{attack}18 2") == 0
    assert await plain.damage(f"{attack}20 20 19 2") == 10
    assert await plain.damage(f"{attack}20 20 19 18") == 20


async def test_fortune_serves_one_roll_a_round_and_a_creature_once_a_day(plain):
    await add(plain, "witch 8", "hexes (fortune)")
    await begin(plain)
    await use(plain, "fortune")
    assert "🎲 18 " in (await plain("/check by:Subject kind:will dice:3 18")).public
    assert await club(plain, options="dice:3 18") == 0
    await next_round(plain)
    assert await club(plain, options="dice:3 18") == 4
    await next_round(plain)
    await use(plain, "fortune")
    assert rounds(plain, "Subject") == {}


async def test_cackling_prolongs_misfortune_and_not_slumber(plain):
    await add(plain, "witch 5", "hexes (cackle, evil eye, misfortune, slumber [1 round])")
    await begin(plain)
    await use(plain, "misfortune target:Ogre dice:2")
    await use(plain, "slumber target:Orc dice:2")
    await use(plain, "cackle")
    await next_round(plain)
    assert (list(rounds(plain)), list(rounds(plain, "Orc"))) == (["misfortune"], [])
    await next_round(plain)
    assert rounds(plain) == {}


@pytest.mark.parametrize(
    ("hex_", "level", "healed"),
    [("healing", 4, 6), ("healing", 12, 14), ("major healing", 10, 16), ("major healing", 15, 23)],
)
async def test_healing_works_once_a_day(plain, hex_, level, healed):
    await add(plain, f"witch {level}", f"hexes ({hex_})")
    await plain("/damage target:Subject amount:50")
    for _ in range(2):
        await use(plain, f"{hex_} dice:d8=2,2,2,2")
        assert plain["Subject"].hp == 10 + healed


@pytest.mark.parametrize(("level", "ac"), [(7, 17), (16, 19)])
@pytest.mark.parametrize(
    "ending",
    [
        "/attack by:Orc target:Ogre dice:19",
        "/check by:Ogre kind:will dc:20 dice:2",
        "/use by:Subject ability:ward target:Orc",
    ],
)
async def test_a_ward_lasts_until_a_hit_a_failed_save_or_another(plain, level, ac, ending):
    await add(plain, f"witch {level}", "hexes (ward)")
    await use(plain, "ward target:Ogre")
    await plain("/attack by:Orc target:Ogre dice:2")
    assert await measure(plain, "ac", "Ogre") == ac
    await plain(ending)
    assert await measure(plain, "ac", "Ogre") == 15


async def test_agony_allows_a_save_each_round(plain):
    await add(plain, "witch 10", "hexes (agony)")
    await begin(plain)
    await use(plain, "agony target:Ogre dice:2")
    await plain("/next")
    await plain("/next dice:18")
    assert rounds(plain) == {}


async def test_retribution_returns_half_of_melee_damage(plain):
    await add(plain, "witch 10", "hexes (retribution)")
    await use(plain, "retribution target:Ogre dice:2")
    await plain("/attack by:Ogre target:Subject dice:15")
    assert plain["Ogre"].hp == 195


async def test_a_hex_with_no_rules_keeps_its_printed_uses(plain):
    await add(plain, "witch 12", "hexes (hag's eye [12 minutes/day], slumber)")
    assert numbers(plain)["uses"] == {"hag's eye": 12}


async def test_hexing_by_taps(plain):
    await add(plain, "witch 8", "hexes (cackle, evil eye)")
    await begin(plain)
    panel = await plain.press(OpenPowers())
    panel = await plain.choose(panel, "Spell or ability", "evil eye")
    await plain.tap(await plain.choose(panel, "Which?", "ac"), "⚡ Ogre")
    assert await measure(plain, "ac", "Ogre") == 11
    await plain("/undo")
    assert await measure(plain, "ac", "Ogre") == 15


async def test_a_ward_is_for_others(plain):
    await add(plain, "witch 8", "hexes (ward)")
    assert "needs a target" in await plain.refused("/use by:Subject ability:ward")
    await begin(plain)
    assert "⚡ Subject" not in (await plain.press(OpenPowers())).buttons


@pytest.mark.parametrize("switches", list(product(("true", "false"), repeat=4)))
async def test_luck_holds_under_every_house_rule(plain, switches):
    await plain(f"/rules set {' '.join(map(':'.join, zip(SWITCHES, switches, strict=True)))}")
    await add(plain, "witch 8", "hexes (fortune, misfortune, ward)", melee="club +5/+0 (1d1+3)")
    await begin(plain)
    await use(plain, "ward target:Ogre")
    await use(plain, "fortune")
    await plain("/fullattack by:Subject target:Ogre")
    assert [effect.id for effect in plain["Subject"].effects if "fortune" in effect.id] == [
        "fortune hex"
    ]
    await plain("/effect add target:Subject name:misfortune")
    said = await plain("/attack by:Subject target:Orc dice:19 2")
    assert "🎲 2 " in said.public


async def test_a_hags_evil_eye_is_no_hex(plain):
    await add(plain, "warrior 3", offence="Special Attacks evil eye")
    await use(plain, "evil eye target:Ogre")
    assert rounds(plain) == {}


async def test_each_class_on_its_own_line_counts(plain):
    await add(plain, "witch 5\nSorcerer 2\nArcane archer 4", "hexes (slumber)")
    await use(plain, "slumber target:Ogre dice:2")
    assert rounds(plain) == {"unconscious": 5}
