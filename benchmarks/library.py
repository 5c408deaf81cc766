"""Load libraries of 100 and 10,000 creatures, and compare autocomplete over each.

python -m benchmarks.library

The larger spreadsheet is padded to nearly 100 MB, as one with each monster's web page is.
"""

import asyncio
import itertools
import random
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.options import parser_for
from fullround.core.request import Caller
from fullround.storage.database import Database
from fullround.table import Table
from fullround.terminal.library import import_files

SIZES = (100, 10_000)
HEADER, ROW, *_ = (
    (Path(__file__).parents[1] / "tests/readers/files/monsters.csv").read_text("utf8").splitlines()
)
AGES = ("Young", "Adult", "Elder", "Dire", "Giant", "Lesser", "Greater", "Dread", "Pale", "Wild")
SYLLABLES = ("ow", "bar", "dra", "gon", "mi", "sha", "tor", "ul", "ve", "zen")
TYPED = ("", "d", "dire", "dire owb", "dragon", "gon", "dire owbra", "no such thing")


def spreadsheet(path: Path, rows: int) -> Path:
    words = ["".join(parts).title() for parts in itertools.product(SYLLABLES, repeat=3)]
    names = random.Random(1).sample([f"{age} {word}" for age in AGES for word in words], rows)
    rest, page = ROW.partition('",')[2], "x" * 10_000
    path.write_text("\n".join([f"{HEADER},FullText", *(f"{n},{rest},{page}" for n in names)]))
    return path


async def milliseconds(table: Table, typed: str) -> float:
    """Processor time, the database's thread included."""
    start = time.process_time()
    await table.suggest(Caller(1, "gm", 1, 1, ""), "foe", typed, {})
    return 1000 * (time.process_time() - start)


async def main(folder: Path) -> None:
    urls = [str(folder / f"{size}.db") for size in SIZES]
    for size, url in zip(SIZES, urls, strict=True):
        file, start = spreadsheet(folder / f"{size}.csv", size), time.perf_counter()
        await import_files(url, [file])
        print(f"{file.stat().st_size / 2**20:.0f} MB in {time.perf_counter() - start:.1f} s\n")
    async with Database(urls[0]) as small, Database(urls[1]) as large:
        tables = [Table(database, lambda _: 1) for database in (small, large)]
        for typed in TYPED:
            runs = [[await milliseconds(table, typed) for table in tables] for _ in range(200)]
            few, many = map(statistics.median, zip(*runs, strict=True))
            print(f"{typed!r:16} {few:5.2f} ms {many:5.2f} ms  ratio {many / few:.1f}")


if __name__ == "__main__":
    parser_for(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
