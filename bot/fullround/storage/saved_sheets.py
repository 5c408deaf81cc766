"""Each user's saved characters, foes and encounters, which follow them from server to server."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from fullround.storage import codec
from fullround.storage.locks import lock
from fullround.storage.models import Prepared, SheetCollection, Shelf
from fullround.storage.schema import sheets
from fullround_rules.model.creatures.sheet import Sheet

DELETED_AT_ONCE = 200


class SavedSheets:
    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection

    async def _locked(self, owner: int, collection: Shelf) -> ColumnElement[bool]:
        """Takes the owner's lock, since a user can edit one sheet from two channels at once."""
        await lock(self._connection, ~owner)
        return (sheets.c.owner == owner) & (sheets.c.shelf == collection)

    async def names(self, owner: int, collection: Shelf) -> list[str]:
        statement = select(sheets.c.name).where(await self._locked(owner, collection))
        return sorted(await self._connection.scalars(statement), key=str.casefold)

    async def stored(
        self, owner: int, collection: Shelf, names: Sequence[str] | None = None
    ) -> list[codec.StoredSheet]:
        """The sheets with these names, or all of them, in order of name."""
        statement = select(sheets.c.name, sheets.c.body).where(
            await self._locked(owner, collection)
        )
        rows = await self._connection.execute(
            statement if names is None else statement.where(_named(names))
        )
        return sorted((codec.StoredSheet(*row) for row in rows), key=lambda s: s.name.casefold())

    async def find(self, owner: int, collection: SheetCollection, name: str) -> Sheet | None:
        found = await self.stored(owner, collection, [name])
        return found[0].decoded() if found else None

    async def one(self, owner: int, collection: SheetCollection, name: str) -> Sheet:
        """The name must be among `names`."""
        (found,) = await self.stored(owner, collection, [name])
        return found.decoded()

    async def save(self, owner: int, collection: SheetCollection, saved: Sequence[Sheet]) -> None:
        await self._put(owner, collection, [(s.name, codec.encode_sheet(s)) for s in saved])

    async def prepared(self, owner: int, name: str) -> Prepared:
        """The name must be among `names`."""
        (found,) = await self.stored(owner, "encounter", [name])
        return codec.decode_prepared(found.body)

    async def save_prepared(self, owner: int, saved: Prepared) -> None:
        body = codec.packed(codec.prepared_document(saved))
        await self._put(owner, "encounter", [(saved.name, body)])

    async def _put(self, owner: int, shelf: Shelf, bodies: Sequence[tuple[str, bytes]]) -> None:
        """Each replaces any of the same name."""
        await self.delete(owner, shelf, [name for name, _ in bodies])
        rows = [{"folded_name": n.casefold(), "name": n, "body": body} for n, body in bodies]
        await self._connection.execute(insert(sheets).values(owner=owner, shelf=shelf), rows)

    async def delete(self, owner: int, collection: Shelf, names: Sequence[str]) -> None:
        theirs = await self._locked(owner, collection)
        await self._connection.execute(delete(sheets).where(theirs, _named(names)))

    async def delete_some(self, owner: int, collection: Shelf) -> bool:
        """False once none is left."""
        names = (await self.names(owner, collection))[:DELETED_AT_ONCE]
        await self.delete(owner, collection, names)
        return bool(names)


def _named(names: Sequence[str]) -> ColumnElement[bool]:
    return sheets.c.folded_name.in_([name.casefold() for name in names])
