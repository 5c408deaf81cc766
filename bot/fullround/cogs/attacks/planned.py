"""Attacks that a tap has planned: one alone, or a group's as one change with one undo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fullround.cogs.attacks.commands import FullAttack, SingleAttack, hp_dealt, perform
from fullround.core.dispatch import run_command
from fullround.core.replies import answer
from fullround.core.session import Later, Session
from fullround.presentation.reply import Reply
from fullround.presentation.text import counted
from fullround_rules.engine.scene import Scene
from fullround_rules.errors import Refusal
from fullround_rules.model.state import Combatant

MAX_TOGETHER = 20
"""Attackers in one change: about as many as one card can tell."""


@dataclass(frozen=True)
class PlannedAttack:
    attacker: Combatant
    command: str
    options: Mapping[str, object]
    targets: list[Combatant]
    weapon: str


async def attack_alone(session: Session, attack: PlannedAttack) -> Reply | Later:
    names = ", ".join(target.name for target in attack.targets)
    options = {**attack.options, "by": attack.attacker.name, "target": names}
    return await run_command(session, attack.command, **options)


def roll_together(
    session: Session, scene: Scene, attacks: Sequence[PlannedAttack], share_out: bool
) -> list[FullAttack]:
    """Each attack is checked as its own command. `share_out` deals out the targets in turn.

    Nobody attacks a target that has dropped, so some may be left with their attack unmade.
    """
    made: list[FullAttack] = []
    for attack in attacks:
        ids = [target.id for target in attack.targets]
        standing = [scene[each].name for each in ids if not scene[each].down]
        if not standing or len(made) == MAX_TOGETHER:
            continue
        names = [standing[len(made) % len(standing)]] if share_out else standing
        kind = FullAttack if attack.command == "fullattack" else SingleAttack
        options = {**attack.options, "by": attack.attacker.name, "target": ", ".join(names)}
        made.append(kind.of(dict(options)))
        perform(session, scene, made[-1])
        # Recaps read each attack's result from the status that follows it.
        scene.report()
    if not made:
        raise Refusal("Those targets are down. To attack one anyway, go one at a time.")
    return made


async def attack_together(
    session: Session, attacks: Sequence[PlannedAttack], share_out: bool
) -> Reply:
    session.require_table("That")
    scene = session.scene()
    first, *fellows = roll_together(session, scene, attacks, share_out)
    session.command = first.command
    entry = await session.record_for_amending(scene, first, session.actor(first.by).id, fellows)
    left = len(attacks) - 1 - len(fellows)
    notes = [f"{counted(left, 'attacker')} still to go."] if left else None
    reply = answer(session, entry, notes)
    reply.data = {"damage": hp_dealt(entry.record.events)}
    return reply
