"""The largest things that a table can ask for. The `server` fixture checks every limit."""

import re

import pytest

from fullround.cogs.sheets.exporting import export_sheets
from fullround.presentation.panels import MAX_OPTIONS
from fullround.presentation.reply import MAX_CARD
from fullround_rules.engine.attack.options import OPTIONS
from fullround_rules.model.creatures.printed_abilities import MAX_SPELLS, KnownSpell
from fullround_rules.model.creatures.sheet import MAX_NAME, Sheet
from fullround_rules.model.state import MAX_COMBATANTS
from fullround_rules.readers.attack_line import parse_attacks
from tests.discord_ui.server import OGRE, buttons, menu, text

pytestmark = pytest.mark.real_charts

MARKDOWN = ("*_~`|>#[]\\" * MAX_NAME)[: MAX_NAME - 1] + "x"
EMOJI = "🐉" * (MAX_NAME - 1) + "x"
HYDRA = "12 bites +17 (2d8+6/19-20 plus 1d6 fire plus grab plus poison)"


def whole(message):
    """Cards are fitted by whole lines before the sender's last-resort cut could apply."""
    return not message.embeds or len(message.embeds[0].description) <= MAX_CARD + 200


@pytest.mark.parametrize("name", [MARKDOWN, EMOJI], ids=["markdown", "emoji"])
async def test_a_hundred_combatants_with_the_longest_names(server, name):
    gm = server.gm
    await server.slash(gm, "encounter add", **OGRE | {"name": name, "count": 99, "group": True})
    await server.slash(server.ana, "encounter join", **OGRE | {"name": name, "at": 1})
    await server.slash(gm, "encounter start")
    await server.slash(gm, "effect add", target="foes", name="haste", rounds=5)
    await server.slash(gm, "damage", target="foes", amount="6d6 fire", save="reflex 15")
    await server.tap(gm, server.public[-1], "Why?")
    await server.slash(gm, "undo")
    assert len(await gm.autocomplete(server.channel, "attack", "target", "")) == 25

    picker = (await server.tap(gm, server.card, "Attack")).response
    assert len(picker.components) == 5
    await server.choose(gm, picker, "Attack whom?", name)

    board = text(server.board)
    pages = int(re.search(r"Page 1 of (\d+)", board)[1])
    page = (await server.tap(server.ana, server.board, "Page 2")).response
    assert page.ephemeral
    await server.tap(server.ana, page, "Page 3")
    assert f"Page 3 of {pages}" in text(page)
    assert text(server.board) == board

    await server.tap(gm, server.board, "GM view")
    for command in ("next", "next", "encounter log", "encounter end"):
        await server.slash(gm, command)
    assert all(whole(m) for m in server.channel.history(viewer=gm) if m.embeds)


@pytest.mark.parametrize("single_roll", [True, False])
async def test_a_twelve_headed_hydra(server, single_roll):
    gm = server.gm
    await server.slash(gm, "rules set", single_roll=single_roll, hide_numbers=False)
    await server.slash(gm, "encounter add", **OGRE | {"name": MARKDOWN, "attacks": HYDRA})
    await server.slash(gm, "encounter add", **OGRE | {"name": EMOJI, "count": 12, "ally": True})
    attack = await server.slash(gm, "fullattack", by=MARKDOWN, target="party", dice="20 " * 24)
    assert not attack.ephemeral
    await server.tap(gm, attack.response, "Why?")
    await server.tap(gm, (await server.tap(gm, attack.response, "Fix")).response, "Undo it")
    assert all(whole(m) for m in server.channel.history(viewer=gm) if m.embeds)


@pytest.mark.parametrize("dice", ["20#500d100", "50#20d1000000", "d20 " + "*" * 490])
async def test_a_huge_roll_is_shortened_or_refused(server, dice):
    assert whole((await server.slash(server.ana, "roll", dice=dice)).response)


async def test_every_panel_with_the_most_combatants_weapons_and_spells(server):
    gm, long = server.gm, "very " * 10
    spells = [KnownSpell(f"{long}spell {n:03}", uses=2) for n in range(MAX_SPELLS - 1)]
    weapons = " or ".join(f"{long}blade {a}{b} +9/+4 (1d8)" for a in "abcd" for b in "abcde")
    sheet = Sheet(
        MARKDOWN,
        *(10, 10, 10, 900, 20, 20),
        routines=parse_attacks(weapons),
        feats=tuple(OPTIONS)[:99],
        spells=(*spells, KnownSpell("resist energy")),
    )
    await server.slash(gm, "rules set", edition="3.5")
    file = ("foe.json", export_sheets([sheet]))
    await server.slash(gm, "encounter add", file=file, count=MAX_COMBATANTS - 1, group=True, at=9)
    await server.slash(server.ana, "encounter join", **OGRE | {"name": EMOJI, "hp": 99_999})
    await server.slash(gm, "effect add", target="foes", name="prone")
    await server.slash(gm, "effect add", target="foes", name="grappled")
    await server.slash(gm, "encounter start")

    panel = (await server.tap(gm, server.card, "Attack")).response
    await server.tap(gm, panel, "More targets")
    await server.choose(gm, panel, "Options", *list(menu(panel, "Options")[1])[:MAX_OPTIONS])
    await server.tap(gm, panel, "All 199 together")
    await server.tap(gm, panel, next(label for label in buttons(panel) if "🐉" in label))
    assert "179 attackers still to go" in text(panel)

    panel = (await server.tap(gm, server.card, "Cast or use")).response
    assert "Delay" in buttons(panel)
    await server.choose(gm, panel, "Choose", "resist energy")
    await server.choose(gm, panel, "Which?", "fire")
    assert {"More targets", "Stand up", "Escape the grapple", "Act as…"} <= set(buttons(panel))
    offered = set()
    for page in range(MAX_SPELLS // 25):
        await gm.select(panel, [str(page)], custom_id=menu(panel, "More of the list")[0])
        offered |= set(menu(panel, "Choose")[1])
    assert len(offered) == MAX_SPELLS

    view = (await server.tap(gm, server.card, "GM view")).response
    assert (await server.choose(gm, view, "Change HP", "")).modal
    assert all(whole(m) for m in server.channel.history(viewer=gm))
