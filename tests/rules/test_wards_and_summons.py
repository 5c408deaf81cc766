"""Spell turning, spell immunity, hallowed ground, a fiend's summons and other spells."""

import pytest

from fullround_rules.model.printed_summons import printed_summons
from tests.rules.classed import add, effects_on, left, lost, ones


@pytest.fixture
async def cleric(plain):
    await add(plain, "cleric 8", offence="Cleric Spells Prepared (CL 8th)\n1st—bless")
    await plain("/encounter add name:Wight ac:10 hp:900 hd:4")
    await plain("/encounter edit target:Wight field:type value:undead")
    plain.die = lambda sides: min(sides, 2)
    return plain


async def test_spell_turning_returns_spells_until_its_levels_are_spent(cleric):
    await cleric("@bo /cast spell:spell turning")
    for _ in range(8):
        await cleric("/cast spell:magic missile by:Ogre target:Subject caster_level:1")
    assert (lost(cleric), cleric["Subject"].hp, effects_on(cleric)) == (24, 60, [])


@pytest.mark.parametrize("spell", ["fireball dc:30", "scorching ray mod:30"])
async def test_spell_turning_lets_areas_and_rays_through(cleric, spell):
    await cleric(f"@bo /cast spell:spell turning\n/cast spell:{spell} by:Ogre target:Subject")
    assert (lost(cleric), effects_on(cleric)) == (0, ["spell turning"])
    assert cleric["Subject"].hp < 60


@pytest.mark.parametrize(("die", "held"), [(8, "Ogre"), (9, "Subject")])
async def test_a_spell_that_is_partly_turned_has_a_chance_of_each(cleric, die, held):
    await cleric("@bo /cast spell:spell turning")
    await cleric(f"/cast spell:dominate monster by:Ogre target:Subject dc:30 dice:d9={die}")
    assert [c.name for c in cleric.encounter.combatants if c.effects] == [held]


async def test_spell_immunity_stops_only_the_spells_named(cleric):
    await cleric("@bo /cast spell:spell immunity choice:Fireball, poison")
    await cleric("/cast spell:fireball by:Ogre target:Subject, Orc dc:30 caster_level:5")
    assert (cleric["Subject"].hp, lost(cleric, "Orc")) == (60, 10)
    await cleric("/cast spell:lightning bolt by:Ogre target:Subject dc:30 caster_level:5")
    assert cleric["Subject"].hp == 50


@pytest.mark.parametrize(
    ("choice", "why"),
    [("", "names"), ("choice:slow, fear, sleep", "four caster"), ("choice:harm", "lower level")],
)
async def test_spell_immunity_has_limits(cleric, choice, why):
    assert why in await cleric.refused(f"@bo /cast spell:spell immunity {choice}")


@pytest.mark.parametrize(
    ("spell", "damage"), [("desecrate", 6), ("desecrate choice:altar", 7), ("consecrate", 4)]
)
async def test_hallowed_ground_changes_the_blows_of_the_undead_alone(cleric, spell, damage):
    await cleric(f"@bo /cast spell:{spell} target:Wight, Ogre")
    blow = "/attack target:Orc weapon:claw +30 (1d1+4) by:"
    assert [await cleric.damage(blow + name) for name in ("Wight", "Ogre")] == [damage, 5]


@pytest.mark.parametrize(("edition", "taken"), [("pf1", 8), ("3.5", 4)])
async def test_desecrate_makes_a_negative_channel_harder_to_resist(plain, edition, taken):
    await add(plain, "cleric 8", offence="Special Attacks channel negative energy (DC 12, 8d1)")
    await plain(f"/rules set edition:{edition}\n@bo /cast spell:desecrate target:Ogre")
    await plain("@bo /use ability:channel negative energy target:Ogre dice:d20=14")
    assert lost(plain) == taken


async def test_invisibility_purge_shows_whoever_comes_in_later_for_free(plain):
    await add(plain, "cleric 8", offence="Cleric Spells Prepared (CL 8th)\n3rd—invisibility purge")
    await plain("/effect add target:Ogre name:invisible\n@bo /cast spell:invisibility purge")
    assert "invisible" in [effect.name for effect in plain["Ogre"].active_effects]
    await plain("@bo /cast spell:invisibility purge target:Ogre")
    assert "invisible" not in [effect.name for effect in plain["Ogre"].active_effects]


@pytest.mark.parametrize(
    ("target", "die", "damage"), [("Ogre", 8, 0), ("Ogre", 9, 3), ("Wight", 9, 6)]
)
async def test_a_magic_stone_is_an_ordinary_ranged_attack(cleric, target, die, damage):
    await cleric(f"@bo /cast spell:magic stone target:{target} dice:d20={die}")
    assert lost(cleric, target) == damage


async def test_time_stop_lasts_for_the_turn(cleric):
    await cleric("/encounter start")
    assert "3 rounds of actions" in (await cleric("/cast spell:time stop by:Subject")).public
    await cleric("/next")
    assert effects_on(cleric) == []


@pytest.mark.parametrize("level", [1, 7])
async def test_frostbite_fatigues_once_until_its_damage_is_healed(cleric, level):
    touch = f"@bo /cast spell:frostbite target:Ogre mod:30 caster_level:{level}"
    await cleric("/encounter edit target:Subject field:spells value:CL 8; at will-frostbite")
    await cleric(f"{touch}\n{touch}")
    assert (cleric["Ogre"].nonlethal, effects_on(cleric, "Ogre")) == (2 * (2 + level), ["fatigued"])
    await cleric("/heal target:Ogre amount:30")
    assert effects_on(cleric, "Ogre") == []


@pytest.mark.parametrize(
    ("bracket", "offers"),
    [
        ("level 3, 1 imp or 6 lemures, 50%", {"imp": ("1", 50), "lemures": ("6", 50)}),
        ("level 4, 1 omox 30%, or 1d4 imps at 60%", {"omox": ("1", 30), "imps": ("1d4", 60)}),
        ("level 3, 1 imp only, 35%", {"imp": ("1", 35)}),
        ("level 6, 2 greater shadows", {"greater shadows": ("2", 100)}),
        ("level 9, any 2d4 devils of CR 10 or lower, 90%", {}),
    ],
)
def test_the_ways_that_a_summons_is_printed(bracket, offers):
    assert printed_summons(bracket) == offers


@pytest.mark.parametrize(
    ("choice", "die", "come"), [("briar", 60, 3), ("briar", 61, 0), ("subject", 20, 1)]
)
async def test_a_fiends_summons_has_its_chance_and_number(plain, choice, die, come):
    line = "1/day—summon (level 5, 1 subject 20% or 1d4 briar hounds at 60%)"
    await add(plain, "fighter 8", offence=f"Spell-Like Abilities (CL 8th)\n{line}")
    plain.die = lambda sides: die if sides == 100 else min(3, sides)
    await plain(f"@bo /cast spell:summon choice:{choice}")
    assert sum(c.summoner is not None for c in plain.encounter.combatants) == come
    assert left(plain, "summon") == 0


async def test_crushing_coils_follow_a_constrict(plain):
    await add(
        plain,
        "fighter 8",
        melee="tail slap +5 (1d1 plus grab)",
        offence="Special Attacks constrict (2d6 plus crushing coils)",
        rest="SPECIAL ABILITIES\nCrushing Coils (Ex) Its victim makes a DC 25 Fortitude save.",
    )
    said = await plain(f"@bo /check kind:grab target:Ogre dice:d20=20,19 d8=3 {ones(6)}")
    assert (lost(plain), effects_on(plain, "Ogre")) == (2, ["unconscious"])
    assert "played" not in said.text
