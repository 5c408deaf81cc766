"""What the panels offer to an alchemist, a gunslinger, a bard, a cleric and a magus."""

import pytest

from tests.support.combatants import effects
from tests.support.game import PLAIN

BLOCK = """Ada CR 8
Human {level}
N Medium humanoid (human)
Init +2
AC 15, touch 12, flat-footed 13
hp 60 (9d8+18)
Fort +6, Ref +6, Will +6
{lines}
Str 14, Dex 14, Con 14, Int 16, Wis 14, Cha 14
Base Atk +6; CMB +8; CMD 20
"""
MAGUS = """Melee scimitar +9/+4 (1d6+2/18-20)
Special Attacks spell combat, spellstrike
Magus Spells Prepared (CL 9th; concentration +1)
2nd—frigid touch
1st—shield, floating disk"""


@pytest.fixture
def begin(game, tmp_path):
    async def with_ada(level, lines):
        file = tmp_path / "ada.txt"
        file.write_text(BLOCK.format(level=level, lines=lines), encoding="utf-8")
        await game(f"""
            {PLAIN}
            @ana /encounter join file:{file} at:20
            @bo /encounter join name:Pip ac:15 hp:30 hd:3 at:10
            /encounter add name:Ogre ac:12 hp:90 hd:4 saves:+1/+1/+1 at:5
            /encounter add name:Orc ac:12 hp:90 hd:4 saves:+1/+1/+1 at:4
            /encounter start
        """)
        game.die = lambda sides: min(sides, 10)

    return with_ada


async def chosen(game, name):
    panel = await game.press("powers", user="ana")
    return await game.choose(panel, "Spell or ability", name, user="ana")


async def test_a_bomb_opens_as_one_throw_and_splashes_the_other_targets(game, begin):
    await begin(
        "alchemist 3", "Ranged bomb +6 (2d6+3 fire)\nSpecial Attacks bomb 6/day (2d6+3 fire)"
    )
    panel = await game.press("attack", user="ana")
    assert list(panel.choices("Change the attack")[1]) == ["One attack: bomb (6 left)"]
    await game.choose(panel, "Attack whom? Splash whom?", "Ogre", "Orc", user="ana")
    assert (game["Ogre"].hp, game["Orc"].hp) == (90 - 15, 90 - 5)


async def test_a_bomb_that_only_wears_a_guard_says_that_its_splash_is_unplayed(game, begin):
    await begin("alchemist 3", "Ranged bomb +6 (2d6+3 fire)\nSpecial Attacks bomb 6/day")
    await game("/rules set preset:balanced")
    said = await game("@ana /attack target:Ogre, Orc dice:2")
    assert "guard −8" in said.public
    assert "where it lands, and its splash" in said.public


async def test_fast_bombs_keep_their_full_attack(game, begin):
    lines = "Ranged bomb +9 (5d6+3 fire)\nSpecial Attacks bomb 9/day\nSQ discoveries (fast bombs)"
    await begin("alchemist 9", lines)
    assert "Full attack: bomb" in (await game.press("attack", user="ana")).private


async def test_both_range_increments_are_offered(game, begin):
    await begin("gunslinger 3", "Ranged musket +8 (1d12/x4)")
    panel = await game.press("attack", user="ana")
    assert {"range 2", "range 3"} <= set(panel.choices("Options")[1])


async def test_a_dropped_weapon_opens_as_the_one_attack_that_picks_it_up(game, begin):
    await begin("magus 9", MAGUS)
    await game("/check kind:disarm by:Ogre target:Ada mod:30 dice:20")
    panel = await game.press("attack", user="ana")
    assert "one attack picks up the scimitar" in panel.private
    assert (await game.tap(panel, "⚔️ Ogre", "ana")).data["damage"] == 8


async def test_a_bard_finds_inspire_courage_by_name(game, begin):
    await begin("bard 9", "Special Attacks bardic performance 20 rounds/day (inspire courage +2)")
    panel = await chosen(game, "bardic performance (inspire courage, 20 left)")
    assert panel.private.count("inspire courage") == 1


async def test_buffs_offer_those_whom_they_can_reach(game, begin):
    await begin("cleric 9", "Spells Prepared (CL 9th)\n3rd—prayer, haste\n1st—divine favor")
    assert list((await chosen(game, "divine favor")).choices("On whom")[1]) == ["Ada · unhurt"]
    await game.tap(await chosen(game, "haste"), "The party", "ana")
    await game.tap(await chosen(game, "prayer"), "Both sides", "ana")
    assert effects(game["Pip"]) == ["haste", "prayer"]
    assert [effect.id for effect in game["Orc"].effects] == ["hostile prayer"]


async def test_a_long_list_has_what_is_only_announced_last(game, begin):
    unknown = ", ".join(f"charm of {a}{b}" for a in "abcde" for b in "aeiou")
    await begin("wizard 9", f"Spells Prepared (CL 9th)\n3rd—slow, haste\n1st—{unknown}")
    panel = await game.press("powers", user="ana")
    assert list(panel.choices("Choose: spells, announced")[1])[:2] == [
        "haste (1 left)",
        "slow (1 left)",
    ]


async def test_spell_combat_marks_an_unplayed_spell_and_tells_a_lost_one_first(game, begin):
    await begin("magus 9", MAGUS)
    panel = await game.press("attack", user="ana")
    assert "floating disk (1 left, announced)" in panel.choices("Spell combat")[1]
    said = await game("@ana /fullattack target:Ogre spell:shield using:casting defensively")
    assert said.public.index("the spell is lost") < said.public.index("scimitar")


@pytest.mark.parametrize(("die", "damage", "rounds"), [(10, 32, "1 round"), (20, 64, "10 rounds")])
async def test_frigid_touch_staggers_for_longer_on_a_critical(game, begin, die, damage, rounds):
    await begin("magus 9", MAGUS)
    said = await game(f"@ana /attack target:Ogre spell:frigid touch dice:{die}")
    assert said.data["damage"] == damage
    assert f"**staggered** for {rounds}" in said.public


async def test_a_cackle_leaves_out_the_dead(game, begin):
    await begin("witch 3", "Special Attacks hexes (cackle, evil eye)")
    for foe in ("Ogre", "Orc"):
        await game(f"@ana /use ability:evil eye target:{foe}")
    await game("/damage target:Ogre amount:200")
    said = await game.tap(await chosen(game, "cackle"), "Use it", "ana")
    assert "Orc" in said.public
    assert "Ogre" not in said.public


async def test_a_prayer_is_not_told_as_a_blessing_on_the_foes(game, begin):
    await begin("cleric 9", "Spells Prepared (CL 9th)\n3rd—prayer")
    await game.tap(await chosen(game, "prayer"), "Both sides", "ana")
    await game("/next\n" * 4)
    story = (await game("/recap")).data["story"]
    assert "called down a blessing" in story
    assert "blessing on" not in story


BOMBS = "Ranged bomb +6 (2d6+3 fire)\nSpecial Attacks bomb 6/day (2d6+3 fire)"


@pytest.mark.parametrize("throw", ["/attack weapon:bomb", "/use ability:bomb"])
async def test_fix_moves_a_bomb_and_keeps_its_splash(game, begin, throw):
    await begin("alchemist 3", BOMBS)
    fix = await game.tap(await game(f"@ana {throw} target:Ogre, Orc, Pip"), "Fix", "ana")
    said = await game.choose(fix, "Another target", "Orc", user="ana")
    assert [game[name].hp for name in ("Orc", "Ogre", "Pip")] == [75, 85, 25]
    fix = await game.tap(said, "Fix", "ana")
    await game.choose(fix, "Others that it catches", "Ogre", user="ana")
    assert [game[name].hp for name in ("Orc", "Ogre", "Pip")] == [75, 85, 30]


async def test_fix_changes_a_hexs_choice(game, begin):
    await begin("witch 3", "Special Attacks hexes (evil eye)")
    said = await game("@ana /use ability:evil eye target:Ogre choice:ac")
    await game.choose(await game.tap(said, "Fix", "ana"), "Another choice", "attack", user="ana")
    assert [effect.choice for effect in game["Ogre"].effects] == ["attack rolls"]


@pytest.mark.parametrize("use", ["/use ability:wild shape", "/cast spell:summon nature's ally v"])
async def test_fix_changes_a_shape_or_a_summoned_creature(game, begin, use):
    await begin("druid 9", "Special Attacks wild shape 3/day")
    first, second, *_ = await game.suggest("choice", user="ana", ability="wild shape")
    await game(f"@ana {use} choice:{second}")
    meant = [(c.name, c.sheet) for c in game.encounter.combatants]
    await game("/undo")
    fix = await game.tap(await game(f"@ana {use} choice:{first}"), "Fix", "ana")
    await game.choose(fix, "Another choice", second, user="ana")
    assert [(c.name, c.sheet) for c in game.encounter.combatants] == meant


async def test_the_gm_can_leave_a_maguss_full_panel_for_someone_else(game, begin):
    await begin("magus 9", MAGUS)
    panel = await game.press("attack")
    assert {"⚔️ Ogre", "Maneuver…"} <= set(panel.buttons)
    panel = await game.choose(await game.tap(panel, "Act as"), "Act as", "Orc")
    assert panel.private.startswith("**Orc**")


async def test_an_area_shows_its_dice_once_and_each_target_once(game, begin):
    await begin("wizard 3", "")
    await game("/rules set hide_numbers:off")
    said = await game("@ana /cast spell:fireball target:Ogre, Orc dc:15 caster_level:3")
    assert "🎲 3d6 fire (6, 6, 6) = **18**" in said.public
    assert (said.public.count("Ogre"), said.public.count("↳ 72/90 HP")) == (1, 2)


async def test_an_areas_dice_keep_a_resistance_and_a_foes_level_hidden(game, begin):
    await begin("wizard 3", "")
    await game("/effect add target:Ogre name:ward modifiers:resist fire 5")
    said = await game("@ana /cast spell:fireball target:Ogre dc:15 caster_level:3")
    assert "🎲 3d6 fire\n" in said.public
    said = await game("/cast spell:fireball target:Ada, Pip dc:15 by:Orc")
    assert "d6" not in said.public


async def test_a_defence_names_the_part_of_a_blow_that_it_met(game, begin):
    await begin("fighter 3", "Melee sword +9 (1d8 plus 1d6 fire and 1d6 cold)")
    await game("/effect add target:Ogre name:ward modifiers:immune fire, resist cold 5")
    assert "(immune to fire, cold resisted)" in (await game("@ana /attack target:Ogre")).public


async def test_a_sorcerer_quickens_a_spell_in_a_slot_four_levels_higher(game, begin):
    spells = "Sorcerer Spells Known (CL 10th)\n5th (3/day)—cone of cold\n1st (7/day)—magic missile"
    await begin("sorcerer 10", f"{spells}\nFeats Quicken Spell")
    panel = await game.choose(await chosen(game, "magic missile"), "Metamagic", "quick", user="ana")
    assert "(quickened)" in (await game.tap(panel, "🪄 Ogre", "ana")).public
    assert dict(game["Ada"].spent) == {"sorcerer 5": 1}
    assert "no slot 4" in await game.refused("@ana /cast spell:cone of cold using:quicken")


async def test_selective_channeling_leaves_out_as_many_as_the_charisma_modifier(game, begin):
    channel = "Special Attacks channel positive energy 5/day (DC 15, 1d6)"
    await begin("cleric 9", f"{channel}\nFeats Selective Channeling")
    await game("/damage target:Ada, Pip, Ogre, Orc amount:10")
    panel = await chosen(game, "channel")
    await game.choose(panel, "Heal everyone but… (up to 2)", "Ogre", user="ana")
    assert [game[name].hp for name in ("Ada", "Pip", "Ogre", "Orc")] == [56, 26, 80, 86]


async def test_spell_immunity_takes_several_spells_from_its_menu(game, begin):
    await begin("cleric 9", "Cleric Spells Prepared (CL 9th)\n4th—spell immunity")
    panel = await game.choose(await chosen(game, "spell imm"), "Which", "slow", "fear", user="ana")
    await game.tap(panel, "🪄 Pip", "ana")
    assert [effect.choice for effect in game["Pip"].effects] == ["slow, fear"]


async def test_a_bonded_object_gives_a_spell_back_and_a_familiar_does_not(game, begin):
    spells = "Wizard Spells Prepared (CL 9th)\n1st—shield"
    await begin("wizard 9", f"{spells}\nSQ arcane bond (ring)")
    await game("@ana /cast spell:shield\n@ana /use ability:arcane bond\n@ana /cast spell:shield")
    await game("/encounter edit target:Ada field:specials value:arcane bond (cat)")
    assert "arcane bond" not in " ".join((await game.press("powers")).choices("Spell or")[1])


async def test_an_arcane_pool_adds_to_magic_weapon(game, begin):
    await begin("magus 3", "Melee scimitar +9 (1d6+2)\nCombat Gear oil of magic weapon")
    await game("@ana /use ability:oil of magic weapon\n@ana /use ability:arcane pool")
    assert await game.damage("@ana /attack target:Ogre") == 6 + 2 + 2


async def test_spell_combat_tells_a_save_before_the_blows(game, begin):
    await begin("magus 9", MAGUS.replace("shield", "color spray (DC 5)"))
    said = await game("@ana /fullattack target:Ogre spell:color spray")
    assert said.public.index("Will save") < said.public.index("scimitar")


async def test_misfortune_shows_the_die_that_it_set_aside(game, begin):
    await begin("fighter 3", "Melee sword +9 (1d8)")
    await game("/effect add target:Ada name:misfortune")
    said = await game("@ana /attack target:Ogre dice:d20=15,4")
    assert "🎲 4 + 9 = **13** · rolled twice, setting aside 15" in said.public


async def test_a_latecomers_stench_is_named_as_it_arrives(game, begin, tmp_path):
    await begin("fighter 3", "")
    file = tmp_path / "brute.txt"
    file.write_text(BLOCK.format(level="", lines="Aura stench (DC 15)"), encoding="utf-8")
    await game("/next\n/next\n/next")
    assert "stench waits" in (await game(f"/encounter add name:Brute file:{file}")).text


async def test_an_aid_names_the_foe_that_it_is_against(game, begin):
    await begin("fighter 3", "Melee sword +9 (1d8)")
    said = await game("@ana /check kind:aid another target:Pip vs:Orc")
    assert "**Pip**: **aided against Orc**" in said.public
