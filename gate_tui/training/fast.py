"""Faster ways over many steps, for rules that a right row leaves as they were. They end where stepping would."""

import math
from itertools import permutations

import numpy as np
from msgspec.structs import replace

from gate_tui.maths.neuron import Array, Conventions, Neuron, updated
from gate_tui.maths.records import Guess
from gate_tui.rules.linear import LinearRule
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.order import epoch_rows
from gate_tui.training.position import Position
from gate_tui.training.scenario import Scenario
from gate_tui.training.step import is_finite

_SHORTEST_LOOK = 16


def can_skip(scenario: Scenario) -> bool:
    return scenario.traits.skips_right_rows and scenario.config.batch == 1


def can_go_unrecorded(scenario: Scenario, position: Position) -> bool:
    """Says whether a mistake does nothing but move the weights by the perceptron's update."""
    is_plain = scenario.traits.mistakes_only and position.memory is None and not scenario.config.clip
    return is_plain and can_skip(scenario) and scenario.config.order != "restart"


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
    position = replace(
        position, step=position.step + len(rows), seen=position.seen + len(rows), neurons=neurons
    )
    return position.after_mistakes(list(map(len, places)), len(set().union(*places)))


def _ahead(evaluator: Evaluator, position: Position, most: int) -> Array:
    return epoch_rows(evaluator.scenario, position.epoch)[position.seen : -1][:most]


def _train_neuron(
    evaluator: Evaluator, neuron: Neuron, output: int, rows: Array, conventions: Conventions
) -> tuple[Neuron | None, list[int]]:
    """Returns the neuron afterwards, and the places of its mistakes. Only rows in doubt have their z worked out."""
    scenario = evaluator.scenario
    inputs, sides, exact = scenario.inputs, scenario.samples.sides[:, output], scenario.exact
    rule, labels = scenario.rule, (None, *conventions.labels[::-1])  # by side
    assert isinstance(rule, LinearRule)
    # Such a rule's error does not depend on z or the inputs, so it is asked for once.
    errors = {
        y: rule.error(Guess(inputs[0], 0, y, other), conventions)
        for y, other in permutations(conventions.labels)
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
            neuron = updated(neuron, inputs[row], errors[y_true], conventions)
            mistakes.append(place)
        else:
            working = rule.learn_one(neuron, inputs[row], y_true, conventions)
            if not exact and not math.isfinite(working.z):
                return None, []
            neuron = working.after
            if working.mistake:
                mistakes.append(place)
        place += 1
    return neuron if exact or is_finite(neuron) else None, mistakes
