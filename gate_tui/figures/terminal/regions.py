"""A model's regions and boundary on the plot: a straight line where there is one, or else traced on a grid."""

from typing import NamedTuple

import numpy as np

from gate_tui.figures.palette import swatches
from gate_tui.figures.terminal.canvas import Canvas, Stroke
from gate_tui.figures.terminal.plane import Level, Plane, level_of
from gate_tui.maths.neuron import Array, Neuron, as_floats
from gate_tui.training.scenario import Scenario

_NO_CLASS = -1


class Cut(NamedTuple):
    """What is plotted: a plane, through a point of the other inputs."""

    scenario: Scenario
    plane: Plane
    through: Array
    output: int

    def level(self, neurons: tuple[Neuron, ...]) -> Level | None:
        """None unless the boundary is one straight line."""
        scenario = self.scenario
        if scenario.samples.products or scenario.hidden_names or scenario.samples.is_one_vs_rest:
            return None
        neuron = scenario.rule.output_neurons(neurons)[self.output]
        return level_of(
            self.plane, Neuron(neuron.weights, neuron.bias - scenario.conventions.cutoff), self.through
        )

    def classes(self, neurons: tuple[Neuron, ...], xs: Array, ys: Array) -> Array:
        """The swatch of the model's answer, over the grid of these points of the unit square."""
        scenario = self.scenario
        if level := self.level(neurons):
            flat = np.full(np.broadcast_shapes(xs.shape, ys.shape), max(level.corners, key=abs))
            z = level.across * xs + level.up * ys + level.offset if level.crosses else flat
        else:
            zs = self._z_over(neurons, xs, ys)
            if scenario.samples.is_one_vs_rest:
                largest: Array = zs.argmax(axis=0)
                return largest
            z = zs[self.output] - float(scenario.conventions.cutoff)
        at_tie = {None: _NO_CLASS, 1: 1}.get(scenario.conventions.tie_output, 0)
        return np.where(z > 0, 1, np.where(z < 0, 0, np.where(z == 0, at_tie, _NO_CLASS)))

    def _z_over(self, neurons: tuple[Neuron, ...], xs: Array, ys: Array) -> Array:
        """In floats: outputs × the grid."""
        scenario, plane, shape = self.scenario, self.plane, np.broadcast_shapes(xs.shape, ys.shape)
        with np.errstate(all="ignore"):
            moving = np.zeros((shape[0] * shape[1], len(plane.columns)))
            for index, (axis, units) in enumerate(zip(plane.axes, (xs, ys), strict=False)):
                low, span = as_floats(np.array([axis.low, axis.span]))
                moving[:, index] = np.broadcast_to(low + span * units, shape).ravel()
            floats = tuple(
                Neuron(as_floats(neuron.weights), as_floats(np.array(neuron.bias))) for neuron in neurons
            )
            through = as_floats(self.through).copy()
            if scenario.samples.products:
                given = np.tile(through, (len(moving), 1))
                given[:, plane.columns] = moving
                return scenario.z_of(floats, scenario.fed(given)).reshape(-1, *shape)
            # The inputs that stand still go into the biases, which is far less work when there are many.
            through[list(plane.columns)] = 0
            firsts = 1 if scenario.hidden_names else len(floats)
            sliced = tuple(
                Neuron(n.weights[..., plane.columns], n.bias + n.weights @ through) for n in floats[:firsts]
            )
            return scenario.z_of((*sliced, *floats[firsts:]), moving).reshape(-1, *shape)


def draw_boundary(
    canvas: Canvas, cut: Cut, neurons: tuple[Neuron, ...], role: str, glyph: str | None = None
) -> None:
    level = cut.level(neurons)
    if level is None:
        canvas.contour(cut.classes(neurons, *canvas.corners()), role, glyph)
    elif level.crosses:
        canvas.stroke(Stroke(*level.ends(), role, glyph))


def shade_regions(canvas: Canvas, cut: Cut, neurons: tuple[Neuron, ...]) -> None:
    classes = cut.classes(neurons, *canvas.centres())
    columns, rows = np.arange(canvas.width)[None, :], np.arange(canvas.height)[:, None]
    pattern = (columns + 2 * rows) % 4 == 0 if canvas.height < 12 else (columns % 4 == 0) & (rows % 2 == 0)
    for index in sorted(set(classes.ravel().tolist()) - {_NO_CLASS}, reverse=True):
        region, swatch = classes == index, swatches(cut.scenario)[index]
        _label_region(canvas, region, swatch.region, swatch.role)
        canvas.shade(region, pattern, swatch.shade, f"{swatch.role} region")


def _label_region(canvas: Canvas, region: Array, text: str, role: str) -> None:
    size = canvas.width_of(text) + 2
    free = np.zeros((canvas.height, canvas.width + 1), dtype=int)
    free[:, 1:] = (region & ~canvas.taken).cumsum(axis=1)
    rows, columns = (free[:, size:] - free[:, :-size] == size).nonzero()
    if len(rows):
        from_top = region[0].sum() > region[-1].sum()
        best = np.flatnonzero(rows == rows[0])[-1] if from_top else np.flatnonzero(rows == rows[-1])[0]
        canvas.put(int(columns[best]), int(rows[best]), f" {text} ", role)
