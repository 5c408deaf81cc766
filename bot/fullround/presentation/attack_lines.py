"""An attack as a card tells it: the outcome first, then the few numbers behind it."""

from collections.abc import Sequence

from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import counted, escape, listed
from fullround_rules.model.events import DAMAGING, Attacked, AttackRoll, Blow, Harm, Who

_MOST_ROLL_LINES = 16


def named(viewer: Viewer, who: Who) -> str:
    return f"**{viewer.name(who)}**"


def sum_of(die: int, total: int) -> str:
    bonus = total - die
    face = f"**{die}!**" if die in (1, 20) else str(die)
    return (
        f"🎲 {face} {'−' if bonus < 0 else '+'} {abs(bonus)} = **{str(total).replace('-', '−')}**"
    )


def damage_phrase(harms: Sequence[Harm], target: Who, viewer: Viewer) -> str:
    """How damage split is kept from players: an overflow would give away what guard was left."""
    dealt, to_guard = sum(h.dealt for h in harms), sum(h.to_threshold for h in harms)
    rolls = [roll for harm in harms for roll in harm.rolls]
    kinds = {roll.kind for roll in rolls if roll.dealt}
    kind = (
        f"{escape(kinds.pop())} " if len(kinds) == 1 and not kinds & {"weapon", "untyped"} else ""
    )
    phrase = f"**{dealt}** {kind}damage"
    notes = []
    where = "to the guard" if viewer.encounter.rules.on("threshold") else "absorbed"
    if to_guard == dealt > 0:
        notes.append(f"all {where}")
    elif to_guard:
        known = viewer.knows(target, "threshold")
        notes.append(f"{to_guard if known else 'part'} {where}")
    if nonlethal := sum(roll.dealt for roll in rolls if roll.nonlethal):
        notes.append("nonlethal" if nonlethal == dealt else f"{nonlethal} nonlethal")
    reasons = {
        "DR": "after DR",
        "resistance": "resisted",
        "immunity": "immune",
        "vulnerability": "vulnerable",
        "incorporeal": "incorporeal",
        "half": "halved",
    }
    notes += dict.fromkeys(
        reasons[t.label] for r in rolls for t in r.changed_by if t.label in reasons
    )
    return f"{phrase} ({', '.join(notes)})" if notes else phrase


def attack_title(event: Attacked, viewer: Viewer) -> str:
    targets = listed([named(viewer, target) for target in event.targets], 5)
    if event.called:
        how = f"called shot at the {event.called}"
    else:
        how = "full attack" if event.full else ""
    aim = f"aiming at the {event.aim}" if event.aim else ""
    details = [listed(event.weapons, 4), how, aim, *event.using]
    title = f"{named(viewer, event.attacker)} ⚔️ {targets}"
    return " · ".join(filter(None, (title, escape(", ".join(filter(None, details))))))


def attack_lines(event: Attacked, viewer: Viewer) -> list[str]:
    event = viewer.veiled(event)
    lines = [attack_title(event, viewer)]
    several = len(event.rolls) > 1
    for roll in event.rolls[:_MOST_ROLL_LINES]:
        weapon = f" {escape(roll.blows[0].weapon)}" if several and len(event.weapons) > 1 else ""
        opening = sum_of(roll.die, roll.total) + weapon + _against(roll, viewer)
        opening = "No roll needed" if roll.automatic else opening
        by_target = _by_target(roll.blows)
        if len(event.targets) == 1:
            lines.append(f"{opening} · {_outcome(roll.blows, roll, viewer)}")
        elif len(by_target) == 1:
            target = viewer.name(roll.blows[0].target)
            lines.append(f"{opening} · {target}: {_outcome(roll.blows, roll, viewer)}")
        else:
            lines.append(opening)
            lines += [f"{viewer.name(b[0].target)}: {_outcome(b, roll, viewer)}" for b in by_target]
    if len(event.rolls) > _MOST_ROLL_LINES:
        lines.append(f"…and {counted(len(event.rolls) - _MOST_ROLL_LINES, 'more roll')}")
    harming = [roll for roll in event.rolls if any(blow.harm for blow in roll.blows)]
    if len(harming) > 1 or (harming and len(event.rolls) > _MOST_ROLL_LINES):
        for blows in _by_target([blow for blow in event.blows if blow.harm]):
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


def _outcome(blows: Sequence[Blow], roll: AttackRoll, viewer: Viewer) -> str:
    target, parts = blows[0].target, []
    landed = [blow for blow in blows if blow.outcome in DAMAGING]
    broke, eroded = any(blow.broke_guard for blow in blows), sum(blow.eroded for blow in blows)
    if roll.fumble_die == 1:
        parts.append("💀 **Fumble!**")
    criticals = [f"×{blow.multiplier}" for blow in landed if blow.outcome == "critical"]
    if criticals:
        label = "Critical" if len(criticals) == 1 else "Two criticals"
        parts.append(f"🎯 **{label} {' and '.join(criticals)}!**")
    if broke:
        missed = all(blow.outcome == "miss" for blow in blows)
        parts.append("💥 **Guard broken!**" + " The blow misses" * missed)
    if landed:
        harms = [blow.harm for blow in landed if blow.harm]
        what = {"glance": "Glancing blow", "off target": "Off target"}.get(landed[0].outcome)
        alone = len(landed) == len(criticals) and harms
        told = [] if alone else [what or counted(len(landed), "hit")]
        parts.append(", ".join(told + ([damage_phrase(harms, target, viewer)] if harms else [])))
        # A phone's line is full after the roll and one exclamation, and would break mid-phrase.
        parts = ["\n".join(parts)]
    # While the guard stands, what it lost is only the attacker's own totals, so it is no secret.
    if eroded and not broke:
        wearing = sum(blow.eroded > 0 for blow in blows)
        each = f" in {wearing} blows" if wearing > 1 else ""
        parts.append(f"{'· ' if landed else ''}🛡️ Guard worn by **{eroded}**{each}")
    if concealed := sum(blow.outcome == "concealed" for blow in blows):
        parts.append(f"{'· ' if parts else ''}🌫️ {counted(concealed, 'hit')} lost to concealment")
    for name, missed in dict.fromkeys((b.negated_by, b.outcome == "miss") for b in blows):
        if name:
            fate = f"Miss, but it takes one {name}" if missed else f"🚫 {name.capitalize()}"
            parts.append(f"{'· ' if parts else ''}{escape(fate)}")
    if not parts:
        held = any(blow.outcome == "absorbed" for blow in blows)
        parts.append("🛡️ The guard holds" if held else "Miss")
    return " ".join(parts)


def _riders(event: Attacked, viewer: Viewer) -> list[str]:
    lines = []
    for blows in _by_target(event.blows):
        riders = [rider for blow in blows for rider in blow.riders]
        told = [
            escape(rider) + (f" ×{riders.count(rider)}" if riders.count(rider) > 1 else "")
            for rider in dict.fromkeys(riders)
        ]
        if told:
            lines.append(f"➕ On {viewer.name(blows[0].target)}: {', '.join(told)}")
    return lines
