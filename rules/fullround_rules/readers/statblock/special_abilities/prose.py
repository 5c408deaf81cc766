"""The numbers in an ability's paragraph. Of two DCs, saves or the like, neither is used."""

import re
from itertools import pairwise

from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.readers.statblock.special_abilities.brackets import recharge_in
from fullround_rules.readers.statblock.special_abilities.damage_and_conditions import (
    AMOUNT,
    CONDITION,
    DICE,
    DURATION,
    KIND,
    amount_of_damage,
    condition_imposed,
    first_dice,
)
from fullround_rules.readers.statblock.special_abilities.saving_throws import (
    HALF,
    SavingThrow,
    saving_throws,
)
from fullround_rules.records import changed

# These abilities' paragraphs describe what harms the creature, or another ability's numbers.
_NOT_USED_ON_OTHERS = re.compile(
    r"immun|vulnerab|regenerat|heal|split|depend|weakness|suscept|spells$|spawn|rejuven|sensitiv"
    r"|absor|mastery|powerless|aversion|blindness|performance"
)
_ONE = rf"{AMOUNT}(?: points? of)?(?: permanent| temporary)?(?: (?:{KIND}))? (?:damage|drain)"
_DAMAGE = re.compile(
    rf"(?<![\w+-])(?:(?:{AMOUNT}|one|two) negative levels?|{_ONE}|{DICE} (?:{KIND})\b)"
)
_DEALT = re.compile(
    r"(?:\b(?:deal|tak|inflict|suffer|caus|gain|bestow|drain)(?:e|es|s|ing)?|\bdamage|^|[,(]) ?$"
)
_SCALED = re.compile(
    r" (?:per|for every|for each) (?!round)| to (?:objects|structures|itself|a s)"
    r"| to [a-z' ]{0,20}(?:armor|weapon|shield)"
)
_ON_FAILURE = re.compile(
    r"(?:\bor(?: else)?|\bto (?:avoid|resist)|\bfails?\b[^.,]{0,40}?,?|\botherwise,?"
    r"|\bfailure means that) (?:(?:it|he|she|they|the (?:victim|target|creature)) )?"
    r"(?:(?:be|become|becomes|being|becoming|fall|falls|falling|is|are|stand) |(?=cowers?\b))"
    rf"(?:immediately |instantly )?((?:permanently )?(?:{CONDITION})\b(?: permanently)?)"
    rf"(?: (?:with|in|by) (?:fear|terror|pain))?( for {DURATION})?"
)
_OPENS_WITH = re.compile(
    rf"(?:target is )?((?:{CONDITION})\b(?: permanently)?)(?: in fear)?"
    rf"( (?:for )?{DURATION})?(?=[,;]| \()"
)
_QUALIFIED = re.compile(rf",? (?:and|or) (?:{CONDITION})| \(if| if\b| per\b| plus\b| ?\+")
_BY_HIT_DICE = re.compile(r"\b(?:hd|hit dice)\b")
_TIMES = {"once": 1, "twice": 2, "three times": 3, "four times": 4, "five times": 5}
_DAILY = re.compile(rf"\b({'|'.join(_TIMES)}|\d\d? times) (?:per|a) day\b")
# `Sleep: …` opens one of several effects to choose from.
_OPTION = re.compile(r"[.:] [A-Z][A-Za-z ]{2,20}: ")
_WAIT = re.compile(
    rf"\b(?:once|usable|weapon) (?:every|per) (?:{AMOUNT} )?(?:round|minute|hour)s?\b"
    rf"|\b(?:cannot|can't) (?:do so|use it|breathe) again for {AMOUNT} rounds"
)
_STOP = re.compile(r"(?<!\bft)(?<!\bvs)\.(?: |$)")


def with_prose(special: Special) -> Special:
    """Fill in what the bracket left out."""
    text = special.text.lower()
    if not text or _NOT_USED_ON_OTHERS.search(special.name):
        return special
    throws = [throw for throw in saving_throws(text) if special.dc in (None, throw.dc)]
    saves = {throw.save for throw in throws if throw.save}
    special = with_limits(special)
    if len({throw.dc for throw in throws}) > 1 or len(saves) > 1:
        return special
    if throws:
        special = changed(special, dc=throws[0].dc, save=special.save or next(iter(saves), None))
    if len(_OPTION.findall(special.text)) > 1:
        return special
    if special.dc and not special.condition:
        special = _with_condition(special, text)
    elif special.condition and not special.duration:
        told = _with_condition(special, text)
        special = told if told.condition == special.condition else special
    if special.dice or special.damage:
        return changed(special, half=special.half or bool(special.dc and HALF.search(text)))
    return _with_damage(special, text, throws)


def with_limits(special: Special) -> Special:
    """How often the paragraph says that it can be used."""
    text = special.text.lower()
    waits = {recharge_in(wait) for wait in _WAIT.findall(text)}
    if special.recharge is None and len(waits) == 1:
        special = changed(special, recharge=waits.pop())
    daily = list(_DAILY.finditer(text))
    if special.uses is None and len(daily) == 1:
        start, end = _sentence(text, daily[0].start())
        is_own = start == 0 or re.search(r"\bus(?:e|ed|able)\b", text[start:end])
        if is_own and not re.search(r"\b(?:affected|must|additional|each)\b", text[start:end]):
            return changed(special, uses=_TIMES.get(daily[0][1]) or int(daily[0][1].split()[0]))
    return special


def _sentence(text: str, at: int) -> tuple[int, int]:
    starts = [stop.end() for stop in _STOP.finditer(text, 0, at)]
    stop = _STOP.search(text, at)
    return starts[-1] if starts else 0, stop.start() if stop else len(text)


def _with_condition(special: Special, text: str) -> Special:
    found = [
        imposed
        for imposed in _ON_FAILURE.finditer(text)
        if re.search(r"\bsav(?:e|ing)", text[_sentence(text, imposed.start())[0] : imposed.end()])
        or imposed[0].startswith("failure")
    ]
    if not found and (opening := _OPENS_WITH.match(text)):
        found = [opening]
    if len(found) != 1 or _QUALIFIED.match(text, found[0].end()):
        return special
    if _BY_HIT_DICE.search(text, *_sentence(text, found[0].start())):
        return special
    imposed = condition_imposed(found[0][1] + (found[0][2] or ""))
    if not imposed:
        return special
    return changed(special, condition=imposed[0], duration=imposed[1] or special.duration)


def _with_damage(special: Special, text: str, throws: list[SavingThrow]) -> Special:
    found = list(_DAMAGE.finditer(text))
    if not found:
        return special
    start, end = _sentence(text, found[0].start())
    # If the sentence has its own save for half, ignore lingering damage in later sentences.
    if HALF.search(text, start, end) and any(start <= throw.start < end for throw in throws):
        found = [each for each in found if each.start() < end]
    # Amounts joined by `and` are one blow. Any others are alternatives or later effects.
    gaps = (text[a.end() : b.start()] for a, b in pairwise(found))
    if not all(re.fullmatch(r",? (?:and|plus) |, ", gap) for gap in gaps):
        return special
    amounts = [amount_of_damage(each[0]) for each in found]
    first, last = found[0].start(), found[-1].end()
    rest = text[start:first] + text[last:end]
    is_dealt = _DEALT.search(text[start:first]) and not _SCALED.match(text, last)
    if (
        not is_dealt
        or not all(amounts)
        or re.search(rf"{DICE}(?! (?:round|minute|hour|day))", rest)
    ):
        return special
    damage = ", ".join(filter(None, amounts))
    dealt = changed(special, damage=damage, dice=first_dice(damage))
    if special.dc is None:
        # A save whose DC is not printed still bears on the damage.
        return changed(dealt, half=bool(HALF.search(text)))
    if HALF.search(text):
        return changed(dealt, half=True)
    throw = next((throw for throw in throws if start <= throw.start < end), None)
    if throw is None:
        negates = re.search(r"save negates (?:the|this) (?:effect|damage)", text[end : end + 80])
        return dealt if negates and not special.condition else special
    if throw.end <= first and re.search(r"\b(?:or|avoid|fails?)\b", text[start:first]):
        return dealt
    if last <= throw.start and re.search(r"\band (?:must|forc)", text[last : throw.start]):
        return changed(dealt, damage_regardless=True)
    negates = re.match(r"[^.]{0,12}negates\)?(?:\.|$)", text[throw.end :])
    return dealt if negates and not special.condition else special
