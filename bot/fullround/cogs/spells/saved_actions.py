"""/action save, list and delete."""

from typing import Annotated

from fullround.cogs.attacks.weapons import chosen_routine
from fullround.cogs.spells.cards import power_lines, power_list
from fullround.cogs.spells.lookup import strike_of
from fullround.cogs.spells.own_sheet import record_edit
from fullround.core.names import find_name, folded
from fullround.core.request import By, Request, Suggest, number, text
from fullround.core.session import Session
from fullround.core.spell_names import unlabelled
from fullround.presentation.reply import Card, Reply
from fullround.presentation.text import bold, escape, one_page
from fullround_rules.engine.abilities.powers import action_power, powers_of
from fullround_rules.engine.attack.options import read_options
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.printed_abilities import MAX_ACTIONS, Action
from fullround_rules.model.creatures.sheet import MAX_NAME, Sheet
from fullround_rules.model.state import Combatant
from fullround_rules.readers.saved_action import EXAMPLE
from fullround_rules.records import changed


class SaveAction(Request):
    """Save an action of your own, for /use"""

    command = "action save"
    example = EXAMPLE

    name: Annotated[str, text("What to call it", MAX_NAME)]
    does: Annotated[
        str, text("3d6 fire, reflex 14 half · will 13 or dazed 1 round · heal 3d6 · 1d20+9")
    ]
    uses: Annotated[int | None, number("Uses a day. Default: no limit", 1, 999)] = None
    charges: Annotated[int | None, number("Uses in all, which no rest restores", 1, 999)] = None
    by: By = None


class ListActions(Request):
    """See your actions, abilities and spells, with their uses left"""

    command = "action list"
    example = "/action list"
    reads_only = True

    name: Annotated[str | None, text("One of them, to read its text", 100), Suggest("power")] = None
    by: By = None


class DeleteAction(Request):
    """Delete a saved action"""

    command = "action delete"
    example = "/action delete name:Wand"

    name: Annotated[str, text("The action", 100), Suggest("action")]
    by: By = None


def _check(action: Action, sheet: Sheet) -> None:
    power = action_power(action)
    if power.ability.activation.strikes:
        try:
            full, weapon, using = strike_of(power, sheet)
            chosen_routine(sheet, weapon, full)
        except Refusal as refusal:
            raise Refusal(
                f"I can't read “{action.does}” as damage, a save, healing, a buff or a roll. "
                f"As an attack: {refusal.reason}",
                EXAMPLE,
            ) from None
        read_options(using)


async def _with_actions(
    session: Session, owner: Combatant, actions: tuple[Action, ...], news: str
) -> Reply:
    def edit(sheet: Sheet) -> Sheet:
        return changed(sheet, actions=actions)

    owner = changed(owner, sheet=edit(owner.sheet))
    return await record_edit(session, session.scene(), owner, "actions", news, edit)


async def save(session: Session, request: SaveAction) -> Reply:
    owner = session.actor(request.by)
    if request.uses and request.charges:
        raise Refusal("An action has uses a day or charges, and not both.", EXAMPLE)
    name, does = " ".join(request.name.split()), " ".join(request.does.split())
    action = Action(name, does, request.uses, request.charges)
    _check(action, owner.sheet)
    others = tuple(old for old in owner.sheet.actions if folded(old.name) != folded(action.name))
    if len(others) >= MAX_ACTIONS:
        raise Refusal(f"{owner.name} has {MAX_ACTIONS} actions, the limit.", DeleteAction.example)
    news = f"Saved {bold(action.name)}: {escape(action.does)}. `/use` it."
    # Saving an action again gives it its charges anew.
    spent = tuple(each for each in owner.charges_spent if each[0] != action_power(action).pool)
    owner = changed(owner, charges_spent=spent)
    return await _with_actions(session, owner, (*others, action), news)


async def list_actions(session: Session, request: ListActions) -> Reply:
    owner = session.actor(request.by)
    powers = powers_of(owner.sheet)
    if not powers:
        raise Refusal(f"{owner.name} has no actions, abilities or spells yet.", EXAMPLE)
    if request.name:
        name = find_name(
            unlabelled(owner, request.name),
            (p.name for p in powers),
            f"{owner.name} has nothing called",
        )
        power = next(power for power in powers if power.name == name)
        lines = power_lines(owner, power, session.scene().book.edition)
    else:
        lines = [f"### {escape(owner.name)}", *power_list(owner)]
    return Reply(private=[Card(one_page(lines), "gm")])


async def delete(session: Session, request: DeleteAction) -> Reply:
    owner = session.actor(request.by)
    names = [action.name for action in owner.sheet.actions]
    name = find_name(
        unlabelled(owner, request.name),
        names,
        f"{owner.name} has no action called",
        request.example,
    )
    kept = tuple(action for action in owner.sheet.actions if action.name != name)
    return await _with_actions(session, owner, kept, f"Deleted {bold(name)}.")
