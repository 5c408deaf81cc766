"""What a roll can be against, and so which bonuses "vs." something the bot can decide."""

import tomllib
from functools import lru_cache
from importlib.resources import files

_SPELLS_OF: dict[str, list[str]] = tomllib.loads(
    (files("fullround_rules.data") / "spell_kinds.toml").read_text("utf-8")
)

MANEUVERS = (
    *("grapple", "grab", "trip", "bull rush", "disarm", "sunder", "overrun"),
    *("dirty trick", "drag", "reposition", "steal", "awesome blow", "cmb"),
)
SCHOOLS = frozenset(
    (
        *("abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion"),
        *("necromancy", "transmutation", "universal"),
    )
)
EFFECT_KINDS = frozenset(
    (
        *_SPELLS_OF,
        *("spell", "supernatural", "poison", "disease", "curse", "sleep", "paralysis", "stunning"),
        *("petrification", "gaze", "channel", "energy drain", "positive", "negative", "trap"),
        "bardic performance",
    )
)
"""What a save can be against, besides the kind of creature that caused it."""


@lru_cache(maxsize=1024)
def kinds_of_spell(name: str) -> frozenset[str]:
    """`spell`, and for one of the Core Rulebook's its school, subschool and descriptors."""
    return frozenset(["spell", *(kind for kind, spells in _SPELLS_OF.items() if name in spells)])


def with_implied(kinds: frozenset[str]) -> frozenset[str]:
    """Every charm and compulsion is an enchantment, and all of those affect the mind."""
    if not kinds.isdisjoint(("charm", "compulsion")):
        kinds |= {"enchantment"}
    if not kinds.isdisjoint(("enchantment", "fear", "pattern", "phantasm")):
        kinds |= {"mind-affecting"}
    return kinds


def ruled_out(kinds: frozenset[str]) -> frozenset[str]:
    """What a save against `kinds` is known not to be against."""
    if "spell" in kinds:
        known = not kinds.isdisjoint(SCHOOLS)
        return EFFECT_KINDS if known else frozenset(["supernatural", "bardic performance", "trap"])
    if not kinds.isdisjoint(EFFECT_KINDS):
        # Only the catalogue says which abilities are supernatural, and it knows few of them.
        return EFFECT_KINDS - {"supernatural", *["spell", *SCHOOLS] * ("typed" in kinds)}
    return frozenset(["spell", "trap"] if "special" in kinds else [])
