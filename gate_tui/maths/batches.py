"""Learning in batches: add up error×x over several samples, then move once by η times the sum."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from gate_tui.maths.neuron import Conventions, Neuron, Neurons, updated
from gate_tui.maths.records import Batch, Move


def batched(
    neurons: Neurons, moves: Sequence[Move | None], so_far: Batch | None, size: int, conventions: Conventions
) -> tuple[Batch, Neurons]:
    """Adds one sample's moves to the batch. Returns it, and the neurons, which move only if it is now full."""
    before = so_far.after if so_far else tuple(Neuron(n.weights * 0, n.bias * 0) for n in neurons)
    summing = replace(conventions, rate=1, learn_bias=True)
    after = tuple(
        updated(total, move.inputs, move.error, summing) if move and np.any(move.error) else total
        for total, move in zip(before, moves, strict=True)
    )
    turn = so_far.turn + 1 if so_far else 1
    batch = Batch(turn, max(size, turn), before, after)
    if turn < size:
        return batch, neurons
    return batch, tuple(
        _moved_by(total, neuron, conventions) for total, neuron in zip(after, neurons, strict=True)
    )


def _moved_by(total: Neuron, neuron: Neuron, conventions: Conventions) -> Neuron:
    if not (total.weights.any() or np.any(total.bias)):
        return neuron
    bias = neuron.bias + conventions.rate * total.bias if conventions.learn_bias else neuron.bias
    return Neuron(neuron.weights + total.weights * conventions.rate, bias)
