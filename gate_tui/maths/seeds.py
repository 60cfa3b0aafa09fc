"""Random numbers from a seed. RandomState's stream is frozen, so a seed means the same in every NumPy release."""

import threading

import numpy as np

_own = threading.local()


def seeded(seed: int | list[int]) -> "np.random.RandomState":
    """Returns a generator that is good until the next call. Seeding one again costs far less than making one."""
    if not hasattr(_own, "generator"):
        _own.generator = np.random.RandomState()
    generator: np.random.RandomState = _own.generator
    generator.seed(seed)
    return generator
