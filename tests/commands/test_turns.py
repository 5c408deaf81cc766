import pytest

from tests.support.combatants import effects


def turn(game):
    return game.encounter.round, " ".join(c.name for c in game.encounter.acting)


async def turns(game, number):
    found = []
    for _ in range(number):
        await game("/next")
        found.append(turn(game)[1])
    return found


async def test_whoever_is_up_is_pinged(fight):
    said = await fight("@ana /next")
    assert said.reply.public[-1].pings == (fight["Pip"].owner,)
    assert (await fight("@bo /next")).reply.public[-1].pings == (fight.player.caller("gm").user,)
    assert (await fight("/next")).reply.public[-1].pings == ()


async def test_removing_the_last_on_its_own_turn_starts_the_next_round(fight):
    await turns(fight, 3)
    await fight("/encounter remove name:Wolf")
    assert turn(fight) == (2, "Ilse")


async def test_removing_someone_else_leaves_the_turn(fight):
    await fight("/next\n/encounter remove name:Ilse, Wolf")
    assert turn(fight) == (1, "Pip")


async def test_removing_everyone_ends_the_fight(fight):
    await fight("/encounter remove name:party, foes")
    assert turn(fight) == (0, "")


async def test_a_newcomer_neither_moves_the_turn_nor_ticks_anything(fight):
    await fight("/effect add target:Pip name:bleed 2\n/next")
    await fight(
        "/encounter add name:Bat ac:12 hp:5 at:30\n/encounter add name:Rat ac:12 hp:5 at:12"
    )
    assert (turn(fight), fight["Pip"].hp) == ((1, "Pip"), 18)
    assert await turns(fight, 4) == ["Rat", "Orc", "Wolf", "Bat"]


async def test_an_effect_ends_just_before_the_count_it_began_on(fight):
    await fight("/next\n/effect add target:Orc name:shaken rounds:1\n/encounter remove name:Pip")
    await turns(fight, 2)
    assert (turn(fight), effects(fight["Orc"])) == ((2, "Ilse"), ["shaken"])
    assert "shaken ends" in (await fight("/next")).public


async def test_an_effect_from_before_the_fight_counts_its_rounds_and_runs_out_in_rest(plain):
    await plain("/encounter add name:Orc ac:15 hp:50 ally:on")
    await plain(
        "/effect add target:Orc name:bless rounds:23\n/effect add target:Orc name:haste rounds:2"
    )
    await plain("/encounter start\n/next")
    assert effects(plain["Orc"]) == ["bless", "haste"]
    await plain("/next\n/encounter end\n/rest minutes:2")
    assert effects(plain["Orc"]) == ["bless"]
    await plain("/rest minutes:1")
    assert effects(plain["Orc"]) == []


async def test_turns_skip_the_dead_but_not_the_dying(fight):
    await fight("/damage target:Pip amount:21\n/damage target:Orc amount:99")
    assert await turns(fight, 3) == ["Pip", "Wolf", "Ilse"]


async def test_ties_go_to_the_higher_modifier_and_then_stay_put(plain):
    await plain("/encounter add name:Slow ac:10 hp:5 at:9 count:3")
    await plain("/encounter add name:Quick ac:10 hp:5 at:9 init:1")
    await plain("/encounter start")
    assert turn(plain) == (1, "Quick")
    first = await turns(plain, 4)
    assert (len(set(first)), await turns(plain, 4)) == (4, first)


async def test_delaying_and_stepping_back_in(fight):
    await fight("/effect add target:Orc name:bleed 2\n@ana /encounter delay\n/next")
    await fight("@ana /encounter delay")
    assert turn(fight) == (1, "Ilse")
    assert await turns(fight, 4) == ["Orc", "Wolf", "Pip", "Ilse"]
    assert fight["Orc"].hp == 48


async def test_a_readied_action_interrupts_without_ending_the_turn(fight):
    await fight("@ana /encounter ready trigger:the orc moves\n/next\n@ana /encounter ready")
    assert turn(fight) == (1, "Orc")
    assert await turns(fight, 4) == ["Wolf", "Pip", "Ilse", "Orc"]
    assert "own turn" in await fight.refused("@bo /encounter ready")


async def test_the_surprised_sit_out_the_first_round(fight):
    await fight("/encounter end keep:on\n/encounter start surprised:foes dice:9 8 20 19")
    await fight.refused("@ana /fullattack target:Orc")
    assert await turns(fight, 4) == ["Pip", "Ilse", "Pip", "Orc"]


async def test_a_group_acts_as_a_block(fight):
    await fight(
        "/encounter add name:Rat ac:12 hp:5 at:17 count:3 group:on\n/damage target:Rat 1 amount:50"
    )
    assert await turns(fight, 2) == ["Rat 2 Rat 3", "Pip"]
    await fight("/effect add target:rat name:shaken")
    assert [effects(fight[f"Rat {n}"]) for n in (1, 2, 3)] == [[], ["shaken"], ["shaken"]]


async def test_editing_initiative_reorders(fight):
    await fight("/encounter edit target:Wolf field:initiative value:18")
    assert await turns(fight, 3) == ["Wolf", "Pip", "Orc"]


async def test_the_end_leaves_characters_as_they_are(fight):
    await fight("/damage target:Ilse amount:7\n/encounter end")
    assert [(c.name, c.hp) for c in fight.encounter.combatants] == [("Ilse", 23), ("Pip", 20)]
    assert "No fight" in await fight.refused("/next")


@pytest.mark.parametrize(
    ("count", "order"),
    [(3, ["Pip", "Orc", "Wolf", "Ilse"]), (30, ["Ilse", "Pip", "Orc", "Wolf"])],
)
async def test_editing_the_acting_creatures_initiative_costs_nobody_a_turn(fight, count, order):
    await fight(f"@ana /encounter edit target:Ilse field:initiative value:{count}")
    assert [turn(fight)[1], *await turns(fight, 3)] == order
    assert turn(fight)[0] == 1


async def test_removing_a_groups_last_living_member_passes_the_turn(fight):
    await fight("/encounter add name:Rat ac:12 hp:5 at:17 count:2 group:on\n/next")
    await fight("/damage target:Rat 1 amount:50\n/encounter remove name:Rat 2")
    assert turn(fight) == (1, "Pip")


async def test_a_readied_action_taken_next_round_still_ticks(fight):
    await fight(
        "/effect add target:Wolf name:bleed 5\n/next\n/next\n/next\n/encounter ready\n/next"
    )
    await fight("/encounter ready name:Wolf\n/next\n/next\n/next")
    assert (turn(fight), fight["Wolf"].hp) == ((3, "Wolf"), 35)


@pytest.mark.parametrize(
    ("lasting", "brief", "during"),
    [
        ("exhausted", "fatigued", ["exhausted", "fatigued"]),
        ("blinded", "blinded", ["blinded"]),
        ("shaken", "shaken", ["shaken", "frightened"]),
    ],
)
async def test_a_brief_effect_never_cures_a_lasting_one(fight, lasting, brief, during):
    await fight(f"/effect add target:Orc name:{lasting}")
    await fight(f"/effect add target:Orc name:{brief} rounds:1")
    assert effects(fight["Orc"]) == during
    await turns(fight, 4)
    assert effects(fight["Orc"]) == [lasting]
