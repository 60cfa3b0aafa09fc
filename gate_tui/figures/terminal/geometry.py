"""Where a scatter's rows, and a line, fall on the unit square and on the cells of a plot."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct

from gate_tui.figures.figure import Scatter, Straight
from gate_tui.figures.terminal.axes import Axis, axis_around
from gate_tui.maths.neuron import Array, as_floats
from gate_tui.maths.numbers import Number

_FEW_ROWS = 32


class Plane(Struct, frozen=True, eq=False):
    axes: tuple[Axis, ...]
    label_width: int  # of the upright axis
    size: tuple[int, int]  # columns and rows
    places: Array  # each row's cell, counted along the lines from the top left
    number_line: float  # its height, for one input

    def cell_of(self, point: Sequence[Number]) -> tuple[int, int] | None:
        """Returns a point's column and row, or None if it is off the plot."""
        if not all(
            abs(Fraction(value) - axis.low - axis.span / 2) <= (axis.span + axis.cell) / 2
            for axis, value in zip(self.axes, point, strict=True)
        ):
            return None
        x, y, *_ = *map(Axis.unit, self.axes, point), self.number_line
        row, column = divmod(int(_places(np.array([x]), np.array([y]), *self.size)[0]), self.size[0])
        return column, row

    def point_at(self, column: int, row: int) -> tuple[Fraction, ...]:
        return tuple(map(Axis.value_at, self.axes, (column, self.size[1] - 1 - row)))

    def grid(self, split: int = 1) -> tuple[Array, Array]:
        """Returns the middle of each cell, or of each of its halves, on the unit square and ready to broadcast."""
        return _grid(*self.size, split)

    def points_at(self, xs: Array, ys: Array) -> Array:
        """Returns a grid on the unit square in the data's coordinates, one point a row."""
        ends = (as_floats(np.array([axis.low, axis.span])) for axis in self.axes)
        with np.errstate(all="ignore"):
            return np.column_stack(
                [
                    low + span * units.ravel()
                    for (low, span), units in zip(ends, np.broadcast_arrays(xs, ys), strict=False)
                ]
            )

    @lru_cache(maxsize=16)  # noqa: B019
    def level_of(self, line: Straight) -> "Level":
        pairs = [(Fraction(weight), axis) for weight, axis in zip(line.weights, self.axes, strict=True)]
        across, up, *_ = *(weight * axis.span for weight, axis in pairs), Fraction(0)
        offset = line.offset + sum(weight * axis.low for weight, axis in pairs)
        corners = tuple(_sign(z) for z in (offset, offset + across, offset + up, offset + across + up))
        scale = max(abs(across), abs(up), abs(offset)) or 1
        return Level(float(across / scale), float(up / scale), float(offset / scale), corners)

    def direction_of(self, line: Straight) -> tuple[float, float]:
        """Returns the weight vector on the unit square, up to a positive factor."""
        across, up, *_ = (
            *(Fraction(w) / axis.span for w, axis in zip(line.weights, self.axes, strict=True)),
            Fraction(0),
        )
        scale = max(abs(across), abs(up)) or 1
        return float(across / scale), float(up / scale)


class Level(NamedTuple):
    """z = across×x + up×y + offset, up to a positive factor."""

    across: float
    up: float
    offset: float
    corners: tuple[int, ...]  # the exact sign of z at each corner

    @property
    def crosses(self) -> bool:
        return min(self.corners) < 0 < max(self.corners)

    def ends(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """Returns where the line z = 0 leaves the square, as (xs, ys). It must cross it."""
        steep = abs(self.across) > abs(self.up)
        minor, major = (self.up, self.across) if steep else (self.across, self.up)
        low, high = 0.0, 1.0
        if abs(minor) > 1e-12:
            first, second = sorted((-self.offset / minor, -(self.offset + major) / minor))
            low, high = max(low, first), min(high, second)
        other = tuple(min(1.0, max(0.0, -(self.offset + minor * end) / major)) for end in (low, high))
        return ((other[0], other[1]), (low, high)) if steep else ((low, high), (other[0], other[1]))


@lru_cache(maxsize=8)
def plane_of(scatter: Scatter, width: int, rows: int) -> Plane:
    """Lays out a plot of that many rows, and of that width with its upright axis."""
    is_grid, size = scatter.is_grid, len(scatter.coordinates[0])
    filled = 0.62 if is_grid else 0.7 if size <= _FEW_ROWS else 0.92
    tall = min(round((rows - 1) * filled), rows - 2)
    axes, ys, label_width = [], np.full(size, rows // 2 / (rows - 1)), 0
    if len(scatter.coordinates) > 1:
        y_axis = axis_around(*scatter.extent[1], rows, tall, 2 if rows < 20 else 4, is_grid)
        y_axis = y_axis if y_axis.label_width < width // 3 else y_axis._replace(ticks=())
        axes, label_width = [y_axis], max(2, y_axis.label_width)
        ys = _spread(scatter.coordinates[1], scatter.extent[1], y_axis)
    columns = width - label_width - 1
    wide = min(round((columns - 1) * filled), columns - 3)
    # A cell is about twice as tall as wide. On a true square, w stands at a right angle to the line.
    wide = min(wide, 2 * tall) if is_grid and axes else wide
    x_axis = axis_around(*scatter.extent[0], columns, wide, 6, is_grid)
    x_axis = axis_around(*scatter.extent[0], columns, wide, max(6, x_axis.label_width + 2), is_grid)
    xs = _spread(scatter.coordinates[0], scatter.extent[0], x_axis)
    return Plane((x_axis, *axes), label_width, (columns, rows), _places(xs, ys, columns, rows), ys[0])


@lru_cache(maxsize=8)
def _grid(columns: int, rows: int, split: int) -> tuple[Array, Array]:
    downs = (np.arange(rows * split) + 0.5) / split - 0.5
    return np.linspace(0, 1, columns)[None, :], (1 - downs / (rows - 1))[:, None]


def _places(xs: Array, ys: Array, columns: int, rows: int) -> Array:
    across, up = (
        np.floor(units * (cells - 1) + 0.5 + 1e-9).astype(int).clip(0, cells - 1)
        for units, cells in ((xs, columns), (ys, rows))
    )
    places: Array = (rows - 1 - up) * columns + across
    return places


def _spread(values: Array, limits: tuple[Any, Any], axis: Axis) -> Array:
    low, high = limits
    # Halved, so that the difference of two huge floats stays finite.
    spread = high / 2 - low / 2
    shares = ((values / 2 - low / 2) / spread).astype(float) if spread else np.zeros(len(values))
    units: Array = axis.unit(low) + shares * (axis.unit(high) - axis.unit(low))
    return units


def _sign(value: Number) -> int:
    return (value > 0) - (value < 0)
