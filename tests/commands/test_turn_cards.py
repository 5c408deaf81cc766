"""What the card that begins a turn says, and what its Again does."""

import pytest

ROUND = "/next\n/next\n/next\n/next"


def again(said):
    return next((label for label in said.buttons if label.startswith("Again")), None)


async def test_it_tells_what_happened_since_the_last_turn_and_nothing_older(fight):
    said = await fight("""
        /damage target:Ilse amount:1
        /next
        /next
        /attack target:Ilse dice:15
        /effect add target:Ilse name:shaken by:Orc
        /damage target:Ilse amount:9
        /undo
        /damage target:Pip amount:22
        /next
        /attack target:Ilse dice:2
        /next
    """)
    assert "24/30" in said.public
    news = "**5** damage from Orc; no damage from Wolf; shaken; Pip fell."
    assert f"Since last turn: {news}" in said.public


async def test_it_keeps_a_foes_numbers_and_the_unseen_to_the_gm(fight):
    await fight("""
        /encounter add name:Lurker ac:15 hp:77 at:7 unseen:on attacks:claw +9 (1d1)
        @ana /attack target:Orc dice:15 d6=2
        /next
    """)
    assert "47" not in (orc := (await fight("/next")).public)
    assert "**3** damage from Ilse" in orc
    for _ in range(2):
        hidden = await fight("/next")
        assert [b.label for b in hidden.post.buttons] == [
            "Attack",
            "Cast or use",
            "End turn",
            "GM view",
        ]
        assert hidden.public.strip().endswith("the GM")
        said = await fight("/attack target:Ilse dice:15\n/next\n/next")
        assert "**1** damage from Something unseen" in said.public
        assert "Lurker" not in repr([said.reply.public, said.reply.posts])
        await fight("/next\n/next")


@pytest.mark.parametrize(
    ("effect", "words", "buttons"),
    [
        ("stunned", "Can't act:** stunned", ["End turn", "Board"]),
        ("panicked", "Can't attack:** panicked", ["Cast or use", "End turn", "Board"]),
        (
            "staggered",
            "No full attack:** staggered",
            ["Attack", "Cast or use", "End turn", "Board"],
        ),
    ],
)
async def test_someone_who_cannot_act_is_told_why(fight, effect, words, buttons):
    said = await fight(f"/effect add target:Pip name:{effect}\n/next")
    assert words in said.public
    assert said.buttons == buttons


async def test_again_names_all_that_it_repeats_and_leaves_out_a_charge(fight):
    await fight("@ana /attack target:Orc using:charge, flank mod:1 extra:1d4 fire\n/next")
    await fight("@ana /attack target:Wolf")
    said = await fight("/next\n/next\n/next")
    assert again(said) == "Again: one staff, flank, +1, +1d4 fire → Orc"
    why = await fight.tap(await fight.tap(said, "Again", "ana"), "Why?")
    assert "+6 staff, +2 flank, +1 mod" in why.private
    await fight("/undo")
    assert (await fight.tap(said, "Again", "ana")).reply.ok
    await fight("/next")
    assert "already ended" in (await fight.tap(said, "Again", "ana")).private


async def test_again_follows_an_amendment_and_becomes_one_attack_when_it_must(fight):
    said = await fight(f"@ana /fullattack target:Orc\n@ana /amend target:Wolf\n{ROUND}")
    assert again(said) == "Again: staff → Wolf"
    said = await fight(f"/effect add target:Ilse name:staggered\n{ROUND}")
    assert again(said) == "Again: one staff → Wolf"
    assert (await fight.tap(said, "Again", "ana")).reply.ok


@pytest.mark.parametrize(
    "change",
    [
        "/damage target:Orc amount:99",
        "/encounter remove name:Orc",
        "/encounter reveal name:Orc hide:on",
        "/encounter edit target:Ilse field:attacks value:bow +3 (1d6)",
    ],
)
async def test_again_needs_its_target_and_its_weapon(fight, change):
    said = await fight(f"@ana /attack target:Orc weapon:staff\n{ROUND}")
    await fight(change)
    assert "target or weapon is gone" in (await fight.tap(said, "Again", "ana")).private
    while (said := await fight("/next")) and fight.encounter.acting[0].name != "Ilse":
        pass
    assert again(said) is None


async def test_a_group_repeats_together_and_spares_a_target_that_drops(fight):
    await fight("/encounter add name:Rat ac:12 hp:5 at:17 count:3 group:on attacks:bite +99 (1d1)")
    await fight("/next\n" + "/attack target:Pip dice:9\n" * 3)
    said = await fight(f"/encounter edit target:Pip field:hp value:0\n{ROUND}\n/next")
    assert again(said) == "Again: 3 attackers → Pip"
    result = await fight.tap(said, "Again")
    assert "**Rat 3**" not in result.public
    assert "still to go" in result.private
    assert fight["Pip"].state == "dying"


async def test_a_groups_attacks_on_one_card_are_told_as_the_whole_mobs(fight):
    await fight("/encounter add name:Rat ac:12 hp:5 at:17 count:3 group:on attacks:bite +99 (1d1)")
    await fight("/next\n" + "/attack target:Pip dice:9\n" * 3)
    await fight.tap(await fight(f"{ROUND}\n/next"), "Again")
    await fight("/encounter end")
    story = (await fight("/recap")).data["story"].lower()
    assert "the rats" in story
    assert "one " not in story


@pytest.mark.parametrize("fate", ["/damage target:Rat 1 amount:99", "/encounter remove name:Rat 1"])
async def test_a_groups_turn_can_be_ended_once_after_its_first_member_is_lost(fight, fate):
    said = await fight("/encounter add name:Rat ac:12 hp:5 at:17 count:3 group:on\n/next")
    await fight(fate)
    assert [(await fight.tap(said, "End turn")).reply.ok for _ in range(2)] == [True, False]
    assert fight.encounter.acting[0].name == "Pip"


async def test_it_counts_only_the_hit_points_that_were_lost_or_regained(game):
    said = await game("""
        /encounter add name:Troll ac:16 hp:63 hd:6 at:5
        @ana /encounter join name:Ilse ac:12 hp:30 hd:6 at:20
        /encounter start
        @ana /damage target:Troll amount:25 fire
        @ana /heal target:Troll amount:10
        /next
    """)
    assert "So far: guard worn by Ilse." in said.post.text


@pytest.mark.parametrize("command", ["delay", "ready"])
async def test_waiting_ends_ones_own_post_and_stepping_in_is_a_tap(fight, command):
    waited = await fight(f"@ana /encounter {command}")
    own, next_turn = (post.card.text for post in waited.reply.posts)
    assert ("**Ilse**" in own, "turn over" in own, "Ilse" in next_turn) == (True, False, False)
    assert not (await fight.tap(waited, "Step in", "bo")).reply.ok
    await fight.tap(waited, "Step in", "ana")
    assert (fight["Ilse"].delaying, fight["Ilse"].readied_action) == (False, None)


async def test_end_turn_comes_first_after_a_spell(fight):
    said = await fight("@ana /cast spell:magic missile target:Orc")
    assert said.post.buttons[0].label == "End turn"
