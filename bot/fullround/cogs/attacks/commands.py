"""/fullattack, /attack and /calledshot."""

import re
from typing import Annotated

from fullround.cogs.attacks.choices import remember_attack
from fullround.cogs.attacks.spells import spell_for_attack
from fullround.cogs.attacks.weapons import chosen_routine, read_hits, routines_by_name
from fullround.core.autocomplete import Typing
from fullround.core.dispatch import require_switch
from fullround.core.names import find_name, matching
from fullround.core.replies import answer
from fullround.core.request import By, EnteredDice, Mod, Request, Say, Suggest, flag, number, text
from fullround.core.session import Session
from fullround.presentation.reply import Reply
from fullround.presentation.text import escape, listed
from fullround_rules.engine.abilities.powers import in_edition
from fullround_rules.engine.attack.options import read_options
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.procedure import attack
from fullround_rules.engine.attack.usable_weapons import usable
from fullround_rules.engine.casting.spellstrike import (
    attack_with_charge,
    attack_with_spell,
    held_charge,
)
from fullround_rules.engine.encounter.roster import fresh
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Attacked, Damaged, Event
from fullround_rules.model.state import Combatant
from fullround_rules.model.syntax.damage import is_hit_points, read_damage
from fullround_rules.records import changed
from fullround_rules.systems.a20.system import SEVERED
from fullround_rules.systems.wounds.charts import called_shot_penalties

_GUEST, _BARE_AC = -1, -2
_ENDLESS_HP = 10**12

Target = Annotated[
    str, text("A name, several with commas, or a bare AC such as 21", 2_000), Suggest("targets")
]
Weapon = Annotated[
    str | None,
    text("A saved attack, or a line such as rapier +12/+7 (1d6+4/18-20)", 1_000),
    Suggest("weapon"),
]
Extra = Annotated[str | None, text("Extra damage on each hit, such as 2d6 sneak")]
Spell = Annotated[
    str | None, text("Magus: a spell to cast with the attack", 100), Suggest("attack spell")
]
Using = Annotated[str | None, text("power attack, flank, haste, touch…"), Suggest("using")]


class WeaponAttack(Request):
    """The options that an attack shares with its odds."""

    works_anywhere = True

    target: Target
    weapon: Weapon = None
    using: Using = None
    mod: Mod = 0
    extra: Extra = None
    by: By = None
    aim: Annotated[str | None, text("A20: a part to cut off, at −8"), Suggest("aimed part")] = None
    move: Annotated[int, number("Mobile Melee: feet moved", 0, 999)] = 0
    acrobatics: Annotated[int, number("Mobile Melee: your Acrobatics result", -99, 999)] = 0
    dice: EnteredDice = None
    say: Say = None


class FullAttack(WeaponAttack):
    """Make a whole full attack"""

    command = "fullattack"
    example = "/fullattack target:21 weapon:longsword +12/+7 (1d8+4/19-20)"

    spell: Spell = None


class SingleAttack(FullAttack):
    """Make one attack: a standard action, a charge or an attack of opportunity"""

    command = "attack"
    example = "/attack target:21 weapon:longsword +12 (1d8+4/19-20)"


class CalledShot(Request):
    """Strike at one part of the body, for a critical and a wound"""

    command = "calledshot"
    example = "/calledshot target:Ogre part:arm"
    needs = "wounds"

    target: Target
    part: Annotated[str, text("arm, leg, head, eye…"), Suggest("called part")]
    moved: Annotated[bool, flag("The target moved more than 5 ft this round: −5")] = False
    weapon: Weapon = None
    using: Using = None
    mod: Mod = 0
    extra: Extra = None
    by: By = None
    dice: EnteredDice = None
    say: Say = None


AnyAttack = WeaponAttack | CalledShot


def _stand_in(scene: Scene, number: int, name: str, ac: int) -> Combatant:
    """Someone who is not at the table, and so has no threshold and keeps no wounds."""
    sheet = Sheet(name, ac, ac, ac, _ENDLESS_HP)
    return scene.put(Combatant(number, name, sheet, _ENDLESS_HP, _ENDLESS_HP))


def bare_ac(target: str) -> int | None:
    match = re.fullmatch(r"(?:ac ?)?(-?[0-9]{1,3})", target.lower())
    return int(match[1]) if match else None


def _either_side(part: str) -> str:
    return re.sub(r"^(?:the|left|right) +", "", part.lower())


async def bring_character(session: Session, request: AnyAttack) -> None:
    """Away from a table, an attack on a bare AC is made by the caller's saved character."""
    by, weapon = request.by, request.weapon
    typed_whole = weapon and "(" in weapon
    if not session.caller.away or (typed_whole and not by):
        return
    saved, user = session.journal.saved_sheets, session.caller.user
    names = await saved.names(user, "character")
    if len(names) > 1 and not by:
        raise Refusal(f"Say who attacks: {listed(names, 10, 'or')}.", f"by:{names[0]}")
    if names or by:
        name = find_name(by or names[0], names, "You have no saved character called")
        session.guest = await saved.one(user, "character", name)


def order_for(
    session: Session, scene: Scene, request: AnyAttack, hits: str | None = None
) -> AttackOrder:
    """Resolves names and checks permission. Stand-ins are put in the scene."""
    ac = bare_ac(request.target)
    numbered = [c.name for c in session.visible if c.name.endswith(f" {request.target}")]
    if ac is not None and ac < 10 and numbered:
        raise Refusal(f"For a bare AC that low, type AC {ac}.", f"target:{numbered[0]}")
    if ac is None:
        session.require_table("Attacking someone by name")
        targets = session.combatants(request.target)
    else:
        targets = [_stand_in(scene, _BARE_AC, f"AC {ac}", ac)]
    if session.guest:
        attacker = scene.put(fresh(scene.book, session.guest, _GUEST))
    elif ac is not None or (request.weapon and session.is_gm):
        guest = session.caller.name
        attacker = session.actor_if_any(request.by) or _stand_in(scene, _GUEST, guest, 10)
    else:
        attacker = session.actor(request.by)
    if any(target.id == attacker.id for target in targets):
        if not request.by:
            raise Refusal(
                f"That would be {attacker.name} attacking {attacker.name}. Say who acts.", "by:…"
            )
        scene.limit(f"{attacker.name} is both attacker and target.")
    full = not isinstance(request, SingleAttack | CalledShot)
    routine = chosen_routine(attacker.sheet, request.weapon, full)
    # Naming one weapon of a pair means that one alone, if the other can't be used.
    left = usable(attacker, routine)
    if request.weapon and matching(request.weapon, [attack.name for attack in left]):
        routine = left
    order = AttackOrder(
        attacker.id,
        tuple(target.id for target in targets),
        routine,
        full,
        request.mod,
        read_damage(request.extra) if request.extra and request.extra.lower() != "none" else (),
        read_options(request.using or ""),
        read_hits(hits, targets, routine) if hits else (),
    )
    if any(extra.kind == "bleed" for extra in order.extras):
        raise Refusal("Bleed is an effect, not part of the hit.", "/effect add name:bleed 1d6")
    if lost := next((extra for extra in order.extras if not is_hit_points(extra)), None):
        raise Refusal(
            f"{lost.kind.capitalize()} is not hit points, so put it in the weapon's bracket.",
            "weapon:bite +5 (1d6 plus 1d4 Str damage)",
        )
    if isinstance(request, CalledShot):
        if len(targets) > 1:
            raise Refusal("A called shot has one target.", request.example)
        parts = called_shot_penalties(session.encounter.rules)
        part = find_name(
            _either_side(request.part), parts, "The chart has no part called", request.example
        )
        return changed(order, called=part, target_moved=request.moved)
    if request.move > 5 and full:
        require_switch(session, "single_roll", "Moving during a full attack")
        require_switch(session, "mobile_melee", "Moving during a full attack")
    aim = None
    if request.aim:
        require_switch(session, "a20", "Aiming to cut off a part")
        aim = find_name(
            _either_side(request.aim), SEVERED, "Aiming can't cut off a part called", "aim:arm"
        )
    return changed(order, aim=aim, move=request.move, acrobatics=request.acrobatics)


def hp_dealt(events: tuple[Event, ...]) -> int:
    blows = [blow for event in events if isinstance(event, Attacked) for blow in event.blows]
    struck = {who.id for event in events if isinstance(event, Attacked) for who in event.targets}
    others = [e.harm for e in events if isinstance(e, Damaged) and e.target.id in struck]
    return sum(harm.to_hp for harm in (*(blow.harm for blow in blows), *others) if harm)


def perform(
    session: Session, scene: Scene, request: AnyAttack, hits: str | None = None
) -> AttackOrder:
    order = order_for(session, scene, request, hits)
    attacker = scene[order.attacker]
    typed = request.spell if isinstance(request, FullAttack) else None
    if typed and typed.lower() != "none":
        name, _, choice = typed.lower().partition(",")
        power = in_edition(spell_for_attack(attacker, name), scene.book.edition)
        attack_with_spell(scene, order, power, choice.strip() or None)
    elif held := held_charge(attacker, order.routine[0]):
        attack_with_charge(scene, order, in_edition(held, scene.book.edition))
    else:
        attack(scene, order)
    if not isinstance(request, CalledShot):
        remember_attack(scene, order, request)
    return order


async def make_attack(session: Session, request: AnyAttack) -> Reply:
    scene, caller = session.scene(request.dice), session.caller
    await bring_character(session, request)
    order = perform(session, scene, request)
    attacker, slip = scene[order.attacker], []
    friendly = all(t > 0 and scene[t].foe == attacker.foe for t in order.targets)
    if friendly and session.is_gm and not request.by and attacker.owner not in (None, caller.user):
        slip = [f"⚠️ That was {escape(attacker.name)}, who is up. If not, `/undo` and give `by:`."]
    entry = await session.record_for_amending(scene, request, order.attacker)
    reply = answer(session, entry, slip)
    reply.data = {"damage": hp_dealt(entry.record.events)}
    return reply


async def suggest_weapons(session: Session, typing: Typing) -> list[str]:
    sheet = session.actor(typing.given("by")).sheet
    return [*routines_by_name(sheet), *(a.name for routine in sheet.routines for a in routine)]


async def suggest_called_parts(session: Session, _: Typing) -> list[str]:
    return list(called_shot_penalties(session.encounter.rules))
