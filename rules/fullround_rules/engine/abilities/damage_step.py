"""The `DealDamage` step, for damage to hit points or ability scores."""

import re

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.effects import replace_effect, same_effect
from fullround_rules.engine.health.damage import (
    Packet,
    counts_as,
    is_immune,
    passes_through,
    roll_packet,
    soak,
    spell_packet,
)
from fullround_rules.engine.health.healing import heal, refuse_negative
from fullround_rules.engine.health.hit_points import inflict
from fullround_rules.engine.health.massive_damage import risk_massive_damage
from fullround_rules.engine.health.score_damage import change_score, is_immune_to_loss
from fullround_rules.engine.stats.situation import healed_by
from fullround_rules.model.abilities.steps import DealDamage
from fullround_rules.model.creatures.attack import PHYSICAL, AttackProfile
from fullround_rules.model.events import Checked, DamageCause, Damaged, DamageRoll, Who
from fullround_rules.model.state import Combatant
from fullround_rules.model.syntax.damage import is_hit_points, read_damage
from fullround_rules.records import changed

_BY_ITSELF = ("bleed", "dying", "fumble", "ongoing")
_DICE_CAP = re.compile(r"min\(((?:([0-9]) \* )?CL(?: / ([0-9]))?), ([0-9]+)\)(?=\)?}d)")
_FACTOR = re.compile(r"(\([^()]+\)|[0-9]+d[0-9]+)([*/])([1-9])( [a-z]+|)")
"""Dice that one target takes half or double of, from the roll that serves them all."""
_HALF_DIVINE = "half-divine"
"""Follows an energy type: half of the damage ignores resistance and immunity (flame strike)."""


def _intensified(formula: str) -> str:
    """Intensified Spell raises the cap on dice by five caster levels' worth."""

    def raised(cap: re.Match[str]) -> str:
        times, divisor, most = int(cap[2] or 1), int(cap[3] or 1), int(cap[4])
        return f"min({cap[1]}, {most + 5 * times // divisor})"

    return _DICE_CAP.sub(raised, formula)


def _weapon_traits(use: Use, packet: Packet) -> frozenset[str]:
    """What the damage counts as against DR. With no attack, a bludgeoning natural weapon."""
    if use.attack:
        return counts_as(use.attack)
    own = use.situation(use.scene[use.actor or 0])
    own.weapon = AttackProfile(use.name, natural=True, traits=("bludgeoning",))
    return counts_as(own) | (packet.traits & {"area", *PHYSICAL}) | (use.tags & {"area"})


class RolledDamage:
    """A step's damage for one target. An area's dice are rolled once, for them all."""

    def __init__(self, use: Use, step: DealDamage, target: Combatant) -> None:
        self._use, self._step, self._target = use, step, target
        self._defender = use.situation(target).seen_by(target)
        self._defender.facts |= use.tags & {"force"}
        self._direct = "direct" in use.tags or step.cause in ("bleed", "dying")
        formula = _intensified(step.damage) if "intensified" in use.tags else step.damage
        self._text = use.text(formula, target)
        tags = use.tags | {"direct"} if self._direct else use.tags
        self._packets: list[Packet] = []
        self._scores: list[Packet] = []
        for part in read_damage(self._text):
            if part.vs and not use.situation(target).against(part.vs):
                continue
            packet = spell_packet(part, use.scene.book.edition, tags)
            again = (use.text(step.critical, target),) if step.critical else packet.dice
            packet = packet._replace(dice=packet.dice + again * (use.multiplier - 1))
            if use.precision and is_hit_points(part) and not self._packets:
                packet = packet._replace(
                    dice=packet.dice + use.precision, extras=len(use.precision)
                )
            if not is_hit_points(part):
                self._scores.append(packet._replace(kind=part.kind))
            elif step.as_weapon and packet.kind in ("untyped", "weapon"):
                self._packets.append(
                    Packet("weapon", packet.dice, traits=_weapon_traits(use, packet))
                )
            else:
                self._packets.append(packet)

    @property
    def heals(self) -> bool:
        """Whether all of the damage is of the energy type that heals the target."""
        kinds = {packet.kind for packet in self._packets + self._scores}
        return kinds == {healed_by(self._target)} and not (self._direct or self._use.attack)

    @property
    def is_harmless(self) -> bool:
        edition = self._use.scene.book.edition
        if _HALF_DIVINE in self._text:
            return False
        return all(is_immune(self._defender, packet) for packet in self._packets) and all(
            is_immune_to_loss(self._target, packet.kind, edition) for packet in self._scores
        )

    def roll(self) -> list[tuple[int, tuple[int, ...]]]:
        use = self._use
        if use.boost.amount and self._packets:
            # One target may take half of a shared roll, so only its dice identify it.
            named = re.findall(r"[0-9]+d[0-9]+", self._text)
            more = use.boost.on_roll(use.rolled, (named, use.role))
            self._packets[0] = self._packets[0]._replace(flat=more)
        packets, text = self._packets + self._scores, self._text
        factor = _FACTOR.fullmatch(text) if packets and len(packets[0].dice) == 1 else None
        if factor:
            whole = factor[1].strip("()")
            text, packets = whole + factor[4], [packets[0]._replace(dice=(whole,))]
        key = text, len(self._packets), len(self._scores), use.role
        if key not in use.rolled:
            use.rolled[key] = [self._roll(packet) for packet in packets]
        rolled: list[tuple[int, tuple[int, ...]]] = use.rolled[key]
        if factor:
            (amount, dice), by = rolled[0], int(factor[3])
            return [(amount * by if factor[2] == "*" else amount // by, dice)]
        return rolled

    def _roll(self, packet: Packet) -> tuple[int, tuple[int, ...]]:
        use = self._use
        amount, dice = roll_packet(use.scene, packet, f"{use.role}damage")
        refuse_negative(packet.dice[0], amount)
        own = packet.dice[: len(packet.dice) - packet.extras]
        return use.with_metamagic(own, amount, dice)

    def deal(self, save: Checked | None = None, share: float = 1.0) -> None:
        use, target, rolled = self._use, self._target, self.roll()
        scene, source = use.scene, None if self._step.cause in _BY_ITSELF else use.source
        if self.heals:
            amount = sum(max(0, amount) for amount, _ in rolled)
            dice = tuple(die for _, shown in rolled for die in shown)
            if target.life != "dead":
                heal(scene, source, [target.id], self._packets[0].formula, (amount, dice))
            return
        if self._packets:
            self._take_hit_points(source, rolled, save, share)
        elif save:
            scene.emit(save)
        dc = save.dc if save else use.values.get("DC")
        for packet, (amount, dice) in zip(self._scores, rolled[len(self._packets) :], strict=True):
            if lost := int(max(0, amount) * share):
                shown, level_dc = (packet.formula, dice), dc if isinstance(dc, int) else None
                change_score(scene, target.id, packet.kind, lost, source, use.name, shown, level_dc)

    def _soak(
        self, packet: Packet, rolled: int, dice: tuple[int, ...], share: float, missed: bool
    ) -> DamageRoll:
        if _HALF_DIVINE not in self._text:
            return soak(packet, rolled, self._defender, dice, share, missed)
        whole = soak(packet._replace(kind="divine"), rolled, self._defender, dice, share, missed)
        half = whole.dealt // 2
        energy = soak(Packet(packet.kind, ()), half, self._defender)
        dealt = whole.dealt - half + energy.dealt
        terms = tuple(
            changed(term, label="half immune") if term.label == "immunity" else term
            for term in energy.changed_by
        )
        kind = "divine" if half and not energy.dealt else packet.kind
        return changed(whole, kind=kind, dealt=dealt, changed_by=whole.changed_by + terms)

    def _take_hit_points(
        self,
        source: Who | None,
        rolled: list[tuple[int, tuple[int, ...]]],
        save: Checked | None,
        share: float,
    ) -> None:
        use, target, packets = self._use, self._target, self._packets
        scene = use.scene
        missed = share > 0 and passes_through(scene, self._defender, packets, f"{use.role}damage")
        rolls = [
            self._soak(p, n, dice, share, missed)
            for p, (n, dice) in zip(packets, rolled, strict=False)
        ]
        traits = frozenset(trait for packet in packets for trait in packet.traits)
        spares = self._step.spares
        worn = self._set_against_erosion(sum(roll.dealt for roll in rolls))
        at = len(scene.events)
        harm = inflict(
            scene, target.id, rolls, "direct" if self._direct else "no roll", traits, spares, worn
        )
        # Later steps' formulas can use the hit points lost, as `harmed`.
        use.values = {**use.values, "harmed": harm.to_hp}
        cause: DamageCause = self._step.cause
        cause = "spell" if cause == "ability" and "spell" in use.tags else cause
        cause = "direct" if "direct" in use.tags else cause
        name = str(use.values["weapon"]) if cause == "fumble" else use.name or None
        broke = scene.guard_broke(target)
        # The damage is told before what it ended, such as a ward or a sleep.
        scene.events.insert(at, Damaged(source, Who.of(target), harm, cause, save, broke, name))
        while harm.dealt and use.on_harm and target.id != use.actor:
            use.on_harm.pop()(harm)
        self._note_continuous(harm.dealt)
        if not self._direct:
            risk_massive_damage(scene, target.id, harm)

    def _note_continuous(self, dealt: int) -> None:
        """Keep what an effect deals every round, which its bearer must concentrate through."""
        scene, effect = self._use.scene, self._use.effect
        every_round = (
            effect and not self._step.when and self._step in effect.ability.on.get("turn", ())
        )
        if effect and every_round and (now := same_effect(scene[self._target.id], effect)):
            replace_effect(scene, self._target.id, now, changed(now, dealt=dealt))

    def _set_against_erosion(self, damage: int) -> int:
        """The damage that attack rolls have already taken from the guard.

        A volley is rolled before any of it is dealt, so what its later rolls wore still stood.
        """
        found = 0
        for index, erosion in enumerate(self._use.worn):
            standing = (self._target.threshold or 0) if index else 0
            taken = max(0, min(erosion.left, damage - found - standing))
            erosion.left -= taken
            found += taken
        return found
