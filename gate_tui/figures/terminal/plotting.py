"""What plotext draws for us: axes with their ticks, and lines. Coordinates are cells, from the bottom left."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from gate_tui.maths.neuron import Array

Ticks = tuple[tuple[int, str], ...]


class Trace(NamedTuple):
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    marker: str  # one character, or "braille"


class Frame(NamedTuple):
    side: list[str]  # the upright axis and its labels, for each row from the top
    rule: str  # the level axis, from the same left edge
    labels: str  # below that


@lru_cache(maxsize=32)
def frame(columns: int, rows: int, x_ticks: Ticks, y_ticks: Ticks, label_width: int) -> Frame:
    """Draws the two axes of a plot that has that many cells inside them."""
    width = label_width + 1 + columns
    figure = _cleared(columns + 1 + (label_width if y_ticks else 0), rows + 2, columns, rows)
    figure.axes(True, axis="y", side="left").axes(True, axis="x", side="lower")
    y_ticks = tuple((cell, label.rjust(label_width)) for cell, label in y_ticks)
    for name, ticks in (("x", x_ticks), ("y", y_ticks)):
        figure.ruler(name).ticks([cell for cell, _ in ticks], [label for _, label in ticks])
    lines = [line.rjust(width) for line in figure.build().string(colorless=True).split("\n")[: rows + 2]]
    return Frame([line[: label_width + 1] for line in lines[:rows]], *lines[rows:])


@lru_cache(maxsize=64)
def traced(trace: Trace, columns: int, rows: int) -> Array:
    """Joins the points. Returns each cell's character, from the top."""
    figure = _cleared(columns, rows, columns, rows)
    # plotext aborts the process on NaN, and on a line that reaches far outside its axes.
    xs, ys = (
        np.nan_to_num(values).clip(-0.49, size - 0.51).tolist()
        for values, size in ((trace.xs, columns), (trace.ys, rows))
    )
    figure.draw(figure.signal(xs, ys, marker=trace.marker).lines())
    lines: list[str] = figure.build().string(colorless=True).split("\n")
    return np.array([line.ljust(columns) for line in lines[:rows]]).view("U1").reshape(rows, columns)


def _cleared(width: int, height: int, columns: int, rows: int) -> Any:
    import plotext  # slow to import, and most commands draw nothing

    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear.data()
    figure.plot_size(width, height)
    figure.axes(False)
    figure.ruler("x").lim(0, max(1, columns - 1)).ticks([])
    figure.ruler("y").lim(0, max(1, rows - 1)).ticks([])
    return figure
