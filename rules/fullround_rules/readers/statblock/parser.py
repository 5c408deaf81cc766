"""From pasted text to sheets, with an account of what was not understood or not printed."""

import re
from collections.abc import Callable, Sequence

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.readers.class_levels import read_classes, with_classes
from fullround_rules.readers.statblock import numbers
from fullround_rules.readers.statblock.alignment import read_alignment
from fullround_rules.readers.statblock.armour import (
    missing_acs,
    read_ac_scores,
    read_armour,
    within_ac,
)
from fullround_rules.readers.statblock.body_plan import infer_body
from fullround_rules.readers.statblock.buffs import with_buffs
from fullround_rules.readers.statblock.carried_weapons import with_carried_weapons
from fullround_rules.readers.statblock.cleanup.label_spellings import respelled
from fullround_rules.readers.statblock.cleanup.markup import cleaned
from fullround_rules.readers.statblock.cleanup.pathbuilder import from_pathbuilder
from fullround_rules.readers.statblock.cleanup.pcgen import from_pcgen
from fullround_rules.readers.statblock.conditional import with_conditions
from fullround_rules.readers.statblock.defences import read_qualities, read_sr
from fullround_rules.readers.statblock.feats import read_feats, read_versus
from fullround_rules.readers.statblock.for_the_gm import with_advice
from fullround_rules.readers.statblock.gear import gear_text, read_worn
from fullround_rules.readers.statblock.items import items_in
from fullround_rules.readers.statblock.layout.blocks import Block, find_blocks
from fullround_rules.readers.statblock.layout.columns import split_columns
from fullround_rules.readers.statblock.layout.heading import read_heading
from fullround_rules.readers.statblock.offence import (
    read_routines,
    with_implied,
)
from fullround_rules.readers.statblock.other_games import other_game
from fullround_rules.readers.statblock.situational import with_situational
from fullround_rules.readers.statblock.skills import read_skills
from fullround_rules.readers.statblock.special_abilities.bloodline import with_bloodline
from fullround_rules.readers.statblock.special_abilities.entries import read_specials
from fullround_rules.readers.statblock.spells.lists import read_spells
from fullround_rules.records import changed, record

MAX_TEXT = 2 * 1024 * 1024
SKIPPED = "Skipped: "
"""Opens a note, on the first creature of a text, about another that could not be read."""
_MAX_NOTES = 20
_MAX_NOTE = 200
_SAMPLE = 20_000
_EXAMPLE = "Bandit Init +2 AC 15, touch 12, flat-footed 13 hp 11 (2d10) Melee club +3 (1d6+1)"


@record
class Doubt:
    field: str
    """As `/character set` names it."""
    reason: str


@record
class ParsedSheet:
    sheet: Sheet
    unread: tuple[str, ...] = ()
    """Parts of combat lines that were not understood."""
    assumed: tuple[str, ...] = ()
    """Short notes on what was defaulted or inferred."""
    named: bool = True
    """False if no name was given, and the sheet's name is a placeholder."""
    master: str | None = None
    """For a companion, its master's name."""
    in_party: bool = False
    """The sheet is from a Hero Lab portfolio, which can hold other players' characters."""
    doubts: tuple[Doubt, ...] = ()
    """The sheet must not be used until someone has settled these."""


def with_notes(
    reading: ParsedSheet, unread: Sequence[str] = (), assumed: Sequence[str] = ()
) -> ParsedSheet:
    return changed(
        reading,
        unread=_notes([*unread, *reading.unread]),
        assumed=_notes([*assumed, *reading.assumed]),
    )


def read_statblocks(
    text: str, so_far: Callable[[int], None] | None = None
) -> tuple[ParsedSheet, ...]:
    """Every creature in the text, in order. One that had to be skipped is noted on the first."""
    if len(text) > MAX_TEXT:
        raise Refusal("That text is over 2 MB, the most I read. Split it into smaller parts.")
    text = prepared(text)
    return read_blocks(find_blocks(text), text, so_far)


def prepared(text: str) -> str:
    """The text without markup, and in the words and order that books use."""
    return respelled(from_pathbuilder(from_pcgen(cleaned(text))))


def read_blocks(
    blocks: list[Block], text: str, so_far: Callable[[int], None] | None = None
) -> tuple[ParsedSheet, ...]:
    readings: list[ParsedSheet] = []
    skipped: list[Refusal] = []
    for table in blocks:
        for block in split_columns(table):
            try:
                readings.append(read_block(block))
            except Refusal as refusal:
                skipped.append(refusal)
        if so_far:
            so_far(len(readings))
    if not readings:
        raise skipped[0] if skipped and not other_game(text[:_SAMPLE]) else nothing_found(text)
    readings[0] = with_notes(readings[0], [SKIPPED + refusal.reason for refusal in skipped])
    return tuple(readings)


def nothing_found(text: str) -> Refusal:
    if game := other_game(text[:_SAMPLE]):
        return wrong_game("That", game)
    return Refusal("I found no stat block there: one needs an AC and hit points.", _EXAMPLE)


def wrong_game(subject: str, game: str) -> Refusal:
    return Refusal(
        f"{subject} is a {game} stat block. I read Pathfinder 1e and D&D 3.5, "
        "whose numbers work differently."
    )


def _notes(notes: list[str]) -> tuple[str, ...]:
    tidy = list(dict.fromkeys(" ".join(note.split()) for note in notes))
    if len(tidy) > _MAX_NOTES:
        tidy[_MAX_NOTES - 1 :] = [f"…and {len(tidy) - _MAX_NOTES + 1} more"]
    return tuple(note if len(note) <= _MAX_NOTE else note[: _MAX_NOTE - 1] + "…" for note in tidy)


def read_block(block: Block) -> ParsedSheet:
    heading = read_heading(block.heading)
    if block.name is not None:
        heading = heading._replace(name=block.name or None)
    name = heading.name or "Creature"
    # No other game prints both a touch AC and a flat-footed one.
    is_ours = re.search(r"(?i)touch.*flat|flat.*touch", block.first("ac")[:300])
    if not is_ours and (game := other_game(f"{block.heading} {block.text[:4000]}")):
        raise wrong_game("One creature", game)
    abilities = numbers.abilities(block)
    defence = read_armour(block, abilities.dexterity)
    hp = numbers.hit_points(block)
    if defence is None or not hp:
        raise Refusal(
            f"I could not read the {'hit points' if defence else 'AC'} of {name}.", _EXAMPLE
        )
    init = numbers.initiative(block)
    fortitude, reflex, will = numbers.saves(block)
    sheet = Sheet(
        name=name,
        hp=hp,
        hit_dice=numbers.hit_dice(block),
        bab=numbers.leading(block, "bab"),
        init=init or 0,
        size=heading.size or "Medium",
        creature_type=heading.creature_type or "humanoid",
        subtypes=heading.subtypes,
        speed=numbers.speed(block),
        abilities=abilities,
        fortitude=fortitude,
        reflex=reflex,
        will=will,
        cmb=numbers.leading(block, "cmb"),
        cmd=numbers.leading(block, "cmd"),
        grapple=numbers.grapple(block),
        concentration=numbers.concentration(block),
        feats=read_feats(block),
        versus=read_versus(block),
        alignment=read_alignment(block),
        sr=read_sr(block),
        skills=read_skills(block),
        spells=read_spells(block),
        gear=items_in(", ".join(block.all("gear"))),
        worn=within_ac(read_worn(block), defence.armour),
        ac_scores=read_ac_scores(block),
        assumed=numbers.missing_saves(block) + missing_acs(block),
        **defence._asdict(),
        **read_qualities(block)._asdict(),
    )
    sheet = with_advice(with_classes(sheet, read_classes(block.heading)), block)
    before = len(block.unread)
    sheet = changed(sheet, routines=read_routines(block, sheet))
    unread_attacks = block.unread[before:]
    sheet = changed(sheet, specials=read_specials(block, sheet.routines))
    sheet = with_carried_weapons(with_implied(sheet, block), gear_text(block))
    sheet = with_bloodline(sheet, block.text)
    sheet = changed(sheet, body=infer_body(block, sheet))
    sheet = with_conditions(
        with_buffs(with_situational(sheet, block), block), block, unread_attacks
    )
    missing = {
        "No name is printed: Creature is used.": heading.name,
        "No size is printed: Medium is used.": heading.size,
        "No type is printed: humanoid is used.": heading.creature_type,
        "No initiative is printed: +0 is used.": init,
        "No Hit Dice are printed.": sheet.hit_dice,
        "No base attack bonus is printed.": sheet.bab,
    }
    assumed = [note for note, value in missing.items() if value is None] + block.assumed
    return ParsedSheet(sheet, _notes(block.unread), _notes(assumed), named=bool(heading.name))
