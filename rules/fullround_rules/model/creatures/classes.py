"""A creature's class levels, and the names of the classes."""

from importlib.resources import files

from fullround_rules.records import record

MAX_CLASSES = 10
_NAMES = """
adept, alchemist, antipaladin, arcane archer, arcane trickster, arcanist, archmage, aristocrat,
assassin, barbarian, bard, blackguard, bloodrager, brawler, cavalier, cleric, commoner,
dragon disciple, druid, duelist, dwarven defender, eldritch knight, expert, fighter, gunslinger,
hunter, inquisitor, investigator, kineticist, loremaster, magus, medium, mesmerist, monk,
mystic theurge, ninja, occultist, oracle, paladin, pathfinder chronicler, psion, psychic, ranger,
rogue, samurai, shadowdancer, shaman, shifter, skald, slayer, sorcerer, spiritualist, summoner,
swashbuckler, vigilante, warlock, warpriest, warrior, witch, wizard
"""


def class_of_file(name: str) -> str | None:
    """The class whose entries `class_witch.toml` holds."""
    stem = name.removesuffix(".toml")
    return stem.removeprefix("class_").replace("_", " ") if stem.startswith("class_") else None


_FILES = (files("fullround_rules.data") / "abilities").iterdir()
CLASS_NAMES = frozenset(
    (*map(str.strip, _NAMES.split(",")), *filter(None, (class_of_file(f.name) for f in _FILES)))
)


@record
class ClassLevel:
    name: str
    """Lower case. A specialist, such as an evoker, is a wizard."""
    level: int
    archetype: str = ""
    """What is printed in brackets, in lower case."""

    def __str__(self) -> str:
        return f"{self.name}{f' ({self.archetype})' * bool(self.archetype)} {self.level}"
