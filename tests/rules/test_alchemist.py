"""Bombs on the attack line, discoveries, mutagens and extracts."""

import pytest

from tests.rules.classed import add, effects_on, left, lost, ones
from tests.rules.printed import numbers

PRINTED = """Ranged bomb +12/+7 (4d6+3 acid or fire)
Special Attacks bomb 3/day (4d6+3 acid or fire, DC 17)"""
THROW = "@bo /attack weapon:bomb target:Ogre"
EXTRACTS = "Alchemist Extracts Prepared (CL 8th)\n3rd-haste\n1st-shield, bomber's eye"


async def test_a_choice_of_energy_is_read_and_is_fire_unless_asked(plain):
    said = await add(plain, "alchemist 8", offence=PRINTED, rest="SQ discovery (acid bomb)")
    assert "Not understood" not in said.private
    await plain("/effect add target:Ogre name:ward modifiers:resist fire 5")
    assert await plain.damage(f"{THROW} dice:10 {ones(6)}") == 2
    assert await plain.damage(f"{THROW} using:acid bomb dice:10 {ones(6)}") == 7


async def test_a_critical_doubles_only_the_first_die_and_intelligence(plain):
    await add(plain, "alchemist 8/rogue 1", offence=f"{PRINTED}, sneak attack +1d6")
    await plain("/effect add target:Ogre name:blinded")
    assert await plain.damage(f"{THROW} dice:20 10 {ones(6)} d100=99") == 11


async def test_fast_bombs_stop_when_they_run_out(plain):
    await add(plain, "alchemist 8", offence=PRINTED, rest="SQ discoveries (fast bombs)")
    full = f"@bo /fullattack weapon:bomb target:Ogre dice:10 10 {ones(6)}"
    assert [await plain.damage(full), await plain.damage(full)] == [14, 7]
    assert "no bomb left" in await plain.refused(full)
    await plain("/undo")
    assert left(plain, "bomb") == 1


@pytest.mark.parametrize(("found", "spent"), [("fast bombs", 2), ("wings", 1)])
async def test_haste_adds_a_bomb_only_with_fast_bombs(plain, found, spent):
    line = "Ranged bomb +6 (4d6+3 fire)"
    await add(plain, "alchemist 8", offence=line, rest=f"SQ discoveries ({found})")
    await plain("@bo /fullattack weapon:bomb target:Ogre using:haste")
    assert left(plain, "bomb") == 11 - spent


@pytest.mark.parametrize(("dice", "splash"), [("10 16", 7), ("10 17", 3), ("1", 0)])
async def test_a_single_throw_splashes_those_named_after_its_target(plain, dice, splash):
    await add(plain, "alchemist 8", offence=PRINTED)
    await plain(f"{THROW}, Orc dice:{dice}")
    assert lost(plain, "Orc") == splash


@pytest.mark.parametrize("way", ["/use ability:bomb choice:{0}", "/attack weapon:bomb using:{1}"])
@pytest.mark.parametrize(("level", "count", "dc"), [(8, 4, 17), (13, 7, 19)])
@pytest.mark.parametrize(
    ("choice", "discovery", "sides", "always", "unless_saved"),
    [
        ("acid", "acid bomb", 6, ["bomb acid"], []),
        ("cold", "frost bomb", 6, [], ["staggered"]),
        ("electricity", "shock bomb", 6, ["dazzled"], []),
        ("sonic", "concussive bomb", 4, [], ["deafened"]),
        ("force", "force bomb", 4, [], ["prone"]),
        ("explosive", "explosive bomb", 6, ["burning"], []),
        ("tanglefoot", "tanglefoot bomb", 6, [], ["entangled", "glued"]),
    ],
)
async def test_a_discovery(
    plain, way, level, count, dc, choice, discovery, sides, always, unless_saved
):
    line = f"Ranged bomb +9 ({count}d6+3 fire)"
    await add(plain, f"alchemist {level}", offence=line, rest=f"SQ discoveries ({discovery})")
    throw = f"@bo {way.format(choice, discovery)} target:Ogre dice:10"
    assert await plain.damage(f"{throw} {dc} {ones(sides)}") == count + 3
    assert effects_on(plain, "Ogre") == always
    await plain(f"{throw} {dc - 1}")
    assert effects_on(plain, "Ogre") == always + unless_saved


async def test_only_the_sheets_own_discoveries_are_choices(plain):
    await add(plain, "alchemist 8", rest="SQ discoveries (frost bomb, smoke bomb)")
    refusal = await plain.refused("@bo /use ability:bomb choice:acid target:Ogre")
    assert "fire, cold, smoke." in refusal


async def test_a_bomb_printed_as_catching_fire_does_so_unasked(plain):
    line = "Ranged bomb +9 (2d6+3 fire plus catch fire)"
    joined = await add(
        plain,
        "alchemist 4",
        offence=f"{line}\nSpecial Attacks bomb 7/day (2d6+3 fire and catch fire)",
    )
    assert "Left to the table" not in joined.private
    assert "Not applied" not in (await plain(f"{THROW} dice:10")).public
    await plain("@bo /use ability:bomb target:Orc dice:10")
    assert effects_on(plain, "Ogre") == effects_on(plain, "Orc") == ["burning"]


async def test_an_acid_bomb_burns_once_more(plain):
    await add(plain, "alchemist 1", rest="SQ discovery (acid bomb)")
    await plain("/encounter start")
    await plain(f"@bo /use ability:bomb choice:acid target:Ogre dice:15 {ones(6)}")
    for _ in range(6):
        await plain("/next")
    assert 4 < lost(plain) <= 10
    assert effects_on(plain, "Ogre") == []


@pytest.mark.parametrize(
    ("level", "found", "choice", "scores", "ac"),
    [
        (1, "wings", "strength", [14, 18, 10, 14, 14, 16], 12),
        (7, "wings", "dexterity", [10, 22, 10, 16, 12, 16], 14),
        (12, "greater mutagen", "constitution and strength", [14, 18, 16, 14, 14, 14], 14),
        (16, "grand mutagen", "strength then dexterity", [18, 24, 14, 14, 12, 14], 19),
    ],
)
async def test_a_mutagen_replaces_the_last(plain, level, found, choice, scores, ac):
    await add(plain, f"alchemist {level}", rest=f"SQ discoveries ({found})")
    await plain("@bo /use ability:mutagen choice:constitution")
    await plain(f"@bo /use ability:mutagen choice:{choice}")
    assert (list(numbers(plain)["scores"].values()), numbers(plain)["ac"]) == (scores, ac)
    assert {effect.rounds for effect in plain["Subject"].effects} == {100 * level}


async def test_a_mutagen_that_dulls_the_mind_weakens_bombs(plain):
    await add(plain, "alchemist 8", offence=PRINTED)
    await plain("@bo /use ability:mutagen choice:strength")
    await plain(f"{THROW}, Orc dice:10 16 {ones(6)}")
    assert (lost(plain), lost(plain, "Orc")) == (6, 3)


@pytest.mark.parametrize(
    "tactics",
    [
        "Base Statistics Without her mutagen, her statistics are AC 12; Dex 14, Wis 16.",
        "Before Combat She quaffs a Dexterity mutagen.",
    ],
)
async def test_a_mutagen_in_the_totals_is_not_counted_twice(plain, tactics):
    ac = "16, touch 14, flat-footed 12 (+4 Dex, +2 natural)"
    await add(plain, "alchemist 4", ac=ac, offence=f"TACTICS\n{tactics}")
    assert effects_on(plain) == ["dexterity mutagen"]
    await plain("@bo /use ability:mutagen choice:dexterity")
    assert numbers(plain)["ac"] == 16
    await plain("/effect remove target:Subject name:dexterity mutagen")
    assert numbers(plain)["ac"] == 12


async def test_an_extract_is_drunk_by_its_maker_alone(plain):
    await add(plain, "alchemist 8", offence=EXTRACTS)
    assert "infusion" in await plain.refused("@bo /cast spell:haste target:Orc")
    await plain("/effect add target:Subject name:gag modifiers:no speech")
    await plain("@bo /cast spell:haste")
    assert "haste" in effects_on(plain)


async def test_an_infusion_serves_one_other_even_if_personal(plain):
    await add(plain, "alchemist 8", offence=EXTRACTS, rest="SQ discoveries (infusion)")
    assert "the one who drinks" in await plain.refused("@bo /cast spell:haste target:Orc, Ogre")
    await plain("@bo /cast spell:shield target:Orc")
    assert effects_on(plain, "Orc") == ["shield"]


@pytest.mark.parametrize("way", ["/use ability:bomb", "/attack weapon:bomb"])
async def test_point_blank_shot_adds_to_the_hit_and_not_the_splash(plain, way):
    await add(plain, "alchemist 8", offence=PRINTED)
    await plain(f"@bo {way} target:Ogre, Orc using:point-blank shot dice:10 2 {ones(6)}")
    assert (lost(plain), lost(plain, "Orc")) == (8, 7)


async def test_the_panel_opens_on_bombs_and_offers_their_discoveries(plain):
    await add(plain, "alchemist 8", offence=PRINTED, rest="SQ discoveries (frost bomb)")
    panel = await plain.press("attack", user="bo")
    assert "bomb (3 left)" in panel.private
    assert [each for each in panel.choices("Options")[1] if "bomb" in each] == ["frost bomb"]


async def test_a_glancing_bomb_deals_half_of_its_least(plain):
    await plain("/rules set single_roll:on")
    await add(plain, "alchemist 8", offence="Ranged bomb +6/+1 (4d6+3 fire)")
    assert await plain.damage("@bo /fullattack weapon:bomb target:Ogre dice:2") == 3


@pytest.mark.parametrize(
    ("then", "more"), [("", 1), ("/effect remove target:Ogre name:bomb acid", 0)]
)
async def test_an_acid_bomb_burns_a_round_after_the_throw(plain, then, more):
    await add(plain, "alchemist 1", rest="SQ discovery (acid bomb)")
    plain.die = lambda sides: 1
    await plain("/encounter start dice:10 5 20")
    first = await plain.damage("@bo /use ability:bomb choice:acid target:Ogre dice:15")
    await plain(f"/next\n/next\n{then}")
    assert lost(plain) == first
    await plain("/next")
    assert (lost(plain), effects_on(plain, "Ogre")) == (first + more, [])
