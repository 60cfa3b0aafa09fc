"""The geometry of the boundary plot, on the unit square."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct

from gate_tui.figures.terminal.axes import Axis, axis_around, side_labels
from gate_tui.figures.terminal.canvas import cell_index
from gate_tui.maths.neuron import Array, Neuron, as_floats
from gate_tui.maths.numbers import Number
from gate_tui.training.scenario import Scenario

_FEW_ROWS = 32


class Plane(Struct, frozen=True, eq=False):
    """Two of a scenario's inputs, or its only one, and where its rows fall."""

    columns: tuple[int, ...]
    axes: tuple[Axis, ...]
    side_labels: list[str]
    size: tuple[int, int]  # columns and rows
    places: Array  # each row's cell, counted along the lines from the top left
    number_line: float  # its height, for one input
    inputs: Array  # in the plot's units: as fed, unless the boundary is a curve in the inputs as given
    means: Array

    def place_of(self, point: Array) -> int:
        x, y = (
            *(axis.unit(point[column]) for column, axis in zip(self.columns, self.axes, strict=True)),
            self.number_line,
        )[:2]
        return int(_places(np.array([x]), np.array([y]), *self.size)[0])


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
        """Where the line z = 0 leaves the square, as (xs, ys). It must cross it."""
        steep = abs(self.across) > abs(self.up)
        minor, major = (self.up, self.across) if steep else (self.across, self.up)
        low, high = 0.0, 1.0
        if abs(minor) > 1e-12:
            first, second = sorted((-self.offset / minor, -(self.offset + major) / minor))
            low, high = max(low, first), min(high, second)
        other = tuple(min(1.0, max(0.0, -(self.offset + minor * end) / major)) for end in (low, high))
        return ((other[0], other[1]), (low, high)) if steep else ((low, high), (other[0], other[1]))


def plotted_inputs(scenario: Scenario) -> Array:
    return scenario.samples.given.inputs if scenario.samples.products else scenario.inputs


@lru_cache(maxsize=8)
def plane_of(
    scenario: Scenario,
    columns: tuple[int, int],
    width: int,
    rows: int,
    extent: tuple[tuple[Number, Number], ...] | None = None,
) -> Plane:
    """For a plot of that many rows, and of that width with its side labels."""
    inputs, is_curved = plotted_inputs(scenario), bool(scenario.samples.products)
    used = tuple(columns[: inputs.shape[1]])
    is_gate = scenario.samples.given.is_truth_table and (is_curved or not scenario.scaling) and not extent
    filled = 0.62 if is_gate else 0.7 if scenario.rows <= _FEW_ROWS else 0.88
    tall = round((rows - 1) * filled)
    limits = extent or [(inputs[:, column].min(), inputs[:, column].max()) for column in used]
    axes, ys, labels = [], np.full(scenario.rows, rows // 2 / (rows - 1)), [""] * rows
    if len(used) > 1:
        y_axis, ys = _spread(inputs[:, used[1]], limits[1], rows, tall, is_gate)
        axes.append(y_axis)
        if len((ticked := side_labels(y_axis, rows))[0]) < width // 3:
            labels = ticked
    cells = width - len(labels[0])
    wide = round((cells - 1) * filled)
    # A cell is about twice as tall as wide. On a true square, w stands at a right angle to the line.
    x_axis, xs = _spread(
        inputs[:, used[0]], limits[0], cells, min(wide, 2 * tall) if is_gate and axes else wide, is_gate
    )
    means = _means(inputs) if inputs.shape[1] > 2 else inputs[0]
    return Plane(
        used, (x_axis, *axes), labels, (cells, rows), _places(xs, ys, cells, rows), ys[0], inputs, means
    )


def _places(xs: Array, ys: Array, columns: int, rows: int) -> Array:
    places: Array = (rows - 1 - cell_index(ys, rows).clip(0, rows - 1)) * columns + cell_index(
        xs, columns
    ).clip(0, columns - 1)
    return places


def _means(inputs: Array) -> Array:
    """To three digits: a slice needs a place, not the exact mean."""
    floats = as_floats(inputs)
    texts = [f"{mean:.3g}" for mean in (np.full(len(floats), 1 / len(floats)) @ floats).clip(-1e308, 1e308)]
    return np.array([Fraction(text) for text in texts])


def _spread(
    values: Array, limits: tuple[Any, Any], cells: int, spanned: int, whole: bool
) -> tuple[Axis, Array]:
    low, high = limits
    axis = axis_around(low, high, cells, spanned, whole)
    # Halved, so that the difference of two huge floats stays finite.
    spread = high / 2 - low / 2
    shares = ((values / 2 - low / 2) / spread).astype(float) if spread else np.zeros(len(values))
    return axis, axis.unit(low) + shares * (axis.unit(high) - axis.unit(low))


def sliced_bias(plane: Plane, neuron: Neuron, through: Array) -> Fraction:
    """What the bias and the inputs that are not plotted add to z."""
    others = (column for column in range(len(through)) if column not in plane.columns)
    if len(through) > _FEW_ROWS:  # too many for Fractions on every key
        with np.errstate(all="ignore"):
            rest = np.delete(as_floats(neuron.weights) * as_floats(through), plane.columns).sum()
        return Fraction(neuron.bias) + Fraction(np.nan_to_num(rest))
    return sum((Fraction(neuron.weights[c]) * Fraction(through[c]) for c in others), Fraction(neuron.bias))


def level_of(plane: Plane, neuron: Neuron, through: Array) -> Level:
    offset = sliced_bias(plane, neuron, through)
    slopes = [Fraction(0), Fraction(0)]
    for index, (column, axis) in enumerate(zip(plane.columns, plane.axes, strict=True)):
        weight = Fraction(neuron.weights[column])
        slopes[index] = weight * axis.span
        offset += weight * axis.low
    across, up = slopes
    corners = tuple(_sign(z) for z in (offset, offset + across, offset + up, offset + across + up))
    scale = max(abs(across), abs(up), abs(offset)) or 1
    return Level(float(across / scale), float(up / scale), float(offset / scale), corners)


def direction_of(plane: Plane, neuron: Neuron) -> tuple[float, float]:
    """The weight vector on the unit square, up to a positive factor."""
    parts = [
        Fraction(neuron.weights[column]) / axis.span
        for column, axis in zip(plane.columns, plane.axes, strict=True)
    ]
    scale = max(map(abs, parts)) or 1
    return float(parts[0] / scale), float(parts[1] / scale) if len(parts) > 1 else 0.0


def _sign(value: Number) -> int:
    return (value > 0) - (value < 0)
