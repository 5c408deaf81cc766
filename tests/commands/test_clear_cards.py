"""Cards say one true thing, to someone who has read no manual."""

import pytest

from fullround_rules.readers.attack_line import parse_attacks
from tests.support.game import CINEMATIC

HERO = "@ana /encounter join name:Hero ac:18 hp:37 hd:7 at:20 attacks:club +2 (1d1+4)"
OGRE = "/encounter add name:Ogre ac:22 hp:85 hd:10 at:10"


async def test_bands_are_given_only_when_they_are_true(game):
    await game(OGRE)
    assert "hits" not in (await game("/encounter show name:Ogre")).private
    await game("/encounter edit target:Ogre field:threshold value:0")
    assert "hits from 11 / 16 / 21 / 26" in (await game("/encounter show name:Ogre")).private


async def test_a_sheet_has_one_hp_total_and_a_slash_means_left_of_most(game):
    await game(CINEMATIC)
    said = await game("@ana /encounter join statblock:Pip CR 6 Init +1 AC 18 hp 37 (7d8+7)")
    assert "**HP** 11" in said.private
    assert "**HP** 37" not in said.private
    assert "Guard 63, then AC 9" in said.private
    assert "63/9" not in said.private


async def test_a_sheet_has_one_ac(game):
    await game("/rules set a20:on")
    await game("@ana /character import statblock:Kara CR 3 Init +0 AC 20 hp 30 (4d10+8)")
    await game("@ana /character set name:Kara field:bdb value:11")
    shown = (await game("@ana /character show name:Kara")).private
    assert "**AC** 21" in shown
    assert "AC 20" not in shown.replace("*", "")


async def test_the_guard_is_explained_once_a_fight(game):
    await game(f"{OGRE}\n{HERO}\n/encounter start")
    missed = (await game("@ana /attack target:Ogre dice:1 5")).public
    assert "🛡️ guard −3" in missed
    assert "Break it to wound" in missed
    assert "▰▰▰▱" in missed
    assert "110" not in missed
    assert "to wound" not in (await game("@ana /attack target:Ogre mod:70 dice:10")).public
    await game("/encounter end keep:on\n/encounter start")
    assert "to wound" in (await game("@ana /attack target:Ogre dice:5")).public
    assert "Guard, which attacks must break" in (await game("@ana /encounter show")).private


async def test_nobody_is_both_stable_and_dead(plain):
    await plain(f"{HERO}\n/encounter edit target:Hero field:hp value:-24")
    assert "dies at -10" in await plain.refused(
        "/encounter edit target:Hero field:state value:stable"
    )


async def test_the_dying_take_one_line_and_no_turn(plain):
    await plain(f"/encounter add name:Goblin count:3 group:true ac:9 hp:5 at:15\n{OGRE}\n{HERO}")
    await plain("/encounter start\n/damage target:goblins amount:6")
    lines = (await plain("/next dice:2 2 19")).public.splitlines()
    assert [line for line in lines if "Goblin" in line and " fell." not in line] == [
        "🩸 Goblin 1 and Goblin 2 are **dying** · 💤 Goblin 3 is **stable**"
    ]
    assert [c.name for c in plain.encounter.acting] == ["Ogre"]
    assert plain["Goblin 1"].hp == -2


async def test_turns_still_pass_when_everyone_is_down(plain):
    await plain(f"{OGRE}\n{HERO}\n/encounter start")
    await plain("/effect add target:Hero, Ogre name:unconscious")
    said = await plain("/next")
    assert [c.name for c in plain.encounter.acting] == ["Ogre"]
    assert {"End fight", "End turn"} <= set(said.buttons)


@pytest.mark.parametrize(
    ("name", "plural", "short"),
    [
        ("Human Skeleton", "skeletons", "hum 1"),
        ("Briar Hound", "briar hounds", "bri 1"),
        ("Dire Wolf", "wolves", "wol 1"),
        ("Harpy", "harpies", "har 1"),
    ],
)
async def test_plurals_and_short_names_are_found(plain, name, plural, short):
    await plain(f"/encounter add name:{name} count:3 ac:9 hp:9 saves:0/0/0 group:true\n{HERO}")
    assert (await plain(f"/check kind:will by:{plural}")).public.count(name) == 3
    await plain(f"/damage target:{short} amount:2")
    assert plain[f"{name} 1"].hp == 7
    await plain("/encounter start dice:1\n/next")
    said = await plain(f"/attack by:{plural} target:Hero weapon:bite +0 (1d1)")
    assert f"**{name} 1** →" in said.public


@pytest.mark.parametrize("hp", [-3, -30])
@pytest.mark.parametrize(
    "line",
    [
        "/heal target:Ogre amount:5",
        "/effect add target:Ogre name:shaken",
        "/damage target:Ogre amount:5",
    ],
)
async def test_a_fallen_character_cannot_act(plain, line, hp):
    await plain(f"{OGRE}\n{HERO}\n/encounter edit target:Hero field:hp value:{hp}")
    assert "can't act" in await plain.refused(f"@ana {line}")
    await plain(f"{line} by:Hero")


async def test_temporary_hp_count_against_staggering(plain):
    await plain(f"{OGRE}\n{HERO}\n/encounter edit target:Hero field:nonlethal value:37")
    assert "staggered" in await plain.refused("@ana /fullattack target:Ogre")
    await plain("/heal target:Hero amount:5 temporary:true\n@ana /fullattack target:Ogre")


@pytest.mark.parametrize(
    ("typed", "damage"),
    [
        ("1d8 + -1 + 4", "1d8+3"),
        ("1d8+-1", "1d8-1"),
        ("1d8 + +2 - -1", "1d8+3"),
        ("1d8+2+-2", "1d8"),
    ],
)
def test_damage_as_sheets_export_it(typed, damage):
    assert parse_attacks(f"club +10 ({typed})")[0][0].damage == damage


async def test_a_recap_gives_no_false_credit_and_tells_no_labels(plain):
    await plain(f"{OGRE}\n{HERO}\n/encounter start\n/effect add target:Ogre name:stunned")
    await plain("/effect add target:Ogre name:summoned\n/next\n/next")
    story = (await plain("/recap")).data["story"]
    assert "stunned" in story
    assert "Hero" not in story.split(". ")[-1]
    assert "summoned" not in story


async def test_a_poison_takes_hold_in_only_one_recap(plain):
    plain.die = lambda sides: min(2, sides)
    await plain(f"{OGRE}\n{HERO}\n/encounter start dice:20 1")
    await plain("/cast by:Ogre spell:poison target:Hero caster_level:7 dc:40 dice:19")
    await plain("/next\n" * 4)
    assert plain["Hero"].score_losses[0].damage > 2
    assert "poison" not in (await plain("/recap round:2")).data["story"]


async def test_the_surprised_spring_no_ambush(plain):
    await plain(f"{OGRE}\n{HERO}\n/encounter start surprised:Hero")
    await plain("/attack by:Hero target:Ogre dice:2\n/next")
    assert (await plain("/recap round:1")).data["title"] not in ("Ambush", "Without Warning")


async def test_a_natural_1_that_breaks_a_guard_is_said_to_miss(game):
    await game(OGRE)
    await game(HERO)
    said = await game("/attack by:Hero target:Ogre mod:200 dice:1,5")
    assert "**breaks the guard** · no wound" in said.public


async def test_sneak_attack_is_not_offered_as_an_action(game):
    block = "Pip CR 6 Init +1 AC 18 hp 37 (7d8+7) Special Attacks sneak attack +4d6"
    await game(f"@ana /encounter join statblock:{block}")
    assert "**Also** sneak attack" in (await game("@ana /action list")).private
