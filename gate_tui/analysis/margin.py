"""The margin and radius of the vectors (x, 1), and Novikoff's bound on the perceptron's mistakes."""

import math
from fractions import Fraction

import numpy as np
from msgspec import Struct

from gate_tui.analysis.nearest import nearest_point
from gate_tui.analysis.separability import Rows
from gate_tui.maths.neuron import Array, Neuron

_FLOAT_ROUNDS, _EXACT_ROUNDS = 2000, 100
_MOST_EXACT_INPUTS = 24


class Margin(Struct, frozen=True):
    margin_squared: Fraction
    radius_squared: Fraction
    exact: bool  # otherwise it is that of the best weights found, so the true margin is no smaller
    through_origin: bool  # of the vectors x, for a neuron with no bias
    direction: tuple[float, ...]  # of the weights that have this margin, with any bias last; its length is 1

    @property
    def bound(self) -> int:
        """The most mistakes, from zero weights."""
        return math.floor(
            self.radius_squared / self.margin_squared * (1 if self.exact else Fraction(10**9 + 1, 10**9))
        )


def margin_of(rows: Rows, sides: Array, neuron: Neuron, *, through_origin: bool = False) -> Margin | None:
    """Finds the widest margin. The neuron may be any that separates the rows."""
    cared = np.flatnonzero(sides)
    if not len(cared):
        return None
    signs = sides[cared, None].astype(int)
    largest = Fraction(1 if rows.is_small_whole else max(1, rows.inputs.max(), -rows.inputs.min()))
    columns = slice(-1 if through_origin else None)
    points = rows.with_ones(cared)[:, columns]
    points *= signs / float(largest)
    with np.errstate(all="ignore"):
        estimate = nearest_point(points, [0], _FLOAT_ROUNDS)
    if rows.whole and rows.inputs.shape[1] <= _MOST_EXACT_INPUTS:
        whole, common = rows.whole[0][cared, columns] * signs, rows.whole[1]
        nearest = nearest_point(whole, estimate.rows, _EXACT_ROUNDS)
        if nearest.settled and nearest.point.any():
            radius_squared = Fraction(int((whole * whole).sum(axis=1).max()), common**2)
            margin_squared, best = nearest.point @ nearest.point / common**2, _unit(nearest.point)
            return Margin(margin_squared, radius_squared, True, through_origin, tuple(best.tolist()))
    found = np.array([*map(Fraction, neuron.weights), Fraction(neuron.bias)])[columns]
    best = max(map(_unit, (estimate.point, found)), key=lambda direction: (points @ direction).min())
    if not (margin := (points @ best).min()) > 0:
        return None
    return Margin(
        (Fraction(margin) * largest) ** 2,
        Fraction(np.einsum("ij,ij->i", points, points).max()) * largest**2,
        False,
        through_origin,
        tuple(best.tolist()),
    )


def _unit(vector: Array) -> Array:
    scaled = (vector / (max(map(abs, vector)) or 1)).astype(float)
    unit: Array = scaled / (np.linalg.norm(scaled) or 1)
    return unit
