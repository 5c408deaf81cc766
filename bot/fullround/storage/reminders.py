"""When each channel's turn will have stalled, in seconds since 1970."""

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fullround.storage.models import Place
from fullround.storage.schema import in_place, reminders

_AT_ONCE = 100


class Reminders:
    """A channel has a row until its reminder is sent."""

    def __init__(self, connection: AsyncConnection, place: Place) -> None:
        self._connection = connection
        self._place = place

    async def set(self, due: int | None) -> None:
        await self._connection.execute(delete(reminders).where(in_place(reminders, self._place)))
        if due is not None:
            await self._connection.execute(insert(reminders), self._place._asdict() | {"due": due})

    async def postpone(self, due: int) -> None:
        statement = update(reminders).where(in_place(reminders, self._place))
        await self._connection.execute(statement, {"due": due})

    async def take(self, now: int) -> bool:
        """Whether the reminder was due. Of several processes, only one is told so."""
        statement = delete(reminders).where(
            in_place(reminders, self._place), reminders.c.due <= now
        )
        return bool((await self._connection.execute(statement)).rowcount)

    async def due_anywhere(self, now: int) -> list[Place]:
        due = select(reminders.c.guild, reminders.c.channel).where(reminders.c.due <= now)
        rows = await self._connection.execute(due.order_by(reminders.c.due).limit(_AT_ONCE))
        return [Place(*row) for row in rows]
