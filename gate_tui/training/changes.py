"""Carrying a run over a change to its scenario."""

import numpy as np
from msgspec.structs import replace

from gate_tui.maths.neuron import Neuron
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.order import epoch_rows
from gate_tui.training.position import Position
from gate_tui.training.scenario import Change, Scenario


def apply_change(before: Scenario, change: Change, evaluator: Evaluator, position: Position) -> Position:
    """Weights carry over unless the change sets them; those of a new input or output start at zero."""
    after, rule = change.scenario, before.rule
    outputs = _matches(before.samples.output_names, after.samples.output_names)
    same_epoch = np.array_equal(epoch_rows(before, position.epoch), epoch_rows(after, position.epoch))
    neurons = position.neurons
    if after.samples is not before.samples or change.edits.keys() & {"weights", "bias", "threshold"}:
        neurons = tuple(
            _carried(before, change, position, given, output)
            for given, output in zip(after.start, outputs, strict=True)
        )
    is_carried = neurons is position.neurons
    return replace(
        position,
        changes_made=position.changes_made + 1,
        seen=position.seen if same_epoch else 0,
        neurons=neurons,
        at_epoch_start=position.at_epoch_start if is_carried else neurons,
        memory=rule.after_change(position.memory, evaluator)
        if is_carried
        else rule.first_memory(neurons, evaluator),
        batch=position.batch if is_carried and same_epoch and after.config.batch != 1 else None,
        mistakes=(0,) * after.outputs,
        last_mistakes=tuple(0 if output is None else position.last_mistakes[output] for output in outputs),
    )


def _carried(
    before: Scenario, change: Change, position: Position, given: Neuron, output: int | None
) -> Neuron:
    if output is None:
        return given
    old, weights = position.neurons[output], given.weights.copy()
    if "weights" not in change.edits:
        for column, old_column in enumerate(_matches(before.input_names, change.scenario.input_names)):
            if old_column is not None:
                weights[column] = old.weights[old_column]
    return Neuron(weights, given.bias if change.scenario.bias_key in change.edits else old.bias)


def _matches(old: tuple[str, ...], new: tuple[str, ...]) -> list[int | None]:
    """Finds where each new name was: by name, or by place if they were all renamed."""
    if len(old) == len(new) and not set(old) & set(new):
        return list(range(len(new)))
    places = {name: place for place, name in enumerate(old)}
    return [places.get(name) for name in new]
