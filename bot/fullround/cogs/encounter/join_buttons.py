"""Joining, adding a foe and starting the fight by taps."""

from collections.abc import Mapping

from fullround.cogs.encounter.roster import Join
from fullround.cogs.sheets.sheet_request import ask_for_paste
from fullround.core.buttons import closing, run
from fullround.core.session import Later, Session
from fullround.presentation.buttons import join_card, join_form
from fullround.presentation.cards import refusal_card
from fullround.presentation.control_ids import STALE, key_of
from fullround.presentation.controls import SetUpStep
from fullround.presentation.reply import Choice, Reply
from fullround_rules.errors import Refusal


async def set_up(
    session: Session, step: SetUpStep, value: str | None, answers: Mapping[str, str] | None
) -> Reply | Later:
    session.require_table("That")
    if step == "foe":
        return await run(session, "encounter add")
    if step == "paste":
        return ask_for_paste(Join.of({}), "Join with a stat block")
    if step == "numbers" and answers:
        return await _join_with_numbers(session, answers)
    if step == "numbers":
        advice = refusal_card(
            Refusal("The form did not open. Tap again, or type it.", Join.example)
        )
        return Reply(private=[advice], form=join_form())
    names = await session.journal.saved_sheets.names(session.caller.user, "character")
    saved = {key_of(name): name for name in names}
    if step == "join":
        return Reply(private=[join_card([Choice(name, key) for key, name in saved.items()])])
    if value not in saved:
        raise Refusal(f"{STALE} That character is no longer saved.")
    return closing(await run(session, "encounter join", name=saved[value]))


async def _join_with_numbers(session: Session, answers: Mapping[str, str]) -> Reply | Later:
    typed = {q.name: answers.get(q.name, "").strip() for q in join_form().questions}
    typed["attacks"] = " or ".join(filter(None, map(str.strip, typed["attacks"].splitlines())))
    options = {name: value for name, value in typed.items() if value}
    try:
        return closing(await run(session, "encounter join", **options))
    except Refusal as refusal:
        # The form has closed, so what was typed is given back for mending.
        line = " ".join(f"{name}:{value}" for name, value in options.items())
        raise Refusal(f"{refusal.reason} You gave {line}", Join.example) from None


async def start(session: Session, after: int) -> Reply | Later:
    if session.encounter.fight != after:
        raise Refusal("That fight has already been started.")
    return await run(session, "encounter start")
