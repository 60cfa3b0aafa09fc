"""Rosenblatt's perceptron rule: predict, and after a mistake move the weights toward the right answer."""

from gate_tui.maths.neuron import Array, Conventions, Neuron, NeuronStep, moved, weighted_sum
from gate_tui.maths.numbers import Number


def learn(neuron: Neuron, inputs: Array, y_true: int, conventions: Conventions) -> NeuronStep:
    z = weighted_sum(neuron, inputs)
    y_pred = predict(z, y_true, conventions)
    error = error_of(y_true, y_pred, conventions)
    after = moved(neuron, inputs, conventions.rate * error, conventions.learn_bias) if error else neuron
    return NeuronStep(neuron, inputs, z, y_true, y_pred, error, after)


def error_of(y_true: int, y_pred: int, conventions: Conventions) -> int:
    """Under the sign rule only its sign counts, which halves it for -1/+1 labels."""
    error = y_true - y_pred
    return max(-1, min(error, 1)) if conventions.update == "sign" else error


def predict(z: Number, y_true: int, conventions: Conventions) -> int:
    """The step function. The target matters only where z = 0 counts as a mistake."""
    negative, positive = conventions.labels
    if z != 0:
        return positive if z > 0 else negative
    if conventions.at_zero == "mistake":
        return negative if y_true == positive else positive
    return positive if conventions.at_zero == "positive" else negative


def predict_unlabelled(z: Number, conventions: Conventions) -> int | None:
    """The output for a point with no target: undecided (None) on the line, if that counts as a mistake."""
    if z == 0 and conventions.at_zero == "mistake":
        return None
    return predict(z, conventions.labels[1], conventions)
