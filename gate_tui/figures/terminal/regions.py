"""The regions and boundaries of a plot: a straight line where there is one, or else traced on a grid."""

import numpy as np

from gate_tui.figures.figure import NO_CLASS, Boundary, PlaneFigure, Straight, class_by_sign
from gate_tui.figures.terminal.canvas import Canvas, Stroke
from gate_tui.figures.terminal.geometry import Plane
from gate_tui.maths.neuron import Array


def draw_boundary(
    canvas: Canvas, plane: Plane, boundary: Boundary, role: str, glyph: str | None = None
) -> None:
    if not isinstance(boundary, Straight):
        canvas.contour(_classes_over(plane, boundary, NO_CLASS, *canvas.corners()), role, glyph)
    elif (level := plane.level_of(boundary)).crosses:
        canvas.stroke(Stroke(*level.ends(), role, glyph))


def shade_regions(canvas: Canvas, plane: Plane, figure: PlaneFigure) -> None:
    classes = _classes_over(plane, figure.boundary, figure.tie_class, *canvas.centres())
    columns, rows = np.arange(canvas.width)[None, :], np.arange(canvas.height)[:, None]
    pattern = (columns + 2 * rows) % 4 == 0 if canvas.height < 12 else (columns % 4 == 0) & (rows % 2 == 0)
    for index in sorted(set(classes.ravel().tolist()) - {NO_CLASS}, reverse=True):
        region, swatch = classes == index, figure.swatches[index]
        _label_region(canvas, region, swatch.region, swatch.role)
        canvas.shade(region, pattern, swatch.shade, f"{swatch.role} region")


def _classes_over(plane: Plane, boundary: Boundary, tie_class: int, xs: Array, ys: Array) -> Array:
    shape = np.broadcast_shapes(xs.shape, ys.shape)
    if not isinstance(boundary, Straight):
        return boundary(plane.points_at(xs, ys)).reshape(shape)
    level = plane.level_of(boundary)
    flat = np.full(shape, max(level.corners, key=abs))
    return class_by_sign(
        level.across * xs + level.up * ys + level.offset if level.crosses else flat, tie_class
    )


def _label_region(canvas: Canvas, region: Array, text: str, role: str) -> None:
    size = canvas.width_of(text) + 2
    free = np.zeros((canvas.height, canvas.width + 1), dtype=int)
    free[:, 1:] = (region & ~canvas.taken).cumsum(axis=1)
    rows, columns = (free[:, size:] - free[:, :-size] == size).nonzero()
    if len(rows):
        from_top = region[0].sum() > region[-1].sum()
        best = np.flatnonzero(rows == rows[0])[-1] if from_top else np.flatnonzero(rows == rows[-1])[0]
        canvas.put(int(columns[best]), int(rows[best]), f" {text} ", role)
