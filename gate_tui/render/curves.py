"""The error curve, and the chart that other curves share."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gate_tui.render.axes import Axis, beside, bottom_labels, side_labels
from gate_tui.render.canvas import Canvas, Stroke
from gate_tui.render.look import Look
from gate_tui.render.points import wrong_glyph
from gate_tui.render.scene import Scene
from gate_tui.render.text import Box, Line, plain, width_of
from gate_tui.rules.neuron import Array

_FEWEST_EPOCHS = 5


class Series(NamedTuple):
    """Points on the unit square."""

    xs: tuple[float, ...]
    ys: tuple[float, ...]
    glyph: str
    role: str


def error_curve(scene: Scene, width: int, height: int, look: Look) -> Box:
    moment, ledger = scene.moment, scene.moment.timeline.ledger
    updates, wrong = (np.array(counts[: moment.position.epoch]) for counts in (ledger.updates, ledger.wrong))
    if moment.in_mid_epoch:
        updates, wrong = (
            np.append(updates, moment.position.epoch_updates),
            np.append(wrong, moment.misclassified),
        )
    epochs = Axis(Fraction(0), Fraction(room_for(len(wrong) - 1, _FEWEST_EPOCHS)), whole=True)
    tallest = max(int(updates.max()), int(wrong.max()), min(4, scene.scenario.rows))
    # A whole number of rows to each count, where there is room, so that equal steps look equal.
    top = (
        Fraction(height - 1, (height - 1) // tallest)
        if height > tallest
        else Fraction(room_for(-(-tallest // max(1, height - 1)), 1) * max(1, height - 1))
    )
    xs = np.arange(len(wrong)) / float(epochs.high)
    series = (
        series_of(xs[1:], updates[1:] / float(top), "■", "positive", width),
        series_of(xs, wrong / float(top), wrong_glyph(look), "wrong", width),
    )
    lines, ticks = chart(series, epochs, Axis(Fraction(0), top, whole=True), width, height, look)
    # A row of the plot may stand for several counts, so the latest are written out.
    latest = f" {updates[-1]:,}" if len(updates) > 1 else "", f" {wrong[-1]:,}"
    for heading, first, second in (
        ("Errors per epoch  ", "updates", "rows wrong"),
        ("Errors per epoch ", "updates", "wrong"),
        ("Errors ", "updates", "wrong"),
        ("", "updates", "wrong"),
    ):
        keys = (series[0].glyph, "positive"), (f" {first}{latest[0]} ", "")
        title = ((heading, "title"), *keys, (series[1].glyph, "wrong"), (f" {second}{latest[1]}", ""))
        if width_of(title) <= width - 2:
            break
    return Box(title, lines, ticks)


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
    labels = side_labels(y_axis, height, 1 if y_axis.whole and height < 8 else 2)
    canvas = Canvas(max(2, width - len(labels[0]) - 2), height, look)
    for xs, ys, _, role in series:
        if len(xs) > 1:
            faint = {"positive": "positive region", "wrong": "negative region"}.get(role, "quiet")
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
