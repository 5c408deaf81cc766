"""The rules in force, and the choice of a game."""

from dataclasses import replace

from fullround.presentation.controls import Control
from fullround.presentation.reply import Button, Card
from fullround.presentation.systems import presenters
from fullround.presentation.text import bold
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


def choice_card(rules: Rules) -> Card:
    now, lines = preset_of(rules), ["### Choose your game"]
    for preset, name in PRESET_NAMES.items():
        lines.append(f"\n**{name}**{' (on now)' * (preset == now)}\n{_FEELS[preset]}")
    footer = "You can switch at any time, even in a fight. /rules show has every setting."
    return Card("\n".join(lines), "gm", footer, tuple(map(preset_button, PRESET_NAMES)))


def new_gm_line(name: str) -> str:
    return f"🎩 {bold(name)} is the GM of this channel"


def with_new_gm(cards: list[Card], name: str) -> list[Card]:
    news = new_gm_line(name)
    if not cards:
        return [Card(news)]
    return [replace(cards[0], text=f"{news}\n{cards[0].text}"), *cards[1:]]
