"""The clauses of a spell's text that depend on another spell, a condition or a later act."""

import pytest

from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.systems.single_roll import speed
from tests.rules import printed
from tests.rules.mage import START, cast, effects, lost, rolling
from tests.rules.post import edit


@pytest.mark.parametrize("edition", ["pf1", "3.5"])
@pytest.mark.parametrize(
    "spell", ["touch of fatigue", "waves of fatigue", "waves of exhaustion", "chill touch"]
)
async def test_death_ward_stops_all_that_negative_energy_does(arena, spell, edition):
    await arena(f"/rules set edition:{edition}\n{cast('death ward')}\n{cast(spell)}")
    assert effects(arena) == {"death ward"}
    assert (lost(arena), arena["Post"].score_losses) == (0, ())


@pytest.mark.parametrize("spell", ["poison", "cloudkill", "stinking cloud"])
async def test_delay_poison_puts_off_a_spells_poison(arena, spell):
    said = await arena(f"{cast('delay poison')}\n{cast(spell)}")
    assert (effects(arena), arena["Post"].score_losses) == ({"delay poison"}, ())
    assert "once delay poison ends" in said.public


@pytest.mark.parametrize("edition", ["pf1", "3.5"])
async def test_delay_poison_puts_off_the_green_ray(arena, edition):
    rolling(arena, lambda sides: 4)
    await arena(f"/rules set edition:{edition}\n{cast('delay poison')}")
    said = await arena(cast("prismatic spray"))
    assert arena["Post"].life == "alive"
    assert "once delay poison ends" in said.public


@pytest.mark.parametrize("spell", ["rainbow pattern", "hypnotic pattern", "flare"])
async def test_the_blind_do_not_see_lights(arena, spell):
    await arena(f"/effect add target:Post name:blinded\n{cast(spell)}")
    assert effects(arena) == {"blinded"}


@pytest.mark.parametrize(("attacker", "lasts"), [("Mage", False), ("Pal", False), ("Hero", True)])
async def test_an_attack_from_the_casters_side_ends_a_charm(arena, attacker, lasts):
    await arena(
        f"""
        /encounter add name:Pal ac:10 hp:9 attacks:club +4 (1d6)
        /encounter add name:Hero ac:10 hp:9 ally:true attacks:club +4 (1d6)
        /encounter add name:Dupe ac:10 hp:90 ally:true saves:+0/+0/+0
        {cast("charm person", target="Dupe")}
        /attack by:{attacker} target:Dupe
        """
    )
    assert ("charmed" in effects(arena, "Dupe")) == lasts


@pytest.mark.parametrize(
    ("condition", "ac"), [("dazzled", 12), ("stunned", 8), ("blinded", 8), ("paralysed", 5)]
)
async def test_foresights_bonus_goes_with_dex(arena, condition, ac):
    await arena(f"{cast('foresight', target='Mage')}\n/effect add target:Mage name:{condition}")
    assert printed.numbers(arena, "Mage")["ac"] == ac


async def test_foresight_is_never_surprised(arena):
    await arena(f"{cast('foresight', target='Mage')}\n/encounter start surprised:Mage,Post")
    assert (arena["Mage"].surprised, arena["Post"].surprised) == (False, True)


@pytest.mark.parametrize(("base", "hasted"), [(20, 40), (40, 70)])
async def test_haste_at_most_doubles_speed(arena, base, hasted):
    await arena(f"{edit('speed', base)}\n{cast('haste')}")
    assert speed(situation_of(arena["Post"], "pf1")) == hasted


@pytest.mark.parametrize(
    ("heading", "change", "more", "dc"),
    [
        ("Sorcerer Spells Known", "eagle's splendor", "", 17),
        ("Sorcerer Spells Known", "owl's wisdom", "", 15),
        ("Cleric Spells Prepared", "owl's wisdom", "", 17),
        ("Wizard Spells Prepared", "fox's cunning", "", 17),
        ("Wizard Spells Prepared", "touch of idiocy 4", "", 13),
        ("Spell-Like Abilities", "eagle's splendor", "", 17),
        ("Sorcerer Spells Known", "eagle's splendor", "dc:12", 12),
    ],
)
async def test_a_printed_dc_follows_the_casting_score(plain, heading, change, more, dc):
    uses = "3/day" if "Like" in heading else "2nd (3/day)" if "Known" in heading else "2nd"
    mind = {"Cleric": "Int 10, Wis 16", "Wizard": "Int 16, Wis 10"}.get(heading.split()[0])
    await printed.add(
        plain,
        offence=f"{heading} (CL 5th)\n{uses}-hold person (DC 15)",
        scores=f"Str 10, Dex 10, Con 10, {mind or 'Int 18, Wis 18'}, Cha 14",
    )
    rolling(plain, lambda sides: 1)
    await plain(f"/effect add target:Subject name:{change}")
    await plain(f"/cast by:Subject spell:hold person target:Hero {more}")
    assert [effect.dc for effect in plain["Hero"].effects] == [dc]


@pytest.mark.parametrize(
    ("spell", "clause"),
    [
        ("fear", "cower if cornered"),
        ("mind blank", "divinations"),
        ("shield other", "out of range"),
        ("wall of fire", "cold that puts it out"),
        ("sunburst", "darkness"),
        ("baleful polymorph", "mental scores"),
    ],
)
async def test_the_card_says_what_is_left(arena, spell, clause):
    assert clause in (await arena(cast(spell))).public


@pytest.mark.parametrize("spell", ["holy word", "word of chaos"])
async def test_in_35_a_word_must_be_heard(arena, spell):
    await arena(f"/rules set edition:3.5\n/effect add target:Post name:deafened\n{cast(spell, 15)}")
    assert effects(arena) == {"deafened"}


async def test_flare_does_nothing_to_the_dazzled(arena):
    await arena(f"/effect add target:Post name:dazzled rounds:2\n{cast('flare')}")
    assert [effect.rounds for effect in arena["Post"].effects] == [2]


@pytest.mark.parametrize(("spell", "harmed"), [("unholy blight", False), ("fireball", True)])
async def test_an_auras_sr_meets_a_neutral_casters_aligned_spell(arena, spell, harmed):
    await arena(f"{cast('holy aura')}\n{cast(spell)}")
    assert bool(lost(arena)) == harmed


@pytest.mark.parametrize("spell", ["holy aura", "unholy aura", "cloak of chaos", "shield of law"])
async def test_an_aura_with_no_dc_says_that_it_cannot_strike_back(arena, spell):
    assert "needs a dc" in (await arena(f"/cast by:Mage spell:{spell} caster_level:15")).public
    assert "needs a dc" not in (await arena(cast(spell))).public


async def test_halt_undead_says_when_it_cannot_tell_a_mind(arena):
    said = await arena(f"{edit('type', 'undead')}\n{cast('halt undead')}")
    assert effects(arena) == {"halt undead"}
    assert "if it has a mind" in said.public
    said = await arena(f"{edit('strength', 15)}\n{cast('halt undead')}")
    assert "if it has a mind" not in said.public


async def test_blight_withers_a_plant(arena):
    await arena(f"/rules set edition:3.5\n{edit('type', 'plant')}\n{cast('blight', 8)}")
    assert lost(arena) == 48


@pytest.mark.parametrize(("condition", "harm"), [("dazzled", 27), ("stunned", 54)])
async def test_hastes_reflex_bonus_goes_with_dex(arena, condition, harm):
    await arena(f"{cast('haste')}\n/effect add target:Post name:{condition}")
    await arena(cast("fireball").replace("dc:15", "dc:11"))
    assert lost(arena) == harm


@pytest.mark.parametrize(("sight", "harm"), [("shield", 0), ("see invisibility", 25)])
async def test_magic_missile_needs_a_target_in_sight(arena, sight, harm):
    await arena(f"{cast('invisibility')}\n{cast(sight, target='Mage')}")
    said = await arena(cast("magic missile"))
    assert (lost(arena), "can see it" in said.public) == (harm, not harm)


async def test_the_feebleminded_understand_no_command(arena):
    await arena(f"{cast('feeblemind')}\n{cast('command')}")
    assert effects(arena) == {"feeblemind"}


async def test_the_enthralled_do_nothing_until_one_is_attacked(arena):
    await arena("/encounter add name:Pal ac:10 hp:90 saves:+0/+0/+0")
    await arena(cast("enthrall", target="Post, Pal"))
    assert "no attacks" in arena["Post"].features.flags
    await arena("/attack by:Mage target:Pal")
    assert effects(arena) == effects(arena, "Pal") == set()


@pytest.mark.parametrize("edition", ["pf1", "3.5"])
async def test_the_deaf_do_not_hear_the_banshee(arena, edition):
    await arena(f"/rules set edition:{edition}\n/effect add target:Post name:deafened")
    await arena(cast("wail of the banshee"))
    assert (lost(arena), arena["Post"].life) == (0, "alive")


async def test_an_anchor_stops_blinking(arena):
    arena.die = lambda sides: 10 if sides == 20 else 1
    await arena(f"{cast('dimensional anchor')}\n{cast('blink')}\n{cast('fireball')}")
    assert lost(arena) == 9


async def test_the_save_against_laughter_takes_the_turn(arena):
    await arena(f"{START}\n{cast('hideous laughter')}")
    arena.die = lambda sides: sides
    await arena("/next")
    assert effects(arena) == {"prone", "breaking free"}


async def test_freezing_sphere_staggers_a_water_creature_that_saves(arena):
    await arena(edit("subtypes", "water"))
    await arena(cast("freezing sphere").replace("dc:15", "dc:5"))
    assert (lost(arena), effects(arena)) == (36, {"staggered"})


@pytest.mark.parametrize(("dc", "grown"), [(5, set()), (15, {"animal growth"})])
async def test_a_foe_saves_against_animal_growth(arena, dc, grown):
    await arena("/encounter add name:Dog ac:10 hp:90 ally:true saves:+0/+0/+0")
    await arena(edit("type", "animal").replace("Post", "Dog"))
    await arena(cast("animal growth", target="Dog").replace("dc:15", f"dc:{dc}"))
    assert effects(arena, "Dog") == grown


@pytest.mark.parametrize(
    ("spell", "clause"),
    [
        ("feeblemind", "Int and Cha skills"),
        ("freezing sphere", "holding the globe"),
        ("magic circle against law", "inward"),
        ("suggestion", "very reasonable"),
        ("dominate person", "+2"),
        ("mass invisibility", "180 feet"),
        ("blink", "ethereal"),
        ("baleful polymorph", "+4"),
        ("entangle", "difficult terrain"),
        ("black tentacles", "difficult terrain"),
        ("stinking cloud", "the fog"),
        ("destruction", "no body"),
        ("invisibility", "+20 to hide"),
    ],
)
async def test_the_card_names_a_clause_that_needs_a_judgement(arena, spell, clause):
    assert clause in (await arena(cast(spell))).public


async def test_a_disbelieved_killer_can_be_turned(arena):
    said = await arena(cast("phantasmal killer").replace("dc:15", "dc:5"))
    assert "telepathy" in said.public


async def test_the_action_list_shows_the_dc_that_is_cast(plain):
    await printed.add(plain, offence="Spell-Like Abilities (CL 5th)\n3/day-hold person (DC 15)")
    await plain("/effect add target:Subject name:eagle's splendor")
    assert "DC 17" in (await plain("/action list by:Subject name:hold person")).private


@pytest.mark.parametrize(
    ("size", "dice", "harm"), [("Small", "1d4", 9), ("Medium", "1d6", 13), ("Large", "1d8", 19)]
)
async def test_shillelagh_is_two_sizes_larger(arena, size, dice, harm):
    await arena(f"/encounter add name:Druid ac:10 hp:9 attacks:club +4 ({dice})")
    await arena(edit("size", size).replace("Post", "Druid"))
    await arena(f"{cast('shillelagh', target='Druid')}\n/attack by:Druid target:Post")
    assert lost(arena) == harm


@pytest.mark.parametrize(("edition", "harm"), [("pf1", 8), ("3.5", 12)])
async def test_an_enlarged_bow_deals_more_only_in_35(arena, edition, harm):
    await arena(f"/rules set edition:{edition}")
    await arena("/encounter add name:Archer ac:10 hp:9 attacks:longbow +9 (1d8)")
    await arena(f"{cast('enlarge person', target='Archer')}\n/attack by:Archer target:Post")
    assert lost(arena) == harm


async def test_regenerate_ends_all_nonlethal_damage(arena):
    await arena("/damage target:Post amount:200 nonlethal")
    assert arena["Post"].nonlethal == 200
    await arena(cast("regenerate"))
    assert arena["Post"].nonlethal == 0


@pytest.mark.parametrize(("edition", "harm"), [("pf1", 0), ("3.5", 6)])
async def test_blink_denies_dex_only_in_35(arena, edition, harm):
    await arena(f"/rules set edition:{edition}")
    await arena("/encounter add name:Elf ac:20 flat_footed:10 hp:50")
    await arena(f"{cast('blink', target='Mage')}\n/attack by:Mage target:Elf")
    assert 50 - arena["Elf"].hp == harm


@pytest.mark.parametrize(
    ("spell", "field", "value", "dice", "plain_loss", "posts_loss"),
    [
        ("holy smite", "alignment", "CE", "d8=1,2,3,4", 5, 10),
        ("wall of fire choice:near", "type", "undead", "d4=1,2", 3, 6),
    ],
)
async def test_half_and_double_come_from_the_areas_one_roll(
    arena, spell, field, value, dice, plain_loss, posts_loss
):
    await arena(f"/encounter add name:Pole ac:10 hp:100\n{edit(field, value)}")
    await arena(cast(spell, more=f"dice:{dice}", target="Pole, Post"))
    assert (100 - arena["Pole"].hp, lost(arena)) == (plain_loss, posts_loss)


@pytest.mark.parametrize("kind", ["trip", "grapple", "disarm"])
async def test_no_maneuver_crosses_a_resilient_sphere(arena, kind):
    await arena(cast("resilient sphere"))
    said = await arena(f"/check kind:{kind} by:Mage target:Post dice:20")
    assert "immune" in said.public
    assert effects(arena) == {"resilient sphere"}


async def test_two_enlargements_make_one_and_it_is_harder_to_hide(arena):
    await arena(
        f"{cast('righteous might', target='Mage')}\n{cast('enlarge person', target='Mage')}"
    )
    said = await arena("/check kind:stealth by:Mage")
    assert "10 − 5" in said.public


async def test_lesser_restoration_frees_one_score_and_keeps_the_time(arena):
    rolling(arena, lambda sides: 4)
    await arena(
        "\n".join(map(cast, ("ray of enfeeblement", "touch of idiocy", "ray of exhaustion")))
    )
    await arena(cast("lesser restoration"))
    left = {effect.name: effect.rounds for effect in arena["Post"].effects}
    assert left == {"touch of idiocy": 900, "fatigued": 90}


@pytest.mark.parametrize(
    ("edition", "skill", "allowed"),
    [("pf1", "stealth", False), ("pf1", "acrobatics", True), ("3.5", "escape artist", True)],
)
async def test_rage_forbids_calm_skills(arena, edition, skill, allowed):
    await arena(f"/rules set edition:{edition}\n{cast('rage')}")
    said = await arena(f"/check kind:{skill} by:Post")
    assert ("can't use" not in said.private) == allowed


@pytest.mark.parametrize(
    ("spell", "reason"),
    [
        ("lesser restoration", "nothing there"),
        ("daze", "too many Hit Dice"),
        ("sleep", "too many Hit Dice"),
        ("power word kill", "hit points outside"),
    ],
)
async def test_a_spell_that_does_nothing_says_why(arena, spell, reason):
    await arena(edit("type", "humanoid"))
    assert reason in (await arena(cast(spell))).public


async def test_a_green_ray_is_named_and_does_nothing_to_undead(arena):
    rolling(arena, lambda sides: 4)
    said = await arena(f"{edit('type', 'undead')}\n{cast('prismatic spray')}")
    assert "**green ray** has no effect" in said.public


async def test_remove_blindness_cures_the_deaf_with_no_choice(arena):
    await arena(f"/effect add target:Post name:deafened\n{cast('remove blindness/deafness')}")
    assert effects(arena) == set()


async def test_flame_strike_on_the_fireproof_is_divine(arena):
    await arena("/effect add target:Post name:fireproof modifiers:immune fire")
    said = await arena(cast("flame strike"))
    assert lost(arena) == 27
    assert "divine damage (immune to the other half)" in said.public


async def test_an_anchor_is_named_when_its_bearer_teleports(arena):
    await arena(cast("dimensional anchor"))
    assert (
        "anchor" in (await arena("/cast by:Post spell:dimension door dc:15 caster_level:7")).public
    )


async def test_a_delayed_poison_runs_its_course_in_a_rest(arena):
    block = (
        r"Asp CR 1\nN Small animal\nAC 10\nhp 9 (2d8)\nMelee bite +9 (1d1 plus poison)\n"
        r"SPECIAL ABILITIES\nPoison (Ex) Bite—injury; save Fort DC 19; frequency 1/round for 4 "
        "rounds; effect 1 Str; cure 1 save."
    )
    await arena(f'/encounter add statblock:"{block}"\n{cast("delay poison", 1)}')
    await arena("/attack by:Asp target:Post\n/rest hours:2")
    assert [(loss.score, loss.damage) for loss in arena["Post"].score_losses] == [("strength", 4)]


@pytest.mark.parametrize(("ally", "rolls"), [(True, "🎲 19, 19, 19, 19"), (False, "✅")])
async def test_the_saves_made_against_an_aura_share_a_line(arena, ally, rolls):
    await arena(
        f"/encounter add name:Fiend ally:{ally} ac:10 hp:90 hd:9 saves:+9/+9/+9 "
        "attacks:4 claws +20 (1d1)"
    )
    await arena(f"{edit('alignment', 'CE').replace('Post', 'Fiend')}\n{cast('holy aura')}")
    text = (await arena("/fullattack by:Fiend target:Post")).text
    assert text.count("against holy aura") == 1
    assert f"4 Fortitude saves against holy aura · {rolls}" in text
