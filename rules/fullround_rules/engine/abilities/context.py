"""The context of one use of an ability: its user, and the values that formulas can name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import total as roll_total
from fullround_rules.engine.abilities.buffed_weapon import buffed_weapon, enhancement_of, is_aligned
from fullround_rules.engine.abilities.memory import RESULTS, recalls
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.defence import maneuver_defence, material_armour
from fullround_rules.engine.stats.scores import number_of, score_of
from fullround_rules.engine.stats.situation import Situation, situation_of
from fullround_rules.engine.stats.stacking import greatest
from fullround_rules.model.abilities.effect import Effect, FailedSave
from fullround_rules.model.abilities.formulas import evaluate, filled
from fullround_rules.model.abilities.steps import Step
from fullround_rules.model.creatures.casting_score import casting_score
from fullround_rules.model.creatures.printed_abilities import KnownSpell
from fullround_rules.model.events import Harm, Who
from fullround_rules.model.spell_demands import demands_of
from fullround_rules.model.state import Combatant


@dataclass(slots=True)
class Erosion:
    """The guard that a spell's attack roll wore down, less the damage that was set against it."""

    left: int


@dataclass(slots=True)
class Boost:
    """Damage that a spell adds to only one of its rolls, which all in an area may share."""

    amount: int = 0
    rolled: dict[Any, Any] | None = None
    key: object = None

    def on_roll(self, rolled: dict[Any, Any], key: object) -> int:
        """The first roll that asks keeps it. `rolled` is the cache that holds that roll."""
        if self.rolled is None:
            self.rolled, self.key = rolled, key
        return self.amount if self.rolled is rolled and self.key == key else 0


@dataclass(slots=True)
class Use:
    scene: Scene
    actor: int | None
    """None for a trap or a fall."""
    name: str = ""
    tags: frozenset[str] = frozenset()
    """The ability's tags, plus `area`, `direct` or `spell`."""
    values: Mapping[str, int | str] = field(default_factory=dict)
    attack: Situation | None = None
    """The situation of the blow that triggered the ability, if any."""
    facts: frozenset[str] = frozenset()
    effect: Effect | None = None
    """The effect that the ability belongs to, if any."""
    role: str = ""
    """A prefix for each die's role, so that an amended command reuses the same dice."""
    multiplier: int = 1
    """The damage multiplier, for a spell's critical hit."""
    precision: tuple[str, ...] = ()
    """Sneak attack's dice, on a spell that hit."""
    worn: list[Erosion] = field(default_factory=list)
    """What this hit's attack roll, and each later one of its volley, wore from the guard."""
    on_harm: list[Callable[[Harm], None]] = field(default_factory=list)
    """What this hit's attack roll left waiting for its damage, as a critical's wound does."""
    rolled: dict[Any, Any] = field(default_factory=dict)
    """A cache of the dice that are rolled once for all targets."""
    boost: Boost = field(default_factory=Boost)
    negated: list[str] = field(default_factory=list)
    """The names of the abilities that negated the blow."""
    saved: list[int] = field(default_factory=list)
    """The ids of the targets that made their save."""
    overcame: dict[int, bool] = field(default_factory=dict)
    """For each target whose spell resistance has been met, whether it was overcome."""
    failed: FailedSave | None = None
    """The save whose failure these steps follow."""
    spell: str | None = None
    """The id of the spell that these steps come from."""
    casting: Callable[["Use", Step, Combatant], None] | None = None
    """Plays the attacks, maneuvers and spells of a `/cast` or `/use`, whose procedures lie above
    the interpreter."""
    delivered: bool = False
    """An attack roll has hit already, so these steps need no other."""
    hit: list[int] = field(default_factory=list)
    """The ids of the targets that an attack step has hit."""
    missed: list[int] = field(default_factory=list)
    """The ids of the targets of whom nothing was touched, not even a mirror image."""

    def whose_dc(self, saver: Combatant) -> Who | None:
        """Whose DC the save is against, so that it stays hidden even after they leave the fight."""
        giver = self.effect.source if self.effect and self.effect.dc is not None else self.actor
        if giver is None or giver == saver.id:
            return None
        return self.scene.who(giver) if giver in self.scene.combatants else Who(giver, "", True)

    @property
    def source(self) -> Who | None:
        return None if self.actor is None else self.scene.who(self.actor)

    def with_metamagic(
        self, formulas: tuple[str, ...], amount: int, dice: tuple[int, ...]
    ) -> tuple[int, tuple[int, ...]]:
        """Apply Empower and Maximize. Together they give the maximum plus half of the roll."""
        if not dice or self.tags.isdisjoint(("empowered", "maximized")):
            return amount, dice
        shown, most = iter(dice), []

        def highest(sides: int) -> int:
            most.append(sides)
            return sides

        rolled = sum(roll_total(parse(formula), lambda _: next(shown)) for formula in formulas)
        if "maximized" in self.tags:
            amount += sum(roll_total(parse(formula), highest) for formula in formulas) - rolled
            dice = (*most, *shown)
        return amount + rolled // 2 * ("empowered" in self.tags), dice

    def own_dc(self) -> int:
        """The ability's DC. A harmless spell seldom prints one, so it may have to be worked out."""
        if dc := self.values.get("DC"):
            return int(dc)
        user, edition = self.scene[self.actor or 0], self.scene.book.edition
        if not self.spell:
            return 10 + int(self.values.get("LEVEL", 0)) // 2 + number_of(user, "WIS", edition)
        known = next((s for s in user.sheet.spells if s.name == self.spell), KnownSpell(self.spell))
        score = score_of(user, casting_score(user.sheet, known.slots or "", edition), edition)
        return 10 + (demands_of(known).level or 0) + score.now

    def situation(self, target: Combatant) -> Situation:
        """The user's situation against this target."""
        me = target if self.actor is None else self.scene[self.actor]
        found = Situation(me, self.scene.book.edition, me.features, (target,), self.facts)
        if attack := self.attack:
            found.facts, found.weapon, found.hand = (
                self.facts | attack.facts,
                attack.weapon,
                attack.hand,
            )
            found.others_denied_dex = attack.others_denied_dex
        return found

    def text(self, template: str, target: Combatant) -> str:
        return filled(template, lambda name: self._lookup(name, target))

    def holds(self, conditions: tuple[str, ...], target: Combatant) -> bool:
        for condition in conditions:
            if condition.startswith("{"):
                if not evaluate(condition[1:-1], lambda name: self._lookup(name, target)):
                    return False
            elif not self.situation(target).all_hold((self.text(condition, target),)):
                return False
        return True

    def _lookup(self, name: str, target: Combatant) -> int | str:
        if name in self.values:
            return self.values[name]
        if name == "own_DC":
            return self.own_dc()
        if name == "threatened":
            opposed = self.actor is not None and self.scene[self.actor].foe != target.foe
            return int(opposed and self.scene.round > 0)
        if name == "pf1":
            return int(self.scene.book.edition == "pf1")
        if name == "its_turn":
            return int(self.scene.is_up(target))
        if name == "holding":
            holds = (effect for effect in target.effects if effect.name == "grappled")
            return int(any(effect.spell == self.spell for effect in holds))
        if name in RESULTS:
            effect, result = self.effect, RESULTS[name]
            return int(
                bool(effect and recalls(self.scene, self.actor or 0, effect, result, target.id))
            )
        if name == "aligned":
            weapon = buffed_weapon(target, "wielded", str(self.values.get("on_weapon", "")))
            return int(bool(weapon and is_aligned(target, weapon, self.scene.book.edition)))
        if name == "with_giver":
            return int(self._sides_with_giver(target))
        if name in ("user", "target"):
            return f"#{self.actor if name == 'user' else target.id}"
        whose = (
            target if self.actor is None or name.startswith("target_") else self.scene[self.actor]
        )
        if name == "divine":
            return "profane" if whose.sheet.is_a("evil") else "sacred"
        if name == "throws_anything":
            return int(
                whose.sheet.has_feat("throw anything") or whose.sheet.level_in("alchemist") > 0
            )
        if name == "plus":
            weapon = buffed_weapon(target, "manufactured", str(self.values.get("on_weapon", "")))
            return enhancement_of(target, weapon) if weapon else 0
        if name == "target_CMD":
            theirs = situation_of(target, self.scene.book.edition, "grapple")
            return 0 if target.helpless else maneuver_defence(self.scene, theirs)
        if name == "target_SR":
            theirs = self.situation(target).seen_by(target)
            return max(target.sheet.sr or 0, greatest(theirs, "sr"))
        if name == "target_NATURAL":
            amulets = (each.amount for each in target.sheet.worn if each.kind == "natural")
            return max(0, target.sheet.armour.natural - max(amulets, default=0))
        if name in ("target_ARMOUR", "target_SHIELD"):
            return material_armour(target, name.removeprefix("target_").lower())
        return number_of(whose, name.removeprefix("target_"), self.scene.book.edition)

    def _sides_with_giver(self, other: Combatant) -> bool:
        """Whether `other` gave the effect, or is on the giver's side against its bearer."""
        giver = self.effect and self.scene.combatants.get(self.effect.source or 0)
        if not giver:
            return False
        return other.id == giver.id or other.foe == giver.foe != self.scene[self.actor or 0].foe
