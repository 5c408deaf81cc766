"""A20's manoeuvres: learned by level, readied one at a time, and slow to recharge."""

from collections.abc import Sequence

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import run
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import Effect, effect_named
from fullround_rules.model.abilities.step_syntax import applying_step, literal
from fullround_rules.model.abilities.steps import DealDamage, Step
from fullround_rules.model.creatures.sheet import A20Technique, Tier
from fullround_rules.model.events import Checked, Edited, Term, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed
from fullround_rules.systems.a20.state import Recharge, TechniqueReadied, Techniques, TechniqueUsed

MAX_TECHNIQUES = 25
LEVELS: dict[Tier, int] = {"least": 3, "lesser": 12, "greater": 18}
RECHARGE: dict[Tier, str] = {"least": "1d4+1", "lesser": "1d4+2", "greater": "1d6+2"}

SAMPLES = (
    A20Technique("Leg Sweep", "least", 14, "Hooks the target's legs away.", condition="prone"),
    A20Technique("Pommel Crack", "least", 15, "Rings the target's skull.", "1d6", "dazzled", 2),
    A20Technique("False Opening", "least", 13, "Draws the target out.", None, "flat-footed", 1),
    A20Technique("Rib Breaker", "lesser", 22, "Drives the wind out.", "4d6", "sickened", 3),
    A20Technique("Wheel of Steel", "lesser", 23, "Cuts at everything in reach.", "5d6 slashing"),
    A20Technique("Hamstring", "lesser", 21, "Leaves the target limping.", "2d6", "slow", 2),
    A20Technique("Thunderclap", "greater", 29, "Lands like a falling gate.", "8d6", "stunned", 1),
    A20Technique("Reaper's Arc", "greater", 30, "One cut through every foe.", "12d6 slashing"),
    A20Technique("Heartseeker", "greater", 28, "Finds the gap.", "10d6 piercing", "bleed 1d6"),
)
"""A20's own lists of manoeuvres are lost, so these samples are this project's."""


def learn(scene: Scene, student: Combatant, technique: A20Technique) -> None:
    level = LEVELS[technique.tier]
    if (student.sheet.hit_dice or 0) < level:
        scene.limit(
            f"A {technique.tier} manoeuvre needs level {level}, which {student.name} lacks."
        )
    name = technique.name.casefold()
    known = tuple(old for old in student.sheet.a20_techniques if old.name.casefold() != name)
    if len(known) >= MAX_TECHNIQUES:
        raise Refusal(f"{student.name} already knows {MAX_TECHNIQUES} manoeuvres, the limit.")
    scene.put(changed(student, sheet=changed(student.sheet, a20_techniques=(*known, technique))))
    scene.emit(Edited(Who.of(student), "manoeuvres"))


def ready(scene: Scene, user: Combatant, technique: A20Technique) -> None:
    state = user.state_of(Techniques)
    for wait in state.recharging:
        if wait.technique == technique.name:
            scene.limit(f"{technique.name} is recharging: {wait.rounds} more round(s).")
    scene.put(user.with_state(changed(state, readied=technique.name)))
    scene.emit(TechniqueReadied(Who.of(user), technique.name))


def use(scene: Scene, user: Combatant, technique: A20Technique, targets: Sequence[int]) -> None:
    name, who, state = technique.name, Who.of(user), user.state_of(Techniques)
    if state.readied != name:
        scene.limit(f"{name} is not readied.", f"/manoeuvre ready name:{name}")
    if not user.can_attack:
        scene.limit(f"{user.name} is in no state to use a manoeuvre.")
    if (technique.damage or technique.condition) and not targets:
        raise Refusal(f"{name} needs a target.", f"/manoeuvre use name:{name} target:Ogre")
    die, bab = scene.dice.roll(20, "manoeuvre"), user.sheet.bab or 0
    success = die + bab >= technique.dc
    check = Checked(who, "manoeuvre", die, (Term("BAB", bab),), die + bab, technique.dc, success)
    rounds = scene.roll(RECHARGE[technique.tier], "recharge") if success else None
    scene.emit(TechniqueUsed(check, name, technique.effect, tuple(map(scene.who, targets)), rounds))
    if rounds is None:
        return
    waits = (*(w for w in state.recharging if w.technique != name), Recharge(name, rounds))
    scene.put(user.with_state(Techniques(None, waits)))
    steps: list[Step] = [DealDamage(literal(technique.damage), "spell")] if technique.damage else []
    if technique.condition:
        effect = effect_named(technique.condition) or Effect(technique.condition)
        length = str(technique.rounds) if technique.rounds else None
        steps.append(changed(applying_step(effect), rounds=length))
    playing = Use(scene, user.id)
    for step in steps:
        for target in targets:
            run(playing, [step], target)
