"""Everything in a database, decoded, and then spelt out with every default."""

import dataclasses

from sqlalchemy import select

from fullround.storage import schema
from fullround.storage.engines import connected
from fullround.storage.models import Place
from fullround.storage.stored_names import KEYS


async def contents(database):
    async with connected(database.address) as connection:
        places = sorted(await connection.execute(select(*schema.channels.c["guild", "channel"])))
        collections = select(*schema.sheets.c["owner", "shelf"]).distinct()
        collections = sorted(await connection.execute(collections))
    found = {}
    for place in places:
        async with database.reading(Place(*place)) as journal:
            channel = await journal.channel()
            states = [await journal.state(depth) for depth in range(channel.depth + 1)]
            entries = [e.decoded() for e in reversed(await journal.latest(channel.last_entry))]
        found["channel {}/{}".format(*place)] = [channel, states, entries]
    for owner, collection in collections:
        async with database.reading(Place(0, 0)) as journal:
            found[f"{collection} of {owner}"] = [
                each.decoded() for each in await journal.saved_sheets.stored(owner, collection)
            ]
    return found


def spelt_out(value, old_fields=None):
    """By stored keys. `old_fields` adds, for each class, fields that an older format had."""
    if dataclasses.is_dataclass(value):
        keys, more = KEYS.get(type(value), {}), (old_fields or {}).get(type(value).__name__)
        fields = {
            keys.get(f.name, f.name): getattr(value, f.name) for f in dataclasses.fields(value)
        }
        value = fields | (more(value) if more else {}) | {"tag": getattr(value, "tag", None)}
    if isinstance(value, dict):
        return {key: spelt_out(item, old_fields) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [spelt_out(item, old_fields) for item in value]
    return value


def records_in(value):
    if dataclasses.is_dataclass(value):
        yield value
        value = vars(value)
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from records_in(item)
