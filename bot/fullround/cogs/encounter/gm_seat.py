"""/encounter gm: who runs this channel."""

from typing import Annotated

from fullround.cogs.house_rules.cards import new_gm_line
from fullround.core.request import Request, User, flag
from fullround.core.session import Session
from fullround.presentation.reply import Card, Reply
from fullround.presentation.text import bold, listed, mention
from fullround_rules.errors import NotAllowed, Refusal

MAX_GMS = 10


class Gm(Request):
    """See or claim the GM's seat, add a co-GM, or step down"""

    command = "encounter gm"
    example = "/encounter gm add:@ana"

    add: Annotated[User | None, flag("Make this user a co-GM")] = None
    remove: Annotated[User | None, flag("A co-GM who should no longer be one")] = None
    step_down: Annotated[bool, flag("Stop being a GM here")] = False
    take_over: Annotated[bool, flag("Become the only GM. Needs Manage Channels")] = False


async def gm(session: Session, request: Gm) -> Reply:
    caller = session.caller
    if request.take_over and session.gms and not caller.manages_channel:
        raise NotAllowed(
            "Taking over needs the Manage Channels permission. Or ask the GM to add you."
        )
    if request.take_over or (session.seat_is_open and not (request.step_down or request.remove)):
        session.gms = (caller.user,) if request.take_over else (*session.gms, caller.user)
        news = [new_gm_line(caller.name)]
    elif request.add or request.remove or request.step_down:
        session.require_gm("change who the GMs are")
        news = []
    else:
        # A mention shows as a number to anyone whose Discord has not yet loaded that user.
        names = {user: await session.journal.name_of(user) for user in session.gms}
        gms = listed([bold(name) if name else mention(user) for user, name in names.items()])
        unnamed = tuple(user for user, name in names.items() if not name)
        card = Card(f"🎩 This channel is run by {gms}.", pings=unnamed, plain=True)
        return Reply(private=[card])
    if request.add and request.add.id not in session.gms:
        if len(session.gms) >= MAX_GMS:
            raise Refusal(f"A channel can have at most {MAX_GMS} GMs.")
        session.gms += (request.add.id,)
        news.append(f"🎩 {bold(request.add.name)} is now a co-GM")
    for user in (request.remove, User(caller.user, caller.name) if request.step_down else None):
        if user and user.id in session.gms:
            session.gms = tuple(other for other in session.gms if other != user.id)
            news.append(f"🎩 {bold(user.name)} is no longer a GM")
    if not news:
        raise Refusal("That would change nothing.", "/encounter gm")
    await session.note("\n".join(news))
    return Reply(public=[Card("\n".join(news))])
