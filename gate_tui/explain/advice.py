"""A diagnosis in a sentence or two."""

from gate_tui.analysis.diagnosis import Diagnosis
from gate_tui.errors import count
from gate_tui.explain.proof import separator
from gate_tui.maths.numbers import rounded_text, show
from gate_tui.maths.statement import Statement, say
from gate_tui.training.timeline import Moment


def advice(moment: Moment, diagnosis: Diagnosis | None) -> list[Statement]:
    """Each short enough for one line of the banner."""
    if diagnosis is None or diagnosis.cause == "undecided":
        return []
    names = moment.scenario.samples.output_names
    return [
        say(
            (f"{names[diagnosis.output]}: " if len(names) > 1 else "") + _sentence(moment, diagnosis),
            role="note",
        ),
        *_on_scales(moment, diagnosis),
    ]


def _on_scales(moment: Moment, diagnosis: Diagnosis) -> list[Statement]:
    wrong = diagnosis.standardized_wrong
    # A run that never settles ends on a count that varies, so a small gain would be luck.
    if wrong is None or 3 * wrong >= 2 * moment.reported.misclassified:
        return []
    ratio = rounded_text(diagnosis.figure or 0, 2)
    return [
        say(
            f"Input ranges differ about {ratio}-fold. 'standardize: true' leaves {wrong:,} wrong.",
            role="note",
        )
    ]


def _sentence(moment: Moment, diagnosis: Diagnosis) -> str:
    scenario, figure = moment.scenario, diagnosis.figure or 0
    takes = f"it takes {count(diagnosis.epochs, 'epoch')}" if diagnosis.epochs else ""
    match diagnosis.cause:
        case "inseparable":
            return f"No {separator(scenario)} separates the rows."
        case "numerically inseparable":
            return f"Numerically, no {separator(scenario)} separates the rows."
        case "fixed bias":
            missing = not moment.neurons[diagnosis.output].bias and not scenario.uses_threshold
            obstacle = "without a bias" if missing else f"with this fixed {scenario.bias_key}"
            return f"No weights work {obstacle}. " + (
                f"With learn_bias {takes}." if takes else "Some do with learn_bias."
            )
        case "skipped rows":
            return f"The order leaves rows out. With all of them {takes}."
        case "coarse rate":
            return f"The rate is too coarse for the fixed {scenario.bias_key}. At {show(figure)} {takes}."
        case "fine rate":
            return f"The rate is small beside the fixed {scenario.bias_key}. At {show(figure)} {takes}."
        case "clipping":
            return f"Clipping holds the weights back. Unclipped {takes}."
        case "scales":
            return (
                f"The inputs' ranges differ about {rounded_text(figure, 2)}-fold. With standardize {takes}."
            )
        case "small margin":
            return "It is separable, but the margin is small, so it needs more epochs."
        case "stopped early":
            return "It is separable, so it only needs more epochs."
    return "The rows are separable; this run's settings have not found the line."
