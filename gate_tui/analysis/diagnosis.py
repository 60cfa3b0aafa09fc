"""Why a run ended badly. Each cause is a fact about this run, and each remedy has been tried."""

from fractions import Fraction
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from gate_tui.analysis.findings import findings_of
from gate_tui.analysis.fixed_bias import with_fixed_bias
from gate_tui.analysis.separability import Clash
from gate_tui.errors import ScenarioError
from gate_tui.maths.numbers import Number, in_full
from gate_tui.scenario.changes import restarted
from gate_tui.scenario.yaml_text import Node
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment, Timeline

Cause: TypeAlias = Literal[
    "inseparable",
    "numerically inseparable",
    "fixed bias",
    "skipped rows",
    "clipping",
    "fine rate",
    "coarse rate",
    "scales",
    "small margin",
    "stopped early",
    "undecided",
    "unknown",
]

_WIDE_SCALES = 10
_LARGE_BOUND = 1000
_TRIAL_WORK = 4000  # steps worked out in full, in each trial run
_OTHER_RATES = (Fraction(1, 5), Fraction(1, 10), Fraction(1, 100), Fraction(1, 1000), 10, 100)


class Diagnosis(Struct, frozen=True):
    cause: Cause
    output: int
    figure: Number | None = None  # the rate that works, or the ratio of the scales
    epochs: int | None = None  # that the remedy took to converge
    standardized_wrong: int | None = None  # the rows wrong at the end, if that was tried and is no cure


def failing_output(moment: Moment, preferred: int = 0) -> int | None:
    """An output that has not converged, once the run has ended without converging."""
    ending = moment.ending
    failing = (
        [output for output, outcome in enumerate(ending.by_neuron) if outcome != "converged"]
        if ending
        else []
    )
    if (
        not failing
        or (ending and ending.outcome in ("diverged", "early_stop"))
        or not moment.scenario.options.learns_from_mistakes
    ):
        return None
    return preferred if preferred in failing else failing[0]


def diagnose(
    root: Scenario, changes_made: int, output: int, cycled: bool, fixed_bias: Number | None
) -> Diagnosis:
    """For a run of `root` that ended badly after that many of its changes."""
    scenario = root.changes[changes_made - 1].scenario if changes_made else root
    diagnosis = _cause(root, changes_made, output, cycled, fixed_bias)
    # Where nothing makes it converge, standardizing may still get far more rows right.
    if diagnosis.epochs or scenario.standardized or (ratio := _scale_ratio(scenario)) < _WIDE_SCALES:
        return diagnosis
    ended = _tried(root, changes_made, "standardize", "true")
    return (
        replace(diagnosis, figure=ratio, standardized_wrong=ended.reported.misclassified)
        if ended
        else diagnosis
    )


def _cause(
    root: Scenario, changes_made: int, output: int, cycled: bool, fixed_bias: Number | None
) -> Diagnosis:
    scenario = root.changes[changes_made - 1].scenario if changes_made else root
    findings = findings_of(scenario, output)

    def trial(key: str, value: str) -> int | None:
        """The epochs that it takes to converge."""
        ended = _tried(root, changes_made, key, value)
        if ended and ended.ending and ended.ending.by_neuron[output] == "converged":
            return ended.position.last_mistakes[output] + 1
        return None

    if isinstance(findings.verdict, Clash):
        return Diagnosis(
            "inseparable"
            if findings.verdict.exact
            else "numerically inseparable"
            if findings.verdict.rows
            else "undecided",
            output,
        )
    fixed = None if fixed_bias is None else with_fixed_bias(scenario, output, fixed_bias)
    if fixed and fixed.exact and not fixed.is_possible:
        return Diagnosis("fixed bias", output, epochs=trial("learn_bias", "true"))
    skips_rows = isinstance(scenario.order, tuple) and len(set(scenario.order)) < scenario.rows
    if skips_rows and (epochs := trial("order", "listed")):
        return Diagnosis("skipped rows", output, epochs=epochs)
    if scenario.options.clip and (epochs := trial("clip", "none")):
        return Diagnosis("clipping", output, epochs=epochs)
    if fixed_bias:
        for factor in _OTHER_RATES:
            rate = Fraction(in_full(scenario.conventions.rate)) * factor
            if epochs := trial("learning_rate", in_full(rate)):
                return Diagnosis("coarse rate" if factor < 1 else "fine rate", output, rate, epochs)
    if cycled:
        return Diagnosis("unknown", output)
    ratio = _scale_ratio(scenario)
    if ratio >= _WIDE_SCALES and not scenario.standardized and (epochs := trial("standardize", "true")):
        return Diagnosis("scales", output, ratio, epochs)
    if not scenario.conventions.learn_bias or skips_rows or scenario.options.clip or scenario.options.decay:
        return Diagnosis("unknown", output)
    small = findings.margin is None or findings.margin.bound > _LARGE_BOUND
    return Diagnosis("small margin" if small else "stopped early", output)


def _scale_ratio(scenario: Scenario) -> Fraction:
    spreads = [
        Fraction(high) - Fraction(low)
        for low, high in zip(scenario.inputs.min(axis=0), scenario.inputs.max(axis=0), strict=True)
    ]
    return max(spreads) / min(filter(None, spreads), default=1)


def _tried(root: Scenario, changes_made: int, key: str, value: str) -> Moment | None:
    """The end of a fresh run with this setting, unless it is refused or takes too long."""
    step = root.changes[changes_made - 1].step if changes_made else 0
    try:
        timeline = Timeline(restarted(root, step, {key: Node(value, root.origin.place)}))
    except ScenarioError:
        return None
    for _, position in zip(range(_TRIAL_WORK), timeline.run(timeline.start.position), strict=False):
        if timeline.ends_at(position):
            return Moment(timeline, position, None)
    return None
