"""Samples from `generate:`: seeded points, with two decimals so that they stay exact."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from gate_tui import limits
from gate_tui.data.samples import Samples, forbid, listed_inputs
from gate_tui.maths.neuron import NEGATIVE, POSITIVE, Array
from gate_tui.maths.notation import numbered
from gate_tui.parsing import values
from gate_tui.parsing.node import Node, Settings

_ROUNDING = 0.005
_OTHER_NAMES = {"separable": "clouds", "blobs": "clouds", "linear": "clouds", "quadrants": "xor"}


def _clouds(rng: "np.random.RandomState", sides: Array, inputs: int, margin: float) -> Array:
    """No point is nearer than the margin to one line through the middle."""
    normal = rng.normal(size=inputs)
    normal /= np.linalg.norm(normal)
    points = rng.normal(size=(len(sides), inputs))
    along = points @ normal
    clear = margin + _ROUNDING * np.sqrt(inputs)
    result: Array = (
        points + np.outer(sides * (clear + np.abs(along)) - along, normal) + rng.uniform(-1, 1, inputs)
    )
    return result


def _xor(rng: "np.random.RandomState", sides: Array, inputs: int, margin: float) -> Array:
    across = rng.choice([-1, 1], len(sides))
    sizes = margin + 2 * _ROUNDING + rng.uniform(0, 1, (len(sides), 2))
    result: Array = sizes * np.column_stack((across, -across * sides))
    return result


def _circles(rng: "np.random.RandomState", sides: Array, inputs: int, margin: float) -> Array:
    """Makes a disc of positive points inside a ring of negative ones."""
    angles, spread = rng.uniform(0, 2 * np.pi, len(sides)), rng.uniform(0, 1, len(sides))
    radii = np.where(sides == POSITIVE, np.sqrt(spread), 1 + 2 * margin + 4 * _ROUNDING + spread / 2)
    result: Array = radii[:, None] * np.column_stack((np.cos(angles), np.sin(angles)))
    return result


def _moons(rng: "np.random.RandomState", sides: Array, inputs: int, margin: float) -> Array:
    angles = rng.uniform(0, np.pi, len(sides))
    arcs = np.column_stack((np.cos(angles), np.sin(angles))) * rng.uniform(0.9, 1.1, (len(sides), 1))
    result: Array = np.where(sides[:, None] == POSITIVE, [1, 0.5] - arcs, arcs)
    return result


SHAPES: dict[str, Callable[["np.random.RandomState", Array, int, float], Array]] = {
    "clouds": _clouds,
    "noisy": _clouds,
    "xor": _xor,
    "circles": _circles,
    "moons": _moons,
}


def generated_samples(settings: Settings, seed: int) -> Samples:
    forbid(settings, ("target", "classes", "outputs", "input_values"), "generate")
    node = settings["generate"]
    given = values.fields(
        node, "generate", ("shape", "rows", "inputs", "margin", "noise", "label_noise", "seed"), alone="shape"
    )
    shape = values.choice(given.get("shape", Node("clouds", node.place)), "shape", (*SHAPES, *_OTHER_NAMES))
    shape = _OTHER_NAMES.get(shape, shape)
    names = listed_inputs(settings)
    defaults = {
        "rows": "100",
        "seed": str(seed),
        "inputs": str(len(names or "xy")),
        "margin": "0.25",
        "noise": "0.1" if shape == "noisy" else "0",
    }
    fields = {key: Node(text, node.place) for key, text in defaults.items()} | given
    inputs = values.whole(fields["inputs"], "inputs", 1, limits.INPUTS)
    rows = values.whole(fields["rows"], "rows", 2, min(limits.DATA_ROWS, limits.DATA_CELLS // inputs))
    margin = values.within(fields["margin"], "margin", 0, 1000)
    noise = values.within(fields.get("label_noise", fields["noise"]), "noise", 0, Fraction(1, 2))
    if SHAPES[shape] is not _clouds and inputs != 2:
        raise fields["inputs"].error(f"{shape} has two inputs", "Remove inputs.")
    if shape == "moons" and "margin" in given:
        raise given["margin"].error("moons has no margin to choose", "Remove it.")
    if names and len(names) != inputs:
        raise settings["inputs"].error(
            f"inputs lists {len(names)} names for {inputs} inputs", "List one for each."
        )
    rng = np.random.RandomState(values.whole(fields["seed"], "seed", 0, limits.SEED))
    sides = rng.permutation(np.where(np.arange(rows) % 2, POSITIVE, NEGATIVE).astype(np.int8))
    hundredths = np.rint(SHAPES[shape](rng, sides, inputs, float(margin)) * 100)
    sides[rng.permutation(rows)[: round(noise * rows)]] *= -1
    table = hundredths / 100
    if table.size <= limits.INPUT_CELLS:
        distinct, where = np.unique(hundredths, return_inverse=True)
        table = np.array([Fraction(int(value), 100) for value in distinct])[where].reshape(rows, inputs)
    title = {"noisy": "Noisy clouds", "xor": "XOR quadrants"}.get(shape, shape.title())
    return Samples(names or numbered("x", inputs), ("y",), table, sides[:, None], title=title)
