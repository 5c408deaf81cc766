"""Applying a chart's result. An unknown phrase is left for the players to resolve."""

import re

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import weapon_dice
from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.effect_step import effect_for
from fullround_rules.engine.abilities.interpreter import run
from fullround_rules.engine.attack.dropped_weapons import in_hand
from fullround_rules.engine.effects import is_immune_to
from fullround_rules.engine.health.wounds import add_wound
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import Situation
from fullround_rules.model.abilities.catalogue import named
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.step_syntax import read_effect, read_score_damage
from fullround_rules.model.abilities.steps import Apply, Step
from fullround_rules.model.creatures.weapons import is_held
from fullround_rules.model.events import Fumbled, Immune, Wounded
from fullround_rules.model.state import Wound
from fullround_rules.records import changed


def phrases(text: str) -> list[str]:
    found = (phrase.strip(" .") for phrase in re.split(r"[;,](?: *then\b)?", text))
    return [phrase for phrase in found if phrase]


def steps_of(phrase: str, label: str, fumbled: bool) -> tuple[Step, ...]:
    """The steps for one chart phrase. `label` names an effect that is only modifiers."""
    result = named("chart", phrase.lower())
    if result and ("wound" if fumbled else "fumble") not in result.tags:
        return result.on["use"]
    if effect := read_effect(phrase, label):
        return (changed(effect, quiet=True),)
    return (damage,) if (damage := read_score_damage(phrase)) else ()


def _lasts_with_the_wound(step: Step) -> bool:
    """Whether an effect lasts as long as the wound. Bleed, prone and timed effects do not."""
    if not isinstance(step, Apply) or step.rounds or step.until or step.weapon:
        return False
    ability = named("effect", step.effect)
    return not (ability and (ability.dice or ability.id == "prone"))


def wound(scene: Scene, event: Wounded, damage: int) -> None:
    scene.emit(event)
    label, target = f"{event.severity} {event.part}", scene[event.target.id]
    weapon = in_hand(target)
    use = Use(scene, None, values={"part": event.part, "weapon": weapon or ""})
    steps = [
        step
        for phrase in phrases(event.description)
        for step in steps_of(phrase, label, False)
        if weapon or not (isinstance(step, Apply) and step.weapon)
    ]
    lasting = [s for s in steps if isinstance(s, Apply) and _lasts_with_the_wound(s)]
    # One effect holds the wound's own penalties, since an effect does not stack with itself.
    own = tuple(modifier for step in lasting for modifier in step.modifiers or ())
    effects = [Effect(label, modifiers=own)] if own else []
    for effect in (effect_for(use, step, target) for step in lasting if not step.modifiers):
        if is_immune_to(target, effect, scene.book.edition):
            scene.emit(Immune(event.target, effect.name))
        else:
            effects.append(effect)
    add_wound(
        scene,
        target.id,
        Wound(event.part, event.severity, damage, event.description, tuple(effects)),
    )
    run(use, [step for step in steps if step not in lasting], target.id)


def fumble(scene: Scene, own: Situation, die: int, text: str) -> None:
    attack, fumbler = own.weapon, own.me.id
    assert attack is not None
    if not is_held(attack):
        text = re.sub(
            "drops (the weapon|what it holds)", "−2 attack for a round", text, flags=re.IGNORECASE
        )
    scene.emit(Fumbled(scene.who(fumbler), attack.name, die, text))
    dice = weapon_dice(parse(attack.hp_damage or "0")).text
    values = {"weapon": attack.name, "weapon_dice": dice}
    use = Use(scene, fumbler, values=values, attack=own, role="fumble ")
    run(
        use,
        [step for phrase in phrases(text) for step in steps_of(phrase, "fumble", True)],
        fumbler,
    )
