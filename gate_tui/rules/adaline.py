"""Widrow and Hoff's Adaline: move z itself toward the target, even when the answer was right."""

from fractions import Fraction
from typing import Any

import numpy as np

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.neuron import DONT_CARE, Conventions
from gate_tui.maths.notation import Notation
from gate_tui.maths.records import Guess, Record, Working
from gate_tui.maths.statement import Statement
from gate_tui.maths.sums import prediction, verdict
from gate_tui.maths.updates import error_line, update_lines
from gate_tui.rules.base import Fit
from gate_tui.rules.linear import LinearRule
from gate_tui.rules.traits import Convergence, Traits


class Adaline(LinearRule):
    name = to_translate("adaline")
    traits = Traits(convergence=Convergence.TOLERANCE)

    def error(self, guess: Guess, conventions: Conventions) -> Any:
        return guess.y_true - guess.z

    def cutoff(self, labels: tuple[int, int]) -> Fraction:
        """Since z aims at the labels, the boundary lies half-way between them."""
        return Fraction(sum(labels), 2)

    def loss(self, fit: Fit, conventions: Conventions) -> float:
        return float(np.square((fit.targets - fit.z)[fit.sides != DONT_CARE]).sum() / 2)

    # Wording

    formula = "w ← w + η(y_true - z)x"
    batch_formula = "w ← w + ηΣ(y_true - z)x"
    loss_formula = "½Σ(y_true - z)²"
    perceptron_hint = to_translate("Adaline learns from y_true - z, not from y_pred")
    sign_hint = to_translate("it is y_true - z, not the other way round")

    def explain(self, step: Record, output: int, working: Working, notation: Notation) -> list[Statement]:
        return [
            *prediction(working, notation),
            verdict(working, notation, "" if working.mistake or not working.error else tr("→ update anyway")),
            error_line(working, notation, working.z),
            *update_lines(step, output, notation),
        ]

    def worksheet_code(self) -> str:
        return "False"  # as on sheets of format 1
