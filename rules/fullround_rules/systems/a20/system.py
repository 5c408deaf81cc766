"""The A20 system: rolled defence, and aimed blows that sever."""

from functools import partial

from fullround_rules.engine.attack.action import AttackAction, RollResolution
from fullround_rules.engine.attack.system_stages import System
from fullround_rules.engine.rulebook import ArmourClass
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.derived_totals import dex_to_ac
from fullround_rules.model.creatures.sheet import SIZE_MODIFIERS, Sheet
from fullround_rules.model.events import Defence, Term, Who, Wounded
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed
from fullround_rules.systems.a20.state import A20Settings, TechniqueRecharged, Techniques
from fullround_rules.systems.wounds.charts import has_part
from fullround_rules.systems.wounds.results import wound

AIM_PENALTY = -8
SEVERED = {
    "arm": "−6 attack",
    "hand": "−6 attack",
    "leg": "prone; half speed",
    "foot": "prone; half speed",
    "wing": "falls; cannot fly",
    "tail": "no tail attack",
    "head": "",
}
"""The effects of losing each part, as chart phrases. A20 itself gives no effects."""


class A20(System):
    key = "a20"
    description = "Rolled defence, severing and manoeuvres"
    state_type = Techniques
    settings_type = A20Settings
    exact_odds = True

    def armour_class(self, sheet: Sheet, ac: ArmourClass) -> ArmourClass:
        """A base defence bonus takes the place of worn and natural armour."""
        if sheet.bdb is None:
            return ac
        parts, agility = sheet.armour, dex_to_ac(sheet)
        other = parts.other + parts.dodge + parts.deflection + SIZE_MODIFIERS[sheet.size]
        normal = 10 + sheet.bdb + agility + parts.shield + other
        return ArmourClass(normal, normal - parts.shield, normal - max(0, agility) - parts.dodge)

    def declare(self, action: AttackAction) -> None:
        part = action.order.aim
        if part is None:
            return
        if action.order.called:
            raise Refusal("An attack can't be both aimed and a called shot.")
        if part == "head" and not self.rules.of(A20Settings).beheading:
            raise Refusal("Beheading is off in this channel, so aim at a limb.", "aim:arm")
        for target in map(action.scene.__getitem__, action.targets):
            left = [name for name in SEVERED if self._parts_left(target, name)]
            if part not in left:
                raise Refusal(f"{target.name} has no {part} to cut off. Aim at: {', '.join(left)}.")
        action.terms += (Term(f"aiming at the {part}", AIM_PENALTY),)

    def _parts_left(self, target: Combatant, part: str) -> bool:
        legs = 4 if target.sheet.body == "quadruped" else 2
        born_with = {"head": 1, "tail": 1, "leg": legs, "foot": legs}.get(part, 2)
        taken_with = {"hand": "arm", "foot": "leg"}.get(part)
        lost = sum(w.severity == "severed" and w.part in (part, taken_with) for w in target.wounds)
        return lost < born_with and has_part(self.rules, target.sheet, part)

    def defend(self, resolution: RollResolution, target: Combatant, defence: Defence) -> Defence:
        """Roll the defence: a d20 replaces AC's base of 10."""
        if target.id not in resolution.defence_dice:
            die = 1 if target.helpless else resolution.roll_die(20, f"defence of {target.id}")
            resolution.defence_dice[target.id] = die
        die = resolution.defence_dice[target.id]
        terms = (*defence.terms, Term(f"defence die {die} in place of 10", die - 10))
        return Defence(defence.target, terms, defence.total + die - 10, die)

    def aftermath(self, resolution: RollResolution) -> None:
        action, scene, part = resolution.action, resolution.scene, resolution.action.order.aim
        if part is None or action.severed:
            return
        for blow in resolution.blows:
            clean = blow.outcome != "glance" and (
                resolution.die == 20 or blow.total >= blow.defence
            )
            if clean and blow.harm and blow.harm.to_hp:
                attacker, target = scene.who(action.order.attacker), scene.who(blow.target)
                weapon = blow.planned.attack.name
                event = Wounded(attacker, target, weapon, part, "severed", SEVERED[part])
                action.afterwards.append(partial(wound, scene, event, blow.harm.to_hp))
                action.severed = resolution.maimed = True
                return

    def turn_begins(self, scene: Scene, combatant: Combatant) -> None:
        """Count down the techniques that are recharging."""
        state = combatant.state_of(Techniques)
        if not state.recharging:
            return
        counted = [changed(wait, rounds=wait.rounds - 1) for wait in state.recharging]
        waiting = tuple(wait for wait in counted if wait.rounds)
        scene.put(combatant.with_state(changed(state, recharging=waiting)))
        for wait in counted:
            if not wait.rounds:
                scene.emit(TechniqueRecharged(Who.of(combatant), wait.technique))

    def fight_ends(self, combatant: Combatant) -> Combatant:
        state = combatant.state_of(Techniques)
        return (
            combatant.with_state(changed(state, recharging=())) if state.recharging else combatant
        )

    def rest(self, scene: Scene, combatant: Combatant, minutes: int) -> None:
        scene.put(self.fight_ends(combatant))

    def summary(self, combatant: Combatant) -> list[str]:
        state = combatant.state_of(Techniques)
        waits = (f"{wait.technique} recharging ({wait.rounds} rd)" for wait in state.recharging)
        return [*([f"{state.readied} readied"] if state.readied else []), *waits]
