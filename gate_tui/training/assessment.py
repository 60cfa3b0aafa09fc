"""The errors and the loss of one set of weights."""

from functools import cached_property, lru_cache

import numpy as np

from gate_tui.maths.neuron import NEGATIVE, POSITIVE, Array, Neurons, as_floats, output_on
from gate_tui.maths.verdicts import are_wrong, signs_of
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.scenario import Scenario


class Assessment:
    """It is the Fit that a rule is shown."""

    def __init__(self, evaluator: Evaluator, neurons: Neurons, rows: Array | slice = slice(None)) -> None:
        scenario, outputs = evaluator.scenario, evaluator.scenario.rule.output_neurons(neurons)
        self._evaluator, self.neurons, self._scenario, self._rows = evaluator, neurons, scenario, rows
        if scenario.exact:
            self._ranked = evaluator.scaled_z(outputs, rows)
            self.signs = evaluator.exact_signs(outputs, rows, self._ranked)
        else:
            if scenario.hidden_names:
                self._ranked = scenario.z_of(neurons, scenario.inputs[rows])
            elif scenario.samples.is_one_vs_rest:
                self._ranked = evaluator.ranked_float_z(outputs, rows)
            else:
                self._ranked = np.array([evaluator.float_z(neuron, rows) for neuron in outputs])
            self.signs = signs_of(self._ranked, scenario.conventions)
        self.sides = sides = scenario.samples.sides[rows].T
        # The largest z decides among classes; argmax gives a tie to the first.
        self.classes = self._ranked.argmax(axis=0) if scenario.samples.is_one_vs_rest else None
        # Outputs × rows: the mistakes that the rule would learn from.
        self.wrong: Array
        if scenario.traits.picks_largest_z:
            self.wrong = (self.classes == np.arange(len(outputs))[:, None]) != (sides == POSITIVE)
        else:
            self.wrong = are_wrong(self.signs, sides, scenario.conventions)
        self.wrong_rows: Array = (
            np.logical_or.reduce(self.wrong) if self.classes is None else self.classes != sides.argmax(axis=0)
        )
        self.misclassified = int(np.count_nonzero(self.wrong_rows))

    @cached_property
    def z(self) -> Array:
        """Each z in floats, as outputs × rows."""
        if not self._scenario.exact:
            return self._ranked
        outputs = self._scenario.rule.output_neurons(self.neurons)
        table = as_floats(np.array([[*neuron.weights, neuron.bias] for neuron in outputs]))
        with np.errstate(all="ignore"):
            z: Array = np.where(
                self._ranked != 0,
                table[:, :-1] @ self._evaluator.float_inputs[self._rows].T + table[:, -1:],
                float(self._scenario.conventions.cutoff),
            )
        return z

    @cached_property
    def targets(self) -> Array:
        return self._scenario.targets[self._rows].T

    @cached_property
    def loss(self) -> float:
        with np.errstate(all="ignore"):
            return float(self._scenario.rule.loss(self, self._scenario.conventions))

    def outputs(self, output: int, rows: Array | list[int]) -> list[int | None]:
        """Returns the step function's answer for each of these rows; None is undecided."""
        by_sign = [output_on(sign, self._scenario.conventions) for sign in (0, POSITIVE, POSITIVE, NEGATIVE)]
        return [by_sign[sign] for sign in self.signs[output, rows].tolist()]


@lru_cache(maxsize=2)
def count_wrong_in_test(scenario: Scenario, neurons: Neurons) -> int | None:
    """Returns how many of the fresh points of `test_rows` are wrong, if there are any such points."""
    testing = scenario.testing()
    return Assessment(Evaluator(testing), neurons).misclassified if testing else None
