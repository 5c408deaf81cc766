"""How long the party needs before the next fight."""

from collections.abc import Iterator

from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import counted, escape, listed
from fullround_rules.model.events import Who
from fullround_rules.model.state import Combatant
from fullround_rules.systems.threshold import minutes_to_recover


def recovery_lines(viewer: Viewer) -> list[str]:
    lines, fresh = [], []
    for combatant in viewer.encounter.combatants:
        who = Who.of(combatant)
        if combatant.foe or not viewer.sees(who):
            continue
        if needs := list(_needs(combatant, viewer)):
            lines.append(f"**{viewer.name(who)}**: {' · '.join(needs)}")
        else:
            fresh.append(f"**{viewer.name(who)}**")
    if fresh:
        lines.append(f"{listed(fresh)}: ready now")
    return ["⏳ **Recovery**", *lines] if lines else []


def _needs(combatant: Combatant, viewer: Viewer) -> Iterator[str]:
    if combatant.state != "standing":
        yield combatant.state
    if combatant.state == "dead":
        return
    if minutes := minutes_to_recover(combatant, viewer.encounter.rules):
        yield f"guard back in {counted(minutes, 'minute')}"
    if combatant.hp < combatant.max_hp:
        yield f"{combatant.max_hp - combatant.hp} HP to heal"
    if combatant.nonlethal:
        yield f"{combatant.nonlethal} nonlethal"
    for loss in combatant.score_losses:
        amounts = {"damage": loss.damage, "drain": loss.drain}
        yield from (f"{n} {loss.score[:3].title()} {kind}" for kind, n in amounts.items() if n)
    lingering = (e.name for e in combatant.effects if e.course or e.id == "negative level")
    yield from map(escape, list(dict.fromkeys(lingering))[:4])
    if combatant.wounds:
        yield listed(
            [escape(f"{wound.severity} {wound.part} wound") for wound in combatant.wounds], 4
        )
