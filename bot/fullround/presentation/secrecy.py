"""What a viewer may see. Everything that players read passes through here."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from fullround.presentation.text import escape
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.events import Attacked, Term, Vitals, Who, total_of
from fullround_rules.model.state import Combatant, Encounter
from fullround_rules.records import changed

Secret = Literal["ac", "hp", "threshold", "stats"]
"""`ac` covers defence rolls and margins; `stats` covers saves, DR and the rest of the sheet."""
SECRETS: tuple[Secret, ...] = get_args(Secret)

UNSEEN = "Something unseen"
STEPS = 4
HEALTH_WORDS = ("down", "near collapse", "badly hurt", "hurt", "unhurt")
GUARD_WORDS = ("broken", "failing", "faltering", "pressed", "steady")


def coarse(left: int, most: int) -> int:
    """0 when empty and 4 when full; 1, 2 and 3 are up to a quarter, up to half, and above."""
    if left <= 0:
        return 0
    if left >= most:
        return STEPS
    return 1 if 4 * left <= most else 2 if 2 * left <= most else 3


def bar(left: int, most: int) -> str:
    filled = coarse(left, most)
    return "▰" * filled + "▱" * (STEPS - filled)


def health_word(vitals: Vitals) -> str:
    if vitals.state != "standing":
        return vitals.state
    return HEALTH_WORDS[coarse(vitals.hp, vitals.max_hp)]


def guard_word(vitals: Vitals) -> str | None:
    if vitals.threshold is None or vitals.max_threshold is None:
        return None
    return GUARD_WORDS[coarse(vitals.threshold, vitals.max_threshold)]


@dataclass(frozen=True)
class Viewer:
    """A player or the channel; with `gm`, someone from whom nothing is kept."""

    encounter: Encounter
    gm: bool = False

    @cached_property
    def _present(self) -> dict[int, Combatant]:
        return {c.id: c for c in self.encounter.combatants}

    def sees(self, who: Who) -> bool:
        """False for what a foe did while unseen, and for all that it did once it hides again."""
        if self.gm or who.unseen:
            return self.gm
        present = self._present.get(who.id)
        return not (present and present.unseen)

    def name(self, who: Who) -> str:
        """Escaped, and ready for a card."""
        return escape(who.name) if self.sees(who) else UNSEEN

    def effects(self, combatant: Combatant) -> list[Effect]:
        """The effects that can be listed. Nobody saw a foe cast those that it was printed with."""
        known = self.knows(Who.of(combatant), "stats")
        return [
            e
            for e in combatant.effects
            if not e.ability.lasting.hidden and (known or not e.printed)
        ]

    def knows_length(self, bearer: Who, source: Who | None) -> bool:
        """How long one foe's spell lasts on another gives away its caster level."""
        return source is None or not (bearer.foe and source.foe) or self.knows(source, "stats")

    def veiled(self, attack: Attacked) -> Attacked:
        """An unseen attacker's weapons, options and bonuses would say what it is."""
        if self.sees(attack.attacker):
            return attack
        rolls = tuple(
            changed(
                roll,
                terms=(Term("bonus", total_of(roll.terms)),),
                blows=tuple(changed(blow, weapon="attack", damage_terms=()) for blow in roll.blows),
            )
            for roll in attack.rolls
        )
        return changed(attack, weapons=(), using=(), rolls=rolls)

    def knows(self, who: Who, secret: Secret) -> bool:
        if self.gm:
            return True
        if not self.sees(who):
            return False
        if not (who.foe and self.encounter.rules.hide_numbers):
            return True
        present = self._present.get(who.id)
        # By name too, since format 1 gave out an id again after an undo.
        return present is not None and present.name == who.name and secret in present.revealed
