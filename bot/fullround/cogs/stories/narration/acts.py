"""A round's commands, read into the acts of its story. Whatever is hidden stops here."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from fullround.cogs.stories.narration.arms import Arm, nature_of, weapon_arm
from fullround.cogs.stories.narration.moments import DISABLING, WHOLE, Act, Condition, Outcome
from fullround.cogs.stories.narration.outcomes import outcomes_of
from fullround.cogs.stories.narration.rounds import HIDDEN, Command, Round
from fullround.cogs.stories.narration.table_words import lines_spoken
from fullround.presentation.results import killing_blow
from fullround_rules.model import events as ev
from fullround_rules.model.events import Who
from fullround_rules.records import changed
from fullround_rules.systems.a20.state import TechniqueReadied, TechniqueUsed

E = TypeVar("E", bound=ev.Event)

_UNSEEN_BLOW = Arm("any", "blow", "a blow")
_FUMBLES = {
    "flat-footed": "fumble_balance",
    "attack for a round": "fumble_balance",
    "drops the weapon": "fumble_drop",
    "prone": "fumble_prone",
    "provokes": "fumble_open",
    "weapon broken": "fumble_broken",
}
_HARM = (
    "critical",
    "hit",
    "hurt",
    "singed",
    "strayed",
    "glanced",
    "wore",
    "self_hurt",
    "bled",
    "strained",
)
_SCRATCH = 3
_HEALING = ("healed", "regenerated")
_SAVED = ("fortitude_made", "reflex_made", "will_made", "succumbed", "immune", "untouched")


def acts_of(told: Round) -> list[Act]:
    cries = {
        at: key
        for at, key, said in lines_spoken(told.commands)
        if said.who and told.seen(said.who) != HIDDEN
    }
    now = {standing.who.id: Condition.of(standing.vitals) for standing in told.opening}
    acts = []
    shares = ((n, each) for n, whole in enumerate(told.commands) for each in _by_attacker(whole))
    for at, command in shares:
        act, blow = _deed(at, command, told), killing_blow(told.commands[at])
        if blow and all(status.who.id != blow.fallen.id for status in _all(command, ev.Status)):
            blow = None
        outcomes = _outcomes(command, told)
        # Whoever takes hold is grappled too, which is no news.
        outcomes = [o for o in outcomes if (o.target, o.word) != (act.actor, "grappled")]
        outcomes = [o for o in outcomes if o.result != "freed" or now.get(o.target.id, WHOLE).up]
        collapse = tuple(o for o in outcomes if o.result == "strained" and o.fall)
        outcomes = [outcome for outcome in outcomes if outcome not in collapse]
        if act.actor == HIDDEN:
            outcomes = [changed(o, arm=o.arm and _UNSEEN_BLOW, sneak=False) for o in outcomes]
            act = Act(at, "attack" if act.kind == "attack" else "befell", HIDDEN)
        act = changed(act, targets=tuple(o.target for o in outcomes if o.arm) or act.targets)
        own = now.get(act.actor.id, WHOLE) if act.actor else WHOLE
        act = changed(act, outcomes=tuple(outcomes), desperate=own.up and own.health <= 1)
        if act.actor and act.actor != HIDDEN:
            acts.append(changed(act, cry=cries.get(at, ""), blow=blow.key if blow else ""))
        elif outcomes:
            acts.append(act)
        if collapse:
            acts.append(Act(at, "befell", None, collapse))
        acts += _comings_and_goings(at, command, told)
        now |= {e.who.id: Condition.of(e.after) for e in _all(command, ev.Status)}
    return acts


def _by_attacker(command: Command) -> list[Command]:
    """A group's one command, cut up. Each change of state goes with the last attack to cause it."""
    if len({attack.attacker.id for attack in _all(command, ev.Attacked)}) < 2:
        return [command]
    shares: list[list[ev.Event]] = [[]]
    attacker, cause = None, dict[int, int]()
    for event in command:
        if isinstance(event, ev.Attacked):
            shares += [[]] * (attacker not in (None, event.attacker.id))
            attacker, at = event.attacker.id, len(shares) - 1
            cause[attacker] = at
            for blow in event.blows:
                if blow.harm or blow.broke_guard or blow.eroded or blow.target.id not in cause:
                    cause[blow.target.id] = at
        shares[cause.get(event.who.id, -1) if isinstance(event, ev.Status) else -1].append(event)
    return [tuple(share) for share in shares]


def _all(command: Command, kind: type[E]) -> list[E]:
    return [event for event in command if isinstance(event, kind)]


def _visible(people: Sequence[Who], told: Round) -> tuple[Who, ...]:
    return tuple(who for who in map(told.seen, people) if who != HIDDEN)


def _deed(at: int, command: Command, told: Round) -> Act:
    """Who acted and how, without what came of it."""
    damage = _all(command, ev.Damaged)
    if _all(command, ev.TurnBegan):
        nature = nature_of((), [d.harm for d in damage])
        return Act(at, "befell", None, nature=nature, between_turns=True)
    for attack in _all(command, ev.Attacked):
        if not attack.spell:
            return _attack(at, attack, command, told)
    for used in _all(command, ev.Used):
        if _is_lost(command):
            return Act(at, "lost_spell", told.seen(used.who))
        nature = nature_of(used.tags, [d.harm for d in damage])
        nature = "" if nature == "healing" and damage else nature
        hostile = any(target.foe != used.who.foe for target in used.targets)
        nature = "" if nature in ("mind", "fear") and not hostile else nature
        nature = nature or "breath" * ("breath" in used.name.lower() and bool(damage))
        kind = "spell" if used.kind == "spell" else "special"
        return Act(
            at, kind, told.seen(used.who), (), _visible(used.targets, told), used.name, nature
        )
    for technique in _all(command, TechniqueUsed):
        kind = "special" if technique.recharge is not None else "technique_failed"
        targets = _visible(technique.targets, told)
        return Act(at, kind, told.seen(technique.check.who), (), targets, technique.name)
    for harm in damage[:1]:
        # The GM's damage comes "by" whoever's turn it is, so one's own is taken for a hazard.
        own = harm.source is None or harm.source.id in (harm.target.id, -1)
        actor = None if own or harm.source is None else told.seen(harm.source)
        nature = nature_of((), [d.harm for d in damage])
        return Act(at, "harm" if actor else "befell", actor, nature=nature)
    for healed in _all(command, ev.Healed)[:1]:
        if healed.source:
            return Act(at, "heal", told.seen(healed.source))
    for effect in _all(command, ev.EffectBegan)[:1]:
        # What the GM puts on a foe is also recorded as done by whoever's turn it is.
        if effect.source and not effect.incidental and effect.source.foe == effect.who.foe:
            return Act(at, "aid", told.seen(effect.source))
    for check in _all(command, ev.Checked)[:1]:
        if check.against:
            return Act(at, "maneuver", told.seen(check.who), name=check.kind)
    return Act(at, "befell", None)


def _is_lost(command: Command) -> bool:
    """Whether a spell failed before it did anything to anyone."""
    checks = _all(command, ev.Checked)
    failed = any(c.kind in (ev.CONCENTRATION, ev.SPELL_FAILURE) and not c.success for c in checks)
    return failed and not any(outcome for event in command for outcome in outcomes_of(event))


def _attack(at: int, attack: ev.Attacked, command: Command, told: Round) -> Act:
    actor, targets = told.seen(attack.attacker), _visible(attack.targets, told)
    kind = "attack"
    if not attack.rolls and attack.called and targets:
        kind = "lost_focus"
    elif not targets and actor != HIDDEN:
        kind = "attacks_unseen" if any(who.id > 0 for who in attack.targets) else "busy"
    manners = (m for m in ("charge", "flank") if any(o.startswith(m) for o in attack.using))
    act = Act(at, kind, actor, (), targets, manner=next(manners, ""))
    for fumbled in _all(command, ev.Fumbled)[:1]:
        results = (k for text, k in _FUMBLES.items() if text in fumbled.result.lower())
        return changed(act, fumble=next(results, "fumble"), arm=weapon_arm(fumbled.weapon))
    return act


def _outcomes(command: Command, told: Round) -> list[Outcome]:
    helpless = {
        defence.target.id
        for attack in _all(command, ev.Attacked)
        for roll in attack.rolls
        for defence in roll.defences
        if not defence.target.foe and any(term.label == "helpless" for term in defence.terms)
    }
    by_target: dict[Who, list[Outcome]] = {}
    for outcome in (outcome for event in command for outcome in outcomes_of(event)):
        # That a helpless character was paralysed again is no news.
        if not (outcome.word in DISABLING and outcome.target.id in helpless):
            by_target.setdefault(told.seen(outcome.target), []).append(outcome)
    changes: dict[Who, tuple[ev.Vitals, ev.Vitals]] = {}
    for status in _all(command, ev.Status):
        who = told.seen(status.who)
        changes[who] = changes[who][0] if who in changes else status.before, status.after
        by_target.setdefault(who, [])
    by_target.pop(HIDDEN, None)
    settled = []
    for who, found in by_target.items():
        before, after = map(Condition.of, changes[who]) if who in changes else (WHOLE, WHOLE)
        severe = who in changes and who.player and not who.foe and _lost_a_quarter(*changes[who])
        outcomes = _settled(who, found, before, after)
        settled += [changed(o, target=who, severe=severe and o.hurt) for o in outcomes]
    return settled


def _lost_a_quarter(before: ev.Vitals, after: ev.Vitals) -> bool:
    return 4 * (before.hp - after.hp - (before.max_hp - after.max_hp)) >= after.max_hp


def _settled(who: Who, found: list[Outcome], before: Condition, after: Condition) -> list[Outcome]:
    """One creature's outcomes, with its harm gathered into the first and the needless left out."""
    harms = [o for o in found if o.arm or o.result in _HARM]
    rest = list(dict.fromkeys(o for o in found if o not in harms))
    if any(o.word == "pinned" for o in rest):
        rest = [o for o in rest if o.result != "held"]
    if any(o.result == "held" for o in rest):
        rest = [o for o in rest if o.word != "grappled"]
    if any(o.result == "tripped" for o in rest):
        rest = [o for o in rest if o.word != "prone"]
    rest = [o for o in rest if o.result not in _SAVED] or ([] if harms else rest[:1])
    main = Outcome(who, "fell", before=before, after=after)
    if harms:
        chief = min(harms, key=lambda o: (not o.arm, not o.hurt))
        main = changed(chief, before=before, after=after, broke=any(o.broke for o in harms))
    if main.fall:
        if not harms and any(o.result == "dying" for o in rest):
            return [changed(main, result="bled")] * (before.up or not who.foe)
        causes = (
            o.word
            for o in rest
            if o.word in DISABLING
            or o.word == "sapped"
            or (o.result == "sapped" and main.dealt <= _SCRATCH)
        )
        main = changed(main, word=next(causes, ""))
        # A foe's story ends with its fall, unless someone strikes it again.
        told = before.up or main.arm is not None or not who.foe
        return [main, *(o for o in rest if o.result == "severed")] * told
    rest = [o for o in rest if o.result != "sapped"]
    if after.up and not before.up:
        healed = any(o.result == "healed" for o in rest)
        return [changed(main, result="rescued" if healed else "rose", arm=None)]
    if before.state == "dying" and any(o.result == "healed" for o in rest):
        return [changed(main, result="stabilised", arm=None)]
    if not before.up:
        struck = [main] if main.arm else []
        return struck + [o for o in rest if not who.foe or o.result in _HEALING]
    rest = [o for o in rest if o.result != "dying"]
    return [main, *rest] if harms else rest


def _comings_and_goings(at: int, command: Command, told: Round) -> Iterator[Act]:
    summons = [e for e in _all(command, ev.EffectBegan) if e.incidental and e.name == "summoned"]
    summoner = told.seen(summons[0].source) if summons and summons[0].source else HIDDEN
    if joined := _visible([event.who for event in _all(command, ev.Joined)], told):
        if summoner == HIDDEN:
            yield Act(at, "joins", None, targets=joined)
        else:
            yield Act(at, "summons", summoner, targets=joined)
    revealed = [event.who for event in _all(command, ev.Revealed) if event.field == "presence"]
    if appeared := _visible(revealed, told):
        yield Act(at, "appears", None, targets=appeared)
    if leaving := [event.who for event in _all(command, ev.Left)]:
        down = {s.who.id for s in told.opening if not Condition.of(s.vitals).up}
        down |= {e.who.id for e in _all(tuple(told.events), ev.Status) if e.after.hp < 0}
        if left := _visible([who for who in leaving if who.id not in down], told):
            yield Act(at, "leaves", None, targets=left)
    for event in command:
        kind, who = "busy", None
        if isinstance(event, ev.Waited | TechniqueReadied):
            kind, who = "waits", event.who
        elif isinstance(event, ev.EffectBegan) and event.name == "total defence":
            kind, who = "defends", event.who
        elif isinstance(event, ev.EffectBegan) and not _all(command, ev.TurnBegan):
            who = event.source
        elif isinstance(event, ev.Checked) and len(command) == 1 and "check" in event.kind:
            who = event.who
        if who and told.seen(who) != HIDDEN:
            yield Act(at, kind, told.seen(who))
