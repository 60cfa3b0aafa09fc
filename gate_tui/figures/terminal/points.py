"""The samples on the plot, and the marks around them."""

import numpy as np

from gate_tui.figures.palette import row_swatches, swatches
from gate_tui.figures.terminal.canvas import Canvas
from gate_tui.figures.terminal.plane import Plane
from gate_tui.maths.neuron import Array
from gate_tui.maths.statement import Stage
from gate_tui.scene import Scene
from gate_tui.text.theme import Look

_MOST_ROOMY_POINTS = 32
_MOST_RINGED = 12


def draw_points(canvas: Canvas, scene: Scene, plane: Plane, rows: Array, look: Look) -> tuple[Array, bool]:
    """Returns the cells that they take, and whether any holds several classes."""
    overlay, colours = scene.overlay, swatches(scene.scenario)
    kinds, unlabelled = row_swatches(scene.scenario, scene.output), len(colours) - 1
    rows = rows[kinds[rows] != unlabelled] if overlay.hides_unlabelled else rows
    wrong = scene.wrong_rows.copy()
    if scene.row is not None and scene.hides(scene.row, Stage.VERDICT):
        wrong[scene.row] = False
    places = plane.places if len(rows) == len(kinds) else plane.places[rows]
    kinds, wrong = (kinds, wrong) if len(rows) == len(kinds) else (kinds[rows], wrong[rows])
    present, spoiled = (
        np.zeros((len(colours), canvas.taken.size), dtype=bool),
        np.zeros(canvas.taken.size, dtype=bool),
    )
    present[kinds, places], spoiled[places[wrong]] = True, True
    mixed, first = present[:-1].sum(axis=0) > 1, present.argmax(axis=0)
    dots: Array = np.logical_or.reduce(present).reshape(canvas.taken.shape)
    earlier, canvas.taken = canvas.taken, np.zeros_like(dots)
    cross, crossed = look.cross, set()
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
    for row in scene.support if len(scene.support) <= _MOST_RINGED else ():
        if row in shown:
            surround(plane.places[row], "()", "arrow")
    if overlay.cursor is None:
        for row in scene.bracketed:
            if row in shown:
                surround(plane.places[row], "[]", "strong")
    else:
        line, column = divmod(place := plane.place_of(overlay.cursor), canvas.width)
        if not dots[line, column]:
            canvas.put(column, line, " ", "key")
        surround(place, "[]", "key")
    if overlay.labels:
        for row, place in zip(rows.tolist(), places.tolist(), strict=True):
            _label(canvas, place, overlay.labels.get(row, ""))
    taken, canvas.taken = canvas.taken, canvas.taken | earlier
    return taken, bool((mixed & ~spoiled).any())


def _label(canvas: Canvas, place: int, text: str) -> None:
    line, column = divmod(place, canvas.width)
    start = max(0, min(column - len(text) // 2, canvas.width - len(text)))
    for row in (line + 1, line + 2, line - 1, line - 2, line + 3, line - 3):
        if 0 <= row < canvas.height and not canvas.taken[row, start : start + len(text)].any():
            canvas.put(start, row, text, "")
            return
