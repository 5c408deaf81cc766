"""How a change in a caster's ability score moves the save DCs that its sheet prints."""

from fullround_rules.engine.abilities.powers import Power
from fullround_rules.engine.stats.scores import score_of
from fullround_rules.model.modifier import Score
from fullround_rules.model.state import Combatant

_CLASSES: dict[Score, tuple[str, ...]] = {
    "charisma": ("antipaladin", "bard", "bloodrager", "oracle", "skald", "sorcerer", "summoner"),
    "wisdom": ("adept", "cleric", "druid", "hunter", "inquisitor", "ranger", "shaman", "warpriest"),
    "intelligence": ("alchemist", "arcanist", "investigator", "magus", "witch", "wizard"),
}


def dc_change(caster: Combatant, power: Power, edition: str) -> int:
    score = score_of(caster, casting_score(caster, power, edition), edition)
    return score.now - score.printed


def casting_score(caster: Combatant, power: Power, edition: str) -> Score:
    """The class's score. With no class, Charisma if spell-like, or else the best mental score."""
    sheet = caster.sheet
    # A pool of slots is named for its class, as in `sorcerer 3`.
    for name in (power.pool.partition(" ")[0], sheet.character_class):
        if name == "paladin":
            return "wisdom" if edition == "3.5" else "charisma"
        for score, classes in _CLASSES.items():
            if name in classes:
                return score
    if power.pool.endswith("innate"):
        return "charisma"
    return max(_CLASSES, key=lambda score: getattr(sheet.abilities, score) or 0)
