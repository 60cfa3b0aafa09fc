"""The errors and the loss of one set of weights."""

from functools import cached_property

import numpy as np

from gate_tui.data.scaling import as_floats
from gate_tui.maths.neuron import Array, Neuron
from gate_tui.training.evaluate import Evaluator, signs_of


class Assessment:
    def __init__(self, evaluator: Evaluator, neurons: tuple[Neuron, ...]) -> None:
        self._evaluator, self._neurons, self._scenario = evaluator, neurons, evaluator.scenario
        scenario = evaluator.scenario
        if scenario.exact:
            self._ranked = evaluator.scaled_z(neurons)
            self.signs = np.sign(self._ranked).astype(np.int8)
        else:
            self._ranked = (
                scenario.z_of(neurons, scenario.inputs)
                if scenario.activations
                else np.array([evaluator.float_z(n) for n in neurons])
            )
            self.signs = signs_of(self._ranked, scenario)
        sides = scenario.samples.sides.T
        self.wrong = evaluator.wrong_given(
            self.signs, sides
        )  # outputs × rows, each neuron on its own question
        # The largest z decides among classes; argmax gives a tie to the first.
        self.classes = self._ranked.argmax(axis=0) if scenario.samples.is_one_vs_rest else None
        self.wrong_rows: Array = (
            np.logical_or.reduce(self.wrong) if self.classes is None else self.classes != sides.argmax(axis=0)
        )
        self.misclassified = int(np.count_nonzero(self.wrong_rows))

    @cached_property
    def z(self) -> Array:
        """Outputs × rows, in floats."""
        if not self._scenario.exact:
            return self._ranked
        table = as_floats(np.array([[*neuron.weights, neuron.bias] for neuron in self._neurons]))
        with np.errstate(all="ignore"):
            z: Array = np.where(
                self.signs,
                table[:, :-1] @ self._evaluator.float_inputs.T + table[:, -1:],
                float(self._scenario.cutoff),
            )
        return z

    @cached_property
    def loss(self) -> float:
        """What the model's rule goes down the slope of."""
        scenario, z, sides = self._scenario, self.z, self._scenario.samples.sides.T
        with np.errstate(all="ignore"):
            if scenario.options.learns_from_mistakes:
                negative, positive = scenario.conventions.labels
                return float(np.abs(z[self.wrong]).sum() * (positive - negative))
            if scenario.model == "adatron":
                return float(np.maximum(1 - sides * z, 0)[sides != 0].sum())
            errors = scenario.targets.T - (scenario.activations[-1].apply(z) if scenario.activations else z)
            return float(np.square(errors[sides != 0]).sum() / 2)
