"""A neuron's regions and boundary on the plot: a straight line, or a curve where inputs are derived."""

from typing import NamedTuple

import numpy as np

from gate_tui.render.canvas import Canvas, Stroke
from gate_tui.render.plane import Level, Plane, level_of
from gate_tui.rules.neuron import Array, Neuron, weighted_sum
from gate_tui.rules.perceptron import predict_unlabelled
from gate_tui.scenario.model import Scenario
from gate_tui.scenario.samples import NEGATIVE, POSITIVE

MARKERS = {POSITIVE: ("●", "positive"), NEGATIVE: ("○", "negative"), 0: ("?", "quiet")}
_SHADES = {POSITIVE: ("+", "positive region"), NEGATIVE: ("-", "negative region")}


class Cut(NamedTuple):
    """What is plotted: a plane, through a point of the other inputs."""

    scenario: Scenario
    plane: Plane
    through: Array

    def level(self, neuron: Neuron) -> Level | None:
        """None if the boundary is not straight."""
        return None if self.plane.is_curved else level_of(self.plane, neuron, self.through)

    def z_at(self, neuron: Neuron, xs: Array, ys: Array) -> Array:
        """In floats, over the grid of these points of the unit square."""
        shape = np.broadcast_shapes(xs.shape, ys.shape)
        with np.errstate(all="ignore"):
            given = np.tile(self.through.astype(float), (shape[0] * shape[1], 1))
            for column, axis, units in zip(self.plane.columns, self.plane.axes, (xs, ys), strict=False):
                given[:, column] = np.broadcast_to(
                    _rough(axis.low) + _rough(axis.span) * units, shape
                ).ravel()
            rough = Neuron(np.array([_rough(weight) for weight in neuron.weights]), _rough(neuron.bias))
            z: Array = weighted_sum(rough, self.scenario.fed(given)).reshape(shape)
        return z


def draw_boundary(canvas: Canvas, cut: Cut, neuron: Neuron, role: str, glyph: str | None = None) -> None:
    level = cut.level(neuron)
    if level is None:
        canvas.contour(cut.z_at(neuron, *canvas.corners()) >= 0, role, glyph)
    elif level.crosses:
        canvas.stroke(Stroke(*level.ends(), role, glyph))


def shade_regions(canvas: Canvas, cut: Cut, neuron: Neuron) -> None:
    scenario, level = cut.scenario, cut.level(neuron)
    xs, ys = canvas.centres()
    if level is None:
        z = cut.z_at(neuron, xs, ys)
    elif level.crosses:
        z = level.across * xs + level.up * ys + level.offset
    else:
        z = np.full((canvas.height, canvas.width), max(level.corners, key=abs))
    columns, rows = np.arange(canvas.width)[None, :], np.arange(canvas.height)[:, None]
    pattern = (columns + 2 * rows) % 4 == 0 if canvas.height < 12 else (columns % 4 == 0) & (rows % 2 == 0)
    for side, (glyph, role) in _SHADES.items():
        region = z * side > 0
        if predict_unlabelled(0, scenario.conventions) == scenario.label(side):
            region |= z == 0
        from_top = region[0].sum() > region[-1].sum()
        _label_region(canvas, region, f"y_pred={scenario.label(side)}", MARKERS[side][1], from_top)
        canvas.shade(region, pattern, glyph, role)


def _label_region(canvas: Canvas, region: Array, text: str, role: str, from_top: bool) -> None:
    size = len(text) + 2
    free = np.zeros((canvas.height, canvas.width + 1), dtype=int)
    free[:, 1:] = (region & ~canvas.taken).cumsum(axis=1)
    rows, columns = (free[:, size:] - free[:, :-size] == size).nonzero()
    if len(rows):
        best = np.flatnonzero(rows == rows[0])[-1] if from_top else np.flatnonzero(rows == rows[-1])[0]
        canvas.put(int(columns[best]), int(rows[best]), f" {text} ", role)


def _rough(value: object) -> float:
    return float(min(max(value, -1e308), 1e308))  # type: ignore[call-overload]
