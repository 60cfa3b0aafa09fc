"""A run as a path among the weights, and a plane through that space which shows where every row is right."""

from bisect import bisect_right
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from gate_tui.analysis.findings import findings_of
from gate_tui.analysis.fixed_bias import with_fixed_bias
from gate_tui.analysis.separability import Separable
from gate_tui.maths.neuron import Array, Neuron, as_floats
from gate_tui.maths.numbers import Number
from gate_tui.maths.polygons import part_in, rectangle
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Timeline

LARGEST = 1e100  # larger numbers are not drawn
_MOST_LEAPS, _LEAST_LEAPS, _MOST_WORK = 3000, 50, 30_000_000  # the work is leaps × cells
_MOST_DRAWN_ROWS, _MOST_SIDES = 8, 64
_MARGIN = 0.25  # of the span, on each side

Extent = tuple[tuple[float, float], ...]


class Journey(Struct, frozen=True, eq=False):
    """One neuron's weights after each of its updates, since the run's latest change. It looks ahead too."""

    steps: list[int]
    mistakes: list[int]  # by each of those steps
    points: Array  # one a row: the weights, and then the bias or threshold
    last_step: int  # that was looked at
    last: Neuron
    ends_right: bool

    def so_far(self, step: int) -> int:
        """Returns how many of its points the run has reached by that step."""
        return bisect_right(self.steps, step)


class HalfPlane(NamedTuple):
    """The side of a line where a row is right: across×x + up×y + offset > 0."""

    row: int
    across: float
    up: float
    offset: float


class WeightSpace(Struct, frozen=True, eq=False):
    journey: Journey
    axes: tuple[int, int]  # places among the weights and then the bias
    through: list[Number]  # where the plane is, along the other axes too
    is_slice: bool  # some number that is learned is on neither axis
    has_solution: bool  # `through` gets every row right
    extent: Extent
    half_planes: list[
        HalfPlane
    ]  # of every row if they are few, and otherwise of those that bound the solutions


def weight_space_of(root: Scenario, changes_made: int, output: int, axes: tuple[int, int]) -> WeightSpace:
    """Cuts through the run's own solution if it finds one; or else through another; or else through its end."""
    scenario, journey = root.versions[changes_made], _journey(root, changes_made, output)
    inputs = scenario.inputs.shape[1]
    solution = journey.last if journey.ends_right else _another_solution(scenario, output, journey)
    through = scenario.notation.values_of(solution or journey.last)
    axes = axes if max(axes) < inputs else (0, 1)
    points = np.vstack((journey.points, floats_of(through)))[:, axes]
    planes = _half_planes(scenario, output, axes, floats_of(through))
    rows = np.flatnonzero(planes[:, :2].any(axis=1))
    if solution and len(rows):
        points = np.vstack((points, _corners_near(planes[rows], points)))
    extent = _extent(points, _MARGIN)
    if len(rows) > _MOST_DRAWN_ROWS:
        rows = rows[_cut(planes[rows], extent)[0]] if solution else rows[:0]
    half_planes = [HalfPlane(row, *planes[row].tolist()) for row in rows.tolist()]
    is_slice = inputs + scenario.conventions.learn_bias > 2
    return WeightSpace(journey, axes, through, is_slice, solution is not None, extent, half_planes)


def floats_of(values: list[Number]) -> Array:
    return np.nan_to_num(as_floats(np.array(values))).clip(-LARGEST, LARGEST)


@lru_cache(maxsize=4)
def _journey(root: Scenario, changes_made: int, output: int) -> Journey:
    scenario, timeline = root.versions[changes_made], Timeline(root)
    last = timeline.at(root.changes[changes_made - 1].step if changes_made else 0).position
    kept, leaps = [last], max(_LEAST_LEAPS, min(_MOST_LEAPS, _MOST_WORK // (scenario.inputs.size + 1)))
    for position in islice(timeline.run(last, each_update=True), leaps):
        if position.changes_made != changes_made:
            break
        if position.neurons[output] is not last.neurons[output]:
            kept.append(position)
        if timeline.ends_at(last := position):
            break
    return Journey(
        steps=[position.step for position in kept],
        mistakes=[position.mistakes[output] for position in kept],
        points=np.array([floats_of(scenario.notation.values_of(each.neurons[output])) for each in kept]),
        last_step=last.step,
        last=last.neurons[output],
        ends_right=not timeline.evaluators[changes_made].count_wrong(last.neurons[output], output),
    )


def _another_solution(scenario: Scenario, output: int, journey: Journey) -> Neuron | None:
    """Any multiple of a solution is one too, so it takes one that is about as large as the run's weights."""
    if not isinstance(verdict := findings_of(scenario, output).verdict, Separable):
        return None
    if not scenario.conventions.learn_bias:
        return with_fixed_bias(scenario, output, journey.last.bias).neuron
    *weights, bias = map(Fraction, (*verdict.neuron.weights, verdict.neuron.bias))
    size = max(map(abs, (*weights, bias))) or 1
    ratio = min(Fraction(LARGEST), Fraction(np.abs(journey.points).max()) / size)
    times = Fraction(f"{float(ratio):.1g}") or Fraction(1)
    if scenario.conventions.dead_band:  # in which a smaller solution could lie
        times = max(times, Fraction(1))
    return Neuron(np.array(weights) * times, bias * times + Fraction(scenario.conventions.cutoff))


def _extent(points: Array, margin: float) -> Extent:
    """Covers the points and the origin, with room to see what lies beyond them."""
    lows, highs = points.min(axis=0).clip(None, 0), points.max(axis=0).clip(0)
    spans = highs - lows
    margins = np.where(spans > 0, spans, spans.max() or 1) * margin
    return tuple(zip((lows - margins).tolist(), (highs + margins).tolist(), strict=True))


def _half_planes(scenario: Scenario, output: int, axes: tuple[int, int], through: Array) -> Array:
    """Returns across, up and offset for each row. They are all 0 for "don't care"."""
    inputs = as_floats(scenario.inputs).clip(-LARGEST, LARGEST)
    rows = np.column_stack((inputs, np.full(scenario.rows, scenario.notation.constant_input)))
    others = np.where(np.isin(np.arange(len(through)), axes), 0, through)
    planes: Array = np.column_stack((rows[:, axes], rows @ others - float(scenario.conventions.cutoff)))
    planes *= (sides := scenario.samples.sides[:, [output]])
    planes[:, 2:] -= float(scenario.conventions.dead_band) * np.abs(sides)
    return planes


def _corners_near(planes: Array, points: Array) -> Array:
    """Returns the corners of the solutions that lie near enough to the points to share their plot."""
    extent = _extent(points, 1.01)
    corners, (lows, highs) = _cut(planes, extent)[1].reshape(-1, 3)[:, :2], np.array(extent).T
    is_inside = (np.minimum(corners - lows, highs - corners) > 1e-6 * (highs - lows)).all(axis=1)
    near: Array = corners[is_inside]
    return near


def _cut(planes: Array, extent: Extent) -> tuple[list[int], Array]:
    """Cuts a rectangle by the half-plane that cuts deepest, until none does.

    Returns the half-planes that bound what is left, and its corners.
    """
    (left, right), (bottom, top) = extent
    corners = rectangle(extent)
    sizes = np.abs(planes[:, :2]) @ (right - left, top - bottom)
    used: list[int] = []
    with np.errstate(all="ignore"):
        while len(corners) and len(used) < _MOST_SIDES:
            depths = np.nan_to_num((planes @ corners.T).min(axis=1) / sizes)
            if depths[deepest := int(depths.argmin())] > -1e-9:
                break
            used.append(deepest)
            corners = part_in(corners, planes[deepest])
        bounding = [
            row for row in used if not len(corners) or (corners @ planes[row]).min() < 1e-9 * sizes[row]
        ]
    return bounding, corners
