"""Healing from spells and commands, regeneration and fast healing."""

from collections.abc import Sequence
from typing import Literal

from fullround_rules.dice.notation import parse
from fullround_rules.engine.checks.skills import skill_check
from fullround_rules.engine.effects import end_on
from fullround_rules.engine.health.hit_points import restore
from fullround_rules.engine.health.score_damage import change_score
from fullround_rules.engine.health.wounds import SEVERITIES, mend, pay_wound, wound_on
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.engine.stats.stacking import greatest
from fullround_rules.engine.stats.vitals import regenerating
from fullround_rules.engine.temporary_hp import granted
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.printed_buffs import printed_temporary_hp
from fullround_rules.model.abilities.steps import Restore
from fullround_rules.model.events import Healed, Immune, Who
from fullround_rules.model.modifier import SCORES
from fullround_rules.model.state import Combatant, Life
from fullround_rules.records import changed

_FIRST_AID_DC = 15


def refuse_negative(formula: str, amount: int) -> None:
    """Refuse a negative constant, which must be a typo. A negative dice roll just counts as 0."""
    if amount < 0 and not parse(formula).has_dice:
        raise Refusal("An amount can't be negative: /damage takes HP away and /heal restores it.")


def roll_healing(scene: Scene, formula: str) -> tuple[int, tuple[int, ...]]:
    shown: list[int] = []
    amount = scene.roll(formula, "healing", shown)
    refuse_negative(formula, amount)
    return max(0, amount), tuple(shown)


def heal(
    scene: Scene,
    source: Who | None,
    targets: Sequence[int],
    formula: str,
    rolled: tuple[int, tuple[int, ...]] | None = None,
    *,
    wound: str | None = None,
    temporary: bool = False,
    ends_with: str | None = None,
    giver: str = "",
    regenerate: bool = False,
) -> None:
    if temporary and wound:
        raise Refusal("Temporary hit points can't be aimed at a wound.")
    amount, dice = rolled or roll_healing(scene, formula)
    for target in map(scene.__getitem__, targets):
        who = Who.of(target)
        if target.life == "dead":
            scene.limit(f"{target.name} is dead: only the GM can bring back the dead.")
        if temporary:
            printed = printed_temporary_hp(target.sheet, target.effects).get(ends_with or "", 0)
            gained = amount - max(0, printed - (target.max_hp - target.hp))
            scene.emit(Healed(source, who, amount, 0, "temporary", None, formula, dice))
            if after := granted(target, gained, giver, ends_with):
                scene.put(after)
            else:
                scene.emit(Immune(who, giver or "the new grant", "has more"))
            continue
        at, aimed = len(scene.events), wound_on(target, wound) if wound else None
        if aimed:
            lasting = aimed.severity in ("serious", "severed")
            if lasting and not (regenerate or target.sheet.regeneration):
                scene.limit(
                    f"A {aimed.severity} {aimed.part} needs regeneration, or the GM.",
                    f"/heal target:{target.name} amount:4d8+13 wound:{aimed.part} regenerate:true",
                )
            pay_wound(scene, target.id, aimed, aimed.damage if lasting and regenerate else amount)
        restored = restore(scene, target.id, amount)
        part = aimed.part if aimed else None
        scene.events.insert(
            at, Healed(source, who, amount, restored, "healing", part, formula, dice)
        )


def restore_scores(
    scene: Scene, source: Who | None, target_id: int, step: Restore, cause: str
) -> None:
    lost = {x.score: x.drain if step.drain else x.damage for x in scene[target_id].score_losses}
    scores = sorted(filter(lost.get, lost), key=lambda score: -lost[score])
    if step.score in SCORES:
        scores = [score for score in scores if score == step.score]
    for score in scores if step.every_score else scores[:1]:
        whole = step.restore == "all"
        amount, dice = (lost[score], ()) if whole else roll_healing(scene, step.restore)
        kind, rolled = score + " drain" * step.drain, ("" if whole else step.restore, dice)
        change_score(scene, target_id, kind, -amount, source, cause, rolled)


def stabilise(scene: Scene, target_id: int, stable: bool) -> None:
    target = scene[target_id]
    if target.hp < 0 and target.life != "dead":
        scene.watch(target_id)
        life: Life = "alive" if not stable else "stable" if target.life == "alive" else target.life
        scene.put(changed(target, life=life, tended=stable))


def first_aid(scene: Scene, healer: Combatant, patient_id: int, dc: int | None, mod: int) -> None:
    """A Heal check, which stabilises the dying and stops bleeding."""
    if healer.down:
        scene.limit(f"{healer.name} is {healer.state} and can't act.")
    check = skill_check(scene, healer, "heal", _FIRST_AID_DC if dc is None else dc, mod)
    scene.emit(check)
    if check.success:
        stabilise(scene, patient_id, True)
        end_on(scene, patient_id, "healing")


def _stopped_by_healing(combatant: Combatant) -> bool:
    return any("healing" in effect.ability.lasting.ends_on for effect in combatant.effects)


def regrow(scene: Scene, combatant_id: int, rounds: int = 1) -> None:
    """Regeneration and fast healing, over one round or a whole rest."""
    combatant, edition = scene[combatant_id], scene.book.edition
    fast = combatant.sheet.fast_healing
    if "fast healing" in combatant.features.sources:
        fast = max(fast, greatest(situation_of(combatant, edition), "fast healing"))
    regrowth = rounds * combatant.sheet.regeneration if regenerating(combatant) else 0
    amount = regrowth + rounds * fast
    if not amount:
        return
    who, restored = Who.of(combatant), 0
    if combatant.hp < combatant.max_hp or combatant.nonlethal or _stopped_by_healing(combatant):
        if edition == "3.5" and regrowth:
            # 3.5's regeneration heals only nonlethal damage.
            scene.watch(combatant_id)
            restored = min(regrowth, combatant.nonlethal)
            scene.put(changed(combatant, nonlethal=combatant.nonlethal - restored))
            end_on(scene, combatant_id, "healing")
            amount -= regrowth
        restored += restore(scene, combatant_id, amount)
        cause: Literal["regeneration", "fast healing", "rest"] = (
            "rest" if rounds > 1 else "regeneration" if regrowth else "fast healing"
        )
        if restored or (rounds == 1 and amount):
            scene.emit(Healed(None, who, restored if rounds > 1 else amount, restored, cause))
    mend(scene, combatant_id, regrowth, SEVERITIES)
