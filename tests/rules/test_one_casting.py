"""What a casting remembers ends with it, and a card says why a spell did nothing."""

import pytest

from tests.rules.mage import ARENA, ROUND, START, UNDEAD, cast, effects, lost, rolling
from tests.rules.post import edit
from tests.rules.printed import add

pytestmark = pytest.mark.usefixtures("plain")
SHIELD = cast("fire shield", 7, target="Mage")
BLOW = "/attack by:Post target:Mage"


@pytest.fixture(autouse=True)
async def _arena(game, plain):
    rolling(game, lambda _: 1)
    await game(f"/rules set hide_numbers:off{ARENA}")


async def card(game, line):
    return (await game(line)).text.replace("*", "")


def arm(attacks):
    return f"/encounter edit target:Mage field:attacks value:{attacks}"


@pytest.mark.parametrize("edition", ["pf1", "3.5"])
async def test_implosion_takes_a_creature_once_in_each_casting(game, edition):
    await game(
        f"/rules set edition:{edition}\n{START}\n{cast('implosion', 17, 'dice:19')}\n{ROUND}"
    )
    assert "already targeted" in await card(game, cast("implosion", 17))
    await game(f"{ROUND}\n/attack by:Mage target:Post dice:1\n{ROUND}")
    await game(cast("implosion", 17))
    assert lost(game) == 170 if edition == "pf1" else game["Post"].life == "dead"


@pytest.mark.parametrize(("first", "later", "burns"), [(2, 19, 0), (19, 2, 16)])
async def test_fire_shield_meets_resistance_once(game, first, later, burns):
    await game(f"{edit('sr', 20)}\n{SHIELD}\n{BLOW} dice:15 {first}")
    game.die = lambda sides: later if sides == 20 else 1
    said = await card(game, f"{BLOW} dice:15")
    assert lost(game) == burns
    assert ("spell resistance held earlier" in said) == (not burns)


@pytest.mark.parametrize("level", [6, 7, 8])
async def test_a_new_fire_shield_meets_resistance_afresh(game, level):
    await game(f"{edit('sr', 20)}\n{SHIELD}\n{BLOW} dice:15 2")
    await game(f"{cast('fire shield', level, target='Mage')}\n{BLOW} dice:15 19")
    assert lost(game) == 1 + max(7, level)


@pytest.mark.parametrize("edition", ["pf1", "3.5"])
async def test_a_new_protection_bars_a_summoned_creature_again(game, edition):
    ward = cast("protection from evil", target="Mage")
    await game(f"/rules set edition:{edition}\n{edit('alignment', 'CE')}")
    await game(edit("attacks", "bite +9 (1d1+9)"))
    await game(
        f"/effect add target:Post name:summoned\n{ward}\n/attack by:Mage target:Post\n{BLOW}"
    )
    assert game["Mage"].hp == 90
    await game(f"{ward}\n{BLOW}")
    assert game["Mage"].hp == 90


@pytest.mark.parametrize("edition", ["pf1", "3.5"])
@pytest.mark.parametrize(
    ("weapon", "earlier"),
    [("+1 holy mace", ""), ("mace", "align weapon"), ("mace", "bless weapon")],
)
async def test_align_weapon_fails_on_an_aligned_weapon(game, edition, weapon, earlier):
    await game(f"/rules set edition:{edition}\n{edit('dr', '10/lawful')}")
    await game(arm(f"{weapon} +9 (1d1+11) or dagger +9 (1d1+11)"))
    if earlier:
        await game(cast(earlier, more="choice:good" * ("align" in earlier), target="Mage"))
    said = await card(game, cast("align weapon", more="choice:lawful, mace", target="Mage"))
    assert "already has an alignment" in said
    await game("/attack by:Mage target:Post weapon:mace")
    assert lost(game) == 2
    await game(cast("align weapon", more="choice:lawful, dagger", target="Mage"))
    await game("/attack by:Mage target:Post weapon:dagger")
    assert lost(game) == 14


@pytest.mark.parametrize(
    ("before", "spell", "reason"),
    [
        (edit("type", "humanoid"), "hold animal", "wrong kind of target (must be animal)"),
        (edit("alignment", "LG"), "holy word", "wrong kind of target (must not be good)"),
        ("/effect add target:Post name:blinded", "flare", "ruled out by “blinded”"),
        (UNDEAD, "hold monster", "is immune to hold monster"),
    ],
)
async def test_a_card_says_why_a_spell_did_nothing(game, before, spell, reason):
    await game(before)
    assert reason in await card(game, cast(spell, 13))


async def test_the_banishing_touch_keeps_the_wards_dc(game):
    await game(f"{edit('alignment', 'LG')}\n{edit('type', 'outsider')}")
    await game(cast("dispel good", target="Mage"))
    await game("/cast by:Mage spell:dispel good choice:banish target:Post dice:15 14")
    assert "banished" in effects(game)


async def test_holy_word_lists_no_conditions_for_the_slain(game):
    said = await card(game, cast("holy word", 20))
    assert game["Post"].life == "dead"
    assert "blinded" not in said


@pytest.mark.parametrize(("spell", "target"), [("cure", "Mage"), ("inflict", "Post")])
async def test_one_cure_or_inflict_shows_its_dice(game, spell, target):
    said = await card(game, cast(f"{spell} light wounds", target=target))
    assert "🎲 1d8+5" in said
    assert "(1) = 6" in said


async def test_a_refused_choice_suggests_the_same_spell(game):
    await game("/bestiary set name:Ogre level:4 rolled_hp:22")
    said = await game.refused(cast("beast shape i", more="choice:Ogre", target="Mage"))
    assert "/cast spell:beast shape i choice:" in said


@pytest.mark.parametrize("spell", ["sunburst", "sunbeam"])
async def test_doubling_for_light_sensitivity_is_said(game, spell):
    assert "doubled" not in await card(game, cast(spell, 15))
    await add(game, defences="Weaknesses light sensitivity")
    assert "doubled" in await card(game, cast(spell, 15, target="Subject"))


async def test_a_grapple_names_a_fire_shield(game):
    await game(SHIELD)
    said = await card(game, "/check kind:grapple by:Post target:Mage dice:20")
    assert "with fire shield: whether a grapple counts" in said


async def test_greater_magic_weapon_has_its_name_and_does_not_add_to_the_lesser(game):
    await game(
        f"{cast('magic weapon', target='Mage')}\n{cast('greater magic weapon', 12, target='Mage')}"
    )
    await game("/attack by:Mage target:Post")
    assert "greater magic weapon" in effects(game, "Mage")
    assert lost(game) == 4


@pytest.mark.parametrize(("off_hand", "noted"), [(9, True), (10, False)])
async def test_a_single_roll_names_the_buff_that_it_lacks(game, off_hand, noted):
    await game(f"/rules set preset:single-roll\n{arm(f'mace +9 (1d6), dagger +{off_hand} (1d4)')}")
    await game(cast("magic weapon", more="choice:mace", target="Mage"))
    said = await card(game, "/fullattack by:Mage target:Post")
    assert ("magic weapon is not on the roll" in said) == noted


@pytest.mark.parametrize(
    "harm", [cast("fireball", 10), cast("scorching ray", 3), "/damage target:Post amount:20 fire"]
)
async def test_a_ward_ends_after_the_damage_that_ended_it(game, harm):
    rolling(game, lambda sides: sides)
    await game(cast("protection from energy", 1, "choice:fire"))
    said = await card(game, harm)
    assert said.index("damage") < said.index("ends")


@pytest.mark.parametrize("printed", ["magic weapon", "greater magic weapon"])
async def test_greater_magic_weapon_does_not_add_to_a_printed_casting(game, printed):
    without = "its statistics are Melee club +5 (1d1+3)"
    tactics = f"TACTICS\nBase Statistics Without {printed}, {without}."
    await add(game, melee="+1 club +6 (1d1+4)", offence=tactics)
    assert printed in effects(game, "Subject")
    await game(cast("greater magic weapon", 12, target="Subject"))
    await game("/attack by:Subject target:Post")
    assert lost(game) == 7
