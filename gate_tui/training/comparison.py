"""Finished runs of one scenario under different settings, summed up over seeds."""

import statistics
from typing import NamedTuple

import numpy as np

from gate_tui.maths.neuron import Array, Neurons
from gate_tui.training.assessment import count_wrong_in_test
from gate_tui.training.epochs import Outcome
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment


class Spread(NamedTuple):
    mean: float
    deviation: float  # of the sample; 0 for one run


class Summary(NamedTuple):
    seed: int
    outcome: Outcome
    epochs: int
    updates: int
    accuracy: float
    held_out_accuracy: float | None
    test_accuracy: float | None
    mistakes_are_updates: bool
    errors: Array  # the share of rows wrong, from epoch 0


def summary_of(moment: Moment) -> Summary:
    scenario, reported = moment.scenario, moment.reported
    assert moment.ending
    held_out = (
        1 - reported.scores.held_out_wrong / len(scenario.held_out.inputs) if scenario.held_out else None
    )
    errors = moment.timeline.epoch_log.history(moment.position.epoch)["kept_wrong"] / scenario.rows
    return Summary(
        seed=scenario.config.seed,
        outcome=moment.ending.outcome,
        epochs=len(moment.updates_per_epoch),
        updates=moment.position.updates,
        accuracy=1 - reported.misclassified / scenario.rows,
        held_out_accuracy=held_out,
        test_accuracy=accuracy_in_test(scenario, reported.neurons),
        mistakes_are_updates=scenario.mistakes_are_updates,
        errors=errors,
    )


def accuracy_in_test(scenario: Scenario, neurons: Neurons) -> float | None:
    wrong = count_wrong_in_test(scenario, neurons)
    return None if wrong is None else 1 - wrong / scenario.samples.test_rows


class Variant(NamedTuple):
    settings: dict[str, str]
    runs: list[Summary]

    @property
    def converged(self) -> int:
        return sum(run.outcome is Outcome.CONVERGED for run in self.runs)

    def has(self, field: str) -> bool:
        """Says whether every run has that accuracy. One that diverges may never reach the change that brings it."""
        return all(getattr(run, field) is not None for run in self.runs)

    def spread(self, field: str) -> Spread:
        values = [getattr(run, field) for run in self.runs]
        return Spread(statistics.fmean(values), statistics.stdev(values) if len(values) > 1 else 0.0)

    @property
    def mean_errors(self) -> Array:
        """A run that has ended keeps its last value."""
        longest = max(len(run.errors) for run in self.runs)
        total = np.zeros(longest)
        for run in self.runs:
            total[: len(run.errors)] += run.errors
            total[len(run.errors) :] += run.errors[-1]
        return total / len(self.runs)
