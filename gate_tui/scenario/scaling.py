"""Z-scores."""

import numpy as np
from msgspec import Struct

from gate_tui.rules.neuron import Array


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
        unit: Array = ((inputs / 2 - low / 2) / half_span).astype(float)
        return unit


class Scaling(Struct, frozen=True, eq=False):
    unit: UnitRange
    mean: Array
    deviation: Array

    @classmethod
    def of(cls, inputs: Array) -> "Scaling":
        unit = UnitRange.of(inputs)
        scaled = unit.apply(inputs)
        deviation = scaled.std(axis=0)
        return cls(unit, scaled.mean(axis=0), np.where(deviation == 0, 1, deviation))

    def apply(self, inputs: Array) -> Array:
        scores: Array = (self.unit.apply(inputs) - self.mean) / self.deviation
        return scores
