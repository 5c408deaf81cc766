"""`fullround read`: how stat blocks and character files are understood."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from rich.console import Console
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from fullround.cogs.sheets.importing.any_file import read_file
from fullround.cogs.sheets.importing.doubts import settled
from fullround.core.text_files import MAX_ATTACHMENT_BYTES
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.specials.played import played_specials
from fullround_rules.model.creatures.printed_abilities import KnownSpell, Special
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.readers.attack_line import write_attacks
from fullround_rules.readers.statblock import ParsedSheet

# What a stat block can tell. A sheet's other fields are set at the table.
_JSON_FIELDS = (
    *("name", "ac", "touch", "flat_footed", "hp", "hit_dice", "bab", "init", "size", "classes"),
    *("creature_type", "subtypes", "body", "speed", "abilities", "armour"),
    *("fortitude", "reflex", "will", "cmb", "cmd", "grapple", "concentration"),
    *("resistances", "immunities", "vulnerabilities", "regeneration", "regeneration_stopped_by"),
    *("fast_healing", "feats", "routines", "alignment", "sr", "spells", "printed_with"),
    *("situational", "senses", "worn", "buffs", "before_combat", "gear"),
)


def read_files(paths: Sequence[Path], as_json: bool) -> int:
    """Print each file's creatures. The exit code is 1 if any file gave none."""
    console, errors = Console(), Console(stderr=True)
    failed = False
    for path in paths:
        try:
            readings = settled(read_file(file_content(path), name=path.name))
        except Refusal as refusal:
            failed = True
            if as_json:
                print(json.dumps({"file": str(path), "error": refusal.reason}))
            else:
                example = f"\nFor example: {refusal.example}" if refusal.example else ""
                errors.print(Text(f"{path}: {refusal.reason}{example}", style="red"))
            continue
        for reading in readings:
            if as_json:
                print(json.dumps(_as_json(path, reading)))
            else:
                console.print(_panel(path, reading))
    return int(failed)


def file_content(path: Path) -> bytes:
    """At most one byte over the limit, which is enough to refuse it."""
    try:
        if str(path) == "-":
            return sys.stdin.buffer.read(MAX_ATTACHMENT_BYTES + 1)
        with path.open("rb") as file:
            return file.read(MAX_ATTACHMENT_BYTES + 1)
    except OSError as error:
        raise Refusal(f"I could not open that file: {error.strerror}.") from error


def _as_json(path: Path, reading: ParsedSheet) -> dict[str, object]:
    fields = asdict(reading.sheet)
    return {
        "file": str(path),
        **{name: fields[name] for name in _JSON_FIELDS},
        "versus": [{"stat": m.stat, "amount": m.amount, "foe": m.vs} for m in reading.sheet.versus],
        "con": reading.sheet.abilities.constitution,
        "dr": [str(reduction) for reduction in reading.sheet.dr],
        "skills": {skill.name: skill.bonus for skill in reading.sheet.skills},
        "specials": [
            asdict(special) | {"automated": played.automated}
            for special, played in zip(
                reading.sheet.specials, played_specials(reading.sheet), strict=False
            )
        ],
        "master": reading.master,
        "unread": reading.unread,
        "assumed": reading.assumed,
    }


def _panel(path: Path, reading: ParsedSheet) -> Panel:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="bold", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, value in _rows(reading.sheet):
        if value:
            grid.add_row(label, Text(value))
    if reading.assumed:
        grid.add_row("Assumed", Text("\n".join(reading.assumed)), style="dim")
    if reading.unread:
        grid.add_row("Not read", Text("\n".join(reading.unread)), style="yellow")
    title = Text(reading.sheet.name, style="bold")
    return Panel(
        grid, title=title, title_align="left", subtitle=Text(path.name), subtitle_align="right"
    )


def _signed(numbers: dict[str, int | None]) -> str:
    return ", ".join(f"{name} {value:+d}" for name, value in numbers.items() if value is not None)


def _rows(sheet: Sheet) -> Iterator[tuple[str, str]]:
    subtypes = f" ({', '.join(sheet.subtypes)})" if sheet.subtypes else ""
    yield "Kind", f"{sheet.alignment or ''} {sheet.size} {sheet.creature_type}{subtypes}".strip()
    yield "Init", f"{sheet.init:+d}"
    yield "Speed", f"{sheet.speed} ft."
    parts = {name: bonus or None for name, bonus in asdict(sheet.armour).items()}
    listed = _signed(parts | {"max_dex": None})
    totals = f"{sheet.ac}, touch {sheet.touch}, flat-footed {sheet.flat_footed}"
    yield "AC", f"{totals} ({listed})" if listed else totals
    yield "Classes", "/".join(map(str, sheet.classes))
    yield "HP", f"{sheet.hp} ({sheet.hit_dice} HD)" if sheet.hit_dice else str(sheet.hp)
    yield "Saves", _signed({"Fort": sheet.fortitude, "Ref": sheet.reflex, "Will": sheet.will})
    yield "DR", ", ".join(map(str, sheet.dr))
    yield "SR", str(sheet.sr or "")
    yield "Resist", ", ".join(f"{each.energy} {each.amount}" for each in sheet.resistances)
    yield "Immune", ", ".join(sheet.immunities)
    yield "Vulnerable", ", ".join(sheet.vulnerabilities)
    if sheet.regeneration:
        stoppers = " or ".join(sheet.regeneration_stopped_by) or "nothing"
        yield "Regeneration", f"{sheet.regeneration}, stopped by {stoppers}"
    yield "Fast healing", str(sheet.fast_healing or "")
    yield "Attacks", "\nor ".join(write_attacks([routine]) for routine in sheet.routines)
    bonuses = _signed({"BAB": sheet.bab, "CMB": sheet.cmb, "grapple": sheet.grapple})
    cmd = "" if sheet.cmd is None else f"CMD {sheet.cmd}"
    casting = _signed({"concentration": sheet.concentration})
    yield "Combat", ", ".join(filter(None, (bonuses, cmd, casting)))
    scores = asdict(sheet.abilities)
    if any(scores.values()):
        yield "Abilities", ", ".join(f"{name[:3].title()} {n or '—'}" for name, n in scores.items())
    yield "Feats", ", ".join(sheet.feats)
    yield (
        "Versus",
        ", ".join(f"{each.amount:+d} {each.stat} vs {each.vs}" for each in sheet.versus),
    )
    yield "Skills", _signed({skill.name: skill.bonus for skill in sheet.skills})
    yield "Spells", ", ".join(map(_spell, sheet.spells))
    yield "Gear", ", ".join(f"{item.name} ({item.count})" for item in sheet.gear)
    yield "Specials", ", ".join(map(_special, sheet.specials))
    yield "Printed with", ", ".join(sheet.printed_with)


def _spell(spell: KnownSpell) -> str:
    name = " ".join((*spell.metamagic, spell.name))
    return f"{name} (DC {spell.dc})" if spell.dc else name


def _special(special: Special) -> str:
    first = special.affliction.first if special.affliction else None
    effects = (first.damage, first.condition) if first else ()
    facts = (
        special.damage or special.dice,
        special.condition,
        *effects,
        f"DC {special.dc}" if special.dc else None,
        f"{special.uses}/day" if special.uses else None,
    )
    listed = ", ".join(filter(None, facts))
    return f"{special.name} ({listed})" if listed else special.name
