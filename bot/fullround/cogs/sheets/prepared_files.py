"""Prepared encounters as a file, which `/bestiary export` writes and `/bestiary import` reads."""

import re
from collections.abc import Iterator, Sequence

from pydantic import ValidationError
from pydantic_core import to_json

from fullround.cogs.sheets.exporting import MAX_PLAIN_BYTES
from fullround.cogs.sheets.importing.json_files import field_at_fault, parsed
from fullround.cogs.sheets.limits import checked, oversized
from fullround.core.names import usable_name
from fullround.core.text_files import decode_text
from fullround.presentation.reply import File
from fullround.storage.codec import DAMAGE, prepared_document, prepared_in
from fullround.storage.models import Prepared
from fullround_rules.dice.notation import parse
from fullround_rules.engine.encounter.prepared import packed_up
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import EFFECTS
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.state import MAX_COMBATANTS, MAX_EFFECTS, Encounter
from fullround_rules.records import changed

MAX_PREPARED = 100
MAX_PREPARED_NAME = 45
MAX_SCENE = 200
_OPENING = 400


def prepared_files(saved: Sequence[Prepared]) -> list[File]:
    parts: list[list[bytes]] = [[]]
    for text in (to_json(prepared_document(each)) for each in saved):
        if parts[-1] and sum(map(len, parts[-1])) + len(text) > MAX_PLAIN_BYTES // 2:
            parts.append([])
        parts[-1].append(text)
    return [
        File(f"encounters{f'-{n}' * (n > 1)}.json", b'{"encounters":[%b]}' % b",".join(part))
        for n, part in enumerate(filter(None, parts), 1)
    ]


def holds_prepared(content: bytes) -> bool:
    return b"encounters" in content[:_OPENING].replace(b"\0", b"") and bool(
        re.match(r'\s*\{\s*"encounters"', decode_text(content[:_OPENING]))
    )


def read_prepared(content: bytes) -> list[Prepared]:
    documents = parsed(decode_text(content, MAX_PLAIN_BYTES))["encounters"]
    if not isinstance(documents, list) or not 0 < len(documents) <= MAX_PREPARED:
        raise Refusal(f"That file needs a list of 1 to {MAX_PREPARED} encounters.")
    try:
        return [_checked(prepared_in(document)) for document in documents]
    except ValidationError as error:
        cause = field_at_fault(error)
    except (*DAMAGE, AttributeError):
        cause = "a part of it is missing, or it names an unknown effect"
    raise Refusal(f"Those are not encounters as Fullround exports them ({cause}).")


def _checked(saved: Prepared) -> Prepared:
    """The file may have been edited, so it is packed afresh and held to a table's limits."""
    foes = packed_up(Encounter(combatants=saved.foes))
    saved = changed(saved, name=usable_name(saved.name), foes=foes)
    if fault := next(_faults(saved), None):
        raise Refusal(f"{saved.name} can't be used: {fault}.")
    named = (changed(c, name=usable_name(c.name), sheet=checked(c.sheet)) for c in foes)
    return changed(saved, foes=tuple(named))


def _faults(saved: Prepared) -> Iterator[str]:
    if len(saved.name) > MAX_PREPARED_NAME or len(saved.scene or "") > MAX_SCENE:
        yield "its name or its scene is too long"
    if not 0 < len({c.id for c in saved.foes}) == len(saved.foes) <= MAX_COMBATANTS:
        yield f"it needs 1 to {MAX_COMBATANTS} foes, each with an id of its own"
    yield from oversized(saved.scene, "its scene")
    for foe in saved.foes:
        yield from oversized(foe, foe.name)
        checked(foe.own_sheet)
        if (
            foe.temporary_hp < 0
            or sum(not e.ability.lasting.hidden for e in foe.effects) > MAX_EFFECTS
        ):
            yield f"{foe.name} has impossible temporary hit points, or too many effects"
        yield from (f"{e.name} is no effect" for e in foe.effects if not _is_possible(e))


def _is_possible(effect: Effect) -> bool:
    for dice in filter(None, (effect.dice, *(each.dice for each in effect.modifiers or ()))):
        parse(dice)
    choices = EFFECTS[effect.id].choices if effect.id else ()
    return (not choices or effect.choice in choices) and (effect.rounds or 1) > 0
