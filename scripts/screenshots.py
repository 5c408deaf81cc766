"""Pictures of real cards at phone width: `python scripts/screenshots.py [--all FOLDER]`.

A fight is played through the real cogs in simcord, whose preview imitates Discord's look. It needs
`simcord[screenshot]`, and Chromium on PATH or installed by Playwright.
"""

import argparse
import asyncio
import random
import shutil
import tempfile
from collections.abc import AsyncIterator, Sequence
from functools import partialmethod
from io import BytesIO
from pathlib import Path
from typing import Any

import simcord
from PIL import Image
from playwright.async_api import BrowserType, Page

from fullround.discord_ui.bot import Bot
from fullround.discord_ui.timeouts import Timeouts
from fullround.storage.database import Database
from fullround.table import Table

PHONE = (390, 1_400)
README_FOLDER = Path(__file__).parent.parent / "docs" / "images"
README_PICTURES = ("turn", "attack-panel", "full-attack", "spell-panel", "board", "gm-view")
SEED = 5
BLANK_LINES = """() => {
    const sheet = new CSSStyleSheet();
    sheet.insertRule(".embed-card .markdown-paragraph + .markdown-paragraph { margin-top: 18px }");
    document.adoptedStyleSheets = [sheet];
}"""
"""Discord shows a blank line in an embed, and the preview closes it up."""

FOES = (
    {"name": "Owlbear", "ac": 15, "hp": 70, "hd": 5, "at": 14},
    {"name": "Goblin", "ac": 16, "hp": 9, "hd": 1, "at": 6, "count": 3, "group": True},
)
PARTY = {
    "Ana": {"name": "Brakka", "ac": 19, "hp": 52, "hd": 6, "bab": 6, "at": 11},
    "Bo": {"name": "Tamsin", "ac": 17, "hp": 38, "hd": 6, "bab": 6, "at": 18},
    "Cy": {"name": "Ilse", "ac": 14, "hp": 29, "hd": 6, "bab": 3, "at": 9},
}
ATTACKS = {
    "Owlbear": "2 claws +8 (1d6+4 plus grab), bite +8 (1d6+4)",
    "Goblin": "short sword +2 (1d4/19-20)",
    "Brakka": "longsword +12/+7 (1d8+4/19-20) or javelin +8 (1d6+4)",
    "Tamsin": "longbow +11/+6 (1d8+2/x3)",
    "Ilse": "quarterstaff +2 (1d6-1)",
}
SPELLS = "Spells Prepared (CL 6th) 3rd-fireball (2, DC 17) 1st-mage armor, magic missile (2)"


def items(message: Any) -> list[dict[str, Any]]:
    return [item for row in message.components for item in row["components"]]


async def tap(user: Any, message: Any, start: str) -> Any:
    label = next(i["label"] for i in items(message) if i.get("label", "").startswith(start))
    result = await user.click(message, label=label)
    return result.followups[-1] if result.followups else result.response


async def choose(user: Any, message: Any, prompt: str, *starts: str) -> Any:
    menu = next(i for i in items(message) if i.get("placeholder", "").startswith(prompt))
    values = [o["value"] for o in menu["options"] if o["label"].startswith(starts)]
    return await user.select(message, values, custom_id=menu["custom_id"])


async def scenes(channel: Any, users: dict[str, Any]) -> AsyncIterator[Any]:
    """Plays the fight, and yields each picture's name, its viewer and its message."""
    gm, ana, bo, cy = users.values()

    def latest() -> Any:
        return [m for m in channel.history() if not m.flags.ephemeral][-1]

    await gm.slash(channel, "rules set", preset="balanced")
    for foe in FOES:
        await gm.slash(channel, "encounter add", **foe, attacks=ATTACKS[str(foe["name"])])
    yield "foes-appear", ana, latest()
    ways = (await ana.click(latest(), label="Join")).response
    yield "join", ana, ways
    yield "join-form", ana, await ana.click(ways, label="Type my numbers")
    for player, sheet in PARTY.items():
        attacks = ATTACKS[str(sheet["name"])]
        await users[player].slash(channel, "encounter join", **sheet, attacks=attacks)
    await cy.slash(channel, "encounter edit", target="Ilse", field="spells", value=SPELLS)
    turn = (await gm.slash(channel, "encounter start")).response
    yield "start", bo, turn
    (board,) = channel.pinned_messages()

    await bo.slash(channel, "fullattack", target="Owlbear", using="rapid shot", dice="9")
    turn = await tap(bo, turn, "End turn")
    yield "foe-turn", gm, turn
    await gm.slash(channel, "fullattack", target="Brakka", dice="9")
    yield "claws", gm, latest()
    turn = await tap(gm, turn, "End turn")
    panel = await tap(ana, turn, "Attack")
    await choose(ana, panel, "Options", "flank")
    yield "attack-panel", ana, panel
    await tap(ana, panel, "⚔️ Owlbear")
    yield "full-attack", ana, latest()
    yield "why", ana, await ana.click(latest(), label="Why?")
    turn = await tap(ana, turn, "End turn")
    panel = await tap(cy, turn, "Cast or use")
    await choose(cy, panel, "Spell", "fireball")
    yield "spell-panel", cy, panel
    await choose(cy, panel, "On whom?", "Owlbear")
    yield "fireball", cy, latest()
    turn = await tap(cy, turn, "End turn")
    panel = await tap(gm, turn, "Attack")
    await tap(gm, panel, "All 3")
    yield "group-panel", gm, panel
    await choose(gm, panel, "Attack whom?", "Brakka", "Ilse")
    yield "group-attack", gm, latest()
    await gm.slash(channel, "effect add", target="Brakka", name="shaken", rounds=3)
    yield "recap", ana, (await gm.slash(channel, "next")).response
    await gm.slash(channel, "next")
    await gm.slash(channel, "fullattack", target="Brakka", dice="14")
    yield "turn", ana, await gm.slash(channel, "next")
    yield "board", ana, board
    view = (await gm.click(board, label="GM view")).response
    yield "gm-view", gm, view
    yield "gm-form", gm, await choose(gm, view, "Change HP", "Brakka")
    yield "refusal", bo, await bo.slash(channel, "attack", target="Owlbeer")
    yield "help", ana, await ana.slash(channel, "help")


def save(png: bytes, path: Path) -> None:
    """With a palette, which makes the file about a third of the size."""
    Image.open(BytesIO(png)).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(
        path, optimize=True
    )
    print(path)


async def photograph(database: Database, folder: Path, wanted: Sequence[str]) -> None:
    dice = random.Random(SEED)
    table = Table(database, lambda sides: dice.randint(1, sides))
    bot = Bot(table, Timeouts(defer=60, progress=60, board=0, remember=0), shard_count=1)
    async with simcord.run(bot, settle_timeout=30) as env:
        env.backend.bot_user.name = "Fullround"
        guild = env.create_guild()
        channel = guild.create_text_channel("table")
        users = {name: guild.add_member(env.create_user(name)) for name in ("GM", *PARTY)}
        width, height = PHONE
        viewers = list(users.values())
        async with env.preview(channel, viewers=viewers, width=width, height=height) as preview:
            async for name, viewer, target in scenes(channel, users):
                if name in wanted or not wanted:
                    await preview.refresh()
                    capture = await preview.screenshot(viewer=viewer, target=target)
                    save(capture.png, folder / f"{name}.png")


def adjust_browser() -> None:
    """simcord has no setting for either of these."""
    if chromium := shutil.which("chromium") or shutil.which("chromium-browser"):
        BrowserType.launch = partialmethod(BrowserType.launch, executable_path=chromium)
    goto = Page.goto

    async def goto_with_blank_lines(page: Page, url: str, **options: Any) -> None:
        await goto(page, url, **options)
        await page.evaluate(BLANK_LINES)

    Page.goto = goto_with_blank_lines


async def main(folder: Path, wanted: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        async with Database(f"sqlite+aiosqlite:///{Path(scratch) / 'fight.db'}") as database:
            await photograph(database, folder, wanted)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER", help="put every picture there")
    parser.add_argument("names", nargs="*", help="only these pictures")
    arguments = parser.parse_args()
    elsewhere, wanted = arguments.all, arguments.names
    adjust_browser()
    (elsewhere or README_FOLDER).mkdir(parents=True, exist_ok=True)
    asyncio.run(main(elsewhere or README_FOLDER, wanted or (() if elsewhere else README_PICTURES)))
