"""Writing each combatant's playbook, once for all of the fights."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from fullround_rules.analysis.tactics.estimates import StagedDice, mean_damage, stage
from fullround_rules.analysis.tactics.playbook import (
    Matchup,
    Play,
    Playbook,
    receivers,
    would_end,
)
from fullround_rules.analysis.tactics.rehearsal import Rehearsal
from fullround_rules.engine.abilities.costs import uses_left
from fullround_rules.engine.abilities.powers import Power, in_edition, is_usable, powers_of
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.procedure import declare
from fullround_rules.engine.casting.brackets import as_bracketed
from fullround_rules.engine.casting.orders import CastOrder
from fullround_rules.engine.casting.procedure import cast
from fullround_rules.engine.casting.spellstrike import SPELL_COMBAT, knows
from fullround_rules.engine.encounter.roster import fresh
from fullround_rules.engine.shapes import SHAPE
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.stacking import flagged
from fullround_rules.engine.stats.vitals import max_hp_of
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import named
from fullround_rules.model.abilities.unplayed import is_a_note, plain_criticals, unplayed
from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.settings import Rules
from fullround_rules.model.spell_demands import long_casting_time
from fullround_rules.model.state import Combatant, Encounter
from fullround_rules.model.timing import ROUNDS_A_MINUTE
from fullround_rules.records import changed
from fullround_rules.systems import open_scene, plain, rulebook

Playbooks = dict[int, Playbook]

_LASTING = 10 * ROUNDS_A_MINUTE
_MOST_ALLIES = 6
_MOST_MATCHUPS = 48
"""In a larger roster, some enemies are taken to be like the first."""


def write_playbooks(encounter: Encounter, forms: Sequence[Sheet] = ()) -> Playbooks:
    """The playbooks serve under any house rules. `forms` are the shapes that anyone may take."""
    rules = plain(encounter.rules)
    everyone = {c.id: _rested(rules, c) for c in encounter.combatants if c.life != "dead"}
    openings: dict[int, list[CastOrder]] = {}
    for c in () if encounter.round else [c for c in encounter.combatants if not c.down]:
        enemy = next(other for other in everyone.values() if other.foe != c.foe)
        everyone[c.id], openings[c.id] = _opening(rules, everyone[c.id], enemy, forms)
    return {
        c.id: _playbook(rules, c, list(everyone.values()), openings.get(c.id, []))
        for c in everyone.values()
    }


def prepared(encounter: Encounter, playbooks: Playbooks) -> Encounter:
    """The encounter once everyone has used their opening buffs, with average dice."""
    scene = open_scene(encounter, StagedDice())
    for order in (order for playbook in playbooks.values() for order in playbook.opening):
        user = scene[order.user]
        is_running = any(order.power.ability.id in (e.spell, *e.ability.tags) for e in user.effects)
        if uses_left(user, order.power) != 0 and not is_running:
            with suppress(Refusal):
                cast(scene, order)
    return scene.finish()[0]


def _rested(rules: Rules, c: Combatant) -> Combatant:
    """As it would be unhurt, so that a passing condition does not hide what it can do."""
    book = rulebook(rules)
    kept = tuple(
        changed(effect, ends=None)
        for effect in c.effects
        if effect.printed or effect.id == SHAPE or effect.ability.naming.use_as == "stance"
    )
    own = changed(fresh(book, c.sheet, c.id), foe=c.foe, effects=kept, own_body=c.own_body)
    return changed(own, hp=max_hp_of(own, book), max_hp=max_hp_of(own, book))


def _powers(rules: Rules, sheet: Sheet) -> list[Power]:
    usable = filter(is_usable, powers_of(sheet))
    return [as_bracketed(in_edition(power, rules.edition)) for power in usable]


def _is_an_action(rules: Rules, power: Power) -> bool:
    """Whether the power is played whole, and on its user's own turn."""
    ability = power.ability
    if not (power.automated and ability.steps) or ability.maneuver or ability.activation.while_down:
        return False
    if power.is_spell:
        return long_casting_time(ability.id, rules.edition) in (None, "1 round")
    if power.kind != "special":
        return True
    # A harmful special that is partly left to the table may depend on that part, as a crush does.
    entry = named("special", ability.id)
    follows = ability.reminder or "rider" in ability.tags or "grapple" in ability.on
    return entry is not None and not follows and (entry.helpful or not entry.left)


def _actions(rules: Rules, sheet: Sheet) -> list[Power]:
    return [power for power in _powers(rules, sheet) if _is_an_action(rules, power)]


def _opening(
    rules: Rules, actor: Combatant, enemy: Combatant, forms: Sequence[Sheet]
) -> tuple[Combatant, list[CastOrder]]:
    """The block's Before Combat buffs, and any that lasts and helps. A shape comes last."""
    orders: list[CastOrder] = []
    powers = [power for power in _actions(rules, actor.sheet) if power.ability.helpful]
    rehearsal = Rehearsal(rules, actor, [], enemy, forms)
    for power in sorted(powers, key=lambda power: power.ability.activation.toggles == SHAPE):
        play, name = rehearsal.as_buff(power), power.ability.id
        if name in actor.sheet.before_combat and all(o.power.ability.id != name for o in orders):
            choice = power.usual_choice or next(iter(power.ability.choices), None)
            play = play or Play(power, "buff", 0, choice)
        elif not play or (play.rounds or 0) < _LASTING:
            continue
        order = play.order(actor, [actor])
        scene = rehearsal.tried(order)
        if scene and not _is_silenced(rules, scene[actor.id]):
            orders.append(order)
            actor = scene[actor.id]
            rehearsal = Rehearsal(rules, actor, [], enemy, forms)
    return actor, orders


def _is_silenced(rules: Rules, c: Combatant) -> bool:
    return bool(c.sheet.spells) and flagged(situation_of(c, rules.edition), "no speech")


def _playbook(
    rules: Rules, actor: Combatant, everyone: list[Combatant], opening: list[CastOrder]
) -> Playbook:
    allies = [c for c in everyone if c.foe == actor.foe][:_MOST_ALLIES]
    enemies = [c for c in everyone if c.foe != actor.foe]
    powers, by_sheet = _actions(rules, actor.sheet), dict[Sheet, Matchup]()
    for enemy in enemies:
        if enemy.sheet not in by_sheet and len(by_sheet) * len(everyone) <= _MOST_MATCHUPS:
            by_sheet[enemy.sheet] = _matchup(rules, actor, allies, enemy, powers)
    rehearsal = Rehearsal(rules, actor, allies, enemies[0])
    cures = _ranked(map(rehearsal.as_cure, powers))
    plays = [*cures, *(p for m in by_sheet.values() for p in (*m.buffs, *m.harms.values()))]
    return Playbook(
        tuple(opening),
        actor.own_body is not None,
        cures,
        {c.id: by_sheet.get(c.sheet) or by_sheet[enemies[0].sheet] for c in enemies},
        _left_out(rules, actor, [p.power for p in plays] + [o.power for o in opening]),
    )


def _matchup(
    rules: Rules, actor: Combatant, allies: list[Combatant], enemy: Combatant, powers: list[Power]
) -> Matchup:
    rehearsal, free = Rehearsal(rules, actor, allies, enemy), []
    # What is free comes first, since other powers may need it, as rage powers do a rage.
    for power in (each for each in powers if each.ability.activation.action == "free"):
        if play := rehearsal.as_buff(power):
            free.append(play)
            targets = receivers(power, 1, actor, [], enemy)
            scene = rehearsal.tried(play.order(actor, targets))
            actor = scene[actor.id] if scene else actor
            rehearsal = Rehearsal(rules, actor, allies, enemy)
    others = [power for power in powers if power.ability.activation.action != "free"]
    buffs = (*free, *_ranked(map(rehearsal.as_buff, others)))
    harms: dict[str, Play] = {}
    for play in _ranked(map(rehearsal.as_harm, others)):
        harms[f"{play.power.name}, {play.power.pool}"] = play
    means = {routine: mean_damage(rules, actor, enemy, routine) for routine in actor.sheet.routines}
    routines = tuple(sorted(means, key=lambda routine: -means[routine]))
    if not routines:
        return Matchup((), 0, 0, buffs, harms, False)
    single = mean_damage(rules, actor, enemy, routines[0], full=False)
    spell_combat = _allows_spell_combat(rules, actor, enemy, routines[0])
    return Matchup(routines, max(single, means[routines[0]]), single, buffs, harms, spell_combat)


def _ranked(plays: Iterable[Play | None]) -> tuple[Play, ...]:
    return tuple(sorted(filter(None, plays), key=lambda play: -play.worth))


def _allows_spell_combat(
    rules: Rules, actor: Combatant, enemy: Combatant, routine: Routine
) -> bool:
    if routine[0].ranged or not knows(actor, SPELL_COMBAT):
        return False
    order = AttackOrder(actor.id, (enemy.id,), routine, using=(SPELL_COMBAT,))
    try:
        declare(stage(rules, (actor, enemy)), order)
    except Refusal:
        return False
    return True


def _left_out(rules: Rules, actor: Combatant, used: list[Power]) -> tuple[str, ...]:
    """Special abilities come first, since a side relies on them more than on any one spell."""
    sheet = actor.sheet
    played = {power.ability.id or power.name for power in used} | {*sheet.printed_with}
    played |= {power.name for power in used}
    lines = " ".join(f"{a.name} {' '.join(a.riders)}" for r in sheet.routines for a in r).lower()
    idle = [
        power
        for power in _powers(rules, sheet)
        if played.isdisjoint((power.ability.id, power.name))
        and not would_end(actor, power, None)
        and not (power.kind == "special" and power.name in lines)
    ]
    notes = tuple(special.name for special in sheet.specials if is_a_note(special))
    waiting = (each.name for each in unplayed(sheet) if each.state in ("unplayed", "waiting"))
    criticals = {each.name for each in plain_criticals(sheet)}
    passive = [name for name in waiting if not (name.startswith(notes) or name in criticals)]
    specials = [power.name for power in idle if power.kind in ("special", "action")]
    names = (*specials, *passive, *(power.name for power in idle), *sheet.before_combat)
    return tuple(name for name in dict.fromkeys(names) if name not in played)
