"""What a weapon deals to one target, with all that its wielder and its qualities add."""

import re
from typing import NamedTuple

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import lowest, weapon_dice
from fullround_rules.engine.health.damage import (
    Packet,
    counts_as,
    reaching_the_incorporeal,
)
from fullround_rules.engine.stats.scores import has_changes, live_score, live_size
from fullround_rules.engine.stats.situation import Situation, adds_half_again, is_mighty
from fullround_rules.engine.stats.stacking import applying, flagged, gather, greatest, total
from fullround_rules.model.abilities.innate import weapon_qualities
from fullround_rules.model.creatures.attack import ALIGNMENTS, ENERGIES, AttackProfile, Damage
from fullround_rules.model.creatures.derived_totals import strength_to_damage
from fullround_rules.model.creatures.printed_strength import as_gripped, bow_rating
from fullround_rules.model.creatures.weapon_sizes import resized
from fullround_rules.model.creatures.weapons import adds_strength, is_bow, is_splash
from fullround_rules.model.events import Term, total_of
from fullround_rules.model.modifier import Stat


class HitDamage(NamedTuple):
    own: Situation
    target: Situation
    dice: str | None
    """The weapon's printed damage, at its wielder's present size."""
    terms: tuple[Term, ...]
    extras: tuple[Damage, ...]
    traits: frozenset[str]
    precision_lost: bool = False
    """The target's immunity took precision dice out of `extras`."""

    @property
    def has_precision(self) -> bool:
        return any(extra.kind == "precision" for extra in self.extras)

    def packets(
        self, critical: int = 1, precision: bool = True, burst: bool = False
    ) -> list[Packet]:
        """A critical multiplies the weapon's dice and flat bonuses, and never the extra dice."""
        own, attack = self.own, _weapon(self.own)
        nonlethal = attack.deals == "nonlethal" or flagged(own, "nonlethal")
        nonlethal = nonlethal or "stinging" in self.traits
        extras = [extra for extra in self.extras if precision or extra.kind != "precision"]
        if burst or critical > 1:
            extras += _dice_of(own, "critical damage") * max(1, attack.multiplier - 1)
        dice, flat = [], total_of(self.terms)
        others: list[Packet] = []
        named = []
        for extra in extras:
            energy = extra.kind.partition(" ")[0]
            if energy in ENERGIES and energy != attack.deals:
                # One packet for each energy, since resistance applies once to a hit.
                at = next(
                    (n for n, other in enumerate(others) if other.kind == energy), len(others)
                )
                earlier = others[at].dice if at < len(others) else ()
                # `6d6 electricity and 6d6 sonic` are the halves of one attack's own damage.
                is_half = attack.deals in ENERGIES and extra.dice == attack.damage
                times = critical if is_half and extra in attack.extras else 1
                others[at : at + 1] = [
                    Packet(energy, (*earlier, *[extra.dice] * times), 0, self._reach(energy))
                ]
            elif extra.kind == "nonlethal" and not nonlethal:
                others.append(Packet("untyped", (extra.dice,), 0, self._reach(""), True))
            elif extra.kind == "precision" or parse(extra.dice).has_dice:
                dice.append(extra.dice)
                named.append((extra.dice, extra.source or extra.kind))
            else:
                flat += lowest(parse(extra.dice))
        if self.dice is None:
            return [Packet("untyped", tuple(dice), 0, self._reach("")), *others] if dice else others
        ignored = (0, 0)
        if own.features.sources:
            # Multipliers add: a doubled critical of ×2 is ×3.
            critical += total(own, "damage multiplier")
            if copies := _copies(own):
                dice = [weapon_dice(parse(self.dice)).text] * copies + dice
            ignored = greatest(own, "ignore dr"), greatest(own, "ignore typed dr")
        kind = "weapon" if attack.deals in ("", "nonlethal") else attack.deals
        rolled, flat = (*[self.dice] * critical, *dice), flat * critical
        traits = self.traits if kind == "weapon" else self.traits - _REACHES | self._reach(kind)
        whole = Packet(
            kind, rolled, flat, traits, nonlethal, True, len(dice), ignored, tuple(named)
        )
        return [whole, *others]

    def _reach(self, kind: str) -> frozenset[str]:
        """Traits for energy damage, which is as magical as its weapon unless it is force."""
        shared = self.traits & {"area", "brilliant energy"}
        if self.traits.isdisjoint(_REACHES):
            return shared
        return shared | reaching_the_incorporeal(kind, "corporeal" in self.traits, self.own.edition)


_REACHES = frozenset(("mundane", "corporeal"))


def _weapon(own: Situation) -> AttackProfile:
    assert own.weapon is not None
    return own.weapon


def hit_damage(own: Situation, target: Situation, typed: tuple[Damage, ...]) -> HitDamage:
    attack = _weapon(own)
    dice, extras = attack.hp_damage, attack.extras + typed
    terms: tuple[Term, ...] = ()
    wielded = attack.deals in ("", "nonlethal")
    if own.features.sources:
        stats: list[Stat] = ["ranged damage" if attack.ranged else "melee damage"]
        # A ray or a flask is a weapon, whatever it deals.
        stats += ["damage"] if wielded or (attack.ranged and attack.deals != "ability") else []
        terms = gather(own, *stats, already={"enhancement": attack.enhancement})
        dice = dice and _without_qualities(own, dice, extras)
        within = map(Damage, re.findall(r"\+(\d+d\d+)", dice or ""))
        extras += tuple(_dice_of(own, "extra damage", (*extras, *within)))
    if wielded and (has_changes(own) or "strength damage" in own.features.sources):
        terms += _strength(own, attack)
    if wielded and dice and own.features.sources and (steps := _size_steps(own, attack)):
        dice = resized(dice, steps, own.me.sheet.size == "Medium")
    lost = False
    if extras:
        extras = tuple(extra for extra in extras if not extra.vs or own.against(extra.vs))
        if attack.ranged and is_splash(attack):
            extras = tuple(extra for extra in extras if extra.kind != "precision")
        if lost := any(e.kind == "precision" for e in extras) and _has_no_vitals(target):
            extras = tuple(extra for extra in extras if extra.kind != "precision")
    return HitDamage(own, target, dice, terms, extras, counts_as(own), lost)


def _without_qualities(own: Situation, dice: str, extras: tuple[Damage, ...]) -> str:
    """`1d10+1d6+3` holds a quality's die among the weapon's own, and no critical multiplies it."""
    if dice.count("d") < 2:
        return dice
    qualities = {held.effect.name for held in weapon_qualities(_weapon(own).name)}
    for extra in _dice_of(own, "extra damage", extras):
        if extra.source in qualities:
            dice = re.sub(rf"\+{re.escape(extra.dice)}\b", "", dice, count=1)
    return dice


def _has_no_vitals(target: Situation) -> bool:
    """Only in 3.5 does immunity to criticals bring immunity to precision damage."""
    follows = target.edition == "3.5" or target.holds("special amorphous")
    return target.is_immune("precision") or (follows and target.is_immune("critical hits"))


def _copies(own: Situation) -> int:
    """Extra rolls of the weapon's dice. A size bonus to them makes the dice larger instead."""
    return total_of(gather(own, "weapon dice", without=("size",)))


def _size_steps(own: Situation, attack: AttackProfile) -> int:
    """A thrown weapon reverts to its size as it flies, and so does Pathfinder's enlarged arrow."""
    steps = live_size(own).steps
    thrown = adds_strength(attack) and not is_bow(attack)
    reverts = attack.ranged and (thrown or (steps > 0 and own.edition == "pf1"))
    return (0 if reverts else steps) + total(own, "weapon dice") - _copies(own)


def _dice_of(own: Situation, stat: Stat, printed: tuple[Damage, ...] = ()) -> list[Damage]:
    """Extra damage dice, leaving out qualities and sneak attack that `printed` already includes."""
    found = {}
    for source in applying(own, stat):
        extra = Damage(
            source.modifier.dice or "0", source.modifier.of, None, source.held.effect.name
        )
        innate = source.held.ability.kind in ("quality", "special")
        if not (innate and any(_is_the_same(extra, other) for other in printed)):
            effect, is_special = source.held.effect, source.held.ability.kind == "special"
            found[effect.name, effect.choice, source.place, is_special] = extra
    return list(found.values())


def _is_the_same(extra: Damage, printed: Damage) -> bool:
    if extra.kind in (*ENERGIES, "precision"):
        return printed.kind.partition(" ")[0] == extra.kind
    unnamed = printed.kind in ("", "nonlethal", "divine", *ALIGNMENTS)
    return printed.kind == extra.kind or (unnamed and printed.dice == extra.dice)


def _strength(own: Situation, attack: AttackProfile) -> tuple[Term, ...]:
    sheet, score = own.me.sheet, live_score(own, "strength")
    if not adds_strength(attack):
        return score.shifted(min(0, score.now) - min(0, score.printed)) if is_bow(attack) else ()
    weak, mighty = own.hand in ("off", "secondary"), is_mighty(own, attack)
    if attack.name.startswith("tail") and adds_half_again(sheet, attack, alone=False):
        # A dragon's tail is secondary, and adds 1½ Strength all the same.
        weak, mighty = False, True
    gripped = as_gripped(sheet, attack)

    def share(strength: int) -> int:
        return strength_to_damage(sheet, strength, gripped, weak, mighty)

    now, printed = score.now, score.printed
    if (rating := bow_rating(sheet, attack)) is not None:
        now, printed = min(now, rating), min(printed, rating)
    direct = (Term(term.label, share(term.amount)) for term in gather(own, "strength damage"))
    return (*score.shifted(share(now) - share(printed)), *direct)
