"""Trying a power on a copy of the fight, so that its own steps show what it is worth."""

from collections.abc import Sequence
from math import prod

from fullround_rules.analysis.tactics.estimates import best_damage, chance_to_reach, stage
from fullround_rules.analysis.tactics.playbook import Play, Purpose, is_inward, receivers, would_end
from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.casting.extracts import is_extract
from fullround_rules.engine.casting.orders import CastOrder, is_harmless
from fullround_rules.engine.casting.procedure import cast
from fullround_rules.engine.casting.values import use_for
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.ability_parts import ActionKind
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.steps import TakeShape
from fullround_rules.model.creatures.sheet import MAX_HP, Sheet
from fullround_rules.model.events import Attacked, Checked, Damaged, Event
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import MAX_COMBATANTS, Combatant
from fullround_rules.records import changed

ROUNDS_AHEAD = 3
DEFENCE = 0.5
"""Damage that is prevented counts for less than damage dealt, which also shortens the fight."""
_MOST_CHOICES = 40
_SAVES = ("fortitude", "reflex", "will")


class Rehearsal:
    """One combatant and its allies, before one enemy. `forms` are the shapes that it may take."""

    def __init__(
        self,
        rules: Rules,
        actor: Combatant,
        allies: list[Combatant],
        enemy: Combatant,
        forms: Sequence[Sheet] = (),
    ) -> None:
        self.rules, self.actor, self.enemy, self._forms = rules, actor, enemy, forms
        self._side = [actor, *(ally for ally in allies if ally.id != actor.id)]
        self._twin = changed(enemy, id=max(c.id for c in (*self._side, enemy)) + 1)
        self._trades: dict[int, tuple[float, float]] = {}

    def tried(self, order: CastOrder, saves: bool = False, *altered: Combatant) -> Scene | None:
        """The scene after the casting, or None if the rules refuse it."""
        scene = stage(self.rules, (*self._side, self.enemy, self._twin, *altered), saves)
        try:
            cast(scene, order)
        except Refusal:
            return None
        return scene

    def as_cure(self, power: Power) -> Play | None:
        patient = next((c for c in self._side if is_harmless(power.ability, c)), None)
        if patient is None:
            return None
        hurt = changed(patient, hp=1, max_hp=MAX_HP)
        play = Play(power, "cure", 0, reach=self._reach(power))
        scene = self.tried(play.order(self.actor, [hurt]), False, hurt)
        if scene is None or scene[hurt.id].hp <= 1 or scene[hurt.id].max_hp != MAX_HP:
            return None
        return changed(play, worth=scene[hurt.id].hp - 1)

    def as_buff(self, power: Power) -> Play | None:
        if not (power.ability.helpful or is_inward(power)):
            return None
        return _best([self._buff(play) for play in self._variants(power, "buff")])

    def as_harm(self, power: Power) -> Play | None:
        if is_harmless(power.ability, self.enemy) or is_inward(power):
            return None
        return _best([self._harm(play) for play in self._variants(power, "damage")])

    def _variants(self, power: Power, purpose: Purpose) -> list[Play]:
        ability = power.ability
        play = Play(power, purpose, 0, action=_action(power), reach=self._reach(power))
        if not ability.choices and any(isinstance(step, TakeShape) for step in ability.steps):
            return [changed(play, creature=form) for form in self._forms]
        usual = [choice for choice in ability.choices if choice == power.usual_choice]
        choices = [*dict.fromkeys((*usual, *ability.choices))][:_MOST_CHOICES]
        return [changed(play, choice=choice) for choice in choices] or [play]

    def _reach(self, power: Power) -> int:
        aim = power.ability.aim
        if aim.area:
            return MAX_COMBATANTS
        if aim.shots or aim.targets == "1" or is_extract(self.actor, power):
            return 1
        choice = next(iter(power.ability.choices), None)
        order = CastOrder(self.actor.id, power, choice=choice)
        use = use_for(stage(self.rules, [self.actor]), order)
        return int(use.text(f"{{{aim.targets}}}", self.actor))

    def _trade(self, ally: Combatant) -> tuple[float, float]:
        """What the ally and the enemy deal each other in a round, before any power."""
        if ally.id not in self._trades:
            self._trades[ally.id] = (
                best_damage(self.rules, ally, self.enemy),
                best_damage(self.rules, self.enemy, ally),
            )
        return self._trades[ally.id]

    def _buff(self, play: Play) -> Play | None:
        if would_end(self.actor, play.power, play.choice):
            return None
        targets = receivers(play.power, play.reach, self.actor, self._side, self.enemy)
        if not targets or not (scene := self.tried(play.order(self.actor, targets))):
            return None
        worth, marks, lengths = 0.0, set(), []
        for before in self._side:
            after = scene[before.id]
            if gained := _gained(before, after):
                marks |= {effect.name for effect in gained}
                lengths += [effect.rounds for effect in gained if effect.rounds is not None]
                worth += self._benefit(before, after, gained, play.action)
            worth += DEFENCE * (after.temporary_hp - before.temporary_hp + after.hp - before.hp)
        return changed(play, worth=worth, marks=frozenset(marks), rounds=min(lengths, default=None))

    def _benefit(
        self, before: Combatant, after: Combatant, gained: list[Effect], action: ActionKind
    ) -> float:
        dealt, taken = self._trade(before)
        more = best_damage(self.rules, after, self.enemy) - dealt
        if any("attack" in effect.ability.lasting.ends_on for effect in gained):
            return more
        spared = taken - best_damage(self.rules, self.enemy, after)
        return (more + DEFENCE * spared) * _rounds(gained, lost=int(action == "standard"))

    def _harm(self, play: Play) -> Play | None:
        targets = [self.enemy, self._twin][: play.reach]
        order = play.order(self.actor, targets)
        if not (failed := self.tried(order)):
            return None
        lands, fails = _chances(failed.events)
        saved = (self.tried(order, saves=True) if fails < 1 else None) or failed
        damage = [
            lands * (fails * _lost(c, failed[c.id]) + (1 - fails) * _lost(c, saved[c.id]))
            for c in targets
        ]
        hindrance = lands * fails * self._hindrance(failed)
        if saved is not failed:
            hindrance += lands * (1 - fails) * self._hindrance(saved)
        return changed(
            play,
            purpose="hindrance" if hindrance > damage[0] else "damage",
            worth=damage[0] + hindrance,
            further=damage[-1] + hindrance * bool(_gained(self._twin, failed[self._twin.id])),
            marks=frozenset(e.name for e in _gained(self.enemy, failed[self.enemy.id])),
        )

    def _hindrance(self, scene: Scene) -> float:
        """What the enemy's new conditions cost it, and give to those who attack it."""
        after = changed(scene[self.enemy.id], hp=self.enemy.hp, life="alive", nonlethal=0)
        gained = [e for e in _gained(self.enemy, after) if not e.ability.lasting.hidden]
        if not gained:
            return 0
        dealt, taken = self._trade(self.actor)
        left = best_damage(self.rules, after, self.actor)
        # An enemy that cannot fight is left until last, so its lower AC is of no use.
        more = best_damage(self.rules, self.actor, after) - dealt if left else 0
        return (more + DEFENCE * (taken - left)) * _rounds(gained)


def _best(plays: list[Play | None]) -> Play | None:
    useful = (play for play in plays if play and play.worth > 0)
    return max(useful, key=lambda play: play.worth, default=None)


def _action(power: Power) -> ActionKind:
    activation, level = power.ability.activation, int(power.ability.values.get("LEVEL", 0))
    reached = [kind for kind, least in activation.quickens.items() if level >= least]
    return reached[-1] if reached else activation.action


def _gained(before: Combatant, after: Combatant) -> list[Effect]:
    return [effect for effect in after.effects if effect not in before.effects]


def _rounds(effects: list[Effect], lost: int = 0) -> int:
    """For how many of the coming rounds the effects count. `lost` go on beginning them."""
    lengths = [e.rounds or 1 for e in effects if e.until_turn or e.rounds is not None]
    return min(ROUNDS_AHEAD, max(lengths) - lost) if lengths else ROUNDS_AHEAD


def _lost(before: Combatant, after: Combatant) -> int:
    lost = before.hp - after.hp + before.temporary_hp - after.temporary_hp + after.nonlethal
    return max(lost, before.hp if after.life == "dead" else 0)


def _chances(events: list[Event]) -> tuple[float, float]:
    """That the power gets past its attack roll and spell resistance, and that its save fails."""
    rolls = [roll for event in events if isinstance(event, Attacked) for roll in event.rolls]
    gates = [chance_to_reach(r.defences[0].total, r.total - r.die) for r in rolls[:1]]
    checks = (event.save if isinstance(event, Damaged) else event for event in events)
    passes: dict[str, float] = {}
    for check in checks:
        if isinstance(check, Checked) and check.dc is not None:
            passes.setdefault(check.kind, chance_to_reach(check.dc, check.total - check.die))
    fails = prod(1 - passes[save] for save in _SAVES if save in passes)
    return prod(gates) * passes.get("spell resistance", 1), fails
