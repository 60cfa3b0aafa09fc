"""An exact run under the perceptron's update, scaled so that every number is whole. That is far faster than Fractions.

The inputs are multiplied by D and the weights by S, so z is multiplied by S×D and keeps its sign. A learned bias
becomes a last weight, on a constant input of D.
"""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from gate_tui.maths.neuron import Array, Conventions, Neuron


class WholeNumbers:
    def __init__(self, input_scale: int, neurons: Iterable[Neuron], conventions: Conventions) -> None:
        """It serves these neurons, and whatever they become."""
        step, band = Fraction(conventions.rate, input_scale), Fraction(conventions.dead_band)  # type: ignore[arg-type]
        bottoms = {value.denominator for each in neurons for value in (*each.weights, each.bias)}
        self._inputs, self._weights = input_scale, math.lcm(step.denominator, band.denominator, *bottoms)
        self._learns_bias = conventions.learn_bias
        self.conventions = replace(
            conventions,
            rate=self._whole(step),
            dead_band=self._whole(band) * input_scale,
            learn_bias=False,
        )

    def inputs(self, whole: Array) -> Array:
        """Takes rows that have been multiplied by the input scale, and adds the constant."""
        if not self._learns_bias:
            return whole
        constant = np.full((*whole.shape[:-1], 1), self._inputs, dtype=whole.dtype)
        return np.concatenate((whole, constant), axis=-1)

    def neuron(self, exact: Neuron) -> Neuron:
        *weights, bias = map(self._whole, (*exact.weights, exact.bias))
        if self._learns_bias:
            return Neuron(np.array([*weights, bias], dtype=object), 0)
        return Neuron(np.array(weights, dtype=object), bias * self._inputs)

    def exact(self, whole: Neuron) -> Neuron:
        values = [Fraction(top, self._weights) for top in whole.weights.tolist()]
        bias = values.pop() if self._learns_bias else Fraction(int(whole.bias), self._weights * self._inputs)
        return Neuron(np.array(values, dtype=object), bias)

    def dtype_for(self, whole: Neuron, largest_input: int, steps: int) -> type:
        """Returns int64 if no z can outgrow that within so many steps, and otherwise Python's own integers."""
        largest = max(largest_input, self._inputs)
        reach = int(np.abs(whole.weights).max()) + 2 * steps * self.conventions.rate * largest
        most = (
            reach * largest * whole.weights.shape[-1]
            + int(np.max(abs(whole.bias)))
            + self.conventions.dead_band
        )
        return np.int64 if most < 2**62 else object

    def _whole(self, value: Fraction) -> int:
        return value.numerator * (self._weights // value.denominator)
