"""One simulated turn: quick buffs, and then a cure or else the action that is worth most."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from fullround_rules.analysis.tactics.playbook import Matchup, Play, Playbook, is_inward, receivers
from fullround_rules.dice.source import Die
from fullround_rules.engine.attack.options import Option
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.procedure import attack
from fullround_rules.engine.attack.usable_weapons import usable
from fullround_rules.engine.casting.orders import is_harmless
from fullround_rules.engine.casting.procedure import cast
from fullround_rules.engine.casting.spellstrike import attack_with_spell
from fullround_rules.engine.effects import end_effects
from fullround_rules.engine.maneuvers.escape_grapple import escape_grapple
from fullround_rules.engine.maneuvers.holds import is_grappled
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.action_limits import slowed_by_damage
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.creatures.weapons import hands_for
from fullround_rules.model.state import Combatant

_CLEARLY = 1.2
"""A power must beat an attack by this much, since an attack's estimate leaves out its riders."""

Choice = tuple[float, Play, list[Combatant]]
"""A play's worth now, and its targets."""


class Melee:
    """The party gangs up on the weakest foe. Each foe picks someone at random and stays on them.
    Both leave those who cannot fight back until last."""

    def __init__(self, scene: Scene, die: Die, playbooks: Mapping[int, Playbook]) -> None:
        self._scene = scene
        self._die = die
        self._playbooks = playbooks
        self._quarry: dict[int, int] = {}
        self._has_acted: set[int] = set()

    def take_turn(self, actor: Combatant, enemies: list[Combatant]) -> None:
        if actor.has("no attacks") and actor.has("no spells"):
            return
        target = self._target(actor, [c for c in enemies if not c.has("no attacks")] or enemies)
        is_first = actor.id not in self._has_acted
        self._has_acted.add(actor.id)
        Turn(self._scene, actor.id, self._playbooks[actor.id], target, enemies).play(is_first)

    def _target(self, actor: Combatant, enemies: list[Combatant]) -> Combatant:
        if not actor.foe:
            return min(enemies, key=lambda foe: foe.hp + (foe.threshold or 0))
        quarry = self._quarry.get(actor.id)
        target = next((enemy for enemy in enemies if enemy.id == quarry), None)
        target = target or enemies[self._die(len(enemies)) - 1]
        self._quarry[actor.id] = target.id
        return target


class Turn:
    def __init__(
        self,
        scene: Scene,
        actor_id: int,
        playbook: Playbook,
        target: Combatant,
        enemies: list[Combatant],
    ) -> None:
        self._scene, self._id, self._playbook = scene, actor_id, playbook
        self._target, self._enemies = target, enemies
        self._matchup: Matchup = playbook.against[target.id]
        self._has_moved = False

    @property
    def _actor(self) -> Combatant:
        return self._scene[self._id]

    def play(self, is_first: bool) -> None:
        if any(map(_costs_a_move, self._actor.effects)):
            end_effects(self._scene, self._id, _costs_a_move)
            self._has_moved = True
        self._buff_quickly()
        if self._playbook.cures and any(self._cast(*cure) for cure in self._cures()):
            return
        options = [*self._harms(), *(self._slow_buffs() if is_first else ())]
        weapon = self._matchup.single_attack if self._has_moved else self._matchup.full_attack
        for worth, play, targets in sorted(options, key=lambda option: -option[0]):
            if self._matchup.spell_combat and self._cast_with_attack(play, targets):
                return
            if worth > _CLEARLY * weapon and self._cast(play, targets):
                return
        self._attack()

    def _cast(self, play: Play, targets: list[Combatant]) -> bool:
        try:
            cast(self._scene, play.order(self._actor, targets))
        except Refusal:
            return False
        return True

    def _allies(self) -> list[Combatant]:
        foe = self._actor.foe
        return [c for c in self._scene.combatants.values() if c.foe == foe and c.life != "dead"]

    def _wanting(self, buff: Play) -> list[Combatant]:
        """The buff's targets, or none if it is running or used up."""
        actor = self._actor
        if buff.has_marked(actor, self._target) or not buff.is_ready(actor):
            return []
        standing = [ally for ally in self._allies() if not ally.down]
        return receivers(buff.power, buff.reach, actor, standing, self._target)

    def _buff_quickly(self) -> None:
        """Every free action, one swift action, and a move that is worth losing a full attack."""
        taken = {"standard", "move"} if self._has_moved else {"standard"}
        lost_by_moving = self._matchup.full_attack - self._matchup.single_attack
        for buff in self._matchup.buffs:
            if buff.action in taken or (buff.action == "move" and buff.worth <= lost_by_moving):
                continue
            if (targets := self._wanting(buff)) and self._cast(buff, targets):
                taken |= {buff.action} - {"free"}
        self._has_moved = "move" in taken

    def _slow_buffs(self) -> Iterator[Choice]:
        for buff in self._matchup.buffs:
            if buff.action == "standard" and (targets := self._wanting(buff)):
                yield buff.worth, buff, targets

    def _cures(self) -> Iterator[tuple[Play, list[Combatant]]]:
        """For allies below a quarter of their hit points, if it raises one or beats an attack."""
        actor, allies = self._actor, self._allies()
        for patient in (ally for ally in allies if 4 * ally.hp < ally.max_hp):
            for cure in self._playbook.cures:
                if not (_can_cure(cure, actor, patient) and cure.is_ready(actor)):
                    continue
                hurt = (c for c in allies if c.hp < c.max_hp and c is not patient)
                healed = [patient, *(c for c in hurt if _can_cure(cure, actor, c))][: cure.reach]
                raises = patient.hp <= 0 < patient.hp + cure.worth
                if raises or cure.worth * len(healed) >= self._matchup.full_attack:
                    yield cure, healed

    def _harms(self) -> Iterator[Choice]:
        """Damage goes to the target, and a hindrance to the healthiest enemy that lacks it. An
        area catches up to half of the enemies, rounded up."""
        actor, against = self._actor, self._playbook.against
        half = (len(self._enemies) + 1) // 2
        least = 0 if self._matchup.spell_combat else self._matchup.single_attack
        for name, play in self._matchup.harms.items():
            reach = min(play.reach, half)
            if play.worth + play.further * (reach - 1) <= least or not play.is_ready(actor):
                continue
            struck = [
                c
                for c in self._aimed(play)
                if name in against[c.id].harms and not play.is_spent_on(c, actor)
            ][:reach]
            if struck:
                first, *rest = (against[c.id].harms[name] for c in struck)
                yield first.worth + sum(each.further for each in rest), first, struck

    def _aimed(self, play: Play) -> list[Combatant]:
        if play.purpose == "damage":
            return [self._target, *(c for c in self._enemies if c is not self._target)]
        free = (c for c in self._enemies if not (c.has("no attacks") or play.has_marked(c)))
        return sorted(free, key=lambda c: -c.hp)

    def _routine(self) -> Routine:
        actor = self._actor
        is_as_planned = self._playbook.shaped == (actor.own_body is not None)
        routines = self._matchup.routines if is_as_planned else actor.sheet.routines
        return next(filter(None, (usable(actor, routine) for routine in routines)), ())

    def _order(self, routine: Routine, full: bool) -> AttackOrder:
        using = (Option("will save"),) if self._target.has("sanctuary") else ()
        return AttackOrder(self._id, (self._target.id,), routine, full, using=using)

    def _cast_with_attack(self, play: Play, targets: list[Combatant]) -> bool:
        """Spell combat, in which a touch spell rides on the weapon."""
        actor, scene = self._actor, self._scene
        hurried = (
            self._has_moved or slowed_by_damage(actor) or (scene.surprise and scene.round == 1)
        )
        unable = actor.has("no full attack") or actor.has("no attacks") or is_grappled(actor)
        is_alone = [c.id for c in targets] in ([self._target.id], [actor.id])
        if hurried or unable or play.power.kind != "spell" or not is_alone:
            return False
        if not (routine := self._routine()):
            return False
        told = len(scene.events)
        with suppress(Refusal):
            attack_with_spell(scene, self._order(routine, True), play.power, play.choice)
        # The turn is spent even if the attack was refused after the spell had been cast.
        return len(scene.events) > told

    def _attack(self) -> None:
        scene, actor, routine = self._scene, self._actor, self._routine()
        if is_grappled(actor) and not _can_fight_on(actor, routine, scene.book.edition):
            with suppress(Refusal):
                escape_grapple(scene, actor, None, None, 0)
            return
        # The rules say who may do what: a refused full attack becomes a single one, or nothing.
        for full in () if not routine else (False,) if self._has_moved else (True, False):
            with suppress(Refusal):
                attack(scene, self._order(routine, full))
                return


def _can_cure(cure: Play, healer: Combatant, patient: Combatant) -> bool:
    """A potion is for its owner, or for an ally who has fallen."""
    power = cure.power
    if not is_harmless(power.ability, patient) or cure.is_spent_on(patient, healer):
        return False
    is_potion = power.kind == "item" and not power.needs_a_caster
    return patient.id == healer.id or not (is_inward(power) or (is_potion and not patient.down))


def _can_fight_on(grappler: Combatant, routine: Routine, edition: str) -> bool:
    """Whether a grapple leaves the usual attack open. 3.5's seldom does."""
    one_handed = all(hands_for(attack) < 2 for attack in routine)
    return edition == "pf1" and grappler.can_attack and one_handed


def _costs_a_move(effect: Effect) -> bool:
    return effect.id in ("prone", "dropped weapon")
