"""What the caller may do and see in a channel."""

from fullround.core.request import Caller
from fullround.presentation.secrecy import Viewer
from fullround.storage.models import Channel
from fullround_rules.errors import NotAllowed
from fullround_rules.model.state import Combatant, Encounter


class Permissions:
    def __init__(self, caller: Caller, channel: Channel) -> None:
        self.caller = caller
        self.channel = channel
        self.gms = channel.gms
        self.gms_absent = False
        """In a private thread, the parent's GMs may not be members."""

    @property
    def encounter(self) -> Encounter:
        return self.channel.encounter

    @property
    def is_gm(self) -> bool:
        return self.caller.user in self.gms

    @property
    def seat_is_open(self) -> bool:
        return not self.gms or self.gms_absent

    @property
    def viewer(self) -> Viewer:
        """For what only the caller reads."""
        return Viewer(self.encounter, self.is_gm)

    @property
    def audience(self) -> Viewer:
        """For what the channel reads."""
        return Viewer(self.encounter)

    def require_gm(self, what: str) -> None:
        if not self.is_gm:
            seat = "claims the seat, which is empty" if self.seat_is_open else "shows who that is"
            raise NotAllowed(f"Only the GM can {what}. /encounter gm {seat}.")

    def require_table(self, what: str) -> None:
        if self.caller.away:
            raise NotAllowed(
                f"{what} needs a table: a channel in a server that has added me, or a direct "
                "message with me. Here you can use /roll, /character, /help and attack a bare AC.",
                "/fullattack target:21 weapon:longsword +12/+7 (1d8+4/19-20)",
            )

    def claim_gm(self, what: str) -> bool:
        """The first to add a foe or set rules becomes the GM. Returns whether that is news."""
        if vacant := self.seat_is_open:
            self.gms, self.gms_absent = (*self.gms, self.caller.user), False
        self.require_gm(what)
        return vacant

    def owns(self, combatant: Combatant) -> bool:
        return self.is_gm or combatant.owner == self.caller.user

    def require_owner(self, combatant: Combatant, what: str) -> Combatant:
        if not self.owns(combatant):
            raise NotAllowed(f"{combatant.name} is not your character, so only the GM can {what}.")
        return combatant
