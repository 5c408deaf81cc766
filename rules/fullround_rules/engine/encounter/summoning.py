"""The `Summon` step: how many come, under what names, and for how long."""

from collections.abc import Callable

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.encounter import roster
from fullround_rules.engine.foes.templates import PLANES, with_templates
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.stacking import total
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.steps import Summon
from fullround_rules.model.creatures.attack import ALIGNMENTS
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import LeftToTable, Who
from fullround_rules.model.state import Combatant
from fullround_rules.model.summon_lists import LISTS, listed_level
from fullround_rules.records import changed

Namer = Callable[[str, int], list[str]]
"""Gives free names for so many copies of a creature."""

MAX_SUMMONED = 20
_NO_CREATURE = "bringing it into the fight, with /encounter summon, since no creature was chosen"
_NOT_SAVED = "with /encounter summon, since no such creature is saved"
_NUMBER = ("1", "1d3", "1d4+1")
"""By how many levels the creature is below the spell."""


def check_room(scene: Scene, summoner: Combatant, coming: int) -> None:
    if sum(c.summoner == summoner.id for c in scene.in_order()) + coming > MAX_SUMMONED:
        raise Refusal(f"One summoner can have at most {MAX_SUMMONED} creatures at once.")


def bring(
    use: Use, step: Summon, summoner: Combatant, creature: Sheet | None, names: Namer | None
) -> None:
    scene = use.scene
    stated = scene.roll(use.text(step.number, summoner), "creatures") if step.number else None
    if creature is None or names is None:
        unsaved = f"bringing {stated} × {use.text(step.summon, summoner)}, {_NOT_SAVED}"
        scene.emit(LeftToTable(Who.of(summoner), use.name, unsaved if stated else _NO_CREATURE))
        return
    own = (e.id for c in scene.in_order() if c.summoner == summoner.id for e in c.effects)
    if step.companion and step.companion in own:
        raise Refusal(f"{summoner.name}'s {step.companion} is here already.")
    number = stated or _number(use, step, summoner, creature)
    check_room(scene, summoner, number)
    rounds = None
    if step.rounds:
        rounds = int(use.text(step.rounds, summoner)) * (1 + ("extended" in use.tags))
    if template := _template(use, step, summoner, creature):
        creature = with_templates(creature, [template], "pf1")
        if not creature.cr:
            what = f"the {template} template's SR, since the sheet has no CR"
            scene.emit(LeftToTable(Who.of(summoner), use.name, what))
        if not (summoner.sheet.is_a("good") or summoner.sheet.is_a("evil")):
            what = "the fiendish template, if its caster prefers that to the celestial"
            scene.emit(LeftToTable(Who.of(summoner), use.name, what))
    is_ally = use.text(step.summon, summoner) == "summon nature's ally"
    is_unaligned = set(ALIGNMENTS).isdisjoint(creature.subtypes)
    if template or (is_ally and is_unaligned and scene.book.edition == "pf1"):
        creature = changed(creature, alignment=summoner.sheet.alignment or creature.alignment)
    fresh = roster.fresh(scene.book, creature, 0)
    for name in names(creature.name, number):
        newcomer = changed(fresh, name=name)
        roster.summon(scene, summoner, newcomer, rounds, step.companion or "summoned", use)


def _template(use: Use, step: Summon, summoner: Combatant, creature: Sheet) -> str | None:
    """Pathfinder's summon monster makes a beast celestial, or for an evil caster fiendish."""
    if use.text(step.summon, summoner) != "summon monster" or use.scene.book.edition != "pf1":
        return None
    has_one = not PLANES.keys().isdisjoint((*creature.templates, *creature.name.lower().split()))
    if has_one or not creature.hit_dice or creature.creature_type not in ("animal", "vermin"):
        return None
    return "fiendish" if summoner.sheet.is_a("evil") else "celestial"


def _number(use: Use, step: Summon, summoner: Combatant, creature: Sheet) -> int:
    scene, spell = use.scene, use.text(step.summon, summoner)

    def leave(what: str) -> None:
        scene.emit(LeftToTable(Who.of(summoner), use.name, what))

    if spell not in LISTS:
        if not creature.is_a(spell):
            scene.limit(f"{creature.name} is no {spell}.")
        return 1
    level = listed_level(spell, creature.name, scene.book.edition)
    if level is None:
        leave(f"whether it can bring {creature.name}, or more than one")
        return 1
    below = int(use.text(step.level, summoner)) - level
    if below < 0:
        scene.limit(f"{creature.name} is on the list of level {level}, too high for {use.name}.")
    if below <= 0:
        return 1
    more = total(use.situation(summoner), "creatures summoned")
    formula, shown = _NUMBER[min(below, 2)], list[int]()
    rolled = scene.roll(formula, "creatures", shown)
    return use.with_metamagic((formula,), rolled, tuple(shown))[0] + more
