"""Samples from `generate:`: seeded points, with two decimals so that they stay exact."""

from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from gate_tui import limits
from gate_tui.data.samples import InputForms, Samples, forbid, listed_inputs
from gate_tui.data.shapes import SHAPES, Draw, Shape
from gate_tui.maths.neuron import NEGATIVE, POSITIVE, Array, Neuron
from gate_tui.maths.notation import numbered
from gate_tui.maths.seeds import seeded
from gate_tui.parsing import values
from gate_tui.parsing.node import Node, Settings

_OTHER_NAMES = {"separable": "clouds", "blobs": "clouds", "linear": "clouds", "quadrants": "xor"}
_KEYS = ("shape", "rows", "inputs", "margin", "noise", "label_noise", "seed", "test_rows")


class Recipe(NamedTuple):
    shape: Shape
    names: tuple[str, ...]  # of the inputs
    rows: int
    test_rows: int
    margin: float
    noise: Fraction  # the share of labels that are flipped
    seed: int | None  # None follows the run's

    def samples(self, seed: int) -> Samples:
        seed = seed if self.seed is None else self.seed
        layout: dict[str, Array] = {}
        is_exact = self.rows * len(self.names) <= limits.INPUT_CELLS
        drawn, line = self._drawn(seed, self.rows, layout, is_exact), layout.get("line")
        return replace(
            drawn,
            test_rows=self.test_rows,
            draw_test_rows=partial(self._drawn, [seed, 0, 1], self.test_rows, layout, is_exact)
            if self.test_rows
            else None,
            target_line=None if line is None else Neuron(line[:2], line[2]),
            has_noise=round(self.noise * self.rows) > 0,
        )

    def _drawn(self, seed: int | list[int], rows: int, layout: dict[str, Array], is_exact: bool) -> Samples:
        rng = seeded(seed)
        sides = np.full(rows, NEGATIVE, dtype=np.int8)
        sides[1::2] = POSITIVE
        if self.shape is not SHAPES["uniform"]:  # which labels its points itself
            rng.shuffle(sides)
        points, sides = self.shape.points(Draw(rng, sides, len(self.names), self.margin, layout))
        if self.noise:
            sides[rng.permutation(rows)[: round(self.noise * rows)]] *= -1
        hundredths = np.rint(points * 100)
        if is_exact:
            whole = hundredths.astype(np.int64)
            forms = InputForms(_hundredths(int(np.abs(whole).max()).bit_length())[whole], (whole, 100))
        else:
            forms = InputForms(hundredths / 100)
        return Samples(self.names, ("y",), forms.inputs, sides[:, None], title=self.shape.title, shared=forms)


@lru_cache(maxsize=4)
def _hundredths(bits: int) -> Array:
    """Returns n/100 at the index n, for any n of that many bits. NumPy counts a negative index from the end."""
    return np.array([Fraction(top, 100) for top in (*range(2**bits), *range(-(2**bits), 0))])


def generated_samples(settings: Settings, seed: int) -> Samples:
    return recipe_of(settings).samples(seed)


def recipe_of(settings: Settings) -> Recipe:
    forbid(settings, ("target", "classes", "outputs", "input_values"), "generate")
    node = settings["generate"]
    given = values.fields(node, "generate", _KEYS, alone="shape")
    name = values.choice(given.get("shape", Node("clouds", node.place)), "shape", (*SHAPES, *_OTHER_NAMES))
    name = _OTHER_NAMES.get(name, name)
    shape, names = SHAPES[name], listed_inputs(settings)
    defaults = {
        "rows": "100",
        "test_rows": "0",
        "inputs": str(len(names or "xy")),
        "margin": "0.25",
        "noise": shape.noise,
    }
    fields = {key: Node(text, node.place) for key, text in defaults.items()} | given
    inputs = values.whole(fields["inputs"], "inputs", 1, limits.INPUTS)
    rows = values.whole(fields["rows"], "rows", 2, min(limits.DATA_ROWS, limits.DATA_CELLS // inputs))
    test_rows = values.whole(fields["test_rows"], "test_rows", 0, limits.TEST_CELLS // inputs)
    margin = values.within(fields["margin"], "margin", 0, 1000)
    noise = values.within(fields.get("label_noise", fields["noise"]), "noise", 0, Fraction(1, 2))
    if shape.has_two_inputs and inputs != 2:
        raise fields["inputs"].error(f"{name} has two inputs", "Remove inputs.")
    if "margin" in given and not shape.has_margin:
        raise given["margin"].error(f"{name} has no margin to choose", "Remove it.")
    if names and len(names) != inputs:
        raise settings["inputs"].error(
            f"inputs lists {len(names)} names for {inputs} inputs", "List one for each."
        )
    seed = values.whole(given["seed"], "seed", 0, limits.SEED) if "seed" in given else None
    return Recipe(shape, names or numbered("x", inputs), rows, test_rows, float(margin), noise, seed)
