"""Line charts over epochs or steps."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gate_tui.figures.terminal.axes import Axis, beside, bottom_labels, round_step, side_labels
from gate_tui.figures.terminal.canvas import Canvas, Stroke
from gate_tui.maths.neuron import Array
from gate_tui.text.lines import Box, Line, adapted, plain, width_of
from gate_tui.text.theme import Look

_FEWEST_EPOCHS = 5
_FAINT = {"wrong": "negative region"} | {
    role: f"{role} region" for role in ("positive", "negative", "third", "fourth")
}


class Series(NamedTuple):
    """Points on the unit square."""

    xs: tuple[float, ...]
    ys: tuple[float, ...]
    glyph: str
    role: str


class Curve(NamedTuple):
    """Values by epoch, none below 0."""

    values: Array
    glyph: str
    role: str
    names: Sequence[str]  # for the legend, ever shorter
    latest: str = ""
    first_epoch: int = 0


def by_epoch(
    headings: Sequence[str],
    curves: Sequence[Curve],
    width: int,
    height: int,
    look: Look,
    least_count: int | None = None,
) -> Box:
    """`least_count` marks the values as counts, and is the lowest top of their axis."""
    finite = [np.nan_to_num(curve.values, nan=1e300).clip(max=1e300) for curve in curves]
    epochs = room_for(max(len(curve.values) - 1 + curve.first_epoch for curve in curves), _FEWEST_EPOCHS)
    tallest = max(float(values.max(initial=0)) for values in finite)
    title, legend = _title(headings, curves, width, look)
    rows = height - len(legend)
    gaps = max(1, rows - 1)
    if least_count is None:
        top = round_step(Fraction(tallest or 1) / min(gaps, 8)) * min(gaps, 8)
    else:
        # A whole number of rows to each count, where there is room, so that equal steps look equal.
        most = max(int(tallest), least_count, 1)
        top = Fraction(gaps, gaps // most) if gaps >= most else Fraction(room_for(-(-most // gaps), 1) * gaps)
    series = tuple(
        series_of(
            (np.arange(len(values)) + curve.first_epoch) / epochs,
            values / float(top),
            curve.glyph,
            curve.role,
            width,
        )
        for curve, values in zip(curves, finite, strict=True)
    )
    axes = (
        Axis(Fraction(0), Fraction(epochs), whole=True),
        Axis(Fraction(0), top, whole=least_count is not None),
    )
    lines, ticks = chart(series, *axes, width, rows, look)
    return Box(title, [*legend, *lines], ticks)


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
        return [
            adapted(((f" {curve.glyph}", curve.role), (f" {text}" + " " * (len(curves) > 3), "")), look)
            for curve, text in zip(curves, texts, strict=True)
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


def room_for(count: int, least: int, jumps: tuple[int, ...] = (1, 2, 5)) -> int:
    """An axis that grows in jumps stays still, and so is easy to read and cheap to send."""
    power = 1
    while True:
        for times in jumps:
            if times * power >= max(count, least):
                return times * power
        power *= 10


def series_of(xs: Array, ys: Array, glyph: str, role: str, width: int) -> Series:
    """Of many points, keeps each column's lowest and highest."""
    if len(xs) > 2 * width:
        edges = np.unique(np.searchsorted(xs, np.linspace(xs[0], xs[-1], width)))
        extremes = np.column_stack((np.maximum.reduceat(ys, edges), np.minimum.reduceat(ys, edges)))
        xs, ys = xs[edges].repeat(2), extremes.ravel()
    return Series(tuple(xs.tolist()), tuple(ys.tolist()), glyph, role)


@lru_cache(maxsize=8)
def chart(
    series: tuple[Series, ...], x_axis: Axis, y_axis: Axis, width: int, height: int, look: Look
) -> tuple[list[Line], Line]:
    """The plot, and its ticks for the frame's bottom edge."""
    if height < 2 or width < 16:
        return [plain("Too small to plot")], ()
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
            aside = (-1 if column == canvas.width - 1 else 1) * (roomy and (column, row) in marked)
            canvas.put(column + aside, row, glyph, role)
        marked |= cells
    ticks = bottom_labels(x_axis, len(labels[0]), canvas.width, look.text("─"))
    return beside(labels, canvas.lines()), (*ticks, (look.text("─") * (width - width_of(ticks)), ""))
