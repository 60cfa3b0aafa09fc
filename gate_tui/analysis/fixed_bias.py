"""Whether any weights get every row right when the bias cannot move."""

from fractions import Fraction
from functools import lru_cache

import numpy as np
from msgspec import Struct

from gate_tui.analysis.findings import rows_of
from gate_tui.analysis.linear_program import solve
from gate_tui.analysis.margin import Margin, margin_of
from gate_tui.analysis.nearest import nearest_point
from gate_tui.analysis.separability import MOST_CLASHING_ROWS, roundings
from gate_tui.maths.neuron import NEGATIVE, POSITIVE, Array, Neuron, as_floats
from gate_tui.maths.numbers import Number
from gate_tui.training.scenario import Scenario


class FixedBias(Struct, frozen=True, eq=False):
    is_possible: bool | None  # None if the solver cannot tell
    exact: bool = False
    neuron: Neuron | None = None  # gets every row right, under the tie rule in use
    margin: Margin | None = None  # of the vectors x, if a boundary through the origin clears every row


@lru_cache(maxsize=64)
def with_fixed_bias(scenario: Scenario, output: int, bias: Number) -> FixedBias:
    rows, sides = rows_of(scenario.samples, scenario.scaling), scenario.samples.sides[:, output]
    cared, offset = np.flatnonzero(sides), Fraction(bias) - Fraction(scenario.conventions.cutoff)
    if not len(cared):
        return FixedBias(True, True, Neuron(np.full(rows.inputs.shape[1], Fraction(0)), bias))
    points = rows.whole[0][cared].astype(object) if rows.whole else rows.with_ones(cared)
    points *= sides[cared, None].astype(points.dtype)
    may_tie = {"positive": POSITIVE, "negative": NEGATIVE}.get(scenario.conventions.at_zero)
    is_strict = sides[cared] != may_tie
    if band := Fraction(scenario.conventions.dead_band):
        # A row must now pass the band as well as the bias. The last unknown scales both, so it is positive.
        unit = Fraction(1, offset.denominator * band.denominator) if rows.whole else Fraction(1)
        by_side = np.array([0, (offset - band) / unit, (-offset - band) / unit])
        by_side = by_side // 1 if rows.whole else as_floats(by_side)
        points[:, -1] = np.abs(points[:, -1]) * by_side[sides[cared]]
        offset = unit
    if offset:
        # Any bias of the same sign would do as well, since the weights can be scaled to suit.
        points = np.vstack((points, [0] * (points.shape[1] - 1) + [1 if offset > 0 else -1]))
        is_strict = np.append(is_strict, True)
    else:
        points = points[:, :-1]
    # A boundary that touches no row comes first, since only that has a margin.
    for strict in [is_strict] if is_strict.all() else [np.full(len(points), True), is_strict]:
        is_possible, found = _find_weights(points, strict)
        if found is not None:
            weights = found[:-1] * offset / found[-1] if offset else found
            has_margin = not offset and strict.all()
            margin = margin_of(rows, sides, Neuron(weights, 0), through_origin=True) if has_margin else None
            return FixedBias(True, rows.whole is not None, Neuron(weights, bias), margin)
    return FixedBias(is_possible, rows.whole is not None and is_possible is not None)


def _find_weights(points: Array, strict: Array) -> tuple[bool | None, Array | None]:
    """Looks for a u with points·u > 0 in the strict rows and ≥ 0 in the rest. Whole points are checked exactly."""
    if (strict & ~points.any(axis=1).astype(bool)).any():  # no weights move the z of a row of zeros
        return False, None
    is_whole, sizes = points.dtype == object, np.abs(points).max(axis=0)
    sizes = np.where(sizes == 0, 1, sizes)
    solved = solve(as_floats(points / sizes), strict.astype(float))
    if solved.solution is not None and not is_whole:
        return True, solved.solution / sizes
    if solved.solution is not None:
        for found in roundings(np.array(list(map(Fraction, solved.solution))) / sizes):
            reach = points @ found
            if (reach >= 0).all() and (reach[strict] > 0).all():
                return True, np.array(list(map(Fraction, found)))
    clashing = solved.clashing
    if len(clashing) and not is_whole:
        return False, None
    if 0 < len(clashing) <= MOST_CLASHING_ROWS:
        nearest = nearest_point(points[clashing], range(len(clashing)), 1)
        if not nearest.point.any() and strict[clashing[nearest.rows]].any():
            return False, None
    return None, None
