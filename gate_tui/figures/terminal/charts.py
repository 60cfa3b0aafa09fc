"""Line charts over epochs or steps."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gate_tui.figures.figure import Curve, CurveFigure, PanelFigure
from gate_tui.figures.terminal.axes import Axis, axis_from_zero, axis_of_counts
from gate_tui.figures.terminal.canvas import Canvas
from gate_tui.figures.terminal.frames import beside_axis, frame_for, labelled_rule, level_axis, named
from gate_tui.figures.terminal.plotting import Frame, Trace, traced
from gate_tui.i18n import cached_by_language, tr, tr_as
from gate_tui.text.lines import Box, Line, adapted, indented, padded, paragraph, plain, titled, width_of
from gate_tui.text.theme import Look

_PANEL_ROWS, _PANEL_WIDTH = 6, 19  # at least
_ROOMY_HEIGHT = 9  # from here, the level axis is inside the frame
_OFF_THE_SCALE = "▲"


class Series(NamedTuple):
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    glyph: str  # none for a value that holds until it changes
    role: str


def draw_curves(figure: CurveFigure, width: int, height: int, look: Look) -> Box:
    title, above = _title(figure.title, figure.curves, width, look)
    if figure.caption and height >= _ROOMY_HEIGHT - 2:
        above = [*indented(paragraph(figure.caption, width - 2, look, "quiet")), *above]
    is_roomy = height - len(above) >= _ROOMY_HEIGHT
    rows = height - len(above) - (2 if is_roomy else 0)
    if rows < 2 or width < 16:
        return Box(title, [plain(tr("Too small to plot"))])
    series = tuple(_series(curve, width) for curve in figure.curves)
    lines, axes = _chart(series, figure.least_count, width, rows, look)
    if is_roomy:
        return Box(title, [*above, *lines, *level_axis(named(axes, tr_as("unit", "epoch")) or axes, 2)])
    rule = axes.rule.replace(" ", "─").replace("└", "┴").ljust(width, "─")
    return Box(title, [*above, *lines], labelled_rule(rule, axes.labels))


def most_panels(width: int, height: int) -> int:
    return max(2, width // _PANEL_WIDTH) * max(1 if width >= 4 * _PANEL_WIDTH else 2, height // _PANEL_ROWS)


def draw_panels(figure: PanelFigure, width: int, height: int, look: Look) -> Box:
    count = len(figure.curves)
    down = min(max(math.ceil(count / max(2, width // _PANEL_WIDTH)), height // (2 * _PANEL_ROWS)), count)
    across = math.ceil(count / down)
    plot_width, rows = width // across, height // down
    if rows < 4 or plot_width < 14:
        return titled(figure.title, [plain(tr("Too small to plot"))])
    lines: list[Line] = [()] * (rows * down)
    for index, curve in enumerate(figure.curves):
        plot, axes = _chart((_series(curve, plot_width),), None, plot_width - 1, rows - 2, look)
        heading = plain(f" {curve.names[0]} {curve.latest}", curve.role)
        for row, line in enumerate([heading, *plot, *level_axis(axes, 1)]):
            lines[index // across * rows + row] += padded(line, plot_width, look)
    return titled(figure.title, lines)


def _title(
    headings: Sequence[str], curves: Sequence[Curve], width: int, look: Look
) -> tuple[Line, list[Line]]:
    """The legend goes in the title if it fits.

    It has the latest values, since a row of the plot may stand for several.
    """

    def entries(tightness: int) -> list[Line]:
        texts = [
            f"{curve.names[min(tightness, len(curve.names) - 1)]} {curve.latest}".strip() for curve in curves
        ]
        pairs = zip(curves, texts, strict=True)
        return [
            adapted(
                (
                    (f" {look.marker(curve.glyph)}", curve.role),
                    (f" {text}{'' if curve is curves[-1] else ','}", ""),
                ),
                look,
            )
            for curve, text in pairs
        ]

    for heading, tightness in ((headings[0] + " ", 0), (headings[0], 1), (headings[-1], 1)):
        title: Line = (
            (look.text(heading), "title"),
            *(span for entry in entries(tightness) for span in entry),
        )
        if width_of(title) <= width - 2:
            return title, []
    legend: list[Line] = [()]
    for entry in entries(0 if sum(map(width_of, entries(0))) <= width or len(curves) > 3 else 1):
        if legend[-1] and width_of(legend[-1] + entry) > width:
            legend.append(())
        legend[-1] += entry
    return plain(headings[0], "title"), legend


def _series(curve: Curve, width: int) -> Series:
    """Of many points, it keeps each column's lowest and highest."""
    xs, ys = curve.xs, curve.ys
    ys = np.nan_to_num(ys, nan=1e300).clip(-1e300, 1e300) if ys.dtype.kind == "f" else ys
    if len(xs) > 2 * width:
        edges = np.unique(np.searchsorted(xs, np.linspace(xs[0], xs[-1], width)))
        extremes = np.column_stack((np.maximum.reduceat(ys, edges), np.minimum.reduceat(ys, edges)))
        xs, ys = xs[edges].repeat(2), extremes.ravel()
    return Series(tuple(xs.tolist()), tuple(ys.tolist()), curve.glyph, curve.role)


def _heights(series: tuple[Series, ...], least_count: int | None, rows: int) -> Axis:
    """A count at the start that dwarfs the rest is left off the scale, since it would flatten them."""
    every = [y for each in series for y in each.ys]
    low, high = min(every, default=0), max(every, default=0)
    if least_count is None:
        axis = axis_from_zero(low, high, rows, whole=False)
    else:
        later = max((y for each in series for x, y in zip(each.xs, each.ys, strict=True) if x > 0), default=0)
        high = later if 0 < 2 * later < high and high >= rows else high
        axis = axis_from_zero(0, max(high, least_count, 1), rows, whole=True)
    if low >= 0 and any(0 < y < float(axis.cell) / 2 for y in every):
        return axis._replace(ticks=((0, "≈0"), *axis.ticks[1:]))  # its lowest row has more than 0 on it
    return axis


@cached_by_language(16)
def _chart(
    series: tuple[Series, ...], least_count: int | None, width: int, rows: int, look: Look
) -> tuple[list[Line], Frame]:
    y_axis = _heights(series, least_count, rows)
    y_axis = y_axis if y_axis.label_width < width // 2 else y_axis._replace(ticks=())
    label_width = max(2, y_axis.label_width)
    last = max(int(max(each.xs, default=0)) for each in series)
    x_axis = axis_of_counts(last, width - label_width - 2)
    canvas = Canvas(x_axis.cells, rows, look)
    cells = [_cells(each, x_axis, y_axis) for each in series]
    is_sparse = 1 / x_axis.cell >= 3
    if is_sparse and series[0].glyph:
        cells = _side_by_side(cells, canvas.width)
    if series[0].glyph and (is_sparse or len(series) > 1 or look.braille):
        _draw_series(canvas, series, cells, is_sparse)
    else:
        _draw_staircase(canvas, cells[0], series[0].role)
    if least_count is not None:
        _write_values(canvas, series, cells, y_axis, is_sparse)
    axes = frame_for(x_axis, y_axis, rows, label_width)
    return beside_axis(axes, canvas), axes


Cells = list[tuple[int, int]]  # from the bottom left


def _cells(series: Series, x_axis: Axis, y_axis: Axis) -> Cells:
    across, low, up = float(x_axis.cell), float(y_axis.low), max(float(y_axis.cell), 5e-324)
    return [
        (int(x / across + 0.5), int(min((y - low) / up + 0.5, y_axis.cells - 1)))
        for x, y in zip(series.xs, series.ys, strict=True)
    ]


def _side_by_side(cells: list[Cells], width: int) -> list[Cells]:
    """Moves a point one cell along, where it would hide one of an earlier series."""
    moved: list[Cells] = []
    for points in cells:
        taken = {cell for earlier in moved for cell in earlier}
        moved.append(
            [(x + (-1 if x == width - 1 else 1), y) if (x, y) in taken else (x, y) for x, y in points]
        )
    return moved


def _draw_series(canvas: Canvas, series: tuple[Series, ...], cells: list[Cells], is_sparse: bool) -> None:
    """Points that are far apart are joined by dots. Close ones make a line of their own glyph."""
    look = canvas.look
    for each, placed in zip(series, cells, strict=True):
        marker = "braille" if look.braille else look.text("·" if is_sparse else each.glyph)
        drawn = np.full(canvas.taken.shape, " ")
        # A step moves only the last point, and the pieces before it are then already drawn.
        for piece in pairwise(placed) if is_sparse else [placed] if placed else []:
            xs, ys = zip(*piece, strict=True)
            left, bottom, right, top = min(xs), min(ys), max(xs) + 1, max(ys) + 1
            trace = Trace(tuple(x - left for x in xs), tuple(y - bottom for y in ys), marker)
            drawn[canvas.height - top : canvas.height - bottom, left:right] = traced(
                trace, right - left, top - bottom
            )
        canvas.fill(drawn != " ", drawn, each.role)
    for each, placed in zip(series, cells, strict=True):
        for x, y in placed if is_sparse else ():
            canvas.put(x, canvas.height - 1 - y, each.glyph, each.role)


def _draw_staircase(canvas: Canvas, cells: Cells, role: str) -> None:
    """Draws a line that holds each value until the next, for one that has no points of its own."""
    heights, (_, level) = dict(cells), cells[0]
    glyphs = np.full(canvas.taken.shape, "", dtype=object)
    for x in range(cells[-1][0] + 1):
        before, level = level, heights.get(x, level)
        glyphs[min(before, level) : max(before, level), x] = canvas.look.text("│")
        turns = "──" if level == before else "┘┌" if level > before else "┐└"
        glyphs[[before, level], x] = list(canvas.look.text(turns))
    canvas.fill(glyphs[::-1] != "", glyphs[::-1], role)


def _write_values(
    canvas: Canvas, series: tuple[Series, ...], cells: list[Cells], y_axis: Axis, is_sparse: bool
) -> None:
    """Writes a count beside its point, where its row stands for another."""
    cell = float(y_axis.cell)
    for each, placed in zip(series, cells, strict=True):
        taken = {point for points in cells for point in points}
        for value, (x, y) in zip(each.ys, placed, strict=True):
            is_off = value > (y + 0.5) * cell
            text = f"{int(value):,}"
            is_clear = not any((x + step, y) in taken for step in range(1, len(text) + 2))
            if is_off or (is_sparse and is_clear and abs(value - y * cell) > 1e-9):
                glyph = _OFF_THE_SCALE if is_off else canvas.look.marker(each.glyph)
                if x + len(text) < canvas.width:
                    canvas.put(x, canvas.height - 1 - y, glyph + text, each.role)
                else:
                    canvas.put(x - len(text), canvas.height - 1 - y, text + glyph, each.role)
