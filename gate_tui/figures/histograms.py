"""How the runs of one experiment spread over their seeds."""

import math
import statistics
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np

from gate_tui import limits
from gate_tui.figures.figure import Histogram
from gate_tui.i18n import tr
from gate_tui.maths.numbers import round_step, rounded_text, show
from gate_tui.training.comparison import Summary

_MOST_RANGES = 12
_IN_SCALE = 0.95  # of the runs; a long tail beyond them would leave all the rest in one range


def histograms_of(runs: Sequence[Summary]) -> list[Histogram]:
    is_tested = all(run.test_accuracy is not None for run in runs)
    return [effort_histogram(runs), *([fresh_error_histogram(runs)] if is_tested else [])]


def effort_histogram(runs: Sequence[Summary]) -> Histogram:
    """Counts updates, or epochs under a rule that updates on every row."""
    by_updates = runs[0].mistakes_are_updates
    values = [run.updates if by_updates else run.epochs for run in runs]
    edges, counts, has_tail = _binned(values, least_width=Fraction(1))
    ends = ((low, min(following - 1, max(values))) for low, following in pairwise(map(int, edges)))
    ranges = [f"{low:,}" if low == high else f"{low:,}-{high:,}" for low, high in ends]
    if has_tail:
        ranges[-1] = tr("{n:,} or more", n=int(edges[-2]))
    summary = tr(
        "mean {mean:,.1f}, median {median}, most {most:,}",
        mean=statistics.fmean(values),
        median=f"{statistics.median(values):,.1f}".removesuffix(".0"),
        most=max(values),
    )
    title = (
        tr("{n:,} runs, by their updates", n=len(runs))
        if by_updates
        else tr("{n:,} runs, by their epochs", n=len(runs))
    )
    return Histogram(title, tr("updates") if by_updates else tr("epochs"), ranges, counts, summary)


def fresh_error_histogram(runs: Sequence[Summary]) -> Histogram:
    # An accuracy is a ratio of counts. Taken as one again, a run on the edge of a range falls in the right one.
    errors = [Fraction(1 - (run.test_accuracy or 0)).limit_denominator(limits.TEST_CELLS) for run in runs]
    edges, counts, has_tail = _binned(errors, least_width=Fraction(1, 1000))
    ranges = [tr("{low} to <{high}", low=show(low), high=show(high)) for low, high in pairwise(edges)]
    if has_tail:
        ranges[-1] = tr("{share} or more", share=show(edges[-2]))
    summary = tr("mean {mean}", mean=rounded_text(sum(errors) / Fraction(len(errors)), 3))
    return Histogram(
        tr("{n:,} runs, by their error on the test rows", n=len(runs)),
        tr("share of test rows wrong"),
        ranges,
        counts,
        summary,
    )


def _binned(
    values: Sequence[int | Fraction], least_width: Fraction
) -> tuple[list[Fraction], list[int], bool]:
    """Returns round edges, the count between each two, and whether the last range has values beyond it too."""
    ordered = sorted(values)
    low, high = ordered[0], ordered[math.ceil(_IN_SCALE * (len(ordered) - 1))]
    most = min(_MOST_RANGES, max(5, len(values) // 4))
    width = round_step(max(least_width, Fraction(high - low) / (most - 1)))
    first, last = low // width, min(high // width + 1, ordered[-1] // width)
    counts = np.bincount([min(value // width, last) - first for value in ordered]).tolist()
    return [place * width for place in range(first, last + 2)], counts, ordered[-1] // width > last
