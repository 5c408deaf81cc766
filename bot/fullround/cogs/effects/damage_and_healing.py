"""/damage and /heal."""

import re
from collections.abc import Iterable
from typing import Annotated

from fullround.core.buttons import entry_of_card, once, present
from fullround.core.dispatch import run_command
from fullround.core.names import find_name
from fullround.core.replies import answer
from fullround.core.request import By, EnteredDice, Press, Request, Suggest, Targets, flag, text
from fullround.core.session import Later, Session
from fullround.presentation.controls import STALE, ApplyDice
from fullround.presentation.reply import Reply
from fullround.presentation.text import listed
from fullround_rules.dice.notation import split_expression
from fullround_rules.engine.abilities.typed_damage import deal_damage
from fullround_rules.engine.health import healing
from fullround_rules.engine.health.healing import roll_healing
from fullround_rules.engine.health.score_damage import change_score
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.step_syntax import read_score_damage
from fullround_rules.model.creatures.printed_abilities import SAVES, Save
from fullround_rules.model.events import Damaged, Event, Offered
from fullround_rules.model.syntax.damage import read_damage


class Damage(Request):
    """Deal damage that needs no attack roll: a spell, a trap, a fall"""

    command = "damage"
    example = "/damage target:Orc 1, Orc 2 amount:6d6 fire save:reflex 15"

    target: Targets
    amount: Annotated[
        str, text("6d6 fire, 1d4 Con, 2 Str drain, 1 negative level. Untyped ignores DR")
    ]
    save: Annotated[str | None, text("A save for half, such as reflex 15; or will 14 negates")] = (
        None
    )
    direct: Annotated[bool, flag("GM: straight to hit points, past the threshold")] = False
    area: Annotated[bool, flag("It fills an area, as anything with a Reflex save does")] = False
    by: By = None
    dice: EnteredDice = None


class Heal(Request):
    """Restore hit points, close a wound, or grant temporary hit points"""

    command = "heal"
    example = "/heal target:Brakka amount:2d8+3"

    target: Targets
    amount: Annotated[str, text("2d8+3; or 1d4 Con, 2 Str drain, 1 negative level")]
    wound: Annotated[str | None, text("The wounded part to aim it at"), Suggest("wound")] = None
    temporary: Annotated[bool, flag("Temporary hit points")] = False
    regenerate: Annotated[bool, flag("Regenerating magic: closes a serious or severed wound")] = (
        False
    )
    by: By = None
    dice: EnteredDice = None


def read_save(typed: str) -> tuple[Save, int]:
    words = re.sub(r"\b(dc|save|for|half|negates)\b|dc(?=[0-9])", " ", typed.lower())
    names, numbers = re.findall(r"[a-z]+", words), re.findall(r"[0-9]+", words)
    if len(names) != 1 or len(numbers) != 1 or len(numbers[0]) > 3:
        raise Refusal(f"I can't read “{typed}” as a save and its DC.", "save:reflex 15")
    return find_name(names[0], SAVES, "There is no save called", "save:reflex 15"), int(numbers[0])


def deal(session: Session, scene: Scene, request: Damage) -> None:
    if request.direct:
        session.require_gm("deal direct damage")
    targets = session.combatants(request.target)
    source = session.source(request.by, targets, helps=False)
    save = read_save(request.save) if request.save else None
    negates = "negates" in (request.save or "").lower()
    tags = ["direct"] * request.direct + ["area"] * request.area
    struck = [target.id for target in targets]
    deal_damage(scene, source, struck, request.amount, save, negates, tags)


def damage_data(events: Iterable[Event]) -> dict[str, object]:
    return {"damage": sum(e.harm.to_hp for e in events if isinstance(e, Damaged))}


async def damage(session: Session, request: Damage) -> Reply:
    scene = session.scene(request.dice)
    deal(session, scene, request)
    entry = await session.record_for_amending(scene, request, None)
    reply = answer(session, entry)
    reply.data = damage_data(entry.record.events)
    return reply


async def heal(session: Session, request: Heal) -> Reply:
    targets = session.combatants(request.target)
    scene, source = session.scene(request.dice), session.source(request.by, targets, helps=True)
    amount, words = split_expression(request.amount)
    if lost := read_score_damage(request.amount):
        for part in read_damage(lost.damage):
            regained, dice = roll_healing(scene, part.dice)
            for target in targets:
                change_score(scene, target.id, part.kind, -regained, source, "", (part.dice, dice))
    elif any(character.isdigit() for character in words):
        raise Refusal(f"I can't read “{words}” as part of the healing.", request.example)
    else:
        healing.heal(
            scene,
            source,
            [target.id for target in targets],
            amount.text,
            wound=request.wound,
            temporary=request.temporary,
            regenerate=request.regenerate,
        )
    if not scene.events:
        raise Refusal(
            f"There is no negative level to remove from {listed([t.name for t in targets])}."
        )
    return answer(session, await session.record(scene))


async def apply_dice(session: Session, button: ApplyDice, _: Press) -> Reply | Later:
    entry = await entry_of_card(session, button.entry)
    offers = [event for event in entry.record.events if isinstance(event, Offered)]
    if entry.status != "live" or not offers:
        raise Refusal(STALE)
    first = offers[0]
    by = session.require_owner(present(session, first.source.id), "apply their dice")
    await once(session, f"apply:{button.entry}")
    target = ", ".join(present(session, offer.who.id).name for offer in offers)
    amount = str(first.amount) if button.heals else f"{first.amount} {first.kind}".strip()
    command = "heal" if button.heals else "damage"
    return await run_command(session, command, target=target, amount=amount, by=by.name)
