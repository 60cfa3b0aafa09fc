"""The weights and biases that a run starts from."""

import math
from fractions import Fraction

import numpy as np

from gate_tui.errors import count
from gate_tui.maths.neuron import Array
from gate_tui.maths.numbers import Number
from gate_tui.parsing import values
from gate_tui.scenario.settings import Settings
from gate_tui.scenario.yaml_text import Node

NAMED_STARTS = ("zeros", "random", "xavier")


def starting_weights(node: Node, shape: tuple[int, int], seed: int | list[int], fan_out: int = 1) -> Array:
    """One row of Fractions for each output."""
    outputs, inputs = shape
    if isinstance(node.value, str) and values.typed(node.value)[:1].isalpha():
        start = "zeros" if values.word(node.value) == "zero" else values.choice(node, "weights", NAMED_STARTS)
        if start == "zeros":
            return np.full(shape, Fraction(0))
        reach = 0.5 if start == "random" else math.sqrt(6 / (inputs + fan_out))
        # RandomState's stream is frozen, so a seed means the same in every NumPy release.
        hundredths = np.rint(np.random.RandomState(seed).uniform(-reach, reach, shape) * 100)
        return np.array([[Fraction(int(cell), 100) for cell in row] for row in hundredths])
    listed = values.items(node, "weights")
    if listed and isinstance(listed[0].value, list):
        _check_length(node, "weights", len(listed), "list", outputs, "output")
        return np.array([_weights(row, inputs) for row in listed])
    return np.array([_weights(node, inputs)] * outputs)


def starting_biases(settings: Settings, outputs: int) -> list[Number]:
    if "bias" in settings and "threshold" in settings:
        raise settings["threshold"].error(
            "there is both a bias and a threshold", "Keep one: a threshold θ acts as the bias -θ."
        )
    key, sign = ("threshold", -1) if "threshold" in settings else ("bias", 1)
    node = settings.get(key)
    if node is None:
        return [Fraction(0)] * outputs
    listed = node.value if isinstance(node.value, list) else [node] * outputs
    _check_length(node, key, len(listed), "number", outputs, "output")
    return [sign * values.number(item, key) for item in listed]


def _weights(node: Node, inputs: int) -> list[Fraction]:
    if isinstance(node.value, str) and values.typed(node.value) == "0":
        return [Fraction(0)] * inputs
    listed = values.items(node, "weights")
    listed = values.items(listed[0], "weights") if len(listed) == 1 else listed  # [0.1 0.2], without commas
    _check_length(node, "weights", len(listed), "number", inputs, "input")
    return [values.number(item, "a weight") for item in listed]


def _check_length(node: Node, key: str, found: int, noun: str, needed: int, each: str) -> None:
    if found != needed:
        hint = " The bias has its own key." if each == "input" and found == needed + 1 else ""
        raise node.error(
            f"{key} lists {count(found, noun)} for {count(needed, each)}", f"Give one for each {each}.{hint}"
        )
