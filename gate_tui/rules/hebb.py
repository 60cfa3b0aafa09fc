"""Hebb's rule: add each sample, times its target, to the weights, whatever the neuron made of it."""

from collections.abc import Sequence

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.neuron import Conventions
from gate_tui.maths.notation import Notation
from gate_tui.maths.records import Guess, Record, Working
from gate_tui.maths.statement import Stage, Statement, say
from gate_tui.maths.sums import prediction, verdict
from gate_tui.maths.updates import update_lines
from gate_tui.rules.base import Fit
from gate_tui.rules.linear import LinearRule
from gate_tui.rules.traits import Traits


class Hebb(LinearRule):
    name = to_translate("hebb")
    traits = Traits(exact_by_default=True, defaults={"max_epochs": "1"})

    def error(self, guess: Guess, conventions: Conventions) -> int:
        return guess.y_true

    # Wording

    formula = "w ← w + η·y_true·x"
    batch_formula = "w ← w + ηΣ y_true·x"
    error_symbol = to_translate("factor")
    perceptron_hint = to_translate("Hebb's rule learns from y_true on every row, right or wrong")
    sign_hint = to_translate("the change has the sign of y_true×x")

    def explain(self, step: Record, output: int, working: Working, notation: Notation) -> list[Statement]:
        return [
            *prediction(working, notation),
            verdict(working, notation),
            say(
                tr("3. Right or wrong, the factor is y_true = {y_true}", y_true=working.y_true),
                stage=Stage.UPDATE,
            ),
            *update_lines(step, output, notation),
        ]

    def remark(self, fit: Fit, memory: None, output: int, names: Sequence[str], result_wrong: int) -> str:
        is_held_back = fit.misclassified and (fit.targets == 0).any()
        return tr("A target of 0 adds nothing to the weights. Try 'labels: [-1, 1]'.") if is_held_back else ""
