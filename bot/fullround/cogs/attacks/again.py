"""Again: whoever is up repeats their last attack, as far as it can still be made."""

from collections.abc import Iterable
from itertools import islice

from fullround.cogs.attacks.choices import fitting, last_options, last_way, within_limits
from fullround.cogs.attacks.planned import (
    MAX_TOGETHER,
    PlannedAttack,
    attack_alone,
    attack_together,
)
from fullround.cogs.attacks.weapons import routine_name
from fullround.core.buttons import require_turn
from fullround.core.request import Press
from fullround.core.session import Later, Session
from fullround.presentation.controls import STALE, OnTurn
from fullround.presentation.reply import Button, Reply
from fullround.presentation.text import listed, shortened, signed
from fullround_rules.errors import Refusal
from fullround_rules.model.state import Combatant, Encounter

_LABEL = 80


class Again(OnTurn):
    tag = "again"


def _repeats_of(up: Iterable[Combatant], encounter: Encounter) -> list[PlannedAttack]:
    return list(islice(filter(None, (_repeat_of(c, encounter) for c in up)), MAX_TOGETHER))


def _repeat_of(c: Combatant, encounter: Encounter) -> PlannedAttack | None:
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
    return PlannedAttack(c, way.command, given, kept, routine_name(way.routine))


def again_button(up: Iterable[Combatant], encounter: Encounter) -> Button | None:
    if not (repeats := _repeats_of(up, encounter)):
        return None
    shared = len({c.owner for c in encounter.acting}) > 1
    label = "Again: your last attack" if shared else _label(repeats)
    return Button(label, Again.of(encounter), primary=True)


def _label(repeats: list[PlannedAttack]) -> str:
    """The label names all that will be rolled, and the target survives any shortening."""
    names = dict.fromkeys(target.name for repeat in repeats for target in repeat.targets)
    whom, first = f" → {shortened(listed(list(names), 3), 34)}", repeats[0]
    if len(repeats) > 1:
        alike = len({repeat.attacker.sheet.name for repeat in repeats}) == 1
        who = f"{len(repeats)} attackers" if alike else listed([r.attacker.name for r in repeats])
        return shortened(f"Again: {who}", _LABEL - len(whom)) + whom
    options = {name: str(value) for name, value in first.options.items()}
    parts = [
        ("one " if first.command == "attack" else "") + first.weapon,
        options.get("using"),
        signed(int(options["mod"])) if "mod" in options else None,
        f"+{options['extra'].lstrip('+')}" if "extra" in options else None,
        f"at the {options['aim']}" if "aim" in options else None,
    ]
    return shortened(f"Again: {', '.join(filter(None, parts))}", _LABEL - len(whom)) + whom


async def again(session: Session, turn: Again, _: Press) -> Reply | Later:
    await require_turn(session, turn)
    encounter = session.encounter
    up = [c for c in encounter.acting if not c.unseen]
    if not up:
        raise Refusal(STALE)
    mine = [c for c in up if c.owner == session.caller.user]
    mine = mine or [c for c in up if c.owner is None and session.is_gm]
    if not mine:
        session.require_owner(up[0], "act for them")
        if len({c.owner for c in up}) > 1:
            raise Refusal("Several players are up. Tap Attack to act for one of them.")
        mine = up
    repeats = _repeats_of(mine, encounter)
    if len(repeats) > 1:
        return await attack_together(session, repeats, share_out=False)
    if repeats:
        return await attack_alone(session, repeats[0])
    if any(c.attacked_round == encounter.round for c in mine):
        raise Refusal("That attack has been made this turn. For another, tap Attack.")
    if not any(c.can_attack for c in mine):
        raise Refusal(f"{mine[0].name} can no longer attack.")
    raise Refusal("That target or weapon is gone. Tap Attack to choose another.")
