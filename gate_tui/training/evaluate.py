"""How a set of weights does on many rows at once, always in agreement with the rule."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np

from gate_tui.data.samples import InputForms
from gate_tui.maths.neuron import NEGATIVE, POSITIVE, Array, Neuron, Neurons, output_of, weighted_sum
from gate_tui.training.scenario import Scenario

# z times the target's sign, for the rows from one place to another.
Margins: TypeAlias = Callable[[Neuron, int, int], Array]

_OVERFLOW = 2  # in place of the sign of a z that is not finite
_ALL = slice(None)
_EPSILON = 2.0**-52
_WIDEST_COPIED = 64  # inputs; past this, folding the signs into a copy of the rows costs more than it saves
_MOST_SUMMED_CELLS = 2000  # above this a matrix product is faster than the rule's own sum


class Evaluator:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.size, self.zero = scenario.rows, scenario.conventions.rate * 0
        # By the sign of z and the target's side, each from -1, filled in by the step function itself.
        self._is_wrong = np.zeros((4, 3), dtype=bool)
        conventions = scenario.conventions
        for side in (NEGATIVE, POSITIVE):
            self._is_wrong[_OVERFLOW + 1, side + 1] = True
            for sign in (-1, 0, 1):
                output = output_of(conventions.cutoff + sign, conventions)
                self._is_wrong[sign + 1, side + 1] = output != conventions.label(side)

    @cached_property
    def float_inputs(self) -> Array:
        return self.scenario.samples.forms.floats if self.scenario.exact else self.scenario.inputs

    @cached_property
    def input_sizes(self) -> Array:
        """The root mean square of each input."""
        scaled = self.float_inputs / (self._largest or 1)
        sizes: Array = np.sqrt((scaled * scaled).mean(axis=0)) * self._largest
        return sizes

    @cached_property
    def _largest(self) -> float:
        return float(max(self.float_inputs.max(), -self.float_inputs.min()))

    def signs(self, neuron: Neuron, rows: Array | slice = _ALL) -> Array:
        """Returns which side of the boundary each row is on."""
        if self.scenario.exact:
            signs: Array = np.sign(self.scaled_z((neuron,), rows)[0]).astype(np.int8)
            return signs
        return signs_of(self.float_z(neuron, rows), self.scenario)

    def wrong(self, neuron: Neuron, output: int, rows: Array | slice = _ALL) -> Array:
        return self.wrong_given(self.signs(neuron, rows), self.scenario.samples.sides[rows, output])

    def count_wrong(self, neuron: Neuron, output: int) -> int:
        return int(np.count_nonzero(self.wrong(neuron, output)))

    def wrong_given(self, signs: Array, sides: Array) -> Array:
        wrong: Array = self._is_wrong.take(3 * signs + sides + 4)  # far faster than indexing by both
        return wrong

    def float_z(self, neuron: Neuron, rows: Array | slice = _ALL) -> Array:
        """Returns z in floats. Near the boundary, it is the very number that the rule would get."""
        inputs = self.scenario.inputs[rows]
        with np.errstate(all="ignore"):
            if inputs.size <= _MOST_SUMMED_CELLS:
                return np.asarray(weighted_sum(neuron, inputs))
            z: Array = inputs @ neuron.weights + neuron.bias
            near = np.flatnonzero(~(np.abs(z - self.scenario.conventions.cutoff) > self._slack(neuron, 0)))
            if neuron.weights.any():
                z[near] = weighted_sum(neuron, inputs[near])
        return z

    def scaled_z(self, neurons: Neurons, rows: Array | slice = _ALL) -> Array:
        """Neurons × rows: z less the cutoff, times a positive number for each row. Far faster than Fractions."""
        table, largest = whole_rows(self.scenario.samples.forms)
        weights = _whole_weights(neurons, self.scenario.conventions.cutoff)
        fits = largest * (max(sum(map(abs, row)) for row in weights) + 1) < 2**63
        scaled: Array = np.array(weights, dtype=np.int64 if fits else object) @ table[rows].T
        return scaled

    def screen(self, neuron: Neuron, output: int, rows: Array) -> tuple[Margins, float]:
        """A row is clearly right if its margin is above the slack, and clearly wrong if it is below minus that.

        This holds for the neuron and whatever a perceptron can make of it over these rows.
        """
        if self.scenario.exact:
            return lambda neuron, start, stop: 0.5 - self.wrong(neuron, output, rows[start:stop]), 0
        sides, slack = self.scenario.samples.sides[rows, output], self._slack(neuron, len(rows))
        if not slack < 1e280:  # z itself may overflow, and only the rule can tell
            return lambda neuron, start, stop: np.zeros(len(rows[start:stop])), 0
        if self.scenario.config.order == "listed" and len(neuron.weights) > _WIDEST_COPIED:
            block = self.scenario.inputs[rows[0] : rows[-1] + 1]
            return (
                lambda n, start, stop: (block[start:stop].dot(n.weights) + n.bias) * sides[start:stop],
                slack,
            )
        signed, both = np.empty((len(rows), len(neuron.weights) + 1)), np.empty(len(neuron.weights) + 1)
        np.multiply(self.scenario.inputs[rows], sides[:, None], out=signed[:, :-1])
        signed[:, -1] = sides
        weights = both[:-1]

        def margins(neuron: Neuron, start: int, stop: int) -> Array:
            weights[...], both[-1] = neuron.weights, neuron.bias
            return signed[start:stop].dot(both)  # type: ignore[no-any-return]

        return margins, slack

    def _slack(self, neuron: Neuron, updates: int) -> float:
        """Returns how far two ways of adding up z can differ, even after that many updates."""
        inputs, largest = len(neuron.weights) + 1, max(1.0, self._largest)
        size = (
            np.abs(neuron.weights).sum()
            + abs(neuron.bias)
            + 2 * updates * self.scenario.conventions.rate * inputs * largest
        )
        return float(2 * (inputs + 2) * _EPSILON * largest * size) + 1e-300


def signs_of(z: Array, scenario: Scenario) -> Array:
    above, below = z > scenario.conventions.cutoff, z < scenario.conventions.cutoff
    signs: Array = above.view(np.int8) - below.view(np.int8)
    signs[~np.isfinite(z)] = _OVERFLOW
    return signs


@lru_cache(maxsize=4)
def whole_rows(forms: InputForms) -> tuple[Array, int]:
    """Returns each (x, 1) times a positive number that makes it whole, and the largest cell."""
    rows = [_scaled([*row, (1, 1)]) for row in forms.ratios]
    largest = max(max(map(abs, row)) for row in rows)
    return np.array(rows, dtype=np.int64 if largest < 2**63 else object), largest


@lru_cache(maxsize=512)
def _whole_weights(neurons: Neurons, cutoff: Fraction) -> list[list[int]]:
    """Multiplies all the weights by one number that makes them whole, so that they can be compared."""
    size = len(neurons[0].weights) + 1
    flat = _scaled(
        [
            value.as_integer_ratio()
            for n in neurons
            for value in (*n.weights, n.bias - cutoff if cutoff else n.bias)
        ]
    )
    return [flat[start : start + size] for start in range(0, len(flat), size)]


def _scaled(ratios: list[tuple[int, int]]) -> list[int]:
    common = math.lcm(*(bottom for _, bottom in ratios))
    return [top * (common // bottom) for top, bottom in ratios]
