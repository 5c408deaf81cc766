"""What a creature's type and subtypes change."""

import pytest

from tests.rules.arena import (
    CRITICAL,
    EDITIONS,
    arena,
    attack_bonus,
    effects,
    hit,
    odds,
    set_fields,
)

GHOST = "type=undead; subtypes=incorporeal"
SNEAK = "extra:5d1 sneak"
TROLL = "regeneration=5; regeneration_stopped_by=fire, acid"
CONDITIONS = ("shaken", "stunned", "paralysed", "asleep", "fatigued", "bleed", "blinded", "prone")


@pytest.mark.parametrize(
    ("foe", "immune"),
    [
        ("type=undead", "shaken stunned paralysed asleep fatigued bleed"),
        ("type=construct", "shaken stunned paralysed asleep fatigued bleed"),
        ("type=plant", "shaken stunned paralysed asleep"),
        ("type=ooze", "shaken stunned paralysed asleep blinded"),
        ("type=ooze; int=6", "stunned paralysed asleep blinded"),
        ("type=vermin", "shaken"),
        ("type=vermin; int=6", ""),
        ("type=dragon", "paralysed asleep"),
        ("type=elemental", "stunned paralysed asleep bleed"),
        ("type=outsider; subtypes=elemental", "stunned paralysed asleep bleed"),
        ("subtypes=inevitable", "shaken stunned paralysed asleep fatigued"),
        ("subtypes=behemoth", "shaken paralysed bleed"),
        ("subtypes=swarm", "prone"),
        ("subtypes=elf", "asleep"),
        ("immunities=fear, stun", "shaken stunned"),
        ("immunities=mind-affecting effects", "shaken"),
        ("immunities=undead traits", "shaken stunned paralysed asleep fatigued bleed"),
        ("type=humanoid", ""),
    ],
)
async def test_immunity_to_conditions(plain, foe, immune):
    await arena(plain, foe=foe)
    cards = {name: await plain(f"/effect add target:Foe name:{name}") for name in CONDITIONS}
    assert [name for name, said in cards.items() if "is immune" in said.public] == immune.split()
    assert len(set(effects(plain)) - {"dropped club"}) == len(CONDITIONS) - len(immune.split())


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("foe", "immune_in"),
    [
        *((f"type={kind}", ["3.5"]) for kind in ("undead", "construct", "plant")),
        *((foe, EDITIONS) for foe in ("type=ooze", "type=elemental", "subtypes=swarm")),
        ("feats=amorphous", EDITIONS),
        ("type=dragon", []),
    ],
)
async def test_criticals_and_sneak_attack(plain, edition, foe, immune_in):
    await arena(plain, edition, foe=foe)
    assert await hit(plain, SNEAK, CRITICAL) == (10 if edition in immune_in else 25)


@pytest.mark.parametrize("foe", ["type=ooze", "subtypes=swarm", "feats=all-around vision"])
async def test_some_cannot_be_flanked(plain, foe):
    assert await attack_bonus(await arena(plain, foe=foe), "using:flank") == 10


@pytest.mark.parametrize(
    ("weapon", "pathfinder", "three_five_low", "three_five_high"),
    [
        ("club +10 (1d1+9)", 0, 0, 0),
        ("club +10 (1d1+9 plus 4d1 fire)", 0, 0, 0),
        ("+1 club +10 (1d1+9)", 5, 0, 10),
        ("+1 club +10 (1d1+9 plus 4d1 fire)", 7, 0, 14),
        ("+1 club +10 (1d1+9 plus 4d1 force)", 9, 4, 14),
        ("+1 ghost touch club +10 (1d1+9)", 10, 10, 10),
        ("ray +10 ranged touch (10d1 fire)", 5, 0, 10),
        ("alchemist's fire +10 ranged touch (10d1 fire)", 0, 0, 0),
        ("holy water +10 ranged touch (10d1)", 5, 0, 10),
    ],
)
async def test_weapons_on_the_incorporeal(
    plain, weapon, pathfinder, three_five_low, three_five_high
):
    await arena(plain, foe=GHOST)
    assert await hit(plain, f"weapon:{weapon}") == pathfinder
    await plain("/rules set edition:3.5")
    assert await hit(plain, f"weapon:{weapon}", "dice:10 d100=50") == three_five_low
    assert await hit(plain, f"weapon:{weapon}", "dice:10 d100=51") == three_five_high


async def test_only_ghost_touch_scores_a_critical_on_the_incorporeal(plain):
    await arena(plain, foe=GHOST)
    assert await hit(plain, f"weapon:+1 club +10 (1d1+9) {SNEAK}", CRITICAL) == 5
    assert await hit(plain, f"weapon:+1 ghost touch club +10 (1d1+9) {SNEAK}", CRITICAL) == 25
    await set_fields(plain, "Hero", GHOST)
    assert await hit(plain, SNEAK, CRITICAL) == 10


@pytest.mark.parametrize("ward", ["mage armour", "shield"])
async def test_force_stops_an_incorporeal_touch_and_no_other(plain, ward):
    await arena(plain)
    await plain(f"/effect add target:Foe name:{ward}")
    touch = "weapon:touch +8 touch (4d1 negative)"
    assert await hit(plain, touch) == 4
    await set_fields(plain, "Hero", GHOST)
    assert await hit(plain, touch) == 0
    assert await hit(plain, touch, "dice:11") == 4


@pytest.mark.parametrize(
    ("foe", "amount", "damage"),
    [
        (GHOST, "10 fire", 5),
        (GHOST, "10 force", 10),
        (GHOST, "10 slashing", 0),
        (GHOST, "10 magic slashing", 5),
        (GHOST, "10", 10),
        (GHOST, "10 fire direct:true", 10),
        ("subtypes=swarm; size=tiny", "10 slashing", 5),
        ("subtypes=swarm; size=tiny", "10 bludgeoning", 10),
        ("subtypes=swarm; size=fine", "10 bludgeoning", 0),
        ("subtypes=swarm; size=fine", "10 fire", 10),
        ("subtypes=swarm; size=fine", "10 fire area:true", 15),
        ("subtypes=swarm; size=fine", "10 fire save:reflex 30 dice:2", 15),
        ("subtypes=swarm; size=fine", "10 area:true", 10),
        ("subtypes=fire", "10 fire", 0),
        ("subtypes=fire; vulnerabilities=cold", "10 cold", 15),
        ("subtypes=cold", "10 fire", 15),
        ("subtypes=demon", "15 fire, 15 electricity", 5),
        ("subtypes=devil", "15 fire, 15 cold", 5),
        ("subtypes=kyton", "10 cold", 0),
        ("subtypes=leshy", "10 sonic", 0),
        ("type=construct; subtypes=robot", "10 electricity", 15),
        ("type=undead", "10 cold save:fortitude 30 dice:2", 10),
    ],
)
async def test_damage_with_no_attack_roll(plain, foe, amount, damage):
    await arena(plain, foe=foe)
    assert await plain.damage(f"/damage target:Foe amount:{amount}") == damage


@pytest.mark.parametrize(
    ("size", "weapon", "damage"),
    [
        ("tiny", "longsword +10 (1d1+9)", 5),
        ("tiny", "morningstar +10 (1d1+9)", 10),
        ("diminutive", "club +10 (1d1+9 plus 3d1 fire)", 3),
        ("diminutive", "alchemist's fire +10 ranged touch (10d1 fire)", 15),
    ],
)
async def test_weapons_on_a_swarm(plain, size, weapon, damage):
    await arena(plain, foe=f"subtypes=swarm; size={size}")
    assert await hit(plain, f"weapon:{weapon}") == damage


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("foe", ["subtypes=swarm", GHOST])
async def test_some_cannot_be_tripped_or_grappled(plain, edition, foe):
    await arena(plain, edition, foe=foe)
    for kind in ("trip", "grapple", "grab", "bull rush"):
        assert "immune" in (await plain(f"/check by:Hero kind:{kind} target:Foe dice:20")).public
    assert effects(plain) == effects(plain, "Hero") == []


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("foe", "positive", "negative"),
    [
        ("type=humanoid", 10, -10),
        ("type=undead", -10, 10),
        ("feats=negative energy affinity", -10, 10),
        ("type=construct", 0, 0),
    ],
)
async def test_positive_and_negative_energy(plain, edition, foe, positive, negative):
    await arena(plain, edition, foe=foe)
    await plain("/damage target:Foe amount:50 direct:true\n/damage target:Foe amount:10 positive")
    assert plain["Foe"].hp == 150 + positive
    await plain("/undo\n/damage target:Foe amount:10 negative energy")
    assert plain["Foe"].hp == 150 + negative


@pytest.mark.parametrize("foe", ["type=undead", "type=construct", "subtypes=swarm"])
async def test_destroyed_at_0(plain, foe):
    await arena(plain, foe=foe, hp=10)
    await plain("/damage target:Foe amount:10")
    assert plain["Foe"].state == "dead"


@pytest.mark.parametrize("foe", ["type=undead", "type=construct"])
async def test_the_unliving_take_no_nonlethal_damage(plain, foe):
    await hit(await arena(plain, foe=foe), "using:nonlethal")
    assert (plain["Foe"].hp, plain["Foe"].nonlethal) == (200, 0)


@pytest.mark.parametrize(
    ("foe", "hp"), [("type=construct", 150), ("type=undead", 150), ("type=undead; int=9", 158)]
)
async def test_who_heals_by_rest(plain, foe, hp):
    await arena(plain, foe=foe)
    await plain("/damage target:Foe amount:50\n/rest hours:8")
    assert plain["Foe"].hp == hp


@pytest.mark.parametrize(
    ("feat", "after_a_round", "after_attacking"), [("ferocity", -4, -4), ("diehard", -3, -4)]
)
async def test_fighting_on_below_0(plain, feat, after_a_round, after_attacking):
    await arena(plain, foe=f"feats={feat}; con=14", hp=10)
    await plain("/encounter start\n/damage target:Foe amount:13\n/next\n/next")
    assert (plain["Foe"].state, plain["Foe"].hp) == ("disabled", after_a_round)
    assert "can't make a full attack" in (await plain("/fullattack by:Foe target:Hero")).private
    assert plain["Foe"].hp == after_attacking
    await plain("/damage target:Foe amount:9")
    assert plain["Foe"].state == "disabled"
    await plain("/damage target:Foe amount:1")
    assert plain["Foe"].state == "dead"


@pytest.mark.parametrize(("edition", "hp", "nonlethal"), [("pf1", 15, 20), ("3.5", 20, 25)])
async def test_nonlethal_overflow(plain, edition, hp, nonlethal):
    await arena(plain, edition, hp=20)
    await plain("/damage target:Foe amount:25 nonlethal")
    assert (plain["Foe"].hp, plain["Foe"].nonlethal) == (hp, nonlethal)
    assert plain["Foe"].state == "unconscious"


async def test_pathfinder_regeneration_keeps_it_alive_until_stopped(plain):
    await arena(plain, foe=TROLL, hp=20)
    await plain("/damage target:Foe amount:60")
    assert plain["Foe"].state != "dead"
    await plain("/damage target:Foe amount:1 fire")
    assert plain["Foe"].state == "dead"


async def test_regeneration_in_35_heals_only_what_was_nonlethal(plain):
    await arena(plain, "3.5", foe=TROLL)
    await plain("/encounter start")
    await hit(plain, "extra:3d1 fire")
    assert (plain["Foe"].hp, plain["Foe"].nonlethal) == (197, 10)
    await plain("/next\n/next")
    assert (plain["Foe"].hp, plain["Foe"].nonlethal) == (197, 5)


@pytest.mark.parametrize(
    ("hero", "dr", "damage"),
    [
        ("subtypes=evil", "5/evil", 10),
        ("alignment=CE", "5/evil", 5),
        ("dr=5/magic", "5/magic", 10),
        ("subtypes=kaiju", "5/epic", 10),
    ],
)
async def test_what_a_creature_s_claws_count_as(plain, hero, dr, damage):
    await arena(plain, hero=hero, foe=f"dr={dr}")
    assert await hit(plain, "weapon:claw +10 (1d1+9)") == damage


async def test_a_guard_loses_only_what_gets_past_traits(game):
    await arena(game, foe=GHOST)
    full = game["Foe"].threshold
    await game("/damage target:Foe amount:10 fire")
    assert game["Foe"].threshold == full - 5


@pytest.mark.parametrize(("edition", "exact"), [("pf1", True), ("3.5", False)])
async def test_odds_on_the_incorporeal(plain, edition, exact):
    await arena(plain, edition, foe=GHOST)
    found = await odds(plain, "weapon:+1 club +4 (1d1+9)")
    assert found["exact"] == exact
    assert found["mean"] == pytest.approx(0.5 * 5, abs=0.2)
