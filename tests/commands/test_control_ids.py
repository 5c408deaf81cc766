"""A card that is already posted goes on working, or says that it is out of date."""

import pytest

from fullround.cogs.attacks.again import Again
from fullround.cogs.attacks.panel import AttackPanel
from fullround.cogs.corrections.fix_panel import Fix
from fullround.cogs.dice.maneuver_panel import ManeuverPanel
from fullround.cogs.dice.roll import SecretRoll
from fullround.cogs.encounter.adjust_form import Adjust
from fullround.cogs.encounter.character_card import Details
from fullround.cogs.encounter.foes_form import AddFoes
from fullround.cogs.encounter.gm_screen import ScreenTap
from fullround.cogs.encounter.unknown_foe import Improvise
from fullround.cogs.help.cog import MoreHelp
from fullround.cogs.house_rules.cards import ChoosePreset
from fullround.cogs.registry import CONTROLS
from fullround.cogs.sheets.character_choice import PickCharacter
from fullround.cogs.sheets.doubt_form import SettleDoubts
from fullround.cogs.sheets.paste_form import Paste
from fullround.cogs.spells.panel import PowerPanel
from fullround.cogs.stories.narrator.retelling import UseBuiltIn
from fullround.presentation import controls as c
from fullround.presentation.controls import decode, encode

RELEASED = {
    "why:12": c.Why(12),
    "undo:12": c.Undo(12),
    "next:2.5.7": c.NextTurn(2, 5, 7),
    "gm": c.GmView(),
    "page:0": c.Page(0),
    "secret:9": SecretRoll(9),
    "preset:plain": ChoosePreset("plain"),
    "help": MoreHelp(),
    "paste:bestiary import.": Paste("bestiary import"),
    "paste:encounter add.name=St. Ives,at=-3": Paste("encounter add", "name=St. Ives,at=-3"),
    "doubts:abc": SettleDoubts("abc"),
    "character:abc": PickCharacter("abc"),
    "rider:12.1": c.Rider(12, 1),
    "apply:12.1": c.ApplyDice(12, 1),
    "blow:12": c.DescribeBlow(12),
    "attack": c.OpenAttacks(),
    "again:2.5.7": Again(2, 5, 7),
    "powers": c.OpenPowers(),
    "prepare:3.abc.1": c.Preparing(3, "abc", 1),
    "board": c.ShowBoard(),
    "weapon:card.3.weapon.abcdEFGH.1.1.at.9": AttackPanel(
        "card", 3, "weapon", "abcdEFGH", 1, True, "at", "9"
    ),
    "power:card.3...0.0.what.": PowerPanel("card", 3),
    "maneuvers:3": c.OpenManeuvers(3),
    "maneuver:card.3...0.0.what.": ManeuverPanel("card", 3),
    "setup:join": c.SetUp("join"),
    "prepared:load.1": c.PreparedTap("load", 1),
    "cr:count=3": Improvise("count=3"),
    "start:4": c.StartFight(4),
    "adjusting": c.ChooseToAdjust(),
    "fix:12": c.OpenFix(12),
    "fixing:12.grant.abc": Fix(12, "grant", "abc"),
    "write:2.5.7": c.Write(2, 5, 7),
    "step:2.5.7": c.StepIn(2, 5, 7),
    "builtin:12": UseBuiltIn(12),
    "end:2": c.EndFight(2),
    "rest:10.0": c.TakeRest(10, 0),
    "lobby": c.OpenLobby(),
    "game": c.ChooseGame(),
    "foes:count=2": AddFoes("count=2"),
    "details:3.spells": Details(3, "spells"),
    "screen:next.12": ScreenTap("next", 12),
    "adjust:3": Adjust(3),
}
RETIRED = [
    *("preset:Plain d20", "paste:bestiary import:", "paste:encounter add:count=2,at=-3"),
    *(
        "rider:12:1",
        "whom:25",
        "pick:target0:3:1:1290000000000000001",
        "pick:way:3:1:1290000000000000001",
    ),
    *("attack:at:card:3:weapon:abcdEFGH:1:1:9", "power:what:card:3:::0:0:"),
]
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
    "paste:nothing.",
    "paste:undo.",
    "paste:encounter add.count",
    "foes:count",
    "fixing:1.dance.",
    "rider:1",
    "again:1",
    "weapon:card.1...0.0.dance.",
    "weapon:card.1.nosuch..0.0.at.2",
    "power:card.1.nosuch..0.0.at.2",
    "power:card.1...0.0.do.dance",
    "setup:dance",
]


@pytest.mark.parametrize(("text", "control"), RELEASED.items())
def test_a_released_id_keeps_its_meaning(text, control):
    assert decode(text, CONTROLS) == control
    assert encode(control) == text


def test_every_kind_of_control_has_a_released_id():
    assert set(map(type, RELEASED.values())) == set(CONTROLS.values())


async def test_any_other_id_is_out_of_date(fight):
    hit = (await fight("/damage target:Orc amount:1")).reply.entry
    for text in (*RETIRED, *MALFORMED, f"rider:{hit}.0"):
        assert "out of date" in (await fight.press(text)).private, text
