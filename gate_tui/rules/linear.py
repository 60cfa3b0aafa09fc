"""The rules in which each output has one neuron, that moves by η×error×x. They differ in their error."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.neuron import (
    DONT_CARE,
    Array,
    Conventions,
    Neuron,
    Neurons,
    predict,
    updated,
    weighted_sum,
)
from gate_tui.maths.notation import symbols_for
from gate_tui.maths.numbers import Number
from gate_tui.maths.records import Guess, Learned, Sample, Working
from gate_tui.maths.statement import Stage
from gate_tui.rules import slips
from gate_tui.rules.base import Rule
from gate_tui.rules.quiz import Attempt, Blank, Slip


class LinearRule(Rule):
    # Hints for a student who moved the weights the wrong way, and for one who used the perceptron's error.
    sign_hint: ClassVar[str] = to_translate("the weights moved the wrong way")
    perceptron_hint: ClassVar[str] = ""

    def error(self, guess: Guess, conventions: Conventions) -> Any:
        """Returns what the inputs are multiplied by, besides the rate.

        It must serve fractions, floats and arrays of many runs alike. So use arithmetic and functions such as
        np.maximum on the guess's numbers, and no `if`.
        """
        raise NotImplementedError

    def learn(self, neurons: Neurons, memory: Any, sample: Sample, conventions: Conventions) -> Learned:
        workings = [
            None
            if side == DONT_CARE
            else self.learn_one(neuron, sample.inputs, conventions.label(side), conventions)
            for neuron, side in zip(neurons, sample.sides, strict=True)
        ]
        return workings, workings

    def learn_one(self, neuron: Neuron, inputs: Array, y_true: int, conventions: Conventions) -> Working:
        z = weighted_sum(neuron, inputs)
        y_pred = predict(z, y_true, conventions)
        error = self.error(Guess(inputs, z, y_true, y_pred), conventions)
        after = updated(neuron, inputs, error, conventions) if error else neuron
        return Working(inputs, z, y_true, y_pred, before=neuron, error=error, after=after)

    def update_slips(self, attempt: Attempt, guess: Guess) -> Iterator[tuple[Slip, Neuron]]:
        """Yields each slip in the update, with the weights that it gives. A rule may add its own."""
        if self.perceptron_hint:
            yield (
                Slip(to_translate("perceptron's error"), self.perceptron_hint),
                attempt.moved(guess.y_true - guess.y_pred),
            )
        yield from slips.update_slips(
            attempt, self.error(guess, attempt.notation.conventions), self.sign_hint
        )

    def quiz(self, attempt: Attempt) -> list[Blank]:
        """Asks for z, y_pred and the new weights."""
        notation, inputs, y_true = attempt.notation, attempt.sample.inputs, attempt.y_true
        conventions = notation.conventions
        symbols = symbols_for("w", len(inputs))
        if conventions.learn_bias:
            symbols.append(notation.bias_symbol)

        def new_values(z: Number, y_pred: int) -> list[Number]:
            return notation.values_of(
                attempt.moved(self.error(Guess(inputs, z, y_true, y_pred), conventions))
            )

        def slipped_values(z: Number, y_pred: int) -> Iterator[tuple[Slip, list[Number]]]:
            for slip, neuron in self.update_slips(attempt, Guess(inputs, z, y_true, y_pred)):
                yield slip, notation.values_of(neuron)

        return [
            Blank(
                Stage.Z,
                ["z"],
                right=lambda: [weighted_sum(attempt.before, inputs)],
                slips=partial(slips.z_slips, attempt),
                prompt="z =",
                hint=tr("Fractions are fine. Round to two places or more if it never ends."),
            ),
            Blank(
                Stage.VERDICT,
                ["y_pred"],
                right=lambda z: [predict(z, y_true, conventions)],
                slips=partial(slips.output_slips, attempt),
                prompt="y_pred =",
                hint=tr("{no} or {yes}.", no=conventions.labels[0], yes=conventions.labels[1]),
                choices=conventions.labels,
            ),
            Blank(
                Stage.UPDATE,
                symbols,
                right=new_values,
                slips=slipped_values,
                prompt=tr("New {symbols} =", symbols=", ".join(symbols)),
                hint=tr("With spaces between; or = if they stay the same."),
                unchanged=notation.values_of(attempt.before),
            ),
        ]
