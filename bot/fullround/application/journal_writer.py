"""Writing what a command did to the journal, in its caller's name."""

from fullround.core.permissions import Permissions
from fullround.core.request import Caller
from fullround.core.size_limits import check_growth
from fullround.storage.journal import Journal
from fullround.storage.models import Channel, CommandRecord, Entry, EntryStatus
from fullround_rules.combat.scene import Scene
from fullround_rules.combat.state import Encounter
from fullround_rules.dice.source import TableDice
from fullround_rules.records import changed


class JournalWriter(Permissions):
    def __init__(self, caller: Caller, journal: Journal, channel: Channel) -> None:
        super().__init__(caller, channel)
        self.journal = journal
        self.command = ""
        self.interaction = caller.interaction

    def finish(self, scene: Scene) -> tuple[Encounter, CommandRecord]:
        assert isinstance(scene.dice, TableDice)
        encounter, events = scene.finish()
        dice = tuple(scene.dice.rolled)
        return encounter, CommandRecord(
            self.caller.name, self.command, events, dice, scene.dice.spare
        )

    async def record(self, scene: Scene) -> Entry:
        return await self.push(*self.finish(scene))

    async def push(self, encounter: Encounter, record: CommandRecord) -> Entry:
        """A change that undo can take back."""
        check_growth(self.encounter, encounter)
        number, depth = self.channel.last_entry + 1, self.channel.depth + 1
        after = changed(self.channel, encounter=encounter, depth=depth, top_entry=number)
        return await self.append(after, record, "live")

    async def note(self, text: str = "") -> Entry:
        """A line for the log, which also stops a repeated interaction applying twice."""
        return await self.append(
            self.channel, CommandRecord(self.caller.name, self.command, note=text)
        )

    async def append(
        self, after: Channel, record: CommandRecord, status: EntryStatus = "note"
    ) -> Entry:
        before, number = self.channel, self.channel.last_entry + 1
        if after.encounter.next_id < before.encounter.next_id:
            # Cards and menus hold ids, so one that an undo frees must not go to someone else.
            kept = changed(after.encounter, next_id=before.encounter.next_id)
            after = changed(after, encounter=kept)
            if after.depth < before.depth:
                await self.journal.replace_state(after.depth, kept)
        fight = after.encounter.fight if before.encounter.round or after.encounter.round else 0
        entry = Entry(number, self.caller.user, status, fight, before.encounter.round, record)
        self.channel = changed(after, gms=self.gms, last_entry=number, stored=True)
        await self.journal.append(before, self.channel, entry, self.interaction)
        return entry
