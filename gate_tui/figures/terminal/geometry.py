"""Where a scatter's rows, and a line, fall on the unit square and on the cells of a plot."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct

from gate_tui.figures.figure import Scatter, Straight
from gate_tui.figures.terminal.axes import Axis, axis_around, side_labels
from gate_tui.figures.terminal.canvas import cell_index
from gate_tui.maths.neuron import Array, as_floats
from gate_tui.maths.numbers import Number

_FEW_ROWS = 32


class Plane(Struct, frozen=True, eq=False):
    axes: tuple[Axis, ...]
    side_labels: list[str]
    size: tuple[int, int]  # columns and rows
    places: Array  # each row's cell, counted along the lines from the top left
    number_line: float  # its height, for one input

    def place_of(self, point: Sequence[Number]) -> int:
        x, y, *_ = *map(Axis.unit, self.axes, point), self.number_line
        return int(_places(np.array([x]), np.array([y]), *self.size)[0])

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
    """Lays out a plot of that many rows, and of that width with its side labels."""
    is_grid, size = scatter.is_grid, len(scatter.coordinates[0])
    filled = 0.62 if is_grid else 0.7 if size <= _FEW_ROWS else 0.88
    tall = round((rows - 1) * filled)
    axes, ys, labels = [], np.full(size, rows // 2 / (rows - 1)), [""] * rows
    if len(scatter.coordinates) > 1:
        y_axis, ys = _spread(scatter.coordinates[1], scatter.extent[1], rows, tall, is_grid)
        axes.append(y_axis)
        if len((ticked := side_labels(y_axis, rows))[0]) < width // 3:
            labels = ticked
    cells = width - len(labels[0])
    wide = round((cells - 1) * filled)
    # A cell is about twice as tall as wide. On a true square, w stands at a right angle to the line.
    wide = min(wide, 2 * tall) if is_grid and axes else wide
    x_axis, xs = _spread(scatter.coordinates[0], scatter.extent[0], cells, wide, is_grid)
    return Plane((x_axis, *axes), labels, (cells, rows), _places(xs, ys, cells, rows), ys[0])


def _places(xs: Array, ys: Array, columns: int, rows: int) -> Array:
    down, across = (
        rows - 1 - cell_index(ys, rows).clip(0, rows - 1),
        cell_index(xs, columns).clip(0, columns - 1),
    )
    places: Array = down * columns + across
    return places


def _spread(
    values: Array, limits: tuple[Any, Any], cells: int, spanned: int, whole: bool
) -> tuple[Axis, Array]:
    low, high = limits
    axis = axis_around(low, high, cells, spanned, whole)
    # Halved, so that the difference of two huge floats stays finite.
    spread = high / 2 - low / 2
    shares = ((values / 2 - low / 2) / spread).astype(float) if spread else np.zeros(len(values))
    return axis, axis.unit(low) + shares * (axis.unit(high) - axis.unit(low))


def _sign(value: Number) -> int:
    return (value > 0) - (value < 0)
