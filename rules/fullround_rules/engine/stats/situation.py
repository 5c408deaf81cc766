"""The conditions that a modifier or a step can depend on, and whether each holds now."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import flat_part
from fullround_rules.model.abilities.features import Features, Source
from fullround_rules.model.abilities.specials.class_features import feature_names
from fullround_rules.model.abilities.specials.played import played_specials
from fullround_rules.model.against import EFFECT_KINDS, MANEUVERS
from fullround_rules.model.creatures import weapons
from fullround_rules.model.creatures.attack import ALIGNMENTS, PHYSICAL, AttackProfile
from fullround_rules.model.creatures.derived_totals import finesses
from fullround_rules.model.creatures.printed_strength import as_gripped
from fullround_rules.model.creatures.senses import senses_of
from fullround_rules.model.creatures.sheet import Abilities, Sheet, modifier
from fullround_rules.model.modifier import SAVE_STATS, SCORES
from fullround_rules.model.state import Combatant

Hand = Literal["main", "off", "primary", "secondary"]

_GIVEN = (
    *("full attack", "single attack", "natural 20", "critical", "both hands hit", "denied dex"),
    *(
        "ghost touch",
        "spell",
        "first target",
        "one weapon",
        "ally",
        "same type",
        "spell resistance",
        "resting",
        "again",
        "expired",
        "two weapons",
        "dropped them",
        "at their mercy",
        "detached",
        "casting under pressure",
        *MANEUVERS,
        *(f"{score} {roll}" for score in SCORES for roll in ("skill", "check")),
    ),
)
"""Conditions that the calling code supplies in `Situation.facts`."""
_ARCANE_CLASSES = (
    "arcanist",
    "bard",
    "bloodrager",
    "magus",
    "skald",
    "sorcerer",
    "summoner",
    "witch",
    "wizard",
)
_ON_SAVES = (*SAVE_STATS, "evasion")
_SUNLIGHT_WEAKNESSES = ("vampire weaknesses", "sunlight", "light aversion")
_BRIGHT_LIGHT_WEAKNESSES = ("light blindness", "light sensitivity")


@dataclass(slots=True)
class Situation:
    """What conditions are tested against: a creature, its opponents and the weapon in use."""

    me: Combatant
    edition: str
    features: Features
    """The creature's features, plus those of its attack options and weapon."""
    others: Sequence[Combatant] = ()
    facts: frozenset[str] = frozenset()
    weapon: AttackProfile | None = None
    """The creature's weapon when it attacks, and the attacker's when it is attacked."""
    hand: Hand = "main"
    others_denied_dex: bool = False

    def applies(self, source: Source) -> bool:
        only, found = source.held.effect.weapon, source.modifier
        if only is not None and not (self.weapon and weapons.strikes_with(self.weapon, only)):
            return False
        if found.vs and not self.against(found.vs, saving=found.stat in _ON_SAVES):
            return False
        return not found.when or self.all_hold(found.when)

    def against(self, kinds: str, saving: bool = False) -> bool:
        """Whether a `vs` clause applies. A roll may have several targets, so all must match."""
        return any(self._is_against(kind, saving) for kind in kinds.split(" or "))

    def _is_against(self, kind: str, saving: bool) -> bool:
        if kind in self.me.counts_bonuses_vs:
            return True
        if kind in ("melee", "ranged"):
            return self.holds(kind)
        # A save against fire is against that energy, and not against all that a fire giant does.
        if kind in self.facts or kind in MANEUVERS or (saving and kind in EFFECT_KINDS):
            return kind in self.facts
        others = self.others
        return bool(others) and all(kind == f"#{c.id}" or c.sheet.is_a(kind) for c in others)

    def all_hold(self, conditions: tuple[str, ...]) -> bool:
        return not conditions or all(any(map(self.holds, c.split(" or "))) for c in conditions)

    def holds(self, fact: str) -> bool:
        if fact in self.facts or fact == self.edition:
            return True
        if test := _OF_THE_WEAPON.get(fact):
            return self.weapon is not None and test(self, self.weapon)
        if own := _OF_THE_CREATURE.get(fact):
            return own(self.me)
        if fact == "grappling them":
            return bool(self.others) and all(are_grappling(self.me, c) for c in self.others)
        if fact == "concealed":
            return any(map(self.applies, self.features.sources.get("miss chance", ())))
        if fact == "sees them":
            return all(can_see(self.me, other) for other in self.others)
        word, _, rest = fact.partition(" ")
        return word in _PREFIXES and _PREFIXES[word](self, rest)

    def is_immune(self, *names: str) -> bool:
        sources = self.features.sources.get("immune")
        return bool(sources and any(s.modifier.of in names and self.applies(s) for s in sources))

    def seen_by(self, other: Combatant) -> "Situation":
        return Situation(other, self.edition, other.features, (self.me,), self.facts, self.weapon)


def situation_of(me: Combatant, edition: str, *facts: str) -> Situation:
    return Situation(me, edition, me.features, (), frozenset(facts))


def are_grappling(one: Combatant, other: Combatant) -> bool:
    return one.id in other.holders or other.id in one.holders


def can_see(viewer: Combatant, other: Combatant) -> bool:
    if viewer.id == other.id or viewer.sheet.has_feat("blindsight"):
        return True
    if any(effect.name == "blinded" for effect in viewer.active_effects):
        return False
    return viewer.has("sees invisible") or all(e.name != "invisible" for e in other.active_effects)


def _has_weakness(me: Combatant, words: tuple[str, ...]) -> bool:
    names = (*(special.name for special in me.sheet.specials), *me.sheet.vulnerabilities)
    return any(word in name for name in names for word in words)


def healed_by(target: Combatant) -> str | None:
    """The energy that heals the target. From a weapon, that energy only deals no damage."""
    if target.has("healed by negative energy"):
        return "negative"
    return None if target.sheet.creature_type == "construct" else "positive"


def _of_others(situation: Situation, fact: str) -> bool:
    if fact == "denied dex":
        return situation.others_denied_dex
    others = situation.others
    return bool(others) and all(situation.seen_by(other).holds(fact) for other in others)


def _has(situation: Situation, name: str) -> bool:
    me = situation.me
    if name == "helpless":
        return me.helpless
    return name in me.features.flags or any(name in (e.name, e.id) for e in me.active_effects)


def _is(situation: Situation, kind: str) -> bool:
    sheet = situation.me.sheet
    # A monstrous humanoid is a type of its own.
    return sheet.creature_type == kind if kind == "humanoid" else f" {kind} " in sheet.kinds


def _has_some(situation: Situation, pool: str) -> bool:
    """Whether a pool has a point left."""
    me = situation.me
    own = (each.special for each in played_specials(me.sheet) if each.special.name == pool)
    return any((each.uses or 0) > dict(me.spent).get(pool, 0) for each in own)


def _has_class(situation: Situation, text: str) -> bool:
    """`monk`, or `oracle 5` for at least that level."""
    name = text.rstrip("0123456789")
    return situation.me.sheet.level_in(name.strip()) >= int(text.removeprefix(name) or 1)


def is_mighty(own: Situation, attack: AttackProfile) -> bool:
    alone = "one weapon" in own.facts
    return own.hand == "primary" and adds_half_again(own.me.sheet, attack, alone)


def adds_half_again(sheet: Sheet, attack: AttackProfile, alone: bool) -> bool:
    """Whether a natural attack adds 1½ Strength: it is the only one, or is printed that way."""
    if not attack.natural or attack.ranged:
        return False
    natural = {a.name: a.count for routine in sheet.routines for a in routine if a.natural}
    is_sole = natural.keys() <= {attack.name} and sum(natural.values()) < 2 and alone
    strength, damage = modifier(sheet.abilities.strength), attack.hp_damage
    if strength < 2 or damage is None or (is_sole and attack.origin != "printed"):
        return is_sole
    return flat_part(parse(damage)) >= strength * 3 // 2


def _named(*words: str) -> Callable[[Situation, AttackProfile], bool]:
    return lambda _, weapon: not set(words).isdisjoint(weapon.name.lower().split())


def _dealing(kind: str) -> Callable[[Situation, AttackProfile], bool]:
    return lambda _, weapon: kind in weapon.traits


def _is_in_two_hands(own: Situation, weapon: AttackProfile) -> bool:
    """A lance counts even in a rider's one hand, and a double weapon not when both ends strike."""
    if own.hand != "main" or not own.facts.isdisjoint(("two weapons", "using spell combat")):
        return False
    return "two-handed" in (weapon.grip, as_gripped(own.me.sheet, weapon).grip)


def _is_thrown(_: Situation, weapon: AttackProfile) -> bool:
    splashes = re.search(r"bomb|flask|alchemist's fire|holy water|tanglefoot|^acid$", weapon.name)
    hurled = weapons.adds_strength(weapon) and not (weapons.is_bow(weapon) or weapon.natural)
    return weapon.ranged and bool(splashes or (hurled and "sling" not in weapon.name))


def _holds_rapid_shot(own: Situation, weapon: AttackProfile) -> bool:
    """Whether the line says so, or repeats its best bonus for no other reason."""
    words, sheet = " ".join((weapon.name, *weapon.riders)).lower(), own.me.sheet
    doubled = len(weapon.bonuses) > 1 and weapon.bonuses[0] == weapon.bonuses[1]
    explained = "speed" in words or "flurry" in words or "haste" in sheet.printed_with
    return "rapid shot" in words or (weapon.ranged and doubled and not explained)


def _is_for_dueling(own: Situation, weapon: AttackProfile) -> bool:
    """A light or one-handed piercing melee weapon, or one that a feat makes count as such."""
    sheet, form = own.me.sheet, weapons.weapon_named(weapon.name)
    pierces = (
        "piercing" in weapon.traits
        or sheet.has_weapon_feat("slashing grace", weapon.name)
        or (sheet.has_feat("dervish dance") and "scimitar" in weapon.name.lower())
    )
    return pierces and weapons.hands_for(weapon) == 1 and not form.ranged


def _weapon_has(own: Situation, effect: str) -> bool:
    held, buffs = own.weapon, (each for each in own.me.effects if f"has {each.id}" == effect)
    return any(weapons.strikes_with(held, e.weapon) if held else not e.weapon for e in buffs)


_OF_THE_WEAPON: dict[str, Callable[[Situation, AttackProfile], bool]] = {
    "melee": lambda _, weapon: not weapon.ranged,
    "ranged": lambda _, weapon: weapon.ranged,
    "touch": lambda s, weapon: weapon.touch or "using touch" in s.facts,
    "natural": lambda _, weapon: weapon.natural,
    "off hand": lambda s, _: s.hand in ("off", "secondary"),
    "two-handed": _is_in_two_hands,
    "mighty": is_mighty,
    "light weapon": lambda _, w: w.grip == "light" and not (w.natural or weapons.is_unarmed(w)),
    "finessed": lambda s, weapon: finesses(s.me.sheet, weapon),
    "unarmed": lambda _, weapon: weapons.is_unarmed(weapon),
    "held": lambda _, weapon: weapons.is_held(weapon),
    "needs two hands": lambda _, weapon: weapons.hands_for(weapon) == 2,
    "second weapon": lambda s, _: s.hand == "off",
    "reach": lambda _, weapon: weapon.reach and not weapon.natural,
    "thrown": _is_thrown,
    "crossbow": lambda _, weapon: weapons.is_crossbow(weapon),
    "shuriken": _named("shuriken"),
    "force": lambda _, weapon: weapon.deals == "force",
    "firearm": lambda _, weapon: weapons.is_firearm(weapon),
    "splash weapon": lambda _, weapon: weapons.is_splash(weapon),
    "dueling weapon": _is_for_dueling,
    "flanking": lambda s, w: (
        not w.ranged and "using flank" in s.facts and not s.holds("target immune flanking")
    ),
    "flurry": lambda _, weapon: weapon.name.lower().startswith(("flurry", "unarmed")),
    "lance": _named("lance"),
    "rake": _named("rake"),
    "club": _named("club", "quarterstaff"),
    "enchanted": lambda _, weapon: weapon.enhancement > 0 or "magic" in weapon.traits,
    "aligned": lambda _, weapon: not set(ALIGNMENTS).isdisjoint(weapon.traits),
    "alignment quality": _named("holy", "unholy", "axiomatic", "anarchic"),
    "critical quality": _named("keen", "vorpal", "burst", "thundering"),
    "vicious weapon": _named("vicious"),
    "boulder": _named("rock", "boulder"),
    "nonlethal weapon": lambda _, weapon: weapon.deals == "nonlethal",
    "deals hit points": lambda _, weapon: weapon.hp_damage is not None,
    "weapon focus": lambda s, weapon: s.me.sheet.has_weapon_feat("weapon focus", weapon.name),
    "printed extra attack": lambda _, w: len(w.bonuses) > 1 and w.bonuses[0] == w.bonuses[1],
    "printed rapid shot": _holds_rapid_shot,
    **{kind: _dealing(kind) for kind in PHYSICAL},
}
_OF_THE_CREATURE: dict[str, Callable[[Combatant], bool]] = {
    "mindless": lambda me: me.sheet.abilities.intelligence is None,
    "of unknown scores": lambda me: me.sheet.abilities == Abilities(),
    "of unknown max dex": lambda me: me.sheet.armour.max_dex is None,
    "losing blood": lambda me: me.losing_blood,
    "healed by positive": lambda me: healed_by(me) == "positive",
    "healed by negative": lambda me: healed_by(me) == "negative",
    "arcane caster": lambda me: (
        me.sheet.character_class in _ARCANE_CLASSES or me.sheet.level_in(*_ARCANE_CLASSES) > 0
    ),
    "caster of no class": lambda me: (
        not me.sheet.character_class and any(not spell.spell_like for spell in me.sheet.spells)
    ),
    "dead": lambda me: me.life == "dead",
    "down": lambda me: me.down,
    "able to fight": lambda me: (
        not (me.down or me.has("no spells"))
        and all(each.name not in ("frightened", "panicked") for each in me.active_effects)
    ),
    "in a known grapple": lambda me: (
        bool(me.holders) or any(e.is_hold and e.source == me.id for e in me.effects)
    ),
    "harmed by sunlight": lambda me: _has_weakness(me, _SUNLIGHT_WEAKNESSES),
    "pained by light": lambda me: _has_weakness(
        me, _SUNLIGHT_WEAKNESSES + _BRIGHT_LIGHT_WEAKNESSES
    ),
    "sensitive to light": lambda me: _has_weakness(me, _BRIGHT_LIGHT_WEAKNESSES),
    "sees in darkness": lambda me: any("see in darkness" in each for each in senses_of(me.sheet)),
    "dying": lambda me: me.state == "dying",
    "score damaged": lambda me: any(loss.damage for loss in me.score_losses),
    "bruised": lambda me: me.nonlethal > 0,
    "printed in a rage": lambda me: "rage" in me.sheet.printed_with,
    "hurt": lambda me: me.hp < me.max_hp,
    "ac from parts": lambda me: "ac" in me.sheet.from_parts,
    # A printed dodge bonus means that the AC holds the feat already.
    "undecided dodge": lambda me: (
        ("ac" in me.sheet.from_parts or not me.sheet.armour.dodge)
        and all(effect.name.lower() != "dodge" for effect in me.effects)
    ),
    "clings": lambda me: any(
        each.name == "attach" and "loses its dex" in each.text.lower() for each in me.sheet.specials
    ),
    "printed grapple": lambda me: me.sheet.grapple is not None,
}
_PREFIXES: dict[str, Callable[[Situation, str], bool]] = {
    "not": lambda s, fact: not s.holds(fact),
    "target": _of_others,
    "attacker": _of_others,
    "feat": lambda s, name: s.me.sheet.has_feat(name) or f"using {name}" in s.facts,
    "is": _is,
    "has": _has,
    "wielding": lambda s, name: s.weapon is not None and weapons.strikes_with(s.weapon, name),
    "named": lambda s, name: name == f"#{s.me.id}",
    "special": lambda s, name: (
        name in s.me.sheet.feats or name in feature_names(s.me.sheet.specials, s.me.sheet.classes)
    ),
    "some": _has_some,
    "weapon": _weapon_has,
    "quality": lambda s, name: any(
        (each.ability.kind, each.ability.id) == ("quality", name) for each in s.features.held
    ),
    "class": _has_class,
    "immune": lambda s, name: s.is_immune(name),
}
CONDITIONS = (
    *_OF_THE_WEAPON,
    *_OF_THE_CREATURE,
    *_GIVEN,
    "grappling them",
    "concealed",
    "sees them",
    "pf1",
    "3.5",
)


def is_condition(fact: str) -> bool:
    """Whether `Situation.holds` knows the condition, so that a misspelling can be refused."""
    word, _, rest = fact.partition(" ")
    if word in ("not", "target", "attacker"):
        return is_condition(rest)
    return fact in CONDITIONS or (
        word in (*_PREFIXES, "using", "hit", "first", "choosing") and bool(rest)
    )
