"""Play fight.txt, and keep the result as the current format's fixture.

    python -m tests.storage.formats.make

Run it for a new format only. A released format's files stand for databases that people have.
"""

import asyncio
import contextlib
import dataclasses
import json
import lzma
import sqlite3
import tempfile
from pathlib import Path

from fullround.storage.database import Database
from tests.storage.formats import shape
from tests.storage.formats.contents import contents, records_in, spelt_out
from tests.support.game import Game


async def repeat_the_draft(guild, instructions, facts):
    return json.loads(facts)["draft"]


async def play(database):
    for number, part in enumerate((shape.FOLDER / "fight.txt").read_text("utf-8").split("\n\n")):
        game = Game(database, f"channel {number}", narrate=repeat_the_draft)
        with contextlib.chdir(shape.FOLDER):
            await game("\n".join(line for line in part.splitlines() if not line.startswith("#")))
    async with database.writing(game.player.place) as journal:
        await journal.set_board(1_234_567_890_123_456_789)
        await journal.set_messages(1, (1_234_567_890_123_456_790, 1_234_567_890_123_456_791))


def unused(found):
    """Records that never occur, and fields that never leave their defaults."""
    seen = set()
    for record in records_in(found):
        name, fields = type(record).__name__, dataclasses.fields(record)
        seen |= {name, *(f"{name}.{f.name}" for f in fields if vars(record)[f.name] != f.default)}
    missing = []
    for kind in shape.stored_records():
        names = [f"{kind.__name__}.{field.name}" for field in dataclasses.fields(kind)]
        missing += [n for n in names if n not in seen] if kind.__name__ in seen else [kind.__name__]
    return missing


async def played(file):
    async with Database(str(file)) as database:
        await play(database)
        return await contents(database)


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "fixture.db")
        found = asyncio.run(played(file))
        with contextlib.closing(sqlite3.connect(file)) as connection:
            connection.execute("VACUUM")
        stem = shape.FOLDER / f"format-{shape.FORMAT}"
        stem.with_suffix(".db.xz").write_bytes(lzma.compress(file.read_bytes()))
    stem.with_suffix(".json.xz").write_bytes(lzma.compress(json.dumps(spelt_out(found)).encode()))
    shape.record()
    print(f"Wrote {stem.name}. Not covered by fight.txt: {', '.join(unused(found)) or 'nothing'}")


if __name__ == "__main__":
    main()
