"""Faster ways over many steps of one run. They record nothing, and end where stepping would."""

import numpy as np
from msgspec.structs import replace

from gate_tui.maths.neuron import Array, Conventions, Neuron, clipped, is_finite
from gate_tui.maths.records import Trail
from gate_tui.rules.linear import LinearRule
from gate_tui.training.assessment import Assessment
from gate_tui.training.config import AFTER_MISTAKES
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.order import epoch_rows
from gate_tui.training.position import Position
from gate_tui.training.scenario import Scenario
from gate_tui.training.stretches import Stretch, in_whole_numbers, on_every_row, on_mistakes


def can_skip(scenario: Scenario) -> bool:
    return scenario.mistakes_are_updates and not scenario.config.takes_wrong_rows


def can_go_unrecorded(scenario: Scenario) -> bool:
    """Says whether the rows are known in advance, and each does nothing but move the weights by η×error×x."""
    config, rule = scenario.config, scenario.rule
    is_plain = isinstance(rule, LinearRule) and config.batch == 1 and not config.clip
    is_quick = scenario.traits.mistakes_only or not (scenario.exact or rule.has_memory)
    return is_plain and is_quick and config.order not in AFTER_MISTAKES


def skip_right_rows(evaluator: Evaluator, position: Position, most: int) -> Position:
    """Passes over up to `most` samples that would change nothing, stopping short of the epoch's last."""
    scenario, rows = evaluator.scenario, _ahead(evaluator, position, most)
    # A change may have brought in a clip, which the next step applies even on a right row.
    if not len(rows) or any(clipped(each, scenario.conventions) is not each for each in position.neurons):
        return position
    wrong = Assessment(evaluator, position.neurons, rows).wrong.any(axis=0)
    passed = int(wrong.argmax()) if wrong.any() else len(rows)
    try:
        with np.errstate(all="ignore"):
            memory = scenario.rule.remember_stretch(position.memory, passed, [], evaluator)
    except OverflowError:  # stepping finds where
        return position
    return replace(position, step=position.step + passed, seen=position.seen + passed, memory=memory)


def train_unrecorded(evaluator: Evaluator, position: Position, most: int) -> Position | None:
    """Trains on up to `most` samples, short of the epoch's last. Returns None if floats overflow."""
    scenario, rows = evaluator.scenario, _ahead(evaluator, position, most)
    if not len(rows):
        return position
    conventions = scenario.conventions_in(position.epoch)
    try:
        with np.errstate(all="ignore"):
            neurons, mistakes, trails = zip(
                *(
                    _train(evaluator, neuron, output, rows, conventions)
                    for output, neuron in enumerate(position.neurons)
                ),
                strict=True,
            )
            memory = scenario.rule.remember_stretch(position.memory, len(rows), trails, evaluator)
    except OverflowError:
        return None
    position = replace(
        position,
        step=position.step + len(rows),
        seen=position.seen + len(rows),
        neurons=neurons,
        memory=memory,
    )
    return position.after_mistakes(list(map(len, mistakes)), len(set().union(*mistakes)))


def _ahead(evaluator: Evaluator, position: Position, most: int) -> Array:
    return epoch_rows(evaluator.scenario, position.epoch)[position.seen : -1][:most]


def _train(
    evaluator: Evaluator, neuron: Neuron, output: int, rows: Array, conventions: Conventions
) -> tuple[Neuron, list[int], Trail]:
    """Returns the neuron afterwards, the places of its mistakes, and its trail if the rule has a memory."""
    scenario, rule = evaluator.scenario, evaluator.scenario.rule
    assert isinstance(rule, LinearRule)
    # A slice needs no copy.
    chosen = slice(rows[0], rows[-1] + 1) if scenario.config.order == "listed" else rows
    stretch = Stretch(
        rule, neuron, scenario.inputs[chosen], scenario.samples.sides[chosen, output], conventions
    )
    trail: Trail = []
    if not scenario.traits.mistakes_only:
        neuron, mistakes = on_every_row(stretch)
    else:
        if scenario.exact:
            mistakes, trail = in_whole_numbers(stretch, scenario.seen, chosen)
        else:
            mistakes, trail = on_mistakes(stretch, evaluator.slack(neuron, len(rows)))
        neuron = trail[-1][1] if trail else neuron
    if not (scenario.exact or is_finite(neuron)):
        raise OverflowError
    return neuron, mistakes, trail
