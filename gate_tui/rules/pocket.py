"""Gallant's pocket: train as a perceptron, and keep the best weights seen."""

from msgspec import Struct

from gate_tui.maths.neuron import Neuron


class Pocket(Struct, frozen=True, eq=False):
    neuron: Neuron
    wrong: int  # rows


def better_of(pocket: Pocket, candidate: Pocket) -> Pocket:
    return candidate if candidate.wrong < pocket.wrong else pocket
