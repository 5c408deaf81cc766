"""Who is up, and their buttons. The whole channel reads this, so it holds no foe's secrets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from fullround.cogs.attacks.again import again_button
from fullround.cogs.posts.since_last_turn import events_since_last_turn, news_for
from fullround.core.feed import is_the_gms_turn
from fullround.core.session import Session
from fullround.presentation import controls
from fullround.presentation.board import afflictions_of, bars
from fullround.presentation.buttons import ATTACK, GM_VIEW, POWERS
from fullround.presentation.event_lines import TURN_MARK
from fullround.presentation.panels import hindrance
from fullround.presentation.reply import MAX_PINGS, Button
from fullround.presentation.secrecy import Viewer, health_word
from fullround.presentation.text import bold, escape, listed, mention, pages, shortened
from fullround_rules.engine.stats.action_limits import against_acting, can_only_move
from fullround_rules.model.events import Event, Vitals, Who
from fullround_rules.model.state import Combatant, Encounter

_MEMBERS = 6
_DETAILS = 1_200


@dataclass(frozen=True)
class Prompt:
    text: str
    """Empty once whoever is up has acted, since the result then says who that is."""
    buttons: tuple[Button, ...]
    users: tuple[int, ...]
    notice: str
    lead: Combatant | None
    """The one combatant who is up, not counting summoned creatures."""


def verdict(encounter: Encounter) -> str | None:
    """Only those in sight count, or a victory that did not come would tell of a lurker."""
    seen = [c for c in encounter.combatants if not c.unseen]
    party, foes = ([c for c in seen if c.foe == foe] for foe in (False, True))
    if party and foes and all(c.down for c in party):
        return "💀 **Defeat.** The whole party is down."
    if party and foes and all(c.down for c in foes):
        # Regeneration is no secret, since it is told at each of the creature's turns.
        rising = [bold(c.name) for c in foes if c.sheet.regeneration and c.life != "dead"]
        warning = f" But {listed(rising, 3)} may get up again." * bool(rising)
        return f"🏆 **Victory!** Every foe is down.{warning}"
    return None


def users_up(session: Session) -> tuple[int, ...]:
    owners = (session.gms if c.owner is None else (c.owner,) for c in session.encounter.acting)
    return tuple(sorted({user for users in owners for user in users}))


async def turn_prompt(session: Session) -> Prompt:
    encounter, viewer, feed = session.encounter, session.audience, await session.feed()
    users = users_up(session)
    seen = [c for c in encounter.acting if not c.unseen]
    up = [c for c in seen if not c.down] or seen
    own = [c for c in up if c.summoner is None]
    lead = own[0] if len(own) == 1 else None
    end_turn = controls.NextTurn.of(encounter)
    if over := verdict(encounter):
        end = Button("End fight", controls.EndFight(encounter.fight), primary=True)
        # The turns can go on, for the dying and for a troll.
        buttons = (end, POWERS, ATTACK, Button("End turn", end_turn))
        text = f"{over}\n{_heading(up, encounter)}" if up and not feed.acted else over
        users = tuple(sorted({*users, *session.gms}))
        return Prompt(text, buttons, users, mentioning(users, "The fight is decided"), lead)

    waiting = [c for c in up if c.id not in feed.acted]
    lines = []
    if encounter.also and not is_the_gms_turn(encounter):
        lines = [_heading(up, encounter), *_who_is_done(encounter), *_members(waiting, viewer)]
    elif lead in waiting and lead:
        # Once anyone has acted in this turn, older news is not worth its room or its reading.
        missed = [] if feed.acted else await events_since_last_turn(session, lead, feed.turn)
        others = _members([c for c in waiting if c is not lead], viewer)
        lines = [_heading(waiting, encounter), *_alone(lead, viewer, missed), *others]
    elif waiting or not up:
        lines = [_heading(waiting, encounter), *_members(waiting, viewer)]
    text, notice = pages(lines, _DETAILS)[0], mentioning(users, _whose_turn(up, viewer))
    return Prompt(text, _buttons(up, encounter, feed.acted), users, notice, lead)


def _heading(up: Sequence[Combatant], encounter: Encounter) -> str:
    names = listed([bold(c.name) for c in up], 6)
    return f"{TURN_MARK} Round {encounter.round} · {names or 'the GM'}"


def _who_is_done(encounter: Encounter) -> list[str]:
    block = (c for c in encounter.combatants if encounter.is_up(c) and not (c.unseen or c.down))
    done = [escape(c.name) for c in block if c.done_round == encounter.round]
    return [f"✅ Done: {listed(done, 6)}"] if done else []


def _has_had_its_go(c: Combatant, encounter: Encounter, acted: Sequence[int]) -> bool:
    """An ability such as rage usually comes before an attack, and a spell in place of one."""
    cast = c.id in acted and c.last_power is not None and c.last_power.command == "cast"
    return cast or c.attacked_round == encounter.round


def _buttons(
    up: Sequence[Combatant], encounter: Encounter, acted: Sequence[int]
) -> tuple[Button, ...]:
    """The likeliest next step is first."""
    end_turn = Button("End turn", controls.NextTurn.of(encounter))
    idle = bool(up) and all(against_acting(c, encounter) for c in up)
    armed = [c for c in up if c.can_attack]
    again = again_button(up, encounter)
    buttons = [again] if again else []
    buttons += [replace(ATTACK, primary=not again)] * bool(armed or not up)
    buttons += [POWERS] * (not idle)
    if idle or (armed and all(_has_had_its_go(c, encounter, acted) for c in armed)):
        buttons = [replace(end_turn, primary=True), *(replace(b, primary=False) for b in buttons)]
    else:
        buttons.append(end_turn)
    seen = (c for c in encounter.combatants if not (c.unseen or c.down))
    if any(c.delaying or c.readied_action is not None for c in seen):
        buttons.append(Button("Step in", controls.StepIn.of(encounter)))
    if is_the_gms_turn(encounter):
        return (*buttons, GM_VIEW)
    by_post = encounter.rules.turns == "blocks" or encounter.rules.remind_hours
    write = [Button("Write prose", controls.Write.of(encounter))] if by_post else []
    return (*buttons, *write, Button("Board", controls.ShowBoard()))


def _conditions(c: Combatant, viewer: Viewer, most: int) -> str:
    return shortened(escape(listed(afflictions_of(c, viewer), most)), 50 * most)


def _alone(c: Combatant, viewer: Viewer, missed: Sequence[Event]) -> Iterator[str]:
    yield bars(c, viewer)
    if conditions := _conditions(c, viewer, 10):
        yield f"{'🩸' if c.wounds else '✨'} {conditions}"
    if limit := hindrance(c, viewer.encounter):
        yield limit
    if news := news_for(c, missed, viewer):
        since = "Since last turn" if viewer.encounter.round > 1 else "So far"
        yield f"{since}: {shortened('; '.join(news[:8]), 600)}."


def _members(members: Sequence[Combatant], viewer: Viewer) -> list[str]:
    """A line for each member with something to note, since a group is mostly unhurt."""
    lines = []
    for c in members:
        unable = against_acting(c, viewer.encounter)
        limit = "🚫 can only move" if can_only_move(c, viewer.encounter) else "🚫 can't act"
        notes = [_health(c, viewer) * (c.hp < c.max_hp), _conditions(c, viewer, 3)]
        if noted := " · ".join(filter(None, [*notes, limit * bool(unable)])):
            lines.append(f"{escape(c.name)}: {noted}")
    return lines[:_MEMBERS] + ["…and more, on the board."] * (len(lines) > _MEMBERS)


def _health(c: Combatant, viewer: Viewer) -> str:
    if viewer.knows(Who.of(c), "hp"):
        return f"{c.hp}/{c.max_hp} HP".replace("-", "−")
    return health_word(Vitals.of(c))


def mentioning(users: Iterable[int], news: str) -> str:
    return " ".join([*map(mention, sorted(users)[:MAX_PINGS]), news])


def _whose_turn(up: Sequence[Combatant], viewer: Viewer) -> str:
    """A run of the GM's turns keeps one notice, which an unseen foe's turn does not change."""
    if len(up) != 1 or up[0].owner is None:
        return "Your turn"
    unable = against_acting(up[0], viewer.encounter)
    state = escape(listed(unable, 2)) if unable else _health(up[0], viewer)
    return f"Your turn: {escape(up[0].name)}, {state}"
