"""Pictures of real cards at phone width: `python -m scripts.screenshots [--all FOLDER]`.

The tests' evening is played through the real cogs in simcord, whose preview imitates Discord's
look. It needs `simcord[screenshot]`, and Chromium on PATH or installed by Playwright.
"""

import argparse
import asyncio
import shutil
import tempfile
from collections import Counter
from functools import partialmethod
from io import BytesIO
from pathlib import Path
from typing import Any

import simcord
from PIL import Image
from playwright.async_api import BrowserType, Page

from fullround.storage.database import Database
from tests.discord_ui.evening import Evening
from tests.discord_ui.server import Server, new_bot

PHONE = (390, 1_400)
README_FOLDER = Path(__file__).parent.parent / "docs" / "images"
README_PICTURES = {
    "lobby-1": "lobby",
    "turn-7": "turn",
    "attack-panel-2": "attack-panel",
    "result-5": "full-attack",
    "spell-panel-1": "spell-panel",
    "gm-view-1": "gm-view",
}
BLANK_LINES = """() => {
    const sheet = new CSSStyleSheet();
    sheet.insertRule(".embed-card .markdown-paragraph + .markdown-paragraph { margin-top: 18px }");
    document.adoptedStyleSheets = [sheet];
}"""
"""Discord shows a blank line in an embed, and the preview closes it up."""


def save(png: bytes, path: Path) -> None:
    """With a palette, which makes the file about a third of the size."""
    Image.open(BytesIO(png)).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(
        path, optimize=True
    )
    print(path)


async def photograph(database: Database, folder: Path, everything: bool) -> None:
    async with simcord.run(new_bot(database), settle_timeout=30) as env:
        env.backend.bot_user.name = "Fullround"
        server, taken = Server(env, database), Counter[str]()

        async def watch(kind: str, viewer: Any, target: Any) -> None:
            taken[kind] += 1
            name = f"{kind}-{taken[kind]}"
            if everything or name in README_PICTURES:
                name = f"{taken.total():03}-{kind}" if everything else README_PICTURES[name]
                await preview.refresh()
                capture = await preview.screenshot(viewer=viewer, target=target)
                save(capture.png, folder / f"{name}.png")

        evening, (width, height) = Evening(server, watch), PHONE
        viewers = [server.gm, *evening.players.values()]
        async with env.preview(
            server.channel, viewers=viewers, width=width, height=height
        ) as preview:
            await evening.set_up()
            await evening.fight(turns=5)
            await watch("board", server.ana, server.board)
            await watch("gm-view", server.gm, await server.tap(server.gm, server.board, "GM view"))
            await watch("fix", server.gm, await server.tap(server.gm, server.public[-2], "Fix"))
            await evening.fight()
            await evening.finish()
            for message in server.public:
                await watch("afterwards", server.ana, message)


def adjust_browser() -> None:
    """simcord has no setting for either of these."""
    if chromium := shutil.which("chromium") or shutil.which("chromium-browser"):
        BrowserType.launch = partialmethod(BrowserType.launch, executable_path=chromium)
    goto = Page.goto

    async def goto_with_blank_lines(page: Page, url: str, **options: Any) -> None:
        await goto(page, url, **options)
        await page.evaluate(BLANK_LINES)

    Page.goto = goto_with_blank_lines


async def main(folder: Path, everything: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        async with Database(f"sqlite+aiosqlite:///{Path(scratch) / 'fight.db'}") as database:
            await photograph(database, folder, everything)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER", help="put every picture there")
    elsewhere = parser.parse_args().all
    adjust_browser()
    (elsewhere or README_FOLDER).mkdir(parents=True, exist_ok=True)
    asyncio.run(main(elsewhere or README_FOLDER, bool(elsewhere)))
