"""Z-scores and principal components."""

from collections.abc import Callable

import numpy as np
from msgspec import Struct

from gate_tui.maths.neuron import Array, as_floats

_BLOCK_CELLS = 1_000_000


class UnitRange(Struct, frozen=True, eq=False):
    """Maps each input onto 0 to 1. On Fractions it is exact, so neither 1e300 nor 1e20 + 1 is lost to floats."""

    low: Array
    half_span: Array  # halved, so that the difference of two huge floats stays finite

    @classmethod
    def of(cls, inputs: Array) -> "UnitRange":
        low = inputs.min(axis=0)
        half_span = inputs.max(axis=0) / 2 - low / 2
        return cls(low, half_span + (half_span == 0).astype(int))

    def apply(self, inputs: Array) -> Array:
        kind = object if inputs.dtype == object else float
        low, half_span = self.low.astype(kind), self.half_span.astype(kind)
        return as_floats((inputs / 2 - low / 2) / half_span)


class Scaling(Struct, frozen=True, eq=False):
    """Fitted on the training rows, and applied alike to any other."""

    unit: UnitRange | None  # None if the inputs are not standardized
    mean: Array
    deviation: Array | float
    components: Array | None  # one a row

    @classmethod
    def of(cls, inputs: Array, standardize: bool, components: int | None) -> "Scaling":
        unit = UnitRange.of(inputs) if standardize else None
        table = by_blocks(unit.apply, inputs) if unit else as_floats(inputs)
        if unit:
            deviation = table.std(axis=0)
            scaling = cls(unit, table.mean(axis=0), np.where(deviation == 0, 1, deviation), None)
        else:
            scaling = cls(None, (table / len(table)).sum(axis=0), 1.0, None)
        del table
        if components is None:
            return scaling
        return cls(unit, scaling.mean, scaling.deviation, _principal(scaling.apply(inputs), components))

    def apply(self, inputs: Array) -> Array:
        return by_blocks(self._apply, inputs)

    def undo(self, point: Array) -> Array:
        """Returns a point, in the data's own units, that is scaled to this one."""
        table = (point if self.components is None else point @ self.components) * self.deviation + self.mean
        if self.unit:
            table = 2 * (table * as_floats(self.unit.half_span)) + as_floats(self.unit.low)
        undone: Array = np.nan_to_num(table)
        return undone

    def _apply(self, inputs: Array) -> Array:
        with np.errstate(all="ignore"):
            table: Array = (
                (self.unit.apply(inputs) if self.unit else as_floats(inputs)) - self.mean
            ) / self.deviation
            return table if self.components is None else table @ self.components.T


def by_blocks(function: Callable[[Array], Array], table: Array) -> Array:
    """Applies a function of rows to a block at a time, so that its temporary arrays stay small."""
    if table.size <= _BLOCK_CELLS:
        return function(table)
    rows = _BLOCK_CELLS // table.shape[1]
    result = np.empty((len(table), function(table[:1]).shape[1]))
    for start in range(0, len(table), rows):
        result[start : start + rows] = function(table[start : start + rows])
    return result


def _principal(centred: Array, how_many: int) -> Array:
    """Overwrites the table, which may be large."""
    scaled = np.nan_to_num(centred, copy=False)
    scaled /= max(scaled.max(), -scaled.min()) or 1
    components = np.linalg.eigh(scaled.T @ scaled)[1].T[::-1][:how_many]
    # Either sign would do; making the largest entry positive gives the same run everywhere.
    signed: Array = (
        components * np.sign(components[np.arange(how_many), np.abs(components).argmax(axis=1)])[:, None]
    )
    return signed
