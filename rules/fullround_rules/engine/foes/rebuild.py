"""A sheet's totals, worked out again for new ability scores, natural armour and size."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import flat_part
from fullround_rules.engine.attack.planning import hands
from fullround_rules.engine.checks.skills import FOR_EACH_SIZE
from fullround_rules.engine.stats.situation import Hand, adds_half_again
from fullround_rules.model.abilities.specials.entries import entry_for
from fullround_rules.model.creatures.attack import AttackProfile, Routine
from fullround_rules.model.creatures.casting_score import casting_score
from fullround_rules.model.creatures.derived_totals import dex_to_ac, finesses, strength_to_damage
from fullround_rules.model.creatures.printed_abilities import GRACES, KnownSpell, Special
from fullround_rules.model.creatures.sheet import SIZE_MODIFIERS, SIZES, Abilities, Sheet, modifier
from fullround_rules.model.creatures.weapon_sizes import resized
from fullround_rules.model.creatures.weapons import adds_strength, is_bow
from fullround_rules.model.modifier import SCORES, SKILLS, Score
from fullround_rules.records import changed

_BEASTS_INTELLIGENCE = 2
_CONSTRUCTS_HP = dict(zip(SIZES, (0, 0, 0, 10, 20, 30, 40, 60, 80), strict=True))
BY_STRENGTH = {
    **dict.fromkeys(("constrict", "rake", "swallow whole", "whirlwind"), 2),
    **dict.fromkeys(("rend", "trample", "crush", "tail sweep", "powerful charge"), 3),
}
"""The specials that deal weapon damage, and the halves of Strength that each usually adds."""
_BASED_ON = re.compile(rf"(?i)\b({'|'.join(SCORES)})[- ]based")
_DC = re.compile(r"(?<=\bDC )\d+")
_TO_HIT = re.compile(r"(?<![\w+-])[+-]\d+(?![\dd])")


class Change(NamedTuple):
    scores: Mapping[Score, int] = {}
    natural: int = 0
    size: int = 0
    """In steps, which also move the attacks' dice."""


def rebuilt_for(sheet: Sheet, change: Change, edition: str) -> Sheet:
    """The size must stay on the scale."""
    return _Rebuild(sheet, change, edition).sheet()


def _plus(number: int | None, amount: int) -> int | None:
    return None if number is None else number + amount


def _moved_dcs(text: str, amount: int) -> str:
    return _DC.sub(lambda dc: str(int(dc[0]) + amount), text)


def _with_bonus(damage: str, amount: int) -> str:
    found = re.fullmatch(r"(.*?[0-9]d[0-9]+|[0-9]+)([+-][0-9]+)?", damage.replace(" ", ""))
    dice, flat = (found[1], int(found[2] or 0) + amount) if found else (damage, amount)
    return f"{dice}{flat:+}" if flat else dice


class _Rebuild:
    def __init__(self, old: Sheet, change: Change, edition: str) -> None:
        self.old, self.steps, self.edition = old, change.size, edition
        # On a sheet with no scores at all they are unknown, and not lacking.
        known = old.abilities if old.abilities != Abilities() else Abilities(*[10] * len(SCORES))
        scores = {name: _score(known, name, change.scores.get(name, 0)) for name in SCORES}
        self.was = {name: modifier(getattr(known, name)) for name in SCORES}
        self.now = {name: modifier(score) for name, score in scores.items()}
        self.gain = {name: self.now[name] - self.was[name] for name in SCORES}
        self.bodiless = "incorporeal" in old.subtypes
        natural = old.armour.natural + change.natural * (not self.bodiless)
        charm = max(1, self.now["charisma"]) - max(1, self.was["charisma"])
        self.graced = any(special.name in GRACES for special in old.specials)
        deflects = self.bodiless or any(s.name == "unearthly grace" for s in old.specials)
        armour = changed(
            old.armour,
            natural=max(min(0, old.armour.natural), natural),
            deflection=old.armour.deflection + charm * deflects,
        )
        size = SIZES[SIZES.index(old.size) + change.size]
        self.parts = changed(old, abilities=Abilities(**scores), armour=armour, size=size)
        self.known = changed(old, abilities=known)
        self.smallness = SIZE_MODIFIERS[size] - SIZE_MODIFIERS[old.size]
        undead = old.creature_type == "undead" and edition == "pf1"
        self.vigour = self.gain["charisma" if undead else "constitution"]

    def sheet(self) -> Sheet:
        old, gain = self.old, self.gain
        grace = (max(0, self.now["charisma"]) - max(0, self.was["charisma"])) * self.graced
        casts = gain[casting_score(old, "", self.edition)] if self.edition == "pf1" else self.vigour
        return changed(
            self._with_defences(),
            abilities=self.parts.abilities if self.known == old else old.abilities,
            hp=self._hit_points(),
            init=old.init + gain["dexterity"],
            fortitude=old.fortitude + self.vigour + grace,
            reflex=old.reflex + gain["dexterity"] + grace,
            will=old.will + gain["wisdom"] + grace,
            cmb=_plus(old.cmb, self._might() - self.smallness),
            grapple=_plus(old.grapple, gain["strength"] + 4 * self.steps),
            concentration=_plus(old.concentration, casts),
            skills=tuple(changed(s, bonus=s.bonus + self._skill(s.name)) for s in old.skills),
            routines=tuple(map(self._routine, old.routines)),
            weapons=tuple(
                each if each.medium_dice else changed(each, base=self._resized(each.base))
                for each in old.weapons
            ),
            spells=tuple(map(self._spell, old.spells)),
            specials=tuple(map(self._special, old.specials)),
        )

    def _with_defences(self) -> Sheet:
        old, new = self.old, self.parts
        was, now = dex_to_ac(self.known), dex_to_ac(new)
        alert = old.has_feat("uncanny dodge") and old.flat_footed == old.ac
        unready = now - was if alert else min(0, now) - min(0, was)
        always = new.armour.deflection - old.armour.deflection
        always += sum(max(0, self.now[name]) - max(0, self.was[name]) for name in old.ac_scores)
        natural = new.armour.natural - old.armour.natural
        agility = self.gain["strength"] + self.gain["dexterity"]
        return changed(
            new,
            ac=old.ac + self.smallness + always + now - was + natural,
            touch=old.touch + self.smallness + always + now - was,
            flat_footed=old.flat_footed + self.smallness + always + unready + natural,
            cmd=_plus(old.cmd, agility + always - self.smallness),
        )

    def _might(self) -> int:
        def score(sheet: Sheet, modifiers: Mapping[Score, int]) -> int:
            nimble = SIZE_MODIFIERS[sheet.size] >= 2 or sheet.has_feat("agile maneuvers")
            return modifiers["dexterity" if nimble or self.bodiless else "strength"]

        return score(self.parts, self.now) - score(self.old, self.was)

    def _hit_points(self) -> int:
        old, dice = self.old, self.old.hit_dice or 1
        bulk = _CONSTRUCTS_HP[self.parts.size] - _CONSTRUCTS_HP[old.size]
        hp = old.hp + self.vigour * dice + bulk * (old.creature_type == "construct")
        return max(min(dice, old.hp), hp)

    def _skill(self, name: str) -> int:
        stem = name.partition(" (")[0]
        score = "constitution" if stem == "concentration" else SKILLS.get(stem, "intelligence")
        return self.gain[score] + FOR_EACH_SIZE.get(stem, 0) * self.steps

    def _routine(self, routine: Routine) -> Routine:
        pairs = zip(routine, hands(routine), strict=True)
        return tuple(self._attack(attack, hand, len(routine) == 1) for attack, hand in pairs)

    def _resized(self, attack: AttackProfile) -> AttackProfile:
        return changed(attack, damage=self._dice(attack.damage)) if attack.hp_damage else attack

    def _dice(self, damage: str | None) -> str:
        return resized(damage or "", self.steps, self.old.size == "Medium")

    def _to_hit(self, attack: AttackProfile) -> int:
        if attack.ranged or self.bodiless:
            return self.gain["dexterity"] + self.smallness
        used = SCORES[: 1 + finesses(self.old, attack)]
        return max(self.now[s] for s in used) - max(self.was[s] for s in used) + self.smallness

    def _attack(self, attack: AttackProfile, hand: Hand, alone: bool) -> AttackProfile:
        riders = (
            _moved_dcs(rider, self.gain["charisma"] if "will" in rider.lower() else self.vigour)
            for rider in attack.riders
        )
        new = changed(
            self._resized(attack),
            bonuses=tuple(bonus + self._to_hit(attack) for bonus in attack.bonuses),
            riders=tuple(riders),
        )
        # A swarm makes no attack roll, and neither it nor a touch adds Strength.
        if not (new.damage and new.bonuses and new.deals in ("", "nonlethal")) or new.touch:
            return new
        was, now = self.was["strength"], self.now["strength"]
        if not adds_strength(attack) or is_bow(attack):
            # A bow is built for a strength of its own, but a penalty applies.
            more = (min(0, now) - min(0, was)) * is_bow(attack)
        else:
            weak = hand in ("off", "secondary")
            mighty = hand == "primary" and adds_half_again(self.old, attack, alone and was < 2)
            before, after = (
                strength_to_damage(self.old, each, attack, weak, mighty) for each in (was, now)
            )
            more = after - before
        return changed(new, damage=_with_bonus(new.damage, more))

    def _spell(self, spell: KnownSpell) -> KnownSpell:
        pool = "innate" if spell.spell_like else spell.slots or ""
        gain = self.gain[casting_score(self.old, pool, self.edition)]
        return changed(spell, dc=_plus(spell.dc, gain))

    def _special(self, special: Special) -> Special:
        gain = self._dc_gain(special)
        new = changed(
            special,
            dc=_plus(special.dc, gain),
            detail=_moved_dcs(special.detail, gain),
            text=_moved_dcs(special.text, gain),
        )
        if special.name == "web":
            return changed(new, detail=self._aimed(new.detail, AttackProfile("web", ranged=True)))
        if not (special.name in BY_STRENGTH and special.dice):
            return new
        was, now, flat = self.was["strength"], self.now["strength"], flat_part(parse(special.dice))
        likely = (BY_STRENGTH[special.name], 2, 3, 1, 4)
        halves = next((n for n in likely if was > 0 and was * n // 2 == flat), likely[0])
        before, after = (min(0, each) or each * halves // 2 for each in (was, now))
        dice = _with_bonus(self._dice(special.dice), after - before)
        limb = AttackProfile(special.weapon or "claw", natural=True)

        def edited(text: str) -> str:
            return text.replace(special.dice or "", dice, 1)

        return changed(
            new,
            dice=dice,
            damage=special.damage and edited(special.damage),
            attacks=special.attacks and self._aimed(edited(special.attacks), limb),
            detail=self._aimed(edited(new.detail), limb),
            text=edited(new.text),
        )

    def _aimed(self, line: str, attack: AttackProfile) -> str:
        return _TO_HIT.sub(lambda bonus: f"{int(bonus[0]) + self._to_hit(attack):+}", line, count=1)

    def _dc_gain(self, special: Special) -> int:
        """By the score that its text names, or else the one that such abilities go by."""
        named = _BASED_ON.search(special.text)
        usual = str(entry_for(special).origin.usual.get("dc", ""))
        scores = (s for s in SCORES if (named[1].lower() == s if named else s[:3].upper() in usual))
        bodily = special.save in ("fortitude", "reflex")
        score = next(scores, "constitution" if bodily else "charisma")
        return self.vigour if score == "constitution" else self.gain[score]


def _score(abilities: Abilities, name: Score, amount: int) -> int | None:
    score: int | None = getattr(abilities, name)
    if score is None or (name == "intelligence" and score <= _BEASTS_INTELLIGENCE and amount > 0):
        return score
    return max(min(1, score), score + amount)
