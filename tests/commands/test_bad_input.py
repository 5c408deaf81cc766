import random
import re
from typing import get_args

import pytest

from fullround.cogs.encounter.edits import FIELDS
from fullround.cogs.registry import COMMANDS
from fullround.presentation.reply import MAX_CARD
from fullround.terminal.lines import read_line


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/attack target:Wulf", "Did you mean Wolf?"),
        ("/attack", "needs a value for target"),
        ("/attack targte:Orc", "Did you mean target?"),
        ("/atack target:Orc", "Did you mean attack?"),
        ("/attack target:Orc mod:two", "must be a whole number"),
        ("/attack target:Orc weapon:stick", "has no attack called"),
        ("/attack target:Orc using:pwer attack", "Did you mean power attack"),
        ("/attack target:Orc using:po", "could be power attack or point-blank shot"),
        ("/attack target:Orc using:power attack", "depends on BAB"),
        ("/attack target:Orc dice:21", "A d20 can't roll 21"),
        ("/fullattack target:1 weapon:20 claws +99 (1d4) extra:900d6", "10,000 dice"),
        ("/attack target:Ilse", "Say who acts"),
        ("/damage target:Orc amount:-5", "can't be negative"),
        ("/damage target:Orc amount:5 save:luck 12", "no save called"),
        ("/effect add target:Orc name:shakken", "Did you mean shaken?"),
        ("/effect add target:Orc name:shield o", "could be shield of faith or shield other"),
        ("/effect add target:Orc name:x modifiers:+2 charm", "as a modifier"),
        ("/encounter add name:21 ac:10 hp:5", "bare AC"),
        ("/encounter add name:Bat ac:10", "ac, hp"),
        ("/encounter edit target:Orc field:hitpts value:3", "no field called"),
        ("/encounter edit target:Orc field:size value:big", "Choose from"),
        ("/rules set edition:5e", "pf1 or 3.5"),
    ],
)
async def test_a_refusal_names_the_cause_and_shows_an_example(fight, line, cause):
    reason = await fight.refused(line)
    assert cause in reason
    assert "Try `" in reason


@pytest.mark.parametrize("command", COMMANDS)
def test_every_commands_example_is_well_formed(command):
    request = COMMANDS[command].request
    line = read_line(request.example)
    assert set(line.options) <= set(request.model_fields)
    assert line.command == {"r": "roll"}.get(command, command)


async def test_an_exact_name_beats_a_longer_one(plain):
    await plain("/encounter add name:Daniel ac:10 hp:20\n@ana /encounter join name:Dan ac:10 hp:20")
    await plain("/damage target:dan amount:5")
    assert (plain["Dan"].hp, plain["Daniel"].hp) == (15, 20)
    assert "could be Daniel or Dan" in await plain.refused("/damage target:da amount:5")


async def test_rolls_with_words_and_with_many_dice(game):
    assert (await game("/roll dice:1d1+6 dex save")).data["totals"] == [7]
    said = await game("/r dice:20#500d100")
    assert all(str(total) in said.public for total in said.data["totals"])
    assert len(said.public) < 2_000


async def test_users_text_stays_text(game):
    name = "**@everyone <@1> [x](http://a.b) ||"
    said = await game(f'/encounter add name:"{name}" ac:10 hp:20 hd:1 attacks:club +1 (1d4)')
    told = said.text + (await game("/roll dice:d20 @everyone <@1>")).text
    told += (await game("/fullattack by:** target:12")).text + (await game("/encounter show")).text
    told += await game.refused("/attack target:@here <@1>")
    assert not re.search(r"@everyone|@here|<@1>|http://", told)
    assert not re.search(r"(?<!\\)\|\||(?<!\\)\[x", re.sub(r"(?s)```\n[^`]*\n```", "", told))


async def test_an_unexpected_error_is_logged_and_answered_and_changes_nothing(
    fight, monkeypatch, caplog
):
    monkeypatch.setattr("fullround.core.replies.event_card", lambda *_: 1 / 0)
    reply = await fight.player.reply_to("/damage target:Orc amount:5")
    assert "Nothing was changed" in reply.private[0].text
    assert "ZeroDivisionError" in caplog.text
    await fight("/encounter show")
    assert fight["Orc"].hp == 50


VALUES = [
    *("Orc", "Ilse", "Pip, Wolf", "party", "21", "0", "1", "-1", "3", "999", "on", "off", "none"),
    *("1d6", "2d6 fire", "1d4-9", "arm", "head", "hp", "name", "attacks", "threshold", "group"),
    *("initiative", "state", "dead", "38/7", "haste", "bleed 1d4", "sanctuary", "power attack 2"),
    *(
        "will",
        "trip",
        "reflex 15",
        "club +5/+0 (1d6)",
        "touch +3 (grab)",
        "swarm (1d6)",
        "20 20 20",
    ),
    *(
        "1 1",
        "least",
        "all",
        ",",
        "*",
        "é",
        "²",
        "\x00",
        "\ud800",
        "x" * 59,
        "Orc crit",
        "+1 attack",
    ),
]


def plausible(name, field):
    if name in ("target", "by"):
        return VALUES[:4]
    if name == "field":
        return FIELDS
    kinds = get_args(field.annotation) or (field.annotation,)
    return [True] if bool in kinds else [0, 1, 15, 99] if int in kinds else VALUES


@pytest.mark.parametrize("seed", range(4))
async def test_any_mix_of_commands_gets_an_answer_that_fits(fight, seed, caplog):
    choose, done = random.Random(seed), 0
    await fight(f"/rules set single_roll:on wounds:on a20:on threshold:{seed % 2}")
    slow = ("simulate", "odds", "encounter end", "encounter gm")
    commands = [name for name in COMMANDS if name not in slow and "forget" not in name]
    for _ in range(450):
        command = choose.choice(commands)
        fields = COMMANDS[command].request.model_fields
        options = {
            name: choose.choice(plausible(name, field) if choose.random() < 0.8 else VALUES)
            for name, field in fields.items()
            if field.is_required() or choose.random() < 1.2 / len(fields)
        }
        caller = fight.player.caller(choose.choice(["gm", "gm", "ana"]))
        reply = await fight.table.run(caller, command, options)
        cards = [*reply.public, *reply.private, *(p.card for p in reply.posts if p.card)]
        assert not caplog.records, (command, options)
        assert cards
        assert all(0 < len(card.text) <= MAX_CARD for card in cards)
        done += reply.ok
    assert done >= 50
