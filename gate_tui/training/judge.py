"""Which rows a neuron gets wrong, many at a time, always in agreement with the rule."""

import math
from functools import lru_cache

import numpy as np

from gate_tui.rules.neuron import Array, Neuron, weighted_sum
from gate_tui.rules.perceptron import predict
from gate_tui.scenario.model import Scenario
from gate_tui.scenario.samples import NEGATIVE, POSITIVE, Samples

_OVERFLOW = 2  # in place of the sign of a z that is not finite
_ALL = slice(None)


class Judge:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        # By the sign of z and the target's side, filled in by the rule itself.
        self._is_wrong = np.zeros((4, 3), dtype=bool)
        for side in (NEGATIVE, POSITIVE):
            y_true = scenario.label(side)
            self._is_wrong[_OVERFLOW, side] = True
            for sign in (-1, 0, 1):
                self._is_wrong[sign, side] = predict(sign, y_true, scenario.conventions) != y_true

    def signs(self, neuron: Neuron, rows: Array | slice = _ALL) -> Array:
        if not self._scenario.exact:
            with np.errstate(all="ignore"):
                z = weighted_sum(neuron, self._scenario.inputs[rows])
            return np.where(np.isfinite(z), np.sign(z), _OVERFLOW).astype(np.int8)
        # Scaling to whole numbers keeps every sign and is far faster than Fractions.
        table, largest = whole_rows(self._scenario.samples)
        weights = _whole_weights(neuron)
        fits = largest * (sum(map(abs, weights)) + 1) < 2**63
        signs: Array = np.sign(table[rows] @ np.array(weights, dtype=np.int64 if fits else object))
        return signs.astype(np.int8)

    def wrong(self, neuron: Neuron, output: int, rows: Array | slice = _ALL) -> Array:
        wrong: Array = self._is_wrong[self.signs(neuron, rows), self._scenario.samples.sides[rows, output]]
        return wrong

    def wrong_by_output(self, neurons: tuple[Neuron, ...], rows: Array | slice = _ALL) -> Array:
        """Outputs × rows."""
        return np.array([self.wrong(neuron, output, rows) for output, neuron in enumerate(neurons)])


@lru_cache(maxsize=4)
def whole_rows(samples: Samples) -> tuple[Array, int]:
    """Each (x, 1) times a positive number that makes it whole, and the largest cell."""
    rows = [_scaled((*row, (1, 1))) for row in samples.ratios]
    largest = max(max(map(abs, row)) for row in rows)
    return np.array(rows, dtype=np.int64 if largest < 2**63 else object), largest


@lru_cache(maxsize=512)
def _whole_weights(neuron: Neuron) -> list[int]:
    return _scaled(tuple(value.as_integer_ratio() for value in (*neuron.weights, neuron.bias)))


def _scaled(ratios: tuple[tuple[int, int], ...]) -> list[int]:
    common = math.lcm(*(bottom for _, bottom in ratios))
    return [top * (common // bottom) for top, bottom in ratios]
