"""Learning in batches: add up error×x over several samples, then move once."""

import numpy as np

from gate_tui.maths.neuron import Conventions, Neuron, NeuronStep
from gate_tui.maths.numbers import Number
from gate_tui.rules.mlp import LayerStep


def empty_sum(neuron: Neuron) -> Neuron:
    return Neuron(neuron.weights * 0, neuron.bias * 0)


def added(total: Neuron, working: NeuronStep | LayerStep) -> Neuron:
    return Neuron(
        total.weights + np.multiply.outer(working.error, working.inputs), total.bias + working.error
    )


def applied(neuron: Neuron, total: Neuron, conventions: Conventions) -> Neuron:
    bias = neuron.bias + conventions.rate * total.bias if conventions.learn_bias else neuron.bias
    return Neuron(neuron.weights + total.weights * conventions.rate, bias)


def clipped(neuron: Neuron, most: Number, learn_bias: bool) -> Neuron:
    """The very same neuron if nothing is outside ±most."""
    if np.abs(neuron.weights).max() <= most and (not learn_bias or np.max(abs(neuron.bias)) <= most):
        return neuron
    low, high = np.array(-most), np.array(most)
    return Neuron(
        neuron.weights.clip(low, high), np.clip(neuron.bias, low, high) if learn_bias else neuron.bias
    )
