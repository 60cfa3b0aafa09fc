"""The point of a convex hull that is nearest the origin, by Wolfe's algorithm, in floats or exactly.

For the points s·(x, 1), where s is a row's side, it is the origin itself when the rows clash, and otherwise
points along the weights of widest margin, at a distance that is the margin.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from gate_tui.maths.neuron import Array, as_whole_numbers


class Nearest(NamedTuple):
    rows: list[int]
    shares: Array  # of those rows: positive, with a sum of 1
    point: Array
    settled: bool  # False if it ran out of rounds


def nearest_point(points: Array, start: Sequence[int], rounds: int) -> Nearest:
    """Finds the nearest point: exactly if the points are whole numbers, and in floats otherwise."""
    exact = points.dtype.kind != "f"
    rows = list(start)
    shares = _nearest_in_span(points[rows])
    if shares is None or min(shares) < 0:
        rows, shares = rows[:1], np.array([Fraction(1) if exact else 1.0])
    for _ in range(rounds):
        rows, shares = [row for row, share in zip(rows, shares, strict=True) if share > 0], shares[shares > 0]
        point = shares @ points[rows].astype(shares.dtype)
        direction = whole_multiple(point) if exact else point
        reach = points.astype(direction.dtype, copy=False) @ direction
        behind = int(reach.argmin())
        if reach[behind] >= (point @ direction) * (1 if exact else 1 - 1e-9) or behind in rows:
            return Nearest(rows, shares, point, True)
        found = Nearest(rows, shares, point, False)
        rows, shares = [*rows, behind], np.append(shares, shares[0] * 0)
        while (target := _nearest_in_span(points[rows])) is not None and min(target) < 0:
            # Moves toward the target until a row's share runs out, and drops that row.
            step, spent = min(
                (s / (s - t), index) for index, (s, t) in enumerate(zip(shares, target, strict=True)) if t < 0
            )
            shares = np.delete(shares + step * (target - shares), spent)
            del rows[spent]
        if target is None:
            break
        shares = target
    return found


def whole_multiple(vector: Array) -> Array:
    """Returns the smallest whole numbers in the same proportions."""
    whole, _ = as_whole_numbers(vector)
    divisor = math.gcd(*whole) or 1
    return np.array([value // divisor for value in whole], dtype=object)


def _nearest_in_span(points: Array) -> Array | None:
    """Returns the shares, with a sum of 1 but of any sign, of the point nearest the origin.

    None if they are not unique.
    """
    if points.dtype.kind == "f":
        try:
            shares: Array | None = np.linalg.solve(points @ points.T + 1, np.ones(len(points)))
        except np.linalg.LinAlgError:
            return None
    else:
        whole = points.astype(object)
        shares = _solved_exactly(whole @ whole.T + 1)
    return None if shares is None else shares / shares.sum()


def _solved_exactly(gram: Array) -> Array | None:
    """Returns a multiple of the solution of gram·a = 1, by Bareiss's elimination, whose divisions leave no
    remainder.
    """
    table = np.column_stack((gram, np.ones(len(gram), dtype=object)))
    last = 1
    for index in range(len(table)):
        pivot_row = table[index].copy()
        pivot = pivot_row[index]
        if not pivot:  # a Gram matrix has a zero pivot only if it is singular
            return None
        table[:, index:] = (table[:, index:] * pivot - table[:, [index]] * pivot_row[index:]) // last
        table[index] = pivot_row
        last = pivot
    return np.array([Fraction(value) for value in table[:, -1]])
