"""One plot's share of a page: its heading, axes, legend and notes.

It is laid out in inches, and not by matplotlib's own engines, so that a plot stays still from page to page.
"""

import re
from collections.abc import Sequence
from typing import TypeAlias

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from rich.cells import cell_len

from gate_tui.figures.printed.style import colour_of
from gate_tui.text.lines import paragraph, text_of
from gate_tui.text.theme import Look

Entries: TypeAlias = list[tuple[Artist, str]]  # of a legend
Notes: TypeAlias = Sequence[tuple[str, str]]  # each with its role

_LEFT, _RIGHT, _TOP, _UNDER_AXIS, _NOTE_LINE, _LEGEND_LINE = 0.8, 0.25, 0.65, 0.58, 0.165, 0.23
_NOTE_LETTERS, _LEGEND_LETTERS, _HEADING_LETTERS = 15, 13, 9  # to the inch


class Panel:
    def __init__(self, area: SubFigure, least_legend_rows: int = 0) -> None:
        self.area, self._least_legend_rows = area, least_legend_rows
        self.width: float = area.bbox.width / area.dpi
        self.height: float = area.bbox.height / area.dpi
        self._notes_height = 0.0

    def axes(self, title: str, subtitle: str = "", notes: Notes = ()) -> Axes:
        self.heading(title)
        self._write(subtitle, _LEFT, 0.53, size=10.5, weight="normal")
        self._notes_height = self.write_notes(notes)
        return self.area.add_axes(self._above(self._least_legend_rows))

    def heading(self, title: str, left: float = _LEFT) -> None:
        self._write(title, left, 0.3, size=12, weight="bold")

    def _write(self, text: str, left: float, down: float, size: float, weight: str) -> None:
        size = min(size, 12 * (self.width - left) * _HEADING_LETTERS / max(1, cell_len(text)))
        self.area.text(left / self.width, 1 - down / self.height, text, size=size, weight=weight)

    def write_notes(self, notes: Notes, bottom: float = 0.1) -> float:
        """Returns the inches that they take."""
        letters = int((self.width - _LEFT - 0.1) * _NOTE_LETTERS)
        unbroken = (
            (re.sub(" ([=+]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text), role)
            for text, role in notes
        )
        lines = [
            (text_of(line), role)
            for text, role in unbroken
            if text
            for line in paragraph(text, letters, Look())
        ]
        for place, (line, role) in enumerate(reversed(lines)):
            up = (bottom + place * _NOTE_LINE) / self.height
            self.area.text(_LEFT / self.width, up, line, size=9, color=colour_of(role))
        return len(lines) * _NOTE_LINE + 0.08

    def legend(self, axes: Axes, entries: Entries) -> None:
        """Puts it between the axes and the notes."""
        if not entries:
            return
        handles, labels = [each for each, _ in entries], [label for _, label in entries]
        columns = self._legend_columns(labels)
        rows = max(self._least_legend_rows, -(-len(labels) // columns))
        axes.set_position(self._above(rows))
        corner = (_LEFT - 0.12) / self.width, (self._notes_height + rows * _LEGEND_LINE + 0.08) / self.height
        spacing = {"handlelength": 1.6, "handletextpad": 0.5, "columnspacing": 1.3}
        self.area.legend(handles, labels, loc="upper left", bbox_to_anchor=corner, ncols=columns, **spacing)

    def plot_box(self) -> tuple[float, float, float, float]:
        """Returns left, bottom, width and height as shares of the panel, for plots that have no legend."""
        return self._above(0)

    def _above(self, legend_rows: int) -> tuple[float, float, float, float]:
        bottom = self._notes_height + legend_rows * _LEGEND_LINE + _UNDER_AXIS
        width, height = self.width - _LEFT - _RIGHT, max(1.0, self.height - bottom - _TOP)
        return _LEFT / self.width, bottom / self.height, width / self.width, height / self.height

    def _legend_columns(self, labels: Sequence[str]) -> int:
        """Returns the most columns that fit. A legend is filled one column after another."""
        for rows in range(1, len(labels)):
            widths = [
                max(map(cell_len, labels[start : start + rows])) for start in range(0, len(labels), rows)
            ]
            if sum(0.5 + letters / _LEGEND_LETTERS for letters in widths) <= self.width - _LEFT:
                return len(widths)
        return 1
