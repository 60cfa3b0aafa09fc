"""The order in which rows are shown. What is random depends on seed and epoch alone, so rewinding is exact."""

from functools import lru_cache

import numpy as np

from gate_tui.maths.neuron import Array, Neurons
from gate_tui.maths.seeds import seeded
from gate_tui.training.assessment import Assessment
from gate_tui.training.evaluate import Evaluator
from gate_tui.training.position import Position
from gate_tui.training.scenario import Scenario


def next_row(evaluator: Evaluator, position: Position) -> int:
    scenario = evaluator.scenario
    if not scenario.config.takes_wrong_rows:
        return int(epoch_rows(scenario, position.epoch).item(position.seen))
    rows = wrong_rows(evaluator, position.neurons)
    if not len(rows):  # a run goes on from there only to reach a later change
        rows = np.arange(scenario.rows)
    draw = _draws(scenario.config.seed, position.epoch, scenario.rows)[position.seen]
    return int(rows[place_among(len(rows), draw)])


def epoch_rows(scenario: Scenario, epoch: int) -> Array:
    """Returns the rows of an epoch, under any order that is known in advance."""
    return _epoch_rows(scenario, epoch if scenario.config.order == "shuffled" else 0)


def shuffle(seed: int, epoch: int, rows: int) -> Array:
    return seeded([seed, epoch]).permutation(rows)


def draws(seed: int, epoch: int, steps: int) -> Array:
    """Returns a number from 0 to below 1 for each step of an epoch, with which to choose a wrong row."""
    return seeded([seed, epoch]).random_sample(steps)


def place_among(how_many: Array | int, draw: Array) -> Array:
    places: Array = (how_many * draw).astype(int)
    return places


def is_out_of_mistakes(evaluator: Evaluator, neurons: Neurons) -> bool:
    """Says whether an order that takes only wrong rows has none left to take."""
    return evaluator.scenario.config.takes_wrong_rows and not len(wrong_rows(evaluator, neurons))


@lru_cache(maxsize=2)
def wrong_rows(evaluator: Evaluator, neurons: Neurons) -> Array:
    return np.flatnonzero(Assessment(evaluator, neurons).wrong.any(axis=0))


_draws = lru_cache(maxsize=2)(draws)


@lru_cache(maxsize=4)
def _epoch_rows(scenario: Scenario, epoch: int) -> Array:
    order = scenario.config.order
    if order == "shuffled":
        return shuffle(scenario.config.seed, epoch, scenario.rows)
    return np.array(order) if isinstance(order, tuple) else np.arange(scenario.rows)
