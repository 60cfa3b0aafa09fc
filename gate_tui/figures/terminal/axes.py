"""An axis: its range, in exact numbers so that any magnitude fits, and its round-numbered ticks."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gate_tui.maths.numbers import Number, show
from gate_tui.text.lines import Line


class Axis(NamedTuple):
    low: Fraction
    high: Fraction
    whole: bool = False  # ticks only at whole numbers

    @property
    def span(self) -> Fraction:
        return self.high - self.low

    def unit(self, value: Number) -> float:
        """Returns 0 at the low end and 1 at the high."""
        return float((Fraction(value) - self.low) / self.span)


def axis_around(low: Number, high: Number, cells: int, spanned: int, whole: bool = False) -> Axis:
    """Returns an axis of that many cells, where `low` and `high` fall in the middles of two that are `spanned`
    apart.
    """
    lowest, highest = Fraction(low), Fraction(high)
    if lowest == highest:
        room = abs(lowest) / 2 or Fraction(1)
        lowest, highest = lowest - room, highest + room
    spanned = max(1, spanned)
    cell, spare = (highest - lowest) / spanned, max(0, cells - 1 - spanned)
    return Axis(lowest - cell * (spare - spare // 2), highest + cell * (spare // 2), whole)


def round_step(least: Fraction) -> Fraction:
    """Returns the smallest 1, 2 or 5 times a power of ten that is at least this."""
    power = Fraction(10) ** math.floor(math.log10(least.numerator) - math.log10(least.denominator))
    return next(power * times for times in (1, 2, 5, 10, 20) if power * times >= least)


@lru_cache(maxsize=64)
def ticks(axis: Axis, cells: int, apart: int) -> dict[int, str]:
    """Labels by the cell that they belong to, counted from the low end, at least `apart` cells apart."""
    spacing = max(round_step(axis.span * apart / max(1, cells - 1)), Fraction(axis.whole))
    values = [
        spacing * times for times in range(math.ceil(axis.low / spacing), math.floor(axis.high / spacing) + 1)
    ]
    return {math.floor(axis.unit(value) * (cells - 1) + 0.5 + 1e-9): str(show(value)) for value in values}


def side_labels(axis: Axis, rows: int, apart: int = 2) -> list[str]:
    """Returns a label or blanks for each row, top first, all of one width."""
    labels = ticks(axis, rows, apart)
    width = max(map(len, labels.values()), default=0)
    return [labels.get(row, "").rjust(width) + " " for row in reversed(range(rows))]


def bottom_labels(axis: Axis, indent: int, columns: int, fill: str = " ") -> Line:
    widest = max(map(len, ticks(axis, columns, 6).values()), default=0)
    text = ""
    for column, label in ticks(axis, columns, max(6, widest + 3)).items():
        start = min(max(0, indent + column - len(label) // 2), indent + columns - len(label))
        if start > len(text) or (not text and start >= 0):
            text = text.ljust(start, fill) + label
    return ((text.ljust(indent + columns, fill), "quiet" if fill == " " else ""),)


def beside(labels: Sequence[str], lines: Sequence[Line]) -> list[Line]:
    return [
        ((label, "quiet" if label.strip() else ""), *line) for label, line in zip(labels, lines, strict=True)
    ]
