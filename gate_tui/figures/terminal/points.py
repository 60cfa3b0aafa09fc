"""The samples on the plot, and the marks around them. A truth table's rows are chips, and other rows are points."""

from functools import lru_cache
from itertools import combinations

import numpy as np

from gate_tui.figures.figure import PlaneFigure
from gate_tui.figures.terminal.canvas import Canvas
from gate_tui.figures.terminal.geometry import Plane
from gate_tui.maths.neuron import Array
from gate_tui.text.theme import CROSS, Look

PROBE = "◊"
_MOST_CHIPS = 9
_MOST_ROOMY_POINTS = 32
_MOST_RINGED = 12
# How far a chip reaches from its middle, across and up, and the rows of plot that it needs.
_CHIPS = (((5, 2), 27), ((3, 1), 20), ((2, 1), 15), ((1, 0), 0))

Reach = tuple[int, int]


def chip_reach(plane: Plane, figure: PlaneFigure, look: Look) -> Reach | None:
    """Returns the size of the largest chips that stay apart, or None if the rows are to be points."""
    if not figure.has_chips:
        return None
    places = np.flatnonzero(np.bincount(plane.places[figure.rows])).tolist()
    return _largest_chip(tuple(places), *plane.size, look.styled) if len(places) <= _MOST_CHIPS else None


def draw_points(canvas: Canvas, plane: Plane, figure: PlaneFigure, reach: Reach | None) -> None:
    rows, kinds, wrong = figure.rows, figure.classes, figure.wrong
    is_all = len(rows) == len(kinds)
    places, kinds, wrong = (
        (plane.places, kinds, wrong) if is_all else (plane.places[rows], kinds[rows], wrong[rows])
    )
    present = np.zeros((2, len(figure.swatches), canvas.taken.size), dtype=bool)
    present[0, kinds, places] = present[1, kinds[wrong], places[wrong]] = True
    crossed = _chips(canvas, figure, present, reach) if reach else _dots(canvas, figure, present)
    across = reach[0] if reach else 0

    def surround(place: int, ends: str, role: str) -> None:
        row, column = divmod(int(place), canvas.width)
        canvas.put(column - across - 1 - (place in crossed), row, ends[0], role)
        canvas.put(column + across + 1, row, ends[1], role)

    shown = range(len(rows)) if is_all else rows
    for row in figure.ringed if len(figure.ringed) <= _MOST_RINGED else ():
        if row in shown:
            surround(plane.places[row], "()", "right")
    for row in figure.bracketed:
        if row in shown:
            surround(plane.places[row], "►◄", "strong")
            if not reach and canvas.look.styled:  # it goes on top of any others in its cell
                swatch, (y, x) = (
                    figure.swatches[figure.classes[row]],
                    divmod(int(plane.places[row]), canvas.width),
                )
                canvas.put(x, y, swatch.marker, "chip on wrong" if figure.wrong[row] else swatch.role)
    for row, label in figure.labels.items():
        if row in shown:
            _label(canvas, int(plane.places[row]), label)
    if figure.cursor is not None and (cell := plane.cell_of(figure.cursor)):
        place = cell[1] * canvas.width + cell[0]
        if present[0, :, place].any():
            surround(place, "►◄", "key")
        else:
            canvas.put(cell[0], cell[1], PROBE, "chip on key")


def _chips(canvas: Canvas, figure: PlaneFigure, present: Array, reach: Reach) -> set[int]:
    """A chip shows its row's target. Returns the places of those that are wrong, which get a cross."""
    (across, up), look = reach, canvas.look
    crossed = set(np.flatnonzero(present[1].any(axis=0)).tolist())
    for place in np.flatnonzero(present[0].any(axis=0)).tolist():
        middle, column = divmod(place, canvas.width)
        swatches = [figure.swatches[index] for index in np.flatnonzero(present[0, :, place])]
        label = "/".join(swatch.short_name or swatch.marker for swatch in swatches)
        size, role = max(2 * across + 1, len(label)), swatches[0].role if len(swatches) == 1 else "quiet"
        for row in range(middle - up, middle + up + 1):
            text = label if row == middle else ""
            text = f"{text:^{size}}" if look.styled else f"[{text:^{size - 2}}]"
            canvas.put(column - across, row, text, f"chip on {role}")
            if place in crossed:
                canvas.put(
                    column - across - 1, row, look.marker(CROSS) if row == middle else " ", "chip on wrong"
                )
    return crossed


def _dots(canvas: Canvas, figure: PlaneFigure, present: Array) -> set[int]:
    """A wrong point keeps its glyph, and is reversed. Where rows share a cell, a wrong one is on top."""
    shape, look = canvas.taken.shape, canvas.look
    dots, spoiled = np.logical_or.reduce(present, axis=1)
    for cells, is_wrong in zip(present, (False, True), strict=True):
        for index in np.flatnonzero(cells.any(axis=1)).tolist():
            swatch = figure.swatches[index]
            canvas.fill(
                cells[index].reshape(shape), swatch.marker, "chip on wrong" if is_wrong else swatch.role
            )
    crossed = set()
    for place in np.flatnonzero(spoiled).tolist() if dots.sum() <= _MOST_ROOMY_POINTS else ():
        row, column = divmod(place, canvas.width)
        if column > 1 and not dots[place - 2 : place].any():
            canvas.put(column - 1, row, look.marker(CROSS), "chip on wrong")
            crossed.add(place)
    if not look.styled:
        spoiled[list(crossed)] = False
        canvas.fill(spoiled.reshape(shape), look.marker(CROSS), "wrong")
    return crossed


@lru_cache(maxsize=16)
def _largest_chip(places: tuple[int, ...], width: int, height: int, is_solid: bool) -> Reach | None:
    cells = [divmod(place, width) for place in places]
    for (across, up), least_height in _CHIPS if is_solid else _CHIPS[-1:]:
        is_inside = all(
            up <= row < height - up and across + 2 <= column < width - across - 1 for row, column in cells
        )
        are_apart = all(
            abs(a[0] - b[0]) > 2 * up or abs(a[1] - b[1]) > 2 * across + 3 for a, b in combinations(cells, 2)
        )
        if height >= least_height and is_inside and are_apart:
            return across, up
    return None


def _label(canvas: Canvas, place: int, text: str) -> None:
    line, column = divmod(place, canvas.width)
    size = canvas.width_of(text)
    start = max(0, min(column - size // 2, canvas.width - size))
    for row in (line + offset * side for offset in range(1, 6) for side in (1, -1)):
        if canvas.is_free(start, row, size):
            canvas.put(start, row, text)
            return
