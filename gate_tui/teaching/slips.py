"""The slips that students make, and which of them would give a wrong answer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gate_tui.errors import ScenarioError
from gate_tui.maths.batches import clipped
from gate_tui.maths.neuron import Array, Neuron, moved, weighted_sum
from gate_tui.maths.numbers import Number
from gate_tui.rules.perceptron import error_of, predict
from gate_tui.teaching.answers import Answer
from gate_tui.training.records import Step
from gate_tui.training.scenario import Scenario

SLIPS = {
    "error sign reversed": "it is y_true - y_pred, not the other way round",
    "other tie rule": "books differ on the output at a tie",
    "bias left out": "z includes it",
    "bias not updated": "it learns like a weight",
    "fixed bias updated": "here it stays as it is",
    "threshold left out": "z subtracts it",
    "threshold not updated": "it learns like a weight",
    "fixed threshold updated": "here it stays as it is",
    "threshold sign": "θ is subtracted from the sum, and moves opposite to a bias",
    "rate left out": "each change is multiplied by η",
    "input left out": "each weight's change is multiplied by its own input",
    "stale weights": "use the weights from the latest update",
    "update on a right answer": "a right answer changes nothing",
    "no update": "this step moves the weights",
    "factor of 2": "with -1/+1 labels the error rule moves twice as far as the sign rule",
    "perceptron's error": "Adaline learns from y_true - z, not from y_pred",
    "other labels": "the negative class is 0 in some books and -1 in others",
}
_MOST_INPUTS = 8


def check_suits_hand_work(scenario: Scenario) -> None:
    if scenario.model in ("adatron", "mlp") or scenario.options.batch != 1:
        fix = "Use a perceptron, pocket or adaline, without batches."
        raise ScenarioError(
            scenario.origin.place, "these steps are more than z, an output and new weights", fix
        )
    if scenario.inputs.shape[1] > _MOST_INPUTS:
        raise ScenarioError(
            scenario.origin.place, f"hand work has a limit of {_MOST_INPUTS} inputs", "Choose fewer `inputs`."
        )


class Attempt(NamedTuple):
    """One step as a student faces it: from their own weights, which may not be the run's."""

    step: Step
    y_true: int
    before: Neuron
    stale: Neuron | None  # their weights before their latest update

    def z(self) -> Number:
        z: Number = weighted_sum(self.before, self.step.inputs)
        return z

    def y_pred(self, z: Number) -> int:
        return predict(z - self.step.scenario.cutoff, self.y_true, self.step.conventions)

    def after(self, z: Number, y_pred: int) -> Neuron:
        return self._moved(self._error(z, y_pred))

    def z_slips(self, answer: Answer) -> list[str]:
        inputs, weights, bias = self.step.inputs, self.before.weights, self.before.bias
        options = {f"{self.step.scenario.bias_key} left out": Neuron(weights, 0), "stale weights": self.stale}
        if self.step.scenario.uses_threshold:
            options["threshold sign"] = Neuron(weights, -bias)
        return [
            slip
            for slip, neuron in options.items()
            if neuron and answer.matches(weighted_sum(neuron, inputs))
        ]

    def y_pred_slips(self, answer: Answer, z: Number) -> list[str]:
        if z == self.step.scenario.cutoff and answer.value in self.step.conventions.labels:
            return ["other tie rule"]
        return ["other labels"] * (self.y_pred(z) != 1 and answer.value in (0, -1))

    def update_slips(self, answers: Sequence[Answer | None], z: Number, y_pred: int) -> list[str]:
        """Those that would give all the weights that were written."""

        def fits(neuron: Neuron) -> bool:
            wanted = parameters_of(self.step.scenario, neuron)
            return all(
                answer is None or answer.matches(value) for answer, value in zip(answers, wanted, strict=True)
            )

        return list(dict.fromkeys(slip for slip, neuron in self._slipped_updates(z, y_pred) if fits(neuron)))

    def _slipped_updates(self, z: Number, y_pred: int) -> Iterator[tuple[str, Neuron]]:
        scenario, conventions, error = self.step.scenario, self.step.conventions, self._error(z, y_pred)
        right, from_mistakes = self._moved(error), scenario.options.learns_from_mistakes
        other_output = sum(conventions.labels) - y_pred
        if from_mistakes and z == 0:
            yield "other tie rule", self._moved(self._error(z, other_output))
        if not from_mistakes:
            yield "perceptron's error", self._moved(self.y_true - y_pred)
        if self.stale:
            yield "stale weights", self._replace(before=self.stale)._moved(error)
        if not error:
            for amount in (-1, 1, self._error(z, other_output)) if from_mistakes else ():
                yield "update on a right answer", self._moved(amount)
            return
        yield "error sign reversed", self._moved(-error)
        yield "no update", self.before
        yield "rate left out", self._moved(error / conventions.rate)
        yield "input left out", self._moved(error, self.step.inputs * 0 + 1)
        if conventions.learn_bias:
            yield f"{scenario.bias_key} not updated", Neuron(right.weights, self.before.bias)
        else:
            yield (
                f"fixed {scenario.bias_key} updated",
                Neuron(right.weights, self.before.bias + conventions.rate * error),
            )
        if scenario.uses_threshold and conventions.learn_bias:
            yield "threshold sign", Neuron(right.weights, 2 * self.before.bias - right.bias)
        if from_mistakes and conventions.labels[0] == -1:
            yield "factor of 2", self._moved(error * 2 if conventions.update == "sign" else error // 2)

    def _error(self, z: Number, y_pred: int) -> Number:
        return (
            error_of(self.y_true, y_pred, self.step.conventions)
            if self.step.scenario.options.learns_from_mistakes
            else self.y_true - z
        )

    def _moved(self, error: Number, inputs: Array | None = None) -> Neuron:
        conventions, clip = self.step.conventions, self.step.scenario.options.clip
        neuron = moved(
            self.before,
            self.step.inputs if inputs is None else inputs,
            conventions.rate * error,
            conventions.learn_bias,
        )
        return clipped(neuron, clip, conventions.learn_bias) if clip else neuron


def parameters_of(scenario: Scenario, neuron: Neuron) -> list[Number]:
    """What a student writes after a step: the weights, then the bias or threshold."""
    return [*neuron.weights, scenario.bias_or_threshold(neuron)]


def at_a_tie(scenario: Scenario) -> str:
    """What to write for y_pred, where the rule itself gives no output."""
    return ", so write the opposite of y_true" * (scenario.conventions.at_zero == "mistake")


def slips_text(slips: Sequence[str]) -> str:
    named = [f"{slip} ({SLIPS[slip]})" for slip in slips]
    return (
        f"Likely slip: {named[0]}."
        if len(named) == 1
        else f"Any of these slips would give that: {'; '.join(named)}."
    )
