"""What was taken from a data file or a pasted table."""

from gate_tui.data.samples import Taken
from gate_tui.i18n import tr, tr_n, translated
from gate_tui.maths.statement import Statement, listing, say
from gate_tui.training.scenario import Scenario

_MOST_NAMES = 8


def how_it_was_read(scenario: Scenario) -> list[Statement]:
    """Names the columns that were taken, and then whatever was left out."""
    samples = scenario.samples
    taken = [columns_taken(samples.taken, scenario.outputs)] if samples.taken else []
    return [say(translated(note), role="note") for note in (*taken, *samples.notes)]


def columns_taken(taken: Taken, neurons: int) -> str:
    positives = tuple(dict.fromkeys(taken.positives))
    inputs = tr_n("{names} as the input", "{names} as inputs", len(taken.inputs), names=_listed(taken.inputs))
    outputs = tr_n(
        "{names} as the output", "{names} as outputs", len(taken.targets), names=_listed(taken.targets)
    )
    if not positives:
        return tr(
            "Took {inputs} and {outputs}. Each of its {n} classes is positive for one neuron.",
            inputs=inputs,
            outputs=outputs,
            n=neurons,
        )
    classes = tr_n(
        "{names} as the positive class",
        "{names} as the positive classes",
        len(positives),
        names=_listed(positives),
    )
    return tr("Took {inputs}, {outputs}, and {classes}.", inputs=inputs, outputs=outputs, classes=classes)


def _listed(names: tuple[str, ...]) -> str:
    if len(names) > _MOST_NAMES:
        return tr("{n:,} columns from {first} to {last}", n=len(names), first=names[0], last=names[-1])
    return listing(names, _MOST_NAMES)
