"""Spells with a choice, several saves, a new save or a later round, against their texts."""

import pytest

from fullround_rules.engine.stats.defence import current_ac
from fullround_rules.engine.stats.scores import number_of
from fullround_rules.systems import rulebook
from tests.rules import printed
from tests.rules.mage import ARENA, ROUND, START, UNDEAD, cast, effects, lost, rolling
from tests.rules.post import edit

IN_35 = "/rules set edition:3.5"
EVIL = edit("alignment", "CE", "Mage")


def add(name, target="Post"):
    return f"/effect add target:{target} name:{name}"


def active(game, name="Post"):
    return {effect.name for effect in game[name].active_effects}


@pytest.mark.parametrize(
    ("before", "spell", "more", "dealt"),
    [
        ("", "wall of fire", "choice:near", 8),
        (UNDEAD, "wall of fire", "choice:far", 8),
        ("", "shout", "choice:crystalline", 54),
        ("", "meteor swarm", "", 144),
        (add("resist energy fire 30"), "meteor swarm", "", 114),
        (f"{IN_35}\n{add('resist energy fire 30')}", "meteor swarm", "", 24),
        (f"{IN_35}\n{add('stoneskin')}", "ice storm", "", 30),
        (add("stoneskin"), "ice storm", "", 30),
        (add("stoneskin"), "black tentacles", "", 0),
        (add("prone"), "produce flame", "choice:melee", 11),
        (add("prone"), "produce flame", "mod:-1", 0),
    ],
)
async def test_damage(arena, before, spell, more, dealt):
    await arena(f"{before}\n{cast(spell, more=more)}")
    assert lost(arena) == dealt


async def test_each_meteor_has_its_own_save(arena):
    saves = iter([20, 20, 20, 2])
    arena.die = lambda sides: next(saves) if sides == 20 else 1
    await arena(cast("meteor swarm"))
    assert lost(arena) == 3 + 3 + 3 + 6


async def test_an_eight_is_two_prismatic_rays(arena):
    rays = iter([8, 1, 3])
    rolling(arena, lambda _: next(rays))
    await arena(cast("prismatic spray"))
    assert lost(arena) == 100


async def test_whoever_crosses_a_standing_blade_barrier_saves_for_half(arena):
    await arena(edit("saves", "+9/+9/+9"))
    assert [await arena.damage(cast("blade barrier")) for _ in range(2)] == [0, 27]


async def test_implosion_takes_a_creature_once(arena):
    assert [await arena.damage(cast("implosion")) for _ in range(2)] == [90, 0]


async def test_tentacles_meet_the_cmd_against_a_grapple(plain):
    await printed.add(plain, cmd="16 (30 vs. grapple)")
    await plain("/cast by:Hero spell:black tentacles target:Subject caster_level:9 dice:10")
    assert not effects(plain, "Subject")


async def test_a_later_catch_ends_with_the_spell(arena):
    await arena(f"{START}\n{cast('black tentacles', 2, 'dice:1')}\n{ROUND}")
    await arena("/cast by:Mage spell:black tentacles target:Post")
    assert effects(arena) == {"grappled"}
    await arena(ROUND)
    assert not effects(arena)


@pytest.mark.parametrize("spell", ["command", "greater command"])
@pytest.mark.parametrize(
    ("order", "shows"),
    [("fall", "prone"), ("halt", "obeying"), ("flee", "obeying"), ("drop", "dropped sword")],
)
async def test_a_command_is_obeyed_on_the_targets_turn(arena, spell, order, shows):
    await arena(f"{START}\n{cast(spell, more=f'choice:{order}')}")
    assert shows not in effects(arena)
    await arena("/next")
    assert shows in effects(arena)


@pytest.mark.parametrize("spell", ["command", "suggestion", "enthrall"])
async def test_the_deaf_hear_no_spoken_spell(arena, spell):
    await arena(f"{add('deafened')}\n{cast(spell)}")
    assert effects(arena) == {"deafened"}


@pytest.mark.parametrize(
    ("before", "spell", "more", "left"),
    [
        ("", "grease", "choice:weapon", {"dropped sword"}),
        ("", "grease", "choice:armour", {"greased armour"}),
        (edit("sr", 30), "pyrotechnics", "", set()),
        (edit("sr", 30), "pyrotechnics", "choice:smoke", {"pyrotechnics"}),
        ("", "contagion", "choice:bubonic plague", {"diseased", "fatigued"}),
        (cast("ray of enfeeblement"), "lesser restoration", "", set()),
        (cast("pyrotechnics", more="choice:smoke"), "restoration", "", set()),
        (f"{edit('alignment', 'NG')}\n{cast('unholy blight')}", "heal", "", {"sickened"}),
        (add("sickened"), "heal", "", set()),
        (
            f"{edit('type', 'outsider')}\n{cast('dimensional anchor')}",
            "dismissal",
            "",
            {"dimensional anchor"},
        ),
        (cast("resilient sphere"), "slow", "", {"resilient sphere"}),
    ],
)
async def test_what_is_left_on_the_target(arena, before, spell, more, left):
    await arena(f"{before}\n{cast(spell, more=more)}")
    assert effects(arena) == left


async def test_no_blow_crosses_a_resilient_sphere(arena):
    await arena(cast("resilient sphere"))
    assert await arena.damage("/attack by:Mage target:Post") == 0


@pytest.mark.parametrize("edition", ["pf1", "3.5"])
@pytest.mark.parametrize("score", ["INT", "CHA"])
async def test_a_feeble_mind_has_the_modifier_of_a_one(arena, edition, score):
    await arena(cast("feeblemind"))
    assert number_of(arena["Post"], score, edition) == -5


async def test_contagion_strikes_at_once(arena):
    await arena(cast("contagion", more="choice:shakes"))
    assert [(loss.score, loss.damage) for loss in arena["Post"].score_losses] == [("dexterity", 8)]


@pytest.mark.parametrize(
    ("first", "second", "remains"),
    [("blindness/deafness", "glitterdust", "blinded"), ("ghoul touch", "hold person", "paralysed")],
)
async def test_a_save_against_one_cause_leaves_the_other(arena, first, second, remains):
    await arena(f"{START}\n{cast(first)}\n{cast(second)}\n{edit('saves', '+9/+9/+9')}\n{ROUND}")
    assert [effect.id for effect in arena["Post"].effects if effect.name == remains] == [remains]


async def test_a_lone_target_of_mass_charm_can_have_any_hit_dice(arena):
    await arena(cast("mass charm monster", 2))
    assert effects(arena) == {"charmed"}


@pytest.mark.parametrize(("dc", "freed"), [(14, True), (15, False)])
async def test_remove_paralysis_on_two_is_a_new_save_at_plus_four(arena, dc, freed):
    await arena(cast("hold person").replace("dc:15", f"dc:{dc}"))
    await arena(cast("remove paralysis", target="Post, Mage"))
    assert ("paralysed" not in effects(arena)) == freed


@pytest.mark.parametrize(
    ("before", "dc", "held_off"),
    [(EVIL, 14, True), (EVIL, 15, False), ("", 11, False), (IN_35, 30, True)],
)
async def test_protection_holds_off_control_that_has_begun(arena, before, dc, held_off):
    await arena(f"{before}\n" + cast("dominate person").replace("dc:15", f"dc:{dc}"))
    await arena(cast("protection from evil"))
    assert ("dominated" not in active(arena)) == held_off
    await arena("/effect remove target:Post name:protection from evil")
    assert active(arena) == {"dominated"}


async def test_control_takes_hold_under_a_35_ward_and_waits(arena):
    said = await arena(f"{IN_35}\n{add('protection from law')}\n{cast('dominate person')}")
    assert effects(arena) - active(arena) == {"dominated"}
    assert "suppressed" in said.public


@pytest.mark.parametrize(("resistance", "bites"), [(19, False), (20, True)])
async def test_a_summoned_creatures_resistance_can_pass_the_barrier(arena, resistance, bites):
    await arena(
        f"""
        /encounter summon name:Briar Hound rounds:5 by:Mage
        {edit("alignment", "LE", "Briar Hound")}
        {edit("sr", resistance, "Briar Hound")}
        {edit("ac", 2)}
        {cast("protection from evil")}
        """
    )
    assert bool(await arena.damage("/attack by:Briar Hound target:Post")) == bites


@pytest.mark.parametrize(("attacker", "unseen"), [("Mage", set()), ("Post", {"Mage"})])
async def test_an_invisibility_sphere_ends_for_all_if_its_centre_attacks(arena, attacker, unseen):
    await arena(cast("invisibility sphere", target="Mage, Post"))
    await arena(f"/encounter add name:Dupe ac:10 hp:90\n/attack by:{attacker} target:Dupe")
    assert {name for name in ("Mage", "Post") if effects(arena, name)} == unseen


async def test_invisibility_helps_to_hide(arena):
    said = await arena(f"{cast('invisibility')}\n/check by:Post kind:stealth")
    assert said.data["totals"] == [30]


@pytest.mark.parametrize(("before", "spell"), [("", "transformation"), (IN_35, "divine power")])
async def test_a_raised_bab_gives_its_further_attack(arena, before, spell):
    await arena(f"{before}\n{cast(spell, target='Mage')}")
    blow = await arena.damage("/attack by:Mage target:Post")
    assert await arena.damage("/fullattack by:Mage target:Post") == 2 * blow


async def test_barkskin_adds_to_an_animals_growth(arena):
    await arena(f"{edit('type', 'animal')}\n{cast('animal growth')}\n{cast('barkskin', 3)}")
    assert current_ac(rulebook(arena.encounter.rules), arena["Post"]) == 10 - 1 - 1 + 2 + 2


@pytest.mark.parametrize(
    ("weapon", "dealt"),
    [
        ("club +9 (1d6)", 13),
        ("+1 club +9 (1d6+1)", 7),
    ],
)
async def test_shillelagh_needs_a_club_with_no_magic(plain, weapon, dealt):
    await printed.add(plain, melee=weapon)
    rolling(plain, lambda sides: sides)
    await plain("/cast by:Subject spell:shillelagh")
    assert await plain.damage("/attack by:Subject target:Hero") == dealt


@pytest.mark.parametrize(("weapon", "dealt"), [("+1 mace", 2), ("+1 keen mace", 1)])
async def test_a_blessed_weapon_that_is_keen_must_still_confirm(plain, weapon, dealt):
    await printed.add(plain, melee=f"{weapon} +5 (1d1)")
    await plain(f"{edit('alignment', 'CE', 'Hero')}\n/cast by:Subject spell:bless weapon")
    assert await plain.damage("/attack by:Subject target:Hero dice:20 1") == dealt


async def test_greater_heroism_stills_a_fear_that_has_begun(arena):
    await arena(f"{cast('doom')}\n{cast('greater heroism')}")
    assert "shaken" not in active(arena)


@pytest.mark.parametrize(
    ("before", "more", "mage", "post"),
    [
        ("", "", set(), {"banished"}),
        ("", "dice:2", {"dispel evil"}, set()),
        (edit("sr", 30), "", set(), set()),
        (edit("alignment", "LN"), "", {"dispel evil"}, set()),
    ],
)
async def test_dispel_evil_is_spent_by_the_touch_that_banishes(arena, before, more, mage, post):
    await arena(f"{edit('type', 'outsider')}\n{edit('alignment', 'LE')}\n{before}")
    await arena(cast("dispel evil", target="Mage"))
    await arena(cast("dispel evil", more=f"choice:banish {more}"))
    assert (effects(arena, "Mage"), effects(arena)) == (mage, post)


async def test_implosion_ends_with_its_casters_concentration(arena):
    await arena(f"{START}\n{cast('implosion')}\n{cast('fireball')}")
    assert not effects(arena, "Mage")


async def test_regenerate_closes_every_wound(plain):
    await plain(f"/rules set wounds:on\n{ARENA}")
    rolling(plain, lambda sides: sides)
    await plain("/attack by:Mage target:Post extra:200 dice:20 20")
    assert plain["Post"].wounds
    await plain(cast("regenerate"))
    assert not plain["Post"].wounds


async def test_calm_emotions_only_holds_off_insanity(arena):
    arena.die = lambda sides: 1
    await arena(f"{cast('insanity')}\n{cast('calm emotions')}")
    assert "confused" not in [effect.name for effect in arena["Post"].active_effects]
    await arena("/effect remove target:Post name:calm emotions")
    assert "confused" in [effect.name for effect in arena["Post"].active_effects]


async def test_a_globe_stops_its_own_casters_lesser_spells(arena):
    await arena("/cast by:Mage spell:lesser globe of invulnerability caster_level:7")
    await arena("/cast by:Mage spell:mage armor target:Mage")
    assert [effect.name for effect in arena["Mage"].effects] == ["globe of invulnerability"]


@pytest.mark.parametrize("spell", ["expeditious retreat", "mislead", "beast shape iii"])
async def test_a_personal_spell_on_another_is_warned_of(arena, spell):
    said = await arena(f"/cast by:Mage spell:{spell} target:Post caster_level:11")
    assert "only on its caster" in said.private
