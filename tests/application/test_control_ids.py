"""Cards already posted must go on working, so these strings never change."""

from typing import get_args

import pytest

from fullround.presentation import controls as c
from fullround.presentation.controls import decode, encode

PICKER = c.Picker(3, 1, "1290000000000000001")
RELEASED = {
    "why:12": c.Why(12),
    "undo:12": c.Undo(12),
    "next:2.5.7": c.NextTurn(2, 5, 7),
    "gm": c.GmView(),
    "page:0": c.Page(0),
    "secret:9": c.SecretRoll(9),
    "preset:Plain d20": c.Preset("Plain d20"),
    "help": c.Help(),
    "paste:bestiary import:": c.Paste("bestiary import"),
    "paste:encounter add:count=2,at=-3": c.Paste("encounter add", (("count", "2"), ("at", "-3"))),
    "character:abc": c.PickCharacter("abc"),
    "rider:12:1": c.Rider(12, 1),
    "blow:12": c.DescribeBlow(12),
    "attack": c.OpenPicker(),
    "pick:target0:3:1:1290000000000000001": c.PickTarget(PICKER),
    "pick:target25:3:1:1290000000000000001": c.PickTarget(PICKER, 25),
    "pick:way:3:1:1290000000000000001": c.PickWay(PICKER),
    "pick:by:3:1:1290000000000000001": c.PickAttacker(PICKER),
    "again:2.5.7": c.Again(c.NextTurn(2, 5, 7)),
    "powers": c.OpenPowers(),
    "board": c.ShowBoard(),
    "attack:at:card:3:weapon:abcdEFGH:1:1:9": c.OnPanel(
        "at", c.Panel("attack", "card", 3, "weapon", ("abcd", "EFGH"), 1, True), "9"
    ),
    "power:what:card:3:::0:0:": c.OnPanel("what", c.Panel("power", "card", 3)),
    "setup:join": c.SetUp("join"),
    "start:4": c.StartFight(4),
    "whom:25": c.ChooseToAdjust(25),
    "adjust:3": c.Adjust(3),
}
MALFORMED = [
    "",
    "dance",
    "why",
    "why:",
    "why:x",
    "why:1:2",
    "undo:" + "9" * 30,
    "next:1.2",
    "page:-1",
    "gm:1",
    "preset:Unheard of",
    "paste:nothing:",
    "paste:undo:",
    "paste:encounter add:count",
    "rider:1",
    "pick:target:1:0:a",
    "pick:how:1:0:a",
    "pick:way:1:0",
    "again:1",
    "attack:dance:card:1:::0:0:",
    "attack:at:card:1:nosuch::0:0:2",
    "power:at:card:1:nosuch::0:0:2",
    "power:do:card:1:::0:0:dance",
    "setup:dance",
]


@pytest.mark.parametrize(("text", "control"), RELEASED.items())
def test_a_released_id_keeps_its_meaning(text, control):
    assert decode(text) == control
    assert encode(control) == text


def test_every_kind_of_control_has_a_released_id():
    assert set(map(type, RELEASED.values())) == set(get_args(c.Control))


async def test_any_other_id_is_out_of_date(fight):
    hit = (await fight("/damage target:Orc amount:1")).reply.entry
    for text in (*MALFORMED, f"rider:{hit}:0"):
        assert "out of date" in (await fight.press(text)).private, text
