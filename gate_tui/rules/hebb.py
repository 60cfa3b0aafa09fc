"""Hebb's rule: add each sample, times its target, to the weights, whatever the neuron made of it."""

from collections.abc import Iterator

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.neuron import Conventions, Neuron
from gate_tui.maths.notation import Notation
from gate_tui.maths.records import Guess, Record, Working
from gate_tui.maths.statement import Stage, Statement, say
from gate_tui.maths.sums import prediction, verdict
from gate_tui.maths.updates import update_lines
from gate_tui.rules.linear import LinearRule
from gate_tui.rules.quiz import Attempt, Slip
from gate_tui.rules.traits import Traits

_PERCEPTRONS_ERROR = Slip(
    to_translate("perceptron's error"),
    to_translate("Hebb's rule learns from y_true on every row, right or wrong"),
)


class Hebb(LinearRule):
    name = "hebb"
    traits = Traits(exact_by_default=True, defaults={"max_epochs": "1"})

    def error(self, guess: Guess, conventions: Conventions) -> int:
        return guess.y_true

    # Wording

    formula = "w ← w + η·y_true·x"
    batch_formula = "w ← w + ηΣ y_true·x"
    error_symbol = to_translate("factor")
    sign_hint = to_translate("the change has the sign of y_true×x")

    def explain(self, step: Record, output: int, working: Working, notation: Notation) -> list[Statement]:
        return [
            *prediction(working, notation),
            verdict(working),
            say(
                tr("3. Right or wrong, the factor is y_true = {y_true}", y_true=working.y_true),
                stage=Stage.UPDATE,
            ),
            *update_lines(step, output, notation),
        ]

    def update_slips(self, attempt: Attempt, guess: Guess) -> Iterator[tuple[Slip, Neuron]]:
        yield _PERCEPTRONS_ERROR, attempt.moved(guess.y_true - guess.y_pred)
        yield from super().update_slips(attempt, guess)
