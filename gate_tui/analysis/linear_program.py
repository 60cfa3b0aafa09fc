"""Solves linear inequalities in floats, with HiGHS or, for very many unknowns, by least squares."""

from typing import NamedTuple

import numpy as np

from gate_tui.maths.neuron import Array

_FEWEST_ADDED = 32
_TOLERANCE = 1e-6
_MOST_UNKNOWNS = 200  # with more, the simplex method takes minutes and gigabytes
_NEWTON_ROUNDS, _BLOCK_ROWS, _RIDGE = 200, 2000, 1e-8
_BALANCE = 1e-9  # how nearly the rows of a clash must cancel


class Solved(NamedTuple):
    """A solution; or the inequalities that clash, with their multipliers; or, if the solver gave up, neither."""

    solution: Array | None
    clashing: Array
    multipliers: Array


def solve(points: Array, least: Array) -> Solved:
    """Finds a u with points·u ≥ least, where each least is 0 or 1."""
    return (
        _by_simplex(points, least) if points.shape[1] <= _MOST_UNKNOWNS else _by_least_squares(points, least)
    )


def _by_least_squares(points: Array, least: Array) -> Solved:
    """Runs Newton's method on the squared shortfalls. Where they cannot all be 0, they are a clash's multipliers."""
    size, nothing = points.shape[1], np.zeros(0, dtype=int)
    solution, reach = np.zeros(size), np.zeros(len(points))
    for _ in range(_NEWTON_ROUNDS):
        if (reach - least / 2 > -_TOLERANCE).all():
            return Solved(2 * solution, nothing, solution[:0])
        shortfalls = np.maximum(least - reach, 0)
        pull = shortfalls @ points
        if np.abs(pull).max() < _BALANCE * shortfalls.sum():
            clashing = np.flatnonzero(shortfalls > _TOLERANCE * shortfalls.max())
            return Solved(None, clashing, shortfalls[clashing])
        short = np.flatnonzero(shortfalls)
        blocks = (points[short[start : start + _BLOCK_ROWS]] for start in range(0, len(short), _BLOCK_ROWS))
        direction = np.linalg.solve(sum(block.T @ block for block in blocks) + _RIDGE * np.eye(size), pull)
        gain, lengths = points @ direction, 2.0 ** np.arange(1, -20, -0.25)
        costs = [np.square(np.maximum(least - reach - length * gain, 0)).sum() for length in lengths]
        solution += lengths[np.argmin(costs)] * direction
        reach = points @ solution
    return Solved(None, nothing, solution[:0])


def _by_simplex(points: Array, least: Array) -> Solved:
    """Returns the u of least total size with points·u ≥ least.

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
