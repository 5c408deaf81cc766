"""Taking a user out of a channel's stored JSON, and leaving what happened at the table.

The work takes many short transactions, so that other tables never wait for the whole job. Its
order makes it safe to cut short and run again.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import delete, select, update

from fullround.storage.codec import DAMAGE, Document, Kind, packed, unpacked
from fullround.storage.database import Database
from fullround.storage.deletion import ERASED
from fullround.storage.history import numbers_in
from fullround.storage.models import NO_NAME, NOBODY, Place
from fullround.storage.schema import channels, entries, in_place, members, states

ROWS_AT_ONCE = 20
_PERSONAL_FIELDS = ("epithet", "portrait")


class Anonymiser:
    def __init__(self, database: Database, place: Place, user: int) -> None:
        self._database = database
        self._place = place
        self._user = user
        self._combatants: set[int] = set()
        """Ids of the combatants that the user brought."""
        self._words: set[tuple[int, str, str]] = set()
        """A combatant's id, a field and what the user put in it. Others' entries hold copies."""

    async def run(self) -> None:
        await self._gather_words()
        await self._scrub_states()
        await self._scrub_entries()
        await self._leave_channel()

    async def _gather_words(self) -> None:
        page = select(entries).where(in_place(entries, self._place)).order_by(entries.c.number)
        page, after = page.limit(ROWS_AT_ONCE), 0
        while True:
            async with self._database.snapshot() as connection:
                rows = (await connection.execute(page.where(entries.c.number > after))).all()
            if not rows:
                return
            for row in rows:
                with suppress(*DAMAGE):
                    for tag, event in unpacked("entry", row.body)["events"]:
                        self._note_words(tag, event, row.user_id == self._user)
            after = rows[-1].number

    def _note_words(self, tag: str, event: Document, theirs: bool) -> None:
        if theirs and tag == "joined":
            self._combatants.add(event["who"]["id"])
        elif theirs and tag == "waited" and event["how"] == "readied":
            self._words.add((event["who"]["id"], "trigger", event.get("trigger", "")))
        elif theirs and tag == "edited" and event["field"] in _PERSONAL_FIELDS:
            as_kept = " ".join(event.get("value", "").strip("<>").split())
            self._words.add((event["who"]["id"], event["field"], as_kept))
        for who, look in _looks(event):
            if who in self._combatants and look.get("epithet"):
                self._words.add((who, "epithet", look["epithet"]))

    async def _scrub_states(self) -> None:
        """From the bottom of the stack up, so that an undo meanwhile brings nothing back."""
        here, after = in_place(states, self._place), -1
        page = select(states).where(here).order_by(states.c.depth).limit(ROWS_AT_ONCE)
        while True:
            async with self._database.transaction(self._place) as connection:
                rows = (await connection.execute(page.where(states.c.depth > after))).all()
                for row in rows:
                    if (body := _rewritten("state", row.body, self._disown)) is not None:
                        this = update(states).where(here, states.c.depth == row.depth)
                        await connection.execute(this, {"body": body})
            if len(rows) < ROWS_AT_ONCE:
                return
            after = rows[-1].depth

    async def _scrub_entries(self) -> None:
        """Newest first, so that the entry which brought a word is the last to lose it."""
        here = in_place(entries, self._place)
        page = first_page = (
            select(entries).where(here).order_by(entries.c.number.desc()).limit(ROWS_AT_ONCE)
        )
        while True:
            async with self._database.transaction(self._place) as connection:
                rows = (await connection.execute(page)).all()
                for row in rows:
                    theirs = row.user_id == self._user
                    body = _rewritten("entry", row.body, partial(self._anonymise, theirs))
                    if body is not None or theirs:
                        this = update(entries).where(here, entries.c.number == row.number)
                        author = NOBODY if theirs else row.user_id
                        values = {"body": row.body if body is None else body, "user_id": author}
                        await connection.execute(this, values)
            if len(rows) < ROWS_AT_ONCE:
                return
            page = first_page.where(entries.c.number < rows[-1].number)

    async def _leave_channel(self) -> None:
        here = in_place(channels, self._place)
        async with self._database.transaction(self._place) as connection:
            gms = numbers_in(await connection.scalar(select(channels.c.gms).where(here)) or "")
            others = " ".join(str(gm) for gm in gms if gm != self._user)
            await connection.execute(update(channels).where(here), {"gms": others})
            await connection.execute(
                delete(members).where(
                    in_place(members, self._place), members.c.user_id == self._user
                )
            )
            connection.info[ERASED] = True

    def _disown(self, state: Document) -> None:
        """The GM takes over the user's characters."""
        for combatant in state["combatants"]:
            who, sheet = combatant["id"], state["sheets"]["sheets"][combatant["sheet"]]
            if combatant.get("owner") == self._user:
                combatant["owner"] = None
                self._combatants.add(who)
            if (who, "trigger", combatant.get("readied_action")) in self._words:
                combatant["readied_action"] = ""
            for field in filter(sheet.get, _PERSONAL_FIELDS):
                if who in self._combatants or (who, field, sheet[field]) in self._words:
                    self._words.add((who, field, sheet[field]))
                    sheet[field] = None

    def _anonymise(self, theirs: bool, entry: Document) -> None:
        """For the user's own entry, or one that amends or quotes them."""
        record, names = entry["record"], set()
        if theirs:
            names.add(record["user_name"])
            record.update(user_name=NO_NAME, note="", secret="", secret_for=None)
        if (redo := record.get("redo")) and redo["author"] == self._user:
            names.add(redo["author_name"])
            redo.update(author=NOBODY, author_name=NO_NAME)
        for tag, event in entry["events"]:
            if tag == "narrated" and event["author"] == self._user:
                event.update(text="", author=NOBODY)
            elif theirs and tag == "edited" and event["field"] in _PERSONAL_FIELDS:
                event["value"] = ""
            elif (
                tag == "waited"
                and (event["who"]["id"], "trigger", event.get("trigger")) in self._words
            ):
                event["trigger"] = ""
            for who, look in _looks(event):
                if (who, "epithet", look.get("epithet")) in self._words:
                    look["epithet"] = None
        # Someone who attacks with no character has a stand-in, which bears the user's own name.
        for part in _objects(entry["events"]) if names else ():
            if part.get("id", 0) < 0 and part.get("name") in names:
                part["name"] = NO_NAME
        if record.get("recaps") and any(field == "epithet" for _, field, _ in self._words):
            # A recap may have the epithet in a sentence. It is told afresh when it is next needed.
            record["recaps"] = []
        if record.get("narrations"):
            # A narrator may have put anyone's words into its own.
            record["narrations"] = []
        if record.get("memories"):
            record["memories"] = [
                memory
                for memory in record["memories"]
                if self._combatants.isdisjoint((memory["who"]["id"], memory["other"]["id"]))
            ]


def _looks(event: Document) -> list[tuple[int, Document]]:
    """What an event keeps of each combatant for the story, by id."""
    return [(each["who"]["id"], each.get("look", {})) for each in event.get("standings", ())]


def _rewritten(kind: Kind, body: bytes, scrub: Callable[[Document], None]) -> bytes | None:
    """None if nothing changed. A damaged row can't be searched for a user, so it is emptied."""
    try:
        document = unpacked(kind, body)
        before = packed(document)
        scrub(document)
    except DAMAGE:
        return b""
    return after if (after := packed(document)) != before else None


def _objects(value: object) -> Iterator[dict[str, Any]]:
    """Every JSON object within a value."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _objects(item)
