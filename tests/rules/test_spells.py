"""Whom spells affect, for how long, and at what cost. Expected numbers are from the rules."""

import pytest

from fullround_rules.data.core_spells import CORE_SPELLS
from fullround_rules.model.abilities.catalogue import CATALOGUE, EFFECTS
from fullround_rules.model.abilities.steps import Apply, all_steps
from tests.rules.mage import ARENA, FULL, ROUND, START, UNDEAD, cast, effects, lost, rolling
from tests.rules.post import edit

SPELLS = CATALOGUE["spell"]


@pytest.fixture
async def arena(plain):
    await plain(ARENA)
    return plain


def test_entries_name_real_spells_and_effects():
    later = {name for name in SPELLS if name not in CORE_SPELLS}
    assert all(SPELLS[name].on for name in later)
    steps = [s for spell in SPELLS.values() for s in all_steps(spell.on.get("use", ()))]
    assert {step.effect for step in steps if isinstance(step, Apply)} <= set(EFFECTS)


@pytest.mark.parametrize("initial", sorted({name[0] for name in SPELLS}))
async def test_every_spell_can_be_cast_on_every_kind(plain, initial):
    await plain(f"{ARENA}{edit('hd', '3')}\n{START}")
    for kind in ("humanoid", "undead", "construct"):
        await plain(edit("type", kind))
        for spell in (spell for spell in SPELLS.values() if spell.id[0] == initial):
            for choice in [f"choice:{c}" for c in spell.choices[:3]] or [""]:
                said = await plain(cast(spell.id, 15, choice))
                assert said.data["automated"] == bool(spell.on), spell.id
                if any(effect.ability.on for effect in plain["Post"].effects):
                    # Its ticks, and its answer to a blow.
                    for line in ("/next", "/attack by:Mage target:Post dice:19"):
                        await plain(line)
                    await plain("/undo\n/undo")
                await plain("/undo")


async def test_a_helpful_spell_needs_no_dc_and_no_target(arena):
    for spell in SPELLS.values():
        if spell.helpful or spell.aim.heals == "positive":
            choice = f"choice:{spell.choices[0]}" if spell.choices else ""
            assert (await arena(f"/cast by:Mage spell:{spell.id} {choice}")).data["automated"]
            await arena("/undo")


@pytest.mark.parametrize(
    ("spell", "die", "hurt"),
    [("magic missile", 10, False), ("magic missile", 11, True), ("acid splash", 10, True)],
)
async def test_spell_resistance(arena, spell, die, hurt):
    await arena(cast("spell resistance", 8))
    await arena(cast(spell, 9, f"dice:{die}"))
    assert bool(lost(arena)) == hurt


@pytest.mark.parametrize(
    ("spell", "setup"),
    [
        ("hold person", edit("type", "animal")),
        ("hold monster", edit("type", "dragon")),
        ("confusion", UNDEAD),
        ("finger of death", UNDEAD),
        ("stinking cloud", edit("type", "plant")),
        ("inflict light wounds", edit("type", "construct")),
        ("cure light wounds", edit("type", "construct")),
        ("daze", edit("hd", "5")),
        ("cause fear", edit("hd", "6")),
        ("holy smite", edit("alignment", "LG")),
        ("blasphemy", ""),
        ("power word stun", ""),
        ("magic missile", cast("shield")),
        ("enervation", cast("death ward")),
        ("dominate person", f"{edit('alignment', 'CE', 'Mage')}\n{cast('protection from evil')}"),
    ],
)
async def test_who_is_not_affected(plain, spell, setup):
    await plain(ARENA + setup)
    before = effects(plain)
    rolling(plain, lambda sides: sides)
    await plain(cast(spell))
    assert (lost(plain), effects(plain)) == (0, before)


async def test_a_cure_needs_a_dc_only_against_the_undead(arena):
    line = "/cast by:Mage spell:cure light wounds target:Post"
    await arena(f"{edit('type', 'construct')}\n{line}\n{UNDEAD}")
    assert "DC" in await arena.refused(line)


@pytest.mark.parametrize(
    ("spell", "effect", "rounds"),
    [
        ("haste", "haste", 9),
        ("bless", "bless", 90),
        ("barkskin", "barkskin", 900),
        ("mage armor", "mage armour", 5400),
        ("divine favor", "divine favor", 10),
        ("greater invisibility", "invisible", 9),
        ("fear", "panicked", 9),
        ("doom", "shaken", 90),
        ("extended slow", "slow", 18),
        ("charm person", "charmed", 5400),
        ("enervation", "negative level", 5400),
    ],
)
async def test_durations(arena, spell, effect, rounds):
    rolling(arena, lambda _: 1)
    await arena(cast(spell))
    assert [(e.name, e.rounds) for e in arena["Post"].effects if not e.weapon] == [(effect, rounds)]


@pytest.mark.parametrize(
    ("spell", "sizes"),
    [
        ("barkskin", {3: 2, 5: 2, 6: 3, 12: 5, 20: 5}),
        ("shield of faith", {5: 2, 6: 3, 18: 5, 24: 5}),
        ("divine favor", {1: 1, 6: 2, 15: 3}),
        ("divine power", {7: 2, 21: 6}),
        ("greater magic weapon", {7: 1, 8: 2, 24: 5}),
        ("resist energy choice:fire", {6: 10, 7: 20, 11: 30}),
        ("protection from energy choice:fire", {5: 60, 12: 120}),
        ("stoneskin", {7: 70, 20: 150}),
        ("mirror image", {3: 5, 18: 8}),
        ("ray of enfeeblement", {1: 6, 4: 8, 20: 11}),
    ],
)
async def test_sizes_grow_to_their_caps(arena, spell, sizes):
    rolling(arena, lambda sides: sides)
    for level, size in sizes.items():
        await arena(cast(spell, level))
        assert arena["Post"].effects[-1].size == size
        await arena("/undo")


async def test_acid_arrow_burns_a_round_for_each_three_levels(arena):
    rolling(arena, lambda _: 1)
    await arena(f"{START}\n{cast('acid arrow', 7)}\n" + f"{ROUND}\n" * 4)
    assert (lost(arena), effects(arena)) == (6, set())


async def test_hold_allows_a_save_each_turn(arena):
    await arena(f"{START}\n{cast('hold person', 9, 'dice:2')}\n/next dice:14\n/next")
    assert effects(arena) == {"paralysed"}
    await arena("/next dice:15")
    assert effects(arena) == {"breaking free"}
    await arena("/next")
    assert not effects(arena)


async def test_hideous_laughter_allows_one_more_save(arena):
    await arena(f"{START}\n{cast('hideous laughter', 9, 'dice:2')}\n/next dice:14\n/next")
    rolling(arena, lambda _: 1)
    await arena(f"{edit('saves', '+9/+9/+9')}\n{ROUND}")
    assert effects(arena) == {"hideous laughter", "prone"}


async def test_another_type_saves_at_plus_four_against_laughter(arena):
    await arena(f"{edit('type', 'fey')}\n{START}\n{cast('hideous laughter', 9, 'dice:10')}")
    assert "hideous laughter" in effects(arena)
    await arena("/next dice:11")
    assert effects(arena) == {"prone", "breaking free"}


async def test_glitterdust_allows_a_save_as_each_turn_ends(arena):
    await arena(f"{START}\n{cast('glitterdust', 9, 'dice:2')}\n{edit('saves', '+9/+9/+9')}")
    rolling(arena, lambda _: 1)
    await arena("/next")
    assert effects(arena) == {"glitterdust", "blinded"}
    await arena("/next")
    assert effects(arena) == {"glitterdust"}


async def test_greater_command_allows_a_save_from_the_second_turn(arena):
    await arena(f"{START}\n{cast('greater command', 9, 'dice:2')}\n{edit('saves', '+9/+9/+9')}")
    rolling(arena, lambda _: 1)
    await arena(ROUND)
    assert effects(arena) == {"greater command"}
    await arena("/next")
    assert not effects(arena)


async def test_sleep_takes_the_fewest_hit_dice_first_and_a_wound_wakes(arena):
    for name, hit_dice in (("Big", 3), ("Mid", 2), ("Wee", 1)):
        await arena(f"/encounter add name:{name} ac:10 hp:20 hd:{hit_dice}")
    await arena(cast("sleep", 1, "dice:2 2", "Big, Mid, Wee"))
    assert [bool(effects(arena, name)) for name in ("Big", "Mid", "Wee")] == [False, True, True]
    await arena("/damage target:Wee amount:1")
    assert not effects(arena, "Wee")


async def test_color_spray_by_hit_dice(arena):
    await arena(f"{edit('hd', '2')}\n{cast('color spray', 1, 'dice:2 d4=1,2,4')}")
    lengths = {effect.name: effect.rounds for effect in arena["Post"].effects}
    assert lengths == {"unconscious": 3, "blinded": 7, "stunned": 8, "dropped sword": None}


async def test_protection_from_energy_wears_out(arena):
    await arena(cast("protection from energy", 10, "choice:fire"))
    await arena("/damage target:Post amount:100 fire\n/damage target:Post amount:5 cold")
    assert lost(arena) == 5
    await arena("/damage target:Post amount:30 fire")
    assert (lost(arena), effects(arena)) == (15, set())


async def test_stoneskin_wears_out(arena):
    await arena(cast("stoneskin", 2, target="Mage"))
    await arena("/attack by:Post target:Mage dice:10\n" * 3)
    assert (arena["Mage"].hp, effects(arena, "Mage")) == (100 - 10 - 10 - 20, set())


async def test_half_of_flame_strike_passes_immunity(arena):
    rolling(arena, lambda _: 2)
    await arena(f"/effect add target:Post name:ward modifiers:immune fire\n{cast('flame strike')}")
    assert lost(arena) == 9


async def test_harm_leaves_one_hit_point_and_disintegrate_none(arena):
    rolling(arena, lambda _: 1)
    await arena(f"/damage target:Post amount:{FULL - 20}\n{cast('harm', 15)}")
    assert arena["Post"].hp == 1
    await arena(cast("disintegrate", 1))
    assert arena["Post"].life == "dead"


async def test_vampiric_touch_gives_what_it_takes(arena):
    await arena(cast("vampiric touch", 6, "dice:10 d6=1,2,3"))
    assert (lost(arena), arena["Mage"].temporary_hp) == (6, 6)


async def test_restoration_and_heal(arena):
    await arena("/damage target:Post amount:5 str, 2 dex, 3 wis drain")
    await arena(
        f"/effect add target:Post name:exhausted\n{cast('lesser restoration', 3, 'dice:d4=2')}"
    )
    left = {loss.score: loss.damage + loss.drain for loss in arena["Post"].score_losses}
    assert (left, effects(arena)) == ({"strength": 3, "dexterity": 2, "wisdom": 3}, {"fatigued"})
    await arena(cast("heal"))
    assert ([loss.drain for loss in arena["Post"].score_losses], effects(arena)) == ([3], set())
    await arena(cast("restoration"))
    assert not arena["Post"].score_losses


async def test_stabilize_and_bleed(arena):
    await arena(f"/damage target:Post amount:{FULL + 2}\n{cast('stabilize')}")
    assert arena["Post"].life == "stable"
    await arena(cast("bleed", 1, "dice:2"))
    assert (arena["Post"].state, arena["Post"].hp) == ("dying", -2)
    await arena(cast("bleed", 1, "dice:2"))
    assert arena["Post"].hp == -3


async def test_invisibility_serves_one_attack(arena):
    await arena(cast("invisibility", target="Mage"))
    await arena(cast("ray of frost", 1, "dice:4"))
    assert lost(arena)
    assert not effects(arena, "Mage")


async def test_true_strike_serves_one_attack(arena):
    await arena(cast("true strike", target="Mage"))
    assert await arena.damage("/attack by:Mage target:Post dice:2")
    assert not await arena.damage("/attack by:Mage target:Post dice:2")


async def test_fire_shield_burns_an_attacker(arena):
    await arena(cast("fire shield", 9, target="Mage"))
    await arena("/attack by:Post target:Mage dice:10 d6=3")
    assert (lost(arena), arena["Mage"].hp) == (12, 80)


async def test_chain_lightning_is_easier_to_dodge_after_the_first(arena):
    await arena(cast("chain lightning", 2, "dice:13 13 d6=5,5", "Post, Mage"))
    assert (lost(arena), arena["Mage"].hp) == (10, 95)


@pytest.mark.parametrize(
    ("spell", "damage"),
    [
        ("empowered fireball", 15),
        ("maximized fireball", 30),
        ("empowered maximized fireball", 35),
        ("empowered magic missile", 13),
        ("empowered finger of death", 50),
    ],
)
async def test_metamagic_changes_only_what_is_rolled(arena, spell, damage):
    rolling(arena, lambda _: 2)
    await arena(cast(spell, 5))
    assert lost(arena) == damage


def joining(spells):
    block = "Ilse CR 6\\nN Medium humanoid\\nAC 12, touch 12, flat-footed 10\\nhp 40 (7d6+14)\\n"
    return f'@ana /encounter join statblock:"{block}Melee dagger +2 (1d4)\\n{spells}"'


async def test_prepared_copies_are_spent_and_a_lasting_spell_only_once(arena):
    await arena(joining("Spells Prepared (CL 7th)\\n2nd-blur (2), flaming sphere (DC 16)"))
    await arena("@ana /cast spell:blur\n" * 2)
    assert "no blur left" in await arena.refused("@ana /cast spell:blur")
    sphere = "@ana /cast spell:flaming sphere target:Post"
    await arena(f"{sphere} dice:2 d6=1,1,1\n" * 3)
    assert lost(arena) == 9
    await arena("/rest hours:1")
    assert "no flaming sphere left" in await arena.refused(sphere)


async def test_spontaneous_spells_share_their_slots(arena):
    await arena(joining("Sorcerer Spells Known (CL 7th)\\n1st (2/day)-mage armor, shield"))
    await arena("@ana /cast spell:shield\n@ana /cast spell:mage armor")
    assert "left" in await arena.refused("@ana /cast spell:shield")


async def test_an_announced_spell_rolls_its_save_or_points_to_the_command(arena):
    said = await arena(cast("plane shift", 9, "dice:2"))
    assert "Will" in said.public
    assert not said.data["automated"]
    assert "/encounter summon" in (await arena("/cast by:Mage spell:summon monster iii")).public
