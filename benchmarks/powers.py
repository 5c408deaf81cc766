"""Every spell and special ability of some stat blocks, used once by command.

    python -m benchmarks.powers BLOCKS.jsonl...

Each line of a file is a JSON object whose `text` is one stat block. It prints the share that is
played rather than announced, and every refusal or internal error.
"""

import asyncio
import json
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.options import parser_for
from benchmarks.tables import Fight, table_on
from fullround.core.request import Caller
from fullround.presentation.reply import Reply
from fullround.storage.database import Database
from fullround.table import Table
from fullround_rules.engine.abilities.powers import Power, is_usable, powers_of
from fullround_rules.readers.statblock import read_statblocks
from tests.support.fake_payloads import snowflake


async def use(table: Table, fight: Fight, power: Power) -> Reply:
    caller = Caller(int(fight.gm), "GM", *fight.place, snowflake())
    options: dict[str, object] = {"by": "User", "target": "Dummy"}
    options |= {"choice": power.ability.choices[0]} if power.ability.choices else {}
    if power.kind != "spell":
        return await table.run(caller, "use", options | {"ability": power.name})
    options |= {} if "DC" in power.ability.values else {"dc": 15}
    return await table.run(caller, "cast", options | {"spell": power.name})


async def main(texts: list[str]) -> None:
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        async with Database(f"{folder}/powers.db") as database:
            table = table_on(database)
            for number, text in enumerate(texts):
                sheet, fight = read_statblocks(text)[0].sheet, Fight()
                switches = ("single_roll", "wounds", "threshold", "a20")
                on = {name: bool(number >> bit & 1) for bit, name in enumerate(switches)}
                await fight.run(table, "rules set", **on)
                await fight.run(table, "encounter add", statblock=text, name="User")
                await fight.run(
                    table, "encounter add", name="Dummy", ac=12, hp=999, hd=3, ally=True
                )
                for power in {power.name: power for power in powers_of(sheet)}.values():
                    reply = await use(table, fight, power)
                    kind = power.kind if is_usable(power) else "quality"
                    counts[kind] += 1
                    counts[f"{kind} played"] += power.automated
                    if reply.ok:
                        await fight.run(table, "undo")
                    else:
                        reason = reply.private[0].text
                        counts["error" if "went wrong" in reason else "refused"] += 1
                        print(f"{sheet.name}, {power.name}: {reason.splitlines()[0]}")
    for kind in ("spell", "special", "quality"):
        print(f"{kind}: {counts[f'{kind} played']} of {counts[kind]} played")
    print(f"{counts['refused']} refused, {counts['error']} internal errors")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    files = parser.parse_args().files
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    asyncio.run(main([json.loads(line)["text"] for line in lines]))
