"""Solves linear inequalities in floats, with HiGHS."""

from typing import NamedTuple

import numpy as np

from gate_tui.rules.neuron import Array

_FEWEST_ADDED = 32
_TOLERANCE = 1e-6


class Solved(NamedTuple):
    """A solution; or the inequalities that clash, with the multipliers that show it; or, if HiGHS gave up, neither."""

    solution: Array | None
    clashing: Array
    multipliers: Array


def solve(points: Array, least: Array) -> Solved:
    """The u of least total size with points·u ≥ least.

    Few rows decide the answer, so rows are handed to HiGHS only once they are found violated.
    """
    import highspy

    size = points.shape[1]
    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    for option, value in (("output_flag", False), ("presolve", "off"), ("solver", "simplex"), ("threads", 1)):
        highs.setOptionValue(option, value)
    columns = np.arange(2 * size, dtype=np.int32)  # u is the first half less the second
    highs.addVars(2 * size, np.zeros(2 * size), np.full(2 * size, np.inf))
    highs.changeColsCost(2 * size, columns, np.ones(2 * size))
    used, solution = np.zeros(0, dtype=int), np.zeros(size)
    while True:
        slack = points @ solution - least
        slack[used] = 0
        violated = np.flatnonzero(slack < -_TOLERANCE)
        if not len(violated):
            return Solved(solution, used[:0], solution[:0])
        most = max(_FEWEST_ADDED, min(2 * size, 200), len(used) // 4)
        worst = violated[np.argsort(slack[violated], kind="stable")]
        added = worst[:most] if len(used) else worst[:: len(worst) // most + 1]
        block = np.hstack((points[added], -points[added]))
        rows, indices = block.nonzero()
        starts = np.searchsorted(rows, np.arange(len(added))).astype(np.int32)
        upper = np.full(len(added), np.inf)
        highs.addRows(
            len(added), least[added], upper, len(rows), starts, columns[indices], block[rows, indices]
        )
        used = np.concatenate((used, added))
        highs.run()
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            _, found, ray = highs.getDualRay()  # type: ignore[attr-defined]
            multipliers = np.abs(ray) if found else np.zeros(len(used))
            clashing = multipliers > 1e-11 * multipliers.max()
            return Solved(None, used[clashing], multipliers[clashing])
        both = np.array(highs.getSolution().col_value)
        solution = both[:size] - both[size:]
