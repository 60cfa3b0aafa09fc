"""The words and arrows on a plot of samples. Each takes a free place, or is left out."""

import math

from gate_tui.figures.terminal.canvas import Canvas
from gate_tui.figures.terminal.geometry import Level
from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array
from gate_tui.text.lines import shortened
from gate_tui.text.palette import HIGHLIGHT


def draw_arrow(canvas: Canvas, level: Level, direction: tuple[float, float], points: Array) -> None:
    """Draws w from the line, at the first place along it where no sample is in the way."""
    across, down = direction[0] * canvas.width, -direction[1] * canvas.height
    length = math.hypot(across, 2 * down)  # a cell is about twice as tall as it is wide
    reach = max(8.0, canvas.height / 2.5)
    across, down = across / length * reach, down / length * reach
    is_flat, is_upright = abs(across) > 3 * abs(down), abs(across) < 0.8 * abs(down)
    steps = max(2, round(abs(across if is_flat else down)))
    shaft = "─" if is_flat else "│" if is_upright else "\\" if across * down > 0 else "/"
    head = ("►" if across > 0 else "◄") if is_flat else ("▼" if down > 0 else "▲")
    xs, ys = level.ends()
    for share in (0.5, 0.35, 0.65, 0.2, 0.8):
        x = (xs[0] + share * (xs[1] - xs[0])) * (canvas.width - 1)
        y = (1 - ys[0] - share * (ys[1] - ys[0])) * (canvas.height - 1)
        cells = [(round(x + across * n / steps), round(y + down * n / steps)) for n in range(1, steps + 1)]
        cells.append((cells[-1][0] + (1 if across >= 0 else -1), cells[-1][1]))
        is_clear = not points[max(0, round(y) - 1) : round(y) + 2, max(0, round(x) - 2) : round(x) + 3].any()
        if is_clear and all(canvas.is_free(column, row, 1) for column, row in cells[1:]):
            for cell, glyph in zip(cells, [*[shaft] * (steps - 1), head, "w"], strict=True):
                canvas.put(*cell, glyph, "weight")
            return


def point_to_line(canvas: Canvas, level: Level) -> None:
    """Says, at the edge, which way a line lies that misses the plot."""
    side = max(level.corners, key=abs)
    across, up = -side * level.across, -side * level.up
    if abs(across) > abs(up):
        text = tr("line this way ►") if across > 0 else tr("◄ line this way")
        column = canvas.width - canvas.width_of(text) if across > 0 else 0
        places = [(column, row) for row in _from_the_middle(canvas.height)]
    else:
        text = tr("▲ line this way") if up > 0 else tr("▼ line this way")
        row = 0 if up > 0 else canvas.height - 1
        spare = max(0, canvas.width - canvas.width_of(text))
        places = [(column, row) for column in _from_the_middle(spare + 1)]
    free = (place for place in places if canvas.is_free(*place, canvas.width_of(text)))
    canvas.put(*next(free, places[0]), text, HIGHLIGHT)


def label_guide(canvas: Canvas, cells: Array, text: str, role: str) -> None:
    rows, columns = (index.tolist() for index in cells.nonzero())
    size = canvas.width_of(text)
    for index in _from_the_middle(len(rows))[:: len(rows) // 12 + 1]:
        for across, down in ((2, 0), (-size - 1, 0), (-size // 2, 1), (-size // 2, -1)):
            column, row = columns[index] + across, rows[index] + down
            if canvas.is_free(column - 1, row, size + 2):
                canvas.put(column, row, text, role)
                return


def name_axis(canvas: Canvas, names: list[str], is_upright: bool) -> None:
    """Writes the first of an axis's names that fits in its corner."""
    for name in (shortened(name, canvas.width * 2 // 3, canvas.look) for name in names):
        text = f"↑ {name}" if is_upright else f"{name} →"
        size = canvas.width_of(text)
        column, row = (0, 0) if is_upright else (canvas.width - size, canvas.height - 1)
        if canvas.is_free(column, row, size):
            canvas.put(column, row, text, "input")
            return


def _from_the_middle(size: int) -> list[int]:
    return sorted(range(size), key=lambda index: abs(2 * index - size))
