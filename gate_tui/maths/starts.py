"""The weights and biases that a run starts from."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gate_tui.errors import SettingError, count
from gate_tui.i18n import tr, tr_n
from gate_tui.maths.neuron import Array
from gate_tui.maths.seeds import seeded
from gate_tui.maths.statement import joined

NAMED_STARTS = ("zeros", "random", "xavier")

# A named start; one number for each input; or for each neuron a list of those, or None for zeros.
Weights: TypeAlias = str | list[Fraction] | list[list[Fraction] | None]
Biases: TypeAlias = Fraction | list[Fraction]  # one for all neurons, or one for each


class Start(NamedTuple):
    """The starting values as they were asked for."""

    inputs: int
    outputs: int
    rows: int
    weights: Weights
    biases: Biases
    bias_key: str  # bias or threshold
    seed: int | list[int]

    def weight_rows(self, fan_out: int = 1) -> Array:
        """Returns one row of Fractions for each output."""
        shape = self.outputs, self.inputs
        if self.weights == "zeros":
            return np.full(shape, Fraction(0))
        if isinstance(self.weights, str):
            reach = 0.5 if self.weights == "random" else math.sqrt(6 / (self.inputs + fan_out))
            hundredths = np.rint(seeded(self.seed).uniform(-reach, reach, shape) * 100)
            return np.array([[Fraction(int(cell), 100) for cell in row] for row in hundredths])
        is_nested = any(isinstance(row, list) for row in self.weights)
        given: list[Any] = self.weights if is_nested else [self.weights] * self.outputs
        rows = [[Fraction(0)] * self.inputs if row is None else row for row in given]
        _check_length("weights", len(rows), "list", self.outputs, "output")
        for place, row in enumerate(rows):
            _check_length("weights", len(row), "number", self.inputs, "input", [place] if is_nested else [])
        return np.array(rows)

    def check_zero(self, cause: str, *, bias_too: bool) -> None:
        """Refuses starting values, for a rule that cannot have any."""
        given = {"weights": self.weight_rows().any(), self.bias_key: bias_too and any(self.bias_list())}
        for key in (key for key, is_set in given.items() if is_set):
            raise SettingError(key, cause, tr("Remove {key}.", key=key))

    def bias_list(self) -> list[Fraction]:
        listed = self.biases if isinstance(self.biases, list) else [self.biases] * self.outputs
        _check_length(self.bias_key, len(listed), "number", self.outputs, "output")
        return [-bias for bias in listed] if self.bias_key == "threshold" else listed


def _check_length(key: str, found: int, noun: str, needed: int, each: str, path: Sequence[int] = ()) -> None:
    if found != needed and each == "input":
        cause = tr(
            "{key} lists {numbers} for {inputs}",
            key=key,
            numbers=tr_n("{n:,} number", "{n:,} numbers", found),
            inputs=tr_n("{n:,} input", "{n:,} inputs", needed),
        )
        hint = [tr("The bias has its own key.")] if found == needed + 1 else []
        raise SettingError(key, cause, joined([tr("Give one for each input."), *hint]), path)
    if found != needed:
        cause = f"{key} lists {count(found, noun)} for {count(needed, each)}"
        raise SettingError(key, cause, f"Give one for each {each}.", path)
