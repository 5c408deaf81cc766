"""What an attack's bracket holds: `1d8+4/19-20/x3 plus 1d6 fire and grab`."""

import re

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import PHYSICAL, AttackProfile, Damage
from fullround_rules.model.creatures.weapons import (
    GRIP_WORDS,
    TRAIT_WORDS,
    is_splash,
    with_property,
)
from fullround_rules.model.syntax.defences import ENERGY_WORDS
from fullround_rules.readers.attack_line import limits
from fullround_rules.records import changed

_FLAGS = re.IGNORECASE | re.ASCII
_TERM = r"(?:\d*d\d+|\d+)"
# In `1d6+4 +1d6 cold` the last dice are an extra, and in `1d10+1d6+13 nonlethal` they are not.
_SUM = re.compile(
    rf"{_TERM}(?: ?[+-] ?(?!\d*d\d+ (?!plus|and|x\d|crit)[a-z]|\d+ precision){_TERM})*", _FLAGS
)
# Sheets write a penalty as `1d8 + -1`.
_TWO_SIGNS = re.compile(r"([+-]) ?([+-]) ?(?=\d)")
_OTHER_HAND = re.compile(r" ?[/,] ?(?=\d+d\d+(?:[+-]\d+)?(?:$|/| plus))", _FLAGS)
_CRIT = r"(?:[/,;] ?| |^)(?:crit(?:s|ical)?:? (?:on )?)?"
_THREAT = re.compile(
    rf"{_CRIT}(\d+) ?- ?20(?!\d)|/ ?(20|1[1-9])(?=$|[ /x,])"
    rf"|{_CRIT}(20|1[1-9])(?:\+(?! ?(?!x\d)[\da-z])|(?= ?/? ?x\d))"
    r"|(?:[/,;] ?| )crits? (?:on )?(\d\d)\b\+?",
    _FLAGS,
)
_MULTIPLIER = re.compile(
    rf"(?:{_CRIT}|(?<=\d))[x*] ?(\d+)|/ ?(\d+)x?(?=$|[/,;]| ?plus| and)", _FLAGS
)
_JOINER = re.compile(
    r"[()\[\]]|[,;]|(?<![a-z])(?:plus|and)(?![a-z-])|&|\+ ?(?=\d+d\d+ |\d+ [a-z]{4})"
    r"|\+ (?=[a-z]{3})",
    _FLAGS,
)
_NOT_HIT_POINTS = re.compile(
    r"\b(str(ength)?|dex(terity)?|con(stitution)?|int(elligence)?|wis(dom)?|cha(risma)?"
    r"|bleed(ing)?|levels?|drain|ability|rounds?|minutes?|hours?|days?|years?|ft|feet)\b",
    _FLAGS,
)
# A second critical, a second attack or mistyped dice would otherwise pass for an effect's name.
_NO_EFFECT = re.compile(
    r"\d ?- ?20\b|(?<![a-z])x ?\d|[+-]\d+,? \(?\d+d\d|\b[a-z]d\d|\dd(?!\d)|\d d ?\d|\bcrits? on\b",
    _FLAGS,
)
_KINDS = ENERGY_WORDS | {
    "nonlethal": "nonlethal",
    "non-lethal": "nonlethal",
    "subdual": "nonlethal",
    # Players name the dice after the weapon's enchantment.
    "flaming": "fire",
    "frost": "cold",
    "shock": "electricity",
    "shocking": "electricity",
    "elec": "electricity",
    "corrosive": "acid",
}
_UNTYPED = ("untyped", "energy", "divine", "holy", "unholy", "profane", "sacred")
_PRECISION = ("sneak", "sneak attack", "precision")
_RANGE = re.compile(r"(?:range:? )?\d{1,4} ?(?:ft\.?|feet|')(?: range)?", _FLAGS)
_TYPE_LETTERS = {kind[0]: kind for kind in PHYSICAL}


def with_damage(attack: AttackProfile, text: str, unread: list[str]) -> list[AttackProfile]:
    """The attack with its damage, and a second one if the bracket also gives the other hand's."""
    text = _TWO_SIGNS.sub(lambda signs: "+" if signs[1] == signs[2] else "-", text.strip())
    hands = _OTHER_HAND.split(text) if _SUM.match(text) else [text]
    if len(hands) != 2 or " plus " in hands[0] or " and " in hands[0]:
        return [_one_hand(attack, text, unread)]
    main, off = (_one_hand(attack, hand, unread) for hand in hands)
    if (main.threat, main.multiplier) == (20, 2):
        main = changed(main, threat=off.threat, multiplier=off.multiplier)
    if not main.extras and not main.riders:
        main = changed(main, extras=off.extras, riders=off.riders)
    if attack.count % 2 == 0:
        return [changed(hand, count=attack.count // 2) for hand in (main, off)]
    # Two-weapon fighting prints each off-hand bonus after the main-hand one that it repeats.
    firsts = tuple(dict.fromkeys(attack.bonuses))
    repeats = tuple(
        bonus for at, bonus in enumerate(attack.bonuses) if bonus in attack.bonuses[:at]
    )
    if repeats:
        return [changed(main, bonuses=firsts), changed(off, bonuses=repeats)]
    unread.append(f"{hands[1]} (a second damage with no attack of its own)")
    return [main]


def _one_hand(attack: AttackProfile, text: str, unread: list[str]) -> AttackProfile:
    main = _SUM.match(text)
    if main and "d" not in main[0].lower():
        is_threat = re.fullmatch(r"\d+ ?- ?20", main[0])
        main = None if is_threat or re.match(r"/\d+ |[a-wyz%]", text[main.end() :]) else main
    if main:
        attack = changed(attack, damage=_dice(main[0]))
        text = text[main.end() :]
    attack, text = _critical(attack, text, first=main is not None)
    first, *others = _parts(text)
    if main:
        attack = _with_kind(attack, first, unread)
    else:
        others.insert(0, first)
    for part in others:
        attack = _with_rider(attack, part.strip("/ "), unread)
    if len(attack.extras) + len(attack.riders) > limits.MAX_RIDERS:
        raise Refusal(f"An attack has at most {limits.MAX_RIDERS} added effects.", limits.EXAMPLE)
    return attack


def _dice(text: str) -> str:
    text = re.sub(r"(?<!\d)d", "1d", text.lower().replace(" ", ""))
    terms = re.split(r"[+-]", text)
    if len(terms) > limits.MAX_TERMS:
        raise Refusal(f"Damage has at most {limits.MAX_TERMS} terms.", limits.EXAMPLE)
    dice = 0
    for term in terms:
        count, is_dice, sides = term.partition("d")
        if is_dice:
            dice += limits.within(count, 1, limits.MAX_DICE, "The number of dice")
            limits.within(sides, 1, limits.MAX_SIDES, "A die's sides")
        else:
            limits.within(term, 0, limits.MAX_FLAT_DAMAGE, "Flat damage")
    limits.within(str(dice), 0, limits.MAX_DICE, "The number of dice")
    signed = re.findall(r"[+-]?[^+-]+", text)
    flat = [int(term) for term in signed if "d" not in term]
    if dice and len(flat) > 1 and "d" in signed[0]:
        text = "".join(term for term in signed if "d" in term) + f"{sum(flat):+}" * bool(sum(flat))
    return re.sub(r"\d+", lambda digits: str(int(digits[0])), text)


def _critical(attack: AttackProfile, text: str, *, first: bool) -> tuple[AttackProfile, str]:
    """Take out the threat range and multiplier, which may stand before or after the riders."""
    if first and text[:1] in ("x", "X"):
        text = "/" + text
    if threat := _THREAT.search(text):
        lowest = limits.within(threat[threat.lastindex or 0], 2, 20, "The start of a threat range")
        attack = changed(attack, threat=lowest)
        text = f"{text[: threat.start()]} {text[threat.end() :]}".rstrip()
    if times := _MULTIPLIER.search(text):
        factor = limits.within(times[1] or times[2], 2, limits.MAX_MULTIPLIER, "A multiplier")
        attack = changed(attack, multiplier=factor)
        text = f"{text[: times.start()]} {text[times.end() :]}"
    return attack, text


def _parts(text: str) -> list[str]:
    """Split at each joining word or comma that is outside brackets."""
    parts, start, depth = [], 0, 0
    for joiner in _JOINER.finditer(text):
        if joiner[0] in ("(", "["):
            depth += 1
        elif joiner[0] in (")", "]"):
            depth = max(0, depth - 1)
        elif not depth:
            parts.append(text[start : joiner.start()])
            start = joiner.end()
    return [" ".join(part.split()) for part in (*parts, text[start:])]


def _kind(words: str) -> str:
    return re.sub(r"\b(points? of|damage|dmg|each$)\b", "", words.lower()).strip(" .")


def _with_kind(attack: AttackProfile, words: str, unread: list[str]) -> AttackProfile:
    """Read the words straight after the main dice."""
    words, _, after = words.partition("/")
    kind = _kind(words)
    if attack.ranged and _RANGE.fullmatch(words.strip()):
        kind = ""
    if is_splash(attack) and set(energies := kind.split(" or ")) <= _KINDS.keys():
        # The bomb's own entry offers the others.
        kind = "fire" if "fire" in energies else energies[0]
    if kind in _KINDS:
        attack = changed(attack, deals=_KINDS[kind])
    elif kind in _UNTYPED:
        attack = changed(attack, deals="untyped")
    elif kind in TRAIT_WORDS or kind in _TYPE_LETTERS:
        attack = with_property(attack, _TYPE_LETTERS.get(kind, kind))
    elif _NOT_HIT_POINTS.search(kind):
        rider = f"{attack.damage} {words.strip()}"[: limits.MAX_RIDER].strip()
        attack = changed(attack, deals="ability", riders=(rider,))
    elif kind:
        unread.append(words.strip())
    if after[:1].isdigit() or re.match(r"[x*]\d|x$", after):
        unread.append(after)
        return attack
    return _with_rider(attack, after.strip("/ "), unread)


def _against(words: str) -> tuple[str, str | None]:
    """`fire vs. undead` as its damage type and its kind of foe."""
    found = re.fullmatch(r"(?i)(.*?) ?\b(?:vs\.?|versus|against) ([a-z][a-z -]{1,40})", words)
    if not found:
        return words, None
    return found[1], re.sub(r" (?:creatures|foes|targets|opponents)$", "", found[2].lower())


def _with_rider(attack: AttackProfile, part: str, unread: list[str]) -> AttackProfile:
    if not part or (attack.ranged and _RANGE.fullmatch(part)):
        return attack
    if (word := _TYPE_LETTERS.get(part.lower(), part.lower())) in (*PHYSICAL, *GRIP_WORDS):
        return with_property(attack, word)
    if dice := _SUM.match(part):
        words, _, choice = part[dice.end() :].partition(" or ")
        words, vs = _against(words)
        kind = _kind(words)
        kind = "precision" if kind in _PRECISION else _KINDS.get(kind, kind)
        rolled = "d" in dice[0].lower() and re.fullmatch(r"[a-z]{1,20}", kind)
        is_damage = rolled or kind in ("", "precision", *_KINDS, *_UNTYPED, *PHYSICAL)
        if is_damage and not _NOT_HIT_POINTS.search(kind):
            attack = changed(attack, extras=(*attack.extras, Damage(_dice(dice[0]), kind, vs)))
            return _with_rider(attack, choice and f"{choice} in place of {kind or dice[0]}", unread)
    if (
        _NO_EFFECT.search(part)
        or len(part) > limits.MAX_RIDER
        or not re.search(r"[^\W\d]{2}", part)
    ):
        unread.append(part)
        return attack
    return changed(attack, riders=(*attack.riders, part))
