"""Spells played to their end: what comes due later, what an order forbids, and how cards read."""

import pytest

from tests.rules.mage import ARENA, ROUND, START, UNDEAD, cast, effects, lost, rolling
from tests.rules.post import edit

IN_35 = "/rules set edition:3.5"
CAT = "/encounter add name:Cat ac:10 hp:50 hd:5 attacks:bite +9 (1d1), 2 claws +9 (1d1)"
PAIR = "/encounter add name:Cat ac:10 hp:50 hd:5 attacks:kukri +9 (1d1), kukri +9 (1d1)"
SECOND = "/encounter add name:Stake ac:10 hp:50 hd:2 saves:+0/+0/+0"


@pytest.fixture
async def arena(plain):
    """Every d20 is a 10, and every other die shows 1."""
    await plain(ARENA)
    rolling(plain, lambda sides: 1)
    return plain


def con_lost(game):
    return sum(loss.damage for loss in game["Post"].score_losses)


@pytest.mark.parametrize(
    ("then", "damage"),
    [
        ("/rest minutes:1", 2),
        (f"{START}\n{ROUND}\n/encounter end\n/rest minutes:1", 2),
        ("\n".join([START, *[ROUND] * 9]), 1),
        ("\n".join([START, *[ROUND] * 10]), 2),
        (f"{cast('delay poison', 1)}\n/rest minutes:30", 1),
        (f"{cast('delay poison', 1)}\n/rest hours:2", 2),
        (f"{cast('neutralize poison')}\n/rest minutes:1", 1),
    ],
)
async def test_the_second_save_against_poison_comes_a_minute_later(arena, then, damage):
    await arena(f"{IN_35}\n{edit('side', 'ally')}\n{cast('poison')}\n{then}")
    assert con_lost(arena) == damage


async def test_laughter_allows_one_more_save_in_a_rest(arena):
    await arena(cast("hideous laughter"))
    assert (await arena("/rest minutes:1")).text.count("Will save") == 1


@pytest.mark.parametrize(
    ("energy", "spell", "more", "damage", "left"),
    [
        ("fire", "meteor swarm", "choice:aimed mod:5", 8, set()),
        ("fire", "fire storm", "", 0, set()),
        ("acid", "acid arrow", "", 0, set()),
        ("cold", "frigid touch", "", 0, {"staggered"}),
        ("cold", "frostbite", "", 0, set()),
        ("sonic", "shout", "", 0, {"deafened"}),
        ("sonic", "ear-piercing scream", "", 0, {"dazed"}),
    ],
)
async def test_immunity_to_an_energy_stops_only_that(arena, energy, spell, more, damage, left):
    await arena(f"{edit('immunities', energy)}\n{cast(spell, 17, more)}")
    assert (lost(arena), effects(arena)) == (damage, left)


@pytest.mark.parametrize("spell", ["command", "greater command"])
async def test_a_weapon_dropped_on_command_stays_down_for_the_turn(arena, spell):
    await arena(f"{START}\n{cast(spell, more='choice:drop')}\n/next")
    assert "can't pick up the sword" in (await arena("/attack by:Post target:Mage")).private


async def test_a_command_given_on_its_targets_turn_is_obeyed_on_the_next(arena):
    await arena(f"{START}\n/next\n{cast('command', more='choice:fall')}\n{ROUND}")
    assert "prone" in effects(arena)


@pytest.mark.parametrize(
    ("who", "spell", "choices", "damage"),
    [
        (CAT, "greater magic fang", [""], 6),
        (CAT, "greater magic fang", ["choice:claw"], 6),
        (CAT, "greater magic fang", ["choice:claw", "choice:second claw"], 9),
        (CAT, "magic fang", ["choice:claw"], 4),
        (PAIR, "greater magic weapon", [""], 5),
    ],
)
async def test_a_buff_goes_on_one_of_a_pair(arena, who, spell, choices, damage):
    await arena("\n".join([who, *(cast(spell, 12, choice, "Cat") for choice in choices)]))
    await arena("/fullattack by:Cat target:Post")
    assert lost(arena) == damage


async def test_keen_edge_passes_over_a_blunt_weapon(arena):
    assert "none that fits" in (await arena(cast("keen edge", target="Mage"))).text


@pytest.mark.parametrize(("first", "left"), [("bless", set()), ("web", {"grappled"})])
async def test_tentacles_that_fail_let_go(arena, first, left):
    await arena(f"{cast(first)}\n{cast('black tentacles')}")
    assert "grappled" in effects(arena)
    await arena(cast("black tentacles", more="dice:1"))
    assert effects(arena) - {"bless"} == left


async def test_telekinesis_keeps_its_maneuver(arena):
    await arena(
        f"{cast('telekinesis', more='choice:grapple')}\n{cast('telekinesis', more='dice:1')}"
    )
    assert (effects(arena), lost(arena)) == (set(), 0)


async def test_a_shared_result_follows_every_save(arena):
    await arena(SECOND)
    text = (await arena(cast("slow", target="Post,Stake"))).text
    assert text.rindex("Will save") < text.index("✨")


async def test_the_card_names_whom_it_takes_to_be_willing(arena):
    await arena("\n".join([SECOND, UNDEAD, edit("side", "ally", "Mage")]))
    text = (await arena(cast("mass inflict light wounds", target="Post,Stake"))).text
    assert "on Post: a target on the other side" in text


async def test_a_bonus_that_would_not_stack_is_not_raised(arena):
    await arena(f"{cast('heroism')}\n{cast('bless')}")
    assert "not counted" not in (await arena("/check kind:will by:Post")).text


async def test_a_duration_is_not_rounded(arena):
    await arena(edit("side", "ally") + "\n" + edit("side", "ally", "Mage"))
    assert "for 2 hours 10 minutes" in (await arena(cast("heroism", 13))).text


@pytest.mark.parametrize("turns", range(7))
async def test_acid_burns_as_often_wherever_the_fight_ends(arena, turns):
    fight = [edit("side", "ally"), START, cast("acid arrow"), *["/next"] * turns]
    await arena("\n".join([*fight, "/encounter end", "/rest minutes:1"]))
    assert lost(arena) == 8


@pytest.mark.parametrize("spell", ["hold monster", "fire shield", "sanctuary", "mirror image"])
async def test_a_weaker_casting_leaves_the_stronger(arena, spell):
    await arena(cast(spell, 15))
    before = arena["Post"].effects
    await arena(cast(spell, 3, "dc:14").replace("dc:15", ""))
    assert arena["Post"].effects == before


@pytest.mark.parametrize(("bearer", "is_said"), [("wizard 9", True), ("cleric 9", False)])
async def test_a_scroll_weaker_than_its_users_class_makes_says_so(arena, bearer, is_said):
    await arena(f"{edit('classes', bearer, 'Mage')}\n/gear add by:Mage items:scroll of hold person")
    text = (await arena("/use by:Mage ability:scroll of hold person target:Post")).text
    assert ("any caster level above 3" in text) == is_said


@pytest.mark.parametrize(("kind", "is_said"), [("humanoid", True), ("animal", False)])
async def test_a_missed_shock_asks_about_metal(arena, kind, is_said):
    text = (await arena(f"{edit('type', kind)}\n{cast('shocking grasp', more='dice:2')}")).text
    assert ("in metal" in text) == is_said
