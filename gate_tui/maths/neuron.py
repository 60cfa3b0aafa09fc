"""A neuron, and the conventions on which textbooks differ.

Vectors hold Fractions for exact arithmetic and floats otherwise; the code is the same for both.
"""

from typing import Any, Literal, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from gate_tui.maths.numbers import Number, over_one_denominator

Array: TypeAlias = NDArray[Any]
AtZero: TypeAlias = Literal["positive", "negative", "mistake"]
Update: TypeAlias = Literal["error", "sign"]


POSITIVE, NEGATIVE, DONT_CARE = 1, -1, 0  # the side of the boundary that a row belongs on


class Neuron(Struct, frozen=True, eq=False, gc=False):
    """One neuron. With a row of weights and a bias for each of several, it is a layer, or many runs in step."""

    weights: Array
    bias: Any  # a threshold θ is the bias -θ


Neurons: TypeAlias = tuple[Neuron, ...]  # one for each output; or a network's layers


class Conventions(Struct, frozen=True, kw_only=True, cache_hash=True):
    rate: Number
    labels: tuple[int, int]  # the negative class, then the positive
    at_zero: AtZero
    update: Update
    learn_bias: bool
    clip: Number | None = None
    cutoff: Number = 0  # the z of the boundary
    dead_band: Number = 0  # a z this near the boundary is a tie too

    @property
    def is_bipolar(self) -> bool:
        return self.labels[0] == -1

    @property
    def tie_output(self) -> int | None:
        """The output for a point on the boundary. It is None, or undecided, if that counts as a mistake."""
        return None if self.at_zero == "mistake" else self.labels[self.at_zero == "positive"]

    @property
    def undecided_is_zero(self) -> bool:
        """Whether books write 0 for an undecided output, as they do between -1 and 1 with a dead band."""
        return bool(self.dead_band) and self.is_bipolar

    def is_tie(self, z: Number) -> bool:
        band = self.dead_band
        return self.cutoff - band <= z <= self.cutoff + band if band else z == self.cutoff

    def label(self, side: int) -> int:
        return self.labels[1 if side == POSITIVE else 0]


def weighted_sum(neuron: Neuron, inputs: Array) -> Any:
    """Returns z = w·x + b, for one sample or for each row of a table."""
    # Not `@`: its order of additions varies by processor, and a float near a tie would vary with it.
    return np.add.reduce(neuron.weights * inputs, -1) + neuron.bias


def output_of(z: Number, conventions: Conventions) -> int | None:
    """Applies the step function."""
    negative, positive = conventions.labels
    if conventions.is_tie(z):
        return conventions.tie_output
    return positive if z > conventions.cutoff else negative


def output_on(sign: int, conventions: Conventions) -> int | None:
    """Returns the output for a z that is above the boundary (1), below it (-1) or a tie (0)."""
    return conventions.label(sign) if sign else conventions.tie_output


def predict(z: Number, y_true: int, conventions: Conventions) -> int:
    """Applies the step function in training, where an undecided output counts as the wrong one."""
    output = output_of(z, conventions)
    return sum(conventions.labels) - y_true if output is None else output


def chosen_class(zs: list[Number]) -> int:
    """Returns the place of the largest z. A tie goes to the first."""
    return zs.index(max(zs))


def updated(neuron: Neuron, inputs: Array, error: Any, conventions: Conventions) -> Neuron:
    """Returns w + η×error×x. The bias is a weight on a constant 1. A layer takes an array of errors."""
    amount = conventions.rate * error
    weights = neuron.weights + inputs * (amount[..., None] if type(amount) is np.ndarray else amount)
    return Neuron(weights, neuron.bias + amount if conventions.learn_bias else neuron.bias)


def clipped(neuron: Neuron, conventions: Conventions) -> Neuron:
    """Keeps what is learned within ±clip. Returns the very same neuron if nothing is outside that."""
    most, learn_bias = conventions.clip, conventions.learn_bias
    if not most or (
        np.abs(neuron.weights).max() <= most and (not learn_bias or np.max(abs(neuron.bias)) <= most)
    ):
        return neuron
    low, high = np.array(-most), np.array(most)
    return Neuron(
        neuron.weights.clip(low, high), np.clip(neuron.bias, low, high) if learn_bias else neuron.bias
    )


def is_finite(neuron: Neuron) -> bool:
    return bool(np.isfinite(neuron.weights).all() and np.isfinite(neuron.bias).all())


def as_whole_numbers(fractions: Array) -> tuple[Array, int]:
    """Returns Fractions times their common denominator, as Python's integers, and that denominator."""
    whole, common = over_one_denominator([each.as_integer_ratio() for each in fractions.flat])
    return np.array(whole, dtype=object).reshape(fractions.shape), common


def as_floats(numbers: Array) -> Array:
    """Converts to floats, capped where they would overflow."""
    try:
        return numbers.astype(float, copy=False)
    except OverflowError:
        return np.array(numbers.clip(-1e308, 1e308), dtype=float)
