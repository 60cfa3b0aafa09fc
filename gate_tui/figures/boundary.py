"""The decision boundary: regions, samples, the line and the weight vector."""

import math
from functools import lru_cache

import numpy as np
from rich.cells import cell_len

from gate_tui.data.features import product_name
from gate_tui.data.samples import Samples
from gate_tui.explain.steps import input_names
from gate_tui.figures.terminal.axes import beside, bottom_labels
from gate_tui.figures.terminal.canvas import Canvas, Stroke
from gate_tui.figures.terminal.legend import Dotted, legend
from gate_tui.figures.terminal.plane import Level, Plane, direction_of, plane_of, plotted_inputs, sliced_bias
from gate_tui.figures.terminal.points import draw_points
from gate_tui.figures.terminal.regions import Cut, draw_boundary, shade_regions
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array, Neuron
from gate_tui.maths.notation import assignment, combination, pretty, subscripted
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import abridged
from gate_tui.scene import Scene
from gate_tui.text.lines import Box, Line, first_that_fits, plain, shortened
from gate_tui.text.theme import Look
from gate_tui.training.scenario import Scenario


def boundary(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario = scene.scenario
    sliced = plotted_inputs(scenario).shape[1] > 2
    title = plain(f"{'Slice' if sliced else 'Boundary'} {scene.when}", "title")
    rows = height - 2 - sliced
    if rows < 3 or width < 12:
        return Box(title, [plain("Too small to plot")])
    plane = plane_of(scenario, scene.axes, width, rows, scene.overlay.extent)
    labels = plane.side_labels
    through, visible = _slice(scene, plane)
    cut, neurons = Cut(scenario, plane, through, scene.output), scene.moment.neurons
    canvas = Canvas(*plane.size, look)
    if len(plane.axes) == 1:
        canvas.stroke(Stroke((0, 1), (plane.number_line,) * 2, "quiet", "─"))
    dotted = _dotted(scene)
    for other in dotted.models:
        draw_boundary(canvas, cut, other, dotted.role, "·")
    draw_boundary(canvas, cut, neurons, "strong" if look.ascii else "")
    points, has_mixed = draw_points(canvas, scene, plane, visible, look)
    if len(plane.axes) == 1:
        points[points.any(axis=1)] = True  # keeps the arrow off the number line
    level = cut.level(neurons)
    if level and level.crosses:
        _arrow(canvas, level, direction_of(plane, scene.neuron), points)
    _axis_names(canvas, scenario, plane, points, look)
    shade_regions(canvas, cut, neurons)
    captions = [_slice_caption(scene, plane, through, width, look)] if sliced else []
    captions.append(legend(scene, dotted, has_mixed, width, look))
    ticks = bottom_labels(plane.axes[0], len(labels[0]), canvas.width)
    footer = first_that_fits(_equations(scene, cut, level), width - 2, look)
    return Box(title, [*beside(labels, canvas.lines()), ticks, *captions], plain(footer))


def _slice(scene: Scene, plane: Plane) -> tuple[Array, Array]:
    """The point that the plot passes through, and the rows to draw.

    A truth table is cut through the current row and shows the rows in that cut. Other data is cut
    through its mean and shows every row, flattened onto the cut.
    """
    given = scene.scenario.samples.given
    if plane.inputs.shape[1] <= 2 or not _is_cut_through_a_row(scene.scenario):
        return plane.means, np.arange(len(plane.inputs))
    row = scene.row or 0
    others = np.delete(_bits(given), plane.columns, axis=1)
    return plane.inputs[row], np.flatnonzero((others == others[row]).all(axis=1))


def _is_cut_through_a_row(scenario: Scenario) -> bool:
    return scenario.samples.given.is_truth_table and not scenario.config.pca


@lru_cache(maxsize=2)
def _bits(samples: Samples) -> Array:
    return samples.inputs > 0


def _slice_caption(scene: Scene, plane: Plane, through: Array, width: int, look: Look) -> Line:
    if not _is_cut_through_a_row(scene.scenario):
        options = [
            "slice at the other inputs' means; all rows flattened onto it",
            "at the means; rows flattened",
        ]
        return plain(first_that_fits(options, width, look), "note")
    names = _plotted_names(scene.scenario)
    others = [column for column in range(len(through)) if column not in plane.columns]
    fixed = [[assignment(name(c), show(through[c])) for c in others] for name in (names.__getitem__, _symbol)]
    options = [f"slice at {abridged(parts, most, ', ', 0)}" for most in (10, 2) for parts in fixed]
    return plain(first_that_fits([f"{options[0]} (x: other axes)", *options], width, look), "note")


def _plotted_names(scenario: Scenario) -> list[str]:
    return (
        list(map(pretty, scenario.samples.input_names))
        if scenario.samples.products
        else input_names(scenario)
    )


def _symbol(column: int) -> str:
    return subscripted("x", column)


def _dotted(scene: Scene) -> Dotted:
    """A second boundary: the one asked for, the pocket's, the margins, or the one before the step."""
    scenario, moment, step = scene.scenario, scene.moment, scene.moment.step
    if scene.overlay.dotted:
        return Dotted([scene.overlay.dotted], "right", scene.overlay.dotted_label)
    if scenario.rule.result_label:
        return Dotted([moment.result], "right", tr(scenario.rule.result_label))
    if scenario.samples.is_one_vs_rest or scene.overlay.rows:
        return Dotted([], "", "")
    if scenario.traits.has_margins:
        return Dotted(
            [tuple(Neuron(n.weights, n.bias + side) for n in moment.neurons) for side in (-1, 1)],
            "arrow",
            "z=±1",
        )
    if step is None or scene.coming or moment.change or not scene.marks_sample or scenario.hidden_names:
        return Dotted([], "", "")
    index = 0 if scenario.traits.outputs_learn_together else scene.output
    return Dotted([step.before] * (step.before[index] is not step.neurons[index]), "quiet", "before")


def _arrow(canvas: Canvas, level: Level, direction: tuple[float, float], points: Array) -> None:
    """Draws w from the line, at the first place along it where no sample is in the way."""
    across, down = direction[0] * canvas.width, -direction[1] * canvas.height
    length = math.hypot(across, 2 * down)  # a cell is about twice as tall as it is wide
    reach = max(5.0, canvas.height / 2.5)
    across, down = across / length * reach, down / length * reach
    steps = max(2, round(max(abs(across), abs(down))))
    flat, upright = abs(down) < 0.13 * abs(across), abs(across) < 0.8 * abs(down)
    down *= not flat
    if not flat and not upright:
        steps = max(2, round(abs(down)))
    shaft = "─" if flat else "│" if upright else "\\" if across * down > 0 else "/"
    head = ("►" if across > 0 else "◄") if flat else ("▼" if down > 0 else "▲")
    xs, ys = level.ends()
    for share in (0.5, 0.35, 0.65, 0.2, 0.8):
        x = (xs[0] + share * (xs[1] - xs[0])) * (canvas.width - 1)
        y = (1 - ys[0] - share * (ys[1] - ys[0])) * (canvas.height - 1)
        cells = [(round(x + across * n / steps), round(y + down * n / steps)) for n in range(1, steps + 1)]
        cells.append((cells[-1][0] + (1 if across >= 0 else -1), cells[-1][1]))
        if all(0 <= c < canvas.width and 0 <= r < canvas.height and not points[r, c] for c, r in cells):
            for cell, glyph in zip(cells, [*[shaft] * (steps - 1), head, "w"], strict=True):
                canvas.put(*cell, glyph, "arrow")
            return


def _axis_names(canvas: Canvas, scenario: Scenario, plane: Plane, points: Array, look: Look) -> None:
    names = _plotted_names(scenario)
    for column, (form, row) in zip(plane.columns, (("{} →", canvas.height - 1), ("↑ {}", 0)), strict=False):
        for name in (shortened(names[column], canvas.width // 2, look), _symbol(column)):
            text = look.text(form.format(name))
            start = canvas.width - cell_len(text) if row else 0
            if not points[row, start : start + cell_len(text)].any():
                canvas.put(start, row, text, "")
                break


def _equations(scene: Scene, cut: Cut, level: Level | None) -> list[str]:
    """Ever shorter ways to say where the boundary is."""
    scenario, neuron = scene.scenario, scene.neuron
    if scenario.samples.is_one_vs_rest:
        return ["regions by the largest z"]
    if scenario.hidden_names:
        return [f"the curve o = {0 if scenario.conventions.labels[0] else 0.5}"]
    if not neuron.weights.any():
        return ["all weights are 0: no line", "weights 0: no line"]
    if level:
        bias = sliced_bias(cut.plane, neuron, cut.through)
        # In a hidden layer's plane, x₁ would be taken for the circuit's input.
        names = [f" {name}" for name in input_names(scenario)] if scene.overlay.labels else None
        terms = [(neuron.weights[c], names[c] if names else _symbol(c)) for c in cut.plane.columns]
        if not any(weight for weight, _ in terms):
            return ["no line in this slice"]
        terms.append((bias if scenario.exact or abs(bias) > 1e308 else float(bias), ""))
    elif scenario.scaling:
        return [f"the curve z = {scenario.notation.cutoff}"]
    else:
        symbols = [_symbol(column) for column in range(len(cut.through))]
        symbols += [product_name(product, symbols, "") for product in scenario.samples.products]
        terms = [*zip(neuron.weights, symbols, strict=True), (neuron.bias, "")]
    options, cutoff = [], scenario.notation.cutoff
    for digits in (4, 2):
        total, rounded = combination(
            [(scenario.notation.tidy(value), symbol) for value, symbol in terms], digits
        )
        equation = f"{total} {'≈' if rounded else '='} {cutoff}"
        options += [equation, equation.replace(" ", "")]
    if level and not level.crosses:
        return [f"{options[0]} is off the plot", "the line is off the plot", "off the plot"]
    return [*options, f"the {'line' if level else 'curve'} z = {cutoff}"]
