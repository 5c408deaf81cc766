"""Rolling damage, and reducing it by the target's DR, resistances and immunities."""

from collections.abc import Sequence
from typing import NamedTuple

from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import Situation, healed_by
from fullround_rules.engine.stats.stacking import applying, flagged, greatest, total
from fullround_rules.model.creatures.attack import (
    ALIGNMENTS,
    ENERGIES,
    MATERIALS,
    PHYSICAL,
    AttackProfile,
    Damage,
)
from fullround_rules.model.creatures.weapons import is_plain_whip, is_splash, strikes_with
from fullround_rules.model.events import DamageRoll, Term
from fullround_rules.model.modifier import Stat
from fullround_rules.model.state import Combatant
from fullround_rules.model.syntax.damage import DAMAGE_KINDS

SHARED = "shared"
"""The label of the damage that shield other moves to its caster."""
_ANSWERED_BY_TRAITS = frozenset(("mundane", "corporeal", "area", "brilliant energy"))
_LIKE_MATERIALS = ((3, ("cold iron", "silver")), (4, ("adamantine",)), (5, ALIGNMENTS))


class Packet(NamedTuple):
    """Damage that the target's defences treat as one amount: its dice, plus `flat`."""

    kind: str
    """`weapon`, an energy, or any other word."""
    dice: tuple[str, ...]
    flat: int = 0
    traits: frozenset[str] = frozenset()
    """What the damage counts as against DR, plus `mundane`, `corporeal`, `area` or `direct`."""
    nonlethal: bool = False
    at_least_one: bool = False
    extras: int = 0
    """How many of the last dice are extra damage. They have their own role, for amending."""
    ignores_dr: tuple[int, int] = (0, 0)
    """Points of DR ignored: of any DR, and of DR other than DR/—."""
    named: tuple[tuple[str, str], ...] = ()
    """The last dice, each with what added it."""

    @property
    def formula(self) -> str:
        parts = [*self.dice, *([str(self.flat)] if self.flat or not self.dice else [])]
        return " + ".join(parts).replace("+ -", "- ")


def reaching_the_incorporeal(kind: str, magical: bool, edition: str) -> frozenset[str]:
    if kind == "force" or (edition == "3.5" and kind in ("positive", "negative")):
        return frozenset()
    return frozenset(["corporeal" if magical else "mundane"])


def spell_packet(damage: Damage, edition: str, tags: frozenset[str] = frozenset()) -> Packet:
    """A packet for damage with no attack roll. DR applies only to a physical type or material."""
    words = f" {damage.kind} "
    traits = frozenset(kind for kind in DAMAGE_KINDS if f" {kind} " in words)
    kind = next((kind for kind in ENERGIES if kind in traits), damage.kind or "untyped")
    if not traits.isdisjoint((*PHYSICAL, *MATERIALS)):
        kind = "weapon"
    if "direct" in tags:
        traits |= {"direct"}
    elif kind != "untyped" or "spell" in tags:
        # An alignment descriptor stops regeneration as an aligned weapon does.
        traits |= tags & {"area", *ALIGNMENTS}
        if "channel" not in (*tags, *words.split()) and "ghost touch" not in tags:
            magical = kind not in ("weapon", "nonlethal") or "magic" in traits or "spell" in tags
            traits |= reaching_the_incorporeal(kind, magical, edition)
    return Packet(kind, (damage.dice,), 0, traits, "nonlethal" in traits)


def roll_packet(scene: Scene, packet: Packet, role: str) -> tuple[int, tuple[int, ...]]:
    shown: list[int] = []
    role = role if packet.kind == "weapon" else f"{role} {packet.kind}"
    own = len(packet.dice) - packet.extras
    rolled = sum([scene.roll(dice, role, shown) for dice in packet.dice[:own]])
    rolled += sum([scene.roll(dice, f"{role} extra", shown) for dice in packet.dice[own:]])
    return rolled + packet.flat, tuple(shown)


def passes_through(scene: Scene, target: Situation, packets: Sequence[Packet], role: str) -> bool:
    """Roll 3.5's 50% chance that a corporeal source's magic misses an incorporeal target."""
    chance = greatest(target, "corporeal miss chance")
    if not (chance and any("corporeal" in packet.traits for packet in packets)):
        return False
    return scene.dice.roll(100, f"{role} incorporeal") <= chance


def soak(
    packet: Packet,
    rolled: int,
    target: Situation,
    dice: tuple[int, ...] = (),
    saved_share: float = 1.0,
    passed_through: bool = False,
) -> DamageRoll:
    """What is left of a rolled amount after the minimum, a save, and the target's defences."""
    amount, nonlethal = rolled, packet.nonlethal
    steps: list[tuple[str, int]] = []
    if amount < packet.at_least_one:
        amount = int(packet.at_least_one)
        nonlethal = nonlethal or (packet.at_least_one and target.edition == "pf1")
        steps.append(("minimum", amount))
    if saved_share < 1:
        amount = int(amount * saved_share)
        steps.append(("save", amount))
    if passed_through and "corporeal" in packet.traits:
        steps.append(("incorporeal", 0))
    elif target.features.sources or packet.kind == "positive" or "stinging" in packet.traits:
        steps += _defences(packet, amount, nonlethal, target)
    amount, terms = rolled, []
    for label, left in steps:
        if left != amount:
            terms.append(Term(label, left - amount))
        amount = left
    if target.edition == "3.5" and target.me.sheet.regeneration and "direct" not in packet.traits:
        stoppers = target.me.sheet.regeneration_stopped_by
        nonlethal = nonlethal or {packet.kind, *packet.traits}.isdisjoint(stoppers)
    return DamageRoll(
        packet.kind, packet.formula, dice, rolled, amount, tuple(terms), nonlethal, packet.named
    )


def _answers(target: Situation, stat: Stat, packet: Packet) -> set[str]:
    """The packet's types that the target's `stat` (immune, vulnerable or half) applies to."""
    if stat not in target.features.sources:
        return set()
    own = {
        source.modifier.of
        for source in applying(target, stat)
        if "direct" not in packet.traits or source.held.ability.kind != "trait"
    }
    if packet.kind != "weapon":
        return own & {packet.kind, *(packet.traits & _ANSWERED_BY_TRAITS)}
    found = own & {"weapon damage", *(packet.traits & _ANSWERED_BY_TRAITS)}
    # A weapon with two damage types uses the one that is better against the target.
    physical = packet.traits.intersection(PHYSICAL)
    if physical and stat != "vulnerable" and physical <= own:
        found.add("weapon damage")
    return found


def is_immune(target: Situation, packet: Packet) -> bool:
    harmless = packet.kind == healed_by(target.me) and "direct" not in packet.traits
    armour = target.me.sheet.armour
    harmless |= "stinging" in packet.traits and (armour.armour > 0 or armour.natural >= 3)
    return harmless or bool(_answers(target, "immune", packet))


def _defences(
    packet: Packet, amount: int, nonlethal: bool, target: Situation
) -> list[tuple[str, int]]:
    if is_immune(target, packet) or (nonlethal and target.is_immune("nonlethal")):
        return [
            ("incorporeal" if "mundane" in _answers(target, "immune", packet) else "immunity", 0)
        ]
    steps = []
    for what in _answers(target, "half", packet):
        amount //= 2
        steps.append(("incorporeal" if what == "corporeal" else "half", amount))
    weapon, weaknesses = packet.kind == "weapon", len(_answers(target, "vulnerable", packet))
    order = ["vulnerability", "DR" if weapon else "resistance"]
    for label in order if target.edition == "pf1" else reversed(order):
        if label == "vulnerability":
            amount = amount * (2 + weaknesses) // 2
        else:
            amount = max(0, amount - (_dr(target, packet) if weapon else _resisted(target, packet)))
        steps.append((label, amount))
    if "direct" not in packet.traits and not nonlethal and _has_protector(target):
        steps.append((SHARED, amount // 2))
    return steps


def _has_protector(target: Situation) -> bool:
    casters = (source.held.effect.source for source in applying(target, "shares damage"))
    return any(caster not in (None, target.me.id) for caster in casters)


def _dr(target: Situation, packet: Packet) -> int:
    best, (any_dr, typed_dr) = 0, packet.ignores_dr
    for source in applying(target, "dr"):
        bypass = source.modifier.of
        if not any(set(way.split(" and ")) <= packet.traits for way in bypass.split(" or ")):
            ignored = any_dr if bypass == "—" else max(any_dr, typed_dr)
            best = max(best, source.modifier.amount - ignored)
    return best


def _resisted(target: Situation, packet: Packet) -> int:
    found = (source.modifier for source in applying(target, "resist"))
    return max((each.amount for each in found if each.of == packet.kind), default=0)


def _enhancement(wielder: Combatant, attack: AttackProfile) -> tuple[int, bool]:
    """The weapon's own plus, and whether a spell that it was printed with still makes it magic.
    Such a spell's plus passes no other DR."""
    buffs = {buff.name for buff in wielder.sheet.buffs if strikes_with(attack, buff.weapon)}
    if not buffs:
        return attack.enhancement, False
    own = (m for m in wielder.sheet.worn if m.when == (f"wielding {attack.name}",))
    plus = next((each.amount for each in own if each.stat == "damage"), attack.enhancement)
    return plus, any(effect.printed and effect.name in buffs for effect in wielder.effects)


def counts_as(own: Situation) -> frozenset[str]:
    """What the attack counts as against DR, regeneration and the incorporeal."""
    attack = own.weapon
    assert attack is not None
    traits, (enhancement, enchanted) = set(attack.traits), _enhancement(own.me, attack)
    if attack.enhancement and not (enhancement or enchanted):
        traits.discard("magic")
    if own.features.sources:
        traits.update(source.modifier.of for source in applying(own, "counts as"))
        enhancement += total(own, "weapon bonus")
        if attack.natural:
            bypasses = (source.modifier.of for source in applying(own, "dr"))
            traits.update(kind for way in bypasses for kind in ("magic", "epic") if kind in way)
    if enhancement:
        traits.update(("magic", "epic") if enhancement >= 6 else ("magic",))
        for needed, kinds in _LIKE_MATERIALS if own.edition == "pf1" else ():
            traits.update(kinds if enhancement >= needed else ())
    elif "epic" in traits:
        traits.add("magic")
    if attack.ranged:
        traits.add("ranged")
    if is_plain_whip(attack) and not own.me.sheet.has_feat("whip mastery"):
        traits.add("stinging")
    splash = attack.ranged and is_splash(attack)
    if splash:
        traits.add("area")
    if not flagged(own, "strikes incorporeal"):
        # A ray or a touch that deals energy is a spell or a supernatural ability.
        magical = "magic" in traits or (attack.deals not in ("", "nonlethal") and not splash)
        traits.add("corporeal" if magical or "holy water" in attack.name.lower() else "mundane")
    return frozenset(traits)
