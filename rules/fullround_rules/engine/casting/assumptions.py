"""What a casting took for granted, and that its card must name."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.casting.orders import helps
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.steps import Step, Summon, all_steps
from fullround_rules.model.creatures.attack import ALIGNMENTS
from fullround_rules.model.events import LeftToTable, Who
from fullround_rules.model.spell_demands import PATHFINDER_ONLY, long_casting_time
from fullround_rules.model.state import Combatant

_READS_ALIGNMENT = re.compile(rf"target is (?:{'|'.join(ALIGNMENTS)})")


def name_assumptions(use: Use, ability: Ability, targets: Sequence[int], running: bool) -> None:
    scene = use.scene
    caster = scene[use.actor or 0]
    for target in (scene[each] for each in targets):
        if about := "; ".join(_about(use, ability, target)):
            scene.emit(LeftToTable(Who.of(target), use.name, about))
    notes = []
    time = long_casting_time(ability.id, scene.book.edition)
    # A summoner's spell-like summons are a standard action.
    quick = "quickened" in use.tags or (use.values["innate"] and caster.sheet.level_in("summoner"))
    if scene.book.edition == "3.5" and ability.id in PATHFINDER_ONLY and not running:
        notes.append("allowing a spell that 3.5 lacks")
    if time and scene.round and not (running or quick):
        notes.append(f"its casting time of {time}, which is taken to be over")
    if "teleportation" in ability.tags:
        travellers = (situation_of(scene[t], scene.book.edition) for t in (caster.id, *targets))
        if any(each.is_immune("teleportation") for each in travellers):
            notes.append("a dimensional anchor, which keeps its bearer from travelling")
    if notes:
        scene.emit(LeftToTable(Who.of(caster), use.name, "; ".join(notes)))


def _about(use: Use, ability: Ability, target: Combatant) -> Iterator[str]:
    sheet, conditions = target.sheet, _conditions(ability.aim.only, ability.on.get("use", ()))
    if sheet.hit_dice is None and (ability.aim.hit_dice or "target_HD" in conditions):
        yield "Hit Dice that were never given, and are taken as 1"
    unaligned = sheet.alignment is None and set(ALIGNMENTS).isdisjoint(sheet.subtypes)
    if unaligned and _READS_ALIGNMENT.search(conditions):
        yield "an alignment that was never given, and is taken as neutral"
    opposed = target.foe != use.scene[use.actor or 0].foe
    if opposed and helps(use, ability, target) and not _needs_no_consent(ability):
        yield "a target on the other side, which is taken to be willing"
    # Lowering spell resistance takes an action, which matters only in a fight.
    boon = ability.aim.resist and target.id != use.actor and helps(use, ability, target)
    if boon and use.scene.round and use.holds(("{target_SR}",), target):
        yield "spell resistance, which is taken to have been lowered"


def _needs_no_consent(ability: Ability) -> bool:
    """A summoning, or ground that is hallowed under whoever stands there."""
    summons = any(isinstance(step, Summon) for step in all_steps(ability.steps))
    return summons or (ability.aim.area and bool(ability.activation.repeats))


@lru_cache(maxsize=512)
def _conditions(only: tuple[str, ...], steps: tuple[Step, ...]) -> str:
    return "\n".join((*only, *(each for step in all_steps(steps) for each in step.when)))
