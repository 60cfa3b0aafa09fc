"""How each class looks on the plot."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle, takewhile
from string import ascii_letters

import numpy as np

from gate_tui.figures.figure import Swatch
from gate_tui.i18n import cached_by_language, tr
from gate_tui.maths.neuron import Array
from gate_tui.training.scenario import Scenario

_ROLES = ("negative", "positive", "third", "fourth")
_MARKERS = "○●▲▼"
_SHORT = 3


def two_swatches(scenario: Scenario) -> list[Swatch]:
    """Returns the swatches for one output: its negative class, its positive one, and "don't care"."""
    labels, samples = list(map(str, scenario.conventions.labels)), scenario.samples
    names = labels if samples.is_one_vs_rest else samples.class_names or labels
    return _swatches(names, labels)


@cached_by_language(8)
def swatches(scenario: Scenario) -> list[Swatch]:
    """Returns those, or with more than two classes one for each."""
    names = scenario.samples.output_names
    return (
        _swatches(names, short_names(names, _SHORT))
        if scenario.samples.is_one_vs_rest
        else two_swatches(scenario)
    )


def _swatches(names: Sequence[str], short: Sequence[str]) -> list[Swatch]:
    markers = _MARKERS
    if len(names) > len(_MARKERS):
        initials = "".join(name[0] for name in names)
        is_clear = (
            len(set(initials)) == len(names)
            and initials.isascii()
            and initials.isalnum()
            and "X" not in initials
        )
        markers = initials if is_clear else ascii_letters * 5
    regions = ([tr("says {label}", label=label) for label in both] for both in zip(names, short, strict=True))
    return [
        *map(Swatch, names, short, markers, cycle(_ROLES), regions),
        Swatch(tr("either"), "", "?", "quiet", []),
    ]


def classes_of(sides: Array) -> Array:
    """Returns the place in `two_swatches` of each of one output's sides."""
    places: Array = np.array([2, 1, 0])[sides]
    return places


@lru_cache(maxsize=8)
def row_classes(scenario: Scenario, output: int) -> Array:
    """Returns each row's place in `swatches`."""
    sides = scenario.samples.sides
    places: Array = sides.argmax(axis=1) if scenario.samples.is_one_vs_rest else classes_of(sides[:, output])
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
