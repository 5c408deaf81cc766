"""The AC threshold (Campaign Mastery): attacks wear down a guard before they can draw blood."""

from typing import Literal

from fullround_rules.engine.attack.action import PendingBlow, RollResolution
from fullround_rules.engine.attack.system_stages import System
from fullround_rules.engine.rulebook import Cause
from fullround_rules.engine.scene import Scene
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.settings import Rules, SystemSettings, setting
from fullround_rules.model.state import Combatant, SystemState
from fullround_rules.records import changed, record

MINUTES_TO_REFILL = 10
ASSUMED_HIT_DICE = 2
"""For a sheet with no Hit Dice. At 2, the conversion leaves hit points unchanged."""


@record
class ThresholdSettings(SystemSettings):
    system = "threshold"

    erosion: Literal["each-blow", "once"] = setting(
        "each-blow", "Threshold: every blow erodes, or a roll's first"
    )
    recovery_damage: int = setting(
        10, "Threshold: the damage that delays recovery by a minute", least=1
    )
    hit_points: Literal["converted", "full"] = setting(
        "converted", "Threshold: 2 × HP / HD, or never less than the sheet's"
    )


@record
class Guard(SystemState):
    system = "threshold"

    maximum: int | None = None
    """The guard's full value, or None while the system is off."""
    eroded: int = 0
    recovery_delay_damage: int = 0

    @property
    def guard(self) -> tuple[int, int] | None:
        return None if self.maximum is None else (max(0, self.maximum - self.eroded), self.maximum)


def _rounded_up(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)


def innate_ac(sheet: Sheet, ac: int, defence: int) -> int:
    """Half the full defence. An innate AC that the GM set moves by half of any change to AC."""
    return defence // 2 if sheet.innate_ac is None else sheet.innate_ac + (defence - ac) // 2


def pool(sheet: Sheet, ac: int) -> int:
    if sheet.pool is not None:
        return sheet.pool
    return max(0, _rounded_up(ac * (sheet.hit_dice or ASSUMED_HIT_DICE), 2))


def converted_hp(sheet: Sheet, hp: int) -> int:
    """2 × HP / HD. Converted HP that the GM set move by any change in HP, converted."""
    hit_dice = sheet.hit_dice or ASSUMED_HIT_DICE
    converted = _rounded_up(2 * hp, hit_dice)
    if sheet.converted_hp is None:
        return converted
    return max(1, sheet.converted_hp + converted - _rounded_up(2 * sheet.hp, hit_dice))


def unconverted_hp(hp: int, hit_dice: int | None) -> int:
    """Invert the conversion: the plain HP for hit points that were given already converted."""
    return max(1, hp * (hit_dice or ASSUMED_HIT_DICE) // 2)


def keeps_full_hp(rules: Rules) -> bool:
    return rules.of(ThresholdSettings).hit_points == "full"


def with_erosion(combatant: Combatant, eroded: int) -> Combatant:
    return combatant.with_state(changed(combatant.state_of(Guard), eroded=eroded))


def _delay(combatant: Combatant, rules: Rules) -> int:
    damage = combatant.state_of(Guard).recovery_delay_damage
    return damage // rules.of(ThresholdSettings).recovery_damage


def _refilled(combatant: Combatant, rules: Rules, minutes: int) -> int:
    """The guard regained in `minutes`. It takes the total rest, so that rounding does not drift."""
    counted = max(0, minutes - _delay(combatant, rules))
    return (combatant.max_threshold or 0) * counted // MINUTES_TO_REFILL


def minutes_to_recover(combatant: Combatant, rules: Rules) -> int:
    """The rest still needed for a full threshold."""
    guard = combatant.state_of(Guard)
    if not (guard.maximum and guard.eroded):
        return 0
    goal = _refilled(combatant, rules, combatant.rested) + min(guard.eroded, guard.maximum)
    refill = _rounded_up(goal * MINUTES_TO_REFILL, guard.maximum)
    return _delay(combatant, rules) + refill - combatant.rested


def _lowered(target: Combatant, amount: int) -> tuple[Combatant, int]:
    lost = min(max(0, amount), target.threshold or 0)
    return with_erosion(target, target.state_of(Guard).eroded + lost) if lost else target, lost


class Threshold(System):
    key = "threshold"
    description = "Attacks wear down a guard before they wound"
    state_type = Guard
    settings_type = ThresholdSettings
    exact_odds = True

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._settings = rules.of(ThresholdSettings)

    def max_hp(self, sheet: Sheet, hp: int) -> int:
        converted = converted_hp(sheet, hp)
        return max(hp, converted) if self._settings.hit_points == "full" else converted

    def fitted(self, combatant: Combatant, ac: int) -> Combatant:
        """Recompute the guard's maximum. An eroded guard keeps its current value."""
        old = combatant.state_of(Guard)
        new = changed(old, maximum=pool(combatant.sheet, ac) if self.on else None)
        if old.eroded and old.guard and new.maximum is not None:
            new = changed(new, eroded=max(0, new.maximum - old.guard[0]))
        return combatant if new == old else combatant.with_state(new)

    def erode(self, resolution: RollResolution, blow: PendingBlow) -> None:
        target = resolution.scene[blow.target]
        guarded = target.guarded
        erodes = blow.first or self._settings.erosion == "each-blow"
        if guarded and erodes:
            worn, blow.eroded = _lowered(target, blow.total)
            blow.broke_guard = not resolution.scene.put(worn).threshold
        blow.guard_down = blow.broke_guard or (not guarded and target.guard is not None)

    def target_number(self, target: Combatant, ac: int, defence: int, number: int) -> int:
        if target.guarded or target.guard is None:
            return number
        return innate_ac(target.sheet, ac, defence)

    def filter_hit(self, resolution: RollResolution, blow: PendingBlow) -> None:
        passes = blow.outcome == "critical" or resolution.action.order.spell
        if not passes and resolution.scene[blow.target].guarded:
            blow.outcome = "absorbed"

    def absorb(self, target: Combatant, damage: int, cause: Cause) -> tuple[Combatant, int]:
        if cause == "no roll":
            return _lowered(target, damage)
        return (
            _lowered(target, damage // 2) if cause == "critical" and target.guarded else (target, 0)
        )

    def wounded(self, target: Combatant, lost: int) -> Combatant:
        guard = target.state_of(Guard)
        damage = guard.recovery_delay_damage + lost
        return target.with_state(changed(guard, recovery_delay_damage=damage))

    def disturbed(self, combatant: Combatant) -> Combatant:
        """Keep credit for the part of the recovery delay that has already passed."""
        guard, step = combatant.state_of(Guard), self._settings.recovery_damage
        if not guard.recovery_delay_damage:
            return combatant
        unserved = guard.recovery_delay_damage - combatant.rested * step
        return combatant.with_state(
            changed(guard, recovery_delay_damage=unserved * (unserved >= step))
        )

    def rest(self, scene: Scene, combatant: Combatant, minutes: int) -> None:
        """Refill the guard. While the system is off, any rest refills it fully."""
        guard = combatant.state_of(Guard)
        if guard.eroded:
            before = _refilled(combatant, self.rules, combatant.rested)
            regained = _refilled(combatant, self.rules, combatant.rested + minutes) - before
            missing = min(guard.eroded, guard.maximum or 0)
            scene.put(with_erosion(combatant, max(0, missing - regained)))
