"""A warpriest's blessings and a bloodrager's bloodline powers, at two levels each."""

import pytest

from fullround_rules.engine.abilities.powers import special_powers
from tests.rules.arena import check_bonus, set_fields
from tests.rules.classed import add, effects_on, left, lost
from tests.rules.printed import numbers

BLOW = "@bo /attack target:Ogre mod:30 dice:d20=10"
CRITICAL = "@bo /attack target:Ogre mod:30 dice:d20=20,19"
CLUBBED = "/attack by:Ogre target:Subject weapon:club +30 (1d1+9) dice:d20=10"
RAGE = "@bo /use ability:bloodrage"


async def warpriest(game, level, blessings, **lines):
    await add(game, f"warpriest {level}", rest=f"SQ blessings ({blessings})", **lines)
    game.die = lambda sides: 1


async def bloodrager(game, level, bloodline, **lines):
    spells = f"Bloodrager Spells Known (CL 4th)\n1st (2/day)—shield\nBloodline {bloodline}"
    await add(game, f"bloodrager {level}", offence=spells, **lines)
    game.die = lambda sides: 1


@pytest.mark.parametrize(
    ("level", "printed", "held"),
    [
        (2, "destruction, fire", {"destructive attacks", "fire strike"}),
        (10, "Sun: blinding strike, cleansing fire", {"blinding strike"}),
        (10, "war", {"war mind", "battle lust"}),
        (2, "holy strike", {"holy strike"}),
    ],
)
async def test_the_ways_that_blessings_are_printed(plain, level, printed, held):
    await warpriest(plain, level, printed)
    powers = special_powers(plain["Subject"].sheet)
    assert {p.name for p in powers if p.pool == "blessings"} == {"blessings", *held}


@pytest.mark.parametrize(
    ("level", "blessing", "power", "more"),
    [
        (1, "destruction", "destructive attacks", 1),
        (12, "destruction", "destructive attacks", 6),
        (1, "fire", "fire strike", 1),
        (1, "good", "holy strike", 0),
        (10, "war", "battle lust", 2),
    ],
)
async def test_a_blessing_adds_damage_for_one_use(plain, level, blessing, power, more):
    await warpriest(plain, level, blessing)
    await plain(f"@bo /use ability:{power}\n{BLOW}")
    assert (lost(plain), left(plain, "blessings")) == (4 + more, 2 + level // 2)


@pytest.mark.parametrize(("level", "bonus"), [(9, 1), (10, 2), (19, 2), (20, 3)])
async def test_increased_defense(plain, level, bonus):
    await warpriest(plain, level, "protection")
    await plain("@bo /use ability:increased defense")
    assert numbers(plain)["ac"] == 10 + bonus


@pytest.mark.parametrize(("level", "dr"), [(11, 1), (12, 2), (17, 4), (18, 5), (20, 5)])
async def test_armor_of_earth(plain, level, dr):
    await warpriest(plain, level, "earth")
    await plain("@bo /use ability:armor of earth")
    assert await plain.damage(CLUBBED) == 10 - dr


@pytest.mark.parametrize(
    ("level", "die", "result"), [(2, 12, "blinded"), (2, 13, "dazzled"), (8, 15, "blinded")]
)
async def test_blinding_strike(plain, level, die, result):
    await warpriest(plain, level, "sun")
    await plain(f"@bo /use ability:blinding strike target:Ogre dice:d20={die}")
    assert effects_on(plain, "Ogre") == [result]


@pytest.mark.parametrize(
    ("level", "bloodline", "ac"),
    [(3, "destined", 8), (4, "destined", 9), (12, "destined", 11), (8, "draconic (red)", 10)],
)
async def test_a_bloodlines_armour_comes_with_the_rage(plain, level, bloodline, ac):
    await bloodrager(plain, level, bloodline)
    assert numbers(plain)["ac"] == 10
    await plain("@bo /use ability:bloodrage")
    assert numbers(plain)["ac"] == ac


@pytest.mark.parametrize(
    ("level", "bloodline", "taken"), [(7, "abyssal", 20), (8, "abyssal", 15), (8, "infernal", 10)]
)
async def test_a_bloodlines_resistance(plain, level, bloodline, taken):
    await bloodrager(plain, level, bloodline)
    await plain("@bo /use ability:bloodrage")
    assert await plain.damage("/damage target:Subject amount:20 fire") == taken


@pytest.mark.parametrize(
    ("level", "bloodline", "die", "given"),
    [(2, "aberrant", 12, ["staggered"]), (2, "aberrant", 13, []), (8, "fey", 15, ["confused"])],
)
async def test_a_raging_critical_has_the_raging_dc(plain, level, bloodline, die, given):
    await bloodrager(plain, level, bloodline)
    await plain(f"@bo /use ability:bloodrage\n@bo /attack target:Ogre dice:d20=20,19,{die}")
    assert effects_on(plain, "Ogre") == given


async def test_a_feys_haste_ends_with_the_rage(plain):
    await bloodrager(plain, 12, "fey")
    await plain("@bo /use ability:bloodrage")
    assert effects_on(plain) == ["rage", "haste"]
    await plain("@bo /use ability:bloodrage")
    assert effects_on(plain) == ["fatigued"]


async def test_hellfire_needs_a_rage_and_lasts_a_round(plain):
    await bloodrager(plain, 1, "infernal")
    assert "a bloodrage" in await plain.refused("@bo /use ability:hellfire strike")
    await plain(f"@bo /use ability:bloodrage\n@bo /use ability:hellfire strike\n{BLOW}")
    assert (lost(plain), left(plain, "hellfire strike")) == (4 + 2 + 1, 2)


def power(game, name):
    return next(each for each in special_powers(game["Subject"].sheet) if each.name == name)


async def foe(game, lines, kind="N Medium humanoid"):
    text = f"Foe CR 3\\n{kind}\\n{lines}\\nAC 10\\nhp 900 (8d8)\\nFort +0, Ref +0, Will +0"
    await game(f'/encounter add statblock:"{text}"')


@pytest.mark.parametrize("level", [1, 10])
@pytest.mark.parametrize(
    ("blessing", "name", "against", "same"),
    [
        ("chaos", "anarchic strike", "LN", "anarchic"),
        ("evil", "unholy strike", "NG", "unholy"),
        ("good", "holy strike", "NE", "holy"),
        ("law", "axiomatic strike", "CN", "axiomatic"),
        ("earth", "acid strike", "N", "corrosive"),
        ("fire", "fire strike", "N", "flaming burst"),
        ("water", "ice strike", "N", "icy burst"),
        ("weather", "storm strike", "N", "shocking burst"),
    ],
)
async def test_a_strike_adds_a_die_unless_the_weapon_has_it(
    plain, level, blessing, name, against, same
):
    weapon = f"{same} club" if level == 10 else "club"
    await warpriest(plain, level, blessing, melee=f"{weapon} +5 (1d1+3)")
    await set_fields(plain, "Ogre", f"alignment={against}")
    before = await plain.damage(BLOW)
    await plain(f"@bo /use ability:{name}")
    assert await plain.damage(BLOW) - before == (level == 1)


async def test_two_strikes_share_a_weapon(plain):
    await warpriest(plain, 2, "fire, good")
    await set_fields(plain, "Ogre", "alignment=CE; dr=3/good")
    await plain("@bo /use ability:fire strike\n@bo /use ability:holy strike")
    assert await plain.damage(BLOW) == 4 + 1 + 1


@pytest.mark.parametrize(
    ("level", "blessing", "name", "kind", "more"),
    [
        (1, "death", "from the grave", "intimidate", 4),
        (10, "death", "from the grave", "will", 0),
        (3, "strength", "strength blessing", "trip target:Ogre", 1),
        (4, "strength", "strength blessing", "trip target:Ogre", 2),
        (4, "strength", "strength blessing", "climb", 2),
        (4, "strength", "strength blessing", "strength", 2),
        (4, "strength", "strength blessing", "stealth", 0),
        (1, "nobility", "nobility blessing choice:saves", "will", 2),
        (10, "nobility", "nobility blessing choice:skills", "climb", 2),
        (10, "nobility", "nobility blessing choice:ability checks", "wisdom", 2),
        (1, "war", "war mind choice:saves", "reflex", 1),
        (10, "war", "war mind choice:ac", "reflex", 0),
        (10, "protection", "increased defense", "reflex", 2),
    ],
)
async def test_a_blessings_bonus_on_a_roll(plain, level, blessing, name, kind, more):
    await warpriest(plain, level, blessing)
    before = await check_bonus(plain, kind, "Subject")
    await plain(f"@bo /use ability:{name}")
    assert await check_bonus(plain, kind, "Subject") - before == more


@pytest.mark.parametrize(
    ("level", "senses", "taken"), [(1, "darkvision 60 ft.", 0), (10, "see in darkness", 10)]
)
async def test_enshrouding_darkness(plain, level, senses, taken):
    await warpriest(plain, level, "darkness")
    await foe(plain, f"Init +0; Senses {senses}; Perception +0")
    await plain("@bo /use ability:enshrouding darkness")
    assert await plain.damage(CLUBBED.replace("Ogre", "Foe")) == taken


@pytest.mark.parametrize(
    ("level", "blessing", "name", "die", "given"),
    [
        (11, "darkness", "darkened vision", 17, []),
        (12, "darkness", "darkened vision", 17, ["blinded"]),
        (1, "plant", "creeping vines", 12, []),
        (2, "plant", "creeping vines", 12, ["entangled"]),
    ],
)
async def test_a_blessings_dc(plain, level, blessing, name, die, given):
    await warpriest(plain, level, blessing)
    await plain(f"@bo /use ability:{name} target:Ogre dice:d20={die}")
    assert effects_on(plain, "Ogre") == given


@pytest.mark.parametrize(
    ("weakness", "result"), [("light sensitivity", "blinded"), ("vampire weaknesses", "dazzled")]
)
async def test_blinding_strike_is_worse_only_for_weak_eyes(plain, weakness, result):
    await warpriest(plain, 2, "sun")
    await foe(plain, f"Init +0\\nWeaknesses {weakness}")
    await plain("@bo /use ability:blinding strike target:Foe dice:d20=16")
    assert effects_on(plain, "Foe") == [result]


@pytest.mark.parametrize(
    ("level", "kind", "given"),
    [
        (1, "humanoid", ["staggered", "unconscious"]),
        (10, "undead", ["staggered"]),
        (1, "construct", []),
    ],
)
async def test_two_touches_of_repose(plain, level, kind, given):
    await warpriest(plain, level, "repose")
    await set_fields(plain, "Ogre", f"type={kind}")
    await plain("@bo /use ability:repose blessing target:Ogre dice:d20=19\n" * 2)
    assert effects_on(plain, "Ogre") == given


@pytest.mark.parametrize(("level", "taken"), [(14, 20), (15, 10)])
async def test_the_aura_of_protection_holds_its_warpriest(plain, level, taken):
    await warpriest(plain, level, "protection")
    await plain("@bo /use ability:major protection blessing target:Orc")
    for name in ("Orc", "Subject"):
        assert await plain.damage(f"/damage target:{name} amount:30 sonic") == taken


@pytest.mark.parametrize(
    ("level", "blessing", "name", "burnt"),
    [
        (10, "fire", "armor of flame", 11),
        (16, "fire", "armor of flame", 16),
        (14, "water", "armor of ice", 15),
        (16, "water", "armor of ice", 16),
    ],
)
async def test_a_blessed_fire_shield_passes_spell_resistance(plain, level, blessing, name, burnt):
    await warpriest(plain, level, blessing)
    await set_fields(plain, "Ogre", "sr=40")
    await plain(f"@bo /use ability:{name}\n{CLUBBED}")
    assert lost(plain) == burnt


@pytest.mark.parametrize(("level", "weapon"), [(10, "club"), (20, "vicious club")])
async def test_battle_lust_makes_a_weapon_vicious_once(plain, level, weapon):
    await warpriest(plain, level, "war", melee=f"{weapon} +5 (1d1+3)")
    await plain(f"@bo /use ability:battle lust\n{BLOW}")
    subject = plain["Subject"]
    assert (lost(plain), 60 - subject.hp + subject.nonlethal) == (6, 1)


@pytest.mark.parametrize(("level", "die", "taken"), [(10, 50, 10), (20, 51, 20)])
async def test_heart_of_carnage(plain, level, die, taken):
    await warpriest(plain, level, "destruction")
    await plain("@bo /use ability:heart of carnage")
    assert await plain.damage(CLUBBED.replace("d20=10", f"d20=20,19 d100={die}")) == taken


@pytest.mark.parametrize("level", [10, 20])
async def test_the_healing_blessing_heals_each_turn(plain, level):
    await warpriest(plain, level, "healing")
    await plain("/damage target:Subject amount:20\n@bo /use ability:major healing blessing")
    await plain("/encounter start\n/next\n/next")
    assert plain["Subject"].hp == 43


@pytest.mark.parametrize("level", [1, 10])
async def test_liberation_frees_the_paralysed(plain, level):
    await warpriest(plain, level, "liberation")
    await plain("/effect add name:paralyzed target:Subject\n@bo /use ability:liberation blessing")
    assert await plain.damage(BLOW) == 4


@pytest.mark.parametrize(("level", "had", "images"), [(1, 0, [1]), (10, 4, [4])])
async def test_a_double_leaves_mirror_images_as_they_are(plain, level, had, images):
    await warpriest(plain, level, "trickery")
    if had:
        await plain(f"/effect add name:mirror image {had} target:Subject")
    await plain("/use by:Subject ability:trickery blessing")
    assert [effect.size for effect in plain["Subject"].effects] == images


@pytest.mark.parametrize("level", [10, 20])
async def test_the_trickster_stays_unseen_after_a_blow(plain, level):
    await warpriest(plain, level, "trickery")
    await plain(f"@bo /use ability:major trickery blessing\n{BLOW}")
    assert effects_on(plain) == ["invisible"]


@pytest.mark.parametrize(
    ("take", "held", "name", "action"),
    [
        (warpriest, "plant", "creeping vines", "swift"),
        (warpriest, "strength", "strength blessing", "swift"),
        (warpriest, "liberation", "liberation blessing", "swift"),
        (warpriest, "trickery", "trickery blessing", "move"),
        (warpriest, "trickery", "major trickery blessing", "swift"),
        (bloodrager, "destined", "destined strike", "free"),
        (bloodrager, "elemental", "elemental strikes", "swift"),
        (bloodrager, "infernal", "hellfire strike", "swift"),
        (bloodrager, "abyssal", "demonic aura", "free"),
        (bloodrager, "fey", "blurring movement", "free"),
    ],
)
async def test_the_action_that_a_power_takes(plain, take, held, name, action):
    await take(plain, 16, held)
    assert power(plain, name).ability.activation.action == action


@pytest.mark.parametrize(
    ("level", "bloodline", "energy", "resisted"),
    [
        (15, "abyssal", "acid", 5),
        (16, "abyssal", "cold", 10),
        (11, "celestial", "acid", 5),
        (12, "celestial", "cold", 10),
        (7, "infernal", "fire", 5),
        (7, "undead", "cold", 0),
        (8, "undead", "cold", 10),
    ],
)
async def test_a_resistance_needs_the_rage(plain, level, bloodline, energy, resisted):
    await bloodrager(plain, level, bloodline)
    harm = f"/damage target:Subject amount:20 {energy}"
    assert (await plain.damage(harm), await plain.damage(f"{RAGE}\n{harm}")) == (20, 20 - resisted)


@pytest.mark.parametrize(
    ("level", "bloodline", "ac"),
    [
        (11, "abyssal", 8),
        (12, "abyssal", 6),
        (19, "destined", 12),
        (20, "destined", 13),
        (7, "draconic", 9),
        (15, "draconic", 10),
        (16, "draconic", 12),
    ],
)
async def test_a_raging_ac_at_each_step(plain, level, bloodline, ac):
    await bloodrager(plain, level, bloodline)
    await plain(RAGE)
    assert numbers(plain)["ac"] == ac


@pytest.mark.parametrize(
    ("level", "condition", "taken"),
    [
        (7, "sickened", True),
        (8, "sickened", False),
        (8, "nauseated", False),
        (15, "staggered", True),
        (16, "staggered", False),
        (16, "fatigued", False),
        (16, "exhausted", False),
    ],
)
async def test_an_aberrants_immunities(plain, level, condition, taken):
    await bloodrager(plain, level, "aberrant")
    await plain(RAGE)
    said = await plain(f"/effect add name:{condition} target:Subject")
    assert ("immune" not in said.text) == taken


@pytest.mark.parametrize(("level", "taken"), [(11, 20), (12, 10)])
async def test_unusual_anatomy(plain, level, taken):
    await bloodrager(plain, level, "aberrant")
    await plain(RAGE)
    assert await plain.damage(CLUBBED.replace("d20=10", "d20=20,19")) == taken


@pytest.mark.parametrize(
    ("level", "bloodline", "fields", "use", "blow", "dealt"),
    [
        (12, "abyssal", "", "", BLOW, 8),
        (15, "abyssal", "", "", BLOW, 8),
        (16, "abyssal", "", "", BLOW, 9),
        (20, "abyssal", "", "", BLOW, 11),
        (1, "celestial", "type=outsider; alignment=CE; dr=5/good", "", BLOW, 7),
        (10, "celestial", "alignment=CE", "", BLOW, 6),
        (1, "elemental", "", "elemental strikes choice:cold", BLOW, 7),
        (8, "elemental", "", "elemental strikes choice:acid", BLOW, 7),
        (11, "infernal", "", "hellfire strike", CRITICAL, 15),
        (12, "infernal", "", "hellfire strike", CRITICAL, 16),
        (15, "destined", "", "", "@bo /attack target:Ogre dice:d20=20,2", 7),
        (16, "destined", "", "", "@bo /attack target:Ogre dice:d20=20,2", 14),
        (3, "destined", "", "destined strike", "@bo /attack target:Ogre dice:d20=8", 0),
        (4, "destined", "", "destined strike", "@bo /attack target:Ogre dice:d20=8", 6),
        (4, "undead", "dr=5/magic", "", BLOW, 1),
    ],
)
async def test_a_raging_blow(plain, level, bloodline, fields, use, blow, dealt):
    await bloodrager(plain, level, bloodline)
    await set_fields(plain, "Ogre", fields)
    await plain(RAGE + f"\n@bo /use ability:{use}" * bool(use))
    assert await plain.damage(blow) == dealt


@pytest.mark.parametrize(("level", "dealt"), [(3, 0), (4, 6)])
async def test_ghost_strike(plain, level, dealt):
    await bloodrager(plain, level, "undead")
    await foe(plain, "Init +0", "CE Medium undead (incorporeal)")
    await plain(RAGE)
    assert await plain.damage(BLOW.replace("Ogre", "Foe")) == dealt


@pytest.mark.parametrize(
    ("level", "bloodline", "name", "uses"),
    [
        (11, "destined", "destined strike", 3),
        (12, "destined", "destined strike", 5),
        (7, "elemental", "elemental strikes", 3),
        (8, "elemental", "elemental strikes", 5),
        (11, "infernal", "hellfire strike", 3),
        (12, "infernal", "hellfire strike", 5),
        (15, "draconic", "draconic breath weapon", 1),
        (16, "draconic", "draconic breath weapon", 2),
        (20, "draconic", "draconic breath weapon", 3),
    ],
)
async def test_a_bloodline_powers_uses(plain, level, bloodline, name, uses):
    await bloodrager(plain, level, bloodline)
    assert left(plain, name) == uses


@pytest.mark.parametrize(
    ("level", "bloodline", "use", "dealt"),
    [
        (9, "draconic", "draconic breath weapon choice:fire dice:d20=16", 4),
        (10, "draconic", "draconic breath weapon choice:fire dice:d20=16", 10),
        (16, "abyssal", "demonic aura", 5),
        (20, "abyssal", "demonic aura", 6),
    ],
)
async def test_an_area_goes_by_the_raging_constitution(plain, level, bloodline, use, dealt):
    await bloodrager(plain, level, bloodline)
    await plain(f"{RAGE}\n@bo /use ability:{use} target:Ogre")
    assert lost(plain) == dealt


@pytest.mark.parametrize(
    ("level", "bloodline", "against", "more"),
    [
        (7, "infernal", "poison", 2),
        (8, "infernal", "poison", 4),
        (7, "infernal", "fear", 0),
        (8, "infernal", "fear", 4),
        (8, "infernal", "enchantment", 4),
    ],
)
async def test_an_infernals_saves(plain, level, bloodline, against, more):
    await bloodrager(plain, level, bloodline)
    await plain(RAGE)
    assert await check_bonus(plain, f"reflex vs:{against}", "Subject") == 2 + more


@pytest.mark.parametrize(("level", "taken"), [(15, 10), (16, 0)])
async def test_angelic_protection(plain, level, taken):
    await bloodrager(plain, level, "celestial")
    await set_fields(plain, "Ogre", "alignment=CE")
    await plain(RAGE)
    assert await plain.damage(CLUBBED.replace("+30", "+1")) == taken


@pytest.mark.parametrize(("level", "die", "taken"), [(8, 20, 0), (20, 21, 10)])
async def test_blurring_movement(plain, level, die, taken):
    await bloodrager(plain, level, "fey")
    await plain(f"{RAGE}\n@bo /use ability:blurring movement")
    assert await plain.damage(f"{CLUBBED} d100={die}") == taken


@pytest.mark.parametrize(
    ("level", "kind", "given"), [(1, "humanoid", ["shaken"]), (4, "undead", []), (4, "plant", [])]
)
async def test_frightful_charger(plain, level, kind, given):
    await bloodrager(plain, level, "undead")
    await set_fields(plain, "Ogre", f"type={kind}")
    await plain(f"{RAGE}\n{BLOW} using:charge")
    assert effects_on(plain, "Ogre") == given


@pytest.mark.parametrize(("level", "harm", "dealt"), [(14, 1, 10), (20, 62, 5)])
async def test_an_aura_of_faith_needs_a_conscious_paladin(plain, level, harm, dealt):
    await add(plain, f"paladin {level}", senses="darkvision; Aura faith (10 ft.)")
    await set_fields(plain, "Orc", "dr=5/good")
    await plain(f"@bo /use ability:faith target:Ogre\n/damage target:Subject amount:{harm}")
    assert await plain.damage(CLUBBED.replace("Subject", "Orc")) == dealt


@pytest.mark.parametrize(
    ("weapon", "dr", "dealt"),
    [("club", "cold iron and evil", 10), ("club", "good", 5), ("slam", "chaotic", 5)],
)
async def test_infuse_weapon(plain, weapon, dr, dealt):
    await add(plain, "fighter 8", melee=f"{weapon} +5 (1d1+9)", rest="SQ infuse weapon")
    await set_fields(plain, "Ogre", f"dr=5/{dr}")
    assert await plain.damage(BLOW) == dealt


@pytest.mark.parametrize(
    ("hp", "fields", "die", "out"),
    [
        ("60 (8d8+16)", "", 13, True),
        ("60 (8d8+16)", "", 14, False),
        ("60 (10d8+16)", "", 14, True),
        ("60 (8d8+16)", "type=undead", 13, False),
    ],
)
async def test_the_dc_of_crushing_coils_goes_by_hit_dice(plain, hp, fields, die, out):
    attacks = "Special Attacks constrict (2d6), crushing coils"
    await add(plain, "fighter 8", hp=hp, melee="tail slap +5 (1d1 plus grab)", offence=attacks)
    await set_fields(plain, "Ogre", fields)
    plain.die = lambda sides: 1
    await plain(f"@bo /check kind:grab target:Ogre dice:d20=20,{die}")
    assert ("unconscious" in effects_on(plain, "Ogre")) == out


@pytest.mark.parametrize(("level", "weapon"), [(1, "ring"), (9, "+1 scimitar")])
async def test_a_bonded_object_gives_one_spell_a_day(plain, level, weapon):
    spells = "Sorcerer Spells Known (CL 1st)\n1st (4/day)—shield"
    await add(plain, f"sorcerer {level}", offence=spells, rest=f"SQ arcane bond ({weapon})")
    await plain("@bo /cast spell:shield\n" * 2 + "@bo /use ability:arcane bond")
    assert dict(plain["Subject"].spent) == {"sorcerer 1": 1, "arcane bond": 1}
    assert "no arcane bond left" in await plain.refused("@bo /use ability:arcane bond")


@pytest.mark.parametrize(("fields", "named"), [("", True), ("dr=20/-", False)])
async def test_a_constrict_by_hand_names_the_coils_if_it_hurts(plain, fields, named):
    joined = await add(
        plain, "fighter 8", offence="Special Attacks constrict (2d6), crushing coils"
    )
    await set_fields(plain, "Ogre", fields)
    said = await plain("@bo /use ability:constrict target:Ogre")
    assert "does not hurt" in joined.text
    assert ("crushing coils" in said.text) == named
