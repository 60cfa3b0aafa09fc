"""The decision boundary: regions, samples, the line and the weight vector."""

import math
from functools import lru_cache

import numpy as np
from rich.cells import cell_len

from gate_tui.explain.statements import abridged, assignment, combination, input_names, subscripted
from gate_tui.numerals import show
from gate_tui.render.axes import beside, bottom_labels
from gate_tui.render.canvas import Canvas, Stroke
from gate_tui.render.look import Look
from gate_tui.render.plane import Level, Plane, direction_of, plane_of, plotted_inputs, sliced_bias
from gate_tui.render.points import draw_points, wrong_glyph
from gate_tui.render.regions import MARKERS, Cut, draw_boundary, shade_regions
from gate_tui.render.scene import Scene
from gate_tui.render.text import Box, Line, adapted, first_that_fits, plain, shortened, width_of
from gate_tui.rules.neuron import Array, Neuron
from gate_tui.scenario.features import product_name
from gate_tui.scenario.model import Scenario
from gate_tui.scenario.samples import NEGATIVE, POSITIVE, Samples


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
    cut = Cut(scenario, plane, through)
    captions = [_slice_caption(scene, plane, through, width, look)] if sliced else []
    dotted = scene.overlay.dotted or _neuron_before(scene)
    captions.append(_legend(scene, dotted is not None, width, look))
    canvas = Canvas(width - len(labels[0]), rows, look)
    if len(plane.axes) == 1:
        canvas.stroke(Stroke((0, 1), (plane.ys[0],) * 2, "quiet", "─"))
    if dotted:
        draw_boundary(canvas, cut, dotted, "right" if scene.overlay.dotted else "quiet", "·")
    draw_boundary(canvas, cut, scene.neuron, "strong" if look.ascii else "")
    points = draw_points(canvas, scene, plane, visible, look)
    if len(plane.axes) == 1:
        points[points.any(axis=1)] = True  # keeps the arrow off the number line
    level = cut.level(scene.neuron)
    if level and level.crosses:
        _arrow(canvas, level, direction_of(plane, scene.neuron), points)
    _axis_names(canvas, scenario, plane, points, look)
    shade_regions(canvas, cut, scene.neuron)
    ticks = bottom_labels(plane.axes[0], len(labels[0]), canvas.width)
    footer = first_that_fits(_equations(scene, cut, level), width - 2, look)
    return Box(title, [*beside(labels, canvas.lines()), ticks, *captions], plain(footer))


def _slice(scene: Scene, plane: Plane) -> tuple[Array, Array]:
    """The point that the plot passes through, and the rows to draw.

    A truth table is cut through the current row and shows the rows in that cut. Other data is cut
    through its mean and shows every row, flattened onto the cut.
    """
    given = scene.scenario.samples.given
    if plane.inputs.shape[1] <= 2 or not given.is_truth_table:
        return plane.means, np.arange(len(plane.inputs))
    row = scene.row or 0
    others = np.delete(_bits(given), plane.columns, axis=1)
    return plane.inputs[row], np.flatnonzero((others == others[row]).all(axis=1))


@lru_cache(maxsize=2)
def _bits(samples: Samples) -> Array:
    return samples.inputs > 0


def _slice_caption(scene: Scene, plane: Plane, through: Array, width: int, look: Look) -> Line:
    if not scene.scenario.samples.given.is_truth_table:
        options = [
            "slice at the other inputs' means; all rows flattened onto it",
            "at the means; rows flattened",
        ]
        return plain(first_that_fits(options, width, look), "note")
    names = input_names(scene.scenario)
    others = [column for column in range(len(through)) if column not in plane.columns]
    fixed = [[assignment(name(c), show(through[c])) for c in others] for name in (names.__getitem__, _symbol)]
    options = [f"slice at {abridged(parts, most, ', ', 0)}" for most in (10, 2) for parts in fixed]
    return plain(first_that_fits([f"{options[0]} (x: other axes)", *options], width, look), "note")


def _symbol(column: int) -> str:
    return subscripted("x", column)


def _neuron_before(scene: Scene) -> Neuron | None:
    step = scene.moment.step
    if step is None or scene.coming or scene.moment.change or scene.overlay.rows or not scene.marks_sample:
        return None
    working = step.workings[scene.output]
    return working.before if working and working.mistake else None


def _arrow(canvas: Canvas, level: Level, direction: tuple[float, float], points: Array) -> None:
    """Draws w from the line, at the first place along it where no sample is in the way."""
    across, down = direction[0] * canvas.width, -direction[1] * canvas.height
    length = math.hypot(across, 2 * down)  # a cell is about twice as tall as it is wide
    reach = max(5.0, canvas.height / 2.5)
    across, down = across / length * reach, down / length * reach
    steps = max(2, round(max(abs(across), abs(down))))
    flat, upright = abs(down) < 0.25 * abs(across), abs(across) < 0.8 * abs(down)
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
    names = input_names(scenario)
    for column, (form, row) in zip(plane.columns, (("{} →", canvas.height - 1), ("↑ {}", 0)), strict=False):
        for name in (shortened(names[column], canvas.width // 2, look), _symbol(column)):
            text = look.text(form.format(name))
            start = canvas.width - cell_len(text) if row else 0
            if not points[row, start : start + cell_len(text)].any():
                canvas.put(start, row, text, "")
                break


def _legend(scene: Scene, has_dotted: bool, width: int, look: Look) -> Line:
    scenario, overlay = scene.scenario, scene.overlay
    labels = [str(label) for label in scenario.conventions.labels]
    marks = [((wrong_glyph(look), "wrong"), "wrong")]
    if scene.marks_sample or scene.bracketed:
        marks.append((("[ ]", "strong"), overlay.rows_label))
    if has_dotted:
        marks.append((("··", "right" if overlay.dotted else "quiet"), overlay.dotted_label))
    line: Line = ()
    # Ever tighter: without the classes' names, without spaces, and without the brackets.
    for names, space, kept in (
        (scenario.samples.class_names or labels, " ", marks),
        (labels, " ", marks),
        (labels, "", marks),
        (labels, "", marks[::2]),
        (labels, "", marks[:1]),
    ):
        entries = [(MARKERS[POSITIVE], names[1]), (MARKERS[NEGATIVE], names[0]), *kept]
        line = adapted(
            tuple(span for mark, text in entries for span in (mark, (f"{space}{text} {space}", ""))), look
        )
        line = (*line[:-1], (line[-1][0].rstrip(), ""))
        if width_of(line) <= width:
            break
    return line


def _equations(scene: Scene, cut: Cut, level: Level | None) -> list[str]:
    """Ever shorter ways to say where the boundary is."""
    scenario, neuron = scene.scenario, scene.neuron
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
    elif scenario.standardized:
        return ["the curve z = 0"]
    else:
        symbols = [_symbol(column) for column in range(len(cut.through))]
        symbols += [product_name(product, symbols, "") for product in scenario.samples.products]
        terms = [*zip(neuron.weights, symbols, strict=True), (neuron.bias, "")]
    options = []
    for digits in (4, 2):
        total, rounded = combination(terms, digits)
        equation = f"{total} {'≈' if rounded else '='} 0"
        options += [equation, equation.replace(" ", "")]
    if level and not level.crosses:
        return [f"{options[0]} is off the plot", "the line is off the plot", "off the plot"]
    return [*options, "the line z = 0" if level else "the curve z = 0"]
