"""An alchemist's spells, which are drunk: they need no words, gestures or concentration."""

from collections.abc import Sequence

from fullround_rules.engine.abilities.powers import Power, spell_powers
from fullround_rules.engine.scene import Scene
from fullround_rules.model.abilities.specials.class_features import feature_names
from fullround_rules.model.state import Combatant

_BREWERS = ("alchemist", "investigator")


def is_extract(user: Combatant, power: Power) -> bool:
    if user.sheet.character_class not in _BREWERS or power.pool.endswith("innate"):
        return False
    return any(own.pool == power.pool for own in spell_powers(user.sheet))


def check_drinker(scene: Scene, user: Combatant, name: str, drinkers: Sequence[int]) -> None:
    shares = "infusion" in feature_names(user.sheet.specials, user.sheet.classes)
    if len(drinkers) > 1:
        scene.limit(f"An extract of {name} works only on the one who drinks it.")
    elif set(drinkers) - {user.id} and not shares:
        scene.limit(f"Only {user.name} can drink the extract of {name}, without infusion.")
