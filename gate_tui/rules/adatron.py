"""Anlauf and Biehl's Adatron: each sample has a weight α, adjusted until none is inside the margin.

The neuron is always w = Σ α·s·x, where s is +1 for the positive class and -1 for the negative.
"""

from gate_tui.maths.neuron import Array, Conventions, Neuron, NeuronStep, moved, weighted_sum
from gate_tui.maths.numbers import Number
from gate_tui.rules.perceptron import predict


class AdatronStep(NeuronStep, frozen=True, eq=False, gc=False):
    side: int
    old_alpha: Number
    unbounded_alpha: Number
    alpha: Number


def learn(
    neuron: Neuron,
    inputs: Array,
    y_true: int,
    conventions: Conventions,
    old_alpha: Number,
    cap: Number | None,
) -> AdatronStep:
    z = weighted_sum(neuron, inputs)
    side = 1 if y_true == 1 else -1
    unbounded = old_alpha + conventions.rate * (1 - side * z)
    alpha = max(unbounded, old_alpha * 0)
    alpha = alpha if cap is None else min(alpha, cap)
    change = alpha - old_alpha
    after = moved(neuron, inputs, change * side, conventions.learn_bias) if change else neuron
    return AdatronStep(
        neuron,
        inputs,
        z,
        y_true,
        predict(z, y_true, conventions),
        change,
        after,
        side,
        old_alpha,
        unbounded,
        alpha,
    )
