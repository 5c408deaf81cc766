"""What Again would do: each last attack, as far as it can still be made."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from fullround.cogs.attacks.choices import fitting, last_options, last_way, within_limits
from fullround.cogs.attacks.weapons import routine_name
from fullround.presentation.text import listed, shortened, signed
from fullround_rules.combat.state import Combatant, Encounter

MAX_TOGETHER = 20
"""Attackers in one change: about as many as one card can tell."""
_LABEL = 80


@dataclass(frozen=True)
class Repeat:
    attacker: Combatant
    command: str
    options: dict[str, str]
    targets: list[Combatant]
    weapon: str


def repeats_of(up: Iterable[Combatant], encounter: Encounter) -> list[Repeat]:
    return list(islice(filter(None, (_repeat_of(c, encounter) for c in up)), MAX_TOGETHER))


def _repeat_of(c: Combatant, encounter: Encounter) -> Repeat | None:
    if c.last_attack is None or not c.can_attack or c.attacked_round == encounter.round:
        return None
    found = map(encounter.find, c.last_attack.targets)
    targets = [target for target in found if target and not (target.down or target.unseen)]
    if not targets or not (last := last_way(c)):
        return None
    way = within_limits(c, last, encounter)
    using = ", ".join(map(str, fitting(c, last_options(c), way)))
    options = dict(c.last_attack.options) | {"weapon": way.weapon, "using": using}
    given = {name: value for name, value in options.items() if value}
    kept = targets if way == last else targets[:1]
    return Repeat(c, way.command, given, kept, routine_name(way.routine))


def again_label(repeats: list[Repeat]) -> str:
    """It names all that will be rolled, and the target survives any shortening."""
    names = dict.fromkeys(target.name for repeat in repeats for target in repeat.targets)
    whom, first = f" → {shortened(listed(list(names), 3), 34)}", repeats[0]
    if len(repeats) > 1:
        alike = len({repeat.attacker.sheet.name for repeat in repeats}) == 1
        who = f"{len(repeats)} attackers" if alike else listed([r.attacker.name for r in repeats])
        return shortened(f"Again: {who}", _LABEL - len(whom)) + whom
    options = first.options
    parts = [
        ("one " if first.command == "attack" else "") + first.weapon,
        options.get("using"),
        signed(int(options["mod"])) if "mod" in options else None,
        f"+{options['extra'].lstrip('+')}" if "extra" in options else None,
        f"at the {options['aim']}" if "aim" in options else None,
    ]
    return shortened(f"Again: {', '.join(filter(None, parts))}", _LABEL - len(whom)) + whom
