"""Widrow and Hoff's Adaline: move z itself toward the target, even when the answer was right."""

from fractions import Fraction

from gate_tui.maths.neuron import Array, Conventions, Neuron, NeuronStep, moved, weighted_sum
from gate_tui.rules.perceptron import predict


def learn(neuron: Neuron, inputs: Array, y_true: int, conventions: Conventions) -> NeuronStep:
    z = weighted_sum(neuron, inputs)
    y_pred = predict(z - cutoff(conventions), y_true, conventions)
    error = y_true - z
    after = moved(neuron, inputs, conventions.rate * error, conventions.learn_bias)
    return NeuronStep(neuron, inputs, z, y_true, y_pred, error, after)


def cutoff(conventions: Conventions) -> Fraction | float:
    """Since z aims at the labels, the boundary lies half-way between them."""
    return type(conventions.rate)(sum(conventions.labels)) / 2
