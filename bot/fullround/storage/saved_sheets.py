"""Each user's saved characters and foes, which follow them from server to server."""

from collections.abc import Iterator, Sequence

from sqlalchemy import bindparam, delete, select

from fullround.storage import codec
from fullround.storage.connection import Query, Statements
from fullround.storage.models import SheetCollection
from fullround.storage.queries import insertion
from fullround.storage.schema import sheets
from fullround_rules.creatures.sheet import Sheet

_owned = sheets.c.owner == bindparam("owner")
_in_collection = _owned & (sheets.c.shelf == bindparam("shelf"))
_named = _in_collection & (sheets.c.folded_name == bindparam("folded_name"))

_NAMES = Query(select(sheets.c.name).where(_in_collection))
_ALL = Query(select(sheets.c.name, sheets.c.body).where(_in_collection))
_ONE = Query(select(sheets.c.name, sheets.c.body).where(_named))
_ADD = insertion(sheets)
_DELETE = Query(delete(sheets).where(_named))
_FIRST_FEW = Query(
    select(sheets.c.folded_name).where(_owned).order_by(sheets.c.folded_name).limit(200)
)
_DELETE_UP_TO = Query(delete(sheets).where(_owned, sheets.c.folded_name <= bindparam("last")))


def _key(owner: int, collection: SheetCollection, name: str = "") -> dict[str, object]:
    return {"owner": owner, "shelf": collection, "folded_name": name.casefold()}


def _decoded(name: str, body: bytes) -> Sheet:
    try:
        return codec.decode_sheet(body)
    except codec.Damaged:
        raise codec.Damaged(
            f"My copy of {name} is damaged. Import it again to replace it."
        ) from None


class SavedSheets:
    def __init__(self, connection: Statements) -> None:
        self._connection = connection

    async def _of(self, owner: int) -> Statements:
        # A user can edit one sheet from two channels at once. Channels lock on positive keys.
        await self._connection.lock(~owner)
        return self._connection

    async def names(self, owner: int, collection: SheetCollection) -> list[str]:
        connection = await self._of(owner)
        rows = await connection.read(_NAMES, _key(owner, collection))
        return sorted((name for (name,) in rows), key=str.casefold)

    async def one(self, owner: int, collection: SheetCollection, name: str) -> Sheet:
        """It must be among `names`."""
        (sheet,) = await self.load(owner, collection, name)
        return sheet

    async def load(
        self, owner: int, collection: SheetCollection, name: str | None = None
    ) -> Iterator[Sheet]:
        """Any of that name, or all. Each is decoded when reached, even after the transaction."""
        connection = await self._of(owner)
        rows = await connection.read(
            _ALL if name is None else _ONE, _key(owner, collection, name or "")
        )
        return (_decoded(*row) for row in sorted(rows, key=lambda row: row[0].casefold()))

    async def save(self, owner: int, collection: SheetCollection, saved: Sequence[Sheet]) -> None:
        """A sheet replaces any of the same name."""
        connection = await self._of(owner)
        for sheet in saved:
            key = _key(owner, collection, sheet.name)
            await connection.write(_DELETE, key)
            await connection.write(
                _ADD, key | {"name": sheet.name, "body": codec.encode_sheet(sheet)}
            )

    async def delete(self, owner: int, collection: SheetCollection, names: Sequence[str]) -> None:
        connection = await self._of(owner)
        for name in names:
            await connection.write(_DELETE, _key(owner, collection, name))

    async def delete_some(self, owner: int) -> bool:
        """Of any collection. False once none is left."""
        connection = await self._of(owner)
        rows = await connection.read(_FIRST_FEW, {"owner": owner})
        if rows:
            await connection.write(_DELETE_UP_TO, {"owner": owner, "last": rows[-1][0]})
        return bool(rows)
