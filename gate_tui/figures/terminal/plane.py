"""Draws a plot of samples: its regions, boundary, weight vector and axes."""

import math

from rich.cells import cell_len

from gate_tui.figures.figure import PlaneFigure, Scatter, Straight
from gate_tui.figures.terminal.axes import beside, bottom_labels
from gate_tui.figures.terminal.canvas import Canvas, Stroke
from gate_tui.figures.terminal.geometry import Level, plane_of
from gate_tui.figures.terminal.legend import legend
from gate_tui.figures.terminal.points import draw_points
from gate_tui.figures.terminal.regions import draw_boundary, shade_regions
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array
from gate_tui.text.lines import Box, first_that_fits, paragraph, plain, shortened, titled
from gate_tui.text.theme import Look


def draw_plane(figure: PlaneFigure, width: int, height: int, look: Look) -> Box:
    caption = [plain(first_that_fits(figure.caption, width, look), "note")] if figure.caption else []
    note = paragraph(figure.note, width, look, "note") if figure.note else []
    rows = height - 2 - len(caption) - len(note)
    if rows < 3 or width < 12:
        return titled(figure.title, [plain(tr("Too small to plot")), *note])
    plane, equations = plane_of(figure.scatter, width, rows), figure.equations
    canvas = Canvas(*plane.size, look)
    if len(plane.axes) == 1:
        canvas.stroke(Stroke((0, 1), (plane.number_line,) * 2, "quiet", "─"))
    for guide in figure.guides.boundaries:
        draw_boundary(canvas, plane, guide, figure.guides.role, "·")
    draw_boundary(canvas, plane, figure.boundary, "strong" if look.ascii else "")
    points, has_mixed = draw_points(canvas, plane, figure, look)
    if len(plane.axes) == 1:
        points[points.any(axis=1)] = True  # keeps the arrow off the number line
    if isinstance(figure.boundary, Straight) and (level := plane.level_of(figure.boundary)).crosses:
        _arrow(canvas, level, plane.direction_of(figure.boundary), points)
    elif isinstance(figure.boundary, Straight):
        equations = figure.equations_if_unseen
    _axis_names(canvas, figure.scatter, points, look)
    shade_regions(canvas, plane, figure)
    ticks = bottom_labels(plane.axes[0], len(plane.side_labels[0]), canvas.width)
    lines = [
        *beside(plane.side_labels, canvas.lines()),
        ticks,
        *caption,
        legend(figure, has_mixed, width, look),
        *note,
    ]
    return titled(figure.title, lines, plain(first_that_fits(equations, width - 2, look)))


def _arrow(canvas: Canvas, level: Level, direction: tuple[float, float], points: Array) -> None:
    """Draws w from the line, at the first place along it where no sample is in the way."""
    across, down = direction[0] * canvas.width, -direction[1] * canvas.height
    length = math.hypot(across, 2 * down)  # a cell is about twice as tall as it is wide
    reach = max(5.0, canvas.height / 2.5)
    across, down = across / length * reach, down / length * reach
    steps = max(2, round(max(abs(across), abs(down))))
    flat, upright = abs(down) < 0.13 * abs(across), abs(across) < 0.8 * abs(down)
    if flat:
        down = 0
    elif not upright:
        steps = max(2, round(abs(down)))
    shaft = "─" if flat else "│" if upright else "\\" if across * down > 0 else "/"
    head = ("►" if across > 0 else "◄") if flat else ("▼" if down > 0 else "▲")
    xs, ys = level.ends()
    for share in (0.5, 0.35, 0.65, 0.2, 0.8):
        x = (xs[0] + share * (xs[1] - xs[0])) * (canvas.width - 1)
        y = (1 - ys[0] - share * (ys[1] - ys[0])) * (canvas.height - 1)
        cells = [(round(x + across * n / steps), round(y + down * n / steps)) for n in range(1, steps + 1)]
        cells.append((cells[-1][0] + (1 if across >= 0 else -1), cells[-1][1]))
        if all(0 <= c < canvas.width and 0 <= r < canvas.height and not points[r, c] for c, r in cells):
            for cell, glyph in zip(cells, [*[shaft] * (steps - 1), head, "w"], strict=True):
                canvas.put(*cell, glyph, "arrow")
            return


def _axis_names(canvas: Canvas, scatter: Scatter, points: Array, look: Look) -> None:
    for names, (form, row) in zip(scatter.names, (("{} →", canvas.height - 1), ("↑ {}", 0)), strict=False):
        for name in names:
            text = look.text(form.format(shortened(name, canvas.width // 2, look)))
            start = canvas.width - cell_len(text) if row else 0
            if not points[row, start : start + cell_len(text)].any():
                canvas.put(start, row, text, "")
                break
