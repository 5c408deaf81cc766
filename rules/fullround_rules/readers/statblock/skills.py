"""Skills and their totals. A total that applies only sometimes is left out."""

import re

from fullround_rules.model.creatures.printed_abilities import MAX_SKILLS, Skill
from fullround_rules.model.modifier import SKILLS
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.layout.fields import without_brackets
from fullround_rules.readers.statblock.layout.lists import abbreviates, capped, items

_SKILLS = (*SKILLS, "concentration", "autohypnosis", "psicraft", "use psionic device")
_SHORT = {
    "per.": "perception",
    "umd": "use magic device",
    "handle animals": "handle animal",
    "know": "knowledge",
    "kn": "knowledge",
}
_END = re.compile(
    r"(?i)\bracial mod|; ?(?:[+-]\d|modifiers|acp\b|armou?r check)|(?<=[\d)])\.(?: |$)"
)
_SKILL = re.compile(
    r"(?i)(?:\([^()]*\) )?(?:and )?([a-z][a-z.' ]{1,30}?)"
    r"(?: ?[(\[]([^()]{1,200})[)\]]|: ([a-z ]{1,30}?))?"
    r":? ?([+-] ?\d{1,3}|(?<= )\d{1,3}(?= ?$))(?![\dd/])\*?(?: ?[(\[].*)?"
)
# A comma is often lost after a total.
_GAP = r"[,;]|(?<=[\d*)])\s(?=[A-Z][a-z.])"
_SENSES = re.compile(r"(?s)\bSenses\b.{0,400}?(?=\b(?:AC|Skills)\b|$)")
_NOTICING = re.compile(r"\b(perception|listen|spot):?\s([+-]\d{1,3})(?!\d)")


def read_skills(block: Block) -> tuple[Skill, ...]:
    listed = skills_in(block.first("skills"), block.unread)
    senses = _SENSES.search(block.text)
    noticed = dict(_NOTICING.findall(without_brackets(senses[0]).lower() if senses else ""))
    names = {skill.name for skill in listed}
    others = (Skill(name, int(total)) for name, total in noticed.items() if name not in names)
    return (*listed, *others)[:MAX_SKILLS]


def skills_in(line: str, unread: list[str]) -> tuple[Skill, ...]:
    if end := _END.search(without_brackets(line)):
        line = line[: end.start()]
    totals: dict[str, int] = {}
    for item in items(line, _GAP):
        found = _SKILL.fullmatch(item)
        name = _in_full(found[1]) if found else ""
        # Without a sign, only a known name shows that the number is a total.
        if found and (name in _SKILLS or found[4][0] in "+-"):
            for each in _with_subjects(name, found[2] or found[3] or ""):
                totals.setdefault(each, int(found[4].replace(" ", "")))
        elif not re.fullmatch(r"(?i)-|none|null|and|\(.*\)", item):
            unread.append(f"Skills: {item}")
    return capped([Skill(*total) for total in totals.items()], MAX_SKILLS, "skills", unread)


def _in_full(name: str) -> str:
    name = name.lower().strip()
    fitting = [skill for skill in _SKILLS if abbreviates(name, skill)] if "." in name else []
    return _SHORT.get(name) or (fitting[0] if len(fitting) == 1 else name)


def _with_subjects(name: str, subjects: str) -> list[str]:
    """`Knowledge (arcana, planes)` is two skills."""
    subjects = subjects.lower().strip()
    if not subjects:
        return [name]
    # 3.5 has single subjects with `and` in them.
    subjects = re.sub(r"(architecture) and (engineering)", r"\2", subjects)
    subjects = subjects.replace("nobility and royalty", "nobility")
    subjects = re.sub(r"\barcane\b", "arcana", subjects) if name == "knowledge" else subjects
    each = [subjects] if subjects.startswith("any") else re.split(r", (?:and )?| and ", subjects)
    return [f"{name} ({subject.strip()[:40]})" for subject in each]
