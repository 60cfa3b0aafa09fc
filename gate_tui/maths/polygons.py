"""Convex polygons, with each corner as a row (x, y, 1). A half-plane is (across, up, offset)."""

from collections.abc import Sequence

import numpy as np

from gate_tui.maths.neuron import Array


def rectangle(extent: Sequence[tuple[float, float]]) -> Array:
    (left, right), (bottom, top) = extent
    return np.array([(left, bottom, 1), (right, bottom, 1), (right, top, 1), (left, top, 1)])


def part_in(corners: Array, plane: Array) -> Array:
    """Returns the part of a convex polygon that lies in a half-plane."""
    heights, kept = corners @ plane, []
    for index, (corner, height) in enumerate(zip(corners, heights, strict=True)):
        before, then = corners[index - 1], heights[index - 1]
        if (then < 0) != (height < 0):
            kept.append(before + (corner - before) * then / (then - height))
        if height >= 0:
            kept.append(corner)
    return np.array(kept).reshape(-1, 3)
