"""Changing the day's prepared spells, by /prepare or by taps."""

from dataclasses import replace
from typing import Annotated

from fullround.cogs.spells.lookup import slot_name, slot_named
from fullround.cogs.spells.own_sheet import record_edit
from fullround.core.buttons import closing
from fullround.core.dispatch import run_command
from fullround.core.panels import own
from fullround.core.request import By, Press, Request, Suggest, text
from fullround.core.session import Later, Session, then
from fullround.core.spell_names import spell_named
from fullround.presentation.controls import STALE, Preparing, key_of
from fullround.presentation.reply import MAX_CHOICES, Card, Choice, Menu, Reply
from fullround.presentation.text import bold, escape, shortened
from fullround_rules.engine.casting.prepared import (
    could_prepare,
    prepare,
    prepared_spells,
    with_swap,
)
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.printed_abilities import KnownSpell
from fullround_rules.model.state import Combatant


class Prepare(Request):
    """Prepare a spell in place of another, from now on"""

    command = "prepare"
    example = "/prepare spell:shield of faith slot:bless"

    spell: Annotated[str, text("The spell to prepare", 100), Suggest("spell")]
    slot: Annotated[str, text("The prepared spell that it replaces", 100), Suggest("slot")]
    by: By = None


async def prepare_spell(session: Session, request: Prepare) -> Reply:
    caster, scene = session.actor(request.by), session.scene()
    slot, power = slot_named(caster, request.slot), spell_named(caster, request.spell)
    name = power.ability.id
    # A bare name means the plain spell, even if the sheet has it only with metamagic.
    metamagic = tuple(each for each in power.metamagic if each[:5] in request.spell.lower())
    if scene.round:
        scene.limit("Spells are prepared between fights.")
    levels = [level for level in range(10) if name in could_prepare(caster.sheet, level)]
    if levels and levels[0] > (slot.level or 0):
        scene.limit(f"{name.capitalize()} needs a slot of level {levels[0]} or more.")
    news = f"Prepared {bold(' '.join((*metamagic, name)))} in place of {escape(slot.name)}."
    caster = prepare(caster, slot, name, metamagic)
    return await record_edit(
        session, scene, caster, "spells", news, lambda s: with_swap(s, slot, name, metamagic)
    )


def _menus(prompt: str, control: Preparing, choices: list[Choice]) -> list[Menu]:
    """A long list takes several menus, each named for where it begins."""
    pages = [choices[at : at + MAX_CHOICES] for at in range(0, len(choices), MAX_CHOICES)]
    return [
        Menu(
            f"{prompt}: from {shortened(page[0].label, 40)}" if pages[1:] else f"{prompt}…",
            replace(control, page=number),
            tuple(page),
        )
        for number, page in enumerate(pages[:5])
    ]


def _slots(caster: Combatant) -> dict[str, KnownSpell]:
    spells = sorted(prepared_spells(caster.sheet), key=lambda s: (-(s.level or 0), s.name))
    return {key_of(slot_name(each)): each for each in spells}


def _slots_card(caster: Combatant) -> Card:
    choices = [
        Choice(slot_name(each) + f" ×{each.uses}" * ((each.uses or 0) > 1), key)
        for key, each in _slots(caster).items()
    ]
    menus = tuple(_menus("Give up", Preparing(caster.id), choices))
    footer = "The change lasts until you make another." if menus else "None are on this sheet."
    return Card(f"{bold(caster.name)} · prepared spells", "turn", footer, menus=menus, plain=True)


async def on_preparing(session: Session, control: Preparing, press: Press) -> Reply | Later:
    caster = own(session, control.combatant)
    if not press.value:
        return Reply(private=[_slots_card(caster)], replaces=True)
    slot = _slots(caster).get(control.slot or press.value)
    names = could_prepare(caster.sheet, slot.level or 0) if slot else []
    offered = {key_of(name): name for name in names if slot and name != slot.name}
    if slot is None or (control.slot and press.value not in offered):
        raise Refusal(f"{STALE} The sheet has changed, so tap Prepare spells again.")
    if not control.slot:
        choices = [Choice(name, key) for key, name in offered.items()]
        menus = tuple(_menus("Prepare", Preparing(caster.id, press.value), choices))
        title = f"{bold(caster.name)} · in place of {escape(slot_name(slot))}"
        footer = "For any other spell, or with metamagic, use /prepare."
        return Reply(private=[Card(title, "turn", footer, menus=menus, plain=True)], replaces=True)

    def ready_for_the_next(reply: Reply) -> Reply:
        card = _slots_card(own(session, caster.id))
        told = "\n".join([*(each.text for each in reply.private), card.text])
        return replace(reply, private=[replace(card, text=told)])

    options = {"spell": offered[press.value], "slot": slot_name(slot), "by": caster.name}
    return closing(then(await run_command(session, "prepare", **options), ready_for_the_next))
