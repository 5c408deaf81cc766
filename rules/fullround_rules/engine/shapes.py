"""The `TakeShape` step, and changing back."""

from fullround_rules.engine.abilities.context import Use
from fullround_rules.engine.checks.skills import FOR_EACH_SIZE
from fullround_rules.engine.effects import add_effect, end_effects, is_immune_to
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.scores import number_of
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import condition
from fullround_rules.model.abilities.steps import TakeShape
from fullround_rules.model.creatures.own_body import body_of
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.creatures.sheet import SIZES, Sheet, modifier
from fullround_rules.model.events import Immune, LeftToTable, Who
from fullround_rules.model.modifier import SCORES, Modifier
from fullround_rules.model.shapes.forms import (
    COLOURS,
    FORMS,
    SPELL_BODIES,
    Form,
    SpellBody,
    colour_of,
    form_for,
    is_mute,
    keeps_gear,
    lent_defences,
    table_for,
)
from fullround_rules.model.shapes.shaped_sheet import shaped
from fullround_rules.model.state import Combatant
from fullround_rules.model.syntax.modifiers import read_modifiers
from fullround_rules.readers.attack_line import read_printed
from fullround_rules.records import changed

SHAPE = "shape"
_NO_CREATURE = "the whole shape. Next time, save a creature with /bestiary import and choose it"
_DISGUISE = 10
_OF_OWN_SIZE = {
    size: read_modifiers(text)
    for size, text in {
        "Fine": "+6 strength, -6 dexterity",
        "Diminutive": "+6 strength, -4 dexterity",
        "Tiny": "+4 strength, -2 dexterity",
        "Large": "-4 strength, +2 dexterity, -2 constitution",
        "Huge": "-8 strength, +4 dexterity, -4 constitution",
        "Gargantuan": "-12 strength, +4 dexterity, -6 constitution",
        "Colossal": "-16 strength, +4 dexterity, -8 constitution",
    }.items()
}
"""In Pathfinder, a creature's scores first become those of a Small or Medium one."""
_MELDED = read_modifiers(
    "no gear, no materials if not feat eschew materials and not feat natural spell"
    " and not class sorcerer"
)


def take_shape(use: Use, step: TakeShape, subject: Combatant, creature: Sheet | None) -> None:
    scene, table = use.scene, use.text(step.shape, subject)
    colour, gives = str(use.values["choice"]), tuple[Modifier, ...]()
    if creature and (table := table_for(table, creature)) in SPELL_BODIES:
        colour = colour_of(creature) or colour
    if body := SPELL_BODIES.get(table):
        creature, gives = _dragon(body, colour), COLOURS[colour].defences(body)
    if creature is None:
        scene.emit(LeftToTable(Who.of(subject), use.name, _NO_CREATURE))
        return
    form = _form(use, step, table, subject, creature)
    if is_immune_to(subject, condition(SHAPE), scene.book.edition):
        scene.emit(Immune(Who.of(subject), use.name))
        return
    own, dc = leave_shape(scene, subject.id).sheet, use.own_dc()
    level = use.values.get("CL") if use.spell else None
    effect = changed(
        condition(SHAPE),
        name=f"{use.name} ({creature.name})",
        modifiers=_modifiers(step, form, own, creature) + gives,
        failed=use.failed,
        source=use.actor,
        spell=use.spell,
        caster_level=None if level is None else int(level),
    )
    rounds = None
    if step.rounds:
        rounds = int(use.text(step.rounds, subject)) * (1 + ("extended" in use.tags))
    add_effect(scene, subject.id, effect, rounds, source=use.source)
    bearer = scene[subject.id]
    sheet = shaped(own, creature, form, dc, number_of(bearer, "STR", scene.book.edition))
    own_body = body_of(own, sheet)
    spent = tuple(each for each in bearer.spent if each[0] not in own_body.lent)
    scene.put(changed(_rearmed(bearer, sheet), own_body=own_body, spent=spent))
    if left := _left(own, creature, is_spell=use.spell is not None):
        scene.emit(LeftToTable(Who.of(bearer), use.name, "; ".join(left)))


def leave_ended_shapes(scene: Scene) -> None:
    """Give its own body back to each whose shape has ended, however that came about."""
    for c in [c for c in scene.combatants.values() if c.own_body]:
        if all(effect.id != SHAPE for effect in c.effects):
            scene.put(changed(_rearmed(c, c.own_sheet), own_body=None))


def leave_shape(scene: Scene, combatant_id: int) -> Combatant:
    end_effects(scene, combatant_id, lambda effect: effect.id == SHAPE)
    leave_ended_shapes(scene)
    return scene[combatant_id]


def _rearmed(combatant: Combatant, sheet: Sheet) -> Combatant:
    """Its last attack was another body's, so it is not offered again."""
    return changed(combatant, sheet=sheet, last_attack=None, wielding=None)


def _form(use: Use, step: TakeShape, table: str, subject: Combatant, creature: Sheet) -> Form:
    if (form := form_for(table, creature)) is None:
        kinds = ", ".join(each.kind for each in FORMS[table])
        what = f"{creature.size} {creature.creature_type}".lower()
        raise Refusal(f"{creature.name} ({what}) is no form for {use.name}. It allows: {kinds}.")
    if step.most_hd and (creature.hit_dice or 1) > int(use.text(step.most_hd, subject)):
        use.scene.limit(f"{creature.name} has too many Hit Dice for this {use.name}.")
    own = subject.own_sheet
    is_near = abs(_steps(own, creature)) <= 1 and own.creature_type == creature.creature_type
    if form.own_kind and not is_near:
        use.scene.limit(
            f"{use.name.capitalize()} needs a form of its caster's type, within a size."
        )
    return form


def _steps(own: Sheet, creature: Sheet) -> int:
    return SIZES.index(creature.size) - SIZES.index(own.size)


def _dragon(body: SpellBody, colour: str) -> Sheet:
    breath = Special(
        "breath weapon",
        dice=body.breath,
        damage=f"{body.breath} {COLOURS[colour].energy}",
        dc=1,
        save="reflex",
        half=True,
        uses=body.uses,
        recharge=body.recharge,
    )
    presence = Special("frightful presence", "aura", dc=1, save="will")
    routines = read_printed(body.attacks, ranged=None)[0]
    blank = Sheet(f"{colour} dragon", 10, 10, 10, 1, creature_type="dragon", body="winged")
    return changed(blank, size=body.size, routines=routines, specials=(breath, presence))


def _modifiers(step: TakeShape, form: Form, own: Sheet, creature: Sheet) -> tuple[Modifier, ...]:
    found = form.modifiers + lent_defences(form, creature) + _on_skills(own, creature)
    found += _copied(own, creature, form) if form.copies else _OF_OWN_SIZE.get(own.size, ())
    if not keeps_gear(creature):
        found += _MELDED
    if is_mute(creature):
        when = (f"not {step.speaks_if}",) if step.speaks_if else ()
        found += (Modifier("no speech", when=when), Modifier("no gestures", when=when))
    return found


def _on_skills(own: Sheet, creature: Sheet) -> tuple[Modifier, ...]:
    steps = _steps(own, creature)
    sized = (Modifier("skill", each * steps, of=name) for name, each in FOR_EACH_SIZE.items())
    return Modifier("skill", _DISGUISE, of="disguise"), *(each for each in sized if each.amount)


def _copied(own: Sheet, creature: Sheet, form: Form) -> tuple[Modifier, ...]:
    """3.5's shape has the creature's physical scores, but its bearer's hit points."""
    found = [Modifier("ac", creature.armour.natural, "growth")]
    for score in () if form.own_kind else SCORES[:3]:
        mine, theirs = (getattr(each.abilities, score) or 10 for each in (own, creature))
        found.append(Modifier(score, theirs - mine))
        if score == "constitution":
            found.append(Modifier("hp", (modifier(mine) - modifier(theirs)) * (own.hit_dice or 1)))
    return tuple(each for each in found if each.amount)


def _left(own: Sheet, creature: Sheet, is_spell: bool) -> list[str]:
    """What the sheet gives too little to work out."""
    unknown = {
        "its attack bonus, since the sheet has no BAB": own.bab is None,
        "its Strength, which the sheet lacks": own.abilities.strength is None,
        "losing its armour's AC": "touch" in own.assumed and not keeps_gear(creature),
        "losing the abilities of its own body": own.creature_type != "humanoid",
        "the form's senses and ways of moving": is_spell,
    }
    return [what for what, is_unknown in unknown.items() if is_unknown]
