"""Which scores a mutagen has raised, in a block that was printed with it."""

import re
from collections.abc import Iterator

from fullround_rules.model.abilities.specials.class_features import feature_names
from fullround_rules.model.creatures.sheet import Buff, Sheet
from fullround_rules.readers.statblock.tactics import Tactics

_SPELL_FOR = {
    "strength": "bull's strength",
    "dexterity": "cat's grace",
    "constitution": "bear's endurance",
}
_SIZES = {"grand mutagen": (8, 6, 4), "greater mutagen": (6, 4)}


def mutagen_buffs(sheet: Sheet, tactics: Tactics) -> Iterator[Buff]:
    """The scores that Base Statistics lowers most, or else that are named, or else the highest."""

    def evidence(score: str) -> tuple[bool, int, bool, int]:
        now = getattr(sheet.abilities, score) or 0
        base = re.search(rf"\b{score[:3]} (\d\d?)\b", tactics.base)
        gained = now - int(base[1]) - 4 * (_SPELL_FOR[score] in tactics.inside) if base else 0
        named = re.search(
            rf"\b{score[:3]}\w*\W+mutagen|mutagen\W+(?:\d )?{score[:3]}", tactics.words
        )
        return gained >= 4, gained * (gained >= 4), bool(named), now

    features = feature_names(sheet.specials, sheet.classes)
    sizes = next((own for name, own in _SIZES.items() if name in features), (4,))
    for score, size in zip(sorted(_SPELL_FOR, key=evidence, reverse=True), sizes, strict=False):
        yield Buff(f"{score} mutagen", f"{score} mutagen", size)
