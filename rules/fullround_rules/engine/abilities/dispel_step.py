"""The `Dispel` step: which spells on a creature a dispel check ends."""

from collections.abc import Iterator
from typing import NamedTuple

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.stats.scores import number_of
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import named
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.features import Held, is_helpful
from fullround_rules.model.abilities.steps import Dispel
from fullround_rules.model.against import kinds_of_spell
from fullround_rules.model.events import Checked, LeftToTable, Term, Who
from fullround_rules.model.spell_durations import APART, INSTANTANEOUS, UNDISPELLED
from fullround_rules.model.spell_lists import least_levels
from fullround_rules.model.state import Combatant

_AFTERMATH = ("prone", "dropped weapon", "burning", "banished")
"""What a spell can cause that is no magic itself."""
_AFFLICTIONS = ("curse", "poison", "disease")
_HIGHEST_REVERSED = 5


class _Casting(NamedTuple):
    spell: str
    effects: tuple[Effect, ...]
    caster_level: int
    is_assumed: bool

    @property
    def level(self) -> int:
        return (least_levels(self.spell) or (0, 0))[0]

    @property
    def affliction(self) -> str | None:
        return next(filter(None, map(_affliction, self.effects)), None)

    @property
    def is_boon(self) -> bool:
        return is_helpful(self.effects[0]) and not self.effects[0].failed

    def dc(self, step: Dispel) -> int:
        first = self.effects[0]
        own = first.failed.dc if first.failed else first.dc
        return own if own and self.affliction in step.afflictions else 11 + self.caster_level


def _affliction(effect: Effect) -> str | None:
    if "curse" in effect.against:
        return "curse"
    return next((kind for kind in _AFFLICTIONS if kind in effect.ability.tags), None)


def _spell_of(effect: Effect) -> str | None:
    """A buff that was added by hand is taken to come from the spell of its name."""
    if effect.id in _AFTERMATH or effect.ability.lasting.hidden:
        return None
    if effect.spell or effect.id == "summoned" or _affliction(effect):
        return effect.spell or effect.name
    spell = named("spell", (effect.id or effect.name).removesuffix(" (3.5)"))
    return spell.id if spell and is_helpful(effect) else None


def _castings(use: Use, target: Combatant) -> Iterator[_Casting]:
    found: dict[tuple[str, int | None, int | None, int | None], list[Effect]] = {}
    for effect in target.effects:
        if spell := _spell_of(effect):
            dc = effect.dc if effect.course else None
            found.setdefault((spell, effect.caster_level, effect.source, dc), []).append(effect)
    for (spell, level, *_), effects in found.items():
        summoner = use.scene.combatants.get(target.summoner or 0)
        if summoner and effects[0].id == "summoned":
            level = level or number_of(summoner, "CL", use.scene.book.edition)
        carried = (i.caster_level for i in target.sheet.gear if i.name.endswith(f" of {spell}"))
        guess = next(filter(None, carried), (least_levels(spell) or (1, 1))[1])
        yield _Casting(spell, tuple(effects), level or guess, level is None)


def _is_within_reach(step: Dispel, casting: _Casting, edition: str) -> bool:
    if casting.affliction in step.afflictions:
        return True
    if step.only:
        kinds = {*kinds_of_spell(casting.spell) - set(_AFFLICTIONS), casting.affliction}
        # Pathfinder sets no bar of level on what stone to flesh reverses.
        petrified = edition == "pf1" and casting.spell == "flesh to stone"
        beyond = casting.spell in INSTANTANEOUS and not petrified
        is_low = not beyond or casting.level <= _HIGHEST_REVERSED
        return is_low and not kinds.isdisjoint(step.only) and not casting.is_boon
    return not (casting.affliction or casting.spell in INSTANTANEOUS | UNDISPELLED)


def _is_apart(casting: _Casting) -> bool:
    """Whether the spell only shows on its caster, and lies elsewhere, as a flaming sphere does."""
    entry = named("spell", casting.spell)
    remote = casting.spell in APART or bool(entry and entry.activation.repeats)
    return all(e.is_among(["concentrating"]) or (remote and not e.id) for e in casting.effects)


def _stops(casting: _Casting) -> int:
    modifiers = (m for e in casting.effects for m in Held(e.ability, e).modifiers)
    return max((m.amount for m in modifiers if m.stat == "spell levels stopped"), default=0)


def _candidates(use: Use, step: Dispel, target: Combatant) -> list[_Casting]:
    """In the order that they are tried. Among equals, the one that the caster wants gone."""
    edition = use.scene.book.edition
    every = [each for each in _castings(use, target) if _is_within_reach(step, each, edition)]
    own_level = (least_levels(use.spell or "") or (0, 0))[0]
    # Behind a globe that the spell can't enter, only the globe can be reached.
    if globes := [each for each in every if _stops(each) >= max(1, own_level)]:
        # 3.5's area dispel can't bring one down.
        every = [] if edition == "3.5" and int(use.values["count"]) > 1 else globes
    if wanted := str(use.values.get("named", "")):
        every = [c for c in every if any(wanted in n for n in (c.spell, c.effects[0].name))]
        if not every and int(use.values["count"]) == 1:
            raise Refusal(f"{target.name} has no spell called “{wanted}” that {use.name} can end.")
    else:
        every = [each for each in every if not _is_apart(each)]
    is_foe = target.foe != use.scene[use.actor or 0].foe
    return sorted(every, key=lambda c: (-c.caster_level, c.is_boon != is_foe, -c.level))


def dispelled(use: Use, step: Dispel, target: Combatant) -> Iterator[tuple[Effect, ...]]:
    """Roll the checks, and yield the effects of each spell that ends."""
    scene, castings = use.scene, _candidates(use, step, target)
    most, bonus = int(use.text(step.dispel, target)), int(use.text(step.bonus, target))
    ended, tried = 0, list[_Casting]()

    def passes(casting: _Casting, shown: bool) -> bool:
        if step.each or step not in use.rolled:
            use.rolled[step] = scene.dice.roll(20, "dispel check")
        die, giver = use.rolled[step], scene.combatants.get(casting.effects[0].source or 0)
        success = bool(die + bonus >= casting.dc(step))
        if success or shown:
            who, terms = scene.who(use.actor or 0), (Term("caster level", bonus),)
            # The DC gives away a caster level, so it is as secret as the target's numbers.
            source = Who.of(giver if giver and giver.foe and not giver.unseen else target)
            what = casting.affliction or casting.spell
            cause = what if success or step.each else "its spells"
            check = (
                who,
                "caster level check" if step.only else "dispel check",
                die,
                terms,
                die + bonus,
                casting.dc(step),
                success,
            )
            scene.emit(Checked(*check, source=source, cause=cause))
        return success

    for casting in castings:
        # A summoned creature's own spell and an affliction are tried besides the rest.
        extra = bool(casting.affliction) or (
            casting.effects[0].id == "summoned" and use.values["count"] != 1
        )
        if ended >= most and not extra:
            continue
        tried.append(casting)
        is_own = casting.effects[0].source == use.actor and not step.only
        if is_own or passes(casting, step.each or (not ended and casting is castings[-1])):
            ended += not extra
            yield casting.effects
    notes = ["a caster level that is not known, and is taken as the least"] * any(
        each.is_assumed and each.dc(step) == 11 + each.caster_level for each in tried
    )
    if any(not (e.spell or _spell_of(e)) and named("spell", e.id or "") for e in target.effects):
        notes.append("any harmful effect that was added by hand, if a spell gave it")
    sheet = target.sheet
    fixed = [s.name for s in sheet.spells if s.constant and s.name not in sheet.printed_with]
    if fixed and not step.only and ended < most:
        notes.append("any constant spell that is not among its effects")
    if notes:
        scene.emit(LeftToTable(Who.of(target), use.name, "; ".join(notes)))
