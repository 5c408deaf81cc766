"""Spontaneous spells, changing the prepared ones, and adding gear, by command and by taps."""

import pytest

from fullround.cogs.spells.cards import uses_by_name

JOIN = (
    r'@ana /encounter join statblock:"Kyra CR 4\nHuman cleric 5\nNG Medium humanoid (human)\n'
    r"AC 10, touch 10, flat-footed 10\nhp 40 (5d8+15)\nCleric Spells Prepared (CL 5th)\n"
    r'2nd-hold person (DC 15)\n1st-bless (2)\n0 (at will)-light"'
)


@pytest.fixture
async def kyra(plain):
    await plain(f"{JOIN}\n/damage target:Kyra amount:30")
    plain.die = lambda sides: 1
    return plain


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("cure moderate wounds slot:bless", "level 2 or more"),
        ("cure light wounds slot:light", "level 1 or more"),
        ("inflict light wounds slot:bless", "in place of a prepared spell"),
        ("cure light wounds slot:haste", "has not prepared"),
    ],
)
async def test_a_slot_that_will_not_do(kyra, options, reason):
    assert reason in (await kyra.attempt(f"@ana /cast spell:{options}")).private
    assert uses_by_name(kyra["Kyra"]) == {"hold person": 1, "bless": 2}


async def test_a_cure_with_no_slot_says_so(kyra):
    assert "slot:bless" in (await kyra("@ana /cast spell:cure light wounds")).private


async def test_a_cure_by_taps_takes_the_chosen_slot(kyra):
    panel = await kyra.press("powers", user="ana")
    panel = await kyra.choose(panel, "Spell or ability", "cure light wounds", user="ana")
    assert "in place of bless" in panel.private
    panel = await kyra.choose(panel, "In place of", "hold person", user="ana")
    await kyra.tap(panel, "🪄 Kyra", "ana")
    assert (kyra["Kyra"].hp, uses_by_name(kyra["Kyra"])) == (16, {"hold person": 0, "bless": 2})


async def test_a_change_by_taps_lasts(kyra):
    card = await kyra.tap(await kyra.press("powers", user="ana"), "Prepare spells", "ana")
    card = await kyra.choose(card, "Give up", "bless", user="ana")
    card = await kyra.choose(card, "Prepare", "command", user="ana")
    assert card.choices("Give up")
    await kyra("/rest hours:8\n@ana /encounter remove name:Kyra\n@ana /encounter join name:Kyra")
    assert uses_by_name(kyra["Kyra"]) == {"hold person": 1, "bless": 1, "command": 1}
    (command,) = (each for each in kyra["Kyra"].sheet.spells if each.name == "command")
    assert (command.caster_level, command.dc) == (5, 14)


async def test_preparing_refills_no_spent_slot(kyra):
    await kyra("@ana /cast spell:cure light wounds slot:hold person")
    await kyra("@ana /prepare spell:silence slot:hold person")
    assert uses_by_name(kyra["Kyra"])["silence"] == 0


async def test_gear_is_added_from_the_characters_form_and_drunk_by_taps(kyra):
    control = (await kyra(JOIN)).control("Gear")
    await kyra.press(control, user="ana", answers={"items": "potion of cure moderate wounds\nacid"})
    panel = await kyra.press("powers", user="ana")
    panel = await kyra.choose(panel, "Spell or ability", "potion of cure", user="ana")
    await kyra.tap(panel, "⚡ Kyra", "ana")
    assert (kyra["Kyra"].hp, uses_by_name(kyra["Kyra"])["acid"]) == (15, 1)


async def test_a_druid_summons_by_taps_in_place_of_a_spell(plain):
    await plain(JOIN.replace("cleric", "druid").replace("Cleric", "Druid"))
    panel = await plain.press("powers", user="ana")
    panel = await plain.choose(panel, "Spell or ability", "summon nature's ally ii", user="ana")
    panel = await plain.choose(panel, "Which?", "Briar Hound", user="ana")
    assert "in place of hold person" in panel.private
    await plain.tap(panel, "Cast it", "ana")
    assert plain["Briar Hound"].summoner == plain["Kyra"].id
    assert uses_by_name(plain["Kyra"])["hold person"] == 0
