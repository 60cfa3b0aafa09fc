"""How a set of weights does on many rows at once, always in agreement with the rule."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from gate_tui.data.samples import InputForms
from gate_tui.maths.neuron import Array, Neuron, Neurons, weighted_sum
from gate_tui.maths.numbers import Number, over_one_denominator
from gate_tui.maths.records import Scored
from gate_tui.maths.verdicts import are_wrong, signs_of
from gate_tui.training.candidates import Trial
from gate_tui.training.scenario import Scenario

_ALL = slice(None)
_EPSILON = 2.0**-52
_CANDIDATES_AT_ONCE = 128
_MOST_SUMMED_CELLS = 2000  # above this a matrix product is faster than the rule's own sum


class Evaluator:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.size, self.zero = scenario.rows, scenario.conventions.rate * 0
        self._trials: dict[int, Trial] = {}  # by output

    @cached_property
    def float_inputs(self) -> Array:
        return self.scenario.seen.floats

    @cached_property
    def input_sizes(self) -> Array:
        """The root mean square of each input."""
        scaled = self.float_inputs / (self.largest or 1)
        sizes: Array = np.sqrt((scaled * scaled).mean(axis=0)) * self.largest
        return sizes

    @cached_property
    def largest(self) -> float:
        return float(max(self.float_inputs.max(), -self.float_inputs.min()))

    def exact_signs(self, neurons: Neurons, rows: Array | slice, scaled_z: Array | None = None) -> Array:
        """Returns each row's side as neurons × rows, with 0 for a tie. A caller may pass `scaled_z` if it has that."""
        if band := self.scenario.conventions.dead_band:
            above, below = self.scaled_z(neurons, rows, band) > 0, self.scaled_z(neurons, rows, -band) < 0
            return np.subtract(above, below, dtype=np.int8)
        signs: Array = np.sign(self.scaled_z(neurons, rows) if scaled_z is None else scaled_z).astype(np.int8)
        return signs

    def count_wrong(self, neuron: Neuron, output: int) -> int:
        scenario = self.scenario
        if scenario.exact:
            signs = self.exact_signs((neuron,), _ALL)[0]
        else:
            signs = signs_of(self.float_z(neuron), scenario.conventions)
        return int(
            np.count_nonzero(are_wrong(signs, scenario.samples.sides[:, output], scenario.conventions))
        )

    def float_z(self, neuron: Neuron, rows: Array | slice = _ALL) -> Array:
        """Returns z in floats. Near the boundary, it is the very number that the rule would get."""
        inputs, conventions = self.float_inputs[rows], self.scenario.conventions
        with np.errstate(all="ignore"):
            if inputs.size <= _MOST_SUMMED_CELLS:
                return np.asarray(weighted_sum(neuron, inputs))
            z: Array = inputs @ neuron.weights + neuron.bias
            gaps = np.abs(z - conventions.cutoff)
            gaps = np.abs(gaps - conventions.dead_band) if conventions.dead_band else gaps
            near = np.flatnonzero(~(gaps > self.slack(neuron, 0)))
            if neuron.weights.any():
                z[near] = weighted_sum(neuron, inputs[near])
        return z

    def ranked_float_z(self, neurons: Neurons, rows: Array | slice = _ALL) -> Array:
        """Returns neurons × rows. Where a row's largest z is a close call, they are the rule's very numbers."""
        z = np.array([self.float_z(neuron, rows) for neuron in neurons])
        inputs = self.float_inputs[rows]
        if inputs.size > _MOST_SUMMED_CELLS:
            with np.errstate(all="ignore"):
                slack = 2 * max(self.slack(neuron, 0) for neuron in neurons)
                near = np.flatnonzero(np.count_nonzero(z >= z.max(axis=0) - slack, axis=0) != 1)
                z[:, near] = [weighted_sum(neuron, inputs[near]) for neuron in neurons]
        return z

    def scaled_z(self, neurons: Neurons, rows: Array | slice = _ALL, less: Number = 0) -> Array:
        """Neurons × rows: z less the cutoff, times a positive number for each row. Far faster than Fractions."""
        table, largest = whole_rows(self.scenario.seen)
        weights = _whole_weights(neurons, self.scenario.conventions.cutoff + less)
        fits = largest * (max(sum(map(abs, row)) for row in weights) + 1) < 2**63
        scaled: Array = np.array(weights, dtype=np.int64 if fits else object) @ table[rows].T
        return scaled

    def best_of(self, candidates: Sequence[Neuron], output: int, rival: Scored) -> Scored:
        """Returns the first candidate with the fewest rows wrong, or the rival if none has fewer than that."""
        for start in range(0, len(candidates), _CANDIDATES_AT_ONCE):
            if output not in self._trials or self._trials[output].rival is not rival.neuron:
                sides = self.scenario.samples.sides[:, output]
                self._trials[output] = Trial(self.float_inputs, self.largest, sides, rival.neuron)
            block, band = candidates[start : start + _CANDIDATES_AT_ONCE], self.scenario.conventions.dead_band
            for neuron in self._trials[output].survivors(block, rival.wrong, float(band)):
                if (wrong := self.count_wrong(neuron, output)) < rival.wrong:
                    rival = Scored(neuron, wrong)
        return rival

    def slack(self, neuron: Neuron, updates: int) -> float:
        """Returns how far two ways of adding up z can differ, even after that many updates."""
        inputs, largest = len(neuron.weights) + 1, max(1.0, self.largest)
        size = (
            np.abs(neuron.weights).sum()
            + abs(neuron.bias)
            + 2 * updates * self.scenario.conventions.rate * inputs * largest
        )
        size += self.scenario.conventions.dead_band
        return float(2 * (inputs + 2) * _EPSILON * largest * size) + 1e-300


@lru_cache(maxsize=4)
def whole_rows(forms: InputForms) -> tuple[Array, int]:
    """Returns each (x, 1) times a positive number that makes it whole, and the largest cell."""
    if forms.known_whole:
        whole, scale = forms.known_whole
        return np.column_stack((whole, np.full(len(whole), scale, whole.dtype))), max(
            scale, forms.largest_whole
        )
    rows = [over_one_denominator([*row, (1, 1)])[0] for row in forms.ratios]
    largest = max(max(map(abs, row)) for row in rows)
    return np.array(rows, dtype=np.int64 if largest < 2**63 else object), largest


@lru_cache(maxsize=512)
def _whole_weights(neurons: Neurons, cutoff: Fraction) -> list[list[int]]:
    """Multiplies all the weights by one number that makes them whole, so that they can be compared."""
    size = len(neurons[0].weights) + 1
    flat, _ = over_one_denominator(
        [
            value.as_integer_ratio()
            for n in neurons
            for value in (*n.weights, n.bias - cutoff if cutoff else n.bias)
        ]
    )
    return [flat[start : start + size] for start in range(0, len(flat), size)]
