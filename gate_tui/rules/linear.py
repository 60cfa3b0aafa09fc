"""The rules in which each output has one neuron, that moves by η×error×x. They differ in their error."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, ClassVar

import numpy as np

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
from gate_tui.maths.numbers import Number
from gate_tui.maths.records import Guess, Learned, Sample, Working
from gate_tui.maths.statement import Stage
from gate_tui.maths.verdicts import are_wrong, labels_of, signs_of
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

    def learn_in_step(
        self, neurons: Neurons, inputs: Array, sides: Array, conventions: Conventions
    ) -> tuple[Array, Neurons]:
        z = np.array([weighted_sum(neuron, inputs) for neuron in neurons])
        y_true = labels_of(sides, conventions)
        is_wrong = are_wrong(signs_of(z, conventions), sides, conventions)
        y_pred = np.where(is_wrong, sum(conventions.labels) - y_true, y_true)
        errors = np.where(sides, self.error(Guess(inputs, z, y_true, y_pred), conventions), 0)  # type: ignore[arg-type]
        if inputs.dtype == object:  # whole numbers that are too large for NumPy's own
            errors = errors.astype(object)
        return z, tuple(
            updated(neuron, inputs, error, conventions) for neuron, error in zip(neurons, errors, strict=True)
        )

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
        inputs, y_true, conventions = attempt.sample.inputs, attempt.y_true, attempt.notation.conventions
        return one_neuron_quiz(
            attempt,
            z=weighted_sum(attempt.before, inputs),
            z_slips=partial(slips.z_slips, attempt),
            after=lambda z, y_pred: attempt.moved(self.error(Guess(inputs, z, y_true, y_pred), conventions)),
            update_slips=lambda z, y_pred: self.update_slips(attempt, Guess(inputs, z, y_true, y_pred)),
        )


def one_neuron_quiz(
    attempt: Attempt,
    z: Number,
    z_slips: Callable[[], Iterable[tuple[Slip, list[Number]]]],
    after: Callable[[Number, int], Neuron],
    update_slips: Callable[[Number, int], Iterable[tuple[Slip, Neuron]]],
) -> list[Blank]:
    """Returns the blanks for z, y_pred and the new values. The last two functions take the student's z and y_pred."""
    notation, conventions = attempt.notation, attempt.notation.conventions
    symbols = notation.learned_symbols(len(attempt.before.weights))
    return [
        Blank(
            Stage.Z,
            ["z"],
            right=lambda: [z],
            slips=z_slips,
            prompt="z =",
            hint=tr("Fractions are fine. Round to two places or more if it never ends."),
        ),
        Blank(
            Stage.VERDICT,
            ["y_pred"],
            right=lambda z: [predict(z, attempt.y_true, conventions)],
            slips=partial(slips.output_slips, attempt),
            prompt="y_pred =",
            hint=tr("-1 or 1; or 0 inside the band.")
            if conventions.undecided_is_zero
            else tr("{no} or {yes}.", no=conventions.labels[0], yes=conventions.labels[1]),
            choices=(-1, 0, 1) if conventions.undecided_is_zero else conventions.labels,
            also_right=lambda z: 0 if conventions.undecided_is_zero and conventions.is_tie(z) else None,
        ),
        Blank(
            Stage.UPDATE,
            symbols,
            right=lambda z, y_pred: notation.values_of(after(z, y_pred)),
            slips=lambda z, y_pred: [
                (slip, notation.values_of(each)) for slip, each in update_slips(z, y_pred)
            ],
            prompt=tr("New {symbols} =", symbols=", ".join(symbols)),
            hint=tr("With spaces between; or = if they stay the same."),
            unchanged=notation.values_of(attempt.before),
        ),
    ]
