"""The numbers of a block that apply only sometimes, and its senses."""

import re
from collections.abc import Iterator

from fullround_rules.model.against import MANEUVERS
from fullround_rules.model.creatures.senses import played_as
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.modifier import BONUS_TYPES, Modifier, Stat
from fullround_rules.model.syntax.against import read_kinds
from fullround_rules.readers.statblock.feats import NOT_FOES
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.layout.fields import without_brackets
from fullround_rules.readers.statblock.layout.lists import items
from fullround_rules.records import changed

_MOST = 30
_MAX_LINE = 600
_FEATS_GIVE = 4
_GREATEST_BONUS = 12
_WORDS = r"([a-z][a-z ,/'-]{1,150})"
_VS = r"(?:vs\.?|versus|against)"
_BONUS = re.compile(rf"(?<![\w+-])([+-]?\d\d?) ((?:[a-z]+ ){{0,6}}?){_VS} {_WORDS}")
_WHILE = re.compile(
    rf"(?<![\w+-])([+-]?\d\d?) ((?:[a-z]+ ){{0,2}}?)(?=wh(?:en|ile) |with |in |if ){_WORDS}"
)
_MANEUVER_TOTAL = re.compile(rf"(?<![\w+-])([+-]?\d{{1,3}}) (?:{_VS} )?{_WORDS}")
_CANNOT = re.compile(rf"(?:can't|cannot|can not) be {_WORDS}")
_SAVE = re.compile(r"\b(fort|ref|will)[a-z]*\.?:? ?([+-]? ?\d+) ?(\([^()]*\))?")
_SAVE_STATS: dict[str, Stat] = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_NO_SENSE = re.compile(r"(?:perception|listen|spot)\b|normal$|none$|[^a-z]")


def with_situational(sheet: Sheet, block: Block) -> Sheet:
    found = [
        *_saves(_line(block, "saves")),
        *_elsewhere("; ".join(block.all("defences", "qualities")).lower()[: 4 * _MAX_LINE]),
        *_armour(_line(block, "ac"), sheet),
        *_maneuvers("cmb", _line(block, "cmb"), sheet.cmb),
        *_maneuvers("cmd", _line(block, "cmd"), sheet.cmd),
        *_while_attached(_line(block, "bab"), sheet.grapple),
    ]
    # In Pathfinder a flying creature can't be tripped.
    if sheet.cmd is not None and only_flies(block) and "trip" not in _line(block, "cmd"):
        found.append(Modifier("immune", of="trip"))
    # A defensive ability often repeats what the line of saves has printed.
    once = {(each.stat, each.of, each.vs): each for each in reversed(found) if each.amount}
    senses = tuple(_as_described(sense, sheet) for sense in _senses(block))
    constant = (spell.name for spell in sheet.spells if spell.constant)
    qualities = items(", ".join(block.all("qualities")).lower()[: 4 * _MAX_LINE])
    played = filter(None, map(played_as, (*senses, *constant, *qualities)))
    return changed(
        sheet,
        situational=tuple(reversed(once.values()))[:_MOST],
        senses=senses,
        feats=tuple(dict.fromkeys((*sheet.feats, *played))),
    )


def _as_described(sense: str, sheet: Sheet) -> str:
    """A sense that takes concentration gets a name that is not played, so that cards name it."""
    texts = (each.text for each in sheet.specials if each.name == sense)
    is_kept_up = played_as(sense) and any("must concentrate" in text for text in texts)
    return f"concentration-only {sense}" if is_kept_up else sense


def only_flies(block: Block) -> bool:
    speeds = re.findall(
        r"([a-z]*) ?\b[1-9]\d* ?(?:ft|feet)", without_brackets(_line(block, "speed"))
    )
    return set(speeds) == {"fly"}


def _line(block: Block, name: str) -> str:
    return block.first(name).lower()[:_MAX_LINE]


def _bonus(stat: Stat, amount: int, before: str, against: str) -> Modifier:
    kind = next((word for word in before.split() if word in BONUS_TYPES), "untyped")
    return Modifier(stat, amount, kind, vs=" or ".join(read_kinds(against)))


def _qualifiers(text: str) -> list[tuple[str, str, str]]:
    return _BONUS.findall(text) or _WHILE.findall(text)


def _saves(line: str) -> Iterator[Modifier]:
    saves = list(_SAVE.finditer(line))
    for save in saves:
        total, stat = int(save[2].replace(" ", "")), _SAVE_STATS[save[1]]
        for number, before, against in _qualifiers(save[3] or ""):
            # A bracket holds that save's other total, unless it is too small to be one, or follows
            # Will and is against what calls for Fortitude.
            bodily = stat == "will" and re.search("poison|disease", against)
            if int(number) > total and not (before or bodily):
                yield _bonus(stat, int(number) - total, before, against)
            else:
                last = save is saves[-1] and not any(each[3] for each in saves[:-1])
                shared = last and "fear" not in against
                yield _bonus("saves" if shared else stat, int(number), before, against)
    for number, before, against in _qualifiers(line[saves[-1].end() :] if saves else ""):
        yield _bonus(_save_named(before), int(number), before, against)


def _save_named(words: str) -> Stat:
    return next((stat for name, stat in _SAVE_STATS.items() if name in words), "saves")


def _elsewhere(text: str) -> Iterator[Modifier]:
    """Bonuses among the defences and qualities, which have to say that they are on saves."""
    for number, before, against in _BONUS.findall(text):
        if re.search(r"\bsav(?:es?|ing)\b", before):
            yield _bonus(_save_named(before), int(number), before, against.split(",")[0])


def _armour(line: str, sheet: Sheet) -> Iterator[Modifier]:
    """The AC line's qualifiers, besides the bonuses against foes that `versus` holds."""
    for number, before, against in _qualifiers(line):
        against = re.split(r",? (?:touch|flat)", against)[0]
        if number[0] not in "+-":
            yield _bonus("ac", int(number) - sheet.ac, before, against)
        elif number[0] == "-" or NOT_FOES.search(against) or not _BONUS.search(line):
            yield _bonus("ac", int(number), before, against)


def _maneuvers(stat: Stat, line: str, usual: int | None) -> Iterator[Modifier]:
    bracket = "; ".join(re.findall(r"\(([^()]*)", line))
    for words in _CANNOT.findall(bracket):
        yield from (Modifier("immune", of=kind) for kind in read_kinds(words) if kind in MANEUVERS)
    if usual is None:
        return
    for number, words in _MANEUVER_TOTAL.findall(_CANNOT.sub("", bracket)):
        # A CMD is never signed, so a sign marks a bonus, unless it is too great to be one.
        # So is a small CMB below the usual one.
        signed = number[0] in "+-" and int(number) <= max(usual, _GREATEST_BONUS)
        is_bonus = signed if stat == "cmd" else 0 < int(number) < min(usual, _FEATS_GIVE + 1)
        amount = int(number) - (0 if is_bonus else usual)
        if words.endswith("attached"):
            yield Modifier(stat, amount, vs="grapple", when=("has attached",))
            continue
        for kind in read_kinds(words):
            if not kind.startswith(("fl", "ff")):
                yield Modifier(stat, amount, vs=kind)


def _while_attached(line: str, grapple: int | None) -> Iterator[Modifier]:
    """3.5's `+1/-11 (+1 when attached)`, which serves on both sides of an opposed check."""
    if grapple is not None and (found := re.search(r"\(([+-]\d\d?) when attached", line)):
        for stat in ("cmb", "cmd"):
            yield Modifier(stat, int(found[1]) - grapple, vs="grapple", when=("has attached",))


def _senses(block: Block) -> tuple[str, ...]:
    found = re.search(r"\bSenses:? ?((?:[^;\n]|\n(?=[a-z0-9])){1,400})", block.text)
    line = re.split(r"\b(?:Perception|Listen|Spot|Aura|DEFENSE|AC)\b", found[1])[0] if found else ""
    senses = (sense.strip(" *")[:60] for sense in items(" ".join(line.lower().split())))
    return tuple(sense for sense in senses if sense and not _NO_SENSE.match(sense))[:_MOST]
