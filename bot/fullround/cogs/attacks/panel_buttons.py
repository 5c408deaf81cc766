"""Attacking by taps: Again, and each part of the attack panel."""

from collections.abc import Sequence
from dataclasses import replace

from fullround.cogs.attacks import choices
from fullround.cogs.attacks.again import Repeat, repeats_of
from fullround.cogs.attacks.choices import Way
from fullround.cogs.attacks.group_attacks import attack_together
from fullround.cogs.attacks.panel import attack_card, fellows, option_key
from fullround.core.buttons import chosen_targets, closing, first_actor, new_card, own, run, use_up
from fullround.core.panels import basic_action
from fullround.core.session import Later, Session
from fullround.presentation.control_ids import STALE, key_of, number, option_keys
from fullround.presentation.controls import Panel, PanelPart
from fullround.presentation.reply import Card, Reply
from fullround_rules.combat.attack.options import Option
from fullround_rules.combat.state import Combatant
from fullround_rules.errors import Refusal

_CHANGED = f"{STALE} The sheet has changed, so tap Attack again."


def fresh_card(
    session: Session, attacker: Combatant, like: Way | None = None, using: Sequence[Option] = ()
) -> Card:
    """Set as it was last time, or as `like` if it has that attack."""
    ways = choices.ways_of(attacker)
    way = next((each for each in ways if like and each.label == like.label), None)
    options = using if way else choices.last_options(attacker)
    way = way or choices.last_way(attacker) or next(iter(ways), None)
    if way:
        way = choices.within_limits(attacker, way, session.encounter)
        known = choices.options_of(attacker, session.encounter.rules.edition)
        options = choices.fitting(attacker, (o for o in options if o in known), way)
    panel = Panel("attack", new_card(session), attacker.id)
    return attack_card(session, panel, attacker, way, options)


def open_panel(session: Session) -> Reply:
    return Reply(private=[fresh_card(session, first_actor(session))])


def _way(attacker: Combatant, key: str) -> Way:
    found = next((way for way in choices.ways_of(attacker) if key_of(way.label) == key), None)
    if found is None:
        raise Refusal(_CHANGED)
    return found


def _options(session: Session, attacker: Combatant, keys: Sequence[str]) -> list[Option]:
    offered = choices.options_of(attacker, session.encounter.rules.edition)
    known = {option_key(option): option for option in offered}
    if any(key not in known for key in keys):
        raise Refusal(_CHANGED)
    return [known[key] for key in keys]


async def act(session: Session, part: PanelPart, panel: Panel, value: str) -> Reply | Later:
    if part == "by":
        return Reply(private=[fresh_card(session, own(session, number(value)))], replaces=True)
    if part == "do":
        return await basic_action(
            session, panel, value, lambda c: _after_standing(session, c, value)
        )
    attacker = own(session, panel.actor)
    if part == "at":
        await use_up(session, panel)
    way, options = _way(attacker, panel.chosen), _options(session, attacker, panel.options)
    if part == "at":
        targets = chosen_targets(session, value)
        return await roll(session, attacker, way, options, targets, panel.together)
    if part == "what":
        key, _, usual = value.partition(".")
        way = _way(attacker, key)
        options = _options(session, attacker, option_keys(usual)) or options
    elif part == "using":
        ticked = _options(session, attacker, value.split(",") if value else ())
        # What was just ticked counts for most: a charge turns a full attack into a single one.
        options = sorted(ticked, key=lambda option: option not in options)
        kinds = [kind for o in options if (kind := choices.needs_full(attacker, o)) is not None]
        way = choices.switched(attacker, way, kinds[-1]) if kinds else way
    elif part == "page":
        panel = replace(panel, page=number(value))
    elif part == "all":
        panel = replace(panel, together=value == "yes")
    card = attack_card(session, panel, attacker, way, choices.fitting(attacker, options, way))
    return Reply(private=[card], replaces=True)


def _after_standing(session: Session, attacker: Combatant, action: str) -> Card:
    """Standing up is a move action, which leaves time for one attack."""
    way = choices.last_way(attacker) or next(iter(choices.ways_of(attacker)), None)
    single = choices.switched(attacker, way, False) if way and action == "stand" else None
    return fresh_card(session, attacker, single, choices.last_options(attacker))


async def roll(
    session: Session,
    attacker: Combatant,
    way: Way,
    options: Sequence[Option],
    targets: list[Combatant],
    together: bool = False,
) -> Reply | Later:
    given = {"weapon": way.weapon} | ({"using": ", ".join(map(str, options))} if options else {})
    on_turn = any(c.id == attacker.id for c in session.yet_to_attack)
    reply: Reply | Later
    if together:
        group = [c for c in fellows(session, attacker) if all(c.id != t.id for t in targets)]
        if not group:
            raise Refusal(f"{STALE} {attacker.name} has attacked since, or the turn has ended.")
        attacks = [Repeat(c, way.command, given, targets, way.weapon) for c in group]
        reply = await attack_together(session, attacks, share_out=True)
    else:
        reply = await _attack(session, Repeat(attacker, way.command, given, targets, way.weapon))
    # A group's next member is offered at once, so that six goblins are six taps.
    waiting = [c for c in session.yet_to_attack if on_turn and c.sheet.routines]
    return closing(reply, fresh_card(session, waiting[0], way, options) if waiting else None)


async def _attack(session: Session, attack: Repeat) -> Reply | Later:
    names = ", ".join(target.name for target in attack.targets)
    options = attack.options | {"by": attack.attacker.name, "target": names}
    return await run(session, attack.command, **options)


async def again(session: Session) -> Reply | Later:
    encounter = session.encounter
    up = [c for c in encounter.acting if not c.unseen]
    if not up:
        raise Refusal(STALE)
    mine = [c for c in up if session.owns(c)] or [session.require_owner(up[0], "act for them")]
    repeats = repeats_of(mine, encounter)
    if len(repeats) > 1:
        return await attack_together(session, repeats, share_out=False)
    if repeats:
        return await _attack(session, repeats[0])
    if any(c.attacked_round == encounter.round for c in mine):
        raise Refusal("That attack has been made this turn. For another, tap Attack.")
    if not any(c.can_attack for c in mine):
        raise Refusal(f"{mine[0].name} can no longer attack.")
    raise Refusal("That target or weapon is gone. Tap Attack to choose another.")
