"""The options of /encounter add and /encounter join, which are mostly the same."""

from typing import Annotated

from pydantic import BeforeValidator

from fullround.cogs.sheets.fields import hit_dice
from fullround.cogs.sheets.sheet_request import (
    Attached,
    SheetRequest,
    Statblock,
)
from fullround.core.request import Suggest, flag, number, text
from fullround_rules.model.creatures.sheet import MAX_HP, MAX_NAME
from fullround_rules.model.state import MAX_COMBATANTS

NUMBERS = (
    "ac",
    "touch",
    "flat_footed",
    "hd",
    "hp",
    "bab",
    "init",
    "saves",
    "attacks",
    "dr",
    "threshold",
)


Ac = Annotated[int | None, number("Armour class", -99, 999)]
Touch = Annotated[int | None, number("Touch AC. Default: its AC", -99, 999)]
FlatFooted = Annotated[int | None, number("Flat-footed AC. Default: its AC", -99, 999)]
Hp = Annotated[int | None, number("Hit points", 1, MAX_HP)]
Hd = Annotated[
    int | None, number("Hit Dice or level; 1 for a fraction", 1, 999), BeforeValidator(hit_dice)
]
Attacks = Annotated[str | None, text("2 claws +8 (1d6+4 plus grab), bite +8 (1d6+4)", 2_000)]
GivenThreshold = Annotated[
    str | None, text("Threshold and innate AC, as 38/7. hp then counts as converted")
]
Bab = Annotated[int | None, number("Base attack bonus", 0, 999)]
Init = Annotated[int | None, number("Initiative modifier", -99, 999)]
At = Annotated[int | None, number("A fixed initiative count, in place of a roll", -99, 999)]
Saves = Annotated[str | None, text("Fortitude, Reflex and Will, as +5/+2/+1")]
Dr = Annotated[str | None, text("Damage reduction, such as 5/magic")]


class Join(SheetRequest):
    """Join with your character: a saved one, a stat block, or a few numbers"""

    command = "encounter join"
    example = "/encounter join name:Brakka ac:18 hp:40 hd:5 attacks:longsword +9 (1d8+4/19-20)"

    name: Annotated[
        str | None, text("A saved character, or a new name", MAX_NAME), Suggest("character")
    ] = None
    ac: Ac = None
    hp: Hp = None
    hd: Hd = None
    attacks: Attacks = None
    bab: Bab = None
    saves: Saves = None
    init: Init = None
    at: At = None
    statblock: Statblock = None
    file: Attached = None
    threshold: GivenThreshold = None
    dr: Dr = None
    touch: Touch = None
    flat_footed: FlatFooted = None


class Add(SheetRequest):
    """Add a foe: a saved one, a stat block, or a few numbers. Alone, it opens a form"""

    command = "encounter add"
    example = "/encounter add name:Ogre ac:17 hp:30 hd:4 attacks:greatclub +7 (2d8+7)"

    name: Annotated[str | None, text("A saved foe, or a new name", MAX_NAME), Suggest("foe")] = None
    count: Annotated[int, number("How many; they are numbered", 1, MAX_COMBATANTS)] = 1
    statblock: Statblock = None
    file: Attached = None
    ac: Ac = None
    hp: Hp = None
    hd: Hd = None
    attacks: Attacks = None
    threshold: GivenThreshold = None
    bab: Bab = None
    saves: Saves = None
    init: Init = None
    at: At = None
    dr: Dr = None
    touch: Touch = None
    flat_footed: FlatFooted = None
    ally: Annotated[bool, flag("On the party's side")] = False
    unseen: Annotated[bool, flag("Hidden from players until you reveal it")] = False
    group: Annotated[bool, flag("They share one initiative and one turn")] = False
    template: Annotated[
        str | None, text("Simple templates, with commas: advanced, giant", 32), Suggest("template")
    ] = None
    cr: Annotated[
        str | None, text("Its CR. A foe with no other numbers is improvised from it", 10)
    ] = None
