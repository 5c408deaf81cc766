"""Attack pickers that were opened before the panel, and name a weapon by its place."""

from fullround.cogs.attacks.choices import sheet_ways
from fullround.cogs.attacks.panel_buttons import fresh_card, roll
from fullround.core.buttons import once, own, present
from fullround.core.session import Later, Session
from fullround.presentation.control_ids import STALE
from fullround.presentation.controls import PickAttacker, PickTarget, PickWay
from fullround.presentation.reply import Reply
from fullround_rules.combat.events import Edited
from fullround_rules.combat.state import Combatant
from fullround_rules.errors import Refusal

_RECENT = 50


async def pick(
    session: Session, control: PickTarget | PickWay | PickAttacker, chosen: int
) -> Reply | Later:
    picker = control.picker
    attacker = own(session, chosen if isinstance(control, PickAttacker) else picker.attacker)
    ways, place = sheet_ways(attacker.sheet), chosen if isinstance(control, PickWay) else picker.way
    way = ways[place] if place < len(ways) else None
    if not isinstance(control, PickTarget):
        return Reply(private=[fresh_card(session, attacker, way)], replaces=True)
    if way is None or (len(attacker.sheet.routines) > 1 and await _rearmed(session, attacker)):
        raise Refusal(f"{STALE} The weapons may have changed, so tap Attack again.")
    await once(session, f"pick:{picker.card}")
    return await roll(session, attacker, way, (), [present(session, chosen)])


async def _rearmed(session: Session, attacker: Combatant) -> bool:
    return any(
        edit.who.id == attacker.id and edit.field in ("sheet", "attacks")
        for _, edit in await session.journal.latest_events(Edited, _RECENT)
    )
