"""Faster ways over many steps, for the models that only learn from mistakes. They end where stepping would."""

import math
from itertools import permutations

import numpy as np
from msgspec.structs import replace

from gate_tui.maths.neuron import Array, Conventions, Neuron, moved
from gate_tui.rules.perceptron import error_of, learn
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.order import epoch_rows
from gate_tui.training.records import Position
from gate_tui.training.scenario import Scenario
from gate_tui.training.step import is_finite

_SHORTEST_LOOK = 16


def can_skip(scenario: Scenario) -> bool:
    return scenario.options.learns_from_mistakes and scenario.options.batch == 1


def can_go_unrecorded(scenario: Scenario) -> bool:
    return (
        can_skip(scenario)
        and scenario.model == "perceptron"
        and not scenario.options.clip
        and scenario.order != "restart"
    )


def skip_right_rows(evaluator: Evaluator, position: Position, most: int) -> Position:
    """Passes over up to `most` samples that would change nothing, stopping short of the epoch's last."""
    rows = _ahead(evaluator, position, most)
    if not len(rows):
        return position
    wrong = np.any(
        [evaluator.wrong(neuron, output, rows) for output, neuron in enumerate(position.neurons)], axis=0
    )
    passed = int(wrong.argmax()) if wrong.any() else len(rows)
    return replace(position, step=position.step + passed, seen=position.seen + passed)


def train_unrecorded(evaluator: Evaluator, position: Position, most: int) -> Position | None:
    """Trains on up to `most` samples, short of the epoch's last, and records nothing. None if floats overflow."""
    rows = _ahead(evaluator, position, most)
    if not len(rows):
        return position
    conventions = evaluator.scenario.conventions_in(position.epoch)
    with np.errstate(all="ignore"):
        results = [
            _train_neuron(evaluator, neuron, output, rows, conventions)
            for output, neuron in enumerate(position.neurons)
        ]
    neurons, places = zip(*results, strict=True)
    if None in neurons:
        return None
    updates = len(set().union(*places))
    return replace(
        position,
        step=position.step + len(rows),
        seen=position.seen + len(rows),
        epoch_updates=position.epoch_updates + updates,
        updates=position.updates + updates,
        neurons=neurons,
        mistakes=tuple(old + len(new) for old, new in zip(position.mistakes, places, strict=True)),
        last_mistakes=tuple(
            position.epoch if new else old for old, new in zip(position.last_mistakes, places, strict=True)
        ),
    )


def _ahead(evaluator: Evaluator, position: Position, most: int) -> Array:
    return epoch_rows(evaluator.scenario, position.epoch)[position.seen : -1][:most]


def _train_neuron(
    evaluator: Evaluator, neuron: Neuron, output: int, rows: Array, conventions: Conventions
) -> tuple[Neuron | None, list[int]]:
    """The neuron afterwards, and the places of its mistakes. Only rows in doubt have their z worked out."""
    scenario = evaluator.scenario
    inputs, sides, exact = scenario.inputs, scenario.samples.sides[:, output], scenario.exact
    labels = (None, *conventions.labels[::-1])  # by side
    amounts = {
        y: conventions.rate * error_of(y, other, conventions) for y, other in permutations(conventions.labels)
    }
    margins_of, slack = evaluator.screen(neuron, output, rows)
    bound = np.array(slack)  # which NumPy compares faster than a float
    mistakes = []
    place, look, end = 0, _SHORTEST_LOOK, len(rows)
    while place < end:
        margins = margins_of(neuron, place, place + look)
        ahead = int((margins <= bound).argmax())
        margin = margins.item(ahead)
        if margin > slack:
            place, look = place + look, look * 4
            continue
        place, look = place + ahead, _SHORTEST_LOOK + ahead + look // 4
        row = rows.item(place)
        if (y_true := labels[sides.item(row)]) is None:
            pass
        elif margin < -slack:
            neuron = moved(neuron, inputs[row], amounts[y_true], conventions.learn_bias)
            mistakes.append(place)
        else:
            working = learn(neuron, inputs[row], y_true, conventions)
            if not exact and not math.isfinite(working.z):
                return None, []
            neuron = working.after
            mistakes += [place] * working.mistake
        place += 1
    return neuron if exact or is_finite(neuron) else None, mistakes
