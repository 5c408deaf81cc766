"""Fix, and amending after the turn has ended."""

import pytest

DWARF = """Orla
AC 19, touch 10, flat-footed 19
hp 41 (5d8+15)
Fort +6, Ref +1, Will +7; +4 vs. traps
"""


def up(game):
    return game.encounter.round, game.encounter.acting[0].name


@pytest.mark.parametrize(
    ("prompt", "choice", "hp"),
    [
        ("Other options", "flank", (46, 50)),
        ("A bonus", "+2", (46, 50)),
        ("A bonus", "+1", (50, 50)),
    ],
)
async def test_a_fix_by_taps_keeps_the_dice(fight, prompt, choice, hp):
    result = await fight("@ana /attack target:Orc dice:7")
    fight.die = lambda sides: 3
    fixed = await fight.choose(await fight.tap(result, "Fix", "ana"), prompt, choice, user="ana")
    assert (fight["Orc"].hp, fight["Wolf"].hp) == hp
    assert "🎲 7 +" in fixed.post.text
    assert fixed.post.text.count("**Ilse** →") == 1
    assert not fixed.reply.private


async def test_a_late_fix_changes_the_old_post_and_leaves_the_turn_and_its_message(fight):
    result = await fight("@ana /attack target:Orc dice:15 d6=3")
    turn = await fight("@ana /next")
    panel = await fight.tap(result, "Fix", "ana")
    fixed = await fight.choose(panel, "Another target", "Wolf", user="ana")
    assert (fight["Orc"].hp, fight["Wolf"].hp, up(fight)) == (50, 46, (1, "Pip"))
    assert [p.number for p in fixed.reply.posts] == [p.number for p in turn.reply.posts]
    assert "**Ilse** → **Wolf**" in fixed.reply.posts[0].card.text
    assert "**Ilse** → **Wolf**" in fixed.private


async def test_one_undo_takes_back_a_late_fix_and_no_turn(fight):
    await fight("@ana /attack target:Orc dice:15 d6=3\n/next\n/next")
    before = fight.encounter
    await fight("@ana /amend target:Wolf\n@ana /amend mod:1\n@ana /undo\n@ana /undo")
    assert fight.encounter == before
    await fight("/undo")
    assert (up(fight), fight["Orc"].hp) == ((1, "Pip"), 46)


async def test_the_turns_that_passed_keep_their_dice(fight):
    await fight("/effect add target:Pip name:bleed 1d10\n@ana /attack target:Orc\n/next dice:d10=7")
    await fight("@ana /amend mod:2")
    assert fight["Pip"].hp == 13


async def test_whoever_a_late_fix_fells_loses_their_turn_and_whoever_it_spares_has_theirs(fight):
    await fight("/next\n@bo /attack target:Wolf extra:90 dice:15\n/next")
    assert up(fight) == (1, "Orc")
    await fight("@bo /amend target:Orc")
    assert up(fight) == (1, "Wolf")
    await fight("/next")
    assert up(fight) == (2, "Ilse")
    await fight("@bo /amend target:Wolf")
    assert (fight["Orc"].hp, up(fight)) == (50, (1, "Orc"))


async def test_a_late_fix_retells_the_round_that_has_ended(fight):
    await fight("/next\n/next\n/next\n/attack target:Ilse extra:90 dice:15")
    ended = await fight("/next")
    fixed = await fight("/amend target:Pip")
    old, new = (next(c for c in s.reply.public if c.leads_to) for s in (ended, fixed))
    assert new.text != old.text
    assert [post.number for post in fixed.reply.posts if post.undone] == [old.leads_to]
    assert (await fight("/recap")).data["story"] in new.text
    assert old.text in (await fight("/undo")).public


async def test_it_says_what_is_in_the_way_but_not_a_secret(fight):
    result = await fight("@ana /attack target:Orc")
    await fight("/next\n@bo /attack target:Wolf")
    assert "came after it: Pip → Wolf" in (await fight.tap(result, "Fix", "ana")).private
    await fight("/undo\n/encounter add name:Lurker ac:9 hp:9 unseen:on")
    assert "came after it: a change by the GM" in (await fight.tap(result, "Fix", "ana")).private


async def test_only_its_owner_or_the_gm_fixes_a_roll(fight):
    result = await fight("@ana /attack target:Orc")
    assert "not yours" in (await fight.tap(result, "Fix", "bo")).private
    panel = await fight.tap(result, "Fix", "ana")
    assert "not yours" in (await fight.choose(panel, "A bonus", "+2", user="bo")).private


async def test_a_groups_attack_is_fixed_as_one(fight):
    await fight("/encounter add name:Rat ac:12 hp:5 at:17 count:2 group:on attacks:bite +1 (1d1)")
    fight.die = lambda sides: 15 if sides == 20 else 1
    panel = await fight.tap(await fight.tap(await fight("/next"), "Attack"), "All 2")
    result = await fight.choose(panel, "Attack whom?", "Pip")
    fight.die = lambda sides: 1
    await fight.choose(await fight.tap(result, "Fix"), "Another target", "Ilse", "Pip")
    assert (fight["Ilse"].hp, fight["Pip"].hp) == (29, 19)


async def test_a_bonus_that_the_bot_could_not_decide_is_counted_by_its_owner(fight):
    await fight.table.run(fight.player.caller("cy"), "encounter join", {"statblock": DWARF})
    result = await fight("/damage target:Orla amount:10 save:reflex 15 by:nobody dice:12")
    assert (fight["Orla"].hp, "+4 vs. trap not counted" in result.public) == (31, True)
    assert not (await fight.tap(result, "Fix", "ana")).reply.ok
    panel = await fight.tap(result, "Fix", "cy")
    fixed = await fight.tap(panel, "Count +4 vs. trap for Orla", "cy")
    assert (fight["Orla"].hp, fight["Orla"].counts_bonuses_vs) == (36, ())
    assert "not counted" not in fixed.post.text


async def test_a_check_can_be_amended(fight):
    await fight("@ana /check kind:will dc:12 dice:10")
    assert (await fight("@ana /amend mod:2")).data == {"totals": [12]}


async def test_a_players_undo_suggests_a_foe_who_is_here(fight):
    await fight("@ana /attack target:Orc")
    assert "/amend target:Wolf" in await fight.refused("@ana /undo")
