"""Ruling out, many at a time, the weights that cannot beat the best so far."""

from collections.abc import Sequence

import numpy as np

from gate_tui.maths.neuron import Array, Neuron, as_floats

_ROWS_AT_ONCE = 2048
_SAFE_SIZE = 1e100  # beyond this, or below one over it, floats may not stand in for the weights


class Trial:
    """The rows, with those that a rival finds hardest first. Other weights mostly fail there too, and so lose early.

    It counts only the rows that are wrong beyond any rounding, so single precision will do.
    """

    def __init__(self, inputs: Array, largest: float, sides: Array, rival: Neuron) -> None:
        self.rival, self._scale = rival, max(1.0, largest)
        signed = np.empty((len(inputs), inputs.shape[1] + 1), dtype=np.float32)
        np.divide(inputs, self._scale, out=signed[:, :-1], casting="same_kind")
        signed[:, -1] = 1 / self._scale
        signed *= sides[:, None]
        cared = np.flatnonzero(sides)
        self._rows = signed[cared[np.argsort((signed @ _directions([rival])[0][0])[cared])]]
        self._slack = 4 * (inputs.shape[1] + 4) * np.finfo(np.float32).eps

    def survivors(self, candidates: Sequence[Neuron], to_beat: int, dead_band: float) -> list[Neuron]:
        """Returns those, in their order, that may have fewer rows wrong than `to_beat`."""
        directions, sizes = _directions(candidates)
        with np.errstate(all="ignore"):
            bars = (np.minimum(dead_band / sizes / self._scale, 2) - self._slack).astype(np.float32)[:, None]
        left, wrong = np.arange(len(candidates)), np.zeros(len(candidates), dtype=int)
        for start in range(0, len(self._rows), _ROWS_AT_ONCE):
            margins = directions[left] @ self._rows[start : start + _ROWS_AT_ONCE].T
            wrong[left] += (margins < bars[left]).view(np.uint8).sum(axis=1, dtype=np.uint16)
            if not len(left := left[wrong[left] < to_beat]):
                break
        return [candidates[place] for place in left.tolist()]


def _directions(neurons: Sequence[Neuron]) -> tuple[Array, Array]:
    """Returns each (w, b) over its size, and the sizes. An extreme one is all 0, so no row counts against it."""
    table = np.column_stack(([each.weights for each in neurons], [each.bias for each in neurons]))
    with np.errstate(all="ignore"):
        sizes = np.abs(floats := as_floats(table)).sum(axis=1)
    sizes[~((sizes > 1 / _SAFE_SIZE) & (sizes < _SAFE_SIZE))] = np.inf
    return (floats / sizes[:, None]).astype(np.float32), sizes
