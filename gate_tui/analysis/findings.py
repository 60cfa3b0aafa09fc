"""All that can be proved about one output of a scenario."""

from fractions import Fraction
from functools import lru_cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from gate_tui.analysis.margin import Margin, margin_of
from gate_tui.analysis.separability import Clash, Rows, Separable, decide
from gate_tui.data.samples import Samples
from gate_tui.data.scaling import Scaling
from gate_tui.maths.neuron import DONT_CARE, Neuron, as_floats, weighted_sum
from gate_tui.maths.numbers import Number
from gate_tui.training.scenario import Scenario


class Findings(Struct, frozen=True, eq=False):
    verdict: Separable | Clash  # weights are for the inputs as fed; so is a clash of principal components
    margin: Margin | None


def findings_of(scenario: Scenario, output: int) -> Findings:
    findings, band = _findings(scenario.samples, scenario.scaling, output), scenario.conventions.dead_band
    if not (band and isinstance(findings.verdict, Separable)):
        return findings
    return replace(findings, verdict=_clear_of(band, findings.verdict, scenario, output))


@lru_cache(maxsize=64)
def _clear_of(dead_band: Number, verdict: Separable, scenario: Scenario, output: int) -> Separable:
    """Multiplies a solution until no row is in the band."""
    neuron, inputs = verdict.neuron, scenario.inputs[scenario.samples.sides[:, output] != DONT_CARE]
    floats = Neuron(as_floats(neuron.weights), float(neuron.bias))
    nearest = min(np.abs(weighted_sum(neuron if scenario.exact else floats, inputs)), default=0)
    # In floats it leaves room for rounding.
    times = int(Fraction(dead_band) * (1 if scenario.exact else 2) / Fraction(nearest)) + 1 if nearest else 1
    return replace(verdict, neuron=Neuron(neuron.weights * times, neuron.bias * times))


def verdict_on(samples: Samples, output: int) -> Separable | Clash:
    """Decides on the samples as they are, with no scaling."""
    return _findings(samples, None, output).verdict


@lru_cache(maxsize=8)
def rows_of(samples: Samples, scaling: Scaling | None = None) -> Rows:
    return Rows(scaling.apply(samples.inputs) if scaling else samples.inputs)


@lru_cache(maxsize=512)
def _findings(samples: Samples, scaling: Scaling | None, output: int) -> Findings:
    # Z-scores are rounded, which can hide a tie. Scaling changes no verdict, so that comes from the data itself.
    is_reduced = scaling is not None and scaling.components is not None
    sides, rows = samples.sides[:, output], rows_of(samples, scaling if is_reduced else None)
    verdict = decide(rows, sides)
    if isinstance(verdict, Separable) and scaling and not is_reduced:
        rows = rows_of(samples, scaling)
        verdict = decide(rows, sides)
        if isinstance(verdict, Clash):  # a gap too fine for floats
            verdict = Clash(verdict.rows, verdict.multipliers, False)
    return Findings(
        verdict, margin_of(rows, sides, verdict.neuron) if isinstance(verdict, Separable) else None
    )
