"""What a round is named for."""

from collections.abc import Sequence

from fullround.cogs.stories.narration.clauses import Clause
from fullround.cogs.stories.narration.moments import MISSING, POWERS, Act
from fullround.cogs.stories.narration.names import mob_of
from fullround.cogs.stories.narration.parts import turning_point
from fullround.cogs.stories.narration.rounds import HIDDEN, Round
from fullround.cogs.stories.narration.stakes import lean

_STEEL = ("blade", "point")


def title_of(told: Round, acts: Sequence[Act]) -> Clause:
    turn = turning_point(acts)
    if lean(told.closing) == "lost" != lean(told.opening):
        return Clause("title_lost")
    if turn and (title := _for_turn(turn, acts, lean(told.closing) == "won")):
        return title
    strikes = [act.strike for act in acts if act.strike]
    if told.surprise:
        return Clause("title_surprise")
    if not strikes:
        return Clause("title_quiet")
    if all(strike.result in MISSING for strike in strikes):
        return Clause("title_missed")
    if told.number == 1:
        return Clause("title_first")
    hurting = {strike.target.foe for strike in strikes if strike.hurt}
    return Clause("title_traded" if len(hurting) == 2 else "title_pressed")


def _for_turn(turn: Act, acts: Sequence[Act], won: bool) -> Clause | None:
    chief = max(turn.outcomes, key=lambda outcome: outcome.weight, default=None)
    actors = (turn.actor,) if turn.actor and turn.actor != HIDDEN else ()
    named = ("foe" if actors[0].foe else "named",) if actors and not mob_of(actors[0]) else ()
    if chief and chief.fall and not mob_of(chief.target):
        kind = "title_fall"
        if chief.target.player:
            kind = "title_death" if chief.fall == "dead" else "title_hero_down"
        return Clause(kind, targets=(chief.target,))
    if chief and chief.result in ("rescued", "rose"):
        return Clause("title_rescue", targets=(chief.target,))
    if turn.nature and actors:
        steel = any(
            (strike := act.strike) and strike.hurt and strike.arm and strike.arm.held
            for act in acts
            if act.strike and act.strike.arm and act.strike.arm.family in _STEEL
        )
        return Clause("title_power", actors, (), (f"{turn.nature}_steel" * steel, turn.nature))
    if chief and chief.fall and chief.target.foe:
        return Clause("title_mob_ended" if won else "title_mob", word=mob_of(chief.target) or "")
    if turn.kind in POWERS:
        return Clause("title_name", word=turn.name)
    if turn.kind in ("joins", "appears"):
        return Clause("title_arrival")
    if chief is None or chief.weight < turn.weight:
        return Clause("title_fumble") if turn.fumble else None
    if chief.broke:
        return Clause("title_broke")
    if chief.result in ("wounded", "maimed", "severed"):
        return Clause("title_wound")
    if chief.hurt:
        held = named if chief.arm and chief.arm != turn.arm else ()
        return Clause("title_blow", actors, (), held, (chief.arm or turn.arm,))
    return Clause("title_afflicted", variants=(chief.result, chief.word))
