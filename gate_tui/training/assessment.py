"""The errors and the loss of one set of weights."""

from functools import cached_property

import numpy as np

from gate_tui.maths.neuron import Array, Neurons, as_floats, output_of
from gate_tui.training.evaluate import Evaluator, signs_of


class Assessment:
    """It is the Fit that a rule is shown."""

    def __init__(self, evaluator: Evaluator, neurons: Neurons) -> None:
        scenario = evaluator.scenario
        self._evaluator, self.neurons, self._scenario = evaluator, neurons, scenario
        if scenario.exact:
            self._ranked = evaluator.scaled_z(neurons)
            self.signs = np.sign(self._ranked).astype(np.int8)
        else:
            if scenario.hidden_names:
                self._ranked = scenario.z_of(neurons, scenario.inputs)
            else:
                self._ranked = np.array(list(map(evaluator.float_z, scenario.rule.output_neurons(neurons))))
            self.signs = signs_of(self._ranked, scenario)
        self.sides = sides = scenario.samples.sides.T
        # Outputs × rows, with each neuron judged on its own question.
        self.wrong = evaluator.wrong_given(self.signs, sides)
        # The largest z decides among classes; argmax gives a tie to the first.
        self.classes = self._ranked.argmax(axis=0) if scenario.samples.is_one_vs_rest else None
        self.wrong_rows: Array = (
            np.logical_or.reduce(self.wrong) if self.classes is None else self.classes != sides.argmax(axis=0)
        )
        self.misclassified = int(np.count_nonzero(self.wrong_rows))

    @cached_property
    def z(self) -> Array:
        """Each z in floats, as outputs × rows."""
        if not self._scenario.exact:
            return self._ranked
        table = as_floats(np.array([[*neuron.weights, neuron.bias] for neuron in self.neurons]))
        with np.errstate(all="ignore"):
            z: Array = np.where(
                self.signs,
                table[:, :-1] @ self._evaluator.float_inputs.T + table[:, -1:],
                float(self._scenario.conventions.cutoff),
            )
        return z

    @cached_property
    def targets(self) -> Array:
        return self._scenario.targets.T

    @cached_property
    def loss(self) -> float:
        with np.errstate(all="ignore"):
            return self._scenario.rule.loss(self, self._scenario.conventions)

    def outputs(self, output: int, rows: Array | list[int]) -> list[int | None]:
        """Returns the step function's answer for each of these rows; None is undecided."""
        conventions = self._scenario.conventions
        by_sign = [output_of(conventions.cutoff + sign, conventions) for sign in (0, 1, 2, -1)]
        return [by_sign[sign] for sign in self.signs[output, rows].tolist()]
