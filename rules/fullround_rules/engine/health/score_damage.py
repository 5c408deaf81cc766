"""Ability damage, ability drain and negative levels: taking them, and getting them back."""

from fullround_rules.engine.effects import add_effect, end_effects, replace_effect, same_effect
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.scores import loss_of
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.vitals import interrupted, put_changed
from fullround_rules.model.abilities.effect import condition
from fullround_rules.model.events import EffectBegan, Immune, ScoreChanged, Who
from fullround_rules.model.modifier import SCORES, Score
from fullround_rules.model.state import Combatant
from fullround_rules.model.syntax.damage import NEGATIVE_LEVEL
from fullround_rules.records import changed


def _score_in(kind: str) -> tuple[Score, bool]:
    return next(score for score in SCORES if kind.startswith(score)), kind.endswith("drain")


def is_immune_to_loss(target: Combatant, kind: str, edition: str) -> bool:
    """`kind` is a score, a score and `drain`, or a negative level."""
    situation = situation_of(target, edition)
    if kind == NEGATIVE_LEVEL:
        return situation.is_immune("energy drain")
    score, drain = _score_in(kind)
    scores = target.sheet.abilities
    # If the other scores are printed, a missing score is a nonability and not an unknown.
    if getattr(scores, score) is None and sum(v is not None for v in vars(scores).values()) >= 3:
        return scores.wisdom is not None and scores.charisma is not None
    names = ["ability drain" if drain else "ability damage"]
    return situation.is_immune(*names, *["physical ability damage"] * (score in SCORES[:3]))


def change_score(
    scene: Scene,
    target_id: int,
    kind: str,
    amount: int,
    source: Who | None = None,
    cause: str = "",
    rolled: tuple[str, tuple[int, ...]] = ("", ()),
    dc: int | None = None,
) -> None:
    """Apply ability damage, drain or negative levels; a negative amount heals them. `dc` is for the
    save to remove a negative level."""
    target = scene[target_id]
    if amount > 0:
        if is_immune_to_loss(target, kind, scene.book.edition):
            what = kind if kind.endswith(("drain", "level")) else f"{kind} damage"
            scene.emit(Immune(Who.of(target), what))
            return
        target = scene.put(interrupted(target, scene.book))
    if kind == NEGATIVE_LEVEL:
        _change_levels(scene, target, amount, source, cause, dc)
        return
    score, drain = _score_in(kind)
    old = loss_of(target, score)
    amount = max(amount, -(old.drain if drain else old.damage))
    new = changed(old, drain=old.drain + amount * drain, damage=old.damage + amount * (not drain))
    losses = (*(loss for loss in target.score_losses if loss is not old), new)
    put_changed(
        scene, changed(target, score_losses=tuple(x for x in losses if x.damage or x.drain))
    )
    scene.emit(ScoreChanged(Who.of(target), score, amount, drain, source, cause, *rolled))


def _change_levels(
    scene: Scene, target: Combatant, amount: int, source: Who | None, cause: str, dc: int | None
) -> None:
    effect = changed(
        condition(NEGATIVE_LEVEL), size=amount, dc=dc, source=source.id if source else None
    )
    old = same_effect(target, effect)
    if amount > 0:
        add_effect(scene, target.id, effect, source=source, cause=cause)
    elif old and (old.size or 1) + amount > 0:
        fewer = changed(old, size=(old.size or 1) + amount)
        replace_effect(scene, target.id, old, fewer)
        scene.emit(
            EffectBegan(Who.of(target), old.name, None, None, False, fewer.detail, "healing")
        )
    else:
        end_effects(scene, target.id, lambda each: each is old)
