"""A weapon's dice, critical, grip and traits, inferred from its name."""

import re
from functools import lru_cache

from fullround_rules.data.weapons import MANUFACTURED, MISFIRES, NATURAL, SECONDARY, SPECIFIC
from fullround_rules.model.creatures.attack import (
    ALIGNMENTS,
    MATERIALS,
    PHYSICAL,
    AttackProfile,
    Grip,
)
from fullround_rules.records import changed

_LONGEST_NAME = 3

TRAIT_ORDER = (*PHYSICAL, *MATERIALS, *ALIGNMENTS, "magic", "epic")
TRAIT_WORDS = {trait: trait for trait in TRAIT_ORDER} | {
    "silvered": "silver",
    "mithral": "silver",
    "holy": "good",
    "unholy": "evil",
    "axiomatic": "lawful",
    "anarchic": "chaotic",
    "magical": "magic",
}
GRIP_WORDS: dict[str, Grip] = {
    "light": "light",
    "one-handed": "one-handed",
    "one handed": "one-handed",
    "1h": "one-handed",
    "two-handed": "two-handed",
    "two handed": "two-handed",
    "2h": "two-handed",
}
_TELLING_WORD = re.compile(
    rf"\b({'|'.join([*TRAIT_WORDS, *GRIP_WORDS])}|ranged|thrown|reach|touch(?:es)?)\b"
)
# Phrases that hold a property word (`touch`, `evil`) without giving that property.
_FALSE_FRIENDS = re.compile(r"ghost[ -]touch|\w+[ -]outsider[ -]bane|\bbane \([^()]*\)")
_ENHANCEMENT = re.compile(r"\+(\d{1,2})(?!\d| ?str)")
MISFIRE_RIDER = re.compile(r"(?i)misfire:? (?:1 ?[-–] ?)?([1-9])")
_ENERGY_ATTACK = re.compile(
    r"\b(acid|cold|electricity|fire|sonic|force) (?:ray|touch|flask|splash)|alchemist's (fire)"
)
_FLURRY = re.compile(r"\bflurry(?: of blows)?(?: with)?")
_SPECIFIC = re.compile("|".join(name.replace("-", "[ -]") for name in SPECIFIC))


def spelt_out(name: str) -> str:
    """The name in lower case, with a specific weapon's as what it is: `+2 wounding rapier`."""
    return _SPECIFIC.sub(
        lambda found: SPECIFIC.get(found[0]) or SPECIFIC[found[0].replace(" ", "-")], name.lower()
    )


def _types(letters: str) -> tuple[str, ...]:
    return tuple(kind for kind in PHYSICAL if kind[0].upper() in letters)


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", text)


def _read_table() -> dict[str, tuple[AttackProfile, bool]]:
    table = {}
    for row in MANUFACTURED.strip().splitlines():
        names, dice, threat, multiplier, types, uses = row.split("|")
        use = uses.split()
        weapon = AttackProfile(
            "",
            damage=dice or None,
            threat=int(threat),
            multiplier=int(multiplier),
            ranged="ranged" in use,
            reach="reach" in use,
            touch="touch" in use,
            grip=next((GRIP_WORDS[word] for word in use if word in GRIP_WORDS), "one-handed"),
            traits=_types(types),
        )
        for name in names.split(", "):
            table["".join(_words(name))] = weapon, "no-strength" not in use
    return table


_WEAPONS = _read_table()
_MISFIRES = {
    "".join(_words(name)): value for value, names in MISFIRES.items() for name in names.split(", ")
}
_BODY_PARTS = {
    part: _types(types) for types, parts in NATURAL.items() for part in parts.split(", ")
}


def _singular(word: str) -> str:
    if word in _BODY_PARTS or word in _WEAPONS:
        return word
    for ending, single in (("hooves", "hoof"), ("knives", "knife"), ("staves", "staff")):
        if word.endswith(ending):
            return word.removesuffix(ending) + single
    return word[:-2] if word.endswith(("ches", "sses")) else word.removesuffix("s")


def _head(name: str) -> list[str]:
    """The name's head words: `rapier` in `rapier of wounding (broken)`."""
    return _words(re.split(r"\(|\[| of | with ", name.lower(), maxsplit=1)[0])


@lru_cache(maxsize=2048)
def _manufactured(name: str) -> str | None:
    """The table's key for the last and longest weapon that the name holds."""
    name = spelt_out(name)
    for words in (_head(name), _words(name)):
        for end in range(len(words), 0, -1):
            for start in range(max(0, end - _LONGEST_NAME), end):
                key = _singular("".join(words[start:end]))
                if key in _WEAPONS:
                    return key
    return "unarmed" if "flurry" in name.lower() else None


@lru_cache(maxsize=2048)
def _body_part(name: str) -> str | None:
    words = _head(name)
    part = _singular(words[-1]) if words else None
    return part if part in _BODY_PARTS else None


def in_order(traits: set[str]) -> tuple[str, ...]:
    """Traits in one fixed order, so that equal weapons compare equal."""
    return tuple(trait for trait in TRAIT_ORDER if trait in traits)


def with_property(attack: AttackProfile, word: str) -> AttackProfile:
    """The attack as a word such as `ranged`, `two-handed` or `holy` describes it."""
    if word in TRAIT_WORDS:
        return changed(attack, traits=in_order({*attack.traits, TRAIT_WORDS[word]}))
    if word in GRIP_WORDS:
        return changed(attack, grip=GRIP_WORDS[word])
    if word in ("melee", "ranged", "thrown"):
        return changed(attack, ranged=word != "melee")
    if word in ("natural", "manufactured"):
        return changed(attack, natural=word == "natural")
    if word in ("touch", "touches", "incorporeal"):
        return changed(attack, touch=True)
    return changed(attack, reach=True) if word == "reach" else attack


@lru_cache(maxsize=2048)
def weapon_named(name: str) -> AttackProfile:
    """An attack with no bonuses, and with every property that the name implies."""
    name = " ".join(name.split())
    lower = _FALSE_FRIENDS.sub("", spelt_out(name))
    key = None
    if part := _body_part(lower):
        word = _head(lower)[-1]
        single = re.sub(rf"(?i)\b{word}$", part, name)
        attack = AttackProfile(single, natural=True, traits=_BODY_PARTS[part])
    elif key := _manufactured(lower):
        attack = changed(_WEAPONS[key][0], name=name, deals="nonlethal" * (key == "sap"))
    else:
        attack = AttackProfile(name)
    for word in _TELLING_WORD.findall(lower):
        # In `light flail` and `light crossbow`, `light` is part of the name and not the grip.
        if word != "light" or not (attack.ranged or (key and key.startswith("light"))):
            attack = with_property(attack, word)
    if energy := _ENERGY_ATTACK.search(lower):
        attack = changed(attack, deals=energy[1] or energy[2])
    if enhancement := max(map(int, _ENHANCEMENT.findall(lower)), default=0):
        magic = {"magic", "epic"} if enhancement >= 6 else {"magic"}
        attack = changed(attack, enhancement=enhancement, traits=in_order({*attack.traits, *magic}))
    return attack


def is_known(name: str) -> bool:
    """Whether the name is that of a listed weapon or natural attack."""
    return bool(_body_part(name) or _manufactured(name))


def lacks_damage(attack: AttackProfile) -> bool:
    """Whether a weapon that should deal damage has no dice, extra damage or riders."""
    if attack.damage or attack.extras or attack.riders or attack.touch:
        return False
    return any(trait in PHYSICAL for trait in weapon_named(attack.name).traits)


def adds_strength(attack: AttackProfile) -> bool:
    """Whether the wielder's Strength bonus applies to the attack's damage."""
    key = None if attack.natural else _manufactured(attack.name)
    if key is None or _WEAPONS[key][1]:
        return True
    composite = re.search(r"(?i)\b(composite|mighty|str)\b", attack.name)
    return is_bow(attack) and composite is not None


def enhancement_to_hit(attack: AttackProfile) -> int:
    """A weapon's own plus, or the +1 of a masterwork one, which an adamantine one always is."""
    words = _words(attack.name.lower())
    masterwork = any(word in words for word in ("masterwork", "mwk", "mw", "adamantine"))
    return max(attack.enhancement, masterwork and not attack.natural)


def takes_buff(attack: AttackProfile, kind: str) -> bool:
    """Whether a spell for a weapon of this kind can be cast on this one."""
    wielded = attack.deals in ("", "nonlethal") and bool(attack.bonuses)
    if kind in ("wielded", "edged"):
        blunt = "bludgeoning" in attack.traits and {"piercing", "slashing"}.isdisjoint(
            attack.traits
        )
        return wielded and not (attack.natural or is_unarmed(attack) or (blunt and kind == "edged"))
    return wielded and (is_unarmed(attack) or attack.natural == (kind == "natural"))


def is_bow(attack: AttackProfile) -> bool:
    return not attack.natural and _manufactured(attack.name) in ("bow", "longbow", "shortbow")


def is_crossbow(attack: AttackProfile) -> bool:
    return "crossbow" in attack.name.lower()


def is_firearm(attack: AttackProfile) -> bool:
    return attack.ranged and _manufactured(attack.name) in _MISFIRES


def misfire_value(attack: AttackProfile) -> int:
    """A firearm's highest roll that misfires: as its line prints it, or else by its kind."""
    printed = next(filter(None, map(MISFIRE_RIDER.fullmatch, attack.riders)), None)
    return int(printed[1]) if printed else _MISFIRES[_manufactured(attack.name) or ""]


def is_unarmed(attack: AttackProfile) -> bool:
    return _manufactured(attack.name) in ("unarmedstrike", "unarmed", "fist", "punch", "kick")


def is_held(attack: AttackProfile) -> bool:
    """A touch attack that names no weapon is a ray or a spell."""
    if attack.natural or not attack.bonuses or is_unarmed(attack):
        return False
    return not attack.touch or is_known(attack.name)


def hands_for(attack: AttackProfile) -> int:
    return is_held(attack) * (2 if attack.grip == "two-handed" or is_bow(attack) else 1)


def is_splash(attack: AttackProfile) -> bool:
    if attack.ranged and re.fullmatch(r"(?i)acid|(?:un)?holy water", attack.name):
        return True
    return _manufactured(attack.name) in ("bomb", "flask", "splashweapon", "alchemistsfire")


def is_secondary_kind(name: str) -> bool:
    """Whether a natural attack is of a kind that is secondary beside others."""
    part = _body_part(name)
    return part in SECONDARY or (part in ("slap", "buffet") and _head(name)[0] in SECONDARY)


def is_same_weapon(one: str, other: str) -> bool:
    """Whether two names are of one kind of manufactured weapon, whatever it is made of."""
    return _manufactured(one) is not None and _manufactured(one) == _manufactured(other)


def strikes_with(attack: AttackProfile, weapon: str | None) -> bool:
    """Whether the attack is made with the weapon of that name, alone or in a flurry."""
    if weapon is None or attack.name == weapon:
        return weapon is not None
    return _outside_a_flurry(attack.name) == _outside_a_flurry(weapon)


@lru_cache(maxsize=2048)
def _outside_a_flurry(name: str) -> str:
    weapon = _FLURRY.sub("", name.lower()).strip(" ()")
    return "unarmed strike" if weapon in ("", "unarmed") else weapon


def is_plain_whip(attack: AttackProfile) -> bool:
    """A whip that only stings. A monster's has larger dice, and a scorpion whip has blades."""
    stings = re.match(r"1d[23]\b", attack.damage or "") and "scorpion" not in attack.name.lower()
    return bool(stings) and not attack.natural and _manufactured(attack.name) == "whip"
