"""Draws a plot of samples, and says what is under each of its cells."""

import math
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from rich.cells import cell_len

from gate_tui.figures.figure import NO_CLASS, PlaneFigure, Straight
from gate_tui.figures.terminal.annotations import draw_arrow, label_guide, name_axis, point_to_line
from gate_tui.figures.terminal.canvas import Canvas
from gate_tui.figures.terminal.frames import beside_axis, frame_for, level_axis, named, named_upright
from gate_tui.figures.terminal.geometry import Plane, plane_of
from gate_tui.figures.terminal.legend import legend
from gate_tui.figures.terminal.points import Reach, chip_reach, draw_points
from gate_tui.figures.terminal.regions import (
    classes_over,
    draw_contour,
    draw_line,
    label_regions,
    pattern_regions,
    tint_regions,
)
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array
from gate_tui.text.lines import Box, first_that_fits, indented, paragraph, plain, titled
from gate_tui.text.theme import Look

_ROOMY_HEIGHT = 15  # from here, chips get a legend too, and w its arrow
_TALL_HEIGHT = 24  # from here, the level axis has its labels on a row of their own

Point = tuple[Fraction, ...]


class PlotSpot(NamedTuple):
    """What is under one cell of a plot of samples."""

    point: Point  # on the plot's axes
    row: int | None  # of the sample there
    is_on_line: bool = False
    pivot: Point | None = None  # the far end of the line, if this is near one end of it


def draw_plane(figure: PlaneFigure, width: int, height: int, look: Look) -> Box:
    title = first_that_fits(figure.title, width - 2, look)
    captions = figure.caption
    if figure.has_other_slices:
        captions = [tr("{slice}. Press x for other axes.", slice=captions[0]), *captions]
    notes = [plain(first_that_fits(captions, width - 1, look), "note")] if captions else []
    notes += paragraph(figure.note, width - 1, look, "note") if figure.note else []
    is_roomy = height >= _ROOMY_HEIGHT
    if figure.has_chips:
        key = legend(figure, width, 1, look) if is_roomy else []
    else:
        key = legend(figure, width, 3 if is_roomy else 1, look)
    axis_rows = 2 if height >= _TALL_HEIGHT else 1
    rows = height - axis_rows - len(notes) - len(key)
    if rows < 3 or width < 14:
        return titled(title, [plain(tr("Too small to plot")), *notes])
    plane = plane_of(figure.scatter, width, rows)
    reach = chip_reach(plane, figure, look)
    if figure.has_chips and not reach:
        return draw_plane(replace(figure, has_chips=False), width, height, look)
    x_axis, y_axis, *_ = *plane.axes, None
    axes = frame_for(x_axis, y_axis, rows, plane.label_width)
    unnamed: list[int] = []  # the axes whose names have no room beside them
    for is_upright, names in enumerate(figure.scatter.names):
        name = look.text(names[0])
        if is_upright:
            with_name = named_upright(axes, name)
        else:
            with_name = named(axes, name) if axes.labels.endswith(" " * (cell_len(name) + 1)) else None
        axes, unnamed = with_name or axes, unnamed if with_name else [*unnamed, is_upright]
    canvas = _drawn(plane, figure, reach, unnamed, look)
    lines = [*beside_axis(axes, canvas), *level_axis(axes, axis_rows), *key, *indented(notes)]
    equation = plain(first_that_fits(figure.equations, width - 2, look))
    return titled(title, lines, equation, partial(_spot_at, plane, figure, reach or (0, 0)))


def _drawn(plane: Plane, figure: PlaneFigure, reach: Reach | None, unnamed: list[int], look: Look) -> Canvas:
    canvas, boundary = Canvas(*plane.size, look), figure.boundary
    level = plane.level_of(boundary) if isinstance(boundary, Straight) else None
    halves = classes_over(plane, boundary, figure.tie_class, split=2)
    middles = classes_over(plane, boundary, figure.tie_class) if level else halves[::2]
    if look.can_tint:
        tint_regions(canvas, figure, halves, middles)
    if len(plane.axes) == 1:
        canvas.put(0, canvas.height - 1 - canvas.height // 2, "─" * canvas.width, "frame")
    guides = _draw_guides(canvas, plane, figure)
    if level and level.crosses and (look.braille or not look.can_tint):
        draw_line(canvas, level, "strong")
    elif not level and not look.can_tint:
        draw_contour(canvas, halves, "strong")
    lines = canvas.taken.copy()
    draw_points(canvas, plane, figure, reach)
    points = canvas.taken & ~lines
    if level and not level.crosses and (level.across or level.up):
        point_to_line(canvas, level)
    for axis in unnamed:
        name_axis(canvas, figure.scatter.names[axis], is_upright=bool(axis))
    canvas.taken |= halves[::2] != halves[1::2]
    label_regions(canvas, figure, halves, points)
    label_guide(canvas, guides, figure.guides.label, figure.guides.role)
    if isinstance(boundary, Straight) and level and level.crosses and canvas.height >= _ROOMY_HEIGHT - 2:
        draw_arrow(canvas, level, plane.direction_of(boundary), points)
    if not look.can_tint:
        pattern_regions(canvas, figure, middles)
    return canvas


def _draw_guides(canvas: Canvas, plane: Plane, figure: PlaneFigure) -> Array:
    """Returns the cells that they take."""
    before = canvas.taken.copy()
    for guide in figure.guides.boundaries:
        if not isinstance(guide, Straight):
            draw_contour(canvas, classes_over(plane, guide, NO_CLASS, split=2), figure.guides.role, "·")
        elif (level := plane.level_of(guide)).crosses:
            draw_line(canvas, level, figure.guides.role, "·")
    return canvas.taken & ~before


def _spot_at(plane: Plane, figure: PlaneFigure, reach: Reach, column: int, row: int) -> PlotSpot | None:
    (columns, rows), column = plane.size, column - plane.label_width - 1
    if not (0 <= column < columns and 0 <= row < rows):
        return None
    downs, acrosses = np.divmod(plane.places[figure.rows], columns)
    under = np.flatnonzero((abs(acrosses - column) <= reach[0]) & (abs(downs - row) <= reach[1]))
    sample = int(figure.rows[under[0]]) if len(under) else None
    spot = PlotSpot(plane.point_at(column, row), sample)
    if not isinstance(figure.boundary, Straight) or not (level := plane.level_of(figure.boundary)).crosses:
        return spot
    classes = classes_over(plane, figure.boundary, figure.tie_class)
    around = classes[max(0, row - 1) : row + 2, max(0, column - 2) : column + 3]
    if around.min() == around.max():
        return spot
    ends = [
        (round(x * (columns - 1)), round((1 - y) * (rows - 1))) for x, y in zip(*level.ends(), strict=True)
    ]
    (near, _), (far, end) = sorted((math.hypot(x - column, 2 * (y - row)), (x, y)) for x, y in ends)
    return spot._replace(
        is_on_line=True, pivot=plane.point_at(*end) if 2 * near < far and len(plane.axes) == 2 else None
    )
