"""An attack as a card tells it: each roll, then each blow with its dice."""

from collections.abc import Sequence

from fullround.presentation.damage_phrases import damage_phrase, dice_phrase
from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import counted, escape, listed
from fullround_rules.model.events import Attacked, AttackRoll, Blow, Who

_MOST_BLOWS = 16
_PHONE_LINE = 36
"""Characters that fit on one line of a card."""


_OUTCOMES = {
    "miss": "miss",
    "concealed": "🌫️ lost to concealment",
    "negated": "",
    "glance": "✨ *glancing blow*",
    "hit": "hit",
    "off target": "hit, but off target",
}


def named(viewer: Viewer, who: Who) -> str:
    return f"**{viewer.name(who)}**"


def sum_of(die: int, total: int) -> str:
    bonus = total - die
    face = f"**{die}!**" if die in (1, 20) else str(die)
    return (
        f"🎲 {face} {'−' if bonus < 0 else '+'} {abs(bonus)} = **{str(total).replace('-', '−')}**"
    )


def attack_title(event: Attacked, viewer: Viewer) -> str:
    targets = listed([named(viewer, target) for target in event.targets], 5)
    called = f"called shot at the {event.called}" if event.called else ""
    aim = f"aiming at the {event.aim}" if event.aim else ""
    details = [listed(event.weapons, 4), called, aim, *event.using]
    title = f"{named(viewer, event.attacker)} → {targets}"
    return " · ".join(filter(None, (title, escape(", ".join(filter(None, details))))))


def attack_lines(event: Attacked, viewer: Viewer) -> list[str]:
    event = viewer.veiled(event)
    lines = [attack_title(event, viewer)]
    if event.repeated:
        lines.append("⚠️ **A second attack action in this turn**")
    if event.out_of_turn:
        lines.append("⚠️ **A full attack out of turn**")
    room = _MOST_BLOWS
    for roll in event.rolls:
        lines += _roll_lines(roll, room, event, viewer) if room > 0 else []
        room -= len(roll.blows)
    if room < 0:
        lines.append(f"…and {counted(-room, 'more blow')}, under Why?")
    harming = [blow for blow in event.blows if blow.harm]
    for blows in _by_target(harming):
        if len(blows) > 1 or room < 0:
            to = f" to {viewer.name(blows[0].target)}" if len(event.targets) > 1 else ""
            lines.append(f"In all, **{sum(b.harm.dealt for b in blows if b.harm)}** damage{to}")
    if any(map(_is_split_with_a_miss, event.rolls)):
        lines.append("One roll at several targets must reach the highest defence among them")
    lines += _riders(event, viewer)
    lines += [
        f"🕊️ {viewer.name(who)} is under sanctuary" for who in event.warded if viewer.sees(who)
    ]
    if event.called:
        lines.append("A called shot provokes attacks of opportunity from other foes")
    return lines


def _is_split_with_a_miss(roll: AttackRoll) -> bool:
    """Whatever the defences are, so that the line says nothing of a hidden one."""
    several = len({defence.target.id for defence in roll.defences}) > 1
    return several and any(blow.outcome == "miss" for blow in roll.blows)


def _by_target(blows: Sequence[Blow]) -> list[list[Blow]]:
    groups: dict[int, list[Blow]] = {}
    for blow in blows:
        groups.setdefault(blow.target.id, []).append(blow)
    return list(groups.values())


def _against(roll: AttackRoll, viewer: Viewer) -> str:
    """A rolled defence is part of the drama, for those who may see it."""
    if len(roll.defences) != 1:
        return ""
    defence = roll.defences[0]
    if defence.die is None or not viewer.knows(defence.target, "ac"):
        return ""
    return f" vs defence {defence.total}"


def _roll_lines(roll: AttackRoll, room: int, event: Attacked, viewer: Viewer) -> list[str]:
    """A roll with one blow shares its line. Otherwise each blow opens with its own total."""
    opening = sum_of(roll.die, roll.total) + _against(roll, viewer)
    opening = "No roll needed" if roll.automatic else opening
    opening += f" · rolled twice, setting aside {roll.discarded}" * (roll.discarded is not None)
    opening += " · 💀 **Fumble!**" * (roll.fumble_die == 1)
    alone = len(roll.blows) == 1 and (roll.automatic or roll.blows[0].total == roll.total)
    lines = [] if alone else [opening + f", for {len(roll.blows)} blows" * (len(roll.blows) > 1)]
    for blow in roll.blows[:room]:
        weapon = f" · {escape(blow.weapon)}" * (len(event.weapons) > 1)
        target = f" → {viewer.name(blow.target)}" * (len(event.targets) > 1)
        total = opening if alone else str(blow.total).replace("-", "−")
        line = " · ".join([total + weapon + target, *_outcome(blow, roll)])
        if blow.harm:
            # An unseen attacker's dice would say what it is.
            phrase = dice_phrase if viewer.sees(event.attacker) else damage_phrase
            damage = phrase(blow.harm, blow.target, viewer)
            fits = len(f"{line} · {damage}".replace("*", "")) <= _PHONE_LINE
            line += f" · {damage}" if fits else f"\n↳ {damage}"
        lines.append(line)
    return lines


def _outcome(blow: Blow, roll: AttackRoll) -> list[str]:
    parts = []
    if blow.broke_guard:
        parts.append("💥 **breaks the guard**")
    elif blow.eroded:
        # While the guard stands, what it lost is only the attacker's own total, so it is no secret.
        parts.append(f"🛡️ guard −{blow.eroded}")
    # Whether a blow that the guard met had also reached the AC would be a clue to that AC.
    met_guard = not blow.guard_down and any(
        other.eroded for other in roll.blows if other.target == blow.target
    )
    if blow.outcome == "absorbed" or (blow.outcome == "miss" and met_guard):
        parts = parts or ["🛡️ the guard holds"]
    elif blow.outcome == "miss" and blow.broke_guard:
        parts.append("no wound")
    elif blow.outcome == "critical":
        parts.append(f"🎯 **critical ×{blow.multiplier}!**")
    elif not (blow.outcome == "hit" and blow.broke_guard and blow.harm):
        parts += filter(None, [_OUTCOMES[blow.outcome]])
    if name := escape(blow.negated_by):
        parts.append(f"takes one {name}" if blow.outcome == "miss" else f"🚫 {name}")
    return parts


def _riders(event: Attacked, viewer: Viewer) -> list[str]:
    lines = []
    for blows in _by_target(event.blows):
        riders = [rider for blow in blows for rider in blow.riders]
        told = [
            escape(rider) + (f" ×{riders.count(rider)}" if riders.count(rider) > 1 else "")
            for rider in dict.fromkeys(riders)
        ]
        if told:
            lines.append(f"➕ Not applied to {viewer.name(blows[0].target)}: {', '.join(told)}")
    return lines
