"""The full attack's card: each blow, with its total, its fate and its dice."""

import pytest

HERO = "@ana /encounter join name:Harsk ac:18 hp:40 hd:7 at:20 attacks:{}"


async def lines(game, attacks, command, foe="ac:17 flat_footed:17 hp:99 hd:2"):
    await game(f"/encounter add name:Foe {foe} at:1\n{HERO.format(attacks)}\n/encounter start")
    return (await game(command)).reply.public[0].text.splitlines()


async def test_each_blow_says_what_it_did_to_the_guard_or_to_hit_points(game):
    attack = "@ana /fullattack target:Foe dice:2 d8=5"
    assert await lines(game, "bow +14/+9/+4 (1d8+4)", attack) == [
        "**Harsk** → **Foe** · bow",
        "🎲 2 + 14 = **16**, for 3 blows",
        "16 · 🛡️ guard −16",
        "11 · 💥 **breaks the guard**",
        "↳ 1d8+4 (5) = **9**",
        "6 · miss",
        "Foe is hurt · guard broken",
    ]


async def test_extra_dice_are_named_with_their_faces(plain):
    await plain("/encounter add name:Foe ac:10 hp:99")
    await plain(HERO.format("+1 flaming rapier +9 (1d6+3)"))
    await plain("@ana /encounter edit target:me field:specials value:sneak attack +2d6")
    said = await plain("@ana /attack target:Foe using:flank dice:10 d6=1,2,3,4")
    assert "1d6+3 (1) + 2d6 sneak attack (2, 3) + 1d6 fire (4) = **13**" in said.public


async def test_a_critical_gathers_its_dice_and_a_glancing_blow_is_marked(plain):
    told = await lines(plain, "axe +9/+4 (1d8+4/x3)", "@ana /attack target:Foe dice:20 15 d8=1,2,3")
    assert told[1:3] == [
        "🎲 **20!** + 9 = **29** · 🎯 **critical ×3!**",
        "↳ 3d8+12 (1, 2, 3) = **18**",
    ]
    await plain("/rules set single_roll:on")
    assert "✨ *glancing blow*" in (await plain("@ana /fullattack target:Foe dice:6")).public


@pytest.mark.parametrize(("hide", "told"), [("on", "1d8+4 → **4**"), ("off", "1d8+4 (5) → **4**")])
async def test_the_dice_do_not_give_away_a_hidden_dr(plain, hide, told):
    await plain(f"/rules set hide_numbers:{hide}")
    attack = "@ana /attack target:Foe dice:15 d8=5"
    card = await lines(plain, "axe +9 (1d8+4)", attack, "ac:10 hp:99 dr:5/magic")
    assert f"↳ {told} (after DR)" in card


@pytest.mark.parametrize("rules", ["balanced", "plain"])
async def test_a_dragons_six_attacks_fit_a_phone(game, rules):
    await game(f"/rules set preset:{rules}")
    six = "bite +25 (2d8+15), 2 claws +25 (2d6+10), 2 wings +23 (1d8+5), tail slap +23 (2d6+15)"
    attack = "@ana /fullattack target:Foe dice:15 15 15 15 15 15"
    card = await lines(game, six, attack, "ac:10 flat_footed:10 hp:999 hd:1")
    assert "\n".join(card).count("= **") >= 6
    assert sum(-(-len(line.replace("*", "")) // 38) for line in card) <= 20


async def test_a_second_full_attack_in_a_turn_is_marked(fight):
    assert "second" not in (await fight("@ana /fullattack target:Orc")).public
    assert "A second attack action" in (await fight("@ana /fullattack target:Orc")).public


async def test_a_flank_is_offered_again_only_against_its_own_target(fight):
    await fight("@ana /fullattack target:Orc using:flank, power attack 1\n" + "/next\n" * 4)
    panel = await fight.press("attack", user="ana")
    assert panel.buttons[:3] == ["⚔️ Orc, flank", "⚔️ Orc", "⚔️ Wolf"]
    wolf = (await fight.choose(panel, "Attack whom?", "Wolf", user="ana")).public
    assert ("flank" in wolf, "power attack" in wolf) == (False, True)
    await fight("/undo")
    panel = await fight.press("attack", user="ana")
    assert "flank" in (await fight.tap(panel, "⚔️ Orc, flank", "ana")).public


async def test_an_archers_panel_opens_on_the_bow_with_the_rest_one_tap_away(fight):
    weapons = "axe +9 (1d8) or club +9 (1d6) or dagger +9 (1d4) or longbow +12 (1d8)"
    await fight(f"@cy /encounter join name:Harsk ac:18 hp:40 at:30 attacks:{weapons}")
    await fight("/encounter end keep:on\n/encounter start")
    panel = await fight.press("attack", user="cy")
    assert "longbow" in panel.private
    assert len(panel.choices("Change the attack")[1]) == 7
    every = await fight.choose(panel, "Change the attack", "More attacks", user="cy")
    assert "One attack: dagger" in every.choices("Every attack")[1]


async def test_a_full_attack_out_of_turn_is_marked_and_a_single_one_is_not(fight):
    assert "out of turn" in (await fight("@bo /fullattack target:Orc")).public
    assert "out of turn" not in (await fight("@bo /attack target:Orc")).public
