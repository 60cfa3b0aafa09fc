"""Kernels: how alike two points are. K(x, x′) is their dot product in a space that may have more dimensions."""

from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from gate_tui.maths.neuron import Array, as_floats, as_whole_numbers
from gate_tui.maths.numbers import Number, in_full

KernelName: TypeAlias = Literal["linear", "polynomial", "rbf"]


class Kernel(NamedTuple):
    name: KernelName
    degree: int
    gamma: Number

    def between(self, points: Array, rows: Array) -> Array:
        """Returns K as points × rows. It is exact if the points are Fractions."""
        if points.dtype == object:
            return self._exactly(points, rows)
        table = np.empty((len(points), len(rows)))
        # A row at a time, and not by `@`, so that a point's K is the same whichever others come with it.
        for place, row in enumerate(as_floats(rows)):
            table[:, place] = np.add.reduce(
                np.square(points - row) if self.name == "rbf" else points * row, -1
            )
        if self.name == "rbf":
            return np.asarray(np.exp(-float(self.gamma) * table))
        return (table + 1) ** self.degree if self.name == "polynomial" else table

    def _exactly(self, points: Array, rows: Array) -> Array:
        """Works in whole numbers, which is far faster than in Fractions."""
        (left, left_scale), (right, right_scale) = as_whole_numbers(points), as_whole_numbers(rows)
        tops, bottom = left @ right.T, left_scale * right_scale
        if self.name == "polynomial":
            tops, bottom = (tops + bottom) ** self.degree, bottom**self.degree
        return np.array([Fraction(top, bottom) for top in tops.flat], dtype=object).reshape(tops.shape)

    @property
    def formula(self) -> str:
        if self.name == "rbf":
            return f"K = exp(-γ‖x - x'‖²), γ = {in_full(self.gamma)}"
        if self.name == "polynomial":
            return f"K = (x·x' + 1){'²' if self.degree == 2 else f'^{self.degree}'}"
        return "K = x·x'"
