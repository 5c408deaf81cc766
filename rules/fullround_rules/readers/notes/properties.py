"""A note's properties, in any of Fantasy Statblocks' d20 layouts, as a row of a monster table."""

import re

from fullround_rules.errors import Refusal
from fullround_rules.readers.exports import labelled, monster_rows
from fullround_rules.readers.notes.values import Properties, Value, entries, key_of, text_of

_OTHER_KEYS = """
cr monstercr challenge, init ini modifier initmod initiativebonus, ac acnormal actotal, acmods
acdesc acclass acbreakdown, touch touchac, flatfooted flat acflat ffac, hp maxhp hpmax health,
hpmods hpextra, hd level, saves save, fort fortsave, ref refsave, will willsave,
weaknesses weak, vulnerability damagevulnerabilities, resist damageresistances, immune
damageimmunities conditionimmunities, sr spellresist, speed speeds, abilityscores stats pf1estats
scores attributes, bab baseattackgrapple babgrapple, skills skillsaves, spellsknown knownspells,
spellsprepared preparedspells spells, gear combatgear possessions equipment,
specialabilities traits actions, aura auras, specialattacks special
"""
_MEANINGS = {name: keys.split()[0] for keys in _OTHER_KEYS.split(",") for name in keys.split()}
_GROUPS = ("defense", "defenses", "defence", "offense", "offence", "statistics", "combat")
_WHOLE = ("total", "value", "max", "bonus", "normal")
_PARAGRAPHS = ("specialabilities", "duringcombat", "attack")
_ONE_NUMBER = ("ac", "touch", "flatfooted", "hp", "hd", "init", "bab", "cmb", "cmd", "cr", "name")
_ATTACK = re.compile(r"(?i)(?:melee |ranged )?[+-]\d[\d/+-]{0,20}(?: melee| ranged)?(?: touch)? \(")
_MAX_DEPTH = 3


def meaning(key: str) -> str | None:
    return _MEANINGS.get(key_of(key)) or next(iter(monster_rows.columns_of([key])), None)


def is_known_key(key: str) -> bool:
    return meaning(key) is not None


class Row:
    def __init__(self, properties: Properties) -> None:
        self.cells: dict[str, str] = {}
        self.actions: list[str] = []
        """Named entries that roll dice, and are not written as a book writes an attack."""
        # A level and the Initiative Tracker's modifier only stand in for Hit Dice and initiative.
        for key in sorted(properties, key=lambda key: key_of(key) in ("level", "modifier")):
            self._add(key, properties[key], 0)
        if not self.cells.get("hd", "0")[0].isdigit():
            del self.cells["hd"]

    def _put(self, column: str, text: str, gap: str = ", ") -> None:
        if not text:
            return
        if column not in self.cells:
            self.cells[column] = text
        elif column not in _ONE_NUMBER and text not in self.cells[column]:
            self.cells[column] += gap + text

    def _add(self, key: str, value: Value, depth: int) -> None:
        column = meaning(key)
        if depth > _MAX_DEPTH or not text_of(value):
            return
        if key_of(key) in _GROUPS and isinstance(value, dict):
            for inner, each in value.items():
                self._add(inner, each, depth + 1)
        elif column in monster_rows.SPELL_LISTS:
            self._put(column, _spell_list(monster_rows.SPELL_LISTS[column], value), "\n")
        elif column == "abilityscores" and (scores := _scores(value)):
            self._put(column, scores)
        elif column in ("ac", "hp", "init") and isinstance(value, dict):
            self._add_total(column, value, depth)
        elif column == "attack" and isinstance(value, dict) and "name" not in value:
            for inner, each in value.items():
                self._add(
                    inner if is_known_key(inner) else "actions",
                    each if is_known_key(inner) else {inner: each},
                    depth + 1,
                )
        elif column in (*_PARAGRAPHS, "abilityscores") and not isinstance(value, str):
            self._add_entries(
                "specialabilities" if column == "abilityscores" else column, value, depth
            )
        elif column in ("melee", "ranged") and isinstance(value, list):
            self._put(column, " or ".join(text_of([each]) for each in value))
        elif column in ("saves", "skills") and not isinstance(value, str):
            pairs = (
                (name, labelled.signed(text) if _is_number(text) and name else text)
                for name, text in entries(value)
            )
            self._put(column, ", ".join(f"{name} {text}".strip() for name, text in pairs))
        elif column == "gear":
            self._put(column, ", ".join(text or name for name, text in entries(value)))
        elif column:
            self._add_text(column, key_of(key), text_of(value))

    def _add_text(self, column: str, key: str, text: str) -> None:
        if key in ("baseattackgrapple", "babgrapple"):
            text, _, grapple = text.partition("/")
            self._put("grapple", grapple.strip())
        elif column == "resist" and re.match(r"\d+/", text):
            column = "dr"
        elif column == "acmods":
            text = f"({text.strip('()')})"
        elif column in ("immune", "resist", "vulnerability"):
            text = text.removeprefix("to ")
        elif column == "hpmods":
            text = re.sub(r"; regeneration weakness ([^;]*)", r" (\1)", text)
        elif column == "speed":
            text = re.sub(r"^(?:base|land|walk) ", "", re.sub(r"(\d)(?=,|$)", r"\1 ft.", text))
        self._put(column, text)

    def _add_total(self, column: str, parts: Properties, depth: int) -> None:
        for key, value in parts.items():
            if key_of(key) in _WHOLE:
                self._put(column, text_of(value))
            elif key_of(key) in ("long", "formula", "dice"):
                self._put("hd", text_of(value))
            elif key_of(key) == "components":
                bonuses = (f"{labelled.signed(text)} {name}" for name, text in entries(value))
                self._put("acmods", f"({', '.join(bonuses)})")
            elif key_of(key).startswith(("regeneration", "fasthealing")):
                said = f"{self.cells.pop('hpmods', '')}; {key.replace('_', ' ')} {text_of(value)}"
                self._add_text("hpmods", "", said)
            elif meaning(key) in (column, "touch", "flatfooted", "hd"):
                self._add(key, value, depth + 1)

    def _add_entries(self, column: str, value: Value, depth: int) -> None:
        for name, text in entries(value):
            name, said = name.strip(" .:"), f"{name.strip(' .:')} {text}".strip()
            if is_known_key(name) and meaning(name) != "name":
                self._add(name, text, depth + 1)
            elif column == "duringcombat":
                self._put(column, text, " ")
            elif _ATTACK.match(text) or (column == "attack" and not name):
                self._put("fullattack", said, " or ")
            elif re.match(r"(?i)[a-z :]{0,25}[+-]\d.{0,40}\dd\d", text):
                self.actions.append(f"{name}: {text}")
            else:
                self._put("specialabilities", said, "\n")


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[+-]?\d{1,3}", text))


def _scores(value: Value) -> str:
    """Nothing, if these are abilities in the other sense of the word."""
    if isinstance(value, str) and not re.search(r"(?i)\bstr", value):
        value = [
            *re.split(
                "," if "," in value else " - ",
                re.sub(r"\([^()]*\)|^- (?=\d)", "", value.strip("[] ")),
            )
        ]
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        if len(value) == len(labelled.SCORES):
            # The plugin wants a number, so people write 0 where a book has a dash.
            return labelled.scores_line(text_of(each).lstrip("0") for each in value)
        if all(_is_number(text_of(each)) for each in value):
            raise Refusal(f"It has {len(value)} ability scores, and needs six.")
    said = ", ".join(f"{name} {text or '-'}".strip() for name, text in entries(value))
    return said if re.search(r"(?i)\bstr(?:ength)?:? [\d-]", said) else ""


def _spell_list(heading: str, value: Value) -> str:
    lines = []
    for name, text in entries(value):
        # `2xbless (DC14)` is how one widely shared bestiary counts.
        text = re.sub(r"\b(\d)x(\w[^,(]*?)(?: \(([^()]*)\))?(?=,|$)", _counted, text)
        text = re.sub(r"\b(DC|PE)(?=\d)", r"\1 ", text)
        if re.match(r"\(?CL ?\d", text):
            lines.append(f"{name.title()} {heading} ({text.strip('()')})".strip())
        else:
            lines.append(f"{name}-{text}" if name else text)
    return "\n".join(lines if heading in lines[0] else [heading, *lines])


def _counted(spell: re.Match[str]) -> str:
    return f"{spell[2]} ({', '.join(filter(None, (spell[1], spell[3])))})"
