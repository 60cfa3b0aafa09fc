"""An axis whose ticks are round numbers, each in the middle of a cell and all the same distance apart.

Its numbers are exact, so that any magnitude fits.
"""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gate_tui.maths.numbers import Number, round_step, show


class Axis(NamedTuple):
    low: Fraction  # in the middle of the first cell; a whole multiple of `cell`
    cell: Fraction
    cells: int
    ticks: tuple[tuple[int, str], ...]  # each one's cell, counted from the low end, and its label

    @property
    def span(self) -> Fraction:
        return self.cell * (self.cells - 1)

    def unit(self, value: Number) -> float:
        """Returns 0 at the low end and 1 at the high."""
        return float((Fraction(value) - self.low) / self.span)

    def value_at(self, index: int) -> Fraction:
        """Returns a round number that lies in that cell."""
        step = round_step(self.cell / 3)
        return round((self.low + index * self.cell) / step) * step

    @property
    def label_width(self) -> int:
        return max((len(label) for _, label in self.ticks), default=0)


def axis_around(low: Number, high: Number, cells: int, spanned: int, apart: int, whole: bool) -> Axis:
    """Centres the range on an axis, where it spans at most `spanned` cells. Ticks are at least `apart` cells apart."""
    lowest, highest = Fraction(low), Fraction(high)
    if lowest == highest:
        room = abs(lowest) / 2 or Fraction(1)
        lowest, highest = lowest - room, highest + room
    least = (highest - lowest) / max(1, spanned)
    first = max(round_step(least * apart), Fraction(whole))
    steps = [first, *(step for step in [round_step(first * Fraction(3, 2))] if 2 * step <= highest - lowest)]
    cell, step = min((step / (step // least), step) for step in steps)
    start = math.floor((lowest + highest) / 2 / cell - Fraction(cells - 2, 2))
    return _axis(start, cell, cells, int(step / cell))


@lru_cache(maxsize=64)
def axis_from_zero(low: Number, high: Number, cells: int, whole: bool) -> Axis:
    """Covers 0 and the range. Where there is room, every whole number has a cell of its own."""
    lowest, highest = Fraction(min(low, 0)), Fraction(max(high, 0))
    span = highest - lowest or Fraction(1)
    gaps = max(1, cells - 2 if lowest < 0 < highest else cells - 1)
    is_exact = whole and span <= gaps
    least = Fraction(1, gaps // span) if is_exact else span / gaps
    # Where a row stands for several values, not every row is labelled, so that few points are misread.
    step = max(round_step(least * (1 if gaps < (7 if is_exact else 4) else 2)), Fraction(whole))
    every = step // least
    cell = step / every
    return _axis(math.floor(lowest / cell), cell, cells, every)


@lru_cache(maxsize=64)
def axis_of_counts(last: int, cells: int) -> Axis:
    """Runs from 0 to at least `last` across the page. It grows in jumps, so that it seldom moves."""
    least = max(round_step(Fraction(max(last, 5))), Fraction(5)) / (cells - 1)
    step = max(round_step(least * max(5, len(str(last)) + 3)), Fraction(1))
    every = step // least
    return _axis(0, step / every, cells, every)


def _axis(start: int, cell: Fraction, cells: int, every: int) -> Axis:
    ticked = range(-start % every, cells, every)
    return Axis(
        start * cell, cell, cells, tuple((index, str(show((start + index) * cell))) for index in ticked)
    )
