"""Health and guard over the rounds, as a picture for a phone and in words for a screen reader."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from fullround.cogs.stories.facts.model import Person
from fullround.cogs.stories.facts.reading import facts_of
from fullround.cogs.stories.facts.rounds import RecordedRound, in_sight
from fullround.presentation.chart_names import drawable, families
from fullround.presentation.pictures import png_of
from fullround.presentation.reply import File
from fullround.presentation.secrecy import STEPS, Viewer, coarse, guard_word, health_word
from fullround.presentation.text import counted, shortened
from fullround_rules.model.events import Status, Vitals, Who
from fullround_rules.model.state import ON_THEIR_FEET
from fullround_rules.records import record

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_ROWS = 8
_INSTANT = 1e-4
_MOST_ALT = 1_024
_PAPER, _INK, _FAINT, _TRACK = "#232428", "#f2f3f5", "#b5bac1", "#313338"
_HEALTH, _GUARD = "#f0765e", "#6cc4ff"


@record
class Trace:
    """One combatant's row. Shares run from 0 to 1, and are all that the picture is made from."""

    name: str
    foe: bool
    rounds: tuple[float, ...]
    """When each share was so. 1.5 is halfway through the second round."""
    health: tuple[float, ...]
    guard: tuple[float | None, ...]
    ending: str
    rough: bool
    falls: tuple[float, ...]
    sway: int
    """How many attacks and powers they made or met."""


def _share(left: int, most: int, exact: bool) -> float:
    return min(1, max(0, left) / max(1, most)) if exact else coarse(left, most) / STEPS


def _trace(who: Who, history: dict[float, Vitals], viewer: Viewer, sway: int) -> Trace:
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
        tuple(now for was, now in pairwise(history) if _is_fall(history[was], history[now])),
        sway,
    )


def _is_fall(before: Vitals, after: Vitals) -> bool:
    return before.state in ON_THEIR_FEET and after.state not in ON_THEIR_FEET


def _within(recorded: RecordedRound) -> Iterator[tuple[float, Who, Vitals]]:
    """Either side of each fall and rise, spaced evenly so as to hint at nobody's unseen turn."""
    changes = [e for e in recorded.events if isinstance(e, Status) and not e.who.unseen]
    turns = [e for e in changes if _is_fall(e.before, e.after) or _is_fall(e.after, e.before)]
    for index, change in enumerate(turns, 1):
        when = recorded.number - 1 + index / (len(turns) + 1)
        yield when - _INSTANT, change.who, change.before
        yield when, change.who, change.after


def traces(rounds: Sequence[RecordedRound], viewer: Viewer) -> list[Trace]:
    """The party first. Round 0 is the start of the fight."""
    people: dict[int, Who] = {}
    histories: dict[int, dict[float, Vitals]] = {}
    for number, standings in ((0, rounds[0].opening), *((r.number, r.closing) for r in rounds)):
        for standing in in_sight(standings):
            people[standing.who.id] = standing.who
            histories.setdefault(standing.who.id, {})[number] = standing.vitals
    for when, who, vitals in (change for each in rounds for change in _within(each)):
        if who.id in histories:
            histories[who.id][when] = vitals
    deeds = facts_of(rounds).deeds
    sway = Counter(who.id for d in deeds if d.actor for who in {d.actor, *d.targets})
    shown = sorted(filter(viewer.sees, people.values()), key=lambda who: (who.foe, who.id))
    return [
        _trace(who, dict(sorted(histories[who.id].items())), viewer, sway[who.id])
        for who in shown
        if any(vitals.state != "dead" for vitals in histories[who.id].values())
    ]


def _kind(row: Trace) -> str:
    return Person(0, row.name).kind


def _chosen(rows: Sequence[Trace]) -> list[Trace]:
    """As many as stay legible: of the party who suffered most, and of the foes the chief."""
    party = sorted((row for row in rows if not row.foe), key=lambda row: min(row.health))
    kinds = Counter(_kind(row) for row in rows if row.foe)
    foes = sorted((row for row in rows if row.foe), key=lambda r: (kinds[_kind(r)], -r.sway))
    party = party[: MOST_ROWS - min(len(foes), 3)]
    kept = [*party, *foes[: MOST_ROWS - len(party)]]
    return [row for row in rows if row in kept]


def alt_text(rows: Sequence[Trace], last_round: int) -> str:
    guarded = any(share is not None for row in rows for share in row.guard)
    told = [f"Chart of health{' and guard' * guarded} over {counted(last_round, 'round')}."]
    for row in rows:
        broke = next((n for n, left in zip(row.rounds, row.guard, strict=True) if left == 0), 0)
        guard = f"guard broke in round {ceil(broke)}, " if broke else ""
        fell = f"fell in round {ceil(row.falls[0])}, " if row.falls else ""
        told.append(f"{shortened(row.name, 30)}: {guard}{fell}ended {row.ending}.")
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
    if any(row.falls for row in rows):
        figure.text(0.96, top, "✖ Fell", color=_INK, size=12, weight="bold", va="top", ha="right")
    for index, row in enumerate(rows, 1):
        bottom = height - head - row_height * index
        axes = figure.add_axes((0.04, bottom / height, 0.92, 0.39 / height), facecolor=_TRACK)
        _draw_row(axes, row, last_round)
        axes.xaxis.set_major_locator(MaxNLocator(min(8, last_round), integer=True))
        axes.tick_params(length=0, colors=_FAINT, labelsize=11, labelbottom=index == len(rows))
    figure.text(0.04, 0.1 / height, "Round", color=_FAINT, size=11)
    figure.text(0.96, 0.1 / height, " · ".join(notes), color=_FAINT, size=10, ha="right")
    return png_of(figure)


def _draw_row(axes: "Axes", row: Trace, last_round: int) -> None:
    axes.fill_between(row.rounds, row.health, color=_HEALTH, alpha=0.8, linewidth=0)
    guard = [float("nan") if share is None else share for share in row.guard]
    ends = [when == int(when) and last_round <= 15 for when in row.rounds]
    axes.plot(row.rounds, guard, "o-", color=_GUARD, lw=2.5, markevery=ends, ms=4, clip_on=False)
    for when in row.falls:
        axes.plot(when, 0.5, "X", color=_INK, markeredgecolor=_PAPER, ms=10, clip_on=False)
    axes.set(xlim=(0, last_round), ylim=(0, 1), yticks=[])
    axes.spines[:].set_visible(False)
    wide = any(east_asian_width(letter) == "W" for letter in row.name)
    name = shortened(drawable(row.name), (31 - len(row.ending)) // (1 + wide)) + "*" * row.rough
    place = axes.transAxes
    font = {"family": families(name), "size": 12.5}
    axes.text(0, 1.13, name, font, color=_INK, transform=place, parse_math=False)
    axes.text(1, 1.13, row.ending, color=_FAINT, size=11, transform=place, ha="right")
