"""A grid of styled cells to draw on. Columns count from the left, and rows from the top."""

from functools import cache

import numpy as np

from gate_tui.maths.neuron import Array
from gate_tui.text.lines import Line, cells_of
from gate_tui.text.palette import COLOURS, on
from gate_tui.text.theme import Look

_NAMES = tuple(COLOURS)


class Canvas:
    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        self._glyphs = np.full((height, width), " ", dtype=object)
        self._roles = np.zeros((height, width), dtype=np.int16)
        self._tints = np.zeros((height, width), dtype=np.int16)  # the ground that a mark gets in each cell
        self.taken = np.zeros((height, width), dtype=bool)

    def tint(self, halves: Array, middles: Array, colours: list[str]) -> None:
        """Colours each cell's upper and lower half, by places in `colours`. Marks keep its middle's as their ground."""
        codes = np.array([_NAMES.index(name) for name in colours], dtype=np.int16)
        upper, lower = codes[halves[::2]], codes[halves[1::2]]
        is_split, is_lower_only = upper != lower, upper == 0
        self._glyphs[is_split] = "▀"
        self._glyphs[is_split & is_lower_only] = "▄"
        split = np.where(is_lower_only, lower, upper + lower * len(_NAMES))
        self._roles = np.where(is_split, split, upper * len(_NAMES))
        self._tints = codes[middles] * len(_NAMES)

    def shade(self, halves: Array, colour: str) -> None:
        """Tints some half cells, over whatever is in their cells."""
        upper, lower, code = halves[::2], halves[1::2], _NAMES.index(colour)
        self._tints[upper & lower] = code * len(_NAMES)
        for cells, glyph in ((upper & ~lower, "▀"), (lower & ~upper, "▄"), (upper & lower, " ")):
            self.fill(cells, glyph, colour)

    def fill(self, cells: Array, glyphs: str | Array, role: str) -> None:
        """Draws one glyph in these cells, or each cell's own from an array."""
        self._glyphs[cells] = self.look.text(glyphs) if isinstance(glyphs, str) else glyphs[cells]
        self._roles[cells] = _code(role) if " on " in role else self._tints[cells] + _code(role)
        self.taken |= cells

    def width_of(self, text: str) -> int:
        return len(cells_of(self.look.text(text)))

    def is_free(self, column: int, row: int, width: int) -> bool:
        is_inside = 0 <= row < self.height and 0 <= column <= self.width - width
        return is_inside and not self.taken[row, column : column + width].any()

    def put(self, column: int, row: int, text: str, role: str = "") -> int:
        """Writes text if all of it is on the canvas. Returns the column after it."""
        cells = list(cells_of(self.look.text(text)))
        end = column + len(cells)
        if not (0 <= row < self.height and 0 <= column < end <= self.width):
            return end
        # Half of a wide character cannot be left behind.
        if column and self._glyphs[row, column] == "":
            self._glyphs[row, column - 1] = " "
        if end < self.width and self._glyphs[row, end] == "":
            self._glyphs[row, end] = " "
        self._glyphs[row, column:end] = cells
        self._roles[row, column:end] = (
            _code(role) if " on " in role else self._tints[row, column:end] + _code(role)
        )
        self.taken[row, column:end] = True
        return end

    def write(self, column: int, row: int, line: Line) -> int:
        for text, role in line:
            column = self.put(column, row, text, role)
        return column

    def lines(self, columns: slice = slice(None), rows: slice = slice(None)) -> list[Line]:
        glyphs, roles = self._glyphs[rows, columns].tolist(), self._roles[rows, columns]
        ends: list[list[int]] = [[] for _ in glyphs]
        for row, column in zip(
            *(index.tolist() for index in (roles[:, 1:] != roles[:, :-1]).nonzero()), strict=True
        ):
            ends[row].append(column + 1)
        return [
            tuple(
                [
                    ("".join(cells[start:end]), _role(codes[start]))
                    for start, end in zip([0, *cuts], [*cuts, len(cells)], strict=True)
                ]
            )
            for cells, codes, cuts in zip(glyphs, roles.tolist(), ends, strict=True)
        ]


@cache
def _code(role: str) -> int:
    name, _, ground = role.partition(" on ")
    return _NAMES.index(name) + _NAMES.index(ground) * len(_NAMES)


@cache
def _role(code: int) -> str:
    ground, name = divmod(code, len(_NAMES))
    return on(_NAMES[name], _NAMES[ground])
