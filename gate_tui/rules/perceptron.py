"""Rosenblatt's perceptron rule: predict, and after a mistake move the weights toward the right answer."""

from msgspec import Struct

from gate_tui.numerals import Number
from gate_tui.rules.neuron import Array, Conventions, Neuron, weighted_sum


class Working(Struct, frozen=True, eq=False):
    """Everything one would write down for one sample."""

    before: Neuron
    inputs: Array
    z: Number
    y_true: int
    y_pred: int
    error: int  # y_true - y_pred, or only its sign under the sign rule
    after: Neuron

    @property
    def mistake(self) -> bool:
        return self.y_pred != self.y_true


def learn(neuron: Neuron, inputs: Array, y_true: int, conventions: Conventions) -> Working:
    z = weighted_sum(neuron, inputs)
    y_pred = predict(z, y_true, conventions)
    if y_pred == y_true:
        return Working(neuron, inputs, z, y_true, y_pred, 0, neuron)

    error = y_true - y_pred
    if conventions.update == "sign":
        error = 1 if error > 0 else -1
    nudge = conventions.rate * error
    weights = neuron.weights + inputs * nudge
    bias = neuron.bias + nudge if conventions.learn_bias else neuron.bias
    return Working(neuron, inputs, z, y_true, y_pred, error, Neuron(weights, bias))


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
