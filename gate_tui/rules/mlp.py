"""Backpropagation (Rumelhart, Hinton and Williams) on the loss ½Σ(y_true - o)²."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from gate_tui.maths.neuron import Array, Conventions, Neuron, moved, weighted_sum


class Activation(NamedTuple):
    name: str
    apply: Callable[[Array], Array]
    slope: Callable[[Array], Array]  # in terms of the output


ACTIVATIONS = {
    "sigmoid": Activation("sigmoid", lambda z: 1 / (1 + np.exp(-z)), lambda o: o * (1 - o)),
    "tanh": Activation("tanh", np.tanh, lambda o: 1 - o * o),
    "relu": Activation("relu", lambda z: np.maximum(z, 0), np.sign),
}


class LayerStep(Struct, frozen=True, eq=False, gc=False):
    before: Neuron
    inputs: Array
    z: Array
    outputs: Array
    error: Array  # each neuron's δ: how fast the loss falls as its z rises
    after: Neuron


def learn(
    layers: Sequence[Neuron],
    activations: Sequence[Activation],
    inputs: Array,
    targets: Array,
    conventions: Conventions,
) -> tuple[LayerStep, ...]:
    """A target of NaN is "don't care"."""
    forward = []
    for layer, activation in zip(layers, activations, strict=True):
        z = weighted_sum(layer, inputs)
        outputs = activation.apply(z)
        forward.append((layer, activation, inputs, z, outputs))
        inputs = outputs

    workings = []
    blame = np.where(np.isnan(targets), 0, targets - outputs)
    for layer, activation, inputs, z, outputs in reversed(forward):
        delta = blame * activation.slope(outputs)
        workings.append(
            LayerStep(
                layer,
                inputs,
                z,
                outputs,
                delta,
                moved_layer(layer, inputs, conventions.rate * delta, conventions.learn_bias),
            )
        )
        blame = delta @ layer.weights  # through the weights as they were, not the updated ones
    return tuple(reversed(workings))


def moved_layer(layer: Neuron, inputs: Array, amounts: Array, learn_bias: bool) -> Neuron:
    """Each neuron of the layer, nudged by its own amount."""
    column = moved(Neuron(layer.weights, layer.bias[:, None]), inputs, amounts[:, None], learn_bias)
    return Neuron(column.weights, column.bias[:, 0])


def last_inputs(layers: Sequence[Neuron], activations: Sequence[Activation], table: Array) -> Array:
    """What the output layer is fed, for each row of a table."""
    for layer, activation in zip(layers[:-1], activations, strict=False):
        table = activation.apply(table @ layer.weights.T + layer.bias)
    return table


def neurons_of(layer: Neuron) -> tuple[Neuron, ...]:
    return tuple(map(Neuron, layer.weights, layer.bias.tolist()))
