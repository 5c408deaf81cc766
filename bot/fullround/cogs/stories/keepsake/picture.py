"""The keepsake, drawn. Lengths are in points, from the top of a page as wide as a phone."""

import math
import textwrap
from collections.abc import Sequence
from unicodedata import bidirectional

from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Circle, Rectangle
from matplotlib.textpath import TextToPath

from fullround.cogs.stories.keepsake.awards import Award
from fullround.cogs.stories.keepsake.contents import Keepsake
from fullround.presentation.chart_names import drawable, families
from fullround.presentation.pictures import png_of

_WIDTH, _MARGIN, _DPI = 360, 28, 160
_MIDDLE, _INNER = _WIDTH / 2, _WIDTH - 2 * _MARGIN
_TEXT_AT = _MARGIN + 42
_GOLD, _INK, _FAINT = "#e3bd6d", "#f7f0e1", "#c9c3b8"
_NIGHT, _BLOOD = ("#22375c", "#0b101c"), ("#571c22", "#130a0d")
_BANDS = 120
_LEFT_TO_RIGHT = "\u200e"
"""Begins a line, so that an Arabic or Hebrew name at its start does not turn it round."""


def draw(keepsake: Keepsake) -> bytes:
    page = _Page()
    page.die()
    page.write(keepsake.verdict.upper(), 11, _GOLD, display=True, before=8)
    page.write(keepsake.title, 27, _INK, display=True, before=5, most_lines=3)
    page.write(keepsake.against, 13, _FAINT, before=3, most_lines=3)
    if keepsake.heroes:
        page.heading("The company")
    for name, award in keepsake.heroes:
        page.hero(name, award)
    page.write(keepsake.others, 12, _FAINT, before=6)
    if keepsake.moments:
        page.heading("Moments")
    for number, text in keepsake.moments:
        page.moment(number, text)
    if keepsake.fallen:
        page.heading("The fallen")
    for line in keepsake.fallen:
        page.write(line, 14, _INK, before=4, most_lines=3)
    page.write("FULLROUND", 8, _GOLD, display=True, before=16)
    return page.finished(_BLOOD if keepsake.sombre else _NIGHT)


def _font(text: str, size: float, display: bool = False) -> FontProperties:
    return FontProperties(family=families(text, display), size=size)


def _width(text: str, font: FontProperties) -> float:
    return TextToPath().get_text_width_height_descent(text, font, ismath=False)[0]


def _wrapped(text: str, font: FontProperties, room: float, most_lines: int) -> list[str]:
    letters = math.ceil(len(text) * min(1, 1.05 * room / max(1, _width(text, font))))
    while True:
        lines = textwrap.wrap(text, max(3, letters), max_lines=most_lines, placeholder="...")
        if letters <= 3 or all(_width(line, font) <= room for line in lines):
            return lines
        letters -= 1 + letters // 30


class _Page:
    """Grows downwards as it is written on."""

    def __init__(self) -> None:
        self.figure = Figure(dpi=_DPI)
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set_axis_off()
        self.y = 24.0

    def _put(
        self, text: str, x: float, y: float, font: FontProperties, colour: str, align: str
    ) -> None:
        line = _LEFT_TO_RIGHT * any(bidirectional(c) in ("R", "AL") for c in text) + text
        self.axes.text(x, y, line, font=font, color=colour, ha=align, parse_math=False)

    def _line(self, points: Sequence[tuple[float, float]], width: float = 0.6) -> None:
        self.axes.plot(*zip(*points, strict=True), color=_GOLD, linewidth=width)

    def write(
        self,
        text: str,
        size: float,
        colour: str,
        display: bool = False,
        before: float = 0,
        most_lines: int = 1,
        left: float | None = None,
    ) -> None:
        """Centred, unless it is given a left edge."""
        if not text:
            return
        text, room = drawable(text), _INNER if left is None else _WIDTH - _MARGIN - left
        font = _font(text, size, display)
        self.y += before
        for line in _wrapped(text, font, room, most_lines):
            align = "left" if left else "center"
            self._put(line, left or _MIDDLE, self.y + 0.95 * size, font, colour, align)
            self.y += size * (1.15 if display else 1.33)

    def die(self) -> None:
        """A d20, seen face on."""
        radius = 19
        middle = self.y + radius

        def corner(sixth: int, reach: float) -> tuple[float, float]:
            angle = sixth * math.pi / 3
            return _MIDDLE + reach * math.sin(angle), middle - reach * math.cos(angle)

        self._line([corner(n, radius) for n in range(8)], 1.1)
        self._line([corner(n, 0.6 * radius) for n in (0, 2, 4, 0)], 1.1)
        for near in (0, 2, 4):
            for far in (near - 1, near, near + 1):
                self._line([corner(near, 0.6 * radius), corner(far, radius)])
        self._rules(middle, radius + 10)
        self.y += 2 * radius

    def _rules(self, y: float, gap: float) -> None:
        for way in (-1, 1):
            self._line([(_MIDDLE + way * gap, y), (_MIDDLE + way * _INNER / 2, y)], 0.4)
            self.axes.plot(_MIDDLE + way * gap, y, "D", color=_GOLD, markersize=2.2)

    def heading(self, text: str) -> None:
        self._rules(self.y + 20.5, _width(text.upper(), _font(text, 11, True)) / 2 + 12)
        self.write(text.upper(), 11, _GOLD, display=True, before=14)

    def hero(self, name: str, award: Award) -> None:
        centre = _MARGIN + 16, self.y + 25
        self.axes.add_patch(Circle(centre, 15, facecolor="#00000055", edgecolor=_GOLD, lw=0.9))
        self.axes.text(*centre, award.emblem, size=17, color=_GOLD, ha="center", va="center")
        self.write(name, 16, _INK, display=True, before=7, most_lines=2, left=_TEXT_AT)
        reason = f"{award.title} · {award.reason}"
        self.write(reason, 12.5, _GOLD, most_lines=2, left=_TEXT_AT)

    def moment(self, number: int, text: str) -> None:
        top = self.y + 7
        self._put("ROUND", _MARGIN + 16, top + 9, _font("", 7.5, True), _GOLD, "center")
        self._put(str(number), _MARGIN + 16, top + 26, _font("", 17), _GOLD, "center")
        self.write(text, 12.5, _INK, before=7, most_lines=6, left=_TEXT_AT)
        self.y = max(self.y, top + 30)

    def finished(self, colours: tuple[str, str]) -> bytes:
        height = round(self.y + 20)
        # Bands of colour, because a gradient as an image takes tens of megabytes to resample.
        shade = LinearSegmentedColormap.from_list("paper", colours)
        for band in range(_BANDS):
            colour = shade(math.sqrt(band / _BANDS))
            top, bottom = (height * each / _BANDS for each in (band, band + 2))
            self.axes.axhspan(top, bottom, color=colour, linewidth=0, zorder=0)
        for inset, width in ((8, 1.3), (11.5, 0.4)):
            size = _WIDTH - 2 * inset, height - 2 * inset
            self.axes.add_patch(Rectangle((inset, inset), *size, fill=False, ec=_GOLD, lw=width))
        self.axes.set(xlim=(0, _WIDTH), ylim=(height, 0))
        self.figure.set_size_inches(_WIDTH / 72, height / 72)
        return png_of(self.figure)
