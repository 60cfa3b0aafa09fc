"""Draws arrows, paths and half-planes on a pair of axes, with notes below."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from gate_tui.figures.figure import NO_CLASS, Side, SketchFigure, Stroke
from gate_tui.figures.terminal.annotations import name_axis
from gate_tui.figures.terminal.axes import axis_around
from gate_tui.figures.terminal.canvas import Canvas
from gate_tui.figures.terminal.frames import beside_axis, frame_for, level_axis, named, named_upright
from gate_tui.figures.terminal.geometry import Plane
from gate_tui.figures.terminal.regions import classes_over, draw_line, draw_path
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array
from gate_tui.text.lines import Box, Line, first_that_fits, indented, paragraph, plain, titled
from gate_tui.text.theme import Look

_LEAST_ROWS, _LEAST_WIDTH = 4, 16
_NOTES_SHARE = 0.28  # of the height


def draw_sketch(figure: SketchFigure, width: int, height: int, look: Look) -> Box:
    title = first_that_fits(figure.title, width - 2, look)
    if not figure.extent:
        return titled(title, _notes(figure, width, height, look))
    notes = _notes(figure, width, min(max(2, int(height * _NOTES_SHARE)), height - _LEAST_ROWS - 1), look)
    rows = height - len(notes) - 1
    if rows < _LEAST_ROWS or width < _LEAST_WIDTH:
        return titled(title, [plain(tr("Too small to plot")), *_notes(figure, width, height - 1, look)])
    plane = _plane(tuple(figure.extent), figure.counts_across, width, rows)
    canvas, (across, up) = Canvas(*plane.size, look), map(look.text, figure.names)
    halves = np.full((2 * canvas.height, canvas.width), figure.region is not None)
    for line in figure.region or ():
        halves &= classes_over(plane, line, 1, split=2) == 1
    for side in figure.sides:
        if (level := plane.level_of(side.line)).crosses:
            draw_line(canvas, level, side.role, "·")
    inside = _shade(canvas, halves)
    cells = [_draw_stroke(canvas, plane, stroke) for stroke in figure.strokes]
    axes = frame_for(plane.axes[0], plane.axes[1], rows, plane.label_width)
    axes = named(axes, across) or axes
    if with_name := named_upright(axes, up):
        axes = with_name
    elif up:
        name_axis(canvas, [up], is_upright=True)
    for stroke, drawn in reversed(list(zip(figure.strokes, cells, strict=True))):
        _label(canvas, [stroke.label], stroke.role, drawn)
    _label(canvas, figure.region_label, "right", inside, inside)
    for side in figure.sides:
        _label_side(canvas, plane, side, halves[::2] | halves[1::2])
    return titled(title, [*beside_axis(axes, canvas), *level_axis(axes, 1), *notes])


def _notes(figure: SketchFigure, width: int, height: int, look: Look) -> list[Line]:
    """Leaves out the last notes if their shortest wordings do not fit. Then each takes the longest that does."""
    options = [
        [indented(paragraph(text, width - 1, look, role)) for text in wordings]
        for wordings, role in figure.notes
    ]
    notes = [wordings[-1] for wordings in options]
    while len(notes) > 1 and sum(map(len, notes)) > height:
        notes.pop()
    for index, shortest in enumerate(notes):
        room = height - sum(map(len, notes)) + len(shortest)
        notes[index] = next((lines for lines in options[index] if len(lines) <= room), shortest)
    return [line for note in notes for line in note]


@lru_cache(maxsize=8)
def _plane(extent: tuple[tuple[float, float], ...], counts_across: bool, width: int, rows: int) -> Plane:
    up = axis_around(*extent[1], rows, rows - 1, 2 if rows < 16 else 3, False)
    up = up if up.label_width < width // 3 else up._replace(ticks=())
    label_width = max(2, up.label_width)
    columns = width - label_width - 1
    across = axis_around(*extent[0], columns, columns - 4, 6, counts_across)
    return Plane((across, up), label_width, (columns, rows), np.array([]), 0)


def _shade(canvas: Canvas, halves: Array) -> Array:
    """Shades the region, over any dots on its edge. Returns the cells that are wholly in it."""
    inside: Array = halves[::2] & halves[1::2]
    touched, taken = halves[::2] | halves[1::2], canvas.taken.copy()
    if canvas.look.can_tint:
        canvas.shade(halves, "third tint")
    else:
        canvas.fill(inside, ":", "quiet")
    canvas.taken = taken & ~touched
    return inside


def _draw_stroke(canvas: Canvas, plane: Plane, stroke: Stroke) -> Array:
    """Returns the cells that it takes."""
    before, canvas.taken = canvas.taken, np.zeros_like(canvas.taken)
    xs, ys = (
        tuple(((np.asarray(values) - float(axis.low)) / float(axis.cell)).round(2).tolist())
        for values, axis in zip((stroke.xs, stroke.ys), plane.axes, strict=True)
    )
    cells = [(round(x), canvas.height - 1 - round(y)) for x, y in zip(xs, ys, strict=True)]
    if stroke.is_joined and len(set(cells)) > 1:
        draw_path(canvas, xs, ys, stroke.role, "·" if stroke.is_dotted else "")
    for cell in set(cells) if stroke.glyph else ():
        canvas.put(*cell, stroke.glyph, stroke.role)
    if stroke.is_arrow:
        head = _head(xs[-1] - xs[0], ys[-1] - ys[0])
        canvas.put(*cells[-1], head, f"chip on {stroke.role}" if canvas.look.can_tint else stroke.role)
    own, canvas.taken = canvas.taken, canvas.taken | before
    return own


def _head(across: float, up: float) -> str:
    if not (across or up):
        return "●"
    if abs(across) > 2 * abs(up):
        return "►" if across > 0 else "◄"
    return "▲" if up > 0 else "▼"


def _label(
    canvas: Canvas, texts: Sequence[str], role: str, cells: Array, allowed: Array | None = None
) -> bool:
    """Writes the first text that fits beside one of the cells, from their middle outwards. Says whether one did."""
    places = list(zip(*(index.tolist() for index in cells.T.nonzero()), strict=True))
    order = sorted(range(len(places)), key=lambda index: abs(2 * index + 1 - len(places)))
    for text in filter(None, texts):
        size = canvas.width_of(text)
        for x, y in (places[index] for index in order):
            for column, row in (
                (x + 2, y),
                (x - size - 1, y),
                (x - size // 2, y - 1),
                (x - size // 2, y + 1),
            ):
                is_free = canvas.is_free(column - 1, row, size + 2)
                if is_free and (allowed is None or allowed[row, column : column + size].all()):
                    canvas.put(column, row, text, role)
                    return True
    return False


def _label_side(canvas: Canvas, plane: Plane, side: Side, shaded: Array) -> None:
    """The label goes on the line's good side, with an arrowhead that points further into that.

    It keeps out of the shading if it can.
    """
    is_good, level = classes_over(plane, side.line, NO_CLASS) == 1, plane.level_of(side.line)
    border = np.zeros_like(is_good)
    border[1:] |= is_good[1:] != is_good[:-1]
    border[:, 1:] |= is_good[:, 1:] != is_good[:, :-1]
    head = _head(level.across / canvas.width * 2, level.up / canvas.height / 2)
    text = head + side.label if head == "◄" else side.label + head
    if not _label(canvas, [text], side.role, border, is_good & ~shaded):
        _label(canvas, [text], side.role, border, is_good)
