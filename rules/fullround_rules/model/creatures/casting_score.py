"""Which ability score a creature casts by."""

from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.modifier import Score

_CLASSES: dict[Score, tuple[str, ...]] = {
    "charisma": ("antipaladin", "bard", "bloodrager", "oracle", "skald", "sorcerer", "summoner"),
    "wisdom": ("adept", "cleric", "druid", "hunter", "inquisitor", "ranger", "shaman", "warpriest"),
    "intelligence": ("alchemist", "arcanist", "investigator", "magus", "witch", "wizard"),
}


def casting_score(sheet: Sheet, pool: str, edition: str) -> Score:
    """The class's score. With no class, Charisma if spell-like, or else the best mental score."""
    # A pool of slots is named for its class, as in `sorcerer 3`.
    for name in (pool.partition(" ")[0], sheet.character_class):
        if name == "paladin":
            return "wisdom" if edition == "3.5" else "charisma"
        for score, classes in _CLASSES.items():
            if name in classes:
                return score
    if pool.endswith("innate"):
        return "charisma"
    return max(_CLASSES, key=lambda score: getattr(sheet.abilities, score) or 0)
