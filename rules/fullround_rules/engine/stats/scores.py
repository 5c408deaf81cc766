"""Current ability scores and size. Printed totals are kept, and changes are added as terms."""

from typing import NamedTuple

from fullround_rules.engine.stats.situation import Situation, situation_of
from fullround_rules.engine.stats.stacking import gather, total
from fullround_rules.model.abilities.printed_buffs import ended_temporary_hp
from fullround_rules.model.creatures.sheet import SIZE_MODIFIERS, SIZES, Size, modifier
from fullround_rules.model.events import Term, total_of
from fullround_rules.model.modifier import SCORES, Score
from fullround_rules.model.state import Combatant, ScoreLoss

_USUAL = 10
"""Assumed for an unknown score, so that a bonus or penalty still changes its modifier."""
_SCORE_NAMES = {score[:3].upper(): score for score in SCORES}
_NO_LOSS = {score: ScoreLoss(score) for score in SCORES}
_WHOLE_SCORES = {score.upper(): score for score in SCORES}


class LiveScore(NamedTuple):
    printed: int
    """The modifier that the sheet's totals hold."""
    now: int
    label: str
    """The names of the effects and losses that changed the score."""
    value: int | None
    """The current score, after bonuses, damage, drain and penalties."""
    lost: bool = False
    """Damage and drain have reduced the score to 0."""

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.shifted(self.now - self.printed)

    def shifted(self, amount: int) -> tuple[Term, ...]:
        return (Term(self.label, amount),) if amount else ()


def has_changes(situation: Situation) -> bool:
    return situation.features.moves_scores or bool(situation.me.score_losses)


def loss_of(combatant: Combatant, name: Score) -> ScoreLoss:
    for loss in combatant.score_losses:
        if loss.score == name:
            return loss
    return _NO_LOSS[name]


def live_score(situation: Situation, name: Score) -> LiveScore:
    me = situation.me
    known: int | None = getattr(me.sheet.abilities, name)
    printed = modifier(known)
    may_differ = name in situation.features.sources or me.score_losses
    if not may_differ or (name == "constitution" and me.has("no constitution")):
        return LiveScore(printed, printed, "", known)
    terms, loss = gather(situation, name), loss_of(me, name)
    if not (terms or loss.damage or loss.drain):
        return LiveScore(printed, printed, "", known)
    short = name[:3].title()
    labels = [term.label for term in terms]
    labels += [f"{short} damage"] * bool(loss.damage) + [f"{short} drain"] * bool(loss.drain)
    bonus = sum(term.amount for term in terms if term.amount > 0)
    penalty = bonus - total_of(terms)
    score = (_USUAL if known is None else known) + bonus - loss.drain
    if situation.edition == "pf1":
        now = modifier(score) - (loss.damage + penalty) // 2
    else:
        now = modifier(score - loss.damage - penalty)
    label = " and ".join(dict.fromkeys(labels))
    if known is None:
        return LiveScore(printed, now, label, None)
    lost = bool(loss.damage or loss.drain) and loss.damage >= score
    # A penalty never takes a score below 1.
    value = 0 if lost else max(min(1, known), score - loss.damage - penalty)
    return LiveScore(printed, max(-5, now), label, value, lost)


def score_of(combatant: Combatant, name: Score, edition: str) -> LiveScore:
    return live_score(situation_of(combatant, edition), name)


class LiveSize(NamedTuple):
    size: Size
    steps: int
    terms: tuple[Term, ...]
    """The change in the size modifier to attacks and AC."""


def live_size(situation: Situation) -> LiveSize:
    printed = situation.me.sheet.size
    terms = gather(situation, "size")
    if not terms:
        return LiveSize(printed, 0, ())
    # Two effects that enlarge do not add up, and nor do two that reduce.
    amounts = [term.amount for term in terms]
    at = SIZES.index(printed) + max(0, *amounts) + min(0, *amounts)
    size = SIZES[min(max(at, 0), len(SIZES) - 1)]
    change = SIZE_MODIFIERS[size] - SIZE_MODIFIERS[printed]
    steps = SIZES.index(size) - SIZES.index(printed)
    return LiveSize(size, steps, (Term(f"size {size}", change),) if change else ())


def hp_change(combatant: Combatant, edition: str) -> int:
    """What Constitution and negative levels do to the sheet's hit points."""
    situation = situation_of(combatant, edition)
    sheet = combatant.sheet
    ended = ended_temporary_hp(sheet, combatant.effects)
    if not has_changes(situation):
        return -ended
    # Pathfinder's undead take hit points from Charisma.
    undead = sheet.creature_type == "undead" and edition == "pf1"
    score = live_score(situation, "charisma" if undead else "constitution")
    change = (score.now - score.printed) * (sheet.hit_dice or 1)
    return change + total_of(gather(situation, "hp")) - ended


def number_of(combatant: Combatant, name: str, edition: str) -> int:
    """`HD`, `BAB`, `CL`, `HP`, `SIZE` (0 is Medium), `STR`, `STRENGTH` or `witch_level`."""
    if name.endswith("_level"):
        return combatant.sheet.level_in(name.removesuffix("_level").replace("_", " "))
    sheet, situation = combatant.sheet, situation_of(combatant, edition)
    match name:
        case "HD":
            return sheet.hit_dice or 1
        case "BAB":
            return sheet.bab or 0
        case "SIZE":
            return SIZES.index(sheet.size) - SIZES.index("Medium")
        case "HP":
            # On the sheet's scale, since a house rule may have converted hit points.
            whole = max(1, sheet.hp + hp_change(combatant, edition))
            return (
                -(-combatant.hp * whole // combatant.max_hp) if combatant.hp > 0 else combatant.hp
            )
        case "CL":
            printed = max((spell.caster_level or 0 for spell in sheet.spells), default=0)
            return max(1, (printed or sheet.hit_dice or 1) + total(situation, "caster level"))
    if name.endswith("_gained"):
        score = live_score(situation, _SCORE_NAMES[name.removesuffix("_gained")])
        return score.now - score.printed
    if name in _WHOLE_SCORES:
        score = live_score(situation, _WHOLE_SCORES[name])
        return 10 + 2 * score.now if score.value is None else score.value
    return live_score(situation, _SCORE_NAMES[name]).now
