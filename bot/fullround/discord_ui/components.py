"""Buttons and menus. Each carries all it needs in its id, so it works after a restart."""

import re
from collections.abc import Sequence
from typing import Any, Self

import discord
from discord import ui

from fullround.discord_ui import limits
from fullround.presentation.controls import encode
from fullround.presentation.reply import IN_A_ROW, Button, Card, Choice, Menu
from fullround.presentation.text import shortened


def options_of(choices: Sequence[Choice]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=shortened(choice.label, limits.CHOICE),
            value=choice.value,
            description=shortened(choice.about, limits.CHOICE) or None,
            default=choice.chosen,
        )
        for choice in choices[: limits.CHOICES]
    ]


# discord.py only logs an error in an item's callback, so both hand over to the bot's `on_press`.
class Tap(ui.DynamicItem[ui.Button[ui.View]], template="tap:.+"):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: Any, match: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        interaction.client.dispatch("press", interaction, self.custom_id.partition(":")[2], None)


class Pick(ui.DynamicItem[ui.Select[ui.View]], template="menu:.+"):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: Any, match: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        chosen = ",".join(self.item.values)
        interaction.client.dispatch("press", interaction, self.custom_id.partition(":")[2], chosen)


def _button(button: Button) -> ui.Item[ui.View]:
    style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
    label = shortened(button.label, limits.BUTTON_LABEL)
    return ui.Button(label=label, style=style, custom_id=f"tap:{encode(button.control)}")


def _select(menu: Menu) -> ui.Item[ui.View]:
    return ui.Select(
        custom_id=f"menu:{encode(menu.control)}",
        placeholder=shortened(menu.prompt, limits.MENU_PROMPT),
        options=options_of(menu.choices),
        min_values=menu.least,
        max_values=menu.most,
        # Discord refuses a menu that is required and yet may be left empty.
        required=menu.least > 0,
    )


def _rows(card: Card) -> list[list[ui.Item[ui.View]]]:
    rows = [[_select(menu)] for menu in card.menus]
    for place, button in enumerate(card.buttons):
        if not place or button.starts_row or len(rows[-1]) == IN_A_ROW:
            rows.append([])
        rows[-1].append(_button(button))
    return rows


def view_of(card: Card) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(_rows(card)):
        for item in row:
            item.row = number
            view.add_item(item)
    # discord.py would keep a live view for good. `Tap` and `Pick` answer by the id alone.
    view.stop()
    return view
