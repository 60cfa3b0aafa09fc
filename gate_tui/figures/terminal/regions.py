"""The regions and boundaries of a plot: a straight line where there is one, or else traced on a grid.

Where the terminal can, each region is tinted. Elsewhere it gets a sparse pattern.
"""

from itertools import product

import numpy as np

from gate_tui.figures.figure import NO_CLASS, Boundary, PlaneFigure, Straight, class_by_sign
from gate_tui.figures.terminal.canvas import Canvas
from gate_tui.figures.terminal.geometry import Level, Plane
from gate_tui.figures.terminal.plotting import Trace, traced
from gate_tui.maths.neuron import Array

_PATTERNS = ":+~^"
_EDGED_HEIGHT = 13  # on a smaller plot, an edge would be as thick as a chip


def classes_over(plane: Plane, boundary: Boundary, tie_class: int, split: int = 1) -> Array:
    """Returns the class in the middle of each cell, or of each of its halves."""
    xs, ys = plane.grid(split)
    shape = ys.size, xs.size
    if not isinstance(boundary, Straight):
        return boundary(plane.points_at(xs, ys)).reshape(shape)
    level = plane.level_of(boundary)
    if not level.crosses:
        return np.full(shape, class_by_sign(np.array(max(level.corners, key=abs)), tie_class))
    return class_by_sign(level.across * xs + (level.up * ys + level.offset), tie_class)


def tint_regions(canvas: Canvas, figure: PlaneFigure, halves: Array, middles: Array) -> None:
    """The first class is left bare. A bright edge marks a boundary between two, unless braille will."""
    tints = ["" if swatch.role == "negative" else f"{swatch.role} tint" for swatch in figure.swatches[:-1]]
    colours = [*tints, "line", ""]  # NO_CLASS is the last
    if (
        len(tints) == 2
        and canvas.height >= _EDGED_HEIGHT
        and not (canvas.look.braille and isinstance(figure.boundary, Straight))
    ):
        halves = np.where(_edges(halves), len(tints), halves)
    canvas.tint(halves, middles, colours)


def draw_contour(canvas: Canvas, halves: Array, role: str, glyph: str = "") -> None:
    edges = _edges(halves)
    inked = edges[::2] + 2 * edges[1::2]
    glyphs = glyph or np.array(list(" '.*" if canvas.look.ascii else " ▀▄█"))[inked]
    canvas.fill(inked > 0, glyphs, role)


def draw_line(canvas: Canvas, level: Level, role: str, glyph: str = "") -> None:
    """Draws a straight line from edge to edge."""
    (left, right), (bottom, top) = level.ends()
    across, up = (
        (left * (canvas.width - 1), right * (canvas.width - 1)),
        (bottom * (canvas.height - 1), top * (canvas.height - 1)),
    )
    draw_path(canvas, across, up, role, glyph)


def draw_path(
    canvas: Canvas, across: tuple[float, ...], up: tuple[float, ...], role: str, glyph: str = ""
) -> None:
    """Joins places that are given in cells, in one glyph, or else as finely as the terminal allows."""
    width, height, look = canvas.width, canvas.height, canvas.look
    run, rise = across[-1] - across[0], up[-1] - up[0]
    if look.braille and not glyph:
        drawn = traced(Trace(across, up, "braille"), width, height)
    else:
        glyphs = f" {look.text(glyph)}" if glyph else _line_glyphs(run, rise, look.ascii)
        split = len(glyphs).bit_length() - 1
        # A row's middle lies between its halves; rounding both ways would kink the line.
        thin = tuple((end + 0.5) * split - 0.49 for end in up)
        inked = traced(Trace(across, thin, "o"), width, height * split) != " "
        worths = 1 << np.arange(split)[:, None]
        drawn = np.array(list(glyphs))[(inked.reshape(height, split, width) * worths).sum(axis=1)]
    inked = drawn != " "
    if glyph and abs(run) > abs(rise):
        inked[:, 1::2] = False  # a cell is half as wide as it is tall
    canvas.fill(inked, drawn, role)


def label_regions(canvas: Canvas, figure: PlaneFigure, halves: Array, points: Array) -> None:
    """Names each region, in the corner that lies deepest in it. It keeps clear of the points if it can."""
    near = points.copy()
    near[1:] |= points[:-1]
    near[:-1] |= points[1:]
    for index in np.flatnonzero(np.bincount(halves.ravel() + 1)[1:]).tolist():
        region, swatch = (halves[::2] == index) & (halves[1::2] == index), figure.swatches[index]
        has_pattern = not canvas.look.can_tint and (index or len(figure.swatches) > 3)
        for avoided, words in product((near, False), swatch.region):
            text = f"{_PATTERNS[index % len(_PATTERNS)]} {words}" if has_pattern else words
            size, free = canvas.width_of(text) + 2, np.zeros((canvas.height, canvas.width + 1), dtype=int)
            free[:, 1:] = (region & ~(canvas.taken | avoided)).cumsum(axis=1)
            rows, columns = (free[:, size:] - free[:, :-size] == size).nonzero()
            if len(rows):
                row = rows[0] if region[0].sum() > region[-1].sum() else rows[-1]
                is_right = region[:, -1].sum() >= region[:, 0].sum()
                canvas.put(int(columns[rows == row][-1 if is_right else 0]) + 1, int(row), text, swatch.role)
                break


def pattern_regions(canvas: Canvas, figure: PlaneFigure, middles: Array) -> None:
    """Stands in for the tint. It keeps clear of the marks, and is too sparse to be taken for a line."""
    crowded = canvas.taken.copy()
    for shift in (1, 2):
        crowded[:, shift:] |= canvas.taken[:, :-shift]
        crowded[:, :-shift] |= canvas.taken[:, shift:]
    columns, rows = np.arange(canvas.width)[None, :], np.arange(canvas.height)[:, None]
    spots = (rows % 2 == 0) & ((columns + 3 * (rows // 2)) % 6 == 1) & ~crowded
    classes = figure.swatches[:-1]
    for index, swatch in enumerate(classes):
        if index or len(classes) > 2:
            canvas.fill(spots & (middles == index), _PATTERNS[index % len(_PATTERNS)], swatch.role)


def _edges(classes: Array) -> Array:
    """Marks the places that lie beside one of a lower class."""
    classes = np.where(classes == NO_CLASS, 0, classes)
    edges = np.zeros(classes.shape, dtype=bool)
    down, across = np.diff(classes, axis=0), np.diff(classes, axis=1)
    edges[1:] |= down > 0
    edges[:-1] |= down < 0
    edges[:, 1:] |= across > 0
    edges[:, :-1] |= across < 0
    return edges


def _line_glyphs(across: float, up: float, is_ascii: bool) -> str:
    """Returns a cell's glyph by which of its thinner rows are inked, the top one worth 1.

    Half blocks are in every font, which plotext's own quadrant blocks are not. ASCII has slashes for a steep
    line, and three heights for a shallow one.
    """
    if not is_ascii:
        return " ▀▄█"
    if abs(up) < 0.6 * abs(across):
        return " '--.|-|" if up else " -"
    return " |" if abs(up) > 3 * abs(across) else " /" if up * across > 0 else " \\"
