"""A sheet, as its owner reads it."""

from collections.abc import Iterator

from fullround.cogs.spells.cards import played_and_announced
from fullround.presentation.caveat_lines import NUMBER_NAMES
from fullround.presentation.foe_notes import advice_lines, made_by
from fullround.presentation.systems import presenters
from fullround.presentation.text import bold, escape, shortened, signed
from fullround_rules.engine.attack.planning import hands, iteratives
from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.model.abilities.innate import left_to_the_table
from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.creatures.sheet import MAX_ADVICE, Sheet
from fullround_rules.model.modifier import Modifier
from fullround_rules.readers.attack_line import write_attacks
from fullround_rules.readers.statblock import ParsedSheet
from fullround_rules.records import changed


def conversion_line(sheet: Sheet, book: Rulebook) -> str:
    """The sheet's AC and hit points under this channel's rules."""
    hp, ac = book.max_hp(sheet), book.armour_class(sheet).normal
    was = f" (converted from {sheet.hp})" if hp != sheet.hp and sheet.converted_hp is None else ""
    notes = (note for each in presenters(book.rules) for note in each.sheet_notes(sheet, book))
    return "\n".join([f"{bold(sheet.name)}: AC {ac}, {hp} HP{was}", *notes])


def reading_lines(reading: ParsedSheet, book: Rulebook, brief: bool = False) -> list[str]:
    """What was understood, and what was not."""
    lines = [] if brief else list(sheet_lines(reading.sheet, book))
    if reading.assumed and not brief:
        assumed = "; ".join(note.removesuffix(".") for note in reading.assumed)
        lines.append("Assumed: " + shortened(escape(assumed), 500))
    if reading.unread:
        lines.append("⚠️ **Not understood:** " + shortened(escape("; ".join(reading.unread)), 600))
    return lines


def sheet_lines(sheet: Sheet, book: Rulebook) -> Iterator[str]:
    kind = f" ({', '.join(sheet.subtypes)})" if sheet.subtypes else ""
    levels = f", {sheet.hit_dice} HD" if sheet.hit_dice else ""
    pronouns = f", {sheet.pronouns}" if sheet.pronouns else ""
    aligned = f"{sheet.alignment} " if sheet.alignment else ""
    body = f", {sheet.body} body" * (book.rules.on("wounds") or book.rules.on("a20"))
    yield escape(f"{aligned}{sheet.size} {sheet.creature_type}{kind}{levels}{body}{pronouns}")
    if sheet.cr or sheet.templates:
        yield " · ".join([*[f"**CR** {sheet.cr}"] * bool(sheet.cr), *map(escape, made_by(sheet))])
    if sheet.classes:
        yield f"**Classes** {shortened(escape('/'.join(map(str, sheet.classes))), 200)}"
    if sheet.epithet:
        yield f"**Epithet** {escape(sheet.epithet)}"
    own = book.armour_class(sheet)
    yield f"**HP** {book.max_hp(sheet)}"
    yield f"**AC** {own.normal}, touch {own.touch}, flat-footed {own.flat_footed}"
    for bonus in sheet.versus:
        if bonus.stat == "ac":
            ac, touch, flat = (n + bonus.amount for n in own)
            if bonus.kind == "dodge" and not sheet.has_feat("uncanny dodge"):
                flat = own.flat_footed
            yield f"**AC** vs {escape(bonus.vs or '')} {ac}, touch {touch}, flat-footed {flat}"
        else:
            yield f"{signed(bonus.amount)} {bonus.stat} vs {escape(bonus.vs or '')}"
    bonuses = {"Init": sheet.init, "BAB": sheet.bab, "BDB": sheet.bdb, "CMB": sheet.cmb}
    known = [f"**{name}** {signed(value)}" for name, value in bonuses.items() if value is not None]
    yield " · ".join(
        [*known, *([f"**CMD** {sheet.cmd}"] if sheet.cmd else []), f"{sheet.speed} ft"]
    )
    saves = {"Fort": sheet.fortitude, "Ref": sheet.reflex, "Will": sheet.will}
    yield " · ".join(f"**{name}** {signed(bonus)}" for name, bonus in saves.items())
    scores = [(name, score) for name, score in vars(sheet.abilities).items() if score is not None]
    if scores:
        yield ", ".join(f"{name[:3].title()} {score}" for name, score in scores)
    stopped = f" ({', '.join(sheet.regeneration_stopped_by)})" * bool(sheet.regeneration_stopped_by)
    for label, items in (
        ("Sometimes", map(_situational, sheet.situational)),
        ("Senses", sheet.senses),
        ("Printed with", sheet.printed_with),
        ("Casts before combat, not in these totals", sheet.before_combat),
        ("Assumed", (NUMBER_NAMES[name] for name in sheet.assumed)),
        ("DR", map(str, sheet.dr)),
        ("Resist", (f"{r.energy} {r.amount}" for r in sheet.resistances)),
        ("Immune", sheet.immunities),
        ("Vulnerable", sheet.vulnerabilities),
        ("Regeneration", [f"{sheet.regeneration}{stopped}"] * bool(sheet.regeneration)),
        ("Fast healing", [str(sheet.fast_healing)] * bool(sheet.fast_healing)),
        ("SR", [str(sheet.sr)] * bool(sheet.sr)),
        ("Skills", (f"{skill.name} {signed(skill.bonus)}" for skill in sheet.skills)),
        ("Feats", sheet.feats),
        ("Manoeuvres", (f"{m.name} ({m.tier}, DC {m.dc})" for m in sheet.a20_techniques)),
    ):
        if joined := ", ".join(items):
            yield f"**{label}** {shortened(escape(joined), 400)}"
    for routine in sheet.routines:
        yield _routine_line(sheet, routine, book)
    yield from played_and_announced(sheet)
    yield from advice_lines(sheet, MAX_ADVICE)
    if left := left_to_the_table(sheet):
        told = "; ".join(f"{name} ({what})" for name, what in left.items())
        yield f"✋ **Left to the table** {shortened(escape(told), 600)}"


def _situational(bonus: Modifier) -> str:
    if bonus.stat == "immune":
        return f"immune to {bonus.of}"
    if bonus.stat == "sr":
        return f"SR {bonus.amount} vs. {bonus.vs}"
    stat = bonus.stat.upper() if bonus.stat in ("ac", "cmb", "cmd") else bonus.stat
    when = " when attached" if "has attached" in bonus.when else " in a rage" * bool(bonus.when)
    return f"{signed(bonus.amount)} {stat} vs. {bonus.vs}{when}"


def _routine_line(sheet: Sheet, routine: Routine, book: Rulebook) -> str:
    filled = tuple(
        changed(attack, bonuses=iteratives(sheet, attack, hand))
        for attack, hand in zip(routine, hands(routine), strict=True)
    )
    mark = "🏹" if routine[0].ranged else "⚔️"
    line = f"{mark} {shortened(escape(write_attacks([filled])), 600)}"
    notes = (each.routine_note(routine) for each in presenters(book.rules))
    return " · ".join([line, *filter(None, notes)])
