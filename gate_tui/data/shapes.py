"""The shapes of `generate:`. Each is given the rows' classes, and returns their points and classes.

`layout` keeps whatever was drawn to place the shape, so that test rows come from the very same one.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gate_tui.maths.neuron import NEGATIVE, POSITIVE, Array

_ROUNDING = 0.005


class Draw(NamedTuple):
    rng: "np.random.RandomState"
    sides: Array
    inputs: int
    margin: float
    layout: dict[str, Array]


def _clouds(draw: Draw) -> tuple[Array, Array]:
    """No point is nearer than the margin to one line through the middle."""
    rng, sides, inputs, margin, layout = draw
    normal = rng.normal(size=inputs)
    normal = layout.setdefault("normal", normal / np.linalg.norm(normal))
    points = rng.normal(size=(len(sides), inputs))
    along, clear = points @ normal, margin + _ROUNDING * np.sqrt(inputs)
    middle = layout.setdefault("middle", rng.uniform(-1, 1, inputs))
    return points + np.outer(sides * (clear + np.abs(along)) - along, normal) + middle, sides


def _uniform(draw: Draw) -> tuple[Array, Array]:
    """Labels points in a square by a line through two random points, as in Caltech's Learning From Data."""
    (x1, y1), (x2, y2) = draw.rng.uniform(-1, 1, (2, 2)).tolist()
    across, up, offset = draw.layout.setdefault("line", np.array([y1 - y2, x2 - x1, x1 * y2 - x2 * y1]))
    points = np.rint(draw.rng.uniform(-100, 100, (len(draw.sides), 2))) / 100
    is_left = across * points[:, 0] + up * points[:, 1] + offset > 0
    return points, np.where(is_left, np.int8(POSITIVE), np.int8(NEGATIVE))


def _xor(draw: Draw) -> tuple[Array, Array]:
    rng, sides, _, margin, _ = draw
    across = rng.choice([-1, 1], len(sides))
    sizes = margin + 2 * _ROUNDING + rng.uniform(0, 1, (len(sides), 2))
    return sizes * np.column_stack((across, -across * sides)), sides


def _circles(draw: Draw) -> tuple[Array, Array]:
    """Makes a disc of positive points inside a ring of negative ones."""
    rng, sides, _, margin, _ = draw
    angles, spread = rng.uniform(0, 2 * np.pi, len(sides)), rng.uniform(0, 1, len(sides))
    radii = np.where(sides == POSITIVE, np.sqrt(spread), 1 + 2 * margin + 4 * _ROUNDING + spread / 2)
    return radii[:, None] * np.column_stack((np.cos(angles), np.sin(angles))), sides


def _moons(draw: Draw) -> tuple[Array, Array]:
    rng, sides, *_ = draw
    angles = rng.uniform(0, np.pi, len(sides))
    arcs = np.column_stack((np.cos(angles), np.sin(angles))) * rng.uniform(0.9, 1.1, (len(sides), 1))
    return np.where(sides[:, None] == POSITIVE, [1, 0.5] - arcs, arcs), sides


class Shape(NamedTuple):
    title: str
    points: Callable[[Draw], tuple[Array, Array]]
    has_two_inputs: bool = True
    has_margin: bool = True
    noise: str = "0"


SHAPES = {
    "clouds": Shape("Clouds", _clouds, has_two_inputs=False),
    "noisy": Shape("Noisy clouds", _clouds, has_two_inputs=False, noise="0.1"),
    "xor": Shape("XOR quadrants", _xor),
    "circles": Shape("Circles", _circles),
    "moons": Shape("Moons", _moons, has_margin=False),
    "uniform": Shape("Uniform points", _uniform, has_margin=False),
}
