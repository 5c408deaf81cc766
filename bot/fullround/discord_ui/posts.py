"""Showing a reply's posts, by the interaction's own response wherever that can do it."""

from collections.abc import Awaitable, Callable, Sequence

from cachetools import LRUCache

from fullround.discord_ui.post_messages import PostMessages, Shown, look_of
from fullround.discord_ui.sender import Sender
from fullround.presentation.reply import Card, Post, Reply, Retelling
from fullround.storage.models import Place

Send = Callable[[Card], Awaitable[int | None]]

BURIED_UNDER = 3
"""Messages after which an edit of the current post would be off a phone's screen."""
_CHANNELS = 5_000


class Posts:
    def __init__(self, messages: PostMessages) -> None:
        self.messages = messages
        self._below: LRUCache[Place, list[int]] = LRUCache(_CHANNELS)
        """The latest few messages of each channel that has had a post."""

    def note_message(self, place: Place, message: int) -> None:
        if (latest := self._below.get(place)) is not None:
            latest[:] = [*latest, message][-BURIED_UNDER:]

    def _is_buried(self, place: Place, message: int) -> bool:
        return sum(later > message for later in self._below.get(place, ())) >= BURIED_UNDER

    async def deliver(self, place: Place, sender: Sender, reply: Reply, typed: bool) -> int | None:
        """Returns the message of the reply's new board, if it has one."""
        self._below.setdefault(place, [])
        posts = [(p, s) for p in reply.posts if (s := self.messages.of(place, p)).as_of <= p.as_of]
        for post, shown in posts:
            shown.as_of, shown.undone = post.as_of, post.undone
        told = any(card.in_post for card in reply.public)
        # A typed command's public reply is a new message, so the old one gives way to it.
        moves = reply.brings_down or (
            typed and told and not (reply.private or reply.secret_options)
        )
        afresh = [
            post
            for post, shown in posts
            if post.current
            if moves or not shown.message or (told and self._is_buried(place, shown.message))
        ]

        board = None
        for post, shown in posts:
            if shown.message == sender.tapped and post not in afresh:
                board = await self._answer_in_place(place, sender, reply, post, shown)
        await sender.begin(reply)

        async def send(card: Card) -> int | None:
            return await sender.announce(card, reply)

        if reply.new_board and not board:
            board = await send(reply.new_board)
        for card in reply.public:
            if not (card.in_post or card.leads_to):
                await send(card)
        for post, shown in posts:
            await self._tell_stories(place, post, shown, reply.public, send)
            if post.current and post.card and post not in afresh:
                await self._edit_current(place, sender, post, shown, send)
            elif post in afresh:
                await self.post_afresh(place, post, send)
        for post, shown in posts:
            self._tidy(place, post, shown)
        await sender.finish(reply)
        return board

    async def _answer_in_place(
        self, place: Place, sender: Sender, reply: Reply, post: Post, shown: Shown
    ) -> int | None:
        """The lobby that starts a fight becomes its board, whose message is then returned."""
        message = shown.message
        if post.card and await sender.update_tapped(post.card):
            self._note_edit(place, shown, post.card)
        elif not post.card and reply.new_board and await sender.update_tapped(reply.new_board):
            self.messages.edited(place, message, reply.new_board)
            shown.message = 0
            self.messages.store(place, post.number, shown)
            return message
        return None

    def _note_edit(self, place: Place, shown: Shown, card: Card) -> None:
        shown.look = look_of(card)
        self.messages.edited(place, shown.message, card)

    async def _tell_stories(
        self, place: Place, post: Post, shown: Shown, cards: Sequence[Card], send: Send
    ) -> None:
        """A story that a fix has changed is told again where it stood."""
        for at, card in enumerate(card for card in cards if card.leads_to == post.number):
            if at < len(shown.stories):
                self.messages.tidy(place, shown.stories[at], card)
            elif message := await send(card):
                shown.stories += (message,)
                self.messages.store(place, post.number, shown)

    async def retell(self, place: Place, reply: Reply, retelling: Retelling) -> None:
        """Once the reply is delivered, edits a story to the narrator's telling of it."""
        post = next(post for post in reply.posts if post.number == retelling.card.leads_to)
        at = [card for card in reply.public if card.leads_to == post.number].index(retelling.card)
        shown = self.messages.of(place, post)
        if shown.stories[at:] and (card := await retelling.later()) and shown.stories[at:]:
            self.messages.tidy(place, shown.stories[at], card)

    async def _edit_current(
        self, place: Place, sender: Sender, post: Post, shown: Shown, send: Send
    ) -> None:
        assert post.card
        if not shown.message or shown.look == look_of(post.card):
            return
        await sender.acknowledge()
        if await self.messages.edit_now(place, shown.message, post.card):
            self._note_edit(place, shown, post.card)
        else:
            await self.post_afresh(place, post, send)

    async def post_afresh(self, place: Place, post: Post, send: Send) -> bool:
        """The old message goes only once the new one is there."""
        shown = self.messages.of(place, post)
        if not (post.card and (message := await send(post.card))):
            return False
        if shown.as_of > post.as_of and (shown.message or shown.undone):
            # A later reply went ahead while this one was stuck.
            self.messages.tidy(place, message, None)
            return True
        if shown.message:
            self.messages.tidy(place, shown.message, None)
        shown.message, shown.look = message, look_of(post.card)
        self.messages.store(place, post.number, shown)
        return True

    def _tidy(self, place: Place, post: Post, shown: Shown) -> None:
        if post.card is None:
            gone = [*filter(None, (shown.message, *shown.stories * post.undone))]
            for message in gone:
                self.messages.tidy(place, message, None)
            if gone:
                shown.message, shown.stories = 0, shown.stories * (not post.undone)
                self.messages.store(place, post.number, shown)
        elif shown.message and not post.current and shown.look != look_of(post.card):
            shown.look = look_of(post.card)
            self.messages.tidy(place, shown.message, post.card)
