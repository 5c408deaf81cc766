"""/cast and /use."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from fullround.cogs.attacks.commands import FullAttack, SingleAttack, Using, order_for
from fullround.cogs.spells.cards import power_notes
from fullround.cogs.spells.creatures import chosen_creature
from fullround.cogs.spells.lookup import as_chosen_from_pool, power_named, slot_named, strike_of
from fullround.core.numbering import numbered
from fullround.core.replies import answer
from fullround.core.request import By, EnteredDice, Mod, Request, Say, Suggest, number, text
from fullround.core.session import Session
from fullround.core.spell_names import spell_named
from fullround.presentation.reply import Reply
from fullround_rules.engine.abilities.powers import METAMAGIC, Power, in_edition
from fullround_rules.engine.attack.options import read_options
from fullround_rules.engine.attack.procedure import attack
from fullround_rules.engine.casting.lasting_spells import running_label
from fullround_rules.engine.casting.metamagic import in_higher_slot
from fullround_rules.engine.casting.orders import CastOrder
from fullround_rules.engine.casting.prepared import in_slot, slots_for
from fullround_rules.engine.casting.procedure import announce, cast
from fullround_rules.engine.casting.values import with_variant
from fullround_rules.engine.maneuvers.special_attacks import check_rake
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Attacked, Checked, Damaged, Event, Used, Who
from fullround_rules.model.state import Combatant, Declared
from fullround_rules.records import changed

_METAMAGIC = METAMAGIC | {"silent": "silent", "still": "still", "stilled": "still"}
_DEFENSIVELY = ("defensively", "casting defensively", "cast defensively")
_INJURED = re.compile(r"(?:injured|damaged|hurt) ([0-9]{1,4})")

Target = Annotated[
    str | None,
    text("One name, several with commas, party or foes. Default: you, if it helps", 2_000),
    Suggest("targets"),
]
Choice = Annotated[
    str | None,
    text("The energy, condition or creature, where it has a choice", 120),
    Suggest("choice"),
]


class Cast(Request):
    """Cast a spell or a spell-like ability"""

    command = "cast"
    example = "/cast spell:fireball target:Orc 1, Orc 2"

    spell: Annotated[str, text("From your sheet, or any other by name", 100), Suggest("spell")]
    target: Target = None
    choice: Choice = None
    using: Annotated[
        str | None,
        text("defensively, injured 7, empower, quicken, or an attack's options"),
        Suggest("using"),
    ] = None
    slot: Annotated[
        str | None,
        text("The prepared spell that a cure or a summons replaces", 100),
        Suggest("slot"),
    ] = None
    caster_level: Annotated[int | None, number("Default: the sheet's, or your level", 1, 99)] = None
    dc: Annotated[int | None, number("The save's DC. Default: the sheet's", 1, 999)] = None
    mod: Mod = 0
    by: By = None
    say: Say = None
    dice: EnteredDice = None


class UseAbility(Request):
    """Use a special ability, a class feature or a saved action"""

    command = "use"
    example = "/use ability:breath weapon target:party"

    ability: Annotated[str, text("From your sheet", 100), Suggest("ability")]
    target: Target = None
    choice: Choice = None
    using: Using = None
    mod: Mod = 0
    by: By = None
    say: Say = None
    dice: EnteredDice = None


def _power(user: Combatant, request: Cast | UseAbility) -> Power:
    if isinstance(request, Cast):
        return spell_named(user, request.spell)
    return as_chosen_from_pool(user, power_named(user, request.ability), request.choice)


def _choice(user: Combatant, power: Power, typed: str | None, creature: Sheet | None) -> str | None:
    if creature and not power.ability.choices:
        return creature.name
    if typed and power.ability.usual_spells:
        names = filter(None, map(str.strip, typed.split(",")))
        return ", ".join(dict.fromkeys(spell_named(user, name).ability.id for name in names))
    return typed and typed.lower()


@contextmanager
def _suggesting_another_choice(power: Power, choice: str | None) -> Iterator[None]:
    """The command's own example is a fireball, which is no help with a shape or a weapon."""
    try:
        yield
    except Refusal as refusal:
        if choice and not (refusal.example or isinstance(refusal, NotAllowed)):
            refusal.example = f"{CastOrder(0, power).example} choice:…"
        raise


def _remember_power(scene: Scene, order: CastOrder) -> None:
    """So that the panel opens on it next time."""
    options = {"name": order.power.name, "choice": order.choice or ""}
    command = "cast" if order.power.kind == "spell" else "use"
    declared = Declared(command, order.targets, tuple(options.items()))
    scene.put(changed(scene[order.user], last_power=declared))


async def perform(session: Session, scene: Scene, request: Cast | UseAbility) -> int:
    """Returns the user's id."""
    user = session.actor(request.by)
    power, given_up = _power(user, request), ""
    if isinstance(request, Cast) and request.slot:
        slot = slot_named(user, request.slot, slots_for(user, power.ability.id))
        power, given_up = in_slot(scene, user, power, slot), slot.name
    power = in_edition(power, scene.book.edition)
    targets = session.combatants(request.target) if request.target else []
    typed = [part.strip() for part in re.split("[,;]", (request.using or "").lower())]
    # With no attack roll to fight defensively with, that too means the concentration check.
    phrases = (*_DEFENSIVELY, *["fighting defensively"] * (not power.ability.attack))
    careful = [part for part in typed if part in phrases and power.kind == "spell"]
    injuries = [
        found for found in map(_INJURED.fullmatch, typed) if found and power.kind == "spell"
    ]
    typed = [part for part in typed if part not in (*careful, *(each[0] for each in injuries))]
    metamagic = [_METAMAGIC.get(part.removesuffix(" spell")) for part in typed]
    options = ", ".join(part for part, meta in zip(typed, metamagic, strict=True) if not meta)
    with _suggesting_another_choice(power, request.choice):
        creature = await chosen_creature(session, user, power, request.choice)
    added = tuple(dict.fromkeys([*power.metamagic, *filter(None, metamagic)]))
    order = CastOrder(
        user=user.id,
        power=in_higher_slot(scene, user, power, added),
        targets=tuple(target.id for target in targets),
        caster_level=request.caster_level if isinstance(request, Cast) else None,
        dc=request.dc if isinstance(request, Cast) else None,
        choice=_choice(user, power, request.choice, creature),
        creature=creature,
        namer=partial(numbered, scene, unseen=False),
        metamagic=added,
        using=read_options(options),
        mod=request.mod,
        defensively=bool(careful),
        in_place_of=given_up,
        injured=sum(int(each[1]) for each in injuries),
    )
    if power.ability.id == "rake":
        check_rake(scene, user, (scene[target] for target in order.targets))
    if power.ability.activation.strikes:
        _strike(session, scene, with_variant(scene, order), request, options)
    elif power.kind == "action" and power.ability.dice:
        announce(scene, order, ())
        _roll(scene, user, power, request.mod)
    else:
        with _suggesting_another_choice(power, request.choice):
            cast(scene, order)
    _remember_power(scene, order)
    return user.id


def _strike(
    session: Session, scene: Scene, order: CastOrder, request: Cast | UseAbility, options: str
) -> None:
    user = scene[order.user]
    if not request.target:
        raise Refusal(
            f"{order.power.name.capitalize()} needs a target.", f"{order.example} target:Ogre"
        )
    full, weapon, using = strike_of(order.power, user.sheet)
    given = {"target": request.target, "weapon": weapon, "by": user.name, "mod": request.mod}
    made = (FullAttack if full else SingleAttack).of(given | {"using": f"{using}, {options}"})
    announce(scene, order, order.targets)
    attack(scene, order_for(session, scene, made))


def _roll(scene: Scene, user: Combatant, power: Power, mod: int) -> None:
    shown: list[int] = []
    total = scene.roll(power.ability.dice or "0", "saved roll", shown) + mod
    scene.emit(Checked(Who.of(user), power.name, sum(shown), (), total, None, None, sides=0))


def data_of(events: tuple[Event, ...]) -> dict[str, object]:
    blows = (blow for event in events if isinstance(event, Attacked) for blow in event.blows)
    harms = [
        *(blow.harm for blow in blows),
        *(e.harm for e in events if isinstance(e, Damaged) and e.source),
    ]
    automated = all(event.automated for event in events if isinstance(event, Used))
    return {"damage": sum(harm.to_hp for harm in harms if harm), "automated": automated}


async def use_power(session: Session, request: Cast | UseAbility) -> Reply:
    scene, user = session.scene(request.dice), session.actor(request.by)
    power = _power(user, request)
    entry = await session.record_for_amending(
        scene, request, await perform(session, scene, request)
    )
    notes = power_notes(power)
    is_free = isinstance(request, Cast) and not request.slot and power.uses is None
    if (
        is_free
        and not running_label(user, power.ability)
        and (slots := slots_for(user, power.name))
    ):
        notes.append(f"No slot was spent. Next time add one, such as `slot:{slots[0].name}`.")
    reply = answer(session, entry, notes)
    reply.data = data_of(entry.record.events)
    return reply
