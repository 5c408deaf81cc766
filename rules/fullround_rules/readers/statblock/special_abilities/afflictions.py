"""Poisons, diseases and curses, in Pathfinder's format and in 3.5's."""

import re
from typing import Literal

from fullround_rules.model.creatures.printed_abilities import Affliction, Special
from fullround_rules.model.creatures.sheet import MAX_NAME
from fullround_rules.model.creatures.weapons import weapon_named
from fullround_rules.model.timing import ROUNDS_IN
from fullround_rules.readers.statblock.special_abilities.damage_and_conditions import (
    DURATION,
    duration_of,
    read_harm,
)
from fullround_rules.readers.statblock.special_abilities.saving_throws import save_named
from fullround_rules.records import changed

_UNIT = "|".join(ROUNDS_IN)
_SAVE = re.compile(
    r"(?:save:? (?:(fort|ref|will)[a-z]*\.? )?(?:dc )?"
    r"|(fort|ref|will)[a-z]* (?:save )?\(?dc )(\d\d?)\b"
    r"(?=[^.]{0,60}?\b(?:frequency|initial|incubation))"
)
_NEXT = r"(?=[;.]|,? (?:cure|secondary|initial)\b|$)"
_FREQUENCY = re.compile(
    rf"frequency:? (?:(once)|1/(?:(\d\d?) )?({_UNIT})s?(?: for (\d{{1,3}}) ({_UNIT})s?)?"
    rf"|(\d\d?) ({_UNIT})s?)(?=[;,.]| effect)"
)
_FIRST = re.compile(rf"(?:[;,] |initial )effect:? (.{{1,200}}?){_NEXT}")
_LATER = re.compile(rf"secondary (?:effect|damage):? (.{{1,200}}?){_NEXT}")
_INITIAL = re.compile(rf"initial (and secondary )?damage:? (?:the same )?(.{{1,200}}?){_NEXT}")
_DAILY = re.compile(rf"[;,] damage (.{{1,200}}?){_NEXT}")
_ONSET = re.compile(rf"(?:onset|incubation(?: period)?):? ({DURATION})")
_CURE = re.compile(r"\bcure:? (\d) (consecutive )?saves?")
_DELIVERIES = ("injury", "contact", "or", "and", "swarm", "breath", "touch", "weapon")


def with_affliction(special: Special) -> Special | None:
    """The special with the affliction that its text or bracket sets out, if either does."""
    text = (special.text or special.detail).lower()
    save = _SAVE.search(text)
    if not save:
        return None
    head = re.split(r"\. ?", text[: save.start()].rstrip())[-1]
    body = text[save.end() :]
    kind = _kind(f"{special.name} {head}", body)
    onset = _ONSET.search(body)
    affliction = Affliction(
        _name(head) or special.name, kind, duration_of(onset[1]) if onset else None
    )
    if "frequency" in body:
        affliction = _pathfinder(affliction, body)
    elif initial := _INITIAL.search(body):
        later = initial if initial[1] else _LATER.search(body)
        affliction = changed(
            affliction,
            interval=ROUNDS_IN["minute"],
            ticks=2,
            first=read_harm(initial[2]),
            later=read_harm(later[later.lastindex or 1]) if later else None,
            always_second_save=True,
        )
    elif daily := _DAILY.search(body):
        # Two saves in a row end a 3.5 disease, unless its text says otherwise.
        ends = not re.search(r"unlike normal|curse|do(?:es)? not allow|three", body)
        harm = read_harm(daily[1])
        affliction = changed(affliction, interval=ROUNDS_IN["day"], first=harm, later=harm)
        affliction = changed(affliction, cure_saves=2 if ends else None, consecutive=ends)
    natural = (weapon_named(word) for word in re.findall("[a-z]{3,12}", head))
    weapons = ", ".join(dict.fromkeys(attack.name for attack in natural if attack.natural))
    return changed(
        special,
        affliction=affliction,
        dc=int(save[3]),
        save=save_named(save[1] or save[2] or ""),
        weapon=weapons or None,
    )


def _kind(opening: str, body: str) -> Literal["poison", "disease", "curse"]:
    if "disease" in opening or "incubation" in body:
        return "disease"
    if "curse" in opening:
        return "curse"
    is_slow = re.search(r"frequency:? 1.day", body) and not re.search("poison|venom", opening)
    return "disease" if is_slow else "poison"


def _name(head: str) -> str | None:
    """`Marsh fever: Bite-injury`, or `Marsh fever-bite`."""
    named = re.match(r"(?:supernatural disease-)?([a-z' ]{3,}?)(?::|-(?=[a-z ]+[;,]))", head)
    if not named:
        return None
    name = named[1].rpartition("known as ")[2]
    words = name.split()
    if len(name) > MAX_NAME or not 1 <= len(words) <= 4:
        return None
    # Before a dash, a lone word or a list of attacks is the delivery method, not a name.
    is_delivery = len(words) == 1 or any(
        word in _DELIVERIES or weapon_named(word).natural for word in words
    )
    return None if is_delivery and ":" not in named[0] else name


def _pathfinder(affliction: Affliction, body: str) -> Affliction:
    first, later, cure = _FIRST.search(body), _LATER.search(body), _CURE.search(body)
    interval, ticks = _frequency(body, affliction.kind)
    harm = read_harm(first[1]) if first else None
    return changed(
        affliction,
        interval=interval,
        ticks=ticks,
        first=harm,
        later=read_harm(later[1]) if later else harm,
        cure_saves=int(cure[1]) if cure else None,
        consecutive=bool(cure and cure[2]),
    )


def _frequency(body: str, kind: str) -> tuple[int | None, int | None]:
    found = _FREQUENCY.search(body)
    if not found:
        return None, None
    if found[1]:
        return None, 1
    if found[3]:
        interval = max(1, int(found[2] or 1)) * ROUNDS_IN[found[3]]
        return interval, max(1, int(found[4]) * ROUNDS_IN[found[5]] // interval) if found[
            4
        ] else None
    # Misprints: a poison's `2 rounds` is how long it lasts, and a disease's `1 day` how often.
    if kind == "poison" and found[7] == "round":
        return 1, max(1, int(found[6]))
    return (ROUNDS_IN[found[7]], None) if found[6] == "1" else (None, None)
