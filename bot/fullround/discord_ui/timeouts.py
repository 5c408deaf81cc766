"""How long the front end waits for things, in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timeouts:
    defer: float = 1.5
    """Before an answer is deferred. Discord allows 3, which includes the network both ways."""
    progress: float = 0.5
    """Between looks at how slow work is going."""
    board: float = 1.5
    """Between edits of one board. Discord allows a channel about one a second."""
    remember: float = 0.5
    """How long a channel's message ids are gathered, to be stored in one write."""
    edit: float = 2.0
    """For an edit of the current post, before it is posted afresh."""
    in_order: float = 5.0
    """For a channel's earlier reply to be sent, before a later one goes ahead of it."""
    reminders: float = 60.0
    """Between looks for turns that have stalled."""
    refused: float = 60.0
    """Before posting is tried again in a channel where Discord refused it."""
    sync: float = 60.0
    """Before the commands are sent again after a failure. It doubles each time, up to an hour."""
    shutdown: float = 8.0
    """For work in flight to finish. Docker kills a container after 10."""

    @property
    def old_board(self) -> float:
        """Between edits of a board over an hour old, of which Discord allows about 3 in 6 s."""
        return 2 * self.board

    @property
    def between_boards(self) -> float:
        """Boards share Discord's 50 requests a second with cards, and must leave some over."""
        return self.board / 50
