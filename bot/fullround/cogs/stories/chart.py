"""Health and guard over the rounds, as a picture for a phone and in words for a screen reader."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from fullround.cogs.stories.facts.rounds import RecordedRound, in_sight
from fullround.presentation.chart_names import drawable
from fullround.presentation.reply import File
from fullround.presentation.secrecy import STEPS, Viewer, coarse, guard_word, health_word
from fullround.presentation.text import counted, shortened
from fullround_rules.model.events import Vitals, Who
from fullround_rules.records import record

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_ROWS = 8
_MOST_ALT = 1_024
_PAPER, _INK, _FAINT, _TRACK = "#232428", "#f2f3f5", "#b5bac1", "#313338"
_HEALTH, _GUARD = "#f0765e", "#6cc4ff"


@record
class Trace:
    """One combatant's row. Shares run from 0 to 1, and are all that the picture is made from."""

    name: str
    foe: bool
    rounds: tuple[int, ...]
    health: tuple[float, ...]
    guard: tuple[float | None, ...]
    ending: str
    rough: bool


def _share(left: int, most: int, exact: bool) -> float:
    return min(1, max(0, left) / max(1, most)) if exact else coarse(left, most) / STEPS


def _trace(who: Who, history: dict[int, Vitals], viewer: Viewer) -> Trace:
    knows_hp, knows_guard = viewer.knows(who, "hp"), viewer.knows(who, "threshold")
    last = history[max(history)]
    ending = health_word(last)
    if knows_hp and last.state == "standing":
        ending = f"{last.hp}/{last.max_hp} HP"
    elif last.state == "standing" and guard_word(last) == "broken":
        ending += ", no guard"
    return Trace(
        who.name,
        who.foe,
        tuple(history),
        tuple(
            0 if v.state == "dead" else _share(v.hp, v.max_hp, knows_hp) for v in history.values()
        ),
        tuple(
            None
            if v.max_threshold is None
            else _share(v.threshold or 0, v.max_threshold, knows_guard)
            for v in history.values()
        ),
        ending,
        not knows_hp or (last.threshold is not None and not knows_guard),
    )


def traces(rounds: Sequence[RecordedRound], viewer: Viewer) -> list[Trace]:
    """The party first. Round 0 is the start of the fight."""
    people: dict[int, Who] = {}
    histories: dict[int, dict[int, Vitals]] = {}
    for number, standings in ((0, rounds[0].opening), *((r.number, r.closing) for r in rounds)):
        for standing in in_sight(standings):
            people[standing.who.id] = standing.who
            histories.setdefault(standing.who.id, {})[number] = standing.vitals
    shown = sorted(filter(viewer.sees, people.values()), key=lambda who: (who.foe, who.id))
    return [
        _trace(who, histories[who.id], viewer)
        for who in shown
        if any(vitals.state != "dead" for vitals in histories[who.id].values())
    ]


def _chosen(rows: Sequence[Trace]) -> list[Trace]:
    """As many as stay legible: some of each side, and of those the ones who suffered most."""
    party, foes = (
        sorted((row for row in rows if row.foe == foe), key=lambda row: min(row.health))
        for foe in (False, True)
    )
    party = party[: MOST_ROWS - min(len(foes), 3)]
    kept = [*party, *foes[: MOST_ROWS - len(party)]]
    return [row for row in rows if row in kept]


def alt_text(rows: Sequence[Trace], last_round: int) -> str:
    guarded = any(share is not None for row in rows for share in row.guard)
    told = [f"Chart of health{' and guard' * guarded} over {counted(last_round, 'round')}."]
    for row in rows:
        broke = next((n for n, left in zip(row.rounds, row.guard, strict=True) if left == 0), 0)
        guard = f"guard broke in round {broke}, " if broke else ""
        told.append(f"{shortened(row.name, 30)}: {guard}ended {row.ending}.")
    return shortened(" ".join(told), _MOST_ALT)


def chart_file(rows: Sequence[Trace], last_round: int) -> File:
    """Run it in a worker, which gives back the memory that matplotlib takes."""
    shown = _chosen(rows)
    picture = _draw(shown, last_round, len(rows) - len(shown))
    return File("fight.png", picture, alt_text(shown, last_round))


def _draw(rows: Sequence[Trace], last_round: int, left_out: int) -> bytes:
    # Imported here, because it takes longer than the rest of the bot's start-up.
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    notes = ["* in rough steps"] * any(row.rough for row in rows)
    notes += [f"{left_out} more not shown"] * bool(left_out)
    head, row_height, foot = 0.34, 0.72, 0.56
    height = head + row_height * len(rows) + foot
    figure = Figure(figsize=(4, height), dpi=200, facecolor=_PAPER)
    top = 1 - 0.1 / height
    figure.text(0.04, top, "■ Health", color=_HEALTH, size=12, weight="bold", va="top")
    if any(share is not None for row in rows for share in row.guard):
        figure.text(0.32, top, "━ Guard", color=_GUARD, size=12, weight="bold", va="top")
    for index, row in enumerate(rows, 1):
        bottom = height - head - row_height * index
        axes = figure.add_axes((0.04, bottom / height, 0.92, 0.39 / height), facecolor=_TRACK)
        _draw_row(axes, row, last_round)
        axes.xaxis.set_major_locator(MaxNLocator(min(8, last_round), integer=True))
        axes.tick_params(length=0, colors=_FAINT, labelsize=11, labelbottom=index == len(rows))
    figure.text(0.04, 0.1 / height, "Round", color=_FAINT, size=11)
    figure.text(0.96, 0.1 / height, " · ".join(notes), color=_FAINT, size=10, ha="right")
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()


def _draw_row(axes: "Axes", row: Trace, last_round: int) -> None:
    axes.fill_between(row.rounds, row.health, color=_HEALTH, alpha=0.8, linewidth=0)
    guard = [float("nan") if share is None else share for share in row.guard]
    marker = "o" if last_round <= 15 else ""
    axes.plot(row.rounds, guard, color=_GUARD, linewidth=2.5, marker=marker, ms=4, clip_on=False)
    axes.set(xlim=(0, last_round), ylim=(0, 1), yticks=[])
    axes.spines[:].set_visible(False)
    name = shortened(drawable(row.name), 31 - len(row.ending)) + "*" * row.rough
    place = axes.transAxes
    axes.text(0, 1.13, name, color=_INK, size=12, weight="bold", transform=place, parse_math=False)
    axes.text(1, 1.13, row.ending, color=_FAINT, size=11, transform=place, ha="right")
