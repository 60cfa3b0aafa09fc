"""The samples on the plot, and the marks around them."""

import numpy as np

from gate_tui.figures.figure import PlaneFigure
from gate_tui.figures.terminal.canvas import Canvas
from gate_tui.figures.terminal.geometry import Plane
from gate_tui.maths.neuron import Array
from gate_tui.text.theme import CROSS, Look

_MOST_ROOMY_POINTS = 32
_MOST_RINGED = 12


def draw_points(canvas: Canvas, plane: Plane, figure: PlaneFigure, look: Look) -> tuple[Array, bool]:
    """Returns the cells that they take, and whether any holds several classes."""
    rows, colours, kinds, wrong = figure.rows, figure.swatches, figure.classes, figure.wrong
    places = plane.places if len(rows) == len(kinds) else plane.places[rows]
    kinds, wrong = (kinds, wrong) if len(rows) == len(kinds) else (kinds[rows], wrong[rows])
    present = np.zeros((len(colours), canvas.taken.size), dtype=bool)
    spoiled = np.zeros(canvas.taken.size, dtype=bool)
    present[kinds, places], spoiled[places[wrong]] = True, True
    mixed, first = present[:-1].sum(axis=0) > 1, present.argmax(axis=0)
    dots: Array = np.logical_or.reduce(present).reshape(canvas.taken.shape)
    earlier, canvas.taken = canvas.taken, np.zeros_like(dots)
    cross, crossed = look.marker(CROSS), set()
    if dots.sum() <= _MOST_ROOMY_POINTS:
        for place in np.flatnonzero(spoiled).tolist():
            line, column = divmod(place, canvas.width)
            if column + 2 < canvas.width and not dots[line, column + 1 : column + 3].any():
                canvas.put(column + 1, line, cross, "wrong")
                crossed.add(place)
                spoiled[place] = False
    for index in np.flatnonzero(present.any(axis=1)).tolist():
        canvas.fill(dots & (first == index).reshape(dots.shape), colours[index].marker, colours[index].role)
    canvas.fill(mixed.reshape(dots.shape), "%", "strong")
    canvas.fill(spoiled.reshape(dots.shape), cross, "wrong")

    def surround(place: int, ends: str, role: str) -> None:
        line, column = divmod(int(place), canvas.width)
        canvas.put(column - 1, line, ends[0], role)
        canvas.put(column + 1 + (place in crossed), line, ends[1], role)

    shown = rows if len(rows) < len(plane.places) else range(len(rows))
    for row in figure.ringed if len(figure.ringed) <= _MOST_RINGED else ():
        if row in shown:
            surround(plane.places[row], "()", "arrow")
    if figure.cursor is None:
        for row in figure.bracketed:
            if row in shown:
                surround(plane.places[row], "[]", "strong")
    else:
        line, column = divmod(place := plane.place_of(figure.cursor), canvas.width)
        if not dots[line, column]:
            canvas.put(column, line, " ", "key")
        surround(place, "[]", "key")
    for row, label in figure.labels.items():
        if row in shown:
            _label(canvas, int(plane.places[row]), label)
    taken, canvas.taken = canvas.taken, canvas.taken | earlier
    return taken, bool((mixed & ~spoiled).any())


def _label(canvas: Canvas, place: int, text: str) -> None:
    line, column = divmod(place, canvas.width)
    start = max(0, min(column - len(text) // 2, canvas.width - len(text)))
    for row in (line + 1, line + 2, line - 1, line - 2, line + 3, line - 3):
        if 0 <= row < canvas.height and not canvas.taken[row, start : start + len(text)].any():
            canvas.put(start, row, text, "")
            return
