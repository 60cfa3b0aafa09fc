"""Sets what is drawn on a canvas between its two axes."""

import re
from functools import lru_cache

from rich.cells import cell_len

from gate_tui.figures.terminal.axes import Axis
from gate_tui.figures.terminal.canvas import Canvas
from gate_tui.figures.terminal.plotting import Frame, frame
from gate_tui.text.lines import Line, aligned


def frame_for(x_axis: Axis, y_axis: Axis | None, rows: int, label_width: int) -> Frame:
    return frame(x_axis.cells, rows, x_axis.ticks, y_axis.ticks if y_axis else (), label_width)


def beside_axis(axes: Frame, canvas: Canvas) -> list[Line]:
    return [
        ((side[:-1], "quiet"), (side[-1], "frame"), *line)
        for side, line in zip(axes.side, canvas.lines(), strict=True)
    ]


def named(axes: Frame, name: str) -> Frame | None:
    """Writes the level axis's name after its last label, or else before it. Returns None if there is no room."""
    size, labels = cell_len(name), axes.labels
    gaps = [
        gap
        for gap in re.finditer(r"(?<=\S) +", labels)
        if len(gap[0]) >= size + (1 if gap.end() == len(labels) else 4)
    ]
    if not gaps:
        return None
    start = (
        len(labels) - size
        if gaps[-1].end() == len(labels)
        else (gaps[-1].start() + gaps[-1].end() - size) // 2
    )
    return axes._replace(labels=labels[:start] + name + labels[start + size :])


def named_upright(axes: Frame, name: str) -> Frame | None:
    """Writes the upright axis's name above its labels. Returns None if there is no room."""
    top, *rest = axes.side
    if top[:-1].strip() or cell_len(name) >= len(top):
        return None
    return axes._replace(side=[aligned(name, len(top) - 1, ">") + top[-1], *rest])


def level_axis(axes: Frame, rows: int) -> list[Line]:
    """In one row, the labels are written on the axis itself."""
    if rows > 1:
        return [((axes.rule, "frame"),), ((axes.labels, "quiet"),)]
    return [labelled_rule(axes.rule, axes.labels)]


@lru_cache(maxsize=32)
def labelled_rule(rule: str, labels: str) -> Line:
    spans, end = [], 0
    for label in re.finditer(r"\S+", labels):
        start = cell_len(labels[: label.start()])
        spans += [(rule[end:start], "frame"), (label[0], "quiet")]
        end = start + cell_len(label[0])
    return (*spans, (rule[end:], "frame"))
