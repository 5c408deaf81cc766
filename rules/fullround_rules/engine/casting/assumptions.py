"""What a casting took for granted, and that its card must name."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.casting.orders import helps
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.steps import Step, all_steps
from fullround_rules.model.creatures.attack import ALIGNMENTS
from fullround_rules.model.events import LeftToTable, Who
from fullround_rules.model.spell_demands import PATHFINDER_ONLY, long_casting_time
from fullround_rules.model.state import Combatant

_READS_ALIGNMENT = re.compile(rf"target is (?:{'|'.join(ALIGNMENTS)})")


def name_assumptions(use: Use, ability: Ability, targets: Sequence[int], running: bool) -> None:
    scene = use.scene
    caster = scene[use.actor or 0]
    notes = dict.fromkeys(note for t in targets for note in _about(use, ability, scene[t]))
    time = long_casting_time(ability.id, scene.book.edition)
    # A summoner's spell-like summons are a standard action.
    quick = "quickened" in use.tags or (use.values["innate"] and caster.sheet.level_in("summoner"))
    if scene.book.edition == "3.5" and ability.id in PATHFINDER_ONLY and not running:
        notes["allowing a spell that 3.5 lacks"] = None
    if time and scene.round and not (running or quick):
        notes[f"its casting time of {time}, which is taken to be over"] = None
    if "teleportation" in ability.tags:
        travellers = (situation_of(scene[t], scene.book.edition) for t in (caster.id, *targets))
        if any(each.is_immune("teleportation") for each in travellers):
            notes["a dimensional anchor, which keeps its bearer from travelling"] = None
    if notes:
        scene.emit(LeftToTable(Who.of(caster), use.name, "; ".join(notes)))


def _about(use: Use, ability: Ability, target: Combatant) -> Iterator[str]:
    sheet, conditions = target.sheet, _conditions(ability.aim.only, ability.on.get("use", ()))
    if sheet.hit_dice is None and (ability.aim.hit_dice or "target_HD" in conditions):
        yield "Hit Dice that were never given, and are taken as 1"
    unaligned = sheet.alignment is None and set(ALIGNMENTS).isdisjoint(sheet.subtypes)
    if unaligned and _READS_ALIGNMENT.search(conditions):
        yield "an alignment that was never given, and is taken as neutral"
    if helps(use, ability, target) and target.foe != use.scene[use.actor or 0].foe:
        yield "a target on the other side, which is taken to be willing"
    # Lowering spell resistance takes an action, which matters only in a fight.
    boon = ability.aim.resist and target.id != use.actor and helps(use, ability, target)
    if boon and use.scene.round and use.holds(("{target_SR}",), target):
        yield "spell resistance, which is taken to have been lowered"


@lru_cache(maxsize=512)
def _conditions(only: tuple[str, ...], steps: tuple[Step, ...]) -> str:
    return "\n".join((*only, *(each for step in all_steps(steps) for each in step.when)))
