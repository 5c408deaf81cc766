"""Wild shape, the polymorph spells and summoning spells, which all take a creature."""

from itertools import product

import pytest

from fullround_rules.model.summon_lists import listed_level
from tests.rules.printed import block, numbers

OGRE = "/encounter add name:Ogre ac:10 hp:500 hd:8 saves:+0/+0/+0"
SHIFT = "/use by:Subject ability:wild shape choice:"


def creature(name, kind, melee="bite +9 (1d1+6)", offence="", defences=""):
    text = block(
        melee=melee,
        offence=offence,
        defences=defences,
        ac="15, touch 10, flat-footed 15 (+5 natural)",
        hp="30 (4d8+12)",
        scores="Str 23, Dex 15, Con 17, Int 2, Wis 12, Cha 6",
    )
    text = text.replace("Subject", name).replace("Medium humanoid (human)", kind)
    return '/bestiary import statblock:"{}"'.format(text.replace("\n", "\\n"))


CAT = creature(
    "Cat",
    "Large animal",
    "2 claws +9 (1d1+6 plus grab), bite +9 (1d1+6 plus poison)",
    "Special Attacks pounce, rake (2 claws +9, 1d1+6)",
)


async def add(game, classes, **lines):
    text = block(**lines).replace("\n", f"\nHuman {classes}\n", 1).replace("\n", "\\n")
    await game(f'{OGRE}\n/encounter add ally:true statblock:"{text}"')


def attacks(game):
    return [(a.name, a.bonuses, a.damage, a.riders) for a in game["Subject"].sheet.routines[0]]


@pytest.mark.parametrize(
    ("level", "kind", "scores", "ac", "left"),
    [
        (4, "Small animal", (16, 12, 14), 13, 0),
        (5, "Medium animal", (18, 10, 14), 12, 0),
        (6, "Tiny animal", (14, 14, 14), 15, 1),
        (6, "Small outsider (earth, elemental)", (18, 10, 14), 15, 1),
        (8, "Huge animal", (22, 6, 14), 12, 2),
        (9, "Medium plant", (18, 10, 16), 12, 2),
        (10, "Large outsider (water, elemental)", (18, 8, 20), 14, 3),
        (12, "Huge plant", (24, 8, 18), 13, 4),
        (18, "Huge outsider (air, elemental)", (20, 16, 14), 15, 7),
    ],
)
async def test_a_form_gives_its_spells_numbers(plain, level, kind, scores, ac, left):
    await add(plain, f"druid {level}")
    await plain(f"{creature('Beast', kind)}\n{SHIFT}Beast")
    now = numbers(plain)
    assert tuple(now["scores"][s] for s in ("strength", "dexterity", "constitution")) == scores
    assert (now["ac"], now["uses"]["wild shape"]) == (ac, left)


@pytest.mark.parametrize(
    ("level", "kind"),
    [(5, "Large animal"), (7, "Small plant"), (20, "Small magical beast"), (8, "Tiny vermin")],
)
async def test_a_form_beyond_the_druid_is_refused(plain, level, kind):
    await add(plain, f"druid {level}")
    await plain(creature("Beast", kind))
    assert "is no form for wild shape" in await plain.refused(f"{SHIFT}Beast")


@pytest.mark.parametrize(("level", "damage", "riders"), [(6, 18, ()), (8, 30, ("poison",))])
async def test_a_pounce_rakes_only_once_the_spell_lends_it(plain, level, damage, riders):
    await add(plain, f"druid {level}")
    await plain(f"{CAT}\n{SHIFT}Cat")
    assert attacks(plain) == [("claw", (5,), "1d1+3", ("grab",)), ("bite", (5,), "1d1+3", riders)]
    dice = " ".join(["10"] * (damage // 6))
    assert (
        await plain.damage(f"/fullattack by:Subject target:Ogre using:charge dice:{dice}") == damage
    )


async def test_a_lone_attack_adds_half_again_and_a_secondary_one_half(plain):
    await add(plain, "druid 8")
    await plain(f"{creature('Dog', 'Medium animal')}\n{SHIFT}Dog")
    assert await plain.damage("/attack by:Subject target:Ogre dice:10") == 7
    await plain(f"{SHIFT}Weir Serpent")
    assert attacks(plain) == [("bite", (5,), "1d8+3", ("grab",)), ("tail slap", (0,), "1d8+1", ())]


@pytest.mark.parametrize(
    "ending",
    [
        "/use by:Subject ability:wild shape",
        "/effect remove target:Subject name:wild shape",
        "/rest hours:9",
        "/damage target:Subject amount:200",
        "/undo",
    ],
)
async def test_armour_melds_and_however_it_ends_the_sheet_comes_back(plain, ending):
    await add(
        plain, "druid 8", ac="17, touch 11, flat-footed 17 (+4 armor, +2 shield, +1 deflection)"
    )
    before = plain["Subject"].sheet
    await plain(f"{CAT}\n{SHIFT}Cat")
    assert [numbers(plain)[key] for key in ("ac", "touch", "cmb", "cmd")] == [13, 9, 9, 18]
    assert plain["Subject"].own_sheet == before
    await plain(ending)
    assert (plain["Subject"].sheet, plain["Subject"].own_body) == (before, None)


async def test_a_shape_keeps_a_printed_amulet_and_ignores_enlarge_person(plain):
    await add(
        plain, "druid 8", melee="unarmed strike +8 (1d3+5)", rest="Gear amulet of mighty fists +2"
    )
    await plain(f"{CAT}\n{SHIFT}Cat\n/effect add target:Subject name:enlarge person")
    assert attacks(plain)[0][1:3] == ((7,), "1d1+5")
    assert numbers(plain)["scores"]["strength"] == 20


@pytest.mark.parametrize(("feats", "silent"), [("Toughness", True), ("Natural Spell", False)])
async def test_a_beast_casts_only_with_natural_spell(plain, feats, silent):
    await add(plain, "druid 8", rest=f"Feats {feats}")
    said = await plain(f"{SHIFT}Briar Hound\n/cast by:Subject spell:barkskin")
    assert ("can't cast" in said.text) == silent


async def test_35_copies_the_scores_but_not_the_hit_points(plain):
    await add(plain, "druid 8")
    await plain(f"/rules set edition:3.5\n{CAT}\n{SHIFT}Cat")
    now = numbers(plain)
    assert (now["scores"]["strength"], now["ac"], now["hp"]) == (23, 16, 60)


@pytest.mark.parametrize(
    ("spell", "kind", "strength", "ac"),
    [
        ("alter self", "Medium humanoid (orc)", 18, 10),
        ("beast shape iii", "Medium magical beast", 20, 14),
        ("beast shape iv", "Large magical beast", 22, 14),
        ("giant form ii", "Huge humanoid (giant)", 24, 13),
        ("greater polymorph", "Large plant", 20, 13),
        ("animal shapes", "Large animal", 20, 12),
    ],
)
async def test_a_polymorph_spell_gives_its_form(plain, spell, kind, strength, ac):
    await add(plain, "wizard 15")
    await plain(f"{creature('Beast', kind)}\n/cast by:Subject spell:{spell} choice:Beast")
    assert (numbers(plain)["scores"]["strength"], numbers(plain)["ac"]) == (strength, ac)


@pytest.mark.parametrize(
    ("tier", "dice", "strength"), [("i", 6, 20), ("ii", 8, 22), ("iii", 12, 26)]
)
async def test_a_dragon_breathes_at_the_spells_dc(plain, tier, dice, strength):
    await add(plain, "wizard 15")
    await plain(f"/cast by:Subject spell:form of the dragon {tier} choice:blue dc:19")
    breath = f"/use by:Subject ability:breath target:Ogre dice:18 d8={','.join('1' * dice)}"
    assert await plain.damage(breath) == dice
    assert numbers(plain)["scores"]["strength"] == strength


async def test_a_shape_is_taken_and_left_by_taps_and_the_next_attack_is_its_own(plain):
    await add(plain, "druid 6")
    await plain(f"{CAT}\n/encounter edit target:Subject field:at value:30\n/encounter start")
    panel = await plain.choose(await plain.press("powers"), "Spell or ability", "wild shape")
    assert list(panel.choices("Which")[1]) == ["Cat", "Briar Hound", "Weir Serpent"]
    await plain.tap(await plain.choose(panel, "Which", "Briar"), "Use it")
    assert "Full attack: bite" in (await plain.press("attack")).private
    panel = await plain.choose(await plain.press("powers"), "Spell or ability", "wild shape")
    await plain.tap(panel, "Use it")
    assert (attacks(plain)[0][0], numbers(plain)["uses"]["wild shape"]) == ("club", 1)


def summoned(game):
    return [c for c in game.encounter.combatants if c.summoner]


@pytest.mark.parametrize(
    ("tier", "dice", "feats", "number"),
    [
        ("iv", "", "Superior Summoning", 1),
        ("v", "dice:d3=2", "Toughness", 2),
        ("vii", "dice:d4=3", "Toughness", 4),
        ("v", "dice:d3=2", "Superior Summoning", 3),
    ],
)
async def test_a_lower_list_brings_more(plain, tier, dice, feats, number):
    await add(plain, "druid 13", rest=f"Feats {feats}, Augment Summoning")
    await plain(creature("Dire Wolf", "Large animal"))
    await plain(f"/cast by:Subject spell:summon nature's ally {tier} choice:dire wolf {dice}")
    assert [(c.hp, c.effects[0].rounds) for c in summoned(plain)] == [(38, 8)] * number


async def test_a_summoning_says_what_it_cannot_judge(plain):
    await add(plain, "wizard 3")
    said = await plain("/cast by:Subject spell:summon monster ii choice:Briar Hound")
    assert plain["Briar Hound"].sheet.sr == 6
    assert "the fiendish template" in said.text
    assert "whether it can bring Briar Hound" in said.text
    await plain(creature("Dire Wolf", "Large animal"))
    said = await plain("/cast by:Subject spell:summon monster ii choice:dire wolf")
    assert "too high" in said.text
    assert "/encounter summon" in (await plain("/cast by:Subject spell:summon monster i")).text


@pytest.mark.parametrize(
    ("target", "amount", "stays"), [("Fang", 32, 1), ("Fang", 50, 0), ("Subject", 62, 0)]
)
async def test_an_eidolon_stays_until_it_dies_or_its_summoner_falls(plain, target, amount, stays):
    await add(plain, "summoner 5", rest="Feats Augment Summoning")
    await plain(f"{creature('Fang', 'Medium outsider')}\n/use by:Subject ability:eidolon")
    assert plain["Fang"].hp == 30
    assert "here already" in await plain.refused("/use by:Subject ability:eidolon")
    await plain(f"/damage target:{target} amount:{amount}")
    assert len(summoned(plain)) == stays


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("Dire Tiger (Smilodon)", 6),
        ("Wolf, Dire", 4),
        ("Demon, Dretch", 3),
        ("Elemental, Large Fire", 5),
        ("Ant, Giant (Worker)", 2),
        ("Winter Wolf", None),
    ],
)
def test_a_list_knows_a_creature_however_its_name_is_printed(name, level):
    assert listed_level("summon monster", name) == level


@pytest.mark.parametrize("switches", list(product(("on", "off"), repeat=4)), ids="-".join)
async def test_shapes_summons_and_tactics_under_any_house_rules(plain, switches):
    await plain("/rules set single_roll:{} wounds:{} threshold:{} a20:{}".format(*switches))
    await add(plain, "druid 8", rest="Feats Natural Spell, Augment Summoning")
    before = plain["Subject"]
    await plain(f"""
        {CAT}
        {SHIFT}Cat
        /cast by:Subject spell:summon nature's ally i choice:Briar Hound
        /check kind:aid another by:Briar Hound target:Subject dice:20
        /check kind:demoralize by:Subject target:Ogre dice:20
    """)
    assert (plain["Subject"].guard, plain["Subject"].max_hp) == (before.guard, before.max_hp)
    await plain("/check kind:feint by:Subject target:Ogre dice:20")
    assert "claw" in (await plain("/fullattack by:Subject target:Ogre using:charge")).public
    await plain("/amend mod:1\n/use by:Subject ability:wild shape")
    assert plain["Subject"].sheet == before.sheet


async def test_35_offers_its_own_forms(plain):
    await add(plain, "wizard 9")
    await plain("/rules set edition:3.5")
    assert "Gallows Shrike" in await plain.suggest("choice", spell="polymorph", by="Subject")


@pytest.mark.parametrize(("name", "cold", "blow"), [("Briar Hound", 7, 12), ("Weir Serpent", 2, 7)])
async def test_summon_monsters_beasts_are_celestial(plain, name, cold, blow):
    await add(plain, "wizard 9")
    await plain(f"/cast by:Subject spell:summon monster v choice:{name}")
    assert await plain.damage(f"/damage target:{name} amount:12 cold") == cold
    assert await plain.damage(f"/damage target:{name} amount:12 slashing") == blow


async def test_a_scroll_summons_and_a_dispel_ends_a_summoning_or_a_shape(plain):
    await add(plain, "wizard 9", rest="Combat Gear scroll of summon monster III")
    await plain("/use by:Subject ability:scroll of summon monster iii choice:Briar Hound")
    assert len(summoned(plain)) == 1
    dispel = "/cast by:Ogre spell:dispel magic caster_level:20 dice:20 target:"
    await plain(f"{dispel}Briar Hound\n/cast by:Subject spell:beast shape i choice:Briar Hound")
    assert (summoned(plain), attacks(plain)[0][0]) == ([], "bite")
    await plain(f"{dispel}Subject")
    assert attacks(plain)[0][0] == "club"


async def test_a_druid_gives_up_a_spell_to_summon(plain):
    await add(plain, "druid 5", offence="Druid Spells Prepared (CL 5th)\n1st-entangle (DC 12)")
    await plain("/cast by:Subject spell:summon nature's ally i slot:entangle choice:Briar Hound")
    assert (len(summoned(plain)), numbers(plain)["uses"]["entangle"]) == (1, 0)


MAGIC = "/cast by:Subject caster_level:15 dc:20 spell:"
TROLL = creature(
    "Troll",
    "Large humanoid (giant)",
    "2 claws +9 (1d1+6)",
    "Special Attacks rend (2 claws, 1d6+9)",
    "Immune acid; Resist cold 10",
)


@pytest.mark.parametrize(
    ("spell", "rend", "acid", "cold"),
    [("giant form i", "2d6+9", 10, 20), ("giant form ii", "2d8+9", 0, 20)],
)
async def test_a_giants_form_lends_its_rend_and_defences(plain, spell, rend, acid, cold):
    await add(plain, "wizard 15")
    await plain(f"{TROLL}\n{MAGIC}{spell} choice:Troll")
    assert [s.damage for s in plain["Subject"].sheet.specials if s.name == "rend"] == [rend]
    for energy, taken in (("acid", acid), ("cold", cold)):
        before = plain["Subject"].hp
        await plain(f"/damage target:Subject amount:30 {energy}")
        assert before - plain["Subject"].hp == taken


async def test_greater_polymorph_gives_a_dragon_the_spells_own_body(plain):
    await add(plain, "wizard 15")
    await plain(f"{creature('Old Red Dragon', 'Huge dragon')}\n{MAGIC}greater polymorph choice:Old")
    sheet = plain["Subject"].sheet
    assert (sheet.size, sheet.specials[-1].damage) == ("Medium", "6d8 fire")


async def test_the_largest_dragon_form_is_frightful(plain):
    await add(plain, "wizard 15", hp="60 (15d6+8)")
    await plain(f"{MAGIC}form of the dragon iii choice:red")
    await plain("/use by:Subject ability:frightful presence target:Ogre dice:19")
    assert [effect.name for effect in plain["Ogre"].effects] == ["shaken"]


async def test_a_large_creatures_scores_first_become_a_medium_ones(plain):
    await add(plain, "wizard 15")
    await plain("/encounter edit target:Subject field:size value:Large")
    await plain(f"{CAT}\n{MAGIC}beast shape ii choice:Cat")
    scores = numbers(plain)["scores"]
    assert [scores[name] for name in ("strength", "dexterity", "constitution")] == [16, 10, 12]


@pytest.mark.parametrize(("skill", "total"), [("stealth", 5), ("disguise", 20)])
async def test_a_shape_changes_skills(plain, skill, total):
    await add(plain, "wizard 15")
    await plain(f"{CAT}\n{MAGIC}beast shape ii choice:Cat")
    assert f"= **{total}**" in (await plain(f"/check by:Subject kind:{skill} dice:10")).text


@pytest.mark.parametrize(
    ("feats", "use", "barred"),
    [
        ("Dodge", f"{MAGIC}fireball target:Ogre", True),
        ("Eschew Materials", f"{MAGIC}fireball target:Ogre", False),
        ("Dodge", f"{MAGIC}magic missile target:Ogre", False),
        ("Eschew Materials", "/use by:Subject ability:potion of haste", True),
    ],
)
async def test_gear_that_has_melded_cannot_be_used(plain, feats, use, barred):
    await add(plain, "wizard 15", rest=f"Feats {feats}\nGear potion of haste")
    await plain(f"{MAGIC}form of the dragon i choice:red")
    assert ("Subject can't" in (await plain(use)).text) == barred


async def test_a_baleful_shape_is_not_its_bearers_to_leave(plain):
    await add(plain, "wizard 15")
    await plain(f"{CAT}\n{creature('Toad', 'Diminutive animal')}")
    await plain(f"{MAGIC}baleful polymorph target:Ogre choice:Toad dice:1 20")
    for choice in ("", "choice:Cat"):
        await plain(f"/cast by:Ogre spell:beast shape ii caster_level:9 {choice}")
        assert plain["Ogre"].sheet.size == "Diminutive"


async def test_alter_self_in_35_lends_a_hide_and_no_scores(plain):
    await plain("/rules set edition:3.5")
    await add(plain, "wizard 15")
    await plain(f"{TROLL}\n{MAGIC}alter self choice:Troll")
    assert (numbers(plain)["ac"], numbers(plain)["scores"]["strength"]) == (14, 16)


@pytest.mark.parametrize(
    ("spell", "alignment", "sr"),
    [("summon monster ii", "CE", 8), ("summon nature's ally ii", "CE", None)],
)
async def test_a_summoned_beast_takes_after_its_summoner(plain, spell, alignment, sr):
    await add(plain, "wizard 15")
    await plain(f"/encounter edit target:Subject field:alignment value:{alignment}")
    await plain(f"{creature('Wolf', 'Medium animal')}\n{MAGIC}{spell} choice:Wolf")
    assert (plain["Wolf"].sheet.alignment, plain["Wolf"].sheet.sr) == (alignment, sr)


async def test_a_celestial_beast_smites_for_its_hit_dice(plain):
    await add(plain, "wizard 15")
    await plain("/encounter edit target:Ogre field:alignment value:CE")
    await plain(f"{creature('Wolf', 'Medium animal')}\n{MAGIC}summon monster ii choice:Wolf")
    await plain("/use by:Wolf ability:smite evil target:Ogre")
    await plain("/attack by:Wolf target:Ogre dice:10")
    assert plain["Ogre"].hp == 500 - 7 - 4


@pytest.mark.parametrize(
    ("setup", "spell", "number"),
    [
        ("/rules set edition:3.5", "summon nature's ally iii dice:d4=2", 3),
        (f"{MAGIC}globe of invulnerability", "summon monster ii", 1),
        ("/rest minutes:1", "summon monster iv using:maximized", 5),
    ],
)
async def test_how_many_wolves_come(plain, setup, spell, number):
    await add(plain, "wizard 15")
    await plain(f"{creature('Wolf', 'Medium animal')}\n{setup}\n{MAGIC}{spell} choice:Wolf")
    assert len(summoned(plain)) == number


async def test_a_summoned_creature_cannot_summon_and_takes_its_spells_with_it(plain):
    await add(plain, "wizard 15")
    await plain(f"{creature('Dretch', 'Small outsider')}\n{MAGIC}summon monster iii choice:Dretch")
    said = await plain("/cast by:Dretch spell:summon monster i caster_level:2")
    assert "can't use summon monster i" in said.text
    await plain("/cast by:Dretch spell:slow target:Ogre caster_level:5 dc:15 dice:1")
    assert plain["Ogre"].effects
    await plain("/damage target:Dretch amount:50")
    assert not plain["Ogre"].effects


async def test_a_swarm_stays_two_rounds_after_concentration(plain):
    await add(plain, "wizard 15")
    await plain(f"{creature('Rats', 'Tiny animal (swarm)')}\n{MAGIC}summon swarm choice:Rats")
    await plain(f"{MAGIC}shield")
    assert [effect.rounds for effect in plain["Rats"].effects] == [2]
