"""/effect add and /effect remove."""

from typing import Annotated

from fullround.cogs.effects.damage_and_healing import read_save
from fullround.cogs.effects.lookup import effect_from
from fullround.core.names import find_name, matching
from fullround.core.replies import answer
from fullround.core.request import By, EnteredDice, Request, Suggest, Targets, number, text
from fullround.core.session import Session
from fullround.presentation.reply import Reply
from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import finish_effects, run
from fullround_rules.engine.attack.options import Option, is_traded, size_of
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.abilities.effect import standard_spelling
from fullround_rules.model.abilities.features import is_helpful
from fullround_rules.model.abilities.step_syntax import applying_step, read_duration
from fullround_rules.model.abilities.steps import SavingThrow, Step
from fullround_rules.model.creatures.sheet import MAX_NAME
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed


class AddEffect(Request):
    """Put a condition, a buff, a stance or your own modifiers on someone"""

    command = "effect add"
    example = "/effect add target:Orc name:shaken rounds:3"

    target: Targets
    name: Annotated[
        str,
        text("shaken, haste, inspire courage 2, power attack, or your own", MAX_NAME),
        Suggest("effect"),
    ]
    rounds: Annotated[int | None, number("How long. Default: until removed", 1, 99_999)] = None
    modifiers: Annotated[
        str | None, text("Your own: +2 morale attack, -4 str, +1d6 fire damage vs undead, DR 5/-")
    ] = None
    save: Annotated[str | None, text("A save that negates it, such as will 15")] = None
    duration: Annotated[str | None, text("In place of rounds: 1d4+1 rounds, 10 minutes")] = None
    by: By = None
    dice: EnteredDice = None


class RemoveEffect(Request):
    """End an effect"""

    command = "effect remove"
    example = "/effect remove target:Orc name:prone"

    target: Targets
    name: Annotated[str, text("The effect, or all"), Suggest("own effect")]


async def add(session: Session, request: AddEffect) -> Reply:
    targets = session.combatants(request.target)
    effect, warnings = effect_from(request.name, request.modifiers, request.target, session.visible)
    source = session.source(request.by, targets, is_helpful(effect))
    if request.rounds and request.duration:
        raise Refusal("Give rounds or duration, not both.", request.example)
    rounds = read_duration(request.duration) if request.duration else request.rounds
    step: Step = changed(applying_step(effect), rounds=str(rounds) if rounds else None)
    values = {}
    if request.save:
        save, values["DC"] = read_save(request.save)
        step = SavingThrow(save, failure=(step,), objects=True)
    scene = session.scene(request.dice)
    use = Use(scene, source.id if source else None, effect.name, frozenset(["typed"]), values)
    for target in targets:
        if is_traded(effect.ability):
            _check_size(target, effect.name, effect.size, scene.book.edition)
        run(use, [step], target.id)
    return answer(session, await session.record(scene), warnings)


def _check_size(target: Combatant, stance: str, size: int | None, edition: str) -> None:
    """Refused now, or it would refuse every attack until it was removed."""
    try:
        size_of(target, Option(stance, size), edition)
    except Refusal:
        raise Refusal(
            f"Give the size of {stance}, which I can't work out from BAB.",
            f"/effect add target:{target.name} name:{stance} 2",
        ) from None


def _refuse_if_from_a_wound(typed: str, targets: list[Combatant]) -> None:
    for target in targets:
        for wound in target.wounds:
            if matching(typed, [effect.name for effect in wound.effects]):
                raise Refusal(
                    "That comes from a wound, and ends when the wound closes.",
                    f"/heal target:{target.name} amount:10 wound:{wound.part}",
                )


async def remove(session: Session, request: RemoveEffect) -> Reply:
    targets = session.combatants(request.target)
    if not any(map(session.owns, session.visible)):
        raise NotAllowed("Only the GM, or a player with a character here, can end an effect.")
    shown = (effect for target in targets for effect in session.viewer.effects(target))
    ending = list(dict.fromkeys(effect.name for effect in shown))
    typed = request.name if request.name in ending else standard_spelling(request.name)
    if not matching(typed, ending):
        _refuse_if_from_a_wound(typed, targets)
    if typed != "all" or not ending:
        names = " or ".join(target.name for target in targets[:3])
        ending = [find_name(typed, ending, f"{names} has no effect called", request.example)]
    scene = session.scene()
    for target in targets:
        finish_effects(scene, target.id, lambda effect: effect.name in ending)
    return answer(session, await session.record(scene))
