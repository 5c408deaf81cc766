"""Opening the attack panel, and answering each of its menus and buttons."""

from collections.abc import Sequence
from dataclasses import replace

from fullround.cogs.attacks import choices
from fullround.cogs.attacks.choices import Way
from fullround.cogs.attacks.panel import (
    EVERY_WAY,
    WAY_KEY,
    AttackPanel,
    attack_card,
    chosen_spell,
    fellows,
)
from fullround.cogs.attacks.planned import PlannedAttack, attack_alone, attack_together
from fullround.core.buttons import closing
from fullround.core.panels import (
    actors,
    basic_action,
    chosen_targets,
    first_actor,
    new_card,
    own,
    use_up,
)
from fullround.core.request import Press
from fullround.core.session import Later, Session
from fullround.presentation.controls import STALE, OpenAttacks, key_of, number_in
from fullround.presentation.panels import Panel, actors_card, option_key, option_keys
from fullround.presentation.reply import Card, Reply
from fullround_rules.engine.attack.options import Option
from fullround_rules.errors import Refusal
from fullround_rules.model.state import Combatant

_CHANGED = f"{STALE} The sheet has changed, so tap Attack again."


def _fresh_card(
    session: Session, attacker: Combatant, like: Way | None = None, using: Sequence[Option] = ()
) -> Card:
    """Set as it was last time, or as `like` if it has that attack."""
    ways = choices.ways_of(attacker)
    way = next((each for each in ways if like and each.label == like.label), None)
    options = using if way else choices.last_options(attacker)
    options, way = choices.of_the_attacker(options), way or choices.likeliest_way(attacker)
    if way:
        way = choices.within_limits(attacker, way, session.encounter)
        known = choices.options_of(attacker, session.encounter.rules.edition)
        options = choices.fitting(attacker, (o for o in options if o in known), way)
    panel = AttackPanel(new_card(session), attacker.id)
    return attack_card(session, panel, attacker, way, options)


async def open_panel(session: Session, control: OpenAttacks, _: Press) -> Reply:
    return Reply(private=[_fresh_card(session, first_actor(session))])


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


async def on_panel(session: Session, panel: Panel, press: Press) -> Reply | Later:
    part, value = panel.part, panel.value or press.value
    if part == "who":
        return Reply(private=[actors_card(panel, actors(session))], replaces=True)
    if part == "by":
        return Reply(private=[_fresh_card(session, own(session, number_in(value)))], replaces=True)
    if part == "do":
        return await basic_action(
            session, panel, value, lambda c: _after_standing(session, c, value)
        )
    attacker = own(session, panel.actor)
    if part == "at":
        await use_up(session, panel)
    way = _way(attacker, panel.chosen[:WAY_KEY])
    options = _options(session, attacker, panel.ticked)
    if part == "at":
        targets = chosen_targets(session, value)
        spell = chosen_spell(panel, attacker, way)
        if panel.chosen[WAY_KEY:] and not spell:
            raise Refusal(_CHANGED)
        name = spell.name if spell else None
        return await _roll(session, attacker, way, options, targets, panel.together, name)
    if part == "what" and value == EVERY_WAY:
        card = attack_card(session, panel, attacker, way, options, every_way=True)
        return Reply(private=[card], replaces=True)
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
    elif part == "list":
        panel = replace(panel, chosen=panel.chosen[:WAY_KEY] + value[:WAY_KEY])
    elif part == "page":
        panel = replace(panel, page=number_in(value))
    elif part == "all":
        panel = replace(panel, together=value == "yes")
    card = attack_card(session, panel, attacker, way, choices.fitting(attacker, options, way))
    return Reply(private=[card], replaces=True)


def _after_standing(session: Session, attacker: Combatant, action: str) -> Card:
    """Standing up is a move action, which leaves time for one attack."""
    way = choices.likeliest_way(attacker)
    single = choices.switched(attacker, way, False) if way and action == "stand" else None
    return _fresh_card(session, attacker, single, choices.last_options(attacker))


async def _roll(
    session: Session,
    attacker: Combatant,
    way: Way,
    options: Sequence[Option],
    targets: list[Combatant],
    together: bool = False,
    spell: str | None = None,
) -> Reply | Later:
    given = {"weapon": way.weapon} | ({"using": ", ".join(map(str, options))} if options else {})
    given |= {"spell": spell} if spell else {}
    on_turn = any(c.id == attacker.id for c in session.yet_to_attack)
    reply: Reply | Later
    if together:
        group = [c for c in fellows(session, attacker) if all(c.id != t.id for t in targets)]
        if not group:
            raise Refusal(f"{STALE} {attacker.name} has attacked since, or the turn has ended.")
        attacks = [PlannedAttack(c, way.command, given, targets, way.weapon) for c in group]
        reply = await attack_together(session, attacks, share_out=True)
    else:
        reply = await attack_alone(
            session, PlannedAttack(attacker, way.command, given, targets, way.weapon)
        )
    # A group's next member is offered at once, so that six goblins are six taps.
    waiting = [
        c
        for c in session.yet_to_attack
        if on_turn and c.sheet.routines and c.owner == attacker.owner
    ]
    return closing(reply, _fresh_card(session, waiting[0], way, options) if waiting else None)
