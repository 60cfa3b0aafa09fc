"""Whether a line separates the rows. HiGHS finds the answer, and exact arithmetic checks it."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

import numpy as np
from msgspec import Struct

from gate_tui import limits
from gate_tui.analysis.linear_program import solve
from gate_tui.analysis.nearest import nearest_point, whole_multiple
from gate_tui.data.scaling import UnitRange, by_blocks
from gate_tui.maths.neuron import Array, Neuron, as_floats
from gate_tui.maths.numbers import Number

_MOST_CHECKED_CELLS = 1_000_000
MOST_CLASHING_ROWS = 120
_MOST_SEARCHED_INPUTS = 24  # up to here an exact search takes over where floats fail
_EXACT_ROUNDS = 300
_SCALES = (*range(1, 13), *(10**power for power in range(2, 17)))


class Separable(Struct, frozen=True, eq=False):
    neuron: Neuron  # gets every row right, with no z of 0
    exact: bool


class Clash(Struct, frozen=True, eq=False):
    """Rows with positive multipliers λ for which Σ λ·s·(x, 1) = 0."""

    rows: tuple[int, ...]
    multipliers: tuple[Number, ...]
    exact: bool


class Rows:
    """A table's inputs in the forms that the analysis needs, shared by all its outputs."""

    def __init__(self, inputs: Array) -> None:
        self.inputs = inputs

    @cached_property
    def whole(self) -> tuple[Array, int] | None:
        """Each (x, 1) times one number that makes them all whole, and that number. None if too large."""
        if self.inputs.size > _MOST_CHECKED_CELLS:
            return None
        ratios = [cell.as_integer_ratio() for cell in self.inputs.ravel().tolist()]
        common = 1
        for bottom in {bottom for _, bottom in ratios}:
            common = math.lcm(common, bottom)
            if common.bit_length() > 4 * limits.DENOMINATOR_DIGITS:
                return None
        cells = np.array([top * (common // bottom) for top, bottom in ratios], dtype=object).reshape(
            self.inputs.shape
        )
        table = np.column_stack((cells, np.full(len(cells), common, dtype=object)))
        return table.astype(np.int64) if np.abs(table).max() < 2**24 else table, common

    @cached_property
    def is_small_whole(self) -> bool:
        """Such rows go to HiGHS as they are, and it then finds small whole weights."""
        return self.whole is not None and self.whole[1] == 1 and np.abs(self.whole[0]).max() <= 100

    @cached_property
    def unit(self) -> UnitRange:
        return UnitRange.of(self.inputs)

    def signed(self, sides: Array) -> Array:
        """Returns each of `floats` times its side, without the rows whose side is 0."""
        points: Array = self.floats[sides != 0]
        points *= sides[sides != 0, None]
        return points

    @cached_property
    def floats(self) -> Array:
        if self.whole and self.is_small_whole:
            return self.whole[0].astype(float)
        return by_blocks(
            lambda rows: np.column_stack((self.unit.apply(rows), np.ones(len(rows)))), self.inputs
        )

    @cached_property
    def codes(self) -> Array | None:
        """Each row's bits as a number, if it is a truth table."""
        if not self.is_small_whole or self.inputs.shape[1] > limits.GATE_INPUTS:
            return None
        cells = self.floats[:, :-1]
        is_binary = ((cells == cells.min()) | (cells == cells.max())).all()
        return (cells == cells.max()) @ (1 << np.arange(cells.shape[1])) if is_binary else None

    def with_ones(self, rows: Array) -> Array:
        """Returns those rows as (x, 1), in floats and unscaled."""
        inputs = self.inputs if len(rows) == len(self.inputs) else self.inputs[rows]
        return np.column_stack((as_floats(inputs), np.ones(len(rows))))

    def unscaled(self, solution: Array) -> Array:
        """Turns weights and a bias for `floats` into those for the rows as they are."""
        *weights, bias = map(Fraction, solution.tolist())
        if not self.is_small_whole:
            weights = [w / (2 * Fraction(span)) for w, span in zip(weights, self.unit.half_span, strict=True)]
            bias -= sum(w * Fraction(low) for w, low in zip(weights, self.unit.low, strict=True))
        return np.array([*weights, bias])


def decide(rows: Rows, sides: Array) -> Separable | Clash:
    """Finds weights that separate the rows, or a clash. The bias is free, and rows whose side is 0 are left out."""
    cared = np.flatnonzero(sides)
    signs = sides[cared, None].astype(int)
    points = rows.whole[0][cared] * signs if rows.whole else None
    if not len(cared):
        return Separable(Neuron(np.full(rows.inputs.shape[1], Fraction(0)), Fraction(1)), True)
    if points is not None and (pairs := _opposed_pairs(rows, sides)):
        verdict = _searched(points, cared, np.searchsorted(cared, pairs).tolist(), 1)
        if verdict:
            return verdict
    solved = solve(rows.signed(sides), np.ones(len(cared)))
    if solved.solution is not None and points is not None:
        for candidate in roundings(rows.unscaled(solved.solution)):
            if _separates(points, candidate):
                return Separable(_neuron(candidate), True)
    if points is not None and len(solved.clashing) <= MOST_CLASHING_ROWS:
        rounds = _EXACT_ROUNDS if rows.inputs.shape[1] <= _MOST_SEARCHED_INPUTS else 1
        if verdict := _searched(points, cared, solved.clashing.tolist() or [0], rounds):
            return verdict
    if solved.solution is not None:
        *weights, bias = (float(min(max(value, -1e308), 1e308)) for value in rows.unscaled(solved.solution))
        return Separable(Neuron(np.array(weights), bias), False)
    order = solved.clashing.argsort()
    shares = solved.multipliers[order] / solved.multipliers.max(initial=0)
    return Clash(tuple(cared[solved.clashing[order]].tolist()), tuple(shares.tolist()), False)


def _searched(points: Array, cared: Array, start: list[int], rounds: int) -> Separable | Clash | None:
    nearest = nearest_point(points, start, rounds)
    order = np.argsort(nearest.rows)
    rows, multipliers = np.array(nearest.rows)[order], whole_multiple(nearest.shares[order])
    if min(multipliers) > 0 and not (multipliers @ points[rows].astype(object)).any():
        return Clash(tuple(cared[rows].tolist()), tuple(map(Fraction, multipliers)), True)
    found = next((weights for weights in roundings(nearest.point) if _separates(points, weights)), None)
    return None if found is None else Separable(_neuron(found), True)


def _opposed_pairs(rows: Rows, sides: Array) -> list[int]:
    """Returns the easiest clash to follow: an input that turns the output on in one pair of rows and off in another."""
    if rows.codes is None:
        return []
    inputs = rows.inputs.shape[1]
    row_of = np.full(2**inputs, -1)
    row_of[rows.codes] = np.arange(len(sides))
    side_of = np.where(row_of >= 0, sides[row_of], 0)
    best: tuple[int, list[int]] = (inputs + 1, [])
    for bit in 1 << np.arange(inputs):
        off = np.flatnonzero(np.arange(2**inputs) & bit == 0)
        rise = side_of[off | bit] - side_of[off]
        up, down = off[rise == 2][:64], off[rise == -2][:64]
        if len(up) and len(down):
            apart = np.bitwise_count(up[:, None] ^ down)
            first, second = np.unravel_index(apart.argmin(), apart.shape)
            codes = [up[first], up[first] | bit, down[second], down[second] | bit]
            best = min(best, (int(apart.min()), sorted(row_of[codes].tolist())))
    return best[1]


def roundings(vector: Array) -> Iterator[Array]:
    """Yields whole numbers in about these proportions, smallest first."""
    largest = max(map(abs, vector)) or 1
    for base in (vector, vector / largest) if 1 <= largest < 1000 else (vector / largest,):
        for scale in _SCALES[:12] if base is vector else _SCALES:
            yield whole_multiple(np.array([Fraction(round(value * scale)) for value in base]))
    yield whole_multiple(vector)


def _separates(points: Array, weights: Array) -> bool:
    small = points.dtype != object and sum(map(abs, weights)) < 2**38
    dtype = np.int64 if small else object
    # Most guesses fail on the first rows already.
    return all(
        (block.astype(dtype, copy=False) @ weights.astype(dtype) > 0).all()
        for block in (points[:256], points[256:])
    )


def _neuron(vector: Array) -> Neuron:
    *weights, bias = map(Fraction, vector)
    return Neuron(np.array(weights), bias)
