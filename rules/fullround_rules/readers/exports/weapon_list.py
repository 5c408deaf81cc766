"""Weapons listed one by one, as a character sheet has them, into routines."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import PHYSICAL, AttackProfile, Routine
from fullround_rules.model.creatures.sheet import MAX_NAME
from fullround_rules.model.creatures.weapons import is_unarmed, weapon_named, with_property
from fullround_rules.readers.attack_line import limits
from fullround_rules.readers.attack_line.damage import with_damage
from fullround_rules.readers.attack_line.tokens import plain
from fullround_rules.records import changed

MAX_WEAPONS = 100
_BONUSES = re.compile(
    r"([+-]? ?\d{1,3}(?: ?[/,] ?[+-]? ?\d{1,3}){0,19})(?: ?x ?(\d\d?))?(?![\dd]|[+-]\d|\.\d)(.*)",
    re.ASCII,
)
_COUNT = re.compile(r"(?i)^([2-9]) (?=[a-z])| \(?x ?([2-9]|1\d)\)?(?= \(|$)")
_INDEXED = re.compile(r"(.*?)([A-Za-z'-]+), ([A-Za-z -]+?)( \(.*)?")
_MAKE = re.compile(r"(?i)(?:(?:\+\d+|masterwork|mwk|adamantine|cold iron|mithral|silver) )*")
# These attacks follow a hit or replace one, so they are no part of a full attack.
_NOT_IN_A_FULL_ATTACK = re.compile(r"(?i)constrict|rake|rend|trample|crush|sweep|swallow|charge")
_HANDS = ("claw", "slam", "pincer")


class ListedWeapon(NamedTuple):
    """One weapon, with each field as the source sheet writes it."""

    name: str
    bonus: str
    damage: str
    critical: str = ""
    types: str = ""
    """`B/P`, or `slashing`."""
    ranged: bool | None = None
    """None infers melee or ranged from the name."""
    hand: str = ""
    """`main`, `off` or `both` if the weapon is wielded, or else empty."""
    natural: bool = False


def routines_of(weapons: Iterable[ListedWeapon], unread: list[str]) -> tuple[Routine, ...]:
    """Wielded weapons make one routine, and natural attacks another. Other weapons stand alone."""
    held: list[AttackProfile] = []
    natural: list[AttackProfile] = []
    others: list[Routine] = []
    listed = iter(weapons)
    for weapon in sorted(islice(listed, MAX_WEAPONS), key=lambda weapon: weapon.hand == "off"):
        attacks = _attacks(weapon, unread)
        if not attacks:
            continue
        first = attacks[0]
        is_apart = first.ranged or not first.damage or _NOT_IN_A_FULL_ATTACK.search(first.name)
        if first.natural and not is_apart:
            repeats = any(first.name == each.name for each in natural)
            if repeats and first not in natural:
                others.append(attacks)
            else:
                natural += attacks
        elif weapon.hand and (not held or held[0].ranged == first.ranged):
            held += attacks
        else:
            others.append(attacks)
    if next(listed, None):
        unread.append(f"Weapons over the limit of {MAX_WEAPONS}")
    if held and not held[0].ranged:
        held += [attack for attack in natural if attack.name not in _HANDS]
    armed = [r for r in others if not (r[0].ranged or r[0].natural or is_unarmed(r[0]))]
    others.sort(key=lambda routine: routine[0].ranged)
    routines = [r for r in dict.fromkeys([tuple(held), *armed, tuple(natural), *others]) if r]
    unread += [f"{r[0].name} (too many attacks)" for r in routines if limits.too_many_attacks(r)]
    return tuple(routine for routine in routines if not limits.too_many_attacks(routine))


def spoken(name: str) -> str:
    """Undo index order: `+1 Longbow, Composite (Str +3)` gives `+1 composite longbow (str +3)`."""
    name = plain(name[: 4 * MAX_NAME]).lower()
    if indexed := _INDEXED.fullmatch(name):
        opening = _MAKE.match(name)
        cut = min(opening.end() if opening else 0, indexed.start(2))
        name = f"{name[:cut]}{indexed[3]} {name[cut : indexed.end(2)]}{indexed[4] or ''}"
    return name.replace(",", "")


def _attacks(weapon: ListedWeapon, unread: list[str]) -> Routine:
    name, damage = spoken(weapon.name), plain(weapon.damage[:300])
    count = 1
    if counted := _COUNT.search(name):
        count, name = int(counted[1] or counted[2]), _COUNT.sub("", name, count=1)
    bonus = _BONUSES.fullmatch(plain(weapon.bonus[:200]))
    described = f"{name} {weapon.bonus[:40]} ({damage})"
    if not bonus:
        unread.append(f"{described} has no attack bonus")
        return ()
    if remark := re.sub(r"\b(melee|ranged|touch|to hit)\b", "", bonus[3].lower()).strip(" ()"):
        unread.append(f"{name}: {remark}")
    notes: list[str] = []
    try:
        attack = changed(
            _named(name[:MAX_NAME].strip() or "weapon", weapon, "touch" in bonus[3].lower()),
            count=limits.within(bonus[2] or str(count), 1, limits.MAX_ATTACKS, "A count"),
            bonuses=tuple(
                limits.within(each, -limits.MAX_BONUS, limits.MAX_BONUS, "A bonus")
                for each in re.split("[/,]", bonus[1].replace(" ", ""))
            ),
        )
        attack = _with_critical(attack, plain(weapon.critical[:100]), notes)
        attacks = tuple(with_damage(attack, damage.strip("-"), notes))
    except Refusal:
        unread.append(described)
        return ()
    unread += [f"{name}: {note}" for note in notes]
    return attacks


def _named(name: str, weapon: ListedWeapon, touch: bool) -> AttackProfile:
    known = weapon_named(name)
    attack = changed(
        known,
        damage=None,
        threat=20,
        multiplier=2,
        natural=known.natural or weapon.natural,
        ranged=known.ranged if weapon.ranged is None else weapon.ranged,
        touch=known.touch or touch,
        grip="two-handed" if weapon.hand == "both" and known.grip == "one-handed" else known.grip,
        origin="printed",
    )
    words = re.findall("[a-z]+", weapon.types[:60].lower())
    for kind in PHYSICAL:
        if any(kind.startswith(word) for word in words):
            attack = with_property(attack, kind)
    return attack


def _with_critical(attack: AttackProfile, text: str, notes: list[str]) -> AttackProfile:
    """Parse the threat range and multiplier. A double weapon lists two, and the first is used."""
    if not text.strip("-"):
        return attack
    threat = re.search(r"(?<![\dx])(1\d|20) ?(?:- ?20|\+|(?= ?(?:[/,x]|$)))", text, re.I | re.A)
    times = re.search(r"[x*] ?([2-9])(?!\d)|(?<!\d)([2-9]) ?(?:x|$)", text, re.I | re.A)
    if not (threat or times):
        notes.append(f"critical {text}")
    return changed(
        attack,
        threat=int(threat[1]) if threat else 20,
        multiplier=int(times[1] or times[2]) if times else 2,
    )
