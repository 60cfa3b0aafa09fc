"""What was taken from a data file or a pasted table."""

from gate_tui.data.samples import Taken
from gate_tui.maths.statement import Statement, listing, say
from gate_tui.training.scenario import Scenario

_MOST_NAMES = 8


def how_it_was_read(scenario: Scenario) -> list[Statement]:
    """The columns that were taken, and then whatever was left out."""
    samples = scenario.samples
    taken = [columns_taken(samples.taken, scenario.outputs)] if samples.taken else []
    return [say(note, role="note") for note in (*taken, *samples.notes)]


def columns_taken(taken: Taken, neurons: int) -> str:
    inputs = _named(taken.inputs, "the input", "inputs")
    outputs = _named(taken.targets, "the output", "outputs")
    positives = list(dict.fromkeys(taken.positives))
    if not positives:
        return f"Took {inputs} and {outputs}. Each of its {neurons} classes is positive for one neuron."
    classes = _named(tuple(positives), "the positive class", "the positive classes")
    return f"Took {inputs}, {outputs}, and {classes}."


def _named(names: tuple[str, ...], as_one: str, as_several: str) -> str:
    if len(names) > _MOST_NAMES:
        return f"{len(names):,} columns from {names[0]} to {names[-1]} as {as_several}"
    return f"{listing(names, _MOST_NAMES)} as {as_one if len(names) == 1 else as_several}"
