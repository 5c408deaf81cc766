"""Class features beside their texts, at a low and a high level."""

import pytest

from fullround_rules.engine.abilities.powers import special_powers
from tests.rules.arena import set_fields
from tests.rules.empowered import add, begin, club, left, measure, next_round, rounds, use

RAGE = "rage (20 rounds/day), rage powers"
SONG = "bardic performance 20 rounds/day"
BOND = "divine bond (weapon)"


def power(game, name):
    return next(each for each in special_powers(game["Subject"].sheet) if each.name == name)


# The subject has Con +2, Int +3, Wis +4, Cha +2 and 8 Hit Dice.
@pytest.mark.parametrize(
    ("classes", "printed", "name", "dc"),
    [
        ("rogue 5/assassin 1", "", "death attack", 14),
        ("rogue 5/assassin 10", "death attack", "death attack", 23),
        ("witch 2", "hexes (slumber)", "slumber", 14),
        ("witch (scarred witch doctor) 2", "hexes (slumber)", "slumber", 13),
        ("witch 12", "constitution dependent, hexes (agony)", "agony", 18),
        ("witch (scarred witch doctor) 2", "fierce intelligence, hexes (slumber)", "slumber", 14),
        ("shaman 2", "hexes (charm)", "charm", 15),
        ("shaman 16", "hexes (charm)", "charm", 22),
        ("cleric 5/Pathfinder chronicler 4", f"{SONG} (fascinate)", "fascinate", 13),
        ("bard 4/Pathfinder chronicler 10", f"{SONG} (fascination)", "fascination", 18),
        ("bard 7/Pathfinder chronicler 2", f"{SONG} (fascinate)", "fascinate", 15),
    ],
)
async def test_an_unprinted_dc(plain, classes, printed, name, dc):
    await add(plain, classes, printed)
    assert power(plain, name).ability.values["DC"] == dc


@pytest.mark.parametrize(
    ("classes", "printed", "name", "uses"),
    [
        ("monk 4/ninja 2", "ki pool", "ki pool", 7),
        ("monk 2/fighter 6", "\nFeats Punishing Kick", "punishing kick", 3),
        ("monk 8", "\nFeats Punishing Kick", "punishing kick", 8),
        ("fighter 8", "\nFeats Punishing Kick", "punishing kick", 2),
    ],
)
async def test_unprinted_uses(plain, classes, printed, name, uses):
    await add(plain, classes, printed)
    assert left(plain, name) == uses


@pytest.mark.parametrize(
    ("classes", "printed", "ability", "what", "who", "expected"),
    [
        ("bard 4", SONG, "bardic performance", "attack", "Subject", 6),
        ("bard 17", SONG, "bardic performance", "attack", "Subject", 9),
        ("bard 17", f"{SONG} (inspire courage +2)", "bardic performance", "attack", "Subject", 7),
        ("bard 4/Pathfinder chronicler 9", SONG, "bardic performance", "attack", "Subject", 8),
        ("shaman 2", "hexes (ward)", "ward target:Ogre", "ac", "Ogre", 17),
        ("shaman 16", "hexes (ward)", "ward target:Ogre", "ac", "Ogre", 19),
        ("slayer 14", "quarry", "quarry target:Orc", "attack", "Subject", 7),
        ("slayer 19", "quarry", "quarry target:Orc", "attack", "Subject", 9),
    ],
)
async def test_a_bonus(plain, classes, printed, ability, what, who, expected):
    await add(plain, classes, printed)
    await use(plain, ability)
    assert await measure(plain, what, who) == expected


@pytest.mark.parametrize(
    ("alignment", "level", "kind", "amount"), [("LE", 1, "profane", 1), ("NG", 15, "sacred", 4)]
)
async def test_a_judgments_type(plain, alignment, level, kind, amount):
    await add(plain, f"inquisitor {level}", alignment=alignment)
    await use(plain, "judgment choice:protection")
    (given,) = plain["Subject"].effects[0].modifiers
    assert (given.kind, given.amount) == (kind, amount)


async def test_bane_waits_for_its_choice(plain):
    await add(plain, "inquisitor 5")
    await begin(plain)
    panel = await plain.choose(await plain.press("powers"), "Spell or ability…", "bane")
    assert "Use it" not in panel.buttons
    await plain.tap(await plain.choose(panel, "Which?", "giant"), "Use it")
    assert list(rounds(plain, "Subject")) == ["bane (giant)"]


@pytest.mark.parametrize(("increment", "line"), [(2, "1 grit · 3 left"), (4, "3 grit · 1 left")])
async def test_deadeye_shows_its_cost(plain, increment, line):
    await add(plain, "gunslinger 1", offence="Ranged pistol +5 (1d8/x4)")
    shot = f"/attack by:Subject target:Ogre weapon:pistol using:deadeye, range {increment} dice:15"
    assert f"spends {line}" in (await plain(shot)).public


async def test_mighty_swing_confirms_one_threat_in_a_rage(plain):
    await add(plain, "barbarian 12", f"{RAGE} (mighty swing)")
    await use(plain, "rage")
    await use(plain, "mighty swing")
    assert [await club(plain, options=f"dice:{d}") for d in ("15", "20", "20 2")] == [6, 12, 6]
    assert "once in each" in (await use(plain, "mighty swing")).text


async def test_powerful_blow_is_for_one_blow_of_a_full_attack(plain):
    await add(plain, "barbarian 12", f"{RAGE} (powerful blow)", melee="club +5/+5 (1d1+3)")
    await use(plain, "rage")
    await use(plain, "powerful blow")
    assert await plain.damage("/fullattack by:Subject target:Ogre dice:15 15") == 16


@pytest.mark.parametrize(
    ("classes", "printed", "ability"),
    [
        ("paladin 8", BOND, "divine bond choice:flaming"),
        ("antipaladin 8", "fiendish boon (weapon)", "fiendish boon choice:flaming"),
        ("warpriest 8", "", "sacred weapon choice:flaming"),
        ("oracle 11", "revelations (touch of flame)", ""),
    ],
)
async def test_flaming_is_not_doubled(plain, classes, printed, ability):
    await add(plain, classes, printed, melee="+1 flaming club +5 (1d1+3 plus 1d6 fire)")
    if ability:
        await use(plain, ability)
    assert await club(plain, options="dice:15 d6=6") == 10 + bool(ability)


@pytest.mark.parametrize(("level", "dealt"), [(8, 1), (11, 7)])
async def test_a_bond_of_plus_three_passes_silver(plain, level, dealt):
    await add(plain, f"paladin {level}", BOND)
    await set_fields(plain, "Ogre", "dr=5/silver")
    await use(plain, "divine bond")
    assert await club(plain) == dealt


@pytest.mark.parametrize(("alignment", "quality"), [("LE", "holy"), ("N", "unholy")])
async def test_a_sacred_weapon_follows_alignment(plain, alignment, quality):
    await add(plain, "warpriest 12", alignment=alignment)
    said = (await use(plain, f"sacred weapon choice:{quality}")).text
    assert f"for {quality}" in said


@pytest.mark.parametrize(("save", "effects"), [(2, {"entangled", "glued"}), (19, set())])
async def test_a_save_negates_a_tanglefoot_bomb(plain, save, effects):
    await add(plain, "alchemist 2", "discoveries (tanglefoot bomb)")
    await use(plain, f"bomb target:Ogre choice:tanglefoot dice:d20=15,{save}")
    assert set(rounds(plain)) == effects


@pytest.mark.parametrize(("classes", "dealt"), [("wizard 4", 3), ("cleric 4", 0)])
async def test_only_a_conjurers_acid_dart_ignores_resistance(plain, classes, dealt):
    await add(plain, classes, offence="Spell-Like Abilities (CL 4th)\n5/day—acid dart")
    await set_fields(plain, "Ogre", "sr=40")
    await plain("/cast by:Subject spell:acid dart target:Ogre dice:d20=15" + " d6=1" * bool(dealt))
    assert 200 - plain["Ogre"].hp == dealt


@pytest.mark.parametrize(
    ("classes", "printed", "condition", "ability"),
    [
        ("bard 9", SONG, "blinded", "inspire greatness"),
        ("bard 15", SONG, "deafened", "inspire heroics"),
    ],
)
async def test_a_performance_must_be_seen_and_heard(plain, classes, printed, condition, ability):
    await add(plain, classes, printed)
    await plain(f"/effect add target:Ogre name:{condition}")
    await use(plain, f"{ability} target:Ogre")
    assert list(rounds(plain)) == [condition]


@pytest.mark.parametrize(
    ("classes", "printed", "rage"),
    [("bloodrager 1", "", "bloodrage"), ("barbarian 1", "rage (6 rounds/day)", "rage")],
)
async def test_the_fatigued_cannot_rage(plain, classes, printed, rage):
    await add(plain, classes, printed)
    await plain("/effect add target:Subject name:fatigued")
    assert "not fatigued" in (await use(plain, rage)).text


async def test_retribution_follows_a_killing_blow(plain):
    await add(plain, "witch 10", "hexes (retribution)")
    await use(plain, "retribution target:Ogre dice:2")
    await plain("/encounter add name:Rat ac:1 hp:1")
    await plain("/damage target:Rat amount:8")
    await plain("/attack by:Ogre target:Rat dice:15")
    assert (plain["Rat"].life, plain["Ogre"].hp) == ("dead", 195)


async def test_the_hand_of_the_apprentice_replaces_a_rapiers_dexterity(plain):
    await add(
        plain, "wizard 3", "hand of the apprentice\nFeats Weapon Finesse", melee="rapier +5 (1d1)"
    )
    await set_fields(plain, "Subject", "dexterity=14")
    before = await measure(plain, "attack")
    await use(plain, "hand of the apprentice")
    assert await measure(plain, "attack") == before + 1


@pytest.mark.parametrize(
    ("ability", "named"),
    [("challenge target:Ogre", "regaining a use of resolve"), ("banner", "waving it")],
)
async def test_what_a_samurai_leaves_to_the_table(plain, ability, named):
    await add(plain, "samurai 14")
    assert named in (await use(plain, ability)).public


async def test_a_suggestion_keeps_its_target_fascinated(plain):
    await add(plain, "bard 6", f"{SONG} (fascinate, suggestion)")
    await use(plain, "fascinate target:Ogre dice:2")
    await use(plain, "suggestion target:Ogre dice:19")
    assert list(rounds(plain)) == ["fascinated"]


@pytest.mark.parametrize(("level", "lasts"), [(1, 4), (10, 13)])
async def test_a_death_attack(plain, level, lasts):
    await add(plain, f"rogue 5/assassin {level}")
    await use(plain, "death attack target:Ogre choice:paralysis dice:d20=2 d6=3")
    await use(plain, "death attack target:Orc dice:2")
    assert (list(rounds(plain).values()), plain["Orc"].life) == ([lasts], "dead")


@pytest.mark.parametrize(
    ("level", "printed", "spell", "dice", "lost"),
    [
        (1, "", "fireball target:Ogre, Orc", "d20=2,2 d6=1,1,1,1,1,1,1", (8, 8)),
        (12, "", "fireball target:Ogre, Orc", "d20=2,20 d6=1,1,1,1,1,1,1", (13, 6)),
        (12, " (+4 damage)", "magic missile target:Ogre, Orc", "d4=1,1,1,1", (8, 4)),
        (6, " +3", "scorching ray target:Ogre", "d20=15,15 d6=1,1,1,1,1,1,1,1", (11, 0)),
        (6, "", "acid splash target:Ogre", "d20=15 d3=1", (1, 0)),
    ],
)
async def test_intense_spells_adds_once(plain, level, printed, spell, dice, lost):
    spells = "3rd—fireball (DC 16)\n2nd—scorching ray\n1st—magic missile\n0—acid splash"
    lines = f"Special Attacks intense spells{printed}\nWizard Spells Prepared (CL 7th)\n{spells}"
    await add(plain, f"evoker {level}", offence=lines)
    await plain(f"/cast by:Subject spell:{spell} dice:{dice}")
    assert (200 - plain["Ogre"].hp, 200 - plain["Orc"].hp) == lost


@pytest.mark.parametrize(
    ("feat", "saves", "waits", "sleeps"),
    [
        ("Accursed Hex", 1, 1, True),
        ("Accursed Hex", 1, 2, False),
        ("Accursed Hex", 2, 0, False),
        ("Dodge", 1, 1, False),
    ],
)
async def test_accursed_hex_gives_one_more_try(plain, feat, saves, waits, sleeps):
    await add(plain, "witch 3", f"hexes (slumber)\nFeats {feat}")
    await begin(plain)
    for _ in range(saves):
        await use(plain, "slumber target:Ogre dice:20")
    for _ in range(waits):
        await next_round(plain)
    said = await use(plain, "slumber target:Ogre" + " dice:2" * sleeps)
    assert (plain["Ogre"].helpless, "no effect" in said.public) == (sleeps, not sleeps)


@pytest.mark.parametrize(("feat", "bonus"), [("Dodge", 3), ("Throw Anything", 4)])
async def test_throw_anything_helps_a_flask(plain, feat, bonus):
    await add(plain, "fighter 3", f"darkvision\nFeats {feat}\nCombat Gear acid")
    assert f"🎲 15 + {bonus} " in (await use(plain, "acid target:Ogre dice:15")).public
