"""A neuron, and the conventions on which textbooks differ.

Vectors hold Fractions for exact arithmetic and floats otherwise; the code is the same for both.
"""

from typing import Any, Literal, TypeAlias

from msgspec import Struct
from numpy.typing import NDArray

from gate_tui.numerals import Number

Array: TypeAlias = NDArray[Any]
AtZero: TypeAlias = Literal["positive", "negative", "mistake"]
Update: TypeAlias = Literal["error", "sign"]


class Neuron(Struct, frozen=True, eq=False):
    weights: Array
    bias: Number  # a threshold θ is the bias -θ


class Conventions(Struct, frozen=True):
    rate: Number
    labels: tuple[int, int]  # the negative class, then the positive
    at_zero: AtZero
    update: Update
    learn_bias: bool


def weighted_sum(neuron: Neuron, inputs: Array) -> Any:
    """z = w·x + b, for one sample or for each row of a table."""
    # Not `@`: its order of additions varies by processor, and a float near a tie would vary with it.
    return (neuron.weights * inputs).sum(axis=-1) + neuron.bias
