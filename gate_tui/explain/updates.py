"""Writing out a change of weights: at once, in a batch, clipped, and against the pocket."""

from collections.abc import Callable
from typing import NamedTuple

from gate_tui.errors import count
from gate_tui.explain.sums import has_bias, parameters, terms_written, vectors
from gate_tui.maths.neuron import Array, Neuron, NeuronStep
from gate_tui.maths.numbers import show
from gate_tui.maths.statement import Formula, Stage, Statement, bias_symbol, say, subscripted
from gate_tui.training.records import Step
from gate_tui.training.scenario import Scenario


class Move(NamedTuple):
    """after = before ± amount×inputs."""

    before: Neuron
    amount: Callable[[Formula], str]  # written out, as in 0.1×(-1)
    inputs: Array
    after: Neuron
    subtracts: bool = False
    bias_input: float | None = None  # in place of the unwritten 1


def update_lines(
    step: Step, output: int, working: NeuronStep, move: Move, most_terms: int
) -> list[Statement]:
    """Part 4 of a step, and what follows it."""
    scenario = step.scenario
    if step.batch:
        sums = step.batch.before[output], step.batch.after[output]
        lines = batch_lines(step, sums, working, step.unclipped[output], most_terms)
    else:
        lines = [say("4. Update:", stage=Stage.UPDATE), *move_lines(scenario, move, most_terms)]
    if step.neurons[output] is step.before[output] and step.batch:
        return lines
    if step.neurons[output] is not step.unclipped[output]:
        lines.append(detail(f"Clipped to within ±{show(scenario.options.clip or 0)}", role="note"))
    new = parameters(scenario, step.neurons[output], max(3, most_terms))
    lines.append(say(f"New parameters: {new}", role="strong", stage=Stage.UPDATE))
    if contest := step.contests and step.contests[output]:
        old, score = contest
        result = f"< {old.wrong} → keep these" if score.wrong < old.wrong else f"≥ {old.wrong} → keep the old"
        lines.append(
            say(f"Pocket: {count(score.wrong, 'row')} wrong", result, role="note", stage=Stage.UPDATE)
        )
    return lines


def batch_lines(
    step: Step,
    sums: tuple[Neuron, Neuron],
    working: NeuronStep,
    after: Neuron,
    most_terms: int,
    part: int = 4,
) -> list[Statement]:
    """The sum of error×x building up, and at the batch's end the one update by it."""
    scenario, batch, (old, new) = step.scenario, step.batch, sums
    assert batch
    formula = Formula(scenario)

    # As a vector, a threshold is a weight on a constant -1; term by term, its update is subtracted instead.
    constant = -1 if scenario.uses_threshold and scenario.notation == "vector" else 1

    def written(weights: Array, bias: float) -> str:
        cells = [*weights, constant * bias] if scenario.conventions.learn_bias else [*weights]
        return formula.vector(cells, max(1, most_terms - 1))

    heading = f"{part}. Batch {batch.turn}/{batch.size}:"
    if working.error:
        total = f"{written(old.weights, old.bias)} + {formula.operand(working.error)}×{written(working.inputs, 1)}"
        opening, result = f"{heading} Σ {formula.equals} {total}", written(new.weights, new.bias)
        lines = [say(opening, f"{formula.equals} {result}", stage=Stage.UPDATE)]
    else:
        result = written(new.weights, new.bias)
        lines = [say(f"{heading} Σ {formula.equals} {result}, unchanged", stage=Stage.UPDATE)]
    if batch.turn < batch.size or not (new.weights.any() or new.bias):
        return lines
    move = Move(
        working.before,
        lambda formula: formula.operand(step.conventions.rate),
        new.weights,
        after,
        bias_input=new.bias,
    )
    return [*lines, say("5. Update by ηΣ:", stage=Stage.UPDATE), *move_lines(scenario, move, most_terms)]


def move_lines(scenario: Scenario, move: Move, most_terms: int) -> list[Statement]:
    if scenario.notation == "vector":
        return _by_vectors(scenario, move, most_terms)
    shown = terms_written(move.inputs, most_terms)
    lines = []
    for index in shown:
        formula = Formula(scenario)
        total = (
            f"{formula.number(move.before.weights[index])} "
            f"{_nudge(formula, move)}×{formula.operand(move.inputs[index])}"
        )
        lines.append(
            detail(
                f"{subscripted('w', index)} {formula.equals} {total}",
                formula.result(move.after.weights[index]),
            )
        )
    if len(shown) < len(move.inputs):
        lines.append(detail(f"and {len(move.inputs) - len(shown)} more likewise"))
    return lines + _bias(scenario, move)


def detail(*clauses: str, role: str = "", stage: Stage = Stage.UPDATE) -> Statement:
    return say(*clauses, role=role, stage=stage, indent=3)


def _nudge(formula: Formula, move: Move, opposite: bool = False) -> str:
    return f"{'-' if move.subtracts != opposite else '+'} {move.amount(formula)}"


def _bias(scenario: Scenario, move: Move) -> list[Statement]:
    if not has_bias(scenario, move.before):
        return []
    formula, symbol = Formula(scenario), bias_symbol(scenario)
    old = formula.number(scenario.bias_or_threshold(move.before))
    if not scenario.conventions.learn_bias:
        return [detail(f"{symbol} {formula.equals} {old} (fixed)")]
    total = f"{old} {_nudge(formula, move, opposite=scenario.uses_threshold)}"
    total += "" if move.bias_input is None else f"×{formula.operand(move.bias_input)}"
    return [
        detail(f"{symbol} {formula.equals} {total}", formula.result(scenario.bias_or_threshold(move.after)))
    ]


def _by_vectors(scenario: Scenario, move: Move, most_terms: int) -> list[Statement]:
    formula = Formula(scenario)
    old, cells = vectors(scenario, move.before, move.inputs)
    if move.bias_input is not None and scenario.conventions.learn_bias:
        cells[-1] *= move.bias_input
    total = f"{formula.vector(old, most_terms)} {_nudge(formula, move)}×{formula.vector(cells, most_terms)}"
    opening = f"w {formula.equals} {total}"
    new = formula.vector(vectors(scenario, move.after, move.inputs)[0], most_terms)
    lines = [detail(opening, f"{formula.equals} {new}")]
    return lines if scenario.conventions.learn_bias else lines + _bias(scenario, move)
