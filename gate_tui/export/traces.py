"""A trace as a document, and as a table for a spreadsheet."""

from collections.abc import Iterator
from itertools import groupby

from gate_tui.export.documents import Block, Entry, Heading, Lines, Name, Table
from gate_tui.maths.notation import Notation, symbols_for
from gate_tui.maths.statement import Kind, Statement
from gate_tui.training.position import Step
from gate_tui.training.scenario import Scenario
from gate_tui.training.timeline import Timeline

_LEVELS = {Kind.TITLE: 1, Kind.SECTION: 2}


def trace_blocks(statements: Iterator[Statement]) -> Iterator[Block]:
    """Starts a section at each heading, and a block of lines after each blank one."""
    for is_text, group in groupby(statements, lambda each: bool(each.clauses) and each.kind not in _LEVELS):
        if is_text:
            yield Lines(list(group))
        else:
            yield from (Heading(str(each), _LEVELS[each.kind]) for each in group if each.clauses)


def trace_table(scenario: Scenario) -> Table:
    """Returns a table with one row for each step and neuron."""
    versions = [version for run in scenario.runs for version in run.versions]
    xs = symbols_for("x", max(version.inputs.shape[1] for version in versions))
    ws = symbols_for("w", max(neuron.weights.shape[-1] for version in versions for neuron in version.start))
    is_several = len(scenario.runs) > 1 or any(each.hidden_names or each.outputs > 1 for each in versions)
    headings = [
        "step",
        "epoch",
        "row",
        *(["neuron"] if is_several else []),
        *xs,
        "y_true",
        "z",
        "y_pred",
        *ws,
        "bias",
    ]
    steps = (moment.step for run in scenario.runs for moment in Timeline(run).walk() if moment.step)
    rows = (row for step in steps for row in _rows_of(step, scenario.notation))
    return Table(
        [*headings[:-1], scenario.notation.bias_symbol], ([row.get(key) for key in headings] for row in rows)
    )


def _rows_of(step: Step, notation: Notation) -> Iterator[dict[str, Entry]]:
    scenario, named = step.scenario, step.scenario.named_neurons(step.neurons)
    sample = dict(zip(symbols_for("x", len(step.inputs)), step.inputs.tolist(), strict=True))
    sample |= {"step": step.number, "epoch": step.epoch, "row": step.row + 1}
    answers: list[dict[str, Entry]] = [
        {"z": each.get("z")} for each in scenario.rule.step_details(step)[: -scenario.outputs]
    ]
    for output, working in enumerate(step.workings):
        answers.append(
            {"y_true": scenario.target(step.row, output), "z": working.z, "y_pred": working.y_pred}
            if working
            else {}
        )
    for (name, neuron), answer in zip(named, answers, strict=True):
        weights = dict(zip(symbols_for("w", len(neuron.weights)), neuron.weights.tolist(), strict=True))
        yield sample | answer | weights | {"neuron": Name(name), "bias": notation.bias_or_threshold(neuron)}
