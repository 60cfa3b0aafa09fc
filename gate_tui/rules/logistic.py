"""Logistic regression, one sample at a time: read σ(z) as the chance of the positive class, and move it toward y_true.

σ(z) = 1/(1 + e^-z)
w    ← w + η(y_true - σ(z))x        which descends the cross-entropy
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.neuron import DONT_CARE, Array, Conventions, Neuron, Neurons
from gate_tui.maths.notation import Formula, Notation
from gate_tui.maths.numbers import Number
from gate_tui.maths.records import Guess, Record, Working
from gate_tui.maths.statement import Quantity, Stage, Statement, say
from gate_tui.maths.sums import prediction, verdict
from gate_tui.maths.updates import update_lines
from gate_tui.rules.base import Fit
from gate_tui.rules.linear import LinearRule
from gate_tui.rules.quiz import Attempt, Slip
from gate_tui.rules.traits import Convergence, Traits

_SIGMOID = "σ(z) = 1/(1 + exp(-z))"
_LARGEST_POWER = 709.0  # of e, in floats
_NO_SIGMOID = Slip(to_translate("σ left out"), to_translate("the error is y_true - σ(z), not y_true - z"))
_WITH_SLOPE = Slip(
    to_translate("slope of σ included"),
    to_translate("σ(1 - σ) belongs to squared error, not to cross-entropy"),
)


def sigmoid(z: Any) -> Any:
    return 1 / (1 + np.exp(np.minimum(-1.0 * z, _LARGEST_POWER)))


class Logistic(LinearRule):
    name = to_translate("logistic")
    traits = Traits(convergence=Convergence.TOLERANCE)

    def error(self, guess: Guess, conventions: Conventions) -> Any:
        """A chance is never below 0, so the label -1 counts as 0."""
        return (guess.y_true == 1) - sigmoid(guess.z)

    def loss(self, fit: Fit, conventions: Conventions) -> float:
        return float(np.logaddexp(0, -fit.sides * fit.z)[fit.sides != DONT_CARE].sum())

    def chances(self, z: Array) -> Array:
        return np.asarray(sigmoid(z))

    def why_not_exact(self) -> str:
        return tr("σ(z) has no exact form")

    # Wording

    summary = to_translate(
        "σ(z) squeezes z to between 0 and 1, and is read as the chance that the answer is 1."
    )
    loss_formula = "-Σ(y·ln σ(z) + (1 - y)·ln(1 - σ(z)))"
    perceptron_hint = to_translate("logistic regression learns from y_true - σ(z), not from y_pred")
    sign_hint = to_translate("it is y_true - σ(z), not the other way round")

    def update_formula(self, notation: Notation) -> str:
        formula = "w ← w + ηΣ(y_true - σ(z))x" if notation.in_batches else "w ← w + η(y_true - σ(z))x"
        return tr("{formula}, with -1 as 0", formula=formula) if notation.conventions.is_bipolar else formula

    def introduction(self, neurons: Neurons, output: int, notation: Notation) -> list[Statement]:
        *rule, start = super().introduction(neurons, output, notation)
        return [*rule, say(tr("Chance: {formula}", formula=_SIGMOID)), start]

    def givens(self, attempt: Attempt) -> list[Statement]:
        return [say(_SIGMOID), *super().givens(attempt)]

    def worksheet_facts(self, notation: Notation) -> dict[str, str]:
        return {tr("Chance"): _SIGMOID}

    def explain(self, step: Record, output: int, working: Working, notation: Notation) -> list[Statement]:
        formula, target = Formula(notation), int(working.y_true == 1)
        error = tr("3. Error: {difference}", difference=f"{target} - σ({formula.number(working.z)})")
        chance = formula.number(float(sigmoid(working.z)))
        return [
            *prediction(working, notation),
            verdict(working, notation, "" if working.mistake or not working.error else tr("→ update anyway")),
            say(
                error,
                f"{formula.equals} {target} - {chance}",
                formula.result(working.error, Quantity.ERROR),
                stage=Stage.UPDATE,
            ),
            *update_lines(step, output, notation),
        ]

    def step_details(self, step: Record) -> list[dict[str, Number]]:
        return [{"activation": sigmoid(working.z)} if working else {} for working in step.workings]

    def update_slips(self, attempt: Attempt, guess: Guess) -> Iterator[tuple[Slip, Neuron]]:
        yield from super().update_slips(attempt, guess)
        error, chance = self.error(guess, attempt.notation.conventions), sigmoid(guess.z)
        yield _NO_SIGMOID, attempt.moved(guess.y_true - guess.z)
        yield _WITH_SLOPE, attempt.moved(error * chance * (1 - chance))

    def loss_note(self, notation: Notation) -> str:
        return tr("That is the cross-entropy, with y as 1 or 0.")

    def why_unfinished(self, trend: str, is_flat: bool, fit: Fit, start: Neurons) -> str:
        if fit.wrong.any():
            return trend
        return tr("With every row right, larger weights always lower the loss, so they go on growing.")
