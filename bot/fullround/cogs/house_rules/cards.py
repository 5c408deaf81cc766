"""The rules in force, and the choice of a game."""

from dataclasses import replace

from fullround.presentation.controls import ChooseGame, Control
from fullround.presentation.reply import Button, Card, Choice, Menu, Reply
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


def new_gm_line(name: str) -> str:
    return f"🎩 {bold(name)} is the GM of this channel"


def game_summary(rules: Rules) -> str:
    preset = preset_of(rules)
    return f"**{PRESET_NAMES[preset]}.** {_FEELS[preset]}" if preset else game_line(rules)


def game_menu(rules: Rules) -> Menu:
    now = preset_of(rules)
    games = (
        Choice(f"Game: {name}", key, key == now, _FEELS[key]) for key, name in PRESET_NAMES.items()
    )
    return Menu("Choose the game…", ChooseGame(), tuple(games))


def with_new_gm(reply: Reply, name: str, in_fight: bool) -> Reply:
    """The lobby names its GMs, so only a fight needs a message for that."""
    news = Card(new_gm_line(name), in_post=not in_fight)
    return replace(reply, public=[news, *reply.public])
