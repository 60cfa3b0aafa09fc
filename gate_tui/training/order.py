"""The order in which rows are shown."""

from functools import lru_cache

import numpy as np

from gate_tui.maths.neuron import Array
from gate_tui.training.scenario import Scenario


def epoch_rows(scenario: Scenario, epoch: int) -> Array:
    """A shuffle depends on seed and epoch alone, so rewinding is exact."""
    return _epoch_rows(scenario, epoch if scenario.config.order == "shuffled" else 0)


@lru_cache(maxsize=4)
def _epoch_rows(scenario: Scenario, epoch: int) -> Array:
    if scenario.config.order == "shuffled":
        return np.random.RandomState([scenario.config.seed, epoch]).permutation(scenario.rows)
    return (
        np.array(scenario.config.order)
        if isinstance(scenario.config.order, tuple)
        else np.arange(scenario.rows)
    )
