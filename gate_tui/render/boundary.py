"""The decision boundary: regions, samples, the line and the weight vector."""

import math
from functools import lru_cache

import numpy as np
from rich.cells import cell_len

from gate_tui.explain.statements import Stage, abridged, assignment, input_names, subscripted
from gate_tui.numerals import show
from gate_tui.render.axes import beside, bottom_labels
from gate_tui.render.canvas import Canvas, Stroke
from gate_tui.render.look import Look
from gate_tui.render.plane import Level, Plane, direction_of, level_of, plane_of, sliced_bias
from gate_tui.render.scene import Scene
from gate_tui.render.text import Box, Line, first_that_fits, plain, shortened, width_of
from gate_tui.rules.neuron import Array, Neuron
from gate_tui.rules.perceptron import predict_unlabelled
from gate_tui.scenario.model import Scenario
from gate_tui.scenario.samples import DONT_CARE, NEGATIVE, POSITIVE

MARKERS = {POSITIVE: ("●", "positive"), NEGATIVE: ("○", "negative"), DONT_CARE: ("?", "quiet")}
_SHADES = {POSITIVE: ("+", "positive region"), NEGATIVE: ("-", "negative region")}
_MOST_LABELLED_POINTS = 32


def wrong_glyph(look: Look) -> str:
    return "X" if look.ascii else "×"


def boundary(scene: Scene, width: int, height: int, look: Look) -> Box:
    scenario = scene.scenario
    sliced = scenario.inputs.shape[1] > 2
    title = plain(f"{'Slice' if sliced else 'Boundary'} {scene.when}", "title")
    rows = height - 2 - sliced
    if rows < 3 or width < 12:
        return Box(title, [plain("Too small to plot")])
    plane = plane_of(scenario, scene.axes, width, rows)
    labels = plane.side_labels
    through, visible = _slice(scene, plane)
    captions = [_slice_caption(scene, plane, through, width, look)] if sliced else []
    captions.append(_legend(scene, width, look))
    canvas = Canvas(width - len(labels[0]), rows, look)
    if len(plane.axes) == 1:
        canvas.stroke(Stroke((0, 1), (plane.ys[0],) * 2, "quiet", "─"))
    level = level_of(plane, scene.neuron, through)
    earlier = _neuron_before(scene)
    if earlier and (earlier_level := level_of(plane, earlier, through)).crosses:
        canvas.stroke(Stroke(*earlier_level.ends(), "quiet", "·"))
    if level.crosses:
        canvas.stroke(Stroke(*level.ends(), "strong" if look.ascii else ""))
    points = _points(canvas, scene, plane, visible, look)
    if len(plane.axes) == 1:
        points[points.any(axis=1)] = True  # keeps the arrow off the number line
    if level.crosses:
        _arrow(canvas, level, direction_of(plane, scene.neuron), points)
    _axis_names(canvas, scenario, plane, points, look)
    _regions(canvas, scenario, level)
    ticks = bottom_labels(plane.axes[0], len(labels[0]), canvas.width)
    footer = _equation(scene, plane, through, level, width - 2, look)
    return Box(title, [*beside(labels, canvas.lines()), ticks, *captions], plain(footer))


def _slice(scene: Scene, plane: Plane) -> tuple[Array, Array]:
    """The point that the plot passes through, and the rows to draw.

    A truth table is cut through the current row and shows the rows in that cut. Other data is cut
    through its mean and shows every row, flattened onto the cut.
    """
    scenario = scene.scenario
    if scenario.inputs.shape[1] <= 2 or not scenario.samples.is_truth_table:
        return plane.means, np.arange(scenario.rows)
    row = scene.row or 0
    others = np.delete(_bits(scenario), plane.columns, axis=1)
    return scenario.inputs[row], np.flatnonzero((others == others[row]).all(axis=1))


@lru_cache(maxsize=2)
def _bits(scenario: Scenario) -> Array:
    return scenario.samples.inputs > 0


def _slice_caption(scene: Scene, plane: Plane, through: Array, width: int, look: Look) -> Line:
    if not scene.scenario.samples.is_truth_table:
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
    if step is None or scene.coming or scene.moment.change:
        return None
    working = step.workings[scene.output]
    return working.before if working and working.mistake else None


def _points(canvas: Canvas, scene: Scene, plane: Plane, rows: Array, look: Look) -> Array:
    """Draws the samples, and returns the cells that they take."""
    sides = scene.scenario.samples.sides[:, scene.output]
    wrong = scene.moment.wrong[scene.output].copy()
    if scene.row is not None and scene.hides(scene.row, Stage.VERDICT):
        wrong[scene.row] = False
    columns, lines = canvas.cells(plane.xs[rows], plane.ys[rows])
    marks = np.zeros((4, canvas.height, canvas.width), dtype=bool)  # by side, then wrong
    marks[sides[rows] % 3, lines, columns] = True
    marks[3, lines[wrong[rows]], columns[wrong[rows]]] = True
    taken: Array = np.logical_or.reduce(marks)
    roomy = len(rows) <= _MOST_LABELLED_POINTS
    cross = wrong_glyph(look)
    crossed = set()
    for line, column in np.argwhere(taken).tolist():
        _, positive, negative, is_wrong = marks[:, line, column].tolist()
        glyph, role = MARKERS[POSITIVE if positive else NEGATIVE if negative else DONT_CARE]
        if positive and negative:
            glyph, role = "%", "strong"
        if (
            is_wrong
            and roomy
            and column + 2 < canvas.width
            and not taken[line, column + 1 : column + 3].any()
        ):
            canvas.put(column + 1, line, cross, "wrong")
            crossed.add((line, column))
        elif is_wrong:
            glyph, role = cross, "wrong"
        canvas.put(column, line, glyph, role)
    if scene.row is not None:
        column, line = (int(index[0]) for index in canvas.cells(plane.xs[[scene.row]], plane.ys[[scene.row]]))
        canvas.put(column - 1, line, "[", "strong")
        canvas.put(column + 1 + ((line, column) in crossed), line, "]", "strong")
        taken[line, max(0, column - 1) : column + 3] = True
    for line, column in crossed:
        taken[line, column + 1] = True
    return taken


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


def _regions(canvas: Canvas, scenario: Scenario, level: Level) -> None:
    xs, ys = canvas.centres()
    z = level.across * xs + level.up * ys + level.offset
    columns, rows = np.arange(canvas.width)[None, :], np.arange(canvas.height)[:, None]
    pattern = (columns + 2 * rows) % 4 == 0 if canvas.height < 12 else (columns % 4 == 0) & (rows % 2 == 0)
    for side, (glyph, role) in _SHADES.items():
        if level.crosses:
            region = z * side > 0
        else:
            sign = max(level.corners, key=abs)
            region = np.full(z.shape, predict_unlabelled(sign, scenario.conventions) == scenario.label(side))
        _label_region(canvas, region, f"y_pred={scenario.label(side)}", MARKERS[side][1], level.up * side > 0)
        canvas.shade(region, pattern, glyph, role)


def _label_region(canvas: Canvas, region: Array, text: str, role: str, from_top: bool) -> None:
    size = len(text) + 2
    free = np.pad(region & ~canvas.taken, ((0, 0), (1, 0))).cumsum(axis=1)
    rows, columns = (free[:, size:] - free[:, :-size] == size).nonzero()
    if len(rows):
        best = np.flatnonzero(rows == rows[0])[-1] if from_top else np.flatnonzero(rows == rows[-1])[0]
        canvas.put(int(columns[best]), int(rows[best]), f" {text} ", role)


def _legend(scene: Scene, width: int, look: Look) -> Line:
    scenario = scene.scenario
    labels = [str(label) for label in scenario.conventions.labels]
    extras: list[Line] = [
        ((f"  {wrong_glyph(look)}", "wrong"), (" wrong", "")),
        (("  [ ]", "strong"), (" sample", "")),
    ]
    extras.append((("  ··", "quiet"), (" line before", "")))
    line: Line = ()
    for names in (scenario.samples.class_names or labels, labels):
        line = (
            MARKERS[POSITIVE],
            (f" {look.text(names[1])} ", ""),
            MARKERS[NEGATIVE],
            (f" {look.text(names[0])}", ""),
        )
        if width_of(line) + width_of(extras[0]) <= width:
            break
    for extra in extras:
        if width_of(line + extra) > width:
            extra = ((extra[0][0][1:], extra[0][1]), *extra[1:])
        if width_of(line + extra) <= width:
            line += extra
    return line


def _equation(scene: Scene, plane: Plane, through: Array, level: Level, width: int, look: Look) -> str:
    weights = [scene.neuron.weights[column] for column in plane.columns]
    if not any(weights):
        options = ["all weights are 0: no line", "weights 0: no line"]
        return first_that_fits(
            ["no line in this slice"] if scene.neuron.weights.any() else options, width, look
        )
    bias = sliced_bias(plane, scene.neuron, through)
    options = []
    for digits in (4, 2):
        parts = [
            (show(value, digits), symbol)
            for value, symbol in zip(weights, map(_symbol, plane.columns), strict=True)
        ]
        parts.append((show(bias if scene.scenario.exact or abs(bias) > 1e308 else float(bias), digits), ""))
        terms = [
            ("-" if shown.text.startswith("-") else "+") + " " + _coefficient(shown.text.lstrip("-"), symbol)
            for shown, symbol in parts
            if shown.text != "0"
        ]
        total = " ".join(terms).removeprefix("+ ")
        total = f"-{total[2:]}" if total.startswith("- ") else total
        equation = f"{total} {'≈' if any(shown.rounded for shown, _ in parts) else '='} 0"
        options += [equation, equation.replace(" ", "")]
    if not level.crosses:
        options = [
            *(f"{option} is off the plot" for option in options[:1]),
            "the line is off the plot",
            "off the plot",
        ]
    return first_that_fits([*options, "z = 0"], width, look)


def _coefficient(text: str, symbol: str) -> str:
    if symbol and text == "1":
        return symbol
    return f"({text}){symbol}" if symbol and ("/" in text or "e" in text) else text + symbol
