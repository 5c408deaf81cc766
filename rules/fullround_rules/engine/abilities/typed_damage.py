"""Damage from `/damage`, run as a one-step ability."""

from collections.abc import Collection, Sequence

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import run
from fullround_rules.engine.effects import end_on
from fullround_rules.engine.scene import Scene
from fullround_rules.model.abilities.step_syntax import literal
from fullround_rules.model.abilities.steps import DealDamage, SavingThrow, Step
from fullround_rules.model.creatures.printed_abilities import Save
from fullround_rules.model.events import Who
from fullround_rules.model.syntax.damage import read_damage


def deal_damage(
    scene: Scene,
    source: Who | None,
    targets: Sequence[int],
    amount: str,
    save: tuple[Save, int] | None = None,
    save_negates: bool = False,
    tags: Collection[str] = (),
) -> None:
    """The dice are rolled once, and each target makes its own save. Tags: `direct`, `area`."""
    read_damage(amount)
    if source and scene[source.id].down and list(targets) != [source.id]:
        scene.limit(f"{source.name} is {scene[source.id].state} and can't deal damage.")
    step: Step = DealDamage(literal(amount), "spell")
    if save:
        step = SavingThrow(save[0], str(save[1]), literal(amount), not save_negates)
    use = Use(scene, source.id if source else None, tags=frozenset(["typed", *tags]))
    for target in targets:
        run(use, [step], target)
    if source and any(scene[target].foe != source.foe for target in targets):
        end_on(scene, source.id, "attack", stances=False)
