"""Writing out a change of weights: at once, in a batch, and clipped. These are parts 3 and 4 of a worked step."""

from typing import NamedTuple

from msgspec.structs import replace

from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array, Neuron
from gate_tui.maths.notation import Formula, Notation, subscripted
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.records import Batch, Record, Working
from gate_tui.maths.statement import Kind, Stage, Statement, detail, part_heading, say
from gate_tui.maths.sums import terms_written, vectors


class Shift(NamedTuple):
    """after = before ± factors×inputs."""

    before: Neuron
    factors: tuple[Number, ...]
    inputs: Array
    after: Neuron
    subtracts: bool = False
    bias_input: float | None = None  # in place of the unwritten 1


def error_line(working: Working, notation: Notation, subtracted: Number) -> Statement:
    """Writes part 3, for an error that is y_true minus something."""
    formula = Formula(notation)
    difference = tr("3. Error: {difference}", difference=f"{working.y_true} - {formula.operand(subtracted)}")
    return say(difference, formula.result(working.error), stage=Stage.UPDATE)


def update_lines(
    step: Record,
    output: int,
    notation: Notation,
    shift: Shift | None = None,
    heading: Statement | None = None,
) -> list[Statement]:
    """Writes the update as η×error×x, unless `shift` gives another way, and then the new parameters."""
    working, after = step.workings[output], step.neurons[output]
    assert working
    if step.batch:
        sums = step.batch.before[output], step.batch.after[output]
        lines = batch_lines(step.batch, sums, replace(working, after=step.unclipped[output]), notation)
        if after is working.before:
            return lines
    else:
        shift = shift or Shift(
            working.before, (notation.conventions.rate, working.error), working.inputs, working.after
        )
        lines = [heading or part_heading(tr("4. Update:"), "4."), *shift_lines(shift, notation)]
    if after is not step.unclipped[output]:
        lines.append(clip_line(notation))
    new = tr("New parameters: {values}", values=notation.parameters(after, max(3, notation.most_terms)))
    return [*lines, say(new, role="strong", stage=Stage.UPDATE, kind=Kind.SUMMARY)]


def clip_line(notation: Notation) -> Statement:
    return detail(tr("Clipped to within ±{most}", most=show(notation.conventions.clip or 0)), role="note")


def batch_lines(
    batch: Batch, sums: tuple[Neuron, Neuron], working: Working, notation: Notation, part: int = 4
) -> list[Statement]:
    """Writes the sum of error×x building up, and at the batch's end the one update by it."""
    formula, (old, new) = Formula(notation), sums
    # As a vector, a threshold is a weight on a constant -1; term by term, its update is subtracted instead.
    constant = notation.constant_input if notation.as_vectors else 1

    def written(weights: Array, bias: float) -> str:
        cells = [*weights, constant * bias] if notation.conventions.learn_bias else [*weights]
        return formula.vector(cells, max(1, notation.most_terms - 1))

    name = tr("{part}. Batch {turn}/{size}: Σ", part=part, turn=batch.turn, size=batch.size)
    if working.error:
        total = f"{written(old.weights, old.bias)} + {formula.operand(working.error)}×{written(working.inputs, 1)}"
        opening, result = f"{name} {formula.equals} {total}", written(new.weights, new.bias)
        line = say(opening, f"{formula.equals} {result}", stage=Stage.UPDATE, kind=Kind.FORMULA)
    else:
        result = written(new.weights, new.bias)
        line = say(tr("{sum}, unchanged", sum=f"{name} {formula.equals} {result}"), stage=Stage.UPDATE)
    if batch.turn < batch.size or not (new.weights.any() or new.bias):
        return [line]
    shift = Shift(
        working.before, (notation.conventions.rate,), new.weights, working.after, bias_input=new.bias
    )
    return [line, part_heading(tr("5. Update by ηΣ:")), *shift_lines(shift, notation)]


def shift_lines(shift: Shift, notation: Notation) -> list[Statement]:
    if notation.as_vectors:
        return _by_vectors(shift, notation)
    shown, lines = terms_written(shift.inputs, notation.most_terms), []
    for index in shown:
        formula = Formula(notation)
        total = (
            f"{formula.number(shift.before.weights[index])} {_change(formula, shift, shift.inputs[index])}"
        )
        lines.append(detail(*formula.equation(subscripted("w", index), total, shift.after.weights[index])))
    if others := len(shift.inputs) - len(shown):
        lines.append(detail(tr("and {n} more likewise", n=others))._replace(kind=Kind.SUMMARY))
    return lines + _bias(shift, notation)


def _change(formula: Formula, shift: Shift, *inputs: Number, opposite: bool = False) -> str:
    return f"{'-' if shift.subtracts != opposite else '+'} {formula.product(*shift.factors, *inputs)}"


def _bias(shift: Shift, notation: Notation) -> list[Statement]:
    if not notation.has_bias(shift.before):
        return []
    formula, symbol = Formula(notation), notation.bias_symbol
    old = formula.number(notation.bias_or_threshold(shift.before))
    if not notation.conventions.learn_bias:
        return [detail(tr("{bias} (fixed)", bias=f"{symbol} {formula.equals} {old}"))]
    inputs = () if shift.bias_input is None else (shift.bias_input,)
    total = f"{old} {_change(formula, shift, *inputs, opposite=notation.uses_threshold)}"
    return [detail(*formula.equation(symbol, total, notation.bias_or_threshold(shift.after)))]


def _by_vectors(shift: Shift, notation: Notation) -> list[Statement]:
    formula, learn_bias = Formula(notation), notation.conventions.learn_bias
    old, cells = vectors(shift.before, shift.inputs, notation)
    if shift.bias_input is not None and learn_bias:
        cells[-1] *= shift.bias_input
    total = f"{formula.vector(old)} {_change(formula, shift)}×{formula.vector(cells)}"
    opening = f"w {formula.equals} {total}"
    new = formula.vector(vectors(shift.after, shift.inputs, notation)[0])
    lines = [detail(opening, f"{formula.equals} {new}")]
    return lines if learn_bias else lines + _bias(shift, notation)
