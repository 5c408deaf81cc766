"""A player's own actions, skills, saves against effects, and summons."""

import itertools

import pytest

from fullround.cogs.registry import SUGGESTIONS
from tests.rules.post import edit
from tests.support.combatants import effects
from tests.support.game import Game


@pytest.fixture
async def table(plain):
    await plain("""
        /encounter add name:Orc ac:12 hp:100 hd:4 at:5
        @ana /encounter join name:Ilse ac:12 hp:40 hd:7 bab:4 at:15 attacks:greatsword +9 (1d1+3)
    """)
    return plain


@pytest.mark.parametrize(
    ("does", "dice", "damage"),
    [
        ("3d6 electricity, reflex 14 half", "14 d6=4,4,4", 6),
        ("3d6 fire (DC 14 Reflex negates)", "14 d6=4,4,4", 0),
        ("2d6 acid", "d6=1,2", 3),
        ("ray +5 ranged touch (4d6 fire)", "7 d6=1,1,1,1", 4),
        ("greatsword using power attack, flank", "3", 10),
        ("axe +9/+4 (1d1)", "10 10", 2),
    ],
)
async def test_an_action_deals_what_its_line_says(table, does, dice, damage):
    await table(f"@ana /action save name:Trick does:{does}")
    assert await table.damage(f"@ana /use ability:trick target:Orc dice:{dice}") == damage


async def test_healing_and_buffs_act_on_their_user_by_default(table):
    await table("@ana /action save name:Potion does:heal 3d1\n/damage target:Ilse amount:5")
    await table("@ana /action save name:Cheer does:+2 morale attack and damage for 5 rounds")
    await table("@ana /use ability:potion\n@ana /use ability:cheer")
    assert (table["Ilse"].hp, effects(table["Ilse"])) == (38, ["Cheer"])
    assert await table.damage("@ana /attack target:Orc dice:10") == 6


@pytest.mark.parametrize(
    "line",
    [
        "/action save name:X does:make it so",
        "/action save name:X does:3d6 fier",
        "/action save name:X does:will 13 or sad",
        "/action save name:X does:greatsword using frobnicate",
        "/action save name:X does:+2 luck {CL} for 1 round",
        "/cast spell:firebal blast target:Orc",
        "/cast spell:hold person target:Orc",
        "/cast spell:fireball dc:15",
        "/cast spell:resist energy",
        "/use ability:nothing",
    ],
)
async def test_a_refusal_has_an_example_and_spends_nothing(table, line):
    assert "Try `" in await table.refused(f"@ana {line}")


@pytest.mark.real_database
async def test_an_action_stays_with_the_saved_sheet_and_through_joining_again(table, database):
    await table("@bo /character set name:Pip hp:9 ac:12 level:1\n@bo /encounter join name:Pip")
    await table(
        "@bo /action save name:Dart does:1d1 fire uses:1\n@bo /encounter join name:Pip hp:10"
    )
    elsewhere = Game(database, "elsewhere")
    await elsewhere("@bo /encounter join name:Pip")
    assert elsewhere["Pip"].sheet.actions == table["Pip"].sheet.actions != ()
    await table("@bo /action delete name:dart")
    assert "no ability" in await table.refused("@bo /use ability:dart")


async def test_autocomplete_shows_uses_left_and_never_a_foes_list(table):
    spells = "Spells Prepared (CL 7th) 3rd-fireball (2, DC 17)"
    await table(f"{edit('spells', spells, 'Ilse')}\n{edit('spells', spells, 'Orc')}")
    await table("@ana /cast spell:fireball target:Orc")
    choices = await table.table.suggest(table.player.caller("ana"), "spell", "fireb", {})
    assert (choices[0].label, choices[0].value) == ("fireball (1 left)", "fireball")
    assert await table.suggest("spell", user="ana", by="Orc") == []
    assert "not your character" in await table.refused("@ana /action list by:Orc")
    said = await table("/cast by:Orc spell:fireball target:Ilse dice:2 d6=1,1,1,1,1,1,1")
    assert "17" not in said.public + (await table("@ana /why")).private
    assert "left" not in said.public


@pytest.mark.parametrize("on", list(itertools.product(["off", "on"], repeat=4)), ids="-".join)
async def test_why_amend_and_undo_work_on_a_spell_under_every_system(table, on):
    await table("/rules set single_roll:{} wounds:{} threshold:{} a20:{}".format(*on))
    await table(edit("spells", "Spells Prepared (CL 3rd) 2nd-scorching ray", "Ilse"))
    await table("/encounter add name:Imp ac:12 hp:100 hd:4")
    before = table.encounter

    def lost(name):
        then, now = next(c for c in before.combatants if c.name == name), table[name]
        return then.hp + (then.threshold or 0) - now.hp - (now.threshold or 0)

    await table("@ana /cast spell:scorching ray target:Orc dice:15 5 d6=1,2,3,4")
    assert "4d6 fire 🎲 1, 2, 3, 4" in (await table("@ana /why")).private
    await table("@ana /amend target:Imp")
    # A guard loses the ray's attack total, which is more than its damage.
    assert (lost("Orc"), lost("Imp")) == (0, 19 if on[2] == "on" else 10)
    assert len(table["Ilse"].spent) == 1
    await table("/undo\n/undo")
    assert table.encounter == before


async def test_skills_follow_the_sheet_its_scores_and_its_conditions(table):
    await table(edit("skills", "Knowledge (arcana) +12, Stealth +5", "Ilse"))
    await table(f"{edit('dexterity', 14, 'Ilse')}\n/effect add target:Ilse name:fatigued")
    for kind, total in (
        ("arcana", 22),
        ("stealth", 14),
        ("acrobatics", 11),
        ("dex", 11),
        ("caster level", 17),
    ):
        assert (await table(f"@ana /check kind:{kind} dice:10")).data["totals"] == [total]
    assert "+ 4" in (await table("@ana /roll dice:stealth")).public.replace("+4", "+ 4")


async def test_a_secret_check_shows_the_channel_nothing(table):
    said = await table("/check kind:perception by:party, Orc secret:me dice:17 13")
    assert said.data["totals"] == [17, 13]
    assert "17" in said.private
    assert "17" not in said.public + (await table("@ana /encounter log")).private


async def test_an_effect_can_have_a_save_and_a_length_in_minutes(table):
    await table(
        "/effect add target:Orc, Ilse name:sickened save:fort 15 duration:2 minutes dice:14 15"
    )
    assert [(e.name, e.rounds) for c in table.encounter.combatants for e in c.effects] == [
        ("sickened", 20)
    ]


async def test_a_summons_acts_on_its_summoners_turn_and_leaves_on_time(table):
    await table("/encounter start\n@ana /encounter summon name:Briar Hound rounds:2")
    assert [c.name for c in table.encounter.acting] == ["Ilse", "Briar Hound"]
    await table("@ana /attack by:Briar target:Orc\n@ana /encounter delay\n@ana /encounter delay")
    assert [c.name for c in table.encounter.acting] == ["Ilse", "Briar Hound"]
    said = await table("/next\n" * 3)
    assert len(table.encounter.combatants) == 3
    said = await table("/next")
    assert "**Briar Hound** leaves" in said.public
    assert [c.name for c in table.encounter.acting] == ["Ilse"]


async def test_a_summons_leaves_when_it_drops(table):
    await table("@ana /encounter summon name:Briar Hound count:2")
    await table("/damage target:Briar Hound 1 amount:16")
    assert sorted(c.name for c in table.encounter.combatants) == ["Briar Hound 2", "Ilse", "Orc"]


async def test_a_suggestions_label_is_understood_as_its_value_is(plain):
    """Some Discord clients send the label."""
    await plain(
        """
        /encounter add name:Orc ac:10 hp:900
        @ana /encounter join name:Ilse ac:12 hp:30 hd:6
        @ana /encounter edit target:Ilse field:spells value:(CL 6th) 3rd—fireball (2), tongues
        @ana /action save name:Zap does:1d6 fire uses:2
        @ana /action save name:Zap (2 left over) does:1d6 cold
        """
    )
    lines = {
        "spell": "/cast target:Orc dc:15 spell:",
        "ability": "/use target:Orc ability:",
        "power": "/action list name:",
        "action": "/action delete name:",
    }
    labelled = set()
    for source in SUGGESTIONS:
        for choice in await plain.table.suggest(plain.player.caller("ana"), source, "", {}):
            if choice.label != choice.value:
                labelled.add(choice.label)
                said = []
                for typed in (choice.label, choice.value):
                    plain.die = lambda _: 1
                    said.append(await plain(f"@ana {lines[source]}{typed}"))
                    if source != "power":
                        await plain("/undo")
                assert said[0].text == said[1].text
    assert labelled >= {"fireball (2 left)", "zap (2 left)", "tongues (1 left, announced)"}
