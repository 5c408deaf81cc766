"""Recorded rounds, read into facts. Whatever is hidden stops here."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

from fullround.cogs.stories.facts.model import (
    UNSEEN,
    Deed,
    DeedKind,
    Fight,
    Health,
    Outcome,
    Person,
    Presence,
    Round,
    Weapon,
    Words,
)
from fullround.cogs.stories.facts.outcomes import outcomes_in
from fullround.cogs.stories.facts.rounds import Command, RecordedRound, in_sight
from fullround.presentation.results import killing_blow
from fullround.presentation.secrecy import coarse
from fullround_rules.model import events as ev
from fullround_rules.model.events import Look, Standing, Vitals, Who
from fullround_rules.records import changed
from fullround_rules.systems.a20.state import TechniqueReadied, TechniqueUsed

E = TypeVar("E", bound=ev.Event)

_ENERGIES = ("fire", "cold", "acid", "electricity", "sonic", "force", "negative", "positive")
_FUMBLES = {"drops the weapon": "dropped", "prone": "prone", "weapon broken": "broken"}


def facts_of(recorded: Sequence[RecordedRound]) -> Fight:
    reader = _Reader()
    rounds = [reader.round(each) for each in recorded]
    # A fight that is ended at the top of a round did not last that round.
    if len(rounds) > 1 and rounds[-1].last and not any(map(_prolongs, rounds[-1].deeds)):
        idle = rounds.pop()
        rounds[-1] = changed(rounds[-1], last=True, closing=idle.closing)
    return Fight(tuple(rounds))


def _prolongs(deed: Deed) -> bool:
    return deed.kind != "upkeep" or any(o.fell or o.rose or o.died for o in deed.outcomes)


def _health(vitals: Vitals) -> Health:
    left, most = vitals.threshold, vitals.max_threshold
    guard = None if left is None or most is None else coarse(left, most)
    return Health(coarse(vitals.hp, vitals.max_hp), guard, vitals.state)


def _all(events: Iterable[ev.Event], kind: type[E]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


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


class _Reader:
    def __init__(self) -> None:
        self.moments = count()
        self.held: set[int] = set()
        """Who is paralysed, and for whom it is no news to be paralysed again."""

    def _begin(self, recorded: RecordedRound) -> None:
        self.recorded = recorded
        self.looks = {s.who.id: s.look for s in (*recorded.opening, *recorded.closing)}
        for effect in _all(recorded.events, ev.EffectBegan):
            if effect.name == "summoned":
                self.looks.setdefault(effect.who.id, Look(summoned=True))
        self.latest = {s.who.id: s.who for s in recorded.closing}
        self.health = {s.who.id: _health(s.vitals) for s in recorded.opening}
        self.words = {"scene": Words("scene", recorded.scene)} if recorded.scene else {}
        self.lines = count()

    def round(self, recorded: RecordedRound) -> Round:
        self._begin(recorded)
        found = (deed for command in recorded.commands for deed in self._deeds(command))
        deeds = tuple(changed(deed, at=next(self.moments)) for deed in found)
        opening, closing = self._present(recorded.opening), self._present(recorded.closing)
        # Someone who is surprised can still be made to act, out of turn, and springs no ambush.
        turns = (e.acting for e in recorded.events if isinstance(e, ev.TurnBegan))
        ready = {who.foe for acting in turns for who in acting}
        surprise = recorded.surprise and all(d.actor.foe in ready for d in deeds if d.actor)
        return Round(recorded.number, opening, deeds, closing, self.words, surprise, recorded.last)

    def _seen(self, who: Who) -> Person:
        """As the table knew them when the round closed. A bare AC is nobody in the story."""
        latest, look = self.latest.get(who.id, who), self.looks.get(who.id, Look())
        if who.id <= 0 or who.unseen or latest.unseen:
            return UNSEEN
        # A summoned creature has a player, but is nobody's character.
        player, body = latest.player and not look.summoned, (look.creature_type, look.subtypes)
        return Person(who.id, latest.name, latest.foe, player, latest.pronouns, *body, look.epithet)

    def _present(self, standings: Iterable[Standing]) -> tuple[Presence, ...]:
        found = (Presence(self._seen(s.who), _health(s.vitals)) for s in in_sight(standings))
        return tuple(each for each in found if each.who != UNSEEN)

    def _deed(self, kind: DeedKind, actor: Who | None = None, power: str = "") -> Deed:
        who = self._seen(actor) if actor else None
        return Deed(0, self.recorded.number, kind, who, power=power)

    def _deeds(self, command: Command) -> Iterator[Deed]:
        said, blow = self._note_words(command), killing_blow(command)
        moves = list(self._comings_and_goings(command))
        for share in _by_attacker(command):
            deed, outcomes = self._action(share), self._outcomes(share)
            if deed.kind == "power" and moves and moves[0].kind == "summon":
                moves[0] = changed(moves[0], said=said)
                continue
            if deed.kind in ("attack", "maneuver", "lost_spell"):
                # What comes back on the actor is no part of their deed.
                recoil = [o for o in outcomes if o.target == deed.actor]
            else:
                recoil = [o for o in outcomes if o.target == deed.actor and o.result == "strained"]
            outcomes = [o for o in outcomes if o not in recoil]
            deed = changed(deed, outcomes=tuple(outcomes), descriptors=_descriptors(share))
            if deed.actor == UNSEEN:
                veiled = tuple(changed(o, weapon=Weapon(), sneak=False) for o in outcomes)
                kind: DeedKind = "attack" if deed.kind == "attack" else "power"
                deed = Deed(0, deed.round, kind, UNSEEN, veiled)
            elif deed.actor:
                killed = blow and any(o.fell and o.target.id == blow.fallen.id for o in outcomes)
                deed = changed(deed, said=said, described=blow.key if blow and killed else "")
                said = ""
                self.held.discard(deed.actor.id if deed.actor else 0)
            if outcomes or deed.actor not in (None, UNSEEN):
                yield deed
            if recoil := [o for o in recoil if o.downed or o.result == "hurt"]:
                yield changed(self._deed("mishap"), outcomes=tuple(recoil))
        yield from moves

    def _note_words(self, command: Command) -> str:
        """Returns the key of the line that was spoken with the command."""
        key = ""
        for words in _all(command, ev.Narrated):
            if words.kind == "say":
                number, speaker = next(self.lines), self._seen(words.who) if words.who else UNSEEN
                if words.text and speaker != UNSEEN:
                    key = f"say {number}"
                    self.words[key] = Words("say", words.text, speaker)
            elif words.kind == "blow" and words.text and (blow := killing_blow(command)):
                self.words[blow.key] = Words("blow", words.text, self._seen(blow.killer))
        return key

    def _action(self, command: Command) -> Deed:
        """Who acted and how, without what came of it."""
        if _all(command, ev.TurnBegan):
            return self._deed("upkeep")
        first = next((e for e in command if isinstance(e, ev.Used | ev.Attacked)), None)
        used = first if isinstance(first, ev.Used) else None
        for attack in (each for each in _all(command, ev.Attacked) if not each.spell):
            power = used.name if used and used.kind != "action" else ""
            # A power on the attack line, such as a bomb, is its own weapon.
            if power and all(power.lower() in weapon.lower() for weapon in attack.weapons):
                break
            return changed(
                self._deed("attack", attack.attacker, power),
                spell=bool(used and used.kind == "spell"),
                fumble=_fumble(command),
                charged=any(each.startswith("charge") for each in attack.using),
            )
        if used:
            checks = (c for c in _all(command, ev.Checked) if c.success is False)
            if any(check.kind in (ev.CONCENTRATION, ev.SPELL_FAILURE) for check in checks):
                return self._deed("lost_spell", used.who)
            deed = self._deed("power", used.who, used.name)
            return changed(deed, spell=used.kind == "spell", shape=_shape(command))
        return self._other_action(command)

    def _other_action(self, command: Command) -> Deed:
        for event in command:
            match event:
                case TechniqueUsed():
                    worked = event.recharge is not None
                    return self._deed("maneuver", event.check.who, "technique" if worked else "try")
                # The GM's damage comes "by" whoever's turn it is, so a friend's is a hazard.
                case ev.Damaged(source=Who() as source) if source.foe != event.target.foe:
                    return self._deed("power", source) if source.id > 0 else self._deed("mishap")
                case ev.Healed(source=Who() as source) if source.foe == event.target.foe:
                    return self._deed("power", source)
                case ev.EffectBegan(name="total defence"):
                    return self._deed("defend", event.who)
                case ev.EffectBegan(source=Who() as source, incidental=False):
                    helps = outcomes_in([event]).get(event.who.id)
                    if helps and helps[1].result == "aided":
                        return self._deed("power", source, event.name)
                case ev.Checked(against=Who()):
                    return self._deed("maneuver", event.who, event.kind)
                case ev.Waited(how="delayed" | "readied") | TechniqueReadied():
                    return self._deed("wait", event.who)
        return self._deed("mishap")

    def _outcomes(self, command: Command) -> list[Outcome]:
        changes = _all(command, ev.Status)
        before = self.health | {e.who.id: _health(e.before) for e in reversed(changes)}
        self.health |= {e.who.id: _health(e.after) for e in changes}
        acted = not _all(command, ev.TurnBegan) and any(
            isinstance(event, ev.Used | ev.Attacked | ev.Checked | TechniqueUsed)
            for event in command
        )
        found = []
        for who, outcome in outcomes_in(command).values():
            was, now = before.get(who.id, Health()), self.health.get(who.id, Health())
            # The fallen are past being tired, afraid or relieved.
            kept = [c for c in outcome.conditions if now.up or c in ("asleep", "petrified")]
            kept = [c for c in kept if c != "paralysed" or who.id not in self.held]
            self.held |= {who.id for c in kept if c == "paralysed"}
            unharmed = outcome.result not in ("hurt", "bled", "strained")
            if was.up and now.state == "unconscious" and unharmed and not kept:
                outcome, kept = changed(outcome, result="afflicted"), ["senseless"]
            if outcome.result == "freed" or not now.up:
                self.held.discard(who.id)
            idle = ("afflicted",) if now.up else ("afflicted", "aided", "freed")
            if not kept and outcome.result in idle:
                outcome = changed(outcome, result="none")
            outcome = changed(
                outcome, target=self._seen(who), before=was, after=now, conditions=tuple(kept)
            )
            if outcome.target != UNSEEN and (acted or outcome.result != "none" or was != now):
                found.append(outcome)
        return found

    def _comings_and_goings(self, command: Command) -> Iterator[Deed]:
        summons = [e.source for e in _all(command, ev.EffectBegan) if e.name == "summoned"]
        summoner = next((who for who in summons if who and self._seen(who) != UNSEEN), None)
        joined = _all(command, ev.Joined)
        revealed = [e for e in _all(command, ev.Revealed) if e.field == "presence"]
        self.health |= {e.who.id: _health(e.vitals) for e in joined}
        left = [e for e in _all(command, ev.Left) if self.health.get(e.who.id, Health()).up]
        for deed, events in (
            (self._deed("summon" if summoner else "arrive", summoner), joined),
            (self._deed("appear"), revealed),
            (self._deed("leave"), left),
        ):
            people = (self._seen(event.who) for event in events)
            present = [(who, self.health.get(who.id, Health())) for who in people if who != UNSEEN]
            if present:
                yield changed(deed, outcomes=tuple(Outcome(p, "none", h, h) for p, h in present))


def _fumble(command: Command) -> str:
    for fumbled in _all(command, ev.Fumbled):
        results = (kind for text, kind in _FUMBLES.items() if text in fumbled.result.lower())
        return next(results, "stumbled")
    return "misfired" * any(e.cause == "misfire" for e in _all(command, ev.EffectBegan))


def _shape(command: Command) -> str:
    found = (re.search(r"shape.*?\((.+)\)", e.name) for e in _all(command, ev.EffectBegan))
    return next((each[1] for each in found if each), "")


def _descriptors(command: Command) -> tuple[str, ...]:
    harms = [blow.harm for event in _all(command, ev.Attacked) for blow in event.blows if blow.harm]
    harms += [event.harm for event in _all(command, ev.Damaged)]
    rolls = [roll for harm in harms for roll in harm.rolls]
    energies = [r.kind for r in sorted(rolls, key=lambda r: -r.rolled) if r.kind in _ENERGIES]
    tags = [tag for used in _all(command, ev.Used)[:1] if not used.who.unseen for tag in used.tags]
    return tuple(dict.fromkeys((*energies, *tags)))
