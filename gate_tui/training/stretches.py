"""One neuron over a stretch of steps, in a tight loop. A float that overflows raises OverflowError."""

import math
from collections.abc import Callable
from itertools import permutations
from typing import NamedTuple

import numpy as np

from gate_tui.data.samples import InputForms
from gate_tui.maths.neuron import Array, Conventions, Neuron, updated
from gate_tui.maths.records import Guess, Trail
from gate_tui.rules.linear import LinearRule
from gate_tui.training.whole_numbers import WholeNumbers

_SHORTEST_LOOK = 16
_WIDEST_COPIED = 64  # inputs; past this, folding the signs into a copy of the rows costs more than it saves


class Stretch(NamedTuple):
    """Some steps of one neuron."""

    rule: LinearRule
    neuron: Neuron
    inputs: Array  # of each step
    sides: Array
    conventions: Conventions


def on_every_row(stretch: Stretch) -> tuple[Neuron, list[int]]:
    rule, neuron, inputs, sides, conventions = stretch
    labels, learn_one, mistakes = _labels_by_side(conventions), rule.learn_one, []
    for place, (row, side) in enumerate(zip(inputs, sides.tolist(), strict=True)):
        if (y_true := labels[side]) is not None:
            working = learn_one(neuron, row, y_true, conventions)
            neuron = working.after
            if not math.isfinite(working.z):
                raise OverflowError
            if working.y_pred != y_true:
                mistakes.append(place)
    return neuron, mistakes


def in_whole_numbers(stretch: Stretch, forms: InputForms, rows: Array | slice) -> tuple[list[int], Trail]:
    inputs, scale = forms.whole
    form = WholeNumbers(scale, [stretch.neuron], stretch.conventions)
    neuron = form.neuron(stretch.neuron)
    dtype = form.dtype_for(neuron, forms.largest_whole, len(stretch.sides))
    mistakes, trail = on_mistakes(
        stretch._replace(
            neuron=Neuron(neuron.weights.astype(dtype), neuron.bias),
            inputs=form.inputs(inputs[rows].astype(dtype)),
            conventions=form.conventions,
        ),
        slack=0,
    )
    return mistakes, [(place, form.exact(neuron)) for place, neuron in trail]


def on_mistakes(stretch: Stretch, slack: float) -> tuple[list[int], Trail]:
    """Returns the places of the mistakes, and the trail. Without a memory to serve, that has only the last update.

    A row is clearly right if its margin is above the slack, and clearly wrong if it is below minus that. Only the
    rows between go to the rule.
    """
    rule, neuron, inputs, sides, conventions = stretch
    labels, keeps_all = _labels_by_side(conventions), rule.has_memory
    # Such a rule's error does not depend on z or the inputs, so it is asked for once.
    errors = {
        y: rule.error(Guess(inputs[0], 0, y, other), conventions)
        for y, other in permutations(conventions.labels)
    }
    if not slack < 1e280:  # z itself may overflow, and only the rule can tell
        slack = math.inf
    margins_of, right, wrong = _margins(stretch), conventions.dead_band + slack, conventions.dead_band - slack
    bar = np.array(right, dtype=inputs.dtype)  # which NumPy compares faster than a number
    mistakes, trail = [], []
    place, look, end = 0, _SHORTEST_LOOK, len(sides)
    while place < end:
        margins = margins_of(neuron, place, place + look)
        ahead = int((margins > bar).argmin())
        margin = margins.item(ahead)
        if margin > right:
            place, look = place + look, look * 4
            continue
        place, look = place + ahead + 1, _SHORTEST_LOOK + ahead + look // 4
        if (y_true := labels[sides.item(place - 1)]) is None:
            continue
        if margin < wrong:
            neuron = updated(neuron, inputs[place - 1], errors[y_true], conventions)
        else:
            working = rule.learn_one(neuron, inputs[place - 1], y_true, conventions)
            if slack and not math.isfinite(working.z):
                raise OverflowError
            if not working.mistake:
                continue
            neuron = working.after
        mistakes.append(place - 1)
        if keeps_all:
            trail.append((place - 1, neuron))
    return mistakes, trail or [(place, neuron) for place in mistakes[-1:]]


def _margins(stretch: Stretch) -> Callable[[Neuron, int, int], Array]:
    """Returns a function that gives z times the target's sign, for the steps from one place to another."""
    _, first, inputs, sides, conventions = stretch
    if inputs.shape[1] > _WIDEST_COPIED:
        return lambda n, start, stop: (inputs[start:stop].dot(n.weights) + n.bias) * sides[start:stop]
    if not (conventions.learn_bias or first.bias):
        folded = inputs * sides[:, None]
        return lambda n, start, stop: folded[start:stop].dot(n.weights)
    signed = np.empty((len(inputs), inputs.shape[1] + 1), dtype=inputs.dtype)
    np.multiply(inputs, sides[:, None], out=signed[:, :-1])
    signed[:, -1], both = sides, signed[0].copy()
    weights = both[:-1]

    def margins(neuron: Neuron, start: int, stop: int) -> Array:
        weights[...], both[-1] = neuron.weights, neuron.bias
        return signed[start:stop].dot(both)  # type: ignore[no-any-return]

    return margins


def _labels_by_side(conventions: Conventions) -> tuple[int | None, ...]:
    return None, *conventions.labels[::-1]
