"""The `fullround` program. Each command imports what it needs, so that the others start quickly."""

import asyncio
import gc
import io
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fullround.settings import read_settings
from fullround_rules.errors import Refusal

if TYPE_CHECKING:
    from fullround.storage.database import Database

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
library = typer.Typer(help="The bestiary that every GM of this bot can use.", no_args_is_help=True)
app.add_typer(library, name="library")

Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each result.")]
DatabaseUrl = Annotated[
    str | None, typer.Option("--database", metavar="URL", help="In place of DATABASE_URL.")
]


@app.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """A Discord combat bot for Pathfinder 1e and D&D 3.5.

    With DISCORD_TOKEN set, this serves. Without it, it plays a sample fight.
    """
    if context.invoked_subcommand:
        return
    if read_settings().discord_token:
        serve()
    else:
        asyncio.run(_sample())


async def _sample() -> None:
    from fullround.terminal.play import open_player
    from fullround.terminal.prompt import converse
    from fullround.terminal.sample import SEED, play_sample

    async with open_player(None, SEED, "table", as_json=False) as player:
        await play_sample(player)
        if sys.stdin.isatty() and sys.stdout.isatty():
            await converse(player)


@app.command()
def serve() -> None:
    """Run the bot. The settings are in .env.example."""
    from fullround.certificates import supply_missing_roots

    supply_missing_roots()
    from fullround.serve import serve as run

    # What has been imported lives for good, so no collection need look at it again.
    gc.freeze()
    asyncio.run(run(read_settings()))


@app.command()
def play(
    script: Annotated[
        str | None, typer.Argument(help="A file of commands, or - for stdin.")
    ] = None,
    as_json: Json = False,
    seed: Annotated[int | None, typer.Option(help="Roll the same dice each time.")] = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="Keep the fight in this database.")
    ] = None,
    channel: Annotated[str, typer.Option(metavar="NAME", help="The channel to play in.")] = "table",
) -> None:
    """Use the slash commands in a terminal, with no token."""
    from fullround.core.text_files import decode_text
    from fullround.terminal.play import open_player, piped_lines

    lines = None
    if script not in (None, "-"):
        try:
            lines = decode_text(Path(str(script)).read_bytes()).split("\n")
        except OSError as error:
            raise Refusal(f"I can't open {script}: {error.strerror}.") from None

    async def run() -> None:
        async with open_player(database, seed, channel, as_json) as player:
            if script is None and sys.stdin.isatty():
                from fullround.terminal.prompt import converse

                await converse(player)
                return
            for line in piped_lines(sys.stdin.buffer) if lines is None else lines:
                await player.play(line, echo=True)

    asyncio.run(run())


@app.command()
def read(
    files: Annotated[
        list[Path], typer.Argument(help="Stat blocks, character files or spreadsheets.")
    ],
    as_json: Json = False,
) -> None:
    """Show how stat blocks and character files are understood."""
    from fullround.terminal.read import read_files

    raise typer.Exit(read_files(files, as_json))


@library.command("import")
def library_import(
    files: Annotated[list[Path], typer.Argument(help="Spreadsheets, or any file that read takes.")],
    database: DatabaseUrl = None,
) -> None:
    """Add creatures, replacing any of the same name. The bot can keep running."""
    from fullround.terminal.library import import_files

    asyncio.run(import_files(database or read_settings().database, files))


@library.command("list")
def library_list(database: DatabaseUrl = None) -> None:
    """Print every name in the library."""
    from fullround.terminal.library import list_names

    asyncio.run(list_names(database or read_settings().database))


@library.command("clear")
def library_clear(database: DatabaseUrl = None) -> None:
    """Empty the library."""
    from fullround.terminal.library import clear

    asyncio.run(clear(database or read_settings().database))


@app.command()
def backup(
    file: Annotated[Path | None, typer.Argument(help="Default: a dated name, here.")] = None,
    database: DatabaseUrl = None,
) -> None:
    """Copy the database to a SQLite file. The bot can keep running."""
    from fullround.storage.address import locate
    from fullround.storage.backups import back_up

    source = locate(database or read_settings().database)
    file = file or Path(f"fullround-{datetime.now(UTC):%Y%m%d-%H%M%S}.db")
    print(f"Backed up {source} to {asyncio.run(back_up(source, file))}")


@app.command()
def restore(
    file: Annotated[str, typer.Argument(help="A backup, or the SQLite database to move.")],
    database: DatabaseUrl = None,
) -> None:
    """Fill an empty database from a SQLite file. This is also how to move to PostgreSQL."""
    from fullround.storage.address import locate
    from fullround.storage.backups import copy

    target = locate(database or read_settings().database)
    copied = asyncio.run(copy(locate(file), target))
    print(f"Copied to {target}. Channels: {copied['channels']:,}. Sheets: {copied['sheets']:,}.")
    if library := copied.get("library"):
        print(f"Creatures in the library: {library:,}.")


@app.command()
def forget(
    server: Annotated[
        int, typer.Option(metavar="ID", min=1, max=2**63 - 1, help="Its id in Discord.")
    ],
    database: DatabaseUrl = None,
) -> None:
    """Delete all of a server's data now, for good. Users' saved sheets are their own, and stay."""
    from fullround.cogs.privacy.retention import Retention

    async def run() -> int | None:
        async with await _existing(database) as opened:
            return await Retention(opened).forget_server(server)

    if (channels := asyncio.run(run())) is None:
        print(f"Nothing is stored for server {server}.")
    else:
        print(
            f"Deleted the data of server {server}. Channels: {channels:,}. Backups still hold it."
        )


@app.command("change-application")
def change_application(database: DatabaseUrl = None) -> None:
    """Hand the database to the next Discord application that starts with it. Stop the bot first."""
    from fullround.cogs.privacy.retention import GRACE_DAYS
    from fullround.storage.removals import Removals

    async def run() -> None:
        async with await _existing(database) as opened:
            await Removals(opened).release()

    asyncio.run(run())
    print(
        "The next application that starts with this database takes it over. A server that does "
        f"not invite the new bot within {GRACE_DAYS} days loses its data."
    )


async def _existing(url: str | None) -> "Database":
    """Opening a mistyped path would make a new database."""
    from fullround.storage.backups import stored_revision
    from fullround.storage.database import Database

    database = Database(url or read_settings().database)
    await stored_revision(database.address)
    return database


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="fullround")
    except Refusal as refusal:
        sys.exit(
            f"fullround: {refusal.reason}" + (f"\nTry {refusal.example}" if refusal.example else "")
        )
