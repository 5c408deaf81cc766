"""The GM's form for one combatant's HP, guard and conditions. It is one change, with one undo."""

from collections.abc import Sequence
from dataclasses import replace

from fullround.cogs.encounter.edits import COMBATANT_FIELDS
from fullround.cogs.encounter.gm_screen import with_screen
from fullround.cogs.sheets.fields import whole
from fullround.cogs.turns.commands import answer_with_turn
from fullround.core.buttons import present
from fullround.core.dispatch import require_switch
from fullround.core.forms import opening
from fullround.core.request import Press
from fullround.core.session import Later, Session, then
from fullround.presentation.controls import STALE, ChooseToAdjust, Control, key_of, number_in
from fullround.presentation.reply import (
    MAX_CHOICES,
    Choice,
    Form,
    Question,
    Reply,
)
from fullround_rules.engine.abilities.interpreter import finish_effects
from fullround_rules.engine.effects import add_effect
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import condition
from fullround_rules.model.creatures.sheet import MAX_HP
from fullround_rules.model.events import Edited, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import record

CONDITIONS = (
    *("blinded", "confused", "cowering", "dazed", "dazzled", "deafened", "entangled"),
    *("exhausted", "fascinated", "fatigued", "flat-footed", "frightened", "grappled"),
    *("helpless", "invisible", "nauseated", "panicked", "paralysed", "petrified", "pinned"),
    *("prone", "shaken", "sickened", "staggered", "stunned"),
)


@record
class Adjust(Control):
    tag = "adjust"
    combatant: int


def _form(c: Combatant, ending: Sequence[Choice]) -> Form:
    """The fields start empty, so that an untouched field can't overwrite a newer value."""
    how = "12 sets it, -5 takes away, +5 adds"
    questions = [Question("hp", f"HP: now {c.hp} of {c.max_hp}", how, longest=7)]
    if c.guard:
        questions.append(Question("guard", "Guard: now {} of {}".format(*c.guard), how, longest=7))
    conditions = tuple(Choice(name, name) for name in CONDITIONS)
    questions.append(Question("add", "Add conditions", choices=conditions))
    questions.append(Question("rounds", "For how many rounds", "Until removed", longest=4))
    if ending:
        questions.append(Question("end", "End effects", choices=tuple(ending[:MAX_CHOICES])))
    return Form(c.name, Adjust(c.id), tuple(questions))


def _target(session: Session, combatant_id: int) -> Combatant:
    session.require_table("That")
    session.require_gm("change someone from this view")
    return present(session, combatant_id)


def _opened(session: Session, combatant_id: int) -> Reply:
    target = _target(session, combatant_id)
    names = dict.fromkeys(
        effect.name for effect in target.effects if not effect.ability.lasting.hidden
    )
    return opening(_form(target, [Choice(name, key_of(name)) for name in names]))


async def open_form(session: Session, menu: ChooseToAdjust, press: Press) -> Reply:
    return _opened(session, number_in(press.value))


def _number(typed: str, what: str, least: int) -> int:
    try:
        return whole(typed, least, MAX_HP)
    except Refusal as refusal:
        raise Refusal(f"{what}: {refusal.reason} Nothing was changed.") from None


def _total(typed: str, what: str, now: int, most: int) -> int:
    """A sign makes it a change, which stops at the maximum."""
    amount = _number(typed, what, -MAX_HP)
    return min(most, now + amount) if typed[0] in "+-−–" else amount


def _set(scene: Scene, target_id: int, field: str, total: int) -> None:
    scene.watch(target_id)
    edited = scene.put(COMBATANT_FIELDS[field](scene, scene[target_id], str(total)))
    scene.emit(Edited(Who.of(edited), field, str(total)))


async def adjust(session: Session, form: Adjust, press: Press) -> Reply | Later:
    if not press.answers:
        return _opened(session, form.combatant)
    target, scene = _target(session, form.combatant), session.scene()
    hp, guard, adding, rounds, ending = (
        press.answers.get(name, "").strip() for name in ("hp", "guard", "add", "rounds", "end")
    )
    if not (hp or guard or adding or ending):
        raise Refusal("No HP, guard or condition was given, so nothing was changed.")
    if hp:
        _set(scene, target.id, "hp", _total(hp, "HP", target.hp, target.max_hp))
    if guard:
        require_switch(session, "threshold", "Changing a guard")
        _set(scene, target.id, "threshold", max(0, _total(guard, "Guard", *target.guard or (0, 0))))
    finish_effects(scene, target.id, lambda effect: key_of(effect.name) in ending.split(","))
    length = _number(rounds, "Rounds", 1) if rounds else None
    for name in filter(None, adding.split(",")):
        if name not in CONDITIONS:
            raise Refusal(STALE)
        add_effect(scene, target.id, condition(name), length)
    session.command = "encounter edit"
    reply = answer_with_turn(session, await session.record(scene))
    # The screen itself shows what was set.
    return with_screen(session, then(reply, lambda done: replace(done, private=[])))
