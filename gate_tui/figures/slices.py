"""A plot has room for two inputs. With more, it shows a slice through the others."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct

from gate_tui.figures.figure import NO_CLASS, Boundary, PlaneFigure, Scatter, Straight
from gate_tui.i18n import tr
from gate_tui.maths.neuron import POSITIVE, Array, Conventions, Neuron, as_floats
from gate_tui.maths.notation import Notation, assignment, combination, subscripted, symbols_for
from gate_tui.maths.numbers import Number, show
from gate_tui.maths.statement import abridged
from gate_tui.training.scenario import Scenario

_MOST_EXACT_INPUTS = 32  # more are too many for Fractions on every key

Extent: TypeAlias = tuple[tuple[Number, Number], ...]


class Space(Struct, frozen=True, eq=False, dict=True):
    """Rows, with all their inputs."""

    inputs: Array
    names: list[str]
    bits: Array | None = None  # which inputs are on, if it is a truth table
    is_grid: bool = False  # and they are plotted as they were written
    extent: Extent = ()  # that holds the axes still, whatever the rows are
    in_z_scores: bool = False

    @cached_property
    def means(self) -> Array:
        """These have three digits, since a slice needs a place and not the exact mean."""
        floats = as_floats(self.inputs)
        means = (np.full(len(floats), 1 / len(floats)) @ floats).clip(-1e308, 1e308)
        return np.array([Fraction(f"{mean:.3g}") for mean in means])


class Slice:
    def __init__(self, space: Space, axes: tuple[int, int], row: int | None) -> None:
        """A truth table is cut through `row`, and shows the rows in that cut.

        Other data is cut through its mean, and shows every row, flattened onto the cut.
        """
        self.space, size = space, space.inputs.shape[1]
        self.columns = axes[:size]
        self.others = [column for column in range(size) if column not in self.columns]
        self.through, self.rows = space.inputs[row or 0], np.arange(len(space.inputs))
        if self.others and space.bits is None:
            self.through = space.means
        elif self.others and space.bits is not None:
            self.rows = np.flatnonzero(
                (space.bits[:, self.others] == space.bits[row or 0, self.others]).all(axis=1)
            )

    def straight(self, neuron: Neuron, cutoff: Number = 0) -> Straight:
        """Returns the neuron's boundary. The inputs that are not plotted go into its offset."""
        if len(self.through) > _MOST_EXACT_INPUTS:
            with np.errstate(all="ignore"):
                rest = Fraction(
                    np.nan_to_num((as_floats(neuron.weights) * as_floats(self.through))[self.others].sum())
                )
        else:
            rest = sum(
                (Fraction(neuron.weights[c]) * Fraction(self.through[c]) for c in self.others), Fraction(0)
            )
        return Straight(
            tuple(neuron.weights[c] for c in self.columns), Fraction(neuron.bias) + rest - Fraction(cutoff)
        )

    def figure(
        self,
        scenario: Scenario,
        boundary: Boundary,
        equations: list[str],
        extent: Extent | None = None,
        **marks: Any,
    ) -> PlaneFigure:
        """Returns the slice as a figure. `marks` are its other fields."""
        return PlaneFigure(
            scatter=_scatter(self.space, self.columns, extent),
            rows=self.rows,
            boundary=boundary,
            tie_class=tie_class(scenario.conventions),
            equations=equations,
            has_chips=self.space.is_grid and not extent and len(marks["swatches"]) == 3,
            caption=self._caption() if self.others else [],
            has_other_slices=bool(self.others) and self.space.bits is not None,
            **marks,
        )

    def _caption(self) -> list[str]:
        if self.space.bits is None:
            return [
                tr(
                    "The shading varies 2 of {n:,} inputs, and takes the rest as average. Red marks use all.",
                    n=len(self.through),
                ),
                tr("Shading uses 2 of {n:,} inputs; red marks use all.", n=len(self.through)),
                tr("Shading uses 2 of {n:,} inputs", n=len(self.through)),
            ]
        namings = self.space.names, symbols_for("x", len(self.through))
        fixed = [[assignment(names[c], show(self.through[c])) for c in self.others] for names in namings]
        return [
            tr("Rows with {values}", values=abridged(parts, most, ", ", 0))
            for most in (10, 2)
            for parts in fixed
        ]


def tie_class(conventions: Conventions) -> int:
    return NO_CLASS if conventions.tie_output is None else conventions.labels.index(conventions.tie_output)


def line_equations(scenario: Scenario, neuron: Neuron, line: Straight, symbols: Sequence[str]) -> list[str]:
    if not neuron.weights.any():
        return no_line_captions()
    if not any(line.weights):
        return [tr("no line in this slice")]
    bias = line.offset + Fraction(scenario.conventions.cutoff)
    terms = [
        *zip(line.weights, symbols, strict=True),
        (bias if scenario.exact or abs(bias) > 1e308 else float(bias), ""),
    ]
    return [*equations_of(terms, scenario.notation), tr("the line z = {z}", z=scenario.notation.cutoff)]


def no_line_captions() -> list[str]:
    return [tr("all weights are 0: no line"), tr("no line")]


def equations_of(terms: Sequence[tuple[Number, str]], notation: Notation) -> Iterator[str]:
    """Yields ever shorter ways to write that these terms add up to the cutoff."""
    for digits in (4, 2):
        total, rounded = combination([(notation.tidy(value), symbol) for value, symbol in terms], digits)
        equation = f"{total} {'≈' if rounded else '='} {notation.cutoff}"
        if notation.conventions.dead_band and not rounded:
            equation = f"|{total}| ≤ {notation.edge(POSITIVE)}"
            yield tr("undecided where {inequality}", inequality=equation)
        yield equation
        if not any(symbol.startswith(" ") for _, symbol in terms):  # names need their spaces
            yield equation.replace(" ", "")


@lru_cache(maxsize=8)
def _scatter(space: Space, columns: tuple[int, ...], extent: Extent | None) -> Scatter:
    coordinates = tuple(space.inputs[:, column] for column in columns)
    names = tuple([space.names[column], subscripted("x", column)] for column in columns)
    if extent:  # points are being placed freely
        return Scatter(coordinates, names, extent, is_grid=False)
    return Scatter(
        coordinates,
        names,
        space.extent[: len(columns)] or tuple((axis.min(), axis.max()) for axis in coordinates),
        space.is_grid,
        space.in_z_scores,
    )
