"""Choosing the catalogue entry for a printed special, and the numbers that it leaves out."""

import re
from typing import Any

from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.catalogue import CATALOGUE, named
from fullround_rules.model.abilities.formulas import filled
from fullround_rules.model.abilities.specials.prose import (
    LASTS_UNTIL_UNDONE,
    counted_as,
    is_a_beasts_rage,
    names_another_condition,
)
from fullround_rules.model.creatures.printed_abilities import SAVES, Special
from fullround_rules.records import changed

UNLISTED = Ability("", "special")
_NUMBERS = ("dc", "uses", "hits", "bonus", "damage_bonus")
_SIZE = re.compile(r"\+?(\d\d?)(?![\dd])")
_ASSUMED = {
    "dc": "DC {}",
    "save": "a {} save",
    "half": "half on a save",
    "recharge": "recharge in {} rounds",
    "uses": "{} a day",
}
_OTHER_ENGULFS = {"as swallow whole": "swallow whole", "grappl": "engulf by grappling"}
"""Words in an engulf's paragraph that make it another ability than the universal one."""


def entry_for(special: Special) -> Ability:
    words = special.name.split()
    by_keyword = (
        a for a in CATALOGUE["special"].values() if not set(a.origin.keywords).isdisjoint(words)
    )
    # `Aura` alone is a cleric's alignment, and a defence called `fear` or `poison` is a bonus.
    own = (
        special.section != "defence"
        or special.name.endswith(("resistance", "ferocity"))
        or special.dc
    )
    # What a weapon delivers is no breath or gaze, whatever its name.
    found = named("special", special.name) or (None if special.weapon else next(by_keyword, None))
    if found and found.id == "engulf" and not special.save:
        others = (name for said, name in _OTHER_ENGULFS.items() if said in special.text.lower())
        found = CATALOGUE["special"][next(others, found.id)]
    if found and found.id == "rage" and is_a_beasts_rage(special.text):
        found = CATALOGUE["special"]["rage of a beast"]
    if found and found.id == "fear aura" and special.weapon and special.text:
        return UNLISTED
    if found and found.id == "ki strike" and not counted_as(special):
        return UNLISTED
    is_passive = found and (
        found.naming.use_as == "internal" or found.modifiers or found.activation.while_down
    )
    return found if found and (own or is_passive) else UNLISTED


def completed(
    special: Special, entry: Ability, numbers: dict[str, int], focus: int
) -> tuple[Special, list[str]]:
    """Fill missing numbers from the universal monster rules, with a note for each assumption."""
    usual, assumed = dict(entry.origin.usual), []
    usual.pop("choice", None)
    detail = special.detail.lower()
    names_no_save = "hal" in detail and not any(save[:3] in detail for save in SAVES)
    if usual.get("half") and names_no_save and special.condition and special.save != "reflex":
        # The paragraph's save is a second one, against the condition.
        special = changed(special, save=None, condition=None, duration=None)
    if "{n}" in entry.modifiers and (size := _SIZE.match(special.detail)):
        special = changed(special, bonus=int(size[1]))
    if special.save or special.condition or special.affliction:
        usual.setdefault(
            "dc", f"{{10 + HD / 2 + {'CON' if special.save == 'fortitude' else 'CHA'}}}"
        )
    if special.condition or (special.damage and usual.get("condition") not in LASTS_UNTIL_UNDONE):
        usual.pop("condition", None)
    elif names_another_condition(special, usual.get("condition")):
        del usual["condition"]
        usual.pop("duration", None)
    is_another = special.condition not in (None, entry.origin.usual.get("condition"))
    if special.text and is_another and not entry.origin.classes:
        usual.pop("duration", None)
    if special.uses is not None:
        usual.pop("recharge", None)
    if "half" in usual and not (special.damage and special.save in (None, "reflex")):
        # Assume "Reflex half" only for an ability that deals damage.
        del usual["half"], usual["save"]
    for field, value in usual.items():
        if getattr(special, field) in (None, False):
            text = filled(value, numbers.__getitem__) if isinstance(value, str) else value
            text = int(text) + focus if field == "dc" else text
            given: dict[str, Any] = {field: int(text) if field in _NUMBERS else text}
            special = changed(special, **given)
            assumed.append(_ASSUMED.get(field, field.replace("_", " ") + " {}").format(text))
    return special, assumed
