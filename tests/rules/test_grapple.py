"""Taking hold, keeping it, pinning, escaping, and casting while held."""

import pytest

from fullround_rules.analysis.sampling import CountedDice
from fullround_rules.engine.encounter.roster import leave
from fullround_rules.engine.maneuvers.grapple import grapple
from fullround_rules.records import changed
from fullround_rules.systems import open_scene
from tests.rules.printed import add, numbers
from tests.support.combatants import effects

ANSA = (
    "@ana /encounter join name:Ansa ac:15 hp:50 hd:6 bab:6 at:5 "
    "attacks:greatsword +9 (1d1+6) or longsword +9 (1d1+4) or dagger +9 (1d1)"
)
HOLD = "/check kind:grapple by:Subject target:Ansa dice:20 1 d3=1"


@pytest.fixture
async def held(plain):
    await add(plain, ally=False)
    await plain(f"{ANSA}\n{HOLD}")
    return plain


@pytest.fixture
async def held_35(plain):
    await plain("/rules set edition:3.5")
    await add(plain, ally=False, ac="14, touch 14, flat-footed 10")
    await plain(f"{ANSA}\n{HOLD.replace('dice:', 'dice:20 ')}")
    return plain


def are_free(game):
    return not any(c.effects or c.held_by for c in game.encounter.combatants)


@pytest.mark.parametrize(
    "ending",
    [
        "/encounter remove name:Subject",
        "/encounter remove name:Ansa",
        "/damage target:Ansa amount:51",
        "/effect remove target:Ansa name:grappled",
        "/effect remove target:Subject name:grappled",
        "/effect add target:Subject name:paralysed\n/effect remove target:Subject name:paralysed",
        "/encounter start\n/encounter end",
        "/check kind:pin by:Subject dice:20\n/encounter start\n/encounter end",
        "/check kind:pin by:Subject dice:20\n@ana /check kind:escape grapple dice:20",
        "/check kind:pin by:Subject dice:1",
        "/check kind:escape grapple by:Subject",
    ],
)
async def test_a_grapple_ends_for_both(held, ending):
    await held(ending)
    assert are_free(held)


async def test_a_grapple_stored_with_no_record_plays_on(held):
    unrecorded = tuple(changed(c, held_by=()) for c in held.encounter.combatants)
    scene = open_scene(changed(held.encounter, combatants=unrecorded), CountedDice(lambda _: 15))
    holder, ansa = held["Subject"].id, held["Ansa"].id
    grapple(scene, scene[holder], "pin", None, None, 0)
    assert effects(scene[ansa]) == ["pinned"]
    leave(scene, [holder])
    assert not scene.finish()[0].find(ansa).effects


async def test_a_pin_costs_the_holder_its_dex_and_the_held_its_attacks(plain):
    await add(plain, ally=False, ac="14, touch 14, flat-footed 10", scores="Str 16, Dex 18, Con 14")
    await plain(f"{ANSA}\n{HOLD}\n/check kind:pin by:Subject dice:20")
    assert (effects(plain["Ansa"]), effects(plain["Subject"])) == (["pinned"], ["grappled"])
    assert numbers(plain, "Ansa")["ac"] == 11
    assert numbers(plain)["ac"] <= 10
    assert "pinned" in await plain.refused("@ana /attack target:Subject weapon:dagger")
    assert "pinned" in await plain.refused("@ana /cast spell:magic missile target:Subject")
    assert "Concentration" in (await plain("@ana /cast spell:blur")).public


async def test_only_the_holder_can_pin_until_the_hold_is_reversed(held):
    assert "hold Subject first" in await held.refused("@ana /check kind:pin")
    await held("@ana /check kind:grapple dice:20")
    assert (held["Subject"].holders, held["Ansa"].holders) == ((held["Ansa"].id,), ())
    await held("@ana /check kind:grapple damage dice:20")
    assert held["Subject"].hp == 55


async def test_one_of_two_holds_can_end(held):
    await held("/check kind:grapple by:Hero target:Ansa dice:20\n/damage target:Subject amount:99")
    assert [effects(held[name]) for name in ("Ansa", "Hero", "Subject")] == [
        ["grappled"],
        ["grappled"],
        [],
    ]


async def test_grab_deals_its_attack_and_constricts_each_round(plain):
    await add(
        plain, False, melee="bite +5 (1d1+3 plus grab)", offence="Special Attacks constrict (1d1+1)"
    )
    await plain(f"{ANSA}\n/check by:Subject kind:grab target:Ansa dice:20")
    assert plain["Ansa"].hp == 48
    said = await plain("/check kind:grapple by:Subject dice:10")
    assert (said.data["totals"], plain["Ansa"].hp) == ([10 + 6 + 4 + 5], 42)


@pytest.mark.parametrize(("label", "left"), [("Keep hold", "grappled"), ("Pin", "pinned")])
async def test_the_panel_keeps_and_pins(held, label, left):
    held.die = lambda sides: sides
    await held.tap(await held.choose(await held.press("attack"), "Act as", "Subject"), label)
    assert effects(held["Ansa"]) == [left]


async def test_the_panel_reverses_a_hold(held):
    held.die = lambda sides: sides
    await held.tap(await held.press("attack", user="ana"), "Reverse", "ana")
    assert held["Subject"].holders == (held["Ansa"].id,)


@pytest.mark.parametrize(("die", "hp"), [(10, 60), (11, 54)])
async def test_concentration_is_against_the_holders_cmb(held, die, hp):
    """10 + CMB 6 + level 1, against a caster level of 6."""
    await held(f"@ana /cast spell:magic missile target:Subject dice:{die} d4=1,1,1")
    assert held["Subject"].hp == hp


@pytest.mark.parametrize(
    ("edition", "setup", "using", "dc"),
    [
        ("pf1", "", "using:defensively", 21),
        ("3.5", "", "using:defensively", 18),
        ("pf1", "/effect add target:Ansa name:entangled", "", 18),
    ],
)
async def test_concentration_dcs(plain, edition, setup, using, dc):
    await plain(f"/rules set edition:{edition}\n{ANSA}\n{setup}")
    said = await plain(f"@ana /cast spell:haste {using} dice:1")
    assert f"vs {dc} " in said.public
    assert "haste" not in effects(plain["Ansa"])


async def test_35_limits_a_grapplers_weapons_and_spells(held_35):
    assert held_35["Ansa"].nonlethal == 4
    await held_35.refused("@ana /attack target:Subject weapon:longsword")
    await held_35.refused("@ana /attack target:Hero weapon:dagger")
    await held_35.refused("@ana /cast spell:magic missile target:Subject")
    # At -4, against a foe who keeps its Dex.
    assert await held_35.damage("@ana /attack target:Subject weapon:dagger dice:8") == 0
    assert await held_35.damage("@ana /attack target:Subject weapon:dagger dice:9") == 1


async def test_35_keeps_a_grapple_through_a_lost_check_and_an_escaped_pin(held_35):
    await held_35("/check kind:pin by:Subject dice:1 20\n/check kind:pin by:Subject dice:20 1")
    assert effects(held_35["Ansa"]) == ["grappled", "pinned"]
    await held_35("@ana /check kind:escape grapple dice:20 1")
    assert effects(held_35["Ansa"]) == ["grappled"]
    await held_35("@ana /check kind:escape grapple dice:20 1")
    assert are_free(held_35)


async def test_freedom_of_movement_slips_any_hold(held):
    await held("/cast by:Hero spell:freedom of movement target:Ansa")
    await held(f"@ana /check kind:escape grapple dice:1\n{HOLD}")
    await held("/cast by:Subject spell:web target:Ansa dc:30")
    assert effects(held["Ansa"]) == ["freedom of movement"]


@pytest.mark.parametrize(("spell", "needed"), [("web", 12), ("entangle", 18)])
async def test_a_spells_bonds_are_escaped_at_its_dc(plain, spell, needed):
    await add(plain, ally=False)
    await plain(f"{ANSA}\n/cast by:Subject spell:{spell} target:Ansa dc:18 dice:2")
    await plain(f"@ana /check kind:escape grapple dice:{needed - 1}")
    assert effects(plain["Ansa"])
    await plain(f"@ana /check kind:escape grapple dice:{needed}")
    assert not effects(plain["Ansa"])


async def test_a_35_grapple_begins_with_a_touch_attack(plain):
    await plain("/rules set edition:3.5")
    await add(plain, ally=False)
    said = await plain(f"{ANSA}\n/check kind:grapple by:Subject target:Ansa dice:8")
    assert (said.data["totals"], are_free(plain)) == ([8 + 3 + 3], True)
    await plain("/check kind:grapple by:Subject target:Ansa dice:9 20 1")
    assert plain["Ansa"].holders == (plain["Subject"].id,)


@pytest.mark.parametrize("turns", ["blocks", "single"])
@pytest.mark.parametrize("keeps", [True, False])
async def test_a_hold_lapses_unless_a_check_keeps_it(held, keeps, turns):
    await held(f"/rules set turns:{turns}\n/encounter add name:Rat ac:10 hp:5 at:30")
    await held("/encounter edit target:Subject field:at value:20")
    await held("/encounter edit target:Hero field:at value:1\n/encounter start")
    while held["Subject"] not in held.encounter.acting:
        await held("/next")
    assert held["Ansa"].holders
    if keeps:
        await held("/check kind:grapple by:Subject dice:20")
    await held("/next")
    assert are_free(held) != keeps


async def test_the_pinned_can_be_tied_up(held):
    assert "pinned or helpless" in await held.refused("@ana /check kind:tie up target:Subject")
    said = await held("/check kind:pin by:Subject dice:20\n/check kind:tie up by:Subject dice:20")
    assert said.data["totals"] == [20 + 6 + 5 - 10]
    assert (effects(held["Ansa"]), effects(held["Subject"])) == (["tied up"], [])
    await held.refused("@ana /attack target:Subject weapon:dagger")
    # The DC is 20 + CMB 6, and Ansa's CMB is 6.
    await held("@ana /check kind:escape grapple dice:20 mod:-1")
    assert effects(held["Ansa"]) == ["tied up"]
    await held("@ana /check kind:escape grapple dice:20")
    assert are_free(held)


async def test_a_swallow_needs_a_hold_and_bites(plain):
    await add(plain, False, melee="bite +5 (1d1+3)", offence="Special Attacks swallow whole (1d1)")
    await plain(f"{ANSA}\n/encounter edit target:Subject field:size value:Large")
    swallow = "/use by:Subject ability:swallow whole target:Ansa"
    assert "has to hold Ansa first" in (await plain(f"{swallow} dice:1")).text
    await plain(f"{HOLD}\n{swallow} dice:1")
    assert are_free(plain)
    said = await plain(f"{HOLD}\n{swallow} dice:20")
    assert "has to hold" not in said.text
    assert (plain["Ansa"].hp, effects(plain["Ansa"])) == (46, ["swallowed"])
    assert not effects(plain["Subject"])


@pytest.mark.parametrize(
    "ending",
    [
        "@ana /check kind:escape grapple dice:20",
        "/damage target:Subject amount:61",
        "/effect remove target:Subject name:attached",
        "/encounter remove name:Subject",
        "/encounter remove name:Ansa",
    ],
)
async def test_attach_needs_no_check_and_grapples_only_the_attacker(plain, ending):
    await add(plain, False, melee="bite +5 (1d1 plus attach)", offence="Special Attacks attach")
    await plain(f"{ANSA}\n/attack by:Subject target:Ansa dice:15")
    assert (effects(plain["Ansa"]), effects(plain["Subject"])) == (["latched onto"], ["attached"])
    assert (numbers(plain, "Ansa")["ac"], numbers(plain)["ac"]) == (15, 8)
    await plain("@ana /attack target:Subject weapon:greatsword dice:2")
    await plain(ending)
    assert are_free(plain)


@pytest.mark.parametrize(("kind", "size"), [("trip", "Huge"), ("grab", "Large")])
async def test_a_target_can_be_too_large(plain, kind, size):
    await add(plain, ally=False)
    await plain(f"{ANSA}\n/encounter edit target:Subject field:size value:{size}")
    assert "too large" in await plain.refused(f"@ana /check kind:{kind} target:Subject")
