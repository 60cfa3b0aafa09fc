"""From one position in a run to the next, for every model."""

import math

import numpy as np
from msgspec.structs import replace

from gate_tui.data.samples import DONT_CARE
from gate_tui.maths import batches
from gate_tui.maths.neuron import Conventions, Neuron, NeuronStep
from gate_tui.rules import adaline, adatron, mlp, perceptron
from gate_tui.rules.mlp import LayerStep
from gate_tui.rules.pocket import Pocket, better_of
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.order import epoch_rows
from gate_tui.training.records import Alphas, Batch, Memory, Position, Step

_LONGEST_FRACTION = 20_000  # bits


def start_of(evaluator: Evaluator) -> Position:
    scenario = evaluator.scenario
    zeros = (0,) * scenario.outputs
    alphas = (
        (Alphas.zeros(scenario.rows, scenario.conventions.rate * 0),) * scenario.outputs
        if scenario.model == "adatron"
        else ()
    )
    memory = Memory(pockets_of(evaluator, scenario.start), alphas, at_epoch_start=scenario.start)
    return Position(0, 0, 1, 0, 0, 0, scenario.start, zeros, zeros, memory)


def pockets_of(evaluator: Evaluator, neurons: tuple[Neuron, ...]) -> tuple[Pocket, ...]:
    return (
        tuple(_scored(evaluator, *each) for each in enumerate(neurons))
        if evaluator.scenario.model == "pocket"
        else ()
    )


def take_step(evaluator: Evaluator, position: Position) -> tuple[Step, Position]:
    """The position stays in the step's epoch, even at its end.

    Raises OverflowError if the numbers outgrow the arithmetic.
    """
    scenario, memory, before = evaluator.scenario, position.memory, position.neurons
    options, conventions = scenario.options, scenario.conventions_in(position.epoch)
    row, turn = int(epoch_rows(scenario, position.epoch)[position.seen]), position.seen + 1
    with np.errstate(all="ignore"):
        workings, layers = _worked(evaluator, position, row, conventions)
        wrong = [working is not None and working.mistake for working in workings]
        updated = any(wrong)
        ends = turn == scenario.epoch_length or (updated and scenario.order == "restart")
        lessons = layers or workings
        batch = None
        if options.batch == 1:
            unclipped = tuple(
                [lesson.after if lesson else old for lesson, old in zip(lessons, before, strict=True)]
            )
        else:
            size = min(
                options.batch or scenario.epoch_length,
                memory.in_batch + scenario.epoch_length - position.seen,
            )
            batch, unclipped = _batched(lessons, before, memory, size, conventions)
            is_open = batch.turn < batch.size
            memory = replace(memory, sums=batch.after * is_open, in_batch=batch.turn * is_open)
        neurons = (
            tuple(batches.clipped(n, options.clip, conventions.learn_bias) for n in unclipped)
            if options.clip
            else unclipped
        )
        _check_size(evaluator, workings, before, unclipped)
    contests: tuple[tuple[Pocket, Pocket] | None, ...] = ()
    if memory.pockets and neurons != before:
        contests = tuple(
            None if new is old else (pocket, _scored(evaluator, output, new))
            for output, (pocket, old, new) in enumerate(zip(memory.pockets, before, neurons, strict=True))
        )
        memory = replace(
            memory,
            pockets=tuple(
                better_of(*pair) if pair else old for pair, old in zip(contests, memory.pockets, strict=True)
            ),
        )
    if memory.alphas:
        memory = _with_alphas(memory, workings, row)
    mistakes, last_mistakes = position.mistakes, position.last_mistakes
    if updated:
        mistakes = tuple([old + new for old, new in zip(mistakes, wrong, strict=True)])
        last_mistakes = tuple(
            [position.epoch if new else old for old, new in zip(last_mistakes, wrong, strict=True)]
        )
    number = position.step + 1
    step = Step(
        scenario,
        conventions,
        number,
        position.epoch,
        turn,
        row,
        workings,
        layers,
        updated,
        ends,
        before,
        unclipped,
        neurons,
        batch,
        contests,
    )
    counts = position.epoch_updates + updated, position.updates + updated
    return step, Position(
        number, position.changes_made, position.epoch, turn, *counts, neurons, mistakes, last_mistakes, memory
    )


def next_epoch(position: Position) -> Position:
    memory = replace(position.memory, at_epoch_start=position.neurons, largest_change=0)
    return replace(position, epoch=position.epoch + 1, seen=0, epoch_updates=0, memory=memory)


def _worked(
    evaluator: Evaluator, position: Position, row: int, conventions: Conventions
) -> tuple[tuple[NeuronStep | None, ...], tuple[LayerStep, ...]]:
    scenario = evaluator.scenario
    inputs, model = scenario.inputs[row], scenario.options.model
    layers = (
        mlp.learn(position.neurons, scenario.activations, inputs, scenario.targets[row], conventions)
        if model == "mlp"
        else ()
    )
    workings: list[NeuronStep | None] = []
    for output, side in enumerate(scenario.samples.sides[row].tolist()):
        y_true = scenario.label(side)
        if side == DONT_CARE:
            workings.append(None)
        elif layers:
            workings.append(_output_working(layers[-1], output, y_true, conventions))
        elif model == "adatron":
            alpha = position.memory.alphas[output][row]
            workings.append(
                adatron.learn(
                    position.neurons[output], inputs, y_true, conventions, alpha, scenario.options.cap
                )
            )
        else:
            rule = adaline if model == "adaline" else perceptron
            workings.append(rule.learn(position.neurons[output], inputs, y_true, conventions))
    return tuple(workings), layers


def _output_working(layer: LayerStep, output: int, y_true: int, conventions: Conventions) -> NeuronStep:
    before, after = (Neuron(part.weights[output], part.bias[output]) for part in (layer.before, layer.after))
    z = layer.z[output]
    return NeuronStep(
        before,
        layer.inputs,
        z,
        y_true,
        perceptron.predict(z, y_true, conventions),
        layer.error[output],
        after,
    )


def _batched(
    lessons: tuple[NeuronStep | LayerStep | None, ...],
    neurons: tuple[Neuron, ...],
    memory: Memory,
    size: int,
    conventions: Conventions,
) -> tuple[Batch, tuple[Neuron, ...]]:
    before = memory.sums or tuple(map(batches.empty_sum, neurons))
    after = tuple(
        batches.added(total, lesson) if lesson and np.any(lesson.error) else total
        for total, lesson in zip(before, lessons, strict=True)
    )
    batch = Batch(memory.in_batch + 1, max(size, memory.in_batch + 1), before, after)
    if batch.turn < batch.size:
        return batch, neurons
    return batch, tuple(
        batches.applied(neuron, total, conventions) if total.weights.any() or np.any(total.bias) else neuron
        for neuron, total in zip(neurons, after, strict=True)
    )


def _with_alphas(memory: Memory, workings: tuple[NeuronStep | None, ...], row: int) -> Memory:
    alphas = tuple(
        old.with_value(row, working.alpha)
        if isinstance(working, adatron.AdatronStep) and working.error
        else old
        for old, working in zip(memory.alphas, workings, strict=True)
    )
    changes = [abs(working.error) for working in workings if working]
    return replace(memory, alphas=alphas, largest_change=max([memory.largest_change, *changes]))


def _scored(evaluator: Evaluator, output: int, neuron: Neuron) -> Pocket:
    return Pocket(neuron, int(np.count_nonzero(evaluator.wrong(neuron, output))))


def _check_size(
    evaluator: Evaluator,
    workings: tuple[NeuronStep | None, ...],
    before: tuple[Neuron, ...],
    after: tuple[Neuron, ...],
) -> None:
    for working in workings:
        if working is None:
            continue
        if not evaluator.scenario.exact:
            fits = math.isfinite(working.z)
        else:
            fits = max(map(abs, working.z.as_integer_ratio())).bit_length() < _LONGEST_FRACTION
        if not fits:
            raise OverflowError
    if not evaluator.scenario.exact and not all(
        new is old or is_finite(new) for old, new in zip(before, after, strict=True)
    ):
        raise OverflowError


def is_finite(neuron: Neuron) -> bool:
    return bool(np.isfinite(neuron.weights).all() and np.isfinite(neuron.bias).all())
