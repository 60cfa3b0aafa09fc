"""From one position in a run to the next."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from gate_tui.maths.batches import batched
from gate_tui.maths.neuron import Conventions, Neurons, clipped, is_finite
from gate_tui.maths.records import Batch, Move, Working
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.order import is_out_of_mistakes, next_row
from gate_tui.training.position import Position, Step
from gate_tui.training.scenario import Scenario

_LONGEST_FRACTION = 20_000  # bits


def start_of(evaluator: Evaluator) -> Position:
    start, zeros = evaluator.scenario.start, (0,) * evaluator.scenario.outputs
    memory = evaluator.scenario.rule.first_memory(start, evaluator)
    return Position(mistakes=zeros, last_mistakes=zeros, neurons=start, at_epoch_start=start, memory=memory)


def take_step(evaluator: Evaluator, position: Position) -> tuple[Step, Position]:
    """Shows the rule the next sample. The position stays in the step's epoch, even at its end.

    Raises OverflowError if the numbers outgrow the arithmetic.
    """
    scenario, before = evaluator.scenario, position.neurons
    config, conventions = scenario.config, scenario.conventions_in(position.epoch)
    sample = scenario.sample(next_row(evaluator, position))
    with np.errstate(all="ignore"):
        workings, moves = config.rule.learn(before, position.memory, sample, conventions)
        batch, unclipped = _moved(scenario, position, moves, conventions)
        neurons = tuple(clipped(neuron, conventions) for neuron in unclipped) if config.clip else unclipped
        _check_size(scenario.exact, workings, before, unclipped)
        memory = config.rule.remember(position.memory, sample, workings, neurons, evaluator)
    wrong = [working is not None and working.mistake for working in workings]
    step = Step(
        scenario=scenario,
        conventions=conventions,
        number=position.step + 1,
        epoch=position.epoch,
        turn=position.seen + 1,
        sample=sample,
        workings=workings,
        moves=moves,
        batch=batch,
        before=before,
        unclipped=unclipped,
        neurons=neurons,
        memory=memory,
        updated=any(wrong),
        ends_epoch=position.seen + 1 == scenario.epoch_length
        or (config.order == "restart" and any(wrong))
        or is_out_of_mistakes(evaluator, neurons),
    )
    open_batch = batch if batch and batch.turn < batch.size else None
    position = replace(
        position, step=step.number, seen=step.turn, neurons=neurons, memory=step.memory, batch=open_batch
    )
    return step, position.after_mistakes(wrong, 1) if step.updated else position


def next_epoch(scenario: Scenario, position: Position) -> Position:
    memory = scenario.rule.after_epoch(position.memory)
    return replace(
        position,
        epoch=position.epoch + 1,
        seen=0,
        epoch_updates=0,
        at_epoch_start=position.neurons,
        memory=memory,
    )


def _moved(
    scenario: Scenario, position: Position, moves: Sequence[Move | None], conventions: Conventions
) -> tuple[Batch | None, Neurons]:
    """Makes the rule's moves at once, or adds them to the batch."""
    if scenario.config.batch == 1:
        return None, tuple(
            [move.after if move else old for move, old in zip(moves, position.neurons, strict=True)]
        )
    until_epoch_end = (position.batch.turn if position.batch else 0) + scenario.epoch_length - position.seen
    size = min(scenario.config.batch or scenario.epoch_length, until_epoch_end)
    return batched(position.neurons, moves, position.batch, size, conventions)


def _check_size(exact: bool, workings: Sequence[Working | None], before: Neurons, after: Neurons) -> None:
    for working in filter(None, workings):
        if exact and max(map(abs, working.z.as_integer_ratio())).bit_length() >= _LONGEST_FRACTION:
            raise OverflowError
        if not exact and not math.isfinite(working.z):
            raise OverflowError
    if not exact and not all(new is old or is_finite(new) for old, new in zip(before, after, strict=True)):
        raise OverflowError
