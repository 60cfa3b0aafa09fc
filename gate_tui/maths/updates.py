"""Writing out a change of weights: at once, in a batch, and clipped. These are parts 3 and 4 of a worked step."""

from typing import NamedTuple

from msgspec.structs import replace

from gate_tui.i18n import tr
from gate_tui.maths.neuron import Array, Neuron
from gate_tui.maths.notation import Formula, Notation, subscripted
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.records import Batch, Record, Working
from gate_tui.maths.statement import (
    Clause,
    Kind,
    Quantity,
    Stage,
    Statement,
    detail,
    part_heading,
    say,
    unmarked,
)
from gate_tui.maths.sums import terms_written, vectors

_USUAL_WIDTHS = (0, 6, 12, 6, 0)  # of a gate's update, so that its columns stay still from step to step
_WIDEST_ALIGNED = 36  # a longer line would have to wrap


class Shift(NamedTuple):
    """after = before ± factors×inputs."""

    before: Neuron
    factors: tuple[Number, ...]
    inputs: Array
    after: Neuron
    subtracts: bool = False
    bias_input: float | None = None  # in place of the unwritten 1
    has_error: bool = False  # its last factor is the error


def shift_by_error(working: Working, notation: Notation) -> Shift:
    factors = notation.conventions.rate, working.error
    return Shift(working.before, factors, working.inputs, working.after, has_error=True)


def error_line(working: Working, notation: Notation, subtracted: Number) -> Statement:
    """Writes part 3, for an error that is y_true minus something."""
    formula = Formula(notation)
    difference = tr("3. Error: {difference}", difference=f"{working.y_true} - {formula.operand(subtracted)}")
    return say(difference, formula.result(working.error, Quantity.ERROR), stage=Stage.UPDATE)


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
        shift = shift or shift_by_error(working, notation)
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
        return formula.vector(cells, most=max(1, notation.most_terms - 1))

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


class _Update(NamedTuple):
    """The parts of "symbol = old ± change = new", for one parameter."""

    symbol: str
    old: str
    change: str
    new: str
    direction: str


def shift_lines(shift: Shift, notation: Notation) -> list[Statement]:
    learn_bias, fixed = notation.conventions.learn_bias, fixed_bias_lines(shift.before, notation)
    if notation.as_vectors:
        return [_by_vectors(shift, notation), *fixed]
    shown = terms_written(shift.inputs, notation.most_terms)
    updates = [_update(shift, index, notation) for index in (*shown, *([None] if learn_bias else []))]
    lines = (
        _lined_up(updates)
        if notation.on_screen
        else [detail(f"{each.symbol} {each.old} {each.change}", each.new) for each in updates]
    )
    if others := len(shift.inputs) - len(shown):
        lines.insert(len(shown), detail(tr("and {n} more likewise", n=others))._replace(kind=Kind.SUMMARY))
    return lines + fixed


def _update(shift: Shift, index: int | None, notation: Notation) -> _Update:
    """Writes the update of one weight, or for None that of the bias."""
    formula = Formula(notation)
    if index is None:
        symbol, given = notation.bias_symbol, shift.bias_input
        old, new = notation.bias_or_threshold(shift.before), notation.bias_or_threshold(shift.after)
    else:
        symbol, given = subscripted("w", index), shift.inputs[index]
        old, new = shift.before.weights[index], shift.after.weights[index]
    first = formula.number(old, Quantity.WEIGHT)
    change = _change(formula, shift, opposite=index is None and notation.uses_threshold)
    if given is not None:
        change += f"×{formula.operand(given, Quantity.INPUT)}"
    first, direction = f"{formula.equals} {first}", "▲" if new > old else "▼" if new < old else ""
    return _Update(symbol, first, change, formula.result(new, Quantity.WEIGHT), direction)


def _lined_up(updates: list[_Update]) -> list[Statement]:
    """Sets the parts in columns, and marks which way each parameter moved."""
    widths = [max(len(unmarked(text)) for text in column) for column in zip(*updates, strict=True)]
    roomy = list(map(max, widths, _USUAL_WIDTHS))
    widths = next((each for each in (roomy, widths) if sum(each) <= _WIDEST_ALIGNED), [0] * len(widths))
    lines = []
    for update in updates:
        *opening, new, _ = (
            text + " " * (width - len(unmarked(text))) for text, width in zip(update, widths, strict=True)
        )
        line = detail(" ".join(opening), new)
        if update.direction and any(widths):
            line = line._replace(clauses=(*line.clauses, Clause(update.direction, "weight", Stage.UPDATE)))
        lines.append(line)
    return lines


def _change(formula: Formula, shift: Shift, *, opposite: bool = False) -> str:
    *others, last = shift.factors
    factors = [
        *map(formula.operand, others),
        formula.operand(last, Quantity.ERROR if shift.has_error else None),
    ]
    return f"{'-' if shift.subtracts != opposite else '+'} {'×'.join(factors)}"


def fixed_bias_lines(neuron: Neuron, notation: Notation) -> list[Statement]:
    if notation.conventions.learn_bias or not notation.has_bias(neuron):
        return []
    value = Formula(notation).result(notation.bias_or_threshold(neuron), Quantity.WEIGHT)
    return [detail(tr("{bias} (fixed)", bias=f"{notation.bias_symbol} {value}"))]


def _by_vectors(shift: Shift, notation: Notation) -> Statement:
    formula = Formula(notation)
    old, cells = vectors(shift.before, shift.inputs, notation)
    if shift.bias_input is not None and notation.conventions.learn_bias:
        cells[-1] *= shift.bias_input
    total = f"{formula.vector(old, Quantity.WEIGHT)} {_change(formula, shift)}×{formula.vector(cells, Quantity.INPUT)}"
    opening = f"w {formula.equals} {total}"
    new = formula.vector(vectors(shift.after, shift.inputs, notation)[0], Quantity.WEIGHT)
    return detail(opening, f"{formula.equals} {new}")
