"""When each channel's turn will have stalled, in seconds since 1970."""

from sqlalchemy import Integer, bindparam, delete, select, update

from fullround.storage.connection import Query, Statements
from fullround.storage.models import Place
from fullround.storage.queries import insertion
from fullround.storage.schema import reminders

_AT_ONCE = 100

_guild, _channel, _due = (bindparam(c.name, type_=c.type) for c in reminders.c)
_here = (reminders.c.guild == _guild) & (reminders.c.channel == _channel)
_ADD = insertion(reminders)
_DROP = Query(delete(reminders).where(_here), brief=True)
_POSTPONE = Query(update(reminders).where(_here).values(due=_due), brief=True)
_IS_DUE = Query(select(reminders.c.due).where(_here, reminders.c.due <= _due))
_DUE_IN_ANY_SERVER = Query(
    select(reminders.c.guild, reminders.c.channel)
    .where(reminders.c.due <= _due)
    .order_by(reminders.c.due)
    .limit(bindparam("most", type_=Integer))
)


class Reminders:
    """A channel has a row until its reminder is sent."""

    def __init__(self, connection: Statements, place: Place) -> None:
        self._connection = connection
        self._key = {"guild": place.guild, "channel": place.channel}

    async def set(self, due: int | None) -> None:
        await self._connection.write(_DROP, self._key)
        if due is not None:
            await self._connection.write(_ADD, self._key | {"due": due})

    async def postpone(self, due: int) -> None:
        await self._connection.write(_POSTPONE, self._key | {"due": due})

    async def take(self, now: int) -> bool:
        """Whether it was due. Of several processes, only one is told so."""
        due = bool(await self._connection.read(_IS_DUE, self._key | {"due": now}))
        if due:
            await self.set(None)
        return due

    async def due_anywhere(self, now: int) -> list[Place]:
        rows = await self._connection.read(_DUE_IN_ANY_SERVER, {"due": now, "most": _AT_ONCE})
        return [Place(*row) for row in rows]
