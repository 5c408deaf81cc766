"""Who is at the table, and keeping their numbers in step with the rules."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.abilities.interpreter import trigger
from fullround_rules.engine.effects import add_effect, time_out
from fullround_rules.engine.encounter.difficulty import is_rated
from fullround_rules.engine.encounter.gear import as_saved, carrying, still_spent
from fullround_rules.engine.encounter.turns import end_fight, next_turn, still_up, take_position
from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.vitals import max_hp_of, settled_unless_dead, with_scores_at_zero
from fullround_rules.errors import NotAllowed
from fullround_rules.model.abilities.effect import condition
from fullround_rules.model.abilities.printed_buffs import printed_effects
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Joined, Vitals, Who
from fullround_rules.model.state import MAX_COMBATANTS, Combatant
from fullround_rules.records import changed


def fresh(book: Rulebook, sheet: Sheet, combatant_id: int) -> Combatant:
    hp = book.max_hp(sheet)
    new = Combatant(combatant_id, sheet.name, sheet, hp, hp, effects=printed_effects(sheet))
    return book.fitted(carrying(new, sheet))


def join(scene: Scene, newcomer: Combatant) -> Combatant:
    """Add a combatant. The current turn does not change, and no start-of-turn effect repeats."""
    present = scene.in_order()
    if len(present) >= MAX_COMBATANTS:
        raise NotAllowed(f"A channel holds at most {MAX_COMBATANTS} combatants.")
    if any(other.name.casefold() == newcomer.name.casefold() for other in present):
        raise NotAllowed(f"The name {newcomer.name} is taken here. Choose another, or remove them.")
    newcomer = scene.put(changed(newcomer, id=scene.next_id))
    scene.next_id += 1
    scene.emit(Joined(Who.of(newcomer), Vitals.of(newcomer)))
    if scene.round:
        take_position(scene, newcomer.id)
        for effect in scene[newcomer.id].effects:
            if effect.rounds:
                time_out(scene, newcomer.id, effect, effect.rounds)
    return scene[newcomer.id]


def summon(
    scene: Scene,
    summoner: Combatant,
    creature: Combatant,
    rounds: int | None,
    tie: str = "summoned",
    use: Use | None = None,
) -> None:
    """Add a creature on its summoner's side, ready to act. It stays while the effect `tie` does."""
    own = changed(creature, foe=summoner.foe, owner=summoner.owner, summoner=summoner.id)
    joined = join(scene, changed(own, last_turn=scene.round, at=summoner.at))
    effect = changed(condition(tie), source=summoner.id)
    if use and use.spell:
        effect = changed(effect, spell=use.spell, caster_level=int(use.values["CL"]))
    add_effect(scene, joined.id, effect, rounds, source=Who.of(summoner), incidental=True)
    if tie == "summoned":
        trigger(Use(scene, summoner.id), summoner.features, "summon", joined.id)


def leave(scene: Scene, combatant_ids: list[int]) -> None:
    """Remove combatants. If the current turn was theirs, it passes."""
    theirs = any(scene.is_up(scene[leaver]) for leaver in combatant_ids)
    for leaver in (scene[combatant_id] for combatant_id in combatant_ids):
        scene.cleared_away += (leaver.own_sheet.cr,) * (is_rated(leaver) and leaver.down)
        scene.remove(leaver.id)
    if theirs and not still_up(scene):
        if any(c.life != "dead" for c in scene.in_order()):
            next_turn(scene)
        else:
            end_fight(scene)


def with_sheet(book: Rulebook, combatant: Combatant, sheet: Sheet) -> Combatant:
    """Replace the sheet. An unhurt combatant stays at full HP, and a hurt one keeps its HP."""
    if sheet.gear != combatant.sheet.gear:
        stocked = carrying(combatant, still_spent(as_saved(combatant), sheet))
        combatant, sheet = changed(stocked, sheet=combatant.sheet), stocked.sheet
    if sheet.buffs != combatant.sheet.buffs:
        gained = tuple(effect for effect in combatant.effects if not effect.printed)
        combatant = changed(combatant, effects=printed_effects(sheet) + gained)
    max_hp = max_hp_of(changed(combatant, sheet=sheet), book)
    hp = max_hp if combatant.hp >= combatant.max_hp else min(combatant.hp, max_hp)
    edited = book.fitted(changed(combatant, sheet=sheet, hp=hp, max_hp=max_hp))
    return settled_unless_dead(with_scores_at_zero(edited, book), book)


def change_rules(scene: Scene, book: Rulebook) -> None:
    """Switch rules, keeping each combatant's fraction of HP. Switching back restores exact HP."""
    scene.book = book
    for old in scene.in_order():
        max_hp = max_hp_of(old, book)
        new = book.fitted(changed(old, max_hp=max_hp))
        if max_hp != old.max_hp:
            earlier = old.hp_before_conversion
            if earlier and (earlier[0], earlier[2]) == (old.hp, max_hp):
                hp = earlier[1]
            else:
                hp = old.hp if old.hp <= 0 else max(1, old.hp * max_hp // old.max_hp)
            nonlethal, before = old.nonlethal * max_hp // old.max_hp, (hp, old.hp, old.max_hp)
            new = changed(new, hp=hp, nonlethal=nonlethal, hp_before_conversion=before)
        scene.put(settled_unless_dead(new, book))
