"""The wounds system: fumbles, growing criticals, and the wounds that criticals leave."""

from collections.abc import Callable
from functools import partial

from fullround_rules.engine.attack.action import AttackAction, PendingBlow, RollResolution, Threat
from fullround_rules.engine.attack.system_stages import System
from fullround_rules.engine.encounter.rest import periods
from fullround_rules.engine.health.wounds import mend
from fullround_rules.engine.scene import Scene
from fullround_rules.model.events import Harm, Wounded
from fullround_rules.model.state import Combatant, Severity
from fullround_rules.model.timing import NIGHT
from fullround_rules.records import changed
from fullround_rules.systems.wounds import called_shots, charts, results
from fullround_rules.systems.wounds.state import Openings, WoundSettings

MAX_FURTHER_DICE = 10
_MAX_LOCATION_DICE = 12
_MARGINS: tuple[tuple[int, Severity], ...] = ((15, "serious"), (10, "moderate"), (5, "mild"))


class Wounds(System):
    key = "wounds"
    description = "Growing criticals, fumbles, wounds, called shots"
    state_type = Openings
    settings_type = WoundSettings
    dying = "3.5"
    # Last, so that single roll can claim the confirmation die, and A20's severing replaces a wound.
    runs_last = True
    exact_odds = True

    def declare(self, action: AttackAction) -> None:
        if action.order.called:
            called_shots.declare(action, action.order.called)
        else:
            called_shots.check_none_made(action)

    def begin(self, resolution: RollResolution) -> None:
        """A second natural 1 is a fumble."""
        if resolution.die != 1:
            return
        resolution.fumble_die = resolution.roll_die(20, "fumble check", lambda die: die == 1)
        if resolution.fumble_die == 1:
            action, chart = resolution.action, charts.fumble_results(self.rules)
            die = resolution.roll_die(len(chart), "fumble")
            own = resolution.roll.slots[0].attacks[0].situation
            action.spent = True
            action.afterwards.append(
                partial(results.fumble, resolution.scene, own, die, chart[die])
            )

    def judge(self, resolution: RollResolution, blow: PendingBlow) -> None:
        if part := resolution.action.order.called:
            called_shots.judge(resolution, blow, part)

    def confirmed(self, resolution: RollResolution, threat: Threat) -> None:
        """Each die in the threat range that would hit adds one to the multiplier."""
        if not threat.in_range:
            return
        blow = threat.blow
        blow.multiplier += not threat.paid

        def grows(die: int) -> bool:
            reaches = die == 20 or threat.total - threat.die + die >= blow.target_number
            return reaches and die >= blow.planned.attack.threat

        while len(threat.further) < MAX_FURTHER_DICE:
            die = resolution.roll_die(20, "further critical", grows)
            threat.further.append(die)
            if not grows(die):
                return
            blow.multiplier += 1

    def aftermath(self, resolution: RollResolution) -> None:
        """One critical effect a roll, from its first critical."""
        blow = next((blow for blow in resolution.blows if blow.outcome == "critical"), None)
        if resolution.maimed or not blow:
            return
        if not blow.harm:
            blow.on_harm.append(partial(self._wound_now, resolution, blow))
        elif blow.harm.dealt and (wound := self._wound(resolution, blow, blow.harm)):
            resolution.action.afterwards.append(wound)

    def _wound_now(self, resolution: RollResolution, blow: PendingBlow, harm: Harm) -> None:
        if wound := self._wound(resolution, blow, harm):
            wound()

    def _wound(
        self, resolution: RollResolution, blow: PendingBlow, harm: Harm
    ) -> Callable[[], None] | None:
        """What inflicts the critical's wound, if its margin earns one."""
        part, margin = resolution.action.order.called, None
        dice: list[int] = []
        severity: Severity | None = "moderate"
        if part is None:
            margin = resolution.total - blow.defence
            severity = next((name for least, name in _MARGINS if margin >= least), None)
        if severity is None:
            return None
        part = part or self._locate(resolution, blow, dice)
        scene = resolution.scene
        event = Wounded(
            scene.who(resolution.action.order.attacker),
            scene.who(blow.target),
            blow.planned.attack.name,
            part,
            severity,
            charts.effect_text(self.rules, part, severity),
            margin,
            tuple(dice),
        )
        return partial(results.wound, scene, event, max(1, harm.to_hp + harm.nonlethal))

    def _locate(self, resolution: RollResolution, blow: PendingBlow, dice: list[int]) -> str:
        target, attacker = resolution.scene[blow.target], resolution.action.attacker
        parts = charts.locations(self.rules, target.sheet.body)

        def reached(die: int) -> str | None:
            too_high = called_shots.out_of_reach(attacker, blow.planned.attack, target, parts[die])
            return None if too_high else parts[die]

        while len(dice) < _MAX_LOCATION_DICE:
            dice.append(resolution.roll_die(20, "hit location", reached))
            if part := reached(dice[-1]):
                return part
        return "torso"

    def attacked(self, action: AttackAction) -> None:
        """Record a bite, which brings the biter's head within the target's reach."""
        biter = action.order.attacker
        if any("bite" in attack.name.lower() for attack in action.order.used):
            for target in map(action.scene.__getitem__, action.targets):
                state = target.state_of(Openings)
                if biter not in state.bitten_by:
                    bitten = changed(state, bitten_by=(*state.bitten_by, biter))
                    action.scene.put(target.with_state(bitten))

    def turn_ends(self, scene: Scene, combatant: Combatant) -> None:
        if (state := combatant.state_of(Openings)).bitten_by:
            scene.put(combatant.with_state(changed(state, bitten_by=())))

    def fight_ends(self, combatant: Combatant) -> Combatant:
        return combatant.with_state(Openings()) if self.key in combatant.systems else combatant

    def rest(self, scene: Scene, combatant: Combatant, minutes: int) -> None:
        if self.on:
            paid = (combatant.sheet.hit_dice or 1) * periods(combatant, minutes, NIGHT)
            mend(scene, combatant.id, paid, ("mild", "moderate"))
