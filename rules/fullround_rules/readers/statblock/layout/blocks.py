"""Group fields into creatures. Each is anchored on an armour class with hit points beside it."""

import re
from dataclasses import dataclass, field

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import Routine
from fullround_rules.readers.statblock.layout.fields import (
    ATTACK_LINES,
    MAX_VALUE,
    Field,
    find_fields,
)
from fullround_rules.readers.statblock.layout.heading import PRINTED_SIZE, read_heading

MAX_CREATURES = 3000
# Attack lines are the slowest text to read, and 2 MB of real blocks holds well under this.
MAX_ATTACK_TEXT = 500_000
_NEAR = 900
_NEAR_FIELDS = 10
_MAX_HEADING = 600
_MAX_FIELDS = 300
MAX_PROSE = 20_000
_BEFORE_AC = ("init", "hit dice", "hp", "speed", "senses", "aura", "defences")
_OPENERS = ("init", "hit dice", "hp")
_ANYWHERE_ON_A_SHEET = ("init", "hp", "hit dice", "speed", "abilities", "saves", "bab")
# Other fields are mentioned in prose too often to be trusted there.
_BELIEVED_AFTER_PROSE = ("abilities", "bab", "cmb", "cmd", "alignment", "cr")
# The words before `Spells Prepared` belong to that label.
_CASTER = re.compile(r"(?:(?:\s+|(?<=\)))[A-Z][A-Za-z'-]+){1,3}\s*$")
_TOUCH = re.compile(r"(?i)touch\W{0,4}\d|\d touch|flat\W{0,2}footed\W{0,4}\d")


@dataclass
class Block:
    """The text of one creature, or of one table of creatures."""

    heading: str
    """What precedes the first number: name, size and type, perhaps after other text."""
    fields: list[tuple[str, str]]
    text: str
    unread: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    shares_text: bool = False
    """The block is one column of a table, so its prose may describe another creature."""
    name: str | None = None
    """A name given separately from the heading. Empty if the creature is known to have none."""
    routines: tuple[Routine, ...] = ()
    """Attacks that were listed outside any attack line."""

    def all(self, *names: str) -> list[str]:
        return [" ".join(value.split()) for name, value in self.fields if name in names]

    def first(self, name: str) -> str:
        return next(iter(self.all(name)), "")


def find_blocks(text: str) -> list[Block]:
    fields = find_fields(text)
    starts = _starts(text, fields)
    if len(starts) > MAX_CREATURES:
        raise Refusal(f"That holds over {MAX_CREATURES} creatures. Split it into smaller files.")
    attacks = (found for found in fields if found.name in ATTACK_LINES)
    if sum(min(found.end - found.start, MAX_VALUE) for found in attacks) > MAX_ATTACK_TEXT:
        raise Refusal("That holds too many attacks to read at once. Split it into smaller files.")
    blocks = []
    # Backwards, because each block ends where the name of the next one starts.
    following, end = len(fields), len(text)
    for first in reversed(starts):
        opening, start = _heading_start(fields, first), fields[first].start
        own = fields[first : min(following, first + _MAX_FIELDS)]
        own = [found._replace(end=min(found.end, end)) for found in own if found.start < end]
        heading, whole = text[opening:start], text[start : min(end, start + MAX_PROSE)]
        blocks.append(Block(heading, _values(text, own), whole))
        following, end = first, opening + _name_start(heading)
    if len(blocks) == 1:
        _add_earlier(blocks[0], text, fields[: starts[0]][-_MAX_FIELDS:])
    return blocks[::-1]


def whole_block(text: str) -> Block:
    """All of a text that is known to be one creature's, however far apart its numbers are."""
    fields = find_fields(text)[:_MAX_FIELDS]
    start = fields[0].start if fields else 0
    values = _values(text, [found for found in fields if found.name != "prose"])
    return Block(text[:start][-_MAX_HEADING:], values, text[start : start + MAX_PROSE])


def _add_earlier(block: Block, text: str, earlier: list[Field]) -> None:
    """Add missing fields from above a lone creature, since a player's sheet has no fixed order."""
    missing = set(_ANYWHERE_ON_A_SHEET) - {name for name, _ in block.fields}
    found = [each for each in earlier if each.name in missing]
    block.fields += _values(text, found)
    if found and not read_heading(block.heading).creature_type:
        start = found[0].start
        size = PRINTED_SIZE.search(text, start, earlier[-1].end)
        block.heading = f"{text[max(0, start - _MAX_HEADING) : start]}\n{size[0] if size else ''}"


def _name_start(heading: str) -> int:
    name = read_heading(heading).name
    at = max(heading.rfind(name), heading.rfind(name.upper())) if name else -1
    return at if at >= 0 else len(heading)


def _heading_start(fields: list[Field], first: int) -> int:
    """A name can hold a label, as `Treasure Hunter` does, so only a combat field bounds it."""
    start = fields[first].start
    floor = max(0, start - _MAX_HEADING)
    for earlier in reversed(fields[max(0, first - _NEAR_FIELDS) : first]):
        if earlier.name in ("ac", "hp", "saves", "abilities", "bab", "cmd", "melee", "ranged"):
            return max(floor, earlier.value_start)
    return floor


def _values(text: str, fields: list[Field]) -> list[tuple[str, str]]:
    values, in_prose = [], False
    for found, following in zip(fields, [*fields[1:], None], strict=False):
        in_prose = in_prose or found.name == "prose"
        if not in_prose or found.name in _BELIEVED_AFTER_PROSE:
            value = text[found.value_start : min(found.end, found.value_start + MAX_VALUE)]
            if following and following.name == "spells":
                value = value[:-80] + _CASTER.sub("", value[-80:])
            values.append((found.name, re.sub(r"^ ?[:=]", "", value)))
    return values


def _starts(text: str, fields: list[Field]) -> list[int]:
    """The index of each creature's first field."""
    armour = [at for at, found in enumerate(fields) if found.name == "ac"]
    full = {
        at
        for at in armour
        if _TOUCH.search(text, fields[at].start, min(fields[at].end, fields[at].start + 250))
    }
    starts: list[int] = []
    taken = -1
    for at in armour:
        first = _opening(fields, at, taken)
        before = {found.name for found in fields[first:at]}
        hp_leads = bool(before & {"hp", "hit dice"})
        hp = None if hp_leads and not _hp_next(fields, at) else _hp(fields, at)
        has_hp = hp_leads or hp is not None
        # Prose gives an AC and hit points to webs and tentacles, but no touch AC or initiative.
        signs = (at in full or not full) + has_hp + ("init" in before)
        if signs >= 2 or (has_hp and _has_attack(fields, at)):
            starts.append(first)
            taken = at if hp is None else hp
    return starts


def _hp_next(fields: list[Field], at: int) -> bool:
    """Whether hit points come right after the AC, which ties them to it over any earlier ones."""
    return [found.name for found in fields[at + 1 : at + 2]] == ["hp"]


def _hp(fields: list[Field], at: int) -> int | None:
    for later in range(at + 1, min(len(fields), at + _NEAR_FIELDS)):
        if fields[later].name == "ac" or fields[later].start - fields[at].start > _NEAR:
            break
        if fields[later].name in ("hp", "hit dice"):
            return later
    return None


def _has_attack(fields: list[Field], at: int) -> bool:
    for later in fields[at + 1 : at + _NEAR_FIELDS]:
        if later.name in ("ac", "init") or later.start - fields[at].start > _NEAR:
            break
        if later.name in ATTACK_LINES:
            return True
    return False


def _opening(fields: list[Field], at: int, taken: int) -> int:
    first, seen = at, set()
    for earlier in range(at - 1, max(taken, at - _NEAR_FIELDS), -1):
        name = fields[earlier].name
        too_far = fields[earlier + 1].start - fields[earlier].start > _NEAR
        if too_far or name not in _BEFORE_AC or name in seen:
            break
        if ("init" in seen and name not in _OPENERS) or (name == "hp" and _hp_next(fields, at)):
            break
        if name in _OPENERS:
            first = earlier
            seen.add(name)
    return first
