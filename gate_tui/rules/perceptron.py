"""Rosenblatt's perceptron: predict, and after a mistake move the weights toward the right answer.

    z      = w·x + b                    weigh the inputs
    y_pred = 1 if z ≥ 0, else 0         decide; books differ on the tie, and on 0 or -1
    error  = y_true - y_pred            which is 0 for a right answer
    w      ← w + η×error×x              and b ← b + η×error

`linear.py` takes those steps. What makes them the perceptron's is the error, below.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from gate_tui.i18n import to_translate, tr
from gate_tui.maths.neuron import POSITIVE, Conventions, Neuron
from gate_tui.maths.notation import Formula, Notation
from gate_tui.maths.records import Guess, Record, Working
from gate_tui.maths.statement import Stage, Statement, say
from gate_tui.maths.sums import prediction, verdict
from gate_tui.maths.updates import Shift, error_line, update_lines
from gate_tui.rules.linear import LinearRule
from gate_tui.rules.quiz import Attempt, Slip
from gate_tui.rules.slips import ON_A_RIGHT_ANSWER, tie_slip
from gate_tui.rules.traits import Convergence, Traits

_FACTOR_OF_2 = Slip(
    to_translate("factor of 2"),
    to_translate("with -1/+1 labels the error rule moves twice as far as the sign rule"),
)


class Perceptron(LinearRule):
    name = to_translate("perceptron")
    traits = Traits(
        convergence=Convergence.CLEAN_EPOCH,
        mistakes_only=True,
        can_cycle=True,
        exact_by_default=True,
        trains_gates=True,
    )

    def error(self, guess: Guess, conventions: Conventions) -> int:
        """Under the sign rule only its sign counts, which halves it for -1/+1 labels."""
        error = guess.y_true - guess.y_pred
        return error // 2 if conventions.update == "sign" and conventions.is_bipolar else error

    # The rest is wording: how a step is written out, and what students get wrong.

    sign_hint = to_translate("it is y_true - y_pred, not the other way round")

    def update_formula(self, notation: Notation) -> str:
        if notation.conventions.update == "error":
            return "w ← w + ηΣ(y_true - y_pred)x" if notation.in_batches else "w ← w + η(y_true - y_pred)x"
        if notation.conventions.is_bipolar:
            return "w ← w + ηΣ y_true·x" if notation.in_batches else "w ← w + η·y_true·x"
        return "w ← w + ηΣ±x" if notation.in_batches else "w ← w ± ηx"

    def explain(self, step: Record, output: int, working: Working, notation: Notation) -> list[Statement]:
        conventions, shift = notation.conventions, None
        lines = [*prediction(working, notation), mistake_verdict(working, notation)]
        if not (working.mistake or step.batch):
            return lines
        if conventions.update == "sign" and not conventions.is_bipolar:  # books then add or subtract ηx
            shift = Shift(
                working.before, (conventions.rate,), working.inputs, working.after, working.error < 0
            )
        return [*lines, _error_line(working, notation), *update_lines(step, output, notation, shift)]

    def update_slips(self, attempt: Attempt, guess: Guess) -> Iterator[tuple[Slip, Neuron]]:
        conventions = attempt.notation.conventions
        error = self.error(guess, conventions)
        other_error = self.error(replace(guess, y_pred=sum(conventions.labels) - guess.y_pred), conventions)
        if conventions.is_tie(guess.z):
            yield tie_slip(conventions), attempt.moved(other_error)
        yield from super().update_slips(attempt, guess)
        if not error:
            yield from ((ON_A_RIGHT_ANSWER, attempt.moved(amount)) for amount in (-1, 1, other_error))
        elif conventions.is_bipolar:
            yield _FACTOR_OF_2, attempt.moved(error * 2 if conventions.update == "sign" else error // 2)

    def worksheet_code(self) -> str:
        return "True"  # as on sheets of format 1


def mistake_verdict(working: Working, notation: Notation) -> Statement:
    if notation.in_batches:
        then = tr("→ add to Σ") if working.mistake else tr("→ add nothing")
    else:
        then = tr("→ update") if working.mistake else tr("→ no update")
    if notation.conventions.at_zero != "mistake" or not notation.conventions.is_bipolar:
        return verdict(working, notation, then)
    formula = Formula(notation)
    product = f"{working.y_true}×{formula.operand(working.z)}"
    test = f"{'≤' if working.mistake else '>'} {notation.edge(POSITIVE)}"
    return verdict(working, notation, then, f"y_true×z {formula.equals} {product} {test}")


def _error_line(working: Working, notation: Notation) -> Statement:
    if notation.conventions.update == "error" or not working.mistake:
        return error_line(working, notation, working.y_pred)
    then = tr("→ add ηx") if working.error > 0 else tr("→ subtract ηx")
    return say(tr("3. Sign: y_true = {y_true}", y_true=working.y_true), then, stage=Stage.UPDATE)
