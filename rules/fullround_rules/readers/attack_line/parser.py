"""Attack lines into routines. One grammar serves typed lines and printed ones."""

import re

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import AttackProfile, Origin, Routine
from fullround_rules.model.creatures.sheet import MAX_NAME
from fullround_rules.model.creatures.weapons import (
    is_known,
    lacks_damage,
    weapon_named,
    with_property,
)
from fullround_rules.readers.attack_line import limits
from fullround_rules.readers.attack_line.damage import with_damage
from fullround_rules.readers.attack_line.tokens import Token, cut, plain
from fullround_rules.readers.attack_line.writer import write_attacks
from fullround_rules.records import changed

_BREAKS = ("and", "or", "end")
_NO_ROLL = re.compile(r"(?i)\b(swarm|troop)\b")
_STARTS_WITH_DICE = re.compile(r"(?i)[0-9]*d[0-9]")
_COUNTS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "eight": "8"}
_CRITICAL_OUTSIDE = re.compile(
    r"(?i)(?:[ /,]{0,3}(?:crit(?:ical)?:? )?(?:[0-9]+ ?- ?20|x ?[0-9]+)(?![0-9a-z]))+"
)
_DICE = r"(?=[0-9]*d[0-9])"
_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_SNEAK_ATTACK_LAST = re.compile(
    r"(?i)(?<=\))(?:[,;]| and) sneak(?: attack)?:? \+?([0-9]{1,2}d[0-9]{1,2})$"
)
_DAMAGE_BRACKET = re.compile(r"(\([0-9]*d[0-9][^()]{0,200})\)")
_SHORTHAND = tuple(
    (re.compile(pattern + _OUTSIDE_BRACKETS, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"(?<![^ ])1?d20 ?(?=[+-] ?[0-9])", ""),
        (r"\batk:? ?(?=[+-][0-9])", ""),
        (rf"(?<=[0-9,] )(?:dmg|damage):? {_DICE}", ""),
        (
            rf"(?<=[a-z:] )([+-][0-9]{{1,3}}(?:/[+-][0-9]{{1,3}}){{0,9}})(?: ?/ ?| - ){_DICE}",
            r"\1 ",
        ),
    )
)


def parse_attacks(text: str) -> tuple[Routine, ...]:
    """Parse a line that a user typed, refusing any part that is not understood."""
    if len(text) > limits.MAX_LINE or len(line := plain(text)) > limits.MAX_LINE:
        raise Refusal(f"An attack line has at most {limits.MAX_LINE} characters.", limits.EXAMPLE)
    routines = _read_typed(without_shorthand(line))
    if not routines:
        raise Refusal("An attack needs at least a bonus.", limits.EXAMPLE)
    for routine in routines:
        for attack in routine:
            _check_typed(attack)
    # Lines are shown and exported as written, so one that would come back changed is ambiguous.
    written = plain(write_attacks(routines))
    if len(written) > limits.MAX_LINE or _read_typed(written) != routines:
        raise limits.not_understood(line)
    return routines


def _check_typed(attack: AttackProfile) -> None:
    """Refuse a line that parses, and is surely not what was meant."""
    ending = re.search(r" \+([0-9]{1,3})$", attack.name)
    if ending and attack.bonuses and int(ending[1]) >= attack.bonuses[0]:
        raise Refusal(
            "Put a slash between attack bonuses, and an enhancement before the name.",
            "+1 greatsword +12/+7 (2d6+9/19-20)",
        )
    if lacks_damage(attack):
        raise Refusal(
            f'"{attack.name}" has no damage. Give its dice after the bonus.', limits.EXAMPLE
        )


def _read_typed(line: str) -> tuple[Routine, ...]:
    label = re.match(r"(?i)(?:(melee|ranged)|full attack|attacks?): ?", line)
    ranged = label[1].lower() == "ranged" if label and label[1] else None
    return _Line(line[label.end() if label else 0 :], "typed", ranged).routines()


def read_printed(text: str, ranged: bool | None) -> tuple[tuple[Routine, ...], list[str]]:
    """Read what can be read of a stat block's line, and list the rest.

    `ranged` is what the line's label says, and None for a 3.5 line that holds both kinds.
    """
    text = plain(text)
    line = _Line(text[: limits.MAX_LINE], "printed", ranged)
    routines = line.routines()
    if len(text) > limits.MAX_LINE:
        line.unread.append(text[limits.MAX_LINE :])
    return routines, line.unread


class _Line:
    def __init__(self, text: str, origin: Origin, ranged: bool | None) -> None:
        self.text = text
        self.origin = origin
        self.ranged = ranged
        self.tokens = [*cut(text), Token("end", "", len(text), len(text))]
        self.at = 0
        self.unread: list[str] = []

    def routines(self) -> tuple[Routine, ...]:
        groups: list[list[AttackProfile]] = [[]]
        while (token := self.tokens[self.at]).kind != "end":
            if token.kind in _BREAKS or token.text in (".", "-"):
                if token.kind == "or" and groups[-1]:
                    groups.append([])
                self.at += 1
                continue
            first = self.at
            try:
                attacks = self._attack()
                _check_size([*groups[-1], *attacks], len(groups))
                groups[-1] += attacks
            except Refusal:
                if self.origin == "typed":
                    raise
                self.at = max(self.at, first + 1)
                self.unread.append(self._between(first, self.at))
        return tuple(tuple(group) for group in groups if group)

    def _between(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[last].start].strip()

    def _kind(self, at: int) -> str:
        return self.tokens[min(at, len(self.tokens) - 1)].kind

    def _skip(self, text: str) -> None:
        if self.origin == "typed":
            raise limits.not_understood(text)
        self.unread.append(text)

    def _attack(self) -> list[AttackProfile]:
        first = self.at
        bonus = self._find_bonus()
        name_end = self.at if bonus is None else bonus
        if bonus is None:
            name_end = self._automatic_at(first, name_end)
        self.at = name_end + (bonus is not None)
        times = self._times() if bonus is not None else 1
        words = self._properties()
        damage = self._damage()
        words += self._properties(trailing=True) if damage is not None else []

        name = self._between(first, name_end)
        if bonus is None and not (damage and ("automatic" in words or _NO_ROLL.search(name))):
            # A sword with no bonus is a misprint, and must not become a blow that always lands.
            may_be_automatic = self.origin == "printed" and name and not is_known(name)
            if not (may_be_automatic and damage and _STARTS_WITH_DICE.match(damage)):
                missing = self._between(first, max(self.at, first + 1))[:80]
                raise Refusal(f'"{missing}" needs an attack bonus with its sign.', limits.EXAMPLE)
            self.unread.append(f"{name} (no attack bonus is printed)")
        attack = self._named(name)
        if bonus is not None:
            attack = changed(attack, bonuses=_bonuses(self.tokens[bonus].text))
        if times > 1:
            attack = changed(attack, count=times)
        for word in words:
            attack = with_property(attack, word)
        if damage is None:
            return [attack]
        leftovers: list[str] = []
        attacks = with_damage(attack, damage, leftovers)
        for leftover in leftovers:
            self._skip(leftover)
        return attacks

    def _times(self) -> int:
        """Hero Lab counts attacks after the bonus: `claw +5 x2`."""
        if self.tokens[self.at].kind != "times":
            return 1
        self.at += 1
        return _count(self.tokens[self.at - 1].text[1:])

    def _automatic_at(self, first: int, end: int) -> int:
        """The index of `automatic`, written in place of a bonus, or else of the name's end."""
        words = [token.text.lower() for token in self.tokens[first:end]]
        return first + words.index("automatic") if "automatic" in words else end

    def _find_bonus(self) -> int | None:
        """Walk to the end of the name. A `+1` with more name after it is an enhancement."""
        first, doubtful, named = self.at, None, False
        while (token := self.tokens[self.at]).kind not in (*_BREAKS, "dice"):
            if token.kind == "bracket" and self._is_damage(first):
                break
            if token.kind == "bonus":
                after = self.at + 1
                while self._kind(after) in ("property", "times"):
                    after += 1
                following = self.tokens[after]
                ends = following.kind in (*_BREAKS, "bracket", "dice") or following.text in (
                    ".",
                    ":",
                )
                if ends and not self._name_goes_on(after):
                    return self.at
                doubtful = self.at if named else None
            named = named or token.kind == "word"
            self.at += 1
        return doubtful

    def _name_goes_on(self, at: int) -> bool:
        """PCGen puts a weapon's qualities between its enhancement and its bonus."""
        end = at
        while self._kind(end) == "bracket" and not re.search("[0-9]", self.tokens[end].text):
            end += 1
        return end > at and self._kind(end) == "bonus" and self._kind(end + 1) == "bracket"

    def _is_damage(self, first: int) -> bool:
        """Whether the bracket at hand ends the name, unlike that of `longbow (+2 Str) +7`."""
        return bool(
            _STARTS_WITH_DICE.match(self.tokens[self.at].text)
            or self._kind(self.at + 1) in _BREAKS
            or _NO_ROLL.fullmatch(self._between(first, self.at))
        )

    def _properties(self, *, trailing: bool = False) -> list[str]:
        """The words after the bonus, or after the damage if they do not start another name."""
        end = self.at
        while self._kind(end) == "property":
            end += 1
        if trailing and self._kind(end) not in _BREAKS:
            return []
        words = [token.text.lower() for token in self.tokens[self.at : end]]
        self.at = end
        return words

    def _damage(self) -> str | None:
        stray = self.at
        if self.tokens[self.at].text in (",", ":", "for") and (
            self._kind(self.at + 1) == "dice"
            or (self._kind(self.at + 1) == "bracket" and self._kind(self.at + 2) in _BREAKS)
        ):
            stray = self.at = self.at + 1
        while self._kind(self.at) not in (*_BREAKS, "bracket", "dice"):
            self.at += 1
        if words := self._between(stray, self.at).strip(". "):
            self._skip(words)
        token = self.tokens[self.at]
        if token.kind == "dice":
            return self._bare_damage()
        if token.kind != "bracket":
            return None
        self.at += 1
        critical = _CRITICAL_OUTSIDE.match(self.text, token.end)
        while critical and self.tokens[self.at].start < critical.end():
            self.at += 1
        damage = token.text + (critical[0] if critical else "")
        word = self.tokens[self.at].text.lower()
        adds_dice = word == "+" and self._kind(self.at + 1) == "dice"
        if adds_dice or (word == "plus" and not self._has_bonus_ahead()):
            damage += " " + self._bare_damage()
        return damage

    def _has_bonus_ahead(self) -> bool:
        for token in self.tokens[self.at + 1 : self.at + 20]:
            if token.kind in (*_BREAKS, "bonus", "dice"):
                return token.kind == "bonus"
        return False

    def _bare_damage(self) -> str:
        """Damage typed without brackets runs to the next attack."""
        first = self.at
        self.at += 1
        while (token := self.tokens[self.at]).kind not in ("or", "end"):
            critical = _CRITICAL_OUTSIDE.match(self.text, token.start)
            if token.kind == "and" and not critical and self._has_bonus_ahead():
                break
            self.at += 1
        damage = self._between(first, self.at)
        return re.sub(r"(?i)\(([0-9x/ -]+)\)", r" \1", damage)

    def _named(self, name: str) -> AttackProfile:
        count = 1
        name = name.rstrip(":- ")
        name = re.sub(r" x[0-9]+ \([^()]*\)$", "", name)
        if counted := re.match(rf"(?i)([0-9]+|{'|'.join(_COUNTS)})(?: ?x\b)?(?: |$|(?=\+))", name):
            count = _count(_COUNTS.get(counted[1].lower(), counted[1]))
            name = name[counted.end() :]
        elif counted := re.search(r"(?i) (?:x ?([0-9]+)|\(x?([0-9]+)\))$", name):
            count = _count(counted[1] or counted[2])
            name = name[: counted.start()]
        if name and not re.match(r"[^\W\d_]|(\+[0-9]{1,2}/?){1,2}\D*[^\W\d_]|[12][hH] ", name):
            raise limits.not_understood(name)
        if re.match(r"(?i)(dmg|damage)\b", name):
            raise limits.not_understood(name)
        if self.origin == "printed":
            name = _shortened(name[0].lower() + name[1:] if name[1:].islower() else name)
        if len(name) > MAX_NAME:
            raise Refusal(f"A weapon's name has at most {MAX_NAME} characters.", limits.EXAMPLE)
        weapon = weapon_named(name or "weapon")
        return changed(
            weapon,
            count=count,
            damage=None,
            threat=20,
            multiplier=2,
            ranged=weapon.ranged if self.ranged is None else self.ranged,
            origin=self.origin,
        )


def _shortened(name: str) -> str:
    """Shorten a long name by dropping its brackets, then its middle words, which matter least."""
    if len(name) <= MAX_NAME:
        return name
    words = re.sub(r"[(\[][^()\[\]]*[)\]]", "", name).split()
    while len(words) > 2 and len(" ".join(words)) > MAX_NAME:
        del words[1]
    return " ".join(words)


def _count(digits: str) -> int:
    return limits.within(digits, 1, limits.MAX_ATTACKS, "The number of attacks")


def _bonuses(text: str) -> tuple[int, ...]:
    return tuple(
        limits.within(bonus, -limits.MAX_BONUS, limits.MAX_BONUS, "An attack bonus")
        for bonus in text.replace(" ", "").split("/")
    )


def _check_size(routine: list[AttackProfile], routines: int) -> None:
    if limits.too_many_attacks(routine):
        raise Refusal(f"A full attack has at most {limits.MAX_ATTACKS} attacks.", limits.EXAMPLE)
    if routines > limits.MAX_ROUTINES:
        raise Refusal(f'A line has at most {limits.MAX_ROUTINES} "or" groups.', limits.EXAMPLE)


def without_shorthand(line: str) -> str:
    if sneak := _SNEAK_ATTACK_LAST.search(line):
        line = _DAMAGE_BRACKET.sub(rf"\1 plus sneak attack {sneak[1]})", line[: sneak.start()])
    for pattern, replacement in _SHORTHAND:
        line = pattern.sub(replacement, line)
    return line
