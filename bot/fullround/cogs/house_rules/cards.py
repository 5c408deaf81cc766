"""The rules in force, and the choice of a game."""

from collections.abc import Sequence
from dataclasses import replace

from fullround.presentation.controls import Control
from fullround.presentation.reply import Button, Card
from fullround.presentation.systems import presenters
from fullround.presentation.text import bold, listed
from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.settings import Rules
from fullround_rules.records import record
from fullround_rules.systems import SYSTEMS, settings_of
from fullround_rules.systems.presets import Preset, preset_of

PRESET_NAMES: dict[Preset, str] = {
    "balanced": "Balanced",
    "cinematic": "Cinematic",
    "single-roll": "Single roll",
    "plain": "Plain d20",
    "all-four": "All four",
}
_FEELS: dict[Preset, str] = {
    "balanced": "Wear down a guard, then wound. Full HP, and fights close to the book's.",
    "cinematic": "The same, with HP cut to about two Hit Dice. Short and deadly.",
    "single-roll": "The book's game, with one d20 for a whole full attack.",
    "plain": "The book's game, roll by roll.",
    "all-four": "Cinematic, with rolled defence and severed limbs.",
}


@record
class ChoosePreset(Control):
    tag = "preset"
    preset: Preset


def setting(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def preset_button(preset: Preset, label: str = "{}") -> Button:
    return Button(
        label.format(PRESET_NAMES[preset]), ChoosePreset(preset), primary=preset == "balanced"
    )


def game_line(rules: Rules) -> str:
    preset = preset_of(rules)
    if preset is None:
        return "This channel plays its own mix of rules."
    return f"This channel plays **{PRESET_NAMES[preset]}**."


def rules_card(rules: Rules, presets: bool = False) -> Card:
    lines = ["### Rules in this channel", game_line(rules)]
    values = settings_of(rules)
    for switch, system in SYSTEMS.items():
        on = values.pop(switch)
        lines.append(f"{'✅' if on else '⬜'} `{switch}` {setting(on)}: {system.description}")
    lines.append(" · ".join(f"`{name}` {setting(value)}" for name, value in values.items()))
    lines += [line for presenter in presenters() for line in presenter.rules_lines(rules)]
    buttons = tuple(map(preset_button, PRESET_NAMES)) if presets else ()
    return Card(
        "\n".join(lines), "gm", "Change with /rules set. /help explains each system.", buttons
    )


def conversion_warning(sheets: Sequence[Sheet], book: Rulebook) -> str:
    """Empty once a game is chosen. Hit points that were given as converted are no surprise."""
    cut = [
        f"{bold(sheet.name)} from {sheet.hp} HP to **{hp}**"
        for sheet in sheets
        if sheet.converted_hp is None and 2 * (hp := book.max_hp(sheet)) < sheet.hp
    ]
    if book.rules.chosen or not cut:
        return ""
    return f"⚠️ These rules cut {listed(cut, 4)}, so fights are short and deadly."


def choice_card(rules: Rules, warning: str) -> Card:
    now = preset_of(rules)
    lines = ["### Choose your game", *([warning] if warning else [])]
    for preset, name in PRESET_NAMES.items():
        notes = ["recommended"] * (preset == "balanced") + ["on now"] * (preset == now)
        note = f" ({', '.join(notes)})" if notes else ""
        lines.append(f"\n**{name}**{note}\n{_FEELS[preset]}")
    footer = "You can switch at any time, even in a fight. /rules show has every setting."
    return Card("\n".join(lines), "gm", footer, tuple(map(preset_button, PRESET_NAMES)))


def warning_card(rules: Rules, warning: str, to_gm: bool) -> Card:
    offer = f"{warning} **Balanced** keeps the guard, with full HP."
    if not to_gm:
        return Card(f"{offer} The GM can choose it: `/rules set preset:balanced`", "warning")
    buttons = [preset_button("balanced", "Switch to {}")]
    if now := preset_of(rules):
        buttons.append(preset_button(now, "Keep {}"))
    return Card(offer, "warning", "I ask until you choose a preset.", tuple(buttons))


def new_gm_line(name: str) -> str:
    return f"🎩 {bold(name)} is the GM of this channel"


def with_new_gm(cards: list[Card], name: str) -> list[Card]:
    news = new_gm_line(name)
    if not cards:
        return [Card(news)]
    return [replace(cards[0], text=f"{news}\n{cards[0].text}"), *cards[1:]]
