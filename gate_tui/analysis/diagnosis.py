"""Why a run ended badly. Each cause is a fact about this run, and each remedy has been tried."""

from enum import Enum, auto
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gate_tui.analysis.findings import findings_of
from gate_tui.analysis.fixed_bias import with_fixed_bias
from gate_tui.analysis.separability import Clash
from gate_tui.errors import ScenarioError
from gate_tui.maths.numbers import Number, in_full
from gate_tui.parsing.node import Node
from gate_tui.scenario.changes import restarted
from gate_tui.training.epochs import Outcome
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Moment, Timeline


class Cause(Enum):
    INSEPARABLE = auto()
    NUMERICALLY_INSEPARABLE = auto()
    FIXED_BIAS = auto()
    SKIPPED_ROWS = auto()
    CLIPPING = auto()
    FINE_RATE = auto()
    COARSE_RATE = auto()
    SCALES = auto()
    SMALL_MARGIN = auto()
    STOPPED_EARLY = auto()
    UNDECIDED = auto()
    UNKNOWN = auto()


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
    """Returns an output that has not converged, if the run has cycled or given up under the perceptron's update."""
    ending = moment.ending
    if (
        not ending
        or ending.outcome not in (Outcome.CYCLE, Outcome.MAX_EPOCHS)
        or not moment.scenario.traits.mistakes_only
        or moment.scenario.rule.proof_note()  # then what one neuron cannot do explains nothing
    ):
        return None
    failing = [output for output, outcome in enumerate(ending.by_neuron) if outcome is not Outcome.CONVERGED]
    return preferred if preferred in failing else next(iter(failing), None)


def diagnose(
    root: Scenario, changes_made: int, output: int, cycled: bool, fixed_bias: Number | None
) -> Diagnosis:
    """Finds the cause for a run of `root` that ended badly after that many of its changes."""
    scenario = root.versions[changes_made]
    diagnosis = _cause(root, changes_made, output, cycled, fixed_bias)
    # Where nothing makes it converge, standardizing may still get far more rows right.
    if diagnosis.epochs or scenario.config.standardize or (ratio := _scale_ratio(scenario)) < _WIDE_SCALES:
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
    scenario = root.versions[changes_made]
    findings = findings_of(scenario, output)

    def trial(key: str, value: str) -> int | None:
        """Returns the epochs that it takes to converge with this setting."""
        ended = _tried(root, changes_made, key, value)
        if ended and ended.ending and ended.ending.by_neuron[output] is Outcome.CONVERGED:
            return ended.position.last_mistakes[output] + 1
        return None

    if isinstance(findings.verdict, Clash):
        unproved = Cause.NUMERICALLY_INSEPARABLE if findings.verdict.rows else Cause.UNDECIDED
        return Diagnosis(Cause.INSEPARABLE if findings.verdict.exact else unproved, output)
    fixed = None if fixed_bias is None else with_fixed_bias(scenario, output, fixed_bias)
    if fixed and fixed.exact and not fixed.is_possible:
        return Diagnosis(Cause.FIXED_BIAS, output, epochs=trial("learn_bias", "true"))
    skips_rows = isinstance(scenario.config.order, tuple) and len(set(scenario.config.order)) < scenario.rows
    if skips_rows and (epochs := trial("order", "listed")):
        return Diagnosis(Cause.SKIPPED_ROWS, output, epochs=epochs)
    if scenario.config.clip and (epochs := trial("clip", "none")):
        return Diagnosis(Cause.CLIPPING, output, epochs=epochs)
    if fixed_bias:
        for factor in _OTHER_RATES:
            rate = Fraction(in_full(scenario.conventions.rate)) * factor
            if epochs := trial("learning_rate", in_full(rate)):
                return Diagnosis(Cause.COARSE_RATE if factor < 1 else Cause.FINE_RATE, output, rate, epochs)
    if cycled:
        return Diagnosis(Cause.UNKNOWN, output)
    ratio = _scale_ratio(scenario)
    if ratio >= _WIDE_SCALES and not scenario.config.standardize and (epochs := trial("standardize", "true")):
        return Diagnosis(Cause.SCALES, output, ratio, epochs)
    if not scenario.conventions.learn_bias or skips_rows or scenario.config.clip or scenario.config.decay:
        return Diagnosis(Cause.UNKNOWN, output)
    small = findings.margin is None or findings.margin.bound > _LARGE_BOUND
    return Diagnosis(Cause.SMALL_MARGIN if small else Cause.STOPPED_EARLY, output)


def _scale_ratio(scenario: Scenario) -> Fraction:
    spreads = [
        Fraction(high) - Fraction(low)
        for low, high in zip(scenario.inputs.min(axis=0), scenario.inputs.max(axis=0), strict=True)
    ]
    return max(spreads) / min(filter(None, spreads), default=1)


def _tried(root: Scenario, changes_made: int, key: str, value: str) -> Moment | None:
    """Returns the end of a fresh run with this setting, unless it is refused or takes too long."""
    step = root.changes[changes_made - 1].step if changes_made else 0
    try:
        timeline = Timeline(restarted(root, step, {key: Node(value, root.origin.place)}))
    except ScenarioError:
        return None
    for _, position in zip(range(_TRIAL_WORK), timeline.run(timeline.start.position), strict=False):
        if timeline.ends_at(position):
            return Moment(timeline, position, None)
    return None
