"""The step function on whole arrays of z. Its verdicts are filled in by the one in `neuron.py`."""

from functools import lru_cache

import numpy as np

from gate_tui.maths.neuron import DONT_CARE, NEGATIVE, POSITIVE, Array, Conventions, output_on

_OVERFLOW = 2  # in place of the sign of a z that is not finite


def signs_of(z: Array, conventions: Conventions) -> Array:
    """Returns which side of the boundary each z is on. A tie is 0."""
    cutoff, band = conventions.cutoff, conventions.dead_band
    signs: Array = (z > cutoff + band).view(np.int8) - (z < cutoff - band).view(np.int8)
    if z.dtype == float:
        signs[~np.isfinite(z)] = _OVERFLOW
    return signs


def are_wrong(signs: Array, sides: Array, conventions: Conventions) -> Array:
    wrong: Array = _verdicts(conventions).take(3 * signs + sides + 4)  # far faster than indexing by both
    return wrong


def labels_of(sides: Array, conventions: Conventions) -> Array:
    """Returns each side's label. "Don't care" gets the negative one."""
    return np.where(sides == POSITIVE, conventions.labels[1], conventions.labels[0])


@lru_cache(maxsize=16)
def _verdicts(conventions: Conventions) -> Array:
    """Returns whether an answer is wrong, by the sign of z and then the target's side, each from -1."""
    return np.array(
        [
            side != DONT_CARE
            and (sign == _OVERFLOW or output_on(sign, conventions) != conventions.label(side))
            for sign in (-1, 0, 1, _OVERFLOW)
            for side in (NEGATIVE, DONT_CARE, POSITIVE)
        ]
    )
