"""Getting a spell out and aiming it: sight, concentration, held charges and what is assumed."""

import pytest

from tests.rules import printed
from tests.rules.mage import ROUND, START, cast, effects, lost
from tests.rules.post import edit

BYSTANDER = "/encounter add name:Pip ac:10 hp:50 at:10"


def add(name, target="Post"):
    return f"/effect add target:{target} name:{name}"


@pytest.mark.parametrize(
    ("before", "spell", "warned"),
    [
        (add("invisible"), "hold person", True),
        (add("invisible"), "slow", True),
        (add("invisible"), "magic missile", True),
        (add("blinded", "Mage"), "finger of death", True),
        (f"{add('invisible')}\n{add('see invisibility', 'Mage')}", "hold person", False),
        (f"{add('invisible')}\n{cast('faerie fire')}", "hold person", False),
        (add("invisible"), "fireball", False),
        (add("invisible"), "flaming sphere", False),
        (add("invisible"), "scorching ray", False),
        (add("invisible"), "cure light wounds", False),
        (add("blur"), "hold person", False),
    ],
)
async def test_a_targeted_spell_needs_sight(arena, before, spell, warned):
    assert ("can't see Post" in (await arena(f"{before}\n{cast(spell)}")).text) == warned


@pytest.mark.parametrize(("kind", "warned"), [("humanoid", True), ("animal", False)])
async def test_a_personal_spell_is_for_its_caster_or_a_companion(arena, kind, warned):
    said = await arena(f"{edit('type', kind)}\n{cast('shield')}")
    assert ("only on its caster" in said.text) == warned


@pytest.mark.parametrize(("spell", "warned"), [("fireball", True), ("haste", False)])
async def test_the_calmed_cast_nothing_harmful(arena, spell, warned):
    await arena("/cast by:Post spell:calm emotions target:Mage dc:30")
    assert ("can't attack" in (await arena(cast(spell))).text) == warned


@pytest.mark.parametrize(("spell", "warned"), [("hold person", True), ("doom", False)])
async def test_a_lowered_score_is_too_low_for_the_higher_spells(plain, spell, warned):
    await printed.add(
        plain,
        offence="Cleric Spells Prepared (CL 5th)\n2nd—hold person (DC 14)\n1st—doom (DC 13)",
        scores="Str 10, Dex 10, Con 10, Int 10, Wis 14, Cha 10",
    )
    await plain(add("touch of idiocy 3", "Subject"))
    said = await plain(f"/cast by:Subject spell:{spell} target:Hero")
    assert ("wisdom is too low" in said.text) == warned


# Mage's concentration is 10 + 9, and fireball's level is 3.
@pytest.mark.parametrize(("damage", "kept"), [(6, True), (7, False)])
async def test_concentration_after_an_injury(arena, damage, kept):
    await arena(cast("fireball", more=f"using:injured {damage}"))
    assert bool(lost(arena)) == kept


@pytest.mark.parametrize(("bleed", "kept"), [(13, True), (14, False)])
async def test_concentration_through_continuous_damage(arena, bleed, kept):
    await arena(f"{add(f'bleed {bleed}', 'Mage')}\n{START}\n{cast('fireball')}")
    assert bool(lost(arena)) == kept


@pytest.mark.parametrize(("level", "distracted"), [(3, False), (6, True)])
async def test_acid_that_has_dealt_its_last_is_no_distraction(arena, level, distracted):
    await arena(f"{START}\n/next\n/cast by:Post spell:acid arrow target:Mage caster_level:{level}")
    said = await arena(f"/next\n{cast('fireball')}")
    assert ("Concentration" in said.text) == distracted


@pytest.mark.parametrize(
    "roll", ["/check by:Post kind:will", "/check by:Post kind:stealth"], ids=["save", "skill"]
)
async def test_guidance_is_for_one_check(arena, roll):
    await arena(cast("guidance"))
    assert [(await arena(roll)).data["totals"] for _ in range(2)] == [[11], [10]]


async def test_guidance_is_for_one_attack_roll(arena):
    await arena(f"{edit('ac', 15)}\n{cast('guidance', target='Mage')}\n{cast('fireball')}")
    blow = "/attack by:Mage target:Post"
    assert [await arena.damage(blow) for _ in range(2)] == [6, 0]


async def test_true_strike_serves_one_maneuver(arena):
    await arena(cast("true strike", target="Mage"))
    trip = "/check by:Mage kind:trip target:Post"
    assert [(await arena(trip)).data["totals"] for _ in range(2)] == [[34], [14]]


async def test_a_touch_that_misses_is_held_with_its_numbers(arena):
    await arena(cast("shocking grasp", 2, "dice:2"))
    assert effects(arena, "Mage") == {"shocking grasp charge"}
    await arena("/cast by:Mage spell:shocking grasp target:Post")
    assert (lost(arena), effects(arena, "Mage")) == (12, set())


async def test_another_spell_loses_a_held_charge(arena):
    await arena(f"{cast('shocking grasp', 2, 'dice:2')}\n{cast('blur')}")
    assert not effects(arena, "Mage")


async def test_chill_touch_counts_touches_and_not_misses_or_rounds(arena):
    await arena(f"{START}\n{cast('chill touch', 2)}\n{cast('chill touch', 2, 'dice:2')}")
    await arena("\n".join([ROUND] * 3))
    assert [effect.size for effect in arena["Mage"].effects] == [1]
    await arena(cast("chill touch", 2))
    assert (lost(arena), effects(arena, "Mage")) == (12, set())


@pytest.mark.parametrize(
    ("before", "hits"),
    [
        (edit("ac", 14), True),
        (edit("ac", 15), False),
        (f"{edit('ac', 15)}\n{add('heroism', 'Mage')}", False),
        (f"{edit('ac', 15)}\n{add('invisible', 'Mage')}", False),
        (f"{edit('ac', 16)}\n" + add("owl's wisdom", "Mage"), True),
        (f"{edit('ac', 14)}\n{add('prone', 'Mage')}", True),
        (f"{edit('ac', 14)}\n{add('ray of enfeeblement 6', 'Mage')}", True),
    ],
)
async def test_a_spiritual_weapon_has_only_bab_and_wisdom(arena, before, hits):
    await arena(f"{before}\n{cast('spiritual weapon')}")
    assert lost(arena) == 11 * hits


async def test_a_spiritual_weapon_has_every_attack_once_it_has_stayed_on_a_target(arena):
    await arena(f"{edit('bab', 6, 'Mage')}\n{START}")
    dealt = [await arena.damage(cast("spiritual weapon", 3)) for _ in range(2)]
    assert dealt == [9, 18]


@pytest.mark.parametrize(
    ("form", "die", "dealt"), [("plain", 19, 9), ("longsword", 19, 18), ("warhammer", 20, 27)]
)
async def test_a_spiritual_weapon_has_its_forms_critical(arena, form, die, dealt):
    await arena(cast("spiritual weapon", 3, f"choice:{form} dice:{die}"))
    assert lost(arena) == dealt


async def test_spell_resistance_dispels_a_spiritual_weapon(arena):
    await arena(f"{edit('sr', 30)}\n{cast('spiritual weapon')}")
    assert (lost(arena), effects(arena, "Mage")) == (0, set())


async def test_a_fire_shield_does_not_reach_a_spiritual_weapons_caster(arena):
    await arena(f"/cast by:Post spell:fire shield\n{cast('spiritual weapon')}")
    assert (lost(arena), arena["Mage"].hp) == (11, 100)


@pytest.mark.parametrize(
    "lapse",
    [
        cast("bless", target="Mage"),
        "/attack by:Mage target:Pip",
        add("stunned", "Mage"),
        "/effect remove target:Mage name:concentrating",
    ],
)
async def test_calm_ends_with_its_casters_concentration(arena, lapse):
    await arena(f"{BYSTANDER}\n{START}\n{cast('calm emotions')}\n{ROUND}")
    assert effects(arena) == {"calm emotions"}
    await arena(lapse)
    assert not effects(arena)


async def test_a_hypnotic_pattern_outlasts_concentration_by_two_rounds(arena):
    await arena(f"{START}\n{cast('hypnotic pattern')}\n{cast('bless', target='Mage')}\n{ROUND}")
    assert effects(arena) == {"fascinated"}
    await arena(ROUND)
    assert not effects(arena)


@pytest.mark.parametrize(
    ("before", "spell", "named"),
    [
        (START, "sleep", "casting time of 1 round"),
        (f"/rules set edition:3.5\n{START}", "fire storm", "casting time of 1 round"),
        (f"{edit('sr', 20)}\n{START}", "haste", "taken to have been lowered"),
        (START, "holy smite", "taken as neutral"),
    ],
)
async def test_the_card_names_what_was_assumed(arena, before, spell, named):
    assert named in (await arena(f"{before}\n{cast(spell)}")).public


async def test_the_card_names_hit_dice_that_were_assumed(arena):
    await arena("/encounter add name:Blob ac:10 hp:90")
    assert "taken as 1" in (await arena(cast("cloudkill", target="Blob"))).public


@pytest.mark.parametrize(
    ("immunity", "spell"),
    [("magic", "haste"), ("illusion", "color spray"), ("enchantment", "hold person")],
)
async def test_immunity_to_magic_or_a_school(plain, immunity, spell):
    await printed.add(plain, defences=f"Immune {immunity}")
    await plain(f"/cast by:Hero spell:{spell} target:Subject dc:40 dice:2")
    assert not effects(plain, "Subject")


async def test_a_failed_save_against_sanctuary_is_not_rolled_again(arena):
    save = "/check by:Mage kind:will target:Post"
    await arena(f"{cast('sanctuary')}\n{save}")
    assert "already failed" in (await arena(save)).text


async def test_a_player_is_refused_a_target_that_cannot_be_seen(arena):
    await arena(f"@ana /encounter join name:Ansa ac:10 hp:9\n{add('invisible')}")
    assert "can't see" in await arena.refused("@ana /cast spell:hold person target:Post dc:15")
