"""Charts that can be read on a phone. Importing this is slow, so only worker processes do."""

from itertools import accumulate

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from fullround.cogs.forecasts.odds_card import trade_name
from fullround.cogs.forecasts.percentages import percent
from fullround.cogs.forecasts.simulation_card import BALANCED, HERE, PLAIN, Simulated
from fullround.presentation.chart_names import drawable, families
from fullround.presentation.pictures import png_of
from fullround.presentation.text import shortened
from fullround_rules.analysis.forecast import Curves

# Four inches shown 320 pixels wide makes 10-point type 11 pixels high.
_WIDTH, _DPI = 4.0, 200
_PAPER, _INK, _FAINT = "#2b2d31", "#f2f3f5", "#45484f"
# Amber, blue, white and grey stay apart for colour-blind readers.
_AMBER, _BLUE, _GREY = "#ffb347", "#6cb8ff", "#b5bac1"
_COLOURS = {HERE: _AMBER, BALANCED: _INK, PLAIN: _BLUE}
_MOST_CHARTED = 6


def curves_chart(curves: Curves, ac: int | None) -> bytes:
    """`ac` marks the target, for a viewer who knows it."""
    figure = _figure(3.5)
    axes = _styled(figure.add_subplot(), "Mean damage of a full attack")
    here = f"{HERE}, guard broken" if curves.guard_broken else HERE if curves.plain else PLAIN
    lines = [(here, curves.here, _AMBER, "-")]
    if curves.trade:
        lines.append((trade_name(curves.trade), curves.trade.curve, _AMBER, ":"))
    if curves.plain:
        lines.append(("Plain iteratives", curves.plain, _BLUE, "-"))
    for label, curve, colour, style in lines:
        acs, means = list(curve.means), list(curve.means.values())
        depth = 2 if curve is curves.plain else 3
        axes.plot(acs, means, style, color=colour, linewidth=2.2, label=label, zorder=depth)
    axes.set_xlim(min(curves.here.means), max(curves.here.means))
    axes.set_ylim(0, 1.08 * max(1, *(max(curve.means.values()) for _, curve, _, _ in lines)))
    axes.xaxis.set_major_locator(MaxNLocator(8, steps=[5]))
    axes.yaxis.set_major_locator(MaxNLocator(5))
    axes.set_xlabel("AC" if ac is None else f"AC (the target's is {ac})", color=_GREY)
    if ac is not None:
        axes.axvline(ac, color=_INK, linewidth=1, linestyle="--", clip_on=False)
    figure.legend(
        loc="outside lower center",
        ncols=1 if curves.guard_broken else 2,
        frameon=False,
        labelcolor=_INK,
        columnspacing=1,
        handlelength=1.4,
        labelspacing=0.25,
    )
    return png_of(figure)


def simulation_chart(simulated: Simulated) -> bytes:
    party = simulated.most_at_risk(_MOST_CHARTED)
    row = 0.21 * len(simulated.results)
    heights = [row + 0.1, row * len(party) + 0.1, 1.1]
    figure = _figure(sum(heights) + 1.9)
    wins, falls, length = figure.subplots(3, height_ratios=heights)
    thickness = 0.84 / len(simulated.results)
    # The longest hundredth of the fights would squeeze the rest into a corner.
    lengths = [sorted(results.rounds.elements()) for results in simulated.results.values()]
    rounds = range(2 + max(each[len(each) * 99 // 100] for each in lengths))
    for index, (name, results) in enumerate(simulated.results.items()):
        colour, fights = _COLOURS[name], results.fights
        offset = thickness * (index + 0.5) - 0.42
        rows = [place + offset for place in range(len(party))]
        _bars(wins, [offset], [results.victories / fights], thickness, colour, 1.0)
        _bars(falls, rows, [results.dropped[c.id] / fights for c in party], thickness, colour, 0.45)
        falls.barh(rows, [results.died[c.id] / fights for c in party], thickness, color=colour)
        # A fight that was called off is not over.
        decided = 1 - results.undecided / fights
        over = accumulate(results.rounds[number] / fights for number in rounds)
        length.plot(rounds, [min(decided, share) for share in over], color=colour, linewidth=2.2)
    for axes, title, names in (
        (wins, "Victory", ["Party"]),
        (falls, "Drops (solid: dies)", [shortened(drawable(c.name), 12) for c in party]),
    ):
        _styled(axes, title).grid(False)
        axes.set(xlim=(0, 1.2), xticks=[], ylim=(len(names) - 0.5, -0.5))
        family = families("".join(names))
        axes.set_yticks(range(len(names)), names, color=_INK, family=family, parse_math=False)
    _styled(length, "Over by the end of round").set_ylim(0, 1.05)
    length.margins(x=0)
    length.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    length.set_yticks([0, 0.5, 1])
    length.yaxis.set_major_formatter(PercentFormatter(1))
    keys = [Patch(color=_COLOURS[name], label=name) for name in simulated.results]
    figure.legend(
        handles=keys,
        loc="outside upper center",
        ncols=3,
        frameon=False,
        labelcolor=_INK,
        columnspacing=1,
        handlelength=1,
    )
    return png_of(figure)


def _bars(
    axes: Axes, rows: list[float], chances: list[float], height: float, colour: str, alpha: float
) -> None:
    bars = axes.barh(rows, chances, height, color=colour, alpha=alpha)
    axes.bar_label(bars, [percent(chance) for chance in chances], color=colour, padding=3)


def _figure(height: float) -> Figure:
    layout = ConstrainedLayoutEngine(h_pad=0.06, w_pad=0.1)
    return Figure((_WIDTH, height), dpi=_DPI, facecolor=_PAPER, layout=layout)


def _styled(axes: Axes, title: str) -> Axes:
    axes.set_facecolor(_PAPER)
    axes.set_title(title, color=_INK, loc="left", fontsize=11, fontweight="bold")
    axes.tick_params(color=_GREY, labelcolor=_GREY, length=0, pad=5)
    axes.grid(color=_FAINT, linewidth=0.6)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
    return axes
