"""The general rules, as they meet a printed block: maneuvers, gear, grips and quiet cards."""

import pytest

from fullround.presentation.panels import hindrance
from tests.rules.printed import add, block, numbers

ITS_HIT = "/attack by:Subject target:Hero dice:15"
BY_HERO = "/check by:Hero target:Subject kind:"


async def add_kind(game, kind, name="Subject", **lines):
    await game("/encounter add name:Hero ac:10 hp:200 hd:8 bab:8 attacks:sword +10 (1d1+11)")
    text = block(**lines).replace("Medium humanoid (human)", kind).replace("\n", "\\n")
    return await game(f'/encounter add ally:true name:{name} statblock:"{text}"')


def effects(game, name="Subject"):
    return numbers(game, name)["effects"]


@pytest.mark.parametrize("kind", ["trip", "disarm", "bull rush"])
async def test_the_incorporeal_are_warned_off_maneuvers(plain, kind):
    await add_kind(plain, "Medium undead (incorporeal)")
    said = await plain(f"/check by:Subject target:Hero kind:{kind} dice:19")
    assert f"no body to {kind}" in said.text


@pytest.mark.parametrize("kind", ["Medium undead (incorporeal)", "Tiny vermin (swarm)"])
async def test_the_bodiless_never_take_hold(plain, kind):
    await add_kind(plain, kind)
    assert "no body" in await plain.refused("/check by:Subject target:Hero kind:grapple dice:19")


@pytest.mark.parametrize(
    ("check", "own", "theirs"),
    [
        ("trip dice:2 mod:-4", ["prone"], []),
        ("trip dice:2 mod:-3", [], []),
        ("disarm dice:2 mod:-4", ["dropped longsword"], []),
        ("overrun dice:13", [], ["prone"]),
        ("overrun dice:12", [], []),
    ],
)
async def test_a_maneuvers_margin_counts(plain, check, own, theirs):
    await add(plain)
    await plain(BY_HERO + check)
    assert (effects(plain, "Hero"), effects(plain)) == (own, theirs)


async def test_a_wolf_is_not_tripped_in_return(plain):
    await add(plain, melee="bite +5 (1d1 plus trip)")
    await plain("/check by:Subject target:Hero kind:trip dice:2 mod:-20")
    assert not effects(plain)


@pytest.mark.parametrize(("die", "falls"), [(20, False), (21, True)])
async def test_concealment_spoils_a_maneuver(plain, die, falls):
    await add(plain)
    await plain("/effect add target:Subject name:blur")
    await plain(f"{BY_HERO}trip dice:19 d100={die}")
    assert ("prone" in effects(plain)) == falls


@pytest.mark.parametrize(
    ("kind", "falls", "guess"),
    [
        ("Medium animal", False, True),
        ("Medium humanoid (dwarf)", False, False),
        ("Medium humanoid (human)", True, False),
    ],
)
async def test_stability_in_35(plain, kind, falls, guess):
    await plain("/rules set edition:3.5")
    await add_kind(plain, kind)
    said = await plain(f"{BY_HERO}trip dice:15 15 10 1 20")
    assert ("prone" in effects(plain), "two legs" in said.text) == (falls, guess)


async def test_a_35_trip_needs_a_touch_and_can_be_returned(plain):
    await plain("/rules set edition:3.5")
    await add(plain)
    assert "trip against" not in (await plain(f"{BY_HERO}trip dice:1")).text
    await plain(f"{BY_HERO}trip dice:15 1 20 20 1")
    assert effects(plain, "Hero") == ["prone"]


async def test_a_35_disarm_opposes_attack_rolls(plain):
    await plain("/rules set edition:3.5")
    await add(plain, melee="greatsword +5 (2d6+4)")
    assert "10 + 10 = **20** vs 19" in (await plain(f"{BY_HERO}disarm dice:10 10")).text


@pytest.mark.parametrize(
    ("lines", "change", "shown"),
    [
        ({"melee": "lance +5 (1d1+3)"}, "+4 str", "1d1+5"),
        ({"melee": "lance +5 (1d1+4)"}, "+4 str", "1d1+7"),
        ({"melee": "club +5 (1d1+4)"}, "+4 str", "1d1+7"),
        ({"melee": "", "offence": "Ranged rock +5 (1d1+4)"}, "+4 str", "1d1+7"),
        ({"melee": "", "offence": "Ranged composite longbow +5 (1d1+1)"}, "-4 str", "1d1+1"),
        ({"melee": "", "offence": "Ranged composite longbow +5 (1d1+3)"}, "+4 str", "1d1+3"),
        ({"melee": "", "offence": "Ranged composite longbow +5 (1d1+3)"}, "-2 str", "15 + 3"),
        (
            {
                "melee": "",
                "offence": "Ranged composite longbow +3 (1d1+3)",
                "rest": "Gear composite longbow (+4 Str) with 20 arrows",
            },
            "+4 str",
            "15 + 5 = **20** · hit · 1d1+4",
        ),
    ],
)
async def test_strength_follows_the_printed_grip_and_rating(plain, lines, change, shown):
    await add(plain, **lines)
    await plain(f"/effect add target:Subject name:x modifiers:{change}")
    assert shown in (await plain(ITS_HIT)).text


async def test_an_inevitable_is_a_construct_to_bane(plain):
    await add_kind(plain, "Medium outsider (inevitable, lawful)")
    hit = "/attack by:Hero target:Subject dice:15 weapon:+1 construct-bane longsword +9 (1d8)"
    assert "2d6 bane" in (await plain(hit)).text


@pytest.mark.parametrize(
    ("weapon", "gear", "hp", "named"),
    [
        ("dagger", "cold iron dagger", 191, False),
        ("dagger", "cold iron dagger, dagger", 196, True),
        ("+1 dagger", "+1 dagger, cold iron dagger", 196, False),
        ("light crossbow", "light crossbow with 10 cold iron bolts", 191, False),
        ("longbow", "cold iron arrows (5), longbow with 20 arrows", 196, True),
        ("longbow", "+1 human-bane arrows (5), longbow", 196, True),
    ],
)
async def test_what_only_the_gear_says_is_played_or_named(plain, weapon, gear, hp, named):
    await add(plain, melee=f"{weapon} +5 (1d1+8)", rest=f"Gear {gear}")
    await plain("/effect add target:Hero name:x modifiers:DR 5/cold iron")
    said = await plain(ITS_HIT)
    assert (numbers(plain, "Hero")["hp"], "not played" in said.text) == (hp, named)


@pytest.mark.parametrize(
    ("line", "dealt"),
    [
        ("bolt +5 touch (3d1 electricity and 3d1 sonic)", 12),
        ("+1 flaming club +5 (1d1+1d6+3)", 9),
    ],
)
async def test_a_critical_multiplies_only_the_attacks_own_dice(plain, line, dealt):
    await add(plain, melee=line)
    await plain("/attack by:Subject target:Hero dice:20 20" + " d6=1" * ("d6" in line))
    assert numbers(plain, "Hero")["hp"] == 200 - dealt


async def test_a_single_attack_uses_the_attack_line(plain):
    await add(
        plain,
        melee="",
        offence="Attack: Gore +9 melee (1d1+4)\n"
        "Full Attack: Greataxe +9 melee (1d1+6) and gore +4 melee (1d1+2)",
    )
    assert "15 + 9 = **24** · hit · 1d1+4" in (await plain(f"{ITS_HIT} weapon:gore")).text
    assert "15 + 4" in (await plain("/fullattack by:Subject target:Hero dice:15 15")).text


async def test_death_ward_stops_a_shadows_touch(plain):
    await add_kind(plain, "Medium undead (incorporeal)", melee="touch +9 (1d6 Str)")
    await plain("/effect add target:Hero name:death ward")
    assert "is immune" in (await plain(ITS_HIT)).text


async def test_a_paragraph_gives_a_hit_its_paralysis(plain):
    rest = (
        "SPECIAL ABILITIES\nParalysis (Ex) Anyone hit by a subject's melee attack is paralyzed "
        "for 3 rounds unless it makes a DC 20 Fortitude save."
    )
    await add(plain, melee="slam +5 (1d1)", offence="Special Attacks paralysis", rest=rest)
    await plain(f"{ITS_HIT} 1")
    assert effects(plain, "Hero") == ["paralysed"]


async def test_orc_ferocity_is_named_as_its_bearer_falls(plain):
    await add(plain, defences="Defensive Abilities orc ferocity")
    assert "orc ferocity waits" in (await plain("/damage target:Subject amount:62")).text


@pytest.mark.parametrize(("energy", "named"), [("cold", True), ("acid", False)])
async def test_split_is_named_only_for_what_splits(plain, energy, named):
    await add(plain, defences="Defensive Abilities split (cold and slashing, 8 hp)")
    assert ("split" in (await plain(f"/damage target:Subject amount:5 {energy}")).text) == named


@pytest.mark.parametrize(("spell", "named"), [("hold person", True), ("magic missile", False)])
@pytest.mark.parametrize(
    ("line", "bracket"), [("", " (+2 DC for compulsions)"), ("Bloodline fey", "")]
)
async def test_an_arcana_is_named_only_for_its_spells(plain, spell, named, line, bracket):
    await add(plain, offence=line, rest=f"SQ bloodline arcana{bracket}")
    said = await plain(f"/cast by:Subject target:Hero spell:{spell} caster_level:5 dc:15")
    assert ("bloodline arcana" in said.text) == named


async def test_what_the_totals_hold_is_listed_as_played(plain):
    said = await add(plain, offence="Special Attacks weapon training (bows +1)")
    assert "Played** weapon training" in said.text


async def test_a_book_that_adds_a_spell_to_a_belt_gets_its_own_base_back(plain):
    await add(
        plain,
        offence="TACTICS\nBase Statistics Without bull's strength, its statistics are Str 12.",
        rest="Gear belt of giant strength +2",
    )
    await plain("/effect remove target:Subject name:bull's strength")
    assert "1d1+1" in (await plain(ITS_HIT)).text


async def test_a_secondary_attack_made_alone_is_still_secondary(plain):
    await add(plain, melee="bite +9 (1d1+3), wing +4 (1d1+1)")
    assert "1d1+2" in (await plain(f"{ITS_HIT} weapon:wing using:power attack")).text


async def test_a_printed_spells_plus_passes_only_magic(plain):
    await add(
        plain,
        melee="+3 longsword +9 (1d1+6)",
        offence="TACTICS\nBase Statistics Without greater magic weapon, its statistics are "
        "Melee +1 longsword +7 (1d1+4).",
        rest="Gear +1 longsword",
    )
    await plain("/effect add target:Hero name:x modifiers:DR 5/silver")
    assert "after DR" in (await plain(ITS_HIT)).text


async def test_a_rake_with_no_numbers_is_named_on_a_pounce(plain):
    await add(plain, melee="2 claws +9 (1d1)", offence="Special Attacks pounce, rake")
    assert "rake" in (await plain("/fullattack by:Subject target:Hero using:charge")).text


@pytest.mark.parametrize(("die", "named"), [(9, False), (10, True), (12, False)])
async def test_a_weapons_bonus_is_named_when_it_could_turn_a_trip(plain, die, named):
    await add(plain, melee="+2 flail +9 (1d1+5)")
    said = await plain(f"/check by:Subject target:Hero kind:trip dice:{die}")
    assert ("no weapon bonus (+2)" in said.text) == named


@pytest.mark.parametrize(("die", "named"), [(15, True), (16, False)])
async def test_full_hands_are_named_when_they_could_turn_a_grapple(plain, die, named):
    await add(plain, ac="12, touch 10, flat-footed 12 (+2 shield)")
    said = await plain(f"/check by:Subject target:Hero kind:grapple dice:{die}")
    assert ("two free hands" in said.text) == named


@pytest.mark.parametrize(("part", "stings"), [("+1 armor", False), ("+2 natural", True)])
async def test_a_whip_only_stings_the_unarmoured(plain, part, stings):
    await add(plain, ac=f"{10 + int(part[:2])}, touch 10, flat-footed 10 ({part})")
    said = await plain("/attack by:Hero target:Subject weapon:whip +9 (1d3+5) dice:15")
    assert (numbers(plain)["hp"], "immune" not in said.text) == (60, stings)


async def test_a_net_entangles(plain):
    await add(plain, melee="", offence="Ranged net +5 ranged touch (entangle)")
    assert "Not applied" not in (await plain(ITS_HIT)).text
    assert effects(plain, "Hero") == ["entangled"]


async def test_mirror_images_are_named_on_a_maneuver(plain):
    await add(plain)
    await plain("/effect add target:Subject name:mirror image 4")
    assert "met a mirror image" in (await plain(f"{BY_HERO}trip dice:19")).text


@pytest.mark.parametrize(
    ("melee", "shown"),
    [("hoof +5 (1d1+1)", "1d1+2"), ("bite +5 (1d1+3)", "1d1+5"), ("bite +5 (1d1+4)", "1d1+7")],
)
async def test_a_sole_natural_attack_adds_strength_as_it_was_printed(plain, melee, shown):
    await add(plain, melee=melee)
    await plain("/effect add target:Subject name:bull's strength")
    assert shown in (await plain(ITS_HIT)).text


@pytest.mark.parametrize(("times", "stopped"), [(3, False), (4, True)])
async def test_each_end_of_a_hooked_hammer_has_its_own_type(plain, times, stopped):
    await add(plain, melee=f"gnome hooked hammer +9 (1d4+9/x{times})")
    await plain("/effect add target:Hero name:x modifiers:DR 5/bludgeoning")
    assert ("after DR" in (await plain(ITS_HIT)).text) == stopped


async def test_base_statistics_settle_a_grip(plain):
    base = "Without bull's strength, its statistics are Melee club +3 (1d1+3); Str 12."
    await add(plain, melee="club +5 (1d1+6)", offence=f"TACTICS\nBase Statistics {base}")
    await plain("/effect remove target:Subject name:bull's strength")
    assert "1d1+3" in (await plain(ITS_HIT)).text


async def test_a_spell_on_two_weapons_ends_on_both(plain):
    await add(
        plain,
        melee="+3 longsword +9 (1d1+6) or +3 dagger +9 (1d1+6)",
        offence="TACTICS\nBase Statistics Without greater magic weapon, its statistics are "
        "Melee +1 longsword +7 (1d1+4) or +1 dagger +7 (1d1+4).",
        rest="Gear +1 longsword, +1 dagger",
    )
    await plain("/effect remove target:Subject name:greater magic weapon")
    for weapon in ("longsword", "dagger"):
        assert "1d1+4" in (await plain(f"{ITS_HIT} weapon:{weapon}")).text


@pytest.mark.parametrize(("weapon", "named"), [("bite", False), ("tongue", True)])
async def test_a_pull_is_named_only_for_its_own_attack(plain, weapon, named):
    offence = "Special Attacks pull (tongue, 5 feet)"
    await add(plain, melee="bite +9 (1d1), tongue +9 (1d1)", offence=offence)
    assert ("pull" in (await plain(f"{ITS_HIT} weapon:{weapon}")).text) == named


async def test_the_nauseated_can_still_move(plain):
    await add(plain)
    await plain("/effect add target:Subject name:nauseated")
    subject = next(c for c in plain.encounter.combatants if c.name == "Subject")
    assert "Only a move action" in hindrance(subject, plain.encounter)
