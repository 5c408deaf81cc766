"""Prepared encounters in a GM's bestiary: saving, finding, showing and exporting them."""

from collections.abc import Sequence

from fullround.cogs.sheets.prepared_files import MAX_PREPARED, prepared_files
from fullround.core.autocomplete import Typing
from fullround.core.names import matching
from fullround.core.session import Session
from fullround.presentation.board import counted_names
from fullround.presentation.foe_notes import challenge_line
from fullround.presentation.reply import Card
from fullround.presentation.text import bold, counted, escape, listed
from fullround.storage.codec import StoredSheet, decode_prepared
from fullround.storage.models import Prepared
from fullround_rules.errors import Refusal
from fullround_rules.model.state import Encounter
from fullround_rules.records import changed


async def prepared_names(session: Session, _: Typing | None = None) -> list[str]:
    return await session.journal.saved_sheets.names(session.caller.user, "encounter")


async def labels(session: Session) -> dict[str, str]:
    """Among the names of foes, one of which may be the same."""
    return {f"{name} (encounter)": name for name in await prepared_names(session)}


async def meant_among_foes(session: Session, typed: str | None) -> Prepared | None:
    """The encounter that a `/bestiary` command names, unless it could as well be a foe."""
    saved, user, own = session.journal.saved_sheets, session.caller.user, await labels(session)
    if not (typed and own):
        return None
    found = matching(typed, [*await saved.names(user, "bestiary"), *own])
    exact = [label for label in found if own.get(label, "").casefold() == typed.casefold()]
    chosen, *others = exact or found or [""]
    if others and chosen in own:
        raise Refusal(f"“{typed}” could be {listed(found, 8, 'or')}. Which one?")
    return await saved.prepared(user, own[chosen]) if chosen in own else None


async def store(session: Session, encounters: Sequence[Prepared]) -> list[str]:
    """Returns the names that replaced an earlier one."""
    earlier = {name.casefold() for name in await prepared_names(session)}
    if len(earlier | {each.name.casefold() for each in encounters}) > MAX_PREPARED:
        raise Refusal(
            f"That would pass the limit of {MAX_PREPARED} prepared encounters.",
            "/bestiary delete name:(an old one)",
        )
    for each in encounters:
        await session.journal.saved_sheets.save_prepared(session.caller.user, each)
    await session.note()
    return [each.name for each in encounters if each.name.casefold() in earlier]


def summary(saved: Prepared, table: Encounter, challenge: bool = True) -> list[str]:
    """Its challenge is against the party at this table."""
    party = tuple(c for c in table.combatants if c.owner is not None)
    unseen = sum(c.unseen for c in saved.foes)
    effects = (e.name for c in saved.foes for e in c.effects if not e.ability.lasting.hidden)
    names = [escape(name) for name in dict.fromkeys(effects)]
    lines = [
        f"{bold(saved.name)}: {counted_names(saved.foes)}" + f" ({unseen} unseen)" * bool(unseen),
        f"Effects: {listed(names, 10)}" * bool(names),
        f"Scene: {escape(saved.scene or '')}" * bool(saved.scene),
        challenge_line(changed(table, combatants=(*party, *saved.foes), cleared_away=()))
        * challenge,
    ]
    return list(filter(None, lines))


def export_cards(stored: Sequence[StoredSheet]) -> list[Card]:
    files = prepared_files([decode_prepared(each.body) for each in stored])
    which = "this file" if len(files) == 1 else "each of these files"
    told = f"{counted(len(stored), 'prepared encounter')}. `/bestiary import` reads {which} back."
    return [Card(told, "gm", files=(file,)) for file in files]
