"""Attacks that a tap has planned: one alone, or a group's as one change with one undo."""

from collections.abc import Sequence
from dataclasses import dataclass

from fullround.cogs.attacks.commands import FullAttack, SingleAttack, hp_dealt, perform
from fullround.core.dispatch import run_command
from fullround.core.replies import answer
from fullround.core.session import Later, Session
from fullround.presentation.reply import Reply
from fullround.presentation.text import counted
from fullround_rules.errors import Refusal
from fullround_rules.model.state import Combatant

MAX_TOGETHER = 20
"""Attackers in one change: about as many as one card can tell."""


@dataclass(frozen=True)
class PlannedAttack:
    attacker: Combatant
    command: str
    options: dict[str, str]
    targets: list[Combatant]
    weapon: str


async def attack_alone(session: Session, attack: PlannedAttack) -> Reply | Later:
    names = ", ".join(target.name for target in attack.targets)
    options = attack.options | {"by": attack.attacker.name, "target": names}
    return await run_command(session, attack.command, **options)


async def attack_together(
    session: Session, attacks: Sequence[PlannedAttack], share_out: bool
) -> Reply:
    """Each attack is checked as its own command. `share_out` deals out the targets in turn.

    Nobody attacks a target that has dropped, so some may be left with their attack unmade.
    """
    session.require_table("That")
    scene, made = session.scene(), 0
    for attack in attacks:
        ids = [target.id for target in attack.targets]
        standing = [scene[each].name for each in ids if not scene[each].down]
        if not standing or made == MAX_TOGETHER:
            continue
        names = [standing[made % len(standing)]] if share_out else standing
        kind = FullAttack if attack.command == "fullattack" else SingleAttack
        options = {**attack.options, "by": attack.attacker.name, "target": ", ".join(names)}
        perform(session, scene, kind.of(dict(options)))
        # Recaps read each attack's result from the status that follows it.
        scene.report()
        session.command, made = kind.command, made + 1
    if not made:
        raise Refusal("Those targets are down. To attack one anyway, go one at a time.")
    entry = await session.record(scene)
    left = len(attacks) - made
    notes = [f"{counted(left, 'attacker')} still to go."] if left else None
    reply = answer(session, entry, notes)
    reply.data = {"damage": hp_dealt(entry.record.events)}
    return reply
