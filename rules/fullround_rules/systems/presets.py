"""Presets: which systems are on, and the settings that decide how deadly they are."""

from typing import Literal

from fullround_rules.model.settings import Rules
from fullround_rules.systems import SYSTEMS, with_settings

Preset = Literal["plain", "single-roll", "cinematic", "balanced", "all-four"]

_SWITCHED_ON: dict[Preset, tuple[str, ...]] = {
    "plain": (),
    "single-roll": ("single_roll",),
    "cinematic": ("single_roll", "wounds", "threshold"),
    "balanced": ("single_roll", "wounds", "threshold"),
    "all-four": ("single_roll", "wounds", "threshold", "a20"),
}
PRESETS = tuple(_SWITCHED_ON)


def with_preset(rules: Rules, preset: Preset) -> Rules:
    """Apply a preset, keeping the edition, the charts and every other setting."""
    balanced = preset == "balanced"
    return with_settings(
        rules,
        **{key: key in _SWITCHED_ON[preset] for key in SYSTEMS},
        hit_points="full" if balanced else "converted",
        overkill=not balanced,
        dying="edition" if balanced else "auto",
    )


def preset_of(rules: Rules) -> Preset | None:
    """The preset that the rules match, or None for a custom mix."""
    if rules.dying == rules.edition:
        rules = with_settings(rules, dying="edition")
    return next((preset for preset in PRESETS if with_preset(rules, preset) == rules), None)


DEFAULT_RULES = with_preset(Rules(), "balanced")
"""A new channel's, unless its server has its own."""
