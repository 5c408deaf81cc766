"""How each house-rule system is shown. One with no presenter has its `summary` on the board."""

from fullround.presentation.systems.a20 import A20Presenter
from fullround.presentation.systems.presenter import Presenter
from fullround.presentation.systems.single_roll import SingleRollPresenter
from fullround.presentation.systems.threshold import ThresholdPresenter
from fullround.presentation.systems.wounds import WoundsPresenter
from fullround_rules.model.settings import Rules

_PRESENTERS = {
    "threshold": ThresholdPresenter(),
    "single_roll": SingleRollPresenter(),
    "wounds": WoundsPresenter(),
    "a20": A20Presenter(),
}


def presenters(rules: Rules | None = None) -> list[Presenter]:
    """Those whose systems are on, or with no rules, all of them."""
    return [presenter for key, presenter in _PRESENTERS.items() if not rules or rules.on(key)]
