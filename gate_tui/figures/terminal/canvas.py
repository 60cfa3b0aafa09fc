"""A grid of styled cells that plotext draws on. Coordinates run from 0 to 1, left to right and bottom to top."""

from functools import lru_cache
from importlib import import_module
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gate_tui.maths.neuron import Array
from gate_tui.text.lines import Line, cells_of
from gate_tui.text.theme import INKS, Look

_ROLES = tuple(INKS)
_CODES = {role: code for code, role in enumerate(_ROLES)}
# A cell's glyph by which of its thinner rows are inked, the top one worth 1. Half blocks are in every
# font, which plotext's own quadrant blocks are not.
_HALF_BLOCKS = " ▀▄█"
_ASCII_HEIGHTS = " '--.|-|"


class Stroke(NamedTuple):
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    role: str
    glyph: str | None = None  # None for the finest line that the look allows


class Canvas:
    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self._look = width, height, look
        self._glyphs = np.full((height, width), " ", dtype=object)
        self._roles = np.zeros((height, width), dtype=np.uint8)
        self.taken = np.zeros((height, width), dtype=bool)

    def cells(self, xs: Array, ys: Array) -> tuple[Array, Array]:
        """Columns and rows. As in plotext, 0 and 1 are the middles of the outermost cells."""
        return cell_index(xs, self.width), self.height - 1 - cell_index(ys, self.height)

    def centres(self) -> tuple[Array, Array]:
        """Returns each cell's x and y, ready to broadcast."""
        return np.linspace(0, 1, self.width)[None, :], np.linspace(1, 0, self.height)[:, None]

    def corners(self) -> tuple[Array, Array]:
        """Returns the corners of the cells' upper and lower halves."""
        across, down = 0.5 / max(1, self.width - 1), 0.5 / max(1, self.height - 1)
        xs, ys = (
            np.linspace(-across, 1 + across, self.width + 1),
            np.linspace(1 + down, -down, 2 * self.height + 1),
        )
        return xs[None, :], ys[:, None]

    def contour(self, region: Array, role: str, glyph: str | None = None) -> None:
        """Draws the edges between regions, given the region at each of the `corners`."""
        corner = region[:-1, :-1]
        halves = (corner != region[1:, :-1]) | (corner != region[:-1, 1:])
        glyphs = " " + 3 * self._look.text(glyph) if glyph else " '.*" if self._look.ascii else _HALF_BLOCKS
        self._ink(np.array(list(glyphs))[halves[::2] + 2 * halves[1::2]], role)

    def stroke(self, stroke: Stroke) -> None:
        """Joins the points with straight lines."""
        if self._look.braille and not stroke.glyph:
            drawn = _plotted(stroke, "braille", self.width, self.height, 1)
        else:
            glyphs = self._glyphs_for(stroke)
            split = len(glyphs).bit_length() - 1
            thin_rows = _plotted(stroke, "o", self.width, self.height, split) != " "
            worths = 1 << np.arange(split)[:, None]
            drawn = np.array(list(glyphs))[(thin_rows.reshape(self.height, split, -1) * worths).sum(axis=1)]
        self._ink(drawn, stroke.role)

    def _ink(self, drawn: Array, role: str) -> None:
        inked = drawn != " "
        self._glyphs[inked] = drawn[inked]
        self._roles[inked] = _CODES[role]
        self.taken |= inked

    def shade(self, region: Array, pattern: Array, glyph: str, role: str) -> None:
        """Fills a region's free cells. One role over the gaps too means one escape sequence a row."""
        free = region & ~self.taken
        crowded = self.taken.copy()
        crowded[:, 1:] |= self.taken[:, :-1]
        crowded[:, :-1] |= self.taken[:, 1:]
        self._glyphs[region & pattern & ~crowded] = self._look.text(glyph)
        self._roles[free] = _CODES[role]

    def fill(self, cells: Array, glyph: str, role: str) -> None:
        self._glyphs[cells], self._roles[cells] = self._look.text(glyph), _CODES[role]
        self.taken |= cells

    def width_of(self, text: str) -> int:
        return len(cells_of(self._look.text(text)))

    def put(self, column: int, row: int, text: str, role: str) -> None:
        """Writes text if all of it is on the canvas."""
        cells = list(cells_of(self._look.text(text)))
        if not (0 <= row < self.height and 0 <= column <= self.width - len(cells)):
            return
        end = column + len(cells)
        # Half of a wide character cannot be left behind.
        if column and self._glyphs[row, column] == "":
            self._glyphs[row, column - 1] = " "
        if end < self.width and self._glyphs[row, end] == "":
            self._glyphs[row, end] = " "
        self._glyphs[row, column:end] = cells
        self._roles[row, column:end] = _CODES[role]
        self.taken[row, column:end] = True

    def lines(self) -> list[Line]:
        lines = []
        edges = (self._roles[:, 1:] != self._roles[:, :-1]).nonzero()
        cuts: list[list[int]] = [[0] for _ in range(self.height)]
        for row, column in zip(*(index.tolist() for index in edges), strict=True):
            cuts[row].append(column + 1)
        for glyphs, roles, starts in zip(self._glyphs.tolist(), self._roles.tolist(), cuts, strict=True):
            spans = pairwise([*starts, self.width])
            lines.append(tuple(("".join(glyphs[start:end]), _ROLES[roles[start]]) for start, end in spans))
        return lines

    def _glyphs_for(self, stroke: Stroke) -> str:
        """ASCII has slashes for a steep line, and three heights for a shallow one."""
        if stroke.glyph or not self._look.ascii:
            return " " + self._look.text(stroke.glyph) if stroke.glyph else _HALF_BLOCKS
        across = (stroke.xs[-1] - stroke.xs[0]) * self.width
        up = (stroke.ys[-1] - stroke.ys[0]) * self.height
        if abs(up) < 0.6 * abs(across):
            return _ASCII_HEIGHTS if up else " -"
        return " |" if abs(up) > 3 * abs(across) else " /" if up * across > 0 else " \\"


def preload() -> None:
    """Imports plotext now, so that the first key need not."""
    import_module("plotext")


def cell_index(fractions: Array, size: int) -> Array:
    index: Array = np.floor(fractions * (size - 1) + 0.5 + 1e-9).astype(int)
    return index


@lru_cache(maxsize=16)
def _plotted(stroke: Stroke, marker: str, width: int, height: int, split: int) -> Array:
    """Returns the stroke as plotext draws it, with each row split into that many thinner ones."""
    import plotext

    # plotext aborts the process on NaN, and on a line that reaches far outside its axes.
    xs, ys = (np.clip(np.nan_to_num(np.asarray(values, dtype=float)), 0, 1).tolist() for values in stroke[:2])
    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear.data()
    figure.plot_size(width, height * split)
    figure.axes(False)
    thin_row = 1 / (split * max(1, height - 1))
    overhang = thin_row * (split - 1) / 2
    # A row's middle lies between its halves; rounding both ways kinks a line.
    nudge = thin_row / 10 if split == 2 else 0
    figure.ruler("x").lim(0, 1).ticks([])
    figure.ruler("y").lim(nudge - overhang, 1 + nudge + overhang).ticks([])
    figure.draw(figure.signal(xs, ys, marker=marker).lines())
    rows: list[str] = figure.build().string(colorless=True).split("\n")
    return np.array([row.ljust(width) for row in rows[: height * split]]).view("U1").reshape(-1, width)
