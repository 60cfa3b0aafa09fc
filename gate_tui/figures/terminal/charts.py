"""Line charts over epochs or steps."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gate_tui.figures.figure import Curve, CurveFigure, PanelFigure
from gate_tui.figures.terminal.axes import Axis, axis_around, beside, bottom_labels, round_step, side_labels
from gate_tui.figures.terminal.canvas import Canvas, Stroke
from gate_tui.i18n import tr
from gate_tui.text.lines import Box, Line, adapted, indented, padded, paragraph, plain, titled, width_of
from gate_tui.text.theme import Look

_FEWEST_EPOCHS = 5
_PANEL_ROWS, _PANEL_WIDTH = 6, 26  # at least
_FAINT = {"wrong": "negative region"} | {
    role: f"{role} region" for role in ("positive", "negative", "third", "fourth")
}


class Series(NamedTuple):
    """Points on the unit square."""

    xs: tuple[float, ...]
    ys: tuple[float, ...]
    glyph: str
    role: str


def draw_curves(figure: CurveFigure, width: int, height: int, look: Look) -> Box:
    curves, least_count = figure.curves, figure.least_count
    finite = [np.nan_to_num(curve.ys, nan=1e300).clip(max=1e300) for curve in curves]
    epochs = _room_for(max(int(curve.xs.max(initial=0)) for curve in curves), _FEWEST_EPOCHS)
    tallest = max(float(ys.max(initial=0)) for ys in finite)
    title, above = _title(figure.title, curves, width, look)
    if figure.caption and height >= 8:
        above = [*paragraph(figure.caption, width, look, "quiet"), *above]
    gaps = max(1, height - len(above) - 1)
    if least_count is None:
        top = round_step(Fraction(tallest or 1) / min(gaps, 8)) * min(gaps, 8)
    else:
        # A whole number of rows to each count, where there is room, so that equal steps look equal.
        most = max(int(tallest), least_count, 1)
        top = (
            Fraction(gaps, gaps // most) if gaps >= most else Fraction(_room_for(-(-most // gaps), 1) * gaps)
        )
    axes = (
        Axis(Fraction(0), Fraction(epochs), whole=True),
        Axis(Fraction(0), top, whole=least_count is not None),
    )
    series = tuple(
        _series(curve._replace(ys=ys), *axes, width) for curve, ys in zip(curves, finite, strict=True)
    )
    lines, ticks = _chart(series, *axes, width, height - len(above), look)
    return Box(title, [*above, *lines], ticks)


def most_panels(width: int, height: int) -> int:
    return max(2, width // _PANEL_WIDTH) * max(2, height // _PANEL_ROWS)


def draw_panels(figure: PanelFigure, width: int, height: int, look: Look) -> Box:
    across = max(2, math.ceil(len(figure.curves) / max(2, height // _PANEL_ROWS)))
    down = math.ceil(len(figure.curves) / across)
    plot_width, rows = width // across, height // down
    steps = Axis(
        Fraction(0), Fraction(_room_for(int(figure.curves[0].xs[-1]), 10, (1, 2, 3, 5, 7))), whole=True
    )
    lines: list[Line] = [()] * (rows * down)
    for index, curve in enumerate(figure.curves):
        heights = axis_around(min(0.0, curve.ys.min()), max(0.0, curve.ys.max()), rows - 2, rows - 3)
        plot, ticks = _chart(
            (_series(curve, steps, heights, plot_width),), steps, heights, plot_width - 2, rows - 2, look
        )
        heading = plain(f"{curve.names[0]} {curve.latest}", curve.role)
        for row, line in enumerate(indented([heading, *plot, ticks, *[()] * rows][:rows])):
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
        end = " " if len(curves) > 3 else ""
        pairs = zip(curves, texts, strict=True)
        return [
            adapted(((f" {look.marker(curve.glyph)}", curve.role), (f" {text}{end}", "")), look)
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


def _room_for(count: int, least: int, jumps: tuple[int, ...] = (1, 2, 5)) -> int:
    """An axis that grows in jumps stays still, and so is easy to read and cheap to send."""
    power = 1
    while True:
        for times in jumps:
            if times * power >= max(count, least):
                return times * power
        power *= 10


def _series(curve: Curve, x_axis: Axis, y_axis: Axis, width: int) -> Series:
    """Puts a curve on the unit square. Of many points, it keeps each column's lowest and highest."""
    xs, ys = curve.xs / float(x_axis.high), (curve.ys - float(y_axis.low)) / max(float(y_axis.span), 5e-324)
    if len(xs) > 2 * width:
        edges = np.unique(np.searchsorted(xs, np.linspace(xs[0], xs[-1], width)))
        extremes = np.column_stack((np.maximum.reduceat(ys, edges), np.minimum.reduceat(ys, edges)))
        xs, ys = xs[edges].repeat(2), extremes.ravel()
    return Series(tuple(xs.tolist()), tuple(ys.tolist()), curve.glyph, curve.role)


@lru_cache(maxsize=8)
def _chart(
    series: tuple[Series, ...], x_axis: Axis, y_axis: Axis, width: int, height: int, look: Look
) -> tuple[list[Line], Line]:
    """Returns the plot, and its ticks for the frame's bottom edge."""
    if height < 2 or width < 16:
        return [plain(tr("Too small to plot"))], ()
    labels = side_labels(y_axis, height, 1 if height < 8 else 2)
    canvas = Canvas(max(2, width - len(labels[0]) - 2), height, look)
    for xs, ys, _, role in series:
        if len(xs) > 1:
            faint = _FAINT.get(role, "quiet")
            # Through the middles of the points' own cells, however a tie is rounded.
            middles = 1 - canvas.cells(np.array(xs), np.array(ys))[1] / (height - 1)
            canvas.stroke(Stroke(xs, tuple(middles.tolist()), faint, None if look.braille else "·"))
    marked: set[tuple[int, int]] = set()
    for xs, ys, glyph, role in series:
        columns, rows = canvas.cells(np.array(xs), np.array(ys))
        roomy = len(xs) < 2 or columns[-1] - columns[0] >= 3 * (len(xs) - 1)
        cells = set(zip(columns.tolist(), rows.tolist(), strict=True))
        for column, row in cells:
            # Two series at one point stand side by side.
            if roomy and (column, row) in marked:
                column += -1 if column == canvas.width - 1 else 1
            canvas.put(column, row, look.marker(glyph), role)
        marked |= cells
    ticks = bottom_labels(x_axis, len(labels[0]), canvas.width, look.text("─"))
    return beside(labels, canvas.lines()), (*ticks, (look.text("─") * (width - width_of(ticks)), ""))
