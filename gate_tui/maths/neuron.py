"""A neuron, and the conventions on which textbooks differ.

Vectors hold Fractions for exact arithmetic and floats otherwise; the code is the same for both.
"""

from typing import Any, Literal, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from gate_tui.maths.numbers import Number

Array: TypeAlias = NDArray[Any]
AtZero: TypeAlias = Literal["positive", "negative", "mistake"]
Update: TypeAlias = Literal["error", "sign"]


class Neuron(Struct, frozen=True, eq=False, gc=False):
    """Or a whole layer, with a row of weights and a bias for each of its neurons."""

    weights: Array
    bias: Any  # a threshold θ is the bias -θ


class Conventions(Struct, frozen=True):
    rate: Number
    labels: tuple[int, int]  # the negative class, then the positive
    at_zero: AtZero
    update: Update
    learn_bias: bool


class NeuronStep(Struct, frozen=True, eq=False, gc=False):
    """Everything one would write down for one neuron and one sample."""

    before: Neuron
    inputs: Array
    z: Number
    y_true: int
    y_pred: int
    error: Any  # what the inputs are multiplied by, besides the rate
    after: Neuron

    @property
    def mistake(self) -> bool:
        return self.y_pred != self.y_true


def weighted_sum(neuron: Neuron, inputs: Array) -> Any:
    """z = w·x + b, for one sample or for each row of a table."""
    # Not `@`: its order of additions varies by processor, and a float near a tie would vary with it.
    return np.add.reduce(neuron.weights * inputs, -1) + neuron.bias


def moved(neuron: Neuron, inputs: Array, amount: Any, learn_bias: bool) -> Neuron:
    """w + amount×x. The bias is a weight on a constant 1, so it moves by the amount itself."""
    return Neuron(neuron.weights + inputs * amount, neuron.bias + amount if learn_bias else neuron.bias)
