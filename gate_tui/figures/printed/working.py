"""Worked arithmetic, in columns and colours as on the screen."""

from collections.abc import Sequence

from rich.cells import cell_len

from gate_tui.figures.printed.panel import Panel
from gate_tui.figures.printed.style import colour_of, fonts
from gate_tui.maths.statement import Statement
from gate_tui.text.lines import text_of, wrapped
from gate_tui.text.palette import COLOURS
from gate_tui.text.theme import Look

_CELL_WIDTH, _CELL_HEIGHT = 0.6021, 1.5  # of DejaVu Sans Mono, in its own size
_SIZES = (13, 12, 11, 10, 9, 8, 7, 6)  # in points
_MARGIN, _TOP = 0.2, 0.75  # inches


def draw_working(title: str, statements: Sequence[Statement], panel: Panel) -> None:
    """Takes the largest type at which it all fits. At the smallest, the last lines may be left out."""
    panel.heading(title, left=_MARGIN)
    for size in _SIZES:
        width, height = (size * each / 72 for each in (_CELL_WIDTH, _CELL_HEIGHT))
        lines = wrapped(statements, int((panel.width - 2 * _MARGIN) / width), Look())
        if len(lines) <= (room := int((panel.height - _TOP) / height)):
            break
    family = fonts("DejaVu Sans Mono")
    for row, line in enumerate(lines if len(lines) <= room else [*lines[: room - 1], (("…", ""),)]):
        for place, (text, role) in enumerate(line):
            left, down = _MARGIN + cell_len(text_of(line[:place])) * width, _TOP + row * height
            weight = "bold" if COLOURS[role].bold else "normal"
            across, up = left / panel.width, 1 - down / panel.height
            panel.area.text(across, up, text, size=size, family=family, color=colour_of(role), weight=weight)
