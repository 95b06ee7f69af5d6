"""Which hexes a picture shows, and where."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from bot.games.core.hexes import Hex, column_and_row, hex_at
from bot.render.common.lettering import PAGE_WIDTH, SMALLEST_TYPE, smallest_type
from bot.render.common.pen import Point
from bot.render.map.scene import UNEXPLORED, MapStyle, Scene

CLOSE_COLUMNS, CLOSE_ROWS = 21, 25
"""The most that a close map holds."""
_POSTER_WIDTH, _TALLEST_BOARD = 1460, 1500
_SMALLEST_ON_A_POSTER, _LARGEST_RADIUS = 18, 96
_CLOSE_RADIUS = 44
_LEGIBLE_UNIT = 38
"""The lettering of a piece is two thirds of a unit."""
_LEAST_AROUND_CHOICES = 7
_FOG_MARGIN = 2
_ROOM_FOR_ARMIES = 12


def half_height(radius: int) -> int:
    return round(radius * 0.866)


def hexagon(radius: int, scale: float = 1) -> list[Point]:
    """Corners in units of the radius. Side N, from corner N to the next, faces `neighbours(at)[N]`."""
    rise = half_height(radius) / radius
    corners = [(-0.5, -rise), (0.5, -rise), (1, 0), (0.5, rise), (-0.5, rise), (-1, 0)]
    return [(x * scale, y * scale) for x, y in corners]


@dataclass(frozen=True, slots=True)
class Grid:
    """Every centre falls on a whole pixel, so that one sprite serves every hex."""

    columns: range
    rows: range
    radius: int
    style: MapStyle = "close"

    @classmethod
    def of(cls, scene: Scene) -> "Grid":
        if not scene.rows or not scene.rows[0] or len(set(map(len, scene.rows))) > 1:
            raise ValueError("A scene's rows must be of one length, and not empty.")
        columns, rows = range(1, len(scene.rows[0]) + 1), range(1, len(scene.rows) + 1)
        if scene.focus and scene.highlights:
            across, down = zip(*map(column_and_row, (scene.focus.at, *scene.highlights)), strict=True)
            rows = _holding(rows, down, _LEAST_AROUND_CHOICES)
            # A picture much taller than it is wide would not fit on a phone's screen.
            columns = _holding(columns, across, max(_LEAST_AROUND_CHOICES, min(CLOSE_COLUMNS, len(rows) - 2)))
        elif scene.focus:
            column, row = column_and_row(scene.focus.at)
            length = 2 * max(1, scene.focus.radius) + 1
            columns, rows = _window(columns, column, length), _window(rows, row, length)
        elif scene.in_sight is not None and (known := _known(scene)):
            # The unexplored would fill most of a phone's screen, and shrink the part that matters.
            columns, rows = _around(columns, [c for c, _ in known]), _around(rows, [r for _, r in known])
        fits = len(columns) <= CLOSE_COLUMNS and len(rows) <= CLOSE_ROWS
        style = scene.style or ("close" if fits else "political")
        return cls(columns, rows, _radius(columns, rows, style), style)

    @property
    def page_width(self) -> int:
        width, digits = self.size[0], len(str(self.rows[-1]))
        if self.style == "poster":
            return max(PAGE_WIDTH, width + 2 * _ruler_width(self.ruler_type, digits))
        return max(PAGE_WIDTH, round(width * PAGE_WIDTH / _board_width(self.rows)))

    @property
    def type_size(self) -> int:
        """Type follows the page's width, since a phone shows every page at the same width."""
        if self.style == "poster":
            return max(SMALLEST_TYPE, self.page_width // 60)
        return smallest_type(self.page_width)

    @property
    def ruler_type(self) -> int:
        return min(36, round(self.radius * 0.8)) if self.style == "poster" else self.type_size

    @property
    def size(self) -> tuple[int, int]:
        return (3 * len(self.columns) + 1) * self.radius // 2, (2 * len(self.rows) + 1) * half_height(
            self.radius
        )

    @property
    def close_up(self) -> bool:
        """Whether a hex has room for its name."""
        return self.radius >= _CLOSE_RADIUS and self.style != "political"

    @property
    def has_room_for_armies(self) -> bool:
        return self.style != "political" or self.radius >= _ROOM_FOR_ARMIES

    @property
    def unit(self) -> int:
        """The scale of pieces. They overflow a small hex, to stay readable, and leave room in a large one."""
        unit = min(self.radius + 3, round(12 + self.radius * 0.62), 60)
        return max(self.least_unit, unit)

    @property
    def least_unit(self) -> int:
        return {"close": _LEGIBLE_UNIT, "political": 12, "poster": 0}[self.style]

    def centre(self, at: Hex) -> tuple[int, int]:
        column, row = column_and_row(at)
        x = self.radius + (column - self.columns.start) * self.radius * 3 // 2
        return x, (2 * (row - self.rows.start) + 2 - column % 2) * half_height(self.radius)

    def __contains__(self, at: Hex) -> bool:
        column, row = column_and_row(at)
        return column in self.columns and row in self.rows

    def hexes(self, bleed: int = 0) -> Iterator[Hex]:
        """The hexes shown, and those `bleed` beyond, which fill the board's ragged edge."""
        for row in range(self.rows.start - bleed, self.rows.stop + bleed):
            for column in range(self.columns.start - bleed, self.columns.stop + bleed):
                yield hex_at(column, row)


def _ruler_width(size: int, digits: int) -> int:
    return round(size * (0.7 * max(2, digits) + 0.42))


def _board_width(rows: range) -> int:
    """What the rulers leave of a page of the usual width."""
    return PAGE_WIDTH - 2 * _ruler_width(SMALLEST_TYPE, len(str(rows[-1])))


def _radius(columns: range, rows: range, style: MapStyle) -> int:
    """It is even, so that centres fall on whole pixels."""
    width = _POSTER_WIDTH if style == "poster" else _board_width(rows)
    fit = min(width / (1.5 * len(columns) + 0.5), _TALLEST_BOARD / (1.732 * len(rows) + 0.866))
    if style == "political":
        # Small hexes rounded down would leave much of the page bare, so the page grows instead.
        return min(_LARGEST_RADIUS, max(4, 2 * math.ceil(fit / 2)))
    return min(_LARGEST_RADIUS, max(_SMALLEST_ON_A_POSTER, 2 * int(fit / 2)))


def _window(whole: range, middle: int, length: int) -> range:
    """Near the map's edge the window slides inwards, and keeps its size."""
    first = max(whole.start, min(middle - length // 2, whole.stop - length))
    return range(first, min(whole.stop, first + length))


def _holding(whole: range, wanted: tuple[int, ...], least: int) -> range:
    low, high = min(wanted), max(wanted)
    return _window(whole, (low + high + 1) // 2, max(least, high - low + 3))


def _known(scene: Scene) -> list[tuple[int, int]]:
    """The column and row of every hex that is explored, or that something points to."""
    pointed = [*scene.highlights, *(plan.at for plan in scene.planned)]
    pointed += [at for arrow in scene.arrows for at in arrow.path]
    explored = [
        (column, row)
        for row, line in enumerate(scene.rows, 1)
        for column, symbol in enumerate(line, 1)
        if symbol != UNEXPLORED
    ]
    return explored and [*explored, *map(column_and_row, pointed)]


def _around(whole: range, wanted: list[int]) -> range:
    return range(max(whole.start, min(wanted) - _FOG_MARGIN), min(whole.stop, max(wanted) + _FOG_MARGIN + 1))
