"""The numbers in a special ability's bracket: `(30-ft. cone, DC 16, 6d6 acid)`."""

import re

from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.creatures.weapons import weapon_named
from fullround_rules.model.timing import ROUNDS_IN
from fullround_rules.readers.statblock.layout.lists import items
from fullround_rules.readers.statblock.special_abilities.damage_and_conditions import (
    AMOUNT,
    DICE,
    DURATION,
    amount_of_damage,
    condition_imposed,
    duration_of,
    first_dice,
)
from fullround_rules.readers.statblock.special_abilities.saving_throws import HALF, SAVE, save_named
from fullround_rules.records import changed

_RECHARGE = re.compile(
    rf"\b(?:every |once per |again for |1/)(?:({AMOUNT}) )?(round|minute|hour)s?\b"
)
_USES = re.compile(r"(?<![\w+])(\d{1,3})(?: rounds?| times)?(?: ?/ ?| per | a )day\b")
_HEALS = re.compile(r"lay on hands|rebuke death|calming touch|heal|wholeness")
_IMPLIED_KINDS = {
    "sneak attack": "precision",
    "channel positive energy": "positive",
    "channel negative energy": "negative",
    "burn": "fire",
    "heat": "fire",
    "fire": "fire",
    "cold": "cold",
    "electricity": "electricity",
}
_NAMES_A_WEAPON = ("constrict", "rend", "rake", "powerful charge", "pull", "push")
_WEAPON = re.compile(
    r"(?:([1-9]\d?) )?([a-z][a-z ]{2,20}?)(?: ([+-]\d\d?)(?: melee)?)?(?:$| (?=\d))"
)


def with_details(special: Special) -> Special:
    # Square brackets hold a second case, or the numbers of one part of the ability.
    detail = re.sub(r" ?\[[^][]*]", "", special.detail.lower())
    parts = items(re.sub(r"[()]", ",", detail))
    if "performance" in special.name or "bardic music" in special.name:
        courage = re.search(r"inspire courage \+(\d)", detail)
        return changed(special, uses=_uses(parts[:1]), bonus=int(courage[1]) if courage else None)
    # These list other abilities, whose numbers are not their own.
    if re.search(r"(powers|talents|discoveries|hexes|revelations|arcana|mercies)$", special.name):
        return special
    dcs = set(re.findall(r"\bdc:? ?(\d\d?)\b(?! ?\+)", detail))
    saves = {save_named(word) for word in re.findall(rf"(?<!at ){SAVE}", detail)}
    special = changed(
        special,
        dc=int(dcs.pop()) if len(dcs) == 1 else None,
        save=saves.pop() if len(saves) == 1 else None,
        half=bool(HALF.search(detail)),
        uses=_uses(parts),
        recharge=recharge_in(detail),
    )
    if special.name in _NAMES_A_WEAPON and parts:
        special, parts = _with_weapon(special, parts)
    return _with_bonuses(_with_condition(_with_damage(special, parts), parts), detail)


def recharge_in(text: str) -> str | None:
    found = _RECHARGE.search(text)
    if not found:
        return None
    if found[2] == "round":
        return found[1] and found[1].replace(" ", "")
    count = found[1] or "1"
    return str(int(count) * ROUNDS_IN[found[2]]) if count.isdigit() else None


def _uses(parts: list[str]) -> int | None:
    counts = {int(count) for part in parts for count in _USES.findall(part)}
    return counts.pop() if len(counts) == 1 else None


def _with_weapon(special: Special, parts: list[str]) -> tuple[Special, list[str]]:
    found = _WEAPON.match(parts[0])
    if not found or amount_of_damage(parts[0]):
        return special, parts
    rest = [parts[0][found.end() :], *parts[1:]]
    special = changed(special, weapon=weapon_named(found[2]).name)
    if special.name == "rend" and found[1]:
        special = changed(special, hits=int(found[1]))
    damage = next((part for part in rest if re.match(DICE, part)), None)
    if special.name == "rake" and found[3] and damage:
        special = changed(special, attacks=f"{found[0].strip()} ({damage})")
    return special, rest


def _with_damage(special: Special, parts: list[str]) -> Special:
    is_healing = _HEALS.search(special.name)
    if is_healing or special.name.startswith("channel"):
        parts = [re.sub(r"^(\d+) (?:points|hp)$", r"\1 damage", part) for part in parts]
    elif special.name in ("bomb", "bombs"):
        # Any other energy comes from a discovery.
        parts = [re.sub(r"(?:[a-z]+ or )*fire(?: or [a-z]+)*", "fire", part) for part in parts]
    elif "smite" in special.name:
        return special
    # A signed number is a bonus to some other roll, as in `intense spells (+3 damage)`.
    parts = [part for part in parts if not re.match(r"\+\d+ ", part)]
    found = [amounts for part in parts if (amounts := _amounts(part))]
    if len(found) != 1:
        return special
    amounts = found[0]
    if is_healing:
        return changed(special, dice=amounts[0].split()[0])
    dice = first_dice(amounts[0]) or (amounts[0] if amounts[0].isdigit() else None)
    if " " not in amounts[0] and special.name in _IMPLIED_KINDS:
        amounts[0] += f" {_IMPLIED_KINDS[special.name]}"
    return changed(special, dice=dice, damage=", ".join(amounts))


def _amounts(part: str) -> list[str]:
    """`2d6+4 plus 2d6 acid`. What is not a number, such as `plus trip`, stays in the detail."""
    # The first of two alternatives goes with the first weapon named.
    terms = re.split(r" (?:plus|and) ", re.split(r" or (?=[a-z ]{0,20}\d+d)", part)[0])
    amounts = [amount_of_damage(re.sub(r"/(?:\d\d-20|x\d)", "", term)) for term in terms]
    missed = any(not a and re.search(r"\d", t) for a, t in zip(amounts, terms, strict=True))
    return [] if missed or not amounts[0] else [amount for amount in amounts if amount]


def _with_condition(special: Special, parts: list[str]) -> Special:
    conditions = [found for part in parts if (found := condition_imposed(part))]
    durations = [duration_of(part) for part in parts if re.fullmatch(DURATION, part)]
    # A monk's bracket lists what may be chosen in place of stunning.
    if special.name == "stunning fist":
        return special
    if special.name == "paralysis" and not conditions:
        conditions = [("paralysed", None)]
    lasting = durations[0] if len(durations) == 1 else None
    if len(conditions) == 1 and (special.dc or special.name == "paralysis"):
        return changed(special, condition=conditions[0][0], duration=conditions[0][1] or lasting)
    return changed(special, duration=lasting)


def _with_bonuses(special: Special, detail: str) -> Special:
    def number(pattern: str) -> int | None:
        found = re.search(pattern, detail)
        return int(found[1]) if found else None

    if special.name.startswith("smite"):
        return changed(
            special,
            bonus=number(r"\+(\d\d?) (?:to |on )?(?:attack|atk|hit)"),
            ac_bonus=number(r"\+(\d\d?) (?:to )?(?:attacks? and |deflection )?(?:to )?ac\b"),
            damage_bonus=number(r"\+(\d\d?) (?:to |on )?(?:attacks? and )?(?:damage|dmg)"),
        )
    if special.name in ("channel resistance", "turn resistance", "inspire courage"):
        return changed(special, bonus=number(r"\+(\d\d?)"))
    return special
