"""How each class looks on the plot."""

from functools import lru_cache
from itertools import takewhile
from string import ascii_letters
from typing import NamedTuple

import numpy as np

from gate_tui.maths.neuron import Array
from gate_tui.training.scenario import Scenario

_ROLES = ("negative", "positive", "third", "fourth")
_MARKERS, _SHADES = "○●▲▼", "-+/~"


class Swatch(NamedTuple):
    name: str
    marker: str
    role: str
    shade: str
    region: str  # its label


EITHER = Swatch("don't care", "?", "quiet", " ", "")


@lru_cache(maxsize=8)
def swatches(scenario: Scenario) -> list[Swatch]:
    """The negative class and then the positive, or each class of one-vs-rest; and last, "don't care"."""
    names = scenario.samples.class_names or [str(label) for label in scenario.conventions.labels]
    regions = (
        names
        if scenario.samples.is_one_vs_rest
        else [f"y_pred={label}" for label in scenario.conventions.labels]
    )
    markers, shades = _MARKERS, _SHADES
    if len(names) > len(_MARKERS):
        initials = "".join(name[0] for name in names)
        is_clear = (
            len(set(initials)) == len(names)
            and initials.isascii()
            and initials.isalnum()
            and "X" not in initials
        )
        markers, shades = initials if is_clear else ascii_letters * 5, "·" * len(names)
    return [
        *(
            Swatch(name, markers[i], _ROLES[i % len(_ROLES)], shades[i], regions[i])
            for i, name in enumerate(names)
        ),
        EITHER,
    ]


@lru_cache(maxsize=8)
def row_swatches(scenario: Scenario, output: int) -> Array:
    """Each row's place in `swatches`."""
    sides = scenario.samples.sides
    places: Array = (
        sides.argmax(axis=1) if scenario.samples.is_one_vs_rest else np.array([2, 1, 0])[sides[:, output]]
    )
    return places


@lru_cache(maxsize=8)
def short_names(names: tuple[str, ...], size: int) -> list[str]:
    """Cuts classes' names to about that size, but never so that two look alike."""
    letters = zip(*(name[:-1] for name in names), strict=False)
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, letters)))
    for start in (0, shared):
        if len(set(short := [name[start : start + size] for name in names])) == len(names):
            return short
    # Such as 'red apple', 'red pear' and 'green pear'.
    for last in range(1, max(map(len, names))):
        short = [min(name, f"{name[shared : shared + size]}…{name[-last:]}", key=len) for name in names]
        if len(set(short)) == len(names):
            return short
    return list(names)
