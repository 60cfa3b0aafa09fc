"""The samples on the plot, and the marks around them."""

import numpy as np

from gate_tui.explain.statements import Stage
from gate_tui.render.canvas import Canvas
from gate_tui.render.look import Look
from gate_tui.render.plane import Plane
from gate_tui.render.regions import MARKERS
from gate_tui.render.scene import Scene
from gate_tui.rules.neuron import Array
from gate_tui.scenario.samples import DONT_CARE, NEGATIVE, POSITIVE

_MOST_ROOMY_POINTS = 32


def wrong_glyph(look: Look) -> str:
    return "X" if look.ascii else "×"


def draw_points(canvas: Canvas, scene: Scene, plane: Plane, rows: Array, look: Look) -> Array:
    """Returns the cells that they take."""
    overlay, sides = scene.overlay, scene.scenario.samples.sides[:, scene.output]
    rows = rows[sides[rows] != DONT_CARE] if overlay.hides_unlabelled else rows
    wrong = scene.moment.wrong[scene.output].copy()
    if scene.row is not None and scene.hides(scene.row, Stage.VERDICT):
        wrong[scene.row] = False
    columns, lines = canvas.cells(plane.xs[rows], plane.ys[rows])
    marks = np.zeros((4, canvas.height, canvas.width), dtype=bool)  # by side, then wrong
    marks[sides[rows] % 3, lines, columns] = True
    marks[3, lines[wrong[rows]], columns[wrong[rows]]] = True
    dots: Array = np.logical_or.reduce(marks)
    roomy, cross = dots.sum() <= _MOST_ROOMY_POINTS, wrong_glyph(look)
    earlier, canvas.taken = canvas.taken, np.zeros_like(dots)
    crossed = set()
    for line, column in np.argwhere(dots).tolist():
        _, positive, negative, is_wrong = marks[:, line, column].tolist()
        glyph, role = MARKERS[POSITIVE if positive else NEGATIVE if negative else DONT_CARE]
        if positive and negative:
            glyph, role = "%", "strong"
        if is_wrong and roomy and column + 2 < canvas.width and not dots[line, column + 1 : column + 3].any():
            canvas.put(column + 1, line, cross, "wrong")
            crossed.add((line, column))
        elif is_wrong:
            glyph, role = cross, "wrong"
        canvas.put(column, line, glyph, role)
    spots = [(plane.xs[row], plane.ys[row]) for row in scene.bracketed if row in rows]
    if overlay.cursor is not None:
        units = [
            axis.unit(overlay.cursor[column]) for column, axis in zip(plane.columns, plane.axes, strict=True)
        ]
        spots = [(units[0], units[1] if len(units) > 1 else plane.ys[0])]
    for x, y in spots:
        column, line = (int(index[0]) for index in canvas.cells(np.array([x]), np.array([y])))
        role = "strong" if overlay.cursor is None else "key"
        if overlay.cursor is not None and not dots[line, column]:
            canvas.put(column, line, " ", role)
        canvas.put(column - 1, line, "[", role)
        canvas.put(column + 1 + ((line, column) in crossed), line, "]", role)
    if overlay.labels:
        for row, column, line in zip(rows.tolist(), columns.tolist(), lines.tolist(), strict=True):
            _label(canvas, column, line, overlay.labels.get(row, ""))
    taken, canvas.taken = canvas.taken, canvas.taken | earlier
    return taken


def _label(canvas: Canvas, column: int, line: int, text: str) -> None:
    start = max(0, min(column - len(text) // 2, canvas.width - len(text)))
    for row in (line + 1, line + 2, line - 1, line - 2, line + 3, line - 3):
        if 0 <= row < canvas.height and not canvas.taken[row, start : start + len(text)].any():
            canvas.put(start, row, text, "")
            return
