"""From one position in a run to the next."""

import math
from functools import lru_cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from gate_tui.rules.neuron import Array, Neuron
from gate_tui.rules.perceptron import Working, learn
from gate_tui.scenario.model import Change, Scenario
from gate_tui.scenario.samples import DONT_CARE
from gate_tui.training.judge import Judge


class Position(Struct, frozen=True, eq=False):
    """All that the rest of a run depends on."""

    step: int  # steps done
    phase: int  # changes made
    epoch: int  # that the next step belongs to
    seen: int  # samples of that epoch done
    epoch_updates: int
    updates: int
    neurons: tuple[Neuron, ...]
    mistakes: tuple[int, ...]  # by each neuron since the last change
    last_mistakes: tuple[int, ...]  # the epoch of each neuron's latest


class Step(Struct, frozen=True, eq=False):
    """One sample shown to every neuron."""

    scenario: Scenario
    number: int
    epoch: int
    turn: int  # its place in the epoch, from 1
    row: int  # from 0
    workings: tuple[Working | None, ...]  # None where the target is "don't care"
    updated: bool
    ends_epoch: bool
    neurons: tuple[Neuron, ...]  # after it


def start_of(scenario: Scenario) -> Position:
    zeros = (0,) * len(scenario.start)
    return Position(0, 0, 1, 0, 0, 0, scenario.start, zeros, zeros)


def epoch_rows(scenario: Scenario, epoch: int) -> Array:
    """The rows of an epoch, in order. A shuffle depends on seed and epoch alone, so rewinding is exact."""
    return _epoch_rows(scenario, epoch if scenario.order == "shuffled" else 0)


@lru_cache(maxsize=4)
def _epoch_rows(scenario: Scenario, epoch: int) -> Array:
    if scenario.order == "shuffled":
        return np.random.RandomState([scenario.seed, epoch]).permutation(scenario.rows)
    return np.array(scenario.order) if isinstance(scenario.order, tuple) else np.arange(scenario.rows)


def take_step(scenario: Scenario, position: Position) -> tuple[Step, Position]:
    """The position stays in the step's epoch, even at its end. Raises OverflowError if floats overflow."""
    row = int(epoch_rows(scenario, position.epoch)[position.seen])
    inputs = scenario.inputs[row]
    with np.errstate(all="ignore"):
        workings = tuple(
            None if side == DONT_CARE else learn(neuron, inputs, scenario.label(side), scenario.conventions)
            for neuron, side in zip(position.neurons, scenario.samples.sides[row].tolist(), strict=True)
        )
    if not scenario.exact and not all(_is_finite(working) for working in workings if working):
        raise OverflowError
    after = replace(position, step=position.step + 1, seen=position.seen + 1)
    wrong = [working is not None and working.mistake for working in workings]
    if updated := any(wrong):
        after = replace(
            after,
            epoch_updates=after.epoch_updates + 1,
            updates=after.updates + 1,
            neurons=tuple(w.after if w else old for w, old in zip(workings, after.neurons, strict=True)),
            mistakes=tuple(old + new for old, new in zip(after.mistakes, wrong, strict=True)),
            last_mistakes=tuple(
                after.epoch if new else old for old, new in zip(after.last_mistakes, wrong, strict=True)
            ),
        )
    ends = after.seen == scenario.epoch_length or (updated and scenario.order == "restart")
    return Step(
        scenario, after.step, after.epoch, after.seen, row, workings, updated, ends, after.neurons
    ), after


def skip_right_rows(scenario: Scenario, judge: Judge, position: Position, most: int) -> Position:
    """Passes over up to `most` samples that would change nothing, stopping short of the epoch's last."""
    rows = epoch_rows(scenario, position.epoch)[position.seen : -1][:most]
    if not len(rows):
        return position
    wrong = judge.wrong_by_output(position.neurons, rows).any(axis=0)
    passed = int(wrong.argmax()) if wrong.any() else len(rows)
    return replace(position, step=position.step + passed, seen=position.seen + passed)


def apply_change(before: Scenario, change: Change, position: Position) -> Position:
    """Weights carry over unless the change sets them; those of a new input or output start at zero."""
    after = change.scenario
    columns = _matches(before.samples.input_names, after.samples.input_names)
    outputs = _matches(before.samples.output_names, after.samples.output_names)
    neurons = []
    for given, output in zip(after.start, outputs, strict=True):
        weights, bias = given.weights.copy(), given.bias
        if output is not None:
            old = position.neurons[output]
            if "weights" not in change.edits:
                for column, old_column in enumerate(columns):
                    if old_column is not None:
                        weights[column] = old.weights[old_column]
            if after.bias_key not in change.edits:
                bias = old.bias
        neurons.append(Neuron(weights, bias))
    same_epoch = np.array_equal(epoch_rows(before, position.epoch), epoch_rows(after, position.epoch))
    return replace(
        position,
        phase=position.phase + 1,
        seen=position.seen if same_epoch else 0,
        neurons=tuple(neurons),
        mistakes=(0,) * len(neurons),
        last_mistakes=tuple(0 if output is None else position.last_mistakes[output] for output in outputs),
    )


def _matches(old: tuple[str, ...], new: tuple[str, ...]) -> list[int | None]:
    """Where each new name was: by name, or by place if they were all renamed."""
    if len(old) == len(new) and not set(old) & set(new):
        return list(range(len(new)))
    return [old.index(name) if name in old else None for name in new]


def _is_finite(working: Working) -> bool:
    if not math.isfinite(working.z):
        return False
    return not working.mistake or (
        math.isfinite(working.after.bias) and bool(np.isfinite(working.after.weights).all())
    )
