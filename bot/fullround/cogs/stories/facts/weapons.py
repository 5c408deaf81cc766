"""What a blow was struck with."""

import re
from collections.abc import Sequence

from fullround.cogs.stories.facts.model import Family, Weapon
from fullround.presentation.text import shortened
from fullround_rules.model.creatures.weapons import is_known
from fullround_rules.model.events import Blow

# How a weapon is made or held is bookkeeping, and nobody reads it aloud.
_BOOKKEEPING = re.compile(
    r"\(.*|\[.*|[+-]\d+|\b(mwk\.?|masterwork|composite|melee|ranged|thrown|(one|two)[- ]handed"
    r"|[12]h|small|medium|large|huge|heavy|light)(?!\w)",
    re.IGNORECASE,
)
_MISSILES = (
    (r"crossbow", Weapon("arrow", "bolt")),
    (r"bow\b", Weapon("arrow", "arrow")),
    (r"\bsling", Weapon("shot", "slingstone")),
    (r"pistol|revolver|musket|rifle|blunderbuss", Weapon("shot", "bullet")),
    (r"rock|boulder", Weapon("shot", "rock")),
    (r"javelin", Weapon("arrow", "javelin")),
    (r"dart|blowgun", Weapon("arrow", "dart")),
    (r"spike", Weapon("arrow", "spike")),
)
_NATURAL = (
    (r"bite|jaw|fang|maw", Weapon("jaws", "jaws", True)),
    (r"talon", Weapon("claw", "talons", True)),
    (r"claw|rake", Weapon("claw", "claws", True)),
    (r"sting", Weapon("point", "sting", True)),
    (r"tail", Weapon("club", "tail", True)),
    (r"wing", Weapon("club", "wings", True)),
    (r"hoo[fv]", Weapon("club", "hooves", True)),
    (r"tentacle", Weapon("club", "tentacles", True)),
    (r"slam", Weapon("club", "", True)),
    (r"gore", Weapon("point", "", True)),
    (r"touch", Weapon("any", "touch", True)),
)
_BY_DAMAGE: dict[str, Family] = {"slashing": "blade", "bludgeoning": "club", "piercing": "point"}


def weapon_of(chief: Blow, hits: Sequence[Blow]) -> Weapon:
    """That of the chief blow, which goes unnamed if others hit too."""
    weapon, nouns = _weapon(chief), {_weapon(blow).noun for blow in hits}
    if {"jaws", "claws"} <= nouns:
        return Weapon("claw", "teeth and claws", True)
    family = weapon.family if len({_weapon(blow).family for blow in hits}) < 2 else "any"
    return weapon if len(nouns) < 2 else Weapon(family, "", weapon.natural)


def _weapon(blow: Blow) -> Weapon:
    name = shortened(" ".join(_BOOKKEEPING.sub(" ", blow.weapon).split()), 40)
    lower = name.lower()
    if re.search(r"unarmed|flurry", lower):
        return Weapon("fist", "fists", True)
    if blow.ranged or blow.natural or "touch" in lower:
        known = _MISSILES if blow.ranged else _NATURAL
        return next((weapon for word, weapon in known if re.search(word, lower)), Weapon())
    family: Family = next((f for trait, f in _BY_DAMAGE.items() if trait in blow.traits), "any")
    family = "axe" if "axe" in lower else "point" if "dagger" in lower else family
    words = lower.split()
    # The shortest ending that is still a weapon: a `flaming greatsword` is a greatsword.
    endings = (" ".join(words[start:]) for start in reversed(range(len(words))))
    return Weapon(family, next(filter(is_known, endings), ""))
